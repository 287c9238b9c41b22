//! Runs a comparison: every lane at once, each as soon as its model is ready.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::join_all;
use passlight_engine::{Brakes, Draft, Lane, User, Watcher};
use passlight_trace::{
    Breakpoints, Comparison, Outcome, Problem, Recorder, Result, Run, Step, lock,
};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::opener::Opener;
use super::plan::{Plan, PlannedLane, Target};
use super::{Runner, Running};
use crate::faults::internal_fault;
use crate::library::{OpenComparison, open_in};
use crate::updates::Listeners;

pub struct Nobody;

impl Watcher for Nobody {
    fn step(&self, _: &Run, _: Step) {}

    fn draft(&self, _: &str, _: &Draft) {}
}

impl Runner {
    pub(crate) fn open(&self, id: &str, most_steps: Option<u32>) -> Result<OpenComparison> {
        self.remind_of_preparation(id);
        let breakpoints = self.breakpoints(id);
        Ok(OpenComparison {
            running_here: breakpoints.is_some(),
            breakpoints,
            ..open_in(&self.library.store_of(id)?, id, most_steps)?
        })
    }

    /// Saves the new runs and starts them. The handle gives them once they have all ended.
    pub fn start(self: &Arc<Self>, plan: Plan) -> Result<(Comparison, JoinHandle<Vec<Run>>)> {
        let mut setups: Vec<_> = plan.lanes.iter().map(|lane| lane.setup.clone()).collect();
        let library = self.library.saved()?;
        let (comparison, recorders) = match &plan.target {
            Target::New { title } => library.begin(title, setups)?,
            Target::FollowUp { comparison } => library.add_turn(comparison, setups)?,
            Target::Fork { title, earlier } => {
                library.begin_fork(title, earlier, setups.remove(0))?
            }
        };
        self.keep_snapshot_of(&plan)?;
        let (runner, id, cancel) = (self.clone(), comparison.id.clone(), CancellationToken::new());
        let brakes: Arc<[_]> =
            recorders.iter().map(|_| Brakes::new(plan.breakpoints.clone())).collect();
        self.hold(&id, &cancel, brakes.clone());
        let ended = tokio::spawn(async move {
            let runs = runner
                .run_lanes(&id, &plan, recorders, &brakes, Some(&runner.listeners), &cancel)
                .await;
            // A quick follow-up may have taken the place already. Its token is not cancelled.
            cancel.cancel();
            lock(&runner.running)
                .retain(|other, running| *other != id || !running.cancel.is_cancelled());
            runs
        });
        Ok((comparison, ended))
    }

    /// To be called once its runs are saved.
    pub(crate) fn keep_snapshot_of(&self, plan: &Plan) -> Result<()> {
        let snapshot = plan.start.scenario().map(|scenario| scenario.snapshot_blob());
        snapshot.map_or(Ok(()), |snapshot| self.library.saved()?.keep_snapshot(snapshot))
    }

    /// Until it is released, the work can be cancelled and paused by `id`.
    pub(crate) fn hold(&self, id: &str, cancel: &CancellationToken, brakes: Arc<[Brakes]>) {
        let running = Running { cancel: cancel.clone(), brakes, preparing: None };
        lock(&self.running).insert(id.into(), running);
    }

    pub(crate) fn release(&self, id: &str) {
        lock(&self.running).remove(id);
    }

    pub(crate) fn is_running(&self, id: &str) -> bool {
        lock(&self.running).contains_key(id)
    }

