//! The stages of a workflow. `bots/workflow.rs` runs them.

use std::cmp::Reverse;

use itertools::Itertools;
use passlight_trace::{Author, StageOutline, StageShape};
use serde_json::{Map, Value};

use super::Values;
use crate::gate::{Briefing, Stop};
use crate::text::form::Form;

type Fields = Map<String, Value>;

pub struct Workflow {
    pub stages: Vec<Stage>,
    /// A template for what the judge reads, if that is not the answer itself.
    pub claim: Option<String>,
    /// A template for the answer, if no stage gives one.
    pub answer: Option<String>,
}

impl Workflow {
    pub fn claim_of(&self, values: &Values) -> Option<String> {
        self.claim.as_ref().map(|claim| values.render(claim).unwrap_or_default())
    }
}

pub struct Stage {
    pub name: String,
    pub condition: Option<Condition>,
    pub work: Work,
}

pub struct Condition {
    /// The stage is skipped unless this expression is true.
    pub when: String,
    /// Why it was skipped, in words for a learner.
    pub otherwise: Option<String>,
}

pub enum Work {
    /// The model pulls fields out of the prompt, or out of a `message` that is a template.
    Extract { briefing: Briefing, form: Form, message: Option<String> },
    /// The host calls a tool.
    Tool { tool: String, arguments: Arguments, save_as: String },
    /// The model writes text. `message` is a template over the values so far.
    Reply { briefing: Briefing, message: String, save_as: String },
    /// The field `on` is an enum, and each of its values names a stage.
    Route { on: String, routes: Vec<Stage> },
    /// Several calls fill in the same form at once, and the most common reply wins.
    Vote { voters: Vec<(String, Briefing)>, form: Form },
    /// The stages run again until the expression is true.
    Repeat { until: String, most_tries: u32, stages: Vec<Stage> },
}

pub enum Arguments {
    /// Each is a constant, or an expression over the values so far.
    Each(Fields),
    /// One expression that gives them all.
    Whole(String),
}

impl Stage {
    pub fn briefings(&self) -> Vec<&Briefing> {
        match &self.work {
            Work::Extract { briefing, .. } | Work::Reply { briefing, .. } => vec![briefing],
            Work::Tool { .. } => Vec::new(),
            Work::Vote { voters, .. } => voters.iter().map(|(_, briefing)| briefing).collect(),
            Work::Route { routes: stages, .. } | Work::Repeat { stages, .. } => {
                stages.iter().flat_map(Self::briefings).collect()
            }
        }
    }

    pub fn outline(&self) -> StageOutline {
        let of_stages = |stages: &[Self]| {
            stages.iter().map(|stage| (stage.name.clone(), stage.worker())).collect()
        };
        let (shape, (parts, part_workers)) = match &self.work {
            Work::Route { routes, .. } => (StageShape::Route, of_stages(routes)),
            Work::Vote { voters, .. } => (
                StageShape::Vote,
                voters.iter().map(|(name, _)| (name.clone(), Author::Model)).collect(),
            ),
            Work::Repeat { stages, .. } => (StageShape::Repeat, of_stages(stages)),
            _ => Default::default(),
        };
        StageOutline { name: self.name.clone(), worker: self.worker(), shape, parts, part_workers }
    }

    fn worker(&self) -> Author {
        if self.briefings().is_empty() { Author::Tool } else { Author::Model }
    }
}

/// Returns the winner and the tally in words. A voter that never filled in the form abstains.
pub fn count_votes(votes: Vec<Result<Fields, Stop>>) -> Result<(Fields, String), Stop> {
    let mut tally: Vec<(Fields, u32)> = Vec::new();
    for vote in votes.into_iter().filter(|vote| !matches!(vote, Err(Stop::RetryLimit))) {
        let vote = vote?;
        match tally.iter_mut().find(|(other, _)| *other == vote) {
            Some((_, count)) => *count += 1,
            None => tally.push((vote, 1)),
        }
    }
    // The sort is stable, so a tie goes to the earliest voter.
    tally.sort_by_key(|(_, count)| Reverse(*count));
    let name = |fields: &Fields| fields.values().join(" ");
    let counts =
        tally.iter().map(|(fields, count)| format!("{count} for {}", name(fields))).join(", ");
    let is_tie = matches!(&tally[..], [first, second, ..] if first.1 == second.1);
    let (winner, _) = tally.into_iter().next().ok_or(Stop::RetryLimit)?;
    let how = if is_tie { "It is a tie, so the earliest vote wins:" } else { "The winner is" };
    let words = format!("{counts}. {how} {}.", name(&winner));
    Ok((winner, words))
}
