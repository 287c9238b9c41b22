//! Shows where in a run a search has found its words.

use std::collections::BTreeMap;

use rusqlite::{Connection, params};
use serde::Serialize;
use ts_rs::TS;

use super::annotations::select_annotations;
use super::index::{self, STEP_BITS, rows_of};
use super::log::{event, run_key, select_chain};
use super::rows::select_comparison;
use super::search::full_text_query;
use super::{Fault, Store};
use crate::views::passage;
use crate::{Action, Body, Message, Result, Run, Step, StepPath, Timeline};

const MOST_HITS: usize = 3;

/// A place where the words were found.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Hit {
    pub run: String,
    /// `None` for the title, the prompt, the answer and the like.
    pub path: Option<StepPath>,
    /// The step's.
    pub name: Option<String>,
    pub excerpt: String,
}

impl Store {
    /// For each run, the first few places that hold the words. Steps come before the run as a whole.
    pub fn hits(&self, runs: &[Run], search: &str) -> Result<Vec<Vec<Hit>>> {
        let Some(query) = full_text_query(search) else { return Ok(vec![Vec::new(); runs.len()]) };
        self.read(|db| {
            let keys =
                runs.iter().map(|run| run_key(db, &run.id)).collect::<Result<Vec<_>, _>>()?;
            let places = first_places(db, &keys, &query)?;
            let hits_in = |(run, key): (&Run, &i64)| {
                let mut places = places[key].clone();
                places.sort_by_key(|place| *place == 0);
                places.truncate(MOST_HITS);
                places.iter().map(|&place| hit(db, *key, run, place, search)).collect()
            };
            runs.iter().zip(&keys).map(hits_in).collect()
        })
    }
}

/// One query for all the runs. Each query for a word that is only begun goes through the whole index.
fn first_places(
    db: &Connection,
    runs: &[i64],
    query: &str,
) -> Result<BTreeMap<i64, Vec<i64>>, Fault> {
    let mut places = BTreeMap::from_iter(runs.iter().map(|&run| (run, Vec::new())));
    let Some((&first, &last)) = runs.iter().min().zip(runs.iter().max()) else { return Ok(places) };
    let mut rows = db.prepare_cached(
        "SELECT rowid FROM search WHERE search MATCH ? AND rowid BETWEEN ? AND ?",
    )?;
    let (from, to) = (*rows_of(first).start(), *rows_of(last).end());
    for row in rows.query_map(params![query, from, to], |row| row.get::<_, i64>(0))? {
        let row = row?;
        let run = row >> STEP_BITS;
        if let Some(found) = places.get_mut(&run).filter(|found| found.len() <= MOST_HITS) {
            found.push(row - rows_of(run).start());
        }
    }
    Ok(places)
}

/// `place` is 0 for the run as a whole, and else one more than a step's `seq`.
fn hit(db: &Connection, key: i64, run: &Run, place: i64, search: &str) -> Result<Hit, Fault> {
    let step = if place == 0 { None } else { select_step(db, key, place - 1)? };
    let mut texts = Vec::new();
    if let Some(step) = &step {
        texts.push(passage::of_step(step));
        let notes = select_annotations(db, key)?.into_iter();
        texts.extend(notes.filter(|note| note.path == step.path).map(|note| note.text));
        if let Action::Model(input) = &step.action
            && passage::excerpt(&texts.concat(), search).is_none()
        {
            let stack: Vec<Message> = select_chain(db, key, input.own_stack().clone())?;
            texts.extend(stack.into_iter().map(|message| message.text));
        }
    } else if let Some(comparison) = select_comparison(db, &run.comparison)? {
        texts.push(index::heading(db, key, &comparison, run)?);
    }
    let excerpt = texts.iter().find_map(|text| passage::excerpt(text, search));
    let excerpt = excerpt.unwrap_or_else(|| passage::stretch_from(&texts.concat(), 0));
    let (path, name) = step.map(|step| (step.path, step.name)).unzip();
    Ok(Hit { run: run.id.clone(), path, name, excerpt })
}

/// The step that began at `seq`, without reading the rest of the run.
fn select_step(db: &Connection, run: i64, seq: i64) -> Result<Option<Step>, Fault> {
    let mut query = db.prepare_cached(
        "SELECT * FROM events WHERE run = ?1 AND seq >= ?2
         AND path = (SELECT path FROM events WHERE run = ?1 AND seq = ?2) ORDER BY seq",
    )?;
    let mut timeline = Timeline::default();
    for event in query.query_and_then([run, seq], event)? {
        let event = event?;
        let is_last = matches!(event.body, Body::End(_));
        timeline.apply(event);
        if is_last {
            break;
        }
    }
    Ok(timeline.into_steps().pop())
}
