//! One planner's sub-agents. Each is running, idle or terminated.

use futures_util::future::BoxFuture;
use passlight_trace::{Action, Message, Task, Worker};
use serde_json::Value;

use super::{instructions, words};
use crate::bots::agent::agent_loop;
use crate::bots::planner::pair;
use crate::gate::{Context, Stop};

#[derive(Default)]
pub struct Team {
    /// In the order in which they were first asked for.
    descriptions: Vec<String>,
    /// A sub-agent that is running is not here: its task has it.
    idle: Vec<SubAgent>,
}

pub struct SubAgent {
    description: String,
    /// Its own, and all that it knows of earlier tasks.
    stack: Vec<Message>,
}

impl Team {
    /// A sub-agent holds one objective at a time.
    pub fn has_worker_for(&self, task: &Task) -> bool {
        let Worker::Agent { description, .. } = &task.worker else { return true };
        !self.descriptions.contains(description) || self.place_of_idle(description).is_some()
    }

    /// Asking twice for the same description gets the same sub-agent.
    pub fn hire(&mut self, description: &str) -> SubAgent {
        if let Some(place) = self.place_of_idle(description) {
            return self.idle.remove(place);
        }
        self.descriptions.push(description.into());
        SubAgent { description: description.into(), stack: vec![Message::system("")] }
    }

    pub fn release(&mut self, agent: SubAgent) {
        self.idle.push(agent);
    }

    #[track_caller]
    pub fn terminate(self, cx: &Context<'_>) -> Result<(), Stop> {
        if self.descriptions.is_empty() {
            return Ok(());
        }
        cx.mark_line();
        cx.show("Ends the sub-agents", Action::Terminate { agents: self.descriptions })
    }

    fn place_of_idle(&self, description: &str) -> Option<usize> {
        self.idle.iter().position(|agent| agent.description == description)
    }
}

impl SubAgent {
    /// The future is boxed because a sub-agent can be a planner, with sub-agents of its own.
    pub fn work_on<'a>(
        &'a mut self,
        cx: &'a Context<'_>,
        task: &'a Task,
        inputs: Value,
        depth: u32,
    ) -> BoxFuture<'a, Result<String, Stop>> {
        Box::pin(async move {
            let remembered = self.stack.len();
            self.stack[0].text = words::role(&self.description);
            self.stack.push(words::assignment(task, &inputs));
            let answer = if matches!(task.worker, Worker::Agent { plans: true, .. }) {
                self.stack[0].text += &instructions(&cx.toolbox, depth);
                pair(cx, &mut self.stack, depth).await
            } else {
                agent_loop(cx, &mut self.stack).await.map(|ending| ending.answer)
            };
            // Half an exchange would only mislead it on its next task.
            answer.inspect_err(|_| self.stack.truncate(remembered))
        })
    }
}
