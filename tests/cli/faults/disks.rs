//! A library that cannot be written, or must not be, is explained and left as it is.

use std::fs;
use std::process::Command;

use rusqlite::Connection;

use super::endless_model;
use crate::{Home, Ran};

fn home_with_runs() -> Home {
    let home = Home::new();
    home.passlight(&["import", &home.write_logs("Brest", 40)]).expect(0, "");
    home
}

/// Runs `command` from a shell, after `start`, which must end in the word that runs it.
fn behind(start: &str, command: &Command) -> Ran {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{start} \"$@\""), "sh"]);
    shell.arg(command.get_program()).args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    Ran::of(&mut shell)
}

#[track_caller]
fn assert_refused(home: &Home, run: impl Fn(&mut Command) -> Ran, words: &str) {
    let (before, server) = (fs::read(home.database()).unwrap(), endless_model());
    let elsewhere = Home::new();
    run(&mut home.command(&["import", &elsewhere.write_logs("Cork", 1)])).expect(1, words);
    run(&mut home.run_on(&server, &["bill", "--bot", "agent"])).expect(1, words);
    assert!(server.requests().is_empty(), "no model is called if that cannot be logged");
    run(&mut home.command(&["example", "bill"])).expect(0, "135.70");
    assert!(fs::read(home.database()).unwrap() == before);
}

#[test]
fn a_full_disk_stops_a_run_or_an_import_and_what_was_saved_stays() {
    // A limit on the size of files makes a write fail halfway, as a full disk does.
    const NEARLY_FULL: &str = "trap '' XFSZ; ulimit -f 2000; exec";
    let (home, server) = (home_with_runs(), endless_model());
    let before = home.all_runs(&[]);

    let import = home.command(&["import", &home.write_logs("Cork", 1000)]);
    behind(NEARLY_FULL, &import).expect(1, "the disk has room");
    assert_eq!(home.all_runs(&[]), before);

    let run = home.run_on(&server, &["bill", "--bot", "agent", "--max-passes", "10000"]);
    behind(NEARLY_FULL, &run).expect(1, "the disk has room");
    let after = home.all_runs(&[]);
    assert_eq!(after[1..], before);
    assert!(["interrupted", "failed"].contains(&after[0]["status"].as_str().unwrap()));
    assert_eq!(home.model_steps(&after[0]).len(), server.requests().len());
    home.assert_whole();
}

#[test]
fn an_export_that_does_not_fit_leaves_the_old_file() {
    let (home, folder) = (Home::new(), tempfile::tempdir().unwrap());
    let (run, file) =
        (home.passlight(&["example", "bill", "--json"]).only_run(), folder.path().join("run.html"));
    fs::write(&file, "Last year's").unwrap();
    let export =
        home.command(&["export", run["id"].as_str().unwrap(), "-o", file.to_str().unwrap()]);
    behind("trap '' XFSZ; ulimit -f 1100; exec", &export).expect(1, "cannot be written");
    assert_eq!(fs::read_to_string(file).unwrap(), "Last year's");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_read_only_folder_is_refused() {
    // Root may write anywhere, unless it gives that right up.
    const AS_A_USER: &str =
        "[ $(id -u) = 0 ] && set -- setpriv --bounding-set -dac_override \"$@\"; exec";
    let home = home_with_runs();
    let chmod = |mode| Command::new("chmod").args(["-R", mode]).arg(home.0.path()).status();
    chmod("a-w").unwrap();
    assert_refused(&home, |command| behind(AS_A_USER, command), "the folder is writable");
    chmod("u+w").unwrap();
    assert_eq!(home.all_runs(&[]).len(), 40);
}

#[test]
fn a_damaged_database_is_refused() {
    let damages: [fn(&mut Vec<u8>); 3] = [
        |bytes| bytes[..16].fill(b'?'),
        |bytes| bytes.truncate(bytes.len() / 2),
        // The schema still reads, and no table does.
        |bytes| {
            let is_schema = |page: &[u8]| page.windows(7).any(|word| word == b"CREATE ");
            let pages = bytes.chunks_mut(4096).skip(2);
            pages.filter(|page| !is_schema(page)).for_each(|page| page.fill(0xff));
        },
    ];
    for damage in damages {
        let home = home_with_runs();
        let mut bytes = fs::read(home.database()).unwrap();
        damage(&mut bytes);
        fs::write(home.database(), bytes).unwrap();
        assert_refused(&home, Ran::of, "damaged, and has been left as it is");
    }
}

#[test]
fn a_newer_database_or_another_programs_is_refused() {
    for (version, words) in [(999, "Update Passlight"), (0, "another program's")] {
        let home = home_with_runs();
        let db = Connection::open(home.database()).unwrap();
        db.pragma_update(None, "user_version", version).unwrap();
        drop(db);
        assert_refused(&home, Ran::of, words);
    }
}
