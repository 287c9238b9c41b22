//! Nothing private leaves unasked, and nothing deleted stays.

use serde_json::Value;

use crate::imports::tide_log;
use crate::loopback::{Loopback, Response};
use crate::{Home, Ran};

/// In lower case, as the search index would keep it.
const PASSWORD: &str = "zq7wn3xk9lp2rv8tz4";

fn run_with_a_password(home: &Home) -> Value {
    home.import(&tide_log(&format!("amqp://port:{PASSWORD}@localhost")))
}

fn export(home: &Home, run: &Value, flags: &[&str]) -> Ran {
    home.passlight(&[&["export", run["id"].as_str().unwrap()], flags].concat())
}

#[test]
fn an_export_is_masked_unless_the_user_says_otherwise() {
    let (home, collector) = (Home::new(), Loopback::always(Response::new(200, "")));
    let run = run_with_a_password(&home);
    for (flags, goes_out) in [(&[][..], false), (&["--no-mask"], true)] {
        for format in ["html", "markdown", "otlp"] {
            let ran = export(&home, &run, &[&["--format", format, "-o", "-"], flags].concat());
            assert_eq!(
                ran.expect(0, "Around midday").stdout.contains(PASSWORD),
                goes_out,
                "{format}"
            );
            assert!(!ran.stderr.contains(PASSWORD));
        }
        export(&home, &run, &[&["--to", &collector.url], flags].concat()).expect(0, "has taken");
        assert_eq!(collector.requests().last().unwrap().body.contains(PASSWORD), goes_out);
    }
    assert_eq!(
        export(&home, &run, &["-o", "-"]).expect(2, "--no-mask for an exact copy").stdout,
        ""
    );
}

#[test]
fn notes_go_only_into_an_exact_copy_unless_they_are_asked_for() {
    let home = Home::new();
    let run = home.import(&tide_log("Brest"));
    home.passlight(&["mark", run["id"].as_str().unwrap(), "--note", "A poor try"]).expect(0, "");
    for (flags, goes_out) in [
        (&["--format", "html"][..], false),
        (&["--format", "markdown"], false),
        (&["--format", "html", "--notes"], true),
        (&["--mask"], false),
        (&["--no-notes"], false),
        (&[], true),
    ] {
        let ran = export(&home, &run, &[&["-o", "-"], flags].concat());
        assert_eq!(ran.expect(0, "").stdout.contains("A poor try"), goes_out, "{flags:?}");
        assert_eq!(ran.stderr.contains("Your notes"), !flags.concat().contains("notes"));
    }
}

#[test]
fn a_deleted_run_leaves_no_byte_in_the_data_folder() {
    let home = Home::new();
    home.import(&tide_log("Brest"));
    let run = run_with_a_password(&home);
    home.import(&tide_log("Cork"));
    assert_eq!(home.passlight(&["list", "--json", "--search", PASSWORD]).runs().len(), 1);
    assert!(home.all_that_is_stored().contains(PASSWORD));

    home.passlight(&["delete", run["id"].as_str().unwrap()]).expect(0, "");
    assert!(!home.all_that_is_stored().contains(&PASSWORD[3..]));
    assert_eq!(home.passlight(&["list", "--json", "--search", "midday"]).runs().len(), 2);
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_look_into_the_data_folder() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    let (old, new) = (home.0.path(), &*home.0.path().join("new"));
    fs::set_permissions(old, fs::Permissions::from_mode(0o755)).unwrap();
    for folder in [old, new] {
        let mut import = home.command(&["import", "-"]);
        Ran::with_input(import.env("PASSLIGHT_HOME", folder), &tide_log("Brest").to_string())
            .expect(0, "");
        assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    }
}

#[test]
fn the_table_of_trials_is_masked_before_its_cells_are_cut() {
    let words = format!("{} sk-{PASSWORD}{PASSWORD}", "x".repeat(62));
    let (home, server) = (Home::new(), Loopback::always(Response::says(&words)));
    let file = home.0.path().join("trials.csv");
    let flags = [
        "bill",
        "--bot",
        "plain",
        "--prompt",
        &words,
        "--trials",
        "1",
        "--csv",
        file.to_str().unwrap(),
    ];
    Ran::of(&mut home.run_on(&server, &flags)).expect(0, "");
    let table = std::fs::read_to_string(file).unwrap();
    assert!(table.contains("[key 1]") && !table.contains(&PASSWORD[..5]), "{table}");
}

#[test]
fn a_set_of_trials_goes_with_its_last_run() {
    let (home, server) = (Home::new(), Loopback::always(Response::says("No.")));
    let flags = ["bill", "--bot", "plain", "--prompt", PASSWORD, "--trials", "2"];
    for (run, stays) in Ran::of(&mut home.run_on(&server, &flags)).runs().iter().zip([true, false])
    {
        home.passlight(&["delete", run["id"].as_str().unwrap()]).expect(0, "");
        assert_eq!(home.passlight(&["trials"]).stdout.contains(PASSWORD), stays);
    }
    assert!(!home.all_that_is_stored().contains(PASSWORD));
}
