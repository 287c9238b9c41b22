//! What stands out in a run. These are plain facts, and no judgement.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::faulty_reply;
use crate::{Action, Status, Step, StepPath};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Finding {
    pub kind: FindingKind,
    /// Of the tool or the model. For a dispute, what is disputed.
    pub name: String,
    /// In order.
    pub steps: Vec<StepPath>,
    /// What to do about it, if the fault is in how the model is served or asked.
    pub remedy: Option<&'static str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    /// One tool was called with the same arguments more than once.
    Repeated,
    Failed,
    Unanswered,
    CutOff,
    /// A reply wrote out a tool call as text, so nothing ran.
    CallAsText,
    /// The call stands in the reply's reasoning, so nothing ran.
    CallInReasoning,
    /// A reply has no text and no call.
    EmptyReply,
    /// A reply says that it used a tool which was never called.
    ClaimedCall,
    /// The answer claims something that the lane's state does not hold.
    Disputed,
}

impl FindingKind {
    fn remedy(self) -> Option<&'static str> {
        match self {
            Self::CallAsText => Some(
                "The server did not parse the model's call. Turn on its tool-call parser, or set the tool protocol to prompt.",
            ),
            Self::CallInReasoning => Some(
                "The server looks for calls only after the reasoning. Turn the model's thinking off, or set the tool protocol to prompt.",
            ),
            Self::EmptyReply => Some(
                "Run that step again. If the model only reasoned, give it room for a longer reply or turn its thinking off.",
            ),
            Self::ClaimedCall => Some(
                "The result that it gives is the model's own. Tell it in the system prompt to call the tool, or use a stronger model.",
            ),
            Self::Disputed => Some("Go by the result. A reply is only text, and changes nothing."),
            Self::Repeated | Self::Failed | Self::Unanswered | Self::CutOff => None,
        }
    }
}

impl Finding {
    /// In the order of their first steps. Failures of one tool make one finding, and so on.
    pub fn all_in(steps: &[Step], status: Status) -> Vec<Self> {
        let mut findings: Vec<Self> = Vec::new();
        let mut index_of = HashMap::new();
        let mut called = HashSet::new();
        let remembers = steps.iter().any(|step| matches!(step.action, Action::Recall(_)));
        for step in steps {
            called.extend(matches!(step.action, Action::Tool { .. }).then_some(step.name.as_str()));
            let of_reply =
                faulty_reply::kind_of(step, &called, remembers).map(|kind| (kind, String::new()));
            for (kind, arguments) in kinds_of(step, status).into_iter().chain(of_reply) {
                let index = *index_of.entry((kind, &step.name, arguments)).or_insert_with(|| {
                    let name =
                        if let Action::Dispute { text } = &step.action { text } else { &step.name };
                    let (name, remedy) = (name.clone(), kind.remedy());
                    findings.push(Self { kind, name, steps: Vec::new(), remedy });
                    findings.len() - 1
                });
                findings[index].steps.push(step.path.clone());
            }
        }
        findings.retain(|finding| finding.kind != FindingKind::Repeated || finding.steps.len() > 1);
        findings
    }

    pub fn sentence(&self) -> String {
        let Self { kind, name, steps, .. } = self;
        let times = if steps.len() == 1 { "once".into() } else { format!("{} times", steps.len()) };
        match kind {
            FindingKind::Repeated => format!("{name} was called {times} with the same arguments."),
            FindingKind::Failed => format!("{name} failed {times}."),
            FindingKind::Unanswered => format!("{name} was left without a result {times}."),
            FindingKind::CutOff => format!("A reply of {name} was cut off {times}."),
            FindingKind::CallAsText => {
                format!("{name} wrote a tool call as text {times}, so no tool ran.")
            }
            FindingKind::CallInReasoning => {
                format!("{name} wrote a tool call inside its reasoning {times}, so no tool ran.")
            }
            FindingKind::Disputed => name.clone(),
            FindingKind::EmptyReply => format!("{name} gave an empty reply {times}."),
            FindingKind::ClaimedCall => {
                format!("{name} claimed {times} to have used a tool that was never called.")
            }
        }
    }
}

/// Every tool call may turn out to be repeated.
fn kinds_of(step: &Step, status: Status) -> Vec<(FindingKind, String)> {
    let mut kinds = Vec::new();
    if let Action::Tool { arguments, .. } = &step.action
        && *arguments != Value::Null
    {
        let mut arguments = arguments.clone();
        arguments.sort_all_objects();
        kinds.push((FindingKind::Repeated, arguments.to_string()));
    }
    let is_call = matches!(step.action, Action::Tool { .. } | Action::Model(_));
    let never_ended = is_call && step.duration_ms.is_none() && status != Status::Running;
    let is_group = matches!(step.action, Action::Group { .. });
    let facts = [
        (FindingKind::Failed, step.error.is_some() && !step.turned_down && !is_group),
        (FindingKind::Unanswered, never_ended || step.is_unanswered()),
        (FindingKind::Disputed, matches!(step.action, Action::Dispute { .. })),
        (FindingKind::CutOff, step.reply.as_ref().is_some_and(|reply| reply.cut_off)),
    ];
    kinds.extend(facts.into_iter().filter(|fact| fact.1).map(|(kind, _)| (kind, String::new())));
    kinds
}
