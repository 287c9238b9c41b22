//! Keeps the search index and the facets.
//!
//! A run is indexed when it is imported or ends, and otherwise before the next search.
//! So a live run's steps do not wait for it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::RangeInclusive;

use rusqlite::{Connection, params};
use serde_json::json;

use super::annotations::select_annotations;
use super::log::{run_key, select_blobs, select_events};
use super::rows::{select_comparison, select_runs};
use super::sql::{execute, exists};
use super::{FacetKind, Fault, Store};
use crate::views::passage;
use crate::{
    Action, Blob, Comparison, Hash, Message, Result, Role, Run, Status, Step, StepPath, Timeline,
};

/// A row of the index is a run's key, and then this many bits for the step.
pub const STEP_BITS: u32 = 24;

/// Its number and its words.
pub type Row = (i64, String);

/// The first stands for the run as a whole. The others are one more than a step's `seq`.
pub fn rows_of(run: i64) -> RangeInclusive<i64> {
    run << STEP_BITS..=((run + 1) << STEP_BITS) - 1
}

impl Store {
    pub(super) fn bring_index_up_to_date(&self) -> Result<()> {
        self.mark_interrupted_runs()?;
        let stale = self.read(|db| select_runs(db, "SELECT * FROM runs WHERE NOT indexed", []))?;
        // Other writers get a turn in between.
        stale.chunks(100).try_for_each(|runs| {
            self.write(|db| runs.iter().try_for_each(|run| add_stored(db, run)))
        })
    }
}

/// Reads the run again, because it may have changed or gone.
pub fn add_stored(db: &Connection, run: &Run) -> Result<(), Fault> {
    let Some(comparison) = select_comparison(db, &run.comparison)? else { return Ok(()) };
    let Some(run) = comparison.runs.iter().find(|each| each.id == run.id) else { return Ok(()) };
    let key = run_key(db, &run.id)?;
    let steps = Timeline::of(select_events(db, key)?).into_steps();
    forget(db, key)?;
    insert_rows(db, &add_all_but_rows(db, key, &comparison, run, &steps, &select_blobs(db, key)?)?)
}

/// Saves a run's facets and marks it as indexed. The rows that it returns are for `insert_rows`.
pub fn add_all_but_rows(
    db: &Connection,
    key: i64,
    comparison: &Comparison,
    run: &Run,
    steps: &[Step],
    blobs: &[Blob],
) -> Result<Vec<Row>, Fault> {
    let notes: HashMap<StepPath, String> =
        select_annotations(db, key)?.into_iter().map(|note| (note.path, note.text)).collect();
    let mut rows = vec![(*rows_of(key).start(), heading(db, key, comparison, run)?)];
    let mut stacks = Stacks::of(blobs);
    for step in steps {
        let note = notes.get(&step.path).map_or("", String::as_str);
        let words = format!("{} {} {note}", passage::of_step(step), stacks.unseen_prompts(step));
        let row = rows_of(key).start() + i64::from(step.seq) + 1;
        if !words.trim().is_empty() && rows_of(key).contains(&row) {
            rows.push((row, words));
        }
    }
    insert_tags(db, key, comparison)?;
    facets_of(run, steps)
        .iter()
        .try_for_each(|(kind, value)| insert_facet(db, key, *kind, value))?;
    let sql = "UPDATE runs SET indexed = ? WHERE key = ?";
    execute(db, sql, params![run.outcome.status != Status::Running, key])?;
    Ok(rows)
}

/// After a change of its title or tags.
pub fn relabel(db: &Connection, comparison: &Comparison) -> Result<(), Fault> {
    comparison.runs.iter().try_for_each(|run| {
        let key = run_key(db, &run.id)?;
        db.execute("DELETE FROM search WHERE rowid = ?", [rows_of(key).start()])?;
        db.execute("DELETE FROM facets WHERE run = ? AND kind = 'tag'", [key])?;
        insert_tags(db, key, comparison)?;
        insert_rows(db, &[(*rows_of(key).start(), heading(db, key, comparison, run)?)])
    })
}

