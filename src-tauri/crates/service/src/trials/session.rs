//! Runs the trials of a set that have not ended yet, a few at a time.

use std::collections::{HashMap, HashSet};
use std::future::ready;
use std::sync::Arc;

use futures_util::{StreamExt, stream};
use passlight_engine::{Fork, Scenario};
use passlight_models::Model;
use passlight_trace::{Problem, Result, Run, Slot, Status, TrialSet};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::{Design, Trials};
use crate::faults::internal_fault;
use crate::running::opener::Opener;
use crate::running::stand_in::StandIn;
use crate::updates::Update;

/// After so many trials in a row in which no model answered, the rest would fail too.
const MOST_FAILURES_IN_A_ROW: u32 = 25;

/// Gives what has stopped the trials, unless that was their end or the user.
pub type Ended = JoinHandle<Option<Problem>>;

/// One start of a set, until it ends or is stopped.
struct Session {
    trials: Arc<Trials>,
    scenario: Arc<Scenario>,
    design: Design,
    set: TrialSet,
    /// The slots that need no run.
    done: HashSet<Slot>,
    /// The stopped runs whose tools may have acted. They go on from their logs, and not afresh.
    resumed: HashMap<Slot, String>,
    cancel: CancellationToken,
}

impl Trials {
    /// `cancel` stops them by the set's id.
    pub fn start(self: &Arc<Self>, design: Design) -> Result<(TrialSet, Ended)> {
        let saved = serde_json::to_value(&design).map_err(|_| internal_fault())?;
        let id = self.library.saved()?.add_trial_set(&design.title, design.runs(), &saved)?;
        self.resume(&id, false)
    }

    /// Runs that were stopped start afresh, with the seeds that they had.
    pub fn resume(self: &Arc<Self>, set: &str, retries_failed: bool) -> Result<(TrialSet, Ended)> {
        let (set, design) = self.saved(set)?;
        let scenario = self.scenario_of_trials(&design)?;
        if scenario.version != design.scenario_version {
            return Err(Problem::new(
                "The scenario has changed since these trials began, so new runs would not compare.",
                "Start new trials.",
            ));
        }
        let library = self.library.saved()?;
        let claim = library.claim_trials(&set.id)?;
        let is_done =
            |status| status == Status::Finished || status == Status::Failed && !retries_failed;
        let (runs, mut stopped): (Vec<_>, Vec<_>) = library
            .trial_runs(&set.id)?
            .into_iter()
            .partition(|each| is_done(each.run.outcome.status));
        stopped.retain(|_| !scenario.snapshot.mcp_tools.is_empty());
        let resumed = stopped.into_iter().map(|each| (each.slot, each.run.id)).collect();

        let (set, cancel) = (TrialSet { is_running: true, ..set }, CancellationToken::new());
        self.runner.hold(&set.id, &cancel, Arc::new([]));
        let done = runs.iter().map(|each| each.slot).collect();
        let (trials, started) = (self.clone(), set.clone());
        let session = Arc::new(Session { trials, scenario, design, set, done, resumed, cancel });
        let ended = tokio::spawn(async move {
            let trouble = session.run().await.err();
            session.trials.runner.release(&session.set.id);
            drop(claim);
            session.announce(trouble.clone());
            trouble
        });
        Ok((started, ended))
    }
}

impl Session {
    async fn run(self: &Arc<Self>) -> Result<()> {
        let Some(models) = self.cancel.run_until_cancelled(self.open_models()).await else {
            return Ok(());
        };
        let models = models?;
        let mut trials = stream::iter(0..self.design.trials())
            .take_while(|_| ready(!self.cancel.is_cancelled()))
            .map(|number| tokio::spawn(self.clone().run_trial(number, models.clone())))
            .buffer_unordered(self.design.at_once() as usize);
        let (mut trouble, mut failures) = (None, 0);
        while let Some(ended) = trials.next().await {
            let runs = ended.unwrap_or_else(|_| Err(internal_fault()));
            if let Err(problem) = runs.and_then(|runs| count_failure(&runs, &mut failures)) {
                // Those under way are still waited for, so that their ends are saved.
                self.cancel.cancel();
                trouble.get_or_insert(problem);
            }
            self.announce(None);
        }
        trouble.map_or(Ok(()), Err)
    }

    /// One for each lane. All trials share them, so a missing key fails once, and before any run is saved.
    async fn open_models(&self) -> Result<Arc<[Option<Arc<dyn Model>>]>> {
        let plan = self.trials.plan_trial(&self.scenario, &self.design.request, 0)?;
        let (opener, mut models) =
            (Opener::new(&self.trials.runner, &self.set.id, plan.patience), Vec::new());
        for lane in &plan.lanes {
            models.push(match &lane.model {
                Some(choice) => Some(opener.open_choice(choice).await?),
                None => None,
            });
        }
        Ok(models.into())
    }

    async fn run_trial(
        self: Arc<Self>,
        number: u32,
        models: Arc<[Option<Arc<dyn Model>>]>,
    ) -> Result<Vec<Run>> {
        let Self { trials, scenario, design, set, done, resumed, cancel } = &*self;
        let slots = (0..design.lanes.len() as u32).map(|lane| Slot { number, lane });
        if slots.clone().all(|slot| done.contains(&slot)) {
            return Ok(Vec::new());
        }
        let mut plan = trials.plan_trial(scenario, &design.request, number)?;
        let mut setups = Vec::new();
        for (slot, mut lane) in slots.zip(std::mem::take(&mut plan.lanes)) {
            if !done.contains(&slot) {
                lane.ready = models[slot.lane as usize].clone();
                if let Some(run) = resumed.get(&slot) {
                    lane.fork = Some(Fork::resuming(trials.library.saved()?.recording(run)?, true));
                }
                setups.push((slot, lane.setup.clone()));
                plan.lanes.push(lane);
            }
        }
        plan.stand_in =
            Some(StandIn::new(design.request.allows_calls, design.request.answers.clone()));
        let title = format!("Trial {} of {}", number + 1, plan.target.title());
        let recorders = trials.library.saved()?.begin_trial(&set.id, &title, setups)?;
        trials.runner.keep_snapshot_of(&plan)?;
        Ok(trials.runner.run_unwatched(&plan, recorders, cancel).await)
    }

    fn announce(&self, trouble: Option<Problem>) {
        let update = Update::Trials { set: self.set.id.clone(), trouble };
        self.trials.listeners.latest(&format!("trials {}", self.set.id), update);
    }
}

fn count_failure(runs: &[Run], in_a_row: &mut u32) -> Result<()> {
    let with_models = runs.iter().filter(|run| run.setup.model.is_some());
    let errors: Option<Vec<&Problem>> = with_models.map(|run| run.outcome.error.as_ref()).collect();
    let Some(error) = errors.and_then(|errors| errors.first().copied()) else {
        *in_a_row = 0;
        return Ok(());
    };
    *in_a_row += 1;
    if *in_a_row < MOST_FAILURES_IN_A_ROW {
        return Ok(());
    }
    Err(error
        .clone()
        .about(&format!("The trials were stopped after {in_a_row} in a row had failed")))
}
