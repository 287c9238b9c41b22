//! Writes the JSON body of a request.

use passlight_trace::{Message, Role, ToolCall, ToolSpec};
use serde_json::{Value, json};

use crate::Request;

/// The body, cut between messages. They come last, so that the next pass repeats
/// every piece but the closing brackets.
pub fn encode(model: &str, request: &Request) -> Vec<String> {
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
    let messages = request.messages.iter().enumerate().map(|(index, each)| {
        let comma = if index == 0 { "" } else { "," };
        format!("{comma}{}", message(each))
    });
    [opening.to_owned()].into_iter().chain(messages).chain([closing.to_owned()]).collect()
}

fn tool(tool: &ToolSpec) -> Value {
    json!({"type": "function", "function": tool})
}

fn message(message: &Message) -> Value {
    let mut json = json!({"role": message.role, "content": message.text});
    if message.role == Role::Tool {
        json["tool_call_id"] = json!(message.call_id);
    }
    if !message.tool_calls.is_empty() {
        json["tool_calls"] = message.tool_calls.iter().map(tool_call).collect();
        if message.text.is_empty() {
            json["content"] = Value::Null;
        }
    }
    json
}

fn tool_call(call: &ToolCall) -> Value {
    // Some servers refuse a history that holds broken arguments. The call's result quotes them.
    let arguments =
        if call.arguments.is_object() { call.arguments.to_string() } else { "{}".into() };
    json!({"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments}})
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
