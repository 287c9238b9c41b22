//! The gate's way to the user.

use passlight_trace::{Action, Body, Decision, Source, StepPath, ToolSpec, lock};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::context::end_of;
use super::{Context, Stop};

/// Whoever answers a run's questions. It is told just before the step is logged, so that no
/// answer can come too early. Dropping a sender leaves the step unanswered.
pub trait User: Send + Sync {
    fn expect_answer(&self, run: &str, path: &StepPath) -> oneshot::Receiver<String>;

    fn expect_decision(
        &self,
        run: &str,
        path: &StepPath,
        tool: &ToolSpec,
    ) -> oneshot::Receiver<Decision>;

    fn source(&self) -> Source {
        Source::Human
    }
}

/// What the user has said during a run. It can change what the right answer is.
#[derive(Default)]
pub struct Said {
    pub answers: Vec<String>,
    pub overruled_a_call: bool,
}

impl Context<'_> {
    /// Waits for the user's answer, for as long as it takes.
    pub async fn ask(&self, question: &str) -> Result<String, Stop> {
        let gate = self.gate;
        // An answer would be of no use to a run that may make no more calls.
        gate.check_limits()?;
        let answer = gate.user.expect_answer(&gate.run, &self.next_path());
        let answer =
            self.wait_for("ask_user", Action::Ask { question: question.into() }, answer).await?;
        lock(&gate.said).answers.extend(answer.clone());
        answer.ok_or_else(|| Stop::Unanswered(question.into()))
    }

    /// The model can only ask for a call. This is where the host decides.
    pub(super) async fn approve(
        &self,
        tool: &ToolSpec,
        arguments: &Value,
    ) -> Result<Decision, Stop> {
        let gate = self.gate;
        let decision = gate.user.expect_decision(&gate.run, &self.next_path(), tool);
        let action = Action::Approve { tool: tool.name.clone(), arguments: arguments.clone() };
        let decision = match self.wait_for("approval", action, decision).await? {
            Some(Decision::Edit { arguments: edited }) if edited == *arguments => Decision::Allow,
            Some(decision) => decision,
            None => Decision::Deny { reason: None },
        };
        lock(&gate.said).overruled_a_call |= decision != Decision::Allow;
        Ok(decision)
    }

    async fn wait_for<T: Serialize>(
        &self,
        name: &str,
        action: Action,
        answer: oneshot::Receiver<T>,
    ) -> Result<Option<T>, Stop> {
        let path = self.begin(name, self.gate.user.source(), action)?;
        let heard = self.gate.cancel.run_until_cancelled(answer).await;
        let result = match &heard {
            Some(Ok(answer)) => Ok(json!(answer)),
            Some(Err(_)) => Err("Nobody answered.".into()),
            None => Err("The question was cancelled.".into()),
        };
        self.gate.record(&path, Body::End(end_of(&result)))?;
        heard.map(Result::ok).ok_or(Stop::Cancelled)
    }
}
