//! Ways to reach a language model, behind one small trait.

mod apis;
mod choice;
mod encoder;
mod feature;
mod human;
mod json;
mod local;
mod progress;
mod remote;
mod reply;
mod scripted;
mod sealed;
mod server;

use async_trait::async_trait;
use passlight_trace::{Endpoint, Message, Piece, Problem, Reply, Result, Source, ToolSpec};
use serde_json::Value;

pub use choice::Choice;
pub use feature::Feature;
pub use human::Human;
pub use local::{
    CHAT_TEMPLATES, Hub, HubFile, LocalChoice, LocalKind, LocalModel, LocalModels, Machine,
    Repository, become_worker_if_asked, slow_build_warning,
};
pub use progress::{Activity, Preparation, Progress, ReportPreparation};
pub use remote::Remote;
pub use scripted::Scripted;
pub use server::{Patience, Server};

/// Messages in, one reply out. A model keeps no memory and runs nothing.
#[async_trait]
pub trait Model: Send + Sync {
    fn profile(&self) -> Profile;

    /// False only if it is known to have no native tool calls. Finding out may take a request.
    async fn may_take_tools(&self) -> bool {
        true
    }

    /// The request exactly as it will be sent, so that it can be logged first.
    /// It comes in pieces, about one a message, because the log stores a piece only once.
    fn encode(&self, request: &Request) -> Result<Vec<Piece>>;

    /// Where the request will go, if it goes to a server.
    fn endpoint(&self, _request: &Request) -> Option<Endpoint> {
        None
    }

    /// How many tokens it holds for this request, reply included, if that is known.
    fn context_tokens(&self, _request: &Request) -> Option<u64> {
        None
    }

    /// Sends what `encode` made. Dropping the future cancels the call.
    async fn send(
        &self,
        request: &Request,
        encoded: &[Piece],
        report: Report<'_>,
    ) -> Result<Reply, Failure>;
}

/// Where a model call reports its progress.
pub type Report<'a> = &'a (dyn Fn(Progress) + Send + Sync);

#[derive(Debug, Clone)]
pub struct Profile {
    pub name: String,
    pub source: Source,
    /// What it is known not to have, without asking.
    pub lacks: Vec<Feature>,
    /// Whether it is too small to follow a system prompt without worked examples.
    pub needs_examples: bool,
    /// The tokens of its context that a reply does not need, if that is known.
    pub input_room: Option<u64>,
}

impl Profile {
    /// Of a model about which nothing more is known.
    fn bare(name: &str, source: Source) -> Self {
        let name = name.into();
        Self { name, source, lacks: Vec::new(), needs_examples: false, input_room: None }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Request<'a> {
    pub messages: &'a [Message],
    /// Empty unless the model takes tools natively.
    pub tools: &'a [ToolSpec],
    /// A JSON Schema that the reply must follow.
    pub schema: Option<&'a Value>,
    pub temperature: Option<f64>,
    pub seed: Option<u32>,
    /// Whether to ask a server for token probabilities.
    pub probabilities: bool,
    /// What the server has turned down, and must not be asked for again.
    pub without: &'a [Feature],
}

/// Why a call gave no whole reply.
#[derive(Debug, Clone)]
pub struct Failure {
    pub problem: Problem,
    /// What had arrived.
    pub partial: Option<Box<Reply>>,
    /// Set if the same request may work without this.
    pub lacks: Option<Feature>,
    /// No model read the request, so it used no tokens.
    pub refused: bool,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self { problem, partial: None, lacks: None, refused: false }
    }
}

/// A rough count for when there is no real one: English has about four bytes to a token.
pub fn estimate_tokens(bytes: usize) -> u64 {
    bytes.div_ceil(4) as u64
}

/// An id for a call that came without one. Some servers accept only nine letters or digits.
pub fn new_call_id() -> String {
    uuid::Uuid::new_v4().simple().to_string()[..9].to_owned()
}
