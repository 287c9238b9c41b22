//! Takes the secrets out of a server's settings, and puts them back only to start it.

use std::collections::{BTreeMap, HashMap};
use std::sync::{LazyLock, Mutex};

use passlight_net::keyring;
use passlight_trace::{OrProblem, Problem, Result, free_name, lock};
use regex::{Captures, Regex};
use sha2::{Digest, Sha256};

use crate::{Launch, Server};

const SECRET_NAME: &str =
    r"(?i:[\w-]*(?:key|token|secret|pass|pwd|credential|auth|cookie|_pat\b|dsn)[\w-]*)";
/// No space and nothing that a shell acts on, so no command can hide from the user as a secret.
const TOKEN: &str = r"[\w.~+=:@%][\w.~+/=:@%-]{3,}";
/// Replacing a shorter one would garble the text.
const SHORTEST_HIDDEN: usize = 6;

fn compiled(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

static NAME: LazyLock<Regex> = LazyLock::new(|| compiled(&format!("^{SECRET_NAME}$")));
static WHOLE_TOKEN: LazyLock<Regex> = LazyLock::new(|| compiled(&format!("^{TOKEN}$")));
/// A variable, which stays; a password in a URL; `token=…`; or a long run of letters and digits.
static INSIDE: LazyLock<Regex> = LazyLock::new(|| {
    compiled(&format!(
        r"\$\{{[^}}]*\}}|://[^/:@\s]*:(?<password>[^@/\s$]+)@|{SECRET_NAME}(?:=|: ?)(?:Bearer |Basic )?(?<named>{TOKEN})|(?<random>(?:\b[a-z]{{2,6}}[-_])?[A-Za-z0-9_]{{28,}})"
    ))
});
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    compiled(r"\$\{(?:secret:(?<secret>[^}]+)|(?:env:)?(?<variable>\w+)(?::-(?<default>[^}]*))?)\}")
});

#[derive(Default)]
pub struct Secrets {
    /// Where there is no keyring. By their names in the keyring.
    in_memory: Mutex<HashMap<String, String>>,
}

/// A launch with its secrets and variables filled in. It has no `Debug`.
pub struct Filled {
    pub launch: Launch,
    /// What must never reach a log or a model.
    pub hidden: Vec<String>,
}

impl Secrets {
    /// The server that is returned has not been agreed to.
    pub async fn keep_from(&self, mut launch: Launch) -> Server {
        let (found, mut keyring_trouble) = (take_from(&mut launch), None);
        for (name, secret) in &found {
            let entry = entry_of(&launch, name);
            if let Err(reason) = keyring::write(&entry, secret.clone()).await {
                lock(&self.in_memory).insert(entry, secret.clone());
                keyring_trouble = Some(reason);
            }
        }
        let secrets = found.into_keys().collect();
        Server {
            launch,
            agreed_to: None,
            secrets,
            keyring_trouble,
            tools: None,
            trusted_tools: Vec::new(),
        }
    }

    pub async fn forget(&self, server: &Server) -> Result<()> {
        for entry in server.secrets.iter().map(|name| entry_of(&server.launch, name)) {
            if lock(&self.in_memory).remove(&entry).is_none() && server.keyring_trouble.is_none() {
                let remedy = "Delete Passlight's entry with the system's keyring app.";
                let deleted = keyring::delete(&entry).await;
                deleted.or_problem("A secret cannot be removed from the keyring", remedy)?;
            }
        }
        Ok(())
    }

    pub async fn fill_in(&self, server: &Server) -> Result<Filled> {
        let mut secrets = HashMap::new();
        for name in &server.secrets {
            let entry = entry_of(&server.launch, name);
            let in_memory = lock(&self.in_memory).get(&entry).cloned();
            let secret =
                if in_memory.is_some() { Ok(in_memory) } else { keyring::read(&entry).await };
            secrets.extend(secret.ok().flatten().map(|secret| (name.as_str(), secret)));
        }
        let (mut launch, mut missing) = (server.launch.clone(), None);
        let (mut hidden, is_http) =
            (Vec::from_iter(secrets.values().cloned()), matches!(launch, Launch::Http { .. }));
        let mut value_of = |found: &Captures| {
            let value = match found.name("variable").map(|name| name.as_str()) {
                Some(name) => std::env::var(name).ok().inspect(|value| {
                    hidden.extend((is_http || NAME.is_match(name)).then(|| value.clone()));
                }),
                None => secrets.get(&found["secret"]).cloned(),
            };
            let default = found.name("default").map(|default| default.as_str().into());
            value.or(default).unwrap_or_else(|| {
                missing = Some(found[0].to_owned());
                String::new()
            })
        };
        for text in launch.texts() {
            *text = PLACEHOLDER.replace_all(text, &mut value_of).into();
        }
        hidden.retain(|secret| secret.len() >= SHORTEST_HIDDEN);
        missing.map_or(Ok(Filled { launch, hidden }), |placeholder| Err(is_missing(&placeholder)))
    }
}

/// It goes by looks, so it can miss one. Every header counts.
fn take_from(launch: &mut Launch) -> BTreeMap<String, String> {
    let mut found = BTreeMap::<String, String>::new();
    let mut take = |name: &str, secret: &str| {
        let name = free_name(&name.replace('}', ""), |name| found.contains_key(name));
        found.insert(name.clone(), secret.to_owned());
        format!("${{secret:{name}}}")
    };
    let (pairs, args, is_http) = match launch {
        Launch::Program { env, args, .. } => (env, &mut args[..], false),
        Launch::Http { headers, .. } => (headers, &mut [][..], true),
    };
    for (name, value) in
        pairs.iter_mut().filter(|(_, value)| !value.is_empty() && !value.contains("${"))
    {
        if is_http || NAME.is_match(name) && !value.starts_with('/') {
            let (scheme, secret) =
                value.split_at(if value.starts_with("Bearer ") { "Bearer ".len() } else { 0 });
            *value = format!("{scheme}{}", take(name, secret));
        }
    }
    for place in 1..args.len() {
        let flag = args[place - 1].strip_prefix("--").filter(|flag| NAME.is_match(flag));
        if let Some(flag) = flag.filter(|_| WHOLE_TOKEN.is_match(&args[place])) {
            args[place] = take(flag, &args[place]);
        }
    }
    for text in launch.texts() {
        let without_secret = |all: &Captures| {
            let is_mixed =
                |text: &str| text.contains(char::is_numeric) && text.contains(char::is_alphabetic);
            let random = all.name("random").filter(|random| is_mixed(random.as_str()));
            let Some(secret) = all.name("password").or(all.name("named")).or(random) else {
                return all[0].to_owned();
            };
            let (whole, before) = (&all[0], secret.start() - all.get_match().start());
            [&whole[..before], &take("key", secret.as_str()), &whole[before + secret.len()..]]
                .concat()
        };
        // A folder's name may look as random as a key.
        if !text.starts_with(['/', '.']) {
            *text = INSIDE.replace_all(text, without_secret).into();
        }
    }
    found
}

/// It is filed under the whole launch, so a secret goes only where it was saved for.
fn entry_of(launch: &Launch, name: &str) -> String {
    format!("mcp:{}:{name}", hex::encode(&Sha256::digest(launch.in_words())[..12]))
}

fn is_missing(placeholder: &str) -> Problem {
    let remedy = if placeholder.starts_with("${secret:") {
        "Unlock the keyring, or add the server again. Without a keyring, write ${NAME} to take it from a variable."
    } else {
        "Set that variable before you start Passlight."
    };
    Problem::new(format!("It needs {placeholder}, which is not there."), remedy)
}
