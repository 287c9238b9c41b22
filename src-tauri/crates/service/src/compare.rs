//! Runs a comparison: gets the model ready, then runs every lane at once.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::join_all;
use passlight_engine::Lane;
use passlight_models::{Model, Preparation};
use passlight_trace::{Comparison, Outcome, Recorder, Result, Run, lock};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::{Plan, Service, internal_fault};

pub struct Running {
    cancel: CancellationToken,
    preparation: Option<Preparation>,
}

impl Service {
    /// Saves the comparison and starts it. The handle gives its runs once they have all ended.
    pub fn start(self: &Arc<Self>, plan: Plan) -> Result<(Comparison, JoinHandle<Vec<Run>>)> {
        let setups = plan.lanes.iter().map(|(_, setup)| setup.clone()).collect();
        let (comparison, recorders) = self.library()?.begin(&plan.title, setups)?;
        let (service, id, cancel) = (self.clone(), comparison.id.clone(), CancellationToken::new());
        lock(&self.running)
            .insert(id.clone(), Running { cancel: cancel.clone(), preparation: None });
        let ended = tokio::spawn(async move {
            let runs = service.run_lanes(&id, &plan, recorders, &cancel).await;
            lock(&service.running).remove(&id);
            runs
        });
        Ok((comparison, ended))
    }

    pub fn cancel(&self, comparison: &str) {
        if let Some(running) = lock(&self.running).get(comparison) {
            running.cancel.cancel();
        }
    }

    /// Cancels what is running, waits until that is saved, and stops the local model.
    pub async fn shut_down(&self) {
        lock(&self.running).values().for_each(|running| running.cancel.cancel());
        while !lock(&self.running).is_empty() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        self.models.unload().await;
    }

    /// Tells a listener that came late what the wait is for. Returns whether it runs here.
    pub(crate) fn remind_of_preparation(&self, comparison: &str) -> bool {
        let running = lock(&self.running);
        let remind = |running: &&Running| self.listeners.preparing(comparison, running.preparation);
        running.get(comparison).inspect(remind).is_some()
    }

    async fn run_lanes(
        &self,
        id: &str,
        plan: &Plan,
        recorders: Vec<Recorder>,
        cancel: &CancellationToken,
    ) -> Vec<Run> {
        let model = &self.prepare_model(id, plan, cancel).await;
        let lanes = plan.lanes.iter().zip(recorders).map(|(&(bot, _), mut recorder)| async move {
            let outcome = match model {
                Some(Ok(model)) => {
                    let lane = Lane {
                        bot,
                        scenario: plan.scenario,
                        expectation: plan.expectation.as_ref(),
                        model: model.as_ref(),
                        watcher: &self.listeners,
                        cancel,
                    };
                    // Not even a bug in one lane may stop the others.
                    let ran = AssertUnwindSafe(lane.run(&mut recorder)).catch_unwind().await;
                    ran.unwrap_or_else(|_| Outcome::failed(internal_fault()))
                }
                Some(Err(problem)) => Outcome::failed(problem.clone()),
                None => Outcome::cancelled(),
            };
            let run = recorder.finish(outcome);
            self.listeners.run(&run);
            run
        });
        join_all(lanes.collect::<Vec<_>>()).await
    }

    /// `None` if it was cancelled.
    async fn prepare_model(
        &self,
        id: &str,
        plan: &Plan,
        cancel: &CancellationToken,
    ) -> Option<Result<Arc<dyn Model>>> {
        let announce = |preparation| {
            if let Some(running) = lock(&self.running).get_mut(id) {
                running.preparation = preparation;
                self.listeners.preparing(id, preparation);
            }
        };
        let report = |preparation| announce(Some(preparation));
        let opening =
            AssertUnwindSafe(self.models.open(&plan.model, plan.patience, &report)).catch_unwind();
        let model = cancel.run_until_cancelled(opening).await;
        announce(None);
        model.map(|model| model.unwrap_or_else(|_| Err(internal_fault())))
    }
}
