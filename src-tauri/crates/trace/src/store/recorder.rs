//! Writes a live run to the log.

use std::time::Instant;

use rusqlite::{Connection, params};

use super::chains::{Chains, ModelRequest};
use super::locks::RunLock;
use super::log::{insert_blobs, insert_event};
use super::rows::{insert_comparison, insert_runs};
use super::sql::{Json, execute, exists};
use super::{Fault, Recorded, Recording, Store, index, now};
use crate::{
    Action, Body, Comparison, Event, Handover, Message, ModelInput, Origin, Outcome, Problem,
    Receipt, Received, Result, Run, Setup, Step, StepPath, Timeline, Totals,
};

pub struct Recorder {
    store: Store,
    key: i64,
    run: Run,
    timeline: Timeline,
    next_seq: u32,
    /// Those since the last commit.
    unsaved: Vec<Event>,
    /// Times are counted from here, so that a change of the clock cannot bend a duration.
    started: (i64, Instant),
    chains: Chains,
    _lock: Option<RunLock>,
}

impl Store {
    /// Saves a new comparison, and returns a recorder for each of its lanes.
    pub fn begin(&self, title: &str, lanes: Vec<Setup>) -> Result<(Comparison, Vec<Recorder>)> {
        let comparison = new_comparison(title, lanes);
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
                if exists(db, is_taken, params![comparison, run.setup.follows])? {
                    let cause = "Another follow-up has just been sent.";
                    return Err(Problem::new(cause, "Wait until it is answered.").into());
                }
            }
            self.recorders(insert_runs(db, &runs)?, &runs)
        })?;
        Ok((self.comparison(comparison)?, recorders))
    }

    /// The locks are taken before the commit lets anyone see the runs.
    pub(super) fn recorders(&self, keys: Vec<i64>, runs: &[Run]) -> Result<Vec<Recorder>, Fault> {
        let recorder = |(key, run): (i64, &Run)| {
            let lock = self.folder.as_ref().map(|folder| RunLock::take(folder, &run.id));
            Ok(Recorder {
                store: self.clone(),
                key,
                run: run.clone(),
                timeline: Timeline::default(),
                next_seq: 0,
                unsaved: Vec::new(),
                started: (now(), Instant::now()),
                chains: Chains::default(),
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
        self.chains.model_input(request).map_err(not_json)
    }

    /// Reduces what came back to the hashes that the call's End holds.
    pub fn receipt(&mut self, received: Received) -> Result<Receipt> {
        self.chains.receipt(received).map_err(not_json)
    }

    /// Copies the blobs of a parent's step, which is about to be replayed.
    pub fn adopt(&mut self, parent: &Recording, Recorded { step, end }: &Recorded) {
        let mut heads = Vec::new();
        for action in [step.asked(), &step.action] {
            if let Action::Model(input) = action {
                let ModelInput { messages, tools, schema, sent, endpoint, stack, form, .. } = input;
                heads.extend([messages, tools, schema, sent, endpoint, stack, form]);
            }
        }
        if let Some(receipt) = end.as_ref().and_then(|(_, end)| end.receipt.as_ref()) {
            heads.extend(receipt.heads());
        }
        heads.into_iter().for_each(|head| self.chains.adopt(parent, head.as_ref()));
    }

    /// Names the model that has taken over, so that follow-ups and forks go on with it.
    pub fn hand_over(&mut self, Handover { model, base_url, price }: Handover) -> Result<()> {
        let setup = Setup { model: Some(model), base_url, price, ..self.run.setup.clone() };
        let update = "UPDATE runs SET setup = ? WHERE key = ?";
        self.store.write(|db| execute(db, update, params![Json(&setup), self.key]))?;
        self.run.setup = setup;
        Ok(())
    }

    /// Keeps what this run added to a stack after its `earlier` messages, for follow-ups.
    pub fn keep_turn(&mut self, thread: &str, stack: &[Message], earlier: usize) -> Result<()> {
        let messages = self.chains.last_stack(stack).map_err(not_json)?;
        let turn = Body::Turn { thread: thread.into(), messages, earlier: earlier as u32 };
        self.add(&StepPath::root(), turn);
        Ok(())
    }

    /// Adds an event for the next commit, and returns the step that it changed.
    pub fn add(&mut self, path: &StepPath, body: Body) -> Option<Step> {
        let at = self.started.0 + self.started.1.elapsed().as_micros() as i64;
        let event = Event { seq: self.next_seq, path: path.clone(), at, body };
        self.next_seq += 1;
        self.unsaved.push(event.clone());
        let step = self.timeline.apply(event).cloned();
        self.run.totals = self.timeline.totals();
        step
    }

    /// After an error, the events wait for the next commit.
    pub fn commit(&mut self) -> Result<()> {
        if !self.unsaved.is_empty() {
            self.store.write(|db| self.write_unsaved(db))?;
            self.chains.new_blobs.clear();
            self.unsaved.clear();
        }
        Ok(())
    }

    /// Ends the run. If even that cannot be saved, the returned run says why.
    pub fn finish(&mut self, outcome: Outcome) -> Run {
        let saved = self.commit().and_then(|()| {
            self.store.write(|db| {
                let update = "UPDATE runs SET outcome = ? WHERE key = ?";
                db.execute(update, params![Json(&outcome), self.key])?;
                index::add_stored(db, &self.run)
            })
        });
        self.run.outcome = saved.map_or_else(Outcome::failed, |()| outcome);
        self.run.clone()
    }

    fn write_unsaved(&self, db: &Connection) -> Result<(), Fault> {
        insert_blobs(db, self.key, &self.chains.new_blobs)?;
        self.unsaved.iter().try_for_each(|event| insert_event(db, self.key, event))?;
        let sql = "UPDATE runs SET totals = ? WHERE key = ?";
        execute(db, sql, params![Json(self.run.totals), self.key])
    }
}

pub(super) fn new_comparison(title: &str, lanes: Vec<Setup>) -> Comparison {
    let id = new_id();
    let runs = lanes.into_iter().map(|setup| new_run(&id, setup)).collect();
    Comparison {
        id,
        title: title.into(),
        created_at: now(),
        origin: Origin::User,
        runs,
        starred: false,
        tags: Vec::new(),
    }
}

pub(super) fn new_run(comparison: &str, setup: Setup) -> Run {
    let (outcome, totals) = (Outcome::default(), Totals::default());
    Run { id: new_id(), comparison: comparison.into(), setup, outcome, totals }
}

fn not_json(error: serde_json::Error) -> Problem {
    Problem::without_remedy(format!("A request is not JSON: {error}."))
}

pub(super) fn new_id() -> String {
    // Skips the digits that a UUID reserves for its version and variant.
    let bytes = uuid::Uuid::new_v4().into_bytes();
    hex::encode([&bytes[..6], &bytes[14..]].concat())
}
