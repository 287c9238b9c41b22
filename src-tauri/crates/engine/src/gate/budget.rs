//! Counts the tokens that a run has used, for its budget.

use passlight_models::estimate_tokens;
use passlight_trace::Reply;

#[derive(Default)]
pub struct Spending {
    pub tokens: u64,
    has_estimated: bool,
}

impl Spending {
    /// A budget must hold even if the server gives no counts. Returns a note the first time it does not.
    pub fn add(&mut self, sent: &[String], reply: &Reply) -> Option<String> {
        let (input, output) = (reply.usage.input_tokens, reply.usage.output_tokens);
        let written = || {
            let calls = reply.tool_calls.iter().map(|call| call.arguments.to_string().len());
            reply.text.len() + reply.reasoning.len() + calls.sum::<usize>()
        };
        let is_estimate = input.is_none() || output.is_none();
        let input = input.unwrap_or_else(|| estimate_tokens(sent.iter().map(String::len).sum()));
        let output = output.unwrap_or_else(|| estimate_tokens(written()));
        self.tokens = self.tokens.saturating_add(input).saturating_add(output);
        (is_estimate && !std::mem::replace(&mut self.has_estimated, true)).then(|| {
            "The server gave no token counts, so the budget goes by an estimate from the text's length.".into()
        })
    }
}
