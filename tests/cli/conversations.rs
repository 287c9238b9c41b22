//! Follow-ups and approvals, from the command line and over HTTP.

use serde_json::json;

use crate::loopback::{Loopback, Response};
use crate::serve::Served;
use crate::{Home, Ran, wait_until};

#[test]
fn a_follow_up_goes_to_every_lane_and_is_stored_with_the_comparison() {
    let (home, server) =
        (Home::new(), Loopback::always(Response::says("Each person pays $129.24.")));
    let lanes = [
        "bill",
        "--bot",
        "program,plain,plain",
        "--lane",
        "3,memory=off",
        "--then",
        "Make it 21 people.",
    ];
    let ran = Ran::of(&mut home.run_on(&server, &lanes));
    assert_eq!(ran.column("turn"), json!([0, 0, 0, 1, 1, 1]));
    assert_eq!(ran.column("correct"), json!([true, false, false, true, true, true]));
    assert_eq!(ran.json()["differences"], json!(["memory"]));
    let lengths = |from: usize| {
        let mut lengths: Vec<usize> = server.requests()[from..]
            .iter()
            .map(|each| each.json()["messages"].as_array().unwrap().len())
            .collect();
        lengths.sort();
        lengths
    };
    assert_eq!(lengths(2), [2, 4]);

    // In another process, and without facts.
    let later = home.passlight(&[
        "follow-up",
        ran.runs()[0]["id"].as_str().unwrap(),
        "Thanks!",
        "--memory",
        "full",
        "--json",
    ]);
    assert_eq!(
        later.expect(0, "").column("stop_reason"),
        json!(["no-form", "last-step", "last-step"])
    );
    assert_eq!((lengths(4), later.column("correct")), (vec![6, 6], json!([null, null, null])));
    assert_eq!(later.runs()[2]["follows"], ran.runs()[5]["id"]);
    assert_eq!(later.runs()[2]["comparison"], ran.runs()[0]["comparison"]);
}

#[test]
fn a_cases_follow_up_brings_its_facts_only_while_the_conversation_keeps_to_the_case() {
    let home = Home::new();
    for (before, correct) in [(&[][..], json!([true])), (&["--then", "Hello"], json!([null]))] {
        let first =
            home.passlight(&[&["run", "bill", "--bot", "program", "--json"], before].concat());
        let id = first.runs()[0]["id"].as_str().unwrap().to_owned();
        let next = home.passlight(&["follow-up", &id, "Make it 21 people.", "--json"]);
        assert_eq!(next.column("correct"), correct);
    }
}

fn deleting() -> Loopback {
    let done = Response::says(r#"{"status": "done", "message": "Done."}"#);
    Loopback::in_order(vec![Response::calls("delete_file", json!({"path": "build.log"})), done])
}

#[test]
fn without_a_terminal_a_call_is_denied_unless_yes_is_given() {
    for (flags, told) in
        [(&["--yes"][..], "Deleted build.log."), (&[], "The user denied this call")]
    {
        let (home, server) = (Home::new(), deleting());
        let arguments = [&["tidy-files", "--bot", "agent"], flags].concat();
        let ran = Ran::of(&mut home.run_on(&server, &arguments));
        ran.expect(0, "done-flag");
        assert!(server.requests()[1].last_message().contains(told));
        let shown = home.passlight(&["show", ran.runs()[0]["id"].as_str().unwrap()]);
        assert_eq!(shown.stdout.contains("gives no verdict"), flags.is_empty());
    }
}

#[test]
fn a_call_waits_through_an_edit_that_does_not_fit_and_no_follow_up_overtakes_it() {
    let (home, server) = (Home::new(), deleting());
    let served = Served::start(&mut home.command(&["serve"]));
    let settings =
        json!({"model": "openai:m", "base_url": server.url, "lanes": [{"bot": "agent"}]});
    let request =
        json!({"scenario": "tidy-files", "question": {"kind": "case"}, "settings": settings});
    let comparison = served.call(json!({"command": "start", "request": request}))["value"].clone();
    wait_until(|| home.passlight(&["list", "--json"]).column("status") == json!(["paused"]));

    let request = json!({"comparison": comparison["id"], "text": "More", "settings": {}});
    assert!(
        served
            .call(json!({"command": "follow_up", "request": request}))
            .to_string()
            .contains("still running")
    );
    let edit = |arguments| {
        let decision = json!({"decision": "edit", "arguments": arguments});
        served.call(json!({"command": "decide", "run": comparison["runs"][0]["id"], "path": "1/2", "decision": decision}))
    };
    assert!(edit(json!({"path": 7})).to_string().contains("The arguments are wrong"));
    edit(json!({"path": "crash.log"}));
    assert_eq!(served.outcome(&comparison["id"])["status"], "finished");
    assert!(server.requests()[1].last_message().contains("Deleted crash.log."));
}
