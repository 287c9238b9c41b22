//! Work on the whole library that has to be finished even if its process is killed.

use rusqlite::{Connection, params};

use super::log::{run_key, select_events};
use super::rows::select_runs;
use super::sql::{Json, exists};
use super::{Fault, Store, index};
use crate::{Result, Timeline, lock};

pub const ERASE: &str = "erase";
const COUNT: &str = "count";

impl Store {
    /// SQLite leaves copies of deleted text in its pages, its index and its log. Only writing
    /// them all again is sure to remove it, so many deletes can share one call of this.
    pub fn erase_remains(&self) -> Result<()> {
        if !self.read(|db| is_due(db, ERASE))? {
            return Ok(());
        }
        self.write(index::drop_what_is_deleted)?;
        let db = lock(&self.connection);
        let erase = || {
            db.execute_batch("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")?;
            if empty_the_log(&db)? {
                finish(&db, ERASE)?;
            }
            Ok(())
        };
        erase().map_err(|fault| self.explain(&db, fault))
    }

    /// Gives runs that were stored with unknown totals the parts of them that are known.
    pub(super) fn count_known_parts(&self) -> Result<()> {
        if !self.read(|db| is_due(db, COUNT))? {
            return Ok(());
        }
        let with_unknown_totals = "SELECT * FROM runs WHERE totals ->> 'input_tokens' IS NULL
            OR totals ->> 'output_tokens' IS NULL OR totals ->> 'cost' IS NULL";
        self.write(|db| {
            for run in select_runs(db, with_unknown_totals, [])? {
                let key = run_key(db, &run.id)?;
                let counted = Timeline::of(select_events(db, key)?).totals();
                let totals = Json(run.totals.with_known_parts_of(counted));
                db.execute("UPDATE runs SET totals = ? WHERE key = ?", params![totals, key])?;
            }
            finish(db, COUNT)
        })
    }
}

pub fn add(db: &Connection, chore: &str) -> Result<(), Fault> {
    Ok(db.execute("INSERT OR IGNORE INTO chores VALUES (?)", [chore]).map(drop)?)
}

/// Moves the write-ahead log into the file. Returns false if another process is still reading it.
pub fn empty_the_log(db: &Connection) -> Result<bool, Fault> {
    let is_busy: bool = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    Ok(!is_busy)
}

fn is_due(db: &Connection, chore: &str) -> Result<bool, Fault> {
    exists(db, "SELECT 1 FROM chores WHERE name = ?", [chore])
}

fn finish(db: &Connection, chore: &str) -> Result<(), Fault> {
    Ok(db.execute("DELETE FROM chores WHERE name = ?", [chore]).map(drop)?)
}
