//! Copies a model's files, with progress and a checksum, because USB sticks get pulled out early.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use passlight_trace::{Problem, Result};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use tokio_util::sync::CancellationToken;

use crate::home::user_file;
use crate::updates::{Listeners, Update};

pub struct Copier<'a> {
    listeners: &'a Listeners,
    cancel: CancellationToken,
    done: u64,
    /// The bytes of all files that it is to copy.
    pub total: u64,
}

impl<'a> Copier<'a> {
    pub fn new(listeners: &'a Listeners, cancel: CancellationToken) -> Self {
        Self { listeners, cancel, done: 0, total: 0 }
    }

    /// Returns the file's SHA-256. Only a whole copy that has the `expected` one gets the name `to`.
    pub fn copy(&mut self, from: &Path, to: &Path, expected: Option<&str>) -> Result<String> {
        let unreadable = |error: io::Error| {
            Problem::new(
                format!("{} cannot be read: {error}.", from.display()),
                "Check that it is still there.",
            )
        };
        let unwritable = |error: io::Error| match error.kind() {
            ErrorKind::FileTooLarge => Problem::new(
                format!("{} is too large for that drive.", to.display()),
                "FAT32 takes no file over 4 GB. Format the stick as exFAT, or pack a smaller model.",
            ),
            _ => user_file::unwritable(to, &error),
        };
        let folder = to.parent().unwrap_or(to);
        fs::create_dir_all(folder).map_err(unwritable)?;
        let mut source = File::open(from).map_err(unreadable)?;
        let mut draft = draft_in(folder).map_err(unwritable)?;
        let (mut digest, mut buffer) = (Sha256::new(), vec![0; 1 << 20]);
        while let length @ 1.. = source.read(&mut buffer).map_err(unreadable)? {
            if self.cancel.is_cancelled() {
                return Err(Problem::without_remedy("Cancelled."));
            }
            digest.update(&buffer[..length]);
            draft.write_all(&buffer[..length]).map_err(unwritable)?;
            self.done += length as u64;
            self.listeners.latest("pack", Update::Packing { done: self.done, total: self.total });
        }
        let sha256 = hex::encode(digest.finalize());
        if expected.is_some_and(|expected| expected != sha256) {
            return Err(damaged(from));
        }
        draft.as_file().sync_all().map_err(unwritable)?;
        draft.persist(to).map_err(|error| unwritable(error.error))?;
        Ok(sha256)
    }
}

/// A temporary file is usually private, and the class has to be able to read this one.
fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

pub fn damaged(file: &Path) -> Problem {
    Problem::new(
        format!("{} is missing or damaged.", file.display()),
        "Write the pack again, and eject the stick before you pull it out.",
    )
}
