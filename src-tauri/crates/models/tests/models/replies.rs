//! Replies that no recording shows, written after the providers' documentation.

use passlight_models::{Model, Progress, Request};
use passlight_net::Api;
use passlight_trace::Message;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::loopback::{Loopback, Response, Then};
use crate::{follow_up, model, read};

/// The start of a stream in which the model says "Each".
pub fn beginning(api: Api) -> Vec<Value> {
    match api {
        Api::OpenAiChat => vec![json!({"choices": [{"delta": {"content": "Each"}}]})],
        Api::OpenAiResponses => {
            vec![json!({"type": "response.output_text.delta", "delta": "Each"})]
        }
        Api::Anthropic => vec![
            json!({"type": "message_start", "message": {"usage": {"input_tokens": 3, "output_tokens": 1}}}),
            json!({"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}}),
            json!({"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": "Each"}}),
        ],
        Api::Gemini => vec![json!({"candidates": [{"content": {"parts": [{"text": "Each"}]}}]})],
        Api::Ollama => vec![json!({"message": {"content": "Each"}, "done": false})],
    }
}

pub fn stream(api: Api, events: &[Value]) -> Response {
    match api {
        Api::Ollama => {
            Response::new(200, events.iter().map(|line| format!("{line}\n")).collect::<String>())
        }
        _ => Response::events(events),
    }
}

#[tokio::test]
async fn an_error_or_a_refusal_midway_is_named_and_keeps_what_had_arrived() {
    let refusal =
        json!([{"type": "message", "content": [{"type": "refusal", "refusal": "Not that"}]}]);
    let endings = [
        (Api::OpenAiChat, json!({"error": {"message": "Not now"}}), "reported an error: Not now."),
        (
            Api::OpenAiChat,
            json!({"choices": [{"finish_reason": "content_filter"}]}),
            "refused: its content filter",
        ),
        (
            Api::OpenAiChat,
            json!({"choices": [{"delta": {"refusal": "Not that"}, "finish_reason": "stop"}]}),
            "refused: Not that.",
        ),
        (
            Api::OpenAiResponses,
            json!({"type": "error", "message": "Not now"}),
            "reported an error: Not now.",
        ),
        (
            Api::OpenAiResponses,
            json!({"type": "response.failed", "response": {"error": {"message": "Not now"}}}),
            "error: Not now.",
        ),
        (
            Api::OpenAiResponses,
            json!({"type": "response.completed", "response": {"output": refusal}}),
            "refused: Not that.",
        ),
        (
            Api::Anthropic,
            json!({"type": "error", "error": {"message": "Not now"}}),
            "reported an error: Not now.",
        ),
        (
            Api::Anthropic,
            json!({"type": "message_delta", "delta": {"stop_reason": "refusal", "stop_details": {"explanation": "Not that"}}}),
            "refused: Not that.",
        ),
        (
            Api::Gemini,
            json!({"error": {"code": 503, "message": "Not now"}}),
            "reported an error: Not now.",
        ),
        (Api::Gemini, json!({"candidates": [{"finishReason": "SAFETY"}]}), "refused: SAFETY."),
        (
            Api::Gemini,
            json!({"promptFeedback": {"blockReason": "OTHER"}}),
            "refused: the prompt was blocked (OTHER).",
        ),
        (
            Api::Gemini,
            json!({"candidates": [{"finishReason": "MALFORMED_FUNCTION_CALL"}]}),
            "gave up on the reply: MALFORMED",
        ),
        (Api::Ollama, json!({"error": "Not now"}), "reported an error: Not now."),
    ];
    for (api, ending, words) in endings {
        let failure =
            read(api, stream(api, &[beginning(api), vec![ending]].concat())).await.unwrap_err();
        assert!(failure.problem.cause.contains(words), "{api:?}: {}", failure.problem);
        assert!(failure.partial.unwrap().text.starts_with("Each"));
    }
}

#[tokio::test]
async fn a_stream_that_ends_without_saying_so_has_failed() {
    for api in Api::ALL {
        let mut cut_mid_event =
            stream(api, &[beginning(api), beginning(api)[..1].to_vec()].concat());
        cut_mid_event.body.truncate(cut_mid_event.body.len() - 5);
        let whole_events = stream(api, &beginning(api));
        for response in [whole_events.clone(), whole_events.then(Then::Break), cut_mid_event] {
            let failure = read(api, response).await.unwrap_err();
            assert!(failure.problem.cause.contains("broke off"), "{api:?}: {}", failure.problem);
            let partial = failure.partial.unwrap();
            assert_eq!((partial.text.as_str(), partial.usage.output_tokens), ("Each", None));
        }
    }
}

#[tokio::test]
async fn anthropics_thinking_goes_back_in_its_place_even_if_empty_or_redacted() {
    let blocks = [
        json!({"type": "redacted_thinking", "data": "opaque"}),
        json!({"type": "text", "text": ""}),
        json!({"type": "thinking", "thinking": "", "signature": ""}),
        json!({"type": "tool_use", "id": "t1", "name": "add", "input": {}}),
    ];
    let start = |(block, index): (&Value, u32)| json!({"type": "content_block_start", "index": index, "content_block": block});
    let delta =
        |index, delta| json!({"type": "content_block_delta", "index": index, "delta": delta});
    let mut events = vec![
        json!({"type": "message_start", "message": {"usage": {"input_tokens": 3, "cache_read_input_tokens": 40}}}),
    ];
    events.extend(blocks.iter().zip(0..).map(start));
    events.extend([
        delta(2, json!({"type": "signature_delta", "signature": "sig"})),
        delta(3, json!({"type": "input_json_delta", "partial_json": "{\"a\""})),
        delta(3, json!({"type": "input_json_delta", "partial_json": ": 1}"})),
        json!({"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"input_tokens": null, "output_tokens": 9}}),
        json!({"type": "message_stop"}),
    ]);
    // Nothing is waited for after the last event.
    let reply = read(Api::Anthropic, Response::events(&events).then(Then::Hang)).await.unwrap();
    assert_eq!(
        json!(reply.usage),
        json!({"input_tokens": 43, "cached_tokens": 40, "output_tokens": 9})
    );
    let sent_back = json!([
        blocks[0],
        {"type": "thinking", "thinking": "", "signature": "sig"},
        {"type": "tool_use", "id": "t1", "name": "add", "input": {"a": 1}},
    ]);
    assert_eq!(follow_up(Api::Anthropic, &reply)["messages"][1]["content"], sent_back);
}

#[tokio::test]
async fn a_reasoning_item_goes_back_only_with_its_content() {
    let sealed =
        json!({"type": "reasoning", "id": "rs_1", "encrypted_content": "opaque", "summary": []});
    let bare = json!({"type": "reasoning", "id": "rs_2", "summary": [{"text": "Hm"}]});
    let call = json!({"type": "function_call", "call_id": "c1", "name": "add", "arguments": "{}"});
    let reply =
        read(Api::OpenAiResponses, Response::json(json!({"output": [sealed, bare, call, sealed]})))
            .await
            .unwrap();
    assert_eq!(reply.reasoning, "Hm");
    assert_eq!(
        follow_up(Api::OpenAiResponses, &reply)["input"].as_array().unwrap()[1..4],
        [sealed.clone(), call, sealed]
    );
}

#[tokio::test]
async fn geminis_array_of_chunks_is_a_stream_too() {
    let last = json!({"candidates": [{"content": {"parts": [{"text": " pays"}]}, "finishReason": "STOP"}]});
    let array = format!("{:#}", json!([beginning(Api::Gemini)[0], last]));
    assert_eq!(read(Api::Gemini, Response::new(200, array)).await.unwrap().text, "Each pays");
}

#[tokio::test]
async fn a_prompt_that_ollama_may_have_cut_gets_a_warning() {
    for (read, warnings) in [(8192, 1), (11_000, 0)] {
        let done = json!({"message": {"content": "Hi"}, "done": true, "prompt_eval_count": read});
        let model = model(Api::Ollama, &Loopback::always(Response::json(done)).url);
        let request =
            Request { messages: &[Message::user("word ".repeat(10_000))], ..Request::default() };
        let notes = std::sync::Mutex::new(0);
        let count =
            |progress| *notes.lock().unwrap() += u32::from(matches!(progress, Progress::Note(_)));
        model.send(&request, &model.encode(&request).unwrap(), &count).await.unwrap();
        assert_eq!(notes.into_inner().unwrap(), warnings);
    }
}

/// JSON made of the words that the readers look for, in any arrangement.
fn confusing_json() -> impl Strategy<Value = Value> {
    let names = "type|index|choices|delta|message|content|content_block|tool_calls|function|arguments|usage|candidates|parts|\
                 functionCall|text|thinking|output|item|response|done|input|partial_json|reasoning_details|finish_reason";
    let kinds = "message_start|content_block_start|content_block_delta|message_delta|tool_use|thinking|response\\.completed|</think>|é";
    let leaf = prop_oneof![
        Just(Value::Null),
        Just(json!(true)),
        Just(json!(0)),
        Just(json!(u64::MAX)),
        kinds.prop_map(Value::from)
    ];
    leaf.prop_recursive(5, 200, 12, move |inner| {
        prop_oneof![
            1 => prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            4 => prop::collection::vec((names, inner), 0..14).prop_map(Value::from_iter),
        ]
    })
}

#[tokio::test]
async fn no_arrangement_of_fields_makes_a_reader_panic() {
    let mut runner = TestRunner::new(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    });
    let streams = prop::collection::vec(confusing_json(), 8);
    for api in Api::ALL.repeat(30) {
        let events = [beginning(api), streams.new_tree(&mut runner).unwrap().current()].concat();
        let reply = read(api, stream(api, &events))
            .await
            .unwrap_or_else(|failure| *failure.partial.unwrap());
        assert!(
            [&reply.text, &reply.reasoning].iter().any(|words| words.contains("Each")),
            "{events:?}"
        );
        assert!(follow_up(api, &reply).is_object());
    }
}
