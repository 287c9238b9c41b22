//! Gets a model of the catalogue onto this computer: download, convert, tidy up.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::Duration;

use passlight_trace::{Problem, Result};
use tokio::sync::mpsc;

use super::convert::{Sources, convert};
use super::{Entry, Hub, disk_problem};
use crate::Preparation;

pub async fn install(
    entry: &'static Entry,
    folder: &Path,
    hub: &Hub,
    report: &(dyn Fn(Preparation) + Sync),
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
    let mut before = 0;
    let mut paths = [(); 4].map(|()| Default::default());
    for (file, path) in entry.files.into_iter().zip(&mut paths) {
        let report = |bytes| report(Preparation::Downloading { done: before + bytes, total });
        *path = hub.fetch(entry.repository, file, &downloads, &report).await?;
        before += file.bytes;
    }
    let [config, tokenizer, tokenizer_config, weights] = paths;
    let sources = Sources { config, tokenizer, tokenizer_config, weights };

    report(Preparation::Converting { done: 0, total });
    let (progress, mut converted) = mpsc::unbounded_channel();
    let conversion = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        // Only a finished file gets the real name.
        let draft = downloads.join("converted.gguf");
        // Once nobody listens, the conversion has been cancelled.
        convert(&sources, entry.precision, &draft, |bytes| progress.send(bytes).is_ok())?;
        fs::rename(&draft, &model).map_err(|error| disk_problem(&model, &error))?;
        fs::remove_dir_all(&downloads).map_err(|error| disk_problem(&downloads, &error))
    });
    while let Some(done) = converted.recv().await {
        report(Preparation::Converting { done, total });
    }
    conversion
        .await
        .map_err(|error| Problem::new(format!("Converting failed: {error}."), "Try again."))?
}

/// Waits until no other process is fetching this model.
async fn take_turn(path: &Path, report: &(dyn Fn(Preparation) + Sync)) -> Result<File> {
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
