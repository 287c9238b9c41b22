//! What each adapter sends.

use passlight_models::{Model, Request};
use passlight_net::Api;
use passlight_trace::{Message, Reply, ToolCall};
use serde_json::{Value, json};

use crate::loopback::{Loopback, Response};
use crate::{KEY, PATIENT, add_tool, body, model, server};

/// Sends a second pass with two results, and returns the request that the server got.
async fn second_pass(api: Api) -> crate::loopback::Request {
    let call =
        |id: &str| ToolCall { id: id.into(), name: "add".into(), arguments: json!({"a": 1}) };
    let asked = Reply { tool_calls: vec![call("c1"), call("c2")], ..Reply::default() }.to_message();
    let results = ["c1", "c2"].map(|id| Message::tool_result(&call(id), "2"));
    let messages =
        [&[Message::system("Be brief"), Message::user("Hi"), asked], &results[..]].concat();
    let request =
        Request { messages: &messages, tools: &[add_tool()], seed: Some(7), ..Request::default() };

    let server = Loopback::always(Response::new(500, ""));
    let model = model(api, &server.url);
    let encoded = model.encode(&request).unwrap();
    model.send(&request, &encoded, &|_| {}).await.unwrap_err();
    let sent = server.requests().remove(0);
    assert_eq!(sent.body, encoded.concat(), "what is logged is what is sent");

    let first_pass = model.encode(&Request { messages: &messages[..2], ..request }).unwrap();
    assert!(
        encoded.starts_with(&first_pass[..first_pass.len() - 1]),
        "the log stores a piece once"
    );
    sent
}

#[tokio::test]
async fn chat_completions() {
    let sent = second_pass(Api::OpenAiChat).await;
    assert_eq!(
        (&*sent.path, sent.header("authorization")),
        ("/v1/chat/completions", Some(&*format!("Bearer {KEY}")))
    );
    let call = |id| json!({"id": id, "type": "function", "function": {"name": "add", "arguments": "{\"a\":1}"}});
    let result = |id| json!({"role": "tool", "content": "2", "tool_call_id": id});
    let expected = json!({
        "model": "m", "stream": true, "stream_options": {"include_usage": true}, "seed": 7,
        "tools": [{"type": "function", "function": add_tool()}],
        "messages": [
            {"role": "system", "content": "Be brief"}, {"role": "user", "content": "Hi"},
            {"role": "assistant", "content": null, "tool_calls": [call("c1"), call("c2")]},
            result("c1"), result("c2"),
        ],
    });
    assert_eq!(sent.json(), expected);
}

#[tokio::test]
async fn responses() {
    let sent = second_pass(Api::OpenAiResponses).await;
    assert_eq!(sent.path, "/v1/responses");
    let call = |id| json!({"type": "function_call", "call_id": id, "name": "add", "arguments": "{\"a\":1}"});
    let result = |id| json!({"type": "function_call_output", "call_id": id, "output": "2"});
    let expected = json!({
        "model": "m", "stream": true, "store": false, "include": ["reasoning.encrypted_content"], "reasoning": {"summary": "auto"},
        "tools": [{"type": "function", "name": "add", "description": "Adds", "parameters": {"type": "object"}, "strict": false}],
        "input": [
            {"role": "system", "content": "Be brief"}, {"role": "user", "content": "Hi"},
            call("c1"), call("c2"), result("c1"), result("c2"),
        ],
    });
    assert_eq!(sent.json(), expected);
}

#[tokio::test]
async fn anthropic() {
    let sent = second_pass(Api::Anthropic).await;
    let headers = ["x-api-key", "anthropic-version", "authorization"].map(|name| sent.header(name));
    assert_eq!((&*sent.path, headers), ("/v1/messages", [Some(KEY), Some("2023-06-01"), None]));
    let call = |id| json!({"type": "tool_use", "id": id, "name": "add", "input": {"a": 1}});
    let result = |id| json!({"type": "tool_result", "tool_use_id": id, "content": "2"});
    let expected = json!({
        "model": "m", "stream": true, "max_tokens": 16000, "system": "Be brief",
        "tools": [{"name": "add", "description": "Adds", "input_schema": {"type": "object"}}],
        "messages": [
            {"role": "user", "content": [{"type": "text", "text": "Hi"}]},
            {"role": "assistant", "content": [call("c1"), call("c2")]},
            {"role": "user", "content": [result("c1"), result("c2")]},
        ],
    });
    assert_eq!(sent.json(), expected);
}

#[tokio::test]
async fn gemini() {
    let sent = second_pass(Api::Gemini).await;
    assert_eq!(
        (&*sent.path, sent.header("x-goog-api-key")),
        ("/v1beta/models/m:streamGenerateContent?alt=sse", Some(KEY))
    );
    let call = json!({"name": "add", "args": {"a": 1}});
    let result = json!({"functionResponse": {"name": "add", "response": {"result": "2"}}});
    let expected = json!({
        "generationConfig": {"seed": 7, "thinkingConfig": {"includeThoughts": true}},
        "systemInstruction": {"parts": [{"text": "Be brief"}]},
        "tools": [{"functionDeclarations": [{"name": "add", "description": "Adds", "parametersJsonSchema": {"type": "object"}}]}],
        "contents": [
            {"role": "user", "parts": [{"text": "Hi"}]},
            {"role": "model", "parts": [{"functionCall": call, "thoughtSignature": "skip_thought_signature_validator"}, {"functionCall": call}]},
            {"role": "user", "parts": [result, result]},
        ],
    });
    assert_eq!(sent.json(), expected);
}

