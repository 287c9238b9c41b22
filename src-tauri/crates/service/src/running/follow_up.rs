//! A follow-up goes to every lane of a comparison, with what that lane's earlier turns have left.

use passlight_engine::{Bot, Start};
use passlight_models::Choice;
use passlight_net::Address;
use passlight_trace::{Problem, Result, Setup, Status, Switches};

use super::Runner;
use super::plan::{Plan, PlannedLane, Target};
use super::requests::FollowUpRequest;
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
        let latest = comparison.latest_runs().next().ok_or_else(crate::faults::internal_fault)?;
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
            let price = match &model {
                Some(model) if ModelAddress::kept_from(&old).is_none() => {
                    self.models.price_of(model)
                }
                _ => old.price,
            };
            let memory =
                memory.filter(|_| bot.abilities().needs_model).unwrap_or(old.switches.memory);
            let turns = comparison.lane_of(&last.id);
            let has_left_the_case = turns.iter().any(|turn| turn.outcome.question_was_edited);
            let setup = Setup {
                case: None,
                model: model.as_ref().map(Choice::spec),
                base_url: model.as_ref().and_then(Choice::address).map(Address::base_url),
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
                price,
                parent: None,
                imported: None,
                from_file: false,
                descends_from_file: last.setup.has_a_strangers_steps(),
                masked: false,
                ..old
            };
            lanes.push(PlannedLane {
                bot,
                ready: None,
                model,
                setup,
                legacy: library.legacy(&turns)?,
                fork: None,
            });
        }
        // Live results of an earlier turn may still be on the stack, and they are never judged.
        let was_live = comparison.runs.iter().any(|run| !run.setup.live_tools.is_empty());
        let expectation =
            facts.map(|facts| scenario.expectation(&facts)).transpose()?.filter(|_| !was_live);
        let (target, patience) = (Target::FollowUp { comparison: id }, settings.patience());
        Ok(Plan {
            target,
            start: Start::Scenario(scenario.clone()),
            lanes,
            expectation,
            patience,
            live,
            breakpoints,
            stand_in: None,
        })
    }
}
