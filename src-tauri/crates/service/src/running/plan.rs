//! Checks a request in full before anything is saved or sent.

use std::collections::BTreeMap;
use std::sync::Arc;

use passlight_engine::{Abilities, Bot, Briefing, Expectation, Fork, Scenario, Start};
use passlight_models::{Choice, Model, Patience};
use passlight_trace::{
    Breakpoints, Comparison, Legacy, Price, Problem, Recording, Result, Run, Setup, Switches,
};

use super::Runner;
use super::requests::{Question, StartRequest};
use super::stand_in::StandIn;
use crate::settings::{LaneSettings, LiveTools, Settings};

/// A comparison, a follow-up or a fork that is ready to start.
pub struct Plan {
    pub(crate) target: Target,
    pub(crate) start: Start,
    pub(crate) lanes: Vec<PlannedLane>,
    pub(crate) expectation: Option<Expectation>,
    pub(crate) patience: Patience,
    pub(crate) live: LiveTools,
    pub(crate) breakpoints: Breakpoints,
    /// Without one, the user is asked.
    pub(crate) stand_in: Option<StandIn>,
}

impl Plan {
    /// With no verdict, no live tools and no breakpoints.
    pub(super) fn new(
        target: Target,
        start: Start,
        lanes: Vec<PlannedLane>,
        settings: &Settings,
    ) -> Self {
        let (expectation, live, breakpoints, stand_in) = Default::default();
        let patience = settings.patience();
        Self { target, start, lanes, expectation, patience, live, breakpoints, stand_in }
    }
}

pub(crate) enum Target {
    New {
        title: String,
    },
    FollowUp {
        comparison: String,
    },
    /// `earlier` holds the turns before the forked one.
    Fork {
        title: String,
        earlier: Vec<(Run, Recording)>,
    },
}

impl Target {
    pub fn title(&self) -> &str {
        match self {
            Self::New { title } | Self::Fork { title, .. } => title,
            Self::FollowUp { .. } => "a follow-up",
        }
    }
}

pub(crate) struct PlannedLane {
    pub bot: Bot,
    /// To be opened before the run starts.
    pub model: Option<Choice>,
    /// One that is open already, and takes its place.
    pub ready: Option<Arc<dyn Model>>,
    pub setup: Setup,
    pub legacy: Legacy,
    pub fork: Option<Fork>,
}

impl Runner {
    pub fn plan(&self, request: StartRequest) -> Result<Plan> {
        let StartRequest { scenario, question, settings, breakpoints } = request;
        let plan = self.plan_with(&self.scenarios.named(&scenario)?, question, &settings)?;
        Ok(Plan { breakpoints, ..plan })
    }

    /// A lane that starts afresh. Its setup gets the model's name, server and price.
    pub(super) fn lane(&self, bot: Bot, model: Option<Choice>, mut setup: Setup) -> PlannedLane {
        setup.model = model.as_ref().map(Choice::spec);
        setup.base_url = model.as_ref().and_then(Choice::base_url);
        setup.price = model.as_ref().map_or(Some(Price::FREE), |model| self.models.price_of(model));
        PlannedLane { bot, model, ready: None, setup, legacy: Legacy::default(), fork: None }
    }

    /// With the scenario as it was loaded earlier.
    pub(crate) fn plan_with(
        &self,
        scenario: &Arc<Scenario>,
        question: Question,
        settings: &Settings,
    ) -> Result<Plan> {
        let has_only_programs =
            settings.lanes.iter().all(|lane| !Abilities::of_bot_called(&lane.bot).needs_model);
        let (title, case, prompt, facts) = match question {
            Question::Case { id } => {
                let case = scenario.case(id.as_deref())?;
                let title = format!("{}: {}", scenario.title, case.title);
                (title, Some(case.id.clone()), case.prompt.clone(), Some(case.facts.clone()))
            }
            Question::Prompt { text, facts: Some(facts) }
                if text.trim().is_empty() && has_only_programs =>
            {
                let title = Comparison::title_from(&format!("{}: {facts}", scenario.title));
                (title, None, String::new(), Some(facts))
            }
            Question::Prompt { text, .. } if text.trim().is_empty() => {
                return Err(Problem::new(
                    "The prompt is empty.",
                    "Type a question, or choose a case. Only a program runs on facts alone.",
                ));
            }
            Question::Prompt { text, facts } => (Comparison::title_from(&text), None, text, facts),
        };
        settings.check()?;

        let live = settings.live.for_scenario(scenario);
        let mut lanes = Vec::new();
        for lane in &settings.lanes {
            let bot = Bot::named(&lane.bot)?;
            if !scenario.bots().contains(&bot) {
                return Err(scenario.lacks(bot));
            }
            if !bot.abilities().needs_model && facts.is_none() {
                return Err(program_lacks_facts());
            }
            let model = bot.abilities().needs_model.then(|| settings.model_of(lane)).transpose()?;
            let setup = Setup {
                bot: bot.id().into(),
                scenario: scenario.id.clone(),
                case: case.clone(),
                prompt: prompt.clone(),
                facts: facts.clone(),
                temperature: model.as_ref().and(lane.temperature.or(settings.temperature)),
                seed: model.as_ref().and(lane.seed.or(settings.seed)),
                max_passes: settings.max_passes,
                token_budget: settings.token_budget,
                switches: switches_that_apply(lane, bot, scenario, &live),
                system_prompts: rewritten_prompts(lane, bot, scenario),
                sample_data: scenario.answers_from_sample_data(live.on),
                stages: scenario.stage_outlines(bot),
                memory_tokens: settings.memory_tokens,
                workspace: scenario.workspace_for(facts.as_ref()),
                live_tools: live.tool_names(scenario),
                probabilities: settings.probabilities,
                scenario_version: Some(scenario.version.clone()),
                snapshot: Some(scenario.snapshot_blob().hash.clone()),
                ..Setup::default()
            };
            lanes.push(self.lane(bot, model, setup));
        }
        let expectation = facts.map(|facts| scenario.expectation(&facts)).transpose()?;
        let (target, start) = (Target::New { title }, Start::Scenario(scenario.clone()));
        Ok(Plan { expectation, live, ..Plan::new(target, start, lanes, settings) })
    }
}

pub(super) fn program_lacks_facts() -> Problem {
    let cause = "A program cannot read a prompt: it needs typed values.";
    Problem::new(cause, "Fill in its form, or give --facts.")
}

/// A lane's settings outlast the choice of scenario, so they may name another one's tools.
fn switches_that_apply(
    lane: &LaneSettings,
    bot: Bot,
    scenario: &Scenario,
    live: &LiveTools,
) -> Switches {
    let own = bot.own_switches(&lane.switches);
    let tools = scenario.tool_names(live.on).into_iter();
    let usual_rule =
        if bot.abilities().makes_tool_calls { scenario.stop_rule } else { Default::default() };
    Switches {
        tools_off: tools.filter(|name| own.tools_off.contains(name)).collect(),
        aids_off: scenario.aids.iter().copied().filter(|aid| own.aids_off.contains(aid)).collect(),
        stop_rule: own.stop_rule.or(Some(usual_rule)),
        ..own
    }
}

fn rewritten_prompts(
    lane: &LaneSettings,
    bot: Bot,
    scenario: &Scenario,
) -> BTreeMap<String, String> {
    let rewritten = |briefing: &Briefing| {
        let text = lane.system_prompts.get(&briefing.id)?.trim();
        (text != briefing.system.trim()).then(|| (briefing.id.clone(), text.into()))
    };
    scenario.briefings(bot).into_iter().filter_map(rewritten).collect()
}
