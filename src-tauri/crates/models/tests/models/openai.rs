//! The real HTTP path, against a server on loopback.

use std::time::Duration;

use passlight_models::{Choice, Model, Patience, Progress, Request};
use passlight_trace::{Message, Reply, ToolCall, ToolSpec};
use serde_json::{Value, json};

use crate::loopback::{Loopback, Response, Then, stopped_server};
use crate::{KEY, PATIENT, ask, model};

async fn failure(response: Response) -> String {
    ask(&Loopback::always(response).url, PATIENT).await.0.unwrap_err().to_string()
}

async fn calls(parts: &[Value]) -> Vec<(String, Value)> {
    let deltas: Vec<Value> = parts.iter().map(|part| json!({"tool_calls": [part]})).collect();
    let reply =
        ask(&Loopback::always(Response::deltas(&deltas).finished()).url, PATIENT).await.0.unwrap();
    assert!(reply.tool_calls.iter().all(|call| !call.id.is_empty()));
    reply.tool_calls.into_iter().map(|call| (call.name, call.arguments)).collect()
}

#[tokio::test]
async fn what_is_encoded_is_what_is_sent() {
    let server = Loopback::always(Response::says("Done"));
    let call = ToolCall { id: "c1".into(), name: "add".into(), arguments: json!({"a": 1}) };
    let asked = Reply { tool_calls: vec![call.clone()], ..Reply::default() }.to_message();
    let messages = [Message::system("Be brief"), asked, Message::tool_result(&call, "2")];
    let tools =
        [ToolSpec { name: "add".into(), description: "Adds".into(), parameters: json!({}) }];
    let request = Request {
        messages: &messages,
        tools: &tools,
        schema: None,
        temperature: None,
        seed: Some(7),
    };
    let model = model(&server.url, PATIENT);
    let encoded = model.encode(&request).unwrap();
    model.send(&request, &encoded, &|_| {}).await.unwrap();

    let sent = &server.requests()[0];
    assert_eq!((sent.path.as_str(), &sent.body), ("/v1/chat/completions", &encoded.concat()));
    assert_eq!(sent.header("authorization").unwrap(), format!("Bearer {KEY}"));
    let wire_call = json!({"id": "c1", "type": "function", "function": {"name": "add", "arguments": "{\"a\":1}"}});
    let expected = json!({
        "model": "test-model", "stream": true, "stream_options": {"include_usage": true}, "seed": 7,
        "tools": [{"type": "function", "function": {"name": "add", "description": "Adds", "parameters": {}}}],
        "messages": [
            {"role": "system", "content": "Be brief"},
            {"role": "assistant", "content": null, "tool_calls": [wire_call]},
            {"role": "tool", "content": "2", "tool_call_id": "c1"},
        ],
    });
    assert_eq!(sent.json(), expected);
}

#[tokio::test]
async fn a_stream_is_reported_as_it_comes_whatever_its_framing() {
    let deltas = Response::deltas(&[json!({"content": "€1"}), json!({"content": "35"})]).finished();
    let body = String::from_utf8(deltas.body).unwrap();
    for line_end in ["\n", "\r\n", "\r"] {
        let body = format!(":\n\ndata: : keepalive\n\n{body}")
            .replace('\n', line_end)
            .replace("data: {", "data:{");
        let server = Loopback::always(Response { chunk_bytes: 1, ..Response::new(200, body) });
        let (reply, heard) = ask(&server.url, PATIENT).await;
        let reply = reply.unwrap();
        assert_eq!((reply.text.as_str(), reply.usage.input_tokens), ("€135", Some(10)));
        assert!(heard.ends_with(&[Progress::Text("€1".into()), Progress::Text("35".into())]));
    }
}

#[tokio::test]
async fn done_ends_a_stream_that_has_no_finish_reason_and_no_usage() {
    let mut response = Response::deltas(&[json!({"content": "Hello"})]);
    response.body.extend(b"data: [DONE]\n\n");
    let reply = ask(&Loopback::always(response).url, PATIENT).await.0.unwrap();
    assert_eq!((reply.text.as_str(), reply.usage.input_tokens), ("Hello", None));
}

