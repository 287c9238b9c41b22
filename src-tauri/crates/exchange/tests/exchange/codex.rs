//! Codex's logs after a fork, a rollback or a compaction.

use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

use crate::{Library, lines};

fn at(second: u32, kind: &str, payload: Value) -> Value {
    json!({"timestamp": format!("2026-05-04T09:00:{second:02}Z"), "type": kind, "payload": payload})
}

fn message(role: &str, text: &str) -> Value {
    json!({"type": "message", "role": role, "content": [{"type": "input_text", "text": text}]})
}

/// Its call takes 100 tokens, after which the running total is `total`.
fn turn(second: u32, words: &str, total: u32) -> Vec<Value> {
    let usage = |input: u32| json!({"input_tokens": input, "output_tokens": input / 10});
    let info = json!({"total_token_usage": usage(total), "last_token_usage": usage(100)});
    vec![
        at(second, "response_item", message("user", words)),
        at(second, "response_item", message("assistant", "Yes.")),
        at(second, "event_msg", json!({"type": "token_count", "info": info})),
    ]
}

fn session(heading: Value, parts: &[Vec<Value>]) -> String {
    lines(&[vec![at(0, "session_meta", heading)], parts.concat()].concat())
}

#[test]
fn a_fork_counts_only_its_own_calls_and_is_sent_its_parents_history() {
    let parts = [turn(0, "Ferry?", 100), turn(0, "Today?", 200), turn(9, "Bikes?", 300)];
    let library = Library::of(session(json!({"id": "b", "forked_from_id": "a"}), &parts));
    assert_eq!((library.counts(), library.last_stack().len()), (json!([1, 0, 100, 10]), 5));
    assert_eq!(Library::of(session(json!({"id": "b"}), &parts)).counts(), json!([3, 0, 300, 30]));
}

#[test]
fn a_running_total_that_is_inherited_or_reset_is_not_the_runs() {
    let parts = [turn(1, "Ferry?", 70_000), turn(2, "Today?", 100)];
    assert_eq!(Library::of(session(json!({"id": "b"}), &parts)).counts(), json!([2, 0, 200, 20]));
}

#[test]
fn what_was_rolled_back_or_compacted_away_is_not_sent() {
    let rollback = at(3, "event_msg", json!({"type": "thread_rolled_back", "num_turns": 1}));
    let history =
        json!({"message": "", "replacement_history": [message("user", "In short: ferries.")]});
    for (change, sent) in [
        (rollback, vec!["user: Ferry?", "assistant: Yes.", "user: Bikes?"]),
        (at(3, "compacted", history), vec!["user: In short: ferries.", "user: Bikes?"]),
    ] {
        let parts =
            [turn(1, "Ferry?", 100), turn(2, "Today?", 200), vec![change], turn(4, "Bikes?", 300)];
        assert_eq!(Library::of(session(json!({"id": "b"}), &parts)).last_stack(), sent);
    }
}

#[test]
fn a_log_that_is_compressed_with_zstd_is_the_same_run() {
    let log = session(json!({"id": "b"}), &[turn(1, "Ferry?", 100)]);
    let report =
        Library::of(&log).import(&compress_to_vec(log.as_bytes(), CompressionLevel::Fastest));
    assert_eq!(report.runs[0].change, passlight_exchange::Change::Unchanged);
}
