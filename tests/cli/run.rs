//! `run`, `list` and `show`, against a model server on loopback.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::bill::{RIGHT, bill_model, run_bill};
use crate::loopback::{Loopback, Response, Then, stopped_server};
use crate::{Home, Ran, wait_until};

#[test]
fn a_comparison_is_run_listed_and_shown() {
    let (home, server) = (Home::new(), Loopback::start(bill_model));
    assert_eq!(home.passlight(&["list", "--json"]).json(), json!({"runs": []}));
    let ran = Ran::of(&mut run_bill(
        &home,
        &server.url,
        &["--json", "--temperature", "0", "--seed", "3"],
    ));
    assert_eq!((ran.status, ran.column("bot")), (0, json!(["plain", "workflow", "agent"])));
    assert_eq!(ran.column("correct"), json!([true, true, true]));
    assert!(
        server
            .requests()
            .iter()
            .all(|each| each.json()["temperature"] == 0.0 && each.json()["seed"] == 3)
    );

    let agent = &ran.runs()[2];
    let promised = json!({
        "scenario": "bill", "parent": null, "status": "finished", "stop_reason": "no-tool-call", "error": null,
        "answer": RIGHT, "model_calls": 3, "tool_calls": 2, "input_tokens": 30, "output_tokens": 15,
    });
    for (field, value) in promised.as_object().unwrap() {
        assert_eq!(agent.get(field), Some(value), "{field}");
    }
    assert_eq!(
        home.passlight(&["list", "--json", "--limit", "1"]).runs(),
        std::slice::from_ref(agent)
    );
    assert_eq!(home.passlight(&["list", "--json", "--search", "workflow"]).runs().len(), 1);

    let steps = home.show(agent)["steps"].as_array().unwrap().clone();
    let kinds: Vec<&Value> = steps.iter().map(|step| &step["kind"]).collect();
    assert_eq!(kinds, ["group", "model", "tool", "group", "model", "tool", "group", "model"]);
    assert_eq!(steps[4]["output"]["tool_calls"][0]["name"], "split_bill");
    let split = ["path", "source", "input", "output"].map(|field| &steps[5][field]);
    assert_eq!(
        json!(split),
        json!(["2/2", "live", {"total_amount": 2714, "num_people": 20}, 135.7])
    );

    let one =
        home.passlight(&["show", agent["id"].as_str().unwrap(), "--step", "3/1", "--json"]).json();
    assert!(
        server.requests().iter().any(|request| one["steps"][0]["input"]["sent"] == request.body)
    );
}

#[test]
fn people_get_the_steps_and_the_lanes_with_no_control_characters() {
    let server = Loopback::start(|request, earlier| match request.json()["tools"] {
        Value::Null => Response::says("\u{1b}[2J\u{9b}Each person pays $129."),
        _ => bill_model(request, earlier),
    });
    let ran = Ran::of(&mut run_bill(&Home::new(), &server.url, &["--bot", "plain,agent"]));
    for words in [
        "split_bill(total_amount=2714, num_people=20) → 135.7",
        "found $129.00",
        "WRONG",
        "CORRECT",
    ] {
        assert!(ran.stdout.contains(words), "{}", ran.stdout);
    }
    assert!(!ran.stdout.contains(['\u{1b}', '\u{9b}']));
    assert_eq!(ran.status, 0, "a wrong answer is a result");
}

