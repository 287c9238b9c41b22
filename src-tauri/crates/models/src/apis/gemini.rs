//! Google's Gemini API. A turn is a list of parts, and the model's name is in the route.

use passlight_net::Api;
use passlight_trace::{Message, Role, ToolCall, ToolSpec, Usage};
use serde_json::{Value, json};

use super::common::{
    arguments, call_answered_by, into_turns, paged, seal, some_list, system_prompt, unseal,
    without_const, without_nulls,
};
use super::probabilities::{self, LIKELIEST};
use super::{Adapter, ModelPage, Reader};
use crate::json::{append, list, sum, text};
use crate::reply::{Ending, Gathering};
use crate::{Feature, Request};

/// What Google says to put on a call that Gemini did not make, and so did not sign.
const NO_SIGNATURE: &str = "skip_thought_signature_validator";

pub struct Gemini;

impl Adapter for Gemini {
    fn key_header(&self) -> (&'static str, &'static str) {
        ("x-goog-api-key", "")
    }

    fn route(&self, model: &str, request: &Request) -> String {
        let streams = request.uses(Feature::Streaming);
        let method = if streams { "streamGenerateContent?alt=sse" } else { "generateContent" };
        let name =
            url::form_urlencoded::byte_serialize(model.trim_start_matches("models/").as_bytes());
        format!("v1beta/models/{}:{method}", name.collect::<String>())
    }

    fn body(&self, _: &str, request: &Request) -> Value {
        // The fields with "JsonSchema" in their names take any schema; the older ones only a subset.
        let config = without_nulls(json!({
            "temperature": request.temperature,
            // The API's seed is a signed number of the same size.
            "seed": request.seed.map(u32::cast_signed),
            "thinkingConfig": request.uses(Feature::Reasoning).then(|| json!({"includeThoughts": true})),
            "responseLogprobs": request.uses(Feature::Probabilities).then_some(true),
            "logprobs": request.uses(Feature::Probabilities).then_some(LIKELIEST),
            "responseMimeType": request.schema.map(|_| "application/json"),
            "responseJsonSchema": request.schema.map(without_const),
        }));
        without_nulls(json!({
            "generationConfig": config,
            "systemInstruction": system_prompt(request.messages).map(|text| json!({"parts": [{"text": text}]})),
            "tools": some_list(request.tools, tool).map(|tools| json!([{"functionDeclarations": tools}])),
            "contents": [],
        }))
    }

    fn entries(&self, messages: &[Message], from: usize) -> Vec<Value> {
        into_turns("parts", (from..messages.len()).map(|at| parts(&messages[at], &messages[..at])))
    }

    fn reader(&self) -> Box<dyn Reader> {
        Box::<PartsReader>::default()
    }

    fn list_route(&self, after: Option<&str>) -> String {
        paged("v1beta/models?pageSize=1000", "pageToken", after)
    }

    fn read_list(&self, page: &Value) -> Option<ModelPage> {
        let can_chat = |model: &&Value| {
            let methods = model["supportedGenerationMethods"].as_array();
            methods.is_none_or(|methods| methods.contains(&json!("generateContent")))
        };
        let name = |model: &Value| text(&model["name"]).trim_start_matches("models/").to_owned();
        let names = page["models"].as_array()?.iter().filter(can_chat).map(name).collect();
        let next = page["nextPageToken"].as_str().filter(|token| !token.is_empty());
        Some(ModelPage { names, next: next.map(str::to_owned) })
    }
}

fn tool(tool: &ToolSpec) -> Value {
    json!({"name": tool.name, "description": tool.description, "parametersJsonSchema": without_const(&tool.parameters)})
}

fn parts(message: &Message, before: &[Message]) -> (&'static str, Vec<Value>) {
    let words = (!message.text.is_empty()).then(|| json!({"text": message.text}));
    let call = |(call, index): (&ToolCall, usize)| {
        let signature = (index == 0).then_some(NO_SIGNATURE);
        let call = json!({"name": call.name, "args": arguments(call)});
        without_nulls(json!({"functionCall": call, "thoughtSignature": signature}))
    };
    match (message.role, unseal(Api::Gemini, message)) {
        (Role::System, _) => ("user", Vec::new()),
        (Role::User, _) => ("user", Vec::from_iter(words)),
        (Role::Tool, _) => ("user", vec![result(message, before)]),
        (Role::Assistant, Some(parts)) => ("model", list(parts).to_vec()),
        (Role::Assistant, None) => (
            "model",
            words.into_iter().chain(message.tool_calls.iter().zip(0..).map(call)).collect(),
        ),
    }
}

