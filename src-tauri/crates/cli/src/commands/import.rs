//! `passlight import`.

use std::io::{IsTerminal, stderr, stdin};
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use passlight_exchange::Progress;
use passlight_service::api::Update;
use passlight_service::{ImportProgress, ImportedFile, Input, Library, Service};
use passlight_trace::{OrProblem, Problem, Result};
use serde_json::{Value, json};

use super::list;
use crate::failure::{Failure, fail_if_any};
use crate::printing::terminal::{self, ProgressLine};
use crate::printing::{json, words};
use crate::watching::watch;

const ID: &str = "command line";
const RUNS_TO_SHOW: usize = 5;

pub async fn import(
    service: &Arc<Service>,
    paths: Vec<PathBuf>,
    as_json: bool,
) -> Result<(), Failure> {
    let input = |path: PathBuf| match path.to_str() {
        Some("-") => Input::Bytes { name: None, size: None, bytes: Box::new(stdin()) },
        _ => Input::Path(path),
    };
    let (importer, inputs) = (service.clone(), paths.into_iter().map(input).collect());
    let (mut feed, mut line) = (service.listen(), ProgressLine::default());
    let job = tokio::task::spawn_blocking(move || importer.library.import(ID, inputs));
    let cancel = || service.library.cancel_import(ID);
    let report = watch(job, &mut feed, |update| show(&update, &mut line), cancel).await;
    line.clear();
    let report = report.or_problem("The import broke off", "")??;

    let library = &service.library;
    for file in &report.files {
        file.warnings.iter().for_each(|warning| warn!("warning: {}: {warning}", file.name));
    }
    if as_json {
        terminal::say_json(&to_json(library, &report.files)?);
    } else {
        report.files.iter().try_for_each(|file| print(library, file))?;
    }
    let mut problems: Vec<Problem> =
        report.files.into_iter().filter_map(|file| Some(file.error?.about(&file.name))).collect();
    if report.cancelled && problems.is_empty() {
        problems.push(Problem::new("The import was cancelled.", "Run it again to get the rest."));
    }
    fail_if_any(problems)
}

fn show(update: &Update, line: &mut ProgressLine) {
    let Update::Importing { import: ImportProgress { file, files, size, progress, .. } } = update
    else {
        return;
    };
    let stage = match (progress, size) {
        (Progress::Reading { bytes }, Some(size)) => {
            format!("reading, {} of {}", words::size(*bytes), words::size(*size))
        }
        (Progress::Reading { bytes }, None) => format!("reading, {}", words::size(*bytes)),
        (Progress::Saving { runs, of }, _) => format!("saving, {runs} of {of} runs"),
    };
    if stderr().is_terminal() {
        line.redraw(&format!("File {file} of {files}: {stage}"));
    }
}

fn print(library: &Library, file: &ImportedFile) -> Result<()> {
    let ImportedFile { name, format: Some(format), runs, .. } = file else { return Ok(()) };
    let counts =
        [(file.added, "added"), (file.updated, "updated"), (file.unchanged, "already there")];
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let mut counts =
        counts.map(|(count, what)| format!("{} {what}", passlight_trace::count(*count, "run")));
    say!("{name} ({format}): {}", counts.join(", "));
    for saved in runs.iter().take(RUNS_TO_SHOW) {
        let line = list::line_of(&library.saved_run(&saved.run)?.run);
        terminal::say_on_one_line(&format!("  {line}"));
    }
    if runs.len() > RUNS_TO_SHOW {
        say!("  and {} more", runs.len() - RUNS_TO_SHOW);
    }
    Ok(())
}

/// A run that several files have a part in is listed once.
fn to_json(library: &Library, files: &[ImportedFile]) -> Result<Value> {
    let saved = files.iter().flat_map(|file| &file.runs).unique_by(|saved| &saved.run);
    let runs = saved.map(|saved| library.saved_run(&saved.run).map(|found| json::run(&found.run)));
    let file = |file: &ImportedFile| {
        let ImportedFile { name, format, added, updated, unchanged, warnings, error, .. } = file;
        let error = error.as_ref().map(Problem::to_string);
        json!({"file": name, "format": format, "added": added, "updated": updated, "unchanged": unchanged, "warnings": warnings, "error": error})
    };
    Ok(Value::from_iter([
        ("runs", runs.collect::<Result<Value>>()?),
        ("files", files.iter().map(file).collect()),
    ]))
}
