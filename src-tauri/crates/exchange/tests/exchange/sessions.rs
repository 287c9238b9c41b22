//! Claude Code's logs as people really have them: rewound, interrupted, torn and in several files.

use std::fs;

use passlight_exchange::{Change, Companions, Importer};
use passlight_trace::Annotation;
use serde_json::{Value, json};

use crate::{Library, Unwatched, lines};

/// Parent 0 is none.
fn line(number: u32, parent: u32, message: Value) -> Value {
    json!({
        "type": message["role"], "uuid": number.to_string(), "sessionId": "ferry",
        "parentUuid": (parent > 0).then(|| parent.to_string()),
        "timestamp": format!("2026-05-04T09:00:{number:02}Z"), "message": message,
    })
}

fn user(number: u32, parent: u32, content: impl Into<Value>) -> Value {
    line(number, parent, json!({"role": "user", "content": content.into()}))
}

fn reply(number: u32, parent: u32, block: Value) -> Value {
    let usage = json!({"input_tokens": 10, "output_tokens": 1});
    let id = format!("reply-{number}");
    line(
        number,
        parent,
        json!({"role": "assistant", "id": id, "model": "m", "content": [block], "usage": usage}),
    )
}

fn says(number: u32, parent: u32, text: &str) -> Value {
    reply(number, parent, json!({"type": "text", "text": text}))
}

fn calls(number: u32, parent: u32, tool: &str) -> Value {
    reply(number, parent, json!({"type": "tool_use", "id": tool, "name": tool, "input": {}}))
}

fn result(number: u32, parent: u32, tool: &str) -> Value {
    user(number, parent, json!([{"type": "tool_result", "tool_use_id": tool, "content": "done"}]))
}

impl Library {
    pub fn last_stack(&self) -> Vec<String> {
        self.stack(self.steps().iter().rfind(|step| step.reply.is_some()).unwrap().path.as_str())
    }
}

#[test]
fn a_branch_that_was_rewound_is_paid_for_and_not_sent_again() {
    let library = Library::of(lines(&[
        user(1, 0, "Ferry?"),
        says(2, 1, "To where?"),
        user(3, 2, "Calais"),
        says(4, 3, "At six."),
        user(5, 2, "Dover"),
        says(6, 5, "At nine."),
    ]));
    assert_eq!(library.last_stack(), ["user: Ferry?", "assistant: To where?", "user: Dover"]);
    assert_eq!(library.counts(), json!([3, 0, 30, 3]));

    let from_the_top =
        [user(1, 0, "Ferry?"), says(2, 1, "No."), user(3, 0, "Train?"), says(4, 3, "Yes.")];
    assert_eq!(Library::of(lines(&from_the_top)).last_stack(), ["user: Train?"]);
}

#[test]
fn the_results_of_parallel_calls_are_no_branches() {
    let mut second = calls(3, 2, "fares");
    second["message"]["id"] = "reply-2".into();
    let log = [
        user(1, 0, "Ferry?"),
        calls(2, 1, "times"),
        second,
        result(4, 2, "times"),
        result(5, 3, "fares"),
        says(6, 4, "At six."),
    ];
    assert_eq!(
        Library::of(lines(&log)).last_stack(),
        ["user: Ferry?", "assistant:", "tool: done", "tool: done"]
    );
}

#[test]
fn what_is_typed_in_the_middle_of_a_turn_is_sent_once_unless_it_is_taken_back() {
    let queue = |operation: &str| json!({"type": "queue-operation", "operation": operation});
    let mut typed = queue("enqueue");
    typed["content"] = "With a bike".into();
    let attached = json!({"type": "attachment", "uuid": "4", "parentUuid": "3", "attachment": {"type": "queued_command", "prompt": "With a bike"}});
    for (between, parent, times) in [
        (vec![queue("remove")], 3, 1),
        (vec![attached.clone()], 4, 1),
        (vec![queue("remove"), attached], 4, 1),
        (vec![queue("dequeue"), user(4, 3, "With a bike")], 4, 1),
        (vec![queue("popAll")], 3, 0),
    ] {
        let start =
            vec![user(1, 0, "Ferry?"), calls(2, 1, "times"), typed.clone(), result(3, 2, "times")];
        let stack =
            Library::of(lines(&[start, between, vec![says(5, parent, "At six.")]].concat()))
                .last_stack();
        assert_eq!(stack[2..], [vec!["tool: done"], vec!["user: With a bike"; times]].concat());
    }
}

