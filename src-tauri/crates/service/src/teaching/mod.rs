//! Lessons, talks and class packs.

pub mod audience;
pub mod lessons;
pub mod pack;
pub mod readiness;
pub mod running_order;
pub mod studio;
pub mod talk;

use std::sync::{Arc, Mutex};

use tokio_util::sync::CancellationToken;

use crate::home::Home;
use crate::library::Library;
use crate::models::Models;
use crate::running::Runner;
use crate::scenarios::Scenarios;
use crate::trials::Trials;
use crate::updates::Listeners;

/// What a teacher prepares and a class leaves behind.
pub struct Teaching {
    home: Arc<Home>,
    models: Arc<Models>,
    library: Arc<Library>,
    scenarios: Arc<Scenarios>,
    runner: Arc<Runner>,
    trials: Arc<Trials>,
    listeners: Listeners,
    /// Set while a class pack is being copied.
    packing: Mutex<Option<CancellationToken>>,
}

impl Teaching {
    pub(crate) fn new(
        home: &Arc<Home>,
        models: &Arc<Models>,
        library: &Arc<Library>,
        scenarios: &Arc<Scenarios>,
        runner: &Arc<Runner>,
        trials: &Arc<Trials>,
        listeners: &Listeners,
    ) -> Self {
        Self {
            home: home.clone(),
            models: models.clone(),
            library: library.clone(),
            scenarios: scenarios.clone(),
            runner: runner.clone(),
            trials: trials.clone(),
            listeners: listeners.clone(),
            packing: Mutex::default(),
        }
    }
}
