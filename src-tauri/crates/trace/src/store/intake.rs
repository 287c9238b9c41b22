//! Saves imported runs, and knows their traces again.

use std::cell::RefCell;

use rusqlite::{Connection, OptionalExtension, params};

use super::annotations::{insert_annotation, select_annotations};
use super::bundle::has_masked_title;
use super::log::{insert_blobs, insert_event, run_key, select_blobs, select_events};
use super::rows::{insert_comparison, select_comparison, select_runs};
use super::sql::{Json, execute};
use super::{Fault, Packed, Store, Unpacked, index};
use crate::{Annotation, Blob, Comparison, Event, Hash, Outcome, Result, Run, Step, Timeline};

/// An imported run, ready to be saved.
pub struct Arrival {
    /// Microseconds since 1970.
    pub created_at: i64,
    pub run: Run,
    pub events: Vec<Event>,
    /// What the events come to.
    pub steps: Vec<Step>,
    pub blobs: Vec<Blob>,
    /// What its trace will be known by.
    pub mark: Hash,
    /// What the importer wants back then.
    pub state: String,
}

/// A run that was imported before.
pub struct Known {
    pub run: Run,
    /// `None` if its trace has grown past this mark since.
    pub state: Option<String>,
}

/// One transaction, so that no other import can come between looking a trace up and saving it.
pub struct Intake<'a> {
    db: &'a Connection,
    store: &'a Store,
    /// Written last. In between, each other table's statement would make the index start a new segment.
    words: RefCell<Vec<index::Row>>,
}

impl Store {
    /// When this returns, all that `work` has saved is committed. After an error none of it is.
    pub fn take_in<T>(&self, work: impl FnOnce(&Intake) -> Result<T>) -> Result<T> {
        self.write(|db| {
            let intake = Intake { db, store: self, words: RefCell::default() };
            let done = work(&intake)?;
            index::insert_rows(db, &intake.words.take())?;
            Ok(done)
        })
    }
}

impl Intake<'_> {
    pub fn known(&self, mark: &Hash) -> Result<Option<Known>> {
        self.explained(|db| {
            let mut query = db.prepare_cached("SELECT run, state FROM imports WHERE mark = ?")?;
            let found = query.query_row([&mark.0], |row| <(i64, Option<Unpacked>)>::try_from(row));
            let Some((key, state)) = found.optional()? else { return Ok(None) };
            let run = select_runs(db, "SELECT * FROM runs WHERE key = ?", [key])?.pop();
            Ok(run.map(|run| Known { run, state: state.map(|state| state.0) }))
        })
    }

    /// The importer's state for the run's trace as it last was.
    pub fn latest_state(&self, run: &str) -> Result<Option<String>> {
        self.explained(|db| {
            let mut query =
                db.prepare_cached("SELECT state FROM imports WHERE run = ? AND state IS NOT NULL")?;
            let state = query.query_row([run_key(db, run)?], |row| row.get::<_, Unpacked>(0));
            Ok(state.optional()?.map(|state| state.0))
        })
    }

    pub fn blobs(&self, run: &str) -> Result<Vec<Blob>> {
        self.explained(|db| select_blobs(db, run_key(db, run)?))
    }

    /// A run that is there already gets the new log, and keeps what the user has added.
    pub fn save(&self, arrival: Arrival) -> Result<()> {
        self.explained(|db| {
            let Arrival { run, events, steps, blobs, mark, state, .. } = &arrival;
            let (key, comparison) = match select_comparison(db, &run.comparison)? {
                Some(old) => {
                    (replace(db, &arrival, &old)?, select_comparison(db, &old.id)?.unwrap_or(old))
                }
                None => {
                    let new = Comparison {
                        id: run.comparison.clone(),
                        title: run.usual_title(),
                        created_at: arrival.created_at,
                        origin: crate::Origin::Imported,
                        runs: vec![run.clone()],
                        starred: false,
                        tags: Vec::new(),
                    };
                    (insert_comparison(db, &new)?[0], new)
                }
            };
            insert_blobs(db, key, blobs)?;
            events.iter().try_for_each(|event| insert_event(db, key, event))?;
            let sql = "INSERT OR REPLACE INTO imports (mark, run, state) VALUES (?, ?, ?)";
            execute(db, sql, params![mark.0, key, Packed(state)])?;
            let words = index::add_all_but_rows(db, key, &comparison, run, steps, blobs)?;
            self.words.borrow_mut().extend(words);
            Ok(())
        })
    }

    fn explained<T>(&self, work: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<T> {
        work(self.db).map_err(|fault| self.store.explain(self.db, fault))
    }
}

/// Makes room for the new log, and returns the run's key.
fn replace(db: &Connection, arrival: &Arrival, old: &Comparison) -> Result<i64, Fault> {
    let (Run { setup, totals, outcome, .. }, key) = (&arrival.run, run_key(db, &arrival.run.id)?);
    move_annotations(db, key, &arrival.steps)?;
    index::forget(db, key)?;
    db.execute("DELETE FROM events WHERE run = ?", [key])?;
    db.execute("UPDATE imports SET state = NULL WHERE run = ?", [key])?;
    // The user's own verdict stands for as long as the answer does.
    let has_same_answer =
        |run: &&Run| run.id == arrival.run.id && run.outcome.answer == outcome.answer;
    let verdict = old.runs.iter().find(has_same_answer).and_then(|run| run.outcome.verdict.clone());
    let outcome = Outcome { verdict, ..outcome.clone() };
    let update = "UPDATE runs SET setup = ?, totals = ?, outcome = ? WHERE key = ?";
    db.execute(update, params![Json(setup), Json(totals), Json(outcome), key])?;
    let is_renamed =
        old.runs.iter().any(|run| run.usual_title() != old.title) && !has_masked_title(old);
    let title = if is_renamed { old.title.clone() } else { arrival.run.usual_title() };
    db.execute(
        "UPDATE comparisons SET title = ?, created_at = min(created_at, ?) WHERE id = ?",
        params![title, arrival.created_at, old.id],
    )?;
    Ok(key)
}

/// Late spans shift the paths. A note follows its step, or goes to the run if the step is gone.
fn move_annotations(db: &Connection, run: i64, new_steps: &[Step]) -> Result<(), Fault> {
    let notes = select_annotations(db, run)?;
    if notes.is_empty() {
        return Ok(());
    }
    let id = |step: &Step| step.foreign.as_ref().map(|foreign| foreign.id.clone());
    // A log's ids are its steps' places, which shift if it is now read otherwise. So the words count most.
    let successor = |old: &Step| {
        let words = old.words();
        let likeness = |new: &Step| {
            let has_its_words = new.words() == words;
            (has_its_words, has_its_words && new.started_at == old.started_at, id(new) == id(old))
        };
        let alike = new_steps.iter().filter(|new| new.name == old.name || id(new) == id(old));
        let best = alike.rev().max_by_key(|new| likeness(new));
        best.filter(|new| likeness(new) != (false, false, false)).map(|new| new.path.clone())
    };
    let old_steps = Timeline::of(select_events(db, run)?).into_steps();
    db.execute("DELETE FROM annotations WHERE run = ?", [run])?;
    notes.into_iter().try_for_each(|note| {
        let step = old_steps.iter().find(|step| step.path == note.path);
        let path = step.and_then(successor);
        insert_annotation(db, run, &Annotation { path: path.unwrap_or_default(), ..note })
    })
}
