//! Each definition, answered from what a run did and never from its bot's name.

use std::collections::HashMap;

use passlight_engine::{Reach, Scenario, reach_of};
use passlight_trace::{Action, Author, GroupRole, Run, Status, Step, StopReason};
use serde_json::Value;

use super::{Grounds, Holds};

/// What other tools call the tool that keeps their list of tasks, in lower case and without `_`.
const PLANNING_TOOLS: [&str; 5] =
    ["todowrite", "writetodos", "updateplan", "taskcreate", "exitplanmode"];

pub struct Trace<'a> {
    pub run: &'a Run,
    pub steps: &'a [Step],
}

fn found(holds: Holds, reason: impl Into<String>, step: Option<&Step>) -> Grounds {
    Grounds { holds, reason: reason.into(), step: step.map(|step| step.path.clone()) }
}

impl Trace<'_> {
    pub fn gives_structured_output(&self) -> Grounds {
        let replies = || self.model_calls().filter_map(|step| Some((step, step.reply.as_ref()?)));
        let is_object =
            |text: &str| serde_json::from_str(text).is_ok_and(|json: Value| json.is_object());
        if let Some((step, _)) = replies().find(|(_, reply)| is_object(&reply.text)) {
            found(Holds::Yes, "The model's reply is JSON, which code can read.", Some(step))
        } else if let Some((step, _)) = replies().find(|(_, reply)| !reply.tool_calls.is_empty()) {
            found(Holds::Yes, "A tool call is structured output: a name and arguments.", Some(step))
        } else if let Some(cell) = self.first(|action| matches!(action, Action::Code { .. })) {
            found(Holds::Yes, "The model wrote code, which the host can run.", Some(cell))
        } else if let Some((step, _)) = replies().last() {
            found(Holds::No, "The model wrote only free text.", Some(step))
        } else if let Some(call) = self.model_calls().last() {
            found(Holds::Unknown, "The trace holds no reply of the model.", Some(call))
        } else {
            self.without_a_model()
        }
    }

    pub fn acts_on_the_world(&self) -> Grounds {
        let has_run = |step: &&Step| step.error.is_none() && !step.skipped && !step.is_unanswered();
        let ran: Vec<&Step> = self.tool_calls().filter(has_run).collect();
        // Another agent's tool, or a user's, may share a name with one of ours, and do something else.
        let are_ours = Scenario::is_bundled(&self.run.setup.scenario);
        let mut reaches = HashMap::new();
        for step in &ran {
            reaches.entry(&step.name).or_insert_with(|| reach_of(&step.name).filter(|_| are_ours));
        }
        let first_that = |reach| ran.iter().copied().find(|step| reaches[&step.name] == reach);
        let of_tool = |holds, step: &Step, what: &str| {
            found(holds, format!("{} {what}", step.name), Some(step))
        };

        if let Some(step) = first_that(Some(Reach::Changes)) {
            of_tool(Holds::Yes, step, "changed something, here in a simulated world.")
        } else if let Some(step) = first_that(None) {
            of_tool(Holds::Unknown, step, "ran, but the trace does not say what that tool touches.")
        } else if let Some(step) = first_that(Some(Reach::Reads)) {
            of_tool(Holds::Partly, step, "looked something up, but nothing was changed.")
        } else if let Some(step) = first_that(Some(Reach::Computes)) {
            of_tool(Holds::No, step, "only calculates. Nothing outside was read or changed.")
        } else if let Some(step) = self.tool_calls().next() {
            of_tool(Holds::No, step, "was asked for, but no call went through.")
        } else {
            found(Holds::No, "No tool ran.", self.model_calls().last())
        }
    }

    pub fn chooses_its_steps(&self) -> Grounds {
        let is_models_choice = |action: &Action| match action {
            Action::Tool { decided_by, .. } => *decided_by == Author::Model,
            _ => matches!(action, Action::Code { .. } | Action::Plan { .. } | Action::Ask { .. }),
        };
        let was_offered_tools =
            |action: &Action| matches!(action, Action::Model(input) if input.tools.is_some());
        if let Some(step) = self.first(is_models_choice) {
            found(Holds::Yes, "This step happened because the model asked for it.", Some(step))
        } else if let Some(step) = self.first(was_offered_tools) {
            found(Holds::Partly, "The model was offered tools, and asked for none.", Some(step))
        } else if self.model_calls().next().is_none() {
            self.without_a_model()
        } else if let Some(step) = self.first(|action| matches!(action, Action::Decide { .. })) {
            let reason = "The model's replies decide among ways that the host's code laid down.";
            found(Holds::Partly, reason, Some(step))
        } else {
            let step = self.tool_calls().next().or(self.model_calls().next());
            found(Holds::No, "The host's code chose every step.", step)
        }
    }

    pub fn loops_until_done(&self) -> Grounds {
        use StopReason::{DoneFlag, FinishTool, NoCode, NoToolCall, PlanDone};
        let Some(last) = self.model_calls().last() else { return self.without_a_model() };
        let is_group = |wanted, least| move |action: &Action| matches!(action, Action::Group { role, number } if *role == wanted && *number >= least);
        let is_review =
            |step: &&Step| is_group(GroupRole::Phase, 1)(&step.action) && step.name == "iterate";
        let went_round = self.first(is_group(GroupRole::Pass, 2)).is_some()
            || self.steps.iter().any(|step| is_review(&step));
        let outcome = &self.run.outcome;
        let stopped_itself = match outcome.stop_reason {
            // Another tool's trace names no reason, so its last reply has to tell.
            _ if self.run.setup.imported.is_some() => {
                outcome.status == Status::Finished
                    && last.reply.as_ref().is_some_and(|reply| reply.tool_calls.is_empty())
            }
            reason => {
                matches!(reason, Some(NoToolCall | NoCode | FinishTool | DoneFlag | PlanDone))
            }
        };
        let (holds, reason) = match (went_round, stopped_itself) {
            (true, true) => {
                (Holds::Yes, "The model saw results, was called again, and chose when to stop.")
            }
            (true, false) => (
                Holds::Partly,
                "It looped, but the trace does not end with the model saying that it is done.",
            ),
            (false, true) if self.run.setup.imported.is_none() => {
                (Holds::Partly, "It could have looped, but the model stopped after one pass.")
            }
            _ if self.first(is_group(GroupRole::Try, 2)).is_some() => (
                Holds::Partly,
                "A stage was repeated, but the host's check decided when it was done.",
            ),
            _ => (Holds::No, "The model was never asked what to do next."),
        };
        found(holds, reason, Some(last))
    }

    pub fn plans(&self) -> Grounds {
        let keeps_a_list = |step: &&Step| {
            PLANNING_TOOLS.contains(&step.name.to_lowercase().replace('_', "").as_str())
        };
        let has_reasoned = |step: &&Step| {
            step.reply.as_ref().is_some_and(|reply| !reply.reasoning.trim().is_empty())
        };
        if let Some(step) = self.first(|action| matches!(action, Action::Plan { .. })) {
            let reason = "The model wrote a plan of tasks, and the host followed it.";
            found(Holds::Yes, reason, Some(step))
        } else if let Some(step) = self.tool_calls().find(keeps_a_list) {
            let reason = format!("The model wrote down a plan with {}.", step.name);
            found(Holds::Yes, reason, Some(step))
        } else if let Some(step) = self.model_calls().find(has_reasoned) {
            let reason = "The model reasoned first, but wrote no plan for the host to follow.";
            found(Holds::Partly, reason, Some(step))
        } else if let Some(step) = self.model_calls().next() {
            found(Holds::No, "No step holds a plan.", Some(step))
        } else {
            self.without_a_model()
        }
    }

    fn without_a_model(&self) -> Grounds {
        found(Holds::No, "No model was called.", self.tool_calls().next())
    }

    fn first(&self, is_wanted: impl Fn(&Action) -> bool) -> Option<&Step> {
        self.steps.iter().find(|step| is_wanted(&step.action))
    }

    fn model_calls(&self) -> impl Iterator<Item = &Step> {
        self.steps
            .iter()
            .filter(|step| matches!(step.action, Action::Model(_)) && !step.turned_down)
    }

    fn tool_calls(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| matches!(step.action, Action::Tool { .. }))
    }
}
