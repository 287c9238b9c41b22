//! Where each API keeps a reply's reasoning, calls and token counts, and what it wants back.

use passlight_models::Progress;
use passlight_net::Api;
use passlight_trace::Reply;
use serde_json::{Value, json};

use crate::loopback::{Loopback, Response};
use crate::replies::{beginning, stream};
use crate::{PATIENT, ask_patiently, follow_up, read};

async fn whole(api: Api, reply: Value) -> Reply {
    read(api, Response::json(reply)).await.unwrap()
}

fn words(reply: &Reply) -> [&str; 2] {
    [&reply.reasoning, &reply.text]
}

fn calls(reply: &Reply) -> Vec<String> {
    reply.tool_calls.iter().map(|call| format!("{} {}", call.name, call.arguments)).collect()
}

/// Tokens in, cached and out.
fn counts(Reply { usage, .. }: &Reply) -> Value {
    json!([usage.input_tokens, usage.cached_tokens, usage.output_tokens])
}

#[tokio::test]
async fn gemini_gets_its_signed_parts_back_without_the_summary_of_its_thoughts() {
    let chunk = |parts| json!({"candidates": [{"content": {"parts": parts}}]});
    let signed = json!({"functionCall": {"id": "g1", "name": "add", "args": {"a": 1}}, "thoughtSignature": "sig"});
    let unsigned = json!({"functionCall": {"name": "add", "args": {"a": 2}}});
    let usage = json!({"promptTokenCount": 30, "cachedContentTokenCount": 20, "candidatesTokenCount": 4, "thoughtsTokenCount": 7});
    let events = [
        chunk(json!([{"text": "Two sums.", "thought": true}, {"text": "I will "}])),
        chunk(json!([{"text": "add."}, signed, unsigned])),
        json!({"candidates": [{"finishReason": "STOP"}], "usageMetadata": usage}),
    ];
    let reply = read(Api::Gemini, Response::events(&events)).await.unwrap();
    assert_eq!(words(&reply), ["Two sums.", "I will add."]);
    assert_eq!(calls(&reply), [r#"add {"a":1}"#, r#"add {"a":2}"#]);
    assert_eq!(counts(&reply), json!([30, 20, 11]));

    let sent = follow_up(Api::Gemini, &reply);
    assert_eq!(sent["contents"][1]["parts"], json!([{"text": "I will add."}, signed, unsigned]));
    let results = json!([
        {"functionResponse": {"id": "g1", "name": "add", "response": {"result": "done"}}},
        {"functionResponse": {"name": "add", "response": {"result": "done"}}},
    ]);
    assert_eq!(sent["contents"][2], json!({"role": "user", "parts": results}));
}

#[tokio::test]
async fn gemini_leaves_out_a_count_of_zero() {
    let usage = json!({"promptTokenCount": 9, "totalTokenCount": 9});
    let empty = json!({"candidates": [{"finishReason": "STOP"}], "usageMetadata": usage});
    assert_eq!(counts(&whole(Api::Gemini, empty).await), json!([9, null, 0]));
}

#[tokio::test]
async fn ollama_gets_its_thinking_back_and_a_result_by_the_tools_name() {
    let call = json!({"function": {"name": "add", "arguments": {"a": 1}}});
    let lines = [
        json!({"message": {"thinking": "A sum."}, "done": false}),
        json!({"message": {"tool_calls": [call]}, "done": false}),
        json!({"message": {}, "done": true, "prompt_eval_count": 12, "eval_count": 5}),
    ];
    let reply = read(Api::Ollama, stream(Api::Ollama, &lines)).await.unwrap();
    assert_eq!(calls(&reply), [r#"add {"a":1}"#]);
    assert_eq!(counts(&reply), json!([12, null, 5]));
    let sent = follow_up(Api::Ollama, &reply);
    assert_eq!(sent["messages"][1]["thinking"], "A sum.");
    assert_eq!(sent["messages"][1]["tool_calls"][0]["function"], call["function"]);
    assert_eq!(sent["messages"][2], json!({"role": "tool", "content": "done", "tool_name": "add"}));
}

#[tokio::test]
async fn a_chat_reply_in_one_piece_keeps_equal_calls_apart_and_gets_its_reasoning_back() {
    let call = json!({"id": "same", "function": {"name": "add", "arguments": "{\"a\": 1}"}});
    let message =
        json!({"content": null, "reasoning_content": "Twice.", "tool_calls": [call, call]});
    let usage = json!({"prompt_tokens": 30, "prompt_cache_hit_tokens": 20, "completion_tokens": 4, "total_tokens": 39});
    let reply =
        whole(Api::OpenAiChat, json!({"choices": [{"message": message}], "usage": usage})).await;
    assert_eq!(calls(&reply), [r#"add {"a":1}"#; 2]);
    assert_ne!(reply.tool_calls[0].id, reply.tool_calls[1].id);
    assert_eq!(counts(&reply), json!([30, 20, 9]));
    let sent = &follow_up(Api::OpenAiChat, &reply)["messages"][1];
    assert_eq!([&sent["reasoning_content"], &sent["content"]], [&json!("Twice."), &Value::Null]);
}

#[tokio::test]
async fn a_chat_replys_content_may_be_a_list_of_blocks() {
    let thinking = json!({"type": "thinking", "thinking": [{"type": "text", "text": "Easy."}]});
    let delta = json!({"content": [thinking, {"type": "text", "text": "Five"}]});
    let reply = read(Api::OpenAiChat, Response::deltas(&[delta]).finished()).await.unwrap();
    assert_eq!(words(&reply), ["Easy.", "Five"]);
}

#[tokio::test]
async fn arguments_as_an_object_and_a_signature_may_follow_a_calls_name() {
    let signature = json!({"google": {"thought_signature": "sig"}});
    let deltas = [
        json!({"tool_calls": [{"index": 0, "id": "c1", "function": {"name": "add"}}]}),
        json!({"tool_calls": [{"index": 0, "function": {"arguments": {"a": 1}}, "extra_content": signature}]}),
    ];
    let reply = read(Api::OpenAiChat, Response::deltas(&deltas).finished()).await.unwrap();
    assert_eq!(calls(&reply), [r#"add {"a":1}"#]);
    let sent = follow_up(Api::OpenAiChat, &reply);
    assert_eq!(sent["messages"][1]["tool_calls"][0]["extra_content"], signature);
}

#[tokio::test]
async fn the_responses_api_says_the_same_streamed_or_whole_and_nothing_twice() {
    let output = json!([
        {"type": "reasoning", "summary": [{"text": "Easy."}]},
        {"type": "message", "content": [{"type": "output_text", "text": "Five"}]},
    ]);
    let usage = json!({"input_tokens": 30, "input_tokens_details": {"cached_tokens": 20}, "output_tokens": 4});
    let response = json!({"output": output, "usage": usage});
    let events = [
        json!({"type": "response.reasoning_summary_text.delta", "delta": "Easy."}),
        json!({"type": "response.output_text.delta", "delta": "Five"}),
        json!({"type": "response.completed", "response": response}),
    ];
    for response in [Response::json(response), Response::events(&events)] {
        let reply = read(Api::OpenAiResponses, response).await.unwrap();
        assert_eq!((words(&reply), counts(&reply)), (["Easy.", "Five"], json!([30, 20, 4])));
    }
}

#[tokio::test]
async fn a_reply_that_reaches_its_token_limit_is_kept_and_marked() {
    for api in Api::ALL {
        let ending = match api {
            Api::OpenAiChat => json!({"choices": [{"finish_reason": "length"}]}),
            Api::OpenAiResponses => json!({"type": "response.incomplete", "response": {}}),
            Api::Anthropic => {
                json!({"type": "message_delta", "delta": {"stop_reason": "max_tokens"}})
            }
            Api::Gemini => json!({"candidates": [{"finishReason": "MAX_TOKENS"}]}),
            Api::Ollama => json!({"done": true, "done_reason": "length"}),
        };
        let reply = read(api, stream(api, &[beginning(api), vec![ending]].concat())).await.unwrap();
        assert_eq!((reply.text.as_str(), reply.cut_off), ("Each", true), "{api:?}");
    }
}

#[tokio::test]
async fn text_that_turns_out_to_be_reasoning_is_taken_back() {
    let deltas = ["Two and three.", "</thi", "nk>Five"].map(|text| json!({"content": text}));
    let server = Loopback::always(Response::deltas(&deltas).finished());
    let (reply, mut heard) = ask_patiently(Api::OpenAiChat, &server.url, PATIENT).await;
    assert_eq!(words(&reply.unwrap()), ["Two and three.", "Five"]);
    heard.retain(|news| !matches!(news, Progress::Activity(_) | Progress::Received(_)));
    let shown = [
        Progress::Text("Two and three.".into()),
        Progress::TextWithdrawn,
        Progress::Reasoning("Two and three.".into()),
        Progress::Text("Five".into()),
    ];
    assert_eq!(heard, shown);
}

#[tokio::test]
async fn a_call_that_the_server_has_turned_down_reaches_the_host_as_it_was_written() {
    for (written, text, call) in [
        (r#"<function=add{"a": "x"}</function>"#, "", Some(r#"add {"a":"x"}"#)),
        (r#"{"name": "add", "arguments": {"a": "x"}}"#, "", Some(r#"add {"a":"x"}"#)),
        (r#"{"name": "add", "parameters": {"a": "x"}}"#, "", Some(r#"add {"a":"x"}"#)),
        ("I would add them.", "I would add them.", None),
    ] {
        let error = json!({"error": {"message": "No", "code": "tool_use_failed", "failed_generation": written}});
        let reply = read(Api::OpenAiChat, Response::new(400, error.to_string())).await.unwrap();
        assert_eq!((reply.text.as_str(), calls(&reply).pop().as_deref()), (text, call));
    }
}
