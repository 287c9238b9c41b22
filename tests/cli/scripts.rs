//! The exported Python script really runs, and does what the lane does.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::loopback::{Loopback, Response};
use crate::own::{LEAST, Own};
use crate::{Home, Ran};

/// A model that makes these calls and then says `last`, streamed or not as it is asked.
fn model(calls: &[(&str, Value)], last: &'static str) -> Loopback {
    let calls: Vec<(String, Value)> =
        calls.iter().map(|(tool, arguments)| (tool.to_string(), arguments.clone())).collect();
    Loopback::start(move |request, _| {
        let body = request.json();
        let call = calls.get(body["messages"].as_array().unwrap().len() / 2 - 1);
        let whole = |message| Response::json(json!({"choices": [{"message": message}]}));
        match (call, body["stream"] == true) {
            (Some((tool, arguments)), true) => Response::calls(tool, arguments.clone()),
            (Some((tool, arguments)), false) => whole(json!({"role": "assistant", "tool_calls": [
                {"id": "1", "type": "function", "function": {"name": tool, "arguments": arguments.to_string()}}
            ]})),
            (None, true) => Response::says(last),
            (None, false) => whole(json!({"role": "assistant", "content": last})),
        }
    })
}

pub fn python(home: &Home, script: &Path) -> Command {
    let binary = Path::new(env!("CARGO_BIN_EXE_passlight")).parent().unwrap();
    let mut command = Command::new("python3");
    command
        .arg(script)
        .env("PATH", format!("{}:{}", binary.display(), std::env::var("PATH").unwrap()));
    command.env("PASSLIGHT_HOME", home.0.path()).env("no_proxy", "*");
    command.env_remove("OPENAI_API_KEY").env_remove("OPENAI_BASE_URL").env_remove("OPENAI_MODEL");
    command
}

/// Runs the lane, then its script. Both must send the same prompts, tools and results, and give the same answer.
#[track_caller]
fn expect_the_same(home: &Home, arguments: &[&str], calls: &[(&str, Value)], last: &'static str) {
    let (model, script) = (model(calls, last), home.0.path().join("agent.py"));
    let run = Ran::of(&mut home.run_on(
        &model,
        &[arguments, &["--bot", "agent", "--yes", "--temperature", "0.5"]].concat(),
    ))
    .only_run();
    home.passlight(&["export", run["id"].as_str().unwrap(), "-o", script.to_str().unwrap()])
        .expect(0, "");
    let of_lane = model.requests().len();
    let ran = Ran::with_input(&mut python(home, &script), &"y\n".repeat(calls.len()));
    assert_eq!(ran.expect(0, "").stdout.trim(), run["answer"]);

    let gist = |request: &crate::loopback::Request| {
        let (body, told) = (request.json(), request.last_message());
        let told = if told.starts_with("Error") { "an error" } else { &told };
        json!([
            body["model"],
            body["temperature"],
            body["tools"],
            body["messages"][0],
            body["messages"][1],
            told
        ])
    };
    let sent: Vec<Value> = model.requests().iter().map(gist).collect();
    assert_eq!(sent[of_lane..], sent[..of_lane]);
}

#[test]
fn the_script_of_a_scenario_with_functions_does_what_its_lane_does() {
    let calls = [
        ("wall_area", json!({"length": 4.5, "width": 3.5, "height": 2.6})),
        ("cans_needed", json!({"area": 1, "coats": 0})),
        ("paint", json!({})),
    ];
    let own = Own::starter();
    expect_the_same(
        &own.home,
        &[&own.folder, "--prompt", "A \"\"\"hard\"\"\" one \\ {{ x }}\n🫖"],
        &calls,
        "9 cans.",
    );

    let python = "from __future__ import annotations\nfrom dataclasses import dataclass\nTOOLS = 2\n@dataclass\nclass Item:\n    count: int\n\
        def run_tool(items: list[Item], gift: Item | None = None) -> Item:\n    return Item(TOOLS * items[0].count + gift.count)\n\
        if __name__ == '__main__':\n    raise SystemExit(7)\n";
    let own = Own::with(&LEAST.replace("'Mine'", "\"Two\\nlines\""), python);
    let calls = [
        ("run_tool", json!({"items": [{"count": 3}], "gift": {"count": 1}})),
        ("agent_finish", json!({"message": "Seven."})),
    ];
    expect_the_same(&own.home, &[&own.folder, "--stop", "finish-tool"], &calls, "");
}

#[test]
fn the_scripts_of_bundled_scenarios_do_what_their_lanes_do() {
    let bill = [
        ("calculate_total_with_tip", json!({"bill_amount": 2300, "tip_rate": 0.18})),
        ("calculate_total_with_tip", json!({"bill_amount": 1, "tip_rate": 0.005})),
        ("calculate_total_with_tip", json!({"bill_amount": 1, "tip_rate": 18})),
        ("split_bill", json!({"total_amount": 150, "num_people": 7})),
        ("split_bill", json!({"total_amount": 150, "num_people": 0})),
    ];
    expect_the_same(&Home::new(), &["bill"], &bill, "Done.");
    let trip = [
        ("add_prices", json!({"prices": [0.1, 0.2]})),
        ("search_hotels", json!({"city": "Tokyo"})),
    ];
    expect_the_same(&Home::new(), &["trip"], &trip, "Done.");
    let tidy = [
        ("delete_file", json!({"path": "./build.log"})),
        ("list_files", json!({})),
        ("read_file", json!({"path": "holiday.jpg"})),
        ("read_file", json!({"path": "logbook.txt"})),
    ];
    expect_the_same(
        &Home::new(),
        &["tidy-files"],
        &tidy,
        r#"{"status": "done", "message": "Tidy."}"#,
    );
    let fix = [
        (
            "write_file",
            json!({"path": "test_new.py", "text": "def test_new():\n    assert 1 == 2"}),
        ),
        ("run_tests", json!({})),
    ];
    expect_the_same(&Home::new(), &["fix-bug"], &fix, "Done.");
}

#[test]
fn a_script_asks_before_an_mcp_call_and_stops_at_the_pass_limit() {
    let own = crate::mcp::started(crate::mcp::store(json!({})));
    let (script, model) =
        (own.path("agent.py"), model(&vec![("add", json!({"a": 2, "b": 3})); 10], ""));
    own.passlight("script", &["-o", script.to_str().unwrap()]).expect(0, "");
    Ran::with_input(python(&own.home, &script).env("OPENAI_BASE_URL", &model.url), "y\nn\n")
        .expect(1, "has not finished in 10 passes");
    let told: Vec<String> = model.requests().iter().map(|request| request.last_message()).collect();
    assert!(told.len() == 10 && told[1] == "5" && told[2].contains("denied"), "{told:?}");
}

#[test]
fn only_an_agent_lane_has_a_script() {
    let home = Home::new();
    home.passlight(&["script", "mood"]).expect(1, "has no agent bot");
    let run = home.passlight(&["run", "bill", "--bot", "program", "--json"]).only_run();
    home.passlight(&["export", run["id"].as_str().unwrap(), "--format", "python", "-o", "-"])
        .expect(1, "Choose a run whose bot is agent");
}
