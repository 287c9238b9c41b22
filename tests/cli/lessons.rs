use std::fs;
use std::path::PathBuf;

use crate::loopback::{Loopback, Response};
use crate::{Home, Ran};

pub const SMALL_LESSON: &str = r#"format = 1
title = "Café"
summary = "One call."
minutes = 1

[runs.one]
scenario = "bill"
lanes = [{ bot = "plain", replies = ["Each person pays $1."] }]

[[pages]]
phase = "watch"
title = "A call"
text = "A [[model]] replies."
show = { run = "one", step = "1", holds = "$1." }
"#;

pub fn write_lesson(home: &Home, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let file = home.0.path().join("lessons").join(name);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

pub fn titles(ran: &Ran) -> Vec<String> {
    let title = |lesson: &serde_json::Value| lesson["title"].as_str().unwrap().to_owned();
    ran.json()["lessons"].as_array().unwrap().iter().map(title).collect()
}

#[test]
fn every_bundled_lesson_is_sound_with_no_model_and_saves_nothing() {
    let home = Home::new();
    let ran = Ran::of(&mut home.with_own_hub(&crate::stopped_server(), &["lessons", "check"]));
    assert_eq!(ran.expect(0, "").stdout.matches("are sound").count(), 8);
    assert_eq!(home.passlight(&["list", "--json"]).runs().len(), 0);
}

#[test]
fn the_lesson_in_the_manual_is_sound() {
    let (home, manual) = (Home::new(), include_str!("../../docs/reference/lesson-format.md"));
    let lesson = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let file = write_lesson(&home, "manual.toml", lesson);
    home.passlight(&["lessons", "check", file.to_str().unwrap()]).expect(0, "sound");
}

#[test]
fn a_fault_is_told_with_its_file_line_and_cause() {
    let home = Home::new();
    for (good, bad, line, cause) in [
        ("format = 1", "format = 2", 1, "needs a newer one"),
        ("minutes = 1", "minutes = \"one\"", 4, "invalid type"),
        ("title = \"A call\"", "titel = \"A call\"", 12, "unknown field `titel`"),
        ("\"watch\"", "\"watch", 11, "string"),
        ("\"bill\"", "\"bil\"", 6, "bil"),
        ("\"plain\"", "\"plane\"", 6, "plane"),
        (", replies = [\"Each person pays $1.\"]", "", 6, "has to work with no model"),
        ("[[model]]", "[[modle]]", 13, "glossary has no \"modle\""),
        ("run = \"one\"", "run = \"two\"", 14, "Choose from one"),
        ("step = \"1\"", "step = \"7\"", 14, "Choose from prompt, 1, end"),
        ("step = \"1\"", "lane = 0", 14, "no lane 0"),
        ("holds = \"$1.\"", "holds = \"$2\"", 14, "does not hold"),
    ] {
        let file = write_lesson(&home, "mine.toml", SMALL_LESSON.replace(good, bad));
        let ran = home.passlight(&["lessons", "check", file.to_str().unwrap()]);
        ran.expect(1, &format!("mine.toml, line {line}: ")).expect(1, cause);
    }
}

#[test]
fn a_faulty_lesson_stops_no_other_however_those_were_saved() {
    let home = Home::new();
    let windows = SMALL_LESSON.replace('\n', "\r\n");
    let wide = "\u{feff}".encode_utf16().chain(windows.encode_utf16()).flat_map(u16::to_le_bytes);
    write_lesson(&home, "a.toml", "format = ");
    write_lesson(&home, "b.TOML", format!("\u{feff}{windows}"));
    write_lesson(&home, "c.toml", wide.collect::<Vec<_>>());
    write_lesson(
        &home,
        "d.toml",
        SMALL_LESSON.chars().map(|latin| latin as u8).collect::<Vec<_>>(),
    );
    write_lesson(&home, "._b.toml", [0, 5, 22, 7]);
    let ran = home.passlight(&["lessons", "--json"]);
    assert_eq!(titles(ran.expect(1, "a.toml, line 1"))[8..], ["Café"; 3]);
    assert_eq!(ran.json()["faults"].as_array().unwrap().len(), 1);
}

#[test]
fn a_lesson_reads_nothing_outside_its_folder() {
    let home = Home::new();
    let outside = home.0.path().join("log.json");
    fs::write(&outside, crate::imports::tide_log("Brest").to_string()).unwrap();
    let check = |name: &str| {
        let (head, rest) = SMALL_LESSON.split_once("scenario").unwrap();
        let page =
            rest.split_once("\n\n").unwrap().1.replace(", step = \"1\", holds = \"$1.\"", "");
        let file =
            write_lesson(&home, "mine.toml", format!("{head}recording = '{name}'\n\n{page}"));
        home.passlight(&["lessons", "check", file.to_str().unwrap()])
    };
    write_lesson(&home, "log.json", fs::read(&outside).unwrap());
    check("log.json").expect(0, "sound");
    check("../log.json").expect(1, "outside the folder");
    check(outside.to_str().unwrap()).expect(1, "outside the folder");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, home.0.path().join("lessons/link.json")).unwrap();
        check("link.json").expect(1, "outside the folder");
    }
}

#[test]
fn a_teacher_copies_a_lesson_records_it_again_and_loads_its_folder() {
    let (home, folder) = (Home::new(), tempfile::tempdir().unwrap());
    let folder = folder.path().to_str().unwrap();
    let copy =
        || home.passlight(&["lessons", "copy", "2-structure", folder]).stdout.trim().to_owned();
    let (file, second) = (copy(), copy());
    assert!(second.ends_with("2-structure-2.toml"));
    fs::remove_file(second).unwrap();
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("Usable is not true", "Mine"))
        .unwrap();
    home.passlight(&["lessons", "add", folder]).expect(0, "");
    assert_eq!(titles(&home.passlight(&["lessons", "--json"]))[8..], ["Mine"]);
    home.passlight(&["lessons", "check", &file]).expect(0, "sound");

    // This model gets the bill right, so the page that calls it wrong is no longer true.
    let form = r#"{"bill_amount": 2300, "tip_percent": 18, "tip_amount": 414, "total": 2714, "num_people": 20, "each_pays": 135.7}"#;
    let server = Loopback::always(Response::says(form));
    let record = ["lessons", "record", &file, "--model", "openai:m", "--base-url", &server.url];
    home.passlight(&record).expect(0, "");
    assert_eq!(server.requests().len(), 0);
    home.passlight(&[&record[..], &["--again"]].concat()).expect(0, "Recording");
    home.passlight(&["lessons", "check", &file]).expect(1, "does not hold");

    home.passlight(&["lessons", "remove", folder]).expect(0, "");
    assert_eq!(titles(&home.passlight(&["lessons", "--json"])).len(), 8);
}
