//! Holds a reply against a right answer that is a plain value, knowing nothing of the task.

use passlight_trace::{Check, Comparison};
use rust_decimal::Decimal;
use rust_decimal::prelude::FromPrimitive;
use serde::Deserialize;
use serde_json::Value;

use super::commitment::{Cues, committed, is_denied};
use super::mentions::{self, Mention};
use super::pattern;

#[derive(Clone, Default)]
pub struct Reading {
    /// `None` goes by the answer's type.
    pub compare: Option<Compare>,
    pub label: Option<String>,
    /// A number that stands beside it is taken before any other.
    pub unit: Option<String>,
    pub tolerance: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    Number,
    Contains,
    Exact,
}

/// What a number is about depends on the task, so no word is a cue.
static NO_CUES: Cues = Cues { before: || pattern!(r"[^\s\S]"), after: || pattern!(r"[^\s\S]") };

impl Reading {
    /// An answer that every reply would match, or none could, is refused.
    pub fn accepts(&self, answer: &Value) -> Result<(), String> {
        let is_usable = |part: &Value| match part {
            _ if self.compare == Some(Compare::Number) => number_in(part).is_some(),
            Value::String(text) => !words(text).is_empty(),
            Value::Number(_) => number_in(part).is_some(),
            other => other.is_boolean(),
        };
        let parts = parts_of(answer);
        if !parts.is_empty() && parts.iter().all(is_usable) {
            Ok(())
        } else {
            Err(format!("no reply can be held against {answer}"))
        }
    }

    /// A list is right if the reply names each of its items.
    pub fn checks(&self, answer: &Value, prompt: &str, reply: &str) -> Vec<Check> {
        let check = |part: &Value| {
            let expected = text_of(part);
            let (found, passed) = match (self.compare, part, number_in(part)) {
                (Some(Compare::Exact), ..) => (shown(reply), words(reply) == words(&expected)),
                (None | Some(Compare::Number), _, Some(number)) => {
                    self.number(number, answer.is_array(), prompt, reply)
                }
                (None, Value::Bool(_), _) => {
                    let said = yes_or_no(reply);
                    (said.map(String::from), said == Some(&expected))
                }
                _ if contains(reply, &expected) => (Some(expected.clone()), true),
                _ => (shown(reply), false),
            };
            Check { label: self.label.clone().unwrap_or("Answer".into()), expected, found, passed }
        };
        parts_of(answer).iter().map(check).collect()
    }

    fn number(
        &self,
        right: Decimal,
        is_one_of_many: bool,
        prompt: &str,
        reply: &str,
    ) -> (Option<String>, bool) {
        // Two decimals are exact enough, unless the answer itself is small.
        let usual = right.abs().min(Decimal::ONE) * Decimal::new(5, 3);
        let tolerance = self.tolerance.and_then(Decimal::from_f64).unwrap_or(usual);
        let is_right =
            |found: &Decimal| found.checked_sub(right).is_some_and(|off| off.abs() <= tolerance);
        let found = if is_one_of_many {
            mentions::numbers(&mentions::plain_text(reply))
                .iter()
                .map(|each| each.value)
                .find(is_right)
        } else {
            let given: Vec<Decimal> =
                mentions::numbers(prompt).iter().map(|each| each.value).collect();
            committed(reply, |text| self.numbers_in(text, &given), &NO_CUES)
        };
        (found.map(|found| found.normalize().to_string()), found.as_ref().is_some_and(is_right))
    }

    /// Without a unit to go by, a number that only repeats the prompt is the less likely answer.
    fn numbers_in(&self, text: &str, given: &[Decimal]) -> Vec<Mention> {
        let mut numbers = mentions::numbers(text);
        for Mention { value, span, has_unit } in &mut numbers {
            *has_unit = match &self.unit {
                Some(unit) => has_beside(unit, &text[..span.start], &text[span.end..]),
                None => !given.contains(value),
            };
        }
        numbers
    }
}

/// One word may come between, as in "3 whole cans".
fn has_beside(unit: &str, before: &str, after: &str) -> bool {
    let unit = unit.trim().to_lowercase();
    let next = pattern!(r"^[\s-]*(?<first>(?:\p{L}+ )?(?<second>(?s:.{0,40})))").captures(after);
    let follows = next.is_some_and(|next| {
        [&next["first"], &next["second"]].iter().any(|text| text.to_lowercase().starts_with(&unit))
    });
    let is_a_sign = !unit.ends_with(char::is_alphabetic);
    follows || is_a_sign && before.trim_end().ends_with(&unit)
}

/// As whole words, and not right after a "not".
fn contains(reply: &str, phrase: &str) -> bool {
    let (reply, phrase) = (format!(" {} ", words(reply)), format!(" {} ", words(phrase)));
    reply
        .match_indices(&phrase)
        .any(|(at, _)| !is_denied(&reply[..at], &reply[at + phrase.len() - 1..]))
}

/// Without capitals, punctuation or Markdown.
fn words(text: &str) -> String {
    let text = text.to_lowercase().replace('’', "'");
    // Chinese and Japanese have no spaces, so each sign counts as a word.
    let word = pattern!(
        r"[\p{Han}\p{Hiragana}\p{Katakana}]|(?:\B-)?\d+(?:[.,:]\d+)*|[\p{L}\p{M}--\p{Han}\p{Hiragana}\p{Katakana}]+(?:'t|\+\+|#)?"
    );
    word.find_iter(&text).map(|word| word.as_str()).collect::<Vec<_>>().join(" ")
}

/// A "no" that is a verdict stands by itself, unlike that in "no doubt".
fn yes_or_no(reply: &str) -> Option<&'static str> {
    let said = pattern!(r#"\b(?:(?<yes>yes|true)|no|false)[*_"']*(?:[.,;:!}\n]| [-–—]|\s*$)"#);
    said.captures(reply).map(|said| if said.name("yes").is_some() { "yes" } else { "no" })
}

fn shown(reply: &str) -> Option<String> {
    Some(Comparison::title_from(reply)).filter(|text| !text.is_empty())
}

fn parts_of(answer: &Value) -> &[Value] {
    answer.as_array().map_or(std::slice::from_ref(answer), Vec::as_slice)
}

fn text_of(answer: &Value) -> String {
    match answer {
        Value::String(text) => text.clone(),
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.into(),
        number => {
            number_in(number).map_or(number.to_string(), |number| number.normalize().to_string())
        }
    }
}

/// A form gives text, so "12" is a number too. "007" is none.
fn number_in(answer: &Value) -> Option<Decimal> {
    match answer {
        Value::Number(number) => {
            number.as_i64().map(Decimal::from).or_else(|| Decimal::from_f64(number.as_f64()?))
        }
        Value::String(text)
            if pattern!(r"^-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?$").is_match(text.trim()) =>
        {
            text.trim().parse().ok()
        }
        _ => None,
    }
}
