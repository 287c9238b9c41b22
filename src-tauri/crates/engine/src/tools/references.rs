//! Result references. Each result gets a short hash, and the model may pass that as an
//! argument. The host puts the value in, so the model cannot miscopy it.

use passlight_trace::{KeptResult, Link, Message, StepPath, ToolCall, ToolSpec};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub const INSTRUCTIONS: &str = "Each result comes with a reference, which starts with #. To use a result as an \
    argument, pass its reference instead of its value. For a part of it, add the path, as in REFERENCE.items.0.price.";

pub const HASH: &str = "#[0-9a-f]{6}";

#[derive(Default)]
pub struct References(Vec<KeptResult>);

impl References {
    /// Returns the result's reference.
    pub fn add(&mut self, call: &ToolCall, value: &Value, step: &StepPath) -> String {
        let reference = reference_for(call, value);
        self.0.push(KeptResult {
            reference: reference.clone(),
            value: value.clone(),
            step: step.clone(),
            turn: None,
        });
        reference
    }

    /// A reference from an earlier turn holds for as long as the model is still sent it.
    pub fn recall(&mut self, earlier: &[KeptResult], sent: &[Message]) {
        let is_sent = |result: &&KeptResult| {
            let label = label(&result.reference);
            sent.iter().any(|message| message.text.ends_with(&label))
        };
        self.0.extend(earlier.iter().filter(is_sent).cloned());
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
                    turn: known.turn,
                });
                *value = part.clone();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// `None` for ordinary text.
    fn look_up(&self, written: &str) -> Result<Option<(&KeptResult, &Value)>, String> {
        let (start, path) = split(written);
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
        Ok(Some((known, part_of(&known.value, &known.reference, &path)?)))
    }
}

/// Splits `#b41c07.flights[0].price` into the reference and the path into its value.
pub fn split(written: &str) -> (&str, Vec<&str>) {
    let mut parts = written.trim().split(['.', '[', ']']).filter(|part| !part.is_empty());
    (parts.next().unwrap_or_default(), parts.collect())
}

pub fn part_of<'a>(value: &'a Value, reference: &str, path: &[&str]) -> Result<&'a Value, String> {
    let pointer: String = path.iter().map(|part| format!("/{part}")).collect();
    value
        .pointer(&pointer)
        .ok_or_else(|| format!("The result {reference} has no part called {}.", path.join(".")))
}

/// The same call with the same result always gets the same one.
pub fn reference_for(call: &ToolCall, value: &Value) -> String {
    let hash = Sha256::digest(json!([call.name, call.arguments, value]).to_string());
    // It starts with a letter, so that no model takes it for a number.
    format!("#{:x}{:x}{:02x}{:02x}", 10 + hash[0] % 6, hash[1] % 16, hash[2], hash[3])
}

/// What follows a result, so that the model can refer to it.
pub fn label(reference: &str) -> String {
    format!(" (reference: {reference})")
}

/// A schema that is enforced would otherwise rule a reference out wherever a number is due.
/// `start` is a pattern for the reference itself.
pub fn allow_in(tool: &mut ToolSpec, start: &str) {
    let pattern = format!(r"^{start}(\.[0-9A-Za-z_]+)*$");
    for argument in
        tool.parameters["properties"].as_object_mut().into_iter().flat_map(|each| each.values_mut())
    {
        allow_in_argument(argument, &pattern);
    }
}

fn allow_in_argument(schema: &mut Value, pattern: &str) {
    if let Some(items) = schema.get_mut("items") {
        allow_in_argument(items, pattern);
    }
    if schema["type"] != "string" {
        let description =
            schema.as_object_mut().and_then(|parts| parts.shift_remove("description"));
        *schema = json!({"anyOf": [schema, {"type": "string", "pattern": pattern}]});
        if let Some(description) = description {
            schema["description"] = description;
        }
    }
}
