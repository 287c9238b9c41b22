//! Where a run pauses, and what the user can change there or in a fork.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Message, Price, Problem, Reply, ToolCall};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Breakpoints {
    /// Pause before the first effect, so that the run can be stepped.
    pub at_start: bool,
    pub before_model: bool,
    /// The names of tools.
    pub before_tools: Vec<String>,
    pub on_error: bool,
}

/// Where in its course a step waits for the user.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Pause {
    /// Nothing has been sent or run yet. Its input can be edited, or its output given.
    Before,
    /// It has an output, which the bot has not seen yet and which can be replaced.
    After,
    /// The user is the model, and must reply or hand over to a real one.
    /// Or the step calls a tool of an imported run, and the user must give its result.
    Seat,
}

/// How far a paused run goes on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Pace {
    /// To the next breakpoint.
    #[default]
    Continue,
    /// To just before the next effect.
    Step,
    /// Until this step has its output.
    Output,
}

/// A model that takes over in the middle of a run.
#[derive(Debug, Clone, PartialEq)]
pub struct Handover {
    pub model: String,
    pub base_url: Option<String>,
    pub price: Option<Price>,
}

/// One change to the input or the output of a step.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Edit {
    /// Replaces the bot's stack, for this model call and the later ones that build on it.
    Messages { messages: Vec<Message> },
    /// A tool's arguments.
    Arguments { arguments: Value },
    /// A cell's Python.
    Code { source: String },
    /// A model's reply. The calls' ids may be left empty.
    Reply { text: String, reasoning: String, tool_calls: Vec<ToolCall> },
    /// A tool's result. As a string, also what a cell prints or what the user answers.
    Result { value: Value },
    /// The tool or the cell fails with these words.
    Error { message: String },
}

impl Edit {
    pub fn is_of_input(&self) -> bool {
        matches!(self, Self::Messages { .. } | Self::Arguments { .. } | Self::Code { .. })
    }
}

/// What came out of a step.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Output {
    pub reply: Option<Reply>,
    pub result: Option<Value>,
    pub error: Option<Problem>,
}
