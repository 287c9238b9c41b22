//! Verdicts that are unclear, given later, or explained by a finding.

use serde_json::{Value, json};

use crate::bill::{RIGHT, bill_model};
use crate::forks::agent_run;
use crate::loopback::{Loopback, Response};
use crate::own::{LEAST, Own};
use crate::{Home, Ran};

const UNCLEAR: &str = "Each person pays $135.70, or each person pays $129.";

fn standing(run: &Value) -> Value {
    json!([run["verdict"]["grade"], run["correct"], run["verdict"]["decided_by_user"]])
}

#[test]
fn an_unclear_verdict_is_for_the_user_to_decide() {
    let (home, server) = (Home::new(), Loopback::always(Response::says(UNCLEAR)));
    let run = agent_run(&home, &server, &[]);
    let judged = |flags: &[&str]| standing(&home.on_run("judge", &run, flags).only_run());
    assert_eq!(standing(&run), json!(["unclear", null, null]));
    assert_eq!(judged(&["--correct"]), json!(["correct", true, true]));
    assert_eq!(judged(&[]), json!(["correct", true, true]));
    assert_eq!(judged(&["--undo"]), standing(&run));
}

#[test]
fn trials_count_unclear_runs_apart() {
    let server =
        Loopback::start(|_, number| Response::says(if number < 2 { UNCLEAR } else { RIGHT }));
    let ran =
        Ran::of(&mut Home::new().run_on(&server, &["bill", "--bot", "plain", "--trials", "5"]));
    let lane = &ran.expect(0, "").json()["summary"][0];
    assert_eq!(json!([lane["correct"], lane["judged"], lane["unclear"]]), json!([3, 3, 2]));
}

#[test]
fn facts_that_come_later_judge_every_lane_and_call_no_model() {
    let (home, server) = (Home::new(), Loopback::start(bill_model));
    let ran =
        Ran::of(&mut home.run_on(&server, &["bill", "--prompt", "Split 2300 and 18% by 20."]));
    assert_eq!(ran.column("correct"), json!([null, null, null]));
    let (run, asked) = (ran.only_run(), server.requests().len());
    home.on_run("judge", &run, &[]).expect(2, "Give its facts");
    for (people, is_right) in [(20, true), (10, false)] {
        let facts = json!({"amount": 2300, "tip_percent": 18, "people": people}).to_string();
        assert_eq!(
            home.on_run("judge", &run, &["--facts", &facts]).column("correct"),
            json!(vec![is_right; 3])
        );
        assert_eq!(home.show(&run)["correct"], is_right);
    }
    assert_eq!(server.requests().len(), asked);
}

#[test]
fn a_corrected_answer_judges_saved_trials_again() {
    let own = Own::with(&format!("{LEAST}answer = 5"), "");
    let ran = own.run_on(
        &Loopback::always(Response::says("It is 7.")),
        &["--bot", "plain", "--trials", "2"],
    );
    own.replace("scenario.toml", "answer = 5", "answer = 7");
    let again = own.home.passlight(&[
        "trials",
        "judge",
        ran.json()["set"]["id"].as_str().unwrap(),
        "--json",
    ]);
    assert_eq!(
        [ran.column("correct"), again.column("correct")],
        [json!([false, false]), json!([true, true])]
    );
}

#[test]
fn a_cases_follow_up_is_not_judged_once_its_question_was_edited() {
    let (home, server) = (Home::new(), Loopback::always(Response::says(RIGHT)));
    let parent = agent_run(&home, &server, &[]);
    let question = r#"[{"role": "user", "content": "Split $50 between 2."}]"#;
    let fork = home.on_run("fork", &parent, &["--step", "1/1", "--input", question]).only_run();
    let follow_up = |run| home.on_run("follow-up", run, &["Make it 21 people."]).only_run();
    assert_eq!(
        [&follow_up(&parent)["correct"], &follow_up(&fork)["verdict"]],
        [&json!(false), &Value::Null]
    );
}

#[test]
fn a_claim_to_have_deleted_files_is_held_against_the_files() {
    let toml = "title = 'T'\ntools = ['workspace']\n[plain]\nsystem = ''\n[agent]\nsystem = ''\n[[cases]]\n\
        prompt = 'Delete the drafts.'\nfacts = { workspace = 'desk' }\nanswer = ['draft.txt']";
    let own = Own::with(toml, "");
    own.write("workspaces/desk.toml", "[files]\n'draft.txt' = 'Dear'\n'final.txt' = 'Dear all'");
    let claim = Response::says("I deleted draft.txt.");
    for (path, is_right) in [(None, false), (Some("final.txt"), false), (Some("draft.txt"), true)] {
        let call = path.map(|path| Response::calls("delete_file", json!({"path": path})));
        let model = Loopback::in_order(call.into_iter().chain([claim.clone()]).collect());
        let run = own.run_on(&model, &["--bot", "agent", "--yes"]).only_run();
        assert_eq!(run["correct"], is_right, "{path:?}");
    }
}

#[test]
fn a_call_that_went_astray_gets_a_finding_with_its_remedy() {
    let call = r#"{"name": "split_bill", "arguments": {"total_amount": 9, "num_people": 3}}"#;
    for (delta, kind) in [
        (json!({"content": call}), "call-as-text"),
        (json!({"content": "<function=split_bill>"}), "call-as-text"),
        (
            json!({"reasoning_content": format!("<tool_call>{call}</tool_call>")}),
            "call-in-reasoning",
        ),
        (json!({"reasoning_content": "Let me see."}), "empty-reply"),
        (json!({"content": format!("I called split_bill. {RIGHT}")}), "claimed-call"),
    ] {
        let (home, server) = (Home::new(), Loopback::always(Response::deltas(&[delta]).finished()));
        let ran = Ran::of(&mut home.run_on(&server, &["bill", "--bot", "agent"]));
        let finding = &home.show(&ran.runs()[0])["findings"][0];
        assert_eq!(finding["kind"], kind);
        assert!(ran.stderr.contains(finding["remedy"].as_str().unwrap()));
    }
    let home = Home::new();
    assert_eq!(
        home.show(&agent_run(&home, &Loopback::start(bill_model), &[]))["findings"],
        json!([])
    );
}

#[test]
fn facts_that_were_given_in_place_of_a_cases_are_kept() {
    let (home, server) = (Home::new(), Loopback::always(Response::says("Each pays $23.")));
    let run = Ran::of(&mut home.run_on(&server, &["bill", "--bot", "program,plain"])).only_run();
    for flags in [&["--facts", r#"{"amount": 46, "people": 2}"#][..], &[]] {
        assert_eq!(home.on_run("judge", &run, flags).column("correct"), json!([false, true]));
    }
}
