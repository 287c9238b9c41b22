//! A mood is of use to a program only as a word that an `if` can compare. So this judge is that `if`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::judge::{Evidence, Question, same};

const LONGEST_SHOWN: usize = 40;

/// The mood of the message.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Label {
    /// How its writer feels.
    mood: Mood,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Mood {
    Happy,
    Sad,
    Neutral,
}

pub fn question(label: Label) -> Question {
    let expected = format!("{:?}", label.mood).to_lowercase();
    Box::new(move |Evidence { reply, .. }| {
        // As much tidying as any programmer would do first.
        let mut word = reply.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        if let Some((end, _)) = word.char_indices().nth(LONGEST_SHOWN) {
            word = format!("{}…", &word[..end]);
        }
        same("Word for the if", &expected, Some(word).filter(|word| !word.is_empty()))
    })
}
