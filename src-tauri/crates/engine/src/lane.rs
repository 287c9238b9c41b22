//! Runs one bot from its prompt to its verdict.

use std::sync::Mutex;

use passlight_models::Model;
use passlight_trace::{Outcome, Problem, Recorder, Setup, Status, StepPath, StopReason, ToolSpec};
use tokio_util::sync::CancellationToken;

use crate::bots::Ending;
use crate::gate::{Context, Gate, Stop};
use crate::{Bot, Expectation, Scenario, User, Watcher};

pub struct Lane<'a> {
    pub bot: Bot,
    pub scenario: &'a Scenario,
    /// The right answer, if the facts behind the prompt are known. The bot never sees it.
    pub expectation: Option<&'a Expectation>,
    pub model: Option<&'a dyn Model>,
    pub watcher: &'a dyn Watcher,
    pub user: &'a dyn User,
    pub cancel: &'a CancellationToken,
}

impl Lane<'_> {
    /// The prompt, the switches and the limits are those that `recorder` was set up with.
    pub async fn run(&self, recorder: &mut Recorder) -> Outcome {
        let setup = recorder.run().setup.clone();
        let tools = if self.bot == Bot::Program {
            &self.scenario.program.toolbox
        } else {
            &self.scenario.tools
        };
        let tools = match tools.switched(&setup.switches) {
            Ok(tools) => tools,
            Err(reason) => return Outcome::failed(Problem::without_remedy(reason)),
        };
        let gate = Gate {
            run: recorder.run().id.clone(),
            setup,
            recorder: Mutex::new(recorder),
            model: self.model,
            tools: &tools,
            watcher: self.watcher,
            user: self.user,
            cancel: self.cancel,
            spending: Mutex::default(),
            fallbacks: Mutex::default(),
            references: Mutex::default(),
        };
        let cx = Context::new(&gate, StepPath::root());
        let finished = |reason, claim: &str| self.finished(&gate.setup, reason, claim);
        match self.bot.run(&cx, self.scenario, &gate.setup).await {
            Ok(Ending { answer, reason, for_the_judge }) => {
                let outcome = finished(reason, for_the_judge.as_ref().unwrap_or(&answer));
                Outcome { answer: Some(answer), ..outcome }
            }
            Err(Stop::PassLimit) => finished(StopReason::PassLimit, ""),
            Err(Stop::TokenBudget) => finished(StopReason::TokenBudget, ""),
            Err(Stop::RetryLimit) => finished(StopReason::RetryLimit, ""),
            Err(Stop::ReplyCutOff(text)) => {
                Outcome { answer: Some(text), ..finished(StopReason::ReplyCutOff, "") }
            }
            // Asking may have been the right thing to do, so it is not judged.
            Err(Stop::Unanswered(question)) => Outcome {
                answer: Some(question),
                verdict: None,
                ..finished(StopReason::Unanswered, "")
            },
            Err(Stop::Cancelled) => Outcome::cancelled(),
            Err(Stop::Failed(problem)) => Outcome::failed(problem),
        }
    }

    fn finished(&self, setup: &Setup, reason: StopReason, claim: &str) -> Outcome {
        let is_on = |tool: &ToolSpec| !setup.switches.tools_off.contains(&tool.name);
        let has_tools = self.bot.has_tools() && self.scenario.tool_specs().iter().any(is_on);
        let judge =
            |expected: &Expectation| expected.judge(claim, has_tools || !self.scenario.sample_data);
        Outcome {
            status: Status::Finished,
            stop_reason: Some(reason),
            verdict: self.expectation.map(judge),
            ..Outcome::default()
        }
    }
}
