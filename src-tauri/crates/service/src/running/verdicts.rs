//! Gives saved runs their verdicts later: by the judge, or by the user.

use std::sync::Arc;

use async_trait::async_trait;
use passlight_engine::{
    Abilities, Bot, Brakes, Expectation, Fork, Lane, Models, NO_RIGHT_ANSWER, Scenario, Start,
};
use passlight_models::Model;
use passlight_trace::{Comparison, Grade, Outcome, Problem, Result, Run, Status, Store, Verdict};
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::Runner;
use super::compare::Nobody;
use super::stand_in::StandIn;
use crate::library::FoundRun;

struct NoModels;

#[async_trait]
impl Models for NoModels {
    async fn open(&self, _: &str, _: Option<&str>) -> Result<Arc<dyn Model>> {
        Err(Problem::without_remedy("Its log no longer fits its scenario."))
    }
}

impl Runner {
    /// `None` takes the user's decision back.
    pub fn decide_verdict(&self, run: &str, is_correct: Option<bool>) -> Result<Run> {
        let FoundRun { run, store } = self.library.saved_run(run)?;
        let run = store.judge(&run.id, |Run { outcome, .. }| {
            if matches!(outcome.verdict, Some(Verdict { grade: Grade::Ungrounded, .. })) {
                let cause =
                    "This lane cannot reach the sample data, so it is neither right nor wrong.";
                return Err(Problem::new(cause, "Choose a lane that has tools."));
            }
            outcome.verdict = Verdict::decided(outcome.verdict.take(), is_correct);
            Ok(())
        })?;
        self.listeners.run(&run);
        Ok(run)
    }

    /// Judges every finished run that was given the same prompt as `run` in its comparison.
    /// Without `facts`, it goes by those of the prompt's case as they are now, or else by the run's own.
    pub async fn judge_again(&self, run: &str, facts: Option<Value>) -> Result<Vec<Run>> {
        let FoundRun { run, store: library } = self.library.saved_run(run)?;
        if run.setup.scenario.is_empty() {
            let cause = "An imported run, or one that continues it, has no scenario to judge it.";
            return Err(Problem::new(cause, "Mark it as correct or wrong yourself."));
        }
        let as_run = self.scenarios.as_run(&run, &library)?;
        // The judge may have been written or corrected since. A stranger's scenario may only share a name.
        let current =
            self.scenarios.named(&run.setup.scenario).ok().filter(|_| run.setup.was_made_here());
        let judge = current.as_ref().unwrap_or(&as_run);
        let comparison = library.comparison(&run.comparison)?;
        let lanes =
            Vec::from_iter(comparison.runs.iter().filter(|it| it.setup.turn == run.setup.turn));
        let has_a_model = |lane: &&&Run| Abilities::of_bot_called(&lane.setup.bot).needs_model;
        let mut judged = Vec::new();
        for &lane in &lanes {
            if lane.outcome.status == Status::Finished {
                // A program's own facts are its input, so it is judged by those of its neighbours.
                let keeper = [&lane].into_iter().chain(&lanes).find(has_a_model).unwrap_or(&lane);
                let usual = facts_of(keeper, judge);
                let leaves_the_case = facts.is_some() && facts != usual;
                let facts = facts.clone().or(usual).ok_or_else(|| {
                    Problem::new("Nothing says what is right for this prompt.", "Give its facts.")
                })?;
                let expectation = judge.expectation(&facts)?;
                let outcome = replay(lane, &comparison, &as_run, &expectation, &library).await?;
                judged.push(library.judge(&lane.id, |run| {
                    run.setup.case.take_if(|_| leaves_the_case);
                    keep(run, facts, outcome)
                })?);
            }
        }
        judged.iter().for_each(|run| self.listeners.run(run));
        if judged.is_empty() {
            return Err(Problem::new("No run of this prompt has finished.", "Resume one first."));
        }
        Ok(judged)
    }
}

fn facts_of(Run { setup, .. }: &Run, scenario: &Scenario) -> Option<Value> {
    let case = setup.case.as_ref().and_then(|id| scenario.case(Some(id)).ok());
    let case = case.filter(|case| case.prompt == setup.prompt);
    case.map(|case| case.facts.clone()).or_else(|| setup.facts.clone())
}

/// The judge sees what it would have seen then, because the bot runs again on its log.
/// It has no model, no server and no network, and what it writes is thrown away.
async fn replay(
    run: &Run,
    comparison: &Comparison,
    scenario: &Arc<Scenario>,
    expectation: &Expectation,
    library: &Store,
) -> Result<Outcome> {
    let mut turns = comparison.lane_up_to(run);
    if turns.iter().any(|turn| !turn.setup.live_tools.is_empty()) {
        let cause = "Live results are never held against sample data.";
        return Err(Problem::new(cause, "Mark the run as correct or wrong yourself."));
    }
    turns.pop();
    let (_, mut recorders) = Store::in_memory()?.begin("", vec![run.setup.clone()])?;
    let lane = Lane {
        bot: Bot::named(&run.setup.bot)?,
        start: &Start::Scenario(scenario.clone()),
        expectation: Some(expectation),
        legacy: &library.legacy(&turns)?,
        model: None,
        models: &NoModels,
        fork: Some(&Fork::resuming(library.recording(&run.id)?, true)),
        brakes: &Brakes::new(Default::default()),
        web: None,
        mcp: None,
        watcher: &Nobody,
        user: &StandIn::new(false, Vec::new()),
        cancel: &CancellationToken::new(),
    };
    let outcome = lane.run(&mut recorders[0]).await;
    if (outcome.stop_reason, &outcome.answer) != (run.outcome.stop_reason, &run.outcome.answer) {
        let cause = format!("The run {} does not replay to the same end.", run.id);
        return Err(Problem::new(cause, "Mark it as correct or wrong yourself."));
    }
    Ok(outcome)
}

/// A decision of the user's stands for as long as the right answer is the same.
fn keep(run: &mut Run, facts: Value, Outcome { verdict, notes, .. }: Outcome) -> Result<()> {
    let expected = |verdict: &Option<Verdict>| {
        let checks = verdict.iter().flat_map(|verdict| &verdict.checks);
        Vec::from_iter(checks.map(|check| check.expected.clone()))
    };
    let old = run.outcome.verdict.take();
    let is_the_same = expected(&old).is_empty() || expected(&old) == expected(&verdict);
    run.outcome.verdict = match old.filter(|old| old.decided_by_user && is_the_same) {
        Some(decided) => Verdict::decided(verdict, decided.correct()),
        None => verdict,
    };
    run.outcome.notes.retain(|note| !note.starts_with(NO_RIGHT_ANSWER) && !notes.contains(note));
    run.outcome.notes.extend(notes);
    // A program's facts are its input, and its log has to go on fitting them.
    if Abilities::of_bot_called(&run.setup.bot).needs_model {
        run.setup.facts = Some(facts);
    }
    Ok(())
}
