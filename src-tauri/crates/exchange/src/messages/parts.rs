//! Reads a message's content: text, reasoning, images, calls and results.

use passlight_trace::{Author, Message, Role, ToolCall};
use serde_json::{Value, json};

use crate::json::{Loose, payload};

const IMAGE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

const WORDS: &[&str] = &["text", "content", "refusal", "value"];

const ANSWERED_CALL: &[&str] =
    &["tool_use_id", "call_id", "toolUseId", "toolUseID", "toolCallId", "tool_call_id", "id"];

pub struct Parts {
    pub message: Message,
    results: Vec<Message>,
}

#[derive(PartialEq)]
enum Kind {
    Text,
    Reasoning,
    Image,
    Call,
    Result,
    Unknown,
}

impl Parts {
    pub fn of(content: &Value, message: Message) -> Self {
        let mut parts = Self { message, results: Vec::new() };
        match content {
            // A tool may return any list, and its items are then data.
            Value::Array(items)
                if parts.message.role == Role::Tool && !items.iter().any(is_part) =>
            {
                parts.add_text(&content.text());
            }
            Value::Array(items) => items.iter().for_each(|part| parts.add(part)),
            _ => parts.add(content),
        }
        parts
    }

    pub fn into_messages(self) -> Vec<Message> {
        let Self { message, mut results } = self;
        let is_empty = message.bytes() == 0 && message.images.is_empty();
        match message.role {
            _ if is_empty && !results.is_empty() => {}
            // A provider's own tools answer within the reply that calls them.
            Role::Assistant => results.insert(0, message),
            _ => results.push(message),
        }
        results
    }

    pub fn add_text(&mut self, text: &str) {
        add_paragraph(&mut self.message.text, text);
    }

    /// LangChain lists a call among the parts and among the calls.
    pub fn add_call(&mut self, call: &Value) {
        let call = call_in(call.get("tool_call").unwrap_or(call));
        if call.id.is_empty() || !self.message.tool_calls.contains(&call) {
            self.message.tool_calls.push(call);
        }
    }

    fn add(&mut self, part: &Value) {
        match kind_of(part) {
            (Kind::Text, part) => self.add_text(&part.first(WORDS).text()),
            (Kind::Reasoning, part) => {
                add_paragraph(&mut self.message.reasoning, &reasoning_in(part))
            }
            (Kind::Image, part) => match image_in(part) {
                Ok(image) => self.message.images.push(image),
                Err(words) => self.add_text(&words),
            },
            (Kind::Call, part) => self.message.tool_calls.push(call_in(part)),
            (Kind::Result, part) => self.results.push(result_in(part)),
            (Kind::Unknown, part) => self.add_text(&part.text()),
        }
    }
}

pub fn is_part(value: &Value) -> bool {
    kind_of(value).0 != Kind::Unknown
}

/// Whether it is an item of the Responses API that stands among the messages.
pub fn is_item(value: &Value) -> bool {
    value["role"].is_null()
        && matches!(kind_of(value).0, Kind::Call | Kind::Result | Kind::Reasoning)
}

/// Text or an image, and nothing besides.
pub fn is_plain(part: &Value) -> bool {
    matches!(kind_of(part).0, Kind::Text | Kind::Image)
}

pub fn add_paragraph(text: &mut String, more: &str) {
    let gap = if text.is_empty() || more.is_empty() { "" } else { "\n\n" };
    text.extend([gap, more]);
}

/// With the part itself, because Bedrock and Gemini put it under a key that names its kind.
fn kind_of(part: &Value) -> (Kind, &Value) {
    let part = part.get("message_content").unwrap_or(part);
    let kind = match part["type"].word().replace('-', "_").as_str() {
        // Its words may be under a name that is not known here, and must not vanish.
        "text" if !WORDS.iter().any(|name| part.get(name).is_some()) => Kind::Unknown,
        "text" | "input_text" | "output_text" | "summary_text" | "refusal" => Kind::Text,
        "thinking" | "redacted_thinking" | "reasoning" => Kind::Reasoning,
        "image" | "image_url" | "input_image" => Kind::Image,
        "blob" | "uri" if part["modality"] == "image" => Kind::Image,
        name if name.ends_with("tool_use") || name.ends_with("_call") => Kind::Call,
        name if ["tool_result", "_call_output", "_call_response"]
            .iter()
            .any(|end| name.ends_with(end)) =>
        {
            Kind::Result
        }
        "" | "function" if part["toolCallId"].is_string() && part["toolName"].is_string() => {
            if part.first(&["result", "output"]).is_null() { Kind::Call } else { Kind::Result }
        }
        "" => return kind_by_key(part),
        _ => Kind::Unknown,
    };
    (kind, part)
}

