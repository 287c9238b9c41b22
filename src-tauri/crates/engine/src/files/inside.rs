//! Reads files for a lesson or a scenario. Either can come from anyone, so it gets nothing outside its folder.

use std::fs;
use std::path::{Component, Path, PathBuf};

const LARGEST_FILE: u64 = 64 << 20;

/// `name` below `folder`, unless it leads out of there, by `..` or by a link.
pub fn path_inside(folder: &Path, name: &str) -> Result<PathBuf, String> {
    let folder = folder.canonicalize().map_err(|error| error.to_string())?;
    let path = folder.join(name);
    let goes_down = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let nearest_there = path.ancestors().find(|each| each.symlink_metadata().is_ok());
    let stays = nearest_there
        .and_then(|each| each.canonicalize().ok())
        .is_some_and(|real| real.starts_with(&folder));
    if stays && Path::new(name).components().all(goes_down) {
        Ok(path)
    } else {
        Err("it is outside the folder".into())
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let facts = path.metadata().map_err(|error| error.to_string())?;
    // Opening anything else, such as a pipe, could wait for ever.
    if !facts.is_file() {
        Err("it is not a file".into())
    } else if facts.len() > LARGEST_FILE {
        Err(format!("it is larger than {} MB", LARGEST_FILE >> 20))
    } else {
        fs::read(path).map_err(|error| error.to_string())
    }
}
