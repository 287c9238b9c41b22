//! Anthropic's Messages API. A message is a list of blocks, and a tool's result is a block
//! in the user's turn.

use std::collections::BTreeMap;

use passlight_net::Api;
use passlight_trace::{Message, Role, ToolCall, ToolSpec, Usage};
use serde_json::{Value, json};

use super::common::{
    arguments, into_turns, llama_cpp_probe, paged, seal, some_list, system_prompt, unseal,
    without_nulls,
};
use super::{Adapter, Probe, Reader};
use crate::json::{append, list, sum, text};
use crate::reply::{Ending, Gathering};
use crate::{Feature, Request};

/// The API insists on a limit. Reasoning counts towards it.
const LONGEST_REPLY: u32 = 16_000;
const LONGEST_REPLY_OF_OLDER_MODELS: u32 = 4096;

/// The API refuses these in a schema. The host still checks the reply against them.
const REFUSED_KEYWORDS: [&str; 9] = [
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
];

pub struct Anthropic;

impl Adapter for Anthropic {
    fn key_header(&self) -> (&'static str, &'static str) {
        ("x-api-key", "")
    }

    fn headers(&self) -> &'static [(&'static str, &'static str)] {
        &[("anthropic-version", "2023-06-01")]
    }

    fn lacks(&self) -> Vec<Feature> {
        vec![Feature::Seed, Feature::Probabilities]
    }

    fn route(&self, _: &str, _: &Request) -> String {
        "v1/messages".into()
    }

    fn body(&self, model: &str, request: &Request) -> Value {
        let format =
            |schema| json!({"format": {"type": "json_schema", "schema": without_limits(schema)}});
        let asks_for_summary = request.uses(Feature::ReasoningSummary)
            && request.temperature.is_none()
            && thinks_unasked(model);
        without_nulls(json!({
            "model": model,
            "stream": request.uses(Feature::Streaming),
            "max_tokens": if request.uses(Feature::LongReplies) { LONGEST_REPLY } else { LONGEST_REPLY_OF_OLDER_MODELS },
            "temperature": request.temperature,
            "thinking": asks_for_summary.then(|| json!({"type": "adaptive", "display": "summarized"})),
            "system": system_prompt(request.messages),
            "tools": some_list(request.tools, tool),
            "output_config": request.schema.map(format),
            "messages": [],
        }))
    }

    fn entries(&self, messages: &[Message], from: usize) -> Vec<Value> {
        into_turns("content", messages[from..].iter().map(blocks))
    }

    fn reader(&self) -> Box<dyn Reader> {
        Box::<MessageReader>::default()
    }

    fn list_route(&self, after: Option<&str>) -> String {
        paged("v1/models?limit=1000", "after_id", after)
    }

    fn tool_probe(&self, _: &str) -> Option<Probe> {
        Some(llama_cpp_probe("props"))
    }
}

/// From version 5 on, Claude decides itself whether to think, and hides it unless a summary is asked for.
/// To ask an older model would turn its thinking on.
fn thinks_unasked(model: &str) -> bool {
    let version = model
        .strip_prefix("claude-")
        .and_then(|name| name.split('-').find_map(|it| it.parse::<u32>().ok()));
    version >= Some(5)
}

fn tool(tool: &ToolSpec) -> Value {
    json!({"name": tool.name, "description": tool.description, "input_schema": tool.parameters})
}

fn without_limits(schema: &Value) -> Value {
    // A field that is merely called "minimum" holds a schema, not a number.
    let is_kept = |(name, value): &(&String, &Value)| {
        !(value.is_number() && REFUSED_KEYWORDS.contains(&name.as_str()))
    };
    match schema {
        Value::Object(parts) => {
            parts.iter().filter(is_kept).map(|(name, part)| (name, without_limits(part))).collect()
        }
        Value::Array(parts) => parts.iter().map(without_limits).collect(),
        other => other.clone(),
    }
}

fn blocks(message: &Message) -> (&'static str, Vec<Value>) {
    // The API refuses a text block that is blank.
    let words =
        (!message.text.trim().is_empty()).then(|| json!({"type": "text", "text": message.text}));
    let call = |call: &ToolCall| json!({"type": "tool_use", "id": call.id, "name": call.name, "input": arguments(call)});
    match (message.role, unseal(Api::Anthropic, message)) {
        (Role::System, _) => ("user", Vec::new()),
        (Role::User, _) => ("user", Vec::from_iter(words)),
        (Role::Tool, _) => {
            let result = json!({"type": "tool_result", "tool_use_id": message.call_id, "content": message.text});
            ("user", vec![result])
        }
        (Role::Assistant, Some(blocks)) => ("assistant", list(blocks).to_vec()),
        (Role::Assistant, None) => {
            ("assistant", words.into_iter().chain(message.tool_calls.iter().map(call)).collect())
        }
    }
}

