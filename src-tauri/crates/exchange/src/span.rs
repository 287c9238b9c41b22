//! What every format is read into: spans, whose bulky parts are blobs.

use std::collections::HashMap;

use passlight_trace::{Action, Blob, Hash, Message, Reply, Source, ToolSpec, Totals, Usage};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::json::Loose;

/// One run of another tool.
#[derive(Default)]
pub struct Trace {
    pub format: String,
    pub identity: Identity,
    pub spans: Vec<Span>,
    pub blobs: Blobs,
    pub agent: Option<String>,
    /// These two only if the format says it better than the messages do.
    pub prompt: Option<String>,
    pub answer: Option<String>,
    pub error: Option<String>,
    pub raw: Vec<Hash>,
    /// What the reader should know of how it was read.
    pub notes: Vec<String>,
    /// What was not understood. The import warns of these, and the run keeps them as notes.
    pub doubts: Vec<String>,
    /// What tells it from another conversation with the same words, such as a trial's number.
    pub label: Option<Hash>,
    /// Whether a copy of it in another file is the same run, as a coding agent's session is.
    pub is_a_session: bool,
    /// How many of its records came from other files than its own.
    pub records_apart: usize,
    /// Input tokens, output tokens and cost, if the format gives them only for the whole run.
    pub totals: Option<(Option<u64>, Option<u64>, Option<f64>)>,
}

/// How a trace is known again.
pub enum Identity {
    /// By its id. Its spans may come from several files or requests, in any order.
    Id(Hash),
    /// By its content, which is in order: a hash for each entry and all before it.
    /// So a log that has grown has the old one's last hash among its own.
    Entries(Vec<Hash>),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub id: String,
    pub parent: Option<String>,
    /// Of the model, the tool or the agent.
    pub name: String,
    /// Microseconds since 1970.
    pub start: Option<i64>,
    pub end: Option<i64>,
    pub error: Option<String>,
    pub raw: Vec<Hash>,
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own: Option<Box<Own>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summary: Option<Box<Summary>>,
}

/// What an agent's span says of all its work. It counts only where no call says it better.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub prompt: Option<String>,
    pub answer: Option<String>,
    pub usage: Usage,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Model(Box<Call>),
    Tool(ToolUse),
    Agent,
    /// A conversation as it was left, with messages that no model has been sent.
    Unsent(Stack),
    #[default]
    Other,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Call {
    pub stack: Stack,
    pub tools: Option<Hash>,
    pub reply: Reply,
    /// Results of tools that the provider ran itself, which come with the reply.
    pub served: Vec<Message>,
    pub cost: Option<f64>,
    pub context_tokens: Option<u64>,
    pub response_id: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ToolUse {
    pub call_id: Option<String>,
    pub arguments: Value,
    pub result: Option<Value>,
    pub unanswered: bool,
}

/// Names an agent that no call has started, such as one that writes a summary. It does not answer the user.
pub const SIDECHAIN: &str = "Sidechain";

/// What Passlight's own OTLP export adds to a span, because the conventions have no place for it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Own {
    pub seq: u32,
    pub name: String,
    pub source: Option<Source>,
    /// `None` for a model call, and for the run itself. A tool's lacks its arguments.
    pub action: Option<Action>,
    pub result: Option<Value>,
    pub notes: Vec<String>,
    pub untimed: bool,
    pub unanswered: bool,
    pub run: Option<OwnRun>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OwnRun {
    pub prompt: String,
    pub answer: Option<String>,
    pub totals: Totals,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub masked: bool,
}

/// Names a list of messages.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Stack {
    pub head: Option<Hash>,
    pub count: u32,
    pub bytes: u64,
}

/// Each is kept once, however many spans repeat it.
#[derive(Default)]
pub struct Blobs {
    all: Vec<Blob>,
    index_of: HashMap<Hash, usize>,
}

impl Default for Identity {
    fn default() -> Self {
        Self::Entries(Vec::new())
    }
}

impl Trace {
    pub fn of(format: &str) -> Self {
        Self { format: format.into(), ..Self::default() }
    }

