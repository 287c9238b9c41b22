//! The one API behind the window, the browser and the command line.

pub mod api;
mod compare;
pub mod http;
mod overview;
mod plan;
mod settings;
mod updates;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex};

use passlight_models::Models;
use passlight_trace::{Bundle, Comparison, Page, Problem, Result, Store, lock};

use self::api::{Answer, Command, LibraryPage, OpenComparison};
pub use self::plan::Plan;
pub use self::settings::Settings;
pub use self::updates::Feed;
use self::updates::Listeners;

pub struct Service {
    /// The data folder.
    home: PathBuf,
    /// Opened on first use, so that the examples still work when it cannot be.
    library: Mutex<Option<Store>>,
    /// Read on first use, because only the UI shows them.
    examples: LazyLock<Result<Store>>,
    models: Models,
    /// The comparisons that this process is running, by id.
    running: Mutex<HashMap<String, compare::Running>>,
    listeners: Listeners,
}

impl Service {
    /// Uses `PASSLIGHT_HOME`, or else the user's data folder.
    pub fn for_user() -> Result<Arc<Self>> {
        let chosen = std::env::var_os("PASSLIGHT_HOME").filter(|home| !home.is_empty());
        let home = chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("passlight")));
        home.map(Self::new).ok_or_else(|| {
            Problem::new("This user has no data folder.", "Set PASSLIGHT_HOME to a folder.")
        })
    }

    pub fn new(home: PathBuf) -> Arc<Self> {
        Arc::new(Self {
            home,
            library: Mutex::default(),
            examples: LazyLock::new(load_examples),
            models: Models::in_user_cache(),
            running: Mutex::default(),
            listeners: Listeners::default(),
        })
    }

    /// Carries out one command of the UI. It reads the disk, so it gets a thread of its own.
    pub async fn call(self: &Arc<Self>, command: Command) -> Result<Answer> {
        let service = self.clone();
        tokio::task::spawn_blocking(move || service.answer(command))
            .await
            .unwrap_or_else(|_| Err(internal_fault()))
    }

    pub fn listen(&self) -> Feed {
        self.listeners.add()
    }

    pub fn models(&self) -> &Models {
        &self.models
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

    fn answer(self: &Arc<Self>, command: Command) -> Result<Answer> {
        Ok(match command {
            Command::Overview => Answer::Overview(self.overview()?),
            Command::SaveSettings { settings } => {
                Answer::SaveSettings(settings.save(&self.settings_file())?)
            }
            Command::Start { request } => Answer::Start(self.start(Plan::of(request)?)?.0),
            Command::Cancel { comparison } => {
                self.cancel(&comparison);
                Answer::Cancel(())
            }
            Command::Open { comparison } => Answer::Open(self.open(&comparison)?),
            Command::ModelCall { run, path } => {
                let store = self.store_that_has(|store| store.run(&run).is_ok())?;
                Answer::ModelCall(store.model_call(&run, &path)?)
            }
            Command::Library { search, offset, limit } => {
                Answer::Library(self.page(&search, offset, limit)?)
            }
            Command::Rename { comparison, title } => {
                Answer::Rename(self.library()?.rename(&comparison, &title)?)
            }
            Command::Delete { comparison } => Answer::Delete(self.library()?.delete(&comparison)?),
            Command::DeleteRun { run } => Answer::DeleteRun(self.library()?.delete_run(&run)?),
        })
    }

    fn open(&self, id: &str) -> Result<OpenComparison> {
        let running_here = self.remind_of_preparation(id);
        let store = self.store_that_has(|store| store.comparison(id).is_ok())?;
        let comparison = store.comparison(id)?;
        let steps =
            comparison.runs.iter().map(|run| store.steps(&run.id)).collect::<Result<_>>()?;
        Ok(OpenComparison { comparison, steps, running_here })
    }

    fn page(&self, search: &str, offset: u32, limit: u32) -> Result<LibraryPage> {
        let mut comparisons =
            self.library()?.comparisons(Page { search, offset, limit: limit.saturating_add(1) })?;
        let has_more = comparisons.len() > limit as usize;
        comparisons.truncate(limit as usize);
        Ok(LibraryPage { comparisons, has_more })
    }

    fn examples(&self) -> Result<Vec<Comparison>> {
        let mut newest_first =
            self.examples.clone()?.comparisons(Page { search: "", offset: 0, limit: u32::MAX })?;
        newest_first.reverse();
        Ok(newest_first)
    }

    fn store_that_has(&self, has_it: impl Fn(&Store) -> bool) -> Result<Store> {
        let examples = self.examples.clone()?;
        if has_it(&examples) { Ok(examples) } else { self.library() }
    }

    fn settings_file(&self) -> PathBuf {
        self.home.join("settings.json")
    }
}

/// The bundled recordings get a store of their own, so the same code reads them.
fn load_examples() -> Result<Store> {
    let store = Store::in_memory()?;
    for json in passlight_engine::example_files()? {
        let bundle: Bundle = serde_json::from_str(&json).map_err(|error| {
            Problem::new(
                format!("A bundled example is damaged: {error}."),
                "Restore assets/examples.",
            )
        })?;
        store.add_bundle(&bundle)?;
    }
    Ok(store)
}

fn internal_fault() -> Problem {
    Problem::new("Passlight has run into a fault of its own.", "Please report what you were doing.")
}