pub fn forget(db: &Connection, run: i64) -> Result<(), Fault> {
    execute(db, "DELETE FROM search WHERE rowid BETWEEN ? AND ?", rows_of(run).into_inner())?;
    execute(db, "DELETE FROM facets WHERE run = ?", [run])
}

/// The index only marks what is deleted, and keeps its words until it is written again.
pub fn drop_what_is_deleted(db: &Connection) -> Result<(), Fault> {
    let has_runs = exists(db, "SELECT 1 FROM runs", [])?;
    let command = if has_runs { "optimize" } else { "delete-all" };
    // The first may only finish a merge that was under way, with what that has written already.
    for _ in 0..2 {
        db.execute("INSERT INTO search (search) VALUES (?)", [command])?;
    }
    Ok(())
}

pub fn heading(
    db: &Connection,
    key: i64,
    comparison: &Comparison,
    Run { setup, outcome, .. }: &Run,
) -> Result<String, Fault> {
    let mut words = vec![&setup.prompt, &comparison.title, &setup.bot, &setup.scenario];
    words.extend(outcome.answer.iter().chain(&setup.model).chain(&comparison.tags));
    words.extend(outcome.error.iter().map(|error| &error.cause));
    words.extend(setup.imported.iter().flat_map(|from| from.file.iter().chain(&from.agent)));
    let notes = select_annotations(db, key)?;
    words.extend(notes.iter().filter(|note| note.path == StepPath::root()).map(|note| &note.text));
    Ok(words.into_iter().map(String::as_str).collect::<Vec<_>>().join("\n"))
}

fn insert_tags(db: &Connection, run: i64, comparison: &Comparison) -> Result<(), Fault> {
    comparison.tags.iter().try_for_each(|tag| insert_facet(db, run, FacetKind::Tag, tag))
}

pub fn insert_rows(db: &Connection, rows: &[Row]) -> Result<(), Fault> {
    let mut insert = db.prepare_cached("INSERT INTO search (rowid, words) VALUES (?, ?)")?;
    for (number, words) in rows {
        insert.execute(params![number, passage::with_word_breaks(words)])?;
    }
    Ok(())
}

fn insert_facet(db: &Connection, run: i64, kind: FacetKind, value: &str) -> Result<(), Fault> {
    let sql = "INSERT OR IGNORE INTO facets (run, kind, value) VALUES (?, ?, ?)";
    execute(db, sql, params![run, kind.name(), value])
}

fn facets_of(Run { setup, outcome, .. }: &Run, steps: &[Step]) -> BTreeSet<(FacetKind, String)> {
    let source = setup.imported.as_ref().map_or("passlight", |from| &from.format);
    let status = json!(outcome.status).as_str().unwrap_or_default().to_owned();
    let mut facets =
        BTreeSet::from([(FacetKind::Source, source.into()), (FacetKind::Status, status)]);
    facets.extend(setup.model.clone().map(|model| (FacetKind::Model, model)));
    facets.extend(steps.iter().filter_map(|step| match step.action {
        Action::Model(_) => Some((FacetKind::Model, step.name.clone())),
        Action::Tool { .. } => Some((FacetKind::Tool, step.name.clone())),
        _ => None,
    }));
    facets
}

/// Finds the messages that are no steps: system prompts, and what a stack began with.
struct Stacks<'a> {
    blobs: HashMap<&'a Hash, &'a Blob>,
    seen: HashSet<&'a Hash>,
}

impl<'a> Stacks<'a> {
    fn of(blobs: &'a [Blob]) -> Self {
        Self { blobs: blobs.iter().map(|blob| (&blob.hash, blob)).collect(), seen: HashSet::new() }
    }

    fn unseen_prompts(&mut self, step: &Step) -> String {
        let Action::Model(input) = &step.action else { return String::new() };
        let is_first_call = self.seen.is_empty();
        let (mut head, mut words) = (input.own_stack().as_ref(), String::new());
        while let Some(&blob) = head.and_then(|hash| self.blobs.get(hash))
            && self.seen.insert(&blob.hash)
        {
            if let Ok(message) = serde_json::from_str::<Message>(&blob.body)
                && (is_first_call || message.role == Role::System)
                && !message.example
            {
                words.extend([&message.text, " "]);
            }
            head = blob.previous.as_ref();
        }
        words
    }
}