    /// `family` keeps the ids of different tools apart.
    pub fn with_id(format: &str, family: &str, id: &str) -> Self {
        Self { identity: Identity::Id(hash_of(None, &json!([family, id]))), ..Self::of(format) }
    }

    /// Makes the next entry of a log part of its identity.
    pub fn mark(&mut self, entry: &Value) {
        if let Identity::Entries(marks) = &mut self.identity {
            // Another program may have saved the same log with its keys sorted.
            let mut entry = entry.clone();
            entry.sort_all_objects();
            marks.push(hash_of(marks.last(), &entry));
        }
    }

    pub fn keep_raw(&mut self, record: Value) {
        let hashes = self.blobs.raw(record);
        self.raw.extend(hashes);
    }

    pub fn doubt(&mut self, text: String) {
        if !self.doubts.contains(&text) {
            self.doubts.push(text);
        }
    }

    pub fn note(&mut self, text: &str) {
        if !self.notes.iter().any(|note| note == text) {
            self.notes.push(text.into());
        }
    }
}

impl Call {
    /// Takes what it lacks from another record of the same call.
    pub fn fill_from(&mut self, other: Self) {
        let is_counted = self.reply.usage != Usage::default();
        let usage = if is_counted { self.reply.usage } else { other.reply.usage };
        if self.reply.to_message().bytes() == 0 {
            (self.reply, self.served) = (other.reply, other.served);
        }
        if self.stack.count == 0 {
            self.stack = other.stack;
        }
        self.reply.usage = usage;
        self.tools = self.tools.take().or(other.tools);
        self.cost = self.cost.or(other.cost);
    }
}

impl ToolUse {
    /// Takes what it lacks from another record of the same call.
    pub fn fill_from(&mut self, other: Self) {
        if self.arguments.is_null() {
            self.arguments = other.arguments;
        }
        self.call_id = self.call_id.take().or(other.call_id);
        self.result = self.result.take().or(other.result);
    }
}

impl Blobs {
    pub fn push(&mut self, stack: &mut Stack, message: &Message) {
        stack.head = Some(self.link(stack.head.take(), message));
        stack.count += 1;
        stack.bytes += message.bytes() as u64;
    }

    pub fn stack(&mut self, messages: &[Message]) -> Stack {
        let mut stack = Stack::default();
        messages.iter().for_each(|message| self.push(&mut stack, message));
        stack
    }

    pub fn tools(&mut self, tools: &[ToolSpec]) -> Option<Hash> {
        tools.iter().fold(None, |head, tool| Some(self.link(head, tool)))
    }

    /// No hash for a record with nothing in it.
    pub fn raw(&mut self, mut record: Value) -> Vec<Hash> {
        let is_empty = |value: &Value| match value {
            Value::Object(fields) => fields.is_empty(),
            other => other.is_null() || other == "" || other.is_array() && other.items().is_empty(),
        };
        if let Value::Object(fields) = &mut record {
            fields.retain(|_, field| !is_empty(field));
        }
        if is_empty(&record) { Vec::new() } else { vec![self.link(None, &record)] }
    }

    pub fn get(&self, hash: &Hash) -> Option<&Blob> {
        self.index_of.get(hash).map(|&index| &self.all[index])
    }

    pub fn add(&mut self, blob: Blob) {
        if !self.index_of.contains_key(&blob.hash) {
            self.index_of.insert(blob.hash.clone(), self.all.len());
            self.all.push(blob);
        }
    }

    pub fn into_list(self) -> Vec<Blob> {
        self.all
    }

    fn link(&mut self, previous: Option<Hash>, item: &impl Serialize) -> Hash {
        let blob = Blob::new(previous, to_json(item));
        let hash = blob.hash.clone();
        self.add(blob);
        hash
    }
}

pub fn hash_of(previous: Option<&Hash>, item: &impl Serialize) -> Hash {
    Blob::new(previous.cloned(), to_json(item)).hash
}

/// Only a map with keys that are no strings can fail, and there is none here.
pub fn to_json(item: &impl Serialize) -> String {
    serde_json::to_string(item).unwrap_or_default()
}
