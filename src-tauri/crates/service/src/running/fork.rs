//! Plans a fork. The parent is only read, and everything is checked before anything is saved.

use passlight_engine::{Abilities, Bot, Fork, Midway, Start};
use passlight_models::Choice;
use passlight_trace::{
    Action, Comparison, ForkKind, Parent, Problem, Recording, Result, Run, Setup, Status, StepPath,
    Store,
};

use super::Runner;
use super::plan::{Plan, PlannedLane, Target, program_lacks_facts};
use super::requests::{ForkChange, ForkRequest};
use crate::library::FoundRun;
use crate::settings::{LiveTools, Settings};

const TITLE_START: &str = "Fork of ";

impl Runner {
    pub fn plan_fork(&self, request: ForkRequest) -> Result<Plan> {
        let FoundRun { run: parent, store } = self.library.find_run(&request.run)?;
        let (old, comparison) = (&parent.setup, store.comparison(&parent.comparison)?);
        let recording = store.recording(&parent.id)?;
        if old.imported.is_some() {
            return self.plan_continuation(request, &parent, &recording, &comparison.title);
        }
        let start = match old.scenario.as_str() {
            "" => start_of_continuation(&recording)?,
            id if request.uses_current_scenario => Start::Scenario(self.scenarios.named(id)?),
            _ => Start::Scenario(self.scenarios.as_run(&parent, &store)?),
        };
        let (scenario, bot) = (start.scenario(), Bot::named(&old.bot)?);
        if let Some(scenario) = scenario.filter(|scenario| !scenario.bots().contains(&bot)) {
            return Err(scenario.lacks(bot));
        }
        let settings = settings_for(&request, old)?;
        let model = bot.abilities().needs_model.then(|| model_for(&request, old)).transpose()?;
        let setup = Setup {
            temperature: model.as_ref().and(settings.temperature),
            seed: model.as_ref().and(settings.seed),
            max_passes: settings.max_passes,
            token_budget: settings.token_budget,
            probabilities: settings.probabilities,
            stages: scenario.map(|scenario| scenario.stage_outlines(bot)).unwrap_or_default(),
            scenario_version: scenario.map(|scenario| scenario.version.clone()),
            snapshot: scenario.map(|scenario| scenario.snapshot_blob().hash.clone()),
            from_file: false,
            descends_from_file: old.has_a_strangers_steps(),
            masked: false,
            ..old.clone()
        };
        // Its model is opened only once a live call needs it.
        let mut lane = PlannedLane { model: None, ..self.lane(bot, model, setup) };
        let setup = &mut lane.setup;
        let has_other_model = (&setup.model, &setup.base_url) != (&old.model, &old.base_url);

        let mut fork = Fork::resuming(recording, !has_other_model);
        if scenario.is_some_and(|scenario| !scenario.snapshot.mcp_tools.is_empty()) {
            fork.forebears = forebears_of(&parent, &store);
        }
        let mut title = comparison.title.trim_start_matches(TITLE_START).to_owned();
        let (kind, step) = apply(request.change, &parent, &start, &mut fork, setup)?;
        if kind == ForkKind::Prompt && setup.turn == 0 && !setup.prompt.is_empty() {
            title = Comparison::title_from(&setup.prompt);
        }
        let step_name =
            step.as_ref().map(|path| fork.step(path)).transpose()?.map(|step| step.name.clone());
        // Every step follows from the prompt, so none is replayed for a new one.
        lane.fork = Some(fork).filter(|_| kind != ForkKind::Prompt);
        setup.parent = Some(Parent {
            run: parent.original().into(),
            root: parent.root().into(),
            step,
            step_name,
            kind,
            has_other_model,
            scenario_has_changed: setup.scenario_version != old.scenario_version,
        });

        let mut earlier = comparison.lane_of(&parent.id);
        earlier.retain(|run| run.setup.turn < old.turn);
        // Live results of an earlier turn may still be on the stack, and they are never judged.
        let was_live = earlier.iter().any(|run| !run.setup.live_tools.is_empty());
        let judged = scenario.zip(setup.facts.as_ref());
        let expectation =
            judged.map(|(scenario, facts)| scenario.expectation(facts)).transpose()?;
        let title = format!("{TITLE_START}{title}");
        let target = Target::Fork { title, earlier: with_logs(&earlier, &store)? };
        lane.legacy = store.legacy(&earlier)?;
        Ok(Plan {
            expectation: expectation.filter(|_| !was_live),
            live: settings.live.clone(),
            breakpoints: request.breakpoints,
            ..Plan::new(target, start, vec![lane], &settings)
        })
    }
}

