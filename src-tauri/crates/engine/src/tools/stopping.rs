//! How a model can say that it is done: with a tool, or with a flag in its reply.

use passlight_trace::StopRule;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Environment, Reach, Tool};

/// Ends your work, and gives the user your answer.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AgentFinish {
    pub message: String,
}

impl Tool for AgentFinish {
    const NAME: &str = "agent_finish";
    const REACH: Reach = Reach::Computes;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        Ok(self.message)
    }
}

/// What the system prompt has to say about the rule.
pub fn instructions(rule: StopRule) -> Option<&'static str> {
    match rule {
        StopRule::NoToolCall => None,
        StopRule::FinishTool => Some("When you are done, call agent_finish with your answer."),
        StopRule::DoneFlag => Some(
            "When you call no tool, reply with one JSON object that has a \"status\" and a \"message\". \
             The status is \"question\" to ask the user something, or \"done\" to give your answer.",
        ),
    }
}

/// The fields of a reply under the done-flag rule.
pub fn flag_fields() -> Map<String, Value> {
    let status = json!({"type": "string", "enum": ["question", "done"]});
    Map::from_iter([("status".into(), status), ("message".into(), json!({"type": "string"}))])
}
