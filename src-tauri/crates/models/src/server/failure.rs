//! Says what went wrong with a server, what to do, and whether trying again can help.

use std::time::{Duration, SystemTime};

use passlight_trace::Problem;
use reqwest::header::{HeaderMap, RETRY_AFTER};
use reqwest::{StatusCode, Url};
use serde_json::Value;

use crate::http::root_cause;

/// A longer wait than this is reported, not sat out.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

const CHECK_ADDRESS: &str = "Check the base URL; it usually ends in /v1.";
const TRY_AGAIN: &str = "Try again in a moment, and look at the server's log if it goes on.";
const SHORTEN: &str = "The context is full. Shorten the prompt, lower the pass limit, or choose a \
                       model with a larger context.";

pub struct Failure {
    pub problem: Problem,
    may_pass: bool,
    asked_to_wait: Option<Duration>,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self { problem, may_pass: false, asked_to_wait: None }
    }
}

impl Failure {
    pub fn passing(problem: Problem) -> Self {
        Self { may_pass: true, ..problem.into() }
    }

    pub fn of_status(status: StatusCode, headers: &HeaderMap, body: &str) -> Self {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let words = servers_words(&json).unwrap_or_else(|| excerpt(body));
        let cause = format!("The server answered {status}: {}", as_sentence(&words));
        let asked_to_wait = retry_after(headers);
        let (remedy, may_pass) = match status.as_u16() {
            _ if says_context_is_full(body) => (SHORTEN, false),
            300..=399 => ("Use the address that it redirects to as the base URL.", false),
            401 | 403 => ("Set OPENAI_API_KEY to a key that this server accepts.", false),
            404 | 405 => {
                ("Check the model's name and the base URL, which usually ends in /v1.", false)
            }
            429 if body.contains("insufficient_quota") => ("Add credit to the account.", false),
            429 if words.starts_with("Request too large") => ("Shorten the prompt.", false),
            429 => ("Wait a little, then try again.", true),
            408 | 500.. => (TRY_AGAIN, true),
            _ => ("Check that this model takes tools, JSON schemas and these settings.", false),
        };
        match asked_to_wait.filter(|wait| may_pass && *wait > LONGEST_WAIT) {
            Some(wait) => Problem::new(cause, format!("Try again in {} s.", wait.as_secs())).into(),
            None => Self { problem: Problem::new(cause, remedy), may_pass, asked_to_wait },
        }
    }

    /// How long to wait before the given retry, or `None` if no retry can help.
    pub fn wait_before(&self, retry: u32) -> Option<Duration> {
        let doubling = Duration::from_millis(250 << retry.min(6));
        self.may_pass.then(|| self.asked_to_wait.unwrap_or(doubling))
    }
}

/// An error that arrived with the status 200, as a whole reply or midway through a stream.
pub fn error_in_reply(json: &Value) -> Option<Problem> {
    if json["error"].is_null() && json["object"] != "error" {
        return None;
    }
    let words = servers_words(json).unwrap_or_else(|| excerpt(&json.to_string()));
    let remedy = if says_context_is_full(&words) { SHORTEN } else { TRY_AGAIN };
    Some(Problem::new(format!("The server reported an error: {}", as_sentence(&words)), remedy))
}

pub fn unreachable(base_url: &Url, error: &reqwest::Error) -> Problem {
    Problem::new(
        format!("The server at {base_url} cannot be reached: {}.", root_cause(error)),
        "Check that it is running and that the base URL is right.",
    )
}

pub fn silent(base_url: &Url, timeout: Duration) -> Problem {
    Problem::new(
        format!(
            "The server at {base_url} timed out: it sent nothing for {} s.",
            timeout.as_secs_f64()
        ),
        "Check that it is not stuck, or raise the timeout.",
    )
}

pub fn dropped(reason: &str) -> Problem {
    Problem::new(format!("The reply broke off: {reason}."), TRY_AGAIN)
}

pub fn broken_stream(error: sse_stream::Error) -> Problem {
    match error {
        sse_stream::Error::Body(inner) => {
            inner.downcast().map_or_else(|other| dropped(&other.to_string()), |problem| *problem)
        }
        other => Problem::new(format!("The reply is no event stream: {other}."), CHECK_ADDRESS),
    }
}

pub fn not_json(body: &str) -> Problem {
    Problem::new(format!("The reply is not JSON: {}", as_sentence(&excerpt(body))), CHECK_ADDRESS)
}

pub fn too_large(limit: usize) -> Problem {
    Problem::new(
        format!("The reply is larger than {} MB.", limit >> 20),
        "The model may be repeating itself. Try again, or limit its replies on the server.",
    )
}

/// Servers disagree about where the message goes.
fn servers_words(json: &Value) -> Option<String> {
    let places = ["/error/message", "/error", "/detail", "/message", "/0/error/message"];
    places.iter().find_map(|place| json.pointer(place)?.as_str()).map(str::to_owned)
}

fn says_context_is_full(text: &str) -> bool {
    let text = text.to_lowercase().replace('_', " ");
    let signs = ["context length", "context size", "context window", "prompt is too long"];
    signs.iter().any(|sign| text.contains(sign))
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    match value.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok(),
    }
}

fn excerpt(body: &str) -> String {
    match body.trim() {
        "" => "it is empty".into(),
        page if page.starts_with('<') => "it is a web page".into(),
        text => text.chars().take(300).collect(),
    }
}

fn as_sentence(words: &str) -> String {
    let words = words.trim();
    if words.ends_with(['.', '!', '?']) { words.into() } else { format!("{words}.") }
}
