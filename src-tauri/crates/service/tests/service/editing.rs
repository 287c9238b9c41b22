//! A form's changes keep the rest of `scenario.toml`, and a save keeps another editor's.

use std::fs;

use passlight_service::api::{OnConflict, SaveFile, ScenarioFile};
use passlight_service::{Service, edit_toml};
use serde_json::{Value, json};

const TOML: &str = r#"# About it.
title   = "Old" # Short.

# The first stage.
[[workflow]]
name = "read"
# Its size.
fields.size = { type = "number" }
fields.kind = { type = "string" }

[[workflow.examples]]
prompt = "P"

[[workflow]]
name = "reply"

[agent]
system = 'As it was'
"#;

fn edited(text: &str, edit: Value) -> String {
    edit_toml(text, vec![serde_json::from_value(edit).unwrap()]).unwrap()
}

#[test]
fn an_edit_changes_only_its_own_text() {
    let set = |path: Value, value: Value| json!({"edit": "set", "path": path, "value": value});
    let stage =
        json!({"name": "new", "fields": {"n": {"type": "integer"}}, "arguments": {"a": "b"}});
    for (edit, old, new) in [
        (set(json!(["title"]), json!("New")), "\"Old\"", "\"New\""),
        (set(json!(["agent", "system"]), json!("A\nB")), "'As it was'", "\"\"\"\nA\nB\"\"\""),
        (
            set(json!(["workflow", 0, "fields", "kind"]), Value::Null),
            "fields.kind = { type = \"string\" }\n",
            "",
        ),
        (
            set(json!(["workflow", 0, "fields", "size", "minimum"]), json!(0)),
            "\"number\" }",
            "\"number\", minimum = 0 }",
        ),
        (
            set(json!(["judge", "unit"]), json!("kg")),
            "'As it was'\n",
            "'As it was'\n\n[judge]\nunit = \"kg\"\n",
        ),
        (set(json!(["judge", "unit"]), Value::Null), "", ""),
        (
            json!({"edit": "rename", "path": ["workflow", 0, "fields", "size"], "to": "area"}),
            "fields.size",
            "fields.area",
        ),
        (
            json!({"edit": "append", "path": ["workflow"], "value": stage}),
            "[agent]",
            "[[workflow]]\nname = \"new\"\nfields.n = { type = \"integer\" }\narguments = { a = \"b\" }\n\n[agent]",
        ),
    ] {
        let expected = TOML.replacen(old, new, 1);
        assert_eq!(edited(TOML, edit.clone()), expected);
        assert_eq!(edited(&TOML.replace('\n', "\r\n"), edit), expected.replace('\n', "\r\n"));
    }
}

#[test]
fn a_stage_moves_with_its_comment_and_its_examples() {
    let swap = json!({"edit": "swap", "path": ["workflow"], "first": 0, "second": 1});
    let second = "[[workflow]]\nname = \"reply\"\n\n";
    let expected = TOML.replace(second, "").replace("# The first", &format!("{second}# The first"));
    assert_eq!(edited(TOML, swap), expected);
}

#[test]
fn an_edit_that_has_no_place_is_refused() {
    for edit in [
        json!({"edit": "swap", "path": ["workflow"], "first": 0, "second": 2}),
        json!({"edit": "set", "path": ["title", "inner"], "value": 1}),
        json!({"edit": "set", "path": ["workflow", 5, "name"], "value": 1}),
        json!({"edit": "append", "path": ["title"], "value": 1}),
        json!({"edit": "rename", "path": ["workflow", 0, "fields", "size"], "to": "kind"}),
    ] {
        assert!(
            edit_toml(TOML, vec![serde_json::from_value(edit.clone()).unwrap()]).is_err(),
            "{edit}"
        );
    }
}

#[test]
fn of_two_texts_that_conflict_neither_is_lost() {
    let home = tempfile::tempdir().unwrap();
    let (service, folder) = (Service::new(home.path().into()), home.path().join("mine"));
    let scenario = service.scenarios.create(&folder, None).unwrap();
    let on_disk = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let save = |text: &str, base: &str, on_conflict| {
        let (scenario, file) = (scenario.clone(), ScenarioFile::Python);
        service.scenarios.save_file(SaveFile {
            scenario,
            file,
            text: text.into(),
            base: base.into(),
            on_conflict,
        })
    };
    save("def broken(", &on_disk("tools.py"), OnConflict::Refuse).unwrap();
    assert_eq!(on_disk("tools.py"), "def broken(");

    fs::write(folder.join("tools.py"), "theirs").unwrap();
    assert_eq!(save("mine", "def broken(", OnConflict::Refuse).unwrap().on_disk, "theirs");
    let backup = save("mine", "def broken(", OnConflict::KeepTheirs).unwrap().backup.unwrap();
    assert_eq!([on_disk("tools.py"), on_disk(&backup)], ["theirs", "mine"]);
    let second = save("mine again", "def broken(", OnConflict::KeepMine).unwrap().backup.unwrap();
    assert_eq!(
        [on_disk("tools.py"), on_disk(&second), on_disk(&backup)],
        ["mine again", "theirs", "mine"]
    );

    fs::write(folder.join("tools.py"), b"# Caf\xe9").unwrap();
    assert!(save("mine", "", OnConflict::KeepMine).unwrap_err().cause.contains("not UTF-8"));
    assert_eq!(fs::read(folder.join("tools.py")).unwrap(), b"# Caf\xe9");
}
