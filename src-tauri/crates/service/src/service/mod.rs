//! Puts the parts together. Each part owns its state, and is given the parts that it needs.

mod answer;
mod overview;

use std::future::poll_fn;
use std::path::PathBuf;
use std::sync::Arc;

use passlight_trace::Result;
use tokio::task::block_in_place;

use crate::api::{Answer, Command};
use crate::exports::Exporter;
use crate::faults::internal_fault;
use crate::home::Home;
use crate::home::log_file::keep_log_in;
use crate::library::Library;
use crate::library::receiver::Receiver;
use crate::models::Models;
use crate::running::Runner;
use crate::scenarios::Scenarios;
use crate::teaching::Teaching;
use crate::trials::Trials;
use crate::updates::{Feed, Listeners};

pub struct Service {
    pub home: Arc<Home>,
    pub models: Arc<Models>,
    pub library: Arc<Library>,
    pub receiver: Arc<Receiver>,
    pub scenarios: Arc<Scenarios>,
    pub runner: Arc<Runner>,
    pub trials: Arc<Trials>,
    pub exporter: Exporter,
    pub teaching: Teaching,
    listeners: Listeners,
}

impl Service {
    /// Uses `PASSLIGHT_HOME`, or else the user's data folder, and keeps the log file there.
    pub fn for_user() -> Result<Arc<Self>> {
        let folder = Home::of_user()?;
        keep_log_in(folder.clone());
        Ok(Self::new(folder))
    }

    pub fn new(folder: PathBuf) -> Arc<Self> {
        let (home, listeners) = (Home::new(folder), Listeners::default());
        let models = Models::new(&home, &listeners);
        let library = Library::new(&home, &models, &listeners);
        let scenarios = Scenarios::new(&home, &models);
        let runner = Runner::new(&models, &library, &scenarios, &listeners);
        let trials = Trials::new(&library, &scenarios, &runner, &listeners);
        Arc::new(Self {
            receiver: Receiver::new(&library, &listeners),
            exporter: Exporter::new(&models, &library, &scenarios, &runner),
            teaching: Teaching::new(
                &home, &models, &library, &scenarios, &runner, &trials, &listeners,
            ),
            home,
            models,
            library,
            scenarios,
            runner,
            trials,
            listeners,
        })
    }

    /// Carries out one command of the UI, in a task of its own, so that a bug ends only that.
    pub async fn call(self: &Arc<Self>, command: Command) -> Result<Answer> {
        let (service, name) = (self.clone(), <&str>::from(&command));
        let mut work = Box::pin(async move { service.answer(command).await });
        // Most commands spend a while on the disk, and other tasks must go on meanwhile.
        let answering = tokio::spawn(poll_fn(move |cx| block_in_place(|| work.as_mut().poll(cx))));
        let answer = answering.await.unwrap_or_else(|_| Err(internal_fault()));
        answer.inspect_err(|_| tracing::warn!(command = name, "a command failed"))
    }

    pub fn listen(&self) -> Feed {
        self.listeners.add()
    }

    /// Cancels what is running, waits until that is saved, and stops the local models and MCP servers.
    pub async fn shut_down(&self) {
        self.library.cancel_imports();
        self.teaching.cancel_pack();
        self.models.cancel_downloads();
        self.runner.stop_all().await;
        self.models.local.unload().await;
        self.scenarios.mcp.stop_all().await;
        self.receiver.stop().await;
        self.library.close();
    }
}
