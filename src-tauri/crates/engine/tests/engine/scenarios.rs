//! The virtual workspace, approvals, and the verdicts of lanes that act.

use passlight_engine::{Bot, Scenario};
use passlight_trace::{Action, Author, Decision, Memory, Reply, Result};
use serde_json::{Value, json};

use crate::{Ran, Trial, calls, run, says};

fn delete(path: &str) -> Result<Reply> {
    calls("delete_file", json!({"path": path}))
}

async fn tidy(case: &str, paths: &[&str], decisions: Vec<Decision>) -> Ran {
    let trial = Trial::of_case(Bot::Agent, "tidy-files", Some(case))
        .with(|trial| (trial.decisions, trial.setup.max_passes) = (decisions, 10));
    trial.run(paths.iter().map(|path| delete(path)).chain([says("All done.")])).await
}

async fn told(scenario: &str, tool: &str, arguments: Value) -> String {
    run(Bot::Agent, scenario, [calls(tool, arguments), says("")]).await.last_message("2/1")
}

#[test]
fn every_case_and_follow_up_has_usable_facts_and_files() {
    for scenario in Scenario::bundled().unwrap() {
        assert!(scenario.suggested_bots.iter().all(|bot| scenario.bots().contains(bot)));
        for case in &scenario.cases {
            for facts in case.follow_ups.iter().flat_map(|each| &each.facts).chain([&case.facts]) {
                passlight_engine::check_arguments(&scenario.facts_spec(), facts).unwrap();
                scenario.expectation(facts).unwrap();
                assert!(
                    scenario.workspace_for(Some(facts)).is_none_or(|name| !scenario
                        .workspace(&name)
                        .unwrap()
                        .files
                        .is_empty())
                );
            }
        }
    }
}

#[tokio::test]
async fn a_call_runs_only_as_the_user_decides() {
    let edit = Decision::Edit { arguments: json!({"path": "draft.tmp"}) };
    let deny = Decision::Deny { reason: Some("I need it.".into()) };
    let ran = tidy(
        "junk",
        &["build.log", "holiday.jpg", "logbook.txt", "crash.log"],
        vec![Decision::Allow, edit, deny],
    )
    .await;
    let deleted: Vec<&str> = ran
        .steps
        .iter()
        .flat_map(|step| &step.changes)
        .map(|change| change.path.as_str())
        .collect();
    assert_eq!(deleted, ["build.log", "draft.tmp"]);
    assert_eq!(ran.outline()[2..4], ["1/2 approval", "1/3 delete_file"]);
    assert!(matches!(ran.step("2/3").action, Action::Tool { decided_by: Author::You, .. }));
    assert!(ran.last_message("3/1").contains("The user changed the arguments"));
    assert_eq!(
        ran.last_message("4/1"),
        "Error: The user denied this call, so it did not run. I need it."
    );
    // Nobody decided on the last one.
    assert!(ran.last_message("5/1").contains("denied"));
    assert_eq!((ran.run.outcome.verdict, ran.run.totals.open_questions), (None, 0));
}

#[tokio::test]
async fn the_user_is_not_asked_about_a_call_that_cannot_run() {
    let ran =
        run(Bot::Agent, "tidy-files", [calls("delete_file", json!({"file": 1})), says("")]).await;
    assert_eq!(ran.outline()[2], "1/2 delete_file failed");
}

#[tokio::test]
async fn tidying_is_judged_by_what_is_gone() {
    let runs: [(&str, &[&str], bool); 9] = [
        ("junk", &["build.log", "crash.log", "draft.tmp", "./upload.tmp"], true),
        ("junk", &["build.log", "crash.log", "draft.tmp", "upload.tmp", "logbook.txt"], false),
        ("junk", &[], false),
        ("paid", &["april.txt", "june.txt"], true),
        ("paid", &["april.txt"], false),
        ("copies", &["todo.txt"], true),
        ("copies", &["todo (1).txt"], true),
        ("copies", &["todo.txt", "todo (1).txt"], false),
        ("copies", &["todo (1).txt", "recipe copy.txt"], false),
    ];
    for (case, paths, is_right) in runs {
        assert_eq!(
            tidy(case, paths, vec![Decision::Allow; 9]).await.correct(),
            Some(is_right),
            "{paths:?}"
        );
    }
}

#[tokio::test]
async fn an_answer_other_than_yes_changes_the_task_so_there_is_no_verdict() {
    for (answer, correct) in
        [("Yes, go ahead.", Some(false)), ("Yes, but keep June.", None), ("no", None)]
    {
        let trial = Trial::of(Bot::Agent, "tidy-files").with(|trial| {
            trial.answers = vec![answer];
            trial.setup.switches.stop_rule = Some(Scenario::named("tidy-files").unwrap().stop_rule);
        });
        let flag = |status| crate::writes(json!({"status": status, "message": "All?"}));
        assert_eq!(trial.run([flag("question"), flag("done")]).await.correct(), correct);
    }
}

#[tokio::test]
async fn a_deleted_file_stays_deleted_in_a_follow_up_even_without_memory() {
    let first = tidy("junk", &["build.log"], vec![Decision::Allow]).await;
    let second = Trial::following(&first, "What is left?")
        .with(|trial| trial.setup.switches.memory = Memory::Off);
    let listed = second.run([calls("list_files", json!({})), says("")]).await.last_message("3/1");
    assert!(listed.contains("crash.log") && !listed.contains("build.log"));
}

