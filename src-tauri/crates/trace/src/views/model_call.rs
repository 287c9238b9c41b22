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
    /// The bot's own messages, if the host had to fit them to the model. An edit changes these.
    pub stack: Option<Vec<Message>>,
    /// The schema that the bot asked for. Unlike `schema`, it is never that of the prompt protocol.
    pub form: Option<Value>,
    /// A server's JSON body, or the flat text that a local model read.
    pub sent: String,
}