    /// Cancels what is running, and waits until that is saved.
    pub(crate) async fn stop_all(&self) {
        lock(&self.running).values().for_each(|running| running.cancel.cancel());
        while !lock(&self.running).is_empty() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    pub fn cancel(&self, comparison: &str) {
        if let Some(running) = lock(&self.running).get(comparison) {
            running.cancel.cancel();
        }
    }

    /// Every lane pauses before its next effect.
    pub fn pause(&self, comparison: &str) -> Result<()> {
        self.brakes(comparison)?.iter().for_each(|brakes| brakes.set_stepping(true));
        Ok(())
    }

    pub fn set_breakpoints(&self, comparison: &str, breakpoints: &Breakpoints) -> Result<()> {
        self.brakes(comparison)?
            .iter()
            .for_each(|brakes| brakes.set_breakpoints(breakpoints.clone()));
        Ok(())
    }

    /// `None` unless it is running here.
    pub(crate) fn breakpoints(&self, comparison: &str) -> Option<Breakpoints> {
        self.brakes(comparison).ok()?.first().map(Brakes::breakpoints)
    }

    fn brakes(&self, comparison: &str) -> Result<Arc<[Brakes]>> {
        let brakes = lock(&self.running).get(comparison).map(|running| running.brakes.clone());
        let remedy = "It has ended, or another Passlight is running it.";
        brakes.ok_or_else(|| Problem::new("That run is not going on here.", remedy))
    }

    /// No listener hears of these runs, and nobody can pause them.
    pub(crate) async fn run_unwatched(
        &self,
        plan: &Plan,
        recorders: Vec<Recorder>,
        cancel: &CancellationToken,
    ) -> Vec<Run> {
        let brakes: Vec<_> =
            recorders.iter().map(|_| Brakes::new(Breakpoints::default())).collect();
        self.run_lanes("", plan, recorders, &brakes, None, cancel).await
    }

    async fn run_lanes(
        &self,
        id: &str,
        plan: &Plan,
        recorders: Vec<Recorder>,
        brakes: &[Brakes],
        listeners: Option<&Listeners>,
        cancel: &CancellationToken,
    ) -> Vec<Run> {
        // Lanes that have the same model share the work of opening it.
        let opener = &Opener::new(self, id, plan.patience);
        let opening = |lane: &'_ PlannedLane| {
            let (ready, choice) = (lane.ready.clone(), lane.model.clone());
            async move {
                match (ready, choice) {
                    (None, Some(choice)) => opener.open_choice(&choice).await.map(Some),
                    (ready, _) => Ok(ready),
                }
            }
        };
        let openings: Vec<_> =
            plan.lanes.iter().map(|lane| opening(lane).boxed().shared()).collect();
        let web = &self.scenarios.web(&plan.live).await;
        let user = plan.stand_in.as_ref().map_or(&self.questions as &dyn User, |stand_in| stand_in);
        let watcher = listeners.map_or(&Nobody as &dyn Watcher, |listeners| listeners);
        let outcome_of = async |place: usize, recorder: &mut Recorder| {
            let lane = &plan.lanes[place];
            let is_alike = |other: &PlannedLane| other.model == lane.model && other.ready.is_none();
            let first_alike = plan.lanes.iter().position(is_alike).filter(|_| lane.ready.is_none());
            let (web, opening) = (web.clone()?, openings[first_alike.unwrap_or(place)].clone());
            let Some(model) = cancel.run_until_cancelled(opening).await else {
                return Ok(Outcome::cancelled());
            };
            let mut mcp = self.scenarios.mcp.caller(plan.patience.timeout);
            mcp.is_for_a_stranger = lane.setup.has_a_strangers_steps();
            let lane = Lane {
                bot: lane.bot,
                start: &plan.start,
                expectation: plan.expectation.as_ref().filter(|_| lane.setup.facts.is_some()),
                legacy: &lane.legacy,
                model: model?,
                models: opener,
                fork: lane.fork.as_ref(),
                brakes: &brakes[place],
                web,
                mcp: Some(mcp),
                watcher,
                user,
                cancel,
            };
            Ok(lane.run(recorder).await)
        };
        let outcome_of = &outcome_of;
        let lanes = recorders.into_iter().enumerate().map(|(place, mut recorder)| async move {
            // Not even a bug in one lane may stop the others.
            let outcome = AssertUnwindSafe(outcome_of(place, &mut recorder)).catch_unwind().await;
            let outcome = outcome.unwrap_or_else(|_| Err(internal_fault()));
            let run = recorder.finish(outcome.unwrap_or_else(Outcome::failed));
            log_end_of(&run);
            self.questions.forget(&run.id);
            listeners.inspect(|listeners| listeners.run(&run));
            run
        });
        let runs = join_all(lanes.collect::<Vec<_>>()).await;
        opener.announce(None);
        runs
    }
}

fn log_end_of(Run { id, setup, outcome, totals, .. }: &Run) {
    let (status, reason, calls) = (outcome.status, outcome.stop_reason, totals.model_calls);
    tracing::info!(id, bot = setup.bot, ?status, ?reason, calls, "a run ended");
}
