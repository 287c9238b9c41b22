//! Gets a model that must be converted onto this computer: download, convert, tidy up.

use std::fs;
use std::path::{Path, PathBuf};

use passlight_trace::Result;

use super::Hub;
use super::background::in_background;
use super::catalogue::Original;
use super::convert::{Sources, convert};
use super::files::{disk_problem, take_turn};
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
    let total = original.files.iter().map(|file| file.bytes).sum();
    let mut paths = [(); 4].map(|()| Default::default());
    for (file, path) in original.files.into_iter().zip(&mut paths) {
        // The weights are nearly all of it, so only they get a progress bar.
        let (is_weights, no_progress) =
            (file.bytes > total / 2, || Preparation::Downloading { done: 0, total });
        let report = |preparation| report(if is_weights { preparation } else { no_progress() });
        *path = hub.fetch(original.repository, file, &downloads, &report).await?;
    }
    let [config, tokenizer, tokenizer_config, weights] = paths;
    let sources = Sources { config, tokenizer, tokenizer_config, weights };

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
