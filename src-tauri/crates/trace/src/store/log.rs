//! Reads and writes a run's events and blobs.

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::de::DeserializeOwned;

use super::sql::{execute, exists, select};
use super::{Fault, Packed, Store, Unpacked, json_column};
use crate::{Blob, Body, Event, Hash, Problem, Result, Step, StepPath, Timeline};

const ALL_EVENTS: &str = "SELECT * FROM events WHERE run = ? ORDER BY seq";

impl Store {
    /// A run's steps, in the order in which they began.
    pub fn steps(&self, run: &str) -> Result<Vec<Step>> {
        let events = self.read(|db| select_events(db, run_key(db, run)?))?;
        Ok(Timeline::of(events).into_steps())
    }

    /// The first `most` steps, without reading the rest. `None` if the run has no more than that.
    pub fn beginning(&self, run: &str, most: u32) -> Result<Option<Vec<Step>>> {
        self.read(|db| {
            let run = run_key(db, run)?;
            let mut query = db.prepare_cached(ALL_EVENTS)?;
            let (mut timeline, mut steps) = (Timeline::default(), 0);
            // A step has at least two events, once it has ended.
            let has_enough = "SELECT 1 FROM events WHERE run = ? AND seq = ?";
            if !exists(db, has_enough, [run, i64::from(most) * 2])? {
                return Ok(None);
            }
            for next in query.query_and_then([run], event)? {
                let next = next?;
                steps += u32::from(matches!(next.body, Body::Begin { .. }));
                if steps > most {
                    return end_open_steps(db, run, timeline, next.seq).map(Some);
                }
                timeline.apply(next);
            }
            Ok(None)
        })
    }
}

/// Adds what becomes of the open steps from the event `from` on, innermost first.
fn end_open_steps(
    db: &Connection,
    run: i64,
    mut timeline: Timeline,
    from: u32,
) -> Result<Vec<Step>, Fault> {
    for path in timeline.open_paths().iter().rev() {
        for later in select_events_at(db, run, path)?.into_iter().filter(|event| event.seq >= from)
        {
            timeline.apply(later);
        }
    }
    Ok(timeline.into_steps())
}

pub(super) fn run_key(db: &Connection, run: &str) -> Result<i64, Fault> {
    let key = db.query_row("SELECT key FROM runs WHERE id = ?", [run], |row| row.get(0));
    let gone =
        || Problem::new("That run is no longer in the library.", "Choose another one there.");
    Ok(key.optional()?.ok_or_else(gone)?)
}

pub(super) fn select_events(db: &Connection, run: i64) -> Result<Vec<Event>, Fault> {
    select(db, ALL_EVENTS, [run], event)
}

/// Those of one step.
pub(super) fn select_events_at(
    db: &Connection,
    run: i64,
    path: &StepPath,
) -> Result<Vec<Event>, Fault> {
    let sql = "SELECT * FROM events WHERE run = ? AND path = ? ORDER BY seq";
    select(db, sql, params![run, path.as_str()], event)
}

pub(super) fn select_blobs(db: &Connection, run: i64) -> Result<Vec<Blob>, Fault> {
    select(db, "SELECT * FROM blobs WHERE run = ? ORDER BY rowid", [run], |row| Ok(blob(row)?))
}

pub(super) fn insert_event(db: &Connection, run: i64, event: &Event) -> Result<(), Fault> {
    let body = serde_json::to_string(&event.body)?;
    let sql = "INSERT INTO events (run, seq, path, at, body) VALUES (?, ?, ?, ?, ?)";
    execute(db, sql, params![run, event.seq, event.path.as_str(), event.at, Packed(&body)])
}

pub(super) fn insert_blobs(db: &Connection, run: i64, blobs: &[Blob]) -> Result<(), Fault> {
    let mut insert = db.prepare_cached(
        "INSERT OR IGNORE INTO blobs (run, hash, previous, body) VALUES (?, ?, ?, ?)",
    )?;
    for Blob { hash, previous, body } in blobs {
        let previous = previous.as_ref().map(|hash| &hash.0);
        insert.execute(params![run, hash.0, previous, Packed(body)])?;
    }
    Ok(())
}

/// The list that `head` names, first item first.
pub(super) fn select_chain<T: DeserializeOwned>(
    db: &Connection,
    run: i64,
    head: Option<Hash>,
) -> Result<Vec<T>, Fault> {
    let mut query = db.prepare_cached("SELECT * FROM blobs WHERE run = ? AND hash = ?")?;
    read_chain(head, |hash| Ok(query.query_row(params![run, hash.0], blob).optional()?))
}

pub(super) fn read_chain<T: DeserializeOwned>(
    mut head: Option<Hash>,
    mut find: impl FnMut(&Hash) -> Result<Option<Blob>, Fault>,
) -> Result<Vec<T>, Fault> {
    let mut items = Vec::new();
    while let Some(hash) = head {
        let link = find(&hash)?.filter(Blob::is_intact).ok_or(Fault::MissingBlob)?;
        items.push(serde_json::from_str(&link.body)?);
        head = link.previous;
    }
    items.reverse();
    Ok(items)
}

pub(super) fn event(row: &Row) -> Result<Event, Fault> {
    Ok(Event {
        seq: row.get("seq")?,
        path: row.get::<_, String>("path")?.as_str().into(),
        at: row.get("at")?,
        body: json_column(row, "body")?,
    })
}

fn blob(row: &Row) -> rusqlite::Result<Blob> {
    let previous = row.get::<_, Option<String>>("previous")?.map(Hash);
    Ok(Blob { hash: Hash(row.get("hash")?), previous, body: row.get::<_, Unpacked>("body")?.0 })
}
