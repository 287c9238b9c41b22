//! A run as an OpenTelemetry trace with GenAI attributes: a span for the run, and one for each step.

use std::collections::HashMap;

use opentelemetry_proto::tonic::collector::trace::v1::{
    ExportTraceServiceRequest, ExportTraceServiceResponse,
};
use opentelemetry_proto::tonic::common::v1::any_value::Value as Typed;
use opentelemetry_proto::tonic::common::v1::{
    AnyValue, ArrayValue, InstrumentationScope, KeyValue,
};
use opentelemetry_proto::tonic::resource::v1::Resource;
use opentelemetry_proto::tonic::trace::v1::span::SpanKind;
use opentelemetry_proto::tonic::trace::v1::status::StatusCode;
use opentelemetry_proto::tonic::trace::v1::{ResourceSpans, ScopeSpans, Span, Status};
use passlight_trace::{
    Action, Comparison, Message, ModelCall, Problem, Result, Role, Run, Step, StepPath, Store,
    ToolCall,
};
use prost::Message as _;
use serde_json::{Value, json};

use crate::formats::otel::OWN;
use crate::json::Loose;
use crate::protobuf;
use crate::span::{Own, OwnRun, hash_of, to_json};

/// Collectors refuse large requests.
const BYTES_IN_A_BATCH: usize = 3_000_000;

pub struct Spans(Vec<Span>);

