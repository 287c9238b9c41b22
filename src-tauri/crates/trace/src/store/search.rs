//! Lists the library newest first, and finds words in it.

use std::collections::HashSet;

use rusqlite::params_from_iter;

use super::index::STEP_BITS;
use super::rows::{select_comparison, select_runs};
use super::{Filter, Store};
use crate::views::passage;
use crate::{Comparison, Result, Run};

#[derive(Debug, Clone, Default)]
pub struct Page {
    /// Words that one step has to hold. The last may be only begun, and quotes keep words together.
    pub search: String,
    pub filter: Filter,
    pub offset: u32,
    pub limit: u32,
}

impl Page {
    pub fn all() -> Self {
        Self { limit: u32::MAX, ..Self::default() }
    }
}

impl Store {
    pub fn comparisons(&self, page: &Page) -> Result<Vec<Comparison>> {
        let ids = self.comparison_ids(page)?;
        self.read(|db| ids.iter().filter_map(|id| select_comparison(db, id).transpose()).collect())
    }

    pub fn comparison_ids(&self, page: &Page) -> Result<Vec<String>> {
        self.ids("r.comparison", page)
    }

    pub fn runs(&self, page: &Page) -> Result<Vec<Run>> {
        let ids = self.ids("r.id", page)?;
        self.read(|db| {
            let runs =
                ids.iter().map(|id| select_runs(db, "SELECT * FROM runs WHERE id = ?", [id]));
            Ok(runs.collect::<Result<Vec<_>, _>>()?.concat())
        })
    }

    /// One page of the distinct values of `column`. It reads no further than it has to.
    fn ids(&self, column: &str, page: &Page) -> Result<Vec<String>> {
        let Page { search, filter, offset, limit } = page;
        let (condition, mut values) = filter.condition();
        let from = "runs r CROSS JOIN comparisons c ON c.id = r.comparison";
        let sql = if let Some(query) = full_text_query(search) {
            values.push(query.into());
            format!(
                "SELECT {column} FROM search CROSS JOIN {from} WHERE {condition} AND search MATCH ?
                 AND r.key = search.rowid >> {STEP_BITS} ORDER BY search.rowid DESC"
            )
        } else if search.trim().is_empty() {
            format!("SELECT {column} FROM {from} WHERE {condition} ORDER BY r.key DESC")
        } else {
            return Ok(Vec::new());
        };
        if values.is_empty() {
            self.mark_interrupted_runs()?
        } else {
            self.bring_index_up_to_date()?
        }
        self.read(|db| {
            let (mut query, mut seen) = (db.prepare_cached(&sql)?, HashSet::new());
            let ids = query.query_map(params_from_iter(values), |row| row.get::<_, String>(0))?;
            let new = ids.filter(|id| id.as_ref().map_or(true, |id| seen.insert(id.clone())));
            Ok(new.skip(*offset as usize).take(*limit as usize).collect::<Result<_, _>>()?)
        })
    }
}

/// Every word is quoted, so that nothing typed is taken for SQLite's own syntax.
pub(super) fn full_text_query(search: &str) -> Option<String> {
    let search = search.replace('\0', " ");
    let phrases = search.split('"').enumerate().flat_map(|(place, part)| {
        if place % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
    });
    let phrases: Vec<String> = phrases
        .filter(|phrase| phrase.chars().any(char::is_alphanumeric))
        .map(|phrase| format!("\"{}\"", passage::with_word_breaks(phrase)))
        .collect();
    let unfinished = if search.ends_with(char::is_alphanumeric) { "*" } else { "" };
    (!phrases.is_empty()).then(|| phrases.join(" ") + unfinished)
}
