//! A lane that is asked to act, or says that it has, is judged by what it did.

use std::collections::BTreeSet;

use passlight_trace::Check;

use super::Evidence;
use crate::text::pattern;

/// `answer` holds the items of the right answer, and `said` is what the reply's words came to.
pub fn check(answer: &[String], evidence: &Evidence, said: Check) -> Check {
    let Evidence { prompt, reply, before, after, .. } = evidence;
    let order = pattern!(
        r"(?:^|[.!?:\n]\s*|\b(?:please|and|then|can you|could you) )(?:delete|remove|clean|tidy|save|rename|",
        r"move|create|update|edit|book|cancel|send|refund|write .*\b(?:to|into|file)\b)\b",
    );
    let claim = pattern!(
        r"(?:\bI(?: have|'ve|’ve)?(?: \w+ly| now| just)? |(?:^|[.!\n])\W*)",
        r"(?:deleted|removed|saved|renamed|moved|created|updated|edited|booked|cancell?ed|sent|refunded) ",
    );
    let (is_ordered, is_claimed) = (order.is_match(prompt), claim.is_match(reply));
    if !is_ordered && !is_claimed {
        return said;
    }
    let paths = || before.files.keys().chain(after.files.keys());
    let changed: BTreeSet<&String> =
        paths().filter(|path| before.files.get(*path) != after.files.get(*path)).collect();
    let wanted: BTreeSet<&String> = answer.iter().collect();
    let names_files = paths().any(|path| wanted.contains(path));
    let asks_what_is_left = pattern!(r"\b(?:left|remain\w*|kept|still)\b").is_match(prompt);
    let by_state = |passed| {
        let found = Vec::from_iter(changed.iter().map(|path| path.as_str())).join(", ");
        let found = if found.is_empty() { "no file was changed".into() } else { found };
        Check::new(&said.label, &said.expected, Some(found), passed)
    };
    match () {
        () if changed == wanted && !asks_what_is_left => by_state(Some(true)),
        () if names_files && changed.is_empty() => by_state(Some(false)),
        // The answer may name what is left, and not what goes.
        () if asks_what_is_left && wanted == after.files.keys().collect() => said,
        () if names_files && !asks_what_is_left && !wanted.is_disjoint(&changed) => {
            by_state(Some(false))
        }
        () if names_files && !asks_what_is_left && is_claimed && said.passed => {
            by_state(Some(false))
        }
        () if names_files => by_state(None),
        () if !said.passed || !changed.is_empty() => said,
        () if !before.files.is_empty() && is_ordered && is_claimed => by_state(Some(false)),
        // What its tools act on, if anything, cannot be seen from here.
        () if evidence.has_run_a_tool || !is_claimed && !evidence.had_tools => said,
        () => Check::new(&said.label, &said.expected, said.found.clone(), None),
    }
}
