//! Reads JSON whose shape depends on who wrote it.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde_json::{Map, Value};

/// A value is stored inside an event, and has to stay within the depth that can be read back.
const DEEPEST_VALUE: usize = 64;

pub trait Loose {
    /// The first of these fields that is there and not null.
    fn first(&self, names: &[&str]) -> &Value;
    /// What lies at a path such as `choices/0`.
    fn at(&self, path: &str) -> Option<&Value>;
    /// The first of these fields, taken out. What is left at the end is the raw data.
    fn take_first(&mut self, names: &[&str]) -> Value;
    /// Empty unless it is an array.
    fn items(&self) -> &[Value];
    fn into_items(self) -> Vec<Value>;
    /// Empty unless it is a string.
    fn word(&self) -> &str;
    /// A string as it is, and anything else as JSON. Null is empty.
    fn text(&self) -> String;
    fn some_text(&self) -> Option<String>;
    /// Counts come as integers, floats and strings.
    fn count(&self) -> Option<u64>;
    /// Microseconds since 1970, from ISO 8601 or from a number in any usual unit.
    fn time(&self) -> Option<i64>;
    /// With JSON that was stored as text parsed, even if that was done twice.
    fn decoded(self) -> Value;
}

impl Loose for Value {
    fn first(&self, names: &[&str]) -> &Value {
        let Value::Object(fields) = self else { return &Value::Null };
        let mut found = names.iter().filter_map(|name| field(fields, name));
        found.find(|field| !field.is_null()).unwrap_or(&Value::Null)
    }

    fn at(&self, path: &str) -> Option<&Value> {
        path.split('/').try_fold(self, |node, part| match node {
            Value::Array(items) => items.get(part.parse::<usize>().ok()?),
            _ => node.get(part),
        })
    }

    fn take_first(&mut self, names: &[&str]) -> Value {
        let Some(fields) = self.as_object_mut() else { return Value::Null };
        let mut taken = names.iter().filter_map(|name| {
            field(fields, name)?;
            fields.shift_remove(*name)
        });
        taken.find(|field| !field.is_null()).unwrap_or_default()
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn into_items(self) -> Vec<Value> {
        if let Value::Array(items) = self { items } else { Vec::new() }
    }

    fn word(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn text(&self) -> String {
        match self {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }

    fn some_text(&self) -> Option<String> {
        Some(self.text()).filter(|text| !text.is_empty())
    }

    fn count(&self) -> Option<u64> {
        let number = self.as_f64().or_else(|| self.word().parse().ok())?;
        (0.0..1e15).contains(&number).then_some(number as u64)
    }

    fn time(&self) -> Option<i64> {
        let microseconds = match self {
            Value::Number(number) => since_1970(&number.to_string()),
            Value::String(text) => since_1970(text).or_else(|| from_iso(text)),
            // JavaScript's pair of seconds and nanoseconds.
            Value::Array(_) => {
                self[0].time().zip(self[1].count()).map(|(s, ns)| s + ns as i64 / 1000)
            }
            _ => None,
        };
        microseconds.filter(|time| *time > 0 && Timestamp::from_microsecond(*time).is_ok())
    }

    fn decoded(mut self) -> Value {
        for _ in 0..2 {
            let text = self.word().trim_start();
            match text.starts_with(['{', '[', '"']).then(|| serde_json::from_str(text)) {
                Some(Ok(inner)) => self = inner,
                _ => break,
            }
        }
        self
    }
}

/// Readers mostly ask for names that are not there. In a small object, looking is quicker than hashing.
fn field<'a>(fields: &'a Map<String, Value>, name: &str) -> Option<&'a Value> {
    if fields.len() > 16 {
        return fields.get(name);
    }
    fields.iter().find_map(|(each, field)| (each == name).then_some(field))
}

/// Without the place, which counts from the start of a record and not of the file.
pub fn cause_of(error: &serde_json::Error) -> String {
    let words = error.to_string();
    words.rsplit_once(" at line ").map_or(&*words, |(cause, _)| cause).into()
}

/// Any date from 1973 on tells the unit by its size.
fn since_1970(number: &str) -> Option<i64> {
    if let Ok(nanoseconds @ 100_000_000_000_000_000..) = number.parse::<u64>() {
        return Some((nanoseconds / 1000) as i64);
    }
    let number: f64 = number.parse().ok()?;
    let unit = match number {
        ..1e11 => 1e6,
        ..1e14 => 1e3,
        ..1e17 => 1.0,
        _ => 1e-3,
    };
    Some((number * unit).round() as i64)
}

/// A time without a zone is in UTC.
fn from_iso(text: &str) -> Option<i64> {
    let without_zone = || TimeZone::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok();
    text.parse::<Timestamp>().ok().or_else(without_zone).map(Timestamp::as_microsecond)
}

/// A tool's arguments or result. Text that is JSON is parsed, unless a number would lose digits.
pub fn payload(value: Value) -> Value {
    let number = serde_json::from_str(value.word()).ok().map(Value::Number);
    let mut value =
        number.filter(|number| number.text() == value.word()).unwrap_or_else(|| value.decoded());
    flatten_below(&mut value, DEEPEST_VALUE);
    value
}

fn flatten_below(value: &mut Value, depth: usize) {
    match value {
        Value::Array(_) | Value::Object(_) if depth == 0 => *value = value.to_string().into(),
        Value::Array(items) => items.iter_mut().for_each(|item| flatten_below(item, depth - 1)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| flatten_below(field, depth - 1))
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn one_moment_can_be_written_in_many_ways() {
        let ways = json!([
            "2025-03-01T12:00:00.25Z",
            "2025-03-01 13:00:00.250+01:00",
            "2025-03-01T12:00:00.250000",
            1740830400.25,
            1740830400250_u64,
            1740830400250000_u64,
            1740830400250000999_u64,
            "1740830400250000999",
            [1740830400, 250000000]
        ]);
        ways.items()
            .iter()
            .for_each(|way| assert_eq!(way.time(), Some(1_740_830_400_250_000), "{way}"));
        json!([0, "soon", -4, 1e300, null])
            .items()
            .iter()
            .for_each(|way| assert_eq!(way.time(), None));
    }

    #[test]
    fn a_payload_is_parsed_only_if_nothing_is_lost() {
        let read = |text: &str| payload(text.into());
        assert_eq!([read("2714.0"), read(r#""{\"a\": 1}""#)], [json!(2714.0), json!({"a": 1})]);
        ["1.10", "123456789012345678901234567890", "{cut"]
            .iter()
            .for_each(|text| assert_eq!(read(text), *text));
    }
}
