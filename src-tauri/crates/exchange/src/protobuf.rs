//! OTLP's two encodings. Protobuf is turned into JSON, so that one reader serves both.

use base64::prelude::{BASE64_STANDARD, Engine};
use opentelemetry_proto::tonic::collector::trace::v1::ExportTraceServiceRequest;
use opentelemetry_proto::tonic::common::v1::any_value::Value as Typed;
use opentelemetry_proto::tonic::common::v1::{AnyValue, KeyValue};
use opentelemetry_proto::tonic::trace::v1::{ResourceSpans, ScopeSpans, Span};
use passlight_trace::{Problem, Result};
use prost::Message;
use serde_json::{Value, json};

use crate::file::pile::Pile;
use crate::file::records::{Record, each_record};
use crate::file::unreadable;
use crate::formats::otel;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Encoding {
    Protobuf,
    Json,
}

pub enum Refusal {
    Malformed(Problem),
    /// The library cannot be written now, so the sender should try again.
    Unavailable(Problem),
}

/// Google's `Status`, which OTLP answers a failure with.
#[derive(Message)]
struct Status {
    #[prost(string, tag = "2")]
    message: String,
}

/// The body of the response to a request, which says nothing if all went well.
pub fn response_for(problem: Option<&Problem>, encoding: Encoding) -> Vec<u8> {
    match (problem.map(Problem::to_string), encoding) {
        (message, Encoding::Protobuf) => {
            Status { message: message.unwrap_or_default() }.encode_to_vec()
        }
        (Some(message), Encoding::Json) => json!({"message": message}).to_string().into(),
        (None, Encoding::Json) => "{}".into(),
    }
}

pub fn sort_request(body: &[u8], encoding: Encoding) -> Result<Pile> {
    let mut pile = Pile::default();
    let malformed = |cause: &dyn std::fmt::Display| {
        let remedy = "Send or save it with an OpenTelemetry exporter.";
        Problem::new(format!("It is no OTLP trace request: {cause}."), remedy)
    };
    let mut sort = |record: &Record, _| match record.text.trim_matches(['{', '}', ' ', '\n']) {
        "" => Ok(()),
        _ if (otel::READER.recognises)(record) => {
            (otel::READER.sort)(record, &mut pile).map_err(unreadable)
        }
        _ => Err(malformed(&"it has no resourceSpans")),
    };
    match encoding {
        // What a file gets a warning for, a sender is refused for. It can send again.
        Encoding::Json => each_record(body, sort)?
            .pop()
            .map_or(Ok(()), |warning| Err(Problem::without_remedy(warning)))?,
        Encoding::Protobuf => {
            let request =
                ExportTraceServiceRequest::decode(body).map_err(|error| malformed(&error))?;
            for resource in &request.resource_spans {
                let json = to_json(std::slice::from_ref(resource)).to_string();
                each_record(json.as_bytes(), &mut sort)?;
            }
        }
    }
    Ok(pile)
}

pub fn to_json(resources: &[ResourceSpans]) -> Value {
    let scope = |ScopeSpans { scope, spans, .. }: &ScopeSpans| {
        let scope = scope
            .as_ref()
            .map(|scope| without_defaults(json!({"name": scope.name, "version": scope.version})));
        json!({"scope": scope, "spans": spans.iter().map(span).collect::<Value>()})
    };
    let resource = |ResourceSpans { resource, scope_spans, .. }: &ResourceSpans| {
        let attributes = pairs(resource.as_ref().map_or(&[], |resource| &resource.attributes));
        json!({"resource": {"attributes": attributes}, "scopeSpans": scope_spans.iter().map(scope).collect::<Value>()})
    };
    json!({"resourceSpans": resources.iter().map(resource).collect::<Value>()})
}

fn span(span: &Span) -> Value {
    let events = span.events.iter().map(|event| {
        json!({"timeUnixNano": event.time_unix_nano.to_string(), "name": event.name, "attributes": pairs(&event.attributes)})
    });
    let links = span.links.iter().map(|link| {
        json!({"traceId": hex::encode(&link.trace_id), "spanId": hex::encode(&link.span_id), "attributes": pairs(&link.attributes)})
    });
    without_defaults(json!({
        "traceId": hex::encode(&span.trace_id),
        "spanId": hex::encode(&span.span_id),
        "parentSpanId": hex::encode(&span.parent_span_id),
        "traceState": span.trace_state,
        "name": span.name,
        "kind": span.kind,
        "startTimeUnixNano": span.start_time_unix_nano.to_string(),
        "endTimeUnixNano": span.end_time_unix_nano.to_string(),
        "attributes": pairs(&span.attributes),
        "events": events.collect::<Value>(),
        "links": links.collect::<Value>(),
        "status": span.status.as_ref().map(|status| without_defaults(json!({"code": status.code, "message": status.message}))),
        "flags": span.flags,
    }))
}

fn without_defaults(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        let defaults = [json!(null), json!(""), json!(0), json!([])];
        fields.retain(|_, field| !defaults.contains(field));
    }
    object
}

fn pairs(attributes: &[KeyValue]) -> Value {
    let pair = |pair: &KeyValue| json!({"key": pair.key, "value": pair.value.as_ref().map(any)});
    attributes.iter().map(pair).collect()
}

fn any(value: &AnyValue) -> Value {
    match &value.value {
        Some(Typed::StringValue(text)) => json!({"stringValue": text}),
        Some(Typed::BoolValue(truth)) => json!({"boolValue": truth}),
        Some(Typed::IntValue(number)) => json!({"intValue": number.to_string()}),
        Some(Typed::DoubleValue(number)) => json!({"doubleValue": number}),
        Some(Typed::ArrayValue(list)) => {
            json!({"arrayValue": {"values": list.values.iter().map(any).collect::<Value>()}})
        }
        Some(Typed::KvlistValue(list)) => json!({"kvlistValue": {"values": pairs(&list.values)}}),
        Some(Typed::BytesValue(bytes)) => json!({"bytesValue": BASE64_STANDARD.encode(bytes)}),
        Some(Typed::StringValueStrindex(_)) | None => json!({}),
    }
}
