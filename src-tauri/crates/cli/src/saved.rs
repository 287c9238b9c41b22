//! `passlight list`, `show` and `example`.

use passlight_service::Service;
use passlight_trace::{Action, Message, Origin, Page, Problem, Run, Step, Store};

use crate::columns::Title;
use crate::{Failure, columns, json, steps, terminal, words};

const RUNS_FOR_PEOPLE: u32 = 50;

pub fn list(
    service: &Service,
    search: &str,
    limit: Option<u32>,
    as_json: bool,
) -> Result<(), Failure> {
    let limit = limit.unwrap_or(if as_json { u32::MAX } else { RUNS_FOR_PEOPLE });
    let mut runs =
        service.library()?.runs(Page { search, offset: 0, limit: limit.saturating_add(1) })?;
    let has_more = runs.len() > limit as usize;
    runs.truncate(limit as usize);
    if as_json {
        terminal::say_json(&json::runs(&runs));
        return Ok(());
    }
    for run in &runs {
        let prompt = run.setup.prompt.split_whitespace().collect::<Vec<_>>().join(" ");
        let (id, setup, standing) = (&run.id[..8], &run.setup, words::standing(run));
        let line = format!(
            "{id}  {:<13} {:<10} {standing:<11} {}  {prompt}",
            setup.scenario,
            setup.bot,
            setup.model.as_deref().unwrap_or("no model")
        );
        terminal::say(&line.chars().take(terminal::width()).collect::<String>());
    }
    if has_more {
        terminal::warn("There are older runs. --limit shows more.");
    } else if runs.is_empty() {
        terminal::warn("No runs found. `passlight run bill` makes some.");
    }
    Ok(())
}

pub fn show(
    service: &Service,
    prefix: &str,
    path: Option<&str>,
    as_json: bool,
) -> Result<(), Failure> {
    let library = service.library()?;
    let run = library.run(prefix).map_err(Failure::WrongCall)?;
    let steps = library.steps(&run.id)?;
    if let Some(path) = path {
        let step = steps.iter().find(|step| step.path.as_str() == path).ok_or_else(|| {
            let remedy = format!("`passlight show {prefix}` lists its steps.");
            Failure::WrongCall(Problem::new(format!("That run has no step {path}."), remedy))
        })?;
        return show_step(&library, &run, step, as_json);
    }
    if as_json {
        print_json(&run, steps.iter().map(|step| json::step(step, None)).collect());
    } else {
        terminal::say(&words::heading(std::slice::from_ref(&run)));
        columns::print_steps("", steps);
        columns::print_lanes(&[run], Title { has_id: true, has_model: false });
    }
    Ok(())
}

pub fn example(service: &Service, scenario: &str, as_json: bool) -> Result<(), Failure> {
    let (example, store) = service.example(scenario).map_err(Failure::WrongCall)?;
    if as_json {
        let mut printed = json::runs(&example.runs);
        printed["origin"] = serde_json::json!(example.origin);
        for (place, run) in example.runs.iter().enumerate() {
            printed["runs"][place]["steps"] =
                store.steps(&run.id)?.iter().map(|step| json::step(step, None)).collect();
        }
        terminal::say_json(&printed);
        return Ok(());
    }
    terminal::say(match example.origin {
        Origin::ScriptedExample => {
            "A scripted example. No model ran: its replies were written beforehand. The tools really ran."
        }
        _ => "A recorded example. No model is running now.",
    });
    for turn in example.runs.chunk_by(|one, other| one.setup.turn == other.setup.turn) {
        terminal::say(&words::heading(turn));
        for run in turn {
            let label = format!("{:<11}", words::lane_name(turn, &run.id));
            columns::print_steps(&label, store.steps(&run.id)?);
        }
        let has_model = !example.differences().is_empty();
        columns::print_lanes(turn, Title { has_id: false, has_model });
    }
    Ok(())
}

fn show_step(library: &Store, run: &Run, step: &Step, as_json: bool) -> Result<(), Failure> {
    let is_model = matches!(step.action, Action::Model(_));
    let call = is_model.then(|| library.model_call(&run.id, &step.path)).transpose()?;
    if as_json {
        print_json(run, vec![json::step(step, call.as_ref())]);
    } else {
        call.iter().flat_map(|call| &call.messages).for_each(print_message);
        columns::print_step("", step);
    }
    Ok(())
}

fn print_json(run: &Run, steps: Vec<serde_json::Value>) {
    let mut run = json::run(run);
    run["steps"] = steps.into();
    terminal::say_json(&run);
}

fn print_message(message: &Message) {
    let role = format!("{:?}", message.role).to_lowercase();
    let example = if message.example { ", worked example" } else { "" };
    let calls = message.tool_calls.iter().map(|call| steps::call(&call.name, &call.arguments));
    let lines: Vec<String> = [message.text.clone()].into_iter().chain(calls).collect();
    terminal::say(&format!("[{role}{example}]\n{}\n", lines.join("\n").trim()));
}
