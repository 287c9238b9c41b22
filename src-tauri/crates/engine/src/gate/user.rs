//! The gate's way to the user.

use passlight_trace::{Action, Body, Decision, End, Source, Step, StepPath, ToolSpec, lock};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::oneshot::{self, error::RecvError};

use super::context::end_of;
use super::debug::{Editable, Order, Waiting};
use super::{Context, Stop};

const ASK: &str = "ask_user";
const REPEAT: &str = "The run that this one was made from has sent the same call, so the tool may have acted already.";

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

    /// Dropping this sender cancels the run.
    fn expect_order(
        &self,
        run: &str,
        path: &StepPath,
        waiting: Waiting,
    ) -> oneshot::Receiver<Order>;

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
        let (gate, path) = (self.gate, self.next_path());
        // An answer would be of no use to a run that may make no more calls.
        gate.check_limits()?;
        let action = Action::Ask { question: question.into() };
        let same = gate.replay.at(&path).filter(|recorded| recorded.step.action == action);
        let end = match self.replay(same).await? {
            Some(end) => end.clone(),
            None => self.ask_live(action).await?,
        };
        let answer = end.result.as_ref().and_then(Value::as_str).map(String::from);
        lock(&gate.said).answers.extend(answer.clone());
        gate.keeping.iter().zip(&answer).for_each(|(keeping, answer)| keeping.hear_user(answer));
        answer.ok_or_else(|| Stop::Unanswered(question.into()))
    }

    async fn ask_live(&self, action: Action) -> Result<End, Stop> {
        let (gate, path) = (self.gate, self.next_path());
        let is_like = |step: &Step| matches!(step.action, Action::Ask { .. });
        let edits = gate.replay.go_live(&path, None, is_like).await?;
        let Some(answer) = edits.output else {
            return self
                .wait_for(ASK, action, None, gate.user.expect_answer(&gate.run, &path))
                .await;
        };
        let mut effect = self.effect(ASK, Source::Edited, action, Editable::Question)?;
        let end = effect.skip(answer, edits.replaced)?;
        effect.after(end, |end| end).await
    }

    /// The model can only ask for a call. This is where the host decides.
    pub(super) async fn approve(
        &self,
        tool: &ToolSpec,
        arguments: &Value,
        is_a_repeat: bool,
    ) -> Result<Decision, Stop> {
        let gate = self.gate;
        let decision = gate.user.expect_decision(&gate.run, &self.next_path(), tool);
        let action = Action::Approve { tool: tool.name.clone(), arguments: arguments.clone() };
        let decision = async {
            decision.await.map(|decision| match decision {
                Decision::Edit { arguments: edited } if edited == *arguments => Decision::Allow,
                decision => decision,
            })
        };
        Ok(self.decision_in(
            &self.wait_for("approval", action, is_a_repeat.then_some(REPEAT), decision).await?,
        ))
    }

    /// A call that nobody has decided on is denied.
    pub(super) fn decision_in(&self, approval: &End) -> Decision {
        let decision =
            approval.result.as_ref().and_then(|result| Decision::deserialize(result).ok());
        lock(&self.gate.said).overruled_a_call |= decision != Some(Decision::Allow);
        decision.unwrap_or(Decision::Deny { reason: None })
    }

    async fn wait_for<T: Serialize>(
        &self,
        name: &str,
        action: Action,
        note: Option<&str>,
        answer: impl Future<Output = Result<T, RecvError>>,
    ) -> Result<End, Stop> {
        let ends_the_run = matches!(action, Action::Ask { .. });
        let path = self.begin(Body::begin(name, self.gate.user.source(), action))?;
        note.map_or(Ok(()), |text| self.gate.record(&path, Body::Note { text: text.into() }))?;
        let heard = self.gate.cancel.run_until_cancelled(answer).await;
        let end = match &heard {
            Some(Ok(answer)) => end_of(&Ok(json!(answer))),
            Some(Err(_)) => {
                End { stopped: ends_the_run, ..end_of(&Err("Nobody answered.".into())) }
            }
            None => End::cancelled("The question was cancelled."),
        };
        self.gate.record(&path, Body::End(end.clone()))?;
        heard.map(|_| end).ok_or(Stop::Cancelled)
    }
}
