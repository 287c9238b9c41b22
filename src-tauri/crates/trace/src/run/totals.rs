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
    /// These three add up the calls for which they are known, so the run used at least this much.
    /// `None` if they are known for no call.
    #[serde(default)]
    pub known_input_tokens: Option<u64>,
    #[serde(default)]
    pub known_output_tokens: Option<u64>,
    #[serde(default)]
    pub known_cost: Option<f64>,
    pub working_ms: f64,
    /// The part of an imported run's time that none of its steps covers.
    #[serde(default)]
    pub unaccounted_ms: f64,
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
            known_input_tokens: None,
            known_output_tokens: None,
            known_cost: None,
            working_ms: 0.0,
            unaccounted_ms: 0.0,
            open_questions: 0,
            replayed_steps: 0,
            steps_by_you: 0,
            untimed: false,
        }
    }
}

impl Totals {
    pub(crate) fn add_call(&mut self, usage: Usage, cost: Option<f64>) {
        self.cost = self.cost.zip(cost).map(|(sum, more)| sum + more);
        let add = |sum: Option<u64>, more: Option<u64>| sum?.checked_add(more?);
        self.input_tokens = add(self.input_tokens, usage.input_tokens);
        self.output_tokens = add(self.output_tokens, usage.output_tokens);
        let add_known = |sum, more| add(sum, more).or(sum).or(more);
        self.known_input_tokens = add_known(self.known_input_tokens, usage.input_tokens);
        self.known_output_tokens = add_known(self.known_output_tokens, usage.output_tokens);
        self.known_cost = self.known_cost.into_iter().chain(cost).reduce(|sum, more| sum + more);
    }

    /// Input tokens, output tokens and cost: each the total, or else the part that is known.
    pub fn at_least(&self) -> (Option<u64>, Option<u64>, Option<f64>) {
        (
            self.input_tokens.or(self.known_input_tokens),
            self.output_tokens.or(self.known_output_tokens),
            self.cost.or(self.known_cost),
        )
    }

    /// Takes the known parts from `counted`, for totals that were stored without them.
    pub(crate) fn with_known_parts_of(self, counted: Self) -> Self {
        let Self { known_input_tokens, known_output_tokens, known_cost, .. } = counted;
        Self { known_input_tokens, known_output_tokens, known_cost, ..self }
    }
}
