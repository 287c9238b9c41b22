//! Older and newer ways in which coding agents and evaluations write their logs.

use passlight_trace::Author;
use serde_json::{Value, json};

use crate::{Library, START, lines};

fn said(role: &str, words: &str) -> Value {
    json!({"role": role, "content": words})
}

fn authors(library: &Library, path: &str) -> Vec<Author> {
    let call = library.0.model_call(&library.run().id, &path.into()).unwrap();
    call.messages.iter().map(|message| message.author).collect()
}

#[test]
fn an_older_inspect_log_has_steps_and_a_tools_events_inside_its_own() {
    let model = |reply: &str| json!({"event": "model", "model": "m", "input": [said("user", "Tide?")], "output": {"choices": [{"message": said("assistant", reply)}]}});
    let events = json!([
        {"event": "info", "data": "at the harbour"},
        {"event": "step", "action": "begin", "name": "solver"},
        model("I call ask()."),
        {"event": "tool", "id": "c1", "function": "ask", "arguments": {}, "result": "noon", "events": [model("noon")]},
        {"event": "step", "action": "end", "name": "solver"},
        {"event": "score", "score": {"value": "C"}},
    ]);
    let library =
        Library::of(json!({"eval": {}, "plan": {}, "samples": [{"id": 1, "events": events}]}));
    let story = ["1/1 m: I call ask().", "1/2 ask {} = 'noon'", "1/2/1/1 m: noon", "2 score: C"];
    assert_eq!(library.story(), story);
    assert!(library.raw("").contains("at the harbour"));
}

#[test]
fn atif_sends_its_system_and_user_steps_to_the_next_call() {
    let step = |source: &str, words: &str| json!({"source": source, "message": words});
    let steps = [step("system", "Be brief."), step("user", "Tide?"), step("agent", "Noon.")];
    let library = Library::of(json!({"schema_version": "ATIF-v1.4", "steps": steps}));
    assert_eq!(library.stack("1/1"), ["system: Be brief.", "user: Tide?"]);
}

#[test]
fn a_newer_swe_agent_log_has_each_request_as_it_was_sent() {
    let observed =
        |words: &str| json!({"role": "user", "content": words, "message_type": "observation"});
    let first = [said("system", "Be brief."), observed("Fix it.")];
    let second = [&first[..], &[said("assistant", "Look."), observed("(left out)")]].concat();
    let trajectory = json!([
        {"response": "Look.", "action": "ls", "observation": "a.py", "query": first},
        {"response": "Done.", "action": "", "observation": "", "query": second},
    ]);
    let library = Library::of(json!({"trajectory": trajectory, "history": first}));
    assert_eq!(
        library.story(),
        [
            "1/1 unknown model: Look.",
            "1/2 ls {'command':'ls'} = 'a.py'",
            "2/1 unknown model: Done."
        ]
    );
    assert_eq!(library.stack("2/1")[3], "user: (left out)");
    assert_eq!(authors(&library, "2/1"), [Author::Host, Author::You, Author::Model, Author::Tool]);
}

#[test]
fn mini_swe_agent_times_a_call_by_its_lines() {
    let at = |second: u64, role: &str| json!({"role": role, "content": "Hi", "extra": {"timestamp": START + second}});
    let messages = [at(0, "user"), at(2, "assistant")];
    let run = Library::of(json!({"trajectory_format": "mini", "messages": messages})).run();
    assert_eq!(run.totals.working_ms, 2000.0);
    assert!(run.outcome.notes.concat().contains("time between log entries"));
}

#[test]
fn what_claude_code_says_in_the_users_seat_is_the_hosts() {
    let line = |id: &str, message: Value, is_meta: bool| json!({"uuid": id, "sessionId": "s", "type": message["role"], "message": message, "isMeta": is_meta});
    let library = Library::of(lines(&[
        line("1", said("user", "Tide?"), false),
        line("2", said("user", "A reminder."), true),
        line("3", said("user", "<local-command-stdout>ok"), false),
        line("4", said("assistant", "Noon."), false),
    ]));
    assert_eq!(library.run().setup.prompt, "Tide?");
    assert_eq!(authors(&library, "1/1"), [Author::You, Author::Host, Author::Host]);
}

fn codex(kind: &str, payload: Value) -> Value {
    json!({"timestamp": START, "type": kind, "payload": payload})
}

fn codex_says(role: &str, words: &str) -> Value {
    codex("response_item", json!({"type": "message", "role": role, "content": words}))
}

#[test]
fn codex_may_give_an_exit_code_as_json_and_keeps_a_line_that_is_unknown() {
    let output = json!({"output": "No such port", "metadata": {"exit_code": 1}}).to_string();
    let library = Library::of(lines(&[
        codex_says("user", "Tide?"),
        codex("weather_report", json!({"sky": "overcast"})),
        codex("response_item", json!({"type": "function_call", "call_id": "c1", "name": "shell"})),
        codex(
            "response_item",
            json!({"type": "function_call_output", "call_id": "c1", "output": output}),
        ),
    ]));
    assert!(library.story()[1].starts_with("1/2 shell {} fails:"), "{:?}", library.story());
    assert!(library.raw("1/1").contains("overcast"));
}

#[test]
fn a_codex_fork_tells_its_own_turns_from_its_parents_by_the_time_in_their_ids() {
    let minted = |millisecond: u32| format!("0197{millisecond:04x}-0000-7000-8000-000000000000");
    let heading = |id, parent| {
        codex(
            "session_meta",
            json!({"id": minted(id), "forked_from_id": parent, "base_instructions": {"text": "Be brief."}}),
        )
    };
    let turn = |id| codex("turn_context", json!({"turn_id": minted(id), "model": "m"}));
    let library = Library::of(lines(&[
        heading(5, json!(minted(1))),
        heading(1, Value::Null),
        turn(2),
        codex_says("user", "Tide?"),
        codex_says("assistant", "Noon."),
        turn(6),
        codex_says("user", "And wind?"),
        codex_says("assistant", "Calm."),
    ]));
    assert_eq!(library.story(), ["1/1 m: Calm."]);
    let sent = ["system: Be brief.", "user: Tide?", "assistant: Noon.", "user: And wind?"];
    assert_eq!(library.stack("1/1"), sent);
}
