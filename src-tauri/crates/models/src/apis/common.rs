//! What several APIs do alike.

use passlight_net::Api;
use passlight_trace::{Message, Role, Sealed, ToolCall, ToolSpec};
use serde_json::{Value, json};

use super::{Findings, ModelPage, Probe};
use crate::json::text;

/// An object without its null fields. What the user has not set is not sent, because
/// some models refuse a setting even at its default.
pub fn without_nulls(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

/// `None` for an empty list, which some servers refuse.
pub fn some_list<T>(items: &[T], write: impl Fn(&T) -> Value) -> Option<Value> {
    (!items.is_empty()).then(|| items.iter().map(write).collect())
}

pub fn function_tool(tool: &ToolSpec) -> Value {
    json!({"type": "function", "function": tool})
}

/// Some servers refuse a history that holds broken arguments. The call's result quotes them.
pub fn arguments(call: &ToolCall) -> Value {
    if call.arguments.is_object() { call.arguments.clone() } else { json!({}) }
}

/// The call that a tool's result answers, among the messages `before` it.
pub fn call_answered_by<'a>(result: &Message, before: &'a [Message]) -> Option<&'a ToolCall> {
    let id = result.call_id.as_ref()?;
    before.iter().rev().flat_map(|message| &message.tool_calls).find(|call| call.id == *id)
}

pub fn system_prompt(messages: &[Message]) -> Option<String> {
    let system = messages.iter().filter(|message| message.role == Role::System);
    let prompt = system.map(|message| message.text.as_str()).collect::<Vec<_>>().join("\n\n");
    (!prompt.is_empty()).then_some(prompt)
}

/// For APIs in which two sides must take turns: neighbours of one role share a turn, so the
/// results of parallel calls go back together. `field` names a turn's list of parts.
pub fn into_turns(
    field: &str,
    messages: impl Iterator<Item = (&'static str, Vec<Value>)>,
) -> Vec<Value> {
    let mut turns: Vec<(&str, Vec<Value>)> = Vec::new();
    for (role, parts) in messages.filter(|(_, parts)| !parts.is_empty()) {
        match turns.last_mut() {
            Some((last_role, earlier)) if *last_role == role => earlier.extend(parts),
            _ => turns.push((role, parts)),
        }
    }
    turns.into_iter().map(|(role, parts)| json!({"role": role, field: parts})).collect()
}

pub fn seal(api: Api, parts: Value) -> Option<Sealed> {
    Some(Sealed { api: api.id().into(), server: None, parts })
}

/// The message's sealed parts, if this API wrote them.
pub fn unseal(api: Api, message: &Message) -> Option<&Value> {
    message.sealed.as_ref().filter(|sealed| sealed.api == api.id()).map(|sealed| &sealed.parts)
}

/// Gemini knows no `const`, and OpenAI wants a `type` beside it. An enum of one value says the same.
pub fn without_const(schema: &Value) -> Value {
    let Value::Object(parts) = schema else {
        return schema
            .as_array()
            .map_or(schema.clone(), |all| all.iter().map(without_const).collect());
    };
    let kind = match schema.get("const") {
        Some(Value::String(_)) => "string",
        Some(Value::Bool(_)) => "boolean",
        Some(Value::Number(_)) => "number",
        // A field that is merely called "const" holds a schema.
        _ => return parts.iter().map(|(name, part)| (name, without_const(part))).collect(),
    };
    let mut parts = parts.clone();
    parts.entry("type").or_insert(kind.into());
    let only = parts.shift_remove("const");
    parts.insert("enum".into(), json!([only]));
    parts.into()
}

/// OpenAI's strict mode enforces a schema, but only one whose root is a plain object and whose
/// objects are all closed and require every field. It refuses any other.
pub fn fits_strict_mode(schema: &Value) -> bool {
    fn is_strict(schema: &Value) -> bool {
        let is_object = schema["type"] == "object" || schema["properties"].is_object();
        let fields = schema["properties"].as_object().map_or(0, |fields| fields.len());
        let required = schema["required"].as_array().map_or(0, Vec::len);
        let is_closed = schema["additionalProperties"] == false && required == fields;
        match schema {
            Value::Object(parts) => (is_closed || !is_object) && parts.values().all(is_strict),
            Value::Array(parts) => parts.iter().all(is_strict),
            _ => true,
        }
    }
    schema["type"] == "object" && is_strict(schema)
}

/// A model list in OpenAI's form, which Anthropic has too. A few servers send the bare array.
pub fn read_id_list(page: &Value) -> Option<ModelPage> {
    let models = page["data"].as_array().or(page.as_array())?;
    let names: Vec<String> = models.iter().map(|model| text(&model["id"]).into()).collect();
    let last = page["last_id"].as_str().map(str::to_owned).or_else(|| names.last().cloned());
    Some(ModelPage { next: last.filter(|_| page["has_more"] == true), names })
}

/// `route`, with a parameter that names the page if this is not the first.
pub fn paged(route: &str, parameter: &str, after: Option<&str>) -> String {
    let Some(after) = after else { return route.into() };
    let after: String = url::form_urlencoded::byte_serialize(after.as_bytes()).collect();
    format!("{route}{}{parameter}={after}", if route.contains('?') { '&' } else { '?' })
}

/// llama.cpp's server speaks several of these APIs. It accepts tools even if the model's
/// template never shows them to the model, so it has to be asked.
pub fn llama_cpp_probe(route: &'static str) -> Probe {
    let read = |props: &Value| Findings {
        takes_tools: props["chat_template_caps"]["supports_tools"].as_bool(),
        context_tokens: props["default_generation_settings"]["n_ctx"]
            .as_u64()
            .filter(|&size| size > 0),
    };
    Probe { route, body: None, read }
}
