//! The log: everything that happens in a run is the Begin of a step, a Note on it, or its End.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{
    Author, Foreign, Hash, Output, Pause, PlannedTask, Problem, Recall, Reply, State, StepEnding,
    StepPath, Timing,
};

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
        /// Of a replayed step: its source when it first happened.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        first_source: Option<Source>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        line: Option<Line>,
    },
    /// The step waits for the user. After its effect, it has an output to show.
    Pause {
        pause: Pause,
        output: Output,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ending: Option<StepEnding>,
    },
    Resume,
    /// The user has changed an open step, which goes on as this.
    Amend {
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
        /// The whole stack, since the run's model calls have stored most of that already.
        messages: Option<Hash>,
        /// How many of those came before this turn.
        #[serde(default)]
        earlier: u32,
    },
}

impl Body {
    pub fn begin(name: &str, source: Source, action: Action) -> Self {
        Self::Begin { name: name.into(), source, action, first_source: None, line: None }
    }
}

/// The line of a bot's source that took a step.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Line {
    /// A planner's sub-agent runs the agent's source.
    pub bot: String,
    /// From 1.
    pub number: u32,
    /// Names the text that the number counts in.
    pub version: String,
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
    /// The answer claims something that the lane's state does not hold.
    Dispute {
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
    /// In an imported run: a message in the user's role, besides the prompt.
    User {
        text: String,
        /// As `data:` URLs.
        images: Vec<String>,
    },
    /// In an imported run: a span that is neither a model call nor a tool call. Its raw data says more.
    Span,
}

impl Action {
    /// Whether its outcome comes from outside the bot's own code. Only these need replaying.
    pub fn is_effect(&self) -> bool {
        matches!(
            self,
            Self::Model(_)
                | Self::Tool { .. }
                | Self::Code { .. }
                | Self::Ask { .. }
                | Self::Approve { .. }
        )
    }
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
    /// One of several agents in an imported run.
    Agent,
}

/// The input of a model call. The bulky parts are hashes of blobs, so that a
/// stack that is sent on every pass is still stored only once.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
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
    pub endpoint: Option<Hash>,
    /// The bot's own messages, before the host fitted them to the model.
    pub stack: Option<Hash>,
    /// The schema that the bot asked for, whether or not the model could be held to it.
    pub form: Option<Hash>,
    /// Equal for two calls that ask the same, whatever their model and their calls' ids.
    pub digest: Option<Hash>,
    /// How many tokens the model holds, reply included. `None` if that is unknown.
    pub context_tokens: Option<u64>,
    /// The length of the messages and the tools, to estimate tokens by where there is no count.
    pub bytes: Option<u64>,
}

impl ModelInput {
    /// The bot's own messages, whether or not they had to be fitted.
    pub fn own_stack(&self) -> &Option<Hash> {
        if self.stack.is_some() { &self.stack } else { &self.messages }
    }
}

/// A `Received`, with its bulky parts as blobs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Receipt {
    pub response: Option<Hash>,
    pub prompt_tokens: Option<Hash>,
    pub reply_tokens: Option<Hash>,
    /// Of a tool call: its `McpExchange`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub exchange: Option<Hash>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub timing: Option<Timing>,
}

impl Receipt {
    pub fn heads(&self) -> [&Option<Hash>; 4] {
        [&self.response, &self.prompt_tokens, &self.reply_tokens, &self.exchange]
    }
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
    /// It was taken from the parent's log, and nothing was called.
    Replayed,
    /// The user changed its input or its output.
    Edited,
    /// It was read from another tool's trace.
    Imported,
}

/// How a step ended.
#[serde_with::apply(
    Option => #[serde(skip_serializing_if = "Option::is_none")],
    bool => #[serde(skip_serializing_if = "std::ops::Not::not")],
)]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct End {
    pub reply: Option<Reply>,
    pub result: Option<Value>,
    pub error: Option<Problem>,
    /// Microseconds spent waiting for another lane to finish with the model or the MCP server.
    pub queued: Option<i64>,
    pub reference: Option<String>,
    /// In US dollars.
    pub cost: Option<f64>,
    pub turned_down: bool,
    /// The request failed before a model read it, so it used no tokens.
    pub refused: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    /// The lane's whole state, if this step has changed it.
    pub state: Option<State>,
    /// What the request was turned down for.
    pub lacks: Option<Value>,
    pub receipt: Option<Receipt>,
    /// The output that an edit took the place of.
    pub replaced: Option<Box<Output>>,
    /// No model or tool ran.
    pub skipped: bool,
    /// The run stopped here, so a replay has to run this step again.
    pub stopped: bool,
    /// It was stopped by the user, and by no fault.
    pub cancelled: bool,
    pub foreign: Option<Foreign>,
}

impl End {
    pub fn output(&self) -> Output {
        Output { reply: self.reply.clone(), result: self.result.clone(), error: self.error.clone() }
    }

    pub fn as_replayed(&self) -> Self {
        // Only a model call has a reply or a cost. This time it has cost nothing, whatever its price.
        let cost = (self.reply.is_some() || self.cost.is_some()).then_some(0.0);
        Self { cost, queued: None, ..self.clone() }
    }

    pub fn cancelled(words: &str) -> Self {
        Self { cancelled: true, ..Self::stopped_by(Problem::without_remedy(words)) }
    }

    pub fn stopped_by(problem: Problem) -> Self {
        Self { error: Some(problem), stopped: true, ..Self::default() }
    }
}
