//! The words for what was changed in a lane. The command line uses them, and the UI's are generated from them.

use serde::Serialize;
use serde_json::json;

use crate::{Memory, Setup, StopRule, Switches};

/// Each has its value in the place of `{}`.
#[derive(Serialize)]
pub struct ChangeWords {
    tool_protocol: &'static str,
    stop_rule: &'static str,
    references: &'static str,
    tool_off: &'static str,
    memory: &'static str,
    aid_off: &'static str,
    examples: &'static str,
    system_prompt: &'static str,
}

pub const CHANGE_WORDS: ChangeWords = ChangeWords {
    tool_protocol: "{} protocol",
    stop_rule: "stops by {}",
    references: "references",
    tool_off: "no {}",
    memory: "memory {}",
    aid_off: "no {} aid",
    examples: "examples {}",
    system_prompt: "own system prompt",
};

impl Setup {
    /// The switches and system prompts that are not at their defaults.
    pub fn changes(&self) -> Vec<String> {
        let Switches {
            tool_protocol,
            stop_rule,
            references,
            tools_off,
            memory,
            aids_off,
            examples,
        } = &self.switches;
        let words = CHANGE_WORDS;
        let mut changes = Vec::from_iter(tool_protocol.map(|it| filled(words.tool_protocol, it)));
        changes.extend(
            stop_rule.filter(|it| *it != StopRule::default()).map(|it| filled(words.stop_rule, it)),
        );
        changes.extend(references.then(|| words.references.into()));
        changes.extend(tools_off.iter().map(|tool| filled(words.tool_off, tool)));
        changes.extend((*memory != Memory::default()).then(|| filled(words.memory, memory)));
        changes.extend(aids_off.iter().map(|aid| filled(words.aid_off, aid)));
        changes.extend(
            examples.map(|are_on| filled(words.examples, if are_on { "on" } else { "off" })),
        );
        changes.extend((!self.system_prompts.is_empty()).then(|| words.system_prompt.into()));
        changes
    }
}

fn filled(words: &str, value: impl Serialize) -> String {
    words.replace("{}", json!(value).as_str().unwrap_or_default())
}

/// Such as `1 night` or `3 nights`.
pub fn count(number: impl Into<i64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
