//! Work that is really done at once, against a server that can tell.

use std::process::{Command, Stdio};
use std::sync::Barrier;

use serde_json::json;

use crate::loopback::{Loopback, Response, Then};
use crate::{Home, Ran, wait_until};

fn plan_for_three_agents() -> Response {
    let tasks = ["a", "b", "c"].map(|id| json!({"id": id, "agent": format!("helper {id}")}));
    Response::says(&json!({"tasks": tasks}).to_string())
}

#[test]
fn sub_agents_and_voters_are_asked_at_once() {
    // No reply comes until all three have asked.
    for (scenario, bot, at_once) in [("bill", "planner", 1..4), ("mood", "workflow", 0..3)] {
        let all_three = Barrier::new(3);
        let server = Loopback::start(move |_, earlier| match earlier {
            _ if at_once.contains(&earlier) => {
                (all_three.wait(), Response::says(r#"{"mood": "sad"}"#)).1
            }
            0 => plan_for_three_agents(),
            _ => Response::says(r#"{"tasks": []}"#),
        });
        Ran::of(&mut Home::new().run_on(&server, &[scenario, "--bot", bot, "--retries", "0"]))
            .expect(0, "finished");
    }
}

#[test]
fn a_cancel_ends_every_sub_agent_and_leaves_no_step_open() {
    let home = Home::new();
    let server = Loopback::in_order(vec![
        plan_for_three_agents(),
        Response::deltas(&[json!({"content": "Hm"})]).then(Then::Hang),
    ]);
    let mut command = home.run_on(&server, &["bill", "--bot", "planner", "--timeout", "86400"]);
    let mut app = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| server.requests().len() == 4);
    Command::new("kill").args(["-INT", &app.id().to_string()]).status().unwrap();
    app.wait().unwrap();
    let run = home.show(&home.passlight(&["list", "--json"]).runs()[0]);
    let steps = run["steps"].as_array().unwrap();
    assert!(
        run["status"] == "cancelled" && steps.iter().all(|step| step["duration_ms"].is_number())
    );
    assert_eq!(steps.iter().filter(|step| step["error"] == "The call was cancelled.").count(), 3);
}

#[test]
fn a_scenario_runs_the_usual_bots_that_it_has_and_names_them_if_asked_for_another() {
    let (home, server) = (Home::new(), Loopback::always(Response::says("No.")));
    assert_eq!(
        Ran::of(&mut home.run_on(&server, &["launch-server"])).column("bot"),
        json!(["plain", "agent"])
    );
    Ran::of(&mut home.run_on(&server, &["mood", "--bot", "agent"]))
        .expect(2, "Choose from plain, structured, workflow.");
}
