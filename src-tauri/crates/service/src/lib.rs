//! The one API behind the window, the browser and the command line.

mod answer;
pub mod api;
pub mod http;
mod library;
mod models;
mod overview;
mod running;
mod scenarios;
mod settings;
mod teaching;
mod trials;
mod updates;
mod user_file;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

use passlight_models::{Keys, LocalModels};
use passlight_trace::{Problem, Result, Store, files, lock};
use tokio_util::sync::CancellationToken;

use self::api::{Answer, Command};
use self::library::bundled;
pub use self::library::bundled::RECORDED_TRIALS;
pub use self::library::exports::{
    Collector, Export, ExportFormat, ExportedFile, Selection, ViewerData,
};
pub use self::library::imports::{ImportProgress, ImportReport, ImportedFile, Input};
pub use self::library::receiver::ReceiverStatus;
pub use self::models::connection::ConnectionCheck;
pub use self::models::downloads::{Download, DownloadState, local_choice};
pub use self::models::prices::{PriceRow, Prices};
pub use self::models::servers::{FoundServer, ServerAddress, ServerInfo};
pub use self::running::live_tools::{LiveTools, SearchEngine, TAVILY_KEY_VARIABLE, tavily};
pub use self::running::plan::Plan;
pub use self::scenarios::workshop::{edit_toml, read_cases, titled_as_a_copy, warnings_about};
pub use self::settings::{LaneSettings, MOST_LANES, ModelAddress, Settings};
pub use self::teaching::audience::{Audience, LessonProgress, Vote};
pub use self::teaching::lessons::{LessonShelf, OpenLesson};
pub use self::teaching::pack::PackReport;
pub use self::teaching::readiness::{Readiness, ReadinessCheck};
pub use self::teaching::talk::{Talk, TalkItem, Understudy};
pub use self::trials::{Estimate, TrialReport, TrialRequest, TrialSets, TrialsEnded};
pub use self::updates::Feed;
use self::updates::Listeners;

/// Every program that runs bots must call this first, because a worker is that same
/// program started again. In a worker it never returns.
pub fn become_worker_if_asked() {
    passlight_models::become_worker_if_asked();
    passlight_mcp::become_worker_if_asked();
    passlight_sandbox::become_worker_if_asked();
    passlight_engine::TEMPLATES.become_worker_if_asked(passlight_sandbox::limit_memory);
    passlight_models::CHAT_TEMPLATES.become_worker_if_asked(passlight_sandbox::limit_memory);
}

pub struct Service {
    /// The data folder.
    home: PathBuf,
    /// Opened on first use, so that the examples still work when it cannot be.
    library: Mutex<Option<Store>>,
    /// Read on first use, because only the UI shows them.
    examples: LazyLock<Result<Store>>,
    recorded_trials: LazyLock<Result<Store>>,
    /// Those of the lessons that have been opened.
    lesson_runs: LazyLock<Result<Store>>,
    /// Held while one of the small files in the data folder is read, changed and written.
    changing_a_file: Mutex<()>,
    local_models: LocalModels,
    keys: Keys,
    mcp: Arc<passlight_mcp::Connections>,
    /// The comparisons and sets of trials that this process is running, by id.
    running: Mutex<HashMap<String, running::compare::Running>>,
    /// By the spec of their model.
    downloading: Mutex<HashMap<String, models::downloads::Downloading>>,
    /// Imports, by the id that each was started with, and the copying of a class pack.
    importing: Mutex<HashMap<String, CancellationToken>>,
    receiver: Mutex<library::receiver::Receiver>,
    questions: running::questions::Questions,
    listeners: Listeners,
}

impl Service {
    /// Uses `PASSLIGHT_HOME`, or else the user's data folder.
    pub fn for_user() -> Result<Arc<Self>> {
        let chosen = std::env::var_os("PASSLIGHT_HOME").filter(|home| !home.is_empty());
        let home = chosen.and_then(|home| std::path::absolute(home).ok()).or_else(usual_home);
        // Whatever needs the folder reports it if this fails.
        home.iter().filter(|home| home.exists()).for_each(|home| _ = files::make_private(home));
        home.map(Self::new).ok_or_else(|| {
            Problem::new("This user has no data folder.", "Set PASSLIGHT_HOME to a folder.")
        })
    }

    pub fn new(home: PathBuf) -> Arc<Self> {
        let is_own = usual_home().as_ref() != Some(&home);
        Arc::new(Self {
            keys: Keys::new(home.join("keys")),
            local_models: LocalModels::in_user_cache(is_own.then_some(&home)),
            home,
            library: Mutex::default(),
            examples: LazyLock::new(bundled::load_examples),
            recorded_trials: LazyLock::new(bundled::load_trials),
            lesson_runs: LazyLock::new(Store::in_memory),
            changing_a_file: Mutex::default(),
            mcp: Arc::default(),
            downloading: Mutex::default(),
            running: Mutex::default(),
            importing: Mutex::default(),
            receiver: Mutex::default(),
            questions: Default::default(),
            listeners: Listeners::default(),
        })
    }

    /// Carries out one command of the UI, in a task of its own, so that a bug ends only that.
    pub async fn call(self: &Arc<Self>, command: Command) -> Result<Answer> {
        let service = self.clone();
        let answering = tokio::spawn(async move { service.answer(command).await });
        answering.await.unwrap_or_else(|_| Err(internal_fault()))
    }

    pub fn listen(&self) -> Feed {
        self.listeners.add()
    }

    /// The data folder.
    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn local_models(&self) -> &LocalModels {
        &self.local_models
    }

    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        files::make_private(&self.home)
            .map_err(|error| user_file::unwritable(&self.home, &error))?;
        settings.save(&self.settings_file())
    }

    pub fn settings(&self) -> Result<Settings> {
        Settings::load(&self.settings_file())
    }

    /// The user's saved runs.
    pub fn library(&self) -> Result<Store> {
        let mut library = lock(&self.library);
        let store = library.take().map_or_else(|| Store::open(&self.home), Ok)?;
        Ok(library.insert(store).clone())
    }

    fn settings_file(&self) -> PathBuf {
        self.home.join("settings.json")
    }
}

fn usual_home() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("passlight"))
}

fn internal_fault() -> Problem {
    Problem::new("Passlight has run into a fault of its own.", "Please report what you were doing.")
}
