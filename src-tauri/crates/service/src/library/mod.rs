//! Opens, lists and deletes comparisons.

pub mod bundled;
pub mod exports;
pub mod family;
pub mod imports;
pub mod receiver;

use passlight_trace::{Finding, Page, Result, Run, Status, Store};

use crate::Service;
use crate::api::{LibraryPage, OpenComparison};

impl Service {
    pub(crate) fn store_of(&self, comparison: &str) -> Result<Store> {
        self.find_anywhere(|store| store.comparison(comparison)).map(|(_, store)| store)
    }

    pub(crate) fn open(&self, id: &str, most_steps: Option<u32>) -> Result<OpenComparison> {
        self.remind_of_preparation(id);
        let breakpoints = self.breakpoints(id);
        Ok(OpenComparison {
            running_here: breakpoints.is_some(),
            breakpoints,
            ..open_in(&self.store_of(id)?, id, most_steps)?
        })
    }

    pub fn findings(&self, run: &str) -> Result<Vec<Finding>> {
        let (run, store) = self.find_run(run)?;
        Ok(Finding::all_in(&store.steps(&run.id)?, run.outcome.status))
    }

    pub(crate) fn page(&self, page: Page) -> Result<LibraryPage> {
        let (library, limit) = (self.library()?, page.limit as usize);
        let page = Page { limit: page.limit.saturating_add(1), ..page };
        let mut comparisons = library.comparisons(&page)?;
        let has_more = comparisons.len() > limit;
        comparisons.truncate(limit);
        let runs =
            Vec::from_iter(comparisons.iter().flat_map(|comparison| comparison.runs.clone()));
        let hits = library.hits(&runs, &page.search)?.concat();
        Ok(LibraryPage { comparisons, hits, has_more })
    }

    pub(crate) fn delete(&self, comparisons: &[String], more_follow: bool) -> Result<()> {
        let delete = |library: &Store| library.delete(comparisons);
        if more_follow { delete(&self.library()?) } else { self.delete_with(delete) }
    }

    pub fn delete_lanes(&self, runs: &[String]) -> Result<()> {
        self.delete_with(|library| library.delete_lanes(runs))
    }

    pub(crate) fn delete_with(&self, delete: impl FnOnce(&Store) -> Result<()>) -> Result<()> {
        let library = self.library()?;
        let deleted = delete(&library);
        self.local_models.forget_prompts();
        // On a full disk this waits until the library is next opened, and the runs are gone all the same.
        library.erase_remains().ok();
        deleted
    }
}

pub fn open_in(store: &Store, id: &str, most_steps: Option<u32>) -> Result<OpenComparison> {
    let comparison = store.comparison(id)?;
    let runs = || comparison.runs.iter();
    let (mut steps, mut findings, mut is_partial) = (Vec::new(), Vec::new(), false);
    for Run { id, outcome, .. } in runs() {
        // Updates of a live run build on all its steps so far.
        let most_steps = most_steps.filter(|_| outcome.status != Status::Running);
        if let Some(beginning) = most_steps.map_or(Ok(None), |most| store.beginning(id, most))? {
            is_partial = true;
            findings.push(Vec::new());
            steps.push(beginning);
        } else {
            let all = store.steps(id)?;
            findings.push(Finding::all_in(&all, outcome.status));
            steps.push(all);
        }
    }
    Ok(OpenComparison {
        findings,
        is_partial,
        annotations: runs().map(|run| store.annotations(&run.id)).collect::<Result<_>>()?,
        differences: comparison.differences(),
        comparison,
        steps,
        running_here: false,
        breakpoints: None,
    })
}
