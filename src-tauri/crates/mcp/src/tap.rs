//! Keeps what passes to and from a server, without its secrets.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use passlight_trace::{McpExchange, McpLine, McpLineKind, lock};
use serde_json::Value;

const LONGEST_LINE: usize = 64_000;
const MOST_LINES: usize = 300;
/// Beyond so many lines only messages are kept, so that no chatter crowds out the answer.
const MOST_NOISE: usize = 60;
const LAST_WORDS: usize = 3;

#[derive(Clone, Default)]
pub struct Tap(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    exchange: McpExchange,
    last_words: VecDeque<String>,
    secrets: Vec<String>,
}

impl Tap {
    pub fn hide(&self, secrets: &[String]) {
        let in_json =
            |secret: &String| Value::from(secret.as_str()).to_string().trim_matches('"').to_owned();
        lock(&self.0).secrets =
            secrets.iter().flat_map(|secret| [secret.clone(), in_json(secret)]).collect();
    }

    pub fn without_secrets(&self, text: &str) -> String {
        lock(&self.0)
            .secrets
            .iter()
            .fold(text.into(), |text, secret| text.replace(secret, "[secret]"))
    }

    pub fn value_without_secrets(&self, value: Value) -> Value {
        match value {
            Value::String(text) => self.without_secrets(&text).into(),
            Value::Array(items) => {
                items.into_iter().map(|item| self.value_without_secrets(item)).collect()
            }
            Value::Object(fields) => fields
                .into_iter()
                .map(|(name, field)| {
                    (self.without_secrets(&name), self.value_without_secrets(field))
                })
                .collect(),
            other => other,
        }
    }

    pub fn add(&self, kind: McpLineKind, text: &str) {
        let text = self.without_secrets(text);
        let Kept { exchange, last_words, .. } = &mut *lock(&self.0);
        let is_noise = matches!(kind, McpLineKind::Junk | McpLineKind::Log);
        if is_noise {
            last_words.push_back(text.chars().take(200).collect());
            last_words.drain(..last_words.len().saturating_sub(LAST_WORDS));
        }
        if exchange.lines.len() >= if is_noise { MOST_NOISE } else { MOST_LINES } {
            exchange.lines_left_out += 1;
            return;
        }
        let (kept, rest) = text.split_at(text.floor_char_boundary(LONGEST_LINE));
        exchange.lines.push(McpLine { kind, text: kept.into(), bytes_left_out: rest.len() as u64 });
    }

    /// The last that the server said outside the protocol, which often tells why it failed.
    pub fn last_words(&self) -> String {
        lock(&self.0).last_words.iter().join(" ")
    }

    /// All since the last time.
    pub fn take(&self) -> McpExchange {
        let mut kept = lock(&self.0);
        kept.last_words.clear();
        std::mem::take(&mut kept.exchange)
    }
}
