//! Gets the models of one comparison ready, and tells its listeners how far that is.

use std::sync::Arc;

use async_trait::async_trait;
use passlight_engine::Models;
use passlight_models::{Choice, Human, Model, Patience, Preparation, Remote};
use passlight_trace::{Result, lock};

use super::{Runner, Running};
use crate::models::context_sizes;

pub struct Opener<'a> {
    runner: &'a Runner,
    comparison: &'a str,
    patience: Patience,
    /// Local models open one at a time, so that one bar can show the progress.
    local_turn: tokio::sync::Mutex<()>,
}

impl<'a> Opener<'a> {
    pub fn new(runner: &'a Runner, comparison: &'a str, patience: Patience) -> Self {
        Self { runner, comparison, patience, local_turn: Default::default() }
    }

    pub async fn open_choice(&self, model: &Choice) -> Result<Arc<dyn Model>> {
        match model {
            Choice::You => Ok(Arc::new(Human)),
            Choice::Remote { name, address } => {
                let mut model =
                    Remote::new(name, self.runner.models.server(address, self.patience).await?);
                model.listed_context_tokens = context_sizes::listed_for(&address.host(), name);
                Ok(Arc::new(model))
            }
            Choice::Local(choice) => {
                let _turn = self.local_turn.lock().await;
                let report = |preparation| self.announce(Some((choice.spec(), preparation)));
                let opened = self.runner.models.local.open(choice, &report).await;
                self.announce(None);
                opened
            }
        }
    }

    pub fn announce(&self, preparing: Option<(String, Preparation)>) {
        let Self { runner, comparison, .. } = self;
        let mut running = lock(&runner.running);
        let Some(running) = running.get_mut(*comparison) else { return };
        match (std::mem::replace(&mut running.preparing, preparing), &running.preparing) {
            (_, Some((model, preparation))) => {
                runner.listeners.preparing(comparison, model, Some(*preparation))
            }
            (Some((model, _)), None) => runner.listeners.preparing(comparison, &model, None),
            (None, None) => {}
        }
    }
}

#[async_trait]
impl Models for Opener<'_> {
    async fn open(&self, spec: &str, base_url: Option<&str>) -> Result<Arc<dyn Model>> {
        self.open_choice(&Choice::parse(spec, base_url)?).await
    }
}

impl Runner {
    /// Tells a listener that came late what the wait is for.
    pub(crate) fn remind_of_preparation(&self, comparison: &str) {
        if let Some(Running { preparing: Some((model, preparation)), .. }) =
            lock(&self.running).get(comparison)
        {
            self.listeners.preparing(comparison, model, Some(*preparation));
        }
    }
}
