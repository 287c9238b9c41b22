//! Runs the real `passlight` binary.
#![allow(clippy::unwrap_used)]

mod local_model;
#[path = "../support/loopback.rs"]
mod loopback;
mod run;
mod serve;

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A new data folder.
struct Home(TempDir);

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_passlight"));
        command.args(arguments).env("PASSLIGHT_HOME", self.0.path());
        command.env_remove("OPENAI_API_KEY").env_remove("OPENAI_BASE_URL");
        command
    }

    fn passlight(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    fn show(&self, run: &Value) -> Value {
        self.passlight(&["show", &run["id"].as_str().unwrap()[..8], "--json"]).json()
    }
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }

    fn runs(&self) -> Vec<Value> {
        self.json()["runs"].as_array().unwrap().clone()
    }

    /// One field of every run.
    fn column(&self, field: &str) -> Value {
        self.runs().iter().map(|run| run[field].clone()).collect()
    }
}

fn wait_until(is_so: impl Fn() -> bool) {
    for _ in 0..6000 {
        if is_so() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("it never happened");
}
