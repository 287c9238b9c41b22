//! The providers that need no address typed.

use passlight_trace::Result;
use reqwest::Url;

use crate::http::env_var;
use crate::{Address, Api};

#[derive(Debug)]
pub struct Preset {
    pub id: &'static str,
    pub title: &'static str,
    pub api: Api,
    pub base_url: &'static str,
    /// The variable that moves it elsewhere, as in the provider's own clients.
    pub url_variable: Option<&'static str>,
    pub key_variable: Option<&'static str>,
    pub help: &'static str,
}

pub static PRESETS: [Preset; 10] = [
    Preset {
        id: "openai",
        title: "OpenAI",
        api: Api::OpenAiResponses,
        base_url: "https://api.openai.com/v1",
        url_variable: Some("OPENAI_BASE_URL"),
        key_variable: Some("OPENAI_API_KEY"),
        help: "Make a key at platform.openai.com/api-keys.",
    },
    Preset {
        id: "anthropic",
        title: "Anthropic",
        api: Api::Anthropic,
        base_url: "https://api.anthropic.com",
        url_variable: Some("ANTHROPIC_BASE_URL"),
        key_variable: Some("ANTHROPIC_API_KEY"),
        help: "Make a key at console.anthropic.com.",
    },
    Preset {
        id: "gemini",
        title: "Gemini",
        api: Api::Gemini,
        base_url: "https://generativelanguage.googleapis.com",
        url_variable: Some("GOOGLE_GEMINI_BASE_URL"),
        key_variable: Some("GEMINI_API_KEY"),
        help: "Make a key at aistudio.google.com/apikey.",
    },
    Preset {
        id: "openrouter",
        title: "OpenRouter",
        api: Api::OpenAiChat,
        base_url: "https://openrouter.ai/api/v1",
        url_variable: None,
        key_variable: Some("OPENROUTER_API_KEY"),
        help: "Make a key at openrouter.ai/keys.",
    },
    Preset {
        id: "groq",
        title: "Groq",
        api: Api::OpenAiChat,
        base_url: "https://api.groq.com/openai/v1",
        url_variable: None,
        key_variable: Some("GROQ_API_KEY"),
        help: "Make a key at console.groq.com/keys.",
    },
    Preset {
        id: "mistral",
        title: "Mistral",
        api: Api::OpenAiChat,
        base_url: "https://api.mistral.ai/v1",
        url_variable: None,
        key_variable: Some("MISTRAL_API_KEY"),
        help: "Make a key at console.mistral.ai.",
    },
    Preset {
        id: "deepseek",
        title: "DeepSeek",
        api: Api::OpenAiChat,
        base_url: "https://api.deepseek.com/v1",
        url_variable: None,
        key_variable: Some("DEEPSEEK_API_KEY"),
        help: "Make a key at platform.deepseek.com.",
    },
    Preset {
        id: "ollama",
        title: "Ollama",
        api: Api::Ollama,
        base_url: "http://localhost:11434",
        url_variable: Some("OLLAMA_HOST"),
        key_variable: Some("OLLAMA_API_KEY"),
        help: "Start the Ollama app, and fetch a model with `ollama pull qwen3`.",
    },
    Preset {
        id: "lm-studio",
        title: "LM Studio",
        api: Api::OpenAiChat,
        base_url: "http://localhost:1234/v1",
        url_variable: Some("LM_STUDIO_BASE_URL"),
        key_variable: None,
        help: "In LM Studio, start the server on the Developer tab.",
    },
    Preset {
        id: "llama-cpp",
        title: "llama.cpp",
        api: Api::OpenAiChat,
        base_url: "http://localhost:8080/v1",
        url_variable: None,
        key_variable: None,
        help: "Start it with `llama-server --jinja -m MODEL.gguf`.",
    },
];

impl Preset {
    pub fn named(id: &str) -> Option<&'static Self> {
        PRESETS.iter().find(|preset| preset.id == id)
    }

    /// The provider whose API this is.
    pub fn owner_of(api: Api) -> &'static Self {
        PRESETS.iter().find(|preset| preset.id == api.id()).unwrap_or(&PRESETS[0])
    }

    pub fn hosted_at(address: &Address) -> Option<&'static Self> {
        let is_here = |preset: &Self| {
            Url::parse(preset.base_url).is_ok_and(|url| url.origin() == address.url.origin())
        };
        PRESETS.iter().find(|preset| preset.is_hosted() && is_here(preset))
    }

    /// The provider whose key variable is meant for this address.
    pub fn at(address: &Address) -> Option<&'static Self> {
        let owner = Self::owner_of(address.api);
        let is_owners = owner.address().is_ok_and(|own| own.origin() == address.origin());
        Self::hosted_at(address).or(is_owners.then_some(owner))
    }

    /// A hosted provider needs a key. The others run on the user's own computer.
    pub fn is_hosted(&self) -> bool {
        self.base_url.starts_with("https:")
    }

    pub fn address(&self) -> Result<Address> {
        self.address_for(self.api)
    }

    pub(super) fn address_for(&self, api: Api) -> Result<Address> {
        match self.url_variable.and_then(|name| Some((name, env_var(name)?))) {
            Some((name, moved)) => Address::typed(api, &moved).map_err(|it| it.about(name)),
            None => Address::typed(api, self.base_url),
        }
    }
}
