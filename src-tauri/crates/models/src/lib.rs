//! Ways to reach a language model, behind one small trait.

mod choice;
mod http;
mod local;
mod openai;
mod progress;
mod scripted;
mod server;

use async_trait::async_trait;
use passlight_trace::{Message, Reply, Result, Source, ToolProtocol, ToolSpec};
use serde_json::Value;

pub use choice::{Choice, Models};
pub use local::{Hub, HubFile, Repository, slow_build_warning};
pub use openai::OpenAi;
pub use progress::{Activity, LocalModel, Preparation, Progress, ReportPreparation};
pub use scripted::Scripted;
pub use server::{Patience, Server};

/// Messages in, one reply out. A model keeps no memory and runs nothing.
#[async_trait]
pub trait Model: Send + Sync {
    fn profile(&self) -> Profile;

    /// The request exactly as it will be sent, so that it can be logged first.
    /// It comes in pieces, about one a message, because the log stores a piece only once.
    fn encode(&self, request: &Request) -> Result<Vec<String>>;

    /// Sends what `encode` made. Dropping the future cancels the call.
    async fn send(
        &self,
        request: &Request,
        encoded: &[String],
        report: Report<'_>,
    ) -> Result<Reply>;
}

/// Where a model call reports its progress.
pub type Report<'a> = &'a (dyn Fn(Progress) + Send + Sync);

#[derive(Debug, Clone)]
pub struct Profile {
    pub name: String,
    pub source: Source,
    pub tool_protocol: ToolProtocol,
    /// Whether it is too small to follow a system prompt without worked examples.
    pub needs_examples: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub messages: &'a [Message],
    /// Empty unless the model takes tools natively.
    pub tools: &'a [ToolSpec],
    /// A JSON Schema that the reply must follow.
    pub schema: Option<&'a Value>,
    pub temperature: Option<f64>,
    pub seed: Option<u32>,
}

/// An id for a call that came without one. Some servers accept only nine letters or digits.
pub fn new_call_id() -> String {
    uuid::Uuid::new_v4().simple().to_string()[..9].to_owned()
}
