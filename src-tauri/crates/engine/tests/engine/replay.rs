//! Properties of replay, over random runs of every design that needs no sandbox.

use passlight_engine::{Bot, WhatIf};
use passlight_trace::{Action, Decision, RunDiff, Source, Status, Step, StopRule};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::dice::Dice;
use crate::{Ran, Trial};

/// The planner and `mood` have parallel branches. `tidy-files` has approvals, questions and a workspace.
const DESIGNS: &[(Bot, &str)] = &[
    (Bot::Planner, "bill"),
    (Bot::Planner, "bill"),
    (Bot::Workflow, "mood"),
    (Bot::Agent, "tidy-files"),
    (Bot::Agent, "tidy-files"),
    (Bot::Agent, "bill"),
    (Bot::Workflow, "bill"),
    (Bot::Structured, "bill"),
];

fn with_user(trial: Trial, seed: u64) -> Trial {
    let decision = |number: u64| match (seed / 7).wrapping_add(number) % 5 {
        0 => Decision::Deny { reason: Some("No.".into()) },
        1 => Decision::Edit { arguments: json!({"path": "upload.tmp"}) },
        _ => Decision::Allow,
    };
    trial.with(|trial| {
        (trial.answers, trial.decisions) = (vec!["The logs."; 20], (0..40).map(decision).collect())
    })
}

fn random_trial((bot, scenario): (Bot, &str), seed: u64) -> Trial {
    with_user(Trial::of(bot, scenario), seed).with(|trial| {
        trial.setup.max_passes = 6 + (seed % 13) as u32;
        trial.setup.token_budget = (seed.is_multiple_of(11)).then_some(40);
        if bot == Bot::Agent {
            trial.setup.switches.references = seed.is_multiple_of(3);
            trial.setup.switches.stop_rule =
                (scenario == "tidy-files").then_some(StopRule::DoneFlag);
        }
    })
}

fn effects(ran: &Ran) -> impl Iterator<Item = &Step> {
    ran.steps.iter().filter(|step| step.action.is_effect())
}

/// All of a step but its time, cost and source.
fn content(step: &Step) -> Value {
    let edits = json!([step.original_action, step.original_output]);
    json!([
        step.path,
        step.name,
        step.action,
        step.output(),
        step.changes,
        step.reference,
        step.notes,
        edits
    ])
}

/// With no model, and nobody to answer or to approve.
async fn assert_replays_whole(parent: &Ran) {
    let replay = Trial::forking(parent, |_| Ok(())).without_model().await;
    let contents = |ran: &Ran| {
        let mut steps = ran.steps.clone();
        steps.sort_by_key(|step| step.path.numbers().collect::<Vec<_>>());
        steps.iter().map(content).collect::<Vec<_>>()
    };
    assert_eq!(replay.run.outcome, parent.run.outcome);
    assert_eq!(contents(&replay), contents(parent));
    assert!(effects(&replay).map(|step| &step.path).eq(effects(parent).map(|step| &step.path)));
    assert!(effects(&replay).all(|step| step.source == Source::Replayed));
    let counts = |ran: &Ran| {
        (ran.run.totals.model_calls, ran.run.totals.tool_calls, ran.run.totals.input_tokens)
    };
    assert_eq!(counts(&replay), counts(parent));
    for call in effects(parent).filter(|step| matches!(step.action, Action::Model(_))) {
        assert_eq!(replay.sent(call.path.as_str()), parent.sent(call.path.as_str()));
    }
    assert_eq!(parent.store.steps(&parent.run.id).unwrap(), parent.steps);
}

/// The steps that had ended when `step` began.
fn before<'a>(ran: &'a Ran, step: &Step) -> Vec<&'a Step> {
    let log = ran.store.recording(&ran.run.id).unwrap();
    let had_ended = |earlier: &&Step| {
        log.at(&earlier.path).unwrap().end.as_ref().is_some_and(|(seq, _)| *seq < step.seq)
    };
    effects(ran).filter(had_ended).collect()
}

