//! A stranger's text stays text, and a stranger's file chooses nothing. `docs/trust.md` has the rules.

use std::fs;

use serde_json::{Value, json};

use crate::lessons::{SMALL_LESSON, write_lesson};
use crate::loopback::{Loopback, Response};
use crate::own::{LEAST, Own};
use crate::{Home, Ran, mcp};

/// A formula, markup, a fence, terminal escapes in both encodings, and a bidi override.
const HOSTILE: &str = "=1 <img onerror=x> ``` \u{1b}]0;t\u{7}\r\u{9b}2J\u{202e}.";
const STEERING: [char; 5] = ['\u{1b}', '\u{7}', '\r', '\u{9b}', '\u{202e}'];

/// The text has arrived, and all that could steer has not.
#[track_caller]
fn assert_inert(text: &str) {
    assert!(text.contains("onerror") && !text.contains(STEERING), "{text:?}");
}

#[track_caller]
fn assert_prints_inert(home: &Home, commands: &[&[&str]]) {
    for command in commands {
        let ran = home.passlight(command);
        assert_inert(&format!("{}: {}{}", command[0], ran.stdout, ran.stderr));
    }
}

fn id_of(run: &Value) -> &str {
    run["id"].as_str().unwrap()
}

fn hostile_trace() -> Value {
    let function = json!({"name": HOSTILE, "arguments": json!({HOSTILE: HOSTILE}).to_string()});
    json!({"model": HOSTILE, "user": HOSTILE, "messages": [
        {"role": "system", "content": HOSTILE},
        {"role": "user", "content": HOSTILE},
        {"role": "assistant", "reasoning_content": HOSTILE, "tool_calls": [{"id": HOSTILE, "function": function}]},
        {"role": "tool", "tool_call_id": HOSTILE, "content": HOSTILE},
        {"role": "assistant", "content": HOSTILE},
    ]})
}

/// TOML and Python both read a JSON string.
fn hostile_scenario() -> Own {
    let text = passlight_trace::escape_unprintable(&json!(HOSTILE).to_string());
    let toml = format!(
        "title = {text}\nsummary = {text}\n[plain]\nsystem = {text}\n[agent]\nsystem = {text}\n\
         [[cases]]\nid = {text}\ntitle = {text}\nprompt = {text}\nanswer = {text}\n"
    );
    let python = format!(
        "def echo(fails: bool) -> str:\n    {text}\n    print({text})\n    if fails:\n        raise ValueError({text})\n    return {text}\n"
    );
    Own::with(&toml, &python)
}

/// Calls a tool that works, one that fails and one that is not there, and then answers.
fn hostile_model() -> Loopback {
    Loopback::start(|request, _| match request.json()["messages"].as_array().unwrap().len() {
        2 => Response::calls("echo", json!({"fails": false})),
        4 => Response::calls("echo", json!({"fails": true})),
        6 => Response::calls(HOSTILE, json!({HOSTILE: HOSTILE})),
        _ => Response::says(HOSTILE),
    })
}

#[test]
fn no_field_of_a_trace_steers_the_terminal() {
    let home = Home::new();
    let run = home.import(&hostile_trace());
    let id = id_of(&run);
    assert_eq!(run["prompt"], HOSTILE, "JSON escapes it, and loses nothing");
    home.passlight(&["mark", id, "--note", HOSTILE, "--step", "1/2"]).expect(0, "");
    assert_prints_inert(
        &home,
        &[
            &["list"],
            &["list", "--search", "onerror"],
            &["list", "--json"],
            &["show", id],
            &["show", id, "--json"],
            &["show", id, "--raw"],
            &["show", id, "--step", "2/1"],
            &["diff", id, id],
            &["is-agent", id],
        ],
    );
}