#[derive(Default)]
struct MessageReader {
    /// By their index in the message.
    blocks: BTreeMap<u64, Value>,
    /// Later counts replace earlier ones, and may leave some out.
    counts: Value,
}

impl Reader for MessageReader {
    fn read(&mut self, event: &Value, reply: &mut Gathering) {
        let index = event["index"].as_u64().unwrap_or(0);
        match text(&event["type"]) {
            "message_start" => {
                reply.begin();
                // Its count of the output is not the final one.
                self.count(&event["message"]["usage"], reply);
                reply.usage.output_tokens = None;
            }
            "content_block_start" => self.start_block(index, &event["content_block"], reply),
            "content_block_delta" => self.grow_block(index, &event["delta"], reply),
            "message_delta" => {
                self.count(&event["usage"], reply);
                reply.ending = ending(&event["delta"]).or(reply.ending.take());
            }
            "message_stop" => {
                reply.ending.get_or_insert(Ending::Done);
                reply.is_over = true;
            }
            _ if event["content"].is_array() => {
                reply.begin();
                for (block, index) in list(&event["content"]).iter().zip(0..) {
                    self.start_block(index, block, reply);
                }
                self.count(&event["usage"], reply);
                reply.ending = ending(event).or(Some(Ending::Done));
            }
            _ => {}
        }
    }

    fn close(&mut self, reply: &mut Gathering) {
        for block in self.blocks.values_mut().filter(|block| block["type"] == "tool_use") {
            let call = reply.call(text(&block["id"]), text(&block["name"]), &block["input"]);
            (block["id"], block["input"]) = (json!(call.id), arguments(call));
        }
        // Thinking blocks are signed, and must come back as they were and in their places.
        if self.blocks.values().any(|block| text(&block["type"]).ends_with("thinking")) {
            let is_blank =
                |block: &&Value| block["type"] == "text" && text(&block["text"]).trim().is_empty();
            let blocks = self.blocks.values().filter(|block| !is_blank(block));
            reply.sealed = seal(Api::Anthropic, blocks.cloned().collect());
        }
    }
}

impl MessageReader {
    fn start_block(&mut self, index: u64, block: &Value, reply: &mut Gathering) {
        reply.say(text(&block["text"]));
        reply.think(text(&block["thinking"]));
        if block.is_object() {
            self.blocks.insert(index, block.clone());
        }
    }

    fn grow_block(&mut self, index: u64, delta: &Value, reply: &mut Gathering) {
        reply.say(text(&delta["text"]));
        reply.think(text(&delta["thinking"]));
        let Some(block) = self.blocks.get_mut(&index) else { return };
        let fields = [
            ("text", "text"),
            ("thinking", "thinking"),
            ("signature", "signature"),
            ("partial_json", "input"),
        ];
        for (from, to) in fields.into_iter().filter(|(from, _)| !text(&delta[from]).is_empty()) {
            append(&mut block[to], text(&delta[from]));
        }
    }

    fn count(&mut self, usage: &Value, reply: &mut Gathering) {
        for (name, count) in
            usage.as_object().into_iter().flatten().filter(|(_, count)| count.is_u64())
        {
            self.counts[name] = count.clone();
        }
        // `input_tokens` leaves out what was read from the cache or written to it.
        let input = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"];
        reply.usage = Usage {
            input_tokens: sum(&self.counts, &input),
            cached_tokens: self.counts["cache_read_input_tokens"].as_u64(),
            output_tokens: self.counts["output_tokens"].as_u64(),
        };
    }
}

fn ending(message: &Value) -> Option<Ending> {
    Some(match message["stop_reason"].as_str()? {
        "max_tokens" | "model_context_window_exceeded" => Ending::CutOff,
        "refusal" => {
            let words = message["stop_details"]["explanation"].as_str();
            Ending::Refused(words.unwrap_or("the stop reason is \"refusal\"").into())
        }
        _ => Ending::Done,
    })
}
