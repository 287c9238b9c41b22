//! What the host sends again of a conversation's earlier turns.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// How much of a conversation the host sends again with a follow-up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Memory {
    Off,
    #[default]
    Full,
    /// The latest turns, as many as fit.
    Trimmed,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Recall {
    pub memory: Memory,
    pub turns_sent: u32,
    /// The oldest go first.
    pub turns_left_out: u32,
    pub messages_sent: u32,
    /// The tokens that trimming had for earlier turns, by an estimate.
    pub room: Option<u64>,
}
