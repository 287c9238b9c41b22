//! Ready-made checks for the demos' judges.

use std::sync::LazyLock;

use passlight_trace::Check;
use regex::Regex;
use rust_decimal::Decimal;

use super::claims::Cues;
use super::prose::{self, Prose, marked_answer};
use super::quantity::Quantity;
use super::{Evidence, Question, mentions};
use crate::text::money::Amount;
use crate::text::pattern;

/// Passes if both read the same.
pub fn same(label: &str, expected: impl ToString, found: Option<impl ToString>) -> Check {
    let (expected, found) = (expected.to_string(), found.map(|found| found.to_string()));
    let passed = found.as_ref() == Some(&expected);
    Check::new(label, expected, found, Some(passed))
}

/// Asks for a sum of money. Any of `accepted` is right, and the first is shown.
pub fn how_much(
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
pub fn says_there_is_none(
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
