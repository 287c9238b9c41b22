//! What the `code` bot tells the model, and how it reads the model's code.

use itertools::Itertools;
use passlight_trace::{Author, Message, Role, ToolSpec};
use serde_json::{Map, Value};

use super::functions::python_literal;
use crate::text::json::{properties, property_names};

const HOW_TO: &str = "To work something out, reply with one ```python block and nothing after it. You then get what it \
    prints. Variables last from block to block. When you have the answer, reply without a block.";
const LIMITS: &str = "This Python is small. It has math, json, re and dataclasses, but no files, network, random, \
    time or decimal, and no inheritance, yield, match, del or % formatting.";

/// To be added to the system prompt.
pub fn instructions(tools: &[ToolSpec]) -> String {
    let functions: String = tools.iter().map(signature).collect();
    let functions = if tools.is_empty() {
        functions
    } else {
        format!("\n\nThese functions are already defined:{functions}")
    };
    format!("\n\n{HOW_TO} {LIMITS}{functions}")
}

/// The code of the reply's `python` blocks, joined.
pub fn code_in(reply: &str) -> Option<String> {
    let mut blocks: Vec<(String, Vec<&str>)> = Vec::new();
    // The open fence, and how far it is indented.
    let mut open: Option<(&str, usize)> = None;
    for line in reply.lines() {
        match (open, line.find("```"), blocks.last_mut()) {
            (Some((fence, _)), ..) if line.trim_start().starts_with(fence) => open = None,
            (Some((_, indent)), _, Some((_, lines))) => {
                let spaces = line.len() - line.trim_start_matches(' ').len();
                lines.push(&line[spaces.min(indent)..]);
            }
            (None, Some(at), _) => {
                let language = line[at..].trim_start_matches('`');
                let indent = if line[..at].trim().is_empty() { at } else { 0 };
                open = (!language.contains('`'))
                    .then(|| (&line[at..line.len() - language.len()], indent));
                blocks.push((language.trim().to_lowercase(), Vec::new()));
            }
            _ => {}
        }
    }
    let is_python =
        |(language, _): &(String, _)| ["python", "python3", "py"].contains(&language.as_str());
    let code = blocks.into_iter().filter(is_python).flat_map(|(_, lines)| lines).join("\n");
    (!code.trim().is_empty()).then_some(code)
}

/// For a reply that was asked to be code. Its fence may name no language, or be missing.
pub fn code_or_all_of(reply: &str) -> String {
    let in_bare_fence = || code_in(&reply.replacen("```\n", "```python\n", 1));
    code_in(reply).or_else(in_bare_fence).unwrap_or_else(|| reply.into()) + "\n"
}

/// What a cell did, as the model will read it.
pub fn output_message(output: &str, error: Option<&str>) -> Message {
    let text = match (output, error) {
        ("", None) => "The code ran, and printed nothing.".into(),
        ("", Some(error)) => format!("Error:\n{error}"),
        (_, None) => format!("Output:\n{output}"),
        (_, Some(error)) => format!("Output:\n{output}\nError:\n{error}"),
    };
    Message::new(Role::User, Author::Tool, text)
}

/// A Python call's arguments, each under its parameter's name.
pub fn arguments_of(
    tool: &ToolSpec,
    by_position: Vec<Value>,
    by_name: Map<String, Value>,
) -> Result<Value, String> {
    let names = property_names(&tool.parameters);
    let (takes, got) = (names.len(), by_position.len());
    if got > takes {
        return Err(format!("{} takes {takes} arguments, but got {got}.", tool.name));
    }
    let mut arguments: Map<_, _> = names.into_iter().cloned().zip(by_position).collect();
    for (name, value) in by_name {
        if arguments.insert(name.clone(), value).is_some() {
            return Err(format!("{} got {name} twice.", tool.name));
        }
    }
    Ok(arguments.into())
}

/// Such as `- split_bill(total_amount: float, num_people: int): Splits a total evenly.`
fn signature(tool: &ToolSpec) -> String {
    let parameters = || properties(&tool.parameters);
    let mut typed = parameters().map(|(name, schema)| format!("{name}: {}", type_of(schema)));
    let hint = |(name, schema): (&String, &Value)| {
        Some(format!(" {name}: {}", schema["description"].as_str()?))
    };
    let hints: String = parameters().filter_map(hint).collect();
    format!("\n- {}({}): {}{hints}", tool.name, typed.join(", "), tool.description)
}

fn type_of(schema: &Value) -> String {
    if let Some(choices) = schema["enum"].as_array() {
        return format!("Literal{}", python_literal(&choices.clone().into()));
    }
    match schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or_default() {
        "number" => "float".into(),
        "integer" => "int".into(),
        "boolean" => "bool".into(),
        "string" => "str".into(),
        "array" => format!("list[{}]", type_of(&schema["items"])),
        _ => "dict".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_python_blocks_are_code() {
        let replies = [
            (
                "First:\n```python\nx = 1\n```\nThen:\n```Py\r\nprint(x)\r\n```",
                Some("x = 1\nprint(x)"),
            ),
            ("1. Run\n   ```python\n   if x:\n       y\n   ```", Some("if x:\n    y")),
            ("Run this: ```python\nx = 1", Some("x = 1")),
            ("````python\ns = '''\n```\n'''\n````", Some("s = '''\n```\n'''")),
            ("It printed:\n```\n135.7\n```\n```json\n{}\n```", None),
            ("Use ```python``` blocks.\nx = 1", None),
            ("```python\n```", None),
        ];
        for (reply, code) in replies {
            assert_eq!(code_in(reply).as_deref(), code, "{reply}");
        }
    }
}
