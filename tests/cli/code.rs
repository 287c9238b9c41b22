//! The `code` bot and its sandbox. They need the real binary, which is also the sandbox's worker.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::bill::{RIGHT, run_bill};
use crate::loopback::{Loopback, Request, Response};
use crate::{Home, Ran, wait_until};

/// A model that writes these cells, one a pass, and then answers.
pub fn writing(cells: &[&str]) -> Loopback {
    let replies: Vec<String> = cells.iter().map(|code| format!("```python\n{code}\n```")).collect();
    Loopback::start(move |_, earlier| {
        Response::says(replies.get(earlier).map_or(RIGHT, |reply| reply))
    })
}

/// Returns the run with its steps, and what the model was told of each cell.
fn run_cells(scenario: &str, cells: &[&str]) -> (Value, Vec<String>) {
    let (home, server) = (Home::new(), writing(cells));
    let mut command = home.command(&[
        "run",
        scenario,
        "--bot",
        "code",
        "--model",
        "openai:m",
        "--max-passes",
        "50",
        "--json",
    ]);
    let ran = Ran::of(command.args(["--base-url", &server.url]).env("SECRET", "hunter2"));
    let told = server.requests().iter().skip(1).map(Request::last_message).collect();
    (home.show(&ran.expect(0, "no-code").runs()[0]), told)
}

fn expect_each(cells: &[(&str, &str)]) {
    let (_, told) = run_cells("bill", &cells.iter().map(|(code, _)| *code).collect::<Vec<_>>());
    assert_eq!(told.len(), cells.len());
    for ((code, words), told) in cells.iter().zip(told) {
        assert!(told.contains(words) && told.len() < 6000, "{code:.200}\n{told}");
    }
}

#[test]
fn tools_are_functions_and_steps_inside_the_cell_and_variables_last() {
    let cells = [
        "total = calculate_total_with_tip(2300, tip_rate=0.18)",
        "share = split_bill\nprint(total)\nshare(total, 20)",
    ];
    let (run, told) = run_cells("bill", &cells);
    assert_eq!(told, ["The code ran, and printed nothing.", "Output:\n2714\n135.7"]);
    let steps = run["steps"].as_array().unwrap();
    let outline: Vec<Value> =
        steps[..4].iter().map(|step| json!([step["path"], step["kind"]])).collect();
    assert_eq!(
        json!(outline),
        json!([["1", "group"], ["1/1", "model"], ["1/2", "code"], ["1/2/1", "tool"]])
    );
    assert_eq!(steps[3]["input"], json!({"bill_amount": 2300, "tip_rate": 0.18}));
    assert_eq!(json!([run["correct"], run["model_calls"], run["tool_calls"]]), json!([true, 3, 2]));
}

#[test]
fn the_model_is_told_of_the_functions_that_are_on_and_offered_no_tools() {
    let server = writing(&["calculate_total_with_tip(1, 0)"]);
    Ran::of(&mut run_bill(
        &Home::new(),
        &server.url,
        &["--bot", "code", "--without-tool", "calculate_total_with_tip"],
    ));
    let [first, second] = &server.requests()[..] else { panic!("there are two passes") };
    assert!(
        first.body.contains("split_bill(total_amount: float, num_people: int)")
            && !first.body.contains("calculate_")
    );
    assert!(first.json()["tools"].is_null() && second.body.contains("NameError"));
}

#[test]
fn an_error_goes_back_with_its_line_and_keeps_the_variables() {
    expect_each(&[
        (
            "kept = 5\nprint('before')\n1 / 0",
            "Output:\nbefore\nError:\nZeroDivisionError: division by zero\nLine 3: 1 / 0",
        ),
        ("def (", "SyntaxError"),
        ("split_bill(1, 0)", "ValueError: num_people must be at least 1"),
        ("split_bill(1, 2, 3)", "takes 2 arguments, but got 3"),
        ("split_bill(1, total_amount=2)", "got total_amount twice"),
        ("split_bill({1}, 2)", "TypeError: a tool deals only in"),
        ("split_bill(float('inf'), 2)", "only in finite numbers"),
        (
            "try:\n    split_bill('x', 1)\nexcept ValueError:\n    print('caught')",
            "Output:\ncaught",
        ),
        ("print('é' * 100000)", "more bytes were left out"),
        ("import math, json, re, dataclasses\nkept", "Output:\n5"),
    ]);
}

