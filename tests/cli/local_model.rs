//! Real runs on `local:tiny`. The first one downloads it to the user's cache.

use serde_json::{Value, json};

use crate::loopback::{Loopback, Response};
use crate::{Home, Ran};

/// Once the model is there, the network is not needed.
fn run_offline(home: &Home, more: &[&str]) -> Ran {
    let download = home.passlight(&["models", "download", "local:tiny"]);
    assert_eq!(download.status, 0, "{}", download.stderr);
    let arguments = [&["run", "bill", "--model", "local:tiny", "--json"], more].concat();
    Ran::of(home.command(&arguments).env("HF_HUB_OFFLINE", "1"))
}

/// One test, because models that run at the same time slow each other to a crawl.
#[test]
fn the_tiny_model_really_runs() {
    every_lane_runs_within_its_schema_and_reuses_what_it_has_read();
    a_seed_repeats_a_sample();
    a_prompt_that_is_too_long_says_so();
}

fn every_lane_runs_within_its_schema_and_reuses_what_it_has_read() {
    let home = Home::new();
    let ran = run_offline(&home, &["--temperature", "0", "--max-passes", "3"]);
    assert_eq!(ran.column("status"), json!(["finished", "finished", "finished"]), "{}", ran.stderr);
    let replies = |lane: usize| -> Vec<Value> {
        let steps = home.show(&ran.runs()[lane])["steps"].as_array().unwrap().clone();
        steps
            .iter()
            .filter(|step| step["kind"] == "model")
            .map(|step| step["output"].clone())
            .collect()
    };
    // A model that had been converted wrongly could not copy these numbers.
    assert_eq!(
        replies(1)[0]["text"],
        r#"{"bill_amount": 2300, "tip_percent": 18, "num_people": 20}"#
    );

    let passes = replies(2);
    assert!(passes[0]["tool_calls"][0]["arguments"].is_object(), "{}", passes[0]);
    let tokens = |pass: usize, kind: &str| passes[pass]["usage"][kind].as_u64().unwrap();
    assert!(tokens(1, "cached_tokens") >= tokens(0, "input_tokens"), "{passes:?}");
}

fn a_seed_repeats_a_sample() {
    let answer = |seed| {
        let more =
            ["--bot", "plain", "--prompt", "Name a colour.", "--temperature", "1", "--seed", seed];
        run_offline(&Home::new(), &more).column("answer")
    };
    let first = answer("1");
    assert_eq!(answer("1"), first);
    assert_ne!(answer("2"), first);
}

fn a_prompt_that_is_too_long_says_so() {
    let ran = run_offline(&Home::new(), &["--bot", "plain", "--prompt", &"1 ".repeat(5000)]);
    assert!(ran.status == 1 && ran.stderr.contains("The context is full"), "{}", ran.stderr);
}

#[test]
fn a_hub_that_refuses_fails_the_runs_with_cause_and_remedy() {
    let (home, hub) = (Home::new(), Loopback::always(Response::new(403, "")));
    let mut command = home.command(&["run", "bill", "--json"]);
    for empty_folder in ["HOME", "XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE"] {
        command.env(empty_folder, home.0.path());
    }
    let ran = Ran::of(command.env("HF_ENDPOINT", &hub.url).env_remove("HF_HUB_OFFLINE"));
    assert_eq!((ran.status, ran.column("status")), (1, json!(["failed", "failed", "failed"])));
    assert!(
        ran.stderr.contains("SmolLM2-1.7B-Instruct cannot be downloaded: the hub answered 403")
    );
}
