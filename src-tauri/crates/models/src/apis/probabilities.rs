//! Reads token probabilities, which every API that has them gives as natural logarithms.

use passlight_trace::{Alternative, ReplyToken};
use serde_json::Value;

use crate::json::{list, text};

/// How many of the likeliest tokens are asked for at each place.
pub const LIKELIEST: usize = 5;

/// A list in OpenAI's shape, which Ollama has too.
pub fn of_openai(tokens: &Value) -> impl Iterator<Item = ReplyToken> {
    list(tokens).iter().map(|chosen| token(chosen, &chosen["top_logprobs"], "logprob"))
}

pub fn of_gemini(result: &Value) -> impl Iterator<Item = ReplyToken> {
    list(&result["chosenCandidates"]).iter().enumerate().map(|(place, chosen)| {
        token(chosen, &result["topCandidates"][place]["candidates"], "logProbability")
    })
}

fn token(chosen: &Value, likeliest: &Value, field: &str) -> ReplyToken {
    let probability = |token: &Value| Some(token[field].as_f64()?.exp().min(1.0) as f32);
    let others = list(likeliest).iter().filter(|other| other["token"] != chosen["token"]);
    let alternative =
        |other: &Value| Some(Alternative(text(&other["token"]).into(), probability(other)?, false));
    let mut alternatives: Vec<Alternative> =
        others.filter_map(alternative).take(LIKELIEST).collect();
    alternatives.sort_by(|one, other| other.1.total_cmp(&one.1));
    let text = text(&chosen["token"]).into();
    ReplyToken { text, probability: probability(chosen), choice: None, alternatives }
}
