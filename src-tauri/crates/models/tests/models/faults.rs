//! Servers that fail, each in its own way.

use std::time::Duration;

use passlight_models::{Feature, Model, Patience, Progress, Remote, Request};
use passlight_net::Api;
use serde_json::json;

use crate::loopback::{Loopback, Response, Then, stopped_server};
use crate::replies::{beginning, stream};
use crate::{KEY, PATIENT, add_tool, ask_patiently, read, server};

const TWO_RETRIES: Patience = Patience { retries: 2, ..PATIENT };

#[tokio::test]
async fn each_fault_has_its_own_message_in_every_api() {
    let long_wait = json!({"error": {"message": "Quota", "details": [{"retryDelay": "90.5s"}]}});
    let page = "<html><title>Bad gateway</title><script>x</script></html>";
    let faults = [
        (
            Response::error(401, &format!("Bad key {KEY}")),
            "Bad key [key]. The key was not accepted",
        ),
        (Response::error(400, "API key not valid"), "API key not valid. The key was not accepted"),
        (Response::error(404, "No such model"), "No such model. Check the model's name"),
        (Response::new(404, "404 page not found"), "404 page not found. Check the base URL"),
        (Response::error(400, "The maximum context length is 8"), "is 8. The context is full."),
        (
            Response::error(429, "Slow down").header("retry-after", "3600"),
            "rate limit. Try again in 3600 s.",
        ),
        (
            Response::new(429, long_wait.to_string()),
            "Quota. That is a rate limit. Try again in 91 s.",
        ),
        (Response::error(429, "insufficient_quota"), "Add credit"),
        (
            Response::error(403, "Your input was flagged"),
            "flagged. The provider refused the prompt.",
        ),
        (Response::error(403, "No access: model_not_found"), "Check the model's name"),
        (Response::new(403, page), "Something before the server blocks"),
        (Response::json(json!({"detail": "Out of memory"})), "reported an error: Out of memory."),
        (
            Response::new(200, "error: {\"message\": \"Over the context size\"}\n\n"),
            "size. The context is full.",
        ),
        (Response::error(529, "Overloaded"), "answered 529: Overloaded. Try again"),
        (Response::error(200, "Overloaded"), "reported an error: Overloaded. Try again"),
        (Response::new(502, page), "it is a web page, titled \"Bad gateway\". Try again"),
        (Response::new(200, "<html>Welcome</html>"), "it is a web page. Check the base URL"),
        (Response::new(200, "Ollama is running"), "Ollama is running. Check the base URL"),
        (Response::new(200, ""), "it is empty"),
        (Response::new(200, "{}"), "not a model's reply"),
    ];
    for api in Api::ALL {
        for (response, words) in faults.clone() {
            let said = read(api, response).await.unwrap_err().problem.to_string();
            assert!(said.contains(words), "{api:?}: {said}");
        }
    }
}

#[tokio::test]
async fn the_key_is_hidden_wherever_a_server_repeats_it() {
    let escaped = KEY.replace('-', "\\u002d");
    let at_the_cut = format!("{}{KEY}", "x".repeat(990));
    let echoes = [
        Response::new(401, format!("{{\"error\": \"{escaped}\"}}")),
        Response::new(500, at_the_cut),
        Response::new(400, format!("{{\"errors\": [\"{}\"]}}", KEY.replace('/', "\\/"))),
        Response::new(302, "").header("location", &format!("/?k={}", KEY.replace('/', "%2F"))),
        Response::new(200, format!("event: error\ndata: {KEY}\n\n")),
        Response::deltas(&[json!({"content": &KEY[..9]}), json!({"content": &KEY[9..]})])
            .finished(),
        Response::deltas(&[json!({"refusal": KEY})]).finished(),
    ];
    for echo in echoes {
        let outcome = format!(
            "{:?}",
            ask_patiently(Api::OpenAiChat, &Loopback::always(echo).url, PATIENT).await
        );
        assert!(outcome.contains("[key]") && !outcome.contains(&KEY[..8]), "{outcome}");
    }
}

#[tokio::test]
async fn the_key_follows_no_redirect() {
    let elsewhere = Loopback::always(Response::says("Done"));
    for api in Api::ALL {
        let failure =
            read(api, Response::new(307, "").header("location", &elsewhere.url)).await.unwrap_err();
        assert!(
            failure.problem.remedy.contains("redirects")
                && failure.problem.cause.contains(&elsewhere.url)
        );
    }
    assert!(elsewhere.requests().is_empty());
}

#[tokio::test]
async fn a_server_that_is_down_is_named() {
    let url = stopped_server();
    let problem = ask_patiently(Api::Ollama, &url, PATIENT).await.0.unwrap_err().problem;
    assert!(problem.cause.contains(&url) && problem.remedy.contains("running"), "{problem}");
}

#[tokio::test]
async fn a_stream_that_stalls_times_out() {
    let hasty = Patience { timeout: Duration::from_millis(200), retries: 0 };
    for (api, then) in
        Api::ALL.into_iter().flat_map(|api| [(api, Then::Hang), (api, Then::KeepAlive)])
    {
        let stuck = Loopback::always(stream(api, &beginning(api)).then(then));
        let problem = ask_patiently(api, &stuck.url, hasty).await.0.unwrap_err().problem;
        assert!(
            problem.cause.contains("timed out") && problem.remedy.contains("raise the timeout")
        );
    }
}

