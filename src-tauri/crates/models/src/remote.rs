//! A model on a server: an adapter for its API, a `Server` to reach it, and retries.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use async_trait::async_trait;
use passlight_net::{Api, Preset};
use passlight_trace::{
    Alternative, Endpoint, Piece, Problem, Received, Reply, Result, Source, lock,
};
use tokio::sync::OnceCell;
use tokio::time::{sleep, timeout};

use crate::apis::{Adapter, Findings, adapter_for};
use crate::encoder::Encoder;
use crate::reply::Gathering;
use crate::server::{Fault, Next, Queue, Tap};
use crate::{
    Activity, Failure, Feature, Model, Profile, Progress, Report, Request, Server, sealed,
};

const LONGEST_PROBE: Duration = Duration::from_secs(3);

pub struct Remote {
    name: String,
    server: Server,
    adapter: &'static dyn Adapter,
    encoders: Mutex<HashMap<Api, Encoder>>,
    queue: Arc<Queue>,
    findings: OnceCell<Findings>,
    /// From a list, for a server that cannot be asked.
    pub listed_context_tokens: Option<u64>,
}

impl Remote {
    pub fn new(name: &str, server: Server) -> Self {
        let adapter = adapter_for(server.address().api);
        Self {
            name: name.into(),
            queue: Queue::of(server.address().base_url()),
            server,
            adapter,
            encoders: Mutex::default(),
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
        request: &Request<'_>,
        body: String,
        reply: &mut Gathering<'_>,
        tap: &mut Tap,
    ) -> Result<(), Fault> {
        let mut reader = adapter_for(self.api_for(request)).reader();
        let take = |event| {
            reader.read(&event, reply);
            reply.check_size()?;
            Ok(if reply.is_over { Next::Break(()) } else { Next::Continue(()) })
        };
        let streamed = self.server.stream(&self.route(request), body, tap, take).await;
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
        let (retries, queue) = (self.server.patience.retries, &self.queue);
        let (mut retry, mut refused, mut answered) = (0, true, queue.answered());
        let (mut wait, note) = (queue.take_turn(), |text| report(Progress::Note(text)));
        loop {
            if !wait.is_zero() {
                report(Progress::Activity(Activity::Queued));
                sleep(wait).await;
            }
            report(Progress::Activity(Activity::Waiting));
            let (mut reply, mut tap, sent_at) =
                (Gathering::new(report), Tap::default(), Instant::now());
            let sent = self.send_once(request, body.into(), &mut reply, &mut tap).await;
            report(Progress::Received(self.received(tap, &mut reply)));
            let Err(fault) = sent else {
                queue.count_an_answer();
                return reply.finish();
            };
            if let Some(written) = fault.failed_call.clone().filter(|it| !it.is_empty()) {
                let cause = fault.into_problem(&self.server).cause;
                note(format!("{cause} The host goes on with what the model wrote."));
                reply.take_failed_call(&written);
                return reply.finish();
            }
            refused &= fault.is_refusal && reply.is_empty();
            // A request that only lost its turn to another has not used up a retry.
            let others_got_through = std::mem::replace(&mut answered, queue.answered()) < answered;
            retry += u32::from(retry == 0 || !(fault.is_rate_limit() && others_got_through));
            let lacks = fault.refused_feature(&self.name, request).filter(|_| reply.is_empty());
            let lacks = lacks.filter(|feature| self.can_do_without(*feature));
            let may_retry = reply.is_empty() && lacks.is_none() && retry <= retries;
            let Some(own_wait) = fault.wait_before(retry).filter(|_| may_retry) else {
                let failure = reply.fail(fault.into_problem(&self.server));
                return Err(Failure { lacks, refused, ..failure });
            };
            let own_wait = if fault.is_rate_limit() {
                queue.slow_down(sent_at, fault.asked_to_wait);
                Duration::ZERO
            } else {
                own_wait
            };
            wait = queue.take_turn();
            let (cause, seconds) =
                (fault.into_problem(&self.server).cause, (own_wait + wait).as_secs_f64());
            note(format!("{cause} Retry {retry} of {retries} in {seconds:.1} s."));
            sleep(own_wait).await;
        }
    }

    fn can_do_without(&self, feature: Feature) -> bool {
        let needs_chat =
            matches!(feature, Feature::ChatCompletions | Feature::CallsWithoutReasoning);
        !needs_chat || self.server.address().api == Api::OpenAiChat
    }

    fn api_for(&self, request: &Request) -> Api {
        let has_moved = request.without.contains(&Feature::ChatCompletions);
        if has_moved { Api::OpenAiResponses } else { self.server.address().api }
    }

    fn route(&self, request: &Request) -> String {
        adapter_for(self.api_for(request)).route(&self.name, request)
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
        let response = tap.into_response(self.server.key());
        Received { response, reply_tokens, ..Received::default() }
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
        let name = format!("{}:{}", self.server.address().api.id(), self.name);
        Profile { lacks: self.adapter.lacks(), ..Profile::bare(&name, Source::Live) }
    }

    async fn may_take_tools(&self) -> bool {
        let findings = self.findings.get_or_init(async || self.probe().await.unwrap_or_default());
        findings.await.takes_tools.unwrap_or(true)
    }

    fn endpoint(&self, request: &Request) -> Option<Endpoint> {
        Some(self.server.endpoint(&self.route(request)))
    }

    fn context_tokens(&self, request: &Request) -> Option<u64> {
        let found = self.findings.get().and_then(|findings| findings.context_tokens);
        [found, self.listed_context_tokens, self.adapter.context_tokens(request)]
            .into_iter()
            .flatten()
            .min()
    }

    fn encode(&self, request: &Request) -> Result<Vec<Piece>> {
        let (api, messages) =
            (self.api_for(request), sealed::messages_for(self.server.address(), request));
        let request = Request { messages: &messages, ..*request };
        let mut encoders = lock(&self.encoders);
        Ok(encoders.entry(api).or_default().encode(adapter_for(api), &self.name, &request))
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
            Ok(mut reply) => {
                if let Some(sealed) = &mut reply.sealed {
                    sealed.server = Some(self.server.address().base_url());
                }
                if let Some(warning) = self.adapter.warning(request, &reply) {
                    report(Progress::Note(warning));
                }
                Ok(self.hide_key(reply))
            }
            Err(Failure { problem, partial, lacks, refused }) => Err(Failure {
                problem: Problem { cause: self.server.hide_key(&problem.cause), ..problem },
                partial: partial.map(|reply| Box::new(self.hide_key(*reply))),
                lacks,
                refused,
            }),
        }
    }
}
