//! Posts JSON to a model server and reads its answer, with timeouts and retries.
//! Nothing here knows a provider's message format.

mod failure;

use std::time::Duration;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use passlight_trace::{Problem, Result};
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderValue};
use reqwest::{Client, Response, Url};
use serde_json::Value;
use sse_stream::SseByteStream;
use tokio::time::{sleep, timeout};

use self::failure::Failure;
pub use self::failure::error_in_reply;
use crate::{Progress, Report, http};

const LARGEST_REPLY: usize = 64 << 20;

#[derive(Debug, Clone, Copy)]
pub struct Patience {
    /// How long the server may stay silent, before its reply or within it.
    pub timeout: Duration,
    pub retries: u32,
}

pub struct Server {
    client: Client,
    base_url: Url,
    key: Option<String>,
    patience: Patience,
}

impl Server {
    pub fn new(base_url: Url, key: Option<String>, patience: Patience) -> Result<Self> {
        // No redirects: the key must go to the address that the user chose, and no other.
        let client = http::client_for(&base_url, http::Redirects::Refuse)?;
        Ok(Self { client, base_url, key, patience })
    }

    /// Posts `body`, and hands `take` each JSON object of the reply: one if the
    /// reply is whole, many if it is streamed. Returns whether a stream said `[DONE]`.
    pub(crate) async fn post(
        &self,
        route: &str,
        body: String,
        report: Report<'_>,
        take: impl FnMut(Value) -> Result<()>,
    ) -> Result<bool> {
        let exchange = async {
            let response = self.post_with_retries(route, body, report).await?;
            self.read(response, take).await
        };
        exchange
            .await
            .map_err(|problem| Problem { cause: self.hide_key(&problem.cause), ..problem })
    }

    /// Only a request whose reply has not begun is sent again.
    async fn post_with_retries(
        &self,
        route: &str,
        body: String,
        report: Report<'_>,
    ) -> Result<Response> {
        let mut retry = 0;
        loop {
            let failure = match self.post_once(route, body.clone()).await {
                Ok(response) => return Ok(response),
                Err(failure) => failure,
            };
            retry += 1;
            let Some(wait) = failure.wait_before(retry).filter(|_| retry <= self.patience.retries)
            else {
                return Err(failure.problem);
            };
            report(Progress::Note(format!(
                "{} Retry {retry} of {} in {:.1} s.",
                self.hide_key(&failure.problem.cause),
                self.patience.retries,
                wait.as_secs_f64(),
            )));
            sleep(wait).await;
        }
    }

    async fn post_once(&self, route: &str, body: String) -> Result<Response, Failure> {
        let mut url = self.base_url.clone();
        url.set_path(&format!("{}/{route}", self.base_url.path().trim_end_matches('/')));
        let request = self.client.post(url).headers(self.headers()?).body(body);
        let response = timeout(self.patience.timeout, request.send())
            .await
            .map_err(|_| Failure::passing(failure::silent(&self.base_url, self.patience.timeout)))?
            .map_err(|error| Failure::passing(failure::unreachable(&self.base_url, &error)))?;
        if response.status().is_success() {
            return Ok(response);
        }
        let (status, headers) = (response.status(), response.headers().clone());
        let body = self.bytes(response).try_concat().await.unwrap_or_default();
        Err(Failure::of_status(status, &headers, &self.hide_key(&String::from_utf8_lossy(&body))))
    }

    fn headers(&self) -> Result<HeaderMap> {
        let mut headers = HeaderMap::new();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        if let Some(key) = &self.key {
            let mut bearer = HeaderValue::try_from(format!("Bearer {key}")).map_err(|_| {
                Problem::new("The API key holds a character that no key has.", "Copy it again.")
            })?;
            bearer.set_sensitive(true);
            headers.insert(AUTHORIZATION, bearer);
        }
        Ok(headers)
    }

    /// Goes by what arrives: some servers ignore the wish for a stream, or mislabel one.
    async fn read(
        &self,
        response: Response,
        mut take: impl FnMut(Value) -> Result<()>,
    ) -> Result<bool> {
        let mut rest = self.bytes(response).boxed();
        let mut start = Vec::new();
        while start.trim_ascii_start().is_empty() {
            let Some(chunk) = rest.try_next().await? else { return Err(failure::not_json("")) };
            start.extend(chunk);
        }
        let is_whole = matches!(start.trim_ascii_start()[0], b'{' | b'[' | b'<');
        let bytes = stream::iter([Ok(start)]).chain(rest);
        if is_whole {
            take(self.parse(&String::from_utf8_lossy(&bytes.try_concat().await?))?)?;
            return Ok(false);
        }

        let mut events = SseByteStream::new(bytes.map_ok(std::io::Cursor::new));
        while let Some(event) = events.next().await {
            match event.map_err(failure::broken_stream)?.data.as_deref().map(str::trim) {
                Some("[DONE]") => return Ok(true),
                // Keep-alives come empty, or as comments inside the data.
                None | Some("") => {}
                Some(data) if data.starts_with(':') => {}
                Some(data) => take(self.parse(data)?)?,
            }
        }
        Ok(false)
    }

    fn parse(&self, json: &str) -> Result<Value> {
        serde_json::from_str(json).map_err(|_| failure::not_json(&self.hide_key(json)))
    }

    /// The reply's body, which must keep coming and must not be endless.
    fn bytes(&self, response: Response) -> impl Stream<Item = Result<Vec<u8>>> + Send {
        stream::try_unfold((response, 0), async |(mut response, size)| {
            let chunk = timeout(self.patience.timeout, response.chunk())
                .await
                .map_err(|_| failure::silent(&self.base_url, self.patience.timeout))?
                .map_err(|error| failure::dropped(&http::root_cause(&error)))?;
            let Some(chunk) = chunk else { return Ok(None) };
            if size + chunk.len() > LARGEST_REPLY {
                return Err(failure::too_large(LARGEST_REPLY));
            }
            Ok(Some((chunk.to_vec(), (response, size + chunk.len()))))
        })
    }

    /// Some servers repeat a wrong key in their error.
    fn hide_key(&self, text: &str) -> String {
        // A placeholder such as "x" is no secret, and replacing it would garble the text.
        let secret = self.key.as_deref().filter(|key| key.len() >= 8);
        secret.map_or_else(|| text.to_owned(), |key| text.replace(key, "[key]"))
    }
}
