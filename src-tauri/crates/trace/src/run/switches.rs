//! The choices that make one lane differ from another of the same bot.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Aid, Memory, ToolProtocol};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Switches {
    /// `None` takes native tools if the model has them, and the prompt protocol if not.
    pub tool_protocol: Option<ToolProtocol>,
    /// `None` takes the scenario's rule.
    pub stop_rule: Option<StopRule>,
    /// Whether each result gets a short hash, which the model may pass in place of its value.
    pub references: bool,
    /// The names of the tools that are not offered.
    pub tools_off: Vec<String>,
    pub memory: Memory,
    /// Those of the scenario's aids that the host does not give.
    pub aids_off: Vec<Aid>,
    /// Whether the model gets the worked examples. `None` gives them to the small local models.
    pub examples: Option<bool>,
}

impl Switches {
    pub fn rule(&self) -> StopRule {
        self.stop_rule.unwrap_or_default()
    }
}

/// How the host knows that an agent is done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum StopRule {
    /// A reply asks for no tool.
    #[default]
    NoToolCall,
    /// The model calls `agent_finish`.
    FinishTool,
    /// A structured reply says `done`. If it says `question`, the user answers.
    DoneFlag,
}