#[test]
fn a_sub_agents_file_belongs_to_its_call_and_updates_a_run_that_has_notes() {
    let folder = tempfile::tempdir().unwrap();
    let (log, agents) = (folder.path().join("ferry.jsonl"), folder.path().join("ferry/subagents"));
    let main = lines(&[
        user(1, 0, "Ferry?"),
        calls(2, 1, "Agent"),
        result(8, 2, "Agent"),
        says(9, 8, "At six."),
    ]);
    fs::create_dir_all(&agents).unwrap();
    let own =
        [user(3, 0, "Find one"), calls(4, 3, "times"), result(5, 4, "times"), says(6, 5, "Six")];
    fs::write(agents.join("agent-7.jsonl"), lines(&own)).unwrap();
    fs::write(agents.join("agent-7.meta.json"), r#"{"toolUseId": "Agent"}"#).unwrap();

    let library = Library::of(&main);
    let note = Annotation { path: "2/1".into(), text: "Too early".into() };
    library.0.annotate(&library.run().id, &note).unwrap();
    let companions = Companions::default().of(&log);
    let report = Importer::new(&library.0).import(None, main.as_bytes(), &companions, &Unwatched);
    assert_eq!((report.runs[0].change, library.runs().len()), (Change::Updated, 1));
    assert_eq!(
        (library.counts(), library.stack("1/2/1/1")),
        (json!([4, 2, 40, 4]), vec!["user: Find one".into()])
    );
    assert_eq!(library.0.annotations(&library.run().id).unwrap(), [note]);
    assert_eq!(
        (library.add(main), library.counts()),
        (vec![Change::Unchanged], json!([4, 2, 40, 4]))
    );
}

#[test]
fn a_line_that_is_torn_anywhere_costs_only_that_line() {
    let (before, after) = (
        lines(&[user(1, 0, "Ferry?"), calls(2, 1, "times")]),
        lines(&[result(3, 2, "times"), says(4, 3, "At six.")]),
    );
    let torn = json!({"type": "progress", "data": [1.5, true, {"text": "é\n"}]}).to_string();
    for cut in 1..torn.len() {
        let library = Library::new();
        let report = library.import(
            &[before.as_bytes(), &torn.as_bytes()[..cut], b"\n", after.as_bytes()].concat(),
        );
        let warning = "Damaged lines were left out: 1 in all, the first on line 3.";
        assert_eq!((report.error, report.warnings), (None, vec![warning.into()]), "{cut}");
        assert_eq!(library.counts(), json!([2, 1, 20, 2]));
        assert!(library.run().outcome.notes.contains(&warning.into()));
    }
}

#[test]
fn a_call_is_shown_what_it_was_sent_after_a_compaction_an_error_a_fork_or_a_torn_rewind() {
    let start = [
        user(1, 0, "Ferry?"),
        says(2, 1, "To where?"),
        user(3, 2, "Calais"),
        says(4, 3, "At six."),
    ];
    let segment = json!({"headUuid": "3", "tailUuid": "4", "anchorUuid": "6"});
    let boundary = json!({"type": "system", "subtype": "compact_boundary", "uuid": "5", "compactMetadata": {"preservedSegment": segment}});
    let compacted =
        lines(&[&start[..], &[boundary, user(6, 5, "In short"), says(7, 6, "Yes.")]].concat());
    assert_eq!(
        Library::of(compacted).last_stack(),
        ["user: In short", "user: Calais", "assistant: At six."]
    );

    let mut error = says(2, 1, "Overloaded");
    error["isApiErrorMessage"] = true.into();
    let retried = lines(&[user(1, 0, "Ferry?"), error, user(3, 2, "Well?"), says(4, 3, "Yes.")]);
    assert_eq!(Library::of(retried).last_stack(), ["user: Ferry?", "user: Well?"]);

    let mut forked = start.clone();
    forked[..2].iter_mut().for_each(|line| line["forkedFrom"] = json!({"sessionId": "bus"}));
    let library = Library::of(lines(&forked));
    assert_eq!((library.counts(), library.last_stack().len()), (json!([1, 0, 10, 1]), 3));

    let library = Library::new();
    library.import(
        format!("{}{{\"parentUuid\":\"2\",\"mess\n{}", lines(&start), says(6, 5, "At nine."))
            .as_bytes(),
    );
    assert_eq!(library.last_stack(), ["user: Ferry?", "assistant: To where?"]);
}

#[test]
fn an_agent_that_no_call_has_started_does_not_give_the_answer() {
    let mut aside = [user(3, 0, "Sum up"), says(4, 3, "Ferries.")];
    aside.iter_mut().for_each(|line| line["isSidechain"] = true.into());
    let library =
        Library::of(lines(&[[user(1, 0, "Ferry?"), says(2, 1, "At six.")], aside].concat()));
    assert_eq!(library.run().outcome.answer.unwrap(), "At six.");
}
