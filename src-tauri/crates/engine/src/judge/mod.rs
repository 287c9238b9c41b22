//! Computes the right answer from a case's facts, and holds a reply against it.

mod bill;
mod commitment;
mod mentions;
mod trip;

use passlight_trace::{Check, Grade, Verdict};
use serde::Deserialize;
use serde_json::Value;

use self::commitment::{Cues, committed};
use crate::money::Amount;

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Judge {
    Bill,
    Trip,
}

impl Judge {
    pub fn expectation(self, facts: &Value) -> Result<Expectation, String> {
        let unfit = |error: serde_json::Error| error.to_string();
        let questions = match self {
            Self::Bill => bill::questions(Deserialize::deserialize(facts).map_err(unfit)?)?,
            Self::Trip => trip::questions(Deserialize::deserialize(facts).map_err(unfit)?)?,
        };
        Ok(Expectation { questions })
    }
}

/// The right answer to each thing that a prompt asks.
pub struct Expectation {
    questions: Vec<Question>,
}

/// Reads one answer out of a reply, and checks it.
type Question = Box<dyn Fn(&str) -> Check + Send + Sync>;

impl Expectation {
    /// A lane that is not grounded had no way to know, so it is neither right nor wrong.
    pub fn judge(&self, reply: &str, is_grounded: bool) -> Verdict {
        let checks: Vec<Check> = self.questions.iter().map(|question| question(reply)).collect();
        let grade = match checks.iter().all(|check| check.passed) {
            _ if !is_grounded => Grade::Ungrounded,
            true => Grade::Correct,
            false => Grade::Wrong,
        };
        Verdict { grade, checks }
    }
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

/// A regular expression that ignores case and is compiled on first use.
macro_rules! pattern {
    ($($source:expr),+ $(,)?) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(concat!("(?i)", $($source),+)).expect("the pattern is valid")
        });
        &*COMPILED
    }};
}
use pattern;
