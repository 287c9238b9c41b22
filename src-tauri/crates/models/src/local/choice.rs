//! What follows `local:` in a spec.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use passlight_trace::{Problem, Result};

use super::Machine;
use super::catalogue::{CATALOGUE, Entry, Original, ReadyMade, Source};

#[derive(Debug, Clone, PartialEq)]
pub enum LocalChoice {
    Catalogue(&'static Entry),
    /// `file` is a file's name or a quantisation, such as `Q4_K_M`.
    Hub {
        repository: String,
        file: Option<String>,
    },
    File(PathBuf),
}

impl LocalChoice {
    /// The model that is used until the user chooses another.
    pub fn usual() -> Self {
        static BEST: LazyLock<&Entry> = LazyLock::new(|| Entry::best_for(&Machine::this()));
        Self::Catalogue(*BEST)
    }

    pub fn parse(text: &str) -> Result<Self> {
        // File managers copy a path with quotes around it.
        let text = text.trim().trim_matches(['"', '\'']);
        if let Some(entry) = CATALOGUE.iter().find(|entry| entry.name == text) {
            return Ok(Self::Catalogue(entry));
        }
        if let Some(choice) = Self::of_hub_page(text) {
            return Ok(choice);
        }
        let (repository, file) = text.split_once(':').unwrap_or((text, ""));
        let is_file = Path::new(text).is_file() || repository.to_lowercase().ends_with(".gguf");
        if is_repository(repository) && !is_file {
            let file = (!file.is_empty()).then(|| file.into());
            return Ok(Self::Hub { repository: repository.into(), file });
        }
        let in_home = || Some(dirs::home_dir()?.join(text.strip_prefix("~/")?));
        match std::path::absolute(in_home().unwrap_or_else(|| text.into())) {
            Ok(path) if is_file || text.contains(['/', '\\']) => Ok(Self::File(path)),
            _ => Err(Problem::new(
                format!("There is no local model called \"{text}\"."),
                "Choose local:smollm3 or another that `passlight models` lists, \
                 local:OWNER/REPO for a GGUF on the hub, or local:PATH for one on disk.",
            )),
        }
    }

    pub fn is_file(&self) -> bool {
        matches!(self, Self::File(_))
    }

    /// The entry of a model that is converted on this computer, and what it is converted from.
    pub(super) fn converted(&self) -> Option<(&'static Entry, &'static Original)> {
        match self {
            Self::Catalogue(entry @ Entry { source: Source::Converted(original), .. }) => {
                Some((entry, original))
            }
            _ => None,
        }
    }

    pub fn spec(&self) -> String {
        match self {
            Self::Catalogue(entry) => format!("local:{}", entry.name),
            Self::Hub { repository, file: None } => format!("local:{repository}"),
            Self::Hub { repository, file: Some(file) } => format!("local:{repository}:{file}"),
            Self::File(path) => format!("local:{}", path.display()),
        }
    }

    /// The repository and the file's name or quantisation, if it is a GGUF on the hub.
    pub(super) fn on_hub(&self) -> Option<(&str, Option<&str>)> {
        match self {
            Self::Catalogue(Entry {
                source: Source::Gguf(ReadyMade { repository, quantisation, .. }),
                ..
            }) => Some((repository, Some(quantisation))),
            Self::Hub { repository, file } => Some((repository, file.as_deref())),
            _ => None,
        }
    }

    /// The address of a repository's page, or of one of its files.
    fn of_hub_page(text: &str) -> Option<Self> {
        let text = text.trim_start_matches("https://");
        let path = text.strip_prefix("huggingface.co/").or(text.strip_prefix("hf.co/"))?;
        let parts: Vec<&str> = path.split(['?', '#']).next()?.splitn(5, ['/', ':']).collect();
        let repository = parts.get(..2)?.join("/");
        let file = match parts[2..] {
            ["blob" | "resolve", _, file] | [file] if !file.is_empty() => Some(file.into()),
            _ => None,
        };
        is_repository(&repository).then_some(Self::Hub { repository, file })
    }
}

fn is_repository(text: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    text.split_once('/').is_some_and(|(owner, name)| is_name(owner) && is_name(name))
}
