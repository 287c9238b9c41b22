//! Whether a run was right.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a run did or answered, held against what was computed from the facts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Verdict {
    pub grade: Grade,
    /// One for each thing that the prompt asks for, the main one first.
    pub checks: Vec<Check>,
    /// The grade is the user's. The checks are still what the judge made of the run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub decided_by_user: bool,
}

impl Verdict {
    pub fn correct(&self) -> Option<bool> {
        match self.grade {
            Grade::Correct => Some(true),
            Grade::Wrong => Some(false),
            Grade::Unclear | Grade::Ungrounded => None,
        }
    }

    /// With the user's decision, or with `None` the judge's own grade again.
    pub fn decided(verdict: Option<Self>, is_correct: Option<bool>) -> Option<Self> {
        let checks = verdict.map(|verdict| verdict.checks).unwrap_or_default();
        let grade = match is_correct {
            Some(true) => Grade::Correct,
            Some(false) => Grade::Wrong,
            None if checks.is_empty() => return None,
            None => Grade::of(&checks),
        };
        Some(Self { grade, checks, decided_by_user: is_correct.is_some() })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    Correct,
    Wrong,
    /// The reply can be read in more than one way, so it is for the user to decide.
    Unclear,
    /// The answer exists only in sample data that this lane cannot reach.
    Ungrounded,
}

impl Grade {
    /// One check that plainly fails is enough, whatever the others come to.
    pub fn of(checks: &[Check]) -> Self {
        match () {
            () if checks.iter().any(|check| !check.passed && !check.unclear) => Self::Wrong,
            () if checks.iter().any(|check| check.unclear) => Self::Unclear,
            () => Self::Correct,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Check {
    /// Such as "Each person pays".
    pub label: String,
    pub expected: String,
    /// `None` if the reply commits to no one answer.
    pub found: Option<String>,
    pub passed: bool,
    /// It has neither passed nor failed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub unclear: bool,
}

impl Check {
    /// `passed` is `None` if that is unclear.
    pub fn new(
        label: &str,
        expected: impl Into<String>,
        found: Option<String>,
        passed: Option<bool>,
    ) -> Self {
        let (label, expected) = (label.into(), expected.into());
        Self { label, expected, found, passed: passed == Some(true), unclear: passed.is_none() }
    }
}
