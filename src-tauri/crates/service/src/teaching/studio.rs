//! Makes the comparisons that examples and lessons show, away from the user's library.
//!
//! The engine and the tools really run. Written replies may stand in for the model, and are marked as such.

use std::sync::Arc;

use passlight_classroom::lessons::Shown;
use passlight_classroom::recipe::{Forking, Lane, Recipe};
use passlight_engine::{Bot, Scenario};
use passlight_models::{Model, Scripted};
use passlight_trace::{Bundle, Edit, Origin, Problem, Result, Run};

use super::Teaching;
use crate::faults::internal_fault;
use crate::library::Library;
use crate::running::Runner;
use crate::running::plan::Plan;
use crate::running::requests::{FollowUpRequest, ForkChange, ForkRequest, Question};
use crate::running::stand_in::StandIn;
use crate::settings::{LaneSettings, ModelAddress, Settings};
use crate::updates::Listeners;

pub struct Studio {
    library: Arc<Library>,
    runner: Arc<Runner>,
    /// For a recipe without replies.
    model: Option<ModelAddress>,
}

/// One for each lane, which it keeps over all its turns.
type Cast = Option<Vec<Arc<dyn Model>>>;

impl Teaching {
    pub fn studio(&self, model: Option<ModelAddress>) -> Result<Studio> {
        let library = self.library.in_memory()?;
        let runner = Runner::new(&self.models, &library, &self.scenarios, &Listeners::default());
        Ok(Studio { library, runner, model })
    }
}

impl Studio {
    /// `parent` is what the recipe forks, if it does.
    pub async fn make(&self, recipe: &Recipe, parent: Option<&Shown>) -> Result<Bundle> {
        let actor = |replies: Vec<_>| Arc::new(Scripted::new(replies.into_iter().map(Ok))) as _;
        let cast: Cast = recipe.script().map(|lanes| lanes.into_iter().map(actor).collect());
        let mut settings = Settings { temperature: Some(0.0), ..Settings::default() };
        settings.max_passes = recipe.max_passes.unwrap_or(settings.max_passes);
        if let Some(ModelAddress { spec, base_url }) = self.model.clone() {
            (settings.model, settings.base_url) = (spec, base_url);
        }
        let comparison = match recipe.fork.as_ref().zip(parent) {
            Some((fork, parent)) => {
                let run = parent.run(fork.lane, None).map_err(Problem::without_remedy)?;
                self.library.saved()?.add_bundles(&[parent.store.bundle(&run.comparison)?])?;
                self.play(self.plan_fork(recipe, fork, run, settings)?, recipe, &cast).await?
            }
            None => self.converse(recipe, settings, &cast).await?,
        };
        let mut bundle = self.library.saved()?.bundle(&comparison)?;
        let lanes = (0..bundle.comparison.runs.len()).zip(recipe.lanes.iter().cycle());
        lanes.for_each(|(run, lane)| {
            bundle.comparison.runs[run].outcome.notes.extend(lane.note.clone())
        });
        // Its scenario comes with Passlight.
        bundle.snapshots.clear();
        bundle.comparison.origin =
            if cast.is_some() { Origin::ScriptedExample } else { Origin::RecordedExample };
        Ok(bundle)
    }

