//! Servers that are as strict as hosted providers are known to be.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::bill::{RIGHT, bill_model};
use crate::forks::agent_run;
use crate::loopback::{Loopback, Request, Response, Then};
use crate::{Home, Ran};

fn messages_of(request: &Request) -> Vec<Value> {
    request.json()["messages"].as_array().unwrap().clone()
}

fn notes_of(home: &Home, run: &Value) -> String {
    home.model_steps(run).iter().map(|step| step["notes"].to_string()).collect()
}

/// It reasons, and wants the field for that back with every call.
fn reasoner(request: &Request, number: usize) -> Response {
    let lacks_it = |it: &Value| it["tool_calls"].is_array() && it["reasoning_content"].is_null();
    if messages_of(request).iter().any(lacks_it) {
        return Response::error(400, "reasoning_content must be passed back in thinking mode");
    }
    let mut response = Response::deltas(&[json!({"reasoning_content": "Hm."})]);
    response.body.extend(bill_model(request, number).body);
    response
}

#[test]
fn reasoning_goes_back_to_the_server_that_wants_it_and_to_no_other() {
    let (home, wants, other) =
        (Home::new(), Loopback::start(reasoner), Loopback::start(bill_model));
    for (from, to) in [(&wants, &other), (&other, &wants)] {
        let run = agent_run(&home, from, &[]);
        let fork = home.on_run("fork", &run, &["--step", "2/1", "--base-url", &to.url]).only_run();
        assert_eq!([&run["correct"], &fork["correct"]], [true, true]);
    }
    assert!(other.requests().iter().all(|request| !request.body.contains("reasoning_content")));
}

#[test]
fn thinking_that_no_longer_fits_its_conversation_is_left_out() {
    let server = Loopback::start(|request, _| {
        let (system, messages) = (request.json()["system"].to_string(), messages_of(request));
        let blocks = messages.iter().flat_map(|message| message["content"].as_array().unwrap());
        if blocks
            .into_iter()
            .any(|block| block["signature"].as_str().is_some_and(|it| it != system))
        {
            return Response::error(400, "Invalid `signature` in `thinking` block");
        }
        let last = match messages.len() {
            1 => {
                json!({"type": "tool_use", "id": "a", "name": "split_bill", "input": {"total_amount": 2714, "num_people": 20}})
            }
            _ => json!({"type": "text", "text": RIGHT}),
        };
        let thinking = json!({"type": "thinking", "thinking": "Hm.", "signature": system});
        Response::json(
            json!({"type": "message", "content": [thinking, last], "stop_reason": "end_turn"}),
        )
    });
    let home = Home::new();
    let run = [
        "run",
        "bill",
        "--json",
        "--bot",
        "agent",
        "--model",
        "anthropic:m",
        "--base-url",
        &server.url,
    ];
    let run = home.passlight(&run).only_run();
    assert!(server.requests()[1].body.contains("signature"));
    let mut input =
        home.on_run("show", &run, &["--step", "2/1"]).json()["steps"][0]["input"].take();
    input["messages"][0]["text"] = "Be brief.".into();
    let fork =
        home.on_run("fork", &run, &["--step", "2/1", "--input", &input.to_string()]).only_run();
    assert_eq!(fork["correct"], true);
    assert!(notes_of(&home, &fork).contains("refused the reasoning of earlier replies"));
}

#[test]
fn lanes_share_one_wait_for_a_rate_limit() {
    let last_allowed = Mutex::new(None::<Instant>);
    let server = Loopback::start(move |request, number| {
        let mut last = last_allowed.lock().unwrap();
        if last.is_some_and(|last| last.elapsed() < Duration::from_secs(1)) {
            return Response::error(429, "Rate limit exceeded");
        }
        *last = Some(Instant::now());
        bill_model(request, number)
    });
    let ran = Ran::of(&mut Home::new().run_on(&server, &["bill"]));
    assert_eq!(ran.column("correct"), json!([true, true, true]));
}

#[test]
fn a_call_that_the_server_rejects_goes_back_to_the_model() {
    let wrote = json!({"name": "split_bill", "arguments": {"total_amount": "a lot"}}).to_string();
    let error = json!({"error": {"message": "Bad call", "code": "tool_use_failed", "failed_generation": wrote}});
    let server =
        Loopback::in_order(vec![Response::new(400, error.to_string()), Response::says(RIGHT)]);
    assert_eq!(agent_run(&Home::new(), &server, &[])["correct"], true);
    assert!(server.requests()[1].last_message().starts_with("Error:"));
}

#[test]
fn a_model_whose_tools_need_the_responses_api_gets_that() {
    let server = Loopback::start(|request, _| {
        if request.path.ends_with("/chat/completions") {
            return Response::error(
                400,
                "Function tools are not supported for m in /v1/chat/completions. Use /v1/responses.",
            );
        }
        let said = json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": RIGHT}]});
        Response::json(json!({"object": "response", "status": "completed", "output": [said]}))
    });
    let home = Home::new();
    let run = agent_run(&home, &server, &[]);
    assert!(run["correct"] == true && notes_of(&home, &run).contains("uses its Responses API"));
    assert!(server.requests()[1].json()["tools"].is_array());
}

#[test]
fn no_schema_has_a_const() {
    let server = Loopback::always(Response::says("{}"));
    for model in ["openai:m", "openai-responses:m", "gemini:m"] {
        let run = [
            "run",
            "bill",
            "--bot",
            "planner,agent",
            "--tool-protocol",
            "prompt",
            "--max-passes",
            "1",
            "--retries",
            "0",
        ];
        Home::new().passlight(&[&run[..], &["--model", model, "--base-url", &server.url]].concat());
    }
    let bodies = Vec::from_iter(server.requests().into_iter().map(|request| request.body));
    assert!(
        bodies.len() >= 6
            && bodies.iter().all(|body| body.contains("\"enum\"") && !body.contains("\"const\""))
    );
}

#[test]
fn a_run_that_fails_late_has_used_at_least_what_is_known() {
    let call = Response::calls("split_bill", json!({"total_amount": 9, "num_people": 3}));
    let broken = Response::deltas(&[json!({"content": "Each"})]).then(Then::Break);
    for (last, input) in [(broken, Value::Null), (Response::error(400, "No."), json!(10))] {
        let (home, server) = (Home::new(), Loopback::in_order(vec![call.clone(), last]));
        let run = Ran::of(&mut home.run_on(&server, &["bill", "--bot", "agent"]))
            .expect(1, "")
            .runs()
            .remove(0);
        let fields =
            ["input_tokens", "known_input_tokens", "known_output_tokens"].map(|name| &run[name]);
        assert_eq!(json!(fields), json!([input, 10, 5]));
        let shown = home.passlight(&["show", run["id"].as_str().unwrap()]).stdout;
        assert_eq!(shown.contains("at least 10 tokens"), input.is_null());
    }
}
