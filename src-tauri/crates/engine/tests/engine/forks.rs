//! Forks that change one thing.

use passlight_engine::{Bot, Fork, WhatIf};
use passlight_models::Scripted;
use passlight_trace::{
    Aspect, Decision, Edit, Message, Reply, Result, RunDiff, Source, Step, StopReason, StopRule,
};
use serde_json::json;

use crate::pauses::{RIGHT, as_edit, splits};
use crate::{Ran, Trial, calls, says, writes};

async fn bill() -> Ran {
    Trial::of(Bot::Agent, "bill").run([splits(2714), says(RIGHT)]).await
}

async fn deletion() -> Ran {
    let trial = Trial::of(Bot::Agent, "tidy-files").with(|trial| {
        (trial.decisions, trial.answers) = (vec![Decision::Allow], vec!["No."]);
        trial.setup.switches.stop_rule = Some(StopRule::DoneFlag);
    });
    trial
        .run([calls("delete_file", json!({"path": "build.log"})), flag("question"), flag("done")])
        .await
}

fn flag(status: &str) -> Result<Reply> {
    writes(json!({"status": status, "message": "More?"}))
}

fn editing(parent: &Ran, path: &str, edit: Edit) -> Trial {
    Trial::forking(parent, |fork| fork.edit(&path.into(), edit, &parent.tools()))
}

fn again(parent: &Ran, path: &str) -> Trial {
    Trial::forking(parent, |fork| fork.run_again(&path.into()))
}

#[tokio::test]
async fn another_result_reaches_the_model_and_is_the_first_divergence() {
    let parent = bill().await;
    let fork = editing(&parent, "1/2", Edit::Result { value: json!(99) })
        .run([says("Each person pays $99.")])
        .await;
    assert_eq!(fork.sources(), ["1/1 Replayed", "1/2 Edited", "2/1 Scripted"]);
    assert_eq!((fork.last_message("2/1").as_str(), fork.correct()), ("99", Some(false)));
    assert_eq!(fork.step("1/2").original_output.clone().unwrap().result, Some(json!(135.7)));

    let diff = RunDiff::of((parent.run, parent.steps), (fork.run, fork.steps));
    let aspects: Vec<_> = diff.rows.iter().map(|row| row.differs_in.clone()).collect();
    assert_eq!(aspects, [vec![], vec![Aspect::Output], vec![Aspect::Input, Aspect::Output]]);
    assert_eq!(diff.first_divergence, Some(1));
}

#[tokio::test]
async fn a_diff_lines_up_the_steps_after_an_extra_pass() {
    let (short, long) = (
        bill().await,
        Trial::of(Bot::Agent, "bill").run([splits(1), splits(2714), says(RIGHT)]).await,
    );
    let diff = RunDiff::of((short.run, short.steps), (long.run, long.steps));
    let path = |step: &Option<Step>| step.as_ref().map_or("-".into(), |step| step.path.to_string());
    let pairs: Vec<_> =
        diff.rows.iter().map(|row| format!("{} {}", path(&row.left), path(&row.right))).collect();
    assert_eq!(pairs, ["- 1/1", "- 1/2", "1/1 2/1", "1/2 2/2", "2/1 3/1"]);
}

#[tokio::test]
async fn a_last_reply_is_replaced_with_no_model_at_all() {
    let fork =
        editing(&bill().await, "2/1", as_edit(says("Each person pays $1."))).without_model().await;
    assert_eq!(fork.sources(), ["1/1 Replayed", "1/2 Replayed", "2/1 Edited"]);
    assert_eq!(fork.correct(), Some(false));
}

#[tokio::test]
async fn edits_of_inputs_last_through_a_fork_of_the_fork() {
    let parent = bill().await;
    let mut messages = parent.sent("1/1").messages;
    messages[0].text = "Be brief.".into();
    let first =
        editing(&parent, "1/1", Edit::Messages { messages }).run([splits(2714), says(RIGHT)]).await;
    let arguments = json!({"total_amount": 60, "num_people": 20});
    let second = editing(&first, "1/2", Edit::Arguments { arguments }).run([says("")]).await;
    let third = again(&second, "2").run([says(RIGHT)]).await;
    assert_eq!(third.sources(), ["1/1 Replayed", "1/2 Replayed", "2/1 Scripted"]);
    let sent = third.sent("2/1").messages;
    assert_eq!((sent[0].text.as_str(), sent[3].text.as_str()), ("Be brief.", "3"));
    assert_eq!((third.run.totals.steps_by_you, third.correct()), (2, Some(true)));
}

#[tokio::test]
async fn a_small_model_takes_over_from_a_large_one_and_gets_its_worked_examples() {
    let mut small = Scripted::new([says(RIGHT)]);
    small.profile.needs_examples = true;
    let fork = again(&bill().await, "2/1").on(small).await;
    assert_eq!(fork.sources(), ["1/1 Replayed", "1/2 Replayed", "2/1 Scripted"]);
    assert!(fork.sent("2/1").messages[1].example);
}

