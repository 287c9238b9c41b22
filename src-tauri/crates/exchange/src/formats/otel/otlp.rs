//! OTLP's own shapes. Most of a large file is in them, so they are parsed in one go and with types.

use std::io;

use passlight_trace::Problem;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::attributes::{Attributes, from_any};
use super::sort_span;
use crate::file::pile::Pile;
use crate::file::records::Record;
use crate::json::Loose;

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

#[derive(Deserialize)]
struct AnyValue {
    #[serde(rename = "stringValue")]
    text: Option<String>,
    #[serde(flatten)]
    other: Map<String, Value>,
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
    let entry = |KeyValue { key, value }| {
        (key, value.text.map_or_else(|| from_any(value.other.into()), Value::String))
    };
    span.insert("attributes".into(), attributes.into_iter().map(entry).collect());
    Ok(span.into())
}

fn misshapen(error: serde_json::Error) -> io::Error {
    let words = error.to_string();
    let cause = words.split(" at line ").next().unwrap_or_default();
    let cause = format!("This is not in the shape of an OTLP request: {cause}.");
    io::Error::other(Problem::new(cause, "Export it again."))
}
