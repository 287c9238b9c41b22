//! Tools for a model that has no native way to call them.
//!
//! The host lists the tools in the system prompt and asks for one JSON object per
//! reply. That is all a tool call is: structured output that the host acts on.

use itertools::Itertools;
use passlight_models::new_call_id;
use passlight_trace::{Message, Reply, Role, StopRule, ToolCall, ToolSpec};
use serde_json::{Map, Value, json};

use super::stopping::flag_fields;
use crate::text::form::closed_object;
use crate::text::json::{first_json_object, one_line_json, properties};
use crate::text::pattern;

const LONGEST_THOUGHT: usize = 240;

/// The same stack in plain text, with nothing but system, user and assistant turns.
pub fn spell_out<'a>(stack: &'a [Message], tools: &[ToolSpec], rule: StopRule) -> Vec<Message> {
    // There are no call ids here, so a result names its tool.
    let mut calls: &[ToolCall] = &[];
    let spell = |message: &'a Message| {
        if message.role == Role::Assistant {
            calls = &message.tool_calls;
        }
        let (role, text) = match message.role {
            Role::System if tools.is_empty() => (Role::System, message.text.clone()),
            Role::System => {
                let (tools, how_to) = (tools.iter().map(signature).join("\n"), instructions(rule));
                (Role::System, format!("{}\n\nTools:\n{tools}\n\n{how_to}", message.text))
            }
            Role::User => (Role::User, message.text.clone()),
            Role::Assistant => {
                (Role::Assistant, message.raw.clone().unwrap_or_else(|| write_move(message, rule)))
            }
            Role::Tool => {
                let call = calls.iter().find(|call| Some(&call.id) == message.call_id.as_ref());
                let tool = call.map_or("The tool", |call| &call.name);
                (Role::User, format!("{tool} returned: {}", message.text))
            }
        };
        Message { example: message.example, ..Message::new(role, message.author, text) }
    };
    stack.iter().map(spell).collect()
}

fn instructions(rule: StopRule) -> String {
    let otherwise = match rule {
        StopRule::NoToolCall => r#", or {"thought", "answer"} when you are done"#,
        StopRule::FinishTool => "",
        StopRule::DoneFlag => r#", or else {"thought", "status", "message"}"#,
    };
    format!(
        r#"Reply with one JSON object: {{"thought", "tool", "arguments"}} to call a tool{otherwise}."#
    )
}

/// Allows a valid call of one tool, or the answer. A thought comes first, so that
/// the model has said what it needs before it must choose.
pub fn reply_schema(tools: &[ToolSpec], rule: StopRule) -> Value {
    let thought = json!({"type": "string", "maxLength": LONGEST_THOUGHT});
    let call = |tool: &ToolSpec| {
        closed_object(
            json!({"thought": thought, "tool": {"const": tool.name}, "arguments": tool.parameters}),
        )
    };
    let closing = match rule {
        StopRule::NoToolCall => Some(json!({"thought": thought, "answer": {"type": "string"}})),
        StopRule::FinishTool => None,
        StopRule::DoneFlag => Some(with_thought(thought.clone(), flag_fields())),
    };
    json!({"anyOf": tools.iter().map(call).chain(closing.map(closed_object)).collect::<Vec<_>>()})
}

fn with_thought(thought: Value, fields: Map<String, Value>) -> Value {
    [("thought".into(), thought)].into_iter().chain(fields).collect()
}

/// Moves the thought, the call or the answer out of the reply's text. A reply
/// that does not even try to call a tool stands as the answer.
pub fn parse_in_place(reply: &mut Reply) {
    // Where no schema is enforced, a model may wrap the object in a code fence or leave out the thought.
    let Some(mut fields) = first_json_object(&reply.text).ok().or_else(|| broken_call(&reply.text))
    else {
        return;
    };
    // Many models have been trained to call the tool's field `name`.
    if fields.contains_key("arguments")
        && let Some(name) = fields.remove("name")
    {
        fields.entry("tool").or_insert(name);
    }
    let arguments = fields.remove("arguments").filter(|value| !value.is_null());
    let text = |name| match fields.get(name)? {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    };
    let flag =
        || Some(one_line_json(&json!({"status": text("status")?, "message": text("message")?})));
    let (tool, answer) =
        (text("tool").filter(|name| !name.is_empty()), text("answer").or_else(flag));
    if tool.is_none() && answer.is_none() {
        return;
    }
    let call =
        |name| ToolCall { id: new_call_id(), name, arguments: arguments.unwrap_or(json!({})) };
    reply.raw = Some(std::mem::replace(&mut reply.text, answer.unwrap_or_default()));
    let thoughts = [reply.reasoning.as_str(), &text("thought").unwrap_or_default()].join("\n\n");
    reply.reasoning = thoughts.trim().to_owned();
    reply.tool_calls.extend(tool.map(call));
}

/// Keeps the arguments as text, so that the call fails and the model hears why.
fn broken_call(text: &str) -> Option<Map<String, Value>> {
    let call =
        pattern!(r#"(?s)"(?:tool|name)"\s*:\s*"(?<tool>[^"]+)".*?"arguments"\s*:(?<arguments>.*)"#);
    let found = call.captures(text)?;
    Some(Map::from_iter(["tool", "arguments"].map(|name| (name.into(), found[name].trim().into()))))
}

fn write_move(message: &Message, rule: StopRule) -> String {
    let thought = &message.reasoning;
    one_line_json(&match message.tool_calls.first() {
        Some(call) => json!({"thought": thought, "tool": call.name, "arguments": call.arguments}),
        None => match first_json_object(&message.text) {
            Ok(flag) if rule == StopRule::DoneFlag => with_thought(json!(thought), flag),
            _ => json!({"thought": thought, "answer": message.text}),
        },
    })
}

/// Such as `- split_bill(total_amount, num_people): Splits a total evenly.`
pub fn signature(tool: &ToolSpec) -> String {
    format!("- {}({}): {}", tool.name, parameters_in_words(tool), tool.description)
}

pub fn parameters_in_words(tool: &ToolSpec) -> String {
    let parameter = |(name, schema): (&String, &Value)| match schema["description"].as_str() {
        Some(description) => format!("{name}: {}", description.trim_end_matches('.')),
        None => name.clone(),
    };
    properties(&tool.parameters).map(parameter).join(", ")
}
