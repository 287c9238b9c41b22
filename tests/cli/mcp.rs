//! MCP, against a real server made with the official SDK: `tests/mcp/server.js`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::loopback::{Loopback, Response, stopped_server};
use crate::own::{LEAST, Own};
use crate::serve::Served;
use crate::{Ran, wait_until};

const SERVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/mcp/server.js");
pub const SECRET: &str = "open-sesame-4711";

pub fn store(env: Value) -> Value {
    json!({"command": "node", "args": [SERVER], "env": env})
}

pub fn config(server: Value) -> String {
    json!({"mcpServers": {"store": server}}).to_string()
}

/// A scenario that names the server, which has been added but not agreed to.
fn added(server: Value) -> Own {
    let own = Own::with(&format!("tools = ['split_bill']\nmcp_tools = ['store']\n{LEAST}"), "");
    Ran::with_input(&mut own.home.command(&["mcp", "add", "-"]), &config(server))
        .expect(0, "Not started");
    own
}

pub fn started(server: Value) -> Own {
    let own = added(server);
    own.home.passlight(&["mcp", "start", "store", "--agree"]).expect(0, "asks first");
    own
}

/// Returns the run, and what the model was told of each call.
fn run_calls(own: &Own, calls: &[(&str, Value)], more: &[&str]) -> (Value, Vec<String>) {
    let replies = calls.iter().map(|(tool, arguments)| Response::calls(tool, arguments.clone()));
    let model = Loopback::in_order(replies.chain([Response::says("Done.")]).collect());
    let mut command = own
        .home
        .run_on(&model, &[&[&own.folder, "--bot", "agent", "--max-passes", "20"], more].concat());
    let run = Ran::of(command.env("ANTHROPIC_API_KEY", SECRET)).only_run();
    (run, model.requests().iter().skip(1).map(|request| request.last_message()).collect())
}

#[test]
fn nothing_starts_until_the_user_has_agreed_to_that_very_command() {
    let marks = tempfile::tempdir().unwrap();
    let mark = marks.path().join("started");
    let own = added(store(json!({"STARTED_FILE": mark})));
    own.passlight("check", &[])
        .expect(1, "scenario.toml:2: No MCP server called \"store\" has listed its tools");
    own.passlight("run", &["--yes", "--model", "you"]).expect(1, "has listed its tools");
    own.home
        .passlight(&["mcp", "start", "store"])
        .expect(1, &format!("node {SERVER}"))
        .expect(1, "was not started");
    assert!(!mark.exists());

    own.home.passlight(&["mcp", "start", "store", "--agree"]).expect(0, "junk");
    std::fs::remove_file(&mark).unwrap();
    own.passlight("check", &[]).expect(0, "add (MCP server store; needs approval)");
    let saved = own.home.0.path().join("mcp-servers.json");
    std::fs::write(
        &saved,
        std::fs::read_to_string(&saved).unwrap().replacen(
            "\"args\": [",
            "\"args\": [\"--no-warnings\",",
            1,
        ),
    )
    .unwrap();
    own.passlight("try", &["count"]).expect(1, "has not been agreed to");
    assert!(!mark.exists());

    own.replace("scenario.toml", "title", "mcp_servers = { own = { command = 'node' } }\ntitle");
    own.passlight("check", &[]).expect(1, "There is no key called \"mcp_servers\"");
}

#[test]
fn results_errors_images_and_clashing_names_reach_the_model() {
    let own = started(store(json!({"COLOUR": "blue"})));
    let calls = [
        ("add", json!({"a": 2, "b": 3})),
        ("lookup", json!({"name": "tea"})),
        ("fail", json!({})),
        ("picture", json!({})),
        ("store_split_bill", json!({"total": 9})),
        ("split_bill", json!({"total_amount": 9, "num_people": 3})),
        ("odd_name_here", json!({})),
        ("env", json!({"name": "COLOUR"})),
        ("env", json!({"name": "ANTHROPIC_API_KEY"})),
    ];
    let (run, told) = run_calls(&own, &calls, &["--yes"]);
    let image = r#"{"text": "A chequerboard.", "images": ["[an image of type image/png, which is not shown to you]"]}"#;
    let lookup = r#"{"name": "tea", "shelf": "B4", "in_stock": 12}"#;
    assert_eq!(
        told,
        ["5", lookup, "Error: The shelf is empty.", image, "4.5", "3", "odd", "blue", "unset"]
    );
    assert!(own.home.show(&run).to_string().contains("data:image/png;base64,iVBOR"));

    let wire = |run: &Value, step| {
        own.home.on_run("show", run, &["--step", step, "--wire"]).json()["steps"][0]["wire"]["exchange"].clone()
    };
    let methods = |step| -> Vec<Value> {
        let lines = wire(&run, step)["lines"].as_array().unwrap().clone();
        lines
            .iter()
            .map(|line| {
                serde_json::from_str::<Value>(line["text"].as_str().unwrap()).unwrap()["method"]
                    .clone()
            })
            .collect()
    };
    assert_eq!(
        json!(methods("1/3")),
        json!(["initialize", null, "notifications/initialized", "tools/call", null])
    );
    assert_eq!(json!(methods("2/3")), json!(["tools/call", null]));

    // A fork replays the calls, so it needs no server.
    own.home.passlight(&["mcp", "remove", "store"]).expect(0, "");
    let fork = own.home.on_run("fork", &run, &["--step", "10/1"]).only_run();
    assert_eq!(wire(&fork, "2/3"), wire(&run, "2/3"));
}

