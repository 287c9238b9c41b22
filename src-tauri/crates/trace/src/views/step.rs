use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{
    Action, Change, Foreign, Line, Output, Pause, Problem, Reply, Source, State, StepEnding,
    StepPath, Timing,
};

/// A Begin joined with its Notes and, once it has one, its End.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Step {
    pub path: StepPath,
    /// Steps are shown in the order of this number.
    pub seq: u32,
    /// The name of the model, the tool or the group.
    pub name: String,
    pub source: Source,
    pub action: Action,
    /// `None` in an imported run.
    pub line: Option<Line>,
    /// `None` until it has an outcome, which it can have in a pause before it ends.
    pub ending: Option<StepEnding>,
    /// Microseconds since 1970.
    pub started_at: i64,
    /// Working time, without time queued for the model or waiting for the user. `None` until the step ends.
    pub duration_ms: Option<f64>,
    pub queued_ms: f64,
    /// What a model step returned.
    pub reply: Option<Reply>,
    /// What a tool or a task returned, code printed, or the user answered.
    pub result: Option<Value>,
    /// The hash by which the model can pass this result on, if references are on.
    pub reference: Option<String>,
    pub error: Option<Problem>,
    /// Remarks by the host, such as a retry or why a stage was skipped.
    pub notes: Vec<String>,
    /// Of a model step, in US dollars. `None` if it is unknown.
    pub cost: Option<f64>,
    /// The server would not take the request in this form, so the host sent another.
    /// No model ran, so it does not count as a model call.
    pub turned_down: bool,
    /// What a tool did to the virtual workspace.
    pub changes: Vec<Change>,
    /// The lane's whole state, if this step has changed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub state: Option<State>,
    /// Set while it waits for the user at a breakpoint or in the model's seat.
    pub paused: Option<Pause>,
    /// The part of `queued_ms` that it spent paused after its work.
    pub held_ms: f64,
    /// Of a replayed step: its source when it first happened.
    pub first_source: Option<Source>,
    /// What the bot had asked for, if the user has edited that.
    pub original_action: Option<Action>,
    /// The output that the user's edit took the place of, if there had been one.
    pub original_output: Option<Output>,
    /// No model or tool ran for it, now or when it first happened: the user gave its output, or cancelled.
    pub skipped: bool,
    /// Whether its `Wire` has reply tokens.
    pub has_probabilities: bool,
    /// Whether it is a call to an MCP server, and so has a `Wire`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub has_exchange: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub foreign: Option<Foreign>,
    /// Of a local model's call, unless it is replayed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub timing: Option<Timing>,
}

impl Step {
    pub(super) fn new(
        path: StepPath,
        seq: u32,
        at: i64,
        name: String,
        source: Source,
        action: Action,
    ) -> Self {
        Self {
            path,
            seq,
            name,
            source,
            action,
            line: None,
            ending: None,
            started_at: at,
            duration_ms: None,
            queued_ms: 0.0,
            reply: None,
            result: None,
            reference: None,
            error: None,
            notes: Vec::new(),
            cost: None,
            turned_down: false,
            changes: Vec::new(),
            state: None,
            paused: None,
            held_ms: 0.0,
            first_source: None,
            original_action: None,
            original_output: None,
            skipped: false,
            has_probabilities: false,
            has_exchange: false,
            foreign: None,
            timing: None,
        }
    }

    pub fn output(&self) -> Output {
        Output { reply: self.reply.clone(), result: self.result.clone(), error: self.error.clone() }
    }

    /// Its name, values, reply and error as one text.
    pub fn words(&self) -> String {
        crate::views::passage::of_step(self)
    }

    pub fn source_at_first(&self) -> Source {
        self.first_source.unwrap_or(self.source)
    }

    /// What the bot asked for, whatever the user made of it.
    pub fn asked(&self) -> &Action {
        self.original_action.as_ref().unwrap_or(&self.action)
    }

    pub fn is_untimed(&self) -> bool {
        self.foreign.as_ref().is_some_and(|foreign| foreign.untimed)
    }

    pub fn is_unanswered(&self) -> bool {
        self.foreign.as_ref().is_some_and(|foreign| foreign.unanswered)
    }

    /// Whether the user edited it or stood in for its model or tool, in this run or the one that it replays.
    pub fn is_users_work(&self) -> bool {
        match self.source_at_first() {
            Source::Edited => true,
            Source::Human => matches!(self.action, Action::Model(_) | Action::Tool { .. }),
            _ => false,
        }
    }
}
