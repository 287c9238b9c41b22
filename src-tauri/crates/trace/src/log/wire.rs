//! A model call as it travelled: bytes to and from a server, or tokens into and out of a local model.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{McpExchange, escape_unprintable};

/// A part of a request as it is sent. Later passes repeat it, so it is shared and not copied.
pub type Piece = std::sync::Arc<str>;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Wire {
    /// `None` for a local model, and if nothing was sent.
    pub endpoint: Option<Endpoint>,
    /// A server's JSON body, or the flat text that a local model read. Empty if nothing was sent.
    pub sent: String,
    /// A shell command that sends the same request. It reads the key from a variable.
    pub curl: Option<String>,
    /// `None` for a local model, and if the server has not answered.
    pub response: Option<Response>,
    /// How a local model's tokenizer cut `sent`. Empty for a server, and until the call has ended.
    pub prompt_tokens: Vec<PromptToken>,
    /// The reply as the model wrote it, before anything was parsed out of it. Empty if it gave no probabilities.
    pub reply_tokens: Vec<ReplyToken>,
    /// Of a call to an MCP server, which has none of the above.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub exchange: Option<McpExchange>,
}

/// Where a request is posted. It never holds a key.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Endpoint {
    pub url: String,
    /// Names and values, without the one for the key.
    pub headers: Vec<(String, String)>,
    /// `None` if no key was sent.
    pub key: Option<KeyHeader>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct KeyHeader {
    pub name: String,
    /// What comes before the key, such as `Bearer `.
    pub prefix: String,
    /// The environment variable that stands for the key.
    pub variable: String,
}

/// What a server sent back. After retries, it is the last attempt's.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Response {
    pub status: u16,
    pub content_type: Option<String>,
    pub body: String,
    /// Bytes at the end that were not kept: the body was too long, or it spelled out the key.
    pub bytes_left_out: u64,
}

/// Its id, its text, and whether it is a control token. It is a tuple because a log holds thousands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct PromptToken(pub u32, pub String, pub bool);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ReplyToken {
    /// A byte that is only part of a character reads like `<0xE2>`.
    pub text: String,
    /// From 0 to 1. A local model's is from before the temperature and the schema.
    /// `None` if the model was not asked, because the schema left no choice.
    pub probability: Option<f32>,
    /// `None` for a server, which does not tell.
    pub choice: Option<TokenChoice>,
    /// The likeliest other tokens, likeliest first.
    pub alternatives: Vec<Alternative>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum TokenChoice {
    Free,
    /// The schema ruled out the token that the model liked best.
    Steered,
    /// The schema allowed nothing else.
    Forced,
}

/// Its text, its probability, and whether the schema ruled it out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Alternative(pub String, pub f32, pub bool);

/// What a call leaves behind besides its reply.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Received {
    pub response: Option<Response>,
    /// One list for each piece of the request, so that a piece is stored once.
    pub prompt_tokens: Vec<Vec<PromptToken>>,
    pub reply_tokens: Vec<ReplyToken>,
    pub exchange: Option<McpExchange>,
    pub timing: Option<Timing>,
}

/// Where a local model's time went.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Timing {
    /// On the tokens of the prompt that were not cached.
    pub reading_ms: f64,
    pub writing_ms: f64,
}

impl Endpoint {
    /// For a POSIX shell. The body comes from stdin, because an argument's length is limited.
    pub fn curl(&self, body: &str) -> String {
        let mut lines = vec![format!("curl --no-buffer --globoff --url {}", quoted(&self.url))];
        for (name, value) in &self.headers {
            lines.push(format!("--header {}", quoted(&format!("{name}: {value}"))));
        }
        if let Some(KeyHeader { name, prefix, variable }) = &self.key {
            let is_safe = |c: &char| c.is_ascii_alphanumeric() || *c == '_';
            let variable: String = variable.chars().filter(is_safe).collect();
            lines.push(format!("--header {}\"${variable}\"", quoted(&format!("{name}: {prefix}"))));
        }
        lines.push("--data-binary @-".into());
        format!("printf %s {} |\n{}", quoted(body), lines.join(" \\\n  "))
    }
}

/// Inside single quotes, a shell takes everything as text but the quote itself. A terminal that
/// the command is pasted into would still obey a control character.
fn quoted(text: &str) -> String {
    format!("'{}'", escape_unprintable(text).replace('\'', r"'\''"))
}
