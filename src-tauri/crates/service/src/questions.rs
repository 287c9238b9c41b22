//! The questions that runs are waiting on.

use std::collections::HashMap;
use std::sync::Mutex;

use passlight_engine::User;
use passlight_trace::{Problem, Result, StepPath, lock};
use tokio::sync::oneshot;

use crate::Service;

/// By the run and the step that asks.
#[derive(Default)]
pub struct Questions(Mutex<HashMap<(String, StepPath), oneshot::Sender<String>>>);

impl User for Questions {
    fn expect_answer(&self, run: &str, path: &StepPath) -> oneshot::Receiver<String> {
        let (sender, receiver) = oneshot::channel();
        let mut open = lock(&self.0);
        // Those of cancelled runs.
        open.retain(|_, sender| !sender.is_closed());
        open.insert((run.into(), path.clone()), sender);
        receiver
    }
}

impl Service {
    /// With no `text`, the question stays unanswered and its run ends.
    pub fn reply(&self, run: String, path: StepPath, text: Option<String>) -> Result<()> {
        if text.as_ref().is_some_and(|text| text.trim().is_empty()) {
            return Err(Problem::new("The answer is empty.", "Type one, or end the run."));
        }
        let sender =
            lock(&self.questions.0).remove(&(run, path)).filter(|sender| !sender.is_closed());
        let sender = sender.ok_or_else(|| {
            Problem::new(
                "That run is not waiting for this answer here.",
                "It has gone on or ended, or another Passlight is running it.",
            )
        })?;
        text.map(|text| sender.send(text.trim().into()));
        Ok(())
    }
}
