//! GGUF models from the hub. Each has a folder, with its files and a record of what they are.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use passlight_trace::Result;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Hub;
use super::files::{disk_problem, gguf_size, remove, take_turn};
use super::hub::HubModel;
use crate::ReportPreparation;

const RECORD: &str = "model.json";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Downloaded {
    pub model: HubModel,
    /// Set once every part has been checked. It is in Hugging Face's own cache if that had it.
    file: Option<PathBuf>,
}

impl Downloaded {
    /// All that are there, finished or not.
    pub fn all(models: &Path) -> Vec<Self> {
        let folders = fs::read_dir(models.join("hub")).into_iter().flatten().flatten();
        let all = folders.filter_map(|folder| Self::read(&folder.path()));
        all.sorted_by_key(|each| each.model.spec()).collect()
    }

    pub fn ready_file(&self) -> Option<&Path> {
        self.file.as_deref().filter(|file| file.exists())
    }

    pub fn folder(models: &Path, model: &HubModel) -> PathBuf {
        models.join("hub").join(hex::encode(&Sha256::digest(model.spec().to_lowercase())[..8]))
    }

    /// Returns the path of the model's file.
    pub async fn fetch(
        model: &HubModel,
        models: &Path,
        hub: &Hub,
        report: ReportPreparation<'_>,
    ) -> Result<PathBuf> {
        let folder = Self::folder(models, model);
        let _turn = take_turn(&folder, report).await?;
        match Self::read(&folder) {
            // The file has changed on the hub, so what has arrived is of no use.
            Some(earlier) if earlier.model.parts != model.parts => remove(&folder)?,
            Some(Self { file: Some(file), .. }) if file.exists() => return Ok(file),
            _ => {}
        }
        Self { model: model.clone(), file: None }.write(&folder)?;

        let parts = Vec::from_iter(model.parts.iter().map(|part| part.file()));
        let paths = hub.fetch_all(model.source(), &parts, &folder, report).await?;
        let file = paths.into_iter().next().unwrap_or_default();
        gguf_size(&file)?;
        Self { model: model.clone(), file: Some(file.clone()) }.write(&folder)?;
        Ok(file)
    }

    pub fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()
    }

    fn write(&self, folder: &Path) -> Result<()> {
        let write = || {
            fs::create_dir_all(folder)?;
            passlight_trace::files::replace(&folder.join(RECORD), &serde_json::to_vec_pretty(self)?)
        };
        write().map_err(|error| disk_problem(folder, &error))
    }
}
