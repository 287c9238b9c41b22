//! What the app and its worker say to each other, as one line of JSON each.

use passlight_trace::{Problem, PromptToken, ReplyToken, Timing, Usage};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Activity;

/// Starts a job, or with `None` only cancels. Any order ends the job before it.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub number: u64,
    pub job: Option<Job>,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// In pieces, each of which is tokenized alone.
    pub prompt: Vec<String>,
    /// How many of the pieces are instructions and examples, which other prompts will begin with too.
    pub briefing_pieces: usize,
    pub schema: Option<Value>,
    pub temperature: f32,
    pub seed: Option<u32>,
    pub longest_reply: usize,
    /// Some models mark a tool call with one.
    pub shows_control_tokens: bool,
}

/// Sent with the number of the order that it is about.
#[derive(Serialize, Deserialize)]
pub enum News {
    Activity(Activity),
    /// The tokens of each piece of the prompt.
    Prompt(Vec<Vec<PromptToken>>),
    /// Some more tokens, and the characters that they complete.
    Text(String, Vec<ReplyToken>),
    Done {
        usage: Usage,
        cut_off: bool,
        timing: Timing,
    },
    Failed(Problem),
}

/// The worker's first line: what the app needs to write this model's prompts.
#[derive(Default, Serialize, Deserialize)]
pub struct Dialect {
    pub template: String,
    /// Some models have a second template, for when there are tools.
    pub tool_template: Option<String>,
    /// Such as `<|im_start|>`: text that the tokenizer turns into a control token.
    pub control_words: Vec<String>,
    pub beginning: String,
    /// Whether a prompt must start with `beginning`.
    pub needs_beginning: bool,
    pub end_of_turn: String,
    /// The longest context that it was trained on.
    pub trained_tokens: u32,
}
