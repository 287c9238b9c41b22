//! A list of messages, as OpenAI or Anthropic takes them: a request, a dataset's row, or the bare list.

use std::collections::{BTreeMap, HashMap};

use passlight_trace::{Comparison, Hash, Role, Usage};
use serde_json::{Value, json};

use super::Reader;
use super::conversation::{Conversation, REWOUND};
use super::dialects::in_usual_shape;
use crate::file::pile::Pieces;
use crate::file::records::Record;
use crate::json::Loose;
use crate::messages::{self, tool_specs};
use crate::span::{Stack, Trace, hash_of};

const LISTS: &[&str] = &["messages", "traj"];
const REPLIES: &[&str] = &["response", "completion", "output"];

pub const READER: Reader = Reader {
    recognises: |record| is_message(record) || record.inner(LISTS).any(|inner| is_message(&inner)),
    sort: |record, pile| {
        if is_message(record) {
            pile.add(&format!("list {}", record.list), record.text)
        } else {
            pile.add_alone(record.text)
        }
    },
    read,
    is_log: false,
};

fn is_message(record: &Record) -> bool {
    let is_item = ["function_call", "function_call_output", "reasoning"]
        .contains(&record.first(&["type"]).word());
    is_item
        || record.has("role")
            && ["content", "parts", "tool_calls", "function_call"]
                .iter()
                .any(|name| record.has(name))
}

fn read(key: &str, pieces: Pieces) -> Trace {
    let mut records = pieces.map(|piece| piece.record);
    let mut body = if key.starts_with("list") {
        json!({"messages": records.collect::<Value>()})
    } else {
        records.next().unwrap_or_default()
    };
    let (system, entries) = (body.take_first(&["system"]), body.take_first(LISTS).into_items());
    let is_anthropic = !system.is_null() || entries.iter().any(has_anthropic_blocks);
    let mut trace = Trace::of(if is_anthropic { "anthropic-messages" } else { "openai-chat" });
    let mut conversation = Conversation::default();
    conversation.model = body["model"].text();
    conversation.tools = trace.blobs.tools(&tool_specs(&body.take_first(&["tools", "functions"])));

    trace.mark(&system);
    messages::with_content(&system, Role::System)
        .into_iter()
        .for_each(|message| conversation.add(&mut trace, message, None));
    entries.iter().for_each(|entry| trace.mark(entry));
    trace.label = label_of(&body);
    let mut entries = in_usual_shape(entries);
    // A dataset's row may keep the last reply apart from the messages.
    if let Some(name) =
        REPLIES.iter().find(|name| body[name].is_string() || body[name]["role"] == "assistant")
        && entries.last().is_some_and(|last| last["role"] != "assistant")
    {
        let reply = body.take_first(&[name]);
        entries.push(if reply.is_string() {
            json!({"role": "assistant", "content": reply})
        } else {
            reply
        });
    }
    doubt_what_is_unread(&body, &entries, &mut trace);
    // An app that can regenerate a reply keeps a tree, in which each message names the one before it.
    let mut stack_after = HashMap::new();
    // Several items of the Responses API make one reply.
    for group in entries.chunk_by(|one, next| one["role"].is_null() && next["role"].is_null()) {
        let mut entry = if let [entry] = group { entry.clone() } else { Value::from(group) };
        let (id, parent) =
            (entry["id"].some_text(), entry.first(&["parentId", "parent_id"]).some_text());
        if let Some(earlier) =
            stack_after.get(&parent).filter(|it| parent.is_some() && **it != conversation.stack)
        {
            trace.note(REWOUND);
            conversation.go_back_to(Stack::clone(earlier), &mut trace);
        }
        if entry["role"] == "assistant" {
            let call = messages::reply(&entry);
            let names = ["model", "usage/model", "modelInfo/modelId", "metadata/model"];
            let name = names.iter().find_map(|place| entry.at(place)?.as_str());
            conversation.model = name.map_or(conversation.model, Into::into);
            conversation.keep_raw(&mut trace, unread(entry));
            conversation.call(&mut trace, call, None);
        } else {
            let said = messages::messages(&entry, Role::User);
            entry = if entry["role"].is_null() { entry } else { unread(entry) };
            conversation.keep_raw(&mut trace, entry);
            said.into_iter().for_each(|message| conversation.add(&mut trace, message, None));
        }
        stack_after.insert(id, conversation.stack.clone());
    }
    conversation.end(&mut trace);
    trace.keep_raw(body);
    trace
}

/// A benchmark runs one task many times, and only such fields tell the rows apart.
fn label_of(body: &Value) -> Option<Hash> {
    let is_a_label = |(name, value): &(&String, &Value)| {
        let last_word = name.rsplit('_').next().unwrap_or_default().to_lowercase();
        let words = ["id", "trial", "epoch", "seed", "attempt", "index", "sample", "run", "uuid"];
        (value.is_string() || value.is_number())
            && (words.contains(&&*last_word) || name.ends_with("Id"))
    };
    let labels = BTreeMap::from_iter(body.as_object()?.iter().filter(is_a_label));
    (!labels.is_empty()).then(|| hash_of(None, &labels))
}

fn doubt_what_is_unread(body: &Value, entries: &[Value], trace: &mut Trace) {
    for name in REPLIES
        .iter()
        .chain(&["choices", "chosen", "rejected"])
        .filter(|name| !body[name].is_null())
    {
        trace.doubt(format!(
            "The field \"{name}\" may hold a reply, and was kept only as raw data."
        ));
    }
    for entry in entries.iter().filter(|entry| entry["role"] != "tool") {
        let parts = entry.first(&["content", "parts"]).items().iter();
        for part in parts.filter(|part| part.is_object() && !messages::is_part(part)) {
            let kind = Comparison::title_from(part["type"].as_str().unwrap_or("unnamed"));
            trace.doubt(format!(
                "Parts of the type \"{kind}\" were not understood, and show as JSON."
            ));
        }
        let has_figures = ["usage", "tokens", "metrics"].iter().any(|name| entry[name].is_object());
        if entry["role"] == "assistant"
            && has_figures
            && messages::reply(entry).reply.usage == Usage::default()
        {
            trace.doubt(
                "The token counts were not understood, and were kept only as raw data.".into(),
            );
        }
    }
}

fn has_anthropic_blocks(message: &Value) -> bool {
    let is_anthropic = |kind: &str| {
        kind.ends_with("tool_use") || kind.ends_with("tool_result") || kind == "thinking"
    };
    message["content"].items().iter().any(|block| is_anthropic(block["type"].word()))
}

/// What a message has besides its usual fields.
pub fn unread(mut message: Value) -> Value {
    for name in ["role", "content", "tool_calls", "tool_call_id"] {
        message.take_first(&[name]);
    }
    message
}
