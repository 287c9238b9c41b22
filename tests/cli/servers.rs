//! `passlight models list`, `test` and `find`.

use serde_json::{Value, json};

use crate::loopback::{Loopback, Request, Response, stopped_server};
use crate::{Home, Ran};

fn lists_m(request: &Request, _: usize) -> Response {
    match request.path.as_str() {
        "/v1/models" => Response::json(json!({"data": [{"id": "m"}]})),
        "/api/tags" => Response::json(json!({"models": [{"name": "m:1b"}]})),
        _ if request.json()["model"] != "m" => Response::error(404, "There is no such model"),
        _ if request.json()["tools"].is_array() => Response::error(400, "m does not support tools"),
        _ => Response::says("OK"),
    }
}

#[test]
fn a_test_names_the_stage_that_fails() {
    let test = |spec, url: &str| {
        let ran = Home::new().passlight(&[
            "models",
            "test",
            spec,
            "--base-url",
            &format!("{url}/v1"),
            "--json",
        ]);
        let stage = |check: &Value| json!([check["label"], check["problem"].is_null()]);
        (ran.json()["checks"].as_array().unwrap().iter().map(stage).collect::<Value>(), ran)
    };
    let good = Loopback::start(lists_m);
    let wrong_key = Loopback::always(Response::error(401, "Who are you?"));
    let no_list = Loopback::start(|request, _| {
        if request.body.is_empty() { Response::new(404, "") } else { Response::says("OK") }
    });
    let all_pass = json!([["Server", true], ["Model", true], ["Tools", true]]);
    let cases = [
        ("openai", &good.url, json!([["Server", true]]), 0, "lists 1 model"),
        ("openai:m", &good.url, all_pass.clone(), 0, "will use the prompt protocol"),
        ("openai:m", &no_list.url, all_pass, 0, "names have to be typed"),
        (
            "openai:x",
            &good.url,
            json!([["Server", true], ["Model", false]]),
            1,
            "no such model. Check the model's name",
        ),
        (
            "openai:m",
            &wrong_key.url,
            json!([["Server", false]]),
            1,
            "Who are you? No key was sent.",
        ),
        ("openai:m", &stopped_server(), json!([["Server", false]]), 1, "cannot be reached"),
    ];
    for (spec, url, stages, status, words) in cases {
        let (checked, ran) = test(spec, url);
        ran.expect(status, words);
        assert_eq!(checked, stages);
    }
}

#[test]
fn ollama_and_lm_studio_are_found_and_listed() {
    let (home, server) = (Home::new(), Loopback::start(lists_m));
    let bare_host = server.url.trim_start_matches("http://");
    let ran = Ran::of(home.command(&["models", "find"]).env("OLLAMA_HOST", bare_host));
    ran.expect(0, "  ollama:m:1b").expect(0, "lm-studio: not found");

    let mut list = home.command(&["models", "list", "lm-studio"]);
    assert_eq!(
        Ran::of(list.env("LM_STUDIO_BASE_URL", format!("{}/v1", server.url))).stdout,
        "lm-studio:m\n"
    );
}
