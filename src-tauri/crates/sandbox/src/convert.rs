//! Python values and JSON.

use monty_types::{ExcType, ExtFunctionResult, MontyException, MontyObject};
use serde_json::{Number, Value};

/// Well within what a JSON reader takes.
const DEEPEST: u32 = 32;
const LONGEST_TEXT: usize = 1 << 20;
const MOST_ITEMS: usize = 10_000;

pub fn to_python(value: Value) -> MontyObject {
    match value {
        Value::Null => MontyObject::None,
        Value::Bool(flag) => MontyObject::Bool(flag),
        Value::Number(number) if let Some(whole) = number.as_i64() => MontyObject::Int(whole),
        Value::Number(number) => MontyObject::Float(number.as_f64().unwrap_or_default()),
        Value::String(text) => MontyObject::String(text),
        Value::Array(items) => MontyObject::List(items.into_iter().map(to_python).collect()),
        Value::Object(fields) => {
            let pair = |(name, field)| (MontyObject::String(name), to_python(field));
            MontyObject::Dict(fields.into_iter().map(pair).collect())
        }
    }
}

/// Fails with what to tell the code's author.
pub fn to_json(value: &MontyObject, depth: u32) -> Result<Value, &'static str> {
    const TOO_LARGE: &str = "that value is too large for a tool";
    let inner = |value| to_json(value, depth + 1);
    Ok(match value {
        _ if depth > DEEPEST => return Err(TOO_LARGE),
        MontyObject::None => Value::Null,
        MontyObject::Bool(flag) => (*flag).into(),
        MontyObject::Int(number) => (*number).into(),
        MontyObject::Float(number) => {
            Number::from_f64(*number).ok_or("a tool deals only in finite numbers")?.into()
        }
        MontyObject::String(text) if text.len() <= LONGEST_TEXT => text.as_str().into(),
        MontyObject::List(items) | MontyObject::Tuple(items) if items.len() <= MOST_ITEMS => {
            items.iter().map(inner).collect::<Result<_, _>>()?
        }
        MontyObject::Dict(fields) => fields
            .into_iter()
            .map(|(name, field)| Ok((name.to_string(), inner(field)?)))
            .collect::<Result<Value, &str>>()?,
        MontyObject::Date(date) => {
            format!("{:04}-{:02}-{:02}", date.year, date.month, date.day).into()
        }
        MontyObject::ClassInstance(record) if record.class_type.is_dataclass => {
            inner(&MontyObject::Dict(record.attrs.clone()))?
        }
        MontyObject::BigInt(_)
        | MontyObject::String(_)
        | MontyObject::List(_)
        | MontyObject::Tuple(_) => return Err(TOO_LARGE),
        _ => {
            return Err(
                "a tool deals only in numbers, strings, booleans, None, lists, dicts and dataclasses",
            );
        }
    })
}

pub fn raise(kind: ExcType, words: &str) -> ExtFunctionResult {
    ExtFunctionResult::Error(MontyException::new(kind, Some(words.into())))
}
