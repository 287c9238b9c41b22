//! Shows the state of a user's own scenario, whatever its shape.

use itertools::Itertools;
use passlight_trace::{Sheet, SheetRow};
use serde_json::Value;

use super::Keeper;
use crate::text::json::{in_words, one_line_json};

pub struct OwnKeeper;

impl Keeper for OwnKeeper {
    /// Each list or dictionary inside a dictionary gets a heading.
    fn sheet(&self, state: &Value) -> Sheet {
        let holds_more = |value: &Value| state.is_object() && !entries(value).is_empty();
        let (sections, plain): (Vec<_>, Vec<_>) =
            entries(state).into_iter().partition(|(_, value)| holds_more(value));
        let mut rows = Vec::from_iter(plain.into_iter().map(|entry| row("", state, entry)));
        for (name, inner) in sections {
            rows.extend(entries(inner).into_iter().map(|entry| row(&name, inner, entry)));
        }
        let line = |row: &SheetRow| {
            let parts = [&row.section, &row.title, &row.detail];
            parts.into_iter().filter(|part| !part.is_empty()).join(": ")
        };
        Sheet { text: rows.iter().map(line).join("\n"), rows, ..Sheet::default() }
    }

    fn result(&self, state: &Value) -> Option<Value> {
        (!state.is_null()).then(|| state.clone())
    }

    fn in_words(&self, state: &Value) -> String {
        match state {
            Value::Null => "No tool has run yet.".into(),
            _ => format!("The state is {}.", one_line_json(state)),
        }
    }
}

/// A list's items are named by their numbers.
fn entries(value: &Value) -> Vec<(String, &Value)> {
    match value {
        Value::Object(fields) => fields.iter().map(|(name, value)| (name.clone(), value)).collect(),
        Value::Array(items) => (1..).map(|number: u32| number.to_string()).zip(items).collect(),
        _ => Vec::new(),
    }
}

fn row(section: &str, holder: &Value, (name, value): (String, &Value)) -> SheetRow {
    let words = match value {
        Value::Object(fields) if !fields.is_empty() => {
            fields.iter().map(|(name, value)| format!("{name}: {}", in_words(value))).join(", ")
        }
        _ => in_words(value),
    };
    let key = format!("{section}/{name}");
    let (title, detail) = if holder.is_array() { (words, String::new()) } else { (name, words) };
    SheetRow { section: section.into(), detail, ..SheetRow::new(key, title) }
}
