//! Keeps what the model has made of a prompt on disk, so that a new process need not read it again.
//!
//! A prefix is two files: llama.cpp's state, and its size and tokens as JSON. Those are written last,
//! so a prefix that is listed is whole. It is only a cache: whatever fails here costs time, and no more.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;
use llama_cpp_2::token::LlamaToken;
use passlight_trace::files;
use sha2::{Digest, Sha256};

use crate::local::Fallible;

/// For all models together. A token of the starter takes 0.2 MB.
const MOST_BYTES: u64 = 2_000_000_000;

pub struct Prefixes {
    folder: PathBuf,
    /// Begins the name of each of this model's files.
    model: String,
}

pub struct Prefix {
    pub state: PathBuf,
    pub length: usize,
    /// How many tokens it has in common with the prompt that it was found for.
    pub shared: usize,
}

impl Prefixes {
    /// A state is good only for the same weights and the same llama.cpp.
    pub fn new(folder: PathBuf, model: &Path, uses_gpu: bool) -> Fallible<Self> {
        let file = model.metadata()?;
        let maker = (model, file.len(), file.modified()?, uses_gpu, env!("CARGO_PKG_VERSION"));
        // It holds prompts. If this fails, so does `add`.
        files::make_private(&folder).ok();
        Ok(Self { folder, model: short_hash(&format!("{maker:?}")) })
    }

    pub fn closest_to(&self, prompt: &[LlamaToken]) -> Option<Prefix> {
        let read = |listing: PathBuf| {
            let (bytes, ids): (u64, Vec<i32>) =
                serde_json::from_slice(&fs::read(&listing).ok()?).ok()?;
            // llama.cpp aborts on a state that has been cut short.
            let state = listing.with_extension("state");
            state.metadata().ok().filter(|file| file.len() == bytes)?;
            let shared = ids.iter().zip(prompt).take_while(|(id, token)| **id == token.0).count();
            Some(Prefix { state, length: ids.len(), shared })
        };
        let is_ours = |name: &str| name.starts_with(&self.model) && name.ends_with(".tokens");
        let files = fs::read_dir(&self.folder).ok()?.flatten();
        let listings = files.filter(|file| is_ours(&file.file_name().to_string_lossy()));
        listings.filter_map(|file| read(file.path())).max_by_key(|prefix| prefix.shared)
    }

    pub fn add(&self, tokens: &[LlamaToken], save_state: impl FnOnce(&Path) -> Fallible<()>) {
        let ids = serde_json::json!(Vec::from_iter(tokens.iter().map(|token| token.0))).to_string();
        let name = self.folder.join(format!("{}-{}", self.model, short_hash(&ids)));
        let draft = name.with_extension(format!("{}.part", std::process::id()));
        let write = || -> Fallible<()> {
            files::make_private(&self.folder)?;
            save_state(&draft)?;
            // After a power cut, a state full of zeros would load, and spoil every reply.
            File::options().write(true).open(&draft)?.sync_all()?;
            let listing = format!("[{}, {ids}]", draft.metadata()?.len());
            fs::rename(&draft, name.with_extension("state"))?;
            Ok(fs::write(name.with_extension("tokens"), listing)?)
        };
        if write().is_err() {
            fs::remove_file(draft).ok();
        }
        keep_latest(&self.folder, MOST_BYTES);
    }
}

impl Prefix {
    pub fn mark_as_used(&self) {
        let file = File::options().write(true).open(&self.state);
        file.and_then(|file| file.set_modified(SystemTime::now())).ok();
    }

    pub fn discard(&self) {
        discard(&self.state);
    }
}

fn discard(state: &Path) {
    fs::remove_file(state.with_extension("tokens")).ok();
    fs::remove_file(state).ok();
}

/// Removes the prefixes that were used longest ago, and drafts that a killed process has left.
fn keep_latest(folder: &Path, most_bytes: u64) {
    let states = files_in(folder, &["state", "part"]).filter_map(|path| {
        let file = path.metadata().ok()?;
        Some((file.modified().ok()?, file.len(), path))
    });
    let mut bytes = 0;
    for (_, size, state) in states.sorted().rev() {
        bytes += size;
        if bytes > most_bytes {
            discard(&state);
        }
    }
}

/// The folder may be one of the user's, so other files are left alone.
pub fn forget_all(folder: &Path) {
    files_in(folder, &["state", "part", "tokens"]).for_each(|file| discard(&file));
}

fn files_in(folder: &Path, extensions: &[&str]) -> impl Iterator<Item = PathBuf> {
    let is_ours = |name: &str| {
        let (stem, _) = name.split_once('.').unwrap_or_default();
        stem.len() == 33
            && stem.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
            && extensions.iter().any(|extension| name.ends_with(extension))
    };
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files.filter(move |file| is_ours(&file.file_name().to_string_lossy())).map(|file| file.path())
}

fn short_hash(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..8])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prefix_that_was_used_longest_ago_makes_room() {
        let folder = tempfile::tempdir().unwrap();
        let own_file = folder.path().join("mine.state");
        fs::write(&own_file, [0; 500]).unwrap();
        let prefixes = Prefixes::new(folder.path().into(), &own_file, false).unwrap();
        let find = |id| prefixes.closest_to(&[LlamaToken(id)]).filter(|found| found.shared == 1);
        for id in 1..=3 {
            prefixes.add(&[LlamaToken(id)], |file| Ok(fs::write(file, [0; 100])?));
            let long_ago = SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(id as u64);
            let state = File::options().write(true).open(find(id).unwrap().state);
            state.unwrap().set_modified(long_ago).unwrap();
        }
        find(1).unwrap().mark_as_used();

        keep_latest(folder.path(), 250);
        assert_eq!([1, 2, 3].map(|id| find(id).is_some()), [true, false, true]);
        forget_all(folder.path());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert!(own_file.exists());
    }
}
