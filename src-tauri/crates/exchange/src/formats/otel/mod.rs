//! OpenTelemetry's spans: in OTLP's envelope, or one by one as an SDK or Phoenix writes them.
//! Their attributes follow the GenAI conventions, OpenInference, or both.

mod attributes;
mod gen_ai;
mod mlflow;
mod openinference;
mod otlp;

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use passlight_trace::{Role, Usage};
use serde_json::Value;

use self::attributes::Attributes;
use self::otlp::{RESOURCES, sort_request};
use super::Reader;
use crate::file::pile::{Piece, Pieces, Pile};
use crate::file::records::Record;
use crate::json::{Loose, payload};
use crate::messages::{self, outcome_of_value};
use crate::span::{Kind, Own, Span, Summary, ToolUse, Trace};

/// The attribute of our own export that holds an `Own`.
pub const OWN: &str = "passlight.step";
/// The format of a trace that has followed neither convention so far.
pub const PLAIN: &str = "otlp";

const UNKNOWN_CONVENTION: &str = "Its spans speak of a model in attributes that were not understood, so they show as plain steps with their raw data.";

const TRACE_ID: &[&str] = &["traceId", "trace_id", "context.trace_id"];
const SPAN_ID: &[&str] = &["spanId", "span_id", "context.span_id"];
const PARENT_ID: &[&str] = &["parentSpanId", "parent_span_id", "parent_id", "parentId"];

/// Two names for a time in nanoseconds, and two for one in any form.
type TimeNames = ([&'static str; 2], [&'static str; 2]);
const START: TimeNames =
    (["startTimeUnixNano", "start_time_unix_nano"], ["start_time", "startTime"]);
const END: TimeNames = (["endTimeUnixNano", "end_time_unix_nano"], ["end_time", "endTime"]);

pub const READER: Reader = Reader {
    recognises: |record| RESOURCES.iter().any(|name| record.has_list(name)) || is_span(record),
    sort: |record, pile| {
        if is_span(record) { sort_span(record, pile) } else { sort_request(record, pile) }
    },
    read,
    is_log: false,
};

fn is_span(record: &Record) -> bool {
    let has_id = SPAN_ID.iter().any(|name| record.has(name))
        || !record.first(&["context"]).first(SPAN_ID).is_null();
    has_id && record.has("name") && !record.has("run_type") && trace_id_of(record).is_some()
}

fn sort_span(span: &Record, pile: &mut Pile) -> io::Result<()> {
    let missing = || {
        let cause = format!("The span {} has no trace id.", span.first(&["name"]));
        io::Error::other(passlight_trace::Problem::new(cause, "Give every span one."))
    };
    pile.add(&trace_id_of(span).ok_or_else(missing)?, span.text)
}

fn trace_id_of(span: &Record) -> Option<String> {
    id_of(&span.first(TRACE_ID), 16).or_else(|| id_of(span.first(&["context"]).first(TRACE_ID), 16))
}

/// In hex, from hex, base64 or an integer. An id of zeros is none.
fn id_of(id: &Value, bytes: usize) -> Option<String> {
    let (text, digits) = (id.text(), bytes * 2);
    let hex = match text.trim_start_matches("0x") {
        hex if id.is_string() && hex.len() == digits => hex.to_lowercase(),
        text => match (text.parse::<u128>(), BASE64_STANDARD.decode(text)) {
            (Ok(number), _) => format!("{number:0digits$x}"),
            (_, Ok(decoded)) if decoded.len() == bytes => hex::encode(decoded),
            _ => text.into(),
        },
    };
    hex.bytes().any(|digit| digit != b'0').then_some(hex)
}

fn read(id: &str, pieces: Pieces) -> Trace {
    let mut trace = Trace::with_id(PLAIN, "otel", id);
    let mut known_context = (&Value::Null, Vec::new());
    for Piece { record, context } in pieces {
        if !std::ptr::eq(context, known_context.0) {
            known_context = (context, trace.blobs.raw(context.clone()));
            let service = context["resource"]["service.name"].some_text();
            trace.agent =
                trace.agent.or(service.filter(|name| !name.starts_with("unknown_service")));
        }
        let mut span = span_of(record, &mut trace);
        span.raw.extend_from_slice(&known_context.1);
        trace.spans.push(span);
    }
    if trace.spans.iter().any(|span| matches!(span.kind, Kind::Model(_))) {
        trace.doubts.clear();
    }
    trace
}

fn speaks_of_a_model(attributes: &Value) -> bool {
    let mut names =
        attributes.as_object().into_iter().flatten().map(|(name, _)| name.to_lowercase());
    names.any(|name| {
        ["llm", "prompt", "completion", "tokens"].iter().any(|word| name.contains(word))
    })
}

