//! The questions, approvals and pauses that runs are waiting on.

use std::collections::HashMap;
use std::sync::Mutex;

use passlight_engine::{Order, User, Waiting, check_arguments};
use passlight_models::Choice;
use passlight_trace::{Decision, Handover, Problem, Result, StepPath, ToolSpec, lock};
use tokio::sync::oneshot;

use super::Runner;
use super::requests::GoOn;

/// The run, and the step that waits.
type Place = (String, StepPath);

#[derive(Default)]
pub struct Questions {
    answers: Mutex<HashMap<Place, oneshot::Sender<String>>>,
    decisions: Mutex<HashMap<Place, (oneshot::Sender<Decision>, ToolSpec)>>,
    orders: Mutex<HashMap<Place, (oneshot::Sender<Order>, Waiting)>>,
}

impl User for Questions {
    fn expect_answer(&self, run: &str, path: &StepPath) -> oneshot::Receiver<String> {
        let (sender, receiver) = oneshot::channel();
        lock(&self.answers).insert((run.into(), path.clone()), sender);
        receiver
    }

    fn expect_decision(
        &self,
        run: &str,
        path: &StepPath,
        tool: &ToolSpec,
    ) -> oneshot::Receiver<Decision> {
        let (sender, receiver) = oneshot::channel();
        lock(&self.decisions).insert((run.into(), path.clone()), (sender, tool.clone()));
        receiver
    }

    fn expect_order(
        &self,
        run: &str,
        path: &StepPath,
        waiting: Waiting,
    ) -> oneshot::Receiver<Order> {
        let (sender, receiver) = oneshot::channel();
        lock(&self.orders).insert((run.into(), path.clone()), (sender, waiting));
        receiver
    }
}

impl Questions {
    /// A cancelled run leaves its questions open.
    pub fn forget(&self, run: &str) {
        lock(&self.answers).retain(|(asker, _), _| asker != run);
        lock(&self.decisions).retain(|(asker, _), _| asker != run);
        lock(&self.orders).retain(|(asker, _), _| asker != run);
    }
}

impl Runner {
    /// With no `text`, the question stays unanswered and its run ends.
    pub fn reply(&self, run: String, path: StepPath, text: Option<String>) -> Result<()> {
        if text.as_ref().is_some_and(|text| text.trim().is_empty()) {
            return Err(Problem::new("The answer is empty.", "Type one, or end the run."));
        }
        let sender = lock(&self.questions.answers).remove(&(run, path)).ok_or_else(not_waiting)?;
        text.map(|text| sender.send(text.trim().into()));
        Ok(())
    }

    /// After an edit that does not fit the tool, the call goes on waiting.
    pub fn decide(&self, run: String, path: StepPath, decision: Decision) -> Result<()> {
        let (mut waiting, place) = (lock(&self.questions.decisions), (run, path));
        if let (Decision::Edit { arguments }, Some((_, tool))) = (&decision, waiting.get(&place)) {
            check_arguments(tool, arguments)
                .map_err(|cause| Problem::new(cause, "Correct them."))?;
        }
        let (sender, _) = waiting.remove(&place).ok_or_else(not_waiting)?;
        sender.send(decision).map_err(|_| not_waiting())
    }

    /// After an order that does not fit the step, it stays paused.
    pub fn go_on(&self, run: String, path: StepPath, order: GoOn) -> Result<()> {
        let GoOn { edit, model, pace } = order;
        let handover = |model: Choice| Handover {
            model: model.spec(),
            base_url: model.base_url(),
            price: self.models.price_of(&model),
        };
        let handover = model.map(|model| model.parse()).transpose()?.map(handover);
        let order = Order { edit, pace, handover };
        let (mut paused, place) = (lock(&self.questions.orders), (run, path));
        paused.get(&place).ok_or_else(not_waiting)?.1.check(&order)?;
        let (sender, _) = paused.remove(&place).ok_or_else(not_waiting)?;
        sender.send(order).map_err(|_| not_waiting())
    }
}

fn not_waiting() -> Problem {
    Problem::new(
        "That run is not waiting for this answer here.",
        "It has gone on or ended, or another Passlight is running it.",
    )
}
