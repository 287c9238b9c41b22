//! A fork of a Codex session begins with a copy of its parent's log, stamped with the time of the fork.

use serde_json::Value;

use crate::json::Loose;

/// In microseconds. A copy is written in one go, and no model answers this quickly.
const LONGEST_GAP: i64 = 250_000;

#[derive(Default)]
pub struct ParentsHistory {
    lines: u64,
    is_open: bool,
    /// In milliseconds since 1970.
    forked_at: Option<u64>,
    /// Whether the latest turn was begun before the fork, if its id tells.
    is_an_old_turn: Option<bool>,
    latest: Option<i64>,
}

impl ParentsHistory {
    /// Is asked about each line in order.
    pub fn holds(&mut self, line: &Value) -> bool {
        let (payload, time) = (&line["payload"], line["timestamp"].time());
        self.lines += 1;
        if self.lines == 1 {
            self.is_open =
                payload["forked_from_id"].is_string() || payload["source"]["subagent"].is_object();
            self.forked_at = minted_at(&payload["id"]);
            return false;
        }
        if let Some((began, forked)) = minted_at(&payload["turn_id"]).zip(self.forked_at) {
            self.is_an_old_turn = Some(began < forked);
        }
        let gap = time.map(|time| time - self.latest.replace(time).unwrap_or(time));
        self.is_open &= self.is_an_old_turn.unwrap_or(gap.is_some_and(|gap| gap <= LONGEST_GAP));
        self.is_open
    }
}

/// A UUID of version 7 begins with the time at which it was made.
fn minted_at(id: &Value) -> Option<u64> {
    let digits = id.word().replace('-', "");
    let time =
        digits.get(..12).filter(|_| digits.len() == 32 && digits.get(12..13) == Some("7"))?;
    u64::from_str_radix(time, 16).ok()
}
