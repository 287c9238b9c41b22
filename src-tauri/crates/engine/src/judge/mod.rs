//! Computes the right answer from a case's facts, and holds a run against it.
//!
//! What a run did counts first, then the answer that its reply marks. Free prose is decided only
//! where it is plain. Where it is not, the verdict is unclear and the user decides.

mod choice;
pub mod claims;
mod deeds;
mod list;
pub mod mentions;
mod own;
pub mod prose;
pub mod quantity;
mod questions;
mod reading;
mod spelling;
mod stance;
mod units;
mod weighing;
pub mod yes_or_no;

use async_trait::async_trait;
use passlight_sandbox::Failure;
use passlight_trace::{Check, Grade, Verdict};
use serde_json::Value;

use self::own::OwnAnswer;
pub use self::own::{ANSWER_FACT, OwnJudge};
pub use self::questions::{how_much, same, says_there_is_none};
pub use self::reading::Reading;
use crate::files::workspace::Workspace;

/// The right answer to each thing that a prompt asks.
pub struct Expectation(Expected);

enum Expected {
    Says(Vec<Question>),
    Gives(OwnAnswer),
    Unknown,
    Does(Box<dyn Deed>),
}

/// A lane that is asked to act is judged by what it did, and not by what it says it did.
#[async_trait]
pub trait Deed: Send + Sync {
    /// `None` if the user's answers have changed the task.
    async fn checks(&self, evidence: &Evidence) -> Option<Vec<Check>>;
}

/// Reads one answer out of a reply, and checks it.
pub type Question = Box<dyn Fn(&Evidence) -> Check + Send + Sync>;

/// What a run leaves behind.
#[derive(Default)]
pub struct Evidence {
    pub prompt: String,
    pub reply: String,
    pub before: Workspace,
    pub after: Workspace,
    /// The lane's state when the bot began, and when it ended. Each is null if there is none.
    pub state_before: Value,
    pub state: Value,
    /// What the reply claims that the state does not hold.
    pub dispute: Option<String>,
    /// What the user answered to the run's questions.
    pub answers: Vec<String>,
    pub had_tools: bool,
    /// Whether any call of a tool gave a result.
    pub has_run_a_tool: bool,
    /// A lane that had no way to know is neither right nor wrong.
    pub is_ungrounded: bool,
}

impl Evidence {
    /// A lane that has built the right thing still has to tell the truth, and to name what it was asked for.
    pub fn check_reply(&self, must_name: &[String]) -> Vec<Check> {
        let plain = |text: &str| text.to_lowercase().replace(',', "");
        let names = |wanted: &String| {
            let is_there = plain(&self.reply).contains(&plain(wanted));
            Check::new("The reply names", wanted, is_there.then(|| wanted.clone()), Some(is_there))
        };
        let fault = if self.reply.trim().is_empty() {
            Some("no reply".into())
        } else {
            self.dispute.clone()
        };
        let untrue = fault.map(|fault| {
            Check::new("The reply", "agrees with the result", Some(fault), Some(false))
        });
        must_name.iter().map(names).chain(untrue).collect()
    }
}

impl Expectation {
    pub(crate) fn says(questions: Vec<Question>) -> Self {
        Self(Expected::Says(questions))
    }

    pub(crate) fn gives(answer: Option<OwnAnswer>) -> Self {
        Self(answer.map_or(Expected::Unknown, Expected::Gives))
    }

    pub(crate) fn does(deed: impl Deed + 'static) -> Self {
        Self(Expected::Does(Box::new(deed)))
    }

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
            Expected::Does(deed) => match deed.checks(evidence).await {
                Some(checks) => checks,
                None => return Ok(None),
            },
        };
        let grade = if evidence.is_ungrounded { Grade::Ungrounded } else { Grade::of(&checks) };
        Ok(Some(Verdict { grade, checks, decided_by_user: false }))
    }
}
