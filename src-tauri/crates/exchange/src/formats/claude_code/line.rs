//! One line of a session's log.

use serde_json::{Value, json};

pub struct Line {
    /// 0 is the main one.
    pub thread: usize,
    pub record: Value,
    /// The id of the call that started its sub-agent, if a file beside the log names it.
    pub started_by: Option<String>,
}

/// A line's message, also if it is one from the queue.
pub fn message_in(record: &Value) -> Value {
    match &record["attachment"] {
        attached if attached["type"] == "queued_command" => {
            json!({"role": "user", "content": attached["prompt"]})
        }
        _ => record["message"].clone(),
    }
}
