//! Local models as the Models screen and `passlight models` show them.

use std::path::Path;

use passlight_trace::Result;
use serde::Serialize;
use ts_rs::TS;

use super::catalogue::{CATALOGUE, Entry, Source};
use super::downloaded::Downloaded;
use super::files::{gguf_size, size_of};
use super::hub::{HubModel, pick};
use super::install::downloads_of;
use super::machine::memory_to_run;
use super::{Hub, LocalChoice, LocalModels, Machine};

#[derive(Debug, Clone, Serialize, TS)]
pub struct LocalModel {
    /// Such as `local:starter`.
    pub spec: String,
    pub title: String,
    pub summary: String,
    pub licence: Option<String>,
    pub kind: LocalKind,
    /// `None` for a file on disk.
    pub download_bytes: Option<u64>,
    /// An estimate of the memory that it needs to run.
    pub memory_bytes: u64,
    /// What it takes in Passlight's folder, an unfinished download included. Deleting frees this.
    pub disk_bytes: u64,
    /// Whether it is on this computer already.
    pub ready: bool,
    /// Whether this computer has the memory for it.
    pub fits: bool,
    pub recommended: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum LocalKind {
    Catalogue,
    Hub,
    File,
}

impl LocalModels {
    /// The catalogue, then whatever else has been downloaded.
    pub fn list(&self, machine: &Machine) -> Vec<LocalModel> {
        let best = Entry::best_for(machine);
        let listed = |entry| LocalModel {
            recommended: entry == best,
            ..self.describe_entry(entry, machine)
        };

        let started = |entry| Some(self.started(&LocalChoice::Catalogue(entry))?.model);
        let of_catalogue: Vec<HubModel> = CATALOGUE.iter().filter_map(started).collect();
        let mut others = Downloaded::all(&self.folder);
        others.retain(|each| !of_catalogue.contains(&each.model));
        let others = others.iter().map(|each| self.describe_gguf(&each.model, machine));
        CATALOGUE.iter().map(listed).chain(others).collect()
    }

    /// The models that `choice` could mean: each one in a repository, or the one in a file.
    pub async fn find(&self, choice: &LocalChoice, machine: &Machine) -> Result<Vec<LocalModel>> {
        Ok(match choice {
            LocalChoice::Catalogue(entry) => vec![self.describe_entry(entry, machine)],
            LocalChoice::File(path) => vec![describe_by_size(path, gguf_size(path)?, machine)],
            LocalChoice::Hub { repository, file: Some(file) } => {
                let model = Hub::from_env().find(repository, Some(file)).await?;
                vec![self.describe_gguf(&model, machine)]
            }
            LocalChoice::Hub { repository, file: None } => {
                let models = Hub::from_env().list(repository).await?;
                let describe = |model| {
                    let described = self.describe_gguf(model, machine);
                    let recommended = described.fits && Some(model) == pick(&models, None);
                    LocalModel { recommended, ..described }
                };
                models.iter().map(describe).collect()
            }
        })
    }

    fn describe_entry(&self, entry: &'static Entry, machine: &Machine) -> LocalModel {
        let choice = LocalChoice::Catalogue(entry);
        let (ready, disk_bytes) = match &entry.source {
            Source::Converted(original) => {
                let path = entry.converted_path(original, &self.folder);
                (path.exists(), size_of(&path) + size_of(&downloads_of(&path)))
            }
            Source::Gguf(_) => {
                self.started(&choice).map_or((false, 0), |started| self.state_of(&started.model))
            }
        };
        LocalModel {
            spec: choice.spec(),
            title: entry.title.into(),
            summary: entry.summary.into(),
            licence: Some(entry.licence.into()),
            kind: LocalKind::Catalogue,
            download_bytes: Some(entry.download_bytes()),
            memory_bytes: entry.memory_bytes,
            disk_bytes,
            ready,
            fits: entry.memory_bytes <= machine.memory_bytes,
            recommended: false,
        }
    }

    fn describe_gguf(&self, model: &HubModel, machine: &Machine) -> LocalModel {
        let (ready, disk_bytes) = self.state_of(model);
        LocalModel {
            spec: model.spec(),
            summary: format!("From {}.", model.repository),
            licence: model.licence.clone(),
            kind: LocalKind::Hub,
            download_bytes: Some(model.bytes()),
            disk_bytes,
            ready,
            ..describe_by_size(Path::new(&model.name), model.bytes(), machine)
        }
    }

    /// Whether it is ready, and its size on disk.
    fn state_of(&self, model: &HubModel) -> (bool, u64) {
        let folder = Downloaded::folder(&self.folder, model);
        let is_ready = Downloaded::read(&folder).is_some_and(|each| each.ready_file().is_some());
        (is_ready, size_of(&folder))
    }
}

fn describe_by_size(path: &Path, bytes: u64, machine: &Machine) -> LocalModel {
    LocalModel {
        spec: LocalChoice::File(path.into()).spec(),
        title: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        summary: "A file on this computer.".into(),
        licence: None,
        kind: LocalKind::File,
        download_bytes: None,
        memory_bytes: memory_to_run(bytes),
        disk_bytes: 0,
        ready: true,
        fits: memory_to_run(bytes) <= machine.memory_bytes,
        recommended: false,
    }
}
