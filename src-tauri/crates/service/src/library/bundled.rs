//! Runs that come with the app. Each kind has a store in memory, so the same code reads them.

use flate2::read::GzDecoder;
use passlight_engine::Scenario;
use passlight_engine::files::assets;
use passlight_trace::{Bundle, Comparison, Page, Problem, Result, Store};

use super::Library;

pub const RECORDED_TRIALS: &str = "examples/bill-trials.json.gz";

impl Library {
    /// A bundled scenario's example.
    pub fn example(&self, scenario: &str) -> Result<Comparison> {
        let id = &Scenario::named(scenario)?.id;
        let is_of_it =
            |example: &Comparison| example.runs.iter().any(|run| run.setup.scenario == *id);
        let example = self.examples()?.into_iter().find(is_of_it);
        let missing =
            || Problem::new(format!("The example of {id} is missing."), "Restore assets/examples.");
        example.ok_or_else(missing)
    }

    pub(crate) fn examples(&self) -> Result<Vec<Comparison>> {
        let mut newest_first = self.examples.clone()?.comparisons(&Page::all())?;
        newest_first.reverse();
        Ok(newest_first)
    }

    /// The first store in which `find` succeeds, or else the library's error. The library comes
    /// first, because an example that was exported and imported again is in both.
    pub(crate) fn find_anywhere<T>(
        &self,
        find: impl Fn(&Store) -> Result<T>,
    ) -> Result<(T, Store)> {
        let find_in = |store: Result<Store>| store.and_then(|store| Ok((find(&store)?, store)));
        find_in(self.saved()).or_else(|problem| {
            let bundled = [&self.examples, &self.lesson_runs, &self.recorded_trials];
            bundled.into_iter().find_map(|store| find_in((**store).clone()).ok()).ok_or(problem)
        })
    }
}

pub fn load_examples() -> Result<Store> {
    let files =
        Scenario::bundled()?.iter().filter_map(|scenario| assets::example_file(&scenario.id));
    let bundles: Result<Vec<Bundle>> =
        files.map(|json| serde_json::from_str(&json).map_err(damaged)).collect();
    let store = Store::in_memory()?;
    store.add_bundles(&bundles?).map(|_| store)
}

pub fn load_trials() -> Result<Store> {
    let json = std::io::read_to_string(GzDecoder::new(&assets::bytes(RECORDED_TRIALS)?[..]));
    let store = Store::in_memory()?;
    store
        .add_trial_bundle(&serde_json::from_str(&json.map_err(damaged)?).map_err(damaged)?)
        .map(|()| store)
}

fn damaged(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("A bundled example is damaged: {error}."), "Restore assets/examples.")
}
