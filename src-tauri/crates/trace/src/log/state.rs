//! What a lane has built with its tools, such as an itinerary. It lasts from turn to turn.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::StepPath;

/// The log holds how it is shown too, so that a run can be read without its scenario.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct State {
    /// As the tools keep it.
    pub value: Value,
    /// For programs. `None` while nothing is built.
    pub result: Option<Value>,
    pub sheet: Sheet,
}

/// A state as a table for people.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Sheet {
    pub rows: Vec<SheetRow>,
    pub total: Option<String>,
    pub budget: Option<Budget>,
    pub notes: Vec<String>,
    /// All of it as plain text, to be copied.
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Budget {
    pub amount: String,
    /// The total, divided by the budget.
    pub share: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct SheetRow {
    /// Names the same row in every turn.
    pub key: String,
    /// The heading that it stands under, if any.
    pub section: String,
    /// Such as a date.
    pub label: String,
    pub title: String,
    pub detail: String,
    pub amount: String,
    /// The turn and the step that made it, or changed it last.
    pub turn: u32,
    pub step: StepPath,
}

impl SheetRow {
    pub fn new(key: impl Into<String>, title: impl Into<String>) -> Self {
        let (section, label, detail, amount, turn) = Default::default();
        let (key, title, step) = (key.into(), title.into(), StepPath::root());
        Self { key, section, label, title, detail, amount, turn, step }
    }

    fn words(&self) -> [&str; 4] {
        [&self.label, &self.title, &self.detail, &self.amount]
    }
}

impl Sheet {
    /// Gives each row its step: the one that it had in `earlier`, unless it has changed.
    pub fn trace_rows(&mut self, earlier: Option<&Self>, turn: u32, step: &StepPath) {
        let earlier = earlier.iter().flat_map(|sheet| &sheet.rows).map(|row| (&row.key, row));
        let earlier: std::collections::HashMap<_, _> = earlier.collect();
        for row in &mut self.rows {
            (row.turn, row.step) = match earlier.get(&row.key) {
                Some(old) if old.words() == row.words() => (old.turn, old.step.clone()),
                _ => (turn, step.clone()),
            };
        }
    }
}
