//! Writes files so that a failure loses nothing, and keeps a folder to its owner.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Afterwards the file has all of `bytes`, or is as it was. A link is followed, and permissions are kept.
pub fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(file).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device cannot be replaced.
        return fs::write(file, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let file = fs::canonicalize(file).or_else(|_| std::path::absolute(file))?;
    let folder = file.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(file).map(drop).map_err(|failure| failure.error)
}

/// Creates the folder if need be, and takes away everyone else's right to look into it.
pub fn make_private(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        const OTHERS: u32 = 0o077;
        // It marks a folder such as /tmp, which is everyone's.
        const STICKY: u32 = 0o1000;
        let mode = fs::metadata(folder)?.permissions().mode();
        if mode & STICKY != 0 {
            return Err(io::Error::other("every user can read that folder"));
        } else if mode & OTHERS != 0 {
            fs::set_permissions(folder, fs::Permissions::from_mode(mode & !OTHERS))?;
        }
    }
    Ok(())
}
