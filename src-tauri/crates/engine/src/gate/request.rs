//! A live model call: fit the request to the model, log it, let the user change it, send it.

use std::borrow::Cow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use passlight_models::{Failure, Feature, Human, Model};
use passlight_trace::{
    Action, Edit, End, Message, ModelInput, ModelRequest, Pause, Piece, Problem, Result, Role,
    Source, ToolProtocol, Wish, lock,
};
use serde_json::json;

use super::call::Call;
use super::debug::Editable;
use super::effect::Effect;
use super::fallback::Fitted;
use super::model::Complain;
use super::replay::Edits;
use super::seat::Seat;
use super::{Context, Gate, Stop};
use crate::tools::protocol;

/// Whoever is to answer, with all that had to be found out or waited for first.
struct Answerer {
    seat: Arc<Seat>,
    model: Arc<dyn Model>,
    examples: Vec<Message>,
}

/// A request that is ready to go.
struct Prepared<'w> {
    answerer: Answerer,
    /// The bot's own messages, or what the user has made of them.
    stack: Cow<'w, [Message]>,
    fitted: Fitted<'w>,
    sent: Vec<Piece>,
    input: ModelInput,
}

impl Context<'_> {
    pub(super) async fn call_model(
        &self,
        wish: Wish<'_>,
        edits: Edits,
        complain: Complain<'_>,
    ) -> Result<End, Stop> {
        let gate = self.gate;
        gate.check_limits()?;
        let answerer = match edits.output {
            // No model is opened for a reply that the user has written already.
            Some(_) => Answerer { seat: gate.seat(), model: Arc::new(Human), examples: Vec::new() },
            None => self.answerer(wish).await?,
        };
        // Nothing waits between here and the call's Begin, so no parallel branch can slip in.
        gate.check_limits()?;
        let mut request = answerer.prepare(gate, wish, wish.stack.into())?;
        let profile = request.answerer.model.profile();
        let source = if edits.output.is_some() { Source::Edited } else { profile.source };
        let editable = Editable::Model { tools: wish.tools.to_vec(), form: wish.schema.cloned() };
        let mut effect =
            self.effect(&profile.name, source, Action::Model(request.input.clone()), editable)?;
        effect.note(&request.fitted.notes)?;

        if edits.input.is_some() {
            request = self.revise(request, wish, edits.input, &mut effect).await?;
        }
        let (mut reply, mut has_paused) = (edits.output, false);
        while reply.is_none() {
            let order = match request.answerer.model.profile().source {
                Source::Human => effect.pause(Pause::Seat, None).await?,
                _ if has_paused => break,
                _ => effect.before().await?,
            };
            has_paused = true;
            match order.edit {
                Some(edit) if !edit.is_of_input() => reply = Some(edit),
                None if order.handover.is_none() => {}
                messages => request = self.revise(request, wish, messages, &mut effect).await?,
            }
        }

        let end = match reply {
            Some(reply) => effect.skip(reply, edits.replaced)?,
            None => request.send(gate, &effect).await?,
        };
        let remark = lock(&gate.spending).add(request.input.bytes.unwrap_or_default(), &end);
        effect.note(remark.filter(|_| gate.setup.token_budget.is_some()).as_slice())?;
        let read = |end| request.read(gate, end, complain);
        effect.after(read(end), read).await
    }

    async fn answerer(&self, wish: Wish<'_>) -> Result<Answerer, Stop> {
        let (gate, seat, since) = (self.gate, self.gate.seat(), Instant::now());
        let model = gate.model_in(&seat).await?;
        let mut lacking = model.profile().lacks;
        if !wish.tools.is_empty() && gate.setup.switches.tool_protocol.is_none() {
            let takes_tools = gate.unless_cancelled(model.may_take_tools()).await?;
            lacking.extend((!takes_tools).then_some(Feature::Tools));
        }
        lacking.into_iter().for_each(|feature| lock(&seat.fallbacks).learn(feature));
        let examples = self.examples_for(&*model).await?;
        self.waited.fetch_add(since.elapsed().as_micros() as i64, Relaxed);
        Ok(Answerer { seat, model, examples })
    }

    /// Makes the request anew, after an edit of its messages or for another model.
    async fn revise<'w>(
        &self,
        Prepared { mut answerer, mut stack, .. }: Prepared<'w>,
        wish: Wish<'w>,
        edit: Option<Edit>,
        effect: &mut Effect<'_>,
    ) -> Result<Prepared<'w>, Stop> {
        if let Some(Edit::Messages { messages }) = edit {
            stack = lock(&self.gate.rewrites).add(&stack, messages).into();
            effect.source = Source::Edited;
        }
        if !Arc::ptr_eq(&answerer.seat, &self.gate.seat()) {
            answerer = self.answerer(wish).await?;
        }
        let request = answerer.prepare(self.gate, wish, stack)?;
        let profile = request.answerer.model.profile();
        let source = if effect.source == Source::Edited { Source::Edited } else { profile.source };
        effect.amend(&profile.name, source, Action::Model(request.input.clone()))?;
        effect.note(&request.fitted.notes)?;
        Ok(request)
    }
}

