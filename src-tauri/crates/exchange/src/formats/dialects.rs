//! Some apps save a list of messages that only looks like a request. This puts theirs in the usual shape.

use serde_json::{Value, json};

use crate::json::Loose;

pub fn in_usual_shape(entries: Vec<Value>) -> Vec<Value> {
    let mut usual: Vec<Value> = Vec::new();
    for mut entry in entries {
        // Before it had parts, Vercel's SDK kept a turn's calls beside its last words.
        if entry["parts"].is_null() && !entry["toolInvocations"].items().is_empty() {
            let words =
                entry["content"].some_text().map(|text| json!({"type": "text", "text": text}));
            let calls = entry.take_first(&["toolInvocations"]).into_items().into_iter();
            entry["parts"] = calls.chain([json!({"type": "step-start"})]).chain(words).collect();
        }
        if entry["role"] == "assistant" && entry["parts"].items().iter().any(is_vercels) {
            usual.extend(split_into_steps(entry));
            continue;
        }
        if let Some(usage) = clines_usage(&entry["metrics"]["tokens"]) {
            entry["usage"] = usage;
        }
        if let Some(reply) = usual.last().filter(|_| entry["role"] == "user") {
            mark_clines_results(&mut entry, reply);
        }
        usual.push(entry);
    }
    usual
}

fn is_vercels(part: &Value) -> bool {
    part["type"] == "step-start" || part.get("toolInvocation").unwrap_or(part)["state"].is_string()
}

/// Vercel's AI SDK keeps a whole turn in one message, with each result inside its call.
fn split_into_steps(mut turn: Value) -> Vec<Value> {
    let (parts, mut messages) = (turn.take_first(&["parts"]).into_items(), Vec::new());
    turn.take_first(&["content"]);
    for step in parts.split(|part| part["type"] == "step-start").filter(|step| !step.is_empty()) {
        let (mut content, mut results) = (Vec::new(), Vec::new());
        for part in step {
            let tool = part.get("toolInvocation").unwrap_or(part);
            let Some(id) = tool.get("toolCallId") else {
                content.push(part.clone());
                continue;
            };
            let name = tool["toolName"].as_str().or(part["type"].word().strip_prefix("tool-"));
            let input = tool.first(&["input", "args"]);
            content.push(
                json!({"type": "tool-call", "toolCallId": id, "toolName": name, "input": input}),
            );
            let output = tool.first(&["output", "result", "errorText"]);
            let failed = tool["state"] == "output-error";
            let result = json!({"type": "tool-result", "toolCallId": id, "output": output, "isError": failed});
            results.extend((!output.is_null()).then_some(result));
        }
        // What else the turn says, such as its id, goes with its first step.
        let mut reply = std::mem::replace(&mut turn, json!({"role": "assistant"}));
        reply["content"] = content.into();
        messages.push(reply);
        messages.extend((!results.is_empty()).then(|| json!({"role": "tool", "content": results})));
    }
    messages
}

/// Cline's `prompt` leaves out the tokens that went into or came from the cache.
fn clines_usage(tokens: &Value) -> Option<Value> {
    let input = tokens["prompt"].count()? + tokens["cached"].count().unwrap_or(0);
    Some(json!({"prompt_tokens": input, "completion_tokens": tokens["completion"]}))
}

/// Cline answers a call with text such as `[read_file for 'a.txt'] Result:`.
fn mark_clines_results(entry: &mut Value, reply: &Value) {
    let Some(Value::Array(blocks)) = entry.get_mut("content") else { return };
    for call in reply["content"].items().iter().filter(|block| block["type"] == "tool_use") {
        let answers_it = |block: &Value| {
            let (heading, _) = block["text"].word().split_once("] Result:").unwrap_or_default();
            heading.starts_with(&format!("[{}", call["name"].word()))
        };
        let Some(at) = blocks.iter().position(answers_it) else { continue };
        let is_only_a_heading = blocks[at]["text"].word().trim_end().ends_with("] Result:");
        let end = (at + 1 + usize::from(is_only_a_heading)).min(blocks.len());
        let content = Vec::from_iter(blocks.drain(at..end));
        blocks.insert(
            at,
            json!({"type": "tool_result", "tool_use_id": call["id"], "content": content}),
        );
    }
}
