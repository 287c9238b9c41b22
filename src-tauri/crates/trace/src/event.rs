//! The log: everything that happens in a run is the Begin of a step, a Note on it, or its End.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Author, Hash, Memory, PlannedTask, Problem, Reply, StepPath};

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
    Begin {
        name: String,
        source: Source,
        action: Action,
    },
    End(End),
    Note {
        text: String,
    },
    /// What this run added to one stack, kept for follow-ups. It is no step.
    Turn {
        thread: String,
        messages: Option<Hash>,
    },
}

/// What a step sets out to do.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Action {
    /// Holds other steps. It is numbered from 1 among the groups beside it.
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
    /// The host's own code chooses the way: it routes, counts votes or checks.
    Decide {
        text: String,
    },
    /// A call waits for the user. The result is a `Decision`, and the call is the next step.
    Approve {
        tool: String,
        arguments: Value,
    },
    /// The host puts earlier turns of the conversation on a new stack, or leaves them out.
    Recall(Recall),
    /// The whole graph, after the host has checked a plan or a revision.
    Plan {
        tasks: Vec<PlannedTask>,
    },
    /// A planner ends its sub-agents, which are named by their descriptions.
    Terminate {
        agents: Vec<String>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Recall {
    pub memory: Memory,
    pub turns_sent: u32,
    /// The oldest go first.
    pub turns_left_out: u32,
    pub messages_sent: u32,
    /// The tokens that trimming had for earlier turns, by an estimate.
    pub room: Option<u64>,
}

/// What a tool did to a file of the virtual workspace.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Change {
    pub path: String,
    /// `None` if the file is new or was not text.
    pub before: Option<String>,
    /// `None` if it was deleted.
    pub after: Option<String>,
}

/// An earlier result, passed on by its reference.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Link {
    pub argument: String,
    /// As the model wrote it, such as `#b41c07.flights.0.price`.
    pub written: String,
    /// The tool step whose result it is.
    pub from: StepPath,
    /// The turn that this step is in, if it is an earlier one.
    pub turn: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum GroupRole {
    /// One model call of a loop, and what it asked for.
    Pass,
    /// A workflow's stage. Stages that route or repeat hold further ones.
    Stage,
    /// One of several voters, which run at once.
    Branch,
    /// One round of a stage that repeats.
    Try,
    /// A planner's `plan`, `act`, `iterate` or `return`.
    Phase,
    /// A task of a plan, named by its id. It ends with the task's result or error.
    Task,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
}
