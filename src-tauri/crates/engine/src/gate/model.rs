//! The gate's way to the model.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use passlight_models::{Activity, Progress, Request};
use passlight_trace::{
    Action, Body, End, Message, ModelRequest, Problem, Reply, StepPath, ToolProtocol, ToolSpec,
    lock,
};
use serde_json::Value;

use super::{Context, Draft, Gate, Stop};
use crate::protocol;

impl Context<'_> {
    /// Sends the whole stack to the model, and offers it `tools`.
    pub async fn model(&self, stack: &[Message], tools: &[ToolSpec]) -> Result<Reply, Stop> {
        let protocol = (!tools.is_empty()).then(|| self.gate.model.profile().tool_protocol);
        let mut request =
            ModelRequest { messages: stack, tools, protocol, schema: None, sent: &[] };
        if protocol != Some(ToolProtocol::Prompt) {
            return Ok(self.call_model(request, |_| Ok(())).await?.0);
        }
        let (stack, schema) = (protocol::spell_out(stack, tools), protocol::reply_schema(tools));
        (request.messages, request.schema) = (&stack, Some(&schema));
        let parse = |reply: &mut Reply| {
            protocol::parse_in_place(reply);
            Ok(())
        };
        Ok(self.call_model(request, parse).await?.0)
    }

    /// Asks for a reply that follows `schema`. If `read` refuses the reply, that is
    /// a failed step, and the caller gets the complaint.
    pub async fn model_with_schema<T>(
        &self,
        stack: &[Message],
        schema: &Value,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<(Reply, Result<T, String>), Stop> {
        let request = ModelRequest {
            messages: stack,
            tools: &[],
            protocol: None,
            schema: Some(schema),
            sent: &[],
        };
        self.call_model(request, |reply| read(&reply.text)).await
    }

    async fn call_model<T>(
        &self,
        logged: ModelRequest<'_>,
        read: impl FnOnce(&mut Reply) -> Result<T, String>,
    ) -> Result<(Reply, Result<T, String>), Stop> {
        let gate = self.gate;
        gate.check_pass_limit()?;
        let request = Request {
            messages: logged.messages,
            tools: if logged.protocol == Some(ToolProtocol::Native) { logged.tools } else { &[] },
            schema: logged.schema,
            temperature: gate.setup.temperature,
            seed: gate.setup.seed,
        };
        let sent = gate.model.encode(&request)?;
        let input = lock(&gate.recorder).model_input(&ModelRequest { sent: &sent, ..logged })?;
        let profile = gate.model.profile();
        let path = self.begin(&profile.name, profile.source, Action::Model(input))?;

        let call = Mutex::new(Call::new(path));
        let report = |progress| lock(&call).hear(gate, progress);
        let answered =
            gate.cancel.run_until_cancelled(gate.model.send(&request, &sent, &report)).await;

        let mut call = lock(&call);
        match answered {
            Some(Ok(reply)) if reply.cut_off => {
                // Half a tool call must not be run, and half an answer commits to nothing.
                call.end(gate, Some(reply.clone()), None)?;
                Err(Stop::ReplyCutOff(reply.text))
            }
            Some(Ok(mut reply)) => {
                let value = read(&mut reply);
                call.end(
                    gate,
                    Some(reply.clone()),
                    value.as_ref().err().map(Problem::without_remedy),
                )?;
                Ok((reply, value))
            }
            Some(Err(problem)) => {
                call.end(gate, None, Some(problem.clone()))?;
                Err(Stop::Failed(problem))
            }
            None => {
                call.end(gate, None, Some(Problem::without_remedy("The call was cancelled.")))?;
                Err(Stop::Cancelled)
            }
        }
    }
}

/// A model call in flight.
struct Call {
    draft: Draft,
    queued_since: Option<Instant>,
    queued: Option<Duration>,
}

impl Call {
    fn new(path: StepPath) -> Self {
        let (text, reasoning) = Default::default();
        let draft = Draft { path, activity: Activity::Waiting, text, reasoning };
        Self { draft, queued_since: None, queued: None }
    }

    fn hear(&mut self, gate: &Gate, progress: Progress) {
        match progress {
            Progress::Activity(activity) => {
                self.leave_queue();
                self.queued_since = (activity == Activity::Queued).then(Instant::now);
                self.draft.activity = activity;
            }
            Progress::Text(more) => self.draft.text.push_str(&more),
            Progress::Reasoning(more) => self.draft.reasoning.push_str(&more),
            // If the log cannot be written, this call's End reports it.
            Progress::Note(text) => drop(gate.record(&self.draft.path, Body::Note { text })),
        }
        gate.watcher.draft(&gate.run, &self.draft);
    }

    fn leave_queue(&mut self) {
        if let Some(since) = self.queued_since.take() {
            *self.queued.get_or_insert_default() += since.elapsed();
        }
    }

    /// Without a whole reply, keeps what had arrived.
    fn end(
        &mut self,
        gate: &Gate,
        reply: Option<Reply>,
        error: Option<Problem>,
    ) -> Result<(), Problem> {
        self.leave_queue();
        let Draft { path, text, reasoning, .. } = self.draft.clone();
        let has_words = !text.is_empty() || !reasoning.is_empty();
        let reply =
            reply.or_else(|| has_words.then(|| Reply { text, reasoning, ..Reply::default() }));
        let queued = self.queued.map(|queued| queued.as_micros() as i64);
        gate.record(&path, Body::End(End { reply, result: None, error, queued }))
    }
}
