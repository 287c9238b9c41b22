//! A comparison with all of its log, outside any database. Examples and Passlight files hold these.

use std::collections::{HashMap, HashSet};

use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::annotations::{insert_annotation, select_annotations};
use super::log::{insert_blobs, insert_event, run_key, select_blobs, select_events};
use super::rows::{insert_comparison, insert_runs, select_comparison, select_runs};
use super::snapshots::{insert_snapshot, select_snapshots};
use super::sql::select;
use super::{Fault, Packed, Store, Unpacked};
use crate::{Annotation, Blob, Comparison, Event, Hash, Problem, Result, Run, Status, Timeline};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    pub comparison: Comparison,
    /// One for each run, in the same order.
    pub logs: Vec<RunLog>,
    /// Those of its runs' scenarios.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub snapshots: Vec<Blob>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunLog {
    pub events: Vec<Event>,
    pub blobs: Vec<Blob>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub annotations: Vec<Annotation>,
    /// Of an imported run: the marks that its trace is known by, each with the importer's state.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub imports: Vec<(Hash, Option<String>)>,
}

impl Bundle {
    /// Keeps only some of its runs.
    pub fn retain(&mut self, is_kept: impl Fn(&Run) -> bool) {
        let all = self.comparison.runs.drain(..).zip(self.logs.drain(..));
        (self.comparison.runs, self.logs) = all.filter(|(run, _)| is_kept(run)).unzip();
        let runs = &self.comparison.runs;
        self.snapshots
            .retain(|blob| runs.iter().any(|run| run.setup.snapshot.as_ref() == Some(&blob.hash)));
    }

    /// The id that `with_ids_from` gives the comparison.
    pub fn id_from(seed: &[u8]) -> String {
        hex::encode(&Sha256::digest(seed)[..8])
    }

    /// The same seed always gives the same ids.
    pub fn with_ids_from(mut self, seed: &[u8]) -> Self {
        let Comparison { id, runs, .. } = &mut self.comparison;
        *id = Self::id_from(seed);
        let new_id = |place| Self::id_from(format!("{id} {place}").as_bytes());
        let new_ids: HashMap<String, String> =
            runs.iter().zip(0..).map(|(run, place)| (run.id.clone(), new_id(place))).collect();
        for Run { id: own, comparison, setup, .. } in runs {
            let relatives = setup.parent.iter_mut().flat_map(|of| [&mut of.run, &mut of.root]);
            for old in relatives.chain(&mut setup.follows).chain([own]) {
                *old = new_ids.get(old).unwrap_or(old).clone();
            }
            comparison.clone_from(id);
        }
        self
    }

    /// For one that comes from a file, which anyone may have written. Says what is wrong with it.
    pub fn check(&self) -> Result<(), String> {
        let Comparison { id, runs, .. } = &self.comparison;
        // Ids become the names of lock files.
        let is_id =
            |id: &String| id.len() == 16 && id.bytes().all(|c| b"0123456789abcdef".contains(&c));
        let distinct: HashSet<_> = runs.iter().map(|run| &run.id).collect();
        if runs.is_empty() || runs.len() != self.logs.len() || distinct.len() != runs.len() {
            return Err("its runs and its logs do not match".into());
        }
        if !self.snapshots.iter().all(|blob| blob.is_intact() && blob.previous.is_none()) {
            return Err("the snapshot of its scenario has been changed".into());
        }
        for (run, RunLog { events, blobs, .. }) in runs.iter().zip(&self.logs) {
            let hashes: HashSet<_> = blobs.iter().map(|blob| &blob.hash).collect();
            let is_whole = |blob: &Blob| {
                blob.is_intact() && blob.previous.iter().all(|hash| hashes.contains(hash))
            };
            let fault = if !is_id(id) || !is_id(&run.id) || run.comparison != *id {
                "an id that is not 16 hexadecimal digits, or not its comparison's"
            } else if !events.iter().zip(0..).all(|(event, seq)| event.seq == seq) {
                "events that are missing or out of order"
            } else if !blobs.iter().all(is_whole) {
                "a message that is missing or has been changed"
            } else {
                continue;
            };
            return Err(format!("run {} has {fault}", run.id));
        }
        Ok(())
    }
}

