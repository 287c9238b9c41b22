//! Runs the real `passlight` binary.
#![allow(clippy::unwrap_used)]

mod bill;
mod code;
mod continuation;
mod conversations;
mod definitions;
mod examples;
mod exports;
mod fallbacks;
mod faults;
mod fix_bug;
mod forks;
mod gguf;
mod hub;
mod imports;
mod keys;
mod lanes;
mod lessons;
mod live;
mod local_model;
#[path = "../support/loopback.rs"]
mod loopback;
mod mcp;
mod own;
mod packs;
mod pauses;
mod planner;
mod providers;
mod questions;
mod real;
mod receiver;
mod replay;
mod run;
mod samples;
mod scripts;
mod secrets;
mod serve;
mod servers;
mod states;
mod trials;
mod trust;
mod verdicts;
mod wire;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use passlight_net::PRESETS;
use serde_json::Value;
use tempfile::TempDir;

use self::loopback::{Loopback, stopped_server};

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
        // No test may reach a real provider or keyring.
        for preset in &PRESETS {
            preset.key_variable.map(|variable| command.env_remove(variable));
            preset.url_variable.map(|variable| command.env(variable, stopped_server()));
        }
        for service in ["WEATHER", "WIKIPEDIA", "TAVILY"] {
            command.env(format!("PASSLIGHT_{service}_URL"), stopped_server());
        }
        command.env_remove("TAVILY_API_KEY").env("PASSLIGHT_KEYRING", "off");
        // A test that forgot to name a model would fetch the default one, which is 3.4 GB.
        command.env("HF_HUB_OFFLINE", "1");
        command
    }

    /// With an empty cache inside the data folder, and a mock for a hub.
    fn with_own_hub(&self, url: &str, arguments: &[&str]) -> Command {
        let mut command = self.command(arguments);
        for empty_folder in ["HOME", "XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE"] {
            command.env(empty_folder, self.0.path());
        }
        command.env("HF_ENDPOINT", url).env_remove("HF_HUB_OFFLINE").env_remove("HF_TOKEN");
        command
    }

    /// Runs a scenario on a mock model, with `--json`.
    fn run_on(&self, server: &Loopback, arguments: &[&str]) -> Command {
        self.command(
            &[&["run", "--json", "--model", "openai:m", "--base-url", &server.url], arguments]
                .concat(),
        )
    }

    fn passlight(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Imports it from stdin, and returns its one run.
    #[track_caller]
    fn import(&self, trace: &impl ToString) -> Value {
        Ran::with_input(&mut self.command(&["import", "-", "--json"]), &trace.to_string())
            .only_run()
    }

    fn show(&self, run: &Value) -> Value {
        self.passlight(&["show", &run["id"].as_str().unwrap()[..8], "--json"]).json()
    }

    /// Runs a command such as `fork` on a saved run, with `--json`.
    fn on_run(&self, command: &str, run: &Value, more: &[&str]) -> Ran {
        self.passlight(&[&[command, run["id"].as_str().unwrap(), "--json"], more].concat())
    }

    /// The source of each model call, tool call and cell, such as `1/2 replayed`.
    fn sources(&self, run: &Value) -> Vec<String> {
        let shown = self.show(run);
        let effects =
            shown["steps"].as_array().unwrap().iter().filter(|step| step["kind"] != "group");
        effects
            .map(|step| format!("{} {}", step["path"], step["source"]).replace('"', ""))
            .collect()
    }

    fn model_steps(&self, run: &Value) -> Vec<Value> {
        let mut steps = self.show(run)["steps"].as_array().unwrap().clone();
        steps.retain(|step| step["kind"] == "model");
        steps
    }

    /// The contents of every file in the data folder, and of all that the database has compressed.
    fn all_that_is_stored(&self) -> String {
        let mut stored = contents(self.0.path());
        if self.database().exists() {
            let db = rusqlite::Connection::open(self.database()).unwrap();
            let packed =
                "SELECT body FROM (SELECT body FROM events UNION ALL SELECT body FROM blobs
                UNION ALL SELECT state FROM imports) WHERE typeof(body) = 'blob'";
            for bytes in
                db.prepare(packed).unwrap().query_map([], |row| row.get::<_, Vec<u8>>(0)).unwrap()
            {
                stored +=
                    &std::io::read_to_string(flate2::read::ZlibDecoder::new(&*bytes.unwrap()))
                        .unwrap();
            }
        }
        stored
    }

    fn database(&self) -> std::path::PathBuf {
        self.0.path().join("passlight.db")
    }
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        Self::from(command.output().unwrap())
    }

    fn with_input(command: &mut Command, input: &str) -> Self {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        Self::from(child.wait_with_output().unwrap())
    }

    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Checks the exit status, and that it said these words on stdout or stderr.
    #[track_caller]
    fn expect(&self, status: i32, words: &str) -> &Self {
        let said = [&*self.stdout, &self.stderr].concat();
        assert!(self.status == status && said.contains(words), "{}: {said}", self.status);
        self
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }

    fn runs(&self) -> Vec<Value> {
        self.json()["runs"].as_array().unwrap().clone()
    }

    /// Of a command that has succeeded.
    #[track_caller]
    fn only_run(&self) -> Value {
        self.expect(0, "").runs().remove(0)
    }

    /// One field of every run.
    fn column(&self, field: &str) -> Value {
        self.runs().iter().map(|run| run[field].clone()).collect()
    }
}

fn contents(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| contents(&entry.unwrap().path())).collect(),
        Err(_) => String::from_utf8_lossy(&std::fs::read(path).unwrap()).into(),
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
