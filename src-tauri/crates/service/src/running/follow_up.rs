//! A follow-up goes to every lane of a comparison, with what that lane's earlier turns have left.

use passlight_engine::{Bot, Start};
use passlight_trace::{Problem, Result, Setup, Status, Switches};

use super::Runner;
use super::plan::{Plan, PlannedLane, Target};
use super::requests::FollowUpRequest;
use crate::faults::internal_fault;
use crate::settings::ModelAddress;

impl Runner {
    pub fn plan_follow_up(&self, request: FollowUpRequest) -> Result<Plan> {
        let FollowUpRequest { comparison: id, text, facts, memory, settings, breakpoints } =
            request;
        settings.check()?;
        if text.trim().is_empty() {
            return Err(Problem::new("The follow-up is empty.", "Type one."));
        }
        let library = self.library.saved()?;
        let comparison =
            library.comparison(&id).map_err(|missing| match self.library.store_of(&id) {
                Ok(_) => {
                    Problem::new("A bundled example cannot be continued.", "Run it live first.")
                }
                Err(_) => missing,
            })?;
        if comparison.runs.iter().any(|run| run.outcome.status == Status::Running) {
            return Err(Problem::new(
                "Some lanes are still running.",
                "Wait until they end, or cancel them.",
            ));
        }
        if comparison.runs.iter().any(|run| run.setup.scenario.is_empty()) {
            return Err(Problem::new(
                "An imported run, or one that continues it, takes no follow-up.",
                "Continue it from a model call, and add your message to that call's.",
            ));
        }
        let latest = comparison.latest_runs().next().ok_or_else(internal_fault)?;
        let scenario = &self.scenarios.as_run(latest, &library)?;
        let live = settings.live.for_scenario(scenario);

        // The facts of a case's follow-up build on the case's own question.
        let mut offered = scenario.cases.iter().flat_map(|case| &case.follow_ups);
        let are_the_cases =
            offered.any(|it| it.facts == facts && it.prompt.eq_ignore_ascii_case(text.trim()));

        let mut lanes = Vec::new();
        for last in comparison.latest_runs() {
            let (bot, old) = (Bot::named(&last.setup.bot)?, last.setup.clone());
            let model = old.model.is_some().then(|| settings.model_after(&old)).transpose()?;
            let memory =
                memory.filter(|_| bot.abilities().needs_model).unwrap_or(old.switches.memory);
            let turns = comparison.lane_of(&last.id);
            let has_left_the_case = turns.iter().any(|turn| turn.outcome.question_was_edited);
            let legacy = library.legacy(&turns)?;
            let setup = Setup {
                state: legacy.state.clone(),
                case: None,
                prompt: text.trim().into(),
                facts: facts.clone().filter(|_| !(has_left_the_case && are_the_cases)),
                switches: Switches { memory, ..old.switches },
                turn: old.turn + 1,
                follows: Some(last.id.clone()),
                memory_tokens: settings.memory_tokens,
                sample_data: scenario.answers_from_sample_data(live.on),
                live_tools: live.tool_names(scenario),
                probabilities: settings.probabilities,
                scenario_version: Some(scenario.version.clone()),
                snapshot: Some(scenario.snapshot_blob().hash.clone()),
                parent: None,
                imported: None,
                from_file: false,
                descends_from_file: last.setup.has_a_strangers_steps(),
                masked: false,
                ..old
            };
            let mut lane = self.lane(bot, model, setup);
            if lane.model.is_none() || ModelAddress::kept_from(&last.setup).is_some() {
                lane.setup.price = last.setup.price.clone();
            }
            lanes.push(PlannedLane { legacy, ..lane });
        }
        // Live results of an earlier turn may still be on the stack, and they are never judged.
        let was_live = comparison.runs.iter().any(|run| !run.setup.live_tools.is_empty());
        let expectation =
            facts.map(|facts| scenario.expectation(&facts)).transpose()?.filter(|_| !was_live);
        let (target, start) =
            (Target::FollowUp { comparison: id }, Start::Scenario(scenario.clone()));
        Ok(Plan { expectation, live, breakpoints, ..Plan::new(target, start, lanes, &settings) })
    }
}
