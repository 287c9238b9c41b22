//! How much a local model may read and write, and how much help it gets.

use super::machine;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Size {
    /// SmolLM2. It would write until the context is full if it lost its way.
    Small,
    /// SmolLM3. It reasons only if its system prompt says `/think`, since that takes minutes on a CPU.
    Medium,
    /// Any other. It may reason at length before it answers.
    Usual,
}

impl Size {
    /// A token of context costs about 0.2 MB of memory, and with SmolLM3 0.07 MB.
    pub fn context_tokens(self) -> u32 {
        match self {
            Self::Small => 4096,
            Self::Medium => 12_288,
            Self::Usual => 8192,
        }
    }

    pub fn longest_reply(self) -> usize {
        match self {
            Self::Small => 512,
            Self::Medium => 2048,
            Self::Usual => 4096,
        }
    }

    pub fn needs_examples(self) -> bool {
        self != Self::Usual
    }

    pub fn reasons_unasked(self) -> bool {
        self == Self::Usual
    }

    pub fn memory_to_run(self, file_bytes: u64) -> u64 {
        match self {
            // Their contexts are known to take less than their weights.
            Self::Small | Self::Medium => file_bytes * 7 / 4,
            Self::Usual => machine::memory_to_run(file_bytes),
        }
    }
}
