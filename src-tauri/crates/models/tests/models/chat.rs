//! The quirks of servers that speak Chat Completions.

use passlight_models::{Api, Progress};
use serde_json::{Value, json};

use crate::loopback::{Loopback, Response, Then};
use crate::{PATIENT, ask_patiently, follow_up, read};

const API: Api = Api::OpenAiChat;

async fn calls(parts: &[Value]) -> Vec<(String, Value)> {
    let deltas: Vec<Value> = parts.iter().map(|part| json!({"tool_calls": [part]})).collect();
    let reply = read(API, Response::deltas(&deltas).finished()).await.unwrap();
    let invented = reply.tool_calls.iter().filter(|call| call.id.len() != 1);
    assert!(
        invented
            .into_iter()
            .all(|call| call.id.len() == 9 && call.id.chars().all(char::is_alphanumeric))
    );
    reply.tool_calls.into_iter().map(|call| (call.name, call.arguments)).collect()
}

#[tokio::test]
async fn a_stream_is_reported_as_it_comes_whatever_its_framing() {
    let deltas = Response::deltas(&[json!({"content": "€1"}), json!({"content": "35"})]).finished();
    let body = String::from_utf8(deltas.body).unwrap();
    for line_end in ["\n", "\r\n", "\r"] {
        let body = format!("\u{feff}:\n\ndata: : keepalive\n\n{}", body.trim_end())
            .replace('\n', line_end)
            .replace("data: {", "data:{");
        let server = Loopback::always(Response { chunk_bytes: 1, ..Response::new(200, body) });
        let (reply, heard) = ask_patiently(API, &server.url, PATIENT).await;
        let reply = reply.unwrap();
        assert_eq!((reply.text.as_str(), reply.usage.input_tokens), ("€135", Some(10)));
        assert!(heard.ends_with(&[Progress::Text("€1".into()), Progress::Text("35".into())]));
    }
}

#[tokio::test]
async fn done_ends_a_stream_that_has_no_finish_reason_and_no_usage() {
    let mut response = Response::deltas(&[json!({"content": "Hello"})]);
    response.body.extend(b"data: [DONE]\n\n");
    let reply = read(API, response).await.unwrap();
    assert_eq!((reply.text.as_str(), reply.usage.input_tokens), ("Hello", None));
}

#[tokio::test]
async fn a_connection_that_breaks_after_the_finish_reason_loses_only_the_usage() {
    let last = json!({"choices": [{"delta": {"content": "Hello"}, "finish_reason": "stop"}]});
    let reply = read(API, Response::events(&[last]).then(Then::Break)).await.unwrap();
    assert_eq!((reply.text.as_str(), reply.usage.input_tokens), ("Hello", None));
}

#[tokio::test]
async fn calls_are_told_apart_however_the_server_numbers_them() {
    let part = |index: Value, id: &str, name: &str, arguments: Value| json!({"index": index, "id": id, "function": {"name": name, "arguments": arguments}});
    let expected = [("ab".to_owned(), json!({"x": 1})), ("c".to_owned(), json!({}))];
    let interleaved = [
        part(json!(0), "1", "ab", json!("{\"x\"")),
        part(json!(1), "2", "c", json!("")),
        part(json!(0), "1", "ab", json!(": 1}")),
    ];
    let all_zero =
        [part(json!(0), "1", "ab", json!({"x": 1})), part(json!(0), "2", "c", json!("{}"))];
    let unnumbered =
        [part(json!(null), "", "ab", json!("{\"x\": 1}")), part(json!(null), "", "c", json!(null))];
    let all_zero_without_ids =
        [part(json!(0), "", "ab", json!("{\"x\": 1}")), part(json!(0), "", "c", json!("{}"))];
    let name_in_pieces_and_id_later = [
        part(json!(0), "", "a", json!("")),
        part(json!(0), "1", "b", json!("{\"x\": 1}")),
        part(json!(1), "1", "c", json!("")),
    ];
    for parts in [
        &interleaved[..],
        &all_zero,
        &unnumbered,
        &all_zero_without_ids,
        &name_in_pieces_and_id_later,
    ] {
        assert_eq!(calls(parts).await, expected, "{parts:?}");
    }
}

#[tokio::test]
async fn signed_reasoning_goes_back_whole_and_other_reasoning_does_not() {
    let signature = json!({"google": {"thought_signature": "sig"}});
    let call = |id, extra: &Value| json!({"id": id, "function": {"name": "add", "arguments": "{oops"}, "extra_content": extra});
    let detail = |text, signature| json!([{"type": "reasoning.text", "index": 0, "text": text, "signature": signature}]);
    let deltas = [
        json!({"reasoning": "So ", "reasoning_details": detail("So ", "")}),
        json!({"reasoning": "add", "reasoning_details": detail("add", "abc")}),
        json!({"tool_calls": [call("1", &signature), call("2", &Value::Null)]}),
    ];
    let reply = read(API, Response::deltas(&deltas).finished()).await.unwrap();
    assert_eq!(
        (reply.reasoning.as_str(), &reply.tool_calls[0].arguments),
        ("So add", &json!("{oops"))
    );

    let function = json!({"name": "add", "arguments": "{}"});
    let sent_back = json!({
        "role": "assistant", "content": null, "reasoning_details": detail("So add", "abc"),
        "tool_calls": [
            {"id": "1", "type": "function", "function": function, "extra_content": signature},
            {"id": "2", "type": "function", "function": function},
        ],
    });
    assert_eq!(follow_up(API, &reply)["messages"][1], sent_back);
    assert!(!follow_up(Api::Anthropic, &reply).to_string().contains("abc"), "no other API gets it");
}
