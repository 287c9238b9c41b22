//! OpenAI's Responses API. A conversation is a flat list of items, and Passlight asks the
//! provider to keep none of it, so that the stack is all that the model knows.

use passlight_net::Api;
use passlight_trace::{Message, Role, ToolCall, ToolSpec, Usage};
use serde_json::{Value, json};

use super::common::{
    arguments, fits_strict_mode, llama_cpp_probe, seal, some_list, unseal, without_const,
    without_nulls,
};
use super::probabilities::{self, LIKELIEST};
use super::{Adapter, Probe, Reader};
use crate::json::{list, text};
use crate::reply::{Ending, Gathering};
use crate::{Feature, Request};

pub struct OpenAiResponses;

impl Adapter for OpenAiResponses {
    fn lacks(&self) -> Vec<Feature> {
        vec![Feature::Seed]
    }

    fn route(&self, _: &str, _: &Request) -> String {
        "responses".into()
    }

    fn body(&self, model: &str, request: &Request) -> Value {
        let format = |schema| {
            let strict = fits_strict_mode(schema);
            json!({"format": {"type": "json_schema", "name": "reply", "strict": strict, "schema": without_const(schema)}})
        };
        let extras = [
            (Feature::Reasoning, "reasoning.encrypted_content"),
            (Feature::Probabilities, "message.output_text.logprobs"),
        ];
        let extras: Vec<_> =
            extras.into_iter().filter(|(feature, _)| request.uses(*feature)).collect();
        // Reasoning is paid for either way, and shown only if this is asked.
        let never_reasons = ["gpt-3", "gpt-4"].iter().any(|family| model.starts_with(family));
        let asks_for_summary = request.uses(Feature::ReasoningSummary) && !never_reasons;
        without_nulls(json!({
            "model": model,
            "stream": request.uses(Feature::Streaming),
            "store": false,
            "include": some_list(&extras, |(_, name)| json!(name)),
            "reasoning": asks_for_summary.then(|| json!({"summary": "auto"})),
            "top_logprobs": request.uses(Feature::Probabilities).then_some(LIKELIEST),
            "temperature": request.temperature,
            "tools": some_list(request.tools, tool),
            "text": request.schema.map(format),
            "input": [],
        }))
    }

    fn entries(&self, messages: &[Message], from: usize) -> Vec<Value> {
        messages[from..].iter().flat_map(items).collect()
    }

    fn reader(&self) -> Box<dyn Reader> {
        Box::<ResponsesReader>::default()
    }

    fn tool_probe(&self, _: &str) -> Option<Probe> {
        Some(llama_cpp_probe("../props"))
    }
}

fn tool(tool: &ToolSpec) -> Value {
    let ToolSpec { name, description, parameters } = tool;
    // Strict mode is this API's default, and would make every optional argument required.
    json!({"type": "function", "name": name, "description": description, "parameters": parameters, "strict": false})
}

fn items(message: &Message) -> Vec<Value> {
    if message.role == Role::Tool {
        return vec![
            json!({"type": "function_call_output", "call_id": message.call_id, "output": message.text}),
        ];
    }
    if let Some(items) = unseal(Api::OpenAiResponses, message) {
        return list(items).to_vec();
    }
    let has_words = !message.text.is_empty() || message.tool_calls.is_empty();
    let words = has_words.then(|| json!({"role": message.role, "content": message.text}));
    words.into_iter().chain(message.tool_calls.iter().map(call_item)).collect()
}

fn call_item(call: &ToolCall) -> Value {
    json!({"type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments(call).to_string()})
}

#[derive(Default)]
struct ResponsesReader {
    /// The finished items of the output.
    items: Vec<Value>,
    has_streamed_text: bool,
    has_streamed_reasoning: bool,
}

impl Reader for ResponsesReader {
    fn read(&mut self, event: &Value, reply: &mut Gathering) {
        let kind = text(&event["type"]);
        if kind.starts_with("response.") {
            reply.begin();
        }
        match kind {
            "response.output_text.delta" | "response.refusal.delta" => {
                self.has_streamed_text = true;
                reply.say(text(&event["delta"]));
                reply.tokens.extend(probabilities::of_openai(&event["logprobs"]));
            }
            "response.reasoning_summary_text.delta" | "response.reasoning_text.delta" => {
                self.has_streamed_reasoning = true;
                reply.think(text(&event["delta"]));
            }
            "response.output_item.done" => self.items.push(event["item"].clone()),
            "response.completed" | "response.incomplete" | "response.failed" => {
                self.end(&event["response"], kind.trim_start_matches("response."), reply);
            }
            "" if event["output"].is_array() => {
                reply.begin();
                self.end(event, event["status"].as_str().unwrap_or("completed"), reply);
            }
            _ => {}
        }
    }

    fn close(&mut self, reply: &mut Gathering) {
        // Each reasoning item must come back right before what it led to.
        let mut to_return = Vec::new();
        for item in &self.items {
            let parts = || list(&item["summary"]).iter().chain(list(&item["content"]));
            match text(&item["type"]) {
                "function_call" => {
                    let (id, name) = (text(&item["call_id"]), text(&item["name"]));
                    to_return.push(call_item(reply.call(id, name, &item["arguments"])));
                }
                "message" => {
                    parts().for_each(|part| self.add_part(part, reply));
                    let words: String = parts().map(|part| text(&part["text"])).collect();
                    // It tells a remark on the way from the final answer, and the model needs it back.
                    let phase = &item["phase"];
                    to_return.push(without_nulls(
                        json!({"role": "assistant", "content": words, "phase": phase}),
                    ));
                }
                "reasoning" => {
                    parts()
                        .filter(|_| !self.has_streamed_reasoning)
                        .for_each(|part| reply.think(text(&part["text"])));
                    // The provider has stored nothing, so it refuses an item that has only an id.
                    to_return.extend(
                        (!text(&item["encrypted_content"]).is_empty()).then(|| item.clone()),
                    );
                }
                _ => {}
            }
        }
        if to_return.iter().any(|item| item["type"] == "reasoning" || item["phase"].is_string()) {
            reply.sealed = seal(Api::OpenAiResponses, to_return.into());
        }
    }
}

impl ResponsesReader {
    fn end(&mut self, response: &Value, status: &str, reply: &mut Gathering) {
        // The last event repeats the whole output, though some servers leave it empty.
        if !list(&response["output"]).is_empty() {
            self.items = list(&response["output"]).to_vec();
        }
        let usage = &response["usage"];
        reply.usage = Usage {
            input_tokens: usage["input_tokens"].as_u64(),
            cached_tokens: usage["input_tokens_details"]["cached_tokens"].as_u64(),
            output_tokens: usage["output_tokens"].as_u64(),
        };
        reply.ending = Some(match (status, text(&response["incomplete_details"]["reason"])) {
            ("completed", _) => Ending::Done,
            (_, "content_filter") => Ending::Refused("its content filter stopped the reply".into()),
            ("incomplete", _) => Ending::CutOff,
            (status, _) => Ending::Abandoned(status.into()),
        });
        reply.is_over = true;
    }

    fn add_part(&self, part: &Value, reply: &mut Gathering) {
        let refusal = part["refusal"].as_str().filter(|words| !words.is_empty());
        if !self.has_streamed_text {
            reply.say(refusal.unwrap_or(text(&part["text"])));
            reply.tokens.extend(probabilities::of_openai(&part["logprobs"]));
        }
        if let Some(words) = refusal {
            reply.ending = Some(Ending::Refused(words.into()));
        }
    }
}
