//! Checks an edit before anything runs.

use itertools::Itertools;
use passlight_trace::{Edit, Message, Problem, Result, Role, ToolCall, ToolSpec};
use serde_json::Value;

use crate::text::form::Form;
use crate::text::json::property_names;
use crate::tools::check_arguments;

/// A step, as far as an edit has to fit it.
#[derive(Debug, Clone)]
pub enum Editable {
    Model {
        tools: Vec<ToolSpec>,
        form: Option<Value>,
    },
    /// A model can also call a tool that does not exist. The error says so.
    Tool(Result<ToolSpec, String>),
    Code,
    Question,
}

impl Editable {
    pub fn check(&self, edit: &Edit) -> Result<()> {
        match (self, edit) {
            (Self::Model { .. }, Edit::Messages { messages }) => check_stack(messages),
            (Self::Model { tools, form }, Edit::Reply { text, tool_calls, .. }) => {
                tool_calls.iter().try_for_each(|call| check_call(call, tools))?;
                check_words(text, tool_calls, form)
            }
            (Self::Tool(Ok(tool)), Edit::Arguments { arguments }) => check_against(tool, arguments),
            (Self::Tool(Err(unknown)), Edit::Arguments { .. }) => {
                Err(Problem::new(unknown, "Edit the model's reply, or this call's result."))
            }
            (Self::Tool(_), Edit::Result { .. }) => Ok(()),
            (Self::Tool(_) | Self::Code, Edit::Error { message }) => check_filled(message, "error"),
            (Self::Code, Edit::Code { source }) => check_filled(source, "code"),
            (Self::Code, Edit::Result { value: Value::String(_) }) => Ok(()),
            (Self::Question, Edit::Result { value: Value::String(answer) }) => {
                check_filled(answer, "answer")
            }
            _ => Err(Problem::new("That edit does not fit this kind of step.", self.what_fits())),
        }
    }

    fn what_fits(&self) -> &'static str {
        match self {
            Self::Model { .. } => "Edit the model's messages or its reply.",
            Self::Tool(_) => "Edit the tool's arguments or its result.",
            Self::Code => "Edit the code, or give its output as text.",
            Self::Question => "Give the answer as text.",
        }
    }
}

fn check_against(tool: &ToolSpec, arguments: &Value) -> Result<()> {
    let remedy = match property_names(&tool.parameters).iter().join(", ") {
        names if names.is_empty() => format!("Give {} an empty object.", tool.name),
        names => format!("Correct them: {} takes {names}.", tool.name),
    };
    check_arguments(tool, arguments).map_err(|cause| Problem::new(cause, remedy))
}

fn check_call(call: &ToolCall, tools: &[ToolSpec]) -> Result<()> {
    let Some(tool) = tools.iter().find(|tool| tool.name == call.name) else {
        let remedy = match tools.iter().map(|tool| &tool.name).join(", ") {
            names if names.is_empty() => "It has no tools here, so reply with text.".into(),
            names => format!("Choose from {names}."),
        };
        let cause = format!("The model was offered no tool called \"{}\".", call.name);
        return Err(Problem::new(cause, remedy));
    };
    check_against(tool, &call.arguments)
}

fn check_words(text: &str, calls: &[ToolCall], form: &Option<Value>) -> Result<()> {
    match form {
        Some(schema) => {
            Form::of(schema.clone()).and_then(|form| form.read(text).map(drop)).map_err(|cause| {
                Problem::new(cause, "Write it as one JSON object that fits the form.")
            })
        }
        None if calls.is_empty() => check_filled(text, "reply"),
        None => Ok(()),
    }
}

fn check_filled(text: &str, what: &str) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Problem::new(format!("The {what} is empty."), "Type something."));
    }
    Ok(())
}

/// Servers and chat templates refuse a stack that breaks these rules.
fn check_stack(messages: &[Message]) -> Result<()> {
    if !messages.iter().any(|message| message.role == Role::User) {
        return Err(Problem::new("No message is from the user.", "Keep or add one."));
    }
    let mut unanswered: Vec<&String> = Vec::new();
    for (message, number) in messages.iter().zip(1..) {
        let refuse =
            |fault, remedy| Err(Problem::new(format!("Message {number} {fault}."), remedy));
        let answers = unanswered.iter().position(|id| message.call_id.as_ref() == Some(*id));
        match (message.role, answers) {
            (Role::System, _) if number > 1 => {
                return refuse("is a system prompt", "Only the first can be one.");
            }
            (Role::Tool, Some(place)) => _ = unanswered.remove(place),
            (Role::Tool, None) => {
                return refuse(
                    "is the result of no call just before it",
                    "Remove it too, or keep the call.",
                );
            }
            _ => unanswered = message.tool_calls.iter().map(|call| &call.id).collect(),
        }
        if message.role != Role::Assistant && !message.tool_calls.is_empty() {
            return refuse("has tool calls", "Only the model's messages can.");
        }
    }
    Ok(())
}