#[test]
fn a_free_prompt_has_a_verdict_only_with_facts() {
    let server = Loopback::always(Response::says("It is $23 each."));
    let correct = |facts: &[&str]| {
        let more =
            [&["--json", "--bot", "plain", "--prompt", "$80, 15%, four of us"], facts].concat();
        Ran::of(&mut run_bill(&Home::new(), &server.url, &more)).column("correct")
    };
    assert_eq!(correct(&[]), json!([null]));
    assert_eq!(
        correct(&["--facts", r#"{"amount": 80, "tip_percent": 15, "people": 4}"#]),
        json!([true])
    );
}

#[test]
fn one_failed_lane_stops_no_other_and_keeps_its_steps_and_no_key_is_kept() {
    let key = "sk-never-to-be-saved";
    let server =
        Loopback::start(move |request, earlier| {
            match request.json()["messages"][3]["role"].as_str() {
                Some("tool") => {
                    Response::new(401, json!({"error": format!("Wrong key {key}")}).to_string())
                }
                _ => bill_model(request, earlier),
            }
        });
    let home = Home::new();
    let ran = Ran::of(
        run_bill(&home, &server.url, &["--json"]).env("OPENAI_API_KEY", format!("{key}\n")),
    );
    assert_eq!((ran.status, ran.column("status")), (1, json!(["finished", "finished", "failed"])));
    assert!(ran.stderr.contains("401") && ran.stderr.contains("OPENAI_API_KEY"));
    assert_eq!(home.show(&ran.runs()[2])["steps"][2]["output"], 2714);

    assert_eq!(server.requests()[0].header("authorization").unwrap(), format!("Bearer {key}"));
    let stored = home.all_that_is_stored();
    assert!(stored.contains("Wrong key [key]"));
    assert!(![stored, ran.stdout, ran.stderr].concat().contains(key));
}

#[test]
fn a_server_that_is_down_fails_every_lane_with_one_message() {
    let ran =
        Ran::of(&mut run_bill(&Home::new(), &stopped_server(), &["--json", "--retries", "0"]));
    assert_eq!((ran.status, ran.column("status")), (1, json!(["failed", "failed", "failed"])));
    // No request reached a model.
    assert_eq!(ran.column("input_tokens"), json!([0, 0, 0]));
    assert_eq!(ran.stderr.matches("cannot be reached").count(), 1);
}

#[test]
fn an_endless_loop_says_that_it_hit_the_limit() {
    let server = Loopback::always(Response::calls(
        "split_bill",
        json!({"total_amount": 1, "num_people": 1}),
    ));
    let ran =
        Ran::of(&mut run_bill(&Home::new(), &server.url, &["--bot", "agent", "--max-passes", "3"]));
    assert!(ran.stdout.contains("pass limit of 3"));
    assert_eq!((ran.status, server.requests().len()), (0, 3));
}

#[test]
fn a_wrong_call_exits_with_2_and_saves_nothing() {
    let home = Home::new();
    let wrong_calls: [(&[&str], &str); 10] = [
        (&["run", "pizza"], "Choose from holiday, receipt, bill"),
        (&["run", "bill", "--prompt", " "], "The prompt is empty"),
        (&["run", "bill", "--case", "x"], "tip-and-split"),
        (&["run", "bill", "--bot", "oracle"], "program, plain, structured"),
        (&["run", "bill", "--model", "gpt"], "openai:NAME"),
        (&["run", "bill", "--max-passes", "10001"], "1 to 10000"),
        (&["run", "bill", "--temperature", "NaN"], "0 to 2"),
        (&["run", "bill", "--timeout", "0"], "more than 0"),
        (&["run", "bill", "--base-url", "http://localhost:1/v1"], "--model openai:NAME"),
        (&["show", "abc"], "passlight list"),
    ];
    for (arguments, words) in wrong_calls {
        let ran = home.passlight(arguments);
        assert!(ran.status == 2 && ran.stderr.contains(words), "{arguments:?}: {}", ran.stderr);
    }
    assert!(home.passlight(&["list", "--json"]).runs().is_empty());
}

#[test]
fn a_run_that_is_stopped_midway_says_how_and_keeps_its_steps() {
    for (signal, status) in [("-INT", "cancelled"), ("-KILL", "interrupted")] {
        let server = Loopback::start(|request, earlier| match earlier {
            0 => bill_model(request, earlier),
            _ => Response::deltas(&[json!({"content": "Each"})]).then(Then::Hang),
        });
        let home = Home::new();
        let mut command = run_bill(&home, &server.url, &["--bot", "agent"]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| server.requests().len() == 2);
        assert_eq!(home.passlight(&["list", "--json"]).column("status"), json!(["running"]));

        Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
        assert!(!child.wait().unwrap().success());
        let shown = home.show(&home.passlight(&["list", "--json"]).runs()[0]);
        assert_eq!(
            (&shown["status"], &shown["steps"][2]["output"]),
            (&json!(status), &json!(2714))
        );
        assert_eq!(shown["input_tokens"], Value::Null, "the last call's count never came");
    }
}

#[test]
fn what_arrived_before_a_stream_broke_is_kept() {
    let server =
        Loopback::always(Response::deltas(&[json!({"content": "Each"})]).then(Then::Break));
    let home = Home::new();
    let ran = Ran::of(&mut run_bill(&home, &server.url, &["--bot", "plain", "--json"]));
    let step = &home.show(&ran.runs()[0])["steps"][0];
    assert_eq!(step["output"]["text"], "Each");
    assert!(step["error"].as_str().unwrap().contains("broke off"));
}

#[test]
fn each_shell_gets_completions_for_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Home::new()
            .passlight(&["completions", shell])
            .expect(0, "follow-up")
            .expect(0, "max-passes");
    }
}
