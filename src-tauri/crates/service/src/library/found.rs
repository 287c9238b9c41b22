//! Finds a run wherever it is kept, and reads its log.

use passlight_engine::bring_up_to_date;
use passlight_trace::{
    Annotation, Comparison, Finding, Hash, ModelCall, Problem, Result, Run, RunDiff, Step,
    StepPath, Store, Wire,
};
use serde_json::Value;

use super::Library;

pub struct FoundRun {
    pub run: Run,
    pub(crate) store: Store,
}

impl FoundRun {
    pub fn steps(&self) -> Result<Vec<Step>> {
        let mut steps = self.store.steps(&self.run.id)?;
        bring_up_to_date(&self.run.setup, &mut steps);
        Ok(steps)
    }

    pub fn comparison(&self) -> Result<Comparison> {
        self.store.comparison(&self.run.comparison)
    }

    pub fn annotations(&self) -> Result<Vec<Annotation>> {
        self.store.annotations(&self.run.id)
    }

    pub fn model_call(&self, path: &StepPath) -> Result<ModelCall> {
        self.store.model_call(&self.run.id, path)
    }

    pub fn wire(&self, path: &StepPath) -> Result<Wire> {
        self.store.wire(&self.run.id, path)
    }

    /// Records of an imported trace.
    pub fn raw(&self, hashes: &[Hash]) -> Result<Vec<Value>> {
        self.store.raw(&self.run.id, hashes)
    }

    pub fn findings(&self) -> Result<Vec<Finding>> {
        Ok(Finding::all_in(&self.steps()?, self.run.outcome.status))
    }
}

impl Library {
    /// A saved run or one of an example, by a unique beginning of its id.
    pub fn find_run(&self, prefix: &str) -> Result<FoundRun> {
        self.find_anywhere(|store| store.run(prefix)).map(|(run, store)| FoundRun { run, store })
    }

    /// One of the user's own, which can be changed.
    pub fn saved_run(&self, prefix: &str) -> Result<FoundRun> {
        let store = self.saved()?;
        let run = store.run(prefix).map_err(|missing| match self.find_run(prefix) {
            Ok(_) => Problem::new("A bundled example cannot be changed.", "Run it live first."),
            Err(_) => missing,
        })?;
        Ok(FoundRun { run, store })
    }

    /// The family's first run, unless it has been deleted, and then all its forks, oldest first.
    pub fn family(&self, run: &str) -> Result<Vec<Run>> {
        let run = self.find_run(run)?.run;
        let root = self.find_run(run.root()).ok().map(|root| root.run);
        Ok(root.into_iter().chain(self.saved()?.forks_of(run.root())?).collect())
    }

    pub fn diff(&self, left: &str, right: &str) -> Result<RunDiff> {
        let with_steps = |id| {
            let found = self.find_run(id)?;
            found.steps().map(|steps| (found.run, steps))
        };
        Ok(RunDiff::of(with_steps(left)?, with_steps(right)?))
    }
}
