//! Trials: the same lanes on the same cases, many times over.

mod design;
mod estimate;
mod session;

use std::sync::Arc;

use passlight_classroom::trials::Results;
use passlight_exchange::export::secrets::masked_copy;
use passlight_trace::{OrProblem, Problem, Result, Status, Store, TrialBundle, TrialSet};
use serde::Serialize;
use ts_rs::TS;

use crate::library::Library;
use crate::running::Runner;
use crate::scenarios::Scenarios;
use crate::updates::Listeners;

pub use self::design::{Design, TrialRequest};
pub use self::estimate::Estimate;
pub use self::session::Ended as TrialsEnded;

#[derive(Debug, Serialize, TS)]
pub struct TrialSets {
    /// Newest first.
    pub saved: Vec<TrialSet>,
    /// Recorded beforehand and bundled with the app. They cannot be changed.
    pub recorded: Vec<TrialSet>,
}

#[derive(Debug, Serialize, TS)]
pub struct TrialReport {
    pub set: TrialSet,
    pub is_recorded: bool,
    /// Whether this process is running it, and so sends updates and can cancel it.
    pub running_here: bool,
    /// With the seed that was drawn.
    pub request: TrialRequest,
    pub notes: Vec<String>,
    #[serde(flatten)]
    pub results: Results,
}

/// Designs, runs and reports on sets of trials.
pub struct Trials {
    library: Arc<Library>,
    scenarios: Arc<Scenarios>,
    runner: Arc<Runner>,
    listeners: Listeners,
}

impl Trials {
    pub(crate) fn new(
        library: &Arc<Library>,
        scenarios: &Arc<Scenarios>,
        runner: &Arc<Runner>,
        listeners: &Listeners,
    ) -> Arc<Self> {
        Arc::new(Self {
            library: library.clone(),
            scenarios: scenarios.clone(),
            runner: runner.clone(),
            listeners: listeners.clone(),
        })
    }

    /// Judges all finished runs of a set of trials again, and returns how many there are.
    pub async fn judge(&self, prefix: &str) -> Result<usize> {
        let (library, set) = (self.library.saved()?, self.saved(prefix)?.0);
        let mut runs = Vec::from_iter(library.trial_runs(&set.id)?.into_iter().map(|it| it.run));
        runs.retain(|run| run.outcome.status == Status::Finished);
        let (count, mut seen) = (runs.len(), std::collections::HashSet::new());
        for run in runs.iter().filter(|run| seen.insert(&run.comparison)) {
            self.runner.judge_again(&run.id, None).await?;
        }
        Ok(count)
    }

    pub fn sets(&self) -> Result<TrialSets> {
        Ok(TrialSets {
            // The overview warns of a library that cannot be opened.
            saved: self.library.saved().map_or(Ok(Vec::new()), |library| library.trial_sets())?,
            recorded: self.library.recorded_trials.clone()?.trial_sets()?,
        })
    }

    /// By a unique beginning of the set's id.
    pub fn report(&self, prefix: &str) -> Result<TrialReport> {
        self.report_on(prefix, false)
    }

    /// For a table or a picture, which quote prompts, replies and errors.
    pub fn masked_report(&self, prefix: &str) -> Result<TrialReport> {
        self.report_on(prefix, true)
    }

    fn report_on(&self, prefix: &str, masks: bool) -> Result<TrialReport> {
        let find_in =
            |store: Result<Store>| store.and_then(|store| Ok((read(&store, prefix)?, store)));
        let saved = find_in(self.library.saved());
        let is_recorded = saved.is_err();
        let ((set, design), store) = saved.or_else(|problem| {
            find_in(self.library.recorded_trials.clone()).map_err(|_| problem)
        })?;
        self.runner.remind_of_preparation(&set.id);
        let all = (store.trial_runs(&set.id)?, set, design);
        let (runs, set, design) = if masks { masked_copy(&all)? } else { all };
        Ok(TrialReport {
            results: Results::of(design.cases, design.lanes, &runs),
            running_here: self.runner.is_running(&set.id),
            request: design.request,
            notes: design.notes,
            is_recorded,
            set,
        })
    }

    /// How far a set has come, without the work of a report.
    pub fn set(&self, prefix: &str) -> Result<TrialSet> {
        Ok(self.library.saved()?.trial_set(prefix)?.0)
    }

    /// A saved set with all its runs, to be bundled with the app.
    pub fn bundle(&self, set: &str) -> Result<TrialBundle> {
        self.library.saved()?.trial_bundle(set)
    }

    pub fn delete(&self, prefix: &str) -> Result<()> {
        self.library.delete_with(|library| library.delete_trials(&self.saved(prefix)?.0.id))
    }

    pub(crate) fn saved(&self, prefix: &str) -> Result<(TrialSet, Design)> {
        read(&self.library.saved()?, prefix).map_err(|problem| {
            match self.library.recorded_trials.clone().and_then(|store| store.trial_set(prefix)) {
                Ok(_) => Problem::new("The bundled trials cannot be changed.", "Start your own."),
                Err(_) => problem,
            }
        })
    }
}

fn read(store: &Store, prefix: &str) -> Result<(TrialSet, Design)> {
    let (set, design) = store.trial_set(prefix)?;
    let design = serde_json::from_value(design).or_problem(
        "The design of these trials cannot be read",
        "Open them with the Passlight that made them. Their runs are in the Library.",
    )?;
    Ok((set, design))
}
