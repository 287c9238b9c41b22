//! Computes the right answer from a case's facts, and holds a run against it.

mod bill;
mod cloud;
mod commitment;
mod fix_bug;
mod mentions;
mod mood;
mod tidy;
mod trip;
mod weather;

use passlight_trace::{Check, Grade, ToolSpec, Verdict};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::commitment::{Cues, committed};
use crate::money::Amount;
use crate::programs::bill::WorkOutBill;
use crate::programs::trip::PlanTrip;
use crate::tools::weather::GetWeather;
use crate::tools::{Tool, spec_of};
use crate::{Scenario, Workspace, pattern};

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Judge {
    Bill,
    Trip,
    Weather,
    Mood,
    FixBug,
    TidyFiles,
    LaunchServer,
}

impl Judge {
    pub fn facts_spec(self) -> ToolSpec {
        match self {
            Self::Bill => spec_of::<WorkOutBill>(WorkOutBill::NAME),
            Self::Trip => spec_of::<PlanTrip>(PlanTrip::NAME),
            Self::Weather => spec_of::<GetWeather>(GetWeather::NAME),
            Self::Mood => spec_of::<mood::Label>("facts"),
            Self::FixBug => spec_of::<fix_bug::Project>("facts"),
            Self::TidyFiles => spec_of::<tidy::Rule>("facts"),
            Self::LaunchServer => spec_of::<cloud::Needs>("facts"),
        }
    }

    pub fn expectation(self, facts: &Value, scenario: &Scenario) -> Result<Expectation, String> {
        Ok(Expectation(match self {
            Self::Bill => Expected::Says(bill::questions(read(facts)?)?),
            Self::Trip => Expected::Says(trip::questions(read(facts)?)?),
            Self::Weather => Expected::Says(vec![weather::question(read(facts)?)?]),
            Self::Mood => Expected::Says(vec![mood::question(read(facts)?)]),
            Self::FixBug => Expected::Passes(fix_bug::HiddenTests::of(read(facts)?, scenario)?),
            Self::TidyFiles => Expected::Deletes(read::<tidy::Rule>(facts)?.checked()?),
            Self::LaunchServer => Expected::Launches(cloud::Order::for_needs(read(facts)?)?),
        }))
    }
}

fn read<T: DeserializeOwned>(facts: &Value) -> Result<T, String> {
    T::deserialize(facts).map_err(|error| error.to_string())
}

/// The right answer to each thing that a prompt asks.
pub struct Expectation(Expected);

/// A lane that is asked to act is judged by what it did, and not by what it says it did.
enum Expected {
    Says(Vec<Question>),
    Passes(fix_bug::HiddenTests),
    Deletes(tidy::Rule),
    Launches(cloud::Order),
}

/// Reads one answer out of a reply, and checks it.
type Question = Box<dyn Fn(&str) -> Check + Send + Sync>;

/// What a run leaves behind.
#[derive(Default)]
pub struct Evidence {
    pub reply: String,
    pub before: Workspace,
    pub after: Workspace,
    /// What the user answered to the run's questions.
    pub answers: Vec<String>,
    pub had_tools: bool,
    /// A lane that had no way to know is neither right nor wrong.
    pub is_ungrounded: bool,
}

impl Expectation {
    /// `None` if the user's answers have changed the task.
    pub async fn judge(&self, evidence: &Evidence) -> Option<Verdict> {
        let checks = match &self.0 {
            Expected::Says(questions) => {
                questions.iter().map(|question| question(&evidence.reply)).collect()
            }
            Expected::Passes(tests) => vec![tests.check(evidence).await],
            Expected::Deletes(rule) => vec![rule.check(evidence)?],
            Expected::Launches(order) => order.checks(evidence),
        };
        let grade = match checks.iter().all(|check| check.passed) {
            _ if evidence.is_ungrounded => Grade::Ungrounded,
            true => Grade::Correct,
            false => Grade::Wrong,
        };
        Some(Verdict { grade, checks })
    }
}

/// Passes if both read the same.
fn same(label: &str, expected: impl ToString, found: Option<impl ToString>) -> Check {
    let (expected, found) = (expected.to_string(), found.map(|found| found.to_string()));
    Check { label: label.into(), passed: found.as_ref() == Some(&expected), expected, found }
}

/// Asks for a sum of money. Any of `accepted` is right, and the first is shown.
fn how_much(label: &'static str, cues: &'static Cues, accepted: Vec<Amount>) -> Question {
    Box::new(move |reply| {
        let found = committed(reply, mentions::money, cues).map(Amount::rounded_to_cents);
        Check {
            label: label.into(),
            expected: accepted.first().map(|amount| amount.in_dollars()).unwrap_or_default(),
            found: found.map(Amount::in_dollars),
            passed: found.is_some_and(|found| accepted.contains(&found)),
        }
    })
}
