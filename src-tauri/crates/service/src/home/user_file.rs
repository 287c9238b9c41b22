//! Small files in the data folder, which the user may also edit by hand.

use std::fmt::Display;
use std::io::ErrorKind;
use std::path::Path;

use passlight_trace::{Problem, Result, files, text};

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
    match std::fs::read(file) {
        Ok(bytes) => parse(&text::decode(&bytes, None).text).map_err(|error| unreadable(&error)),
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
