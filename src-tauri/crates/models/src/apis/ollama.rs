//! Ollama's own API, which streams one JSON object a line. Unlike its OpenAI-compatible
//! routes, it lets a request set the size of the context.

use passlight_trace::{Message, Reply, ToolCall};
use serde_json::{Value, json};

use super::common::{arguments, call_answered_by, function_tool, some_list, without_nulls};
use super::probabilities::{self, LIKELIEST};
use super::{Adapter, Findings, ModelPage, Probe, Reader};
use crate::json::{list, text};
use crate::reply::{Ending, Gathering};
use crate::{Feature, Request, estimate_tokens};

const SMALLEST_CONTEXT: u64 = 8192;
const ROOM_FOR_REPLY: u64 = 2048;

pub struct Ollama;

impl Adapter for Ollama {
    fn route(&self, _: &str, _: &Request) -> String {
        "api/chat".into()
    }

    fn body(&self, model: &str, request: &Request) -> Value {
        let options = json!({
            "num_ctx": self.context_tokens(request),
            "temperature": request.temperature,
            "seed": request.seed,
        });
        without_nulls(json!({
            "model": model,
            "stream": request.uses(Feature::Streaming),
            "options": without_nulls(options),
            "logprobs": request.uses(Feature::Probabilities).then_some(true),
            "top_logprobs": request.uses(Feature::Probabilities).then_some(LIKELIEST),
            "tools": some_list(request.tools, function_tool),
            "format": request.schema,
            "messages": [],
        }))
    }

    fn entries(&self, messages: &[Message], from: usize) -> Vec<Value> {
        (from..messages.len()).map(|at| message(&messages[at], &messages[..at])).collect()
    }

    /// Ollama silently cuts a prompt that does not fit. It also loads the model
    /// again for each new size, so the size only ever doubles.
    fn context_tokens(&self, request: &Request) -> Option<u64> {
        let needed = prompt_tokens(request) * 3 / 2 + ROOM_FOR_REPLY;
        Some(needed.next_power_of_two().max(SMALLEST_CONTEXT))
    }

    fn reader(&self) -> Box<dyn Reader> {
        Box::new(LineReader)
    }

    /// A model's own limit can be lower than the size that was asked for.
    fn warning(&self, request: &Request, reply: &Reply) -> Option<String> {
        let (sent, read) = (prompt_tokens(request), reply.usage.input_tokens?);
        (sent > 2048 && read < sent * 2 / 3).then(|| {
            format!(
                "Ollama read {read} tokens of a prompt of roughly {sent}. \
                 It may have cut the prompt to fit the model's context."
            )
        })
    }

    fn list_route(&self, _: Option<&str>) -> String {
        "api/tags".into()
    }

    fn read_list(&self, page: &Value) -> Option<ModelPage> {
        let names = list(page.get("models")?).iter().map(|model| text(&model["name"]).into());
        Some(ModelPage { names: names.collect(), next: None })
    }

    fn tool_probe(&self, model: &str) -> Option<Probe> {
        let read = |shown: &Value| {
            let mut facts = shown["model_info"].as_object().into_iter().flatten();
            let length = facts.find(|(name, _)| name.ends_with(".context_length"));
            Findings {
                takes_tools: shown["capabilities"]
                    .as_array()
                    .map(|all| all.contains(&json!("tools"))),
                context_tokens: length.and_then(|(_, tokens)| tokens.as_u64()),
            }
        };
        Some(Probe { route: "api/show", body: Some(json!({"model": model})), read })
    }
}

fn prompt_tokens(request: &Request) -> u64 {
    let messages = request.messages.iter().map(|message| message.text.len());
    let tools = request.tools.iter().map(|tool| function_tool(tool).to_string().len());
    estimate_tokens(messages.chain(tools).sum())
}

fn message(message: &Message, before: &[Message]) -> Value {
    let call = |call: &ToolCall| json!({"type": "function", "function": {"name": call.name, "arguments": arguments(call)}});
    without_nulls(json!({
        "role": message.role,
        "content": message.text,
        "thinking": (!message.reasoning.is_empty()).then_some(&message.reasoning),
        "tool_calls": some_list(&message.tool_calls, call),
        "tool_name": call_answered_by(message, before).map(|call| &call.name),
    }))
}

struct LineReader;

impl Reader for LineReader {
    fn read(&mut self, line: &Value, reply: &mut Gathering) {
        let message = &line["message"];
        if message.is_object() {
            reply.begin();
        }
        reply.think(text(&message["thinking"]));
        reply.say(text(&message["content"]));
        reply.tokens.extend(probabilities::of_openai(&line["logprobs"]));
        for call in list(&message["tool_calls"]) {
            let function = &call["function"];
            reply.call(text(&call["id"]), text(&function["name"]), &function["arguments"]);
        }
        if line["done"] == true {
            reply.usage.input_tokens = line["prompt_eval_count"].as_u64();
            reply.usage.cached_tokens = line["prompt_eval_cached_count"].as_u64();
            reply.usage.output_tokens = line["eval_count"].as_u64();
            reply.ending =
                Some(if line["done_reason"] == "length" { Ending::CutOff } else { Ending::Done });
            reply.is_over = true;
        }
    }
}
