//! "Is this an agent?" Holds a run against five things that people mean by the word.

mod rules;

use itertools::Itertools;
use passlight_trace::{Run, Step, StepPath};
use serde::Serialize;
use ts_rs::TS;

use self::rules::Trace;

#[derive(Debug, Serialize, TS)]
pub struct Hearing {
    /// From the least demanding definition to the most.
    pub rulings: Vec<Ruling>,
    pub definitions_disagree: bool,
    pub summary: String,
}

#[derive(Debug, Serialize, TS)]
pub struct Ruling {
    /// It completes "An agent is something that…".
    pub definition: String,
    #[serde(flatten)]
    pub finding: Grounds,
}

#[derive(Debug, Serialize, TS)]
pub struct Grounds {
    pub holds: Holds,
    pub reason: String,
    /// The step that shows it. `None` if the point is that there is no such step.
    pub step: Option<StepPath>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display, TS)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Holds {
    Yes,
    /// People who share this definition would argue about it.
    Partly,
    No,
    /// The trace does not say.
    Unknown,
}

impl Hearing {
    pub fn of(run: &Run, steps: &[Step]) -> Self {
        let trace = Trace { run, steps };
        let rulings = [
            ("gives structured output", trace.gives_structured_output()),
            ("acts on the outside world", trace.acts_on_the_world()),
            ("chooses its own steps", trace.chooses_its_steps()),
            ("loops until it is done", trace.loops_until_done()),
            ("plans", trace.plans()),
        ]
        .map(|(definition, finding)| Ruling { definition: definition.into(), finding });
        let count = |holds| rulings.iter().filter(|ruling| ruling.finding.holds == holds).count();
        let (yes, no) = (count(Holds::Yes), count(Holds::No));
        let definitions_disagree = yes > 0 && no > 0;
        let summary = match (yes, no) {
            (5, _) => "All five definitions call this an agent.".into(),
            (_, 5) => "None of the five definitions calls this an agent.".into(),
            _ => {
                let start = if definitions_disagree {
                    "The definitions disagree"
                } else {
                    "It is not clear-cut"
                };
                let answers = [Holds::Yes, Holds::Partly, Holds::No, Holds::Unknown];
                let given = answers.into_iter().filter(|holds| count(*holds) > 0);
                let parts = given.map(|holds| format!("{} {holds}", count(holds))).join(", ");
                format!("{start}: {parts}.")
            }
        };
        Self { rulings: rulings.into(), definitions_disagree, summary }
    }
}
