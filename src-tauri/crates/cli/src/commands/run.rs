//! `passlight run` and `passlight follow-up`.

use std::sync::Arc;

use clap::Args;
use itertools::Itertools;
use passlight_engine::{Case, Scenario};
use passlight_service::api::{FollowUpRequest, Question, StartRequest};
use passlight_service::{LiveTools, Plan, SearchEngine, Service, Settings, TrialRequest};
use passlight_trace::{Comparison, Memory, Problem, Result, Status};
use serde_json::Value;

use super::trials::TrialArgs;
use super::{scenarios, trials};
use crate::failure::{Failure, fail_if_any, wrong_call};
use crate::printing::{json, terminal};
use crate::running::flags::TurnArgs;
use crate::running::lanes::{LaneArgs, memory};
use crate::running::models::choose;
use crate::running::questions::Answerer;
use crate::running::{flags, pauses, turn};

#[derive(Args)]
pub struct RunArgs {
    /// holiday, receipt, bill, trip, weather, mood, fix-bug, tidy-files, launch-server, or one of your own
    #[arg(value_name = "SCENARIO|FOLDER")]
    pub scenario: String,
    #[command(flatten)]
    pub lanes: LaneArgs,
    /// A case of the scenario [default: its first]
    #[arg(long, value_name = "ID", conflicts_with = "prompt")]
    pub case: Option<String>,
    /// Your own prompt. It gets a verdict only with --facts
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub prompt: Option<String>,
    /// The typed values behind --prompt, such as '{"amount": 80, "tip_percent": 15, "people": 4}'.
    /// The program bot needs nothing else
    #[arg(long, value_name = "JSON", conflicts_with = "case", value_parser = flags::json)]
    pub facts: Option<Value>,
    /// Such as local:smollm3, local:PATH, ollama:NAME, openai:NAME, anthropic:NAME or gemini:NAME. With `you`, you type the replies [default: the one chosen in the app, or local:smollm3]
    #[arg(long, value_name = "SPEC")]
    pub model: Option<String>,
    /// The model's server, if it is not the provider's usual one
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
    /// From 0 to 2 [default: the server's. A local model gets 0, or 0.6 if it reasons, or 0.7 in repeated trials]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    pub temperature: Option<f64>,
    /// Makes sampling repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// A follow-up for every lane, once they have all ended. Repeat it for further turns
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub then: Vec<String>,
    /// A last follow-up that changes every lane's world, such as cancel-flight in holiday
    #[arg(long, value_name = "ID")]
    pub surprise: Option<String>,
    /// A run makes no more model calls once it has used this many tokens
    #[arg(long, value_name = "TOKENS")]
    pub token_budget: Option<u64>,
    /// The most model calls of one run, up to 10000 [default: 10]
    #[arg(long, value_name = "N")]
    pub max_passes: Option<u32>,
    #[command(flatten)]
    pub memory: MemoryArgs,
    #[command(flatten)]
    pub turn: TurnArgs,
    #[command(flatten)]
    pub trials: TrialArgs,
}

#[derive(Args)]
pub struct FollowUpArgs {
    /// The id of any run of the comparison, or a unique beginning of it
    pub run: String,
    #[arg(allow_hyphen_values = true)]
    pub text: String,
    /// The typed values behind it, which give it a verdict
    #[arg(long, value_name = "JSON", value_parser = flags::json)]
    pub facts: Option<Value>,
    #[command(flatten)]
    pub memory: MemoryArgs,
    #[command(flatten)]
    pub turn: TurnArgs,
}

#[derive(Args)]
pub struct MemoryArgs {
    /// How much of the conversation goes with a follow-up: off, full or trimmed [default: full, or as it was]
    #[arg(long, value_name = "MODE", value_parser = memory)]
    pub memory: Option<Memory>,
    /// The most tokens of earlier turns that trimmed memory keeps [default: what fits the model]
    #[arg(long, value_name = "TOKENS")]
    pub memory_tokens: Option<u64>,
}

