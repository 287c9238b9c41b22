use std::fmt::Display;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// An error for people: what went wrong, and what to do about it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Problem {
    pub cause: String,
    /// Empty when there is nothing for the reader to do, as when a tool refuses a model's call.
    pub remedy: String,
}

impl Problem {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into() }
    }

    pub fn without_remedy(cause: impl Into<String>) -> Self {
        Self::new(cause, "")
    }

    /// Puts what the problem is about before its cause.
    pub fn about(self, subject: &str) -> Self {
        Self { cause: format!("{subject}: {}", self.cause), ..self }
    }
}

impl Display for Problem {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.remedy.is_empty() {
            write!(out, "{}", self.cause)
        } else {
            write!(out, "{} {}", self.cause, self.remedy)
        }
    }
}

impl std::error::Error for Problem {}

/// Makes a problem of another library's error.
pub trait OrProblem<T> {
    /// The cause reads "`what`: the error."
    fn or_problem(self, what: impl Display, remedy: impl Into<String>) -> Result<T>;
}

impl<T, E: Display> OrProblem<T> for Result<T, E> {
    fn or_problem(self, what: impl Display, remedy: impl Into<String>) -> Result<T> {
        self.map_err(|error| Problem::new(format!("{what}: {error}."), remedy))
    }
}

pub type Result<T, E = Problem> = std::result::Result<T, E>;
