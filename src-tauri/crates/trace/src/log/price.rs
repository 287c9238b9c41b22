use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Usage;

/// US dollars for a million tokens.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub input: f64,
    /// `None` charges cached tokens like any others.
    pub cached_input: Option<f64>,
    pub output: f64,
    /// When it was noted, as YYYY-MM-DD. `None` for a local model, which is always free.
    pub date: Option<String>,
}

impl Price {
    pub const FREE: Self = Self { input: 0.0, cached_input: None, output: 0.0, date: None };

    /// In US dollars. `None` if a count that matters is unknown.
    pub fn of(&self, usage: Usage) -> Option<f64> {
        let cached_input = self.cached_input.unwrap_or(self.input);
        if [self.input, cached_input, self.output] == [0.0; 3] {
            return Some(0.0);
        }
        let (input, output) = (usage.input_tokens?, usage.output_tokens?);
        let cached = usage.cached_tokens.unwrap_or(0).min(input);
        let millionths = (input - cached) as f64 * self.input
            + cached as f64 * cached_input
            + output as f64 * self.output;
        Some(millionths / 1e6)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cached_tokens_are_charged_once_at_their_own_rate() {
        let price = Price { input: 2.0, cached_input: Some(0.5), output: 10.0, date: None };
        let usage =
            Usage { input_tokens: Some(1000), cached_tokens: Some(400), output_tokens: Some(100) };
        assert_eq!(price.of(usage), Some(0.0024));
        assert_eq!(Price { cached_input: None, ..price.clone() }.of(usage), Some(0.003));
        assert_eq!(price.of(Usage { output_tokens: None, ..usage }), None);
        assert_eq!(Price::FREE.of(Usage::default()), Some(0.0));
    }
}
