//! The kinds of fault, and what the user can do about each.

use std::time::Duration;

use passlight_net::{Api, Preset};

use super::LONGEST_WAIT;
use crate::Server;

const CONTEXT_SIGNS: &[&str] = &[
    "context length",
    "context size",
    "context window",
    "prompt is too long",
    "input token count",
];
const UNKNOWN_MODEL_SIGNS: &[&str] =
    &["invalid model", "not a valid model", "model not exist", "model not found", "unknown model"];

const REFUSAL_SIGNS: &[&str] =
    &["content filter", "content policy", "moderation", "flagged", "invalid prompt"];

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Unreachable,
    Silent,
    BrokeOff,
    /// Whatever answers is not this API.
    WrongAddress,
    Redirect,
    Key,
    Forbidden,
    /// By a firewall or a proxy, and not by the API.
    Blocked,
    Refused,
    UnknownModel,
    RateLimit,
    OverRateLimitAlone,
    NoCredit,
    ContextFull,
    BadRequest,
    ServerTrouble,
    Other {
        remedy: String,
    },
}

impl Kind {
    /// The status alone is not enough: Gemini answers a wrong key with 400, for instance.
    pub fn of_complaint(status: u16, body: &str, words: &str) -> Self {
        let body = body.to_lowercase().replace('_', " ");
        let says = |signs: &[&str]| signs.iter().any(|sign| body.contains(sign));
        match status {
            300..=399 => Self::Redirect,
            402 => Self::NoCredit,
            _ if says(&["insufficient quota", "credit balance"]) => Self::NoCredit,
            413 | 429 if words.starts_with("Request too large") => Self::OverRateLimitAlone,
            429 => Self::RateLimit,
            400..500 if says(REFUSAL_SIGNS) => Self::Refused,
            400 | 403 if says(UNKNOWN_MODEL_SIGNS) => Self::UnknownModel,
            403 if body.trim_start().starts_with('<') => Self::Blocked,
            401 => Self::Key,
            400 | 403 if says(&["api key"]) => Self::Key,
            403 => Self::Forbidden,
            413 => Self::ContextFull,
            _ if says(CONTEXT_SIGNS) => Self::ContextFull,
            404 if says(&["model", "no endpoints"]) && !says(&["/models", "<html"]) => {
                Self::UnknownModel
            }
            404 | 405 => Self::WrongAddress,
            408 | 500.. => Self::ServerTrouble,
            _ => Self::BadRequest,
        }
    }

    pub fn remedy(&self, server: &Server, asked_to_wait: Option<Duration>) -> String {
        let address = server.address();
        let remedy = match (self, asked_to_wait) {
            (Self::Key, _) => &server.key_advice(),
            (Self::Forbidden, _) if server.key().is_none() => &server.key_advice(),
            (Self::Forbidden, _) => {
                "Check that the key is right, and that its account may use this model from here."
            }
            (Self::Blocked, _) => {
                "Something before the server blocks the request. Check the base URL and any proxy."
            }
            (Self::Refused, _) => {
                "The provider refused the prompt. Reword it, or choose another model."
            }
            (Self::Other { remedy }, _) => remedy,
            (Self::RateLimit, Some(wait)) => {
                &format!("That is a rate limit. Try again in {} s.", wait.as_secs_f64().ceil())
            }
            (Self::ServerTrouble, Some(wait)) if wait > LONGEST_WAIT => {
                &format!("Try again in {} s.", wait.as_secs())
            }
            (Self::RateLimit, None) => "That is a rate limit. Wait a little, then try again.",
            (Self::ServerTrouble | Self::BrokeOff, _) => {
                "Try again in a moment, and look at the server's log if it goes on."
            }
            (Self::Unreachable, _) if Preset::hosted_at(address).is_some() => {
                "Check the network and any proxy."
            }
            (Self::Unreachable, _) => "Check that it is running and that the base URL is right.",
            (Self::Silent, _) => "Check that it is not stuck, or raise the timeout.",
            (Self::WrongAddress, _) if address.api.is_openais() => {
                "Check the base URL, which usually ends in /v1, and the model's name."
            }
            (Self::WrongAddress, _) => {
                "Check the base URL, which usually has no path, and the model's name."
            }
            (Self::Redirect, _) => "Use the address that it redirects to as the base URL.",
            (Self::UnknownModel, _) if address.api == Api::Ollama => {
                "Check the model's name, or fetch it with `ollama pull`."
            }
            (Self::UnknownModel, _) => "Check the model's name against the server's list.",
            (Self::OverRateLimitAlone, _) => {
                "This one request is over the rate limit. Shorten the prompt."
            }
            (Self::NoCredit, _) => "Add credit to the account.",
            (Self::ContextFull, _) => {
                "The context is full. Shorten the prompt, lower the pass limit, or choose a \
                 model with a larger context."
            }
            (Self::BadRequest, _) => "Check the settings that it names, or choose another model.",
        };
        remedy.into()
    }
}