    /// Runs the prompt and its follow-ups, and returns their comparison's id.
    async fn converse(
        &self,
        recipe: &Recipe,
        mut settings: Settings,
        cast: &Cast,
    ) -> Result<String> {
        let scenario = Scenario::named(recipe.scenario.as_deref().unwrap_or_default())?;
        let case = scenario.case(recipe.case.as_deref())?;
        settings.lanes =
            recipe.lanes.iter().map(|lane| lane_settings(lane, scenario)).collect::<Result<_>>()?;
        let (question, follow_ups) = match recipe.prompt.clone() {
            Some(text) => (Question::Prompt { text, facts: recipe.facts.clone() }, &[][..]),
            None => (Question::Case { id: Some(case.id.clone()) }, &case.follow_ups[..]),
        };
        let follow_ups = follow_ups.get(..recipe.follow_ups).ok_or_else(|| {
            Problem::new(
                format!("There are only {} follow-ups.", follow_ups.len()),
                "Ask for fewer.",
            )
        })?;
        let plan = self.runner.plan_with(scenario, question, &settings)?;
        let comparison = self.play(plan, recipe, cast).await?;
        for follow_up in follow_ups {
            let plan = self.runner.plan_follow_up(FollowUpRequest {
                comparison: comparison.clone(),
                text: follow_up.prompt.clone(),
                facts: follow_up.facts.clone(),
                memory: None,
                settings: settings.clone(),
                breakpoints: Default::default(),
            })?;
            self.play(plan, recipe, cast).await?;
        }
        Ok(comparison)
    }

    fn plan_fork(
        &self,
        recipe: &Recipe,
        fork: &Forking,
        run: &Run,
        settings: Settings,
    ) -> Result<Plan> {
        let mut plan = self.runner.plan_fork(ForkRequest {
            uses_current_scenario: false,
            run: run.id.clone(),
            change: change_of(fork),
            model: self.model.clone(),
            max_passes: recipe.max_passes,
            token_budget: None,
            temperature: None,
            seed: None,
            settings,
            breakpoints: Default::default(),
        })?;
        for parent in plan.lanes.iter_mut().filter_map(|lane| lane.setup.parent.as_mut()) {
            if !fork.replies.is_empty() {
                parent.has_other_model = run.setup.model.as_deref() != Some(Scripted::NAME);
            }
        }
        Ok(plan)
    }

    async fn play(&self, mut plan: Plan, recipe: &Recipe, cast: &Cast) -> Result<String> {
        // A recording brings its own scenario, and here nobody is asked before a call.
        if plan.start.scenario().is_some_and(|scenario| !scenario.snapshot.mcp_tools.is_empty()) {
            return Err(Problem::new(
                "A lesson cannot fork a run whose scenario has the tools of an MCP server.",
                "Fork it yourself, export the fork, and give that as a `recording`.",
            ));
        }
        plan.stand_in = Some(StandIn::new(!recipe.denies_calls, recipe.answers.clone()));
        for (lane, actor) in plan.lanes.iter_mut().zip(cast.iter().flatten()) {
            if lane.bot.abilities().needs_model {
                let setup = &mut lane.setup;
                (lane.ready, setup.model) = (Some(actor.clone()), Some(Scripted::NAME.into()));
                (setup.base_url, setup.temperature, setup.seed, setup.price) =
                    (None, None, None, None);
            }
        }
        let (comparison, ended) = self.runner.start(plan)?;
        let runs = ended.await.map_err(|_| internal_fault())?;
        match runs.into_iter().find_map(|run| Some((run.outcome.error?, run.setup.bot))) {
            Some((problem, bot)) => Err(problem.about(&format!("The {bot} lane failed"))),
            None => Ok(comparison.id),
        }
    }
}

pub fn change_of(fork: &Forking) -> ForkChange {
    let step = fork.step.as_str().into();
    match (fork.what_if, fork.result.clone()) {
        (Some(what), _) => ForkChange::WhatIf { step, what },
        (None, Some(value)) => ForkChange::Edit { step, edit: Edit::Result { value } },
        (None, None) => ForkChange::Again { step },
    }
}

fn lane_settings(lane: &Lane, scenario: &Scenario) -> Result<LaneSettings> {
    scenario.check_tool_names(&lane.tools_off)?;
    let briefings = scenario.briefings(Bot::named(&lane.bot)?);
    let ids = briefings.into_iter().map(|briefing| briefing.id.clone());
    Ok(LaneSettings {
        system_prompts: ids.zip(lane.system.clone()).collect(),
        switches: lane.switches(),
        ..LaneSettings::of(&lane.bot)
    })
}
