//! The quirks of servers that speak Chat Completions.

use passlight_models::Progress;
use passlight_net::Api;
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
        assert!(matches!(heard.last(), Some(Progress::Received(_))));
        assert!(
            heard[..heard.len() - 1]
                .ends_with(&[Progress::Text("€1".into()), Progress::Text("35".into())])
        );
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

/// Deltas written as `index,id,name,arguments` and joined by `|`, with an empty field left out.
fn deltas(written: &str) -> Vec<Value> {
    let delta = |each: &str| {
        let [index, id, name, arguments] = each.split(',').collect::<Vec<_>>()[..] else {
            panic!("{each}")
        };
        json!({"index": index.parse::<u32>().ok(), "id": id, "function": {"name": name, "arguments": arguments}})
    };
    written.split('|').map(delta).collect()
}

#[tokio::test]
async fn calls_are_told_apart_however_the_server_numbers_them() {
    let streams = [
        (r#"0,1,ab,{"x"|1,2,c,|0,1,ab,:1}"#, "c"),
        (r#"0,1,ab,{"x":1}|0,2,c,{}"#, "c"),
        (r#",,ab,{"x":1}|,,c,"#, "c"),
        (r#"0,,a,|0,1,b,{"x":1}|1,1,c,"#, "c"),
        (r#"0,,ab,|0,,,{"x":1}|0,,c,|0,,,{}"#, "c"),
        (r#",1,,|,,ab,|,,,{"x":1}|,2,,|,,c,"#, "c"),
        (r#",1,ab,{"x"|,,ab,:1}|,,ab,|,2,c,"#, "c"),
        (r#"0,,ab,|0,1,,{"x":1}|0,,c,|0,2,,{}"#, "c"),
        (r#"0,1,ab,{}|0,,,{"x":1}|0,1,ab,{"x":1}|1,2,c,"#, "c"),
        (r#",1,ab,{"x":1}|,1,ab,{}"#, "ab"),
        (r#"0,,ab,|0,,,{"x":1}|0,,ab,|0,,,{}"#, "ab"),
        (r#"0,,ab,|0,1,,{"x":1}|0,,ab,|0,2,,{}"#, "ab"),
    ];
    for (written, second) in streams {
        let expected = [("ab".to_owned(), json!({"x": 1})), (second.to_owned(), json!({}))];
        assert_eq!(calls(&deltas(written)).await, expected, "{written}");
    }
    let as_object = json!({"function": {"name": "ab", "arguments": {"x": 1}}});
    assert_eq!(calls(&[as_object]).await, [("ab".to_owned(), json!({"x": 1}))]);
}

#[tokio::test]
async fn an_error_line_fails_a_stream_that_ends_well() {
    for error in ["error: {\"message\": \"No room\"}", "{\"error\": \"No room\"}"] {
        let mut response = Response::deltas(&[json!({"content": "Each pays $13"})]);
        response.body.extend(format!("{error}\n\ndata: [DONE]\n\n").bytes());
        assert!(read(API, response).await.unwrap_err().problem.cause.contains("No room"));
    }
}

#[tokio::test]
async fn counts_of_zero_are_unknown() {
    let usage = json!({"prompt_tokens": 0, "completion_tokens": 0});
    let reply = json!({"choices": [{"message": {"content": "Hi"}}], "usage": usage});
    assert_eq!(read(API, Response::json(reply)).await.unwrap().usage, Default::default());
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
