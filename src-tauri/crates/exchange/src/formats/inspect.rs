//! Inspect's evaluation logs, as JSON or as a zipped `.eval`. Each sample in each epoch is a run.

use std::collections::HashMap;
use std::io;

use serde_json::{Value, json};

use super::otel::tool_use;
use super::{Reader, call_of};
use crate::file::pile::{Piece, Pieces, Pile};
use crate::file::records::Record;
use crate::json::Loose;
use crate::messages;
use crate::span::{Call, Kind, Span, Trace};

pub const READER: Reader = Reader {
    recognises: |record| record.has("eval") && record.has("plan"),
    sort,
    read,
    is_log: false,
};

/// The order in which to read a zipped log. One that is still being written has no header yet.
pub fn rank_of_entry(name: &str) -> Option<(u8, usize, String)> {
    let rank = ["_journal/start.json", "header.json", "samples/"]
        .iter()
        .position(|start| name.starts_with(start))?;
    name.ends_with(".json").then(|| (rank as u8, name.len(), name.into()))
}

/// Takes a whole log, or a zipped one's header or sample.
fn sort(record: &Record, pile: &mut Pile) -> io::Result<()> {
    if !record.has("eval") {
        return pile.add_alone(record.text);
    }
    pile.set_context(record.without(&["samples", "reductions"]));
    record.inner(&["samples"]).try_for_each(|sample| pile.add_alone(sample.text))
}

fn read(_: &str, pieces: Pieces) -> Trace {
    let Some(Piece { record: mut sample, context }) = pieces.next() else {
        return Trace::default();
    };
    let eval = &context["eval"];
    let mut trace = Trace {
        agent: eval["task"].some_text(),
        error: sample["error"]["message"].some_text(),
        ..Trace::of("inspect")
    };
    let (id, epoch) = (&sample["id"], &sample["epoch"]);
    trace.mark(&json!([eval["run_id"], eval["task_id"], eval["created"], id, epoch]));

    let attachments = sample.take_first(&["attachments"]);
    let pools = [
        sample.take_first(&["message_pool"]),
        sample.take_first(&["events_data"])["messages"].clone(),
    ];
    let pool: Vec<Value> = pools.map(Loose::into_items).concat();
    let events = sample.take_first(&["events"]).into_items();
    let mut reader = Events {
        trace,
        attachments: &attachments,
        pool: &pool,
        open_steps: Vec::new(),
        place_of: HashMap::new(),
        scaffolding: HashMap::new(),
    };
    events.into_iter().for_each(|event| reader.add(event));
    let mut trace = reader.without_scaffolding();

    // These repeat the events.
    for name in ["messages", "output", "call_pool"] {
        sample.take_first(&[name]);
    }
    resolve(&mut sample, &attachments);
    trace.keep_raw(sample);
    trace.keep_raw(context.clone());
    trace
}

struct Events<'a> {
    trace: Trace,
    attachments: &'a Value,
    /// Newer logs keep each message once, and a call names ranges of them.
    pool: &'a [Value],
    /// Older logs have `step` events for a tree, and put a tool's events inside its own.
    open_steps: Vec<String>,
    place_of: HashMap<String, usize>,
    /// The spans of solvers and scorers, which only hold other events, each with its parent.
    scaffolding: HashMap<String, Option<String>>,
}

