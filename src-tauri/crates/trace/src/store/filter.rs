//! Narrows the library by what its runs have.

use rusqlite::Row;
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Store;
use super::sql::select;
use crate::Result;

/// A run has to meet all that is set.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, TS)]
#[serde(default)]
pub struct Filter {
    /// `passlight`, or the format that it was imported from.
    pub source: Option<String>,
    pub model: Option<String>,
    /// A tool that it called.
    pub tool: Option<String>,
    pub status: Option<String>,
    pub tag: Option<String>,
    pub starred: bool,
    /// Leaves out the runs of trials, which can be thousands.
    #[ts(as = "Option<bool>", optional)]
    pub without_trials: bool,
    /// Microseconds since 1970.
    pub since: Option<i64>,
    pub before: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum FacetKind {
    Source,
    Model,
    Tool,
    Status,
    Tag,
}

/// A value to filter by.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Facet {
    pub kind: FacetKind,
    pub value: String,
    pub runs: u32,
}

impl FacetKind {
    const ALL: [Self; 5] = [Self::Source, Self::Model, Self::Tool, Self::Status, Self::Tag];

    pub(super) fn name(self) -> &'static str {
        ["source", "model", "tool", "status", "tag"][self as usize]
    }
}

impl Filter {
    /// A condition on the run `r` and its comparison `c`, and the values for its `?`s.
    pub(super) fn condition(&self) -> (String, Vec<Value>) {
        let (mut parts, mut values) = (vec!["TRUE".to_owned()], Vec::new());
        let wanted = [&self.source, &self.model, &self.tool, &self.status, &self.tag];
        for (kind, value) in FacetKind::ALL.into_iter().zip(wanted) {
            let Some(value) = value else { continue };
            let has = "SELECT run FROM facets WHERE value = ?";
            parts.push(format!("r.key IN ({has} AND kind = '{}')", kind.name()));
            values.push(value.clone().into());
        }
        for (test, time) in [("c.created_at >= ?", self.since), ("c.created_at < ?", self.before)] {
            parts.extend(time.map(|_| test.to_owned()));
            values.extend(time.map(Value::from));
        }
        parts.extend(self.starred.then(|| "c.starred".into()));
        parts.extend(self.without_trials.then(|| "r.key NOT IN (SELECT run FROM trials)".into()));
        (parts.join(" AND "), values)
    }
}

impl Store {
    /// The commonest values of each kind, commonest first.
    pub fn facets(&self, without_trials: bool) -> Result<Vec<Facet>> {
        self.bring_index_up_to_date()?;
        self.read(|db| {
            let sql = "SELECT value, count(*) FROM facets
                 WHERE kind = ? AND NOT (? AND run IN (SELECT run FROM trials))
                 GROUP BY value ORDER BY 2 DESC, 1 LIMIT 500";
            let mut facets = Vec::new();
            for kind in FacetKind::ALL {
                let facet = |row: &Row| Ok(Facet { kind, value: row.get(0)?, runs: row.get(1)? });
                facets.extend(select(db, sql, (kind.name(), without_trials), facet)?);
            }
            Ok(facets)
        })
    }
}
