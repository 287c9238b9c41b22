//! `passlight show` and `example`.

use clap::Args;
use passlight_service::{FoundRun, Service};
use passlight_trace::{Action, Annotation, Finding, Origin, Problem, Result, Run, Step};

use crate::failure::{Failure, wrong_call};
use crate::printing::{columns, json, steps, terminal, wire, words};

#[derive(Args)]
pub struct ShowArgs {
    /// The run's id, or a unique beginning of it
    pub run: String,
    /// Only this step, with all that the model was sent
    #[arg(long, value_name = "PATH")]
    pub step: Option<String>,
    /// A model call's exact request, reply and token probabilities, or an MCP call's messages
    #[arg(long, requires = "step")]
    pub wire: bool,
    /// Only a shell command that sends the same request. It reads the key from a variable
    #[arg(long, requires = "step", conflicts_with_all = ["wire", "json"])]
    pub curl: bool,
    /// What else an imported trace says of the run, or of the step
    #[arg(long, conflicts_with_all = ["wire", "curl"])]
    pub raw: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

pub fn show(service: &Service, args: &ShowArgs) -> Result<(), Failure> {
    let found = service.library.find_run(&args.run).map_err(Failure::WrongCall)?;
    let run = found.run.clone();
    if let Some(path) = &args.step {
        let shown = step_at(&found, path).and_then(|step| show_step(&found, &step, args));
        return shown.map_err(Failure::WrongCall);
    }
    if args.raw {
        let hashes = run.setup.imported.iter().flat_map(|from| from.raw.clone());
        terminal::say_json(&found.raw(&hashes.collect::<Vec<_>>())?.into());
        return Ok(());
    }
    let (steps, comparison) = (found.steps()?, found.comparison()?);
    let (findings, notes) = (Finding::all_in(&steps, run.outcome.status), found.annotations()?);
    if args.json {
        let mut printed =
            with_steps(&run, steps.iter().map(|step| json::step(step, None)).collect());
        (printed["findings"], printed["annotations"]) =
            (serde_json::json!(findings), serde_json::json!(notes));
        (printed["starred"], printed["tags"]) = (comparison.starred.into(), comparison.tags.into());
        terminal::say_json(&printed);
        return Ok(());
    }
    warn_of_example(comparison.origin);
    terminal::say(&words::heading(std::slice::from_ref(&run)));
    columns::print_steps("", steps);
    columns::print_lanes(&[run], false);
    findings.iter().for_each(|finding| terminal::say(&words::finding(finding)));
    for Annotation { path, text } in notes {
        let place = if path.as_str().is_empty() { "the run" } else { path.as_str() };
        say!("Your note on {place}: {text}");
    }
    Ok(())
}

pub fn example(service: &Service, scenario: &str, as_json: bool) -> Result<(), Failure> {
    if service.scenarios.folder_of(scenario).is_ok() {
        return Err(wrong_call("Only a bundled scenario has an example.", "Run this one instead."));
    }
    let steps_of = |run: &Run| service.library.find_run(&run.id)?.steps();
    let example = service.library.example(scenario).map_err(Failure::WrongCall)?;
    if as_json {
        let mut printed = json::runs(&example.runs);
        printed["origin"] = serde_json::json!(example.origin);
        for (place, run) in example.runs.iter().enumerate() {
            printed["runs"][place]["steps"] =
                steps_of(run)?.iter().map(|step| json::step(step, None)).collect();
        }
        terminal::say_json(&printed);
        return Ok(());
    }
    warn_of_example(example.origin);
    for turn in example.runs.chunk_by(|one, other| one.setup.turn == other.setup.turn) {
        terminal::say(&words::heading(turn));
        for run in turn {
            let label = format!("{:<11}", words::lane_name(turn, &run.id));
            columns::print_steps(&label, steps_of(run)?);
        }
        columns::print_lanes(turn, !example.differences().is_empty());
    }
    Ok(())
}

fn warn_of_example(origin: Origin) {
    match origin {
        Origin::User | Origin::Imported => {}
        Origin::RecordedExample => terminal::say("A recorded example. No model is running now."),
        Origin::ScriptedExample => terminal::say(
            "A scripted example. No model ran: its replies were written beforehand. The tools really ran.",
        ),
    }
}

pub fn step_at(found: &FoundRun, path: &str) -> Result<Step> {
    found.steps()?.into_iter().find(|step| step.path.as_str() == path).ok_or_else(|| {
        let remedy =
            format!("`passlight show {}` lists its steps.", words::short_id(&found.run.id));
        Problem::new(format!("That run has no step {path}."), remedy)
    })
}

fn show_step(found: &FoundRun, step: &Step, args: &ShowArgs) -> Result<()> {
    let is_model = matches!(step.action, Action::Model(_));
    let call = is_model.then(|| found.model_call(&step.path)).transpose()?;
    let wire = (args.wire || args.curl).then(|| found.wire(&step.path)).transpose()?;
    match wire {
        _ if args.raw => {
            let hashes = step.foreign.as_ref().map_or(&[][..], |foreign| &foreign.raw);
            terminal::say_json(&found.raw(hashes)?.into());
        }
        _ if args.json => {
            let mut printed = json::step(step, call.as_ref());
            wire.iter().for_each(|wire| printed["wire"] = serde_json::json!(wire));
            terminal::say_json(&with_steps(&found.run, vec![printed]));
        }
        Some(wire) if args.curl => wire::print_curl(wire)?,
        Some(wire) => wire::print(&wire),
        None => {
            call.iter()
                .flat_map(|call| &call.messages)
                .for_each(|message| terminal::say(&steps::message(message)));
            columns::print_step("", step);
        }
    }
    Ok(())
}

fn with_steps(run: &Run, steps: Vec<serde_json::Value>) -> serde_json::Value {
    let mut run = json::run(run);
    run["steps"] = steps.into();
    run
}
