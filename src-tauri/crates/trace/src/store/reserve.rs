//! Deleting writes before it frees. So a little of the disk is set aside, to be given up when it is full.

use std::fs;
use std::path::Path;

const FILE: &str = "locks/room-for-deleting";
const BYTES: usize = 512 << 10;

pub fn set_aside(folder: &Path) {
    let file = folder.join(FILE);
    if !file.exists() && fs::write(&file, vec![0xa5; BYTES]).is_err() {
        release(folder);
    }
}

/// Returns whether there was any.
pub fn release(folder: &Path) -> bool {
    fs::remove_file(folder.join(FILE)).is_ok()
}
