//! Recorded pairs of a request and its response, in Anthropic's shape or OpenAI's, as a proxy logs them.

use passlight_trace::Role;
use serde_json::{Value, json};

use super::{Reader, call_of};
use crate::file::pile::Pieces;
use crate::json::Loose;
use crate::messages;
use crate::span::{Call, Kind, Span, Trace};

pub const READER: Reader = Reader {
    recognises: |record| {
        let is_a_row = || {
            let response = record.first(&["response"]).decoded();
            !response.first(&["choices", "usage", "stop_reason"]).is_null()
        };
        record.has("request") && body_of(&mut record.first(&["request"]))["messages"].is_array()
            || record.has_list("messages")
                && (is_a_row() || record.has("call_type") || record.has("error_str"))
    },
    // Every request repeats the history, so those of one conversation begin alike.
    sort: |record, pile| {
        let mut request = record.first(&["request"]);
        let sent = if record.has("request") {
            body_of(&mut request)["messages"].clone()
        } else {
            record.first(&["messages"])
        };
        let first =
            sent.items().iter().find(|it| it["role"] != "system" && it["role"] != "developer");
        let first = first.and_then(|first| messages::messages(first, Role::User).pop());
        if request["url"].word().contains("count_tokens") {
            return Ok(());
        }
        pile.add(&first.map(|message| message.text).unwrap_or_default(), record.text)
    },
    read,
    is_log: false,
};

fn read(_: &str, pieces: Pieces) -> Trace {
    let mut trace = Trace::of("anthropic-messages");
    for mut pair in pieces.map(|piece| piece.record) {
        trace.mark(&pair);
        let (mut sent, mut received) =
            (pair.take_first(&["request"]), pair.take_first(&["response"]).decoded());
        if sent.is_null() {
            // LiteLLM has the request's fields in the row itself.
            sent = ["messages", "model", "system", "tools"]
                .iter()
                .map(|name| (*name, pair.take_first(&[name])))
                .collect();
        }
        let (start, end) = (pair["startTime"].time(), pair["endTime"].time());
        let (mut request, mut response) = (body_of(&mut sent), body_of(&mut received));
        if response.word().contains("data:") {
            response = from_events(response.word());
        }
        if response["choices"].is_array() {
            trace.format = "openai-chat".into();
        }
        let status =
            received.first(&["status_code", "status"]).count().filter(|status| *status >= 400);
        let error = response["error"]["message"]
            .some_text()
            .or(pair["error_str"].some_text())
            .or(status.map(|status| format!("HTTP status {status}")));
        let has_no_reply = error.is_some() && response["content"].is_null();
        let answered = if has_no_reply { Call::default() } else { messages::reply(&response) };
        let mut call = call_of(&request, &request["tools"], answered, &mut trace.blobs);
        call.cost = pair["response_cost"].as_f64();
        request.take_first(&["tools"]);
        let name = response["model"].some_text().unwrap_or_else(|| request["model"].text());
        for name in ["messages", "system", "content"] {
            request.take_first(&[name]);
            response.take_first(&[name]);
        }
        let raw = json!({"request": without_keys(sent), "settings": request, "response": without_keys(received), "reply": response, "more": pair});
        let (id, raw) = (trace.spans.len().to_string(), trace.blobs.raw(raw));
        let kind = Kind::Model(call.into());
        trace.spans.push(Span { id, name, start, end, error, raw, kind, ..Span::default() });
    }
    trace
}

/// Takes the body out of a recorded message, which may also be the bare body.
fn body_of(message: &mut Value) -> Value {
    match message.take_first(&["body"]) {
        Value::Null => message.take(),
        body => body.get("string").unwrap_or(&body).clone().decoded(),
    }
}

/// No key is ever stored.
fn without_keys(mut message: Value) -> Value {
    match message.get_mut("headers") {
        Some(Value::Object(headers)) => headers.retain(|name, _| {
            !["key", "auth", "cookie", "secret", "-token"]
                .iter()
                .any(|part| name.to_lowercase().contains(part))
        }),
        Some(other) => *other = Value::Null,
        None => {}
    }
    message
}

/// The response that a stream of server-sent events adds up to.
fn from_events(stream: &str) -> Value {
    let (mut message, mut blocks) = (json!({"role": "assistant"}), Vec::<Value>::new());
    let data = stream.lines().filter_map(|line| line.strip_prefix("data:"));
    for event in data.filter_map(|data| serde_json::from_str::<Value>(data).ok()) {
        match event["type"].word() {
            "message_start" => overlay(&mut message, &event["message"]),
            "content_block_start" if event["content_block"].is_object() => {
                blocks.push(event["content_block"].clone())
            }
            "content_block_delta" => {
                let Some(block) = blocks.last_mut() else { continue };
                for key in ["text", "thinking", "partial_json"] {
                    match (&mut block[key], event["delta"][key].word()) {
                        (Value::String(text), more) => text.push_str(more),
                        (empty, more) => *empty = more.into(),
                    }
                }
            }
            // The counts at the start are provisional.
            "message_delta" => {
                overlay(&mut message, &event["delta"]);
                overlay(&mut message["usage"], &event["usage"]);
            }
            "error" => message["error"] = event["error"].clone(),
            _ => {}
        }
    }
    if blocks.is_empty() && message["usage"].is_null() && message["error"].is_null() {
        return stream.into();
    }
    for block in blocks.iter_mut().filter(|block| !block["partial_json"].word().is_empty()) {
        block["input"] = block["partial_json"].take();
    }
    message["content"] = blocks.into();
    message
}

fn overlay(base: &mut Value, more: &Value) {
    if !base.is_object() {
        *base = json!({});
    }
    let fields = more.as_object().into_iter().flatten().filter(|(_, field)| !field.is_null());
    fields.for_each(|(name, field)| base[name] = field.clone());
}