impl Events<'_> {
    fn add(&mut self, mut event: Value) {
        // The raw request repeats the whole stack.
        event.take_first(&["call"]);
        let inner = event.take_first(&["events"]).into_items();
        let pooled = self.pooled(&event.take_first(&["input_refs"]));
        if !pooled.is_empty() {
            event["input"] = pooled.into();
        }
        resolve(&mut event, self.attachments);
        let mut span = Span {
            id: self.trace.spans.len().to_string(),
            parent: event["span_id"].some_text().or(self.open_steps.last().cloned()),
            name: event.first(&["name", "event"]).text(),
            start: event["timestamp"].time(),
            end: event["completed"].time(),
            error: event["error"]["message"].some_text().or(event["error"].some_text()),
            ..Span::default()
        };
        match (event["event"].word(), event["action"].word()) {
            ("span_end", _) => return self.close(&event["id"].text(), span.start),
            ("step", "end") => {
                let Some(id) = self.open_steps.pop() else { return };
                return self.close(&id, span.start);
            }
            ("span_begin", _) => {
                (span.id, span.parent) = (event["id"].text(), event["parent_id"].some_text());
                span.kind = if event["type"] == "agent" { Kind::Agent } else { Kind::Other };
            }
            ("step", _) => self.open_steps.push(span.id.clone()),
            ("model", _) => {
                span.name = event["model"].text();
                span.kind = Kind::Model(self.call_in(&mut event).into());
            }
            ("tool", _) => {
                span.name = event["function"].text();
                let [arguments, result] = ["arguments", "result"].map(|it| event.take_first(&[it]));
                tool_use(&mut span, event["id"].some_text(), arguments, result);
            }
            ("score", _) => span.name = format!("score: {}", event["score"]["value"].text()),
            ("error" | "approval" | "sample_limit" | "subtask", _) => {}
            _ => return self.keep_with(span.parent, event),
        }
        if ["span_begin", "step"].contains(&event["event"].word()) {
            self.scaffolding.insert(span.id.clone(), span.parent.clone());
        }
        // Older logs have no time for the end of a call.
        let taken = event["working_time"].as_f64().filter(|seconds| (0.0..1e9).contains(seconds));
        span.end = span
            .end
            .or(span.start.zip(taken).map(|(start, seconds)| start + (seconds * 1e6) as i64));
        span.raw = self.trace.blobs.raw(event);
        self.push(span, inner);
    }

    fn push(&mut self, span: Span, inner: Vec<Value>) {
        let is_its_own = |place: &usize| {
            let opened = &self.trace.spans[*place];
            matches!((&opened.kind, &span.kind), (Kind::Other, Kind::Tool(_)))
                && opened.name == span.name
                && opened.end.is_none()
        };
        // A tool's event comes just after the span that holds what it does. They are one step.
        if let Some(place) = self.trace.spans.len().checked_sub(1).filter(is_its_own) {
            let opened = &mut self.trace.spans[place];
            *opened = Span { id: opened.id.clone(), parent: opened.parent.clone(), ..span };
            return;
        }
        self.place_of.insert(span.id.clone(), self.trace.spans.len());
        self.open_steps.extend((!inner.is_empty()).then(|| span.id.clone()));
        self.trace.spans.push(span);
        if !inner.is_empty() {
            inner.into_iter().for_each(|event| self.add(event));
            self.open_steps.pop();
        }
    }

    fn without_scaffolding(self) -> Trace {
        let Self { mut trace, mut scaffolding, .. } = self;
        for span in trace.spans.iter().filter(|span| span.kind != Kind::Other) {
            scaffolding.remove(&span.id);
        }
        let removed = trace.spans.extract_if(.., |span| scaffolding.contains_key(&span.id));
        trace.raw.extend(removed.flat_map(|span| span.raw));
        for span in &mut trace.spans {
            let ancestors =
                std::iter::successors(span.parent.clone(), |id| scaffolding.get(id)?.clone());
            span.parent =
                ancestors.take(scaffolding.len() + 1).find(|id| !scaffolding.contains_key(id));
        }
        trace
    }

    fn close(&mut self, id: &str, time: Option<i64>) {
        if let Some(&place) = self.place_of.get(id) {
            self.trace.spans[place].end = self.trace.spans[place].end.or(time);
        }
    }

    /// For bookkeeping, such as a change of the store. A change of state repeats the messages.
    fn keep_with(&mut self, parent: Option<String>, event: Value) {
        let raw = if event["event"] == "state" { Vec::new() } else { self.trace.blobs.raw(event) };
        match parent.and_then(|id| self.place_of.get(&id)) {
            Some(&place) => self.trace.spans[place].raw.extend(raw),
            None => self.trace.raw.extend(raw),
        }
    }

    fn pooled(&self, ranges: &Value) -> Vec<Value> {
        let slice =
            |range: &Value| self.pool.get(range[0].count()? as usize..range[1].count()? as usize);
        ranges.items().iter().filter_map(slice).flatten().cloned().collect()
    }

    fn call_in(&mut self, event: &mut Value) -> Call {
        let [input, tools, output] =
            ["input", "tools", "output"].map(|name| event.take_first(&[name]));
        let has_reply = !output["choices"].items().is_empty();
        let answered = if has_reply { messages::reply(&output) } else { Call::default() };
        let cost = output["usage"]["total_cost"].as_f64();
        Call { cost, ..call_of(&input, &tools, answered, &mut self.trace.blobs) }
    }
}

fn resolve(value: &mut Value, attachments: &Value) {
    match value {
        Value::String(text) => {
            if let Some(found) =
                text.strip_prefix("attachment://").and_then(|hash| attachments[hash].as_str())
            {
                *text = found.into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| resolve(item, attachments)),
        Value::Object(fields) => fields.values_mut().for_each(|field| resolve(field, attachments)),
        _ => {}
    }
}
