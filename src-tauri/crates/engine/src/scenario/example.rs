//! Made-up exchanges that show a small model what is wanted.
//!
//! Their tools really run, never live, so an example cannot teach a result that is wrong.

use std::sync::Mutex;

use passlight_trace::{Message, StopRule, Switches, ToolCall, Worker};
use serde_json::{Value, json};

use super::Scenario;
use crate::form::one_line_json;
use crate::planning::{self, Graph, Revision};
use crate::stop_rule::AgentFinish;
use crate::tools::{Environment, Tool, Toolbox, result_message};
use crate::{python, references};

#[derive(Clone, Default)]
pub struct Example {
    /// In `scenario.toml`.
    pub line: u32,
    pub prompt: String,
    pub workspace: Option<String>,
    /// An agent's.
    pub calls: Vec<Move>,
    /// The code bot's.
    pub cells: Vec<Cell>,
    /// A planner's plan, then each of its reviews.
    pub plans: Vec<Value>,
    pub thought: String,
    pub reply: String,
}

#[derive(Clone)]
pub enum Move {
    Call {
        thought: String,
        tool: String,
        arguments: Value,
    },
    /// Only the done-flag rule has a way to ask.
    Ask {
        thought: String,
        question: String,
        answer: String,
    },
}

#[derive(Clone)]
pub struct Cell {
    pub code: String,
    /// A test runs the code, and holds its output against this.
    pub prints: String,
}

impl Example {
    pub fn uses(&self, name: &str) -> bool {
        self.calls.iter().any(|each| matches!(each, Move::Call { tool, .. } if tool == name))
            || self.cells.iter().any(|cell| cell.code.contains(name))
            || self.plans.iter().any(|plan| plan.to_string().contains(name))
    }

    pub async fn write(
        &self,
        scenario: &Scenario,
        tools: &Toolbox,
        switches: &Switches,
        messages: &mut Vec<Message>,
    ) -> Result<(), String> {
        let workspace = self.workspace.as_ref().map(|name| scenario.workspace(name)).transpose();
        let workspace = workspace.map_err(|problem| problem.cause)?.unwrap_or_default();
        let environment = Environment { workspace: Mutex::new(workspace), ..Default::default() };

        messages.push(Message::user(self.prompt.trim()));
        for Cell { code, prints } in &self.cells {
            messages.push(Message::assistant(format!("```python\n{}\n```", code.trim())));
            messages.push(python::output_message(prints.trim(), None));
        }
        self.write_plans(tools, &environment, messages).await?;
        self.write_calls(tools, &environment, switches, messages).await?;
        match switches.rule() {
            StopRule::NoToolCall => messages.push(thinking(&self.thought, self.reply.trim())),
            StopRule::DoneFlag => {
                messages.push(thinking(&self.thought, &flag("done", &self.reply)))
            }
            StopRule::FinishTool => {}
        }
        Ok(())
    }

    async fn write_calls(
        &self,
        tools: &Toolbox,
        environment: &Environment,
        switches: &Switches,
        messages: &mut Vec<Message>,
    ) -> Result<(), String> {
        let finish = (switches.rule() == StopRule::FinishTool).then(|| Move::Call {
            thought: self.thought.clone(),
            tool: AgentFinish::NAME.into(),
            arguments: json!({"message": self.reply.trim()}),
        });
        let mut earlier: Vec<(Value, String)> = Vec::new();
        for each in self.calls.iter().chain(&finish) {
            match each {
                Move::Call { thought, tool, arguments } => {
                    let id = format!("example{:02}", messages.len());
                    let mut call =
                        ToolCall { id, name: tool.clone(), arguments: arguments.clone() };
                    let value = tools.run(&call, environment).await.result?;
                    let mut result = result_message(&call, &Ok(value.clone()));
                    if switches.references {
                        let reference = references::reference_for(&call, &value);
                        refer_to(&earlier, &mut call.arguments);
                        result.text += &references::label(&reference);
                        earlier.push((value, reference));
                    }
                    messages.extend([
                        Message { tool_calls: vec![call], ..thinking(thought, "") },
                        result,
                    ]);
                }
                Move::Ask { thought, question, answer }
                    if switches.rule() == StopRule::DoneFlag =>
                {
                    messages.extend([
                        thinking(thought, &flag("question", question)),
                        Message::user(answer),
                    ]);
                }
                Move::Ask { .. } => {}
            }
        }
        Ok(())
    }

    async fn write_plans(
        &self,
        tools: &Toolbox,
        environment: &Environment,
        messages: &mut Vec<Message>,
    ) -> Result<(), String> {
        let mut graph = Graph::at(0);
        for plan in self.plans.iter().map(one_line_json) {
            let revision = Revision::read(&plan)?;
            let request = if revision.has_tasks() {
                planning::request_for_review
            } else {
                planning::request_for_answer
            };
            graph = graph.revised(revision, tools)?;
            while let Some(place) = graph.start_next(|_| true) {
                let task = &graph.nodes[place].task;
                let Worker::Tool { tool } = &task.worker else {
                    return Err("only tools can work in one".into());
                };
                let call = ToolCall {
                    id: String::new(),
                    name: tool.clone(),
                    arguments: graph.inputs_of(task)?,
                };
                graph.finish(place, Ok(tools.run(&call, environment).await.result?));
            }
            messages.extend([Message::assistant(plan), request(&graph)]);
        }
        Ok(())
    }
}

fn thinking(thought: &str, text: &str) -> Message {
    Message { reasoning: thought.into(), ..Message::assistant(text) }
}

fn flag(status: &str, message: &str) -> String {
    one_line_json(&json!({"status": status, "message": message.trim()}))
}

/// Replaces an argument that repeats an earlier result by that result's reference.
fn refer_to(earlier: &[(Value, String)], arguments: &mut Value) {
    for argument in arguments.as_object_mut().into_iter().flat_map(|each| each.values_mut()) {
        if let Some((_, reference)) = earlier.iter().find(|(result, _)| result == argument) {
            *argument = json!(reference);
        }
    }
}
