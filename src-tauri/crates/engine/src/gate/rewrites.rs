//! The user's edits of a stack. A bot keeps its own messages, so the gate swaps in the edited ones at each call.

use std::borrow::Cow;

use passlight_trace::{Author, Message, Role};

#[derive(Default)]
pub struct Rewrites {
    /// Each holds a stack, and what the user made of it.
    all: Vec<(Vec<Message>, Vec<Message>)>,
    /// The right answer is that of the prompt as it was.
    pub has_changed_the_prompt: bool,
}

impl Rewrites {
    /// Returns the stack as it is from now on.
    pub fn add(&mut self, old: &[Message], edited: Vec<Message>) -> Vec<Message> {
        let new: Vec<Message> =
            edited.into_iter().map(|message| with_its_author(message, old)).collect();
        let is_gone = |message: &Message| message.author == Author::You && !new.contains(message);
        let users = |stack: &[Message]| stack.iter().filter(|it| it.role == Role::User).count();
        self.has_changed_the_prompt |= old.iter().any(is_gone) || users(&new) > users(old);
        self.all.push((old.to_vec(), new.clone()));
        new
    }

    /// An edit holds for every stack that has grown from the edited one.
    pub fn apply<'a>(&self, stack: &'a [Message]) -> Cow<'a, [Message]> {
        let mut stack = Cow::Borrowed(stack);
        for (old, new) in &self.all {
            if let Some(since) = stack.strip_prefix(old.as_slice()) {
                stack = [new, since].concat().into();
            }
        }
        stack
    }
}

/// A changed message is the user's, and loses the model's exact words and signatures, which would win over it.
fn with_its_author(message: Message, old: &[Message]) -> Message {
    fn words(it: &Message) -> impl PartialEq {
        (it.role, &it.text, &it.reasoning, &it.tool_calls, &it.call_id)
    }
    match old.iter().find(|other| words(other) == words(&message)) {
        Some(unchanged) => unchanged.clone(),
        None => Message { author: Author::You, raw: None, sealed: None, example: false, ..message },
    }
}
