//! Trials: the same lanes on the same cases, many times over.

mod design;
mod estimate;
mod runner;

use passlight_classroom::trials::Results;
use passlight_exchange::export::secrets::masked_copy;
use passlight_trace::{Problem, Result, Store, TrialSet};
use serde::Serialize;
use ts_rs::TS;

pub use self::design::{Design, TrialRequest};
pub use self::estimate::Estimate;
pub use self::runner::Ended as TrialsEnded;
use crate::Service;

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

impl Service {
    pub fn trial_sets(&self) -> Result<TrialSets> {
        Ok(TrialSets {
            // The overview warns of a library that cannot be opened.
            saved: self.library().map_or(Ok(Vec::new()), |library| library.trial_sets())?,
            recorded: self.recorded_trials.clone()?.trial_sets()?,
        })
    }

    /// By a unique beginning of the set's id.
    pub fn trial_report(&self, prefix: &str) -> Result<TrialReport> {
        self.report_on(prefix, false)
    }

    /// For a table or a picture, which quote prompts, replies and errors.
    pub fn masked_trial_report(&self, prefix: &str) -> Result<TrialReport> {
        self.report_on(prefix, true)
    }

    fn report_on(&self, prefix: &str, masks: bool) -> Result<TrialReport> {
        let find_in =
            |store: Result<Store>| store.and_then(|store| Ok((read(&store, prefix)?, store)));
        let saved = find_in(self.library());
        let is_recorded = saved.is_err();
        let ((set, design), store) =
            saved.or_else(|problem| find_in(self.recorded_trials.clone()).map_err(|_| problem))?;
        self.remind_of_preparation(&set.id);
        let all = (store.trial_runs(&set.id)?, set, design);
        let (runs, set, design) = if masks { masked_copy(&all)? } else { all };
        Ok(TrialReport {
            results: Results::of(design.cases, design.lanes, &runs),
            running_here: passlight_trace::lock(&self.running).contains_key(&set.id),
            request: design.request,
            notes: design.notes,
            is_recorded,
            set,
        })
    }

    pub fn delete_trials(&self, prefix: &str) -> Result<()> {
        self.delete_with(|library| library.delete_trials(&self.saved_trials(prefix)?.0.id))
    }

    pub(crate) fn saved_trials(&self, prefix: &str) -> Result<(TrialSet, Design)> {
        read(&self.library()?, prefix).map_err(|problem| {
            match self.recorded_trials.clone().and_then(|store| store.trial_set(prefix)) {
                Ok(_) => Problem::new("The bundled trials cannot be changed.", "Start your own."),
                Err(_) => problem,
            }
        })
    }
}

fn read(store: &Store, prefix: &str) -> Result<(TrialSet, Design)> {
    let (set, design) = store.trial_set(prefix)?;
    let design = serde_json::from_value(design).map_err(|error| {
        Problem::new(
            format!("The design of these trials cannot be read: {error}."),
            "Open them with the Passlight that made them. Their runs are in the Library.",
        )
    })?;
    Ok((set, design))
}
