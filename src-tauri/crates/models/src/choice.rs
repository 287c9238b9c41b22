//! From a name such as `local:starter` to a model that is ready to call.

use std::path::PathBuf;
use std::sync::Arc;

use passlight_trace::{Problem, Result};
use reqwest::Url;
use tokio::sync::Mutex;

use crate::local::{self, CATALOGUE, Entry, Local};
use crate::{
    Hub, LocalModel, Model, OpenAi, Patience, Preparation, ReportPreparation, Server, openai,
};

#[derive(Debug, Clone)]
pub enum Choice {
    Local(&'static Entry),
    OpenAi { name: String, base_url: Url },
}

impl Choice {
    pub fn parse(spec: &str, base_url: Option<&str>) -> Result<Self> {
        let spec = spec.trim();
        if let Some(entry) = CATALOGUE.iter().find(|entry| entry.spec() == spec) {
            return Ok(Self::Local(entry));
        }
        match spec.strip_prefix("openai:").map(str::trim) {
            Some("") => Err(Problem::new(
                "The server's model has no name.",
                "Give the name that the server knows it by, as in openai:gpt-4o-mini.",
            )),
            Some(name) => {
                Ok(Self::OpenAi { name: name.into(), base_url: openai::base_url(base_url)? })
            }
            None => Err(Problem::new(
                format!("There is no model called \"{spec}\"."),
                "Choose local:starter, local:tiny, or openai:NAME for an OpenAI-compatible server.",
            )),
        }
    }

    pub fn spec(&self) -> String {
        match self {
            Self::Local(entry) => entry.spec(),
            Self::OpenAi { name, .. } => format!("openai:{name}"),
        }
    }

    pub fn base_url(&self) -> Option<&Url> {
        match self {
            Self::Local(_) => None,
            Self::OpenAi { base_url, .. } => Some(base_url),
        }
    }
}

/// Opens models, and keeps the last local one in memory with the prompts it has read.
pub struct Models {
    folder: PathBuf,
    loaded: Mutex<Option<Arc<Local>>>,
}

impl Models {
    /// Keeps downloads in the user's cache folder, since they can be fetched again.
    pub fn in_user_cache() -> Self {
        let cache = dirs::cache_dir().unwrap_or_else(std::env::temp_dir);
        Self { folder: cache.join("passlight").join("models"), loaded: Mutex::default() }
    }

    pub fn catalogue(&self) -> Vec<LocalModel> {
        CATALOGUE.iter().map(|entry| entry.describe(&self.folder)).collect()
    }

    /// Downloads and converts the model if that is needed. Dropping the future cancels.
    pub async fn fetch(&self, choice: &Choice, report: ReportPreparation<'_>) -> Result<()> {
        match choice {
            Choice::Local(entry) => {
                local::install(entry, &self.folder, &Hub::from_env(), report).await
            }
            Choice::OpenAi { .. } => Ok(()),
        }
    }

    pub async fn open(
        &self,
        choice: &Choice,
        patience: Patience,
        report: ReportPreparation<'_>,
    ) -> Result<Arc<dyn Model>> {
        self.fetch(choice, report).await?;
        match choice {
            Choice::Local(entry) => Ok(self.load(entry, report).await?),
            Choice::OpenAi { name, base_url } => {
                let server = Server::new(base_url.clone(), OpenAi::key_from_env(), patience)?;
                Ok(Arc::new(OpenAi::new(name, server)))
            }
        }
    }

    /// Frees the local model's memory, and waits for its thread to stop.
    pub async fn unload(&self) {
        self.loaded.lock().await.take();
    }

    async fn load(
        &self,
        entry: &'static Entry,
        report: ReportPreparation<'_>,
    ) -> Result<Arc<Local>> {
        let mut loaded = self.loaded.lock().await;
        // Taking the old one out first frees its memory for the new one.
        let model = match loaded.take().filter(|model| model.is(entry)) {
            Some(model) => model,
            None => {
                report(Preparation::Loading);
                Arc::new(Local::load(entry, &self.folder).await?)
            }
        };
        Ok(loaded.insert(model).clone())
    }
}
