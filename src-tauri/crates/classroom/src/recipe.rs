//! How to make a comparison for an example or a lesson: with a real model, or from written replies.

use passlight_engine::WhatIf;
use passlight_trace::{Memory, Reply, StopRule, Switches, ToolCall, ToolProtocol};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    /// A scenario, whose bundled example is taken as it is.
    pub example: Option<String>,
    /// A file beside the lesson. Any other keys then only say how to record it again.
    pub recording: Option<String>,

    pub scenario: Option<String>,
    pub case: Option<String>,
    /// In place of a case.
    pub prompt: Option<String>,
    pub facts: Option<Value>,
    /// How many of the case's follow-ups to send.
    pub follow_ups: usize,
    pub lanes: Vec<Lane>,
    /// In place of all those.
    pub fork: Option<Forking>,

    pub max_passes: Option<u32>,
    /// The user's, in order.
    pub answers: Vec<String>,
    /// Whether the user denies the calls that need approval, or allows them.
    pub denies_calls: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lane {
    pub bot: String,
    /// In place of the bot's first system prompt.
    pub system: Option<String>,
    #[serde(default)]
    pub memory: Memory,
    pub stop_rule: Option<StopRule>,
    pub tool_protocol: Option<ToolProtocol>,
    #[serde(default)]
    pub tools_off: Vec<String>,
    /// Whether the model gets the worked examples, if not as usual.
    pub examples: Option<bool>,
    /// Shown with each of its runs, such as how often this design is right.
    pub note: Option<String>,
    #[serde(default)]
    pub replies: Vec<Line>,
}

/// Without `what_if` or `result`, the step is only run again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forking {
    /// The name of an earlier run of the lesson.
    pub of: String,
    /// From 1.
    pub lane: Option<u32>,
    pub step: String,
    pub what_if: Option<WhatIf>,
    pub result: Option<Value>,
    /// From the fork on.
    #[serde(default)]
    pub replies: Vec<Line>,
}

/// One written reply.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a text, a table, or a list of calls like { tool = \"…\", arguments = {} }"
)]
pub enum Line {
    Text(String),
    Calls(Vec<Call>),
    Reasoned(Reasoned),
    Form(serde_json::Map<String, Value>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Call {
    tool: String,
    arguments: Value,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reasoned {
    reasoning: String,
    text: String,
}

impl Recipe {
    /// Each lane's replies. `None` if there are none, so that a real model has to give them.
    pub fn script(&self) -> Option<Vec<Vec<Reply>>> {
        let of_fork = self.fork.iter().map(|fork| &fork.replies);
        let lanes: Vec<&Vec<Line>> =
            self.lanes.iter().map(|lane| &lane.replies).chain(of_fork).collect();
        let replies = |lines: &&Vec<Line>| lines.iter().enumerate().map(Line::reply).collect();
        lanes.iter().any(|lines| !lines.is_empty()).then(|| lanes.iter().map(replies).collect())
    }
}

impl Lane {
    pub fn switches(&self) -> Switches {
        let Self { memory, stop_rule, tool_protocol, tools_off, examples, .. } = self.clone();
        Switches { memory, stop_rule, tool_protocol, tools_off, examples, ..Switches::default() }
    }
}

impl Line {
    fn reply((number, line): (usize, &Self)) -> Reply {
        let call = |(place, call): (usize, &Call)| ToolCall {
            id: format!("call_{number}_{place}"),
            name: call.tool.clone(),
            arguments: call.arguments.clone(),
        };
        let saying = |text: &str| Reply { text: text.trim().into(), ..Reply::default() };
        match line {
            Self::Text(text) => saying(text),
            Self::Form(fields) => saying(&Value::from(fields.clone()).to_string()),
            Self::Reasoned(Reasoned { reasoning, text }) => {
                Reply { reasoning: reasoning.trim().into(), ..saying(text) }
            }
            Self::Calls(calls) => {
                Reply { tool_calls: calls.iter().enumerate().map(call).collect(), ..saying("") }
            }
        }
    }
}
