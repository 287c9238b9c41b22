//! Sets of trials. A trial is an ordinary comparison, whose runs are also listed under a set.

use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::chores::{self, ERASE};
use super::locks::{RunLock, is_held};
use super::log::{run_key, select_events};
use super::recorder::{new_comparison, new_id};
use super::rows::{insert_comparison, read_run};
use super::sql::{execute, select};
use super::{Fault, Recorder, Store, json_column, now};
use crate::{Bundle, Problem, Result, Route, Run, Setup, Status, Timeline};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TrialSet {
    pub id: String,
    pub title: String,
    /// Microseconds since 1970.
    pub created_at: i64,
    /// These three count runs: one for each lane of each trial.
    pub planned: u32,
    /// By themselves or at a limit.
    pub finished: u32,
    pub failed: u32,
    /// Here or in another process.
    pub is_running: bool,
}

/// A run's place in its set. Both count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Slot {
    pub number: u32,
    pub lane: u32,
}

#[derive(Serialize, Deserialize)]
pub struct TrialRun {
    pub slot: Slot,
    pub run: Run,
    /// `None` unless it has finished.
    pub route: Option<Route>,
}

/// A set with all its runs, outside any database.
#[derive(Serialize, Deserialize)]
pub struct TrialBundle {
    pub set: TrialSet,
    pub design: Value,
    /// With the ids of their runs.
    pub slots: Vec<(Slot, String)>,
    pub comparisons: Vec<Bundle>,
}

/// While it lives, nobody else can run the set.
pub struct TrialClaim {
    _lock: Option<RunLock>,
}

const SETS: &str = "SELECT s.*,
        count(*) FILTER (WHERE r.outcome ->> 'status' = 'finished') AS finished,
        count(*) FILTER (WHERE r.outcome ->> 'status' = 'failed') AS failed
    FROM trial_sets s
    LEFT JOIN trials t ON t.trial_set = s.id AND t.counts
    LEFT JOIN runs r ON r.key = t.run";

impl Store {
    /// `design` is all that the caller needs to run them, now or later.
    pub fn add_trial_set(&self, title: &str, planned: u32, design: &Value) -> Result<String> {
        let id = new_id();
        self.write(|db| insert_set(db, &id, title, now(), planned, design)).map(|()| id)
    }

    /// Newest first.
    pub fn trial_sets(&self) -> Result<Vec<TrialSet>> {
        let sql = format!("{SETS} GROUP BY s.key ORDER BY s.key DESC");
        self.read(|db| select(db, &sql, [], |row| self.read_set(row)))
    }

    /// The one set whose id starts with `prefix`, and its design.
    pub fn trial_set(&self, prefix: &str) -> Result<(TrialSet, Value)> {
        let sql =
            format!("{SETS} WHERE ?1 != '' AND s.id >= ?1 AND s.id < ?1 || 'g' GROUP BY s.key");
        let with_design = |row: &Row| Ok((self.read_set(row)?, json_column(row, "design")?));
        let found =
            self.read(|db| select(db, &sql, [prefix.trim().to_lowercase()], with_design))?;
        <[_; 1]>::try_from(found).map(|[set]| set).map_err(|found| {
            let how_many = if found.is_empty() { "No" } else { "More than one" };
            Problem::new(
                format!("{how_many} set of trials starts with \"{prefix}\"."),
                "`passlight trials` and the Trials screen list those that there are.",
            )
        })
    }

    pub fn claim_trials(&self, set: &str) -> Result<TrialClaim> {
        let taken = || Problem::new("These trials are running already.", "Wait, or stop them.");
        // Inside a write, so that two processes cannot both find the lock free.
        self.write(|_| match &self.folder {
            Some(folder) if is_held(folder, set) => Err(taken().into()),
            Some(folder) => Ok(TrialClaim { _lock: Some(RunLock::take(folder, set)?) }),
            None => Ok(TrialClaim { _lock: None }),
        })
    }

    /// Saves one trial's comparison, and returns a recorder for each of its lanes.
    pub fn begin_trial(
        &self,
        set: &str,
        title: &str,
        lanes: Vec<(Slot, Setup)>,
    ) -> Result<Vec<Recorder>> {
        let (slots, setups): (Vec<_>, _) = lanes.into_iter().unzip();
        let comparison = new_comparison(title, setups);
        self.write(|db| {
            let keys = insert_comparison(db, &comparison)?;
            keys.iter().zip(slots).try_for_each(|(key, slot)| fill_slot(db, set, slot, *key))?;
            self.recorders(keys, &comparison.runs)
        })
    }

