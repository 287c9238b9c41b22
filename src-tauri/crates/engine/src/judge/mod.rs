//! Computes the right answer from a case's facts, and holds a run against it.
//!
//! What a run did counts first, then the answer that its reply marks. Free prose is decided only
//! where it is plain. Where it is not, the verdict is unclear and the user decides.

mod bill;
mod bundled;
mod choice;
mod claims;
mod cloud;
mod deeds;
mod fix_bug;
mod list;
mod mentions;
mod mood;
mod own;
mod prose;
mod quantity;
mod reading;
mod spelling;
mod stance;
mod tidy;
mod trip;
mod units;
mod weather;
mod weighing;
mod yes_or_no;

use std::sync::LazyLock;

use passlight_sandbox::Failure;
use passlight_trace::{Check, Grade, ToolSpec, Verdict};
use regex::Regex;
use rust_decimal::Decimal;
use serde_json::{Value, json};

pub use self::bundled::BundledJudge;
use self::claims::Cues;
use self::own::OwnAnswer;
pub use self::own::{ANSWER_FACT, OwnJudge};
use self::prose::{Prose, marked_answer};
use self::quantity::Quantity;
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
type Question = Box<dyn Fn(&Evidence) -> Check + Send + Sync>;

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
    /// Whether any call of a tool gave a result.
    pub has_run_a_tool: bool,
    /// A lane that had no way to know is neither right nor wrong.
    pub is_ungrounded: bool,
}

impl Expectation {
    pub fn is_unknown(&self) -> bool {
        matches!(self.0, Expected::Unknown)
    }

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
            Expected::Gives(answer) => vec![answer.reading.check(&answer.value().await?, evidence)],
            Expected::Says(questions) => {
                questions.iter().map(|question| question(evidence)).collect()
            }
            Expected::Passes(tests) => vec![tests.check(evidence).await],
            Expected::Deletes(rule) => match rule.check(evidence) {
                Some(check) => vec![check],
                None => return Ok(None),
            },
            Expected::Launches(order) => order.checks(evidence),
        };
        let grade = if evidence.is_ungrounded { Grade::Ungrounded } else { Grade::of(&checks) };
        Ok(Some(Verdict { grade, checks, decided_by_user: false }))
    }
}

/// Passes if both read the same.
fn same(label: &str, expected: impl ToString, found: Option<impl ToString>) -> Check {
    let (expected, found) = (expected.to_string(), found.map(|found| found.to_string()));
    let passed = found.as_ref() == Some(&expected);
    Check::new(label, expected, found, Some(passed))
}

/// Asks for a sum of money. Any of `accepted` is right, and the first is shown.
fn how_much(
    label: &'static str,
    cues: &'static LazyLock<Cues>,
    accepted: Vec<Amount>,
    on_the_way: Vec<Decimal>,
) -> Question {
    Box::new(move |evidence| {
        let quantity = Quantity {
            label,
            right: accepted.first().copied().unwrap_or_default().0,
            is_right: &|found| accepted.contains(&Amount::rounded_to_cents(found)),
            show: &|found| Amount(found).in_dollars(),
            find: mentions::money,
            cues,
            on_the_way: &on_the_way,
        };
        quantity.check(evidence)
    })
}

/// Asks for something that does not exist. To admit that is right, and to name one is to make it up.
/// A reply that does both is unclear, unless it offers the other thing "instead".
fn says_there_is_none(
    label: &str,
    expected: &str,
    admission: &Regex,
    named_in: impl Fn(&str) -> Option<String>,
    Evidence { reply, .. }: &Evidence,
) -> Check {
    let read = |text: &str| {
        let text = Prose::of(text).text;
        let about_other_things =
            pattern!(r"\bno (?:direct|non-?stop|stops?|rain|snow|wind|checked)\b");
        let is_negated = prose::is_negated(&about_other_things.replace_all(&text, ""));
        let admitted = admission.find(&text).map(|admitted| admitted.end());
        let is_an_offer = |at: usize| {
            named_in(&text[..at]).is_none()
                && pattern!(r"\b(?:instead|alternatively)\b").is_match(&text[at..])
        };
        (
            admitted.is_some(),
            named_in(&text).filter(|_| !admitted.is_some_and(is_an_offer)),
            is_negated,
        )
    };
    let marked = marked_answer(reply).map(|marked| read(&marked));
    let marked = marked.filter(|(admits, named, _)| *admits || named.is_some());
    let (found, passed) = match marked.unwrap_or_else(|| read(reply)) {
        (true, None, _) => (Some(expected.into()), Some(true)),
        (false, named, false) if named.is_some() || reply.trim().is_empty() => (named, Some(false)),
        (_, named, _) => (named, None),
    };
    Check::new(label, expected, found, passed)
}
