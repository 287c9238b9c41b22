//! What goes into a model and what comes out, in no provider's format.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::IntoStaticStr;
use ts_rs::TS;

/// Who really wrote something, or decided it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Author {
    You,
    Host,
    Model,
    Tool,
}

/// Who the model is told wrote a message. A worked example has the role
/// `assistant`, for instance, although its author is the host.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, TS)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    System,
    User,
    Assistant,
    Tool,
}

impl Role {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// One message of the stack that the host sends to the model.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Message {
    pub role: Role,
    pub author: Author,
    pub text: String,
    pub reasoning: String,
    pub tool_calls: Vec<ToolCall>,
    /// For a tool's result: the id of the call that it answers.
    pub call_id: Option<String>,
    /// The model's exact words, when the host parsed the fields above out of them.
    pub raw: Option<String>,
    /// Whether this is part of a worked example, and not of the real conversation.
    pub example: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub sealed: Option<Sealed>,
    /// As `data:` URLs. Only imported messages have any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub images: Vec<String>,
    /// Whether an imported trace marks this result as an error.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub failed: bool,
}

/// Parts of a reply, such as signed or encrypted reasoning, that the provider wants back unchanged.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Sealed {
    /// The API that wrote them. No other is sent them.
    pub api: String,
    /// The base URL of the server that wrote them. No other is sent them either.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub server: Option<String>,
    pub parts: Value,
}

/// Every pass compares its whole stack with the last one's, and most messages have an empty text or
/// reasoning. With AVX-512, `==` on two empty strings is slower than on two long ones.
impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            role,
            author,
            text,
            reasoning,
            tool_calls,
            call_id,
            raw,
            example,
            sealed,
            images,
            failed,
        } = self;
        let is_same = |a: &str, b: &str| if a.is_empty() { b.is_empty() } else { a == b };
        (role, author, example, failed)
            == (&other.role, &other.author, &other.example, &other.failed)
            && is_same(text, &other.text)
            && is_same(reasoning, &other.reasoning)
            && (tool_calls, call_id, raw) == (&other.tool_calls, &other.call_id, &other.raw)
            && (sealed, images) == (&other.sealed, &other.images)
    }
}

impl Message {
    pub fn new(role: Role, author: Author, text: impl Into<String>) -> Self {
        Self {
            role,
            author,
            text: text.into(),
            reasoning: String::new(),
            tool_calls: Vec::new(),
            call_id: None,
            raw: None,
            example: false,
            sealed: None,
            images: Vec::new(),
            failed: false,
        }
    }

    pub fn system(text: impl Into<String>) -> Self {
        Self::new(Role::System, Author::Host, text)
    }

    pub fn user(text: impl Into<String>) -> Self {
        Self::new(Role::User, Author::You, text)
    }

    /// Something that the host says in the user's seat.
    pub fn from_host(text: impl Into<String>) -> Self {
        Self::new(Role::User, Author::Host, text)
    }

    pub fn assistant(text: impl Into<String>) -> Self {
        Self::new(Role::Assistant, Author::Model, text)
    }

    pub fn tool_result(call: &ToolCall, text: impl Into<String>) -> Self {
        Self { call_id: Some(call.id.clone()), ..Self::new(Role::Tool, Author::Tool, text) }
    }

    /// The length of what a model reads of it.
    pub fn bytes(&self) -> usize {
        let calls =
            self.tool_calls.iter().map(|call| call.name.len() + call.arguments.to_string().len());
        self.text.len() + self.reasoning.len() + calls.sum::<usize>()
    }

    pub fn into_example(self) -> Self {
        Self { author: Author::Host, example: true, ..self }
    }
}

/// A request to run a tool. Only the host can act on it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    /// An object, or the model's own string if that was not JSON.
    pub arguments: Value,
}

/// All that a model knows about a tool.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    /// A JSON Schema of the arguments.
    pub parameters: Value,
}

impl ToolSpec {
    pub fn bytes(&self) -> usize {
        self.name.len() + self.description.len() + self.parameters.to_string().len()
    }
}

/// What one model call returned. After an error it holds what had arrived.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Reply {
    pub text: String,
    pub reasoning: String,
    pub tool_calls: Vec<ToolCall>,
    /// The model's exact words, when the host parsed the fields above out of them.
    pub raw: Option<String>,
    /// Whether a token limit ended the reply before the model did.
    pub cut_off: bool,
    pub usage: Usage,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub sealed: Option<Sealed>,
}

impl Reply {
    /// The reply as the next message of the stack.
    pub fn to_message(&self) -> Message {
        Message {
            reasoning: self.reasoning.clone(),
            tool_calls: self.tool_calls.clone(),
            raw: self.raw.clone(),
            sealed: self.sealed.clone(),
            ..Message::assistant(&self.text)
        }
    }
}

/// Token counts. A count that the model did not report is `None`, never 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Usage {
    /// Includes the cached tokens.
    pub input_tokens: Option<u64>,
    /// Input tokens that the model had already evaluated in an earlier call.
    pub cached_tokens: Option<u64>,
    /// Includes reasoning.
    pub output_tokens: Option<u64>,
}
