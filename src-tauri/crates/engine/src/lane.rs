//! Runs one bot from its prompt to its verdict.

use std::sync::Mutex;

use passlight_models::Model;
use passlight_trace::{Outcome, Recorder, Status, StepPath, StopReason};
use tokio_util::sync::CancellationToken;

use crate::bots::Ending;
use crate::gate::{Context, Gate, Stop};
use crate::{Bot, Expectation, Scenario, Watcher};

pub struct Lane<'a> {
    pub bot: Bot,
    pub scenario: &'a Scenario,
    /// The right answer, if the facts behind the prompt are known. The bot never sees it.
    pub expectation: Option<&'a Expectation>,
    pub model: &'a dyn Model,
    pub watcher: &'a dyn Watcher,
    pub cancel: &'a CancellationToken,
}

impl Lane<'_> {
    /// The prompt and the limits are those that `recorder` was set up with.
    pub async fn run(&self, recorder: &mut Recorder) -> Outcome {
        let gate = Gate {
            run: recorder.run().id.clone(),
            setup: recorder.run().setup.clone(),
            recorder: Mutex::new(recorder),
            model: self.model,
            tools: &self.scenario.tools,
            watcher: self.watcher,
            cancel: self.cancel,
            spending: Mutex::default(),
            fallbacks: Mutex::default(),
        };
        let cx = Context::new(&gate, StepPath::root());
        match self.bot.run(&cx, self.scenario, &gate.setup.prompt).await {
            Ok(Ending { answer, reason }) => self.finished(reason, Some(answer)),
            Err(Stop::PassLimit) => self.finished(StopReason::PassLimit, None),
            Err(Stop::TokenBudget) => self.finished(StopReason::TokenBudget, None),
            Err(Stop::ReplyCutOff(text)) => {
                Outcome { answer: Some(text), ..self.finished(StopReason::ReplyCutOff, None) }
            }
            Err(Stop::Cancelled) => Outcome::cancelled(),
            Err(Stop::Failed(problem)) => Outcome::failed(problem),
        }
    }

    fn finished(&self, reason: StopReason, answer: Option<String>) -> Outcome {
        let is_grounded = self.bot.has_tools() || !self.scenario.sample_data;
        let judge =
            |expected: &Expectation| expected.judge(answer.as_deref().unwrap_or(""), is_grounded);
        Outcome {
            status: Status::Finished,
            stop_reason: Some(reason),
            error: None,
            verdict: self.expectation.map(judge),
            answer,
        }
    }
}
