//! OpenAI's Chat Completions, which most model servers speak, each with quirks of its own.

use passlight_net::Api;
use passlight_trace::{Message, ToolCall, Usage};
use serde_json::{Map, Value, json};

use super::call_deltas::CallDeltas;
use super::common::{
    arguments, fits_strict_mode, function_tool, llama_cpp_probe, seal, some_list, unseal,
    without_const, without_nulls,
};
use super::probabilities::{self, LIKELIEST};
use super::{Adapter, Probe, Reader};
use crate::json::{append, list, text};
use crate::reply::{Ending, Gathering};
use crate::{Feature, Request};

pub struct OpenAiChat;

impl Adapter for OpenAiChat {
    fn route(&self, _: &str, _: &Request) -> String {
        "chat/completions".into()
    }

    fn body(&self, model: &str, request: &Request) -> Value {
        let format = |schema| {
            let format = json!({"name": "reply", "strict": fits_strict_mode(schema), "schema": without_const(schema)});
            json!({"type": "json_schema", "json_schema": format})
        };
        without_nulls(json!({
            "model": model,
            "stream": request.uses(Feature::Streaming),
            "stream_options": request.uses(Feature::StreamUsage).then(|| json!({"include_usage": true})),
            "temperature": request.temperature,
            "seed": request.seed,
            "logprobs": request.uses(Feature::Probabilities).then_some(true),
            "top_logprobs": request.uses(Feature::Probabilities).then_some(LIKELIEST),
            "tools": some_list(request.tools, function_tool),
            "response_format": request.schema.map(format),
            "messages": [],
        }))
    }

    fn entries(&self, messages: &[Message], from: usize) -> Vec<Value> {
        messages[from..].iter().map(message).collect()
    }

    fn reader(&self) -> Box<dyn Reader> {
        Box::<ChatReader>::default()
    }

    fn tool_probe(&self, _: &str) -> Option<Probe> {
        Some(llama_cpp_probe("../props"))
    }
}

fn message(message: &Message) -> Value {
    let sealed = unseal(Api::OpenAiChat, message).unwrap_or(&Value::Null);
    let call = |(call, index): (&ToolCall, usize)| {
        let function = json!({"name": call.name, "arguments": arguments(call).to_string()});
        let extra = &sealed["extra_content"][index];
        without_nulls(
            json!({"id": call.id, "type": "function", "function": function, "extra_content": extra}),
        )
    };
    let calls: Vec<Value> = message.tool_calls.iter().zip(0..).map(call).collect();
    let only_calls = message.text.is_empty() && !calls.is_empty();
    let mut wire = without_nulls(json!({
        "role": message.role,
        "content": message.text,
        "reasoning_content": sealed["reasoning_content"],
        "reasoning_details": sealed["reasoning_details"],
        "tool_call_id": message.call_id,
        "tool_calls": (!calls.is_empty()).then_some(calls),
    }));
    if only_calls {
        wire["content"] = Value::Null;
    }
    wire
}

#[derive(Default)]
struct ChatReader {
    deltas: CallDeltas,
    refusal: String,
    /// DeepSeek wants this back with the calls. Servers that do not send it may refuse it.
    reasoning_content: Option<String>,
    /// OpenRouter's wrapping of other providers' signed reasoning.
    reasoning_details: Vec<Value>,
}