impl Store {
    /// A run that is still going is taken as it stands, and so as interrupted.
    pub fn bundle(&self, id: &str) -> Result<Bundle> {
        let found = self.comparison(id)?;
        self.read(|db| {
            let mut comparison = select_comparison(db, id)?.unwrap_or(found);
            let mut logs = Vec::new();
            for run in &mut comparison.runs {
                let log = select_log(db, run_key(db, &run.id)?)?;
                *run = as_ended(run, &log);
                logs.push(log);
            }
            Ok(Bundle { snapshots: select_snapshots(db, &comparison.runs)?, comparison, logs })
        })
    }

    /// Adds all or nothing, and returns the ids of the runs that were new. A run that is there
    /// already stays as it is, unless the bundle has more of its log, or has what was masked in it.
    pub fn add_bundles(&self, bundles: &[Bundle]) -> Result<Vec<String>> {
        self.write(|db| {
            let mut added = Vec::new();
            for Bundle { comparison, logs, snapshots } in bundles {
                snapshots.iter().try_for_each(|snapshot| insert_snapshot(db, snapshot))?;
                match select_comparison(db, &comparison.id)? {
                    None => {
                        let empty = Comparison { runs: Vec::new(), ..comparison.clone() };
                        insert_comparison(db, &empty)?;
                    }
                    Some(old) if has_masked_title(&old) && !has_masked_title(comparison) => {
                        let update = "UPDATE comparisons SET title = ? WHERE id = ?";
                        db.execute(update, [&comparison.title, &old.id])?;
                    }
                    Some(_) => {}
                }
                for (run, log) in comparison.runs.iter().zip(logs) {
                    added.extend(add_run(db, run, log)?.then(|| run.id.clone()));
                }
            }
            Ok(added)
        })
    }
}

pub(super) fn has_masked_title(Comparison { title, runs, .. }: &Comparison) -> bool {
    runs.iter().any(|run| run.setup.masked)
        && (title.contains("[key ") || title.contains("[address "))
}

fn as_ended(run: &Run, log: &RunLog) -> Run {
    let mut run = run.clone();
    if run.outcome.status == Status::Running {
        run.outcome.status = Status::Interrupted;
        run.totals = Timeline::of(log.events.clone()).totals_if_abandoned();
    } else if run.totals.at_least().0.is_none() {
        run.totals = run.totals.with_known_parts_of(Timeline::of(log.events.clone()).totals());
    }
    run
}

fn select_log(db: &Connection, run: i64) -> Result<RunLog, Fault> {
    let import = |row: &Row| {
        Ok((Hash(row.get(0)?), row.get::<_, Option<Unpacked>>(1)?.map(|state| state.0)))
    };
    Ok(RunLog {
        events: select_events(db, run)?,
        blobs: select_blobs(db, run)?,
        annotations: select_annotations(db, run)?,
        imports: select(
            db,
            "SELECT mark, state FROM imports WHERE run = ? ORDER BY mark",
            [run],
            import,
        )?,
    })
}

fn add_run(db: &Connection, run: &Run, log: &RunLog) -> Result<bool, Fault> {
    let mut notes = log.annotations.clone();
    if let Some(old) = select_runs(db, "SELECT * FROM runs WHERE id = ?", [&run.id])?.pop() {
        if old.comparison != run.comparison {
            let cause = format!("Another run in the library has the id {}.", run.id);
            return Err(Problem::new(cause, "Export the file again.").into());
        }
        let key = run_key(db, &old.id)?;
        let stored = select_events(db, key)?;
        let has_grown = log.events.len() > stored.len() && log.events.starts_with(&stored);
        let is_original = old.setup.masked && !run.setup.masked;
        if !(has_grown || is_original) || old.outcome.status == Status::Running {
            return Ok(false);
        }
        let own = select_annotations(db, key)?;
        notes.retain(|note| !own.contains(note));
        notes.extend(own);
        super::index::forget(db, key)?;
        db.execute("DELETE FROM runs WHERE key = ?", [key])?;
    }
    let key = insert_runs(db, &[as_ended(run, log)])?[0];
    insert_blobs(db, key, &log.blobs)?;
    log.events.iter().try_for_each(|event| insert_event(db, key, event))?;
    notes.iter().try_for_each(|note| insert_annotation(db, key, note))?;
    for (mark, state) in &log.imports {
        let insert = "INSERT OR IGNORE INTO imports (mark, run, state) VALUES (?, ?, ?)";
        db.execute(insert, params![mark.0, key, state.as_deref().map(Packed)])?;
    }
    Ok(true)
}
