//! Writes a live run to the log, one commit per event.

use std::time::Instant;

use rusqlite::params;
use serde_json::Value;

use super::library::{insert_comparison, insert_runs};
use super::locks::RunLock;
use super::log::{insert_blobs, insert_event};
use super::{Fault, Store, now};
use crate::{
    Blob, Body, Chain, Comparison, Event, Message, ModelInput, Origin, Outcome, Problem, Result,
    Run, Setup, Step, StepPath, Timeline, ToolProtocol, ToolSpec, Totals,
};

/// A model call's input in full, before it is reduced to hashes.
pub struct ModelRequest<'a> {
    pub messages: &'a [Message],
    pub tools: &'a [ToolSpec],
    pub protocol: Option<ToolProtocol>,
    pub schema: Option<&'a Value>,
    /// The request as sent, in pieces of which the next request repeats most.
    pub sent: &'a [String],
}

pub struct Recorder {
    store: Store,
    key: i64,
    run: Run,
    timeline: Timeline,
    next_seq: u32,
    /// Times are counted from here, so that a change of the clock cannot bend a duration.
    started: (i64, Instant),
    chains: Chains,
    /// Blobs to commit with the next event.
    new_blobs: Vec<Blob>,
    _lock: Option<RunLock>,
}

#[derive(Default)]
struct Chains {
    messages: Chain<Message>,
    tools: Chain<ToolSpec>,
    schema: Chain<Value>,
    sent: Chain<String>,
}

impl Store {
    /// Saves a new comparison, and returns a recorder for each of its lanes.
    pub fn begin(&self, title: &str, lanes: Vec<Setup>) -> Result<(Comparison, Vec<Recorder>)> {
        let id = new_id();
        let runs = lanes.into_iter().map(|setup| new_run(&id, setup)).collect();
        let comparison =
            Comparison { id, title: title.into(), created_at: now(), origin: Origin::User, runs };
        let recorders =
            self.write(|db| self.recorders(insert_comparison(db, &comparison)?, &comparison.runs))?;
        Ok((comparison, recorders))
    }

    /// Adds a follow-up's runs to a comparison, and returns a recorder for each.
    pub fn add_turn(
        &self,
        comparison: &str,
        lanes: Vec<Setup>,
    ) -> Result<(Comparison, Vec<Recorder>)> {
        let runs: Vec<Run> = lanes.into_iter().map(|setup| new_run(comparison, setup)).collect();
        let recorders = self.write(|db| {
            let is_taken = "SELECT 1 FROM runs WHERE comparison = ? AND setup ->> 'follows' = ?";
            for run in &runs {
                if db.prepare_cached(is_taken)?.exists(params![comparison, run.setup.follows])? {
                    let cause = "Another follow-up has just been sent.";
                    return Err(Problem::new(cause, "Wait until it is answered.").into());
                }
            }
            self.recorders(insert_runs(db, &runs)?, &runs)
        })?;
        Ok((self.comparison(comparison)?, recorders))
    }

    /// The locks are taken before the commit lets anyone see the runs.
    fn recorders(&self, keys: Vec<i64>, runs: &[Run]) -> Result<Vec<Recorder>, Fault> {
        let recorder = |(key, run): (i64, &Run)| {
            let lock = self.folder.as_ref().map(|folder| RunLock::take(folder, &run.id));
            Ok(Recorder {
                store: self.clone(),
                key,
                run: run.clone(),
                timeline: Timeline::default(),
                next_seq: 0,
                started: (now(), Instant::now()),
                chains: Chains::default(),
                new_blobs: Vec::new(),
                _lock: lock.transpose()?,
            })
        };
        keys.into_iter().zip(runs).map(recorder).collect()
    }
}

impl Recorder {
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Reduces a request to the hashes that its Begin holds.
    pub fn model_input(&mut self, request: &ModelRequest) -> Result<ModelInput> {
        let (chains, blobs) = (&mut self.chains, &mut self.new_blobs);
        let mut link = || -> serde_json::Result<ModelInput> {
            Ok(ModelInput {
                message_count: request.messages.len() as u32,
                protocol: request.protocol,
                messages: chains.messages.link(request.messages, blobs)?,
                tools: chains.tools.link(request.tools, blobs)?,
                schema: chains.schema.link(request.schema.cloned().as_slice(), blobs)?,
                sent: chains.sent.link(request.sent, blobs)?,
            })
        };
        link().map_err(not_json)
    }

    /// Keeps what this run added to a stack, for follow-ups.
    pub fn keep_turn(&mut self, thread: &str, messages: &[Message]) -> Result<()> {
        let messages = Chain::default().link(messages, &mut self.new_blobs).map_err(not_json)?;
        self.record(&StepPath::root(), Body::Turn { thread: thread.into(), messages }).map(drop)
    }

    /// Commits one event, and returns the step that it changed.
    pub fn record(&mut self, path: &StepPath, body: Body) -> Result<Option<Step>> {
        let at = self.started.0 + self.started.1.elapsed().as_micros() as i64;
        let event = Event { seq: self.next_seq, path: path.clone(), at, body };
        let step = self.timeline.apply(event.clone()).cloned();
        let totals = self.timeline.totals();
        self.store.write(|db| {
            insert_blobs(db, self.key, &self.new_blobs)?;
            insert_event(db, self.key, &event)?;
            if totals != self.run.totals {
                db.prepare_cached("UPDATE runs SET totals = ? WHERE key = ?")?
                    .execute(params![serde_json::to_string(&totals)?, self.key])?;
            }
            Ok(())
        })?;
        self.new_blobs.clear();
        self.next_seq += 1;
        self.run.totals = totals;
        Ok(step)
    }

    /// Ends the run. If even that cannot be saved, the returned run says why.
    pub fn finish(&mut self, outcome: Outcome) -> Run {
        let saved = self.store.write(|db| {
            let update = "UPDATE runs SET outcome = ? WHERE key = ?";
            Ok(db.execute(update, params![serde_json::to_string(&outcome)?, self.key])?)
        });
        self.run.outcome = saved.map_or_else(Outcome::failed, |_| outcome);
        self.run.clone()
    }
}

fn new_run(comparison: &str, setup: Setup) -> Run {
    let (outcome, totals) = (Outcome::default(), Totals::default());
    Run { id: new_id(), comparison: comparison.into(), setup, outcome, totals }
}

fn not_json(error: serde_json::Error) -> Problem {
    Problem::without_remedy(format!("A request is not JSON: {error}."))
}

fn new_id() -> String {
    // Skips the digits that a UUID reserves for its version and variant.
    let bytes = uuid::Uuid::new_v4().into_bytes();
    hex::encode([&bytes[..6], &bytes[14..]].concat())
}
