//! The types that a tool can take. Each has a JSON Schema for the model, and a spelling in Python.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::python_literal;

#[derive(Debug, Clone)]
pub enum Type {
    Str,
    Int,
    Float,
    Bool,
    Literal(Vec<Value>),
    List(Box<Type>),
    /// Its keys are strings.
    Dict(Box<Type>),
    Optional(Box<Type>),
    Record(Record),
}

/// A dataclass, or a function's parameters.
#[derive(Debug, Clone)]
pub struct Record {
    pub name: String,
    pub description: String,
    pub fields: Vec<Field>,
}

#[derive(Debug, Clone)]
pub struct Field {
    pub name: String,
    pub kind: Type,
    pub description: Option<String>,
    pub is_required: bool,
    /// `None` also for a default that only running the code would tell.
    pub default: Option<Value>,
}

impl Type {
    pub fn schema(&self) -> Value {
        match self {
            Self::Str => json!({"type": "string"}),
            Self::Int => json!({"type": "integer"}),
            Self::Float => json!({"type": "number"}),
            Self::Bool => json!({"type": "boolean"}),
            Self::Literal(values) => match shared_type_of(values) {
                Some(name) => json!({"type": name, "enum": values}),
                None => json!({"enum": values}),
            },
            Self::List(item) => json!({"type": "array", "items": item.schema()}),
            Self::Dict(value) => json!({"type": "object", "additionalProperties": value.schema()}),
            Self::Optional(inner) => or_null(inner.schema()),
            Self::Record(record) if record.description.is_empty() => record.schema(),
            Self::Record(record) => {
                let mut schema = record.schema();
                schema["description"] = json!(record.description);
                schema
            }
        }
    }

    pub fn has_record(&self) -> bool {
        match self {
            Self::List(inner) | Self::Dict(inner) | Self::Optional(inner) => inner.has_record(),
            other => matches!(other, Self::Record(_)),
        }
    }

    /// The Python expression for a value that fits the schema.
    fn written_with(&self, value: &Value) -> String {
        match (self, value) {
            // JSON has one kind of number, and Python has two.
            (Self::Float, Value::Number(number)) => {
                format!("{:?}", number.as_f64().unwrap_or_default())
            }
            (Self::Int | Self::Literal(_), Value::Number(number)) if number.is_f64() => {
                format!("{:.0}", number.as_f64().unwrap_or_default())
            }
            (Self::List(item), Value::Array(items)) => {
                format!("[{}]", items.iter().map(|each| item.written_with(each)).join(", "))
            }
            (Self::Dict(kind), Value::Object(entries)) => {
                let entry = |(key, each)| format!("{}: {}", json!(key), kind.written_with(each));
                format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
            (Self::Optional(inner), _) => inner.written_with(value),
            (Self::Record(record), Value::Object(_)) => record.written_with(value),
            _ => python_literal(value),
        }
    }
}

impl Record {
    pub fn schema(&self) -> Value {
        let properties: Map<_, _> =
            self.fields.iter().map(|field| (field.name.clone(), field.schema())).collect();
        let required = self.fields.iter().filter(|field| field.is_required);
        let required: Vec<_> = required.map(|field| &field.name).collect();
        json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
    }

    /// Such as `Item(name="tea", count=2)`. The names are ours, so no value can become code.
    pub fn written_with(&self, values: &Value) -> String {
        let argument = |field: &Field| {
            Some(format!("{}={}", field.name, field.kind.written_with(values.get(&field.name)?)))
        };
        format!("{}({})", self.name, self.fields.iter().filter_map(argument).join(", "))
    }
}

impl Field {
    fn schema(&self) -> Value {
        let mut schema = self.kind.schema();
        if let Some(description) = &self.description {
            schema["description"] = json!(description);
        }
        if let Some(default) = &self.default {
            schema["default"] = default.clone();
        }
        schema
    }
}

fn shared_type_of(values: &[Value]) -> Option<&'static str> {
    let all = |is: fn(&Value) -> bool, name| values.iter().all(is).then_some(name);
    all(Value::is_string, "string")
        .or(all(Value::is_i64, "integer"))
        .or(all(Value::is_boolean, "boolean"))
}

fn or_null(mut schema: Value) -> Value {
    if let Some(name) = schema.get_mut("type").filter(|name| name.is_string()) {
        *name = json!([name, "null"]);
    }
    let choices = schema.get_mut("enum").and_then(Value::as_array_mut);
    if let Some(choices) = choices.filter(|choices| !choices.contains(&Value::Null)) {
        choices.push(Value::Null);
    }
    schema
}
