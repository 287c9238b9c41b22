//! The data folder, and the small files in it.

pub mod log_file;
pub mod toml_edits;
pub mod user_file;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use passlight_trace::{Problem, Result, files, lock};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Home {
    folder: PathBuf,
    changing_a_file: Mutex<()>,
}

impl Home {
    /// `PASSLIGHT_HOME`, or else the user's data folder.
    pub(crate) fn of_user() -> Result<PathBuf> {
        let chosen = std::env::var_os("PASSLIGHT_HOME").filter(|home| !home.is_empty());
        let home = chosen.and_then(|home| std::path::absolute(home).ok()).or_else(usual_folder);
        // Whatever needs the folder reports it if this fails.
        home.iter().filter(|home| home.exists()).for_each(|home| _ = files::make_private(home));
        home.ok_or_else(|| {
            Problem::new("This user has no data folder.", "Set PASSLIGHT_HOME to a folder.")
        })
    }

    pub(crate) fn new(folder: PathBuf) -> Arc<Self> {
        Arc::new(Self { folder, changing_a_file: Mutex::default() })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn is_the_usual_one(&self) -> bool {
        usual_folder().as_ref() == Some(&self.folder)
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// To be held while a file is read, changed and written.
    pub(crate) fn take_turn(&self) -> MutexGuard<'_, ()> {
        lock(&self.changing_a_file)
    }

    pub(crate) fn read_json<T: Default + DeserializeOwned>(&self, name: &str) -> Result<T> {
        user_file::read(&self.file(name), |text| serde_json::from_str(text))
    }

    /// A file that cannot be read is left as it is.
    pub(crate) fn change_json<T: Default + DeserializeOwned + Serialize>(
        &self,
        name: &str,
        change: impl FnOnce(&mut T),
    ) -> Result<()> {
        let _turn = self.take_turn();
        let _turn_among_processes =
            self.lock_files().map_err(|error| user_file::unwritable(&self.file(name), &error))?;
        let mut value = self.read_json(name)?;
        change(&mut value);
        user_file::write(&self.file(name), serde_json::to_string_pretty(&value))
    }

    fn lock_files(&self) -> std::io::Result<File> {
        files::make_private(&self.folder)?;
        std::fs::create_dir_all(self.file("locks"))?;
        let file = File::create(self.file("locks/files.lock"))?;
        file.lock().map(|()| file)
    }
}

fn usual_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("passlight"))
}
