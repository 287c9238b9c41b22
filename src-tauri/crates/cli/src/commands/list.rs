//! `passlight list`.

use clap::Args;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use passlight_service::Service;
use passlight_trace::{Filter, Page, Result, Run};
use serde_json::json;

use crate::failure::Failure;
use crate::printing::{json, terminal, words};

const RUNS_FOR_PEOPLE: u32 = 50;

#[derive(Args)]
pub struct ListArgs {
    /// Only runs with these words in one step, or in the title, prompt or answer. Quotes keep words together
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    search: Option<String>,
    /// passlight, or a format that runs were imported from, such as claude-code
    #[arg(long, value_name = "NAME")]
    source: Option<String>,
    /// Only runs that called this model
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Only runs that called this tool
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,
    #[arg(long, value_parser = ["running", "finished", "failed", "cancelled", "interrupted"])]
    status: Option<String>,
    #[arg(long)]
    tag: Option<String>,
    #[arg(long)]
    starred: bool,
    /// From this day on, such as 2025-03-01
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,
    /// Up to the end of this day
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,
    /// Only this run's family: the first run and all its forks, oldest first
    #[arg(long, value_name = "RUN", conflicts_with_all = ["search", "limit", "source", "model", "tool", "status", "tag", "starred", "since", "until"])]
    family: Option<String>,
    /// At most this many runs [default: 50, or all with --json]
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn list(service: &Service, args: ListArgs) -> Result<(), Failure> {
    let ListArgs { source, model, tool, status, tag, starred, json: as_json, .. } = args;
    if let Some(run) = args.family {
        return print_family(service, &run, as_json);
    }
    let start_of = |day: Date| {
        Some(TimeZone::system().to_timestamp(day.at(0, 0, 0, 0)).ok()?.as_microsecond())
    };
    let since = args.since.and_then(start_of);
    let before = args.until.and_then(|day| start_of(day.tomorrow().ok()?));
    let filter =
        Filter { source, model, tool, status, tag, starred, since, before, without_trials: false };
    let limit = args.limit.unwrap_or(if as_json { u32::MAX } else { RUNS_FOR_PEOPLE });
    let search = args.search.unwrap_or_default();
    let page = Page { search, filter, offset: 0, limit: limit.saturating_add(1) };

    let found = service.library.runs(&page)?;
    let has_more = found.len() > limit as usize;
    let (runs, hits): (Vec<_>, Vec<_>) = found.into_iter().take(limit as usize).unzip();
    if as_json {
        let mut printed = json::runs(&runs);
        for (place, hits) in hits.iter().enumerate().filter(|(_, hits)| !hits.is_empty()) {
            printed["runs"][place]["hits"] =
                hits.iter().map(|hit| json!({"path": hit.path, "excerpt": hit.excerpt})).collect();
        }
        terminal::say_json(&printed);
        return Ok(());
    }
    for (run, hits) in runs.iter().zip(hits) {
        terminal::say_on_one_line(&line_of(run));
        for (path, excerpt) in hits.into_iter().filter_map(|hit| Some((hit.path?, hit.excerpt))) {
            terminal::say_on_one_line(&format!("          step {path}: {excerpt}"));
        }
    }
    if has_more {
        terminal::warn("There are older runs. --limit shows more.");
    } else if runs.is_empty() {
        terminal::warn("No runs found. `passlight run bill` makes some.");
    }
    Ok(())
}

pub fn line_of(run: &Run) -> String {
    let setup = &run.setup;
    let prompt = setup.prompt.split_whitespace().take(100).collect::<Vec<_>>().join(" ");
    let fork =
        setup.parent.as_ref().map(|parent| format!("(fork of {}) ", words::short_id(&parent.run)));
    let kind = setup.imported.as_ref().map_or_else(
        || format!("{:<13} {}", setup.scenario, setup.bot),
        |from| from.format.clone(),
    );
    let (id, standing) = (words::short_id(&run.id), words::standing(run));
    let (model, fork) = (words::model_name(setup), fork.unwrap_or_default());
    format!("{id}  {kind:<24} {standing:<11} {model}  {fork}{prompt}")
}

fn print_family(service: &Service, prefix: &str, as_json: bool) -> Result<(), Failure> {
    let runs = service.library.family(prefix).map_err(Failure::WrongCall)?;
    if as_json {
        terminal::say_json(&json::runs(&runs));
        return Ok(());
    }
    for run in &runs {
        let fork = run.setup.parent.as_ref().map(|parent| format!("fork {}", words::fork(parent)));
        let place = fork.unwrap_or("the first run".into());
        say!("{}  {:<11} {place}", words::short_id(&run.id), words::standing(run));
    }
    Ok(())
}
