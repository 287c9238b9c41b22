use serde_json::{Value, json};

use crate::Home;
use crate::imports::tide_log;

/// One word for each definition: structure, the world, its steps, a loop, a plan.
fn rulings(home: &Home, run: &Value) -> String {
    let hearing = home.on_run("is-agent", run, &[]).expect(0, "").json();
    let steps = home.show(run)["steps"].as_array().unwrap().clone();
    let ruling = |each: &Value| {
        assert!(steps.iter().any(|step| step["path"] == each["step"]), "{each} has no evidence");
        each["holds"].as_str().unwrap().to_owned()
    };
    hearing["rulings"].as_array().unwrap().iter().map(ruling).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_design_is_held_against_the_five_definitions_with_a_step_as_evidence() {
    let home = Home::new();
    for (scenario, lane, expected) in [
        ("bill", 0, "no no no no no"),
        ("bill", 1, "yes no no no no"),
        ("bill", 2, "yes no yes yes partly"),
        ("mood", 3, "yes no partly no no"),
        ("weather", 1, "yes partly no no no"),
        ("tidy-files", 1, "yes yes yes yes partly"),
        ("launch-server", 2, "yes yes yes yes yes"),
    ] {
        let run = &home.passlight(&["example", scenario, "--json"]).runs()[lane];
        assert_eq!(rulings(&home, run), expected, "{scenario}, lane {lane}");
    }
}

#[test]
fn what_another_agents_tool_touches_is_unknown() {
    let home = Home::new();
    let mut log = tide_log("Brest").to_string();
    // Ours of that name changes the world.
    log = log.replace("\"tide\"", "\"delete_file\"");
    assert_eq!(rulings(&home, &home.import(&log)), "yes unknown yes yes no");
}

#[test]
fn it_says_where_the_definitions_disagree() {
    let home = Home::new();
    let runs = home.passlight(&["example", "bill", "--json"]).runs();
    let disagree = |run| home.on_run("is-agent", run, &[]).json()["definitions_disagree"].clone();
    assert_eq!(json!([disagree(&runs[0]), disagree(&runs[1])]), json!([false, true]));
    home.passlight(&["is-agent", runs[1]["id"].as_str().unwrap()])
        .expect(0, "The definitions disagree: 1 yes, 4 no.");
}