    /// The latest run in each slot, in order.
    pub fn trial_runs(&self, set: &str) -> Result<Vec<TrialRun>> {
        self.mark_interrupted_runs()?;
        let mut new_routes = Vec::new();
        let runs = self.read(|db| {
            let sql = "SELECT * FROM trials t JOIN runs r ON r.key = t.run
                WHERE trial_set = ? AND counts ORDER BY number, lane";
            let trial_run = |row: &Row| {
                let (run, key) = (read_run(row)?, row.get("key")?);
                let route = match row.get::<_, Option<String>>("route")? {
                    Some(json) => Some(serde_json::from_str(&json)?),
                    None if run.outcome.status == Status::Finished => {
                        let route = Route::of(&Timeline::of(select_events(db, key)?).into_steps());
                        new_routes.push((serde_json::to_string(&route)?, key));
                        Some(route)
                    }
                    None => None,
                };
                let slot = Slot { number: row.get("number")?, lane: row.get("lane")? };
                Ok(TrialRun { slot, run, route })
            };
            select(db, sql, [set], trial_run)
        })?;
        if !new_routes.is_empty() {
            // If they cannot be kept, the next report only takes longer.
            self.write(|db| keep_routes(db, &new_routes)).ok();
        }
        Ok(runs)
    }

    /// Deletes a set with all its runs.
    pub fn delete_trials(&self, set: &str) -> Result<()> {
        let _claim = self.claim_trials(set)?;
        self.delete(&self.trial_comparisons(set)?)?;
        // One that has no run is still there.
        self.write(|db| {
            db.execute("DELETE FROM trial_sets WHERE id = ?", [set])?;
            chores::add(db, ERASE)
        })
    }

    pub fn trial_bundle(&self, set: &str) -> Result<TrialBundle> {
        let (set, design) = self.trial_set(set)?;
        let slots = self.trial_runs(&set.id)?.into_iter().map(|each| (each.slot, each.run.id));
        let comparisons = self.trial_comparisons(&set.id)?;
        let comparisons = comparisons.iter().map(|id| self.bundle(id)).collect::<Result<_>>()?;
        Ok(TrialBundle { set, design, slots: slots.collect(), comparisons })
    }

    pub fn add_trial_bundle(&self, bundle: &TrialBundle) -> Result<()> {
        let TrialBundle { set, design, slots, comparisons } = bundle;
        self.add_bundles(comparisons)?;
        self.write(|db| {
            insert_set(db, &set.id, &set.title, set.created_at, set.planned, design)?;
            slots
                .iter()
                .try_for_each(|(slot, run)| fill_slot(db, &set.id, *slot, run_key(db, run)?))
        })
    }

    fn trial_comparisons(&self, set: &str) -> Result<Vec<String>> {
        let sql = "SELECT comparison FROM trials t JOIN runs r ON r.key = t.run
            WHERE trial_set = ? GROUP BY comparison ORDER BY min(r.key)";
        self.read(|db| select(db, sql, [set], |row| Ok(row.get(0)?)))
    }

    fn read_set(&self, row: &Row) -> Result<TrialSet, Fault> {
        let id: String = row.get("id")?;
        Ok(TrialSet {
            title: row.get("title")?,
            created_at: row.get("created_at")?,
            planned: row.get("planned")?,
            finished: row.get("finished")?,
            failed: row.get("failed")?,
            is_running: self.folder.as_ref().is_some_and(|folder| is_held(folder, &id)),
            id,
        })
    }
}

fn insert_set(
    db: &Connection,
    id: &str,
    title: &str,
    created_at: i64,
    planned: u32,
    design: &Value,
) -> Result<(), Fault> {
    db.execute(
        "INSERT INTO trial_sets (id, title, created_at, planned, design) VALUES (?, ?, ?, ?, ?)",
        params![id, title, created_at, planned, design.to_string()],
    )?;
    Ok(())
}

fn fill_slot(db: &Connection, set: &str, slot: Slot, run: i64) -> Result<(), Fault> {
    let sql = "UPDATE trials SET counts = 0 WHERE trial_set = ? AND number = ? AND lane = ?";
    execute(db, sql, params![set, slot.number, slot.lane])?;
    let sql = "INSERT INTO trials (trial_set, number, lane, run) VALUES (?, ?, ?, ?)";
    execute(db, sql, params![set, slot.number, slot.lane, run])
}

fn keep_routes(db: &Connection, routes: &[(String, i64)]) -> Result<(), Fault> {
    let mut update = db.prepare_cached("UPDATE trials SET route = ? WHERE run = ?")?;
    Ok(routes.iter().try_for_each(|(json, run)| update.execute(params![json, run]).map(drop))?)
}
