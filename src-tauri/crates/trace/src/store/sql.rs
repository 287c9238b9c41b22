//! The three kinds of statement, each parsed only the first time, and JSON as a column.

use rusqlite::types::ToSqlOutput;
use rusqlite::{Connection, Params, Row, ToSql};
use serde::Serialize;

use super::Fault;

pub fn execute(db: &Connection, sql: &str, params: impl Params) -> Result<(), Fault> {
    Ok(db.prepare_cached(sql)?.execute(params).map(drop)?)
}

pub fn exists(db: &Connection, sql: &str, params: impl Params) -> Result<bool, Fault> {
    Ok(db.prepare_cached(sql)?.exists(params)?)
}

pub fn select<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnMut(&Row) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    db.prepare_cached(sql)?.query_and_then(params, read)?.collect()
}

/// Goes into its column as JSON.
pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let failed = |error| rusqlite::Error::ToSqlConversionFailure(Box::new(error));
        Ok(serde_json::to_string(&self.0).map_err(failed)?.into())
    }
}
