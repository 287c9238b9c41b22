//! What the user types while Claude works waits in a queue, and is logged in one of three ways.

use std::collections::{HashSet, VecDeque};

use passlight_trace::Role;
use serde_json::{Value, json};

use super::line::{Line, message_in};
use crate::json::Loose;
use crate::messages;

const TAKEN: &str = "taken-from-queue";

#[derive(Default)]
pub struct Queue(VecDeque<Value>);

impl Queue {
    /// Returns a line for a message that was handed to the model in the middle of its turn.
    pub fn follow(&mut self, record: &Value) -> Option<Value> {
        let named = self.0.iter().position(|typed| *typed == record["content"]);
        match record["operation"].word() {
            "enqueue" => self.0.push_back(record["content"].clone()),
            // It begins the next turn, and has a line of its own.
            "dequeue" => _ = self.0.remove(named.unwrap_or(0)),
            // The user took them back to edit them.
            "popAll" => self.0.clear(),
            "remove" => {
                let typed = self.0.remove(named.unwrap_or(0)).filter(|typed| !typed.is_null())?;
                let message = json!({"role": "user", "content": typed});
                return Some(
                    json!({"type": TAKEN, "timestamp": record["timestamp"], "message": message}),
                );
            }
            _ => {}
        }
        None
    }

    /// Newer versions also log such a message as an attachment, or as a line like any other.
    pub fn drop_repeats(lines: &mut Vec<Line>) {
        let words = |record: &Value| {
            let said = messages::messages(&message_in(record), Role::User).pop();
            said.filter(|it| it.role == Role::User).map(|it| it.text)
        };
        let mut repeats = HashSet::new();
        for (place, line) in lines.iter().enumerate().filter(|(_, it)| it.record["type"] == TAKEN) {
            let is_before_a_reply = |it: &&Line| it.record["type"] != "assistant";
            let earlier = lines[..place].iter().rev().take_while(is_before_a_reply);
            let earlier = earlier.filter(|it| it.record["type"] == "attachment");
            let mut near = lines[place + 1..].iter().take_while(is_before_a_reply).chain(earlier);
            if near.any(|it| it.record["type"] != TAKEN && words(&it.record) == words(&line.record))
            {
                repeats.insert(place);
            }
        }
        let mut places = 0..;
        lines.retain(|_| places.next().is_none_or(|place| !repeats.contains(&place)));
    }
}
