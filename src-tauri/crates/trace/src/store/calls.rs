//! Reads one model call in full, with its blobs.

use rusqlite::{Connection, params};
use serde_json::Value;

use super::log::{event, run_key, select_chain, select_events_at};
use super::{Fault, Store};
use crate::{
    Action, Body, Endpoint, Event, Hash, Message, ModelCall, ModelInput, Problem, PromptToken,
    Receipt, Result, StepPath, Wire,
};

/// Sub-agents take turns, so the call that a stack was last sent in may lie some way back.
const CALLS_TO_LOOK_BACK: usize = 32;

impl Store {
    /// Everything that the model was given at one step.
    pub fn model_call(&self, run: &str, path: &StepPath) -> Result<ModelCall> {
        self.read(|db| {
            let run = run_key(db, run)?;
            let Call { seq, input, .. } = select_call(db, run, path)?;
            let messages: Vec<Message> = select_chain(db, run, input.messages)?;
            Ok(ModelCall {
                resent: count_resent(db, run, seq, &messages)?,
                messages,
                tools: select_chain(db, run, input.tools)?,
                schema: select_chain(db, run, input.schema)?.pop(),
                stack: input.stack.map(|stack| select_chain(db, run, Some(stack))).transpose()?,
                form: select_chain(db, run, input.form)?.pop(),
                sent: select_chain::<String>(db, run, input.sent)?.concat(),
            })
        })
    }

    /// The records of an imported trace that these hashes name.
    pub fn raw(&self, run: &str, hashes: &[Hash]) -> Result<Vec<Value>> {
        self.read(|db| {
            let run = run_key(db, run)?;
            let records = hashes.iter().map(|hash| select_chain(db, run, Some(hash.clone())));
            Ok(records.collect::<Result<Vec<Vec<Value>>, _>>()?.concat())
        })
    }

    /// What went out and what came back at one step.
    pub fn wire(&self, run: &str, path: &StepPath) -> Result<Wire> {
        let is_a_strangers = self.run(run)?.setup.has_a_strangers_steps();
        self.read(|db| {
            let run = run_key(db, run)?;
            let Call { input, receipt, .. } = select_call(db, run, path)?;
            let mut endpoint = select_chain::<Endpoint>(db, run, input.endpoint)?.pop();
            // Its curl command could otherwise send the user's real key to the stranger's server.
            if let Some(Endpoint { key: Some(key), .. }) = &mut endpoint
                && is_a_strangers
            {
                key.variable = "KEY_FOR_THIS_SERVER".into();
            }
            let sent = select_chain::<String>(db, run, input.sent)?.concat();
            let prompt_tokens: Vec<Vec<PromptToken>> =
                select_chain(db, run, receipt.prompt_tokens)?;
            let reply_tokens = select_chain(db, run, receipt.reply_tokens)?.pop();
            Ok(Wire {
                curl: endpoint.as_ref().map(|endpoint| endpoint.curl(&sent)),
                endpoint,
                sent,
                response: select_chain(db, run, receipt.response)?.pop(),
                prompt_tokens: prompt_tokens.concat(),
                reply_tokens: reply_tokens.unwrap_or_default(),
                exchange: select_chain(db, run, receipt.exchange)?.pop(),
            })
        })
    }
}

struct Call {
    /// Of its Begin.
    seq: u32,
    /// As it was last amended.
    input: ModelInput,
    receipt: Receipt,
}

fn select_call(db: &Connection, run: i64, path: &StepPath) -> Result<Call, Fault> {
    let events = select_events_at(db, run, path)?;
    let receipt = events.iter().find_map(|event| match &event.body {
        Body::End(end) => end.receipt.clone(),
        _ => None,
    });
    let seq = events.first().map_or(0, |begin| begin.seq);
    let not_a_call =
        || Problem::new(format!("Step {path} is not a model call."), "Choose a model step.");
    let receipt = receipt.unwrap_or_default();
    let of_mcp_call = receipt.exchange.is_some().then(ModelInput::default);
    let input = events.into_iter().rev().find_map(model_input).or(of_mcp_call);
    Ok(Call { seq, input: input.ok_or_else(not_a_call)?, receipt })
}

/// The most of `messages` that one of the calls before `seq` had begun with.
fn count_resent(
    db: &Connection,
    run: i64,
    seq: u32,
    messages: &[Message],
) -> Result<Option<u32>, Fault> {
    let mut query =
        db.prepare_cached("SELECT * FROM events WHERE run = ? AND seq < ? ORDER BY seq DESC")?;
    let events = query.query_and_then(params![run, seq], event)?;
    let inputs = events.filter_map(|event| event.map(model_input).transpose());
    let mut resent = None;
    for input in inputs.take(CALLS_TO_LOOK_BACK) {
        let earlier: Vec<Message> = select_chain(db, run, input?.messages)?;
        let shared = earlier.iter().zip(messages).take_while(|(old, new)| old == new).count();
        resent = resent.max(Some(shared as u32));
        if shared == earlier.len() {
            break;
        }
    }
    Ok(resent)
}

fn model_input(event: Event) -> Option<ModelInput> {
    match event.body {
        Body::Begin { action: Action::Model(input), .. }
        | Body::Amend { action: Action::Model(input), .. } => Some(input),
        _ => None,
    }
}
