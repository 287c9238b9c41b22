//! Runs a comparison: every lane at once, each as soon as its model is ready.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::join_all;
use passlight_engine::{Lane, User};
use passlight_models::{Choice, Model, Patience, Preparation, Remote};
use passlight_trace::{Comparison, Outcome, Recorder, Result, Run, lock};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::plan::Target;
use crate::{Plan, Service, internal_fault};

pub struct Running {
    cancel: CancellationToken,
    /// The model that is being got ready, and how far it is.
    preparing: Option<(String, Preparation)>,
}

impl Service {
    /// Saves the new runs and starts them. The handle gives them once they have all ended.
    pub fn start(self: &Arc<Self>, plan: Plan) -> Result<(Comparison, JoinHandle<Vec<Run>>)> {
        let setups = plan.lanes.iter().map(|lane| lane.setup.clone()).collect();
        let (comparison, recorders) = match &plan.target {
            Target::New { title } => self.library()?.begin(title, setups)?,
            Target::FollowUp { comparison } => self.library()?.add_turn(comparison, setups)?,
        };
        let (service, id, cancel) = (self.clone(), comparison.id.clone(), CancellationToken::new());
        lock(&self.running).insert(id.clone(), Running { cancel: cancel.clone(), preparing: None });
        let ended = tokio::spawn(async move {
            let runs = service.run_lanes(&id, &plan, recorders, &cancel).await;
            // A quick follow-up may have taken the place already. Its token is not cancelled.
            cancel.cancel();
            lock(&service.running)
                .retain(|other, running| *other != id || !running.cancel.is_cancelled());
            runs
        });
        Ok((comparison, ended))
    }

    pub fn cancel(&self, comparison: &str) {
        if let Some(running) = lock(&self.running).get(comparison) {
            running.cancel.cancel();
        }
    }

    /// Cancels what is running, waits until that is saved, and stops the local models.
    pub async fn shut_down(&self) {
        lock(&self.running).values().for_each(|running| running.cancel.cancel());
        self.cancel_downloads();
        while !lock(&self.running).is_empty() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        self.local_models.unload().await;
    }

    /// Tells a listener that came late what the wait is for. Returns whether it runs here.
    pub(crate) fn remind_of_preparation(&self, comparison: &str) -> bool {
        let running = lock(&self.running);
        let Some(Running { preparing, .. }) = running.get(comparison) else { return false };
        if let Some((model, preparation)) = preparing {
            self.listeners.preparing(comparison, model, Some(*preparation));
        }
        true
    }

    async fn run_lanes(
        &self,
        id: &str,
        plan: &Plan,
        recorders: Vec<Recorder>,
        cancel: &CancellationToken,
    ) -> Vec<Run> {
        // Lanes that have the same model share the work of opening it.
        let local_turn = tokio::sync::Mutex::new(());
        let open = |lane| self.open_model(id, lane, plan.patience, &local_turn);
        let openings: Vec<_> =
            plan.lanes.iter().map(|lane| open(&lane.model).boxed().shared()).collect();
        let web = &self.web(&plan.live).await;
        let user = plan.script.as_ref().map_or(&self.questions as &dyn User, |script| script);
        let lanes =
            plan.lanes.iter().zip(recorders).enumerate().map(|(place, (lane, mut recorder))| {
                let scripted = plan.script.as_ref().and_then(|script| script.models.get(place));
                let first_alike = plan.lanes.iter().position(|other| other.model == lane.model);
                let opening = openings[first_alike.unwrap_or_default()].clone();
                async move {
                    let run_lane = async {
                        let web = match web {
                            Ok(web) => web.clone(),
                            Err(problem) => return Outcome::failed(problem.clone()),
                        };
                        let model = match cancel.run_until_cancelled(opening).await {
                            Some(Ok(model)) => model.or(scripted.cloned()),
                            Some(Err(problem)) => return Outcome::failed(problem),
                            None => return Outcome::cancelled(),
                        };
                        let lane = Lane {
                            bot: lane.bot,
                            scenario: plan.scenario,
                            expectation: plan.expectation.as_ref(),
                            legacy: &lane.legacy,
                            model: model.as_deref(),
                            web,
                            watcher: &self.listeners,
                            user,
                            cancel,
                        };
                        lane.run(&mut recorder).await
                    };
                    // Not even a bug in one lane may stop the others.
                    let outcome = AssertUnwindSafe(run_lane).catch_unwind().await;
                    let run = recorder
                        .finish(outcome.unwrap_or_else(|_| Outcome::failed(internal_fault())));
                    self.questions.forget(&run.id);
                    self.listeners.run(&run);
                    run
                }
            });
        let runs = join_all(lanes.collect::<Vec<_>>()).await;
        self.announce(id, None);
        runs
    }

    async fn open_model(
        &self,
        id: &str,
        model: &Option<Choice>,
        patience: Patience,
        local_turn: &tokio::sync::Mutex<()>,
    ) -> Result<Option<Arc<dyn Model>>> {
        match model {
            None => Ok(None),
            Some(Choice::Remote { name, address }) => {
                Ok(Some(Arc::new(Remote::new(name, self.server(address, patience).await?))))
            }
            Some(Choice::Local(choice)) => {
                // One at a time, so that one bar can show the progress.
                let _turn = local_turn.lock().await;
                let report = |preparation| self.announce(id, Some((choice.spec(), preparation)));
                let opened = self.local_models.open(choice, &report).await;
                self.announce(id, None);
                opened.map(Some)
            }
        }
    }

    fn announce(&self, id: &str, preparing: Option<(String, Preparation)>) {
        let mut running = lock(&self.running);
        let Some(running) = running.get_mut(id) else { return };
        match (std::mem::replace(&mut running.preparing, preparing), &running.preparing) {
            (_, Some((model, preparation))) => {
                self.listeners.preparing(id, model, Some(*preparation))
            }
            (Some((model, _)), None) => self.listeners.preparing(id, &model, None),
            (None, None) => {}
        }
    }
}
