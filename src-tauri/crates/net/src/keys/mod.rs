//! Where keys are kept, and which server may have which.
//!
//! A key is in the environment, the keyring or memory, and goes only to the origin it is for.

mod key;
pub mod keyring;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use passlight_trace::{OrProblem, Problem, Result, lock};
use serde::Serialize;
use ts_rs::TS;

pub use self::key::Key;
use crate::http::env_var;
use crate::{Address, Preset};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "place", rename_all = "kebab-case")]
pub enum KeyPlace {
    None,
    Environment {
        variable: String,
    },
    Keyring,
    /// Until Passlight exits, because the keyring cannot be used.
    Memory {
        reason: String,
    },
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct SavedKey {
    pub origin: String,
    pub key: KeyPlace,
}

pub struct Keys {
    /// Holds an empty file for each origin that has a key in the keyring. So the keyring,
    /// which may ask for a password, is opened only when there is something to get.
    folder: PathBuf,
    in_memory: Mutex<BTreeMap<String, (Key, keyring::Reason)>>,
    /// Origins that were typed on this command line, with the provider that each was typed for.
    typed: Mutex<BTreeMap<String, &'static Preset>>,
}

impl Keys {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, in_memory: Mutex::default(), typed: Mutex::default() }
    }

    /// Lets a provider's variable go to this address too, as the providers' own tools do
    /// for a base URL on the command line. An address from a file never gets that.
    pub fn share_environment_with(&self, address: &Address, provider: &str) {
        let preset = Preset::named(provider.trim()).unwrap_or(Preset::owner_of(address.api));
        lock(&self.typed).insert(address.origin(), preset);
    }

    /// Where the key for this address would come from.
    pub fn place(&self, address: &Address) -> KeyPlace {
        let origin = address.origin();
        let in_environment = |preset: &Preset| {
            let variable = preset.key_variable.filter(|variable| env_var(variable).is_some())?;
            Some(KeyPlace::Environment { variable: variable.into() })
        };
        let shared = || in_environment(lock(&self.typed).get(&origin)?);
        let own = Preset::at(address).and_then(in_environment);
        own.or_else(|| self.saved_place(&origin)).or_else(shared).unwrap_or(KeyPlace::None)
    }

    /// The key to send, if any. A hosted provider is not even asked without one.
    pub async fn key_for(&self, address: &Address) -> Result<Option<Key>> {
        let origin = address.origin();
        let advice = || how_to_give_a_key(address);
        let key = match self.place(address) {
            KeyPlace::None => None,
            KeyPlace::Environment { variable } => Some(Key::from_environment(variable)?),
            KeyPlace::Memory { .. } => {
                lock(&self.in_memory).get(&origin).map(|(key, _)| key.clone())
            }
            KeyPlace::Keyring => {
                let unreadable = format!("The key for {origin} cannot be read");
                let saved = keyring::read(&origin).await.or_problem(unreadable, advice())?;
                saved.as_deref().map(Key::pasted).transpose()?
            }
        };
        match Preset::hosted_at(address) {
            Some(preset) if key.is_none() => Err(Problem::new(
                format!("{} needs a key.", preset.title),
                format!("{} {}", preset.help, advice()),
            )),
            _ => Ok(key),
        }
    }

    /// Returns where it went.
    pub async fn save(&self, address: &Address, key: Key) -> KeyPlace {
        let origin = address.origin();
        let note_it =
            || fs::create_dir_all(&self.folder).and_then(|()| fs::write(self.marker(&origin), ""));
        let saved = keyring::write(&origin, key.clone().into_secret()).await.and_then(|()| {
            note_it()
                .map_err(|error| format!("{} cannot be written ({error})", self.folder.display()))
        });
        let Err(reason) = saved else {
            lock(&self.in_memory).remove(&origin);
            return KeyPlace::Keyring;
        };
        lock(&self.in_memory).insert(origin, (key, reason.clone()));
        KeyPlace::Memory { reason }
    }

    pub async fn forget(&self, origin: &str) -> Result<()> {
        lock(&self.in_memory).remove(origin);
        if !self.marker(origin).exists() {
            return Ok(());
        }
        // The marker goes even if the keyring fails, so that the key is no longer used.
        let unmarked = fs::remove_file(self.marker(origin)).map_err(|error| error.to_string());
        keyring::delete(origin).await.and(unmarked).or_problem(
            format!("The key for {origin} cannot be removed from the keyring"),
            "Delete Passlight's entry with the system's keyring app.",
        )
    }

    pub fn saved(&self) -> Vec<SavedKey> {
        let origin_of = |marker: fs::DirEntry| {
            String::from_utf8(hex::decode(marker.file_name().to_str()?).ok()?).ok()
        };
        let markers = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut origins: BTreeSet<String> = markers.filter_map(origin_of).collect();
        origins.extend(lock(&self.in_memory).keys().cloned());
        let saved = |origin: String| Some(SavedKey { key: self.saved_place(&origin)?, origin });
        origins.into_iter().filter_map(saved).collect()
    }

    fn saved_place(&self, origin: &str) -> Option<KeyPlace> {
        match lock(&self.in_memory).get(origin) {
            Some((_, reason)) => Some(KeyPlace::Memory { reason: reason.clone() }),
            None => self.marker(origin).exists().then_some(KeyPlace::Keyring),
        }
    }

    fn marker(&self, origin: &str) -> PathBuf {
        self.folder.join(hex::encode(origin))
    }
}

pub fn how_to_give_a_key(address: &Address) -> String {
    let preset = Preset::at(address);
    let server = preset.map_or_else(|| address.origin(), |preset| preset.id.into());
    let variable = preset.unwrap_or(Preset::owner_of(address.api)).key_variable.unwrap_or_default();
    let when = if preset.is_some() { "" } else { " for --base-url" };
    format!(
        "Save one on the Models screen or with `passlight keys set {server}`, or set {variable}{when}."
    )
}