fn block_on(test: impl Future<Output = ()>) {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(test);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_whole_run_is_reproduced_with_no_live_call(design in select(DESIGNS), seed: u64) {
        block_on(async { assert_replays_whole(&random_trial(design, seed).on(Dice { seed }).await).await });
    }

    #[test]
    fn a_fork_replays_all_that_came_before_its_step_and_replays_whole_itself(design in select(DESIGNS), seed: u64, place: Index) {
        block_on(async {
            let parent = random_trial(design, seed).on(Dice { seed }).await;
            let target = *place.get(&effects(&parent).collect::<Vec<_>>());
            let is_edit = matches!(target.action, Action::Tool { .. }) && seed % 2 == 0;
            let trial = Trial::forking(&parent, |fork| match is_edit {
                true => fork.edit(&target.path, WhatIf::Nonsense.edit_of(target.result.as_ref()), &parent.tools()),
                false => fork.run_again(&target.path),
            });
            let fork = with_user(trial, seed).on(Dice { seed: seed.wrapping_add(5) }).await;
            for earlier in before(&parent, target) {
                let again = fork.step(earlier.path.as_str());
                // The approval of a call that runs again is asked for again.
                let is_its_approval = matches!(earlier.action, Action::Approve { .. }) && earlier.seq + 2 == target.seq;
                if is_its_approval && !is_edit {
                    assert_eq!(again.source, Source::Human);
                } else {
                    assert_eq!((again.source, content(again)), (Source::Replayed, content(earlier)));
                }
            }
            let changed = fork.steps.iter().find(|step| step.path == target.path).map(|step| step.source);
            assert!(if is_edit { changed == Some(Source::Edited) } else { changed != Some(Source::Replayed) });
            assert_replays_whole(&fork).await;
        });
    }

    #[test]
    fn a_run_that_stops_anywhere_resumes_without_repeating_a_step(design in select(DESIGNS), seed: u64, place: Index) {
        block_on(async {
            let allowing = |trial: Trial| trial.with(|trial| trial.decisions = vec![Decision::Allow; 40]);
            let whole = allowing(random_trial(design, seed)).on(Dice { seed }).await;
            let events_until_cancel = 1 + place.index(2 * whole.steps.len() - 1);
            let trial = allowing(random_trial(design, seed)).with(|trial| trial.events_until_cancel = events_until_cancel);
            let stopped = trial.on(Dice { seed }).await;
            let resumed = allowing(with_user(Trial::forking(&stopped, |_| Ok(())), seed)).on(Dice { seed }).await;

            assert_eq!(resumed.run.outcome.status, Status::Finished);
            for done in effects(&stopped).filter(|step| step.error.is_none() && !matches!(step.action, Action::Approve { .. })) {
                assert_eq!(resumed.step(done.path.as_str()).source, Source::Replayed, "{}", done.path);
            }
            // Which of several branches gets a sub-agent or the last pass depends on their timing.
            if design.0 != Bot::Planner && design.1 != "mood" {
                assert_eq!(resumed.run.outcome, whole.run.outcome);
                assert_eq!(RunDiff::of((whole.run, whole.steps), (resumed.run, resumed.steps)).first_divergence, None);
            }
        });
    }
}

#[tokio::test]
async fn the_random_runs_reach_parallel_branches_approvals_and_the_workspace() {
    let (mut overlaps, mut deletions, mut questions) = (0, 0, 0);
    for seed in 1..12 {
        let planned = random_trial(DESIGNS[0], seed).on(Dice { seed }).await;
        let all: Vec<_> = effects(&planned).collect();
        overlaps += all
            .iter()
            .enumerate()
            .filter(|(place, step)| before(&planned, step).len() < *place)
            .count();
        let tidied = random_trial(DESIGNS[3], seed).on(Dice { seed }).await;
        deletions += effects(&tidied).filter(|step| !step.changes.is_empty()).count();
        questions +=
            effects(&tidied).filter(|step| matches!(step.action, Action::Ask { .. })).count();
    }
    assert!(overlaps > 3 && deletions > 3 && questions > 0, "{overlaps} {deletions} {questions}");
}