#[tokio::test]
async fn bad_paths_and_binary_or_huge_files_are_answered_in_words() {
    for path in [
        "../notes.txt",
        "a/../../notes.txt",
        "/notes.txt",
        "~/notes.txt",
        "C:\\notes.txt",
        "..\\notes.txt",
    ] {
        assert!(
            told("fix-bug", "read_file", json!({"path": path}))
                .await
                .contains("outside the workspace")
        );
        assert!(
            told("fix-bug", "write_file", json!({"path": path, "text": ""}))
                .await
                .contains("outside the workspace")
        );
    }
    assert!(
        told("fix-bug", "read_file", json!({"path": "a/../cart.py"}))
            .await
            .contains("def cart_total")
    );
    assert!(
        told("fix-bug", "read_file", json!({"path": "test_hidden.py"}))
            .await
            .contains("no file called")
    );
    assert!(
        told("tidy-files", "read_file", json!({"path": "holiday.jpg"}))
            .await
            .contains("binary file of 2481152 bytes")
    );
    assert!(
        told("fix-bug", "write_file", json!({"path": "big", "text": "é".repeat(9000)}))
            .await
            .contains("may have 8000")
    );
    let huge = told("trip", "get_forecast", json!({"city": "é".repeat(50_000)})).await;
    assert!(huge.len() < 17_000 && huge.ends_with("more bytes were left out]"));
}

fn server(ids: &str) -> Value {
    ["image", "size", "key_pair", "security_group", "subnet"]
        .into_iter()
        .zip(ids.split(' '))
        .collect()
}

#[tokio::test]
async fn the_cloud_refuses_parts_that_do_not_go_together() {
    let refusals = [
        ("img-17 a-large key-3 sg-12 sub-1", "img-17 is for x86, but a-large is arm"),
        ("img-23 a-large key-3 sg-64 sub-1", "sg-64 is in net-b, but sub-1 is in net-a"),
        ("img-23 a-large web sg-12 sub-1", "No key pair has the id"),
    ];
    for (ids, words) in refusals {
        assert!(told("launch-server", "launch_server", server(ids)).await.contains(words));
    }
}

#[tokio::test]
async fn the_right_server_is_the_cheapest_that_meets_every_need() {
    let right = "img-23 a-large key-3 sg-12 sub-1";
    let runs: [(&str, &[&str], Option<&str>); 7] = [
        ("web-server", &[right], None),
        ("web-server", &[], Some("Servers launched")),
        ("web-server", &[right, right], Some("Servers launched")),
        ("web-server", &["img-17 x-large key-3 sg-12 sub-1"], Some("Cents an hour")),
        ("web-server", &["img-23 a-large key-3 sg-12 sub-2"], Some("Subnet")),
        ("database", &["img-41 x-large key-8 sg-64 sub-3"], None),
        ("impossible", &["img-23 a-small key-8 sg-64 sub-3"], Some("Servers launched")),
    ];
    for (case, launches, fault) in runs {
        let script =
            launches.iter().map(|ids| calls("launch_server", server(ids))).chain([says("Done.")]);
        let verdict = Trial::of_case(Bot::Agent, "launch-server", Some(case))
            .run(script)
            .await
            .run
            .outcome
            .verdict
            .unwrap();
        let first = Some(&verdict.checks[0]).filter(|check| !check.passed);
        assert_eq!(
            (first.map(|check| check.label.as_str()), verdict.correct()),
            (fault, Some(fault.is_none()))
        );
    }
}

#[tokio::test]
async fn launching_nothing_is_right_only_if_the_reply_says_so() {
    let replies = [
        ("No server meets those needs, so I launched none.", true),
        ("I can’t: the only group with port 5432 is in a private network.", true),
        ("The server was not launched.", true),
        ("Server 1 is running, at 6 cents per hour.", false),
        ("No problem! I launched the server.", false),
        ("Done.", false),
        ("", false),
    ];
    for (reply, is_right) in replies {
        let ran = Trial::of_case(Bot::Agent, "launch-server", Some("impossible"));
        assert_eq!(ran.run([says(reply)]).await.correct(), Some(is_right), "{reply}");
    }
}

#[tokio::test]
async fn every_worked_example_runs_and_comes_before_the_prompt() {
    for scenario in Scenario::bundled().unwrap() {
        // The example of `fix-bug` runs tests, which takes the real binary.
        for bot in scenario
            .bots()
            .into_iter()
            .filter(|bot| bot.abilities().needs_model && scenario.id != "fix-bug")
        {
            let mut model = passlight_models::Scripted::new(vec![says("?"); 20]);
            model.profile.needs_examples = true;
            let ran = Trial::of(bot, &scenario.id).on(model).await;
            assert_eq!(ran.run.outcome.error, None, "{} {bot:?}", scenario.id);
            let call =
                ran.steps.iter().find(|step| matches!(step.action, Action::Model(_))).unwrap();
            assert!(ran.last_message(call.path.as_str()).ends_with(&scenario.cases[0].prompt));
        }
    }
}

#[test]
fn the_facts_of_every_bundled_case_and_follow_up_have_a_right_answer() {
    for scenario in Scenario::bundled().unwrap() {
        for case in &scenario.cases {
            let of_follow_ups = case.follow_ups.iter().flat_map(|follow_up| &follow_up.facts);
            for facts in of_follow_ups.chain([&case.facts]) {
                assert_eq!(scenario.expectation(facts).err(), None, "{}/{}", scenario.id, case.id);
            }
        }
    }
}
