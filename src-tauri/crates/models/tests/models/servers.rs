//! What is known of a server before a call, and what its refusals come to.

use std::time::{Duration, Instant};

use passlight_models::{Feature, Model, Patience, Remote, Request, Server};
use passlight_net::{Address, Api};
use passlight_trace::Message;
use serde_json::json;

use crate::loopback::{Loopback, Response};
use crate::{KEY, PATIENT, ask_patiently, body, model, read, server};

#[test]
fn each_api_says_what_it_has_no_place_for() {
    for api in Api::ALL {
        let lacks = match api {
            Api::Anthropic => vec![Feature::Seed, Feature::Probabilities],
            Api::OpenAiResponses => vec![Feature::Seed],
            _ => Vec::new(),
        };
        assert_eq!(model(api, "http://localhost:1").profile().lacks, lacks, "{api:?}");
    }
}

#[test]
fn an_endpoint_names_the_keys_header_and_never_the_key() {
    for (api, route, header) in [
        (Api::OpenAiChat, "/v1/chat/completions", "authorization"),
        (Api::OpenAiResponses, "/v1/responses", "authorization"),
        (Api::Anthropic, "/v1/messages", "x-api-key"),
        (Api::Gemini, "/v1beta/models/m:streamGenerateContent?alt=sse", "x-goog-api-key"),
        (Api::Ollama, "/api/chat", "authorization"),
    ] {
        let endpoint = model(api, "http://localhost:1").endpoint(&Request::default()).unwrap();
        assert!(!json!(endpoint).to_string().contains(KEY));
        assert_eq!(endpoint.url, format!("http://localhost:1{route}"));
        let key = endpoint.key.unwrap();
        assert_eq!([key.name, key.variable], [header, "API_KEY"]);
    }
}

#[test]
fn a_constant_in_a_schema_is_sent_as_an_enum_of_one() {
    let schema = json!({"properties": {"kind": {"const": "sum"}, "done": {"const": true}, "const": {"const": 2}}});
    let messages = &[Message::user("Hi")];
    let sent =
        body(Api::Gemini, &Request { messages, schema: Some(&schema), ..Request::default() });
    let fields = json!({
        "kind": {"type": "string", "enum": ["sum"]},
        "done": {"type": "boolean", "enum": [true]},
        "const": {"type": "number", "enum": [2]},
    });
    assert_eq!(sent["generationConfig"]["responseJsonSchema"]["properties"], fields);
}

#[tokio::test]
async fn llama_cpp_is_asked_about_its_model_in_every_api_that_it_speaks() {
    let props = json!({"chat_template_caps": {"supports_tools": false}, "default_generation_settings": {"n_ctx": 512}});
    for api in [Api::OpenAiChat, Api::OpenAiResponses, Api::Anthropic] {
        let server = Loopback::probed(Response::json(props.clone()), |_, _| Response::new(404, ""));
        let model = model(api, &server.url);
        assert!(!model.may_take_tools().await, "{api:?}");
        assert_eq!(model.context_tokens(&Request::default()), Some(512));
    }
}

#[tokio::test]
async fn the_responses_api_lists_its_models_like_chat_completions() {
    let list = Loopback::always(Response::json(json!({"data": [{"id": "b"}, {"id": "a"}]})));
    let names = server(Api::OpenAiResponses, &list.url, PATIENT).list_models().await;
    assert_eq!(names.unwrap(), ["a", "b"]);
}

#[tokio::test]
async fn a_bare_status_is_enough_for_a_remedy() {
    for (response, remedy) in [
        (Response::error(402, "No"), "Add credit"),
        (Response::error(403, "No"), "Check that the key is right"),
        (Response::error(413, "No"), "The context is full"),
        (Response::error(429, "No"), "That is a rate limit. Wait a little"),
        (Response::error(503, "No").header("retry-after", "90"), "Try again in 90 s."),
    ] {
        let problem = read(Api::OpenAiChat, response).await.unwrap_err().problem;
        assert!(problem.remedy.starts_with(remedy), "{problem}");
    }
}

#[tokio::test]
async fn a_refusal_without_a_key_says_that_none_was_sent() {
    let refusing = Loopback::always(Response::error(403, "No"));
    let address = Address::typed(Api::OpenAiChat, &refusing.url).unwrap();
    let model = Remote::new("m", Server::new(address, None, PATIENT).unwrap());
    let failure = model.send(&Request::default(), &[], &|_| {}).await.unwrap_err();
    assert!(failure.problem.remedy.starts_with("No key was sent."), "{}", failure.problem);
}

#[tokio::test]
async fn a_rate_limit_is_sat_out_for_as_long_as_the_server_asks() {
    let limit = Response::error(429, "Slow down").header("retry-after", "0.2");
    let (server, started) = (Loopback::in_order(vec![limit, Response::says("Hi")]), Instant::now());
    let patience = Patience { retries: 1, ..PATIENT };
    assert_eq!(ask_patiently(Api::OpenAiChat, &server.url, patience).await.0.unwrap().text, "Hi");
    assert!(started.elapsed() >= Duration::from_millis(200));
}
