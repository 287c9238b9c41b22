//! Computes the right answer from a case's facts, and holds a run against it.

mod bill;
mod bundled;
mod cloud;
mod commitment;
mod fix_bug;
mod mentions;
mod mood;
mod own;
mod reading;
mod tidy;
mod trip;
mod weather;

use passlight_sandbox::Failure;
use passlight_trace::{Check, Grade, ToolSpec, Verdict};
use serde_json::{Value, json};

pub use self::bundled::BundledJudge;
use self::commitment::{Cues, committed};
use self::own::OwnAnswer;
pub use self::own::{ANSWER_FACT, OwnJudge};
pub use self::reading::Reading;
use crate::money::Amount;
use crate::{Scenario, Workspace, pattern};

pub enum Judge {
    Bundled(BundledJudge),
    Own(OwnJudge),
}

impl Default for Judge {
    fn default() -> Self {
        Self::Own(OwnJudge::default())
    }
}

impl Judge {
    pub fn facts_spec(&self, scenario: &Scenario) -> ToolSpec {
        let function = match self {
            Self::Bundled(judge) => return judge.facts_spec(),
            Self::Own(judge) => judge.function.as_ref().map(|function| function.spec.clone()),
        };
        let program =
            scenario.designs.program.iter().flat_map(|program| program.toolbox.specs()).next();
        let mut spec = function.or(program).unwrap_or_else(|| ToolSpec {
            name: "facts".into(),
            description: "What the lanes are judged by.".into(),
            parameters: json!({"type": "object", "properties": {}, "required": []}),
        });
        let (facts, workspaces) = (&mut spec.parameters["properties"], scenario.workspace_names());
        if !workspaces.is_empty() {
            facts["workspace"] = json!({"type": "string", "enum": workspaces, "description": "The files to begin with."});
        }
        if matches!(self, Self::Own(OwnJudge { function: None, .. })) {
            facts[ANSWER_FACT] = json!({"type": "string", "description": "The right answer."});
        }
        spec
    }

    pub fn expectation(&self, facts: &Value, scenario: &Scenario) -> Result<Expectation, String> {
        let answer = match self {
            Self::Own(judge) => judge.answer_for(facts)?,
            Self::Bundled(_) if facts.get(ANSWER_FACT).is_some() => {
                OwnJudge::default().answer_for(facts)?
            }
            Self::Bundled(_) if *facts == json!({}) && !Scenario::is_bundled(&scenario.id) => None,
            Self::Bundled(judge) => return judge.expectation(facts, scenario),
        };
        Ok(Expectation(answer.map_or(Expected::Unknown, Expected::Gives)))
    }
}

/// The right answer to each thing that a prompt asks.
pub struct Expectation(Expected);

/// A lane that is asked to act is judged by what it did, and not by what it says it did.
enum Expected {
    Says(Vec<Question>),
    Gives(OwnAnswer),
    Unknown,
    Passes(fix_bug::HiddenTests),
    Deletes(tidy::Rule),
    Launches(cloud::Order),
}

/// Reads one answer out of a reply, and checks it.
type Question = Box<dyn Fn(&str) -> Check + Send + Sync>;

/// What a run leaves behind.
#[derive(Default)]
pub struct Evidence {
    pub prompt: String,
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
    /// `None` unless it is a plain value.
    pub async fn right_answer(&self) -> Result<Option<Value>, Failure> {
        if let Expected::Gives(answer) = &self.0 {
            answer.value().await.map(Some)
        } else {
            Ok(None)
        }
    }

    /// `None` if nothing says what is right, or if the user's answers have changed the task.
    pub async fn judge(&self, evidence: &Evidence) -> Result<Option<Verdict>, Failure> {
        let checks = match &self.0 {
            Expected::Unknown => return Ok(None),
            Expected::Gives(answer) => {
                answer.reading.checks(&answer.value().await?, &evidence.prompt, &evidence.reply)
            }
            Expected::Says(questions) => {
                questions.iter().map(|question| question(&evidence.reply)).collect()
            }
            Expected::Passes(tests) => vec![tests.check(evidence).await],
            Expected::Deletes(rule) => match rule.check(evidence) {
                Some(check) => vec![check],
                None => return Ok(None),
            },
            Expected::Launches(order) => order.checks(evidence),
        };
        let grade = match checks.iter().all(|check| check.passed) {
            _ if evidence.is_ungrounded => Grade::Ungrounded,
            true => Grade::Correct,
            false => Grade::Wrong,
        };
        Ok(Some(Verdict { grade, checks }))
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
