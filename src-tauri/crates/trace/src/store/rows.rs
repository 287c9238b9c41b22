//! Reads and writes the rows of comparisons and runs.

use rusqlite::{Connection, Params, Row, params};

use super::sql::{Json, execute, select};
use super::{Fault, json_column};
use crate::{Comparison, Outcome, Run, Status};

pub(super) fn select_comparison(db: &Connection, id: &str) -> Result<Option<Comparison>, Fault> {
    let comparison = |row: &Row| {
        let id: String = row.get("id")?;
        Ok(Comparison {
            title: row.get("title")?,
            created_at: row.get("created_at")?,
            origin: json_column(row, "origin")?,
            starred: row.get("starred")?,
            tags: json_column(row, "tags")?,
            runs: select_runs(db, "SELECT * FROM runs WHERE comparison = ? ORDER BY key", [&id])?,
            id,
        })
    };
    Ok(select(db, "SELECT * FROM comparisons WHERE id = ?", [id], comparison)?.pop())
}

pub(super) fn select_runs(
    db: &Connection,
    sql: &str,
    params: impl Params,
) -> Result<Vec<Run>, Fault> {
    select(db, sql, params, read_run)
}

pub(super) fn read_run(row: &Row) -> Result<Run, Fault> {
    let outcome: Option<String> = row.get("outcome")?;
    Ok(Run {
        id: row.get("id")?,
        comparison: row.get("comparison")?,
        setup: json_column(row, "setup")?,
        totals: json_column(row, "totals")?,
        outcome: outcome.map_or(Ok(Outcome::default()), |json| serde_json::from_str(&json))?,
    })
}

/// Inserts a comparison with its runs, and returns the runs' keys.
pub(super) fn insert_comparison(
    db: &Connection,
    comparison: &Comparison,
) -> Result<Vec<i64>, Fault> {
    let Comparison { id, title, created_at, origin, runs, starred, tags } = comparison;
    let sql = "INSERT INTO comparisons (id, title, created_at, origin, starred, tags)
         VALUES (?, ?, ?, ?, ?, ?)";
    execute(db, sql, params![id, title, created_at, Json(origin), starred, Json(tags)])?;
    insert_runs(db, runs)
}

pub(super) fn insert_runs(db: &Connection, runs: &[Run]) -> Result<Vec<i64>, Fault> {
    let insert_run = |run: &Run| {
        let (setup, totals) = (Json(&run.setup), Json(&run.totals));
        let outcome = (run.outcome.status != Status::Running).then_some(Json(&run.outcome));
        let sql =
            "INSERT INTO runs (id, comparison, setup, totals, outcome) VALUES (?, ?, ?, ?, ?)";
        execute(db, sql, params![run.id, run.comparison, setup, totals, outcome])?;
        Ok(db.last_insert_rowid())
    };
    runs.iter().map(insert_run).collect()
}
