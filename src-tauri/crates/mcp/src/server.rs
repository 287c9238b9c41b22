//! A server as it is saved. A secret is never in it: `${secret:NAME}` stands in its place.

use std::collections::BTreeMap;

use itertools::{Itertools, chain};
use passlight_trace::ToolSpec;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Server {
    pub launch: Launch,
    /// The words that the user was shown. After any change of `launch` they no longer match.
    pub agreed_to: Option<String>,
    pub secrets: Vec<String>,
    /// Why its secrets are only in the memory of the Passlight that added it.
    pub keyring_trouble: Option<String>,
    /// A scenario takes these. So a server cannot change what a model reads unless the user lists them again.
    pub tools: Option<Vec<ToolSpec>>,
    /// Those whose calls need no approval.
    pub trusted_tools: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Launch {
    Program { command: String, args: Vec<String>, env: BTreeMap<String, String>, cwd: String },
    Http { url: String, headers: BTreeMap<String, String> },
}

impl Server {
    pub fn trusts(&self, tool: &str) -> bool {
        self.trusted_tools.iter().any(|trusted| trusted == tool)
    }

    pub fn is_agreed(&self) -> bool {
        self.agreed_to.as_ref() == Some(&self.launch.in_words())
    }
}

impl Launch {
    /// The command line, or the URL.
    pub fn address(&self) -> String {
        match self {
            Self::Program { command, args, .. } => {
                chain([command], args).map(|word| quoted(word)).join(" ")
            }
            Self::Http { url, .. } => quoted(url),
        }
    }

    /// All of it, for the user to agree to.
    pub fn in_words(&self) -> String {
        let (folder, pairs, sign) = match self {
            Self::Program { env, cwd, .. } => (Some(format!("in {}", quoted(cwd))), env, "="),
            Self::Http { headers, .. } => (None, headers, ": "),
        };
        let pairs = pairs
            .iter()
            .map(|(name, value)| format!("with {}{sign}{}", quoted(name), quoted(value)));
        chain([self.address()], folder).chain(pairs).join("\n")
    }

    /// Each text in it that may hold a secret or a variable.
    pub(crate) fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Self::Program { command, args, env, cwd } => {
                [command, cwd].into_iter().chain(args).chain(env.values_mut()).collect()
            }
            Self::Http { url, headers } => [url].into_iter().chain(headers.values_mut()).collect(),
        }
    }
}

/// Much as a shell would have it. What cannot be seen is spelt out, so that nothing can hide in a command.
fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:=@%+,${}?&".contains(c);
    let is_visible = |c: char| c == ' ' || c.is_ascii_graphic() || c.is_alphanumeric();
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if word.chars().all(is_visible) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("$'{}'", word.escape_default())
    }
}
