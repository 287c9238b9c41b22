//! Reads messages in the shapes of OpenAI, Anthropic, Gemini, Bedrock, LangChain and OpenTelemetry.
//!
//! A trace format mostly passes on whatever its framework had, so any shape can turn up in any format.

mod parts;

use passlight_trace::{Author, Message, Reply, Role, ToolSpec};
use serde_json::{Value, json};

use self::parts::Parts;
pub use self::parts::is_part;
use crate::json::{Loose, payload};
use crate::span::Call;
use crate::usage::usage_of_response;

const LISTS: &[&str] = &["messages", "contents", "input", "prompts", "prompt"];
const SYSTEM: &[&str] = &["system", "instructions", "system_instruction", "systemInstruction"];
const CONTENT: &[&str] = &["content", "parts", "contents", "text"];
const ENDINGS: &[&str] = &["finish_reason", "stop_reason", "finishReason", "stopReason"];

/// A request, a list of messages or one message. `role` is that of a message that names none.
pub fn messages(value: &Value, role: Role) -> Vec<Message> {
    let mut all = Vec::new();
    add_messages(value, role, &mut all);
    all
}

fn add_messages(value: &Value, role: Role, all: &mut Vec<Message>) {
    let value = unwrapped(value);
    let is_message = role_of(value).is_some() || parts::is_item(value);
    match value {
        Value::Null => {}
        Value::Array(items) => items.iter().for_each(|item| add_messages(item, role, all)),
        _ if !is_message && !value.first(LISTS).is_null() => {
            all.extend(with_content(value.first(SYSTEM), Role::System));
            add_messages(value.first(LISTS), role, all);
        }
        // The Responses API spreads one reply over several items.
        _ if parts::is_item(value) => {
            for message in with_content(value, Role::Assistant) {
                match all.last_mut().filter(|last| last.role == Role::Assistant) {
                    Some(last) if message.role == Role::Assistant => append(last, message),
                    _ => all.push(message),
                }
            }
        }
        _ if is_message || !value.first(CONTENT).is_null() || value["toolCalls"].is_array() => {
            all.extend(message(value, role))
        }
        _ => all.extend(with_content(value, role)),
    }
}

/// More than one if it holds the results of tools, which are messages of their own here.
pub fn message(value: &Value, role: Role) -> Vec<Message> {
    let value = unwrapped(value);
    let (role, author) = role_of(value).unwrap_or((role, author_of(role)));
    let value = value.get("kwargs").unwrap_or(value);
    let mut parts = Parts::of(value.first(CONTENT), Message::new(role, author, ""));
    let extra = &value["additional_kwargs"];
    let lists = [value.first(&["tool_calls", "toolCalls"]), &extra["tool_calls"]];
    let calls = lists.into_iter().map(Loose::items).find(|calls| !calls.is_empty());
    let old_call = [&value["function_call"], &extra["function_call"]]
        .into_iter()
        .find(|call| call.is_object());
    calls.unwrap_or_default().iter().chain(old_call).for_each(|call| parts.add_call(call));
    parts.add_text(value["refusal"].word());
    parts.message.reasoning += value.first(&["reasoning_content", "reasoning"]).word();
    if role == Role::Tool {
        parts.message.call_id = value.first(&["tool_call_id", "toolCallId", "call_id"]).some_text();
        parts.message.failed = value["status"] == "error" || value["error"].is_object();
        parts.add_text(value["error"]["message"].word());
    }
    parts.into_messages()
}

/// From content alone: text, a part or a list of parts.
pub fn with_content(content: &Value, role: Role) -> Vec<Message> {
    if content.is_null() {
        return Vec::new();
    }
    Parts::of(content, Message::new(role, author_of(role), "")).into_messages()
}

/// A model's reply, from a whole response or from its messages. Of several choices, the first.
pub fn reply(response: &Value) -> Call {
    let places = ["choices/0", "candidates/0", "generations/0/0", "generations/0", "0"];
    let choice = places.iter().find_map(|place| response.at(place)).unwrap_or(response);
    let body = match response.first(&["output", "messages"]) {
        _ if response.is_array() => response,
        inner if !inner.is_null() && role_of(response).is_none() => inner,
        _ if role_of(&choice["content"]).is_some() => &choice["content"],
        _ => choice,
    };
    let (mut said, mut served) = (Message::assistant(""), Vec::new());
    for message in messages(body, Role::Assistant) {
        if message.role == Role::Tool { served.push(message) } else { append(&mut said, message) }
    }
    let inner = unwrapped(choice);
    let inner = inner.get("kwargs").unwrap_or(inner);
    let holders =
        [response, choice, inner, &choice["generation_info"], &inner["response_metadata"]];
    let endings = holders.map(|holder| holder.first(ENDINGS));
    let counts = [response, inner, &response["llm_output"]].map(|holder| {
        holder.first(&["usage_metadata", "usageMetadata", "usage", "token_usage", "tokenUsage"])
    });
    let cut_off =
        endings.into_iter().chain([&response["incomplete_details"]["reason"]]).any(is_cut_off);
    let usage = counts.into_iter().find(|counts| counts.is_object()).map(usage_of_response);
    let reply = Reply { cut_off, usage: usage.unwrap_or_default(), ..as_reply(said) };
    Call { reply, served, ..Call::default() }
}