#[test]
fn a_call_needs_approval_unless_the_user_trusts_that_tool() {
    let own = started(store(json!({})));
    own.home.passlight(&["mcp", "trust", "store", "count"]).expect(0, "trusted");
    let (_, told) =
        run_calls(&own, &[("count", json!({})), ("fail", json!({})), ("count", json!({}))], &[]);
    assert!(told[0] == "1" && told[1].contains("denied") && told[2] == "2", "{told:?}");
}

#[test]
fn a_server_that_crashes_hangs_or_prints_junk_fails_only_that_call() {
    let own = started(store(json!({})));
    let calls =
        ["count", "junk", "count", "crash", "count", "hang", "count"].map(|tool| (tool, json!({})));
    let (run, told) = run_calls(&own, &calls, &["--yes", "--timeout", "8"]);
    assert_eq!([0, 1, 2, 4, 6].map(|call| told[call].as_str()), ["1", "still here", "2", "1", "1"]);
    assert!(
        told[3].contains("has stopped. It last said: out of cheese")
            && told[3].contains("status: 3"),
        "{}",
        told[3]
    );
    assert!(told[5].contains("did not answer within 8 s"), "{}", told[5]);
    own.home
        .passlight(&["show", run["id"].as_str().unwrap(), "--step", "2/3", "--wire"])
        .expect(0, "junk Warming up");
}

