//! A live model call, tool call or cell, from its Begin to its End, with the pauses between.

use passlight_models::new_call_id;
use passlight_trace::{
    Action, Body, Edit, End, Output, Pace, Pause, Problem, Reply, Result, Source, StepEnding,
    StepPath, ToolCall,
};

use super::debug::{Editable, Order, Waiting};
use super::{Context, Gate, Stop};

pub struct Effect<'a> {
    gate: &'a Gate<'a>,
    pub path: StepPath,
    name: String,
    pub source: Source,
    action: Action,
    editable: Editable,
    wants_output_shown: bool,
    /// What to log if the run stops before the step has ended.
    if_stopped: Option<End>,
}

impl<'a> Context<'a> {
    pub(super) fn effect(
        &self,
        name: &str,
        source: Source,
        action: Action,
        editable: Editable,
    ) -> Result<Effect<'a>, Stop> {
        Ok(Effect {
            gate: self.gate,
            path: self.begin(Body::begin(name, source, action.clone()))?,
            name: name.into(),
            source,
            action,
            editable,
            wants_output_shown: false,
            if_stopped: Some(End {
                skipped: true,
                ..End::stopped_by(Problem::without_remedy("The run stopped before this step ran."))
            }),
        })
    }
}

impl Effect<'_> {
    pub fn amend(&mut self, name: &str, source: Source, action: Action) -> Result<()> {
        (self.name, self.source, self.action) = (name.into(), source, action.clone());
        self.gate.record(&self.path, Body::Amend { name: name.into(), source, action })
    }

    pub fn edit_input(&mut self, action: Action) -> Result<()> {
        self.amend(&self.name.clone(), Source::Edited, action)
    }

    pub fn note(&self, notes: &[String]) -> Result<()> {
        notes
            .iter()
            .try_for_each(|text| self.gate.record(&self.path, Body::Note { text: text.clone() }))
    }

    /// Waits at a breakpoint, if one is set here.
    pub async fn before(&mut self) -> Result<Order, Stop> {
        if !self.gate.brakes.hold_before(&self.name, &self.action) {
            return Ok(Order::default());
        }
        self.pause(Pause::Before, None).await
    }

    /// Ends the step, after a pause if one is due. Returns what the bot is to go on with.
    pub async fn after(mut self, end: End, complete: impl FnOnce(End) -> End) -> Result<End, Stop> {
        let is_fault = end.error.is_some() && !end.turned_down && !end.skipped;
        let is_due = self.wants_output_shown || (is_fault && self.gate.brakes.hold_on_error());
        let mut edit = None;
        if is_due && !self.gate.cancel.is_cancelled() {
            // The effect has happened, so it is logged even if the run is cancelled now.
            self.if_stopped = Some(end.clone());
            edit = self.pause(Pause::After, Some(&end)).await?.edit;
        }
        let end = complete(match edit {
            Some(edit) => self.replace(end, edit)?,
            None => end,
        });
        self.if_stopped = None;
        self.gate.record(&self.path, Body::End(end.clone()))?;
        Ok(end)
    }

    /// The End of a step that has run, with the user's output in the place of its own.
    pub fn replace(&mut self, end: End, edit: Edit) -> Result<End> {
        self.amend(&self.name.clone(), Source::Edited, self.action.clone())?;
        let replaced = end.replaced.clone().unwrap_or_else(|| end.output().into());
        Ok(edited(End { replaced: Some(replaced), ..end }, edit))
    }

    /// The End of a step whose output the user gives, so that nothing runs.
    pub fn skip(&mut self, edit: Edit, replaced: Option<Output>) -> Result<End> {
        let source = if self.source == Source::Human { Source::Human } else { Source::Edited };
        let mut action = self.action.clone();
        if let Action::Model(input) = &mut action {
            (input.sent, input.endpoint) = (None, None);
        }
        self.amend(&self.name.clone(), source, action)?;
        self.wants_output_shown = false;
        Ok(edited(End { skipped: true, replaced: replaced.map(Box::new), ..End::default() }, edit))
    }

    /// `end` is what the effect has come to, if it has happened.
    pub async fn pause(&mut self, pause: Pause, end: Option<&End>) -> Result<Order, Stop> {
        let gate = self.gate;
        let output = end.map(End::output).unwrap_or_default();
        let ending = end.map(|end| StepEnding::of(end, &self.action, self.source));
        let waiting = Waiting {
            pause,
            editable: self.editable.clone(),
            has_model: gate.setup.model.is_some(),
        };
        loop {
            let order = gate.user.expect_order(&gate.run, &self.path, waiting.clone());
            gate.record(&self.path, Body::Pause { pause, output: output.clone(), ending })?;
            let order = gate.cancel.run_until_cancelled(order).await.and_then(Result::ok);
            // Getting another model ready is part of the pause, and no working time.
            let handed_over = match order.as_ref().and_then(|order| order.handover.clone()) {
                Some(handover) => gate.hand_over(handover).await,
                None => Ok(()),
            };
            gate.record(&self.path, Body::Resume)?;
            let order = order.ok_or(Stop::Cancelled)?;
            if let Err(Stop::Failed(problem)) = handed_over {
                let text = format!("The other model cannot take over. {problem}");
                gate.record(&self.path, Body::Note { text })?;
                continue;
            }
            handed_over?;
            gate.brakes.set_stepping(order.pace != Pace::Continue);
            self.wants_output_shown = order.pace == Pace::Output;
            return Ok(order);
        }
    }
}

impl Drop for Effect<'_> {
    fn drop(&mut self) {
        // If the log cannot be written, the run's next write reports it.
        self.if_stopped.take().map(|end| self.gate.record(&self.path, Body::End(end)));
    }
}

/// `end`, with the output that `edit` gives.
fn edited(end: End, edit: Edit) -> End {
    let usage = end.reply.as_ref().map(|reply| reply.usage).unwrap_or_default();
    let mut end = End { stopped: false, cancelled: false, turned_down: false, ..end };
    (end.reply, end.result, end.error) = (None, None, None);
    match edit {
        Edit::Reply { text, reasoning, tool_calls } => {
            let tool_calls =
                tool_calls.into_iter().map(|call| ToolCall { id: new_call_id(), ..call }).collect();
            end.reply = Some(Reply { text, reasoning, tool_calls, usage, ..Reply::default() });
        }
        Edit::Result { value } => end.result = Some(value),
        Edit::Error { message } => end.error = Some(Problem::without_remedy(message)),
        Edit::Messages { .. } | Edit::Arguments { .. } | Edit::Code { .. } => {}
    }
    end
}
