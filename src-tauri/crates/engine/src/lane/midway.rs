//! Goes on from a model call of an imported run.
//!
//! Such a run has no program to replay and no tools to run. So our own loop takes over
//! its stack, and the user gives the tools' results.

use std::sync::Arc;

use passlight_trace::{
    Action, Author, Message, Problem, Recording, Result, Role, Setup, Step, ToolCall, ToolSpec,
};
use serde_json::json;

use crate::bots::{Bot, Ending, agent};
use crate::gate::{Context, Stop};
use crate::scenario::Scenario;
use crate::tools::{Toolbox, is_schema};

/// What a lane starts from.
pub enum Start {
    Scenario(Arc<Scenario>),
    Midway(Midway),
}

pub struct Midway {
    messages: Vec<Message>,
    tools: Vec<ToolSpec>,
    /// What had to be changed or made up, for the user to know.
    pub(crate) notes: Vec<String>,
}

impl Start {
    pub fn scenario(&self) -> Option<&Scenario> {
        if let Self::Scenario(scenario) = self { Some(scenario) } else { None }
    }

    pub fn toolbox_of(&self, bot: Bot, setup: &Setup) -> Result<Toolbox> {
        match self {
            Self::Scenario(scenario) => scenario.toolbox_of(bot, setup),
            Self::Midway(midway) => {
                Toolbox::of_foreign(&midway.tools).map_err(Problem::without_remedy)
            }
        }
    }
}

impl Midway {
    /// From a model call of `recording`, with the messages that it was sent or with others.
    pub fn at(step: &Step, recording: &Recording, edited: Option<Vec<Message>>) -> Result<Self> {
        let Action::Model(input) = step.asked() else {
            return Err(Problem::new(
                format!(
                    "Step {} is no model call, and an imported run has no program to replay.",
                    step.path
                ),
                "Continue it from a model call.",
            ));
        };
        let messages = edited.map_or_else(|| recording.list(input.own_stack()), Ok)?;
        let mut midway =
            Self { messages: Vec::new(), tools: recording.list(&input.tools)?, notes: Vec::new() };
        midway.take_messages(messages);
        if midway.messages.iter().all(|message| message.role != Role::User) {
            return Err(Problem::new(
                format!("The trace has no message from the user before step {}.", step.path),
                "Choose a later call, or record the trace with its messages.",
            ));
        }
        if midway.tools.is_empty() {
            midway.guess_tools(recording);
        }
        for tool in midway.tools.iter_mut().filter(|tool| !is_schema(&tool.parameters)) {
            tool.parameters = json!({"type": "object", "properties": {}});
        }
        Ok(midway)
    }

    pub(crate) async fn run(&self, cx: &Context<'_>) -> Result<Ending, Stop> {
        agent::agent_loop(cx, &mut self.messages.clone()).await
    }

    /// Servers refuse a call without its result, a result without its call, and a late system prompt.
    fn take_messages(&mut self, messages: Vec<Message>) {
        let mut waiting: Vec<ToolCall> = Vec::new();
        for (mut message, number) in messages.into_iter().zip(1..) {
            if !std::mem::take(&mut message.images).is_empty() {
                message.text += "\n[An image was left out]";
                self.note("The trace's images were not sent.");
            }
            let answers =
                |call: &ToolCall| message.call_id.as_ref().is_none_or(|id| *id == call.id);
            match (message.role, waiting.iter().position(answers), self.messages.as_mut_slice()) {
                (Role::Tool, Some(place), _) => message.call_id = Some(waiting.remove(place).id),
                (Role::System, _, []) => {}
                (Role::System, _, [first @ Message { role: Role::System, .. }]) => {
                    first.text = format!("{}\n\n{}", first.text, message.text);
                    continue;
                }
                (role, ..) => {
                    self.close(&mut waiting);
                    if matches!(role, Role::System | Role::Tool) {
                        (message.role, message.call_id) = (Role::User, None);
                        self.note("A late system prompt, or a result without a call, was sent in the user's role.");
                    }
                    for (call, place) in message
                        .tool_calls
                        .iter_mut()
                        .zip(1..)
                        .filter(|(call, _)| call.id.is_empty())
                    {
                        call.id = format!("call_{number}_{place}");
                    }
                    waiting = message.tool_calls.clone();
                }
            }
            self.messages.push(message);
        }
        self.close(&mut waiting);
    }

    fn close(&mut self, waiting: &mut Vec<ToolCall>) {
        for call in waiting.drain(..) {
            let stand_in = Message::tool_result(&call, "(The trace has no result for this call.)");
            self.messages.push(Message { author: Author::Host, ..stand_in });
            self.note("A call that has no result in the trace got a line that says so.");
        }
    }

    /// Many logs have the calls of tools, but not their definitions.
    fn guess_tools(&mut self, recording: &Recording) {
        let replies = recording.steps().iter().flat_map(|recorded| &recorded.step.reply);
        for ToolCall { name, arguments, .. } in replies.flat_map(|reply| &reply.tool_calls) {
            let place =
                self.tools.iter().position(|tool| tool.name == *name).unwrap_or(self.tools.len());
            if place == self.tools.len() {
                let parameters = json!({"type": "object", "properties": {}});
                self.tools.push(ToolSpec {
                    name: name.clone(),
                    description: String::new(),
                    parameters,
                });
            }
            for (field, value) in arguments.as_object().into_iter().flatten() {
                let schema = if value.is_string() { json!({"type": "string"}) } else { json!({}) };
                self.tools[place].parameters["properties"][field] = schema;
            }
            self.note("The trace defines no tools, so they were described from the calls in it.");
        }
    }

    fn note(&mut self, text: &str) {
        if !self.notes.iter().any(|note| note == text) {
            self.notes.push(text.into());
        }
    }
}
