//! Files that exist only in memory, for one lane. No path here leads to the disk.

use std::collections::BTreeMap;

use passlight_trace::Change;
use serde::Deserialize;

use super::scenario::Files;

/// In bytes. It holds for what a model writes, and for how much of a file it is shown.
pub const LONGEST_FILE: usize = 8000;
const MOST_FILES: usize = 200;
const LONGEST_PATH: usize = 200;

/// The text of each file, by its path.
pub type Sources = BTreeMap<String, String>;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Workspace {
    pub files: BTreeMap<String, File>,
    /// Those that have yet to go into the log.
    #[serde(skip)]
    changes: Vec<Change>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum File {
    Text(String),
    /// No tool reads one, so only its size is kept.
    Binary {
        bytes: u64,
    },
}

impl File {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Self::Text(text) => text.len() as u64,
            Self::Binary { bytes } => *bytes,
        }
    }
}

impl Workspace {
    /// The files that one of a scenario's TOML files lists.
    pub(crate) fn listed_in(files: &Files, path: &str) -> Option<Self> {
        toml::from_str(files.get(path)?).ok()
    }

    pub fn read(&self, path: &str) -> Result<&File, String> {
        let path = tidy(path)?;
        self.files.get(&path).ok_or_else(|| {
            format!("There is no file called {path}. List the files to see their paths.")
        })
    }

    /// Returns the tidied path.
    pub fn write(&mut self, path: &str, text: String) -> Result<String, String> {
        let path = tidy(path)?;
        if text.len() > LONGEST_FILE {
            return Err(format!(
                "The text has {} bytes, and a file may have {LONGEST_FILE}.",
                text.len()
            ));
        }
        if self.files.len() >= MOST_FILES && !self.files.contains_key(&path) {
            return Err(format!("The workspace is full: it holds {MOST_FILES} files."));
        }
        Ok(self.change(path, Some(text)))
    }

    /// Returns the tidied path.
    pub fn delete(&mut self, path: &str) -> Result<String, String> {
        self.read(path)?;
        Ok(self.change(tidy(path)?, None))
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    pub fn apply(&mut self, change: &Change) {
        match &change.after {
            Some(text) => self.files.insert(change.path.clone(), File::Text(text.clone())),
            None => self.files.remove(&change.path),
        };
    }

    pub fn texts(&self) -> Sources {
        let text = |(path, file): (&String, &File)| Some((path.clone(), file.text()?.into()));
        self.files.iter().filter_map(text).collect()
    }

    /// For a model that has no tool to read them with.
    pub fn listing(&self) -> String {
        let block =
            |(path, text): (String, String)| format!("{path}:\n```\n{}\n```\n\n", text.trim_end());
        self.texts().into_iter().map(block).collect()
    }

    fn change(&mut self, path: String, after: Option<String>) -> String {
        let before = self.files.get(&path).and_then(File::text).map(Into::into);
        let change = Change { path: path.clone(), before, after };
        self.apply(&change);
        self.changes.push(change);
        path
    }
}

/// One spelling for each file, however a model writes it.
fn tidy(written: &str) -> Result<String, String> {
    let path = written.trim();
    if path.len() > LONGEST_PATH || path.contains(char::is_control) {
        return Err(format!("A path is one line of at most {LONGEST_PATH} bytes."));
    }
    let outside =
        || format!("{path} is outside the workspace. Give a path inside it, such as notes.txt.");
    if path.starts_with(['/', '\\', '~']) || path.contains(':') {
        return Err(outside());
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or_else(outside)?,
            name => parts.push(name),
        }
    }
    if parts.is_empty() { Err("The path names no file.".into()) } else { Ok(parts.join("/")) }
}
