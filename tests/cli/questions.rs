//! An agent that asks the user.

use serde_json::json;

use crate::bill::{RIGHT, run_bill};
use crate::loopback::{Loopback, Request, Response};
use crate::serve::Served;
use crate::{Home, Ran, wait_until};

fn asks_once(request: &Request, _: usize) -> Response {
    let has_answer = request.json()["messages"][3]["content"] == "Twenty";
    let (status, message) = if has_answer { ("done", RIGHT) } else { ("question", "How many?") };
    Response::says(&json!({"status": status, "message": message}).to_string())
}

#[test]
fn without_a_terminal_a_question_is_answered_from_the_flag_or_not_at_all() {
    let server = Loopback::start(asks_once);
    let run = |more: &[&str]| {
        let usual = ["--bot", "agent,agent", "--stop", "done-flag", "--json"];
        Ran::of(&mut run_bill(&Home::new(), &server.url, &[&usual, more].concat()))
            .expect(0, "")
            .column("stop_reason")
    };
    assert_eq!(run(&["--answer", "Twenty"]), json!(["done-flag", "done-flag"]));
    assert_eq!(run(&[]), json!(["unanswered", "unanswered"]));
}

#[test]
fn a_waiting_run_is_paused_until_it_is_answered_or_cancelled() {
    let (home, server) = (Home::new(), Loopback::start(asks_once));
    let served = Served::start(&mut home.command(&["serve"]));
    let start = || {
        let lanes = json!([{"bot": "agent", "switches": {"stop_rule": "done-flag"}}]);
        let comparison = served.start_run(
            "Split it",
            json!({"model": "openai:m", "base_url": server.url, "lanes": lanes}),
        );
        let newest = || home.passlight(&["list", "--json"]).runs().remove(0);
        wait_until(|| newest()["status"] == "paused");
        (comparison, newest()["id"].clone())
    };
    let reply = |run, text| {
        served.call(json!({"command": "reply", "run": run, "path": "1/2", "text": text}))
    };

    let (comparison, run) = start();
    assert!(reply(&run, " ").to_string().contains("The answer is empty"));
    reply(&run, "Twenty");
    assert_eq!(served.outcome(&comparison)["answer"], RIGHT);

    let (comparison, run) = start();
    served.call(json!({"command": "cancel", "comparison": comparison}));
    assert_eq!(served.outcome(&comparison)["status"], "cancelled");
    assert!(reply(&run, "Twenty").to_string().contains("not waiting"));
}
