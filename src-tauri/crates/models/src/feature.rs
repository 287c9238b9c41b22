//! What a request can do without, and how to tell from a server's complaint that it must.

use crate::Request;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
}

/// How servers name each feature. The more particular names come first.
const NAMES: [(Feature, &[&str]); 8] = [
    (Feature::StreamUsage, &["stream options", "include usage"]),
    (Feature::Schema, SCHEMA_NAMES),
    (Feature::Temperature, &["temperature"]),
    (Feature::Seed, &["seed"]),
    (Feature::Tools, &["tool", "function call", "functions"]),
    (Feature::SystemPrompt, &["system", "developer instruction"]),
    (Feature::Reasoning, &["thinking", "thoughts", "encrypted content", "'include'"]),
    (Feature::Streaming, &["stream"]),
];

const SCHEMA_NAMES: &[&str] = &[
    "response format",
    "json schema",
    "responsejsonschema",
    "json mode",
    "structured output",
    "output config",
    "output format",
    "text.format",
    "grammar",
];

const REFUSALS: &[&str] = &[
    "not support",
    "n't support",
    "unsupported",
    "not enabled",
    "not available",
    "unavailable",
    "not allowed",
    "not permitted",
    "not implemented",
    "unknown",
    "unrecognized",
    "deprecated",
    "requires --",
    "no endpoints",
    "must be verified",
];

impl Feature {
    /// The feature of `request` that a server's complaint turns down, if it is such a complaint.
    pub(crate) fn refused_in(complaint: &str, request: &Request) -> Option<Self> {
        let complaint = complaint.to_lowercase().replace('_', " ");
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| complaint.contains(phrase));
        // Each server enforces its own subset of JSON Schema, so any complaint about one will do.
        let is_refused = |feature| says(REFUSALS) || feature == Self::Schema;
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
                Feature::StreamUsage => self.uses(Feature::Streaming),
                Feature::SystemPrompt | Feature::Streaming | Feature::Reasoning => true,
            }
    }
}
