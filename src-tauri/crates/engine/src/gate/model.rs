//! The gate's way to the model.

use std::sync::{Mutex, PoisonError};

use passlight_models::{Failure, Feature};
use passlight_trace::{
    Action, End, Message, ModelRequest, Problem, Reply, ToolProtocol, ToolSpec, lock,
};
use serde_json::Value;

use super::call::Call;
use super::fallback::{Fitted, Wish};
use super::{Context, Stop};
use crate::protocol;

impl<'a> Context<'a> {
    /// Sends the whole stack to the model, and offers it `tools`.
    pub async fn model(&self, stack: &[Message], tools: &[ToolSpec]) -> Result<Reply, Stop> {
        let (call, reply) = self.get_reply(Wish { stack, tools, schema: None }).await?;
        call.end(End { reply: Some(reply.clone()), ..End::default() })?;
        Ok(reply)
    }

    /// Asks for a reply that follows `schema`. If `read` refuses the reply, that is
    /// a failed step, and the caller gets the complaint.
    pub async fn model_with_schema<T>(
        &self,
        stack: &[Message],
        schema: &Value,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<(Reply, Result<T, String>), Stop> {
        let (call, reply) =
            self.get_reply(Wish { stack, tools: &[], schema: Some(schema) }).await?;
        let value = read(&reply.text);
        let error = value.as_ref().err().map(Problem::without_remedy);
        call.end(End { reply: Some(reply.clone()), error, ..End::default() })?;
        Ok((reply, value))
    }

    /// Gets a whole reply, and leaves its step for the caller to end. A request that the
    /// server turns down for its form is a step too, and is followed by one that asks for less.
    async fn get_reply(&self, wish: Wish<'_>) -> Result<(Call<'a>, Reply), Stop> {
        let gate = self.gate;
        self.learn_what_is_lacking(wish).await?;
        loop {
            // Nothing waits between here and the call's Begin, so no parallel branch can slip in.
            gate.check_limits()?;
            let fitted = lock(&gate.fallbacks).fit(wish, &gate.setup);
            let (call, answered) = self.send(&fitted, wish.tools).await?;
            let Failure { problem, partial, lacks } = match answered {
                Ok(reply) if reply.cut_off => {
                    // Half a tool call must not be run, and half an answer commits to nothing.
                    call.end(End { reply: Some(reply.clone()), ..End::default() })?;
                    return Err(Stop::ReplyCutOff(reply.text));
                }
                Ok(mut reply) => {
                    if fitted.protocol == Some(ToolProtocol::Prompt) {
                        protocol::parse_in_place(&mut reply);
                    }
                    return Ok((call, reply));
                }
                Err(failure) => failure,
            };
            let problem = match lacks {
                Some(Feature::Tools) if gate.setup.switches.tool_protocol.is_some() => {
                    Problem::new(
                        problem.cause,
                        "Set the tool protocol to prompt, or leave it automatic.",
                    )
                }
                Some(feature) => {
                    call.note(lock(&gate.fallbacks).learn_from_refusal(feature));
                    let error = Some(Problem::without_remedy(problem.cause));
                    call.end(End { error, turned_down: true, ..End::default() })?;
                    continue;
                }
                None => problem,
            };
            let reply = partial.map(|reply| *reply).or_else(|| call.unfinished_reply());
            call.end(End { reply, error: Some(problem.clone()), ..End::default() })?;
            return Err(Stop::Failed(problem));
        }
    }

    async fn learn_what_is_lacking(&self, wish: Wish<'_>) -> Result<(), Stop> {
        let gate = self.gate;
        let mut lacking = gate.model()?.profile().lacks;
        if !wish.tools.is_empty() && gate.setup.switches.tool_protocol.is_none() {
            let probed = gate.cancel.run_until_cancelled(gate.model()?.may_take_tools()).await;
            lacking.extend((!probed.ok_or(Stop::Cancelled)?).then_some(Feature::Tools));
        }
        lacking.into_iter().for_each(|feature| lock(&gate.fallbacks).learn(feature));
        Ok(())
    }

    /// Logs the request, then sends it.
    async fn send(
        &self,
        fitted: &Fitted<'_>,
        tools: &[ToolSpec],
    ) -> Result<(Call<'a>, Result<Reply, Failure>), Stop> {
        let (gate, request) = (self.gate, fitted.request());
        let sent = gate.model()?.encode(&request)?;
        let input = lock(&gate.recorder).model_input(&ModelRequest {
            messages: request.messages,
            tools,
            protocol: fitted.protocol,
            schema: request.schema,
            sent: &sent,
        })?;
        let profile = gate.model()?.profile();
        let call =
            Call::new(gate, self.begin(&profile.name, profile.source, Action::Model(input))?);
        fitted.notes.iter().for_each(|note| call.note(note.clone()));

        let call = Mutex::new(call);
        let report = |progress| lock(&call).hear(progress);
        let answered =
            gate.cancel.run_until_cancelled(gate.model()?.send(&request, &sent, &report)).await;
        let call = call.into_inner().unwrap_or_else(PoisonError::into_inner);

        let Some(answered) = answered else {
            let error = Some(Problem::without_remedy("The call was cancelled."));
            let reply = call.unfinished_reply();
            call.end(End { reply, error, ..End::default() })?;
            return Err(Stop::Cancelled);
        };
        if let (Ok(reply), Some(_)) = (&answered, gate.setup.token_budget)
            && let Some(note) = lock(&gate.spending).add(&sent, reply)
        {
            call.note(note);
        }
        Ok((call, answered))
    }
}