pub async fn run(service: &Arc<Service>, mut args: RunArgs) -> Result<(), Failure> {
    args.scenario = scenarios::id_of(service, &args.scenario)?;
    let scenario = &service.scenarios.named(&args.scenario)?;
    if let Err(fault) = scenario.try_to_import().await {
        return Err(fault
            .in_folder(&service.scenarios.folder_of(&scenario.id)?.to_string_lossy())
            .into());
    }
    let settings = settings(service, scenario, &args)?;
    if args.then.iter().any(|text| text.trim().is_empty()) {
        return Err(wrong_call("A follow-up is empty.", "Give --then a text."));
    }
    if let Some(id) = &args.surprise {
        args.then.push(scenario.surprise(id).map_err(Failure::WrongCall)?.prompt.clone());
    }
    let question = match (args.prompt, args.facts) {
        (None, None) => Question::Case { id: args.case },
        (text, facts) => Question::Prompt { text: text.unwrap_or_default(), facts },
    };
    if let Some(times) = args.trials.trials {
        let of_case = |case: &Case| Question::Case { id: Some(case.id.clone()) };
        let all_cases = args.trials.all_cases.then(|| scenario.cases.iter().map(of_case).collect());
        let request = TrialRequest {
            scenario: args.scenario,
            questions: all_cases.unwrap_or(vec![question]),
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
    let plan = service.runner.plan(request).map_err(Failure::WrongCall)?;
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
            turn::run(service, service.runner.plan_follow_up(request)?, &answerer, !args.turn.json)
                .await?;
    }
    conclude(&comparison, args.turn.json)
}

pub async fn follow_up(service: &Arc<Service>, args: FollowUpArgs) -> Result<(), Failure> {
    let found = service.library.saved_run(&args.run).map_err(Failure::WrongCall)?;
    let earlier = found.comparison()?;
    let scenario = service.scenarios.of_run(&found).ok();
    let settings = turn_settings(&args.turn).map_err(Failure::WrongCall)?;
    // For a lane that cannot go on with its own model.
    let Settings { model, base_url, .. } = service.home.settings()?;
    let MemoryArgs { memory, memory_tokens } = args.memory;
    let breakpoints = pauses::breakpoints(&args.turn.breaks, scenario.as_deref());
    let request = FollowUpRequest {
        comparison: found.run.comparison,
        facts: args.facts.or_else(|| facts_from_case(scenario.as_ref()?, &earlier, &args.text)),
        text: args.text,
        memory,
        settings: Settings { model, base_url, memory_tokens, ..settings },
        breakpoints: breakpoints.map_err(Failure::WrongCall)?,
    };
    let plan = service.runner.plan_follow_up(request).map_err(Failure::WrongCall)?;
    one_turn(service, plan, &args.turn).await
}

/// Runs a follow-up or a fork, and reports on that turn alone.
pub async fn one_turn(service: &Arc<Service>, plan: Plan, args: &TurnArgs) -> Result<(), Failure> {
    let answerer = Answerer::start(service.clone(), args);
    let comparison = turn::run(service, plan, &answerer, !args.json).await?;
    let runs = comparison.latest_runs().cloned().collect();
    conclude(&Comparison { runs, ..comparison }, args.json)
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
    fail_if_any(problems.dedup().collect())
}

/// Only the choice of model carries over from the app, so that a command means the same every day.
fn settings(service: &Service, scenario: &Scenario, args: &RunArgs) -> Result<Settings, Failure> {
    let (model, saved_url) = match &args.model {
        Some(model) => (model.clone(), None),
        None => service.home.settings().map(|saved| (saved.model, saved.base_url))?,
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
        choose(service, &settings.model, args.base_url.as_deref())?;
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
        warn!("warning: {flag} has no effect, because {reason}.");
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
