//! Plays the worked examples, and writes them down as messages.
//!
//! Their tools really run, never live, so an example cannot teach a result that is wrong.

use std::sync::Mutex;

use async_trait::async_trait;
use passlight_trace::{Message, StopRule, Switches, ToolCall, Worker};
use serde_json::{Value, json};

use super::Scenario;
use super::usual_examples::usual_examples;
use crate::bots::parts::planning::{self, Graph, Revision};
use crate::gate::example::{Cell, Example, Move, Tutor};
use crate::gate::{Briefing, reminder};
use crate::python::cells;
use crate::text::json::one_line_json;
use crate::tools::count_letters::CountLetters;
use crate::tools::stopping::AgentFinish;
use crate::tools::{Environment, RustTool, Tool, Toolbox, call_of, references, result_message};

/// Plays examples one after another, and keeps what they have said and done.
pub(super) struct Player<'a> {
    scenario: &'a Scenario,
    tools: &'a Toolbox,
    switches: &'a Switches,
    shows_state: bool,
    environment: Environment,
    messages: Vec<Message>,
}

#[async_trait]
impl Tutor for Scenario {
    /// The examples, as they would go with these switches. One that needs a tool that is off is
    /// left out, with its follow-ups.
    async fn examples(
        &self,
        briefing: &Briefing,
        tools: &Toolbox,
        switches: &Switches,
        shows_state: bool,
    ) -> Result<Vec<Message>, String> {
        let is_agents = self.designs.agent.as_ref().is_some_and(|agent| agent.id == briefing.id);
        let (mut examples, mut tools) = (briefing.examples.clone(), tools.clone());
        if is_agents && examples.is_empty() {
            (examples, tools) = (usual_examples(), Toolbox::default().switched(switches)?);
            tools.add_rust(&RustTool::of::<CountLetters>())?;
        }
        let mut player = Player { shows_state, ..Player::new(self, &tools, switches) };
        let mut is_left_out = false;
        for example in &examples {
            is_left_out = is_left_out && example.follows
                || switches.tools_off.iter().any(|tool| example.uses(tool));
            if !is_left_out {
                player.play(example).await?;
            }
        }
        Ok(player.messages.into_iter().map(Message::into_example).collect())
    }
}

impl<'a> Player<'a> {
    pub fn new(scenario: &'a Scenario, tools: &'a Toolbox, switches: &'a Switches) -> Self {
        let (shows_state, environment, messages) = Default::default();
        Self { scenario, tools, switches, shows_state, environment, messages }
    }

    pub async fn play(&mut self, example: &Example) -> Result<(), String> {
        let Self { scenario, tools, switches, shows_state, environment, messages } = self;
        if !example.follows || messages.is_empty() {
            let workspace =
                scenario.workspace_or_empty(example.workspace.as_deref()).map_err(|it| it.cause)?;
            let (workspace, state) = (Mutex::new(workspace), scenario.state_from(Value::Null));
            *environment = Environment { workspace, state, ..Environment::default() };
        }
        let keeper = scenario.keeper().filter(|_| *shows_state);
        let state = keeper.map(|keeper| reminder(&keeper.in_words(&environment.state.get())));
        messages.push(Message::user(state.unwrap_or_default() + example.prompt.trim()));
        example.write_work(tools, environment, switches, messages).await
    }
}

impl Example {
    fn uses(&self, name: &str) -> bool {
        self.calls.iter().any(|each| matches!(each, Move::Call { tool, .. } if tool == name))
            || self.cells.iter().any(|cell| cell.code.contains(name))
            || self.plans.iter().any(|plan| plan.to_string().contains(name))
    }

    async fn write_work(
        &self,
        tools: &Toolbox,
        environment: &Environment,
        switches: &Switches,
        messages: &mut Vec<Message>,
    ) -> Result<(), String> {
        for Cell { code, prints } in &self.cells {
            messages.push(Message::assistant(format!("```python\n{}\n```", code.trim())));
            messages.push(cells::output_message(prints.trim(), None));
        }
        self.write_plans(tools, environment, messages).await?;
        self.write_calls(tools, environment, switches, messages).await?;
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
            fails: false,
        });
        let mut earlier: Vec<(Value, String)> = Vec::new();
        for each in self.calls.iter().chain(&finish) {
            match each {
                Move::Call { thought, tool, arguments, fails } => {
                    let id = format!("example{:02}", messages.len());
                    let mut call =
                        ToolCall { id, name: tool.clone(), arguments: arguments.clone() };
                    let outcome = match (tools.run(&call, environment).await.result, fails) {
                        (Ok(_), true) => {
                            return Err(format!("{tool} is meant to fail, and does not"));
                        }
                        (Err(error), false) => return Err(error),
                        (outcome, _) => outcome,
                    };
                    let mut result = result_message(&call, &outcome);
                    if let (Ok(value), true) = (outcome, switches.references) {
                        let reference = references::reference_for(&call, &value);
                        refer_to(&earlier, &mut call.arguments);
                        result.text += &references::label(&reference);
                        earlier.push((value, reference));
                    }
                    messages.push(Message { tool_calls: vec![call], ..thinking(thought, "") });
                    messages.push(result);
                }
                Move::Ask { thought, question, answer }
                    if switches.rule() == StopRule::DoneFlag =>
                {
                    messages.push(thinking(thought, &flag("question", question)));
                    messages.push(Message::user(answer));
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
                let call = call_of(tool, graph.inputs_of(task)?);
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
