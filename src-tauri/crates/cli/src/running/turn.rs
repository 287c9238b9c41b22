//! Runs one turn of a comparison: prints each step as it happens, then the lanes side by side.

use std::sync::Arc;

use passlight_models::slow_build_warning;
use passlight_service::api::Update;
use passlight_service::{Plan, Service};
use passlight_trace::{Comparison, Problem, Result, Run, Status};

use crate::printing::terminal::{self, ProgressLine};
use crate::printing::{columns, words};
use crate::running::questions::Answerer;

/// Returns the comparison with all its turns.
pub async fn run(
    service: &Arc<Service>,
    plan: Plan,
    answerer: &Answerer,
    shows_steps: bool,
) -> Result<Comparison> {
    let mut feed = service.listen();
    let (mut comparison, mut ended) = service.runner.start(plan)?;
    let lanes: Vec<Run> = comparison.latest_runs().cloned().collect();
    if lanes.len() == comparison.runs.len() {
        warn_of_setup(service, &lanes);
    }
    if lanes
        .iter()
        .filter_map(|run| run.setup.parent.as_ref())
        .any(|parent| parent.scenario_has_changed)
    {
        terminal::warn(
            "warning: The scenario has changed since that run, so fewer steps may be replayed.",
        );
    }
    if shows_steps {
        terminal::say(&words::heading(&lanes));
    }
    let mut printer =
        Printer { lanes: &lanes, shows_steps, progress: ProgressLine::default(), answerer };
    let runs = loop {
        tokio::select! {
            updates = feed.next() => printer.print(updates),
            _ = tokio::signal::ctrl_c() => service.runner.cancel(&comparison.id),
            runs = &mut ended => break runs,
        }
    };
    printer.print(feed.take());
    let runs =
        runs.map_err(|error| Problem::without_remedy(format!("The runs broke off: {error}.")))?;
    if shows_steps {
        columns::print_lanes(&runs, !comparison.differences().is_empty());
        words::comparison_notes(&comparison, &runs).iter().for_each(|note| terminal::say(note));
    }
    // These explain a verdict that would otherwise be a riddle.
    for run in runs.iter().filter(|run| run.outcome.status == Status::Finished) {
        for finding in
            service.library.find_run(&run.id)?.findings()?.iter().filter(|it| it.remedy.is_some())
        {
            terminal::warn(&format!(
                "{}: {}",
                words::lane_name(&runs, &run.id),
                words::finding(finding)
            ));
        }
    }
    comparison.runs.truncate(comparison.runs.len() - runs.len());
    comparison.runs.extend(runs);
    Ok(comparison)
}

fn warn_of_setup(service: &Service, lanes: &[Run]) {
    let mut models = lanes.iter().filter_map(|run| run.setup.model.as_ref());
    let has_local_model = models.any(|model| model.starts_with("local:"));
    let warnings =
        [slow_build_warning().filter(|_| has_local_model), service.models.prices().err()];
    warnings.iter().flatten().for_each(|warning| terminal::warn(&format!("warning: {warning}")));
}

struct Printer<'a> {
    lanes: &'a [Run],
    shows_steps: bool,
    progress: ProgressLine,
    answerer: &'a Answerer,
}

impl Printer<'_> {
    fn print(&mut self, updates: Vec<Update>) {
        for update in updates {
            match update {
                Update::Preparing { preparation: Some(preparation), .. } => {
                    self.progress.show(preparation)
                }
                Update::Preparing { preparation: None, .. } => self.progress.clear(),
                Update::Step { run, step } => {
                    let lane = words::lane_name(self.lanes, &run);
                    match step.duration_ms {
                        None => self.answerer.hear_of(lane, run, *step),
                        Some(_) if self.shows_steps => {
                            columns::print_step(&format!("{lane:<11}"), &step)
                        }
                        Some(_) => {}
                    }
                }
                _ => {}
            }
        }
    }
}
