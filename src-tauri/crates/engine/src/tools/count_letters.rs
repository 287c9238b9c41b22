//! The tool of the usual worked examples. It belongs to no scenario.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Environment, Reach, Tool};

/// Counts the letters of a word.
#[derive(Deserialize, JsonSchema)]
pub struct CountLetters {
    word: String,
}

impl Tool for CountLetters {
    const NAME: &str = "count_letters";
    const REACH: Reach = Reach::Computes;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        Ok(self.word.chars().count())
    }
}
