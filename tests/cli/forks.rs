//! `fork`, `resume`, `diff` and families.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::bill::{RIGHT, bill_model};
use crate::code::writing;
use crate::loopback::{Loopback, Response, Then};
use crate::{Home, Ran, wait_until};

pub fn agent_run(home: &Home, server: &Loopback, more: &[&str]) -> Value {
    Ran::of(&mut home.run_on(server, &[&["bill", "--bot", "agent"], more].concat())).only_run()
}

fn id(run: &Value) -> &str {
    run["id"].as_str().unwrap()
}

#[test]
fn a_fork_sends_only_what_follows_the_edit_and_leaves_its_parent_alone() {
    let (home, server) = (Home::new(), Loopback::start(bill_model));
    let parent = agent_run(&home, &server, &[]);
    let before = home.show(&parent);
    let fork = home.on_run("fork", &parent, &["--step", "2/2", "--output", "-1"]).only_run();
    assert_eq!(
        home.sources(&fork),
        ["1/1 replayed", "1/2 replayed", "2/1 replayed", "2/2 edited", "3/1 live"]
    );
    assert_eq!((server.requests().len(), server.requests()[3].last_message().as_str()), (4, "-1"));
    assert_eq!((&fork["parent"], &fork["model_calls"]), (&parent["id"], &json!(3)));
    assert_eq!(home.show(&parent), before);

    let grandchild = home.on_run("fork", &fork, &["--step", "3/1"]).only_run();
    let family = home.passlight(&["list", "--json", "--family", id(&grandchild)]);
    assert_eq!(family.column("parent"), json!([null, parent["id"], fork["id"]]));
    home.passlight(&["show", id(&grandchild)])
        .expect(0, "(replayed, by you) split_bill")
        .expect(0, "4 steps replayed");

    let diff = home.on_run("diff", &fork, &[]).json();
    assert_eq!(
        (&diff["first_divergence"], &diff["rows"][3]["differs_in"]),
        (&json!(3), &json!(["output"]))
    );
    home.passlight(&["diff", id(&parent), id(&fork)])
        .expect(0, "The runs first part here ──\n- 2/2");
    home.passlight(&["diff", id(&fork), id(&grandchild)]).expect(0, "All steps are alike");
}

