//! Real runs on `local:tiny`. The first one downloads it to the user's cache.

use std::process::Command;

use serde_json::{Value, json};

use crate::gguf::{SMALL_BILL, tiny_model, tool_calling_model};
use crate::serve::Served;
use crate::{Home, Ran, wait_until};

/// Once the model is there, the network is not needed.
fn run_offline(home: &Home, more: &[&str]) -> Ran {
    tiny_model(home);
    let arguments = [&["run", "bill", "--model", "local:tiny", "--json"], more].concat();
    home.passlight(&arguments)
}

/// One test, because models that run at the same time slow each other to a crawl.
#[test]
fn the_tiny_model_really_runs() {
    every_lane_runs_within_its_schema_and_reuses_what_it_has_read();
    a_new_process_reads_no_shared_beginning_again();
    a_seed_repeats_a_sample();
    the_worked_example_of_fix_bug_really_runs_its_test();
    a_prompt_that_is_too_long_says_so();
    a_gguf_from_disk_calls_tools_in_its_own_format();
    the_app_outlives_a_cancel_and_the_death_of_its_worker();
}

fn every_lane_runs_within_its_schema_and_reuses_what_it_has_read() {
    let home = Home::new();
    let ran = run_offline(&home, &["--temperature", "0", "--max-passes", "3"]);
    assert_eq!(ran.column("status"), json!(["finished", "finished", "finished"]), "{}", ran.stderr);
    let replies = |lane: usize| -> Vec<Value> {
        home.model_steps(&ran.runs()[lane]).iter().map(|step| step["output"].clone()).collect()
    };
    assert_eq!(ran.column("cost_usd"), json!([0.0, 0.0, 0.0]));
    // A model that had been converted wrongly could not copy these numbers.
    assert_eq!(
        replies(1)[0]["text"],
        r#"{"bill_amount": 2300, "tip_percent": 18, "num_people": 20}"#
    );

    let passes = replies(2);
    assert!(passes[0]["tool_calls"][0]["arguments"].is_object(), "{}", passes[0]);
    let tokens = |pass: usize, kind: &str| passes[pass]["usage"][kind].as_u64().unwrap();
    assert!(tokens(1, "cached_tokens") >= tokens(0, "input_tokens"), "{passes:?}");

    let wire = home.on_run("show", &ran.runs()[1], &["--step", "1/1", "--wire"]).json();
    the_wire_has_every_token(&wire["steps"][0]);
}

