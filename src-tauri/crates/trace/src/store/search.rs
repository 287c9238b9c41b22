//! Lists the library newest first, and finds words in it.

use std::collections::HashSet;

use rusqlite::{Connection, params, params_from_iter};
use serde::Serialize;
use ts_rs::TS;

use super::annotations::select_annotations;
use super::index::{self, STEP_BITS, rows_of};
use super::library::{select_comparison, select_runs};
use super::log::{event, run_key, select_chain};
use super::{Fault, Filter, Store};
use crate::views::passage;
use crate::{Action, Body, Comparison, Message, Result, Run, Step, StepPath, Timeline};

const MOST_HITS: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct Page {
    /// Words that one step has to hold. The last may be only begun, and quotes keep words together.
    pub search: String,
    pub filter: Filter,
    pub offset: u32,
    pub limit: u32,
}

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

impl Page {
    pub fn all() -> Self {
        Self { limit: u32::MAX, ..Self::default() }
    }
}

impl Store {
    pub fn comparisons(&self, page: &Page) -> Result<Vec<Comparison>> {
        let ids = self.comparison_ids(page)?;
        self.read(|db| ids.iter().filter_map(|id| select_comparison(db, id).transpose()).collect())
    }

    pub fn comparison_ids(&self, page: &Page) -> Result<Vec<String>> {
        self.ids("r.comparison", page)
    }

    pub fn runs(&self, page: &Page) -> Result<Vec<Run>> {
        let ids = self.ids("r.id", page)?;
        self.read(|db| {
            let runs =
                ids.iter().map(|id| select_runs(db, "SELECT * FROM runs WHERE id = ?", [id]));
            Ok(runs.collect::<Result<Vec<_>, _>>()?.concat())
        })
    }

    /// The first few places in a run that hold the words. Steps come before the run as a whole.
    pub fn hits(&self, run: &Run, search: &str) -> Result<Vec<Hit>> {
        let Some(query) = full_text_query(search) else { return Ok(Vec::new()) };
        self.read(|db| {
            let key = run_key(db, &run.id)?;
            let (first, last) = rows_of(key).into_inner();
            let mut rows: Vec<i64> = db
                .prepare_cached(
                    "SELECT rowid FROM search WHERE search MATCH ? AND rowid BETWEEN ? AND ? LIMIT ?",
                )?
                .query_map(params![query, first, last, MOST_HITS as u32 + 1], |row| row.get(0))?
                .collect::<Result<_, _>>()?;
            rows.sort_by_key(|row| *row == first);
            rows.iter().take(MOST_HITS).map(|row| hit(db, key, run, row - first, search)).collect()
        })
    }

    /// One page of the distinct values of `column`. It reads no further than it has to.
    fn ids(&self, column: &str, page: &Page) -> Result<Vec<String>> {
        let Page { search, filter, offset, limit } = page;
        let (condition, mut values) = filter.condition();
        let from = "runs r CROSS JOIN comparisons c ON c.id = r.comparison";
        let sql = if let Some(query) = full_text_query(search) {
            values.push(query.into());
            format!(
                "SELECT {column} FROM search CROSS JOIN {from} WHERE {condition} AND search MATCH ?
                 AND r.key = search.rowid >> {STEP_BITS} ORDER BY search.rowid DESC"
            )
        } else if search.trim().is_empty() {
            format!("SELECT {column} FROM {from} WHERE {condition} ORDER BY r.key DESC")
        } else {
            return Ok(Vec::new());
        };
        if values.is_empty() {
            self.mark_interrupted_runs()?
        } else {
            self.bring_index_up_to_date()?
        }
        self.read(|db| {
            let (mut query, mut seen) = (db.prepare_cached(&sql)?, HashSet::new());
            let ids = query.query_map(params_from_iter(values), |row| row.get::<_, String>(0))?;
            let new = ids.filter(|id| id.as_ref().map_or(true, |id| seen.insert(id.clone())));
            Ok(new.skip(*offset as usize).take(*limit as usize).collect::<Result<_, _>>()?)
        })
    }
}

/// Every word is quoted, so that nothing typed is taken for SQLite's own syntax.
fn full_text_query(search: &str) -> Option<String> {
    let search = search.replace('\0', " ");
    let phrases = search.split('"').enumerate().flat_map(|(place, part)| {
        if place % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
    });
    let phrases: Vec<String> = phrases
        .filter(|phrase| phrase.chars().any(char::is_alphanumeric))
        .map(|phrase| format!("\"{}\"", passage::with_word_breaks(phrase)))
        .collect();
    let unfinished = if search.ends_with(char::is_alphanumeric) { "*" } else { "" };
    (!phrases.is_empty()).then(|| phrases.join(" ") + unfinished)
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
