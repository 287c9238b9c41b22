//! The log: everything that happens in a run is a Begin, an End or a Note.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Author, Hash, Problem, Reply, StepPath};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Order of arrival within the run, from 0.
    pub seq: u32,
    pub path: StepPath,
    /// Microseconds since 1970.
    pub at: i64,
    pub body: Body,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
#[allow(clippy::large_enum_variant, reason = "half of all events are Ends")]
pub enum Body {
    Begin { name: String, source: Source, action: Action },
    End(End),
    Note { text: String },
}

/// What a step sets out to do.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Action {
    /// Holds other steps: a pass of a loop or a stage of a workflow, numbered from 1.
    Group {
        role: GroupRole,
        number: u32,
    },
    Model(ModelInput),
    Tool {
        arguments: Value,
        decided_by: Author,
        /// The arguments that the model gave as references. `arguments` has their values.
        #[serde(default)]
        links: Vec<Link>,
    },
    /// Python for the sandbox. Its result is what it printed, and the tools that it calls are steps inside it.
    Code {
        source: String,
    },
    /// A question for the user. Its result is the answer, and waiting for it is not working time.
    Ask {
        question: String,
    },
    /// The host writes to the model. The step's name says why.
    Host {
        text: String,
    },
}

/// An earlier result, passed on by its reference.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Link {
    pub argument: String,
    /// As the model wrote it, such as `#b41c07.flights.0.price`.
    pub written: String,
    /// The tool step whose result it is.
    pub from: StepPath,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum GroupRole {
    Pass,
    Stage,
}

/// The input of a model call. The bulky parts are hashes of blobs, so that a
/// stack that is sent on every pass is still stored only once.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ModelInput {
    pub message_count: u32,
    /// How tools were offered, if any were.
    pub protocol: Option<ToolProtocol>,
    pub messages: Option<Hash>,
    pub tools: Option<Hash>,
    /// The schema that the reply had to follow, if any.
    pub schema: Option<Hash>,
    /// The request exactly as it was sent.
    pub sent: Option<Hash>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ToolProtocol {
    /// The provider's own `tools` field and call ids.
    Native,
    /// The host lists the tools in the system prompt and parses calls out of the reply.
    Prompt,
}

/// Where a step's outcome came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// A real model or tool produced it during the run.
    Live,
    /// It was written beforehand.
    Scripted,
    /// The user gave it.
    Human,
}

/// How a step ended.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct End {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<Reply>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Problem>,
    /// Microseconds spent waiting for another lane to finish with the model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queued: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    /// In US dollars.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub turned_down: bool,
}
