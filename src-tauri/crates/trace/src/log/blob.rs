//! Lists stored as hash chains.
//!
//! An agent sends its whole stack again on every pass. Each message is stored
//! once, with the hash of the one before, so one hash names a whole stack and
//! a longer stack costs only its new messages.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

/// Names a blob and everything before it: 128 bits of SHA-256, in hex.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Hash(pub(crate) String);

impl From<Sha256> for Hash {
    fn from(digest: Sha256) -> Self {
        Self(hex::encode(&digest.finalize()[..16]))
    }
}

impl std::fmt::Display for Hash {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.pad(&self.0)
    }
}

/// One link of a chain.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Blob {
    pub hash: Hash,
    pub previous: Option<Hash>,
    /// The item, as JSON.
    pub body: String,
}

impl Blob {
    pub fn new(previous: Option<Hash>, body: String) -> Self {
        Self { hash: hash_of(previous.as_ref(), &body), previous, body }
    }

    /// Intact links cannot form a loop, so reading a chain always ends.
    pub fn is_intact(&self) -> bool {
        self.hash == hash_of(self.previous.as_ref(), &self.body)
    }
}

fn hash_of(previous: Option<&Hash>, body: &str) -> Hash {
    Sha256::new()
        .chain_update(previous.map_or("", |hash| &hash.0))
        .chain_update("\n")
        .chain_update(body)
        .into()
}

/// Remembers the last list it was given, so that only what changed is hashed.
#[derive(Debug)]
pub struct Chain<T> {
    links: Vec<(T, Hash)>,
}

impl<T> Default for Chain<T> {
    fn default() -> Self {
        Self { links: Vec::new() }
    }
}

impl<T: Clone + PartialEq + Serialize> Chain<T> {
    /// Returns the hash that names `items`, and adds the links that are new to `blobs`.
    pub fn link(&mut self, items: &[T], blobs: &mut Vec<Blob>) -> serde_json::Result<Option<Hash>> {
        let unchanged =
            self.links.iter().zip(items).take_while(|((old, _), new)| old == *new).count();
        self.links.truncate(unchanged);
        for item in &items[unchanged..] {
            let blob = Blob::new(self.head(), serde_json::to_string(item)?);
            self.links.push((item.clone(), blob.hash.clone()));
            blobs.push(blob);
        }
        Ok(self.head())
    }

    fn head(&self) -> Option<Hash> {
        self.links.last().map(|(_, hash)| hash.clone())
    }
}
