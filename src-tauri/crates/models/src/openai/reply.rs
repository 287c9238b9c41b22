//! Puts a reply together from the chunks of a stream. A whole reply is one chunk.

use passlight_trace::{Problem, Reply, Result, ToolCall, Usage};
use serde_json::{Value, json};

use crate::server::error_in_reply;
use crate::{Activity, Progress, Report, new_call_id};

#[derive(Default)]
pub struct ReplyBuilder {
    reply: Reply,
    calls: Vec<CallParts>,
    finish_reason: Option<String>,
    has_begun: bool,
}

#[derive(Default)]
struct CallParts {
    index: Option<u64>,
    id: String,
    name: String,
    arguments: String,
}

impl ReplyBuilder {
    pub fn add(&mut self, chunk: &Value, report: Report) -> Result<()> {
        if let Some(problem) = error_in_reply(chunk) {
            return Err(problem);
        }
        // Usage may come after the finish reason, in a chunk with no choices.
        if chunk["usage"].is_object() {
            self.reply.usage = usage(&chunk["usage"]);
        }
        let choice = &chunk["choices"][0];
        let is_whole = choice["message"].is_object() && !choice["delta"].is_object();
        let part = if is_whole { &choice["message"] } else { &choice["delta"] };
        if part.is_object() && !std::mem::replace(&mut self.has_begun, true) {
            report(Progress::Activity(Activity::Writing));
        }
        self.add_words(part, report);
        for call in list(&part["tool_calls"]) {
            self.add_call(call, is_whole);
        }
        match text(&choice["finish_reason"]) {
            "" if is_whole => self.finish_reason = Some("stop".into()),
            "" => {}
            reason => self.finish_reason = Some(reason.into()),
        }
        Ok(())
    }

    /// A stream must end with a finish reason or with `[DONE]`, or part of it may be missing.
    pub fn finish(self, said_done: bool) -> Result<Reply> {
        let Self { mut reply, calls, finish_reason, has_begun } = self;
        match finish_reason.as_deref() {
            None if has_begun && said_done => {}
            None if has_begun => {
                return Err(Problem::new("The reply broke off before its end.", "Try again."));
            }
            None => {
                return Err(Problem::new(
                    "The server's answer is not a chat completion.",
                    "Check the base URL; it usually ends in /v1.",
                ));
            }
            Some("content_filter") => {
                return Err(Problem::new(
                    "The server's filter stopped the reply.",
                    "Reword the prompt.",
                ));
            }
            Some(reason) => reply.cut_off = reason == "length",
        }
        // The finish reason can say "stop" although there are calls, so go by the calls.
        reply.tool_calls = calls.into_iter().map(CallParts::into_call).collect();
        move_think_block(&mut reply);
        Ok(reply)
    }

    fn add_words(&mut self, part: &Value, report: Report) {
        let mut said = [text(&part["content"]), text(&part["refusal"])].concat();
        let thought = part["reasoning_content"].as_str().or(part["reasoning"].as_str());
        let mut thought = thought.unwrap_or_default().to_owned();
        for block in list(&part["content"]) {
            said.push_str(text(&block["text"]));
            thought.extend(list(&block["thinking"]).iter().map(|inner| text(&inner["text"])));
        }
        if !thought.is_empty() {
            self.reply.reasoning.push_str(&thought);
            report(Progress::Reasoning(thought));
        }
        if !said.is_empty() {
            self.reply.text.push_str(&said);
            report(Progress::Text(said));
        }
    }

    fn add_call(&mut self, part: &Value, is_whole: bool) {
        let (index, id) = (part["index"].as_u64(), text(&part["id"]));
        let name = text(&part["function"]["name"]);
        let continued = if is_whole { None } else { self.call_continued_by(index, id, name) };
        let position = continued.unwrap_or_else(|| {
            self.calls.push(CallParts { index, ..CallParts::default() });
            self.calls.len() - 1
        });
        let call = &mut self.calls[position];
        if call.id.is_empty() {
            call.id = id.into();
        }
        // Some servers repeat the name in every chunk, and some send it in pieces.
        if call.name != name {
            call.name.push_str(name);
        }
        match &part["function"]["arguments"] {
            Value::Null => {}
            Value::String(piece) => call.arguments.push_str(piece),
            whole => call.arguments = whole.to_string(),
        }
    }

    /// The index may be missing, or 0 for every call. A new id always starts a new
    /// call; with neither id nor index, a name does.
    fn call_continued_by(&self, index: Option<u64>, id: &str, name: &str) -> Option<usize> {
        if index.is_none() && id.is_empty() && !name.is_empty() {
            return None;
        }
        self.calls.iter().rposition(|call| {
            (index.is_none() || call.index == index)
                && (id.is_empty() || call.id.is_empty() || call.id == id)
        })
    }
}

impl CallParts {
    fn into_call(self) -> ToolCall {
        let arguments = match self.arguments.trim() {
            "" => json!({}),
            json => serde_json::from_str(json).unwrap_or_else(|_| json!(self.arguments)),
        };
        let id = if self.id.is_empty() { new_call_id() } else { self.id };
        ToolCall { id, name: self.name, arguments }
    }
}

fn usage(usage: &Value) -> Usage {
    let input_tokens = usage["prompt_tokens"].as_u64();
    // Some servers leave reasoning out of `completion_tokens`, but not out of the total.
    let rest_of_total = || usage["total_tokens"].as_u64()?.checked_sub(input_tokens?);
    Usage {
        input_tokens,
        cached_tokens: usage["prompt_tokens_details"]["cached_tokens"].as_u64(),
        output_tokens: usage["completion_tokens"].as_u64().max(rest_of_total()),
    }
}

/// Some models open their text with their reasoning, in `<think>` tags.
fn move_think_block(reply: &mut Reply) {
    let Some(rest) = reply.text.trim_start().strip_prefix("<think>") else { return };
    let (thought, said) = rest.split_once("</think>").unwrap_or((rest, ""));
    reply.reasoning.push_str(thought.trim());
    reply.text = said.trim().to_owned();
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
