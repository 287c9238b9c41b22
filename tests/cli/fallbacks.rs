//! Models that lack something, and what the timeline says of it.

use serde_json::{Value, json};

use crate::bill::{RIGHT, bill_model, run_bill};
use crate::loopback::{Loopback, Request, Response, Then};
use crate::{Home, Ran};

/// Has neither tools nor schemas, and follows the prompt protocol loosely.
fn bare_model(request: &Request, _: usize) -> Response {
    let body = request.json();
    if body["tools"].is_array() {
        return Response::error(400, "m does not support tools");
    }
    if body["response_format"].is_object() {
        return Response::error(400, "response_format is unavailable");
    }
    match body["messages"].as_array().unwrap().len() {
        2 => Response::says(
            "```json\n{\"tool\": \"split_bill\", \"arguments\": {\"total_amount\": 2714, \"num_people\": 20}}\n```",
        ),
        _ => Response::says(RIGHT),
    }
}

fn run_agent(home: &Home, server: &Loopback, more: &[&str]) -> Ran {
    Ran::of(&mut run_bill(home, &server.url, &[&["--bot", "agent", "--json"], more].concat()))
}

fn outline(step: &Value) -> Value {
    json!([
        step["path"],
        step["input"]["tool_protocol"],
        step["turned_down"],
        step["notes"].as_array().unwrap().len()
    ])
}

#[test]
fn a_turned_down_request_is_shown_as_sent_and_not_counted() {
    let (home, server) = (Home::new(), Loopback::start(bare_model));
    let run = run_agent(&home, &server, &["--max-passes", "2"]).runs().remove(0);
    let counts = ["correct", "model_calls", "tool_calls", "input_tokens"].map(|field| &run[field]);
    assert_eq!(json!(counts), json!([true, 2, 1, 20]));

    let steps = home.model_steps(&run);
    let expected = [
        json!(["1/1", "native", true, 1]),
        json!(["1/2", "prompt", true, 1]),
        json!(["1/3", "prompt", false, 0]),
        json!(["2/1", "prompt", false, 0]),
    ];
    assert_eq!(steps.iter().map(outline).collect::<Vec<_>>(), expected);
    assert!(steps[0]["error"].to_string().contains("m does not support tools"));
    assert!(steps[0]["notes"].to_string().contains("prompt protocol"));

    for (step, request) in steps.iter().zip(server.requests()) {
        let arguments = [
            "show",
            run["id"].as_str().unwrap(),
            "--step",
            step["path"].as_str().unwrap(),
            "--json",
        ];
        assert_eq!(home.passlight(&arguments).json()["steps"][0]["input"]["sent"], request.body);
    }
    let system = server.requests()[2].json()["messages"][0]["content"].to_string();
    assert!(system.contains("- split_bill(") && system.contains("JSON Schema"), "{system}");
}

#[test]
fn a_lack_that_a_probe_finds_is_noted_once_and_costs_no_request() {
    let no_tools = Response::json(json!({"chat_template_caps": {"supports_tools": false}}));
    let answers = Response::says(&json!({"thought": "Easy.", "answer": RIGHT}).to_string());
    let (home, server) = (Home::new(), Loopback::probed(no_tools, move |_, _| answers.clone()));
    let run = run_agent(&home, &server, &[]).runs().remove(0);
    assert_eq!(
        (&run["answer"], outline(&home.model_steps(&run)[0])),
        (&json!(RIGHT), json!(["1/1", "prompt", false, 1]))
    );
}

#[test]
fn a_probe_that_fails_or_hangs_fails_no_run() {
    for to_probe in [Response::error(401, "No"), Response::new(200, "{").then(Then::Hang)] {
        let ran = run_agent(&Home::new(), &Loopback::probed(to_probe, bill_model), &[]);
        assert_eq!(ran.column("correct"), json!([true]));
    }
}

#[test]
fn a_chosen_protocol_is_kept_to() {
    let server = Loopback::start(bare_model);
    run_agent(&Home::new(), &server, &["--tool-protocol", "prompt"]).expect(0, RIGHT);
    assert!(server.requests().iter().all(|request| request.json()["tools"].is_null()));
    run_agent(&Home::new(), &server, &["--tool-protocol", "native"])
        .expect(1, "Set the tool protocol to prompt");
}

#[test]
fn a_setting_that_the_model_refuses_is_left_out_and_said_to_be() {
    let server = Loopback::start(|request, _| match request.json() {
        body if body["temperature"].is_number() => {
            Response::error(400, "Unsupported parameter: 'temperature'")
        }
        body if body["messages"][0]["role"] == "system" => {
            Response::error(400, "System role not supported")
        }
        _ => Response::says(RIGHT),
    });
    let ran = Ran::of(&mut run_bill(
        &Home::new(),
        &server.url,
        &["--bot", "plain", "--temperature", "0"],
    ));
    ran.expect(0, "refused the temperature")
        .expect(0, "refused the system prompt")
        .expect(0, "1 model call,");
    let first_message =
        server.requests()[2].json()["messages"][0]["content"].as_str().unwrap().to_owned();
    assert!(
        first_message
            .starts_with(server.requests()[0].json()["messages"][0]["content"].as_str().unwrap())
    );
    assert!(first_message.ends_with("20 people."));
}

#[test]
fn a_complaint_that_leaving_out_does_not_cure_ends_the_run() {
    let server = Loopback::always(Response::error(400, "Streaming tools are not supported"));
    run_agent(&Home::new(), &server, &[]).expect(1, "Streaming tools are not supported");
    assert_eq!(server.requests().len(), 3);
}
