//! The APIs that a model server can speak.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use ts_rs::TS;

/// A model's spec is this, a colon, and its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, TS)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Api {
    #[serde(rename = "openai")]
    #[strum(serialize = "openai")]
    OpenAiChat,
    #[serde(rename = "openai-responses")]
    #[strum(serialize = "openai-responses")]
    OpenAiResponses,
    Anthropic,
    Gemini,
    Ollama,
}

impl Api {
    pub const ALL: [Self; 5] =
        [Self::OpenAiChat, Self::OpenAiResponses, Self::Anthropic, Self::Gemini, Self::Ollama];

    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn is_openais(self) -> bool {
        matches!(self, Self::OpenAiChat | Self::OpenAiResponses)
    }
}
