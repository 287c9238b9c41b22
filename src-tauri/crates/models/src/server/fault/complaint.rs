//! Reads what a server says when it fails.

use std::time::{Duration, SystemTime};

use reqwest::header::{HeaderMap, RETRY_AFTER};
use serde_json::Value;

use crate::json::{list, text};

/// Servers disagree about where the message goes.
pub fn servers_words(json: &Value) -> Option<String> {
    let places = ["/error/message", "/error", "/detail", "/message", "/detail/error"];
    if let Some(words) = places.iter().find_map(|place| json.pointer(place)?.as_str()) {
        // OpenRouter's own message only says that the provider behind it failed.
        let inner = text(&json["error"]["metadata"]["raw"]);
        return Some([words, inner].join(" ").trim().into());
    }
    // Servers written in Python list the fields that they refuse.
    let fields =
        ["/detail", "/message/detail"].iter().find_map(|place| json.pointer(place)?.as_array())?;
    let complaint = |field: &Value| {
        let place: Vec<&str> = list(&field["loc"]).iter().filter_map(Value::as_str).collect();
        format!("{}: {}", place.join("."), text(&field["msg"]))
    };
    Some(fields.iter().map(complaint).collect::<Vec<_>>().join("; "))
}

pub fn describe(body: &str) -> String {
    let between =
        |tag: &str| Some(body.split_once(&format!("<{tag}>"))?.1.split_once('<')?.0.trim());
    match body.trim() {
        "" => "it is empty".into(),
        page if page.starts_with('<') => match between("title").or_else(|| between("h1")) {
            Some(title) => format!("it is a web page, titled \"{title}\""),
            None => "it is a web page".into(),
        },
        text => text.into(),
    }
}

pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    match value.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok(),
    }
}

/// Gemini puts the wait in the body.
pub fn retry_delay(json: &Value) -> Option<Duration> {
    let delay =
        list(&json["error"]["details"]).iter().find_map(|detail| detail["retryDelay"].as_str())?;
    Duration::try_from_secs_f64(delay.strip_suffix('s')?.parse().ok()?).ok()
}
