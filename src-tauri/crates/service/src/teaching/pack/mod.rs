//! A class pack: a model, lessons and scenarios in one folder, to carry round on a USB stick.

mod copy;
mod load;
mod write;

use passlight_trace::{Problem, Result, lock};
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use self::copy::Copier;
use super::Teaching;

/// It is written last, so a folder that has it is whole.
const MANIFEST: &str = "pack.toml";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    model: Option<PackedModel>,
}

#[derive(Serialize, Deserialize)]
struct PackedModel {
    title: String,
    licence: Option<String>,
    /// In `models/`. A large model has several parts.
    files: Vec<PackedFile>,
}

#[derive(Serialize, Deserialize)]
struct PackedFile {
    name: String,
    bytes: u64,
    sha256: String,
}

/// What was written to a pack, or taken from one.
#[derive(Debug, Default, Serialize, TS)]
pub struct PackReport {
    /// Its spec on this computer.
    pub model: Option<String>,
    /// Their titles, as are the scenarios'.
    pub lessons: Vec<String>,
    pub scenarios: Vec<String>,
    /// What was left out, and why.
    pub warnings: Vec<String>,
}

impl Teaching {
    pub fn cancel_pack(&self) {
        lock(&self.packing).iter().for_each(CancellationToken::cancel);
    }

    fn with_copier(
        &self,
        work: impl FnOnce(&mut Copier) -> Result<PackReport>,
    ) -> Result<PackReport> {
        let cancel = CancellationToken::new();
        match &mut *lock(&self.packing) {
            Some(_) => {
                Err(Problem::new("Another class pack is being copied.", "Wait until it is done."))?
            }
            free => *free = Some(cancel.clone()),
        }
        let report = work(&mut Copier::new(&self.listeners, cancel));
        *lock(&self.packing) = None;
        report
    }
}
