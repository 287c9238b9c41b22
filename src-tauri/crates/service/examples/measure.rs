//! Counts right answers per bot at temperature 0. `scripts/measure` runs this.
//!
//! The arguments are a model and a scenario, whose cases are run. A JSON file of requests may follow, to be
//! run instead, and then the bots to run if not all. Every question gets a yes, and every call is allowed.
//! A request counts as correct only if each of its turns is. Each run is printed as soon as it ends.

use std::collections::BTreeMap;
use std::sync::Arc;

use passlight_classroom::trials::Spread;
use passlight_engine::Scenario;
use passlight_service::api::{FollowUpRequest, Question, StartRequest, Update};
use passlight_service::{LaneSettings, Service, Settings};
use passlight_trace::{Action, Decision, Grade, Run};
use serde::Deserialize;
use serde_json::Value;

/// A small model that is not done with a session's turn by then is going in circles.
const MOST_PASSES_IN_A_SESSION: u32 = 6;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    kind: String,
    prompt: String,
    facts: Value,
    follow_ups: Vec<Request>,
}

#[tokio::main]
async fn main() -> Fallible<()> {
    passlight_service::become_worker_if_asked();
    let mut arguments = std::env::args().skip(1).peekable();
    let model = arguments.next().ok_or("name a model")?;
    let scenario = Scenario::named(&arguments.next().ok_or("name a scenario")?)?;
    let requests: Vec<Request> = match arguments.next_if(|argument| argument.ends_with(".json")) {
        Some(file) => serde_json::from_slice(&std::fs::read(file)?)?,
        None => Vec::from_iter(scenario.cases.iter().map(|case| Request {
            prompt: case.prompt.clone(),
            facts: case.facts.clone(),
            ..Request::default()
        })),
    };
    let mut bots: Vec<String> = arguments.collect();
    if bots.is_empty() {
        bots = scenario.bots().into_iter().map(|bot| bot.id().into()).collect();
    }

    let is_a_session = ["holiday", "receipt"].contains(&scenario.id.as_str());
    let max_passes =
        if is_a_session { MOST_PASSES_IN_A_SESSION } else { Settings::default().max_passes };

    let home = tempfile::tempdir()?;
    let service = Service::new(home.path().into());
    tokio::spawn(agree_to_everything(service.clone()));
    // One bot at a time, so that the model's cache keeps that bot's worked examples.
    for bot in &bots {
        let lanes = vec![LaneSettings::of(bot)];
        let settings = Settings {
            model: model.clone(),
            temperature: Some(0.0),
            max_passes,
            lanes,
            ..Settings::default()
        };
        let (mut counts, mut all_runs) = (BTreeMap::<_, u32>::new(), Vec::new());
        for request in &requests {
            let runs = converse(&service, &scenario.id, request, &settings).await?;
            let worst = runs.iter().map(grade).find(|grade| *grade != "correct");
            *counts.entry((&request.kind, worst.unwrap_or("correct"))).or_default() += 1;
            all_runs.extend(runs);
        }
        for ((kind, grade), count) in counts {
            println!("{bot}: {count} {grade} {kind}");
        }
        let seconds = Spread::of(all_runs.iter().map(|run| Some(run.totals.working_ms / 1000.0)));
        seconds.inspect(|it| println!("{bot}: {:.0} s a turn at the median", it.median));
    }
    service.shut_down().await;
    Ok(())
}

/// Stops at the first turn that is not correct, since the later ones cannot make up for it.
async fn converse(
    service: &Arc<Service>,
    scenario: &str,
    request: &Request,
    settings: &Settings,
) -> Fallible<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    for Request { prompt, facts, .. } in [request].into_iter().chain(&request.follow_ups) {
        let (text, facts, settings) = (prompt.clone(), Some(facts.clone()), settings.clone());
        let (runner, breakpoints) = (&service.runner, Default::default());
        let plan = match runs.last() {
            None => {
                let question = Question::Prompt { text, facts };
                runner.plan(StartRequest {
                    scenario: scenario.into(),
                    question,
                    settings,
                    breakpoints,
                })
            }
            Some(last) if grade(last) != "correct" => break,
            Some(Run { comparison, .. }) => {
                let (comparison, memory) = (comparison.clone(), None);
                runner.plan_follow_up(FollowUpRequest {
                    comparison,
                    text,
                    facts,
                    memory,
                    settings,
                    breakpoints,
                })
            }
        };
        for run in runner.start(plan?)?.1.await? {
            print_run(service, &run)?;
            runs.push(run);
        }
    }
    Ok(runs)
}

async fn agree_to_everything(service: Arc<Service>) {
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
    let Run { setup, outcome, totals, .. } = run;
    let said = outcome.answer.clone().or(outcome.error.as_ref().map(ToString::to_string));
    let (calls, seconds) = (totals.model_calls, totals.working_ms / 1000.0);
    println!("{}{:?}", if setup.turn > 0 { "Then: " } else { "" }, setup.prompt);
    print!("  {:<11}{:<11}{:?}", setup.bot, grade(run), said.unwrap_or_default());
    println!(
        " ({calls} calls, {:?} tokens out, {seconds:.0} s)",
        totals.output_tokens.unwrap_or_default()
    );
    if matches!(grade(run), "wrong" | "failed") {
        for step in service.library.find_run(&run.id)?.steps()? {
            let reply = step.reply.map(|reply| reply.raw.unwrap_or(reply.text));
            reply
                .or(step.error.map(|error| error.cause))
                .inspect(|words| println!("{:13}{words}", ""));
        }
        let checks = outcome.verdict.iter().flat_map(|verdict| &verdict.checks);
        for check in checks.filter(|check| !check.passed) {
            println!("{:13}{}: {:?}, and not {}", "", check.label, check.found, check.expected);
        }
    }
    Ok(())
}
