//! Where a model server is, tidied from whatever was typed or pasted.

use std::net::IpAddr;

use itertools::Itertools;
use passlight_trace::{Problem, Result};
use reqwest::Url;

use crate::http::is_this_machine;
use crate::{Api, Preset};

const OLLAMAS_PORT: u16 = 11434;

#[derive(Debug, Clone, PartialEq)]
pub struct Address {
    pub api: Api,
    /// The base URL.
    pub url: Url,
}

impl Address {
    /// Without a base URL, it is where the API's own clients would go.
    pub fn new(api: Api, base_url: Option<&str>) -> Result<Self> {
        Self::typed_or_preset(api, base_url, Preset::owner_of(api))
    }

    /// `provider` is the id of an API or of a preset. `None` if it is neither.
    pub fn of_provider(provider: &str, base_url: Option<&str>) -> Option<Result<Self>> {
        if let Some(api) = Api::ALL.into_iter().find(|api| api.id() == provider) {
            return Some(Self::new(api, base_url));
        }
        Preset::named(provider).map(|preset| Self::typed_or_preset(preset.api, base_url, preset))
    }

    pub fn typed(api: Api, typed: &str) -> Result<Self> {
        let text: String = typed.split_whitespace().collect();
        let url =
            if text.contains("://") { Url::parse(&text).ok() } else { guess_scheme(api, &text) };
        let Some(mut url) = url.filter(|url| matches!(url.scheme(), "http" | "https")) else {
            // What was typed is not repeated: it may be a key, pasted into the wrong field.
            let example = Preset::owner_of(api).base_url;
            let remedy = format!("Write it like {example}.");
            return Err(Problem::new("The base URL is not a web address.", remedy));
        };
        let is_secret = |name: &str| {
            ["key", "token", "secret"].iter().any(|word| name.to_lowercase().contains(word))
        };
        if url.password().is_some()
            || !url.username().is_empty()
            || url.query_pairs().any(|(name, _)| is_secret(&name))
        {
            return Err(Problem::new(
                "The base URL holds a key or a password, which would be saved with the run.",
                "Take it out, and save it as this server's key.",
            ));
        }
        // A server that listens on every address is often configured with this one.
        if matches!(url.host_str(), Some("0.0.0.0" | "[::]")) {
            url.set_host(Some("localhost")).ok();
        }
        let path = base_path(api, url.path()).to_owned();
        url.set_path(&path);
        url.set_fragment(None);
        Ok(Self { api, url })
    }

    pub fn base_url(&self) -> String {
        self.url.as_str().trim_end_matches('/').to_owned()
    }

    /// The scheme, host and port. A key is saved for one of these.
    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    /// Such as `api.openai.com` or `localhost:1234`. Prices are listed by this.
    pub fn host(&self) -> String {
        let host =
            self.url.host_str().filter(|_| !is_this_machine(&self.url)).unwrap_or("localhost");
        self.url.port().map_or_else(|| host.into(), |port| format!("{host}:{port}"))
    }

    pub fn is_this_machine(&self) -> bool {
        is_this_machine(&self.url)
    }

    /// Whether a key could be read on its way there.
    pub fn is_unencrypted(&self) -> bool {
        self.url.scheme() == "http" && !is_this_machine(&self.url)
    }

    /// The base URL's own query, such as an API version, is kept.
    pub fn join(&self, route: &str) -> Url {
        let mut parts = route.splitn(2, '?');
        let path = parts.next().unwrap_or_default();
        let query = self.url.query().into_iter().chain(parts).join("&");
        let mut url = self.url.clone();
        url.set_path(&format!("{}/{path}", self.url.path().trim_end_matches('/')));
        url.set_query(Some(query.as_str()).filter(|query| !query.is_empty()));
        url
    }

    fn typed_or_preset(api: Api, base_url: Option<&str>, preset: &Preset) -> Result<Self> {
        match base_url.filter(|typed| !typed.trim().is_empty()) {
            Some(typed) => Self::typed(api, typed),
            None => preset.address_for(api),
        }
    }
}

/// `OLLAMA_HOST` is usually a bare host, and people type other addresses that way too.
fn guess_scheme(api: Api, text: &str) -> Option<Url> {
    let text = if text.starts_with(':') { format!("localhost{text}") } else { text.into() };
    let mut url = Url::parse(&format!("http://{text}")).ok()?;
    let host = url.host_str()?.trim_matches(['[', ']']);
    let is_nearby = host == "localhost" || host.parse::<IpAddr>().is_ok();
    match url.port() {
        Some(port) if port != 443 => {}
        None if api == Api::Ollama && !text.contains(":80") => {
            url.set_port(Some(OLLAMAS_PORT)).ok()?
        }
        None if is_nearby => {}
        _ if host.contains('.') => url = Url::parse(&format!("https://{text}")).ok()?,
        _ => return None,
    }
    Some(url)
}

/// Takes off what the adapter will add again.
fn base_path(api: Api, path: &str) -> &str {
    let routes: &[&str] = match api {
        Api::OpenAiChat | Api::OpenAiResponses => &["/chat/completions", "/responses", "/models"],
        Api::Anthropic => &["/chat/completions", "/messages", "/models", "/v1"],
        Api::Gemini => &["/chat/completions", "/openai", "/models", "/v1beta", "/v1"],
        Api::Ollama => &["/chat/completions", "/chat", "/generate", "/tags", "/api", "/v1"],
    };
    let path = path.split_once("/v1beta/models/").map_or(path, |(base, _)| base);
    routes.iter().fold(path.trim_end_matches('/'), |path, route| {
        path.strip_suffix(route).unwrap_or(path).trim_end_matches('/')
    })
}
