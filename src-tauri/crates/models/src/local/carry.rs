//! Models that travel on a drive, and not through the hub.

use std::ffi::OsStr;
use std::path::PathBuf;

use passlight_trace::{Problem, Result};

use super::catalogue::CATALOGUE;
use super::files::{gguf_size, parts_of};
use super::{LocalChoice, LocalModels};

impl LocalModels {
    pub fn needs_download(&self, choice: &LocalChoice) -> bool {
        self.first_file(choice).is_none()
    }

    /// A large model has several.
    pub fn files_of(&self, choice: &LocalChoice) -> Result<Vec<PathBuf>> {
        let first = self.first_file(choice).ok_or_else(|| {
            let cause = format!("{} is not on this computer yet.", choice.spec());
            Problem::new(cause, "Download it first.")
        })?;
        gguf_size(&first)?;
        Ok(parts_of(&first.to_string_lossy()).into_iter().map(PathBuf::from).collect())
    }

    /// Where to keep a file from another computer, and what chooses it there. A converted model
    /// is known by its name, which holds the version that it was made from.
    pub fn place_for(&self, name: &OsStr) -> (PathBuf, LocalChoice) {
        let converted = CATALOGUE.iter().find_map(|entry| {
            let choice = LocalChoice::Catalogue(entry);
            Some((self.converted_path(&choice).filter(|it| it.file_name() == Some(name))?, choice))
        });
        converted.unwrap_or_else(|| {
            let path = self.folder.join("packs").join(name);
            (path.clone(), LocalChoice::File(path))
        })
    }

    fn first_file(&self, choice: &LocalChoice) -> Option<PathBuf> {
        match (choice, self.converted_path(choice)) {
            (LocalChoice::File(path), _) => Some(path.clone()),
            (_, Some(path)) => path.exists().then_some(path),
            _ => self.started(choice)?.ready_file().map(Into::into),
        }
    }

    pub(super) fn converted_path(&self, choice: &LocalChoice) -> Option<PathBuf> {
        let (entry, original) = choice.converted()?;
        Some(entry.converted_path(original, &self.folder))
    }
}
