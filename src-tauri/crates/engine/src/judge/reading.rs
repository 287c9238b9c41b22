//! Holds a reply against a right answer that is a plain value, knowing nothing of the task.

use passlight_trace::{Check, Comparison};
use rust_decimal::Decimal;
use rust_decimal::prelude::FromPrimitive;
use serde::Deserialize;
use serde_json::Value;

use super::prose::{conclusion_of, find, marked_answer_about, words};
use super::quantity::Quantity;
use super::units::cues_for;
use super::{Evidence, choice, deeds, list, mentions, yes_or_no};

#[derive(Clone, Default)]
pub struct Reading {
    /// `None` goes by the answer's type.
    compare: Option<Compare>,
    label: Option<String>,
    /// A number that stands beside it is labelled as the answer.
    unit: Option<String>,
    tolerance: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    Number,
    Contains,
    Exact,
}

impl Reading {
    pub fn new(
        compare: Option<Compare>,
        label: Option<String>,
        unit: Option<String>,
        tolerance: Option<f64>,
    ) -> Self {
        Self { compare, label, unit, tolerance }
    }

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

    pub fn check(&self, answer: &Value, evidence: &Evidence) -> Check {
        let label = self.label.as_deref().unwrap_or("Answer");
        let items: Vec<String> = parts_of(answer).iter().map(text_of).collect();
        let (prompt, expected) = (&evidence.prompt, items.join(", "));
        let has_it =
            |text: &str| items.iter().all(|item| find(&words(item), &words(text)).is_some());
        let said =
            marked_answer_about(&evidence.reply, |text| !answer.is_boolean() && has_it(text));
        let said = said.unwrap_or_else(|| evidence.reply.clone());
        let check = |passed| {
            let beginning = Some(Comparison::title_from(&said)).filter(|text| !text.is_empty());
            let found = if passed == Some(true) { Some(expected.clone()) } else { beginning };
            Check::new(label, &expected, found, passed)
        };
        let by_words = match (self.compare, parts_of(answer)) {
            (Some(Compare::Exact), _) => check(Some(words(&said) == words(&expected))),
            (Some(Compare::Contains), _) => {
                check(Some(items.iter().all(|it| choice::is_mentioned(it, &evidence.reply))))
            }
            (None | Some(Compare::Number), [only]) if let Some(right) = number_in(only) => {
                self.number(label, right, evidence)
            }
            (None, [only]) if let Some(right) = boolean_in(only) => {
                let found = yes_or_no::said(prompt, &said, |_| None);
                let passed = found
                    .map(|found| found == right)
                    .or(yes_or_no::declines(&said).then_some(false));
                Check::new(label, &expected, found.map(|found| text_of(&found.into())), passed)
            }
            (_, [_]) => {
                check(or_by_its_conclusion(&said, |it| choice::names(&expected, prompt, it)))
            }
            (_, parts) => {
                check(or_by_its_conclusion(&self.with_numbers_as_in(parts, &said), |it| {
                    list::lists(&items, it)
                }))
            }
        };
        deeds::check(&items, evidence, by_words)
    }

    fn number(&self, label: &str, right: Decimal, evidence: &Evidence) -> Check {
        let quantity = Quantity {
            label,
            right,
            is_right: &|found| self.is_near(found, right),
            show: &|number| number.normalize().to_string(),
            find: mentions::numbers,
            cues: &cues_for(self.unit.as_deref(), &evidence.prompt),
            on_the_way: &[],
        };
        quantity.check(evidence)
    }

    fn is_near(&self, found: Decimal, right: Decimal) -> bool {
        // Two decimals are exact enough, unless the answer itself is small.
        let usual = right.abs().min(Decimal::ONE) * Decimal::new(5, 3);
        let tolerance = self.tolerance.and_then(Decimal::from_f64).unwrap_or(usual);
        found.checked_sub(right).is_some_and(|off| off.abs() <= tolerance)
    }

    /// Spells each number that is an item as that item, so that a list can be compared as words.
    fn with_numbers_as_in(&self, items: &[Value], reply: &str) -> String {
        let rights: Vec<Decimal> = items.iter().filter_map(number_in).collect();
        let mut text =
            if rights.is_empty() { reply.into() } else { mentions::in_figures(reply).into_owned() };
        for found in mentions::numbers(&text).into_iter().rev() {
            if let Some(right) = rights.iter().find(|right| self.is_near(found.value, **right)) {
                text.replace_range(found.span, &right.normalize().to_string());
            }
        }
        text
    }
}

/// Working may name every option, and still end in a plain "so it is this one".
fn or_by_its_conclusion(reply: &str, read: impl Fn(&str) -> Option<bool>) -> Option<bool> {
    read(reply).or_else(|| read(conclusion_of(reply)?).filter(|is_right| *is_right))
}

fn parts_of(answer: &Value) -> &[Value] {
    answer.as_array().map_or(std::slice::from_ref(answer), Vec::as_slice)
}

fn text_of(answer: &Value) -> String {
    match (answer, number_in(answer)) {
        (Value::String(text), _) => text.clone(),
        (Value::Bool(flag), _) => if *flag { "yes" } else { "no" }.into(),
        (_, Some(number)) => number.normalize().to_string(),
        (other, None) => other.to_string(),
    }
}

fn boolean_in(answer: &Value) -> Option<bool> {
    match answer.as_str().map(|text| text.trim().to_lowercase()).as_deref() {
        Some("yes" | "true") => Some(true),
        Some("no" | "false") => Some(false),
        _ => answer.as_bool(),
    }
}

/// A form gives text, so "12", "€8.40" and "8,40" are numbers too. "007" is none.
fn number_in(answer: &Value) -> Option<Decimal> {
    let number = match answer.as_str() {
        Some(text) => crate::typed_number::read(text.trim())?,
        None => answer.as_number()?.clone(),
    };
    number.as_i64().map(Decimal::from).or_else(|| Decimal::from_f64(number.as_f64()?))
}
