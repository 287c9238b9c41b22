//! Runs one turn of a comparison: prints each step as it happens, then the lanes side by side.

use std::sync::Arc;

use passlight_models::slow_build_warning;
use passlight_service::api::Update;
use passlight_service::{Plan, Service};
use passlight_trace::{Comparison, OrProblem, Result, Run, Status};

use crate::printing::terminal::{self, ProgressLine};
use crate::printing::{columns, words};
use crate::running::questions::Answerer;
use crate::watching::watch;

/// Returns the comparison with all its turns.
pub async fn run(
    service: &Arc<Service>,
    plan: Plan,
    answerer: &Answerer,
    shows_steps: bool,
) -> Result<Comparison> {
    let mut feed = service.listen();
    let (mut comparison, ended) = service.runner.start(plan)?;
    let lanes: Vec<Run> = comparison.latest_runs().cloned().collect();
    if lanes.len() == comparison.runs.len() {
        warn_of_setup(service, &lanes);
    }
    let mut parents = lanes.iter().filter_map(|run| run.setup.parent.as_ref());
    if parents.any(|parent| parent.scenario_has_changed) {
        terminal::warn(
            "warning: The scenario has changed since that run, so fewer steps may be replayed.",
        );
    }
    if shows_steps {
        terminal::say(&words::heading(&lanes));
    }
    let mut progress = ProgressLine::default();
    let mut print = |update| match update {
        Update::Preparing { preparation: Some(preparation), .. } => progress.show(preparation),
        Update::Preparing { preparation: None, .. } => progress.clear(),
        Update::Step { run, step } => {
            let lane = words::lane_name(&lanes, &run);
            match step.duration_ms {
                None => answerer.hear_of(lane, run, *step),
                Some(_) if shows_steps => columns::print_step(&format!("{lane:<11}"), &step),
                Some(_) => {}
            }
        }
        _ => {}
    };
    let runs = watch(ended, &mut feed, &mut print, || service.runner.cancel(&comparison.id)).await;
    feed.take().into_iter().for_each(print);
    let runs = runs.or_problem("The runs broke off", "")?;
    if shows_steps {
        columns::print_lanes(&runs, !comparison.differences().is_empty());
        words::comparison_notes(&comparison, &runs).iter().for_each(|note| terminal::say(note));
    }
    // These explain a verdict that would otherwise be a riddle.
    for run in runs.iter().filter(|run| run.outcome.status == Status::Finished) {
        let findings = service.library.find_run(&run.id)?.findings()?;
        for finding in findings.iter().filter(|it| it.remedy.is_some()) {
            warn!("{}: {}", words::lane_name(&runs, &run.id), words::finding(finding));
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
    warnings.iter().flatten().for_each(|warning| warn!("warning: {warning}"));
}
