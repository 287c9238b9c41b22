//! Fits a request to what the model can do. The log gets the fitted request, and a note of why.

use std::borrow::Cow;

use passlight_models::{Feature, Request};
use passlight_trace::{Author, Message, Role, Setup, ToolProtocol, ToolSpec, Wish};
use serde_json::Value;

use crate::text::json::one_line_json;
use crate::tools::protocol;

/// What the model is really asked.
pub struct Fitted<'a> {
    pub messages: Cow<'a, [Message]>,
    pub protocol: Option<ToolProtocol>,
    pub schema: Option<Cow<'a, Value>>,
    /// What this run has not said yet about the difference.
    pub notes: Vec<String>,
    native_tools: &'a [ToolSpec],
    temperature: Option<f64>,
    seed: Option<u32>,
    probabilities: bool,
    without: Vec<Feature>,
}

impl Fitted<'_> {
    pub fn request(&self) -> Request<'_> {
        Request {
            messages: &self.messages,
            tools: self.native_tools,
            schema: self.schema.as_deref(),
            temperature: self.temperature,
            seed: self.seed,
            probabilities: self.probabilities,
            without: &self.without,
        }
    }
}

/// What one run has found its model to lack.
#[derive(Default)]
pub struct Fallbacks {
    lacking: Vec<Feature>,
    explained: Vec<Feature>,
}

impl Fallbacks {
    pub fn learn(&mut self, feature: Feature) {
        if !self.lacking.contains(&feature) {
            self.lacking.push(feature);
        }
    }

    /// The note for a request that was turned down over `feature`.
    pub fn learn_from_refusal(&mut self, feature: Feature) -> String {
        self.learn(feature);
        self.explained.push(feature);
        after_refusal(feature)
    }

    /// `stack` takes the place of the wish's: it may have been edited, or given worked examples.
    pub fn fit<'a>(
        &mut self,
        wish: Wish<'a>,
        stack: Cow<'a, [Message]>,
        setup: &Setup,
    ) -> Fitted<'a> {
        let mut notes = Vec::new();
        let mut must_drop = |feature| {
            let is_lacking = self.lacking.contains(&feature);
            if is_lacking && !self.explained.contains(&feature) {
                self.explained.push(feature);
                notes.push(explanation(feature));
            }
            is_lacking
        };
        let (mut messages, mut schema) = (answer_open_calls(stack), wish.schema.map(Cow::Borrowed));

        let protocol = match setup.switches.tool_protocol {
            _ if wish.tools.is_empty() => None,
            Some(chosen) => Some(chosen),
            None if must_drop(Feature::Tools) => Some(ToolProtocol::Prompt),
            None => Some(ToolProtocol::Native),
        };
        if protocol == Some(ToolProtocol::Prompt) {
            schema = Some(Cow::Owned(protocol::reply_schema(wish.tools, setup.switches.rule())));
        }
        // Earlier calls must be spelled out even when no tool is on offer now.
        let has_calls = || messages.iter().any(|message| !message.tool_calls.is_empty());
        let is_in_prompt = setup.switches.tool_protocol == Some(ToolProtocol::Prompt);
        if protocol == Some(ToolProtocol::Prompt)
            || (protocol.is_none() && has_calls() && (is_in_prompt || must_drop(Feature::Tools)))
        {
            messages = protocol::spell_out(&messages, wish.tools, setup.switches.rule()).into();
        }
        if let Some(schema) = schema.take_if(|_| must_drop(Feature::Schema))
            && let Some(system) = messages.to_mut().first_mut()
        {
            let schema = one_line_json(&schema);
            system.text += &format!("\n\nYour whole reply must follow this JSON Schema:\n{schema}");
        }
        if let [system, first, rest @ ..] = &*messages
            && system.role == Role::System
            && must_drop(Feature::SystemPrompt)
        {
            let text = format!("{}\n\n{}", system.text, first.text);
            messages = [&[Message { text, ..first.clone() }], rest].concat().into();
        }
        let temperature = setup.temperature.filter(|_| !must_drop(Feature::Temperature));
        let seed = setup.seed.filter(|_| !must_drop(Feature::Seed));
        let probabilities = setup.probabilities && !must_drop(Feature::Probabilities);

        let native_tools = if protocol == Some(ToolProtocol::Native) { wish.tools } else { &[] };
        let without = self.lacking.clone();
        Fitted {
            messages,
            protocol,
            schema,
            notes,
            native_tools,
            temperature,
            seed,
            probabilities,
            without,
        }
    }
}

