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
            ("A recorded example", "local:", "live")
        };
        let shown = home.passlight(&["example", &scenario.id]);
        shown.expect(0, label);
        for run in example.runs() {
            let id = &run["id"].as_str().unwrap()[..8];
            shown.expect(0, id);
            home.passlight(&["show", id]).expect(0, label);
            let mut calls =
                run["steps"].as_array().unwrap().iter().filter(|step| step["kind"] == "model");
            assert!(
                run["status"] == "finished"
                    && run["model"].as_str().unwrap().starts_with(model)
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

/// If this fails after a change to a scenario or a bot, run `scripts/make-examples`.
#[test]
fn every_example_replays_whole_and_so_can_be_forked_anywhere() {
    let home = Home::new();
    for scenario in Scenario::bundled().unwrap() {
        for run in home.passlight(&["example", &scenario.id, "--json"]).runs() {
            // Nobody is in the seat, so a live model call would cancel the run.
            let replay = home.on_run("resume", &run, &["--model", "you"]).only_run();
            assert_eq!((&replay["answer"], &replay["verdict"]), (&run["answer"], &run["verdict"]));
            assert!(home.sources(&replay).iter().all(|source| source.ends_with("replayed")));
            assert_eq!(replay["fork"]["scenario_has_changed"], false, "{}", scenario.id);
        }
    }
}
