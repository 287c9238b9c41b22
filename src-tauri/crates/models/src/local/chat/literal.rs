//! Reads a value as models write one in a call: as JSON, as Python, or with Gemma's own quotes.

use serde_json::{Map, Value};

const GEMMAS_QUOTE: &str = "<|\"|>";
const DEEPEST: u32 = 32;

/// The value at the start of `text`, and what follows it.
pub fn leading(text: &str) -> Option<(Value, &str)> {
    value(text, 0)
}

/// The named values up to `close`, as in `a=1, b='x')` or `a:1}`.
pub fn fields(text: &str, close: char) -> Option<(Value, &str)> {
    object(text, close, 0)
}

fn value(text: &str, depth: u32) -> Option<(Value, &str)> {
    let text = Some(text.trim_start()).filter(|_| depth < DEEPEST)?;
    if let Some(quoted) = text.strip_prefix(GEMMAS_QUOTE) {
        return quoted.split_once(GEMMAS_QUOTE).map(|(words, rest)| (words.into(), rest));
    }
    match text.chars().next()? {
        quote @ ('"' | '\'') => string(&text[1..], quote),
        '{' => object(&text[1..], '}', depth + 1),
        '[' => list(&text[1..], ']', depth + 1),
        '(' => list(&text[1..], ')', depth + 1),
        _ => {
            let (word, rest) = bare_word(text);
            let word = if word == "None" { "null".into() } else { word.to_lowercase() };
            Some((serde_json::from_str(&word).ok()?, rest))
        }
    }
}

fn object(mut text: &str, close: char, depth: u32) -> Option<(Value, &str)> {
    let mut fields = Map::new();
    while !text.trim_start().starts_with(close) {
        let (name, rest) = match value(text, depth) {
            Some((Value::String(name), rest)) => (name, rest),
            _ => Some(bare_word(text.trim_start())).map(|(name, rest)| (name.into(), rest))?,
        };
        let (field, rest) = value(rest.trim_start().strip_prefix([':', '='])?, depth)?;
        fields.insert(name, field);
        text = after_comma(rest, close)?;
    }
    Some((fields.into(), &text.trim_start()[1..]))
}

fn list(mut text: &str, close: char, depth: u32) -> Option<(Value, &str)> {
    let mut items = Vec::new();
    while !text.trim_start().starts_with(close) {
        let (item, rest) = value(text, depth)?;
        items.push(item);
        text = after_comma(rest, close)?;
    }
    Some((items.into(), &text.trim_start()[1..]))
}

fn string(text: &str, quote: char) -> Option<(Value, &str)> {
    let (mut as_json, mut signs) = (String::from('"'), text.char_indices());
    loop {
        match signs.next()? {
            (at, sign) if sign == quote => {
                return Some((serde_json::from_str(&(as_json + "\"")).ok()?, &text[at + 1..]));
            }
            (_, '\\') => match signs.next()?.1 {
                '\'' => as_json.push('\''),
                known @ ('"' | '\\' | '/' | 'b' | 'f' | 'n' | 'r' | 't' | 'u') => {
                    as_json.extend(['\\', known])
                }
                other => as_json.extend(['\\', '\\', other]),
            },
            (_, '"') => as_json += "\\\"",
            (_, sign) if sign < ' ' => as_json += &format!("\\u{:04x}", sign as u32),
            (_, sign) => as_json.push(sign),
        }
    }
}

fn bare_word(text: &str) -> (&str, &str) {
    let is_in_word = |sign: char| sign.is_alphanumeric() || "_.+-$".contains(sign);
    text.split_at(text.find(|sign| !is_in_word(sign)).unwrap_or(text.len()))
}

fn after_comma(text: &str, close: char) -> Option<&str> {
    let text = text.trim_start();
    text.strip_prefix(',').or(text.starts_with(close).then_some(text))
}
