//! Keeps one connection to each server, and opens it again after any trouble.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use passlight_trace::{McpExchange, Problem, Result, ToolSpec, lock};
use serde_json::Value;
use tokio::sync::Notify;
use tokio::time::timeout;

use crate::client::{Client, Handshake, Trouble};
use crate::process::Process;
use crate::secrets::Secrets;
use crate::tap::Tap;
use crate::{Launch, Server, content};

#[derive(Default)]
pub struct Connections {
    secrets: Secrets,
    by_name: Mutex<HashMap<String, Arc<Line>>>,
}

pub struct Exchanged<T> {
    pub answer: Result<T>,
    pub exchange: McpExchange,
    /// Spent waiting for its turn, and for the server to start.
    pub queued: Duration,
}

/// Calls take turns. So each line on the wire is one call's, and a crash fails no other.
#[derive(Default)]
struct Line {
    idle: tokio::sync::Mutex<Connection>,
    stop: Notify,
}

#[derive(Default)]
struct Connection {
    /// What it was opened with.
    launch: Option<Launch>,
    client: Option<Client>,
    process: Option<Process>,
    tap: Tap,
}

enum Request<'a> {
    List,
    Call { tool: &'a str, arguments: &'a Value },
}

impl Connections {
    /// Moves the launch's secrets to the keyring. It starts nothing.
    pub async fn admit(&self, launch: Launch) -> Server {
        self.secrets.keep_from(launch).await
    }

    pub async fn forget_secrets(&self, server: &Server) -> Result<()> {
        self.secrets.forget(server).await
    }

    /// The server starts anew, in case its author has just changed it.
    pub async fn list_tools(
        &self,
        name: &str,
        server: &Server,
        patience: Duration,
    ) -> Exchanged<Vec<ToolSpec>> {
        self.stop(name).await;
        let Exchanged { answer, exchange, queued } =
            self.exchange(name, server, Request::List, patience).await;
        let specs =
            |tools: Value| tools.as_array().into_iter().flatten().map(content::spec_of).collect();
        Exchanged { answer: answer.map(specs), exchange, queued }
    }

    pub(crate) async fn call(
        &self,
        name: &str,
        server: &Server,
        tool: &str,
        arguments: &Value,
        patience: Duration,
    ) -> Exchanged<Value> {
        self.exchange(name, server, Request::Call { tool, arguments }, patience).await
    }

    pub fn is_running(&self, name: &str) -> bool {
        let line = self.line(name);
        line.idle.try_lock().map_or(true, |idle| idle.client.as_ref().is_some_and(Client::is_open))
    }

    /// A call that is under way fails.
    pub async fn stop(&self, name: &str) {
        let line = self.line(name);
        line.stop.notify_waiters();
        line.idle.lock().await.close().await;
    }

    pub async fn stop_all(&self) {
        let names: Vec<String> = lock(&self.by_name).keys().cloned().collect();
        for name in names {
            self.stop(&name).await;
        }
    }

    fn line(&self, name: &str) -> Arc<Line> {
        lock(&self.by_name).entry(name.into()).or_default().clone()
    }

    async fn exchange(
        &self,
        name: &str,
        server: &Server,
        request: Request<'_>,
        patience: Duration,
    ) -> Exchanged<Value> {
        let (asked_at, line) = (Instant::now(), self.line(name));
        let stopped = line.stop.notified();
        let mut idle = line.idle.lock().await;
        // If the run is cancelled, this is dropped, and a server that is still at work ends with it.
        let mut connection = std::mem::take(&mut *idle);
        let mut queued = Duration::ZERO;
        let silent = |what| {
            let seconds = patience.as_secs_f64();
            Trouble::Broken(format!("did not {what} within {seconds} s, and was stopped"))
        };
        let work = async {
            let client = timeout(patience, connection.open(server, &self.secrets))
                .await
                .map_err(|_| silent("start"))??;
            queued = asked_at.elapsed();
            let answer = match request {
                Request::List => timeout(patience, client.list_tools()).await,
                Request::Call { tool, arguments } => {
                    timeout(patience, client.call(tool, arguments)).await
                }
            };
            answer.map_err(|_| silent("answer"))?
        };
        let answer = tokio::select! {
            biased;
            () = stopped => Err(Trouble::Broken("was stopped".into())),
            answer = work => answer,
        };
        if matches!(answer, Err(Trouble::Broken(_))) {
            connection.close().await;
        }
        let tap = connection.tap.clone();
        *idle = connection;
        let answer = answer.map(|value| tap.value_without_secrets(value));
        let answer = answer.map_err(|trouble| problem_of(trouble, name, &tap));
        let (server, address) = (name.into(), server.launch.address());
        Exchanged { answer, exchange: McpExchange { server, address, ..tap.take() }, queued }
    }
}

impl Connection {
    /// The one place that starts a server, and so the one check of the user's agreement.
    async fn open(&mut self, server: &Server, secrets: &Secrets) -> Result<&Client, Trouble> {
        if !server.is_agreed() {
            return Err(Trouble::Broken("has not been agreed to, so it was not started. Agree to it in the Workshop, or with `passlight mcp start`".into()));
        }
        let is_current = self.launch.as_ref() == Some(&server.launch);
        if let Some(client) = self.client.take().filter(|client| is_current && client.is_open()) {
            return Ok(self.client.insert(client));
        }
        self.close().await;
        let filled = secrets
            .fill_in(server)
            .await
            .map_err(|problem| Trouble::Broken(format!("was not started. {problem}")))?;
        self.tap.hide(&filled.hidden);
        let client = match self.connect(&filled.launch, Handshake::Initialize).await {
            Err(Trouble::Refused(reason)) => {
                self.close().await;
                let second_try = self.connect(&filled.launch, Handshake::Discover).await;
                second_try.map_err(|_| Trouble::Broken(format!("refuses to connect: {reason}")))?
            }
            first_try => first_try?,
        };
        self.launch = Some(server.launch.clone());
        Ok(self.client.insert(client))
    }

    async fn connect(&mut self, launch: &Launch, handshake: Handshake) -> Result<Client, Trouble> {
        Client::connect(launch, handshake, &self.tap, &mut self.process).await
    }

    async fn close(&mut self) {
        if let Some(process) = self.process.take() {
            process.stop().await;
        }
        if let Some(client) = self.client.take() {
            // Over HTTP this ends the session, which a server that hangs would never confirm.
            timeout(Duration::from_secs(1), client.close()).await.ok();
        }
    }
}

fn problem_of(trouble: Trouble, name: &str, tap: &Tap) -> Problem {
    let (what, remedy) = match (trouble, tap.last_words()) {
        (Trouble::Refused(reason), _) => (format!("refuses: {reason}"), String::new()),
        (Trouble::Broken(what), words) if words.is_empty() => (what, String::new()),
        (Trouble::Broken(what), words) => (what, format!("It last said: {words}")),
    };
    let what = tap.without_secrets(&what);
    Problem::new(format!("The MCP server {name} {}.", what.trim_end_matches('.')), remedy)
}
