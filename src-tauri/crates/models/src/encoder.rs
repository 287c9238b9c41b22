//! Writes a request's JSON in pieces, one for each entry of its message list.
//!
//! An agent sends its whole stack again on every pass, so what was written last time is kept.

use passlight_trace::{Message, Piece, Role};

use crate::Request;
use crate::apis::Adapter;

/// Lanes and sub-agents that share a model take turns with their stacks.
const STACKS_TO_KEEP: usize = 8;

/// Some messages in a row, and their entries.
struct Round {
    messages: Vec<Message>,
    pieces: Vec<Piece>,
}

/// The stacks that were written last, the latest first.
#[derive(Default)]
pub struct Encoder(Vec<Vec<Round>>);

impl Encoder {
    /// The messages come last, so the next pass repeats every piece but the closing brackets.
    pub fn encode(&mut self, adapter: &dyn Adapter, model: &str, request: &Request) -> Vec<Piece> {
        let mut opening = adapter.body(model, request).to_string();
        let closing = opening.split_off(opening.len() - "]}".len());
        let rounds: Vec<&[Message]> =
            request.messages.chunk_by(|last, next| !begins_a_round(last, next)).collect();

        let mut stack = self.take_beginning_of(&rounds);
        let (mut pieces, mut written) = (vec![Piece::from(opening)], 0);
        for (number, messages) in rounds.into_iter().enumerate() {
            if number == stack.len() {
                let entries =
                    adapter.entries(&request.messages[..written + messages.len()], written);
                let comma = |place| if pieces.len() + place == 1 { "" } else { "," };
                let new = (0..)
                    .zip(entries)
                    .map(|(place, entry)| format!("{}{entry}", comma(place)).into());
                stack.push(Round { messages: messages.to_vec(), pieces: new.collect() });
            }
            pieces.extend_from_slice(&stack[number].pieces);
            written += messages.len();
        }
        self.0.insert(0, stack);
        self.0.truncate(STACKS_TO_KEEP);
        pieces.push(closing.into());
        pieces
    }

    fn take_beginning_of(&mut self, rounds: &[&[Message]]) -> Vec<Round> {
        let shared = |stack: &Vec<Round>| {
            stack.iter().zip(rounds).take_while(|(old, new)| old.messages == **new).count()
        };
        let Some((length @ 1.., place)) = self.0.iter().map(shared).zip(0..).max() else {
            return Vec::new();
        };
        let mut stack = self.0.remove(place);
        stack.truncate(length);
        stack
    }
}

/// Some APIs join neighbours of one side into one entry, and leave out blank messages.
/// None joins what the model says with what was said to it.
fn begins_a_round(last: &Message, next: &Message) -> bool {
    let has_words = |message: &Message| !message.text.trim().is_empty();
    (last.role == Role::Tool || (last.role == Role::User && has_words(last)))
        && next.role == Role::Assistant
        && (has_words(next) || !next.tool_calls.is_empty())
}

#[cfg(test)]
mod tests {
    use passlight_trace::{Reply, ToolCall};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::{Value, json};

    use super::*;
    use passlight_net::Api;

    fn message() -> impl Strategy<Value = Message> {
        (0..5, "( |a|b)?", "[xy]").prop_map(|(kind, text, id)| {
            let call = ToolCall { name: format!("tool_{id}"), id, arguments: json!({"n": 1}) };
            match kind {
                0 => Message::system(text),
                1 => Message::user(text),
                2 => Message::assistant(text),
                3 => Reply { text, tool_calls: vec![call], ..Reply::default() }.to_message(),
                _ => Message::tool_result(&call, text),
            }
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

        #[test]
        fn what_was_written_before_changes_no_request(
            changes in prop::collection::vec((0..12usize, prop::collection::vec(message(), 0..8)), 1..6)
        ) {
            for adapter in Api::ALL.map(crate::apis::adapter_for) {
                let (mut encoder, mut messages) = (Encoder::default(), Vec::new());
                for (kept, more) in &changes {
                    messages.truncate(*kept);
                    messages.extend_from_slice(more);
                    let request = Request { messages: &messages, ..Request::default() };
                    let sent: Value = serde_json::from_str(&encoder.encode(adapter, "m", &request).concat())?;
                    let list = sent.as_object().unwrap().values().next_back().unwrap();
                    prop_assert_eq!(list, &json!(adapter.entries(&messages, 0)));
                }
            }
        }
    }
}
