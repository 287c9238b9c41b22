//! The judge of a user's own scenario. A right answer is given outright, or computed from the facts.

use std::sync::{Arc, OnceLock};

use jsonschema::Validator;
use passlight_sandbox::Failure;
use serde_json::{Map, Value};

use super::reading::Reading;
use crate::python::functions::PythonFunction;
use crate::text::form::complaints;

/// The fact that gives the right answer outright.
pub const ANSWER_FACT: &str = "answer";

#[derive(Default)]
pub struct OwnJudge {
    pub function: Option<Arc<PythonFunction>>,
    reading: Reading,
    /// Of the facts. One serves all cases.
    validator: OnceLock<Option<Validator>>,
}

pub struct OwnAnswer {
    source: Source,
    pub reading: Reading,
}

enum Source {
    Given(Value),
    Computed(Arc<PythonFunction>, Value),
}

impl OwnJudge {
    pub fn new(function: Option<PythonFunction>, reading: Reading) -> Self {
        Self { function: function.map(Arc::new), reading, validator: OnceLock::new() }
    }

    /// `None` if nothing says what is right.
    pub fn answer_for(&self, facts: &Value) -> Result<Option<OwnAnswer>, String> {
        let mut facts: Map<_, _> = facts.as_object().ok_or("they are not an object")?.clone();
        let source = match (facts.remove(ANSWER_FACT), &self.function) {
            (Some(answer), _) => self.reading.accepts(&answer).map(|()| Source::Given(answer))?,
            (None, None) => return Ok(None),
            (None, Some(function)) if facts.is_empty() && function.needs_arguments() => {
                return Ok(None);
            }
            (None, Some(function)) => {
                facts.retain(|name, _| name != "workspace" || function.takes(name));
                let facts = facts.into();
                let validator = self
                    .validator
                    .get_or_init(|| jsonschema::validator_for(&function.spec.parameters).ok());
                let complaints =
                    validator.as_ref().and_then(|validator| complaints(validator, &facts));
                complaints.map_or(Ok(Source::Computed(function.clone(), facts)), Err)?
            }
        };
        Ok(Some(OwnAnswer { source, reading: self.reading.clone() }))
    }
}

impl OwnAnswer {
    pub async fn value(&self) -> Result<Value, Failure> {
        match &self.source {
            Source::Given(answer) => Ok(answer.clone()),
            Source::Computed(function, facts) => {
                let answer = function.call(facts).await.value?;
                let unusable =
                    |reason| Failure { message: reason, line: Some(function.first_line) };
                self.reading.accepts(&answer).map(|()| answer).map_err(unusable)
            }
        }
    }
}