impl Reader for ChatReader {
    fn read(&mut self, chunk: &Value, reply: &mut Gathering) {
        if chunk == "[DONE]" && reply.has_begun() {
            reply.ending.get_or_insert(Ending::Done);
        }
        // Usage may come after the finish reason, in a chunk with no choices.
        let places = [&chunk["usage"], &chunk["x_groq"]["usage"]];
        if let Some(counts) = places.into_iter().find(|counts| counts.is_object()) {
            reply.usage = usage(counts);
        }
        let choice = &chunk["choices"][0];
        let is_whole = choice["message"].is_object() && !choice["delta"].is_object();
        let part = if is_whole { &choice["message"] } else { &choice["delta"] };
        if part.is_object() {
            reply.begin();
        }
        self.add_words(part, reply);
        reply.tokens.extend(probabilities::of_openai(&choice["logprobs"]["content"]));
        for call in list(&part["tool_calls"]) {
            if is_whole { self.deltas.add_whole(call) } else { self.deltas.add(call) }
        }
        reply.ending = Some(match text(&choice["finish_reason"]) {
            "" if !is_whole => return,
            "length" | "model_length" => Ending::CutOff,
            "content_filter" => Ending::Refused("its content filter stopped the reply".into()),
            reason @ ("error" | "insufficient_system_resource") => Ending::Abandoned(reason.into()),
            _ => Ending::Done,
        });
    }

    fn close(&mut self, reply: &mut Gathering) {
        if !self.refusal.is_empty() {
            reply.ending = Some(Ending::Refused(self.refusal.clone()));
        }
        for call in &self.deltas.calls {
            reply.call(&call.id, &call.name, &call.arguments);
        }
        let extras: Vec<&Value> =
            self.deltas.calls.iter().map(|call| &call.extra_content).collect();
        let parts = without_nulls(json!({
            "reasoning_content": self.reasoning_content,
            "reasoning_details": some_list(&self.reasoning_details, Value::clone),
            "extra_content": extras.iter().any(|extra| !extra.is_null()).then_some(&extras),
        }));
        if !self.deltas.calls.is_empty() && parts != json!({}) {
            reply.sealed = seal(Api::OpenAiChat, parts);
        }
    }
}

impl ChatReader {
    fn add_words(&mut self, part: &Value, reply: &mut Gathering) {
        if let Some(thought) = part["reasoning_content"].as_str() {
            self.reasoning_content.get_or_insert_default().push_str(thought);
        }
        // Some servers send the same reasoning in both fields.
        let thoughts = [text(&part["reasoning_content"]), text(&part["reasoning"])];
        reply.think(thoughts.into_iter().find(|thought| !thought.is_empty()).unwrap_or_default());
        for detail in list(&part["reasoning_details"]).iter().filter_map(Value::as_object) {
            self.add_detail(detail);
        }
        for block in list(&part["content"]) {
            list(&block["thinking"]).iter().for_each(|inner| reply.think(text(&inner["text"])));
            reply.say(text(&block["text"]));
        }
        reply.say(text(&part["content"]));
        reply.say(text(&part["refusal"]));
        self.refusal.push_str(text(&part["refusal"]));
    }

    /// A signature covers a whole block, so a streamed one is joined up again.
    fn add_detail(&mut self, detail: &Map<String, Value>) {
        let is_same_block = |last: &&mut Value| {
            !detail.contains_key("data")
                && ["type", "index"].into_iter().all(|field| last.get(field) == detail.get(field))
        };
        let Some(last) = self.reasoning_details.last_mut().filter(is_same_block) else {
            return self.reasoning_details.push(detail.clone().into());
        };
        for (field, value) in detail.iter().filter(|(_, value)| !value.is_null()) {
            match field.as_str() {
                "text" | "summary" | "signature" => append(&mut last[field], text(value)),
                _ => last[field] = value.clone(),
            }
        }
    }
}

fn usage(usage: &Value) -> Usage {
    let input_tokens = usage["prompt_tokens"].as_u64();
    // Some servers leave reasoning out of `completion_tokens`, but not out of the total.
    let rest_of_total = || usage["total_tokens"].as_u64()?.checked_sub(input_tokens?);
    let cached = usage["prompt_tokens_details"]["cached_tokens"].as_u64();
    Usage {
        input_tokens,
        cached_tokens: cached.or(usage["prompt_cache_hit_tokens"].as_u64()),
        output_tokens: usage["completion_tokens"].as_u64().max(rest_of_total()),
    }
}
