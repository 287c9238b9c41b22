//! `passlight run`: prints each step as it happens, then the lanes side by side.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use passlight_engine::Scenario;
use passlight_models::slow_build_warning;
use passlight_service::api::{Question, StartRequest, Update};
use passlight_service::{Service, Settings};
use passlight_trace::{Action, Comparison, Problem, Run, Status};

use crate::args::RunArgs;
use crate::terminal::{self, ProgressLine};
use crate::{Failure, columns, json, models, questions, words};

pub async fn run(service: &Arc<Service>, args: RunArgs) -> Result<(), Failure> {
    let settings = settings(service, &args)?;
    let question = match (args.prompt, args.facts) {
        (None, None) => Question::Case { id: args.case },
        (text, facts) => Question::Prompt { text: text.unwrap_or_default(), facts },
    };
    let request = StartRequest { scenario: args.scenario, question, settings };
    let plan = service.plan(request).map_err(Failure::WrongCall)?;

    let mut feed = service.listen();
    let (comparison, mut ended) = service.start(plan)?;
    let has_local_model =
        comparison.runs.iter().any(|run| run.setup.model.is_some() && run.setup.base_url.is_none());
    let warnings = [slow_build_warning().filter(|_| has_local_model), service.prices().err()];
    warnings.iter().flatten().for_each(|warning| terminal::warn(&format!("warning: {warning}")));
    let questions = questions::start_answering(service.clone(), args.answer);
    let mut printer = Printer::new(&comparison, !args.json, questions);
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
        let mut printed = json::runs(&runs);
        printed["differences"] = serde_json::json!(comparison.differences());
        terminal::say_json(&printed);
    } else {
        columns::print_lanes(&runs, !comparison.differences().is_empty());
        words::comparison_notes(&comparison, &runs).iter().for_each(|note| terminal::say(note));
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
    let mut settings = Settings {
        model,
        base_url: args.base_url.clone().or(saved_url),
        temperature: args.temperature,
        seed: args.seed,
        max_passes: args.max_passes.unwrap_or(defaults.max_passes),
        retries: args.retries.unwrap_or(defaults.retries),
        timeout_seconds: args.timeout.unwrap_or(defaults.timeout_seconds),
        token_budget: args.token_budget,
        ..defaults
    };
    let mut apply_flags = || {
        models::choose(service, &settings.model, args.base_url.as_deref())?;
        args.lanes.apply(service, Scenario::named(&args.scenario)?, &mut settings)
    };
    apply_flags().map_err(Failure::WrongCall)?;
    Ok(settings)
}

fn problem_of(run: &Run) -> Option<Problem> {
    let cancelled = || Problem::without_remedy("Cancelled. The steps so far are saved.");
    run.outcome.error.clone().or_else(|| (run.outcome.status == Status::Cancelled).then(cancelled))
}

struct Printer<'a> {
    comparison: &'a Comparison,
    shows_steps: bool,
    progress: ProgressLine,
    questions: Sender<questions::Question>,
}

impl<'a> Printer<'a> {
    fn new(
        comparison: &'a Comparison,
        shows_steps: bool,
        questions: Sender<questions::Question>,
    ) -> Self {
        if shows_steps {
            terminal::say(&words::heading(&comparison.runs));
        }
        Self { comparison, shows_steps, progress: ProgressLine::default(), questions }
    }

    fn print(&mut self, updates: Vec<Update>) {
        for update in updates {
            match update {
                Update::Preparing { preparation: Some(preparation), .. } => {
                    self.progress.show(preparation)
                }
                Update::Preparing { preparation: None, .. } => self.progress.clear(),
                Update::Step { run, step } => {
                    let lane = words::lane_name(&self.comparison.runs, &run);
                    if self.shows_steps && step.duration_ms.is_some() {
                        columns::print_step(&format!("{lane:<11}"), &step);
                    }
                    if let (Action::Ask { question }, None) = (&step.action, step.duration_ms) {
                        let words = format!("{lane} asks: {question}");
                        self.questions
                            .send(questions::Question { run, path: step.path, words })
                            .ok();
                    }
                }
                _ => {}
            }
        }
    }
}
