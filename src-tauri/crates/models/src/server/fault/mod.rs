//! Says what went wrong with a server, what to do, and whether trying again can help.

mod complaint;
mod kind;

use std::time::Duration;

use passlight_net::http::root_cause;
use passlight_trace::Problem;
use reqwest::StatusCode;
use reqwest::header::{HeaderMap, LOCATION};
use serde_json::Value;

use self::complaint::{describe, retry_after, retry_delay, servers_words};
use self::kind::Kind;
use super::Server;
use crate::json::text;
use crate::reply::as_sentence;
use crate::{Feature, Request};

/// A longer wait than this is reported, not sat out.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const LONGEST_QUOTE: usize = 1000;

#[derive(Debug)]
pub struct Fault {
    kind: Kind,
    /// What happened, in Passlight's words.
    happened: Box<str>,
    /// The server's own words, uncut, since they may hold a key that has to be found first.
    words: String,
    /// The field of the request that the server objects to.
    parameter: Box<str>,
    pub asked_to_wait: Option<Duration>,
    /// No model has read the request.
    pub is_refusal: bool,
    /// The model's tool call, if the server has checked it itself and found it wrong.
    pub failed_call: Option<Box<str>>,
}

impl Fault {
    pub fn of_status(status: StatusCode, headers: &HeaderMap, body: &str) -> Self {
        let status_words =
            [status.as_str(), status.canonical_reason().unwrap_or_default()].join(" ");
        let happened = format!("The server answered {}", status_words.trim());
        if let Some(elsewhere) = headers.get(LOCATION).filter(|_| status.is_redirection()) {
            let elsewhere = String::from_utf8_lossy(elsewhere.as_bytes());
            return Self::new(Kind::Redirect, happened, &elsewhere);
        }
        let fault = Self::of_complaint(happened, status.as_u16(), body);
        Self { asked_to_wait: retry_after(headers).or(fault.asked_to_wait), ..fault }
    }

    /// An error can come with the status 200, as the whole reply or midway through a stream.
    pub fn in_event(event: &Value) -> Option<Self> {
        let holders = [event, &event["response"], &event["choices"][0]];
        let is_error = |holder: &&Value| {
            let says_so = [&holder["type"], &holder["object"]].contains(&&"error".into());
            let is_bare_message = holder["message"].is_string() && holder["type"].is_null();
            says_so
                || is_bare_message
                || !holder["detail"].is_null()
                || holder["error"].is_object()
                || !text(&holder["error"]).is_empty()
        };
        holders.into_iter().find(is_error).map(|holder| Self::of_error_event(&holder.to_string()))
    }

    pub fn of_error_event(json: &str) -> Self {
        let event: Value = serde_json::from_str(json).unwrap_or_default();
        let error = event.get("error").unwrap_or(&event);
        let names = [text(&error["type"]), text(&error["code"])].concat();
        let statuses =
            [("rate_limit", 429), ("not_found", 404), ("authentication", 401), ("invalid", 400)];
        let named =
            statuses.into_iter().find(|(name, _)| names.contains(name)).map(|(_, status)| status);
        let numbered = error["status_code"].as_u64().or(error["code"].as_u64());
        let status = numbered.and_then(|status| status.try_into().ok()).or(named).unwrap_or(500);
        Self::of_complaint("The server reported an error".into(), status, json)
    }

    pub fn unreachable(server: &Server, error: &reqwest::Error) -> Self {
        let happened = format!("The server at {} cannot be reached", server.address.base_url());
        let fault = Self::new(Kind::Unreachable, happened, &root_cause(error));
        Self { is_refusal: error.is_connect(), ..fault }
    }

    pub fn silent(Server { address, patience, .. }: &Server) -> Self {
        let words = format!("it sent nothing for {} s", patience.timeout.as_secs_f64());
        Self::new(Kind::Silent, format!("The server at {} timed out", address.base_url()), &words)
    }

    pub fn broke_off(reason: &str) -> Self {
        Self::new(Kind::BrokeOff, "The reply broke off", reason)
    }

    pub fn not_json(body: &str) -> Self {
        Self::new(Kind::WrongAddress, "The reply is not JSON", &describe(body))
    }

    /// JSON, but not what this API answers with.
    pub fn foreign(expected: &str) -> Self {
        Self::new(Kind::WrongAddress, format!("The server's answer is not {expected}"), "")
    }

    /// How long to wait before the given retry, or `None` if no retry can help.
    pub fn wait_before(&self, retry: u32) -> Option<Duration> {
        use Kind::{BrokeOff, RateLimit, ServerTrouble, Silent, Unreachable};
        let may_pass =
            matches!(self.kind, Unreachable | Silent | BrokeOff | RateLimit | ServerTrouble);
        let wait = self.asked_to_wait.unwrap_or(Duration::from_millis(250 << retry.min(6)));
        (may_pass && wait <= LONGEST_WAIT).then_some(wait)
    }

    pub fn is_rate_limit(&self) -> bool {
        self.kind == Kind::RateLimit
    }

    pub fn is_lost_connection(&self) -> bool {
        matches!(self.kind, Kind::Silent | Kind::BrokeOff)
    }

    pub fn refused_feature(&self, model: &str, request: &Request) -> Option<Feature> {
        // A model's name may hold a word such as "thinking" or "tool-use".
        let words = if model.contains(['-', ':', '/']) {
            self.words.replace(model, "")
        } else {
            self.words.clone()
        };
        let complaint = format!("{words} param {}", self.parameter);
        // Servers disagree about the status of such a complaint.
        match self.kind {
            Kind::BadRequest => Feature::refused_in(&complaint, true, request),
            Kind::UnknownModel | Kind::ServerTrouble => {
                Feature::refused_in(&complaint, false, request)
            }
            _ => None,
        }
    }

    pub fn into_problem(self, server: &Server) -> Problem {
        let words = server.hide_key(&self.words);
        let words = &words[..words.floor_char_boundary(LONGEST_QUOTE)];
        let cause = if words.is_empty() {
            self.happened.to_string()
        } else {
            format!("{}: {words}", self.happened)
        };
        Problem::new(as_sentence(&cause), self.kind.remedy(server, self.asked_to_wait))
    }

    fn new(kind: Kind, happened: impl Into<Box<str>>, words: &str) -> Self {
        Self {
            kind,
            happened: happened.into(),
            words: words.into(),
            parameter: Box::default(),
            asked_to_wait: None,
            is_refusal: false,
            failed_call: None,
        }
    }

    fn of_complaint(happened: String, status: u16, body: &str) -> Self {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let json = json.get(0).unwrap_or(&json);
        let words = servers_words(json).unwrap_or_else(|| describe(body));
        let kind = Kind::of_complaint(status, body, &words);
        let parameter = text(&json["error"]["param"]).into();
        let is_about_a_call = json["error"]["code"] == "tool_use_failed";
        Self {
            parameter,
            asked_to_wait: retry_delay(json),
            is_refusal: (300..500).contains(&status)
                && status != 408
                && !is_about_a_call
                && kind != Kind::Refused,
            failed_call: is_about_a_call.then(|| text(&json["error"]["failed_generation"]).into()),
            ..Self::new(kind, happened, &words)
        }
    }
}

impl From<Problem> for Fault {
    fn from(Problem { cause, remedy }: Problem) -> Self {
        Self::new(Kind::Other { remedy }, cause, "")
    }
}
