//! Fields for a model to fill in, as one JSON object.

use jsonschema::Validator;
use passlight_trace::Message;
use serde_json::{Map, Value, json};

use crate::gate::{Context, Stop};

/// How often a reply that does not fit goes back.
const MOST_RETRIES: u32 = 3;

pub struct Form {
    schema: Value,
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
        let fields = self.schema["properties"].as_object().into_iter().flatten().map(field);
        format!("Reply with one JSON object:{}", fields.collect::<String>())
    }

    pub async fn fill(
        &self,
        cx: &Context<'_>,
        stack: &mut Vec<Message>,
    ) -> Result<Map<String, Value>, Stop> {
        ask_until_valid(cx, stack, &self.schema, |text| self.read(text)).await
    }

    pub fn names(&self) -> Vec<String> {
        self.schema["properties"].as_object().into_iter().flat_map(Map::keys).cloned().collect()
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

/// Asks the model. A reply that `read` refuses goes back to it with the complaint.
pub async fn ask_until_valid<T>(
    cx: &Context<'_>,
    stack: &mut Vec<Message>,
    schema: &Value,
    read: impl Fn(&str) -> Result<T, String> + Sync,
) -> Result<T, Stop> {
    for _ in 0..=MOST_RETRIES {
        let (reply, value) = cx.model_with_schema(stack, schema, &read).await?;
        stack.push(Message::assistant(reply.text));
        match value {
            Ok(value) => return Ok(value),
            Err(complaint) => stack
                .push(Message::from_host(format!("{complaint} Reply with the JSON object alone."))),
        }
    }
    Err(Stop::RetryLimit)
}

/// A server that does not enforce the schema often lets a code fence through.
pub fn first_json_object(text: &str) -> Result<Map<String, Value>, &'static str> {
    let start = text.find('{').ok_or("The reply holds no JSON object.")?;
    let first = serde_json::Deserializer::from_str(&text[start..]).into_iter().next();
    first.and_then(Result::ok).ok_or("The reply is not valid JSON.")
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

/// JSON with a space after each comma and colon, as models have mostly seen it.
pub fn one_line_json(value: &Value) -> String {
    on_one_line(value, Value::to_string)
}

/// `spell` writes whatever is neither a list nor an object.
pub(crate) fn on_one_line(value: &Value, spell: fn(&Value) -> String) -> String {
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
