//! Finds the numbers, sums of money, durations or temperatures that a text mentions, however they are written.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use rust_decimal::Decimal;

use crate::text::pattern;

pub struct Mention {
    pub value: Decimal,
    pub span: Range<usize>,
}

/// Any number in figures. One that is part of a name, as in `PL101`, is none.
pub fn numbers(text: &str) -> Vec<Mention> {
    let number = pattern!(
        r"(?<sign>\B[-−]|(?:^minus|\bnegative|\b(?:is|was|to|at) minus) )?(?:(?:US)?[$€£] ?|\b(?:USD|EUR|GBP) ?)?",
        r"(?:(?<english>[1-9][0-9]{0,2}(?:[,' \u{a0}\u{202f}][0-9]{3})+(?-u:\b)(?:\.[0-9]+)?)",
        r"|(?<continental>[0-9]{1,3}(?:\.[0-9]{3})+,[0-9]{1,2}\b|[0-9]+,[0-9]{1,2}\b|0,[0-9]+)|(?<bare>[0-9]+(?:\.[0-9]+)?))",
        r"(?:(?<thousands>k\b| thousand\b)|(?<millions> million\b))?",
        r"(?: ?(?:dollars?\b|USD\b|EUR\b|euros?\b|bucks\b|€))?",
    );
    let mention = |parts: Captures| {
        let span = parts.get_match().range();
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let is_in_a_name = before.ends_with(|sign: char| sign.is_ascii_alphabetic() || sign == '^');
        let numbers_a_step = (before.is_empty() || before.ends_with('\n'))
            && pattern!(r"^[.)] +\S").is_match(after)
            && text.contains("\n2")
            || before.ends_with("Step ");
        if is_in_a_name || numbers_a_step {
            return None;
        }
        let digits = match parts.name("continental") {
            Some(digits) => digits.as_str().replace('.', "").replace(',', "."),
            None => {
                let digits = parts.name("english").or(parts.name("bare"))?.as_str();
                digits.replace(|sign: char| !sign.is_ascii_digit() && sign != '.', "")
            }
        };
        let factors = [("sign", -1), ("thousands", 1000), ("millions", 1_000_000)];
        let factors = factors.iter().filter(|(name, _)| parts.name(name).is_some());
        let factor: i64 = factors.map(|(_, factor)| factor).product();
        Some(Mention { value: small_number(&digits)? * Decimal::from(factor), span })
    };
    number.captures_iter(text).filter_map(mention).collect()
}

/// The numbers that do not plainly count something else.
pub fn money(text: &str) -> Vec<Mention> {
    let counts_something_else = pattern!(
        r"^(?:[a-z]|:[0-9]|[ -]?(?:%|(?:percent|per cent|people|persons?|friends|guests|diners|",
        r"ways|of|pays?|nights?|stars?|stops?|h|hours?|min|minutes?|[ap]m)\b))",
    );
    let is_money = |Mention { span, .. }: &Mention| {
        let has_currency = pattern!(r"[^0-9.,−-]").is_match(&text[span.clone()]);
        let is_in_a_time_or_count = pattern!(r"(?:[0-9]:|\b(?:each|all) of (?:the |you |us )?)$")
            .is_match(&text[..span.start]);
        has_currency
            || !(is_in_a_time_or_count || counts_something_else.is_match(&text[span.end..]))
    };
    numbers(text).into_iter().filter(is_money).collect()
}

/// In minutes.
pub fn durations(text: &str) -> Vec<Mention> {
    let duration = pattern!(
        r"(?<hours>[0-9]+(?:\.[0-9]+)?)[ -]?(?:hours?|hrs?|h)",
        r"(?:(?:,| and)?[ -]?(?<and_minutes>[0-9]{1,2})[ -]?(?:minutes?|mins?|m)?)?\b",
        r"|(?<minutes>[0-9]+)[ -]?(?:minutes?|mins?)\b",
    );
    let mention = |parts: Captures| {
        let part =
            |name| parts.name(name).map_or(Some(Decimal::ZERO), |part| small_number(part.as_str()));
        let value = part("hours")? * Decimal::from(60) + part("and_minutes")? + part("minutes")?;
        Some(Mention { value, span: parts.get_match().range() })
    };
    let is_no_clock = |Mention { span, .. }: &Mention| !text[..span.start].ends_with(':');
    duration.captures_iter(text).filter_map(mention).filter(is_no_clock).collect()
}

/// In degrees Fahrenheit. Where a text gives both scales, only those.
pub fn temperatures(text: &str) -> Vec<Mention> {
    let temperature = pattern!(
        r"(?<sign>\B[-−]|\bminus )?(?<digits>[0-9]+(?:\.[0-9]+)?) ?",
        r"(?:(?<celsius>(?:°|º|degrees?)? ?(?:C|Celsius)\b)|(?:°|º|degrees?)? ?(?:F|Fahrenheit)\b|°|º|degrees?\b)",
        r"(?<bearing> ?(?:[NSEW]|north|south|east|west|lat\w*|long\w*)\b)?",
    );
    let all: Vec<Captures> =
        temperature.captures_iter(text).filter(|parts| parts.name("bearing").is_none()).collect();
    let has_fahrenheit = all.iter().any(|parts| parts.name("celsius").is_none());
    let mention = |parts: &Captures| {
        let degrees = small_number(&parts["digits"])?
            * Decimal::from(if parts.name("sign").is_some() { -1 } else { 1 });
        let value = match parts.name("celsius") {
            Some(_) if has_fahrenheit => return None,
            Some(_) => degrees * Decimal::new(18, 1) + Decimal::from(32),
            None => degrees,
        };
        Some(Mention { value, span: parts.get_match().range() })
    };
    all.iter().filter_map(mention).collect()
}

/// Writes English numbers in figures. "One" is too often no count, as in "one of them", so by itself
/// it stays a word in a text that has figures.
pub fn in_figures(text: &str) -> Cow<'_, str> {
    const SMALL: &str = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\
        thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen";
    const TENS: &str = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety";
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        let small = format!(r"(?:(?:{TENS})(?:[ -](?:{SMALL}))?|{SMALL})\b");
        let whole = format!(
            r"(?i)\b(?:{small} thousand,? (?:and )?)?(?:(?:a|{small}) hundred (?:and )?)?{small}(?: hundred| thousand)?"
        );
        Regex::new(&whole).expect("the pattern is valid")
    });
    let has_figures = text.contains(|sign: char| sign.is_ascii_digit());
    NUMBER.replace_all(text, |found: &Captures| {
        let (mut thousands, mut rest) = (0, 0);
        for word in found[0].to_lowercase().split([' ', '-', ',']) {
            let place_in = |list: &str| list.split('|').position(|each| each == word);
            match word {
                "thousand" => (thousands, rest) = (rest * 1000, 0),
                "hundred" => rest = rest.max(1) * 100,
                _ => {
                    rest += place_in(SMALL)
                        .or(place_in(TENS).map(|place| (place + 2) * 10))
                        .unwrap_or(0)
                }
            }
        }
        let value = thousands + rest;
        if value == 1 && has_figures { found[0].into() } else { value.to_string() }
    })
}

/// A longer run of digits is no answer to anything, and could overflow.
fn small_number(digits: &str) -> Option<Decimal> {
    digits.parse().ok().filter(|number| *number < Decimal::from(10_u64.pow(15)))
}
