//! What stands out in a run. These are plain facts, and no judgement.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{Action, Status, Step, StepPath};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Finding {
    pub kind: FindingKind,
    /// Of the tool or the model.
    pub name: String,
    /// In order.
    pub steps: Vec<StepPath>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    /// One tool was called with the same arguments more than once.
    Repeated,
    Failed,
    Unanswered,
    CutOff,
}

impl Finding {
    /// In the order of their first steps. Failures of one tool make one finding, and so on.
    pub fn all_in(steps: &[Step], status: Status) -> Vec<Self> {
        let mut findings: Vec<Self> = Vec::new();
        let mut index_of = HashMap::new();
        for step in steps {
            for (kind, arguments) in kinds_of(step, status) {
                let index = *index_of.entry((kind, &step.name, arguments)).or_insert_with(|| {
                    findings.push(Self { kind, name: step.name.clone(), steps: Vec::new() });
                    findings.len() - 1
                });
                findings[index].steps.push(step.path.clone());
            }
        }
        findings.retain(|finding| finding.kind != FindingKind::Repeated || finding.steps.len() > 1);
        findings
    }

    pub fn sentence(&self) -> String {
        let Self { kind, name, steps } = self;
        let times = if steps.len() == 1 { "once".into() } else { format!("{} times", steps.len()) };
        match kind {
            FindingKind::Repeated => format!("{name} was called {times} with the same arguments."),
            FindingKind::Failed => format!("{name} failed {times}."),
            FindingKind::Unanswered => format!("{name} was left without a result {times}."),
            FindingKind::CutOff => format!("A reply of {name} was cut off {times}."),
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
        (FindingKind::CutOff, step.reply.as_ref().is_some_and(|reply| reply.cut_off)),
    ];
    kinds.extend(facts.into_iter().filter(|fact| fact.1).map(|(kind, _)| (kind, String::new())));
    kinds
}