fn kind_by_key(part: &Value) -> (Kind, &Value) {
    let keys: [(Kind, &[&str]); 4] = [
        (Kind::Call, &["toolUse", "functionCall", "function_call"]),
        (Kind::Result, &["toolResult", "functionResponse", "function_response"]),
        (Kind::Reasoning, &["reasoningContent"]),
        (Kind::Image, &["inlineData", "inline_data"]),
    ];
    let found = keys
        .into_iter()
        .map(|(kind, keys)| (kind, part.first(keys)))
        .find(|(_, inner)| inner.is_object());
    let fields = part.as_object().into_iter().flatten();
    let has_only_text = part["text"].is_string()
        && fields.filter(|(name, field)| !field.is_null() && !name.starts_with("thought")).count()
            == 1;
    match found {
        Some(found) => found,
        None if has_only_text && part["thought"] == true => (Kind::Reasoning, part),
        None if has_only_text => (Kind::Text, part),
        None => (Kind::Unknown, part),
    }
}

fn call_in(call: &Value) -> ToolCall {
    if let Some(inner @ Value::Object(_)) = call.get("value").map(|inner| inner.clone().decoded())
        && call["name"].is_null()
    {
        return call_in(&inner);
    }
    let function = ["function", "custom"]
        .iter()
        .map(|key| &call[key])
        .find(|inner| inner.is_object())
        .unwrap_or(call);
    let name = function.first(&["name", "function", "toolName", "function_name"]).some_text();
    let arguments = match function.first(&["arguments", "input", "args", "action", "parameters"]) {
        arguments if arguments.is_null() || arguments == "" => json!({}),
        arguments => payload(arguments.clone()),
    };
    ToolCall {
        id: call.first(&["call_id", "toolUseId", "toolCallId", "tool_call_id", "id"]).text(),
        // A provider's own tool, such as `web_search_call`, has only a type.
        name: name.unwrap_or_else(|| call["type"].word().trim_end_matches("_call").into()),
        arguments,
    }
}

fn result_in(part: &Value) -> Message {
    // Amp wraps a result in the run of its tool.
    let run = part.get("run").unwrap_or(part);
    let content = run.first(&["content", "result", "response", "output", "value", "error"]);
    let content =
        if content["type"].is_string() { content.get("value").unwrap_or(content) } else { content };
    let mut result = Message::new(Role::Tool, Author::Tool, "");
    if content.is_object() && !is_plain(content) {
        result.text = content.text();
    } else {
        result = Parts::of(content, result).message;
    }
    Message {
        call_id: part.first(ANSWERED_CALL).some_text(),
        failed: part["is_error"] == true || run["status"] == "error" || part["isError"] == true,
        ..result
    }
}

/// Encrypted reasoning has no words to show.
fn reasoning_in(part: &Value) -> String {
    let part = part.get("reasoningText").unwrap_or(part);
    let mut words = String::new();
    for key in ["thinking", "reasoning", "text", "content", "value", "summary"] {
        if part["redacted"] != true || key == "summary" {
            add_paragraph(&mut words, part[key].word());
        }
        part[key].items().iter().for_each(|inner| add_paragraph(&mut words, inner["text"].word()));
    }
    words
}

/// A `data:` URL, or else words for an image that cannot be shown. Nothing is ever fetched.
fn image_in(part: &Value) -> Result<String, String> {
    let mut source = part;
    while let Some(inner) = ["source", "image_url", "image"].iter().find_map(|key| source.get(key))
    {
        source = inner;
    }
    let place = source.as_str().unwrap_or_else(|| source.first(&["url", "uri", "path"]).word());
    let data = source.first(&["data", "content", "base64"]).word();
    let kind = source.first(&["media_type", "mime_type", "mimeType"]).word();
    let url = if data.is_empty() { place.into() } else { format!("data:{kind};base64,{data}") };
    if IMAGE_TYPES.iter().any(|kind| url.starts_with(&format!("data:{kind};base64,"))) {
        Ok(url)
    } else if url.is_empty() || url.starts_with("data:") {
        Err("[An image that cannot be shown]".into())
    } else {
        Err(format!("[An image that is not in the trace: {url}]"))
    }
}
