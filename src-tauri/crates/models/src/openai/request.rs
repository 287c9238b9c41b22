//! Writes the JSON body of a request.

use passlight_trace::{Message, Role, ToolCall, ToolSpec};
use serde::Serialize;
use serde_json::{Value, json};

use crate::Request;

/// The body, cut between messages. They come last, so that the next pass repeats
/// every piece but the closing brackets.
pub fn encode(model: &str, request: &Request) -> serde_json::Result<Vec<String>> {
    let mut head =
        json!({"model": model, "stream": true, "stream_options": {"include_usage": true}});
    // Some models refuse any temperature, so it is sent only when the user has set one.
    if let Some(temperature) = request.temperature {
        head["temperature"] = json!(temperature);
    }
    if let Some(seed) = request.seed {
        head["seed"] = json!(seed);
    }
    if !request.tools.is_empty() {
        head["tools"] = request.tools.iter().map(tool).collect();
    }
    if let Some(schema) = request.schema {
        let format = json!({"name": "reply", "strict": is_strict(schema), "schema": schema});
        head["response_format"] = json!({"type": "json_schema", "json_schema": format});
    }
    head["messages"] = json!([]);

    let head = head.to_string();
    let (opening, closing) = head.split_at(head.len() - "]}".len());
    let mut pieces = vec![opening.to_owned()];
    for (index, each) in request.messages.iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        pieces.push([comma, &serde_json::to_string(&message(each))?].concat());
    }
    pieces.push(closing.to_owned());
    Ok(pieces)
}

fn tool(tool: &ToolSpec) -> Value {
    json!({"type": "function", "function": tool})
}

#[derive(Serialize)]
struct WireMessage<'a> {
    role: Role,
    content: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tool_call_id: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tool_calls: Vec<WireCall<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "function")]
struct WireCall<'a> {
    id: &'a str,
    function: WireFunction<'a>,
}

#[derive(Serialize)]
struct WireFunction<'a> {
    name: &'a str,
    /// JSON inside a string.
    arguments: String,
}

fn message(message: &Message) -> WireMessage<'_> {
    let only_calls = message.text.is_empty() && !message.tool_calls.is_empty();
    WireMessage {
        role: message.role,
        content: (!only_calls).then_some(&message.text),
        tool_call_id: message.call_id.as_deref(),
        tool_calls: message.tool_calls.iter().map(tool_call).collect(),
    }
}

fn tool_call(call: &ToolCall) -> WireCall<'_> {
    // Some servers refuse a history that holds broken arguments. The call's result quotes them.
    let arguments =
        if call.arguments.is_object() { call.arguments.to_string() } else { "{}".into() };
    WireCall { id: &call.id, function: WireFunction { name: &call.name, arguments } }
}

/// Strict mode enforces a schema, but only one whose objects are closed and require every field.
fn is_strict(schema: &Value) -> bool {
    let is_closed = schema["properties"].as_object().is_none_or(|fields| {
        let required = schema["required"].as_array().map_or(0, Vec::len);
        schema["additionalProperties"] == false && required == fields.len()
    });
    match schema {
        Value::Object(parts) => is_closed && parts.values().all(is_strict),
        Value::Array(parts) => parts.iter().all(is_strict),
        _ => true,
    }
}
