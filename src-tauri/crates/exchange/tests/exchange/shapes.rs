//! The shapes in which frameworks write messages, replies and token counts.

use passlight_trace::{ModelCall, Reply};
use serde_json::{Value, json};

use crate::{Library, lines};

/// A model call whose request and response are passed on as they were, which LangSmith does.
fn recorded(request: Value, response: Value) -> (ModelCall, Reply) {
    let library = Library::of(
        json!({"id": "r", "run_type": "llm", "name": "m", "inputs": request, "outputs": response}),
    );
    let call = library.0.model_call(&library.run().id, &"1/1".into()).unwrap();
    (call, library.steps().into_iter().find_map(|step| step.reply).unwrap())
}

fn reply_of(message: Value) -> Reply {
    recorded(json!({"prompt": "Tide?"}), message).1
}

fn calls(reply: &Reply) -> Vec<String> {
    reply.tool_calls.iter().map(|call| format!("{} {}", call.name, call.arguments)).collect()
}

#[test]
fn reasoning_is_kept_apart_from_the_words_and_is_empty_if_it_is_encrypted() {
    for (part, reasoning) in [
        (json!({"type": "thinking", "thinking": "The moon.", "signature": "s"}), "The moon."),
        (json!({"type": "reasoning", "summary": [{"text": "A."}, {"text": "B."}]}), "A.\n\nB."),
        (json!({"reasoningContent": {"reasoningText": {"text": "The moon."}}}), "The moon."),
        (json!({"text": "The moon.", "thought": true}), "The moon."),
        (json!({"type": "reasoning", "reasoning": "x1", "redacted": true, "summary": "A."}), "A."),
        (json!({"type": "redacted_thinking", "data": "x1"}), ""),
    ] {
        let reply = reply_of(json!({"role": "assistant", "content": [part, "At noon."]}));
        assert_eq!([reply.reasoning, reply.text], [reasoning, "At noon."], "{part}");
    }
}

#[test]
fn a_call_is_read_once_wherever_it_is_written() {
    let port = json!({"port": "Brest"});
    let listed = json!({"id": "c1", "name": "tide", "args": port});
    for mut message in [
        json!({"content": [{"type": "tool_use", "id": "c1", "name": "tide", "input": port}], "tool_calls": [listed]}),
        json!({"content": [{"toolUse": {"toolUseId": "c1", "name": "tide", "input": port}}]}),
        json!({"parts": [{"functionCall": {"name": "tide", "args": port}}]}),
        json!({"content": [{"toolCallId": "c1", "toolName": "tide", "args": port}]}),
        json!({"content": [{"type": "tool_call", "value": listed.to_string()}]}),
        json!({"function_call": {"name": "tide", "arguments": port.to_string()}}),
    ] {
        message["role"] = "assistant".into();
        assert_eq!(calls(&reply_of(message.clone())), [format!("tide {port}")], "{message}");
    }
}

