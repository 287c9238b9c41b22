//! The way that a run took, without its values. Runs that took the same way have equal routes.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Action, GroupRole, Step, StepPath};

/// No diagram can show more, and a run may have thousands.
const MOST_STOPS: usize = 100;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Route {
    pub stops: Vec<RouteStop>,
    /// Whether the run went on after the last of them.
    pub goes_on: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct RouteStop {
    pub kind: StopKind,
    /// The tool's, or that of the stage or phase that called the model.
    pub name: Option<String>,
    pub failed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum StopKind {
    Model,
    Tool,
    Code,
    Ask,
}

impl Route {
    pub fn of(steps: &[Step]) -> Self {
        let is_named_group = |step: &&Step| {
            matches!(step.action, Action::Group { role: GroupRole::Stage | GroupRole::Phase, .. })
        };
        let groups: HashMap<&StepPath, &String> =
            steps.iter().filter(is_named_group).map(|step| (&step.path, &step.name)).collect();
        let stop = |step: &Step| {
            let (kind, name) = match step.action {
                Action::Model(_) if !step.turned_down => {
                    (StopKind::Model, step.path.parent().and_then(|at| groups.get(&at).copied()))
                }
                Action::Tool { .. } => (StopKind::Tool, Some(&step.name)),
                Action::Code { .. } => (StopKind::Code, None),
                Action::Ask { .. } => (StopKind::Ask, None),
                _ => return None,
            };
            Some(RouteStop { kind, name: name.cloned(), failed: step.error.is_some() })
        };
        // By path, because the order of parallel steps in time is chance.
        let mut in_order: Vec<&Step> = steps.iter().collect();
        in_order.sort_by_cached_key(|step| step.path.numbers().collect::<Vec<_>>());
        let mut stops = in_order.into_iter().filter_map(stop);
        Self { stops: stops.by_ref().take(MOST_STOPS).collect(), goes_on: stops.next().is_some() }
    }
}

impl std::fmt::Display for Route {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let words = |RouteStop { kind, name, failed }: &RouteStop| {
            let usual = match kind {
                StopKind::Model => "model",
                StopKind::Tool => "tool",
                StopKind::Code => "code",
                StopKind::Ask => "question",
            };
            format!(
                "{}{}",
                name.as_deref().unwrap_or(usual),
                if *failed { " (failed)" } else { "" }
            )
        };
        let stops = self.stops.iter().map(words).chain(self.goes_on.then(|| "…".into()));
        out.pad(&stops.collect::<Vec<_>>().join(" → "))
    }
}
