//! The ways in which the host can help a model. None knows a right answer, or chooses a tool.

use serde::{Deserialize, Serialize};
use strum::VariantArray;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Aid {
    State,
    Repeats,
    Sources,
    Claims,
}

impl Aid {
    pub const NAMES: [&str; 4] = ["state", "repeats", "sources", "claims"];

    /// Also the name of its steps.
    pub fn title(self) -> &'static str {
        match self {
            Self::State => "Shows the state",
            Self::Repeats => "Points out a repeat",
            Self::Sources => "Checks the source",
            Self::Claims => "Checks the claim",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::State => "The host puts what the lane has built so far before each prompt.",
            Self::Repeats => "The host says so when the model makes the same call again.",
            Self::Sources => {
                "The host refuses or corrects a call whose values do not agree with your words."
            }
            Self::Claims => "The host sends an answer back once if it disagrees with the result.",
        }
    }

    pub fn of_step(name: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|aid| aid.title() == name)
    }
}
