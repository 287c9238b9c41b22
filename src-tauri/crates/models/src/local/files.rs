//! What the ways of getting and removing a model's files share.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::time::Duration;

use passlight_trace::{Problem, Result};

use crate::{Preparation, ReportPreparation};

/// Waits until nobody else is fetching the model at `place`. The turn lasts while the file is open.
pub async fn take_turn(place: &Path, report: ReportPreparation<'_>) -> Result<File> {
    let path = place.with_extension("lock");
    let create = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::create(&path)
    };
    let file = create().map_err(|error| disk_problem(&path, &error))?;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => report(Preparation::Waiting),
            Err(TryLockError::Error(error)) => return Err(disk_problem(&path, &error)),
        }
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
}

/// Removes a file or a folder, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    match removed {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(disk_problem(path, &error)),
        _ => Ok(()),
    }
}

/// Of a file, or of all the files in a folder. 0 if there is neither.
pub fn size_of(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| size_of(&entry.path())).sum(),
        Err(_) => fs::metadata(path).map_or(0, |metadata| metadata.len()),
    }
}

/// A large model comes as `NAME-00001-of-00003.gguf` and so on. Given the first name,
/// this returns them all; given a later one, none.
pub fn parts_of(name: &str) -> Vec<String> {
    let numbered = || {
        let (start, count) = name.strip_suffix(".gguf")?.rsplit_once("-of-")?;
        let (stem, number) = start.rsplit_once('-')?;
        Some((stem, number.parse::<u16>().ok()?, count.parse::<u16>().ok()?))
    };
    match numbered() {
        Some((stem, 1, count)) => {
            (1..=count).map(|number| format!("{stem}-{number:05}-of-{count:05}.gguf")).collect()
        }
        Some(_) => Vec::new(),
        None => vec![name.into()],
    }
}

/// Checks that a file begins like a GGUF, and returns its size with that of its other parts.
pub fn gguf_size(path: &Path) -> Result<u64> {
    let refuse =
        |reason: &str, remedy| Problem::new(format!("{} {reason}.", path.display()), remedy);
    // Opening anything else, such as a pipe, could wait for ever.
    if !path.is_file() {
        let reason = if path.exists() { "is not a file" } else { "does not exist" };
        return Err(refuse(reason, "Give the path of a .gguf file."));
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(4).read_to_end(&mut start));
    read.map_err(|error| refuse(&format!("cannot be read: {error}"), "Check its permissions."))?;
    if start != b"GGUF" {
        let remedy = "Choose a file that ends in .gguf, or download it again.";
        return Err(refuse("is not a GGUF file, or is damaged", remedy));
    }
    match parts_of(&path.to_string_lossy()).as_slice() {
        [] => Err(refuse("is a later part of a model", "Choose the part numbered 00001.")),
        parts => Ok(parts.iter().map(|part| size_of(Path::new(part))).sum()),
    }
}

pub fn disk_problem(path: &Path, error: &std::io::Error) -> Problem {
    Problem::new(
        format!("{} cannot be written: {error}.", path.display()),
        "Check that the folder is writable and that the disk has room.",
    )
}