#[test]
fn code_reaches_nothing_outside() {
    expect_each(&[
        ("open('notes.txt').read()", "PermissionError: the sandbox has no files"),
        ("from pathlib import Path\nPath('notes.txt').write_text('x')", "PermissionError"),
        ("import os\nprint(os.getenv('SECRET'))", "PermissionError"),
        ("import socket", "ModuleNotFoundError"),
        ("import subprocess", "ModuleNotFoundError"),
    ]);
}

#[test]
fn runaway_code_is_stopped_and_the_next_cell_runs() {
    let nested = format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000));
    expect_each(&[
        ("lost = 1\nwhile True:\n    pass", "TimeoutError"),
        ("lost", "NameError"),
        (
            "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
            "TimeoutError",
        ),
        ("x = []\nwhile True:\n    x.append('a' * 90000 + str(len(x)))", "MemoryError"),
        ("'a' * 10**12", "MemoryError"),
        // The allocator itself ends the process on this one.
        ("x = ['a' * 10**6] * 1000\nx", "MemoryError: the code needs more than 96 MB"),
        // The interpreter does not look at the clock during one huge multiplication.
        ("x = 7**9000000\nx * x * x", "TimeoutError"),
        ("def f(): return f()\nf()", "RecursionError"),
        (&nested, "Error:"),
        ("while True:\n    split_bill(1, 1)", "at most 200 times"),
        ("print('still here')", "Output:\nstill here"),
    ]);
}

#[test]
fn a_cancel_ends_the_cell_and_its_process() {
    let (home, server) = (Home::new(), writing(&["while True: pass"; 50]));
    let mut command = run_bill(&home, &server.url, &["--bot", "code", "--max-passes", "50"]);
    let mut app = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let worker = std::cell::RefCell::new(String::new());
    wait_until(|| {
        worker.replace(Ran::of(Command::new("pgrep").args(["-P", &app.id().to_string()])).stdout);
        !worker.borrow().is_empty()
    });
    Command::new("kill").args(["-INT", &app.id().to_string()]).status().unwrap();
    app.wait().unwrap();
    assert_eq!(home.passlight(&["list", "--json"]).column("status"), json!(["cancelled"]));
    let state =
        || Ran::of(Command::new("ps").args(["-o", "stat=", "-p", worker.borrow().trim()])).stdout;
    wait_until(|| state().trim().is_empty() || state().trim().starts_with('Z'));
}

#[test]
fn each_worked_example_prints_what_it_says() {
    let files = [
        ("bill", include_str!("../../assets/scenarios/bill/scenario.toml")),
        ("trip", include_str!("../../assets/scenarios/trip/scenario.toml")),
        ("weather", include_str!("../../assets/scenarios/weather/scenario.toml")),
        ("launch-server", include_str!("../../assets/scenarios/launch-server/scenario.toml")),
    ];
    for (scenario, file) in files {
        let file: Value = toml::from_str(file).unwrap();
        let cells: Vec<&Value> = file["code"]["examples"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|each| each["cells"].as_array().unwrap())
            .collect();
        let field = |name| cells.iter().map(move |cell| cell[name].as_str().unwrap());
        let (_, told) = run_cells(scenario, &field("code").collect::<Vec<_>>());
        assert_eq!(
            told,
            field("prints").map(|prints| format!("Output:\n{prints}")).collect::<Vec<_>>()
        );
    }
}
