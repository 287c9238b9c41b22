//! Speaks MCP to one server. Only this file knows `rmcp`, which changes often.

use std::collections::{BTreeMap, HashMap};
use std::io;

use passlight_net::http::{Redirects, client_for, root_cause};
use passlight_trace::McpLineKind::{Junk, Received, Sent};
use reqwest::header::{HeaderName, HeaderValue};
use rmcp::RoleClient;
use rmcp::model::{
    CallToolRequestParams, ClientConfig, ClientJsonRpcMessage, Implementation, ProtocolVersion,
    ServerJsonRpcMessage,
};
use rmcp::service::{
    ClientInitializeError, ClientLifecycleMode, ClientServiceExt, RunningService, ServiceError,
};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::transport::{StreamableHttpClientTransport, Transport};
use serde_json::{Value, json};

use crate::Launch;
use crate::process::{Pipes, Process};
use crate::tap::Tap;

const MOST_PAGES: usize = 100;

pub enum Trouble {
    /// The server has answered with an error, and can take further calls.
    Refused(String),
    /// The end of a sentence that begins with the server's name.
    Broken(String),
}

/// Revisions since 2026-07-28 have no `initialize`. Most servers still take it, and some old ones crash on anything else.
#[derive(Clone, Copy)]
pub enum Handshake {
    Initialize,
    Discover,
}

pub struct Client(RunningService<RoleClient, ClientConfig>);

impl Client {
    /// A program that is started is put in `process` at once, so that its owner can wait for its end.
    pub async fn connect(
        launch: &Launch,
        handshake: Handshake,
        tap: &Tap,
        process: &mut Option<Process>,
    ) -> Result<Self, Trouble> {
        match launch {
            Launch::Program { command, args, env, cwd } => {
                let words: Vec<_> = [command].into_iter().chain(args).collect();
                let (started, pipes) =
                    Process::start(&words, env, cwd, tap.clone()).map_err(|error| {
                        Trouble::Broken(format!("cannot be started in {cwd}: {error}"))
                    })?;
                *process = Some(started);
                Self::greet(OverPipes { pipes, tap: tap.clone() }, handshake).await
            }
            Launch::Http { url, headers } => {
                let inner = over_http(url, headers).map_err(Trouble::Broken)?;
                Self::greet(Tapped { inner, tap: tap.clone() }, handshake).await
            }
        }
    }

    pub async fn list_tools(&self) -> Result<Value, Trouble> {
        Ok(json!(self.0.list_all_tools_with_max_pages(MOST_PAGES).await?.items))
    }

    pub async fn call(&self, tool: &str, arguments: &Value) -> Result<Value, Trouble> {
        let mut call = CallToolRequestParams::new(tool.to_owned());
        call.arguments = arguments.as_object().cloned();
        Ok(json!(self.0.call_tool(call).await?))
    }

    pub fn is_open(&self) -> bool {
        !self.0.is_transport_closed()
    }

    pub async fn close(self) {
        self.0.cancel().await.ok();
    }

    async fn greet(
        transport: impl Transport<RoleClient> + 'static,
        handshake: Handshake,
    ) -> Result<Self, Trouble> {
        let us = ClientConfig::new(
            Default::default(),
            Implementation::new("passlight", env!("CARGO_PKG_VERSION")),
        );
        let (us, mode) = match handshake {
            Handshake::Initialize => (
                us.with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE),
                ClientLifecycleMode::Initialize,
            ),
            Handshake::Discover => (
                us,
                ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::LATEST] },
            ),
        };
        us.serve_with_lifecycle(transport, mode).await.map(Self).map_err(|error| match error {
            _ if error.is_authorization_required() => Trouble::Broken(NEEDS_A_TOKEN.into()),
            ClientInitializeError::JsonRpcError(error) => Trouble::Refused(error.message.into()),
            ClientInitializeError::ConnectionClosed(_) => Trouble::Broken("has stopped".into()),
            ClientInitializeError::TransportError { error, .. } => unreachable_for(&error),
            other => Trouble::Broken(format!("does not speak MCP: {other}")),
        })
    }
}

const NEEDS_A_TOKEN: &str =
    "wants a valid token in its headers, and Passlight cannot sign in through a browser";

impl From<ServiceError> for Trouble {
    fn from(error: ServiceError) -> Self {
        match error {
            ServiceError::McpError(error) => Self::Refused(error.message.into()),
            ServiceError::TransportClosed => Self::Broken("has stopped".into()),
            ServiceError::TransportSend(error) => unreachable_for(&error),
            other => Self::Broken(format!("gave an answer that cannot be used: {other}")),
        }
    }
}

fn unreachable_for(error: &(dyn std::error::Error + 'static)) -> Trouble {
    let cause: String = root_cause(error).chars().take(300).collect();
    // As a word of its own, since a port such as 40123 may be named too.
    if cause.split([' ', '(', ')']).any(|word| word.trim_end_matches(':') == "401") {
        return Trouble::Broken(NEEDS_A_TOKEN.into());
    }
    Trouble::Broken(format!("cannot be reached: {cause}"))
}

fn over_http(
    url: &str,
    headers: &BTreeMap<String, String>,
) -> Result<StreamableHttpClientTransport<reqwest::Client>, String> {
    let parsed = url.parse().map_err(|error| format!("has no valid URL: {error}"))?;
    let header = |(name, value): (&String, &String)| {
        let both = HeaderName::try_from(name).ok().zip(HeaderValue::try_from(value).ok());
        both.ok_or(format!("has a header {name} that cannot be sent"))
    };
    let headers: HashMap<_, _> = headers.iter().map(header).collect::<Result<_, _>>()?;
    // No secret follows a redirect.
    let client = client_for(&parsed, Redirects::Refuse).map_err(|problem| problem.cause)?;
    let config = StreamableHttpClientTransportConfig::with_uri(url).custom_headers(headers);
    Ok(StreamableHttpClientTransport::with_client(client, config))
}

/// Our own, so that each line is kept as the server wrote it, and one of junk is passed over.
struct OverPipes {
    pipes: Pipes,
    tap: Tap,
}

impl Transport<RoleClient> for OverPipes {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let line = json!(message).to_string();
        self.tap.add(Sent, &line);
        std::future::ready(
            self.pipes.to_server.send(line + "\n").map_err(|_| io::ErrorKind::BrokenPipe.into()),
        )
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        loop {
            let line = self.pipes.from_server.recv().await?;
            let message = serde_json::from_str(&line).ok();
            self.tap.add(if message.is_some() { Received } else { Junk }, &line);
            if message.is_some() {
                return message;
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Keeps the messages as `rmcp` has parsed them.
struct Tapped<T> {
    inner: T,
    tap: Tap,
}

impl<T: Transport<RoleClient>> Transport<RoleClient> for Tapped<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        self.tap.add(Sent, &json!(message).to_string());
        self.inner.send(message)
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        self.inner
            .receive()
            .await
            .inspect(|message| self.tap.add(Received, &json!(message).to_string()))
    }

    async fn close(&mut self) -> Result<(), T::Error> {
        self.inner.close().await
    }
}
