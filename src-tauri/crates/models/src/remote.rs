//! A model on a server: an adapter for its API, a `Server` to reach it, and retries.

use std::sync::Mutex;
use std::time::Duration;

use async_trait::async_trait;
use passlight_trace::{
    Alternative, Endpoint, Piece, Problem, Received, Reply, Result, Source, lock,
};
use tokio::sync::OnceCell;
use tokio::time::{sleep, timeout};

use crate::apis::{Adapter, Findings};
use crate::encoder::Encoder;
use crate::reply::Gathering;
use crate::server::{Fault, Next, Tap};
use crate::{Activity, Failure, Model, Preset, Profile, Progress, Report, Request, Server};

const LONGEST_PROBE: Duration = Duration::from_secs(3);

pub struct Remote {
    name: String,
    server: Server,
    adapter: &'static dyn Adapter,
    encoder: Mutex<Encoder>,
    findings: OnceCell<Findings>,
    /// From a list, for a server that cannot be asked.
    pub listed_context_tokens: Option<u64>,
}

impl Remote {
    pub fn new(name: &str, server: Server) -> Self {
        let adapter = server.address().api.adapter();
        Self {
            name: name.into(),
            server,
            adapter,
            encoder: Mutex::default(),
            findings: OnceCell::new(),
            listed_context_tokens: None,
        }
    }

    /// `None` if there is no way to ask, or if asking fails in any way.
    async fn probe(&self) -> Option<Findings> {
        if Preset::hosted_at(self.server.address()).is_some() {
            return None;
        }
        let probe = self.adapter.tool_probe(&self.name)?;
        let asking = self.server.fetch(probe.route, probe.body.map(|body| body.to_string()));
        Some((probe.read)(&timeout(LONGEST_PROBE, asking).await.ok()?.ok()?))
    }

    async fn send_once(
        &self,
        route: &str,
        body: String,
        reply: &mut Gathering<'_>,
        tap: &mut Tap,
    ) -> Result<(), Fault> {
        let mut reader = self.adapter.reader();
        let take = |event| {
            reader.read(&event, reply);
            reply.check_size()?;
            Ok(if reply.is_over { Next::Break(()) } else { Next::Continue(()) })
        };
        let streamed = self.server.stream(route, body, tap, take).await;
        reader.close(reply);
        match streamed {
            // The reply is whole, and at most its token counts are missing.
            Err(fault) if fault.is_lost_connection() && reply.ending.is_some() => {}
            other => other?,
        }
        reply.check_size()?;
        if reply.has_begun() { Ok(()) } else { Err(Fault::foreign("a model's reply in this API")) }
    }

    /// Only a request of whose reply nothing has been shown is sent again.
    async fn send_with_retries(
        &self,
        request: &Request<'_>,
        body: &str,
        report: Report<'_>,
    ) -> Result<Reply, Failure> {
        let (route, retries) =
            (self.adapter.route(&self.name, request), self.server.patience.retries);
        let mut retry = 0;
        loop {
            report(Progress::Activity(Activity::Waiting));
            let mut reply = Gathering::new(report);
            let mut tap = Tap::default();
            let sent = self.send_once(&route, body.into(), &mut reply, &mut tap).await;
            report(Progress::Received(self.received(tap, &mut reply)));
            let Err(fault) = sent else {
                return reply.finish();
            };
            retry += 1;
            let lacks = fault.refused_feature(&self.name, request).filter(|_| reply.is_empty());
            let wait = fault.wait_before(retry).filter(|_| reply.is_empty() && lacks.is_none());
            let problem = fault.into_problem(&self.server);
            let Some(wait) = wait.filter(|_| retry <= retries) else {
                return Err(Failure { lacks, ..reply.fail(problem) });
            };
            let seconds = wait.as_secs_f64();
            report(Progress::Note(format!(
                "{} Retry {retry} of {retries} in {seconds:.1} s.",
                problem.cause
            )));
            sleep(wait).await;
        }
    }

    fn received(&self, mut tap: Tap, reply: &mut Gathering) -> Received {
        let mut reply_tokens = std::mem::take(&mut reply.tokens);
        let spelled: String = reply_tokens.iter().map(|token| token.text.as_str()).collect();
        // In a stream the key would come in pieces, none of which can be found and hidden.
        if [spelled, reply.all_words()].iter().any(|words| self.server.hide_key(words) != *words) {
            tap.forget_body();
            reply_tokens.clear();
        }
        for Alternative(text, ..) in
            reply_tokens.iter_mut().flat_map(|token| &mut token.alternatives)
        {
            *text = self.server.hide_key(text);
        }
        Received {
            response: tap.into_response(self.server.key()),
            reply_tokens,
            ..Received::default()
        }
    }

    /// A server that repeats the key must not get it into the log.
    fn hide_key(&self, reply: Reply) -> Reply {
        let Some(key) = self.server.key() else { return reply };
        let hidden = serde_json::to_string(&reply).map(|json| key.hide_in(&json));
        hidden.and_then(|json| serde_json::from_str(&json)).unwrap_or(reply)
    }
}

#[async_trait]
impl Model for Remote {
    fn profile(&self) -> Profile {
        Profile {
            name: format!("{}:{}", self.server.address().api.id(), self.name),
            source: Source::Live,
            lacks: self.adapter.lacks(),
            needs_examples: false,
            input_room: None,
        }
    }

    async fn may_take_tools(&self) -> bool {
        let findings = self.findings.get_or_init(async || self.probe().await.unwrap_or_default());
        findings.await.takes_tools.unwrap_or(true)
    }

    fn endpoint(&self, request: &Request) -> Option<Endpoint> {
        Some(self.server.endpoint(&self.adapter.route(&self.name, request)))
    }

    fn context_tokens(&self, request: &Request) -> Option<u64> {
        let found = self.findings.get().and_then(|findings| findings.context_tokens);
        [found, self.listed_context_tokens, self.adapter.context_tokens(request)]
            .into_iter()
            .flatten()
            .min()
    }

    fn encode(&self, request: &Request) -> Result<Vec<Piece>> {
        Ok(lock(&self.encoder).encode(self.adapter, &self.name, request))
    }

    async fn send(
        &self,
        request: &Request,
        encoded: &[Piece],
        report: Report<'_>,
    ) -> Result<Reply, Failure> {
        let held = Mutex::<(String, String)>::default();
        let report_without_key = |progress| {
            let (text, reasoning) = &mut *lock(&held);
            report(match (progress, self.server.key()) {
                (Progress::Text(more), Some(key)) => {
                    Progress::Text(key.hide_in_stream(text, &more))
                }
                (Progress::Reasoning(more), Some(key)) => {
                    Progress::Reasoning(key.hide_in_stream(reasoning, &more))
                }
                (Progress::TextWithdrawn, _) => {
                    text.clear();
                    Progress::TextWithdrawn
                }
                (other, _) => other,
            });
        };
        match self.send_with_retries(request, &encoded.concat(), &report_without_key).await {
            Ok(reply) => {
                self.adapter
                    .warning(request, &reply)
                    .into_iter()
                    .map(Progress::Note)
                    .for_each(report);
                Ok(self.hide_key(reply))
            }
            Err(Failure { problem, partial, lacks }) => Err(Failure {
                problem: Problem { cause: self.server.hide_key(&problem.cause), ..problem },
                partial: partial.map(|reply| Box::new(self.hide_key(*reply))),
                lacks,
            }),
        }
    }
}
