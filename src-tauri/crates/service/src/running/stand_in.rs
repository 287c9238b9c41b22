//! Stands in for the user where nobody is there to ask: in trials, lessons and examples.

use std::collections::HashMap;
use std::sync::Mutex;

use passlight_engine::{Order, User, Waiting};
use passlight_trace::{Decision, Source, StepPath, ToolSpec, lock};
use tokio::sync::oneshot;

pub(crate) struct StandIn {
    allows_calls: bool,
    answers: Vec<String>,
    /// How many questions each run has asked.
    asked: Mutex<HashMap<String, usize>>,
}

impl StandIn {
    /// Each run's questions get the `answers` in order.
    pub fn new(allows_calls: bool, answers: Vec<String>) -> Self {
        Self { allows_calls, answers, asked: Mutex::default() }
    }
}

impl User for StandIn {
    fn expect_answer(&self, run: &str, _: &StepPath) -> oneshot::Receiver<String> {
        let mut asked = lock(&self.asked);
        let count = asked.entry(run.into()).or_default();
        *count += 1;
        at_once(self.answers.get(*count - 1).cloned())
    }

    fn expect_decision(&self, _: &str, _: &StepPath, _: &ToolSpec) -> oneshot::Receiver<Decision> {
        let denial = Decision::Deny { reason: None };
        at_once(Some(if self.allows_calls { Decision::Allow } else { denial }))
    }

    fn expect_order(&self, _: &str, _: &StepPath, _: Waiting) -> oneshot::Receiver<Order> {
        at_once(Some(Order::default()))
    }

    fn source(&self) -> Source {
        Source::Scripted
    }
}

fn at_once<T>(answer: Option<T>) -> oneshot::Receiver<T> {
    let (sender, receiver) = oneshot::channel();
    answer.map(|answer| sender.send(answer));
    receiver
}
