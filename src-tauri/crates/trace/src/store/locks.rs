//! Tells a run that is going from one whose process has died.
//!
//! A process locks one file per live run. The system frees the lock however the
//! process ends, so an unfinished run with a free lock was interrupted.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OptionalExtension, params};

use super::log::select_events;
use super::sql::{Json, execute, select};
use super::{Fault, Store};
use crate::{Outcome, Result, Status, Timeline};

pub const FOLDER: &str = "locks";

pub struct RunLock {
    path: PathBuf,
    _held: File,
}

impl RunLock {
    pub fn take(folder: &Path, run: &str) -> Result<Self, Fault> {
        let path = lock_path(folder, run);
        let file = File::create(&path)?;
        file.lock()?;
        Ok(Self { path, _held: file })
    }
}

impl Drop for RunLock {
    fn drop(&mut self) {
        // A file that is left behind is unlocked, and so harmless.
        fs::remove_file(&self.path).ok();
    }
}

fn lock_path(folder: &Path, run: &str) -> PathBuf {
    folder.join(FOLDER).join(format!("{run}.lock"))
}

/// `id` is a run's, or that of a set of trials.
pub fn is_held(folder: &Path, id: &str) -> bool {
    match File::open(lock_path(folder, id)) {
        // Shared, so that two processes that are only looking do not see each other.
        Ok(file) => file.try_lock_shared().is_err(),
        Err(error) => error.kind() != ErrorKind::NotFound,
    }
}

impl Store {
    pub(super) fn mark_interrupted_runs(&self) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let sql = "SELECT id FROM runs WHERE outcome IS NULL";
        let unfinished: Vec<String> = self.read(|db| select(db, sql, [], |row| Ok(row.get(0)?)))?;
        for run in unfinished.iter().filter(|run| !is_held(folder, run)) {
            self.write(|db| mark_interrupted(db, run))?;
            fs::remove_file(lock_path(folder, run)).ok();
        }
        Ok(())
    }
}

fn mark_interrupted(db: &Connection, run: &str) -> Result<(), Fault> {
    // It may have finished since we looked.
    let unfinished = "SELECT key FROM runs WHERE id = ? AND outcome IS NULL";
    let Some(key) = db.query_row(unfinished, [run], |row| row.get(0)).optional()? else {
        return Ok(());
    };
    let outcome = Outcome { status: Status::Interrupted, ..Outcome::default() };
    let totals = Timeline::of(select_events(db, key)?).totals_if_abandoned();
    let update = "UPDATE runs SET outcome = ?, totals = ? WHERE key = ?";
    execute(db, update, params![Json(outcome), Json(totals), key])
}
