//! `passlight run --trials` and `passlight trials`.

mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, Subcommand};
use passlight_service::api::Update;
use passlight_service::{Feed, Service, TrialReport, TrialRequest, TrialSets, TrialsEnded};
use passlight_trace::{Problem, Result, TrialSet};
use serde_json::{Value, json};

use crate::failure::{Failure, fail_if_any};
use crate::printing::terminal::{self, ProgressLine};
use crate::printing::{json, words};

#[derive(Args)]
#[command(next_help_heading = "Trials")]
pub struct TrialArgs {
    /// Run it this many times, each with its own seed, and count how each bot does
    #[arg(long, value_name = "N", conflicts_with_all = ["then", "breaks", "live"])]
    pub trials: Option<u32>,
    /// That many trials of each of the scenario's cases
    #[arg(long, requires = "trials", conflicts_with_all = ["case", "prompt", "facts"])]
    pub all_cases: bool,
    /// How many trials run at once [default: 4, or 1 with a local model]
    #[arg(long, value_name = "N", requires = "trials")]
    pub at_once: Option<u32>,
    /// Only say what they would take
    #[arg(long, requires = "trials", conflicts_with = "csv")]
    pub estimate: bool,
    /// Also write one row for each run there
    #[arg(long, value_name = "FILE", requires = "trials")]
    pub csv: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum TrialsAction {
    /// Show the results of a set
    Show {
        /// Its id, or a unique beginning of it
        set: String,
        /// Also write one row for each run there
        #[arg(long, value_name = "FILE")]
        csv: Option<PathBuf>,
    },
    /// Run the trials that a stopped set still lacks
    Resume {
        set: String,
        /// Also those that failed
        #[arg(long)]
        retry_failed: bool,
    },
    /// Judge all its runs again, by the answers that their cases have now
    Judge { set: String },
    /// Delete a set with all its runs
    Delete { set: String },
}

pub async fn run(
    service: &Arc<Service>,
    request: TrialRequest,
    args: &TrialArgs,
    as_json: bool,
) -> Result<(), Failure> {
    let design = service.trials.design(request).map_err(Failure::WrongCall)?;
    let estimate = service.trials.estimate(&design)?;
    match (args.estimate, as_json) {
        (true, true) => terminal::say_json(&json!({"estimate": estimate})),
        (true, false) => terminal::say(&table::estimate(&estimate)),
        (false, _) => {
            terminal::warn(&table::estimate(&estimate));
            let feed = service.listen();
            return attend(
                service,
                feed,
                service.trials.start(design)?,
                args.csv.as_deref(),
                as_json,
            )
            .await;
        }
    }
    Ok(())
}

pub async fn carry_out(
    service: &Arc<Service>,
    action: Option<TrialsAction>,
    as_json: bool,
) -> Result<(), Failure> {
    let report = |set: &str| service.trials.report(set).map_err(Failure::WrongCall);
    match action {
        None => list(service.trials.sets()?, as_json),
        Some(TrialsAction::Show { set, csv }) => {
            print(service, &report(&set)?, csv.as_deref(), as_json)?
        }
        Some(TrialsAction::Judge { set }) => {
            service.trials.judge(&set).await.map_err(Failure::WrongCall)?;
            print(service, &service.trials.report(&set)?, None, as_json)?;
        }
        Some(TrialsAction::Delete { set }) => service.trials.delete(&report(&set)?.set.id)?,
        Some(TrialsAction::Resume { set, retry_failed }) => {
            let (id, feed) = (report(&set)?.set.id, service.listen());
            return attend(service, feed, service.trials.resume(&id, retry_failed)?, None, as_json)
                .await;
        }
    }
    Ok(())
}

/// Shows progress until they end, and then their results.
async fn attend(
    service: &Service,
    mut feed: Feed,
    (set, mut ended): (TrialSet, TrialsEnded),
    csv: Option<&Path>,
    as_json: bool,
) -> Result<(), Failure> {
    let mut progress = ProgressLine::default();
    let trouble = loop {
        tokio::select! {
            updates = feed.next() => show_progress(service, updates, &mut progress),
            _ = tokio::signal::ctrl_c() => service.runner.cancel(&set.id),
            trouble = &mut ended => break trouble.ok().flatten(),
        }
    };
    progress.clear();
    let report = service.trials.report(&set.id)?;
    print(service, &report, csv, as_json)?;

    let TrialSet { planned, finished, failed, .. } = report.set;
    let resume = format!("`passlight trials resume {}", words::short_id(&set.id));
    let mut problems = Vec::from_iter(trouble);
    if finished + failed < planned {
        let cause = format!("The trials were stopped, with {finished} of {planned} runs finished.");
        problems.push(Problem::new(cause, format!("They are saved, and {resume}` goes on.")));
    }
    if let Some(error) = report.results.marks.iter().find_map(|mark| mark.error.as_ref()) {
        let cause = format!(
            "{failed} of {planned} runs failed, and count as neither right nor wrong. The first: {error}"
        );
        problems.push(Problem::new(cause, format!("{resume} --retry-failed` runs them again.")));
    }
    fail_if_any(problems)
}

fn show_progress(service: &Service, updates: Vec<Update>, progress: &mut ProgressLine) {
    for update in updates {
        match update {
            Update::Preparing { preparation: Some(preparation), .. } => progress.show(preparation),
            Update::Trials { set, .. } => {
                if let Ok(set) = service.trials.set(&set) {
                    progress.count("Runs", set.finished + set.failed, set.planned);
                }
            }
            _ => {}
        }
    }
}

fn print(service: &Service, report: &TrialReport, csv: Option<&Path>, as_json: bool) -> Result<()> {
    if as_json {
        terminal::say_json(&to_json(service, report)?);
    } else {
        terminal::say(&table::results(report));
    }
    let Some(path) = csv else { return Ok(()) };
    let table = service.trials.masked_report(&report.set.id)?.results.to_csv()?;
    passlight_trace::files::replace(path, table.as_bytes()).map_err(|error| {
        Problem::new(
            format!("{} cannot be written: {error}.", path.display()),
            format!(
                "`passlight trials show {} --csv FILE` writes it elsewhere.",
                words::short_id(&report.set.id)
            ),
        )
    })
}

fn to_json(service: &Service, report: &TrialReport) -> Result<Value> {
    let runs = report
        .results
        .marks
        .iter()
        .map(|mark| service.library.find_run(&mark.run).map(|found| found.run));
    let mut printed = json::runs(&runs.collect::<Result<Vec<_>>>()?);
    printed["summary"] = report.results.lanes.iter().map(json::lane_summary).collect();
    printed["conclusion"] = json!(report.results.conclusion.sentence);
    printed["notes"] = json!(report.notes);
    printed["set"] = json::trial_set(&report.set, report.is_recorded);
    Ok(printed)
}

fn list(TrialSets { saved, recorded }: TrialSets, as_json: bool) {
    let sets = saved.iter().map(|set| (set, false)).chain(recorded.iter().map(|set| (set, true)));
    if as_json {
        let sets: Vec<_> =
            sets.map(|(set, is_recorded)| json::trial_set(set, is_recorded)).collect();
        return terminal::say_json(&json!({"sets": sets}));
    }
    for (set, is_recorded) in sets {
        let id = words::short_id(&set.id);
        terminal::say(&format!("{id}  {}  {}", set.title, table::standing(set, is_recorded)));
    }
}
