//! Models that run on this computer, on llama.cpp: getting them, loading them, deleting them.

mod background;
mod carry;
mod catalogue;
mod chat;
mod choice;
mod convert;
mod describe;
mod downloaded;
mod files;
mod ggml;
mod hub;
mod install;
mod loaded;
mod machine;
mod size;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use passlight_trace::{Problem, Result};
use tokio::sync::Mutex;

pub use self::chat::CHAT_TEMPLATES;
pub use self::choice::LocalChoice;
pub use self::describe::{LocalKind, LocalModel};
use self::downloaded::Downloaded;
pub use self::hub::{Hub, HubFile, Repository};
use self::loaded::Loaded;
pub use self::machine::{Machine, slow_build_warning};
use self::size::Size;
pub use self::worker::become_worker_if_asked;
use crate::{Model, Preparation, ReportPreparation};

type Fallible<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Keeps the models that were last used in memory, with the prompts that they have read.
pub struct LocalModels {
    folder: PathBuf,
    /// Where prompts that have been read are kept, if they are.
    prefixes: Option<PathBuf>,
    loaded: Mutex<Vec<Arc<Loaded>>>,
    /// One model works at a time, because each uses the whole processor.
    turn: Arc<Mutex<()>>,
}

impl LocalModels {
    /// Keeps downloads in the user's cache folder, since they can be fetched again.
    /// The prompts that were read go there too, unless the user has a data folder of their own.
    pub fn in_user_cache(own_home: Option<&Path>) -> Self {
        let cache = dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("passlight");
        let prefixes = match std::env::var_os("PASSLIGHT_PREFIX_CACHE") {
            Some(word) if word == "off" => None,
            Some(folder) if !folder.is_empty() => Some(folder.into()),
            _ => Some(own_home.unwrap_or(&cache).join("prefixes")),
        };
        Self {
            folder: cache.join("models"),
            prefixes,
            loaded: Mutex::default(),
            turn: Arc::default(),
        }
    }

    /// Returns the model's file, downloading it if that is needed. Dropping the future cancels.
    pub async fn fetch(
        &self,
        choice: &LocalChoice,
        report: ReportPreparation<'_>,
    ) -> Result<PathBuf> {
        let hub = Hub::from_env();
        if let Some((entry, original)) = choice.converted() {
            let path = entry.converted_path(original, &self.folder);
            return install::install(original, path.clone(), &hub, report).await.map(|()| path);
        }
        if let LocalChoice::File(path) = choice {
            return files::gguf_size(path).map(|_| path.clone());
        }
        let (repository, wanted) = choice.on_hub().unwrap_or_default();
        let started = self.started(choice);
        let ready =
            started.as_ref().and_then(|started| Some((&started.model, started.ready_file()?)));
        let model = match ready {
            Some((model, file)) if model.answers_to(wanted.unwrap_or("Q4_K_M")) => {
                return Ok(file.into());
            }
            // The hub may have a more usual file. Without the hub, this one will do.
            Some((_, file)) => match hub.find(repository, wanted).await {
                Ok(model) => model,
                Err(_) => return Ok(file.into()),
            },
            None => hub.find(repository, wanted).await?,
        };
        machine::check_total_memory(&model.name, machine::memory_to_run(model.bytes()))?;
        Downloaded::fetch(&model, &self.folder, &hub, report).await
    }

    pub async fn open(
        &self,
        choice: &LocalChoice,
        report: ReportPreparation<'_>,
    ) -> Result<Arc<dyn Model>> {
        let path = self.fetch(choice, report).await?;
        let size = choice.converted().map_or(Size::Usual, |(_, original)| original.size);
        let from_hub = self.started(choice).filter(|_| matches!(choice, LocalChoice::Hub { .. }));
        let name = from_hub.map_or_else(|| choice.spec(), |each| each.model.spec());
        let mut loaded = self.loaded.lock().await;
        if let Some(model) = loaded.iter().find(|model| model.is(&name, &path)) {
            return Ok(model.clone());
        }
        // Those that no run is using make room for the new one.
        for unused in Vec::from_iter(loaded.extract_if(.., |model| Arc::strong_count(model) == 1)) {
            unused.stop().await;
        }
        report(Preparation::Loading);
        let model =
            Loaded::load(name, path, size, self.prefixes.as_deref(), self.turn.clone()).await?;
        Ok(loaded.push_mut(Arc::new(model)).clone())
    }

    /// Removes what Passlight has downloaded of a model, and returns how many bytes that frees.
    pub async fn delete(&self, choice: &LocalChoice) -> Result<u64> {
        let places = match (choice, self.started(choice)) {
            (LocalChoice::File(path), _) => {
                let cause = format!(
                    "{} is your own file, so Passlight does not delete it.",
                    path.display()
                );
                return Err(Problem::new(cause, "Delete it yourself if you want it gone."));
            }
            _ if let Some(path) = self.converted_path(choice) => {
                vec![install::downloads_of(&path), path]
            }
            (LocalChoice::Hub { file: None, .. }, Some(started)) => {
                let cause =
                    format!("{} names a repository, and not one of its files.", choice.spec());
                let remedy = format!("Name the file, as in {}.", started.model.spec());
                return Err(Problem::new(cause, remedy));
            }
            (_, Some(started)) => vec![Downloaded::folder(&self.folder, &started.model)],
            (_, None) => return Ok(0),
        };
        // A download that has just been cancelled needs a moment to let go.
        let turn =
            tokio::time::timeout(Duration::from_secs(2), files::take_turn(&places[0], &|_| {}))
                .await;
        let busy = |_| {
            Problem::new(format!("{} is being downloaded.", choice.spec()), "Cancel that first.")
        };
        let _turn = turn.map_err(busy)??;
        let freed = places.iter().map(|place| files::size_of(place)).sum();
        places.iter().try_for_each(|place| files::remove(place))?;
        self.loaded.lock().await.retain(|model| model.has_file());
        self.forget_prompts();
        Ok(freed)
    }

    /// Removes the prompts that are kept on disk, which may hold the words of a deleted run.
    pub fn forget_prompts(&self) {
        if let Some(folder) = &self.prefixes {
            worker::forget_prefixes(folder);
        }
    }

    /// Frees the memory of every loaded model.
    pub async fn unload(&self) {
        let loaded = std::mem::take(&mut *self.loaded.lock().await);
        for model in loaded {
            model.stop().await;
        }
    }

    /// The download that `choice` means, if one has been started. A finished one comes first.
    fn started(&self, choice: &LocalChoice) -> Option<Downloaded> {
        let (repository, wanted) = choice.on_hub()?;
        let mut all = Downloaded::all(&self.folder);
        all.retain(|each| each.model.repository.eq_ignore_ascii_case(repository));
        let pick_among = |only_ready: bool| {
            let candidates = all.iter().filter(|each| !only_ready || each.ready_file().is_some());
            let models: Vec<_> = candidates.map(|each| each.model.clone()).collect();
            let model = hub::pick(&models, wanted)?;
            all.iter().find(|each| each.model == *model).cloned()
        };
        pick_among(true).or_else(|| pick_among(false))
    }
}
