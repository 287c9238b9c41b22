//! Finds runs wherever they are kept, and sets them beside each other.

use passlight_trace::{Result, Run, RunDiff, Store};

use crate::Service;

impl Service {
    /// A saved run or one of an example, by a unique beginning of its id, and the store that holds it.
    pub fn find_run(&self, prefix: &str) -> Result<(Run, Store)> {
        self.find_anywhere(|store| store.run(prefix))
    }

    /// The family's first run, unless it has been deleted, and then all its forks, oldest first.
    pub fn family(&self, run: &str) -> Result<Vec<Run>> {
        let (run, _) = self.find_run(run)?;
        let root = self.find_run(run.root()).ok().map(|(root, _)| root);
        Ok(root.into_iter().chain(self.library()?.forks_of(run.root())?).collect())
    }

    pub fn diff(&self, left: &str, right: &str) -> Result<RunDiff> {
        let with_steps = |id| {
            let (run, store) = self.find_run(id)?;
            store.steps(&run.id).map(|steps| (run, steps))
        };
        Ok(RunDiff::of(with_steps(left)?, with_steps(right)?))
    }
}
