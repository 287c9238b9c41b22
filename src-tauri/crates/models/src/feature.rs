//! What a request can do without, and how to tell from a server's complaint that it must.

use serde::{Deserialize, Serialize};

use crate::Request;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    Tools,
    Schema,
    SystemPrompt,
    Temperature,
    Seed,
    Streaming,
    /// Asking for token counts at the end of a stream.
    StreamUsage,
    /// Asking for the reasoning, whether readable or sealed.
    Reasoning,
    /// A generous limit on the reply, where the API insists on one.
    LongReplies,
    Probabilities,
    /// Asking for a summary of reasoning that is otherwise hidden.
    ReasoningSummary,
    /// Sending back signed reasoning, which may hold only for the very messages that it followed.
    SealedReasoning,
    /// Sending an earlier tool call with no field for its reasoning.
    CallsWithoutReasoning,
    /// Chat Completions, as opposed to the Responses API of the same server.
    ChatCompletions,
}

/// How servers name each feature, in whole words. The more particular names come first.
const NAMES: [(Feature, &str); 11] = [
    (
        Feature::ReasoningSummary,
        "reasoning summary|reasoning summaries|param reasoning|adaptive|thinking display",
    ),
    (Feature::Probabilities, "logprobs|responselogprobs"),
    (Feature::StreamUsage, "stream options|include usage"),
    (Feature::Schema, SCHEMA_NAMES),
    (Feature::LongReplies, "maximum allowed number of output tokens"),
    (Feature::Temperature, "temperature"),
    (Feature::Seed, "seed"),
    (
        Feature::Tools,
        "tools|tool use|tool choice|tool calling|tool calls|function calling|functions",
    ),
    (
        Feature::SystemPrompt,
        "system role|role system|system message|system messages|system prompt|support system|developer instruction",
    ),
    (
        Feature::Reasoning,
        "thinking|thinkingconfig|include thoughts|encrypted content|param include",
    ),
    (Feature::Streaming, "stream|streaming"),
];

const SCHEMA_NAMES: &str = "response format|json schema|responsejsonschema|json mode|structured output|\
                            structured outputs|output config|output format|text format|grammar";

/// These cannot be about a passing fault, so they count whatever the status.
const FIRM_REFUSALS: &str = "not support|not supported|t support|unsupported|not implemented|jinja flag|\
                             no endpoints found that";
const REFUSALS: &str = "not enabled|not available|unavailable|not allowed|not permitted|unknown parameter|\
                        unknown field|unknown name|unrecognized|deprecated|requires enable|must be verified|only 1";

impl Feature {
    /// The feature of `request` that a server's complaint turns down, if it is such a complaint.
    pub(crate) fn refused_in(
        complaint: &str,
        blames_request: bool,
        request: &Request,
    ) -> Option<Self> {
        let words: Vec<&str> = complaint
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let words = format!(" {} ", words.join(" ").to_lowercase());
        let says =
            |phrases: &str| phrases.split('|').any(|phrase| words.contains(&format!(" {phrase} ")));
        let names_sealed =
            says("signature|signatures|reasoning content|reasoning details|encrypted content");
        let particular = match () {
            () if says("v1 responses") && says("chat completions|only supported") => {
                Some(Self::ChatCompletions)
            }
            () if says("reasoning content") && says("passed back|missing") => {
                Some(Self::CallsWithoutReasoning)
            }
            () if names_sealed && blames_request => Some(Self::SealedReasoning),
            () => None,
        };
        if let Some(feature) = particular.filter(|feature| request.uses(*feature)) {
            return Some(feature);
        }
        let is_refused = |feature| {
            // Each server has limits of its own on these, so any complaint about them will do.
            let is_over_a_limit = matches!(
                feature,
                Self::Schema | Self::LongReplies | Self::Probabilities | Self::ReasoningSummary
            );
            says(FIRM_REFUSALS) || (blames_request && (says(REFUSALS) || is_over_a_limit))
        };
        let mut named =
            NAMES.into_iter().filter(|(_, names)| says(names)).map(|(feature, _)| feature);
        named.find(|&feature| request.uses(feature) && is_refused(feature))
    }
}

impl Request<'_> {
    pub(crate) fn uses(&self, feature: Feature) -> bool {
        !self.without.contains(&feature)
            && match feature {
                Feature::Tools => !self.tools.is_empty(),
                Feature::Schema => self.schema.is_some(),
                Feature::Temperature => self.temperature.is_some(),
                Feature::Seed => self.seed.is_some(),
                Feature::Probabilities => self.probabilities,
                Feature::StreamUsage => self.uses(Feature::Streaming),
                Feature::SealedReasoning => self.messages.iter().any(|it| it.sealed.is_some()),
                Feature::CallsWithoutReasoning => {
                    self.messages.iter().any(|it| !it.tool_calls.is_empty())
                }
                Feature::SystemPrompt
                | Feature::ReasoningSummary
                | Feature::ChatCompletions
                | Feature::Streaming
                | Feature::Reasoning
                | Feature::LongReplies => true,
            }
    }
}
