//! Imports files, folders and pasted text, one after another, with progress and a way to stop.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use passlight_exchange::{
    self as exchange, Change, Companions, FileReport, Importer, Monitor, Progress, SavedRun,
};
use passlight_trace::{Problem, Result, lock};
use serde::Serialize;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::Library;
use crate::updates::{ImportProgress, Update};

pub enum Input {
    /// A file or a folder.
    Path(PathBuf),
    /// `name` is a file's, if the bytes were one.
    Bytes { name: Option<String>, size: Option<u64>, bytes: Box<dyn Read + Send> },
}

#[derive(Debug, Serialize, TS)]
pub struct ImportReport {
    /// After a cancel, those that it did not get to are missing.
    pub files: Vec<ImportedFile>,
    pub cancelled: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct ImportedFile {
    pub name: String,
    pub format: Option<String>,
    /// These three count runs.
    pub added: u32,
    pub updated: u32,
    pub unchanged: u32,
    /// Of its first run.
    pub comparison: Option<String>,
    pub warnings: Vec<String>,
    pub error: Option<Problem>,
    #[serde(skip)]
    pub runs: Vec<SavedRun>,
}

struct Job<'a> {
    library: &'a Library,
    cancel: &'a CancellationToken,
    place: ImportProgress,
}

impl Library {
    /// Blocks until it is done. `id` is the caller's own, for progress and for `cancel_import`.
    pub fn import(&self, id: &str, inputs: Vec<Input>) -> Result<ImportReport> {
        let (store, cancel) = (self.saved()?, CancellationToken::new());
        lock(&self.importing).insert(id.into(), cancel.clone());
        let mut inputs: Vec<_> = inputs.into_iter().flat_map(with_folders_opened).collect();
        let (mut importer, mut companions) = (Importer::new(&store), Companions::default());
        // A sub-agent's log is read with its session, if that is here too.
        let paths = inputs.iter().filter_map(|(_, input)| path_of(input));
        let taken_along: HashSet<PathBuf> = paths.flat_map(|path| companions.of(path)).collect();
        inputs.retain(|(_, input)| path_of(input).is_none_or(|path| !taken_along.contains(path)));
        let (count, mut files) = (inputs.len() as u32, Vec::new());
        for ((name, input), file) in
            inputs.into_iter().zip(1..).take_while(|_| !cancel.is_cancelled())
        {
            let (id, progress) = (id.into(), Progress::Reading { bytes: 0 });
            let place =
                ImportProgress { id, name: name.clone(), file, files: count, size: None, progress };
            let companions = path_of(&input).map(|path| companions.of(path)).unwrap_or_default();
            let job = Job { library: self, cancel: &cancel, place };
            let report = input.and_then(|input| job.run(&mut importer, input, &companions));
            files.push(ImportedFile::of(name, report));
        }
        lock(&self.importing).remove(id);
        Ok(ImportReport { files, cancelled: cancel.is_cancelled() })
    }

    pub(crate) fn cancel_imports(&self) {
        lock(&self.importing).values().for_each(CancellationToken::cancel);
    }

    pub fn cancel_import(&self, id: &str) {
        lock(&self.importing).get(id).inspect(|cancel| cancel.cancel());
    }
}

fn path_of(input: &Result<Input>) -> Option<&Path> {
    if let Ok(Input::Path(path)) = input { Some(path) } else { None }
}

/// Each with what to call it.
fn with_folders_opened(input: Input) -> Vec<(String, Result<Input>)> {
    match input {
        Input::Bytes { ref name, .. } => {
            vec![(name.clone().unwrap_or("Pasted text".into()), Ok(input))]
        }
        Input::Path(given) => {
            let named = |file: Result<PathBuf>| {
                (file.as_ref().unwrap_or(&given).display().to_string(), file.map(Input::Path))
            };
            exchange::files_in(&given).into_iter().map(named).collect()
        }
    }
}

impl Job<'_> {
    fn run(
        mut self,
        importer: &mut Importer,
        input: Input,
        companions: &[PathBuf],
    ) -> Result<FileReport> {
        let (name, size, bytes) = match input {
            Input::Bytes { name, size, bytes } => (name, size, bytes),
            Input::Path(path) => {
                let file = File::open(&path).map_err(exchange::unreadable)?;
                let size =
                    file.metadata().ok().filter(|facts| facts.is_file()).map(|facts| facts.len());
                (Some(path.display().to_string()), size, Box::new(file) as _)
            }
        };
        if size > Some(exchange::LARGEST_FILE) {
            return Err(exchange::too_large());
        }
        self.place.size = size;
        // The folders above it are the user's own affair, and a run may be shared.
        let name = name.as_ref().and_then(|name| Path::new(name).file_name()?.to_str());
        Ok(importer.import(name, bytes, companions, &self))
    }
}

impl Monitor for Job<'_> {
    fn report(&self, progress: Progress) {
        let update =
            Update::Importing { import: ImportProgress { progress, ..self.place.clone() } };
        self.library.listeners.latest(&format!("import {}", self.place.id), update);
    }

    fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }
}

impl ImportedFile {
    fn of(name: String, report: Result<FileReport>) -> Self {
        let failed = |problem| FileReport { error: Some(problem), ..FileReport::default() };
        let FileReport { format, runs, warnings, error } = report.unwrap_or_else(failed);
        let count = |change| runs.iter().filter(|run| run.change == change).count() as u32;
        let [added, updated, unchanged] =
            [Change::Added, Change::Updated, Change::Unchanged].map(count);
        let comparison = runs.first().map(|run| run.comparison.clone());
        Self { name, format, added, updated, unchanged, comparison, warnings, error, runs }
    }
}
