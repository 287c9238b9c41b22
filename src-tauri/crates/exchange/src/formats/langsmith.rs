//! LangSmith's records. It calls each span a run, and its SDKs upload one as a post and a patch.

use std::collections::HashMap;
use std::io;

use serde_json::{Value, json};

use super::otel::tool_use;
use super::{Reader, call_of};
use crate::file::pile::{Pieces, Pile};
use crate::file::records::Record;
use crate::json::Loose;
use crate::messages;
use crate::span::{Call, Kind, Span, Trace};
use crate::usage::usage;

pub const READER: Reader = Reader {
    recognises: |record| {
        is_run(record) || record.inner(&["post", "patch"]).any(|inner| is_run(&inner))
    },
    sort: |record, pile| {
        if is_run(record) { sort_run(record, None, pile) } else { sort_batch(record, pile) }
    },
    read,
    is_log: false,
};

fn is_run(record: &Record) -> bool {
    record.has("run_type") || record.has("dotted_order") || record.first(&["operation"]) == "patch"
}

/// A patch that names no run is taken to belong to the post at its place.
fn sort_batch(batch: &Record, pile: &mut Pile) -> io::Result<()> {
    let posts: Vec<Record> = batch.inner(&["post"]).collect();
    posts.iter().try_for_each(|post| sort_run(post, None, pile))?;
    batch
        .inner(&["patch"])
        .enumerate()
        .try_for_each(|(place, patch)| sort_run(&patch, posts.get(place).and_then(ids_of), pile))
}

fn sort_run(
    record: &Record,
    otherwise: Option<(String, String)>,
    pile: &mut Pile,
) -> io::Result<()> {
    let Some((trace, id)) = ids_of(record).or(otherwise) else { return pile.add("", record.text) };
    let mut run = record.without(&["child_runs"]);
    run["id"] = id.into();
    pile.add(&trace, &run.to_string())?;
    record.inner(&["child_runs"]).try_for_each(|child| sort_run(&child, None, pile))
}

/// Of its trace and of itself. `dotted_order` lists the start and the id of each run from the root down.
fn ids_of(record: &Record) -> Option<(String, String)> {
    let order = record.first(&["dotted_order"]);
    let path: Vec<String> =
        order.word().split('.').filter_map(|part| Some(part.split_once('Z')?.1.into())).collect();
    let trace = record.first(&["trace_id"]).some_text().or(path.first().cloned());
    let id =
        record.first(&["id", "run_id"]).some_text().or(path.last().cloned()).or(trace.clone())?;
    Some((trace.unwrap_or(id.clone()), id))
}

fn read(id: &str, pieces: Pieces) -> Trace {
    let mut trace = Trace::with_id("langsmith", "langsmith", id);
    let (mut runs, mut place_of) = (Vec::<Value>::new(), HashMap::new());
    for record in pieces.map(|piece| piece.record) {
        let place = *place_of.entry(record["id"].text()).or_insert(runs.len());
        runs.resize(runs.len().max(place + 1), json!({}));
        merge(&mut runs[place], record);
    }
    for run in runs {
        let span = span_of(run, &mut trace);
        trace.spans.push(span);
    }
    trace
}

/// A post and its patch may come in either order, so what is empty never replaces anything.
fn merge(run: &mut Value, more: Value) {
    match (run, more) {
        (Value::Object(fields), Value::Object(more)) => {
            more.into_iter()
                .for_each(|(name, field)| merge(fields.entry(name).or_insert(Value::Null), field));
        }
        (run, more) if !run.is_null() && (more.is_null() || more == json!([])) => {}
        (run, more) => *run = more,
    }
}

fn span_of(mut run: Value, trace: &mut Trace) -> Span {
    let mut span = Span {
        id: run["id"].text(),
        parent: run["parent_run_id"].some_text(),
        name: run["name"].text(),
        start: run["start_time"].time(),
        end: run["end_time"].time(),
        error: run["error"].some_text(),
        ..Span::default()
    };
    run.take_first(&["operation"]);
    match run["run_type"].word() {
        "llm" => {
            let model = [
                &run["extra"]["metadata"]["ls_model_name"],
                &run["outputs"]["model"],
                &run["inputs"]["model"],
            ];
            span.name = model.into_iter().find_map(Loose::some_text).unwrap_or(span.name);
            span.kind = Kind::Model(call_in(&mut run, trace).into());
        }
        "tool" => {
            let input = only_field(run.take_first(&["inputs"]), "input");
            let output = only_field(run.take_first(&["outputs"]), "output");
            let call_id =
                run["extra"]["tool_call_id"].some_text().or(output["tool_call_id"].some_text());
            tool_use(&mut span, call_id, input, output);
        }
        _ => {}
    }
    span.raw = trace.blobs.raw(run);
    span
}

/// LangSmith wraps a value that has no name of its own in a field called `key`.
fn only_field(value: Value, key: &str) -> Value {
    match value {
        Value::Object(mut fields) if fields.len() == 1 && fields.contains_key(key) => {
            fields[key].take()
        }
        whole => whole,
    }
}

fn call_in(run: &mut Value, trace: &mut Trace) -> Call {
    let (inputs, outputs) = (run.take_first(&["inputs"]), run.take_first(&["outputs"]));
    let given =
        run.pointer_mut("/extra/invocation_params").map(|given| given.take_first(&["tools"]));
    let tools = given.filter(Value::is_array).unwrap_or_else(|| inputs["tools"].clone());
    let answered = if outputs == json!({}) { Call::default() } else { messages::reply(&outputs) };
    let mut call = call_of(&inputs, &tools, answered, &mut trace.blobs);
    call.cost = run["total_cost"].as_f64().or_else(|| run["total_cost"].word().parse().ok());
    // The server adds its own counts to a run, and writes 0 for unknown.
    let mut counted =
        [call.reply.usage, usage(&run["extra"]["metadata"]["usage_metadata"]), usage(run)]
            .into_iter();
    call.reply.usage =
        counted.find(|usage| usage.input_tokens > Some(0)).unwrap_or(call.reply.usage);
    call
}
