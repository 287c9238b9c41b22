//! Users' own scenarios, from `new` to trials. Their tools run in the real sandbox.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::gguf::tiny_model;
use crate::loopback::{Loopback, Response};
use crate::{Home, Ran};

pub const LEAST: &str = "title = 'Mine'\n[plain]\nsystem = ''\n[agent]\nsystem = 'Use tools.'\n[[cases]]\nprompt = 'Go.'\n";

/// A scenario's folder, with a data folder of its own.
pub struct Own {
    pub home: Home,
    pub folder: String,
    _parent: TempDir,
}

impl Own {
    pub fn starter() -> Self {
        let (home, parent) = (Home::new(), tempfile::tempdir().unwrap());
        let folder = parent.path().join("mine").display().to_string();
        home.passlight(&["new", &folder]).expect(0, "Wrote");
        Self { home, folder, _parent: parent }
    }

    pub fn with(toml: &str, python: &str) -> Self {
        let own = Self::starter();
        own.write("scenario.toml", toml);
        own.write("tools.py", python);
        own
    }

    pub fn path(&self, name: &str) -> PathBuf {
        PathBuf::from(&self.folder).join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn replace(&self, name: &str, old: &str, new: &str) {
        self.write(name, &fs::read_to_string(self.path(name)).unwrap().replace(old, new));
    }

    pub fn passlight(&self, command: &str, more: &[&str]) -> Ran {
        self.home.passlight(&[&[command, &self.folder], more].concat())
    }

    pub fn run_on(&self, model: &Loopback, more: &[&str]) -> Ran {
        Ran::of(&mut self.home.run_on(model, &[&[self.folder.as_str()], more].concat()))
    }

    fn tried(&self, tool: &str, arguments: Value) -> Value {
        self.passlight("try", &[tool, &arguments.to_string(), "--json"]).json()
    }
}

/// It passes on what the tools return, and guesses where it has none.
pub fn painter() -> Loopback {
    Loopback::start(|request, _| {
        let (body, last) = (request.json(), request.last_message());
        let room = json!({"length": 4.5, "width": 3.5, "height": 2.6});
        match (
            body["tools"].is_array(),
            body["messages"].as_array().unwrap().len(),
            last.split_once("Result: "),
        ) {
            (true, 2, _) => Response::calls("wall_area", room),
            (true, 4, _) => Response::calls(
                "cans_needed",
                json!({"area": last.parse::<f64>().unwrap(), "coats": 2}),
            ),
            (true, ..) => Response::says(&format!("Buy {last} cans.")),
            (.., Some((_, result))) => Response::says(result),
            _ if request.body.contains("JSON object") => {
                Response::says(r#"{"length": 4.5, "width": 3.5, "height": 2.6, "coats": 2}"#)
            }
            _ => Response::says("About 5 cans."),
        }
    })
}

#[test]
fn a_new_scenario_checks_runs_in_three_lanes_and_has_trials() {
    let (own, model) = (Own::starter(), painter());
    own.passlight("check", &[]).expect(0, "\"description\": \"How many times it is painted.\"");
    let answers = json!([{"id": "bedroom", "answer": 9}, {"id": "hall", "answer": 46}, {"id": "cupboard", "answer": 2}]);
    assert_eq!(own.passlight("check", &["--json"]).json()["cases"], answers);

    let ran = own.run_on(&model, &[]);
    assert_eq!(
        json!(["bot", "correct", "scenario"].map(|field| ran.column(field))),
        json!([["plain", "workflow", "agent"], [false, true, true], ["mine", "mine", "mine"]])
    );
    // The mock always measures the bedroom.
    let trials = own.run_on(&model, &["--trials", "2", "--all-cases", "--bot", "agent"]).json();
    assert_eq!(
        json!([trials["summary"][0]["trials"], trials["summary"][0]["correct"]]),
        json!([6, 2])
    );
    assert!(!model.requests().iter().any(|request| request.body.contains("_right_answer")));

    own.replace("tools.py", "= 10", "= 20");
    own.passlight("new", &[]).expect(1, "is there already");
    assert_eq!(own.passlight("check", &["--json"]).json()["cases"][0]["answer"], 5);
}

#[test]
fn the_manuals_scenario_has_the_answers_and_the_fault_that_it_says() {
    let page = include_str!("../../docs/guide/build-a-scenario.md");
    let block = |language: &str| {
        page.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap()
    };
    let own = Own::with(block("toml"), block("python"));
    let answers = json!([{"id": "case-1", "answer": 17.0}, {"id": "case-2", "answer": 11.5}]);
    assert_eq!(own.passlight("check", &["--json"]).json()["cases"], answers);
    own.replace("scenario.toml", "tool = \"postage", "tool = \"postge");
    own.passlight("check", &[]).expect(1, block("text").trim_start_matches("error: postage"));
}

#[test]
fn an_agent_without_examples_shows_a_small_model_how_to_stop_and_no_other() {
    let own = Own::starter();
    tiny_model(&own.home);
    let first_call = |ran: Ran| own.home.on_run("show", &ran.only_run(), &["--step", "1/1"]).stdout;
    let lane = ["--bot", "agent", "--max-passes", "1"];
    let small = own.passlight("run", &[&lane[..], &["--model", "local:tiny", "--json"]].concat());
    assert!(first_call(small).contains("count_letters returned: 6"));
    assert!(!first_call(own.run_on(&painter(), &lane)).contains("count_letters"));
}

#[test]
fn a_local_model_fills_in_a_form_that_its_grammar_cannot_wholly_enforce() {
    let tags =
        "{ type = 'array', items = { enum = ['red', 'blue'] }, maxItems = 1, uniqueItems = true }";
    let own =
        Own::with(&format!("{LEAST}[structured]\nsystem = 'Pick one.'\nfields.tags = {tags}"), "");
    let run = own
        .passlight("run", &["--bot", "structured", "--model", "local:tiny", "--json"])
        .only_run();
    assert!(run["answer"].as_str().unwrap().starts_with("{\"tags\": ["), "{run}");
}

#[test]
fn every_bundled_scenario_can_be_copied_and_has_the_same_tools() {
    let (home, parent) = (Home::new(), tempfile::tempdir().unwrap());
    for scenario in passlight_engine::Scenario::bundled().unwrap() {
        let folder = parent.path().join(&scenario.id).display().to_string();
        home.passlight(&["new", &folder, "--from", &scenario.id]).expect(0, "Wrote");
        assert_eq!(
            home.passlight(&["check", &folder, "--json"]).expect(0, "").json()["tools"],
            json!(scenario.tool_specs())
        );
    }
    let copy = parent.path().join("bill").display().to_string();
    let run = home.passlight(&["run", &copy, "--bot", "program", "--json"]).only_run();
    assert_eq!(json!([run["scenario"], run["correct"]]), json!(["bill-2", true]));
}

#[test]
fn a_run_is_forked_from_its_snapshot_after_the_folder_has_changed_or_gone() {
    let (own, model) = (Own::starter(), painter());
    let run = own.run_on(&model, &["--bot", "agent"]).only_run();
    let fork = |home: &Home, more: &[&str]| {
        home.on_run("fork", &run, &[&["--step", "2/2"], more].concat())
    };
    own.replace("tools.py", "= 10", "= 20");
    assert_eq!(fork(&own.home, &[]).only_run()["answer"], "Buy 9 cans.");
    assert_eq!(fork(&own.home, &["--current-scenario"]).only_run()["answer"], "Buy 5 cans.");

    fs::remove_dir_all(&own.folder).unwrap();
    fork(&own.home, &["--current-scenario"]).expect(2, "is gone");
    let exported = own.home.passlight(&["export", run["id"].as_str().unwrap(), "-o", "-"]).stdout;
    assert!(!exported.contains(&own.folder));
    let elsewhere = Home::new();
    elsewhere.import(&exported);
    let own_model = ["--model", "openai:m", "--base-url", &model.url];
    let forked = fork(&elsewhere, &own_model).only_run();
    assert_eq!(json!([forked["answer"], forked["correct"]]), json!(["Buy 9 cans.", true]));
    elsewhere
        .passlight(&["new", &own.folder, "--from", run["id"].as_str().unwrap()])
        .expect(0, "Wrote");
    assert_eq!(own.passlight("check", &["--json"]).json()["cases"][0]["answer"], 9);
}

#[test]
fn a_snapshot_is_kept_once_masked_on_export_and_deleted_with_its_last_run() {
    let own = Own::with(LEAST, "KEY = 'sk-0123456789abcdefghijklmn'");
    let runs = own.run_on(&Loopback::always(Response::says("Hi")), &[]).runs();
    let [first, second] = [0, 1].map(|lane| runs[lane]["id"].as_str().unwrap());
    let masked = own.home.passlight(&["export", second, "-o", "-", "--mask"]).stdout;
    assert!(masked.contains("KEY = '[key 1]'") && !masked.contains("sk-0123"));
    let elsewhere = Home::new();
    let imported = elsewhere.import(&masked);
    elsewhere
        .passlight(&["export", imported["id"].as_str().unwrap(), "--format", "python", "-o", "-"])
        .expect(0, "Use tools.");

    let count = || -> u32 {
        let db = rusqlite::Connection::open(own.home.database()).unwrap();
        db.query_row("SELECT count(*) FROM snapshots", [], |row| row.get(0)).unwrap()
    };
    for (run, left) in [(first, 1), (second, 0)] {
        assert_eq!(count(), 1);
        own.home.passlight(&["delete", run]).expect(0, "");
        assert_eq!(count(), left);
    }
}

#[test]
fn a_function_gets_its_own_types_and_starts_afresh() {
    let own = Own::with(
        LEAST,
        r#"
from dataclasses import dataclass
from typing import Literal, Optional

SEEN = []

@dataclass
class Item:
    name: str
    count: int = 1

def order(items: list[Item], by_day: dict[str, Item], rate: float, size: Literal["s", "m"] = "s", gift: Optional[Item] = None) -> Item:
    SEEN.append(1)
    print("seen", len(SEEN))
    return Item(f"{items[0].name} {rate!r} {size} {gift}", items[0].count + by_day["mon"].count)

if __name__ == "__main__":
    raise ValueError("only as a program")
"#,
    );
    let name = "\"); tea \\ \n\u{0} 🫖";
    let arguments = json!({"items": [{"name": name, "count": 2.0}], "by_day": {"mon": {"name": "jam"}}, "rate": 3, "gift": null});
    let tried = own.tried("order", arguments.clone());
    assert_eq!(
        tried["result"],
        json!({"name": format!("{name} 3.0 s None"), "count": 3}),
        "{tried}"
    );

    let call = || Response::calls("order", arguments.clone());
    let model = Loopback::in_order(vec![
        call(),
        call(),
        Response::calls("order", json!({"rate": "high"})),
        Response::says("Done."),
    ]);
    let run = own.run_on(&model, &["--bot", "agent"]).only_run();
    assert_eq!(own.home.show(&run).to_string().matches("does not see:\\nseen 1").count(), 2);
    assert!(model.requests()[3].last_message().contains("\"high\" is not of type \"number\""));
    assert_eq!(run["correct"], Value::Null);
}

#[test]
fn a_function_that_fails_or_runs_away_fails_only_its_call() {
    let own = Own::with(
        LEAST,
        "def divide() -> float:\n    return 1 / 0\ndef spin():\n    while True: pass\ndef hoard():\n    return [0] * 10**9\ndef odd():\n    return {1}\n",
    );
    for (tool, words) in [
        ("divide", "ZeroDivisionError: division by zero (tools.py, line 2)"),
        ("spin", "TimeoutError"),
        ("hoard", "MemoryError"),
        ("odd", "the result cannot be used"),
    ] {
        own.passlight("try", &[tool]).expect(1, words);
    }
    own.passlight("try", &["divde"]).expect(2, "Did you mean \"divide\"?");
}

#[test]
fn faults_that_only_running_finds_have_their_lines_too() {
    let own = Own::starter();
    own.replace("tools.py", "import math", "import requests");
    own.passlight("check", &[])
        .expect(1, "tools.py:6: ModuleNotFoundError")
        .expect(1, "no other packages");
    own.run_on(&painter(), &[]).expect(1, "tools.py:6");

    own.replace("tools.py", "import requests", "import math");
    own.replace("scenario.toml", "coats = 3", "coats = 0");
    own.passlight("check", &[])
        .expect(1, "tools.py:31: The right answer of the case hall cannot be computed: ValueError");
    let run = own.run_on(&painter(), &["--bot", "plain", "--case", "hall"]).only_run();
    assert_eq!(run["correct"], Value::Null);
    own.home.passlight(&["show", run["id"].as_str().unwrap()]).expect(0, "cannot be computed");
}

#[test]
#[cfg(unix)]
fn a_scenario_reads_its_data_folder_and_nothing_else() {
    let python = "from pathlib import Path\ndef read(path: str):\n    with open(path) as file:\n        return file.read() + Path(path).read_text()\ndef write():\n    open('data/a.txt', 'w')\n";
    let own = Own::with(LEAST, python);
    own.write("data/a.txt", "\u{feff}tea");
    own.write("../outside.txt", "private");
    assert_eq!(own.tried("read", json!({"path": "data/a.txt"}))["result"], "teatea");
    for path in [
        "../outside.txt",
        "data/../../outside.txt",
        "scenario.toml",
        own.path("../outside.txt").to_str().unwrap(),
    ] {
        assert!(
            own.tried("read", json!({"path": path}))["error"]
                .as_str()
                .unwrap()
                .contains("FileNotFoundError")
        );
    }
    own.passlight("try", &["write"]).expect(1, "PermissionError");

    for (link, target) in
        [("data/link.txt", "../outside.txt"), ("workspaces", ".."), ("tools.py", "../outside.txt")]
    {
        fs::remove_file(own.path(link)).ok();
        std::os::unix::fs::symlink(own.path(target), own.path(link)).unwrap();
        own.passlight("check", &[])
            .expect(1, &format!("{link}: It cannot be read: it is outside the folder"));
        fs::remove_file(own.path(link)).unwrap();
    }
}

#[test]
fn a_marked_function_waits_for_approval_and_other_bots_use_functions_too() {
    let toml = format!(
        "needs_approval = ['double']\n{LEAST}facts = {{ n = 21 }}\nanswer = 42\n[code]\nsystem = ''\n[program]\nfunction = 'double'"
    );
    let own = Own::with(&toml, "def double(n: int) -> int:\n    return 2 * n");
    for (more, told) in [(&["--bot", "agent"][..], "denied"), (&["--bot", "agent", "--yes"], "42")]
    {
        let model = Loopback::in_order(vec![
            Response::calls("double", json!({"n": 21})),
            Response::says("42"),
        ]);
        own.run_on(&model, more).expect(0, "finished");
        assert!(model.requests()[1].last_message().contains(told));
    }
    let model = crate::code::writing(&["print(double(double(3)))"]);
    own.run_on(&model, &["--bot", "code", "--yes"]).expect(0, "finished");
    assert_eq!(model.requests()[1].last_message(), "Output:\n12");
    assert_eq!(
        own.passlight("run", &["--bot", "program", "--yes", "--json"]).only_run()["correct"],
        true
    );
}

#[test]
fn cases_come_from_a_spreadsheet_and_a_pack_carries_the_scenario() {
    let own = Own::starter();
    own.write(
        "../cases.csv",
        "\u{feff}Rooms;;;\r\nPrompt;Length (m);Width;Height\r\nA study?;2,5;3;2\r\n",
    );
    own.passlight("cases", &[own.path("../cases.csv").to_str().unwrap()])
        .expect(0, "Cases added: 1");
    assert_eq!(
        own.passlight("check", &["--json"]).json()["cases"][3],
        json!({"id": "row-1", "answer": 3})
    );

    let (stick, learner) = (own.path("../stick").display().to_string(), Home::new());
    own.home.passlight(&["pack", "write", &stick, "--no-model"]).expect(0, "");
    for copied in [json!(["Paint a room"]), json!([])] {
        assert_eq!(
            learner.passlight(&["pack", "load", &stick, "--json"]).json()["scenarios"],
            copied
        );
    }
    fs::remove_dir_all(stick).unwrap();
    assert_eq!(learner.passlight(&["check", "mine", "--json"]).json()["cases"][3]["answer"], 3);
}
