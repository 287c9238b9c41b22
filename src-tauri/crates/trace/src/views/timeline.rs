//! Folds a run's events into the steps that people see.

use std::collections::HashMap;

use super::busy::Busy;
use crate::{
    Action, Body, End, Event, Output, Pause, Source, Step, StepEnding, StepPath, Totals, Usage,
};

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
            Body::Begin { name, source, action, first_source, line } => self.begin(Step {
                first_source,
                line,
                ..Step::new(path.clone(), seq, at, name, source, action)
            }),
            Body::Pause { pause, output, ending } => {
                self.step_mut(&path)?.ending = ending;
                self.pause(&path, at, pause, output)?
            }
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
        step.ending = Some(StepEnding::of(&end, &step.action, step.source));
        step.reply = end.reply;
        step.result = end.result;
        step.reference = end.reference;
        step.error = end.error;
        step.cost = end.cost;
        step.turned_down = end.turned_down;
        step.changes = end.changes;
        step.state = end.state;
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
            if !end.refused {
                self.totals.add_call(usage, step.cost);
            }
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