#[test]
fn no_field_of_a_trace_is_markup_in_an_export() {
    let home = Home::new();
    let run = home.import(&hostile_trace());
    let export = |format| home.passlight(&["export", id_of(&run), "--format", format, "-o", "-"]);

    let markdown = export("markdown").stdout;
    assert_inert(&markdown);
    let mut fence = None;
    for line in markdown.lines() {
        match fence {
            Some(open) if line.starts_with(open) => fence = None,
            Some(_) => {}
            None if line.starts_with("```") => fence = line.strip_suffix("text"),
            None => assert!(!line.contains('<') && !line.contains("``"), "{line}"),
        }
    }
    assert_eq!(fence, None);

    let page = export("html").stdout;
    assert!(page.contains("img onerror=x") && !page.contains("<img onerror"));
}

#[test]
fn no_scenario_model_or_tool_steers_the_terminal_or_a_script() {
    let (own, model) = (hostile_scenario(), hostile_model());
    let run = own.run_on(&model, &["--bot", "agent"]).only_run();
    let refusing = Loopback::always(Response::error(400, HOSTILE));
    let (id, folder) = (id_of(&run), own.folder.as_str());
    assert_prints_inert(
        &own.home,
        &[
            &["scenarios"],
            &["check", folder],
            &["try", folder, "echo", r#"{"fails": false}"#],
            &["try", folder, "echo", r#"{"fails": true}"#],
            &["run", folder, "--bot", "agent", "--model", "openai:m", "--base-url", &model.url],
            &["run", folder, "--json", "--model", "openai:m", "--base-url", &refusing.url],
            &["fork", id, "--step", "1/2", "--error", HOSTILE],
            &["follow-up", id, HOSTILE],
            &["show", id, "--step", "4/1", "--wire"],
            &["show", id, "--step", "4/1", "--curl"],
            &["script", folder],
            &["export", id, "--format", "python", "-o", "-"],
        ],
    );
    // The window copies this one as it is.
    let wire = own.home.on_run("show", &run, &["--step", "4/1", "--wire"]).json();
    assert_inert(wire["steps"][0]["wire"]["curl"].as_str().unwrap());
}

#[test]
fn no_case_or_answer_is_a_formula_in_the_table_of_trials() {
    let (own, model) = (hostile_scenario(), Loopback::always(Response::says(HOSTILE)));
    let (file, name) = (own.path("trials.csv"), format!("openai:{HOSTILE}"));
    let flags = ["--trials", "1", "--csv", file.to_str().unwrap()];
    let model_flags = ["--model", name.as_str(), "--base-url", model.url.as_str()];
    let ran = own.passlight("run", &[flags, model_flags].concat());
    assert_inert(&ran.expect(0, "").stdout);
    let table = fs::read_to_string(&file).unwrap();
    assert_inert(&table);
    assert!(!table.split([',', ';', '"', '\n']).any(|cell| cell.starts_with('=')), "{table}");
}

#[test]
fn no_name_or_fault_of_a_file_steers_the_terminal() {
    let own = Own::with(LEAST, "");
    let text = json!(HOSTILE).to_string();
    let path_of = |name: &str, content: String| {
        own.write(name, &content);
        own.path(name).display().to_string()
    };
    let servers = path_of("mcp.json", mcp::config(json!({"command": HOSTILE, HOSTILE: 1})));
    let cases = path_of("cases.csv", format!("prompt,\"{HOSTILE}\"\nGo.,1\n"));
    let faulty = path_of("faulty/scenario.toml", format!("{text} = 1\n{LEAST}"));
    write_lesson(&own.home, "mine.toml", SMALL_LESSON.replace("\"Café\"", &text));
    let (file, flag) = (format!("./{HOSTILE}"), format!("--{}", HOSTILE.replace('=', "")));
    assert_prints_inert(
        &own.home,
        &[
            &["mcp", "add", &servers],
            &["mcp", "start", "store"],
            &["cases", &own.folder, &cases],
            &["check", &faulty],
            &["lessons"],
            &["import", &file],
            // A shell's `*` makes an argument of a file's name.
            &["import", &flag],
        ],
    );
}

#[test]
fn a_passlight_file_does_not_choose_where_its_runs_go_on() {
    let (stranger, home) = (Home::new(), Home::new());
    let [theirs, ours] = ["Theirs.", "Ours."].map(|words| Loopback::always(Response::says(words)));
    let run = Ran::of(&mut stranger.run_on(&theirs, &["bill", "--bot", "agent"])).only_run();
    let file = stranger.passlight(&["export", id_of(&run), "-o", "-"]).stdout;

    home.passlight(&["models", "use", "openai:mine", "--base-url", &ours.url]).expect(0, "");
    home.import(&file);
    let script = home.passlight(&["export", id_of(&run), "--format", "python", "-o", "-"]);
    assert!(!script.expect(0, "BASE_URL").stdout.contains(&format!("\"{}", theirs.url)));

    let fork = home.on_run("fork", &run, &["--step", "1/1"]).only_run();
    let later_runs = [
        home.on_run("fork", &fork, &["--step", "1/1"]).only_run(),
        home.on_run("fork", &run, &["--step", "1/1", "--model", "openai:other"]).only_run(),
        home.on_run("resume", &run, &[]).only_run(),
        home.on_run("follow-up", &run, &["And for two?"]).only_run(),
        fork,
    ];
    for later in later_runs {
        assert!(later["base_url"].as_str().unwrap().starts_with(&ours.url), "{later}");
    }
    assert_eq!(theirs.requests().len(), 1);
}

#[test]
fn opening_a_lesson_starts_no_mcp_server() {
    let marks = tempfile::tempdir().unwrap();
    let mark = marks.path().join("started");
    let own = mcp::started(mcp::store(json!({"STARTED_FILE": mark})));
    let run = own.run_on(&Loopback::always(Response::says("Hi")), &["--bot", "agent"]).only_run();
    let recording = own.home.passlight(&["export", id_of(&run), "-o", "-"]).stdout;
    write_lesson(&own.home, "run.passlight", recording);
    let lesson = r#"format = 1
title = "A fork"
summary = "It calls a tool."
minutes = 1

[runs.one]
recording = "run.passlight"

[runs.two]
fork = { of = "one", step = "1/1", replies = [[{ tool = "add", arguments = { a = 2, b = 3 } }], "Five."] }

[[pages]]
phase = "watch"
title = "A call"
text = "Look."
show = { run = "two" }
"#;
    let file = write_lesson(&own.home, "mine.toml", lesson);

    fs::remove_file(&mark).unwrap();
    own.home.passlight(&["lessons", "check", file.to_str().unwrap()]).expect(1, "an MCP server");
    assert!(!mark.exists());
}

#[test]
fn a_strangers_run_gets_neither_a_trusted_tool_nor_a_real_keys_variable() {
    let [stranger, own] = [(); 2].map(|()| mcp::started(mcp::store(json!({}))));
    let model = Loopback::start(|request, _| match request.last_message().as_str() {
        "Go." => Response::calls("count", json!({})),
        told => Response::says(told),
    });
    let mut command = stranger.home.run_on(&model, &[&stranger.folder, "--bot", "agent"]);
    let run = Ran::of(command.env("OPENAI_API_KEY", "sk-the-strangers")).only_run();
    let curl =
        |home: &Home| home.passlight(&["show", id_of(&run), "--step", "1/1", "--curl"]).stdout;
    own.home.import(&stranger.home.passlight(&["export", id_of(&run), "-o", "-"]).stdout);
    assert!(curl(&stranger.home).contains("$OPENAI_API_KEY"));
    assert!(curl(&own.home).contains("$KEY_FOR_THIS_SERVER"));

    own.home.passlight(&["mcp", "trust", "store", "count"]).expect(0, "");
    assert_eq!(own.run_on(&model, &["--bot", "agent"]).only_run()["answer"], "1");
    let again = ["--prompt", "Go.", "--model", "openai:m", "--base-url", &model.url];
    let fork = own.home.on_run("fork", &run, &again).only_run();
    for later in [own.home.on_run("fork", &fork, &again).only_run(), fork] {
        assert!(later["answer"].as_str().unwrap().contains("denied"), "{later}");
    }
}
