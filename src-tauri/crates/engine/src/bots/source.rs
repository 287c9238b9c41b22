//! A bot's own source, for the view that shows which line took a step.

use std::collections::HashMap;
use std::panic::Location;
use std::path::Path;
use std::sync::LazyLock;

use passlight_trace::{Line, StopReason};
use serde::Serialize;
use sha2::{Digest, Sha256};
use ts_rs::TS;

use super::Bot;

/// The text, with the lines of what is no step. The gate records the line of each step.
#[derive(Debug, Serialize, TS)]
pub struct BotSource {
    pub text: &'static str,
    /// Where the prompt comes in.
    pub start: Option<u32>,
    /// Where a stage is skipped.
    pub skip: Option<u32>,
    /// Where a cell's output goes back to the model.
    pub output: Option<u32>,
    /// Where the bot ends for each reason. For any other, it leaves by the `?` of its last step.
    pub exits: Vec<(StopReason, u32)>,
}

impl Bot {
    pub fn source(self) -> BotSource {
        let number = |piece| self.line_with(piece).map(|line| line.number);
        let exits = [
            (StopReason::LastStep, "StopReason::LastStep"),
            (StopReason::NoToolCall, "StopReason::NoToolCall"),
            (StopReason::NoCode, "StopReason::NoCode"),
            (StopReason::PlanDone, "StopReason::PlanDone"),
            (StopReason::FinishTool, "return Ok(ending)"),
            (StopReason::DoneFlag, "return Ok(ending)"),
            (StopReason::PassLimit, "cx.pass()"),
            (StopReason::TokenBudget, "cx.pass()"),
        ];
        BotSource {
            text: self.source_text(),
            start: ["Values::starting_with(", "cx.stack(", "fn run("].into_iter().find_map(number),
            skip: number("cx.note("),
            output: number("output_message("),
            exits: exits
                .into_iter()
                .filter_map(|(why, piece)| Some((why, number(piece)?)))
                .collect(),
        }
    }

    /// The first line that holds `piece`.
    pub(crate) fn line_with(self, piece: &str) -> Option<Line> {
        let mut lines = self.source_text().lines().zip(1..);
        lines.find(|(text, _)| text.contains(piece)).map(|(_, number)| self.line(number))
    }

    /// Changes with the source, so that a recorded number is never held against another text.
    pub(crate) fn source_version(self) -> &'static str {
        static VERSIONS: LazyLock<HashMap<&str, String>> = LazyLock::new(|| {
            let version = |bot: Bot| hex::encode(&Sha256::digest(bot.source_text())[..3]);
            Bot::ALL.map(|bot| (bot.id(), version(bot))).into()
        });
        &VERSIONS[self.id()]
    }

    fn line(self, number: u32) -> Line {
        Line { bot: self.id().into(), number, version: self.source_version().into() }
    }
}

/// `None` if the caller is in no bot's own file, but in a part that the bot uses.
pub fn line_at(caller: &Location) -> Option<Line> {
    let file = Path::new(caller.file()).with_extension("");
    let is_its_file = |bot: &Bot| file.ends_with(Path::new("bots").join(bot.id()));
    Bot::ALL.into_iter().find(is_its_file).map(|bot| bot.line(caller.line()))
}
