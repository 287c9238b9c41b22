//! The providers' APIs, one file each. An adapter only translates: it writes the JSON that
//! goes out and reads the JSON that comes back. `server` carries both.

mod anthropic;
mod call_deltas;
pub mod common;
mod gemini;
mod ollama;
mod openai_chat;
mod openai_responses;
mod probabilities;

use passlight_net::Api;
use passlight_trace::{Message, Reply};
use serde_json::Value;

use crate::reply::Gathering;
use crate::{Feature, Request};

pub trait Adapter: Sync {
    /// The header that carries a key, and what comes before the key in it.
    fn key_header(&self) -> (&'static str, &'static str) {
        ("authorization", "Bearer ")
    }

    /// Headers that every request needs.
    fn headers(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// What the API has no place for.
    fn lacks(&self) -> Vec<Feature> {
        Vec::new()
    }

    /// Where to post, below the base URL.
    fn route(&self, model: &str, request: &Request) -> String;

    /// What to post. Its last field must be an empty list, which is for the messages.
    fn body(&self, model: &str, request: &Request) -> Value;

    /// What `messages[from..]` come to in that list.
    fn entries(&self, messages: &[Message], from: usize) -> Vec<Value>;

    /// The size of the context that the request itself sets, if the API lets it.
    fn context_tokens(&self, _request: &Request) -> Option<u64> {
        None
    }

    fn reader(&self) -> Box<dyn Reader>;

    /// What a reply that looks whole may hide.
    fn warning(&self, _request: &Request, _reply: &Reply) -> Option<String> {
        None
    }

    /// Where to get a page of the model list. `after` is from the page before.
    /// Most servers list their models as OpenAI does.
    fn list_route(&self, after: Option<&str>) -> String {
        common::paged("models", "after", after)
    }

    fn read_list(&self, page: &Value) -> Option<ModelPage> {
        common::read_id_list(page)
    }

    /// How to ask the server whether a model takes tools, if there is a way.
    fn tool_probe(&self, _model: &str) -> Option<Probe> {
        None
    }
}

/// Reads one reply.
pub trait Reader: Send {
    /// Takes each event of a stream, or a whole reply as the only one.
    fn read(&mut self, event: &Value, reply: &mut Gathering);

    /// Hands over what could not be until no more would come.
    fn close(&mut self, _reply: &mut Gathering) {}
}

pub struct ModelPage {
    pub names: Vec<String>,
    /// Set if there is another page.
    pub next: Option<String>,
}

pub struct Probe {
    pub route: &'static str,
    /// Posted if there is one.
    pub body: Option<Value>,
    pub read: fn(&Value) -> Findings,
}

/// What a server has said about a model.
#[derive(Clone, Copy, Default)]
pub struct Findings {
    pub takes_tools: Option<bool>,
    pub context_tokens: Option<u64>,
}

pub fn adapter_for(api: Api) -> &'static dyn Adapter {
    match api {
        Api::OpenAiChat => &openai_chat::OpenAiChat,
        Api::OpenAiResponses => &openai_responses::OpenAiResponses,
        Api::Anthropic => &anthropic::Anthropic,
        Api::Gemini => &gemini::Gemini,
        Api::Ollama => &ollama::Ollama,
    }
}
