//! OTLP's own shapes. Most of a large file is in them, so they are parsed in one go and with types.

use std::io;

use passlight_trace::Problem;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::attributes::{Attributes, from_array, from_integer};
use super::sort_span;
use crate::file::pile::Pile;
use crate::file::records::Record;
use crate::json::{Loose, cause_of};

pub const RESOURCES: &[&str] = &["resourceSpans", "resource_spans", "batches"];

#[derive(Deserialize)]
struct ResourceSpans<'a> {
    #[serde(default)]
    resource: Value,
    #[serde(borrow, alias = "scopeSpans")]
    scope_spans: Option<Vec<ScopeSpans<'a>>>,
    /// The older name. For a time, exporters wrote both.
    #[serde(borrow, alias = "instrumentationLibrarySpans")]
    instrumentation_library_spans: Option<Vec<ScopeSpans<'a>>>,
}

#[derive(Deserialize)]
struct ScopeSpans<'a> {
    #[serde(default, alias = "instrumentationLibrary", alias = "instrumentation_library")]
    scope: Value,
    #[serde(borrow)]
    spans: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
struct Span {
    attributes: Vec<KeyValue>,
    #[serde(flatten)]
    other: Map<String, Value>,
}

#[derive(Deserialize)]
struct KeyValue {
    key: String,
    value: AnyValue,
}

/// The usual kinds.
#[derive(Deserialize)]
enum AnyValue {
    #[serde(rename = "stringValue", alias = "doubleValue", alias = "boolValue")]
    Plain(Value),
    #[serde(rename = "intValue")]
    Integer(Value),
    #[serde(rename = "arrayValue")]
    List(Value),
}

pub fn sort_request(request: &Record, pile: &mut Pile) -> io::Result<()> {
    pile.parse = parse_span;
    for name in RESOURCES.iter().filter(|name| request.has_list(name)) {
        let all: Vec<ResourceSpans> =
            serde_json::from_str(request.json(name)).map_err(misshapen)?;
        for mut each in all {
            let resource = Attributes::of(each.resource.take_first(&["attributes"])).into_value();
            let lists = [each.scope_spans, each.instrumentation_library_spans];
            for ScopeSpans { scope, spans } in lists.into_iter().flatten().flatten() {
                pile.set_context(json!({"resource": resource, "scope": scope}));
                for span in spans.into_iter().flatten().map(RawValue::get) {
                    match leading_trace_id(span) {
                        Some(id) => pile.add(id, span)?,
                        None => sort_span(&Record::parse(span, 0).map_err(misshapen)?, pile)?,
                    }
                }
            }
        }
    }
    Ok(())
}

/// Nearly all exporters begin a span with it, which saves reading the rest twice.
fn leading_trace_id(span: &str) -> Option<&str> {
    let (id, _) = span.strip_prefix(r#"{"traceId":""#)?.split_once('"')?;
    let is_hex = id.len() == 32 && id.bytes().all(|c| matches!(c, b'0'..=b'9' | b'a'..=b'f'));
    (is_hex && id.bytes().any(|digit| digit != b'0')).then_some(id)
}

/// Makes an object of the attributes at once. Any other shape is left to `Attributes`.
fn parse_span(text: &str) -> serde_json::Result<Value> {
    let Ok(Span { attributes, other: mut span }) = serde_json::from_str(text) else {
        return serde_json::from_str(text);
    };
    let entry = |KeyValue { key, value }| match value {
        AnyValue::Plain(plain) => (key, plain),
        AnyValue::Integer(digits) => (key, from_integer(digits)),
        AnyValue::List(list) => (key, from_array(list)),
    };
    span.insert("attributes".into(), attributes.into_iter().map(entry).collect());
    Ok(span.into())
}

fn misshapen(error: serde_json::Error) -> io::Error {
    let cause = format!("This is not in the shape of an OTLP request: {}.", cause_of(&error));
    io::Error::other(Problem::new(cause, "Export it again."))
}

#[cfg(test)]
mod tests {
    use super::super::trace_id_of;
    use super::*;

    #[test]
    fn the_quick_way_to_a_trace_id_finds_what_the_general_way_does() {
        let mut found_quickly = 0;
        for id in ["a1".repeat(16), "12".repeat(16), "A1".repeat(16), "0".repeat(32), "a1".into()] {
            let span = json!({"traceId": id}).to_string();
            if let Some(quick) = leading_trace_id(&span) {
                assert_eq!(Some(quick.into()), trace_id_of(&Record::parse(&span, 0).unwrap()));
                found_quickly += 1;
            }
        }
        assert_eq!(found_quickly, 2);
    }

    #[test]
    fn the_quick_way_to_attributes_finds_what_the_general_way_does() {
        let text = json!({"stringValue": "tide"});
        let values = json!([
            text, {"string_value": "tide"}, {"stringValue": 4}, {"stringValue": null, "intValue": "4"},
            {"intValue": "4"}, {"doubleValue": 0.5}, {"boolValue": false}, {}, null, "bare",
            {"arrayValue": {"values": [text]}}, {"kvlistValue": {"values": [{"key": "k", "value": text}]}}
        ]);
        for value in values.items() {
            let list = json!([{"key": "a", "value": text}, {"key": "b", "value": value}]);
            let span = json!({"name": "chat", "attributes": list});
            let [quick, general] = [parse_span(&span.to_string()).unwrap(), span]
                .map(|mut span| (Attributes::of_span(&mut span).into_value(), span));
            assert_eq!(quick, general, "{value}");
        }
    }

    #[test]
    fn a_request_of_the_wrong_shape_says_what_is_wrong() {
        let request = r#"{"resourceSpans": [{"scopeSpans": [{"spans": "lost at line 7"}]}]}"#;
        let error = sort_request(&Record::parse(request, 0).unwrap(), &mut Pile::default());
        assert_eq!(
            crate::file::unreadable(error.unwrap_err()).cause,
            r#"This is not in the shape of an OTLP request: invalid type: string "lost at line 7", expected a sequence."#
        );
    }
}
