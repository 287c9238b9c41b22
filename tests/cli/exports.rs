//! `export`, of our own runs.

use serde_json::{Value, json};

use crate::imports::tide_log;
use crate::loopback::{Loopback, Response, stopped_server};
use crate::{Home, Ran};

const SCENARIOS: [&str; 7] =
    ["bill", "trip", "weather", "mood", "fix-bug", "tidy-files", "launch-server"];

fn export(home: &Home, run: &Value, flags: &[&str]) -> Ran {
    home.passlight(&[&["export", run["id"].as_str().unwrap()], flags].concat())
}

/// Exports a scenario's example, and imports it into another data folder. Returns both as `show` has them.
fn round_trip(scenario: &str, format: &str) -> (Vec<Value>, Vec<Value>) {
    let (home, other) = (Home::new(), Home::new());
    let (runs, file) =
        (home.passlight(&["example", scenario, "--json"]).runs(), home.0.path().join("file"));
    export(&home, &runs[0], &["--comparison", "--format", format, "-o", file.to_str().unwrap()])
        .expect(0, "");
    let copies =
        other.passlight(&["import", file.to_str().unwrap(), "--json"]).expect(0, "").runs();
    (
        runs.iter().map(|run| home.show(run)).collect(),
        copies.iter().map(|run| other.show(run)).collect(),
    )
}

#[test]
fn a_passlight_file_gives_back_a_whole_comparison() {
    for scenario in ["bill", "fix-bug"] {
        let (runs, copies) = round_trip(scenario, "passlight");
        assert!(runs.len() > 1 && runs == copies);
    }
}

#[test]
fn otlp_gives_back_every_step_of_every_example() {
    let content = |run: &Value| {
        let steps = run["steps"].as_array().unwrap().iter().map(|step| {
            let said =
                ["text", "reasoning", "tool_calls", "usage"].map(|field| &step["output"][field]);
            let (input, output) = if step["kind"] == "model" {
                (&step["input"]["message_count"], json!(said))
            } else {
                (&step["input"], step["output"].clone())
            };
            let is_scripted = step["source"] == "scripted" || step["first_source"] == "scripted";
            json!([step["kind"], step["name"], input, output, step["error"], is_scripted])
        });
        let facts =
            ["prompt", "answer", "model_calls", "tool_calls", "input_tokens", "output_tokens"]
                .map(|field| run[field].clone());
        facts.into_iter().chain(steps).collect::<Vec<_>>()
    };
    for scenario in SCENARIOS {
        let (runs, copies) = round_trip(scenario, "otlp");
        assert_eq!(runs.len(), copies.len());
        for (run, copy) in runs.iter().map(content).zip(copies.iter().map(content)) {
            run.iter().zip(&copy).for_each(|(part, copied)| assert_eq!(part, copied, "{scenario}"));
            assert_eq!(run.len(), copy.len());
        }
    }
}

#[test]
fn private_text_is_pointed_out_and_masked_in_every_format_and_in_the_wire() {
    let (home, server) = (
        Home::new(),
        Loopback::always(
            Response::deltas(&[
                json!({"content": "Ask harb"}),
                json!({"content": "our@exam"}),
                json!({"content": "ple.org"}),
            ])
            .finished(),
        ),
    );
    let run = Ran::of(&mut home.run_on(&server, &["bill", "--bot", "plain"])).only_run();
    for format in ["passlight", "otlp", "html", "markdown"] {
        let open = export(&home, &run, &["--format", format, "-o", "-", "--no-mask"]);
        assert!(open.expect(0, "").stdout.contains("harbour@example.org"));
        let masked = export(&home, &run, &["--format", format, "-o", "-", "--mask"]);
        assert!(!masked.expect(0, "Ask [address 1]").stdout.contains("our@exam"), "{format}");
    }
}

#[test]
fn no_text_of_a_trace_can_end_the_pages_data() {
    let home = Home::new();
    let run = home.import(&tide_log("</script><!--<img src=x>"));
    let page = export(&home, &run, &["--format", "html", "-o", "-"]).expect(0, "").stdout.clone();
    let data = page.split_once(r#"id="passlight-data">"#).unwrap().1.split_once('<').unwrap().0;
    let data: Value = serde_json::from_str(data).unwrap();
    assert_eq!(data["comparisons"][0]["comparison"]["runs"][0]["setup"]["prompt"], run["prompt"]);
}

#[test]
fn a_collector_gets_protobuf_with_the_headers_and_its_refusal_is_a_failure() {
    let home = Home::new();
    let run = home.import(&tide_log("Brest"));
    // A partial success that rejects two spans.
    let answers = vec![
        Response::new(200, ""),
        Response::new(401, ""),
        Response::new(200, [0x0a, 2, 0x08, 2]),
    ];
    let collector = Loopback::in_order(answers);
    let push =
        |url: &str| export(&home, &run, &["--to", url, "--header", "Authorization: Basic abc="]);
    let url = format!("{}/otel/", collector.url.trim_end_matches("/v1"));
    push(&url).expect(0, "has taken 6 spans");
    let request = collector.requests().remove(0);
    assert_eq!(
        (request.path.as_str(), request.header("authorization")),
        ("/otel/v1/traces", Some("Basic abc="))
    );
    assert!(
        request.header("content-type") == Some("application/x-protobuf")
            && request.body.contains("gen_ai.tool.call.arguments")
    );
    push(&url).expect(1, "header with your key");
    push(&url).expect(1, "rejected 2 spans");
    push(&stopped_server()).expect(1, "cannot be reached");
    assert!(!home.all_that_is_stored().contains("abc="));
}