/// From an agent's input and output, which may be text or messages.
fn summary_of(input: &Value, output: &Value, usage: Usage) -> Option<Box<Summary>> {
    let last_of = |value: &Value, role| {
        let said = messages::messages(&value.clone().decoded(), role).into_iter();
        said.filter(|it| it.role == role && !it.text.is_empty()).map(|it| it.text).next_back()
    };
    let (prompt, answer) = (last_of(input, Role::User), last_of(output, Role::Assistant));
    let summary = Summary { prompt, answer, usage };
    (summary != Summary::default()).then(|| summary.into())
}

fn span_of(mut record: Value, trace: &mut Trace) -> Span {
    let mut attributes = Attributes::of_span(&mut record);
    let events = record.take_first(&["events", "span_events"]).into_items();
    let mut events: Vec<Value> = events.into_iter().map(plain_event).collect();
    let parent =
        [record.first(PARENT_ID), record.first(&["parent", "parentSpanContext"]).first(SPAN_ID)];
    let parent = parent.into_iter().find_map(|id| id_of(id, 8));
    let id = [record.first(SPAN_ID), record["context"].first(SPAN_ID)]
        .into_iter()
        .find_map(|id| id_of(id, 8));
    let mut span = Span {
        id: id.unwrap_or_else(|| crate::span::hash_of(None, &record).to_string()),
        parent,
        name: record["name"].text(),
        start: time_in(&mut record, START),
        end: time_in(&mut record, END),
        error: error_in(&record, &events, &attributes),
        own: serde_json::from_str::<Own>(attributes.take(&[OWN]).word()).ok().map(Box::new),
        ..Span::default()
    };
    // Phoenix moves the kind out of the attributes, to where OpenTelemetry has a kind of its own.
    let kind = attributes.get(&["openinference.span.kind"]).some_text();
    let kind = kind.or(record["span_kind"]
        .some_text()
        .filter(|kind| openinference::KINDS.contains(&kind.as_str())));
    if let Some(kind) = kind {
        trace.format = "openinference".into();
        openinference::read(&kind, &mut span, &mut attributes, trace);
    } else if !attributes.get(&[mlflow::KIND]).is_null() {
        trace.format = "mlflow".into();
        mlflow::read(&mut span, &mut attributes, trace);
    } else {
        if trace.format == PLAIN && attributes.has_under("gen_ai") {
            trace.format = "otlp-genai".into();
        }
        gen_ai::read(&mut span, &mut attributes, &mut events, trace);
    }
    (record["attributes"], record["events"]) = (attributes.into_value(), events.into());
    if trace.format == PLAIN && trace.doubts.is_empty() && speaks_of_a_model(&record["attributes"])
    {
        trace.doubt(UNKNOWN_CONVENTION.into());
    }
    span.raw = trace.blobs.raw(record);
    span
}

fn time_in(record: &mut Value, (in_nanoseconds, in_any_form): TimeNames) -> Option<i64> {
    let exact = record.take_first(&in_nanoseconds);
    let nanoseconds = exact.text().parse::<u64>().ok().filter(|time| *time > 0);
    nanoseconds
        .map(|time| (time / 1000) as i64)
        .or(exact.time())
        .or_else(|| record.take_first(&in_any_form).time())
}

fn plain_event(mut event: Value) -> Value {
    if let Some(attributes) = event.get_mut("attributes") {
        *attributes = Attributes::of(attributes.take()).into_value();
    }
    event
}

fn error_in(record: &Value, events: &[Value], attributes: &Attributes) -> Option<String> {
    let status = &record["status"];
    let codes = [
        status.first(&["code", "status_code"]),
        &record["status_code"],
        attributes.get(&["gen_ai.tool.status"]),
    ];
    let has_failed = codes
        .iter()
        .any(|code| code.count() == Some(2) || code.word().to_lowercase().ends_with("error"));
    let thrown = events.iter().map(|event| &event["attributes"]["exception.message"]);
    let mut causes = [status.first(&["message", "description"]), &record["status_message"]]
        .into_iter()
        .chain(thrown);
    let cause =
        causes.find_map(Loose::some_text).or_else(|| attributes.get(&["error.type"]).some_text());
    has_failed.then(|| cause.unwrap_or("It failed.".into()))
}

/// Makes `span` a tool's.
pub fn tool_use(span: &mut Span, call_id: Option<String>, arguments: Value, result: Value) {
    let result = (!result.is_null())
        .then(|| outcome_of_value(result).map_err(|error| span.error = Some(error)).ok());
    let (arguments, result) = (payload(arguments), result.flatten());
    span.kind = Kind::Tool(ToolUse { call_id, arguments, result, unanswered: false });
}
