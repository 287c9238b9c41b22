//! Sends spans to an OpenTelemetry collector, or to anything else that takes OTLP over HTTP.

use std::time::Duration;

use passlight_exchange::export::otlp::{Spans, rejected_in};
use passlight_net::http::{Redirects, client_for, root_cause};
use passlight_trace::{Problem, Result};
use reqwest::Url;
use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use serde::Deserialize;
use ts_rs::TS;

const PATIENCE: Duration = Duration::from_secs(60);
const TRACES: &str = "/v1/traces";

/// It has no `Debug` and is never saved, because a header can hold a key.
#[derive(Deserialize, TS)]
pub struct Collector {
    /// `/v1/traces` is added unless it ends like that.
    pub url: String,
    /// Each like `Authorization: Basic …`.
    pub headers: Vec<String>,
}

impl Collector {
    /// Returns how many spans it has taken.
    pub async fn push(&self, spans: &Spans) -> Result<u32> {
        let (url, headers) = (self.url()?, self.headers()?);
        let (client, origin) =
            (client_for(&url, Redirects::Refuse)?, url.origin().ascii_serialization());
        let unreachable = |error: reqwest::Error| {
            Problem::new(
                format!("{origin} cannot be reached: {}.", root_cause(&error)),
                "Check the address. OTLP over HTTP usually has port 4318.",
            )
        };
        for body in spans.batches() {
            let request =
                client.post(url.clone()).headers(headers.clone()).timeout(PATIENCE).body(body);
            let mut response = request.send().await.map_err(unreachable)?;
            let status = response.status();
            if !status.is_success() {
                let remedy = match status.as_u16() {
                    401 | 403 => "Give it the header with your key.",
                    429 | 500.. => "Try again later.",
                    _ => "Check that the address is the one for OTLP over HTTP.",
                };
                return Err(Problem::new(format!("{origin} answered {status}."), remedy));
            }
            if let Some((count, reason)) =
                response.chunk().await.map_err(unreachable)?.and_then(|body| rejected_in(&body))
            {
                return Err(Problem::new(
                    format!("{origin} rejected {count} spans: {reason}."),
                    "See its log.",
                ));
            }
        }
        Ok(spans.count() as u32)
    }

    fn url(&self) -> Result<Url> {
        let parsed =
            Url::parse(self.url.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = parsed.ok_or_else(|| {
            Problem::new(
                "That is not a collector's address.",
                "Write it like http://localhost:4318.",
            )
        })?;
        let path = url.path().trim_end_matches('/').trim_end_matches(TRACES).to_owned();
        url.set_path(&(path + TRACES));
        Ok(url)
    }

    fn headers(&self) -> Result<HeaderMap> {
        let header = |line: &String| {
            let (name, value) = line.split_once([':', '='])?;
            let mut value = HeaderValue::from_str(value.trim()).ok()?;
            value.set_sensitive(true);
            Some((HeaderName::try_from(name.trim()).ok()?, value))
        };
        let given = self.headers.iter().filter(|line| !line.trim().is_empty()).map(header);
        let all =
            given.chain([Some((CONTENT_TYPE, HeaderValue::from_static("application/x-protobuf")))]);
        all.collect::<Option<_>>().ok_or_else(|| {
            Problem::new("A header cannot be sent.", "Write each like Name: value, in plain ASCII.")
        })
    }
}
