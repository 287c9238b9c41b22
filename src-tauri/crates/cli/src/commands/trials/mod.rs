//! `passlight run --trials` and `passlight trials`.

mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, Subcommand};
use passlight_service::api::Update;
use passlight_service::{Feed, Service, TrialReport, TrialRequest, TrialSets, TrialsEnded};
use passlight_trace::{OrProblem, Problem, Result, TrialSet};
use serde_json::{Value, json};

use crate::failure::{Failure, fail_if_any};
use crate::printing::terminal::{self, ProgressLine};
use crate::printing::{json, words};
use crate::watching::watch;

#[derive(Args)]
#[command(next_help_heading = "Trials")]
pub struct TrialArgs {
    /// Run it this many times, each with its own seed, and count how each bot does
    #[arg(long, value_name = "N", conflicts_with_all = ["then", "surprise", "breaks", "live"])]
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
    if !args.estimate {
        terminal::warn(&table::estimate(&estimate));
        let (feed, csv) = (service.listen(), args.csv.as_deref());
        return attend(service, feed, service.trials.start(design)?, csv, as_json).await;
    }
    if as_json {
        terminal::say_json(&json!({"estimate": estimate}));
    } else {
        terminal::say(&table::estimate(&estimate));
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
    (set, ended): (TrialSet, TrialsEnded),
    csv: Option<&Path>,
    as_json: bool,
) -> Result<(), Failure> {
    let mut progress = ProgressLine::default();
    let show = |update| show_progress(service, update, &mut progress);
    let trouble =
        watch(ended, &mut feed, show, || service.runner.cancel(&set.id)).await.ok().flatten();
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

fn show_progress(service: &Service, update: Update, progress: &mut ProgressLine) {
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

fn print(service: &Service, report: &TrialReport, csv: Option<&Path>, as_json: bool) -> Result<()> {
    if as_json {
        terminal::say_json(&to_json(service, report)?);
    } else {
        terminal::say(&table::results(report));
    }
    let Some(path) = csv else { return Ok(()) };
    let table = service.trials.masked_report(&report.set.id)?.results.to_csv()?;
    let id = words::short_id(&report.set.id);
    let remedy = format!("`passlight trials show {id} --csv FILE` writes it elsewhere.");
    passlight_trace::files::replace(path, table.as_bytes())
        .or_problem(format!("{} cannot be written", path.display()), remedy)
}

fn to_json(service: &Service, report: &TrialReport) -> Result<Value> {
    let marks = report.results.marks.iter();
    let runs = marks.map(|mark| service.library.find_run(&mark.run).map(|found| found.run));
    let mut printed = json::runs(&runs.collect::<Result<Vec<_>>>()?);
    printed["summary"] = report.results.lanes.iter().map(json::lane_summary).collect();
    printed["conclusion"] = json!(report.results.conclusion.sentence);
    printed["kinds"] = json!(report.results.kinds);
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
        say!("{id}  {}  {}", set.title, table::standing(set, is_recorded));
    }
}
