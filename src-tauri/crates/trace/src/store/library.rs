//! Saves, finds and labels comparisons and their runs.

use std::collections::BTreeSet;

use rusqlite::{ToSql, params};
use serde_json::json;

use super::rows::{select_comparison, select_runs};
use super::{Store, index};
use crate::{Comparison, Problem, Result, Run, Setup, Status};

impl Store {
    pub fn comparison(&self, id: &str) -> Result<Comparison> {
        self.mark_interrupted_runs()?;
        self.read(|db| select_comparison(db, id))?.ok_or_else(no_such_comparison)
    }

    /// The one run whose id starts with `prefix`.
    pub fn run(&self, prefix: &str) -> Result<Run> {
        self.mark_interrupted_runs()?;
        // Ids are hexadecimal, so every id with this prefix sorts before the prefix plus 'g'.
        let sql = "SELECT * FROM runs WHERE ?1 != '' AND id >= ?1 AND id < ?1 || 'g' LIMIT 2";
        let mut found = self.read(|db| select_runs(db, sql, [prefix.trim().to_lowercase()]))?;
        match (found.pop(), found.is_empty()) {
            (Some(run), true) => Ok(run),
            (Some(_), false) => Err(Problem::new(
                format!("More than one run starts with \"{prefix}\"."),
                "Give more of its id.",
            )),
            (None, _) => Err(Problem::new(
                format!("No saved run starts with \"{prefix}\"."),
                "`passlight list` and the Library show the runs that there are.",
            )),
        }
    }

    /// The latest first turns of the same scenario and bot that finished, and were neither forks nor scripted.
    pub fn runs_like(&self, setup: &Setup, limit: u32) -> Result<Vec<Run>> {
        // It looks back only so far, so that it stays quick in a large library.
        let sql = "SELECT * FROM (SELECT * FROM runs ORDER BY key DESC LIMIT 2000)
            WHERE setup ->> 'scenario' = ? AND setup ->> 'bot' = ? AND setup ->> 'turn' = 0
            AND setup ->> 'parent' IS NULL AND setup ->> 'model' NOT IN ('scripted', 'you')
            AND outcome ->> 'status' = 'finished' ORDER BY key DESC LIMIT ?";
        self.read(|db| select_runs(db, sql, params![setup.scenario, setup.bot, limit]))
    }

    pub fn rename(&self, comparison: &str, title: &str) -> Result<()> {
        if title.trim().is_empty() {
            return Err(Problem::new("The title is empty.", "Type a title."));
        }
        self.relabel(comparison, "title", &title.trim())
    }

    pub fn star(&self, comparison: &str, starred: bool) -> Result<()> {
        self.relabel(comparison, "starred", &starred)
    }

    /// Replaces its tags.
    pub fn tag(&self, comparison: &str, tags: &[String]) -> Result<()> {
        let tags: BTreeSet<&str> =
            tags.iter().map(|tag| tag.trim()).filter(|tag| !tag.is_empty()).collect();
        self.relabel(comparison, "tags", &json!(tags).to_string())
    }

    /// Saves what a finished run has been judged by, and what came of that.
    pub fn judge(&self, run: &str, change: impl FnOnce(&mut Run) -> Result<()>) -> Result<Run> {
        self.write(|db| {
            let found = select_runs(db, "SELECT * FROM runs WHERE id = ?", [run])?.pop();
            let mut run = found.ok_or_else(no_such_comparison)?;
            if run.outcome.status != Status::Finished {
                let cause = "Only a run that has finished can have a verdict.";
                return Err(Problem::new(cause, "Resume it, or wait until it ends.").into());
            }
            change(&mut run)?;
            let (setup, outcome) = (json!(run.setup).to_string(), json!(run.outcome).to_string());
            let update = "UPDATE runs SET setup = ?, outcome = ? WHERE id = ?";
            db.execute(update, params![setup, outcome, run.id])?;
            Ok(run)
        })
    }

    fn relabel(&self, comparison: &str, column: &str, value: &dyn ToSql) -> Result<()> {
        self.write(|db| {
            let update = format!("UPDATE comparisons SET {column} = ? WHERE id = ?");
            db.execute(&update, params![value, comparison])?;
            index::relabel(db, &select_comparison(db, comparison)?.ok_or_else(no_such_comparison)?)
        })
    }
}

fn no_such_comparison() -> Problem {
    Problem::new("That comparison is no longer in the library.", "Choose another one there.")
}
