//! Folds a run's events into the steps that people see.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::views::busy::Busy;
use crate::{
    Action, Body, Change, End, Event, Foreign, Output, Pause, Problem, Reply, Source, StepPath,
    Timing, Usage,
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
    fn new(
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

/// What a run has used so far. A token count or the cost is unknown if any call's is.
/// Replayed steps count with their calls and tokens, but take no time and cost nothing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Totals {
    pub model_calls: u32,
    pub tool_calls: u32,
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
    /// In US dollars.
    pub cost: Option<f64>,
    pub working_ms: f64,
    /// Questions, approvals and pauses that wait for the user.
    #[serde(default)]
    pub open_questions: u32,
    #[serde(default)]
    pub replayed_steps: u32,
    /// Steps that the user edited, or wrote in the model's seat.
    #[serde(default)]
    pub steps_by_you: u32,
    /// An imported model call has no duration, so `working_ms` means nothing.
    #[serde(default)]
    pub untimed: bool,
}

impl Default for Totals {
    fn default() -> Self {
        Self {
            model_calls: 0,
            tool_calls: 0,
            input_tokens: Some(0),
            output_tokens: Some(0),
            cost: Some(0.0),
            working_ms: 0.0,
            open_questions: 0,
            replayed_steps: 0,
            steps_by_you: 0,
            untimed: false,
        }
    }
}

impl Totals {
    fn add_call(&mut self, usage: Usage, cost: Option<f64>) {
        self.cost = self.cost.zip(cost).map(|(sum, more)| sum + more);
        let add = |sum: Option<u64>, more: Option<u64>| sum?.checked_add(more?);
        self.input_tokens = add(self.input_tokens, usage.input_tokens);
        self.output_tokens = add(self.output_tokens, usage.output_tokens);
    }
}

#[derive(Debug, Default)]
pub struct Timeline {
    steps: Vec<Step>,
    index_of: HashMap<StepPath, usize>,
    totals: Totals,
    /// Of the run, under the root path, and of each open step that holds others.
    busy: HashMap<StepPath, Busy>,
    paused_since: HashMap<StepPath, i64>,
}

impl Timeline {
    pub fn of(events: impl IntoIterator<Item = Event>) -> Self {
        let mut timeline = Self::default();
        for event in events {
            timeline.apply(event);
        }
        timeline
    }

    /// Takes in the next event, and returns the step that it changed.
    pub fn apply(&mut self, event: Event) -> Option<&Step> {
        let Event { seq, path, at, body } = event;
        match body {
            Body::Begin { name, source, action, first_source } => self.begin(Step {
                first_source,
                ..Step::new(path.clone(), seq, at, name, source, action)
            }),
            Body::Pause { pause, output } => self.pause(&path, at, pause, output)?,
            Body::Resume => self.resume(&path, at)?,
            Body::Amend { name, source, action } => self.amend(&path, name, source, action)?,
            Body::End(end) => self.end(&path, at, end)?,
            Body::Note { text } => self.step_mut(&path)?.notes.push(text),
            Body::Turn { .. } => return None,
        }
        self.step_mut(&path).map(|step| &*step)
    }

    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// The totals if no more events will come: a call that never ended used an unknown amount.
    pub fn totals_if_abandoned(&self) -> Totals {
        let mut totals = Totals { open_questions: 0, ..self.totals };
        let is_open_call = |step: &Step| {
            let is_unsent = matches!(step.paused, Some(Pause::Before | Pause::Seat));
            matches!(step.action, Action::Model(_)) && step.duration_ms.is_none() && !is_unsent
        };
        if self.steps.iter().any(is_open_call) {
            totals.add_call(Usage::default(), None);
        }
        totals
    }

    /// Of the steps that have not ended, in the order in which they began.
    pub fn open_paths(&self) -> Vec<StepPath> {
        let open = self.steps.iter().filter(|step| step.duration_ms.is_none());
        open.map(|step| step.path.clone()).collect()
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps
    }

    fn begin(&mut self, step: Step) {
        match step.action {
            Action::Model(_) => self.totals.model_calls += 1,
            Action::Tool { .. } => self.totals.tool_calls += 1,
            Action::Ask { .. } | Action::Approve { .. } => self.totals.open_questions += 1,
            _ => {}
        }
        self.index_of.insert(step.path.clone(), self.steps.len());
        self.steps.push(step);
    }

    fn pause(&mut self, path: &StepPath, at: i64, pause: Pause, output: Output) -> Option<()> {
        let step = self.step_mut(path)?;
        step.paused = Some(pause);
        (step.reply, step.result, step.error) = (output.reply, output.result, output.error);
        self.paused_since.insert(path.clone(), at);
        self.totals.open_questions += 1;
        Some(())
    }

    fn resume(&mut self, path: &StepPath, at: i64) -> Option<()> {
        let paused_ms = milliseconds(at.saturating_sub(self.paused_since.remove(path)?));
        self.totals.open_questions = self.totals.open_questions.saturating_sub(1);
        let step = self.step_mut(path)?;
        step.queued_ms += paused_ms;
        if step.paused.take() == Some(Pause::After) {
            step.held_ms += paused_ms;
        }
        Some(())
    }

    fn amend(
        &mut self,
        path: &StepPath,
        name: String,
        source: Source,
        action: Action,
    ) -> Option<()> {
        let step = self.step_mut(path)?;
        let is_edit = match (&step.action, &action) {
            // Another model is sent another request, though the bot asks the same.
            (Action::Model(old), Action::Model(new)) => old.digest != new.digest,
            (old, new) => old != new,
        };
        let old = std::mem::replace(&mut step.action, action);
        if is_edit {
            step.original_action.get_or_insert(old);
        }
        step.first_source = step.first_source.filter(|_| source == Source::Replayed);
        (step.name, step.source) = (name, source);
        Some(())
    }

    fn end(&mut self, path: &StepPath, at: i64, end: End) -> Option<()> {
        let now_ms = milliseconds(at.saturating_sub(self.steps.first()?.started_at));
        let step = &mut self.steps[*self.index_of.get(path)?];
        step.queued_ms += milliseconds(end.queued.unwrap_or(0));
        let elapsed_ms = milliseconds(at.saturating_sub(step.started_at));
        if let Action::Ask { .. } | Action::Approve { .. } = step.action {
            step.queued_ms = elapsed_ms;
            self.totals.open_questions = self.totals.open_questions.saturating_sub(1);
        }
        if let Some(inside) = self.busy.remove(path) {
            // One branch may wait while another works.
            step.queued_ms = step.queued_ms.min((elapsed_ms - inside.total_ms).max(0.0));
        }
        let duration_ms = (elapsed_ms - step.queued_ms).max(0.0);
        step.duration_ms = Some(duration_ms);
        step.reply = end.reply;
        step.result = end.result;
        step.reference = end.reference;
        step.error = end.error;
        step.cost = end.cost;
        step.turned_down = end.turned_down;
        step.changes = end.changes;
        step.original_output = end.replaced.map(|output| *output);
        step.skipped = end.skipped;
        step.foreign = end.foreign;
        let receipt = end.receipt.unwrap_or_default();
        step.has_probabilities = receipt.reply_tokens.is_some();
        step.has_exchange = receipt.exchange.is_some();
        step.timing = receipt.timing.filter(|_| step.source != Source::Replayed);

        self.totals.replayed_steps += u32::from(step.source == Source::Replayed);
        self.totals.steps_by_you += u32::from(step.is_users_work() && !end.stopped);
        if step.turned_down {
            self.totals.model_calls = self.totals.model_calls.saturating_sub(1);
        } else if matches!(step.action, Action::Model(_)) && !step.skipped {
            let usage = step.reply.as_ref().map(|reply| reply.usage).unwrap_or_default();
            self.totals.add_call(usage, step.cost);
            self.totals.untimed |= step.is_untimed();
        }
        let (is_work, queued_ms) = (!matches!(step.action, Action::Group { .. }), step.queued_ms);
        let worked_until_ms = now_ms - step.held_ms;
        if let Some(parent) = path.parent().and_then(|parent| self.step_mut(&parent)) {
            parent.queued_ms += queued_ms;
        }
        if is_work {
            self.add_work(path, worked_until_ms - duration_ms, worked_until_ms);
        }
        Some(())
    }

    fn add_work(&mut self, path: &StepPath, from_ms: f64, to_ms: f64) {
        for holder in std::iter::successors(path.parent(), StepPath::parent) {
            self.busy.entry(holder).or_default().add(from_ms, to_ms);
        }
        let of_run = self.busy.entry(StepPath::root()).or_default();
        of_run.add(from_ms, to_ms);
        self.totals.working_ms = of_run.total_ms;
    }

    fn step_mut(&mut self, path: &StepPath) -> Option<&mut Step> {
        self.steps.get_mut(*self.index_of.get(path)?)
    }
}

fn milliseconds(microseconds: i64) -> f64 {
    microseconds as f64 / 1000.0
}
