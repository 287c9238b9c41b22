//! Files that only resemble a known format are read right, or say what was not understood.

use passlight_exchange::{Change, Importer};
use passlight_trace::Page;
use serde_json::{Value, json};

use crate::{Library, Unwatched, chat, lines, span, text, tide_spans};

const STORY: [&str; 3] = ["1/1 m:", "1/2 ferry {'to':'Cork'} = 'six'", "2/1 m: At six."];

fn asked() -> Value {
    json!({"role": "user", "content": "Ferry?"})
}

#[test]
fn apps_that_keep_messages_their_own_way_tell_the_same_story() {
    let (input, answer) = (json!({"to": "Cork"}), json!({"type": "text", "text": "At six."}));
    let call = json!({"type": "tool_use", "id": "a", "name": "ferry", "input": input});
    let cached = json!({"model": "m", "inputTokens": 2, "cacheReadInputTokens": 90, "cacheCreationInputTokens": 8, "outputTokens": 3});
    let amp = json!({"messages": [
        asked(), {"role": "assistant", "content": [call], "usage": cached},
        {"role": "user", "content": [{"type": "tool_result", "toolUseID": "a", "run": {"status": "done", "result": "six"}}]},
        {"role": "assistant", "content": [answer], "usage": cached},
    ]});
    let library = Library::of(amp);
    assert_eq!(
        (library.story(), library.counts()),
        (STORY.map(String::from).into(), json!([2, 1, 200, 6]))
    );

    let step = json!({"type": "step-start"});
    let done = json!({"type": "tool-ferry", "toolCallId": "a", "state": "output-available", "input": input, "output": "six"});
    let vercel = json!({"model": "m", "messages": [asked(), {"role": "assistant", "parts": [step, done, step, answer]}]});
    assert_eq!(Library::of(vercel).story(), STORY);
    let done = json!([{"toolCallId": "a", "toolName": "ferry", "state": "result", "args": input, "result": "six"}]);
    let older = json!({"model": "m", "messages": [asked(), {"role": "assistant", "content": "At six.", "toolInvocations": done}]});
    assert_eq!(Library::of(older).story(), STORY);

    let clines = |block: &Value| json!({"role": "assistant", "content": [block], "modelInfo": {"modelId": "m"}, "metrics": {"tokens": {"prompt": 7, "cached": 3, "completion": 1}}});
    let told = json!({"role": "user", "content": [{"type": "text", "text": "[ferry for 'Cork'] Result:\nsix"}]});
    let library = Library::of(json!([asked(), clines(&call), told, clines(&answer)]));
    assert!(library.story()[1].ends_with("six'") && library.story()[2] == STORY[2]);
    assert_eq!(library.counts(), json!([2, 1, 20, 2]));
}

#[test]
fn a_reply_that_is_kept_beside_the_messages_is_read() {
    let choices = json!([{"message": {"role": "assistant", "content": "At six."}}]);
    let whole = json!({"choices": choices, "usage": {"prompt_tokens": 4, "completion_tokens": 2}});
    for (response, counts) in
        [(whole, json!([1, 0, 4, 2])), ("At six.".into(), json!([1, 0, null, null]))]
    {
        let library =
            Library::of(json!({"model": "m", "messages": [asked()], "response": response}));
        assert_eq!(
            (library.run().outcome.answer.unwrap(), library.counts()),
            ("At six.".into(), counts)
        );
    }
}

#[test]
fn text_under_another_name_is_read_and_an_unknown_part_is_reported() {
    let file =
        |part: Value| json!({"messages": [asked(), {"role": "assistant", "content": [part]}]});
    let library = Library::of(file(json!({"type": "text", "value": "At six."})));
    assert_eq!(library.run().outcome.answer.unwrap(), "At six.");

    let report =
        Library::new().import(file(json!({"type": "hologram", "of": 1})).to_string().as_bytes());
    assert_eq!(
        report.warnings,
        ["Parts of the type \"hologram\" were not understood, and show as JSON."]
    );
}

#[test]
fn a_conversation_that_begins_like_another_file_of_the_import_is_a_run_of_its_own() {
    let said = [
        asked(),
        json!({"role": "assistant", "content": "No."}),
        asked(),
        json!({"role": "assistant", "content": "Still no."}),
    ];
    let library = Library::new();
    for change in [Change::Added, Change::Unchanged] {
        let mut importer = Importer::new(&library.0);
        for count in [2, 4] {
            let file = json!({"messages": said[..count]}).to_string();
            assert_eq!(
                importer.import(None, file.as_bytes(), &[], &Unwatched).runs[0].change,
                change
            );
        }
    }
    assert_eq!(library.runs().len(), 2);
}

