//! Worked examples for an agent whose scenario has none.
//!
//! A small model that has never seen an agent stop goes on calling tools for ever. These show it
//! how to call and how to answer, on a task and with a tool that are no scenario's.

use serde_json::json;

use crate::gate::example::{Example, Move};
use crate::tools::Tool;
use crate::tools::count_letters::CountLetters;

pub fn usual_examples() -> Vec<Example> {
    let count = |thought: &str, word: &str| Move::Call {
        thought: thought.into(),
        tool: CountLetters::NAME.into(),
        arguments: json!({"word": word}),
        fails: false,
    };
    let example = |prompt: &str, calls, reply: &str| Example {
        prompt: prompt.into(),
        calls,
        thought: "The results answer the question, so I am done.".into(),
        reply: reply.into(),
        ..Example::default()
    };
    vec![
        example(
            "Which is longer, sky or river?",
            vec![
                count("First I need the length of sky.", "sky"),
                count("I have that. Next I need the length of river.", "river"),
            ],
            "River is longer, with 5 letters.",
        ),
        example(
            "How many letters has garden?",
            vec![count("I need the length of garden.", "garden")],
            "It has 6 letters.",
        ),
    ]
}