/// A run that continues an imported one has all that it started from in its first call.
fn start_of_continuation(recording: &Recording) -> Result<Start> {
    let mut steps = recording.steps().iter().map(|recorded| &recorded.step);
    let missing = || {
        Problem::new("That run ended before its first call.", "Continue the imported run again.")
    };
    let first_call =
        steps.find(|step| matches!(step.action, Action::Model(_))).ok_or_else(missing)?;
    Midway::at(first_call, recording, None).map(Start::Midway)
}

/// Returns what kind of fork it is, and the parent's step that it is about.
fn apply(
    change: ForkChange,
    parent: &Run,
    start: &Start,
    fork: &mut Fork,
    setup: &mut Setup,
) -> Result<(ForkKind, Option<StepPath>)> {
    let tools = || start.toolbox_of(Bot::named(&parent.setup.bot)?, &parent.setup);
    Ok(match change {
        ForkChange::Resume if parent.outcome.status == Status::Running => {
            return Err(Problem::new(
                "That run is still going.",
                "Cancel it first, or fork one of its steps.",
            ));
        }
        ForkChange::Resume => (ForkKind::Resume, None),
        ForkChange::Prompt { .. } if start.scenario().is_none() => {
            return Err(Problem::new(
                "This run goes on from an imported one, so it has no prompt of its own.",
                "Edit the messages of its first call.",
            ));
        }
        ForkChange::Prompt { text, facts } => {
            let is_program = !Abilities::of_bot_called(&setup.bot).needs_model;
            if is_program && facts.is_none() {
                return Err(program_lacks_facts());
            }
            if !is_program && text.trim().is_empty() {
                return Err(Problem::new("The prompt is empty.", "Type a question."));
            }
            if facts.is_some() && setup.turn == 0 {
                setup.workspace =
                    start.scenario().and_then(|scenario| scenario.workspace_for(facts.as_ref()));
            }
            (setup.case, setup.prompt, setup.facts) = (None, text.trim().into(), facts);
            (ForkKind::Prompt, None)
        }
        ForkChange::Again { step } => {
            fork.run_again(&step)?;
            (ForkKind::Again, Some(step))
        }
        ForkChange::Edit { step, edit } => {
            let kind = ForkKind::from(&edit);
            fork.edit(&step, edit, &tools()?)?;
            (kind, Some(step))
        }
        ForkChange::WhatIf { step, what } => {
            let call = fork.step(&step)?;
            if !matches!(call.action, Action::Tool { .. }) {
                return Err(Problem::new(
                    format!("Step {step} is no tool call."),
                    "A what-if is about a tool's result, so choose one.",
                ));
            }
            fork.edit(&step, what.edit_of(call.result.as_ref()), &tools()?)?;
            (what.into(), Some(step))
        }
    })
}

fn model_for(request: &ForkRequest, parent: &Setup) -> Result<Choice> {
    match &request.model {
        Some(chosen) => chosen.parse(),
        None => request.settings.model_after(parent),
    }
}

fn settings_for(request: &ForkRequest, parent: &Setup) -> Result<Settings> {
    let was_live = !parent.live_tools.is_empty();
    if was_live && !request.settings.live.on {
        return Err(Problem::new(
            "That run used live tools, and they are off now.",
            "Turn them on in Setup, or add --live.",
        ));
    }
    let settings = Settings {
        max_passes: request.max_passes.unwrap_or(parent.max_passes),
        token_budget: request.token_budget.or(parent.token_budget),
        temperature: request.temperature.or(parent.temperature),
        seed: request.seed.or(parent.seed),
        live: LiveTools { on: was_live, ..request.settings.live.clone() },
        ..request.settings.clone()
    };
    settings.check().map(|()| settings)
}

/// As far back as they have not been deleted.
fn forebears_of(run: &Run, store: &Store) -> Vec<Recording> {
    const MOST: usize = 100;
    let parent_of = |run: &Run| store.run(&run.setup.parent.as_ref()?.run).ok();
    let forebears = std::iter::successors(parent_of(run), parent_of).take(MOST);
    forebears.filter_map(|run| store.recording(&run.id).ok()).collect()
}

fn with_logs(runs: &[&Run], store: &Store) -> Result<Vec<(Run, Recording)>> {
    runs.iter().map(|&run| Ok((run.clone(), store.recording(&run.id)?))).collect()
}
