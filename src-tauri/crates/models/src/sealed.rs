//! Decides which of the parts that a provider wants back go into a request.

use std::borrow::Cow;

use passlight_net::{Address, Api, Preset};
use passlight_trace::{Message, Sealed};
use serde_json::json;

use crate::{Feature, Request};

/// What one server has sealed goes only to that server, and only for as long as it takes it.
pub fn messages_for<'a>(address: &Address, request: &Request<'a>) -> Cow<'a, [Message]> {
    let (server, takes_them) =
        (address.base_url(), !request.without.contains(&Feature::SealedReasoning));
    // An older log does not name the server, and many unlike ones speak Chat Completions.
    let is_its_own = |sealed: &Sealed| {
        sealed.server.as_ref().map_or(sealed.api != Api::OpenAiChat.id(), |own| *own == server)
    };
    let needs_reasoning = request.without.contains(&Feature::CallsWithoutReasoning)
        || Preset::hosted_at(address).is_some_and(|preset| preset.id == "deepseek");

    let mut messages = Cow::Borrowed(request.messages);
    for (place, message) in request.messages.iter().enumerate() {
        let kept = message.sealed.as_ref().filter(|sealed| takes_them && is_its_own(sealed));
        let lacks_reasoning = kept.is_none_or(|sealed| sealed.parts["reasoning_content"].is_null());
        if needs_reasoning && lacks_reasoning && !message.tool_calls.is_empty() {
            let parts = json!({"reasoning_content": ""});
            messages.to_mut()[place].sealed = crate::apis::common::seal(Api::OpenAiChat, parts);
        } else if kept.is_none() && message.sealed.is_some() {
            messages.to_mut()[place].sealed = None;
        }
    }
    messages
}
