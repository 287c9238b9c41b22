//! The one API behind the window, the browser and the command line.
//!
//! Each module uses only those that are listed below it.

// Serves the API to a browser.
pub mod http;
// Puts the parts together, and hands each command to one of them.
mod service;
// The commands and their answers.
pub mod api;
// Lessons, talks and class packs.
mod teaching;
// Runs as files, or pushed to a collector.
mod exports;
// The same comparison, many times over.
mod trials;
// From a request to its runs.
mod running;
// The bundled scenarios, the user's own, and what their tools can reach.
mod scenarios;
// Saved, bundled and arriving runs.
mod library;
// Local models, servers, keys and prices.
mod models;
// The choices that outlast a run.
mod settings;
// What a host hears without asking.
mod updates;
// The data folder.
mod home;

mod faults;
mod ui_files;

pub use self::exports::{Collector, Export, ExportFormat, ExportedFile, Selection, ViewerData};
pub use self::home::log_file::keep_log_in;
pub use self::home::toml_edits::edit_toml;
pub use self::library::bundled::RECORDED_TRIALS;
pub use self::library::imports::{ImportedFile, Input};
pub use self::library::{FoundRun, Library};
pub use self::models::connection::ConnectionCheck;
pub use self::models::downloads::local_choice;
pub use self::models::prices::PriceRow;
pub use self::models::servers::FoundServer;
pub use self::running::plan::Plan;
pub use self::scenarios::live_tools::{TAVILY_KEY_VARIABLE, tavily};
pub use self::scenarios::workshop::{read_cases, titled_as_a_copy, warnings_about};
pub use self::service::Service;
pub use self::settings::{
    LaneSettings, LiveTools, MOST_LANES, ModelAddress, SearchEngine, Settings,
};
pub use self::teaching::pack::PackReport;
pub use self::teaching::readiness::{Readiness, ReadinessCheck};
pub use self::trials::{Estimate, TrialReport, TrialRequest, TrialSets, TrialsEnded};
pub use self::updates::{Feed, ImportProgress};

/// Every program that runs bots must call this first, because a worker is that same
/// program started again. In a worker it never returns.
pub fn become_worker_if_asked() {
    passlight_models::become_worker_if_asked();
    passlight_mcp::become_worker_if_asked();
    passlight_sandbox::become_worker_if_asked();
    passlight_engine::TEMPLATES.become_worker_if_asked(passlight_sandbox::limit_memory);
    passlight_models::CHAT_TEMPLATES.become_worker_if_asked(passlight_sandbox::limit_memory);
}
