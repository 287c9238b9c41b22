//! What there is to know and do about a model before it runs.

pub mod connection;
pub mod context_sizes;
pub mod downloads;
pub mod prices;
pub mod servers;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use passlight_models::LocalModels;
use passlight_net::Keys;

use self::downloads::Downloading;
use crate::home::Home;
use crate::updates::Listeners;

/// Which models there are, and what it takes to reach them.
pub struct Models {
    home: Arc<Home>,
    listeners: Listeners,
    pub local: LocalModels,
    pub keys: Keys,
    /// By the spec of their model.
    downloading: Mutex<HashMap<String, Downloading>>,
}

impl Models {
    pub(crate) fn new(home: &Arc<Home>, listeners: &Listeners) -> Arc<Self> {
        Arc::new(Self {
            home: home.clone(),
            listeners: listeners.clone(),
            local: LocalModels::in_user_cache((!home.is_the_usual_one()).then_some(home.folder())),
            keys: Keys::new(home.file("keys")),
            downloading: Mutex::default(),
        })
    }
}
