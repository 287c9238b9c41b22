//! A lane's state on the command line, in a user's own scenario and in the bundled ones.

use serde_json::json;

use crate::loopback::{Loopback, Response};
use crate::own::{LEAST, Own};
use crate::{Home, Ran};

const CART: &str = "CART = {'items': []}

def add(name: str) -> int:
    CART['items'].append(name)
    if name == 'poison':
        raise ValueError('Not for sale.')
    return len(CART['items'])

def _rob() -> str:
    return CART['items'].pop(0)
";

const SURPRISE: &str =
    "[[surprises]]\nid = 'thief'\ntitle = 'A thief'\nprompt = 'jam'\nfunction = '_rob'\n";

/// It adds what the prompt names.
fn shopper() -> Loopback {
    Loopback::start(|request, _| {
        match request.json()["messages"].as_array().unwrap().last().unwrap()["role"].as_str() {
            Some("user") => Response::calls("add", json!({"name": request.last_message()})),
            _ => Response::says("Done."),
        }
    })
}

#[test]
fn a_python_global_lasts_over_turns_and_forks_and_each_lane_has_its_own() {
    let own = Own::with(&format!("state = 'CART'\n{LEAST}{SURPRISE}"), CART);
    let turns = [
        "--bot",
        "agent,agent",
        "--prompt",
        "tea",
        "--then",
        "poison",
        "--then",
        "milk",
        "--surprise",
        "thief",
    ];
    let ran = own.run_on(&shopper(), &turns);
    let carts = [json!(["tea"]), json!(["tea"]), json!(["tea", "milk"]), json!(["milk", "jam"])];
    let expected =
        carts.iter().flat_map(|items| [json!({"items": items}), json!({"items": items})]);
    assert_eq!(ran.column("result"), json!(Vec::from_iter(expected)));

    let last = &ran.runs()[7];
    let replay = own.home.on_run("resume", last, &["--model", "you"]).only_run();
    assert_eq!(replay["result"], last["result"]);
    own.home.passlight(&["show", last["id"].as_str().unwrap()]).expect(0, "items: milk");
}

#[test]
fn a_global_is_no_state_unless_the_scenario_names_it() {
    let own = Own::with(LEAST, CART);
    let ran = own.run_on(&shopper(), &["--bot", "agent", "--prompt", "tea", "--then", "milk"]);
    assert_eq!(ran.column("result"), json!([null, null]));

    for (top, words) in [
        ("state = 'BASKET'", "no variable called \"BASKET\""),
        ("state = 'CART'\ntools = ['receipt']", "only one state"),
        ("aids = ['repeat']", "Did you mean \"repeats\"?"),
    ] {
        own.write("scenario.toml", &format!("{top}\n{LEAST}"));
        own.passlight("check", &[]).expect(1, words);
    }
}

#[test]
fn trials_conclude_for_each_kind_of_case() {
    let case = |kind, answer| {
        format!("[[cases]]\nprompt = 'How many?'\nkind = '{kind}'\nanswer = {answer}\n")
    };
    let own = Own::with(
        &format!("title = 'Mine'\n[plain]\nsystem = ''\n{}{}", case("easy", 2), case("hard", 3)),
        "",
    );
    let ran = own
        .run_on(&Loopback::always(Response::says("Answer: 2")), &["--all-cases", "--trials", "2"]);
    let kinds = ran.json()["kinds"].as_array().unwrap().clone();
    let scores = kinds
        .iter()
        .map(|it| json!([it["kind"], it["tallies"][0]["correct"], it["tallies"][0]["judged"]]));
    assert_eq!(Vec::from_iter(scores), [json!(["easy", 2, 2]), json!(["hard", 0, 2])]);
}

#[test]
fn a_surprise_that_cannot_be_sprung_is_refused_before_any_run() {
    let server = Loopback::always(Response::says("Hello."));
    Ran::of(&mut Home::new().run_on(&server, &["holiday", "--surprise", "cancel-fligth"]))
        .expect(2, "Did you mean \"cancel-flight\"?");
    let with_trials = ["holiday", "--surprise", "cancel-flight", "--trials", "2"];
    Ran::of(&mut Home::new().run_on(&server, &with_trials)).expect(2, "cannot be used with");
    assert!(server.requests().is_empty());
}

#[test]
fn a_workflow_fills_in_a_tools_arguments_and_answers_with_a_template() {
    let stages = |field: &str| {
        format!(
            "[[workflow]]\nname = 'read'\nkind = 'extract'\nsystem = ''\nfields.{field} = {{ arguments_of = 'add' }}\n\
             [[workflow]]\nname = 'add'\nkind = 'tool'\ntool = 'add'\narguments = '{field}'\nsave_as = 'count'\n"
        )
    };
    let top = format!(
        "state = 'CART'\nworkflow_answer = \"{{{{ count }}}}: {{{{ result['items'][0] }}}}\"\n{LEAST}"
    );
    let own = Own::with(&format!("{top}{}", stages("thing")), CART);
    let server = Loopback::always(Response::says(r#"{"thing": {"name": "tea"}}"#));
    let ran = own.run_on(&server, &["--bot", "workflow", "--prompt", "Tea, please."]);
    assert_eq!(ran.column("answer"), json!(["1: tea"]));

    own.write("scenario.toml", &format!("{top}{}", stages("state")));
    own.passlight("check", &[]).expect(1, "called \"state\", as the lane's state does");
}

#[test]
fn a_folder_that_had_a_bundled_scenarios_name_first_can_still_be_run() {
    let own = Own::with(LEAST, CART);
    let listed = json!([{"id": "receipt", "folder": own.path("").canonicalize().unwrap()}]);
    std::fs::write(own.home.database().with_file_name("scenario-folders.json"), listed.to_string())
        .unwrap();
    own.home.passlight(&["check", "own-receipt"]).expect(0, "Mine has no fault");
    own.home.passlight(&["check", "receipt"]).expect(0, "Split a bill has no fault");
}
