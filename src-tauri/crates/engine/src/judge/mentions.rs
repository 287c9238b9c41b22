//! Finds the sums of money, durations or temperatures that a text mentions, however they are written.

use std::ops::Range;

use regex::Captures;
use rust_decimal::Decimal;

use super::pattern;

pub struct Mention {
    pub value: Decimal,
    pub span: Range<usize>,
    /// Whether it has a currency, a unit or cents. A bare `20` might be anything.
    pub has_unit: bool,
}

/// Removes Markdown and LaTeX, and writes "3 dollars and 5 cents" in figures.
pub fn plain_text(reply: &str) -> String {
    let text = reply.replace("{,}", ",").replace('’', "'");
    let text = pattern!(r"\\(?:text|mathbf|textbf)\{([^{}]*)\}").replace_all(&text, "$1");
    let text = pattern!(r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}").replace_all(&text, "$1 / $2");
    let text = pattern!(r"\\boxed\{([^{}]*)\}").replace_all(&text, "answer $1");
    let text = pattern!(r"\\(?:times|cdot|div)").replace_all(&text, "*");
    let text = pattern!(r"\*\*|__|`|\\[()\[\]]|\\").replace_all(&text, "");
    let in_figures = |parts: &Captures| format!("${}.{:0>2}", &parts[1], &parts[2]);
    pattern!(r"([0-9][0-9,]*) dollars,? and ([0-9]{1,2}) cents?")
        .replace_all(&text, in_figures)
        .into()
}

pub fn money(text: &str) -> Vec<Mention> {
    let amount = pattern!(
        r"(?<sign>(?:US)?[$€£] ?|\bUSD ?)?",
        r"(?<digits>[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]+(?<comma>,)[0-9]{2}\b|[0-9]+(?:\.[0-9]+)?)",
        r"(?<currency> ?(?:dollars?\b|USD\b|euros?\b|bucks\b|€))?",
    );
    let counts_something_else = pattern!(
        r"^(?:[a-z]|:[0-9]|[ -]?(?:%|(?:percent|per cent|cents?|people|persons?|friends|guests|diners|",
        r"ways|of|nights?|stars?|stops?|h|hours?|min|minutes?)\b))",
    );
    let mention = |parts: Captures| {
        let span = parts.get(0)?.range();
        let has_currency = parts.name("sign").or(parts.name("currency")).is_some();
        let is_in_a_word = text[..span.start].ends_with(|c: char| c.is_alphabetic());
        if !has_currency && (is_in_a_word || counts_something_else.is_match(&text[span.end..])) {
            return None;
        }
        let is_negative = pattern!(r"(?:[a-z:=] |^)[-−]$").is_match(&text[..span.start]);
        let digits =
            parts["digits"].replace(',', if parts.name("comma").is_some() { "." } else { "" });
        Some(Mention {
            value: small_number(&digits)? * Decimal::from(if is_negative { -1 } else { 1 }),
            has_unit: has_currency || digits.contains('.'),
            span,
        })
    };
    amount.captures_iter(text).filter_map(mention).collect()
}

/// Any number, in figures or as a word up to twelve. None has a unit.
pub fn numbers(text: &str) -> Vec<Mention> {
    const WORDS: [&str; 13] = [
        "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    let number = pattern!(
        r"(?<sign>\B[-−][$€£]?)?\b(?<digits>[0-9]{1,3}(?:,[0-9]{3})+\b(?:\.[0-9]+)?|[0-9]+(?<comma>,)[0-9]{1,2}\b|[0-9]+(?:\.[0-9]+)?)",
        r"|\b(?<word>zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b",
    );
    let mention = |parts: Captures| {
        let span = parts.get(0)?.range();
        let value = match parts.name("word") {
            Some(word) => {
                WORDS.iter().position(|each| each.eq_ignore_ascii_case(word.as_str()))?.into()
            }
            None => small_number(
                &parts["digits"].replace(',', if parts.name("comma").is_some() { "." } else { "" }),
            )?,
        };
        Some(Mention {
            value: if parts.name("sign").is_some() { -value } else { value },
            span,
            has_unit: false,
        })
    };
    // Words are too often no count ("one of them"), so they stand only where there are no figures.
    let (words, figures): (Vec<_>, Vec<_>) =
        number.captures_iter(text).partition(|parts| parts.name("word").is_some());
    if figures.is_empty() { words } else { figures }.into_iter().filter_map(mention).collect()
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
        Some(Mention { value, span: parts.get(0)?.range(), has_unit: true })
    };
    duration.captures_iter(text).filter_map(mention).collect()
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
        Some(Mention { value, span: parts.get(0)?.range(), has_unit: true })
    };
    all.iter().filter_map(mention).collect()
}

/// A longer run of digits is no answer to anything, and could overflow.
fn small_number(digits: &str) -> Option<Decimal> {
    digits.parse().ok().filter(|number| *number < Decimal::from(10_u64.pow(15)))
}
