//! The user's notes on steps.

use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::log::run_key;
use super::sql::{execute, exists, select};
use super::{Fault, Store};
use crate::{Problem, Result, StepPath};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Annotation {
    /// Empty for a note on the run as a whole.
    pub path: StepPath,
    pub text: String,
}

impl Store {
    pub fn annotations(&self, run: &str) -> Result<Vec<Annotation>> {
        self.read(|db| select_annotations(db, run_key(db, run)?))
    }

    /// An empty text removes the note.
    pub fn annotate(&self, run: &str, note: &Annotation) -> Result<()> {
        self.write(|db| {
            let (run, path) = (run_key(db, run)?, note.path.as_str());
            let step = "SELECT 1 FROM events WHERE run = ? AND path = ?";
            if !path.is_empty() && !exists(db, step, params![run, path])? {
                let cause = format!("That run has no step {path}.");
                return Err(Problem::new(cause, "Choose one of its steps.").into());
            }
            db.execute("DELETE FROM annotations WHERE run = ? AND path = ?", params![run, path])?;
            db.execute("UPDATE runs SET indexed = FALSE WHERE key = ?", [run])?;
            if note.text.trim().is_empty() { Ok(()) } else { insert_annotation(db, run, note) }
        })
    }
}

pub(super) fn select_annotations(db: &Connection, run: i64) -> Result<Vec<Annotation>, Fault> {
    let note = |row: &Row| {
        Ok(Annotation { path: row.get::<_, String>(0)?.as_str().into(), text: row.get(1)? })
    };
    select(db, "SELECT path, text FROM annotations WHERE run = ?", [run], note)
}

/// A second note for a step is added to its first.
pub(super) fn insert_annotation(db: &Connection, run: i64, note: &Annotation) -> Result<(), Fault> {
    let sql = "INSERT INTO annotations (run, path, text) VALUES (?, ?, ?)
         ON CONFLICT DO UPDATE SET text = text || char(10) || excluded.text";
    execute(db, sql, params![run, note.path.as_str(), note.text.trim()])
}
