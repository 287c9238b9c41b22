//! What the live tools do on the internet. Every error is in words that a model can act on.

mod address;
mod body;
mod fetch;
mod forecast;
mod readable;
mod search;

use std::time::Duration;

use passlight_net::http::{Redirects, USER_AGENT, builder_for, root_cause};
use reqwest::{Client, RequestBuilder, StatusCode};
use serde_json::Value;
pub use url::Url;

pub use self::address::is_public;
pub use self::fetch::{Page, fetch};
pub use self::forecast::Forecast;
pub use self::search::{Hit, Search};

/// For one request, with its redirects and its whole body.
const TIME_LIMIT: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct Web {
    weather_service: Url,
    search: Search,
    /// With the user's contact, if they gave one.
    user_agent: String,
}

impl Web {
    pub fn new(weather_service: Url, search: Search, contact: Option<&str>) -> Self {
        let contact = contact.map(str::trim).filter(|contact| !contact.is_empty());
        let user_agent =
            contact.map_or(USER_AGENT.into(), |contact| format!("{USER_AGENT} ({contact})"));
        Self { weather_service, search, user_agent }
    }

    /// The model chooses this address, so only public ones are reached.
    pub async fn fetch(&self, url: &str) -> Result<Page, String> {
        fetch(url, &|address| is_public(address.ip())).await
    }
}

fn client(url: &Url, redirects: Redirects, user_agent: &str) -> Result<Client, String> {
    let builder = builder_for(url, redirects).user_agent(user_agent).timeout(TIME_LIMIT);
    builder
        .build()
        .map_err(|error| format!("The network cannot be set up: {}.", root_cause(&error)))
}

/// The body is null if it is not JSON.
async fn ask(service: &str, request: RequestBuilder) -> Result<(StatusCode, Value), String> {
    let response = request
        .send()
        .await
        .map_err(|error| format!("{service} cannot be reached: {}.", root_cause(&error)))?;
    let status = response.status();
    Ok((status, serde_json::from_slice(&body::read(response).await?).unwrap_or_default()))
}

fn refusal(service: &str, status: StatusCode, detail: &Value) -> String {
    let detail: String = detail.as_str().unwrap_or_default().chars().take(300).collect();
    let answer = if status.is_success() { "with no results".into() } else { status.to_string() };
    format!("{service} answered {answer}. {detail}").trim_end().into()
}

/// `base` may have a path of its own, as behind a reverse proxy.
fn under(base: &Url, path: &str) -> Url {
    let mut url = base.clone();
    url.set_path(&format!("{}{path}", base.path().trim_end_matches('/')));
    url
}