impl Spans {
    pub fn of(store: &Store, comparisons: &[Comparison]) -> Result<Self> {
        let mut spans = Vec::new();
        for comparison in comparisons {
            for run in &comparison.runs {
                spans.extend(spans_of(store, comparison, run)?);
            }
        }
        Ok(Self(spans))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn to_json(&self) -> String {
        protobuf::to_json(&request(&self.0).resource_spans).to_string() + "\n"
    }

    pub fn to_protobuf(&self) -> Vec<u8> {
        request(&self.0).encode_to_vec()
    }

    /// The bodies of the requests that send them all.
    pub fn batches(&self) -> impl Iterator<Item = Vec<u8>> {
        let mut bytes = 0;
        let fits = move |earlier: &Span, _: &Span| {
            bytes += earlier.encoded_len();
            bytes < BYTES_IN_A_BATCH || std::mem::take(&mut bytes) == 0
        };
        self.0.chunk_by(fits).map(|spans| request(spans).encode_to_vec())
    }
}

/// A collector can answer 200, and still have dropped spans. Returns how many, and why.
pub fn rejected_in(response: &[u8]) -> Option<(i64, String)> {
    let partly = ExportTraceServiceResponse::decode(response).ok()?.partial_success?;
    (partly.rejected_spans > 0).then_some((partly.rejected_spans, partly.error_message))
}

fn request(spans: &[Span]) -> ExportTraceServiceRequest {
    let scope = InstrumentationScope {
        name: "passlight".into(),
        version: env!("CARGO_PKG_VERSION").into(),
        ..Default::default()
    };
    let resource = Resource {
        attributes: attributes(json!({"service.name": "passlight"})),
        ..Default::default()
    };
    let scope_spans =
        vec![ScopeSpans { scope: Some(scope), spans: spans.into(), ..Default::default() }];
    ExportTraceServiceRequest {
        resource_spans: vec![ResourceSpans {
            resource: Some(resource),
            scope_spans,
            ..Default::default()
        }],
    }
}

fn spans_of(store: &Store, comparison: &Comparison, run: &Run) -> Result<Vec<Span>> {
    let (steps, mut spans) = (store.steps(&run.id)?, Vec::new());
    // The calls of the latest reply in each group, to give a tool's span its call's id.
    let mut asked: HashMap<Option<StepPath>, Vec<ToolCall>> = HashMap::new();
    for step in &steps {
        let mut own = own_of(step);
        let calls = asked.entry(step.path.parent()).or_default();
        let (name, kind, mut fields) = match &step.action {
            Action::Model(_) if !step.turned_down => {
                *calls = step.reply.iter().flat_map(|reply| reply.tool_calls.clone()).collect();
                let call = store.model_call(&run.id, &step.path)?;
                (format!("chat {}", step.name), SpanKind::Client, of_model_call(step, &call))
            }
            Action::Tool { arguments, decided_by, .. } => {
                let call = calls
                    .iter()
                    .position(|call| call.name == step.name)
                    .map(|place| calls.remove(place));
                own.action = Some(Action::Tool {
                    arguments: Value::Null,
                    decided_by: *decided_by,
                    links: Vec::new(),
                });
                let fields = json!({
                    "gen_ai.operation.name": "execute_tool",
                    "gen_ai.tool.name": step.name,
                    "gen_ai.tool.call.id": call.map(|call| call.id),
                    "gen_ai.tool.call.arguments": arguments.some_text(),
                    "gen_ai.tool.call.result": step.result.as_ref().map(Loose::text),
                });
                // Text that looks like JSON would come back parsed.
                own.result = step.result.clone().filter(|result| {
                    crate::messages::outcome_of_value(result.text().into()).as_ref() != Ok(result)
                });
                (format!("execute_tool {}", step.name), SpanKind::Internal, fields)
            }
            action => {
                own.action = Some(if step.turned_down { Action::Span } else { action.clone() });
                own.result = step.result.clone();
                (step.name.clone(), SpanKind::Internal, json!({}))
            }
        };
        fields[OWN] = to_json(&own).into();
        let (end, parent) = (end_of(step), step.path.parent().unwrap_or_default());
        let span = new_span(run, &step.path, (step.started_at, end), step.error.as_ref(), fields);
        spans.push(Span { name, kind: kind.into(), parent_span_id: span_id(run, &parent), ..span });
    }
    spans.push(root_span(comparison, run, &steps));
    Ok(spans)
}

fn root_span(comparison: &Comparison, run: &Run, steps: &[Step]) -> Span {
    let Run { setup, outcome, totals, .. } = run;
    let name = setup
        .imported
        .as_ref()
        .map_or(&setup.bot, |from| from.agent.as_ref().unwrap_or(&from.format));
    let whole = OwnRun {
        prompt: setup.prompt.clone(),
        answer: outcome.answer.clone(),
        totals: *totals,
        masked: setup.masked,
    };
    let said = |message: Message| json!([in_parts(&message)]).to_string();
    let fields = json!({
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.agent.name": name,
        "gen_ai.conversation.id": comparison.lane_of(&run.id).first().map(|first| &first.id),
        "gen_ai.input.messages": said(Message::user(&setup.prompt)),
        "gen_ai.output.messages": outcome.answer.as_ref().map(|answer| said(Message::assistant(answer))),
        "passlight.origin": comparison.origin,
        "passlight.sample_data": setup.sample_data,
        OWN: to_json(&Own { name: name.clone(), run: Some(whole), ..Own::default() }),
    });
    let start = steps.iter().map(|step| step.started_at).min().unwrap_or(comparison.created_at);
    let end = steps.iter().map(end_of).max().unwrap_or(start);
    let span = new_span(run, &StepPath::root(), (start, end), outcome.error.as_ref(), fields);
    Span { name: format!("invoke_agent {name}"), kind: SpanKind::Internal.into(), ..span }
}

fn own_of(step: &Step) -> Own {
    Own {
        seq: step.seq + 1,
        name: step.name.clone(),
        source: Some(step.source_at_first()),
        notes: step.notes.clone(),
        untimed: step.is_untimed() || step.duration_ms.is_none(),
        unanswered: step.is_unanswered(),
        ..Own::default()
    }
}

fn of_model_call(step: &Step, call: &ModelCall) -> Value {
    let (provider, model) = step.name.split_once(':').filter(|_| step.foreign.is_none()).unzip();
    let usage = step.reply.as_ref().map(|reply| reply.usage).unwrap_or_default();
    let ending = step.reply.as_ref().map(|reply| match reply {
        _ if reply.cut_off => "length",
        _ if !reply.tool_calls.is_empty() => "tool_call",
        _ => "stop",
    });
    let output = step.reply.as_ref().map(|reply| {
        let mut message = in_parts(&reply.to_message());
        message["finish_reason"] = ending.into();
        json!([message]).to_string()
    });
    let tools = call.tools.iter().map(|tool| json!({"type": "function", "name": tool.name, "description": tool.description, "parameters": tool.parameters}));
    json!({
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": provider,
        "gen_ai.request.model": model.unwrap_or(&step.name),
        "gen_ai.input.messages": call.messages.iter().map(in_parts).collect::<Value>().to_string(),
        "gen_ai.output.messages": output,
        "gen_ai.tool.definitions": (!call.tools.is_empty()).then(|| tools.collect::<Value>().to_string()),
        "gen_ai.response.finish_reasons": ending.map(|ending| [ending]),
        "gen_ai.usage.input_tokens": usage.input_tokens,
        "gen_ai.usage.output_tokens": usage.output_tokens,
        "gen_ai.usage.cache_read.input_tokens": usage.cached_tokens,
        "gen_ai.usage.cost": step.cost,
    })
}

fn in_parts(message: &Message) -> Value {
    let Message { role, text, reasoning, tool_calls, call_id, images, .. } = message;
    let words =
        |kind, text: &String| (!text.is_empty()).then(|| json!({"type": kind, "content": text}));
    let mut parts: Vec<Value> = words("reasoning", reasoning).into_iter().collect();
    parts.extend(match role {
        Role::Tool => Some(json!({"type": "tool_call_response", "id": call_id, "response": text})),
        _ => words("text", text),
    });
    parts.extend(images.iter().filter_map(|url| {
        let (kind, data) = url.strip_prefix("data:")?.split_once(";base64,")?;
        Some(json!({"type": "blob", "modality": "image", "mime_type": kind, "content": data}))
    }));
    parts.extend(tool_calls.iter().map(|call| json!({"type": "tool_call", "id": call.id, "name": call.name, "arguments": call.arguments})));
    json!({"role": role, "parts": parts})
}

fn end_of(step: &Step) -> i64 {
    step.started_at.saturating_add(((step.duration_ms.unwrap_or(0.0) + step.queued_ms) * 1000.0).round() as i64)
}

/// Its ids come from the run's, so that a second export adds no copy to a collector.
fn new_span(
    run: &Run,
    path: &StepPath,
    (start, end): (i64, i64),
    error: Option<&Problem>,
    fields: Value,
) -> Span {
    let nanoseconds = |time: i64| (time.max(0) as u64).saturating_mul(1000);
    Span {
        trace_id: hex::decode(hash_of(None, &run.id).to_string()).unwrap_or_default(),
        span_id: span_id(run, path),
        start_time_unix_nano: nanoseconds(start),
        end_time_unix_nano: nanoseconds(end),
        attributes: attributes(fields),
        status: error
            .map(|error| Status { message: error.to_string(), code: StatusCode::Error.into() }),
        ..Span::default()
    }
}

fn span_id(run: &Run, path: &StepPath) -> Vec<u8> {
    hex::decode(&hash_of(None, &(&run.id, path)).to_string()[..16]).unwrap_or_default()
}

/// What is unknown is left out.
fn attributes(fields: Value) -> Vec<KeyValue> {
    let pair = |(key, value): (&String, &Value)| {
        Some(KeyValue { key: key.clone(), value: Some(typed(value)?), ..Default::default() })
    };
    fields.as_object().into_iter().flatten().filter_map(pair).collect()
}

fn typed(value: &Value) -> Option<AnyValue> {
    let value = match value {
        Value::Null => return None,
        Value::Bool(truth) => Typed::BoolValue(*truth),
        Value::Number(number) => {
            number.as_i64().map(Typed::IntValue).or(number.as_f64().map(Typed::DoubleValue))?
        }
        Value::Array(items) => {
            Typed::ArrayValue(ArrayValue { values: items.iter().filter_map(typed).collect() })
        }
        other => Typed::StringValue(other.text()),
    };
    Some(AnyValue { value: Some(value) })
}