#[tokio::test]
async fn an_endless_reply_is_stopped_and_its_beginning_kept() {
    let endless = Response::deltas(&vec![json!({"content": "again ".repeat(100_000)}); 9]);
    let failure = read(Api::OpenAiChat, endless.then(Then::Hang)).await.unwrap_err();
    assert!(failure.problem.cause.contains("too large"));
    assert!(failure.partial.unwrap().text.starts_with("again again"));
}

#[tokio::test]
async fn only_passing_faults_are_retried_and_each_retry_is_a_note() {
    let busy = || Response::new(503, "Busy").header("retry-after", "0");
    let recovers = Loopback::start(move |_, earlier| match earlier {
        0 => busy(),
        1 => Response::events(&[
            json!({"error": {"type": "overloaded_error", "message": "Overloaded"}}),
        ]),
        _ => Response::says("Done"),
    });
    let (reply, heard) = ask_patiently(Api::OpenAiChat, &recovers.url, TWO_RETRIES).await;
    assert_eq!(reply.unwrap().text, "Done");
    let notes: Vec<_> =
        heard.into_iter().filter(|progress| matches!(progress, Progress::Note(_))).collect();
    assert_eq!(notes.len(), 2);
    assert_eq!(
        notes[0],
        Progress::Note(
            "The server answered 503 Service Unavailable: Busy. Retry 1 of 2 in 0.0 s.".into()
        )
    );

    let far_off = "Fri, 01 Jan 2100 00:00:00 GMT";
    let tries = [
        (busy(), 3),
        (Response::new(401, ""), 1),
        (
            Response::events(&[
                json!({"type": "error", "code": "invalid_prompt", "message": "No"}),
            ]),
            1,
        ),
        (Response::error(429, "insufficient_quota"), 1),
        (Response::error(429, "Request too large for m"), 1),
        (Response::error(429, "Later").header("retry-after", far_off), 1),
        (Response::deltas(&[json!({"content": "Shown already"})]).then(Then::Break), 1),
    ];
    for (response, requests) in tries {
        let server = Loopback::always(response);
        assert!(ask_patiently(Api::OpenAiChat, &server.url, TWO_RETRIES).await.0.is_err());
        assert_eq!(server.requests().len(), requests);
    }
}

#[tokio::test]
async fn a_complaint_about_a_feature_names_it_only_if_the_request_had_it() {
    let unknown_field =
        json!({"detail": [{"loc": ["body", "seed"], "msg": "Extra inputs are not permitted"}]});
    let complaints = [
        (Response::error(400, "library/m:latest does not support tools"), Some(Feature::Tools)),
        (Response::error(404, "No endpoints found that support tool use."), Some(Feature::Tools)),
        (Response::error(500, "tools param requires --jinja flag"), Some(Feature::Tools)),
        (
            Response::error(400, "This response_format type is unavailable now"),
            Some(Feature::Schema),
        ),
        (
            Response::error(400, "Unsupported value: 'temperature' does not support 0"),
            Some(Feature::Temperature),
        ),
        (Response::new(422, unknown_field.to_string()), Some(Feature::Seed)),
        (Response::error(400, "Unknown parameter: 'stream_options'."), Some(Feature::StreamUsage)),
        (
            Response::error(400, "Your organization must be verified to stream this model."),
            Some(Feature::Streaming),
        ),
        (
            Response::error(400, "Developer instruction is not enabled for m"),
            Some(Feature::SystemPrompt),
        ),
        (
            Response::error(400, "16000 > 8192, the maximum allowed number of output tokens"),
            Some(Feature::LongReplies),
        ),
        (Response::error(503, "Upstream system unavailable"), None),
        (Response::error(503, "Tools are not available right now"), None),
        (Response::error(500, "Unknown error while parsing tool calls"), None),
        (Response::error(404, "models/m-thinking is not supported for generateContent"), None),
        (Response::error(400, "temperature: range: 0..1"), None),
        (Response::error(400, "Invalid schema for function 'add'"), None),
        (Response::error(401, "Unknown key, so no tools"), None),
    ];
    let schema = json!({});
    let bare = Request {
        without: &[Feature::Streaming, Feature::SystemPrompt, Feature::LongReplies],
        ..Request::default()
    };
    let full = Request {
        tools: &[add_tool()],
        schema: Some(&schema),
        temperature: Some(0.0),
        seed: Some(1),
        ..Request::default()
    };
    for (response, feature) in complaints {
        let model = Remote::new(
            "m-thinking",
            server(Api::OpenAiChat, &Loopback::always(response).url, PATIENT),
        );
        for (request, expected) in [(full, feature), (bare, None)] {
            let failure =
                model.send(&request, &model.encode(&request).unwrap(), &|_| {}).await.unwrap_err();
            assert_eq!(failure.lacks, expected, "{}", failure.problem);
        }
    }
}
