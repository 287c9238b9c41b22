//! Turns the bulky parts of a live run's model calls into blobs.

use std::collections::HashSet;

use serde_json::Value;

use super::Recording;
use crate::{
    Blob, Chain, Endpoint, Hash, Message, ModelInput, Piece, PromptToken, Receipt, Received,
    ToolProtocol, ToolSpec, Wish,
};

/// A model call's input in full, before it is reduced to hashes.
pub struct ModelRequest<'a> {
    pub wish: Wish<'a>,
    /// The wish's stack and schema, as they were fitted to the model.
    pub messages: &'a [Message],
    pub schema: Option<&'a Value>,
    pub protocol: Option<ToolProtocol>,
    /// The request as sent, in pieces of which the next request repeats most.
    pub sent: &'a [Piece],
    pub endpoint: Option<Endpoint>,
    pub context_tokens: Option<u64>,
}

#[derive(Default)]
pub struct Chains {
    /// To be committed with the next event.
    pub new_blobs: Vec<Blob>,
    messages: Chain<Message>,
    stack: Chain<Message>,
    tools: Chain<ToolSpec>,
    schema: Chain<Value>,
    form: Chain<Value>,
    sent: Chain<Piece>,
    endpoint: Chain<Endpoint>,
    prompt_tokens: Chain<Vec<PromptToken>>,
    /// Those that have been copied from a parent.
    adopted: HashSet<Hash>,
}

impl Chains {
    pub fn model_input(&mut self, request: &ModelRequest) -> serde_json::Result<ModelInput> {
        let (ModelRequest { wish, messages, .. }, blobs) = (request, &mut self.new_blobs);
        let is_fitted = !std::ptr::eq(*messages, wish.stack) && *messages != wish.stack;
        let native_tools =
            wish.tools.iter().filter(|_| request.protocol == Some(ToolProtocol::Native));
        let bytes = messages.iter().map(Message::bytes).chain(native_tools.map(ToolSpec::bytes));
        Ok(ModelInput {
            message_count: messages.len() as u32,
            protocol: request.protocol,
            messages: self.messages.link(messages, blobs)?,
            tools: self.tools.link(wish.tools, blobs)?,
            schema: self.schema.link(request.schema.cloned().as_slice(), blobs)?,
            sent: self.sent.link(request.sent, blobs)?,
            endpoint: self.endpoint.link(request.endpoint.as_slice(), blobs)?,
            stack: if is_fitted { self.stack.link(wish.stack, blobs)? } else { None },
            form: self.form.link(wish.schema.cloned().as_slice(), blobs)?,
            digest: Some(wish.digest()),
            context_tokens: request.context_tokens,
            bytes: Some(bytes.sum::<usize>() as u64),
        })
    }

    /// It mostly begins with what the last call was sent.
    pub fn last_stack(&mut self, stack: &[Message]) -> serde_json::Result<Option<Hash>> {
        self.messages.link(stack, &mut self.new_blobs)
    }

    pub fn receipt(&mut self, received: Received) -> serde_json::Result<Receipt> {
        let (Received { response, prompt_tokens, reply_tokens, exchange, timing }, blobs) =
            (received, &mut self.new_blobs);
        let reply_tokens = Some(reply_tokens).filter(|tokens| !tokens.is_empty());
        Ok(Receipt {
            response: Chain::default().link(response.as_slice(), blobs)?,
            prompt_tokens: self.prompt_tokens.link(&prompt_tokens, blobs)?,
            reply_tokens: Chain::default().link(reply_tokens.as_slice(), blobs)?,
            exchange: Chain::default().link(exchange.as_slice(), blobs)?,
            timing,
        })
    }

    /// Copies the links of a parent's chain that this run does not have yet.
    pub fn adopt<'a>(&mut self, parent: &'a Recording, mut head: Option<&'a Hash>) {
        while let Some(blob) = head.and_then(|hash| parent.blob(hash))
            && self.adopted.insert(blob.hash.clone())
        {
            self.new_blobs.push(blob.clone());
            head = blob.previous.as_ref();
        }
    }
}
