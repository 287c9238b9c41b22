use std::collections::HashSet;
use std::fs;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use crate::loopback::{Loopback, Request, Response, Then};
use crate::{Home, Ran, wait_until};

const RIGHT: &str = "Each person pays $135.70.";

fn seed(request: &Request) -> u64 {
    request.json()["seed"].as_u64().unwrap()
}

fn trials(home: &Home, server: &Loopback, more: &[&str]) -> Command {
    home.run_on(server, &[&["bill", "--bot", "plain", "--seed", "100"], more].concat())
}

fn set_id(ran: &Ran) -> String {
    ran.json()["set"]["id"].as_str().unwrap().into()
}

#[test]
fn each_trial_has_its_own_seed_and_a_failure_is_not_a_wrong_answer() {
    let is_down = Arc::new(AtomicBool::new(true));
    let down = is_down.clone();
    let server = Loopback::start(move |request, _| match seed(request) {
        100..108 => Response::says(RIGHT),
        108..110 => Response::says("Each person pays $1."),
        _ if down.load(Ordering::SeqCst) => Response::error(400, "No."),
        _ => Response::says(RIGHT),
    });
    let home = Home::new();
    let ran = Ran::of(&mut trials(&home, &server, &["--trials", "12"]));
    ran.expect(1, "2 of 12 runs failed, and count as neither right nor wrong");
    let seeds: HashSet<u64> = server.requests().iter().map(seed).collect();
    assert_eq!(seeds, (100..112).collect());
    let counts = |ran: &Ran| {
        let lane = &ran.json()["summary"][0];
        json!([lane["correct"], lane["judged"], lane["failed"], lane["interval"]])
    };
    assert_eq!(counts(&ran), json!([8, 10, 2, [0.49, 0.943]]));

    is_down.store(false, Ordering::SeqCst);
    let before = server.requests().len();
    let again = home.passlight(&["trials", "resume", &set_id(&ran), "--retry-failed", "--json"]);
    assert_eq!(counts(again.expect(0, "")), json!([10, 12, 0, [0.552, 0.953]]));
    assert_eq!(server.requests().len() - before, 2);
}

#[cfg(unix)]
#[test]
fn stopped_trials_keep_their_finished_runs_and_go_on_where_they_were() {
    // The first three are answered, and the next two hang.
    let server = Loopback::start(|_, number| match number {
        3 | 4 => Response::deltas(&[json!({"content": "Each"})]).then(Then::Hang),
        _ => Response::says(RIGHT),
    });
    let home = Home::new();
    let mut command = trials(&home, &server, &["--trials", "8", "--at-once", "2"]);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| server.requests().len() == 5);
    let id = home.passlight(&["trials", "--json"]).json()["sets"][0]["id"].clone();
    let id = id.as_str().unwrap();
    home.passlight(&["trials", "resume", id]).expect(1, "running");
    home.passlight(&["trials", "delete", id]).expect(1, "running");
    assert_eq!(server.requests().len(), 5, "no more than two at once");

    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    Ran::from(child.wait_with_output().unwrap()).expect(1, "with 3 of 8 runs finished");
    home.passlight(&["trials"]).expect(0, "3 of 8 runs finished, stopped");

    let resumed = home.passlight(&["trials", "resume", id, "--json"]);
    assert_eq!(resumed.expect(0, "").column("correct"), json!(vec![true; 8]));
    assert_eq!(server.requests().len(), 5 + 5);

    home.passlight(&["trials", "delete", id]).expect(0, "");
    assert_eq!(home.passlight(&["list", "--json"]).runs().len(), 0);
}

#[test]
fn all_cases_are_taken_in_turn_and_the_simplest_design_is_named() {
    let (home, server) = (Home::new(), Loopback::always(Response::says(RIGHT)));
    let more = ["bill", "--bot", "plain,program", "--trials", "4", "--all-cases"];
    let ran = Ran::of(&mut home.run_on(&server, &more));
    let summary = &ran.expect(0, "").json()["summary"];
    assert_eq!(
        [&summary[0]["correct"], &summary[1]["correct"], &summary[1]["trials"]],
        [4, 24, 24]
    );
    let table = home.passlight(&["trials", "show", &set_id(&ran)]);
    table.expect(0, "Program is the simplest design that did as well as the best");
    let row = table.stdout.lines().find(|line| line.starts_with("Two bills")).unwrap();
    assert!(row.contains("0 of 4") && row.ends_with("4 of 4"), "{row}");
}

