//! A lane's state is plain JSON that its tools change. A keeper knows what that JSON means.

mod own;

use passlight_trace::{Sheet, ToolCall};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::own::OwnKeeper;

/// Before any tool has run, the state is null.
pub trait Keeper: Send + Sync {
    fn sheet(&self, state: &Value) -> Sheet;

    /// For programs. `None` while nothing is built.
    fn result(&self, state: &Value) -> Option<Value>;

    /// For a model, so it is short.
    fn in_words(&self, state: &Value) -> String;

    /// The ways in which a call disagrees with what has been said, the first to act on first.
    fn doubts(&self, _call: &ToolCall, _state: &Value, _heard: &Heard) -> Vec<Doubt> {
        Vec::new()
    }

    /// What a reply claims that the state does not hold, if anything.
    fn dispute(&self, _claim: &Claim) -> Option<String> {
        None
    }
}

#[derive(Clone, PartialEq)]
pub enum Doubt {
    /// The call must not run, for this reason.
    Refuse(String),
    /// The host may have missed some wording, so this is only ever a run's first refusal. The model can insist.
    Query(String),
    /// The user's words leave only one value for an argument, so the call runs with that.
    Correct { argument: &'static str, value: Value, why: String },
}

/// All that a model could know from the conversation. It holds no fact of a case.
#[derive(Default)]
pub struct Heard {
    /// This turn's prompt.
    pub prompt: String,
    /// The user's prompts and answers of all turns.
    pub from_user: String,
    /// The state at the turn's beginning, and the tools' results since.
    pub from_tools: String,
    pub errors: String,
}

impl Heard {
    pub fn is_first_turn(&self) -> bool {
        self.from_user.trim() == self.prompt.trim()
    }

    /// An error may list every city or dish, so it makes none of them known.
    pub fn known(&self) -> String {
        format!("{}\n{}", self.from_user, self.from_tools)
    }

    pub fn all(&self) -> String {
        format!("{}\n{}", self.known(), self.errors)
    }
}

/// A reply, and what it can be held against.
pub struct Claim<'a> {
    pub reply: &'a str,
    /// When the bot began.
    pub before: &'a Value,
    pub after: &'a Value,
    pub heard: &'a Heard,
}

/// A stranger's file may hold any state. One that cannot be read counts as empty.
pub fn read<T: DeserializeOwned + Default>(state: &Value) -> T {
    T::deserialize(state).unwrap_or_default()
}