#[tokio::test]
async fn ollama() {
    let sent = second_pass(Api::Ollama).await;
    assert_eq!(sent.path, "/api/chat");
    let call = json!({"type": "function", "function": {"name": "add", "arguments": {"a": 1}}});
    let result = json!({"role": "tool", "content": "2", "tool_name": "add"});
    let expected = json!({
        "model": "m", "stream": true, "options": {"num_ctx": 8192, "seed": 7},
        "tools": [{"type": "function", "function": add_tool()}],
        "messages": [
            {"role": "system", "content": "Be brief"}, {"role": "user", "content": "Hi"},
            {"role": "assistant", "content": "", "tool_calls": [call, call]}, result, result,
        ],
    });
    assert_eq!(sent.json(), expected);

    let long = Request { messages: &[Message::user("word ".repeat(10_000))], ..Request::default() };
    assert_eq!(body(Api::Ollama, &long)["options"]["num_ctx"], 32768);
}

#[test]
fn a_schema_goes_where_each_api_wants_it_and_in_a_form_that_it_takes() {
    let closed = |field: Value| json!({"type": "object", "properties": {"minimum": field}, "required": ["minimum"], "additionalProperties": false});
    let schema = closed(json!({"type": "integer", "minimum": 1}));
    let sent = |api, schema: &Value, place| {
        body(api, &Request { schema: Some(schema), ..Request::default() }).pointer(place).cloned()
    };
    let places = [
        (Api::OpenAiChat, "/response_format/json_schema/schema"),
        (Api::OpenAiResponses, "/text/format/schema"),
        (Api::Gemini, "/generationConfig/responseJsonSchema"),
        (Api::Ollama, "/format"),
    ];
    for (api, place) in places {
        assert_eq!(sent(api, &schema, place).as_ref(), Some(&schema));
    }
    assert_eq!(
        sent(Api::Anthropic, &schema, "/output_config/format/schema"),
        Some(closed(json!({"type": "integer"})))
    );

    let open_inside = closed(json!({"type": "object", "properties": {"optional": {}}}));
    for (schema, strict) in
        [(&schema, true), (&open_inside, false), (&json!({"anyOf": [schema]}), false)]
    {
        assert_eq!(sent(Api::OpenAiResponses, schema, "/text/format/strict"), Some(json!(strict)));
    }
}

#[tokio::test]
async fn a_model_list_is_read_to_its_last_page() {
    let ids = |id: &str, more| json!({"data": [{"id": id}], "has_more": more, "last_id": id});
    let gemini = |name: &str, token: &str| {
        let model = |name: &str, method| json!({"name": format!("models/{name}"), "supportedGenerationMethods": [method]});
        json!({"models": [model(name, "generateContent"), model("embedder", "embedContent")], "nextPageToken": token})
    };
    let lists = [
        (Api::OpenAiChat, vec![ids("b/2", true), ids("a", false)], "/v1/models?after=b%2F2"),
        (
            Api::Anthropic,
            vec![ids("b/2", true), ids("a", false)],
            "/v1/models?limit=1000&after_id=b%2F2",
        ),
        (
            Api::Gemini,
            vec![gemini("b/2", "x+="), gemini("a", "")],
            "/v1beta/models?pageSize=1000&pageToken=x%2B%3D",
        ),
        (Api::Ollama, vec![json!({"models": [{"name": "b/2"}, {"name": "a"}]})], "/api/tags"),
    ];
    for (api, pages, last_path) in lists {
        let mock = Loopback::start(move |_, earlier| Response::json(pages[earlier].clone()));
        assert_eq!(server(api, &mock.url, PATIENT).list_models().await.unwrap(), ["a", "b/2"]);
        assert_eq!(mock.requests().pop().unwrap().path, last_path);
    }

    let ignores_paging = Loopback::always(Response::json(ids("a", true)));
    assert_eq!(
        server(Api::OpenAiChat, &ignores_paging.url, PATIENT).list_models().await.unwrap(),
        ["a"]
    );
    assert_eq!(ignores_paging.requests().len(), 2);
}

#[tokio::test]
async fn only_a_clear_no_to_a_probe_rules_tools_out() {
    let answers = [
        (Api::Ollama, Response::json(json!({"capabilities": ["completion"]})), false),
        (Api::Ollama, Response::json(json!({"capabilities": ["completion", "tools"]})), true),
        (
            Api::OpenAiChat,
            Response::json(json!({"chat_template_caps": {"supports_tools": false}})),
            false,
        ),
        (Api::Ollama, Response::json(json!({})), true),
        (Api::Ollama, Response::error(500, "Broken"), true),
        (Api::OpenAiChat, Response::new(200, "<html>"), true),
    ];
    for (api, answer, expected) in answers {
        let server = Loopback::probed(answer, |_, _| unreachable!());
        assert_eq!(model(api, &server.url).may_take_tools().await, expected);
    }
}
