//! Reads and writes a run's events and blobs.

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::de::DeserializeOwned;

use super::{Fault, Store, json_column};
use crate::{
    Action, Blob, Body, Event, Hash, Message, ModelCall, ModelInput, Problem, Result, Step,
    StepPath, Timeline,
};

/// Sub-agents take turns, so the call that a stack was last sent in may lie some way back.
const CALLS_TO_LOOK_BACK: usize = 32;

impl Store {
    /// A run's steps, in the order in which they began.
    pub fn steps(&self, run: &str) -> Result<Vec<Step>> {
        let events = self.read(|db| select_events(db, run_key(db, run)?))?;
        Ok(Timeline::of(events).into_steps())
    }

    /// Everything that the model was given at one step.
    pub fn model_call(&self, run: &str, path: &StepPath) -> Result<ModelCall> {
        self.read(|db| {
            let run = run_key(db, run)?;
            let (input, earlier) = select_model_inputs(db, run, path)?;
            let messages: Vec<Message> = select_chain(db, run, input.messages)?;
            let mut resent = None;
            for earlier in earlier {
                let earlier: Vec<Message> = select_chain(db, run, earlier.messages)?;
                let shared =
                    earlier.iter().zip(&messages).take_while(|(old, new)| old == new).count();
                resent = resent.max(Some(shared as u32));
                if shared == earlier.len() {
                    break;
                }
            }
            Ok(ModelCall {
                resent,
                messages,
                tools: select_chain(db, run, input.tools)?,
                schema: select_chain(db, run, input.schema)?.pop(),
                sent: select_chain::<String>(db, run, input.sent)?.concat(),
            })
        })
    }
}

pub(super) fn run_key(db: &Connection, run: &str) -> Result<i64, Fault> {
    let key = db.query_row("SELECT key FROM runs WHERE id = ?", [run], |row| row.get(0));
    let gone =
        || Problem::new("That run is no longer in the library.", "Choose another one there.");
    Ok(key.optional()?.ok_or_else(gone)?)
}

pub(super) fn select_events(db: &Connection, run: i64) -> Result<Vec<Event>, Fault> {
    let mut query = db.prepare_cached("SELECT * FROM events WHERE run = ? ORDER BY seq")?;
    query.query_and_then([run], event)?.collect()
}

pub(super) fn select_blobs(db: &Connection, run: i64) -> Result<Vec<Blob>, Fault> {
    let mut query = db.prepare_cached("SELECT * FROM blobs WHERE run = ? ORDER BY rowid")?;
    Ok(query.query_map([run], blob)?.collect::<Result<_, _>>()?)
}

pub(super) fn insert_event(db: &Connection, run: i64, event: &Event) -> Result<(), Fault> {
    let body = serde_json::to_string(&event.body)?;
    db.prepare_cached("INSERT INTO events (run, seq, path, at, body) VALUES (?, ?, ?, ?, ?)")?
        .execute(params![run, event.seq, event.path.as_str(), event.at, body])?;
    Ok(())
}

pub(super) fn insert_blobs(db: &Connection, run: i64, blobs: &[Blob]) -> Result<(), Fault> {
    let mut insert = db.prepare_cached(
        "INSERT OR IGNORE INTO blobs (run, hash, previous, body) VALUES (?, ?, ?, ?)",
    )?;
    for Blob { hash, previous, body } in blobs {
        insert.execute(params![run, hash.0, previous.as_ref().map(|hash| &hash.0), body])?;
    }
    Ok(())
}

/// The input of the model call at `path`, and of the model calls before it, latest first.
fn select_model_inputs(
    db: &Connection,
    run: i64,
    path: &StepPath,
) -> Result<(ModelInput, Vec<ModelInput>), Fault> {
    let mut query = db.prepare_cached(
        "SELECT * FROM events
         WHERE run = ?1 AND seq <= (SELECT min(seq) FROM events WHERE run = ?1 AND path = ?2)
         ORDER BY seq DESC",
    )?;
    let model_call = |event: Event| match event.body {
        Body::Begin { action: Action::Model(input), .. } => Some((event.path, input)),
        _ => None,
    };
    let events = query.query_and_then(params![run, path.as_str()], event)?;
    let mut calls = events.filter_map(|event| event.map(model_call).transpose());
    let not_a_call =
        || Problem::new(format!("Step {path} is not a model call."), "Choose a model step.");
    let (_, input) =
        calls.next().transpose()?.filter(|(at, _)| at == path).ok_or_else(not_a_call)?;
    let earlier = calls.take(CALLS_TO_LOOK_BACK).map(|call| Ok(call?.1));
    Ok((input, earlier.collect::<Result<_, Fault>>()?))
}

/// The list that `head` names, first item first.
pub(super) fn select_chain<T: DeserializeOwned>(
    db: &Connection,
    run: i64,
    mut head: Option<Hash>,
) -> Result<Vec<T>, Fault> {
    let mut query = db.prepare_cached("SELECT * FROM blobs WHERE run = ? AND hash = ?")?;
    let mut items = Vec::new();
    while let Some(hash) = head {
        let link = query.query_row(params![run, hash.0], blob).optional()?;
        let link = link.filter(Blob::is_intact).ok_or(Fault::MissingBlob)?;
        items.push(serde_json::from_str(&link.body)?);
        head = link.previous;
    }
    items.reverse();
    Ok(items)
}

fn event(row: &Row) -> Result<Event, Fault> {
    Ok(Event {
        seq: row.get("seq")?,
        path: row.get::<_, String>("path")?.as_str().into(),
        at: row.get("at")?,
        body: json_column(row, "body")?,
    })
}

fn blob(row: &Row) -> rusqlite::Result<Blob> {
    Ok(Blob {
        hash: Hash(row.get("hash")?),
        previous: row.get::<_, Option<String>>("previous")?.map(Hash),
        body: row.get("body")?,
    })
}
