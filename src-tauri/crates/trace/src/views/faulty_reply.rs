//! Spots a reply that looks like an answer, but is a tool call gone astray or no reply at all.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::{Action, FindingKind, Step};

/// The marks with which open models begin a call, or a bare object with a name and arguments.
static CALL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"<\|?(?:tool_call|function_call|tool_calls?_(?:start|begin)|python_tag)\|?>|<function[= ]|\[TOOL_CALLS\]",
        r#"|\bto=functions\.|\{\s*"(?:name|tool|function)"\s*:\s*"[\w.-]+"\s*,\s*"(?:arguments|parameters|args)"\s*:"#,
    ))
});

static CLAIM: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)\b(?:I(?: have|'ve)? (?:called|used|ran|run|invoked)|after (?:calling|running)) (?:the )?`?",
        r"(?:(?<name>[a-z0-9]+(?:_[a-z0-9]+)+)(?:[^\w./]|\.\s|\.?$)|(?:[\w`]+ )?(?:tools?|function)\b)",
    ))
});

/// `called` names the tools that have been called so far. A run that `remembers` earlier turns
/// may speak of their calls too.
pub fn kind_of(step: &Step, called: &HashSet<&str>, remembers: bool) -> Option<FindingKind> {
    let Action::Model(input) = &step.action else { return None };
    let reply =
        step.reply.as_ref().filter(|reply| reply.tool_calls.is_empty() && !reply.cut_off)?;
    let (had_tools, is_empty) = (input.tools.is_some(), reply.text.trim().is_empty());
    let is_untrue = |claim: regex::Captures| {
        claim.name("name").map_or(called.is_empty(), |name| !called.contains(name.as_str()))
    };
    match () {
        () if step.error.is_some() => None,
        () if had_tools && is_empty && CALL.is_match(&reply.reasoning) => {
            Some(FindingKind::CallInReasoning)
        }
        () if had_tools && CALL.is_match(&reply.text) => Some(FindingKind::CallAsText),
        // A trace may simply lack the reply's text.
        () if is_empty && step.foreign.is_none() => Some(FindingKind::EmptyReply),
        () if had_tools && !remembers && step.foreign.is_none() => {
            CLAIM.captures_iter(&reply.text).any(is_untrue).then_some(FindingKind::ClaimedCall)
        }
        () => None,
    }
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}