fn a_new_process_reads_no_shared_beginning_again() {
    let home = Home::new();
    let first_call = |bill: u32| {
        let prompt =
            format!("Dinner came to ${bill}. Add a 10% tip and split it between 4 people.");
        let run = run_offline(&home, &["--bot", "workflow", "--prompt", &prompt]).only_run();
        let call =
            home.on_run("show", &run, &["--step", "1/1", "--wire"]).json()["steps"][0].take();
        // A model with a wrong state could not copy the amount.
        let reply = call["output"]["text"].as_str().unwrap();
        assert!(reply.starts_with(&format!(r#"{{"bill_amount": {bill},"#)), "{reply}");
        (run, call["wire"]["prompt_tokens"].clone(), call["local"]["reused_tokens"].clone())
    };
    let ((_, earlier, reused_at_first), (run, later, reused)) = (first_call(80), first_call(64));
    let pairs = earlier.as_array().unwrap().iter().zip(later.as_array().unwrap());
    let shared = pairs.take_while(|(a, b)| a == b).count();
    assert!(shared > 100);
    assert_eq!([reused_at_first, reused], [0, shared]);

    let files =
        || home.0.path().join("prefixes").read_dir().unwrap().map(|file| file.unwrap().path());
    for state in files().filter(|file| file.extension().unwrap() == "state") {
        std::fs::File::options().write(true).open(state).unwrap().set_len(50_000).unwrap();
    }
    assert_eq!(first_call(72).2, 0, "a damaged file is passed over");
    assert_ne!(files().count(), 0);
    home.passlight(&["delete", run["id"].as_str().unwrap()]).expect(0, "");
    assert_eq!(files().count(), 0);
}

fn the_wire_has_every_token(call: &Value) {
    let [prompt, reply] =
        ["prompt_tokens", "reply_tokens"].map(|list| call["wire"][list].as_array().unwrap());
    assert_eq!(call["output"]["usage"]["input_tokens"], prompt.len());
    assert_eq!(
        call["wire"]["sent"],
        prompt.iter().map(|token| token[1].as_str().unwrap()).collect::<String>()
    );
    let spelled: String = reply.iter().map(|token| token["text"].as_str().unwrap()).collect();
    assert!(spelled.starts_with(call["output"]["text"].as_str().unwrap()), "{spelled}");

    let token = |text| reply.iter().find(|token| token["text"] == text).unwrap();
    assert_eq!(
        (&token("bill")["choice"], &token("3")["choice"]),
        (&json!("forced"), &json!("free"))
    );
    let others = token("3")["alternatives"]
        .as_array()
        .unwrap()
        .iter()
        .map(|other| other[1].as_f64().unwrap());
    let total = token("3")["probability"].as_f64().unwrap() + others.sum::<f64>();
    assert!(total > 0.5 && total < 1.001, "{total}");
}

fn the_worked_example_of_fix_bug_really_runs_its_test() {
    let home = Home::new();
    let ran = home.passlight(
        &"run fix-bug --bot agent --model local:tiny --max-passes 1 --json"
            .split(' ')
            .collect::<Vec<_>>(),
    );
    let run = &ran.expect(0, "").runs()[0];
    let shown = home.passlight(&["show", run["id"].as_str().unwrap(), "--step", "1/1"]);
    shown.expect(0, r#""passed": 1, "failed": 0"#);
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

fn a_gguf_from_disk_calls_tools_in_its_own_format() {
    let home = Home::new();
    let spec = format!("local:{}", tool_calling_model(&home).display());
    let ran = home.passlight(&[&["run", "bill", "--model", &spec, "--json"], SMALL_BILL].concat());
    let id = ran.expect(0, "finished").runs()[0]["id"].as_str().unwrap().to_owned();
    let step =
        |path| home.passlight(&["show", &id, "--step", path, "--json"]).json()["steps"][0].clone();
    assert!(step("1/1")["output"]["raw"].as_str().unwrap().starts_with("<tool_call>"));
    assert_eq!(step("1/2")["input"], json!({"total_amount": 80, "num_people": 4}));
    let sent = step("2/1")["input"]["sent"].as_str().unwrap().to_owned();
    assert!(
        sent.ends_with(
            "</tool_call><|im_end|>\n<|im_start|>tool\n20<|im_end|>\n<|im_start|>assistant\n"
        ),
        "{sent}"
    );
}

fn the_app_outlives_a_cancel_and_the_death_of_its_worker() {
    let home = Home::new();
    let served = Served::start(&mut home.command(&["serve"]));
    let start = |prompt: &str| served.start_run(prompt, json!({"model": "local:tiny"}));
    let start_long = |word: &str| {
        let comparison = start(&word.repeat(1800));
        wait_until(|| served.open(&comparison)["steps"][0][0].is_object());
        comparison
    };

    let cancelled = start_long("1 ");
    served.call(json!({"command": "cancel", "comparison": cancelled}));
    assert_eq!(served.outcome(&cancelled)["status"], "cancelled");
    let after_cancel = served.outcome(&start("What is 2 + 2?"));
    assert_eq!(after_cancel["status"], "finished");

    let killed = start_long("2 ");
    Command::new("pkill").args(["-KILL", "-P", &served.process_id()]).status().unwrap();
    let cause = served.outcome(&killed)["error"]["cause"].to_string();
    assert!(cause.contains("The local model stopped"), "{cause}");
    assert_eq!(served.outcome(&start("What is 2 + 2?"))["status"], "finished");
}