#[test]
fn an_estimate_calls_nothing_and_warns_of_temperature_zero() {
    let (home, server) = (Home::new(), Loopback::always(Response::says(RIGHT)));
    let estimate = |temperature| {
        let more = ["--trials", "7", "--estimate", "--temperature", temperature];
        Ran::of(&mut trials(&home, &server, &more)).json()["estimate"].clone()
    };
    let cold = estimate("0");
    assert_eq!(
        [&cold["model_calls"], &cold["cost"], &cold["seconds"]],
        [&json!(7), &Value::Null, &Value::Null]
    );
    assert!(cold["notes"][0].as_str().unwrap().contains("will repeat"));
    assert_eq!(estimate("0.7")["notes"], json!([]));
    assert_eq!(server.requests().len(), 0);
}

#[test]
fn a_models_text_is_no_formula_in_the_csv() {
    let (home, server) = (Home::new(), Loopback::always(Response::says("=SUM(1,2)")));
    let file = home.0.path().join("trials.csv");
    let more = ["--prompt", "@Anything?", "--trials", "2", "--csv", file.to_str().unwrap()];
    Ran::of(&mut trials(&home, &server, &more)).expect(0, "gets no verdict");
    let csv = fs::read_to_string(file).unwrap();
    let rows: Vec<&str> = csv.lines().collect();
    assert!(rows[0].starts_with("\u{feff}trial,case,lane,bot,model,seed,result,answer,"));
    assert!(
        rows[2].starts_with("2,'@Anything?,Plain call,plain,openai:m,101,unjudged,\"'=SUM(1,2)\","),
        "{csv}"
    );
}

#[test]
fn a_server_that_never_answers_stops_the_set() {
    let (home, server) = (Home::new(), Loopback::always(Response::error(400, "No.")));
    let ran = Ran::of(&mut trials(&home, &server, &["--trials", "500", "--at-once", "1"]));
    ran.expect(1, "in a row");
    assert_eq!(ran.json()["set"]["failed_runs"], 25);
}

#[test]
fn counts_out_of_range_are_refused_before_anything_is_saved() {
    let home = Home::new();
    for (more, words) in [
        (&["--trials", "0"][..], "number of trials is out of range"),
        (&["--trials", "4000000000", "--all-cases"], "at most 10000"),
        (&["--trials", "2", "--at-once", "0"], "at once is out of range"),
        (&["--trials", "2", "--model", "you"], "you cannot be the model"),
    ] {
        home.passlight(&[&["run", "bill"], more].concat()).expect(2, words);
    }
    assert_eq!(home.passlight(&["trials", "--json"]).json()["sets"].as_array().unwrap().len(), 1);
}

#[test]
fn the_bundled_trials_are_a_whole_recording_of_the_default_model() {
    let home = Home::new();
    let set = home.passlight(&["trials", "--json"]).json()["sets"][0].clone();
    assert_eq!(
        json!([set["recorded"], set["finished_runs"], set["planned_runs"]]),
        json!([true, 120, 120])
    );
    let id = set["id"].as_str().unwrap();
    let shown = home.passlight(&["trials", "show", id, "--json"]);
    assert!(shown.runs().iter().all(|run| run["model"] == "local:smollm3"));
    home.passlight(&["trials", "show", id]).expect(0, "recorded beforehand");
    home.passlight(&["trials", "delete", id]).expect(1, "cannot be changed");
}

#[test]
fn a_local_model_is_not_left_to_repeat_itself() {
    let home = Home::new();
    crate::gguf::tiny_model(&home);
    let run = ["run", "mood", "--json", "--bot", "structured", "--model", "local:tiny", "--trials"];
    for (more, temperature) in [
        (&["2"][..], json!(0.7)),
        (&["1"], Value::Null),
        (&["2", "--temperature", "0"], json!(0.0)),
    ] {
        assert_eq!(home.passlight(&[&run, more].concat()).only_run()["temperature"], temperature);
    }
}