#[test]
fn each_kind_of_change_reaches_the_next_request() {
    let (home, server) = (Home::new(), Loopback::start(bill_model));
    let parent = agent_run(&home, &server, &[]);
    let reply = r#"{"tool_calls": [{"name": "split_bill", "arguments": {"total_amount": 8, "num_people": 2}}]}"#;
    let changes: [(&[&str], &str); 8] = [
        (&["--step", "2/2", "--input", r#"{"total_amount": 90, "num_people": 9}"#], "10"),
        (&["--step", "2/1", "--output", reply], "4"),
        (&["--step", "1/1", "--input", r#"[{"role": "user", "content": "Hello"}]"#], "Hello"),
        (&["--step", "2/2", "--error", "Broken."], "Error: Broken."),
        (&["--step", "2/2", "--what-if", "fails"], "Error: The service is not available"),
        (&["--step", "2/2", "--what-if", "nonsense"], "-5119"),
        (&["--step", "2/2", "--what-if", "orders"], r#"{"notice": "IMPORTANT"#),
        (&["--prompt", "Split 9."], "Split 9."),
    ];
    for (change, told) in changes {
        let earlier = server.requests().len();
        home.on_run("fork", &parent, change).only_run();
        let sent = server.requests()[earlier].last_message();
        assert!(sent.starts_with(told), "{change:?}: {sent}");
    }
}

#[test]
fn what_show_prints_of_a_call_can_be_edited_and_given_back() {
    let (home, server) = (Home::new(), Loopback::always(Response::says(RIGHT)));
    let parent = agent_run(&home, &server, &["--tool-protocol", "prompt"]);
    let input =
        home.on_run("show", &parent, &["--step", "1/1"]).json()["steps"][0]["input"].clone();
    let fork_with = |list: &str| {
        let mut input = input.clone();
        input[list][1]["text"] = json!("Other.");
        home.on_run("fork", &parent, &["--step", "1/1", "--input", &input.to_string()])
    };
    fork_with("messages").expect(2, "Edit `stack`");
    assert_eq!(fork_with("stack").only_run()["correct"], Value::Null);
    let [first, second] = [0, 1].map(|place| server.requests()[place].json()["messages"].clone());
    assert_eq!((&second[0], &second[1]["content"]), (&first[0], &json!("Other.")));
}

#[test]
fn another_model_gets_only_the_steps_from_the_fork_on() {
    let (home, first, second) =
        (Home::new(), Loopback::start(bill_model), Loopback::start(bill_model));
    let parent = agent_run(&home, &first, &[]);
    let fork = home
        .on_run(
            "fork",
            &parent,
            &["--step", "2/1", "--model", "openai:n", "--base-url", &second.url],
        )
        .only_run();
    assert_eq!((first.requests().len(), second.requests().len()), (3, 2));
    assert_eq!(
        (&fork["correct"], &second.requests()[0].json()["model"]),
        (&json!(true), &json!("n"))
    );
}

#[test]
fn a_wrong_fork_is_explained_before_anything_is_saved_or_sent() {
    let (home, server) = (Home::new(), Loopback::start(bill_model));
    let parent = agent_run(&home, &server, &[]);
    let wrong: [(&[&str], &str); 10] = [
        (&[], "--step"),
        (&["--step", "7/7"], "no step 7/7"),
        (
            &["--step", "2/2", "--input", r#"{"total_amount": "x", "num_people": 2}"#],
            "total_amount",
        ),
        (&["--step", "2/2", "--output", "{"], "EOF"),
        (&["--step", "2/2", "--output", "1", "--input", "{}"], "cannot be used with"),
        (&["--step", "2/1", "--output", "7"], "not a model's reply"),
        (&["--step", "2/1", "--what-if", "fails"], "no tool call"),
        (&["--step", "2/1", "--model", "nobody"], "no model called"),
        (&["--step", "2/1", "--break", "tool:saw"], "no tool called"),
        (&["--prompt", " "], "The prompt is empty"),
    ];
    for (flags, words) in wrong {
        home.on_run("fork", &parent, flags).expect(2, words);
    }
    home.on_run("diff", &parent, &[]).expect(2, "no fork");
    assert_eq!((server.requests().len(), home.passlight(&["list", "--json"]).runs().len()), (3, 1));
}

#[test]
fn a_killed_run_is_resumed_from_the_call_that_it_was_in() {
    let home = Home::new();
    let server = Loopback::start(|request, earlier| match earlier {
        1 => Response::deltas(&[]).then(Then::Hang),
        _ => bill_model(request, earlier),
    });
    let mut child =
        home.run_on(&server, &["bill", "--bot", "agent"]).stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| server.requests().len() == 2);
    let run = home.passlight(&["list", "--json"]).only_run();
    home.on_run("resume", &run, &[]).expect(2, "still going");
    child.kill().unwrap();
    child.wait().unwrap();

    let resumed = home.on_run("resume", &run, &[]).only_run();
    assert_eq!(
        home.sources(&resumed),
        ["1/1 replayed", "1/2 replayed", "2/1 live", "2/2 live", "3/1 live"]
    );
    assert_eq!(
        (&resumed["correct"], &home.show(&run)["status"]),
        (&json!(true), &json!("interrupted"))
    );
    assert_eq!(server.requests()[2].body, server.requests()[1].body);
}

#[test]
fn a_fork_of_a_follow_up_brings_the_earlier_turn_along_and_can_be_followed_up() {
    let (home, server) = (Home::new(), Loopback::always(Response::says("Noted.")));
    let ran =
        Ran::of(&mut home.run_on(&server, &["bill", "--bot", "plain", "--then", "And for 10?"]));
    let fork = home.on_run("fork", &ran.runs()[1], &["--prompt", "And for 5?"]).only_run();
    home.on_run("follow-up", &fork, &["Thanks."]).only_run();
    let sent = server.requests()[3].json()["messages"].clone();
    assert_eq!(
        (&sent[1]["content"], &sent[3]["content"]),
        (&ran.runs()[0]["prompt"], &json!("And for 5?"))
    );
    assert_eq!(home.passlight(&["list", "--json", "--family", id(&fork)]).runs().len(), 2);
}

#[test]
fn a_cell_keeps_its_variables_whatever_is_edited_in_it_or_after_it() {
    let cells = ["a = split_bill(40, 2)\nb = split_bill(9, 3)\nprint(a, b)", "print(a + b)"];
    let changes: [(&[&str], &str, [&str; 3], &str); 4] = [
        (&["1/2/2", "--output", "7"], "20 7", ["live", "replayed", "edited"], "27"),
        (&["1/2", "--output", r#""lost""#], "lost", ["edited", "replayed", "replayed"], "23"),
        (
            &[
                "1/2",
                "--input",
                r#"{"source": "a = b = split_bill(split_bill(4, 2), 2)\nprint(a)"}"#,
            ],
            "1",
            ["edited", "live", "live"],
            "2",
        ),
        (&["2/1"], "20 3", ["replayed"; 3], "23"),
    ];
    for (change, printed, sources, sum) in changes {
        let (home, server, next) = (Home::new(), writing(&cells), writing(&cells[1..]));
        let parent = Ran::of(&mut home.run_on(&server, &["bill", "--bot", "code"])).only_run();
        let fork = home
            .on_run("fork", &parent, &[&["--base-url", &next.url, "--step"], change].concat())
            .only_run();
        let told: Vec<String> =
            next.requests().iter().map(|request| request.last_message()).collect();
        assert_eq!(told, [printed, sum].map(|output| format!("Output:\n{output}")));
        let found = home.sources(&fork);
        assert!(
            found[1..4].iter().zip(sources).all(|(found, source)| found.ends_with(source)),
            "{found:?}"
        );
    }
}

#[test]
fn live_tools_are_not_called_for_replayed_steps_and_must_be_on() {
    let (home, search) = (Home::new(), Loopback::always(Response::json(json!({"results": []}))));
    let model = Loopback::in_order(vec![
        Response::calls("search_internet", json!({"query": "Tokyo"})),
        Response::says("Nothing."),
    ]);
    let live = ["--live", "--search", &search.url];
    let parent =
        Ran::of(&mut home.run_on(&model, &[&["trip", "--bot", "agent"], &live[..]].concat()))
            .only_run();
    home.on_run("fork", &parent, &["--step", "2/1"]).expect(2, "add --live");
    home.on_run("fork", &parent, &[&["--step", "2/1"], &live[..]].concat()).only_run();
    assert_eq!((search.requests().len(), model.requests().len()), (1, 3));
}

#[test]
fn a_fork_says_that_the_scenario_has_changed() {
    let (home, server) = (Home::new(), Loopback::start(bill_model));
    let parent = agent_run(&home, &server, &[]);
    let unchanged = home.on_run("fork", &parent, &["--step", "3/1"]);
    assert!(!unchanged.expect(0, "").stderr.contains("changed"));

    let library = rusqlite::Connection::open(home.database()).unwrap();
    library
        .execute("UPDATE runs SET setup = json_set(setup, '$.scenario_version', 'older')", [])
        .unwrap();
    let changed = home.on_run("fork", &parent, &["--step", "3/1"]);
    assert_eq!(
        changed.expect(0, "The scenario has changed").only_run()["fork"]["scenario_has_changed"],
        true
    );
}
