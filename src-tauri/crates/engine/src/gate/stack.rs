//! Memory. A model has none, so a follow-up works only if the host sends the earlier turns again.

use std::ops::{Deref, DerefMut};

use passlight_models::estimate_tokens;
use passlight_trace::{Action, Author, Memory, Message, Problem, Recall, Role, lock};
use serde_json::json;

use super::{Context, Gate, Stop};
use crate::Briefing;

/// What trimming keeps if the model's context is unknown and the user has set no size.
const USUAL_ROOM: u64 = 4000;

/// The messages that a bot sends. What this turn adds is kept for the next one.
pub struct Stack<'a> {
    gate: &'a Gate<'a>,
    thread: String,
    messages: Vec<Message>,
    turn_starts_at: usize,
}

impl<'a> Context<'a> {
    /// A new stack: the system prompt, worked examples if this model needs them, earlier turns, then `first`.
    pub async fn stack(&self, briefing: &Briefing, mut first: Message) -> Result<Stack<'a>, Stop> {
        let gate = self.gate;
        let mut messages = vec![briefing.system_message(&gate.setup)];
        if gate.model()?.profile().needs_examples {
            let examples = briefing.examples(gate.scenario, &self.toolbox, self.switches()).await;
            messages.extend(examples.map_err(|reason| {
                Problem::new(
                    format!("A worked example of {} fails: {reason}", briefing.id),
                    "Correct it.",
                )
            })?);
        }
        if briefing.show_files {
            first = Message::from_host(lock(&gate.environment.workspace).listing() + &first.text);
        }
        if gate.setup.turn > 0 {
            let fixed = tokens_in(&messages) + estimate_tokens(first.text.len());
            messages.extend(self.recall(&briefing.id, fixed)?);
        }
        let turn_starts_at = messages.len();
        messages.push(first);
        Ok(Stack { gate, thread: briefing.id.clone(), messages, turn_starts_at })
    }

    /// `fixed` is the tokens that are sent anyway.
    fn recall(&self, thread: &str, fixed: u64) -> Result<Vec<Message>, Stop> {
        let turns = self.gate.legacy.threads.get(thread).map(Vec::as_slice).unwrap_or_default();
        let memory = self.switches().memory;
        let room = (memory == Memory::Trimmed).then(|| self.room_for_turns(fixed)).transpose()?;
        // Only whole turns go, so that no call is parted from its result.
        let left_out = match (memory, room) {
            (Memory::Off, _) => turns.len(),
            (_, None) => 0,
            (_, Some(room)) => (0..turns.len())
                .take_while(|&from| tokens_in(&turns[from..].concat()) > room)
                .count(),
        };
        let sent = turns[left_out..].concat();
        lock(&self.gate.references).recall(&self.gate.legacy.results, &sent);
        let recall = Recall {
            memory,
            turns_sent: (turns.len() - left_out) as u32,
            turns_left_out: left_out as u32,
            messages_sent: sent.len() as u32,
            room,
        };
        self.show("Memory", Action::Recall(recall))?;
        Ok(sent)
    }

    fn room_for_turns(&self, fixed: u64) -> Result<u64, Stop> {
        let tools = estimate_tokens(json!(self.tools()).to_string().len());
        // A quarter stays free for this turn's own work, and because the counts are estimates.
        let by_context = self
            .gate
            .model()?
            .profile()
            .input_room
            .map(|all| (all * 3 / 4).saturating_sub(fixed + tools));
        Ok(self.gate.setup.memory_tokens.or(by_context).unwrap_or(USUAL_ROOM))
    }
}

fn tokens_in(messages: &[Message]) -> u64 {
    let bytes = |message: &Message| {
        let calls = message
            .tool_calls
            .iter()
            .map(|call| call.name.len() + call.arguments.to_string().len());
        message.text.len() + message.reasoning.len() + calls.sum::<usize>()
    };
    estimate_tokens(messages.iter().map(bytes).sum())
}

impl Deref for Stack<'_> {
    type Target = Vec<Message>;

    fn deref(&self) -> &Vec<Message> {
        &self.messages
    }
}

impl DerefMut for Stack<'_> {
    fn deref_mut(&mut self) -> &mut Vec<Message> {
        &mut self.messages
    }
}

impl Drop for Stack<'_> {
    fn drop(&mut self) {
        // Some models refuse two user messages in a row.
        if self.last().is_some_and(|last| last.role == Role::User) {
            self.push(Message::new(
                Role::Assistant,
                Author::Host,
                "(The run ended before a reply.)",
            ));
        }
        // If the log cannot be written, the run's next write reports it.
        lock(&self.gate.recorder)
            .keep_turn(&self.thread, &self.messages[self.turn_starts_at..])
            .ok();
    }
}
