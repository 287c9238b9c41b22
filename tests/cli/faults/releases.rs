//! What a release has stored opens whole in every later one. The fixtures are never made again.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Home;
use crate::loopback::stopped_server;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/fixtures/format-1").join(name)
}

/// Each has a `command`, what that `printed` in the release, and whether the export holds it too.
fn answers() -> Vec<Value> {
    let lines = fs::read_to_string(fixture("answers.jsonl")).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

impl Home {
    fn of_format_1() -> Self {
        let home = Self::new();
        for file in fs::read_dir(fixture("home")).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), home.0.path().join(file.file_name())).unwrap();
        }
        home
    }

    fn assert_answers(&self, answers: &[Value]) {
        assert!(answers.len() > 20);
        for answer in answers {
            let command = answer["command"].as_str().unwrap();
            let arguments = Vec::from_iter(command.split(' ').chain(["--json"]));
            let printed = self.passlight(&arguments).expect(0, "").json();
            assert_holds(&printed, &answer["printed"], command);
        }
    }
}

/// A later version may add fields.
fn assert_holds(new: &Value, old: &Value, place: &str) {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().for_each(|(name, old)| {
            let place = format!("{place} / {name}");
            assert_holds(new.get(name).unwrap_or_else(|| panic!("{place} is gone")), old, &place);
        }),
        (Value::Array(new), Value::Array(old)) => {
            assert_eq!(new.len(), old.len(), "{place}");
            new.iter().zip(old).for_each(|(new, old)| assert_holds(new, old, place));
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

#[test]
fn a_data_folder_of_format_1_opens_whole() {
    let home = Home::of_format_1();
    home.assert_answers(&answers());
    home.assert_whole();
}

#[test]
fn an_export_of_format_1_opens_whole() {
    let home = Home::new();
    home.passlight(&["import", fixture("runs.passlight").to_str().unwrap()]).expect(0, "");
    let exported = answers().into_iter().filter(|answer| answer["is_exported"] == true);
    home.assert_answers(&Vec::from_iter(exported));
    home.assert_whole();
}

#[test]
fn a_run_of_format_1_still_replays_and_its_trace_is_known_again() {
    let home = Home::of_format_1();
    let before = home.all_runs(&[]);
    let again = home.passlight(&["import", fixture("trace.json").to_str().unwrap(), "--json"]);
    assert_eq!(again.json()["files"][0]["unchanged"], 1);

    let is_first_agent = |run: &&Value| run["bot"] == "agent" && run["model"] == "openai:mock";
    let agent = before.iter().rfind(is_first_agent).unwrap();
    let fork = home.on_run("resume", agent, &["--base-url", &stopped_server()]).only_run();
    assert_eq!((&fork["answer"], &fork["model_calls"]), (&agent["answer"], &agent["model_calls"]));
    assert!(fork["replayed_steps"].as_u64() >= agent["model_calls"].as_u64());
}