#[test]
#[cfg(unix)]
fn a_server_that_never_gets_going_is_told_apart_from_one_that_is_missing() {
    for (server, words) in [
        (json!({"command": "no-such-program"}), "no-such-program cannot be started"),
        (
            json!({"command": "yes", "args": ["not json"]}),
            "did not start within 2 s, and was stopped. It last said: not json",
        ),
        (json!({"command": "node", "args": ["${NO_SUCH_VARIABLE}"]}), "Set that variable"),
        (json!({"url": stopped_server()}), "cannot be reached"),
    ] {
        added(server)
            .home
            .passlight(&["mcp", "start", "store", "--agree", "--timeout", "2"])
            .expect(1, words);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_outlives_the_app_even_if_that_is_killed() {
    let own = started(json!({"command": "node", "args": [SERVER, "--stubborn"]}));
    let is_alive = |id: &Value| {
        std::fs::read_to_string(format!("/proc/{id}/stat"))
            .is_ok_and(|facts| !facts.contains(") Z "))
    };
    let alive_of = |result: &Value| {
        let ids: Value = serde_json::from_str(result.as_str().unwrap()).unwrap();
        [is_alive(&ids["server"]), is_alive(&ids["child"])]
    };
    assert_eq!(
        alive_of(&own.passlight("try", &["pid", "--json"]).json()["result"]),
        [false, false]
    );

    let served = Served::start(&mut own.home.command(&["serve"]));
    let tried = served.call(json!({"command": "try_tool", "request": {"scenario": "mine", "tool": "pid", "arguments": {}}}));
    assert_eq!(alive_of(&tried["value"]["result"]), [true, true]);
    drop(served);
    wait_until(|| alive_of(&tried["value"]["result"]) == [false, false]);
}

#[test]
fn secrets_reach_the_server_and_are_never_stored_or_shown() {
    let own = Own::with(&format!("mcp_tools = ['store/env']\n{LEAST}"), "");
    let served = Served::start(&mut own.home.command(&["serve"]));
    let args = json!([
        SERVER,
        "--token",
        SECRET,
        format!("--api-key={SECRET}"),
        format!("postgres://me:{SECRET}@db/x"),
        "KEY=a; echo 'seen'\u{202e}"
    ]);
    let server =
        json!({"command": "node", "args": args, "env": {"SHOP_TOKEN": SECRET, "COLOUR": "blue"}});
    let added = served.call(json!({"command": "add_mcp_servers", "json": config(server)}));
    assert!(added.to_string().contains("only until Passlight exits"));
    let launch = served.call(json!({"command": "mcp_servers"}))["value"][0]["launch"].clone();
    let shown = r"--token ${secret:token} --api-key=${secret:key} postgres://me:${secret:key-2}@db/x $'KEY=a; echo \'seen\'\u{202e}'";
    assert!(
        launch.as_str().unwrap().contains(shown)
            && launch
                .as_str()
                .unwrap()
                .ends_with("COLOUR=blue\nwith SHOP_TOKEN=${secret:SHOP_TOKEN}"),
        "{launch}"
    );

    let agree = |launch: &Value| {
        served
            .call(json!({"command": "agree_to_mcp_server", "name": "store", "launch": launch}))
            .to_string()
    };
    assert!(agree(&json!("node other.js")).contains("has changed"));
    agree(&launch);
    served.call(json!({"command": "list_mcp_tools", "name": "store"}));
    let tried = served.call(json!({"command": "try_tool", "request": {"scenario": "mine", "tool": "env", "arguments": {"name": "SHOP_TOKEN"}}}));
    assert_eq!(tried["value"]["result"], "[secret]");
    assert!(!format!("{added}{tried}{}", own.home.all_that_is_stored()).contains(SECRET));
}

#[test]
fn a_server_is_reached_over_http_with_a_token_that_follows_no_redirect() {
    let mut http = Command::new("node")
        .args([SERVER, "--http"])
        .env("TOKEN", SECRET)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let url = BufReader::new(http.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let at = |url: &str| {
        added(
            json!({"type": "http", "url": url, "headers": {"Authorization": "Bearer ${SHOP_TOKEN}"}}),
        )
    };
    let with_token = |own: &Own, token, arguments: &[&str]| {
        Ran::of(own.home.command(arguments).env("SHOP_TOKEN", token))
    };
    let (own, start) = (at(&url), ["mcp", "start", "store", "--agree", "--json"]);
    let [refused, listed] = ["wrong-token", SECRET].map(|token| with_token(&own, token, &start));
    let tried = with_token(&own, SECRET, &["try", "mine", "add", r#"{"a": 2, "b": 3}"#, "--wire"]);
    http.kill().unwrap();
    http.wait().unwrap();
    refused.expect(1, "wants a valid token");
    assert_eq!(listed.json()["servers"][0]["tools"].as_array().unwrap().len(), 12);
    tried.expect(0, "\"method\":\"tools/call\"").expect(0, "\n5");

    let elsewhere = Loopback::always(Response::new(200, ""));
    let moved = Loopback::always(Response::new(307, "").header("Location", &elsewhere.url));
    with_token(&at(&moved.url), SECRET, &start).expect(1, "cannot be reached");
    assert!(!moved.requests().is_empty() && elsewhere.requests().is_empty());
}

/// Kills a run while a trusted tool works. Returns that run, and its model, which passes on what it is told.
fn killed_in_a_call(flags: &[&str]) -> (Own, Value, Loopback) {
    let own = started(store(json!({})));
    own.home.passlight(&["mcp", "trust", "store", "hang"]).expect(0, "");
    let model = Loopback::start(|request, _| match request.last_message().as_str() {
        "Go." => Response::calls("hang", json!({})),
        told => Response::says(told),
    });
    let mut command = own
        .home
        .run_on(&model, &[&[&own.folder, "--bot", "agent", "--timeout", "30"], flags].concat());
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let newest = || own.home.passlight(&["list", "--json"]).runs().pop();
    wait_until(|| newest().is_some_and(|run| own.home.sources(&run).len() == 2));
    child.kill().and_then(|()| child.wait()).unwrap();
    let run = newest().unwrap();
    (own, run, model)
}

#[track_caller]
fn assert_asked_first(own: &Own, run: &Value) {
    assert!(own.home.show(run)["steps"].to_string().contains("may have acted already"), "{run}");
    assert!(run["answer"].as_str().unwrap().contains("denied"));
}

#[test]
fn a_trusted_tool_that_may_have_acted_is_asked_about_in_every_later_fork() {
    let (own, run, _model) = killed_in_a_call(&[]);
    assert_asked_first(&own, &own.home.on_run("resume", &run, &[]).only_run());

    let fork = ["fork", run["id"].as_str().unwrap(), "--json", "--step", "1/1", "--break", "model"];
    let cancelled = Ran::with_input(&mut own.home.command(&fork), "/cancel\n").runs().remove(0);
    assert_asked_first(&own, &own.home.on_run("resume", &cancelled, &[]).only_run());
}

#[test]
fn nor_do_resumed_trials_send_its_call_again() {
    let (own, _, _model) = killed_in_a_call(&["--trials", "1"]);
    let set = own.home.passlight(&["trials", "--json"]).json()["sets"][0]["id"].take();
    let resumed = own.home.passlight(&["trials", "resume", set.as_str().unwrap(), "--json"]);
    assert_asked_first(&own, &resumed.only_run());
}
