use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Usage;

/// What a run has used so far. A token count or the cost is unknown if any call's is.
/// Replayed steps count with their calls and tokens, but take no time and cost nothing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Totals {
    pub model_calls: u32,
    pub tool_calls: u32,
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
    /// In US dollars.
    pub cost: Option<f64>,
    pub working_ms: f64,
    /// Questions, approvals and pauses that wait for the user.
    #[serde(default)]
    pub open_questions: u32,
    #[serde(default)]
    pub replayed_steps: u32,
    /// Steps that the user edited, or wrote in the model's seat.
    #[serde(default)]
    pub steps_by_you: u32,
    /// An imported model call has no duration, so `working_ms` means nothing.
    #[serde(default)]
    pub untimed: bool,
}

impl Default for Totals {
    fn default() -> Self {
        Self {
            model_calls: 0,
            tool_calls: 0,
            input_tokens: Some(0),
            output_tokens: Some(0),
            cost: Some(0.0),
            working_ms: 0.0,
            open_questions: 0,
            replayed_steps: 0,
            steps_by_you: 0,
            untimed: false,
        }
    }
}

impl Totals {
    pub(super) fn add_call(&mut self, usage: Usage, cost: Option<f64>) {
        self.cost = self.cost.zip(cost).map(|(sum, more)| sum + more);
        let add = |sum: Option<u64>, more: Option<u64>| sum?.checked_add(more?);
        self.input_tokens = add(self.input_tokens, usage.input_tokens);
        self.output_tokens = add(self.output_tokens, usage.output_tokens);
    }
}