#[test]
fn items_of_the_responses_api_make_one_reply_and_geminis_declarations_many_tools() {
    let input = json!([
        {"role": "user", "content": "Tide?"},
        {"type": "reasoning", "summary": [{"text": "Look it up."}]},
        {"type": "function_call", "call_id": "c1", "name": "tide", "arguments": "{}"},
        {"type": "function_call_output", "call_id": "c1", "output": {"at": "noon"}},
    ]);
    let tools = json!([{"functionDeclarations": [{"name": "tide"}, {"name": "wind"}]}]);
    let (call, _) = recorded(json!({"input": input, "tools": tools}), json!({"text": "Noon."}));
    let [_, reply, result] = call.messages.as_slice() else { panic!("{:?}", call.messages) };
    assert_eq!([&reply.reasoning, &reply.tool_calls[0].name], ["Look it up.", "tide"]);
    assert_eq!((result.text.as_str(), result.call_id.as_deref()), (r#"{"at":"noon"}"#, Some("c1")));
    assert_eq!(Vec::from_iter(call.tools.iter().map(|tool| &tool.name)), ["tide", "wind"]);
}

#[test]
fn a_result_keeps_its_words_beside_its_image_and_names_one_that_cannot_be_shown() {
    let image =
        |kind: &str| json!({"type": "image", "source": {"media_type": kind, "data": "AAAA"}});
    let content =
        json!([{"type": "text", "text": "A chart"}, image("image/png"), image("image/svg+xml")]);
    let library = Library::of(json!([
        {"role": "user", "content": "Tide?"},
        {"role": "assistant", "content": [{"type": "tool_use", "id": "c1", "name": "chart"}]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c1", "content": content}]},
    ]));
    let shown = json!({"text": "A chart\n\n[An image that cannot be shown]", "images": ["data:image/png;base64,AAAA"]});
    assert_eq!(library.steps().into_iter().find_map(|step| step.result), Some(shown));
}

#[test]
fn the_same_call_has_the_same_counts_whoever_wrote_them() {
    for usage in [
        json!({"prompt_tokens": 100, "completion_tokens": 30, "prompt_tokens_details": {"cached_tokens": 60}, "completion_tokens_details": {"reasoning_tokens": 20}, "total_tokens": 130}),
        json!({"input_tokens": 100, "output_tokens": 30, "input_tokens_details": {"cached_tokens": 60}, "total_tokens": 130}),
        json!({"input_tokens": 100, "output_tokens": 30, "input_token_details": {"cache_read": 60}, "total_tokens": 130}),
        json!({"input_tokens": 15, "cache_read_input_tokens": 60, "cache_creation_input_tokens": 25, "output_tokens": 30}),
        json!({"inputTokens": 15, "cacheReadInputTokens": 60, "cacheWriteInputTokens": 25, "outputTokens": 30, "totalTokens": 130}),
        json!({"promptTokenCount": 100, "cachedContentTokenCount": 60, "candidatesTokenCount": 10, "thoughtsTokenCount": 20}),
        json!({"prompt_token_count": 100, "cached_content_token_count": 60, "candidates_token_count": 10, "thoughts_token_count": 20, "total_token_count": 130}),
        json!({"prompt_tokens": 100, "prompt_cache_hit_tokens": 60, "completion_tokens": 30}),
        json!({"promptTokens": "100", "cachedInputTokens": "60", "completionTokens": "30"}),
    ] {
        let reply = reply_of(json!({"role": "assistant", "content": "Noon.", "usage": usage}));
        let counts = json!({"input_tokens": 100, "cached_tokens": 60, "output_tokens": 30});
        assert_eq!(json!(reply.usage), counts, "{usage}");
    }
}

#[test]
fn a_row_may_keep_its_reply_apart_and_what_is_not_understood_is_said() {
    let asked = json!({"role": "user", "content": "Tide?"});
    let said = json!({"role": "assistant", "content": "Noon."});
    let apart = Library::of(json!({"messages": [asked], "response": said}));
    assert_eq!(apart.run().outcome.answer.unwrap(), "Noon.");

    let counted = json!({"role": "assistant", "content": "Noon.", "tokens": {"spent": 3}});
    for (row, doubt) in [
        (json!({"messages": [asked, said], "rejected": "Never."}), "\"rejected\" may hold a reply"),
        (json!({"messages": [asked, counted]}), "token counts were not understood"),
    ] {
        let warnings = Library::new().import(row.to_string().as_bytes()).warnings;
        assert!(warnings.concat().contains(doubt), "{warnings:?}");
    }
}

#[test]
fn a_proxys_log_keeps_no_key_counts_no_estimate_and_shows_an_error_in_a_stream() {
    let body = json!({"model": "m", "messages": [{"role": "user", "content": "Tide?"}]});
    let events =
        [json!({"type": "ping"}), json!({"type": "error", "error": {"message": "Overloaded"}})];
    let stream = events.map(|event| format!("data: {event}\n\n")).concat();
    let library = Library::of(lines(&[
        json!({"request": {"url": "/v1/messages/count_tokens", "body": body}, "response": {"body": {"input_tokens": 5}}}),
        json!({"request": {"headers": [["x-api-key", "hush"]], "body": body}, "response": {"body": stream}}),
    ]));
    assert_eq!(library.story(), ["1/1 m: fails: Overloaded"]);
    assert!(!library.raw("1/1").contains("hush"));
}
