//! Langfuse's traces, as its UI, its API and its SDKs give them.

use passlight_trace::Usage;
use serde_json::Value;

use super::otel::tool_use;
use super::{Reader, call_of};
use crate::file::pile::{Piece, Pieces};
use crate::json::Loose;
use crate::messages;
use crate::span::{Call, Kind, Span, Trace};

const TRACE_ID: &[&str] = &["traceId", "trace_id"];
const START: &[&str] = &["startTime", "start_time"];

pub const READER: Reader = Reader {
    recognises: |record| {
        let is_observation = record.has("type")
            && [TRACE_ID, START].iter().all(|names| names.iter().any(|name| record.has(name)));
        is_observation
            || record.has_list("observations") && (record.has("trace") || record.has("id"))
    },
    sort: |record, pile| {
        if !record.has_list("observations") {
            return pile.add(&record.first(TRACE_ID).text(), record.text);
        }
        let trace = if record.has("trace") {
            record.first(&["trace"])
        } else {
            record.without(&["observations"])
        };
        let id = trace["id"]
            .some_text()
            .or_else(|| record.inner(&["observations"]).next()?.first(TRACE_ID).some_text());
        let id = id.unwrap_or_else(|| trace.to_string());
        pile.set_context(trace);
        record.inner(&["observations"]).try_for_each(|observation| pile.add(&id, observation.text))
    },
    read,
    is_log: false,
};

fn read(id: &str, pieces: Pieces) -> Trace {
    let mut trace = Trace::with_id("langfuse", "langfuse", id);
    for Piece { record, context } in pieces {
        if trace.spans.is_empty() {
            trace.agent = context["name"].some_text();
            trace.keep_raw(context.clone());
        }
        let span = span_of(record, &mut trace);
        trace.spans.push(span);
    }
    trace
}

fn span_of(mut observation: Value, trace: &mut Trace) -> Span {
    let attributes = observation["metadata"].clone().decoded()["attributes"].clone();
    let status = observation.first(&["statusMessage", "status_message"]);
    let failure = || status.some_text().unwrap_or("It failed.".into());
    let mut span = Span {
        id: observation["id"].text(),
        parent: observation.first(&["parentObservationId", "parent_observation_id"]).some_text(),
        name: observation["name"].text(),
        start: observation.first(START).time(),
        end: observation.first(&["endTime", "end_time"]).time(),
        error: (observation["level"] == "ERROR").then(failure),
        ..Span::default()
    };
    // LangChain's tools may be plain spans, but they answer a call.
    let answered = observation["output"].clone().decoded()["tool_call_id"].some_text();
    match observation["type"].word().to_uppercase().as_str() {
        "GENERATION" => {
            span.name = observation["model"].some_text().unwrap_or(span.name);
            span.kind = Kind::Model(call_in(&mut observation, &attributes, trace).into());
        }
        kind if kind == "TOOL" || kind == "SPAN" && answered.is_some() => {
            span.name = attributes["gen_ai.tool.name"].some_text().unwrap_or(span.name);
            let call_id = answered.or(attributes["gen_ai.tool.call.id"].some_text());
            let [input, output] = ["input", "output"].map(|name| observation.take_first(&[name]));
            tool_use(&mut span, call_id, input, output);
        }
        "AGENT" => span.kind = Kind::Agent,
        _ => {}
    }
    span.raw = trace.blobs.raw(observation);
    span
}

fn call_in(generation: &mut Value, attributes: &Value, trace: &mut Trace) -> Call {
    let mut input = generation.take_first(&["input"]).decoded();
    let mut tools =
        [input["tools"].clone(), attributes["gen_ai.tool.definitions"].clone().decoded()]
            .map(Loose::into_items)
            .concat();
    // Langfuse's LangChain handler lists the tools as if they were messages.
    if let Value::Array(list) = &mut input {
        let is_definition = |entry: &mut Value| {
            entry["role"] == "tool"
                && entry["content"].is_object()
                && entry["tool_call_id"].is_null()
        };
        tools.extend(list.extract_if(.., is_definition).map(|entry| entry["content"].clone()));
    }
    let answered = messages::reply(&generation.take_first(&["output"]).decoded());
    let mut call = call_of(&input, &tools.into(), answered, &mut trace.blobs);
    call.cost = generation.first(&["costDetails", "cost_details"])["total"].as_f64();
    let counted =
        [generation.first(&["usageDetails", "usage_details"]), &generation["usage"]].map(usage_in);
    call.reply.usage = counted
        .into_iter()
        .find(|usage| usage.input_tokens.max(usage.output_tokens) > Some(0))
        .unwrap_or(call.reply.usage);
    call
}

/// Langfuse's buckets are not meant to overlap: `input` leaves out `input_cache_read`. Many producers
/// overlap them all the same, and then the total shows it. It writes 0 for unknown.
fn usage_in(details: &Value) -> Usage {
    const MOST_BUCKETS: usize = 7;
    let buckets = || {
        let all = details.as_object().into_iter().flatten();
        let all = all.filter_map(|(name, count)| Some((name.to_lowercase(), count.count()?)));
        all.filter(|(name, _)| !name.contains("cost") && !name.starts_with("total"))
    };
    let named = |words: &[&str]| {
        Vec::from_iter(buckets().filter(|(name, _)| words.iter().any(|word| name.contains(word))))
    };
    let sum = |buckets: &[(String, u64)]| buckets.iter().map(|it| it.1).reduce(u64::saturating_add);
    // The bucket with the shortest name is the main one. Any other may be a part of it.
    let readings = |mut buckets: Vec<(String, u64)>| {
        buckets.sort_by_key(|(name, _)| name.len());
        let mut sums = vec![buckets.first().map(|(_, count)| *count)];
        for (_, count) in buckets.iter().skip(1).take(MOST_BUCKETS) {
            sums.extend(Vec::from_iter(
                sums.iter().map(|sum| sum.map(|sum| sum.saturating_add(*count))),
            ));
        }
        sums.reverse();
        sums
    };
    let inputs = readings(named(&["input", "prompt", "cache"]));
    let outputs = readings(named(&["output", "completion", "candidates", "thought", "reasoning"]));
    let total =
        details.first(&["total_token_count", "totalTokenCount", "total_tokens", "total"]).count();
    let mut pairs = inputs.iter().flat_map(|input| outputs.iter().map(|output| (*input, *output)));
    let adds_up = |(input, output): &(Option<u64>, Option<u64>)| {
        Some(input.unwrap_or(0).saturating_add(output.unwrap_or(0))) == total
    };
    let (input_tokens, output_tokens) = pairs.find(adds_up).unwrap_or((inputs[0], outputs[0]));
    Usage { input_tokens, cached_tokens: sum(&named(&["cache_read", "cached"])), output_tokens }
}
