//! A span's attributes under dotted keys, whether they came as OTLP's list, flat or nested.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::json::Loose;

/// Keys that end like this hold a payload, which keeps its shape.
const PAYLOADS: [&str; 10] = [
    ".value",
    ".messages",
    ".system_instructions",
    ".definitions",
    ".arguments",
    ".result",
    "json_schema",
    "parameters",
    ".content",
    "metadata",
];
const MOST_KEY_PARTS: usize = 16;

#[derive(Default)]
pub struct Attributes(BTreeMap<String, Value>);

impl Attributes {
    pub fn of(attributes: Value) -> Self {
        let mut flat = Self::default();
        let Value::Object(fields) =
            (if attributes.is_array() { from_list(attributes) } else { attributes.decoded() })
        else {
            return flat;
        };
        fields.into_iter().for_each(|(key, value)| flat.add(key, value));
        flat
    }

    /// Takes them out of the span. A table that was saved as JSON has a column for each.
    pub fn of_span(span: &mut Value) -> Self {
        let mut flat = Self::of(span.take_first(&["attributes"]));
        if let Value::Object(columns) = span {
            columns.retain(|name, value| {
                name.strip_prefix("attributes.")
                    .map(|key| flat.add(key.into(), value.take()))
                    .is_none()
            });
        }
        flat
    }

    pub fn extend(&mut self, more: &Value) {
        self.0.append(&mut Self::of(more.clone()).0);
    }

    pub fn get(&self, keys: &[&str]) -> &Value {
        keys.iter().find_map(|key| self.0.get(*key)).unwrap_or(&Value::Null)
    }

    /// Takes out the first that is there. What is never taken is the span's raw data.
    pub fn take(&mut self, keys: &[&str]) -> Value {
        keys.iter().find_map(|key| self.0.remove(*key)).unwrap_or_default()
    }

    pub fn has_under(&self, prefix: &str) -> bool {
        self.0.range(format!("{prefix}.")..format!("{prefix}/")).next().is_some()
    }

    /// All under `prefix` as one value, with numbered keys as lists.
    pub fn under(&self, prefix: &str) -> Value {
        let entries = self.0.range(format!("{prefix}.")..format!("{prefix}/"));
        nest(entries.map(|(key, value)| (key.clone(), value.clone())), prefix)
    }

    /// The same, taken out. It may also be one attribute of JSON.
    pub fn take_under(&mut self, prefix: &str) -> Value {
        let entries = self.0.extract_if(format!("{prefix}.")..format!("{prefix}/"), |_, _| true);
        match nest(entries, prefix) {
            Value::Null => self.take(&[prefix]).decoded(),
            nested => nested,
        }
    }

    pub fn into_value(self) -> Value {
        self.0.into_iter().collect()
    }

    fn add(&mut self, key: String, value: Value) {
        let is_payload = || PAYLOADS.iter().any(|end| key.ends_with(end));
        match value {
            Value::Null => {}
            Value::Object(fields) if !is_payload() => {
                fields
                    .into_iter()
                    .for_each(|(name, field)| self.add(format!("{key}.{name}"), field));
            }
            Value::Array(items) if !is_payload() && items.iter().any(Value::is_object) => {
                items
                    .into_iter()
                    .enumerate()
                    .for_each(|(place, item)| self.add(format!("{key}.{place}"), item));
            }
            value => _ = self.0.insert(key, value),
        }
    }
}

fn from_list(list: Value) -> Value {
    let entry = |mut pair: Value| (pair["key"].text(), from_any(pair.take_first(&["value"])));
    list.into_items().into_iter().map(entry).collect()
}

/// OTLP wraps each value in an object whose key names its type.
fn from_any(value: Value) -> Value {
    let Value::Object(typed) = value else { return value };
    let Some((kind, mut inner)) = typed.into_iter().find(|(_, inner)| !inner.is_null()) else {
        return Value::Null;
    };
    match kind.as_str() {
        "intValue" | "int_value" => from_integer(inner),
        "arrayValue" | "array_value" => from_array(inner),
        "kvlistValue" | "kvlist_value" => from_list(inner.take_first(&["values"])),
        _ => inner,
    }
}

/// It comes as text, since JavaScript would round it.
pub fn from_integer(digits: Value) -> Value {
    digits.word().parse::<i64>().map_or(digits, Value::from)
}

pub fn from_array(mut array: Value) -> Value {
    array.take_first(&["values"]).into_items().into_iter().map(from_any).collect()
}

fn nest(entries: impl Iterator<Item = (String, Value)>, prefix: &str) -> Value {
    let (keys, values): (Vec<_>, Vec<_>) = entries.unzip();
    let paths = keys.iter().map(|key| Some(&key[prefix.len() + 1..]));
    tree_of(&mut Vec::from_iter(paths.zip(values)), MOST_KEY_PARTS)
}

/// Each entry has what is left of its key, and they are sorted by that.
fn tree_of(entries: &mut [(Option<&str>, Value)], depth: usize) -> Value {
    let split = |path| match str::split_once(path, '.') {
        Some((name, rest)) if depth > 1 => (name, Some(rest)),
        _ => (path, None),
    };
    let entries = match entries {
        [] => return Value::Null,
        [(None, leaf)] => return leaf.take(),
        // A value gives way to the keys below its own.
        [(None, _), below @ ..] | below => below,
    };
    let name_of = |entry: &(Option<_>, Value)| split(entry.0.unwrap_or_default()).0;
    let mut branches = Vec::new();
    for branch in entries.chunk_by_mut(|a, b| name_of(a) == name_of(b)) {
        let name = name_of(&branch[0]);
        branch.iter_mut().for_each(|(path, _)| *path = path.and_then(|path| split(path).1));
        branches.push((name, tree_of(branch, depth - 1)));
    }
    if branches.iter().any(|(name, _)| name.parse::<u32>().is_err()) {
        return branches.into_iter().collect();
    }
    branches.sort_by_key(|(name, _)| name.parse::<u32>().ok());
    branches.into_iter().map(|(_, item)| item).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn dotted_keys_become_objects_and_numbered_ones_lists() {
        let flat =
            json!({"m.10.a": 3, "m.2": "lost", "m.2.a": 2, "m.1.a": 1, "m.1.b.0": 0, "n.0": 4});
        assert_eq!(
            Attributes::of(flat).under("m"),
            json!([{"a": 1, "b": [0]}, {"a": 2}, {"a": 3}])
        );
    }
}