pub fn as_reply(Message { text, reasoning, tool_calls, images, .. }: Message) -> Reply {
    // A reply has no place for images but its Markdown.
    let images: String = images.iter().map(|image| format!("\n\n![]({image})")).collect();
    Reply { text: text + &images, reasoning, tool_calls, ..Reply::default() }
}

pub fn is_cut_off(ending: &Value) -> bool {
    let ending = ending.get(0).unwrap_or(ending).word().to_lowercase();
    ["length", "max_tokens", "max_output_tokens", "model_length"].contains(&ending.as_str())
}

/// Makes one message of two.
pub fn append(message: &mut Message, more: Message) {
    parts::add_paragraph(&mut message.text, &more.text);
    parts::add_paragraph(&mut message.reasoning, &more.reasoning);
    message.tool_calls.extend(more.tool_calls);
    message.images.extend(more.images);
}

/// What a tool's message comes to as its step's result, or else as its error.
pub fn outcome(Message { text, images, failed, .. }: Message) -> Result<Value, String> {
    match images.as_slice() {
        _ if failed => Err(text),
        [] => Ok(payload(text.into())),
        [image] if text.is_empty() => Ok(image.as_str().into()),
        _ => Ok(json!({"text": text, "images": images})),
    }
}

/// The same for what a tool's span has recorded, which may be a message or a bare value.
pub fn outcome_of_value(value: Value) -> Result<Value, String> {
    let value = payload(value);
    let is_message = role_of(unwrapped(&value)).is_some_and(|(role, _)| role == Role::Tool);
    let found = match &value {
        _ if is_message => message(&value, Role::Tool).pop(),
        Value::Array(items) if items.iter().all(parts::is_plain) && !items.is_empty() => {
            with_content(&value, Role::Tool).pop()
        }
        _ => None,
    };
    found.map_or(Ok(value), outcome)
}

pub fn tool_specs(list: &Value) -> Vec<ToolSpec> {
    let one = |tool: &Value| {
        let tool = ["function", "toolSpec"].iter().find_map(|name| tool.get(name)).unwrap_or(tool);
        let schema = tool.first(&["parameters", "input_schema", "inputSchema"]);
        Some(ToolSpec {
            name: tool.first(&["name", "type"]).some_text()?,
            description: tool["description"].text(),
            parameters: payload(schema.get("json").unwrap_or(schema).clone()),
        })
    };
    let tools = list.items().iter().map(|tool| tool.clone().decoded());
    let declared =
        |tool: Value| match tool.first(&["function_declarations", "functionDeclarations"]) {
            Value::Array(functions) => functions.clone(),
            _ => vec![tool],
        };
    tools.flat_map(declared).filter_map(|tool| one(&tool)).collect()
}

/// Frameworks put a message inside a choice, a constructor or a record.
fn unwrapped(mut value: &Value) -> &Value {
    while value["role"].is_null()
        && let Some(inner) = [&value["message"], &value["kwargs"], &value["data"]].into_iter().find(|inner| inner.is_object())
        // Only LangChain's constructor may know the role.
        && (role_of(inner).is_some() || role_of(value).is_none())
    {
        value = inner;
    }
    value
}

fn role_of(message: &Value) -> Option<(Role, Author)> {
    let class = message["id"].items().last().unwrap_or(&Value::Null);
    let name = message.first(&["role", "type"]).word();
    let role =
        match [name, class.word()][usize::from(name == "constructor")].to_lowercase().as_str() {
            "system" | "developer" | "systemmessage" => Role::System,
            "user" | "human" | "humanmessage" => Role::User,
            "assistant" | "ai" | "model" | "agent" | "tool-call" | "aimessage"
            | "aimessagechunk" => Role::Assistant,
            "tool" | "toolmessage" => Role::Tool,
            "function" if message["role"].is_string() => Role::Tool,
            // smolagents sends these in the user's role.
            "tool-response" => return Some((Role::User, Author::Tool)),
            _ if message["role"].is_string() => return Some((Role::User, Author::Host)),
            _ => return None,
        };
    Some((role, author_of(role)))
}

fn author_of(role: Role) -> Author {
    match role {
        Role::System => Author::Host,
        Role::User => Author::You,
        Role::Assistant => Author::Model,
        Role::Tool => Author::Tool,
    }
}
