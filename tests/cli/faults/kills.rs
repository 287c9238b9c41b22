//! The process is killed at random moments. Whatever the moment, the same must hold.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rusqlite::Connection;
use serde_json::json;

use super::{endless_model, results_in};
use crate::{Home, wait_until};

fn dice() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

fn start(command: &mut Command) -> Child {
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn kill_after(mut child: Child, delay: Duration) {
    std::thread::sleep(delay);
    child.kill().unwrap();
    child.wait().unwrap();
}

/// The span from which the moments are drawn.
fn time_of(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

#[test]
fn a_killed_run_is_interrupted_and_has_every_step_that_the_model_saw() {
    let (home, mut dice) = (Home::new(), dice());
    for round in 1..=10 {
        let server = endless_model();
        let arguments = ["bill", "--bot", "agent", "--max-passes", "10000"];
        let child = start(&mut home.run_on(&server, &arguments));
        wait_until(|| !server.requests().is_empty());
        kill_after(child, Duration::from_micros(dice.random_range(0..100_000)));

        let runs = home.all_runs(&[]);
        assert_eq!((runs.len(), &runs[0]["status"]), (round, &json!("interrupted")));
        home.assert_whole();
        // A call is committed before it is sent, and so is each result that it holds.
        let (shown, requests) = (home.show(&runs[0]), server.requests());
        let steps = shown["steps"].as_array().unwrap();
        let calls = steps.iter().filter(|step| step["kind"] == "model").count();
        assert!((requests.len()..=requests.len() + 2).contains(&calls), "{calls} calls");
        let mut results = steps.iter().filter(|step| step["kind"] == "tool");
        for sent in 1..=results_in(requests.last().unwrap()) {
            assert_eq!(results.next().unwrap()["output"].as_f64(), Some(sent as f64));
        }
    }
}

#[test]
fn a_killed_import_leaves_whole_runs_and_importing_again_adds_the_rest() {
    const LOGS: usize = 2500;
    let (source, mut dice) = (Home::new(), dice());
    let file = source.write_logs("Brest", LOGS);
    let whole_time = time_of(|| _ = source.passlight(&["import", &file]).expect(0, ""));

    for _ in 0..4 {
        let home = Home::new();
        let child = start(&mut home.command(&["import", &file]));
        kill_after(child, whole_time.mul_f64(dice.random()));

        let kept = home.all_runs(&[]);
        home.assert_whole();
        assert_eq!(home.all_runs(&["--search", "noon"]).len(), kept.len());
        for run in kept.first().into_iter().chain(kept.last()) {
            assert_eq!(home.show(run), source.show(run));
        }
        let again = home.passlight(&["import", &file, "--json"]).json();
        assert_eq!(again["files"][0]["added"], LOGS - kept.len());
        assert_eq!(home.all_runs(&[]).len(), LOGS);
    }
}

/// A library as the first schema had it, with the runs of `source`.
fn write_first_schema(home: &Home, source: &Home) {
    let db = Connection::open(home.database()).unwrap();
    db.execute_batch(include_str!("../../../src-tauri/crates/trace/src/store/migrations/1.sql"))
        .unwrap();
    db.execute("ATTACH ? AS new", [source.database().to_str()]).unwrap();
    db.execute_batch(
        "INSERT INTO comparisons SELECT key, id, title, created_at, origin FROM new.comparisons;
         INSERT INTO runs SELECT key, id, comparison, setup, totals, outcome FROM new.runs;
         INSERT INTO events SELECT run, seq, path, at, body FROM new.events;
         INSERT INTO blobs SELECT run, hash, previous, body FROM new.blobs;
         PRAGMA main.user_version = 1; PRAGMA main.journal_mode = WAL;",
    )
    .unwrap();
}

#[test]
fn a_killed_migration_loses_nothing_and_leaves_a_backup_of_the_old_version() {
    let (source, old, mut dice) = (Home::new(), Home::new(), dice());
    source.passlight(&["import", &source.write_logs("Cork", 1500)]).expect(0, "");
    let runs = source.all_runs(&[]);
    write_first_schema(&old, &source);
    let copy_of_old = || {
        let home = Home::new();
        std::fs::copy(old.database(), home.database()).unwrap();
        home
    };
    let timed = copy_of_old();
    let whole_time = time_of(|| _ = timed.passlight(&["list"]).expect(0, ""));

    for _ in 0..10 {
        let home = copy_of_old();
        kill_after(start(&mut home.command(&["list"])), whole_time.mul_f64(dice.random()));

        assert_eq!(home.all_runs(&[]), runs);
        assert_eq!(home.show(&runs[0]), source.show(&runs[0]));
        home.assert_whole();
        let backup = Connection::open(home.0.path().join("passlight-backup-1.db")).unwrap();
        let facts = "SELECT user_version, (SELECT count(*) FROM runs) FROM pragma_user_version";
        assert_eq!(backup.query_row(facts, [], |row| row.try_into()), Ok((1, 1500)));
    }
}
