//! From a request to its runs: a plan is checked, its models are opened, and its lanes run.

pub mod compare;
pub mod continuation;
pub mod follow_up;
pub mod fork;
pub mod opener;
pub mod plan;
pub mod questions;
pub mod requests;
pub mod stand_in;
mod verdicts;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use passlight_engine::Brakes;
use passlight_models::Preparation;
use tokio_util::sync::CancellationToken;

use self::questions::Questions;
use crate::library::Library;
use crate::models::Models;
use crate::scenarios::Scenarios;
use crate::updates::Listeners;

/// Starts comparisons, and holds those that are going on here.
pub struct Runner {
    models: Arc<Models>,
    library: Arc<Library>,
    scenarios: Arc<Scenarios>,
    listeners: Listeners,
    /// The comparisons and sets of trials that this process is running, by id.
    running: Mutex<HashMap<String, Running>>,
    questions: Questions,
}

struct Running {
    cancel: CancellationToken,
    /// One for each lane, so that each can be stepped at its own pace.
    brakes: Arc<[Brakes]>,
    /// The model that is being got ready, and how far it is.
    preparing: Option<(String, Preparation)>,
}

impl Runner {
    pub(crate) fn new(
        models: &Arc<Models>,
        library: &Arc<Library>,
        scenarios: &Arc<Scenarios>,
        listeners: &Listeners,
    ) -> Arc<Self> {
        Arc::new(Self {
            models: models.clone(),
            library: library.clone(),
            scenarios: scenarios.clone(),
            listeners: listeners.clone(),
            running: Mutex::default(),
            questions: Questions::default(),
        })
    }
}
