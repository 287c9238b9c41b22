//! JSON, as a model writes it and as it is shown to one.

use serde_json::{Map, Value, json};

/// A server that does not enforce the schema often lets a code fence through.
pub fn first_json_object(text: &str) -> Result<Map<String, Value>, &'static str> {
    let start = text.find('{').ok_or("The reply holds no JSON object.")?;
    let first = serde_json::Deserializer::from_str(&text[start..]).into_iter().next();
    first.and_then(Result::ok).ok_or("The reply is not valid JSON.")
}

/// JSON with a space after each comma and colon, as models have mostly seen it.
pub fn one_line_json(value: &Value) -> String {
    on_one_line(value, Value::to_string)
}

/// `spell` writes whatever is neither a list nor an object.
pub fn on_one_line(value: &Value, spell: fn(&Value) -> String) -> String {
    let inner = |value| on_one_line(value, spell);
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(inner).collect::<Vec<_>>().join(", "))
        }
        Value::Object(fields) => {
            let field = |(name, value)| format!("{}: {}", json!(name), inner(value));
            format!("{{{}}}", fields.iter().map(field).collect::<Vec<_>>().join(", "))
        }
        scalar => spell(scalar),
    }
}

/// The names and schemas of an object's fields, from its JSON Schema.
pub fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

pub fn property_names(schema: &Value) -> Vec<&String> {
    properties(schema).map(|(name, _)| name).collect()
}

pub fn in_words(value: &Value) -> String {
    value.as_str().map_or_else(|| one_line_json(value), Into::into)
}
