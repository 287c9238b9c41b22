//! Opens, lists and deletes comparisons.

pub mod bundled;
mod found;
pub mod imports;
pub mod receiver;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use passlight_engine::bring_up_to_date;
use passlight_trace::{
    Annotation, Breakpoints, Comparison, Difference, Facet, Filter, Finding, Hit, Page, Result,
    Run, Status, Step, Store, lock,
};
use serde::Serialize;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use crate::home::Home;
use crate::models::Models;
use crate::updates::Listeners;

pub use self::found::FoundRun;

#[derive(Debug, Serialize, TS)]
pub struct OpenComparison {
    pub comparison: Comparison,
    /// The steps of each run, in the order of `comparison.runs`.
    pub steps: Vec<Vec<Step>>,
    /// Whether some run has more steps than were asked for. It then has no findings either.
    pub is_partial: bool,
    /// Of each run too, as it stands.
    pub findings: Vec<Vec<Finding>>,
    pub annotations: Vec<Vec<Annotation>>,
    /// Whether this process is running it, and so sends updates and can cancel it.
    pub running_here: bool,
    /// Those that hold, if it is running here.
    pub breakpoints: Option<Breakpoints>,
    /// What differs between the lanes besides the bot.
    pub differences: Vec<Difference>,
}

/// Saved comparisons, newest first.
#[derive(Debug, Serialize, TS)]
pub struct LibraryPage {
    pub comparisons: Vec<Comparison>,
    /// Where their runs hold the words that were searched for.
    pub hits: Vec<Hit>,
    pub has_more: bool,
}

/// Every run that there is: those that the user has saved, and those that come with the app.
pub struct Library {
    home: Arc<Home>,
    models: Arc<Models>,
    listeners: Listeners,
    /// Opened on first use, so that the examples still work when it cannot be.
    saved: Mutex<Option<Store>>,
    /// Read on first use, because only the UI shows them.
    pub(crate) examples: LazyLock<Result<Store>>,
    pub(crate) recorded_trials: LazyLock<Result<Store>>,
    /// Those of the lessons that have been opened.
    pub(crate) lesson_runs: LazyLock<Result<Store>>,
    /// By the id that each import was started with.
    importing: Mutex<HashMap<String, CancellationToken>>,
}

impl Library {
    pub(crate) fn new(home: &Arc<Home>, models: &Arc<Models>, listeners: &Listeners) -> Arc<Self> {
        Arc::new(Self {
            home: home.clone(),
            models: models.clone(),
            listeners: listeners.clone(),
            saved: Mutex::default(),
            examples: LazyLock::new(bundled::load_examples),
            recorded_trials: LazyLock::new(bundled::load_trials),
            lesson_runs: LazyLock::new(Store::in_memory),
            importing: Mutex::default(),
        })
    }

    /// For runs that are not the user's, and go when it does.
    pub(crate) fn in_memory(&self) -> Result<Arc<Self>> {
        let library = Self::new(&self.home, &self.models, &Listeners::default());
        *lock(&library.saved) = Some(Store::in_memory()?);
        Ok(library)
    }

    /// The user's saved runs.
    pub(crate) fn saved(&self) -> Result<Store> {
        let mut saved = lock(&self.saved);
        let store = saved.take().map_or_else(|| Store::open(self.home.folder()), Ok)?;
        Ok(saved.insert(store).clone())
    }

    /// Closing the database moves its latest commits into the one file.
    pub(crate) fn close(&self) {
        lock(&self.saved).take().map(|store| store.erase_remains());
    }

    pub fn saved_comparison(&self, id: &str) -> Result<Comparison> {
        self.saved()?.comparison(id)
    }

    /// Newest first, each with the steps that hold the words which were searched for.
    pub fn runs(&self, page: &Page) -> Result<Vec<(Run, Vec<Hit>)>> {
        let store = self.saved()?;
        let runs = store.runs(page)?;
        let hits = store.hits(&runs, &page.search)?;
        Ok(runs.into_iter().zip(hits).collect())
    }

    pub(crate) fn matching(&self, search: String, filter: Filter) -> Result<Vec<String>> {
        self.saved()?.comparison_ids(&Page { search, filter, ..Page::all() })
    }

    pub(crate) fn facets(&self, without_trials: bool) -> Result<Vec<Facet>> {
        self.saved()?.facets(without_trials)
    }

    pub fn star(&self, comparison: &str, starred: bool) -> Result<()> {
        self.saved()?.star(comparison, starred)
    }

    pub fn tag(&self, comparison: &str, tags: &[String]) -> Result<()> {
        self.saved()?.tag(comparison, tags)
    }

    pub fn annotate(&self, run: &str, note: &Annotation) -> Result<()> {
        self.saved()?.annotate(run, note)
    }

    pub(crate) fn rename(&self, comparison: &str, title: &str) -> Result<()> {
        self.saved()?.rename(comparison, title)
    }

    pub(crate) fn store_of(&self, comparison: &str) -> Result<Store> {
        self.find_anywhere(|store| store.comparison(comparison)).map(|(_, store)| store)
    }

    pub(crate) fn page(&self, page: Page) -> Result<LibraryPage> {
        let (library, limit) = (self.saved()?, page.limit as usize);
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
        if more_follow { delete(&self.saved()?) } else { self.delete_with(delete) }
    }

    pub fn delete_lanes(&self, runs: &[String]) -> Result<()> {
        self.delete_with(|library| library.delete_lanes(runs))
    }

    pub(crate) fn delete_with(&self, delete: impl FnOnce(&Store) -> Result<()>) -> Result<()> {
        let library = self.saved()?;
        let deleted = delete(&library);
        self.models.local.forget_prompts();
        // On a full disk this waits until the library is next opened, and the runs are gone all the same.
        library.erase_remains().ok();
        deleted
    }
}

pub fn open_in(store: &Store, id: &str, most_steps: Option<u32>) -> Result<OpenComparison> {
    let comparison = store.comparison(id)?;
    let runs = || comparison.runs.iter();
    let (mut steps, mut findings, mut is_partial) = (Vec::new(), Vec::new(), false);
    for Run { id, setup, outcome, .. } in runs() {
        // Updates of a live run build on all its steps so far.
        let most_steps = most_steps.filter(|_| outcome.status != Status::Running);
        let beginning = most_steps.map_or(Ok(None), |most| store.beginning(id, most))?;
        let is_whole = beginning.is_none();
        let mut of_run = beginning.map_or_else(|| store.steps(id), Ok)?;
        bring_up_to_date(setup, &mut of_run);
        findings.push(if is_whole { Finding::all_in(&of_run, outcome.status) } else { Vec::new() });
        steps.push(of_run);
        is_partial |= !is_whole;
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
