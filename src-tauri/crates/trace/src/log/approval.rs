use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// What the user says to a call that needs approval.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "decision", rename_all = "kebab-case")]
pub enum Decision {
    Allow,
    /// Run the tool, but with these arguments.
    Edit {
        arguments: Value,
    },
    /// The model is told the reason.
    Deny {
        reason: Option<String>,
    },
}
