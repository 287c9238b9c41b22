//! Small files in the data folder, which the user may also edit by hand.

use std::fmt::Display;
use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use passlight_trace::{Problem, Result, files, lock};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Service;

impl Service {
    pub(crate) fn read_json<T: Default + DeserializeOwned>(&self, name: &str) -> Result<T> {
        read(&self.home.join(name), |text| serde_json::from_str(text))
    }

    /// A file that cannot be read is left as it is.
    pub(crate) fn change_json<T: Default + DeserializeOwned + Serialize>(
        &self,
        name: &str,
        change: impl FnOnce(&mut T),
    ) -> Result<()> {
        let _turn = lock(&self.changing_a_file);
        let _turn_among_processes =
            self.lock_files().map_err(|error| unwritable(&self.home.join(name), &error))?;
        let mut value = self.read_json(name)?;
        change(&mut value);
        write(&self.home.join(name), serde_json::to_string_pretty(&value))
    }

    fn lock_files(&self) -> std::io::Result<File> {
        files::make_private(&self.home)?;
        std::fs::create_dir_all(self.home.join("locks"))?;
        let file = File::create(self.home.join("locks/files.lock"))?;
        file.lock().map(|()| file)
    }
}

/// A missing file holds the defaults.
pub fn read<T: Default, E: Display>(
    file: &Path,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<T> {
    let unreadable = |reason: &dyn Display| {
        Problem::new(
            format!("{} cannot be read: {}.", file.display(), reason.to_string().trim()),
            "Correct that file, or delete it to go back to the defaults.",
        )
    };
    match std::fs::read_to_string(file) {
        Ok(text) => parse(text.trim_start_matches('\u{feff}')).map_err(|error| unreadable(&error)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(T::default()),
        Err(error) => Err(unreadable(&error)),
    }
}

pub fn write(file: &Path, text: Result<String, impl Display>) -> Result<()> {
    write_bytes(file, text.map_err(|error| unwritable(file, &error))?.as_bytes())
}

pub fn write_bytes(file: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        files::replace(file, bytes)
    };
    write().map_err(|error| unwritable(file, &error))
}

pub fn unwritable(file: &Path, reason: &dyn Display) -> Problem {
    Problem::new(
        format!("{} cannot be saved: {reason}.", file.display()),
        "Check that the folder is writable and that the disk has room.",
    )
}
