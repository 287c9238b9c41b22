//! `passlight run` and `passlight follow-up`.

use std::sync::Arc;

use passlight_engine::{Case, Scenario};
use passlight_service::api::{FollowUpRequest, Question, StartRequest};
use passlight_service::{LiveTools, Plan, SearchEngine, Service, Settings, TrialRequest};
use passlight_trace::{Comparison, Memory, Problem, Result, Status};
use serde_json::Value;

use crate::args::{FollowUpArgs, RunArgs, TurnArgs};
use crate::commands::{models, scenarios, trials};
use crate::printing::{json, terminal};
use crate::running::questions::Answerer;
use crate::running::{pauses, turn};
use crate::{Failure, fail_if_any};

pub async fn run(service: &Arc<Service>, mut args: RunArgs) -> Result<(), Failure> {
    args.scenario = scenarios::id_of(service, &args.scenario)?;
    let scenario = &service.scenario(&args.scenario)?;
    if let Err(fault) = scenario.try_to_import().await {
        return Err(fault.in_folder(&service.folder_of(&scenario.id)?.to_string_lossy()).into());
    }
    let settings = settings(service, scenario, &args)?;
    if args.then.iter().any(|text| text.trim().is_empty()) {
        return Err(Failure::WrongCall(Problem::new(
            "A follow-up is empty.",
            "Give --then a text.",
        )));
    }
    let question = match (args.prompt, args.facts) {
        (None, None) => Question::Case { id: args.case },
        (text, facts) => Question::Prompt { text: text.unwrap_or_default(), facts },
    };
    if let Some(times) = args.trials.trials {
        let of_case = |case: &Case| Question::Case { id: Some(case.id.clone()) };
        let request = TrialRequest {
            scenario: args.scenario,
            questions: if args.trials.all_cases {
                scenario.cases.iter().map(of_case).collect()
            } else {
                vec![question]
            },
            times,
            settings,
            at_once: args.trials.at_once,
            allows_calls: args.turn.yes,
            answers: args.turn.answer,
        };
        return trials::run(service, request, &args.trials, args.turn.json).await;
    }
    let breakpoints =
        pauses::breakpoints(&args.turn.breaks, Some(scenario)).map_err(Failure::WrongCall)?;
    let request = StartRequest {
        scenario: args.scenario,
        question,
        settings: settings.clone(),
        breakpoints: breakpoints.clone(),
    };
    let plan = service.plan(request).map_err(Failure::WrongCall)?;
    let answerer = Answerer::start(service.clone(), &args.turn);
    let mut comparison = turn::run(service, plan, &answerer, !args.turn.json).await?;

    for text in args.then {
        if comparison.runs.iter().any(|run| run.outcome.status == Status::Cancelled) {
            break;
        }
        let facts = facts_from_case(scenario, &comparison, &text);
        let request = FollowUpRequest {
            comparison: comparison.id,
            text,
            facts,
            memory: None,
            settings: settings.clone(),
            breakpoints: breakpoints.clone(),
        };
        comparison =
            turn::run(service, service.plan_follow_up(request)?, &answerer, !args.turn.json)
                .await?;
    }
    conclude(&comparison, args.turn.json)
}

pub async fn follow_up(service: &Arc<Service>, args: FollowUpArgs) -> Result<(), Failure> {
    let run = service.library()?.run(&args.run).map_err(Failure::WrongCall)?;
    let earlier = service.library()?.comparison(&run.comparison)?;
    let scenario = service.scenario_of(&run, &service.library()?).ok();
    let settings = turn_settings(&args.turn).map_err(Failure::WrongCall)?;
    // For a lane that cannot go on with its own model.
    let Settings { model, base_url, .. } = service.settings()?;
    let request = FollowUpRequest {
        comparison: run.comparison,
        facts: args.facts.or_else(|| facts_from_case(scenario.as_ref()?, &earlier, &args.text)),
        text: args.text,
        memory: args.memory.memory,
        settings: Settings {
            model,
            base_url,
            memory_tokens: args.memory.memory_tokens,
            ..settings
        },
        breakpoints: pauses::breakpoints(&args.turn.breaks, scenario.as_deref())
            .map_err(Failure::WrongCall)?,
    };
    one_turn(service, service.plan_follow_up(request).map_err(Failure::WrongCall)?, &args.turn)
        .await
}

