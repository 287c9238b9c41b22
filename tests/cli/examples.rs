//! The bundled examples.

use passlight_engine::Scenario;

use crate::Home;

#[test]
fn every_scenario_has_an_example_that_says_where_its_replies_came_from() {
    let home = Home::new();
    for scenario in Scenario::bundled().unwrap() {
        let example = home.passlight(&["example", &scenario.id, "--json"]);
        let is_scripted = example.json()["origin"] == "scripted-example";
        let (label, model, source) = if is_scripted {
            ("A scripted example", "scripted", "scripted")
        } else {
            ("A recorded example", "local:starter", "live")
        };
        let shown = home.passlight(&["example", &scenario.id]);
        shown.expect(0, label);
        for run in example.runs() {
            let id = &run["id"].as_str().unwrap()[..8];
            assert!(!shown.stdout.contains(id), "`show` cannot open {id}");
            let mut calls =
                run["steps"].as_array().unwrap().iter().filter(|step| step["kind"] == "model");
            assert!(
                run["status"] == "finished"
                    && run["model"] == model
                    && calls.all(|call| call["source"] == source)
            );
        }
        assert!(example.runs().iter().any(|run| run["correct"] == true), "{}", scenario.id);
    }
}

#[test]
fn a_scripted_example_marks_each_reply_and_ends_a_task_after_its_steps() {
    let shown = Home::new().passlight(&["example", "launch-server"]);
    shown.expect(0, "model  (scripted) says:").expect(0, "scripted, so no tokens");
    let place = |words| shown.stdout.rfind(words).unwrap();
    assert!(place("tool   launch_server(") < place("task   launch is done"));
}
