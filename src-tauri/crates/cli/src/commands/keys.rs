//! `passlight keys`. A key is read from the terminal or a pipe, and never from an argument,
//! where other programs and the shell's history would see it.

use std::io::{IsTerminal, Read, stdin};

use clap::{Args, Subcommand};
use passlight_net::{Address, Api, Key, KeyPlace, PRESETS, Preset};
use passlight_service::{Service, TAVILY_KEY_VARIABLE, tavily};
use passlight_trace::{OrProblem, Problem};

use super::models;
use crate::failure::{Failure, wrong_call};
use crate::printing::terminal;

const LONGEST_KEY: u64 = 16_384;

#[derive(Subcommand)]
pub enum KeysAction {
    /// Show where each key comes from. The keys themselves are never shown
    List,
    /// Save a key in the keyring. It is asked for, or read from a pipe
    Set(ServerArgs),
    /// Remove a key from the keyring
    #[command(aliases = ["delete", "forget"])]
    Remove(ServerArgs),
    /// Caught here in case it is a key, which the usual complaint would print.
    #[command(external_subcommand)]
    Unknown(#[allow(dead_code, reason = "it must not be read")] Vec<String>),
}

#[derive(Args)]
pub struct ServerArgs {
    /// A provider such as anthropic, tavily for searching, or a server's URL
    server: String,
    /// The provider's server, if it is not its usual one
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// Caught here, since the usual complaint would print it.
    #[arg(hide = true, allow_hyphen_values = true)]
    stray: Vec<String>,
}

pub async fn carry_out(service: &Service, action: Option<KeysAction>) -> Result<(), Failure> {
    match action.unwrap_or(KeysAction::List) {
        KeysAction::List => list(service),
        KeysAction::Unknown(_) => {
            Err(wrong_call("`passlight keys` has no such command.", "Choose list, set or remove."))
        }
        KeysAction::Set(server) => set(service, &server.address()?).await,
        KeysAction::Remove(server) => {
            let origin = server.address()?.origin();
            let was_saved = service.models.keys.saved().iter().any(|saved| saved.origin == origin);
            service.models.keys.forget(&origin).await?;
            let verb = if was_saved { "Removed the key" } else { "No key is saved" };
            say!("{verb} for {origin}.");
            Ok(())
        }
    }
}

impl ServerArgs {
    /// Its errors repeat no argument, in case one is a key.
    fn address(&self) -> Result<Address, Failure> {
        let address = match Address::of_provider(&self.server, self.base_url.as_deref()) {
            _ if !self.stray.is_empty() => Err(Problem::new(
                "A key is never an argument, because other programs and the shell's history can see those.",
                "Give only the provider, and paste the key when asked or pipe it in.",
            )),
            Some(address) => address,
            None if self.server == "tavily" => tavily(),
            None if self.server.contains(':') => Address::typed(Api::OpenAiChat, &self.server),
            None => Err(Problem::new(
                "That is neither a provider nor a URL.",
                format!("Give a server's URL, or one of {}.", models::provider_ids()),
            )),
        };
        address.map_err(Failure::WrongCall)
    }
}

fn list(service: &Service) -> Result<(), Failure> {
    let mut saved = service.models.keys.saved();
    for preset in PRESETS.iter().filter(|preset| preset.key_variable.is_some()) {
        let address = preset.address()?;
        saved.retain(|each| each.origin != address.origin());
        let place = service.models.keys.place(&address);
        if preset.is_hosted() || place != KeyPlace::None {
            say!("{:<11} {}", preset.id, describe(&place));
        }
    }
    let for_search = service.scenarios.search_key()?;
    saved.retain(|each| each.origin != for_search.origin);
    if for_search.key != KeyPlace::None {
        say!("{:<11} {}", "tavily", describe(&for_search.key));
    }
    saved.iter().for_each(|each| say!("{} {}", each.origin, describe(&each.key)));
    Ok(())
}

fn describe(place: &KeyPlace) -> String {
    match place {
        KeyPlace::None => "no key".into(),
        KeyPlace::Environment { variable } => format!("from {variable}"),
        KeyPlace::Keyring => "in the keyring".into(),
        KeyPlace::Memory { .. } => "in memory".into(),
    }
}

async fn set(service: &Service, address: &Address) -> Result<(), Failure> {
    let origin = address.origin();
    let key = Key::pasted(&read_key(&origin)?).map_err(Failure::WrongCall)?;
    if let KeyPlace::Memory { reason } = service.models.keys.save(address, key).await {
        let variable = Preset::at(address).unwrap_or(Preset::owner_of(address.api)).key_variable;
        let variable = if tavily()? == *address { Some(TAVILY_KEY_VARIABLE) } else { variable };
        return Err(Problem::new(
            format!(
                "The key is not saved: {reason}. It was only in memory, and this command has ended."
            ),
            format!("Set {} instead, or start a keyring service.", variable.unwrap_or_default()),
        )
        .into());
    }
    say!("The key for {origin} is in the keyring, and goes to no other server.");
    if let KeyPlace::Environment { variable } = service.models.keys.place(address) {
        warn!("warning: {variable} is set, and is used instead for as long as it is.");
    }
    if address.is_unencrypted() {
        terminal::warn(
            "warning: That address is plain HTTP, so the key can be read on its way there.",
        );
    }
    Ok(())
}

fn read_key(origin: &str) -> Result<String, Problem> {
    let mut piped = String::new();
    let read = if stdin().is_terminal() {
        rpassword::prompt_password(format!("Paste the key for {origin} (it stays hidden): "))
    } else {
        stdin().take(LONGEST_KEY).read_to_string(&mut piped).map(|_| piped)
    };
    read.or_problem("The key cannot be read", "Paste it as plain text.")
}