fn result(message: &Message, before: &[Message]) -> Value {
    // Only an id that Gemini gave goes back. Without one, it goes by name and order.
    let asked = before.iter().rfind(|earlier| earlier.role == Role::Assistant);
    let asked = asked.and_then(|asked| unseal(Api::Gemini, asked)).map_or(&[][..], list);
    let was_given = |id: &&str| asked.iter().any(|part| part["functionCall"]["id"] == *id);
    json!({"functionResponse": without_nulls(json!({
        "id": message.call_id.as_deref().filter(was_given),
        "name": call_answered_by(message, before).map(|call| &call.name),
        "response": {"result": message.text},
    }))})
}

#[derive(Default)]
struct PartsReader {
    /// A signature must return on the very part that carried it, so the parts are kept.
    parts: Vec<Value>,
}

impl Reader for PartsReader {
    fn read(&mut self, chunk: &Value, reply: &mut Gathering) {
        let candidate = &chunk["candidates"][0];
        if candidate.is_object() || chunk["promptFeedback"].is_object() {
            reply.begin();
        }
        for part in list(&candidate["content"]["parts"]) {
            self.add_part(part, reply);
        }
        reply.tokens.extend(probabilities::of_gemini(&candidate["logprobsResult"]));
        let usage = &chunk["usageMetadata"];
        if let Some(input) = usage["promptTokenCount"].as_u64() {
            // The API leaves out a count that is 0, and keeps reasoning out of the candidates' count.
            let is_last = candidate["finishReason"].is_string();
            let rest_of_total =
                || usage["totalTokenCount"].as_u64().filter(|_| is_last)?.checked_sub(input);
            reply.usage = Usage {
                input_tokens: Some(input),
                cached_tokens: usage["cachedContentTokenCount"].as_u64(),
                output_tokens: sum(usage, &["candidatesTokenCount", "thoughtsTokenCount"])
                    .or_else(rest_of_total),
            };
        }
        if let Some(ending) = ending(candidate, &chunk["promptFeedback"]) {
            reply.ending = Some(ending);
        }
    }

    fn close(&mut self, reply: &mut Gathering) {
        let must_return =
            |part: &Value| part["thoughtSignature"].is_string() || part["functionCall"].is_object();
        if self.parts.iter().any(must_return) {
            reply.sealed = seal(Api::Gemini, std::mem::take(&mut self.parts).into());
        }
    }
}

impl PartsReader {
    fn add_part(&mut self, part: &Value, reply: &mut Gathering) {
        let (words, call) = (text(&part["text"]), &part["functionCall"]);
        let is_thought = part["thought"] == true;
        if call.is_object() {
            reply.call(text(&call["id"]), text(&call["name"]), &call["args"]);
        } else if is_thought {
            reply.think(words);
        } else {
            reply.say(words);
        }

        let is_plain =
            |part: &Value| part["text"].is_string() && part["thoughtSignature"].is_null();
        match self.parts.last_mut() {
            // A summary of the reasoning is for people. The signature stands for the real thing.
            _ if is_plain(part) && (is_thought || words.is_empty()) => {}
            Some(last) if is_plain(part) && is_plain(last) => append(&mut last["text"], words),
            _ => self.parts.push(part.clone()),
        }
    }
}

fn ending(candidate: &Value, feedback: &Value) -> Option<Ending> {
    if let Some(reason) = feedback["blockReason"].as_str() {
        let words =
            format!("the prompt was blocked ({reason}). {}", text(&feedback["blockReasonMessage"]));
        return Some(Ending::Refused(words));
    }
    let reason = candidate["finishReason"].as_str()?;
    let words = format!("{reason}. {}", text(&candidate["finishMessage"]));
    Some(match reason {
        "" | "FINISH_REASON_UNSPECIFIED" => return None,
        "STOP" => Ending::Done,
        "MAX_TOKENS" => Ending::CutOff,
        "SAFETY" | "RECITATION" | "BLOCKLIST" | "PROHIBITED_CONTENT" | "SPII" => {
            Ending::Refused(words)
        }
        _ => Ending::Abandoned(words),
    })
}