/// What the host does without the feature.
fn consequence(feature: Feature) -> &'static str {
    match feature {
        Feature::Tools => "the host uses the prompt protocol",
        Feature::Schema => {
            "the host falls back to putting it in the prompt, and checks the reply itself"
        }
        Feature::SystemPrompt => "the host puts it into the first message",
        Feature::Temperature => "the model runs at its own",
        Feature::Seed => "its replies may not repeat",
        Feature::Streaming => "replies come whole",
        Feature::StreamUsage => "it may give none",
        Feature::LongReplies => "the host sets a lower limit",
        Feature::Reasoning | Feature::Probabilities => "the host asks for none",
        Feature::ReasoningSummary => "any reasoning stays hidden",
        Feature::SealedReasoning => "the host sends the messages without it",
        Feature::CallsWithoutReasoning => "the host adds an empty field for it",
        Feature::ChatCompletions => "the host uses its Responses API",
    }
}

/// A refusal shows only what the server did, and not why. So this claims nothing about the model.
fn after_refusal(feature: Feature) -> String {
    let refused = match feature {
        Feature::Tools => "these native tool calls",
        Feature::Schema => "this schema",
        Feature::SystemPrompt => "the system prompt",
        Feature::Temperature => "the temperature",
        Feature::Seed => "the seed",
        Feature::Streaming => "to stream",
        Feature::StreamUsage => "the request for token counts",
        Feature::LongReplies => "the limit on the reply's length",
        Feature::Reasoning => "the request for reasoning",
        Feature::Probabilities => "the request for token probabilities",
        Feature::ReasoningSummary => "the request for a summary of the reasoning",
        Feature::SealedReasoning => "the reasoning of earlier replies",
        Feature::CallsWithoutReasoning => "an earlier call that has no reasoning",
        Feature::ChatCompletions => "this request on Chat Completions",
    };
    format!("The server refused {refused}, so {}.", consequence(feature))
}

/// For what the model is known to lack, without being sent it.
fn explanation(feature: Feature) -> String {
    let lack = match feature {
        Feature::Tools => "This model has no native tool calls",
        Feature::SystemPrompt => "This model takes no system prompt",
        Feature::Seed => "This model takes no seed",
        Feature::Probabilities => "This server gives no token probabilities",
        _ => return after_refusal(feature),
    };
    format!("{lack}, so {}.", consequence(feature))
}

/// Providers refuse a stack in which a call has no result, as a cancel can leave it.
fn answer_open_calls(mut stack: Cow<'_, [Message]>) -> Cow<'_, [Message]> {
    let mut missing = Vec::new();
    for (index, message) in stack.iter().enumerate() {
        let after = &stack[index + 1..];
        let results = || after.iter().take_while(|next| next.role == Role::Tool);
        for call in &message.tool_calls {
            if !results().any(|result| result.call_id.as_ref() == Some(&call.id)) {
                let result = Message::tool_result(call, "The call was cancelled before it ran.");
                missing.push((
                    index + 1 + results().count(),
                    Message { author: Author::Host, ..result },
                ));
            }
        }
    }
    for (place, result) in missing.into_iter().rev() {
        stack.to_mut().insert(place, result);
    }
    stack
}

#[cfg(test)]
mod tests {
    use passlight_trace::{Reply, ToolCall};

    use super::*;

    #[test]
    fn a_call_without_a_result_is_said_to_be_cancelled() {
        let call =
            |id: &str| ToolCall { id: id.into(), name: "add".into(), arguments: Value::Null };
        let asked = Reply { tool_calls: ["a", "b", "c"].map(call).into(), ..Reply::default() };
        let stack =
            [asked.to_message(), Message::tool_result(&call("a"), "2"), Message::user("Go")];
        let answered = answer_open_calls(Cow::Borrowed(&stack));
        let ids: Vec<_> = answered.iter().map(|message| message.call_id.as_deref()).collect();
        assert_eq!(ids, [None, Some("a"), Some("b"), Some("c"), None]);
        assert!(answered[2].text.contains("cancelled"));
    }
}
