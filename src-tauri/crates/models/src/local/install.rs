//! Gets a model of the catalogue onto this computer: download, convert, tidy up.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::Duration;

use passlight_trace::Result;

use super::background::in_background;
use super::convert::{Sources, convert};
use super::{Entry, Hub, disk_problem};
use crate::{Preparation, ReportPreparation};

pub async fn install(
    entry: &'static Entry,
    folder: &Path,
    hub: &Hub,
    report: ReportPreparation<'_>,
) -> Result<()> {
    let model = entry.path(folder);
    if model.exists() {
        return Ok(());
    }
    let turn = take_turn(&model.with_extension("lock"), report).await?;
    if model.exists() {
        return Ok(());
    }

    let downloads = model.with_extension("download");
    fs::create_dir_all(&downloads).map_err(|error| disk_problem(&downloads, &error))?;
    let total = entry.download_bytes();
    let mut paths = [(); 4].map(|()| Default::default());
    for (file, path) in entry.files.into_iter().zip(&mut paths) {
        // The weights are nearly all of it, so only they get a progress bar.
        let report = |preparation| {
            let is_weights = file.bytes > total / 2;
            report(if is_weights {
                preparation
            } else {
                Preparation::Downloading { done: 0, total }
            });
        };
        *path = hub.fetch(entry.repository, file, &downloads, &report).await?;
    }
    let [config, tokenizer, tokenizer_config, weights] = paths;
    let sources = Sources { config, tokenizer, tokenizer_config, weights };

    let finish = move |go_on: &dyn Fn(u64) -> bool| {
        let _turn = turn;
        // Only a finished file gets the real name.
        let draft = downloads.join("converted.gguf");
        convert(&sources, entry.precision, &draft, go_on)?;
        fs::rename(&draft, &model).map_err(|error| disk_problem(&model, &error))?;
        fs::remove_dir_all(&downloads).map_err(|error| disk_problem(&downloads, &error))
    };
    report(Preparation::Converting { done: 0, total });
    in_background(finish, |done| report(Preparation::Converting { done, total })).await?
}

/// Waits until no other process is fetching this model.
async fn take_turn(path: &Path, report: ReportPreparation<'_>) -> Result<File> {
    let create = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::create(path)
    };
    let file = create().map_err(|error| disk_problem(path, &error))?;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => report(Preparation::Waiting),
            Err(TryLockError::Error(error)) => return Err(disk_problem(path, &error)),
        }
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
}
