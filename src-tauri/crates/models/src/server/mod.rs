//! Carries JSON to a model server and back, with its key and a timeout.
//! Nothing here knows a provider's message format.

mod fault;
mod frames;
mod pulse;
mod queue;
mod tap;

use std::time::Duration;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use passlight_net::http::{self, root_cause};
use passlight_net::{Address, Key, Preset, how_to_give_a_key};
use passlight_trace::{Endpoint, KeyHeader, Result};
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, Response};
use serde_json::Value;
use tokio::time::{Instant, timeout, timeout_at};

pub(crate) use self::fault::Fault;
pub(crate) use self::frames::Next;
use self::pulse::Pulse;
pub(crate) use self::queue::Queue;
pub(crate) use self::tap::Tap;
use crate::apis::adapter_for;
use crate::reply::too_large;

/// A stream takes some hundred bytes for each token.
const LARGEST_REPLY: usize = 64 << 20;
const MOST_PAGES: usize = 100;
const JSON: &str = "application/json";

#[derive(Debug, Clone, Copy)]
pub struct Patience {
    /// How long the server may stay silent, before its reply or within it.
    pub timeout: Duration,
    pub retries: u32,
}

#[derive(Clone)]
pub struct Server {
    client: Client,
    address: Address,
    key: Option<Key>,
    pub(crate) patience: Patience,
}

impl Server {
    pub fn new(address: Address, key: Option<Key>, patience: Patience) -> Result<Self> {
        // No redirects: the key must go to the address that the user chose, and no other.
        let client = http::client_for(&address.url, http::Redirects::Refuse)?;
        Ok(Self { client, address, key, patience })
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    /// The names of all its models, in alphabetical order.
    pub async fn list_models(&self) -> Result<Vec<String>> {
        let adapter = adapter_for(self.address.api);
        let (mut names, mut after) = (Vec::new(), None);
        for _ in 0..MOST_PAGES {
            let page = self.fetch(&adapter.list_route(after.as_deref()), None).await;
            let page = page.and_then(|page| {
                adapter.read_list(&page).ok_or_else(|| Fault::foreign("a list of models"))
            });
            let page = page.map_err(|fault| fault.into_problem(self))?;
            names.extend(
                page.names.iter().filter(|name| !name.is_empty()).map(|name| self.hide_key(name)),
            );
            // A server that ignores the parameter sends the same page again.
            if page.next.is_none() || page.next == after {
                break;
            }
            after = page.next;
        }
        names.sort();
        names.dedup();
        Ok(names)
    }

    /// Posts `body`, and hands `take` each JSON value of the reply as it comes.
    pub(crate) async fn stream(
        &self,
        route: &str,
        body: String,
        tap: &mut Tap,
        mut take: impl FnMut(Value) -> Result<Next, Fault>,
    ) -> Result<(), Fault> {
        let response = self.send(route, Some(body), tap).await?;
        let mut bytes = self.bytes(response).inspect_ok(|chunk| tap.add(chunk)).boxed().fuse();
        // An event with an error may still hold the token counts.
        let take_or_fail = |event| {
            let fault = Fault::in_event(&event);
            take(event).and_then(|next| fault.map_or(Ok(next), Err))
        };
        frames::read(&mut bytes, take_or_fail).await?;
        // Only a connection that was read to its end is used again.
        timeout(Duration::from_millis(20), bytes.count()).await.ok();
        Ok(())
    }

    /// Gets one whole JSON value, or posts for one if there is a `body`.
    pub(crate) async fn fetch(&self, route: &str, body: Option<String>) -> Result<Value, Fault> {
        let bytes =
            self.bytes(self.send(route, body, &mut Tap::default()).await?).try_concat().await?;
        let json = frames::parse(&String::from_utf8_lossy(&bytes))?;
        Fault::in_event(&json).map_or(Ok(json), Err)
    }

    /// What `send` posts to, with a variable in place of the key.
    pub(crate) fn endpoint(&self, route: &str) -> Endpoint {
        let adapter = adapter_for(self.address.api);
        let headers =
            [(CONTENT_TYPE.as_str(), JSON)].into_iter().chain(adapter.headers().iter().copied());
        let key_header = |key: &Key| {
            // Not the API owner's variable, which would send that provider's key to another server.
            let usual = Preset::at(&self.address).and_then(|preset| preset.key_variable);
            let variable = key.variable.as_deref().or(usual).unwrap_or("API_KEY");
            let (name, prefix) = adapter.key_header();
            KeyHeader { name: name.into(), prefix: prefix.into(), variable: variable.into() }
        };
        Endpoint {
            url: self.address.join(route).into(),
            headers: headers.map(|(name, value)| (name.into(), value.into())).collect(),
            key: self.key.as_ref().map(key_header),
        }
    }

    /// Some servers repeat the key in what they say.
    pub(crate) fn hide_key(&self, text: &str) -> String {
        self.key.as_ref().map_or_else(|| text.into(), |key| key.hide_in(text))
    }

    pub(crate) fn key(&self) -> Option<&Key> {
        self.key.as_ref()
    }

    fn key_advice(&self) -> String {
        match self.key.as_ref().map(|key| &key.variable) {
            Some(Some(variable)) => format!(
                "The key was not accepted. Correct or unset {variable}, which it came from."
            ),
            Some(None) => format!("The key was not accepted. {}", how_to_give_a_key(&self.address)),
            None => format!("No key was sent. {}", how_to_give_a_key(&self.address)),
        }
    }

    async fn send(
        &self,
        route: &str,
        body: Option<String>,
        tap: &mut Tap,
    ) -> Result<Response, Fault> {
        let (url, adapter) = (self.address.join(route), adapter_for(self.address.api));
        let mut request = match body {
            Some(body) => self.client.post(url).header(CONTENT_TYPE, JSON).body(body),
            None => self.client.get(url),
        };
        for &(name, value) in adapter.headers() {
            request = request.header(name, value);
        }
        if let Some(key) = &self.key {
            let (name, prefix) = adapter.key_header();
            request = request.header(name, key.header_value(prefix)?);
        }

        let response = timeout(self.patience.timeout, request.send())
            .await
            .map_err(|_| Fault::silent(self))?
            .map_err(|error| Fault::unreachable(self, &error))?;
        tap.open(&response);
        if response.status().is_success() {
            return Ok(response);
        }
        let (status, headers) = (response.status(), response.headers().clone());
        tracing::warn!(
            api = self.address.api.id(),
            status = status.as_u16(),
            "a server refused a request"
        );
        let body = self.bytes(response).try_concat().await.unwrap_or_default();
        tap.add(&body);
        Err(Fault::of_status(status, &headers, &String::from_utf8_lossy(&body)))
    }

    /// The reply's body, which must keep coming and must not be endless.
    fn bytes(&self, response: Response) -> impl Stream<Item = Result<Vec<u8>, Fault>> + Send {
        let start = (response, 0, Pulse::default(), Instant::now());
        stream::try_unfold(start, async |(mut response, size, mut pulse, last_news)| {
            let chunk = timeout_at(last_news + self.patience.timeout, response.chunk())
                .await
                .map_err(|_| Fault::silent(self))?
                .map_err(|error| Fault::broke_off(&root_cause(&error)))?;
            let Some(chunk) = chunk else { return Ok(None) };
            if size + chunk.len() > LARGEST_REPLY {
                return Err(too_large(LARGEST_REPLY).into());
            }
            let last_news = if pulse.has_news(&chunk) { Instant::now() } else { last_news };
            Ok(Some((chunk.to_vec(), (response, size + chunk.len(), pulse, last_news))))
        })
    }
}
