//! What there is to choose from: scenarios, bots and models.

use passlight_models::{LocalModel, Machine};
use passlight_net::SavedKey;
use passlight_trace::{Comparison, Problem};
use serde::Serialize;
use ts_rs::TS;

use crate::models::servers::Provider;
use crate::scenarios::descriptions::{BotInfo, ScenarioInfo};
use crate::settings::Settings;
use crate::updates::Download;

/// What the UI needs to draw its pickers.
#[derive(Debug, Serialize, TS)]
pub struct Overview {
    /// The bundled ones, then those of the user's that have no fault.
    pub scenarios: Vec<ScenarioInfo>,
    /// In order of rising autonomy.
    pub bots: Vec<BotInfo>,
    pub local_models: Vec<LocalModel>,
    /// One for each bundled scenario, in their order. They open like any comparison, and cannot be changed.
    pub examples: Vec<Comparison>,
    pub settings: Settings,
    pub providers: Vec<Provider>,
    pub keys: Vec<SavedKey>,
    /// The key for searching with Tavily.
    pub search_key: SavedKey,
    /// Those that are still going.
    pub downloads: Vec<Download>,
    pub machine: Machine,
    /// Troubles that do not stop the app, such as a slow build or an unreadable data folder.
    pub warnings: Vec<Problem>,
}
