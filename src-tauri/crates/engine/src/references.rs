//! Result references. Each result gets a short hash, and the model may pass that as an
//! argument. The host puts the value in, so the model cannot miscopy it.

use passlight_trace::{Link, Message, StepPath, ToolCall, ToolSpec};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub const INSTRUCTIONS: &str = "Each result comes with a reference, which starts with #. To use a result as an \
    argument, pass its reference instead of its value. For a part of it, add the path, as in REFERENCE.items.0.price.";

#[derive(Default)]
pub struct References(Vec<Known>);

struct Known {
    reference: String,
    value: Value,
    step: StepPath,
}

impl References {
    /// Returns the result's reference.
    pub fn add(&mut self, call: &ToolCall, value: &Value, step: &StepPath) -> String {
        let reference = reference_for(call, value);
        self.0.push(Known {
            reference: reference.clone(),
            value: value.clone(),
            step: step.clone(),
        });
        reference
    }

    /// Replaces each reference in the arguments by its value, and returns where each came from.
    pub fn substitute(&self, arguments: &mut Value) -> Result<Vec<Link>, String> {
        let mut links = Vec::new();
        for (name, argument) in arguments.as_object_mut().into_iter().flatten() {
            self.substitute_in(name, argument, &mut links)?;
        }
        Ok(links)
    }

    fn substitute_in(
        &self,
        argument: &str,
        value: &mut Value,
        links: &mut Vec<Link>,
    ) -> Result<(), String> {
        let mut inside = |inner| self.substitute_in(argument, inner, links);
        match value {
            Value::Array(items) => items.iter_mut().try_for_each(inside),
            Value::Object(fields) => fields.values_mut().try_for_each(&mut inside),
            Value::String(written) => {
                let Some((known, part)) = self.look_up(written)? else { return Ok(()) };
                links.push(Link {
                    argument: argument.into(),
                    written: written.clone(),
                    from: known.step.clone(),
                });
                *value = part.clone();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// `None` for ordinary text.
    fn look_up(&self, written: &str) -> Result<Option<(&Known, &Value)>, String> {
        let mut parts = written.trim().split(['.', '[', ']']).filter(|part| !part.is_empty());
        let start = parts.next().unwrap_or_default();
        let hash = start.trim_start_matches('#');
        let Some(known) = self.0.iter().rfind(|known| known.reference[1..] == *hash) else {
            if !start.starts_with('#')
                || hash.is_empty()
                || !hash.chars().all(char::is_alphanumeric)
            {
                return Ok(None);
            }
            let all: Vec<&str> = self.0.iter().map(|known| known.reference.as_str()).collect();
            let there_are = if all.is_empty() {
                "There are no results yet".into()
            } else {
                format!("The references are {}", all.join(", "))
            };
            return Err(format!("No result has the reference {start}. {there_are}."));
        };
        let pointer: String = parts.map(|part| format!("/{part}")).collect();
        let missing = || {
            format!(
                "The result {} has no part called {}.",
                known.reference,
                pointer[1..].replace('/', ".")
            )
        };
        Ok(Some((known, known.value.pointer(&pointer).ok_or_else(missing)?)))
    }
}

/// The same call with the same result always gets the same one.
pub fn reference_for(call: &ToolCall, value: &Value) -> String {
    let hash = Sha256::digest(json!([call.name, call.arguments, value]).to_string());
    // It starts with a letter, so that no model takes it for a number.
    format!("#{:x}{:x}{:02x}{:02x}", 10 + hash[0] % 6, hash[1] % 16, hash[2], hash[3])
}

pub fn labelled(result: Message, reference: &str) -> Message {
    Message { text: format!("{} (reference: {reference})", result.text), ..result }
}

/// A schema that is enforced would otherwise rule a reference out wherever a number is due.
pub fn allow_in(tool: &mut ToolSpec) {
    let arguments = tool.parameters["properties"].as_object_mut();
    arguments.into_iter().flat_map(|each| each.values_mut()).for_each(allow_in_argument);
}

fn allow_in_argument(schema: &mut Value) {
    if let Some(items) = schema.get_mut("items") {
        allow_in_argument(items);
    }
    if schema["type"] != "string" {
        let description =
            schema.as_object_mut().and_then(|parts| parts.shift_remove("description"));
        *schema = json!({"anyOf": [schema, {"type": "string", "pattern": "^#[0-9a-f]{6}(\\.[0-9A-Za-z_]+)*$"}]});
        if let Some(description) = description {
            schema["description"] = description;
        }
    }
}