#[tokio::test]
async fn calls_are_told_apart_however_the_server_numbers_them() {
    let part = |index: Value, id: &str, name: &str, arguments: Value| json!({"index": index, "id": id, "function": {"name": name, "arguments": arguments}});
    let expected = [("a".to_owned(), json!({"x": 1})), ("b".to_owned(), json!({}))];
    let interleaved = [
        part(json!(0), "1", "a", json!("{\"x\"")),
        part(json!(1), "2", "b", json!("")),
        part(json!(0), "1", "a", json!(": 1}")),
    ];
    let all_zero =
        [part(json!(0), "1", "a", json!({"x": 1})), part(json!(0), "2", "b", json!("{}"))];
    let unnumbered =
        [part(json!(null), "", "a", json!("{\"x\": 1}")), part(json!(null), "", "b", json!(null))];
    for parts in [&interleaved[..], &all_zero, &unnumbered] {
        assert_eq!(calls(parts).await, expected);
    }
}

#[tokio::test]
async fn each_fault_is_named_with_its_remedy() {
    let error = |status, message: &str| {
        Response::new(status, json!({"error": {"message": message}}).to_string())
    };
    let half = || Response::deltas(&[json!({"content": "Each"})]);
    let faults = [
        (error(401, &format!("Bad key {KEY}")), "Bad key [key]. Set OPENAI_API_KEY"),
        (error(404, "No such model"), "No such model. Check the model's name"),
        (
            error(400, "This model's maximum context length is 8 tokens"),
            "The context is full. Shorten",
        ),
        (error(429, "Slow down").header("retry-after", "3600"), "Try again in 3600 s."),
        (error(200, "Overloaded"), "reported an error: Overloaded. Try again"),
        (Response::new(502, "<html>Bad gateway</html>"), "it is a web page. Try again"),
        (Response::new(200, "<html>Welcome</html>"), "it is a web page. Check the base URL"),
        (Response::new(200, "Ollama is running"), "Check the base URL"),
        (Response::new(200, "{}"), "not a chat completion"),
        (half(), "broke off"),
        (half().then(Then::Break), "broke off"),
    ];
    for (response, words) in faults {
        let said = failure(response).await;
        assert!(said.contains(words), "{said}");
    }
}

#[tokio::test]
async fn a_server_that_is_down_or_silent_is_named() {
    let url = stopped_server();
    let problem = ask(&url, PATIENT).await.0.unwrap_err();
    assert!(problem.cause.contains(&url) && problem.remedy.contains("running"), "{problem}");

    let stuck = Loopback::always(Response::deltas(&[json!({"content": "Each"})]).then(Then::Hang));
    let problem = ask(&stuck.url, Patience { timeout: Duration::from_millis(200), retries: 0 })
        .await
        .0
        .unwrap_err();
    assert!(problem.cause.contains("timed out") && problem.remedy.contains("raise the timeout"));
}

#[tokio::test]
async fn only_passing_faults_are_retried_and_each_retry_is_a_note() {
    let busy = || Response::new(503, "Busy").header("retry-after", "0");
    let twice = Patience { retries: 2, ..PATIENT };
    let recovers = Loopback::start(
        move |_, earlier| if earlier < 2 { busy() } else { Response::says("Done") },
    );
    let (reply, heard) = ask(&recovers.url, twice).await;
    assert_eq!(reply.unwrap().text, "Done");
    assert_eq!(heard.iter().filter(|progress| matches!(progress, Progress::Note(_))).count(), 2);

    for (response, requests) in [(busy(), 3), (Response::new(401, ""), 1)] {
        let server = Loopback::always(response);
        assert!(ask(&server.url, twice).await.0.is_err());
        assert_eq!(server.requests().len(), requests);
    }
}

#[tokio::test]
async fn the_key_follows_no_redirect() {
    let elsewhere = Loopback::always(Response::says("Done"));
    let said = failure(Response::new(307, "").header("location", &elsewhere.url)).await;
    assert!(said.contains("redirects"));
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn a_base_url_is_tidied_or_refused() {
    let url = |typed| {
        Choice::parse("openai:m", Some(typed)).map(|choice| choice.base_url().unwrap().to_string())
    };
    for typed in [" http://localhost:1/v1/ ", "http://localhost:1/v1/chat/completions"] {
        assert_eq!(url(typed).unwrap(), "http://localhost:1/v1");
    }
    for typed in ["localhost:1/v1", "http://me:secret@localhost:1/v1"] {
        assert!(!url(typed).unwrap_err().to_string().contains("secret"));
    }
}
