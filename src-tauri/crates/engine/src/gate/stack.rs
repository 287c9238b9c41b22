//! Memory. A model has none, so a follow-up works only if the host sends the earlier turns again.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use passlight_models::{Model, estimate_tokens};
use passlight_trace::{Action, Aid, Author, Memory, Message, Problem, Recall, Role, lock};
use serde_json::json;
use tokio::sync::OnceCell;

use super::{Briefing, Context, Gate, Stop};

/// What trimming keeps if the model's context is unknown and the user has set no size.
const USUAL_ROOM: u64 = 4000;

/// The messages that a bot sends. What this turn adds is kept for the next one.
pub struct Stack<'a> {
    gate: &'a Gate<'a>,
    thread: String,
    messages: Vec<Message>,
    turn_starts_at: usize,
}

/// Only small models need them. So they are kept off the bot's stack, which is then the same for any model.
pub struct Examples {
    briefing: Briefing,
    written: OnceCell<Vec<Message>>,
}

impl<'a> Context<'a> {
    /// A new stack: the system prompt, earlier turns, then `first`.
    #[track_caller]
    pub fn stack(
        &self,
        briefing: &Briefing,
        mut first: Message,
    ) -> impl Future<Output = Result<Stack<'a>, Stop>> {
        self.mark_line();
        async move {
            let gate = self.gate;
            let mut messages = vec![briefing.system_message(&gate.setup)];
            let examples = Examples { briefing: briefing.clone(), written: OnceCell::new() };
            *lock(&self.examples) = Some(Arc::new(examples));
            if briefing.show_files {
                first =
                    Message::from_host(lock(&gate.environment.workspace).listing() + &first.text);
            }
            self.show_state_before(&mut first)?;
            if gate.setup.turn > 0 {
                let fixed = tokens_in(&messages) + estimate_tokens(first.text.len());
                messages.extend(self.recall(&briefing.id, fixed).await?);
            }
            let turn_starts_at = messages.len();
            messages.push(first);
            Ok(Stack { gate, thread: briefing.id.clone(), messages, turn_starts_at })
        }
    }

    /// The worked examples that go after the system prompt, if this model needs any.
    pub(super) async fn examples_for(&self, model: &dyn Model) -> Result<Vec<Message>, Problem> {
        let gets_them = self.switches().examples.unwrap_or_else(|| model.profile().needs_examples);
        let examples = lock(&self.examples).clone().filter(|_| gets_them);
        let Some((Examples { briefing, written }, tutor)) =
            examples.as_deref().zip(self.gate.tutor)
        else {
            return Ok(Vec::new());
        };
        let write =
            || tutor.examples(briefing, &self.toolbox, self.switches(), self.has(Aid::State));
        written.get_or_try_init(write).await.cloned().map_err(|reason| {
            Problem::new(
                format!("A worked example of {} fails: {reason}", briefing.id),
                "Correct it.",
            )
        })
    }

    /// `fixed` is the tokens that are sent anyway.
    async fn recall(&self, thread: &str, fixed: u64) -> Result<Vec<Message>, Stop> {
        let turns = self.gate.legacy.threads.get(thread).map(Vec::as_slice).unwrap_or_default();
        let memory = self.switches().memory;
        let room =
            if memory == Memory::Trimmed { Some(self.room_for_turns(fixed).await?) } else { None };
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

    async fn room_for_turns(&self, fixed: u64) -> Result<u64, Stop> {
        let parents =
            self.gate.replay.at(&self.next_path()).and_then(|parents| match &parents.step.action {
                Action::Recall(recall) => recall.room,
                _ => None,
            });
        if let Some(room) = parents.or(self.gate.setup.memory_tokens) {
            return Ok(room);
        }
        let model = self.gate.model_in(&self.gate.seat()).await?;
        let examples = tokens_in(&self.examples_for(&*model).await?);
        let tools = estimate_tokens(json!(self.tools()).to_string().len());
        // A quarter stays free for this turn's own work, and because the counts are estimates.
        let left_of = |all: u64| (all * 3 / 4).saturating_sub(fixed + examples + tools);
        Ok(model.profile().input_room.map_or(USUAL_ROOM, left_of))
    }
}

fn tokens_in(messages: &[Message]) -> u64 {
    estimate_tokens(messages.iter().map(Message::bytes).sum())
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
        // The user's edits of this turn last, unless they reach into the earlier ones.
        let (own, start) = (self.messages.as_slice(), self.turn_starts_at);
        let edited = lock(&self.gate.rewrites).apply(own);
        let is_intact = edited.first().is_some_and(|first| first.role == Role::System)
            && edited.get(1..start) == own.get(1..start);
        let stack = if is_intact { &edited } else { own };
        // If the log cannot be written, the run's next write reports it.
        lock(&self.gate.recorder).keep_turn(&self.thread, stack, start).ok();
    }
}
