//! Counts right answers per bot on the starter model at temperature 0. `scripts/measure` runs this.
//!
//! The first argument is a scenario, whose cases are run. A JSON file of prompts may follow, to be
//! run instead, and then the bots to run if not all. Every question gets a yes, and every call is allowed.

use std::collections::BTreeMap;

use passlight_engine::Scenario;
use passlight_service::api::{Question, StartRequest, Update};
use passlight_service::{LaneSettings, Service, Settings};
use passlight_trace::{Action, Decision, Grade, Run};
use serde::Deserialize;
use serde_json::Value;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
struct Prompt {
    prompt: String,
    facts: Value,
}

#[tokio::main]
async fn main() -> Fallible<()> {
    passlight_service::become_worker_if_asked();
    let mut arguments = std::env::args().skip(1).peekable();
    let scenario = Scenario::named(&arguments.next().ok_or("name a scenario")?)?;
    let prompts: Vec<Prompt> = match arguments.next_if(|argument| argument.ends_with(".json")) {
        Some(file) => serde_json::from_slice(&std::fs::read(file)?)?,
        None => {
            let cases = scenario.cases.iter();
            cases
                .map(|case| Prompt { prompt: case.prompt.clone(), facts: case.facts.clone() })
                .collect()
        }
    };
    let mut bots: Vec<String> = arguments.collect();
    if bots.is_empty() {
        bots = scenario.bots().into_iter().map(|bot| bot.id().into()).collect();
    }

    let home = tempfile::tempdir()?;
    let service = Service::new(home.path().into());
    tokio::spawn(agree_to_everything(service.clone()));
    let mut counts: BTreeMap<(String, &str), u32> = BTreeMap::new();
    // One bot at a time, so that the model's cache keeps that bot's worked examples.
    for bot in &bots {
        for Prompt { prompt, facts } in &prompts {
            println!("{prompt}");
            let (_, ended) = service.runner.start(service.runner.plan(StartRequest {
                scenario: scenario.id.clone(),
                question: Question::Prompt { text: prompt.clone(), facts: Some(facts.clone()) },
                breakpoints: Default::default(),
                settings: Settings {
                    temperature: Some(0.0),
                    lanes: vec![LaneSettings::of(bot)],
                    ..Settings::default()
                },
            })?)?;
            for run in ended.await? {
                *counts.entry((bot.clone(), grade(&run))).or_default() += 1;
                print_run(&service, &run)?;
            }
        }
    }
    service.shut_down().await;
    for ((bot, grade), count) in counts {
        println!("{bot}: {count} {grade}");
    }
    Ok(())
}

async fn agree_to_everything(service: std::sync::Arc<Service>) {
    let mut feed = service.listen();
    loop {
        for update in feed.next().await {
            let Update::Step { run, step } = update else { continue };
            // It fails for a step that has ended.
            match step.action {
                Action::Ask { .. } => {
                    service.runner.reply(run, step.path, Some("Yes.".into())).ok()
                }
                Action::Approve { .. } => {
                    service.runner.decide(run, step.path, Decision::Allow).ok()
                }
                _ => None,
            };
        }
    }
}

fn grade(run: &Run) -> &'static str {
    match run.outcome.verdict.as_ref().map(|verdict| verdict.grade) {
        Some(Grade::Correct) => "correct",
        Some(Grade::Wrong) => "wrong",
        Some(Grade::Unclear) => "unclear",
        Some(Grade::Ungrounded) => "ungrounded",
        None => "failed",
    }
}

/// With the model's own words, so that a reader can check the verdict too.
fn print_run(service: &Service, run: &Run) -> Fallible<()> {
    let Run { outcome, totals, .. } = run;
    let said = outcome.answer.clone().or(outcome.error.as_ref().map(ToString::to_string));
    let calls = format!("{} calls, {:?}", totals.model_calls, outcome.stop_reason);
    println!("  {:<11}{:<11}{:?} ({calls})", run.setup.bot, grade(run), said.unwrap_or_default());
    if matches!(grade(run), "wrong" | "failed") && totals.model_calls > 1 {
        for reply in
            service.library.find_run(&run.id)?.steps()?.into_iter().filter_map(|step| step.reply)
        {
            println!("{:22}{}", "", reply.raw.unwrap_or(reply.text));
        }
    }
    Ok(())
}