/// Runs a follow-up or a fork, and reports on that turn alone.
pub async fn one_turn(service: &Arc<Service>, plan: Plan, args: &TurnArgs) -> Result<(), Failure> {
    let answerer = Answerer::start(service.clone(), args);
    let comparison = turn::run(service, plan, &answerer, !args.json).await?;
    conclude(
        &Comparison { runs: comparison.latest_runs().cloned().collect(), ..comparison },
        args.json,
    )
}

/// A case's own follow-ups bring their facts, for as long as the conversation keeps to them.
fn facts_from_case(scenario: &Scenario, comparison: &Comparison, text: &str) -> Option<Value> {
    let lane = comparison.lane_of(&comparison.latest_runs().next()?.id);
    let (first, later) = lane.split_first()?;
    let case = scenario.case(Some(first.setup.case.as_ref()?)).ok()?;
    let known = case.follow_ups.get(..=later.len())?;
    let said = later.iter().map(|run| run.setup.prompt.as_str()).chain([text.trim()]);
    let keeps_to_them =
        said.zip(known).all(|(said, known)| known.prompt.eq_ignore_ascii_case(said));
    known.last().filter(|_| keeps_to_them)?.facts.clone()
}

fn conclude(comparison: &Comparison, as_json: bool) -> Result<(), Failure> {
    if as_json {
        let mut printed = json::runs(&comparison.runs);
        printed["differences"] = serde_json::json!(comparison.differences());
        terminal::say_json(&printed);
    }
    let problems = comparison.runs.iter().filter_map(|run| match run.outcome.status {
        Status::Cancelled => Some(Problem::without_remedy(
            "Cancelled. The steps so far are saved, and `passlight resume` goes on from them.",
        )),
        _ => run.outcome.error.clone(),
    });
    let mut problems: Vec<Problem> = problems.collect();
    problems.dedup();
    fail_if_any(problems)
}

/// Only the choice of model carries over from the app, so that a command means the same every day.
fn settings(service: &Service, scenario: &Scenario, args: &RunArgs) -> Result<Settings, Failure> {
    let (model, saved_url) = match &args.model {
        Some(model) => (model.clone(), None),
        None => service.settings().map(|saved| (saved.model, saved.base_url))?,
    };
    let of_turn = turn_settings(&args.turn).map_err(Failure::WrongCall)?;
    let mut settings = Settings {
        model,
        base_url: args.base_url.clone().or(saved_url),
        temperature: args.temperature,
        seed: args.seed,
        max_passes: args.max_passes.unwrap_or(of_turn.max_passes),
        token_budget: args.token_budget,
        memory_tokens: args.memory.memory_tokens,
        ..of_turn
    };
    let mut apply_flags = || {
        models::choose(service, &settings.model, args.base_url.as_deref())?;
        args.lanes.apply(service, scenario, args.memory.memory.unwrap_or_default(), &mut settings)
    };
    apply_flags().map_err(Failure::WrongCall)?;
    warn_of_idle_flags(scenario, args, &settings);
    Ok(settings)
}

fn warn_of_idle_flags(scenario: &Scenario, args: &RunArgs, settings: &Settings) {
    let mut idle = args.lanes.idle_flags(&settings.lanes);
    let trims = settings.lanes.iter().any(|lane| lane.switches.memory == Memory::Trimmed);
    if args.memory.memory_tokens.is_some() && !trims {
        idle.push(("--memory-tokens", "no lane's memory is trimmed"));
    }
    if args.turn.live && scenario.live_tool_specs().is_empty() {
        idle.push(("--live", "this scenario has no live tools"));
    }
    for (flag, reason) in idle {
        terminal::warn(&format!("warning: {flag} has no effect, because {reason}."));
    }
}

pub fn turn_settings(args: &TurnArgs) -> Result<Settings> {
    let (search, searxng_url) = match args.search.as_deref() {
        None | Some("wikipedia") => (SearchEngine::Wikipedia, None),
        Some("tavily") => (SearchEngine::Tavily, None),
        Some(url) if url.contains("://") => (SearchEngine::Searxng, Some(url.into())),
        Some(other) => {
            return Err(Problem::new(
                format!("There is no search engine called \"{other}\"."),
                "Give wikipedia, tavily, or the URL of a SearXNG server.",
            ));
        }
    };
    let defaults = Settings::default();
    Ok(Settings {
        retries: args.retries.unwrap_or(defaults.retries),
        timeout_seconds: args.timeout.unwrap_or(defaults.timeout_seconds),
        probabilities: args.probabilities,
        live: LiveTools { on: args.live, search, searxng_url, contact: args.contact.clone() },
        ..defaults
    })
}
