//! Lenient readers for a provider's JSON, in which a missing or null field is an empty one.

use serde_json::Value;

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Adds to a string that arrives in pieces.
pub fn append(string: &mut Value, more: &str) {
    match string {
        Value::String(so_far) => so_far.push_str(more),
        other => *other = more.into(),
    }
}

/// The total of those counts that are there, or `None` if none is.
pub fn sum(object: &Value, counts: &[&str]) -> Option<u64> {
    counts.iter().filter_map(|name| object[name].as_u64()).reduce(u64::saturating_add)
}
