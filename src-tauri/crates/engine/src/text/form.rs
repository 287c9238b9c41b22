//! Fields for a model to fill in, as one JSON object.

use itertools::Itertools;
use jsonschema::Validator;
use serde_json::{Map, Value, json};

use super::json::{first_json_object, properties};

pub struct Form {
    pub schema: Value,
    validator: Validator,
}

impl Form {
    /// `fields` holds a JSON Schema for each field.
    pub fn new(fields: Map<String, Value>) -> Result<Self, String> {
        Self::of(closed_object(Value::Object(fields)))
    }

    pub fn of(schema: Value) -> Result<Self, String> {
        let validator = jsonschema::validator_for(&schema).map_err(|error| error.to_string())?;
        Ok(Self { schema, validator })
    }

    /// A schema steers which tokens may come, but the model never reads it. So the
    /// system prompt has to say what each field means.
    pub fn describe(&self) -> String {
        let field = |(name, schema): (&String, &Value)| {
            format!("\n- {name}: {}", schema["description"].as_str().unwrap_or_default())
        };
        format!("Reply with one JSON object:{}", properties(&self.schema).map(field).join(""))
    }

    pub fn names(&self) -> Vec<String> {
        properties(&self.schema).map(|(name, _)| name.clone()).collect()
    }

    /// The values that a field may have, if it is an enum.
    pub fn choices(&self, field: &str) -> Option<&Vec<Value>> {
        self.schema["properties"][field]["enum"].as_array()
    }

    pub fn read(&self, text: &str) -> Result<Map<String, Value>, String> {
        let fields = first_json_object(text)?;
        match complaints(&self.validator, &Value::Object(fields.clone())) {
            Some(complaints) => Err(format!("The reply does not fit the form: {complaints}.")),
            None => Ok(fields),
        }
    }
}

/// The schema of an object that has exactly these properties.
pub fn closed_object(properties: Value) -> Value {
    let required: Vec<&String> = properties.as_object().into_iter().flat_map(Map::keys).collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

/// All the ways in which `value` breaks the schema, or `None` if it fits.
pub fn complaints(validator: &Validator, value: &Value) -> Option<String> {
    let complaint = |error: jsonschema::ValidationError| match error.instance_path().to_string() {
        place if place.is_empty() => error.to_string(),
        place => format!("{}: {error}", place.trim_start_matches('/')),
    };
    let all: Vec<String> = validator.iter_errors(value).map(complaint).collect();
    (!all.is_empty()).then(|| all.join("; "))
}
