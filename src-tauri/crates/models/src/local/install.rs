//! Gets a SmolLM model onto this computer: ready-made if the hub has it, and converted if not.

use std::fs;
use std::path::{Path, PathBuf};

use passlight_trace::Result;

use super::Hub;
use super::background::in_background;
use super::catalogue::{Original, ReadyMade};
use super::convert::{Sources, convert};
use super::files::{disk_problem, gguf_size, remove, size_of, take_turn};
use crate::{Preparation, ReportPreparation};

/// Where the download for `model` is kept until it has been converted.
pub fn downloads_of(model: &Path) -> PathBuf {
    model.with_extension("download")
}

pub async fn install(
    original: &'static Original,
    model: PathBuf,
    hub: &Hub,
    report: ReportPreparation<'_>,
) -> Result<()> {
    if model.exists() {
        return Ok(());
    }
    let turn = take_turn(&model, report).await?;
    if model.exists() {
        return Ok(());
    }

    let downloads = downloads_of(&model);
    fs::create_dir_all(&downloads).map_err(|error| disk_problem(&downloads, &error))?;
    if let Some(ready_made) = &original.ready_made
        && let Some(file) = fetch_ready_made(ready_made, &downloads, hub, report).await?
    {
        // The file may be in Hugging Face's own cache, which keeps it.
        let draft = downloads.join("finished.gguf");
        remove(&draft)?;
        let place = || {
            let file = file.canonicalize()?;
            fs::hard_link(&file, &draft).or_else(|_| fs::copy(&file, &draft).map(drop))?;
            fs::rename(&draft, &model)
        };
        place().map_err(|error| disk_problem(&model, &error))?;
        return remove(&downloads);
    }
    let sources =
        Sources(hub.fetch_all(original.repository, original.files, &downloads, report).await?);
    let total = original.bytes();

    let finish = move |go_on: &dyn Fn(u64) -> bool| {
        let _turn = turn;
        // Only a finished file gets the real name.
        let draft = downloads.join("converted.gguf");
        convert(&sources, original.precision, &draft, go_on)?;
        fs::rename(&draft, &model).map_err(|error| disk_problem(&model, &error))?;
        fs::remove_dir_all(&downloads).map_err(|error| disk_problem(&downloads, &error))
    };
    report(Preparation::Converting { done: 0, total });
    in_background(finish, |done| report(Preparation::Converting { done, total })).await?
}

/// `None` if the hub does not serve it. A download that breaks off is an error, so that it resumes.
async fn fetch_ready_made(
    ReadyMade { repository, quantisation, .. }: &ReadyMade,
    folder: &Path,
    hub: &Hub,
    report: ReportPreparation<'_>,
) -> Result<Option<PathBuf>> {
    let Ok(found) = hub.find(repository, Some(quantisation)).await else { return Ok(None) };
    let [part] = found.parts.as_slice() else { return Ok(None) };
    match hub.fetch_all(found.source(), &[part.file()], folder, report).await {
        Ok(mut paths) => paths.pop().map(|path| gguf_size(&path).map(|_| path)).transpose(),
        Err(_) if size_of(&folder.join(&part.name)) == 0 => Ok(None),
        Err(problem) => Err(problem),
    }
}
