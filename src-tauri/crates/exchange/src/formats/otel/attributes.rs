//! A span's attributes under dotted keys, whether they came as OTLP's list, flat or nested.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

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
pub fn from_any(value: Value) -> Value {
    let Value::Object(typed) = value else { return value };
    let Some((kind, mut inner)) = typed.into_iter().find(|(_, inner)| !inner.is_null()) else {
        return Value::Null;
    };
    match kind.as_str() {
        "intValue" | "int_value" => inner.word().parse::<i64>().map_or(inner, Value::from),
        "arrayValue" | "array_value" => {
            inner.take_first(&["values"]).into_items().into_iter().map(from_any).collect()
        }
        "kvlistValue" | "kvlist_value" => from_list(inner.take_first(&["values"])),
        _ => inner,
    }
}

fn nest(entries: impl Iterator<Item = (String, Value)>, prefix: &str) -> Value {
    let mut tree = Value::Null;
    for (key, value) in entries {
        let place =
            key[prefix.len() + 1..].splitn(MOST_KEY_PARTS, '.').fold(&mut tree, |node, part| {
                if !node.is_object() {
                    *node = Map::new().into();
                }
                &mut node[part]
            });
        *place = value;
    }
    with_lists(tree)
}

fn with_lists(tree: Value) -> Value {
    let Value::Object(fields) = tree else { return tree };
    if fields.is_empty() || !fields.keys().all(|key| key.parse::<u32>().is_ok()) {
        return fields.into_iter().map(|(key, field)| (key, with_lists(field))).collect();
    }
    let numbered: BTreeMap<_, _> =
        fields.into_iter().map(|(key, item)| (key.parse::<u32>().ok(), item)).collect();
    numbered.into_values().map(with_lists).collect()
}
