//! The judge of a user's own scenario. A right answer is given outright, or computed from the facts.

use passlight_sandbox::Failure;
use serde_json::{Map, Value};

use super::reading::Reading;
use crate::form::complaints;
use crate::functions::PythonFunction;

/// The fact that gives the right answer outright.
pub const ANSWER_FACT: &str = "answer";

#[derive(Default)]
pub struct OwnJudge {
    pub function: Option<Box<PythonFunction>>,
    pub reading: Reading,
}

pub struct OwnAnswer {
    source: Source,
    pub reading: Reading,
}

enum Source {
    Given(Value),
    Computed(Box<PythonFunction>, Value),
}

impl OwnJudge {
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
                let (facts, schema) = (facts.into(), &function.spec.parameters);
                let validator =
                    jsonschema::validator_for(schema).map_err(|error| error.to_string())?;
                complaints(&validator, &facts)
                    .map_or(Ok(Source::Computed(function.clone(), facts)), Err)?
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
