#![allow(clippy::unwrap_used)]

mod aids;
mod bots;
mod conversations;
mod dice;
mod forks;
mod holiday;
mod own;
mod pauses;
mod planner;
mod receipt;
mod receipt_aids;
mod receipt_notes;
mod replay;
mod replies;
mod right_calls;
mod scenarios;
mod source;
mod stages;
mod switches;
mod tools;
mod trial;
mod verdicts;

use passlight_engine::Bot;
use passlight_models::Scripted;
use passlight_trace::{Reply, Result, ToolCall};
use serde_json::Value;

use self::trial::{Ran, Trial};

const MAX_PASSES: u32 = 5;

fn says(text: &str) -> Result<Reply> {
    Ok(Reply { text: text.into(), ..Reply::default() })
}

fn writes(json: Value) -> Result<Reply> {
    says(&json.to_string())
}

fn calls(tool: &str, arguments: Value) -> Result<Reply> {
    let call = ToolCall { id: format!("id_{tool}"), name: tool.into(), arguments };
    Ok(Reply { tool_calls: vec![call], ..Reply::default() })
}

async fn run(bot: Bot, scenario: &str, replies: impl IntoIterator<Item = Result<Reply>>) -> Ran {
    Trial::of(bot, scenario).run(replies).await
}

async fn run_case(bot: Bot, scenario: &str, case: Option<&str>, model: Scripted) -> Ran {
    Trial::of_case(bot, scenario, case).on(model).await
}
