//! What earlier turns of a conversation leave to the next.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Store;
use super::log::{run_key, select_chain, select_events};
use crate::{Action, Body, Change, Message, Result, Run, State, StepPath};

#[derive(Debug, Default)]
pub struct Legacy {
    /// The messages of each turn, oldest first, by the stack that they were on.
    pub threads: BTreeMap<String, Vec<Vec<Message>>>,
    /// All that tools did to the workspace, in order.
    pub changes: Vec<Change>,
    pub results: Vec<KeptResult>,
    /// As the last step that changed it has left it.
    pub state: Option<State>,
    /// The user's prompts and answers.
    pub users_words: String,
}

/// A tool's result that a model can pass on by its reference.
#[derive(Debug, Clone)]
pub struct KeptResult {
    pub reference: String,
    pub value: Value,
    pub step: StepPath,
    /// `None` for the turn that is running.
    pub turn: Option<u32>,
}

impl Store {
    /// `lane` holds one lane's runs, first turn first.
    pub fn legacy(&self, lane: &[&Run]) -> Result<Legacy> {
        self.read(|db| {
            let mut legacy = Legacy::default();
            for run in lane {
                let key = run_key(db, &run.id)?;
                // A stage that repeats has a stack for each try. The last one counts.
                let mut latest = BTreeMap::new();
                let mut question = None;
                legacy.users_words += &format!("\n{}", run.setup.prompt);
                for event in select_events(db, key)? {
                    match event.body {
                        Body::Turn { thread, messages, earlier } => {
                            _ = latest.insert(thread, (messages, earlier))
                        }
                        Body::Begin { action: Action::Ask { .. }, .. } => {
                            question = Some(event.path)
                        }
                        Body::End(end) if question.as_ref() == Some(&event.path) => {
                            legacy.users_words += &format!("\n{}", end.result.unwrap_or_default());
                        }
                        Body::End(end) => {
                            legacy.state = end.state.or(legacy.state.take());
                            legacy.changes.extend(end.changes);
                            if let (Some(reference), Some(value)) = (end.reference, end.result) {
                                let (step, turn) = (event.path, Some(run.setup.turn));
                                legacy.results.push(KeptResult { reference, value, step, turn });
                            }
                        }
                        _ => {}
                    }
                }
                for (thread, (head, earlier)) in latest {
                    let turn = select_chain(db, key, head)?.into_iter().skip(earlier as usize);
                    legacy.threads.entry(thread).or_default().push(turn.collect());
                }
            }
            Ok(legacy)
        })
    }
}
