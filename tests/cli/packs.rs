use std::fs;

use serde_json::json;

use crate::gguf::tiny_model;
use crate::imports::tide_log;
use crate::lessons::{SMALL_LESSON, titles, write_lesson};
use crate::loopback::{Loopback, Response, stopped_server};
use crate::own::{LEAST, Own};
use crate::{Home, Ran};

/// On a laptop that has no model and no network.
fn offline(home: &Home, arguments: &[&str]) -> Ran {
    Ran::of(&mut home.with_own_hub(&stopped_server(), arguments))
}

fn choose(home: &Home, model: &str, base_url: &str) {
    let settings = json!({"model": model, "base_url": base_url});
    fs::write(home.0.path().join("settings.json"), settings.to_string()).unwrap();
}

#[test]
fn a_laptop_with_no_network_takes_the_model_and_the_lessons_from_a_pack() {
    let (teacher, pupil, stick) = (Home::new(), Home::new(), tempfile::tempdir().unwrap());
    let pack = stick.path().to_str().unwrap();
    tiny_model(&teacher);
    write_lesson(&teacher, "mine.toml", SMALL_LESSON);
    teacher
        .passlight(&["pack", "write", pack, "--model", "local:tiny"])
        .expect(0, "Lessons copied: 9");
    teacher.passlight(&["pack", "write", pack, "--no-model"]).expect(1, "is not empty");
    assert!(stick.path().join("scenarios/bill/scenario.toml").exists());

    offline(&pupil, &["ready"]).expect(1, "not on this computer yet");
    let report = offline(&pupil, &["pack", "load", pack, "--json"]).expect(0, "").json();
    assert_eq!([&report["model"], &report["lessons"]], [&json!("local:tiny"), &json!(["Café"])]);
    offline(&pupil, &["pack", "load", pack]).expect(0, "Lessons copied: 0");
    assert_eq!(titles(&offline(&pupil, &["lessons", "--json"])).len(), 9);
    let models = offline(&pupil, &["models", "download", "local:tiny"]);
    models.expect(0, "");

    // One bit of the stick has flipped.
    let file = stick.path().join("models").read_dir().unwrap().next().unwrap().unwrap().path();
    let mut bytes = fs::read(&file).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&file, bytes).unwrap();
    let unlucky = Home::new();
    offline(&unlucky, &["pack", "load", pack]).expect(1, "damaged");
    offline(&unlucky, &["models", "download", "local:tiny"]).expect(1, "");
}

#[test]
fn a_folder_that_is_no_sound_pack_is_refused() {
    let (home, stick) = (Home::new(), tempfile::tempdir().unwrap());
    let load = || offline(&home, &["pack", "load", stick.path().to_str().unwrap()]);
    load().expect(1, "is no class pack");
    let outside = "format = 1\n[model]\ntitle = 'x'\nfiles = [{ name = '../../x.gguf', bytes = 0, sha256 = '' }]";
    for (manifest, words) in
        [("format = 2", "A newer Passlight"), ("format", "damaged"), (outside, "damaged")]
    {
        fs::write(stick.path().join("pack.toml"), manifest).unwrap();
        load().expect(1, words);
    }
}

#[test]
fn the_readiness_check_warms_a_model_on_this_computer_and_only_names_any_other() {
    let (home, server) = (Home::new(), Loopback::always(Response::says("Hello.")));
    choose(&home, "openai:m", &server.url);
    home.passlight(&["ready"]).expect(0, "It loaded and answered");
    assert_eq!(server.requests().len(), 3);
    assert_eq!(home.passlight(&["list", "--json"]).runs().len(), 0);

    // If it were tried, the request would come to our server, as its proxy.
    choose(&home, "openai:m", "http://models.invalid/v1");
    let mut ready = home.command(&["ready"]);
    ready.env("HTTP_PROXY", &server.url).env("http_proxy", &server.url);
    Ran::of(&mut ready).expect(1, "It runs on models.invalid. It was not tried.");
    assert_eq!(server.requests().len(), 3);

    choose(&home, "openai:m", &server.url);
    let item = json!({"title": "Gone", "subject": {"kind": "lesson-page", "lesson": "3-tools", "page": 70}});
    fs::write(home.0.path().join("talk.json"), json!({"items": [item]}).to_string()).unwrap();
    home.passlight(&["ready"]).expect(1, "no longer has this page");
}

#[test]
fn a_scenario_whose_template_wants_all_memory_is_not_installed() {
    let (home, stick) = (Home::new(), tempfile::tempdir().unwrap());
    let message = format!("{{{{ {} }}}}", ["('a' * 90000000)"; 8].join(" ~ "));
    let stage =
        format!("[[workflow]]\nname = 'w'\nkind = 'reply'\nsystem = ''\nmessage = \"{message}\"");
    for (name, toml) in [("greedy", format!("{LEAST}{stage}")), ("modest", LEAST.into())] {
        let folder = stick.path().join("scenarios").join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("scenario.toml"), toml).unwrap();
    }
    fs::write(stick.path().join("pack.toml"), "format = 1").unwrap();
    offline(&home, &["pack", "load", stick.path().to_str().unwrap()])
        .expect(0, "The scenario greedy was left out")
        .expect(0, "more than 128 MB");
    assert!(!home.passlight(&["scenarios"]).expect(0, "modest").stdout.contains("greedy"));
}

#[test]
fn no_key_goes_into_a_pack() {
    let key = format!("sk-{}", "r4".repeat(14));
    let (own, stick) = (Own::with(LEAST, &format!("KEY = '{key}'")), tempfile::tempdir().unwrap());
    write_lesson(&own.home, "run.json", tide_log(&key).to_string());
    let pages = "[[pages]]\nphase = 'watch'\ntitle = 'T'\ntext = 'T'\nshow = { run = 'a' }";
    write_lesson(
        &own.home,
        "mine.toml",
        format!(
            "format = 1\ntitle = 'Tides'\nsummary = 'S'\nminutes = 1\n[runs.a]\nrecording = 'run.json'\n{pages}"
        ),
    );
    own.home
        .passlight(&["pack", "write", stick.path().to_str().unwrap(), "--no-model"])
        .expect(0, "masked in the scenario mine")
        .expect(0, "Tides was left out. It holds what looks like a key");
    assert!(!crate::contents(stick.path()).contains(&key));
}