impl Answerer {
    fn prepare<'w>(
        self,
        gate: &Gate,
        wish: Wish<'w>,
        stack: Cow<'w, [Message]>,
    ) -> Result<Prepared<'w>> {
        let mut messages = stack.clone();
        if !self.examples.is_empty() {
            let place = stack.iter().take_while(|message| message.role == Role::System).count();
            messages.to_mut().splice(place..place, self.examples.iter().cloned());
        }
        let fitted = lock(&self.seat.fallbacks).fit(wish, messages, &gate.setup);
        let request = fitted.request();
        let sent = self.model.encode(&request)?;
        let input = lock(&gate.recorder).model_input(&ModelRequest {
            wish: Wish { stack: &stack, ..wish },
            messages: request.messages,
            schema: request.schema,
            protocol: fitted.protocol,
            sent: &sent,
            endpoint: self.model.endpoint(&request),
            context_tokens: self.model.context_tokens(&request),
        })?;
        Ok(Prepared { answerer: self, stack, fitted, sent, input })
    }
}

impl Prepared<'_> {
    async fn send<'a>(&self, gate: &'a Gate<'a>, effect: &Effect<'_>) -> Result<End> {
        let Answerer { seat, model, .. } = &self.answerer;
        let call = Mutex::new(Call::new(gate, effect.path.clone()));
        let (request, report) = (self.fitted.request(), |progress| lock(&call).hear(progress));
        let answered =
            gate.cancel.run_until_cancelled(model.send(&request, &self.sent, &report)).await;
        let call = call.into_inner().unwrap_or_else(PoisonError::into_inner);

        let end = match answered {
            None => {
                End { reply: call.unfinished_reply(), ..End::cancelled("The call was cancelled.") }
            }
            Some(Ok(reply)) => End { reply: Some(reply), ..End::default() },
            Some(Err(Failure { problem, lacks: Some(Feature::Tools), .. }))
                if gate.setup.switches.tool_protocol.is_some() =>
            {
                let remedy = "Set the tool protocol to prompt, or leave it automatic.";
                End::stopped_by(Problem::new(problem.cause, remedy))
            }
            Some(Err(Failure { problem, lacks: Some(feature), .. })) => {
                call.note(lock(&seat.fallbacks).learn_from_refusal(feature));
                let error = Some(Problem::without_remedy(problem.cause));
                End { error, turned_down: true, lacks: Some(json!(feature)), ..End::default() }
            }
            Some(Err(Failure { problem, partial, refused, .. })) => {
                let reply = partial.map(|reply| *reply).or_else(|| call.unfinished_reply());
                End { reply, refused, ..End::stopped_by(problem) }
            }
        };
        call.complete(end, seat.taken_by.as_ref().and_then(|taken_by| taken_by.price.as_ref()))
    }

    /// Takes a prompt-protocol reply apart, and holds it against the form. Doing so twice changes nothing.
    fn read(&self, gate: &Gate, mut end: End, complain: Complain) -> End {
        if end.stopped {
            // The user has chosen another model after this one failed, so the call is made again.
            let is_retried =
                !gate.cancel.is_cancelled() && !Arc::ptr_eq(&self.answerer.seat, &gate.seat());
            return End { stopped: !is_retried, turned_down: is_retried, ..end };
        }
        if let Some(reply) = end.reply.as_mut().filter(|reply| !reply.cut_off) {
            if self.fitted.protocol == Some(ToolProtocol::Prompt) && reply.raw.is_none() {
                protocol::parse_in_place(reply);
            }
            end.error = complain(&reply.text).map(Problem::without_remedy);
        }
        end
    }
}
