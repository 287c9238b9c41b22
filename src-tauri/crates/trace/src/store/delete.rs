//! Deletes runs, and gives their space back to the disk. `erase_remains` then removes the last traces.

use std::fs;

use rusqlite::Connection;

use super::chores::{self, ERASE, empty_the_log};
use super::log::run_key;
use super::open::BACKUP;
use super::rows::{select_comparison, select_runs};
use super::snapshots::sweep_snapshots;
use super::sql::{execute, exists};
use super::{Fault, Store, index, reserve};
use crate::{Problem, Result, Run, Status, lock};

const PAGES_AT_A_TIME: u32 = 32;

impl Store {
    /// Deletes all of them, or none if one is still running.
    pub fn delete(&self, comparisons: &[String]) -> Result<()> {
        self.delete_found(|db| {
            let found = comparisons.iter().map(|id| select_comparison(db, id));
            let found: Vec<_> = found.collect::<Result<_, _>>()?;
            Ok(found.into_iter().flatten().flat_map(|comparison| comparison.runs).collect())
        })
    }

    /// Deletes the lanes of these runs with all their turns, and each comparison that has no other.
    pub fn delete_lanes(&self, runs: &[String]) -> Result<()> {
        self.delete_found(|db| {
            let mut turns = Vec::new();
            for id in runs {
                for run in select_runs(db, "SELECT * FROM runs WHERE id = ?", [id])? {
                    let comparison = select_comparison(db, &run.comparison)?;
                    turns.extend(comparison.iter().flat_map(|found| found.lane_of(id)).cloned());
                }
            }
            Ok(turns)
        })
    }

    fn delete_found(&self, find: impl Fn(&Connection) -> Result<Vec<Run>, Fault>) -> Result<()> {
        let deleted = self.mark_interrupted_runs().and_then(|()| {
            self.try_to_write(|db| delete_runs(db, &find(db)?)).or_else(|fault| {
                let db = lock(&self.connection);
                match self.folder.as_ref().filter(|_| fault.is_lack_of_room()) {
                    Some(folder) => {
                        reserve::release(folder);
                        find(&db).and_then(|runs| delete_bit_by_bit(&db, &runs))
                    }
                    None => Err(fault),
                }
                .map_err(|fault| self.explain(&db, fault))
            })
        });
        // A copy from before a migration holds the same runs.
        if let (Ok(1..), Some(Ok(files))) = (&deleted, self.folder.as_ref().map(fs::read_dir)) {
            let backups =
                files.flatten().filter(|it| it.file_name().to_string_lossy().starts_with(BACKUP));
            backups.for_each(|backup| _ = fs::remove_file(backup.path()));
        }
        deleted.map(drop)
    }
}

/// Returns how many there were.
fn delete_runs(db: &Connection, runs: &[Run]) -> Result<usize, Fault> {
    refuse_running(runs)?;
    for run in runs {
        // A set of trials holds its prompts, so it goes with its last run.
        let sql = "DELETE FROM trial_sets
             WHERE id = (SELECT trial_set FROM trials JOIN runs ON runs.key = run WHERE runs.id = ?1)
             AND NOT EXISTS (SELECT 1 FROM trials JOIN runs ON runs.key = run WHERE trial_set = trial_sets.id AND runs.id != ?1)";
        execute(db, sql, [&run.id])?;
        // One lane may have been named twice.
        if exists(db, "SELECT 1 FROM runs WHERE id = ?", [&run.id])? {
            index::forget(db, run_key(db, &run.id)?)?;
            execute(db, "DELETE FROM runs WHERE id = ?", [&run.id])?;
        }
        let sql = "DELETE FROM comparisons
             WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM runs WHERE comparison = ?1)";
        execute(db, sql, [&run.comparison])?;
    }
    sweep_snapshots(db)?;
    if !runs.is_empty() {
        chores::add(db, ERASE)?;
    }
    Ok(runs.len())
}

/// For a full disk, which has no room for one large transaction. Each small one frees room for the next.
fn delete_bit_by_bit(db: &Connection, runs: &[Run]) -> Result<usize, Fault> {
    refuse_running(runs)?;
    let give_room_back = || {
        empty_the_log(db)?;
        // It frees one page for each row that is asked of it.
        db.pragma(None, "incremental_vacuum", PAGES_AT_A_TIME, |_| Ok(()))?;
        empty_the_log(db)
    };
    give_room_back()?;
    for run in runs {
        for table in ["events", "blobs"] {
            let some_rows = format!(
                "DELETE FROM {table} WHERE rowid IN (SELECT rowid FROM {table}
                 WHERE run = (SELECT key FROM runs WHERE id = ?) ORDER BY rowid DESC LIMIT 20)"
            );
            while db.execute(&some_rows, [&run.id])? > 0 {
                give_room_back()?;
            }
        }
        let transaction = db.unchecked_transaction()?;
        delete_runs(db, std::slice::from_ref(run))?;
        transaction.commit()?;
        give_room_back()?;
    }
    let free_pages: u32 = db.pragma_query_value(None, "freelist_count", |row| row.get(0))?;
    for _ in 0..free_pages.div_ceil(PAGES_AT_A_TIME) {
        give_room_back()?;
    }
    Ok(runs.len())
}

fn refuse_running(runs: &[Run]) -> Result<()> {
    if runs.iter().any(|run| run.outcome.status == Status::Running) {
        return Err(Problem::new("It is still running.", "Cancel it, or wait until it ends."));
    }
    Ok(())
}
