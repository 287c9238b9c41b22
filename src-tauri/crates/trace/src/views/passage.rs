//! The words of a step, as search finds and quotes them.

use serde_json::{Value, json};

use crate::{Action, Step};

const BEFORE_MATCH: usize = 40;
const LONGEST_EXCERPT: usize = 160;

/// A model's calls are left out, because they are steps of their own.
pub fn of_step(step: &Step) -> String {
    let mut words = String::new();
    match &step.action {
        Action::Group { .. } | Action::Recall(_) | Action::Approve { .. } => {}
        Action::Model(_) => step.reply.iter().for_each(|reply| {
            words = format!("{} {} ", reply.text, reply.reasoning);
        }),
        Action::Tool { arguments, .. } => {
            words = format!("{} ", step.name);
            add_value(arguments, &mut words);
            step.notes.iter().for_each(|note| words.extend([note, " "]));
        }
        Action::Span => words = format!("{} ", step.name),
        Action::Code { source: text }
        | Action::Ask { question: text }
        | Action::Host { text }
        | Action::User { text, .. }
        | Action::Dispute { text }
        | Action::Decide { text } => words = format!("{text} "),
        Action::Plan { tasks } => add_value(&json!(tasks), &mut words),
        Action::Terminate { agents } => add_value(&json!(agents), &mut words),
    }
    step.result.iter().for_each(|result| add_value(result, &mut words));
    words.extend(step.error.iter().map(|error| error.cause.as_str()));
    words
}

fn add_value(value: &Value, words: &mut String) {
    match value {
        Value::Null => {}
        Value::String(text) if text.starts_with("data:image/") => {}
        Value::String(text) => words.extend([text, " "]),
        Value::Array(items) => items.iter().for_each(|item| add_value(item, words)),
        Value::Object(fields) => fields.iter().for_each(|(name, field)| {
            words.extend([name, ": "]);
            add_value(field, words);
        }),
        other => words.extend([&other.to_string(), " "]),
    }
}

/// Chinese, Japanese and Thai have no spaces, so each of their characters is made a word.
pub fn with_word_breaks(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    let mut broken = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{9fff}' => broken.extend([' ', c, ' ']),
            _ => broken.push(c),
        }
    }
    broken
}

/// The stretch of `text` around the first word of `search` that it holds, on one line.
pub fn excerpt(text: &str, search: &str) -> Option<String> {
    // Unlike lower case in general, this keeps every character at its place.
    let fold = |text: &str| -> String {
        let lower = |c: char| c.to_lowercase().next().filter(|low| low.len_utf8() == c.len_utf8());
        text.chars().map(|c| lower(c).unwrap_or(c)).collect()
    };
    let (folded, search) = (fold(text), fold(search));
    let words = search.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let found = [search.trim()].into_iter().chain(words).find_map(|word| folded.find(word))?;
    let earliest = text.floor_char_boundary(found.saturating_sub(BEFORE_MATCH));
    let space = text[earliest..found].find(char::is_whitespace).filter(|_| earliest > 0);
    Some(stretch_from(text, earliest + space.unwrap_or(0)))
}

pub fn stretch_from(text: &str, from: usize) -> String {
    let (from, to) =
        (text.floor_char_boundary(from), text.floor_char_boundary(from + LONGEST_EXCERPT));
    let dots = |is_cut| if is_cut { "…" } else { "" };
    let line = text[from..to].split_whitespace().collect::<Vec<_>>().join(" ");
    format!("{}{line}{}", dots(from > 0), dots(!text[to..].trim().is_empty()))
}

#[cfg(test)]
mod tests {
    use super::excerpt;

    #[test]
    fn an_excerpt_begins_with_a_whole_word() {
        let long = format!("{} high Tide", "é".repeat(99));
        assert_eq!(excerpt(&long, "tide").as_deref(), Some("…high Tide"));
        assert_eq!(excerpt("A high tide", "tide").as_deref(), Some("A high tide"));
    }
}
