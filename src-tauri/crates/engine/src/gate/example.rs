//! Made-up exchanges that show a small model what is wanted, as a scenario describes them.

use async_trait::async_trait;
use passlight_trace::{Message, Switches};
use serde_json::Value;

use super::Briefing;
use crate::tools::Toolbox;

/// Plays a briefing's examples, and writes them down as messages. An error is why one fails.
#[async_trait]
pub trait Tutor: Sync {
    async fn examples(
        &self,
        briefing: &Briefing,
        tools: &Toolbox,
        switches: &Switches,
        shows_state: bool,
    ) -> Result<Vec<Message>, String>;
}

#[derive(Clone, Default)]
pub struct Example {
    /// In `scenario.toml`.
    pub line: u32,
    pub prompt: String,
    pub workspace: Option<String>,
    /// Whether it is a follow-up, which finds the files and the state that the example before has left.
    pub follows: bool,
    /// An agent's.
    pub calls: Vec<Move>,
    /// The code bot's.
    pub cells: Vec<Cell>,
    /// A planner's plan, then each of its reviews.
    pub plans: Vec<Value>,
    pub thought: String,
    pub reply: String,
}

#[derive(Clone)]
pub enum Move {
    Call {
        thought: String,
        tool: String,
        arguments: Value,
        /// Whether it is there to show an error.
        fails: bool,
    },
    /// Only the done-flag rule has a way to ask.
    Ask { thought: String, question: String, answer: String },
}

#[derive(Clone)]
pub struct Cell {
    pub code: String,
    /// A test runs the code, and holds its output against this.
    pub prints: String,
}
