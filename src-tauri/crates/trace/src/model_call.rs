use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{Message, ToolSpec};

/// All that a model was given in one call: a `ModelInput` with its blobs read.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ModelCall {
    pub messages: Vec<Message>,
    /// How many of the messages an earlier model call of the run had sent too.
    /// `None` for the first call.
    pub resent: Option<u32>,
    pub tools: Vec<ToolSpec>,
    pub schema: Option<Value>,
    /// A server's JSON body, or the flat text that a local model read.
    pub sent: String,
}