#[tokio::test]
async fn an_edit_that_does_not_fit_is_explained() {
    let parent = bill().await;
    let sent = parent.sent("2/1").messages;
    let misfits = [
        ("1/2", Edit::Arguments { arguments: json!({"total_amount": "x"}) }, "num_people"),
        ("1/1", as_edit(splits("x")), "total_amount: \"x\" is not of type"),
        ("1/1", as_edit(calls("launch", json!({}))), "no tool called \"launch\""),
        ("1/1", as_edit(says(" ")), "The reply is empty"),
        (
            "1/1",
            Edit::Messages { messages: vec![Message::system("")] },
            "No message is from the user",
        ),
        (
            "2/1",
            Edit::Messages { messages: [&sent[..2], &sent[3..]].concat() },
            "Message 3 is the result of no call",
        ),
        ("1/1", Edit::Result { value: json!(1) }, "does not fit this kind of step"),
        ("1", Edit::Result { value: json!(1) }, "no input or output"),
        ("9", Edit::Result { value: json!(1) }, "no step 9"),
    ];
    for (path, edit, words) in misfits {
        let mut fork = Fork::resuming(parent.store.recording(&parent.run.id).unwrap(), true);
        let problem = fork.edit(&path.into(), edit, &parent.tools()).unwrap_err();
        assert!(problem.cause.contains(words) && !problem.remedy.is_empty(), "{problem}");
    }
}

#[tokio::test]
async fn an_approved_call_is_asked_for_again_whenever_it_would_really_run() {
    let parent = deletion().await;
    let other_file = Edit::Arguments { arguments: json!({"path": "logbook.txt"}) };
    let forks = [
        (again(&parent, "1/3"), "build.log"),
        (again(&parent, "1/2"), "build.log"),
        (editing(&parent, "1/3", other_file), "logbook.txt"),
    ];
    for (trial, file) in forks {
        let fork = trial.run([flag("done")]).await;
        assert_eq!(fork.sources()[..2], ["1/1 Replayed", "1/2 Human"]);
        assert_eq!(json!(fork.step("1/2").action)["arguments"]["path"], file);
        assert!(fork.step("1/3").changes.is_empty() && fork.last_message("2/1").contains("denied"));
    }
}

#[tokio::test]
async fn the_workspace_is_as_the_replayed_steps_left_it() {
    let parent = deletion().await;
    let lists = || [calls("list_files", json!({})), flag("done")];
    let after_deleting = again(&parent, "2/1").run(lists()).await;
    assert!(!after_deleting.last_message("3/1").contains("build.log"));
    let failed = editing(&parent, "1/3", WhatIf::Fails.edit_of(None)).run(lists()).await;
    assert_eq!(failed.sources()[..3], ["1/1 Replayed", "1/2 Replayed", "1/3 Edited"]);
    assert!(failed.last_message("3/1").contains("build.log"));
}

#[tokio::test]
async fn the_users_answer_can_be_changed() {
    let fork = editing(&deletion().await, "2/2", Edit::Result { value: json!("Yes.") })
        .run([flag("done")])
        .await;
    assert_eq!(
        (fork.step("2/2").source, fork.last_message("3/1").as_str()),
        (Source::Edited, "Yes.")
    );
}

#[tokio::test]
async fn only_the_changed_voter_runs_again() {
    let vote = || writes(json!({"mood": "happy"}));
    let parent =
        Trial::of(Bot::Workflow, "mood").run([vote(), vote(), vote(), says("Good.")]).await;
    let fork = again(&parent, "1/1/1").run([vote(), says("Fine.")]).await;
    assert_eq!(
        fork.sources(),
        ["1/2/1 Replayed", "1/3/1 Replayed", "1/1/1 Scripted", "2/2/1 Scripted"]
    );
}

#[tokio::test]
async fn a_run_at_its_limit_goes_on_once_the_limit_is_raised() {
    let parent = Trial::of(Bot::Agent, "bill")
        .with(|trial| trial.setup.max_passes = 1)
        .run([splits(2714)])
        .await;
    assert_eq!(parent.run.outcome.stop_reason, Some(StopReason::PassLimit));
    let resumed = Trial::forking(&parent, |_| Ok(()))
        .with(|trial| trial.setup.max_passes = 2)
        .run([says(RIGHT)])
        .await;
    assert_eq!((resumed.run.totals.replayed_steps, resumed.correct()), (2, Some(true)));
}

#[tokio::test]
async fn an_edit_that_the_run_no_longer_comes_to_is_reported() {
    let trial = editing(&bill().await, "1/2", Edit::Result { value: json!(1) });
    let fork = trial
        .with(|trial| _ = trial.setup.system_prompts.insert("bill/agent".into(), "New.".into()))
        .run([says(RIGHT)])
        .await;
    assert_eq!(fork.sources(), ["1/1 Scripted"]);
    assert!(fork.run.outcome.notes[0].contains("the edit was not used"));
}
