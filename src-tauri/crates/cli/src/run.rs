//! `passlight run`: prints each step as it happens, then the lanes side by side.

use std::sync::Arc;

use passlight_models::slow_build_warning;
use passlight_service::api::{Question, StartRequest, Update};
use passlight_service::{Plan, Service, Settings};
use passlight_trace::{Comparison, Problem, Run, Status};

use crate::args::RunArgs;
use crate::terminal::{self, ProgressLine};
use crate::{Failure, columns, json, words};

pub async fn run(service: &Arc<Service>, args: RunArgs) -> Result<(), Failure> {
    let settings = settings(service, &args)?;
    if let Some(warning) = slow_build_warning().filter(|_| is_local(&settings)) {
        terminal::warn(&format!("warning: {warning}"));
    }
    let question = match args.prompt {
        Some(text) => Question::Prompt { text, facts: args.facts },
        None => Question::Case { id: args.case },
    };
    let request = StartRequest { scenario: args.scenario, question, bots: args.bot, settings };
    let plan = Plan::of(request).map_err(Failure::WrongCall)?;

    let mut feed = service.listen();
    let (comparison, mut ended) = service.start(plan)?;
    let mut printer = Printer::new(&comparison, !args.json);
    let runs = loop {
        tokio::select! {
            updates = feed.next() => printer.print(updates),
            _ = tokio::signal::ctrl_c() => service.cancel(&comparison.id),
            runs = &mut ended => break runs,
        }
    };
    printer.print(feed.take());
    let runs =
        runs.map_err(|error| Problem::without_remedy(format!("The runs broke off: {error}.")))?;

    if args.json {
        terminal::say_json(&json::runs(&runs));
    } else {
        columns::print_lanes(&runs);
    }
    let mut problems: Vec<Problem> = runs.iter().filter_map(problem_of).collect();
    problems.dedup();
    if problems.is_empty() { Ok(()) } else { Err(Failure::Failed(problems)) }
}

/// Only the choice of model carries over from the app, so that a command means the same every day.
fn settings(service: &Service, args: &RunArgs) -> Result<Settings, Failure> {
    let (model, saved_url) = match &args.model {
        Some(model) => (model.clone(), None),
        None => service.settings().map(|saved| (saved.model, saved.base_url))?,
    };
    let defaults = Settings::default();
    let settings = Settings {
        model,
        base_url: args.base_url.clone().or(saved_url),
        temperature: args.temperature,
        seed: args.seed,
        max_passes: args.max_passes.unwrap_or(defaults.max_passes),
        retries: args.retries.unwrap_or(defaults.retries),
        timeout_seconds: args.timeout.unwrap_or(defaults.timeout_seconds),
    };
    if args.base_url.is_some() && is_local(&settings) {
        return Err(Failure::WrongCall(Problem::new(
            format!("{} runs on this computer, and has no use for --base-url.", settings.model),
            "To use the server, add --model openai:NAME.",
        )));
    }
    Ok(settings)
}

fn is_local(settings: &Settings) -> bool {
    settings.model.starts_with("local:")
}

fn problem_of(run: &Run) -> Option<Problem> {
    let cancelled = || Problem::without_remedy("Cancelled. The steps so far are saved.");
    run.outcome.error.clone().or_else(|| (run.outcome.status == Status::Cancelled).then(cancelled))
}

struct Printer<'a> {
    comparison: &'a Comparison,
    shows_steps: bool,
    progress: ProgressLine,
}

impl<'a> Printer<'a> {
    fn new(comparison: &'a Comparison, shows_steps: bool) -> Self {
        if let Some(run) = comparison.runs.first().filter(|_| shows_steps) {
            terminal::say(&words::heading(run));
        }
        Self { comparison, shows_steps, progress: ProgressLine::default() }
    }

    fn print(&mut self, updates: Vec<Update>) {
        for update in updates {
            match update {
                Update::Preparing { preparation: Some(preparation), .. } => {
                    self.progress.show(preparation)
                }
                Update::Preparing { preparation: None, .. } => self.progress.clear(),
                Update::Step { run, step } if self.shows_steps && step.duration_ms.is_some() => {
                    let lane = self.comparison.runs.iter().find(|lane| lane.id == run);
                    columns::print_step(
                        &format!("{:<9}", lane.map_or("", |lane| &lane.setup.bot)),
                        &step,
                    );
                }
                _ => {}
            }
        }
    }
}
