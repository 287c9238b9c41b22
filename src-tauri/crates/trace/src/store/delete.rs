//! Deletes runs, and gives their space back to the disk.

use rusqlite::Connection;

use super::library::{select_comparison, select_runs};
use super::log::run_key;
use super::snapshots::sweep_snapshots;
use super::{Fault, Store, index};
use crate::{Problem, Result, Run, Status, lock};

impl Store {
    /// Deletes all of them, or none if one is still running.
    pub fn delete(&self, comparisons: &[String]) -> Result<()> {
        self.mark_interrupted_runs()?;
        self.write(|db| {
            let mut deleted = 0;
            for id in comparisons {
                let runs = select_comparison(db, id)?.map(|found| found.runs).unwrap_or_default();
                runs.iter().try_for_each(|run| delete_run(db, run))?;
                deleted += runs.len();
            }
            sweep_snapshots(db)?;
            index::tidy_after_deleting(db, deleted)
        })?;
        self.shrink()
    }

    /// Deletes the lanes of these runs with all their turns, and each comparison that has no other.
    pub fn delete_lanes(&self, runs: &[String]) -> Result<()> {
        self.mark_interrupted_runs()?;
        self.write(|db| {
            for id in runs {
                let Some(run) = select_runs(db, "SELECT * FROM runs WHERE id = ?", [id])?.pop()
                else {
                    continue;
                };
                let comparison = select_comparison(db, &run.comparison)?;
                comparison
                    .iter()
                    .flat_map(|found| found.lane_of(id))
                    .try_for_each(|turn| delete_run(db, turn))?;
            }
            sweep_snapshots(db)?;
            index::tidy_after_deleting(db, runs.len())
        })?;
        self.shrink()
    }

    fn shrink(&self) -> Result<()> {
        let db = lock(&self.connection);
        shrink(&db).map_err(|fault| self.explain(&db, fault))
    }
}

fn delete_run(db: &Connection, run: &Run) -> Result<(), Fault> {
    if run.outcome.status == Status::Running {
        let problem = Problem::new("It is still running.", "Cancel it, or wait until it ends.");
        return Err(problem.into());
    }
    index::forget(db, run_key(db, &run.id)?)?;
    db.prepare_cached("DELETE FROM runs WHERE id = ?")?.execute([&run.id])?;
    db.prepare_cached(
        "DELETE FROM comparisons
         WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM runs WHERE comparison = ?1)",
    )?
    .execute([&run.comparison])?;
    Ok(())
}

fn shrink(db: &Connection) -> Result<(), Fault> {
    if db.pragma_query_value(None, "auto_vacuum", |row| row.get(0)) == Ok(0) {
        // A file that was made without it has to be rewritten once.
        db.execute_batch("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")?;
    }
    // It frees one page for each row that is asked of it.
    db.pragma_query(None, "incremental_vacuum", |_| Ok(()))?;
    Ok(db.pragma_update_and_check(None, "wal_checkpoint", "TRUNCATE", |_| Ok(()))?)
}