#[test]
fn buckets_of_tokens_count_once_whether_or_not_they_overlap() {
    for (details, input, output) in [
        (json!({"input": 50, "input_cache_read": 40, "output": 5, "total": 95}), 90, 5),
        (json!({"input": 50, "input_cache_read": 40, "output": 5, "total": 55}), 50, 5),
        (json!({"input": 50, "output": 5, "thoughts_token_count": 20, "total": 75}), 50, 25),
        (
            json!({"input": 5, "input_cache_write": 40, "input_cache_write_1h": 40, "output": 5, "total": 50}),
            45,
            5,
        ),
        (
            json!({"prompt_tokens": 50, "prompt_tokens_cached": 40, "completion_tokens": 5, "total_tokens": 55}),
            50,
            5,
        ),
        (json!({"input": 50, "output": 25, "output_reasoning": 20, "total": 75}), 50, 25),
    ] {
        let call = json!({"id": "g", "traceId": "t", "type": "GENERATION", "input": [asked()], "output": "No.", "usageDetails": details});
        let library = Library::of(json!({"id": "t", "observations": [call]}));
        assert_eq!(library.counts(), json!([1, 0, input, output]), "{details}");
    }
}

#[test]
fn mlflow_and_an_agent_that_records_no_calls_give_their_prompt_answer_and_tokens() {
    let mlflow = json!({
        "mlflow.spanType": "\"CHAT_MODEL\"", "mlflow.spanInputs": json!({"messages": [asked()]}).to_string(),
        "mlflow.spanOutputs": r#"{"choices": [{"message": {"role": "assistant", "content": "No."}}]}"#,
        "mlflow.chat.tokenUsage": r#"{"input_tokens": 8, "output_tokens": 2}"#,
    });
    let agent = json!({
        "openinference.span.kind": "AGENT", "input.value": "Ferry?", "output.value": "No.",
        "llm.token_count.prompt": 8, "llm.token_count.completion": 2,
    });
    for (attributes, calls) in [(mlflow, 1), (agent, 0)] {
        let library = Library::of(span(1, 0, "port", (0, 1), attributes));
        let run = library.run();
        assert_eq!((&*run.setup.prompt, run.outcome.answer.as_deref()), ("Ferry?", Some("No.")));
        assert_eq!(library.counts(), json!([calls, 0, 8, 2]));
    }
}

#[test]
fn a_refused_attempt_used_no_tokens_and_one_that_timed_out_may_have() {
    for (error, counts) in
        [("429 Too Many Requests", json!([2, 0, 8, 2])), ("Timed out", json!([2, 0, null, null]))]
    {
        let mut attempt = span(1, 0, "chat", (0, 1), json!({"gen_ai.operation.name": "chat"}));
        attempt["status"] = json!({"code": 2, "message": error});
        let library = Library::of(lines(&[
            attempt,
            span(2, 0, "chat", (1, 2), chat(json!([]), text("No."), (8, 2))),
        ]));
        assert_eq!((library.counts(), library.run().totals.known_input_tokens), (counts, Some(8)));
    }
}

#[test]
fn time_that_no_span_covers_has_still_passed() {
    let mut spans = tide_spans();
    spans.remove(1);
    let totals = Library::of(lines(&spans)).run().totals;
    assert_eq!((totals.working_ms, totals.unaccounted_ms), (4000.0, 2000.0));
}

#[test]
fn an_error_is_found_in_the_words_that_the_model_read() {
    let mut spans = tide_spans();
    spans[1]["status"] = json!({"code": 2, "message": "KeyError"});
    spans[1]["attributes"]["gen_ai.tool.call.result"].take();
    let library = Library::of(lines(&spans).replace("at noon", "no such harbour"));
    let page = Page { search: "such harbour".into(), ..Page::all() };
    assert_eq!(library.0.runs(&page).unwrap().len(), 1);
}

#[test]
fn swe_agents_native_calls_keep_their_names() {
    let call =
        json!({"id": "a", "function": {"name": "bash", "arguments": r#"{"command": "ls -a"}"#}});
    let library = Library::of(json!({
        "history": [asked(), {"role": "assistant", "content": "Look", "action": "ls -a", "tool_calls": [call]}],
        "trajectory": [{"response": "Look", "action": "ls -a", "observation": "a.py"}],
    }));
    assert_eq!(library.story()[1], "1/2 bash {'command':'ls -a'} = 'a.py'");
}

#[test]
fn a_failed_row_of_a_proxys_log_hides_no_other() {
    let failed = json!({"messages": [asked()], "response": null, "error_str": "429"});
    let response = json!({"choices": [{"message": {"content": "No."}}], "usage": {"prompt_tokens": 4, "completion_tokens": 2}});
    let library =
        Library::of(lines(&[failed, json!({"messages": [asked()], "response": response})]));
    assert_eq!(library.counts(), json!([2, 0, 4, 2]));
}

#[test]
fn a_reply_that_was_regenerated_is_not_sent() {
    let said = |id: &str, parent: &str, role: &str| json!({"id": id, "parentId": parent, "role": role, "content": id});
    let tree =
        json!([said("a", "", "user"), said("b", "a", "assistant"), said("c", "a", "assistant")]);
    assert_eq!(Library::of(tree).last_stack(), ["user: a"]);
}
