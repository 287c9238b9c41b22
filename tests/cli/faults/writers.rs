//! The window's test with twelve writers is in `tests/window`.

use std::process::Stdio;

use super::endless_model;
use crate::{Home, Ran};

#[test]
fn twelve_writers_that_start_together_on_a_new_folder_lose_nothing() {
    let (home, files, server) = (Home::new(), Home::new(), endless_model());
    let commands = (0..12).map(|number| match number % 3 {
        0 => home.command(&["import", &files.write_logs(&format!("port{number}"), 100), "--json"]),
        _ => home.run_on(&server, &["bill", "--bot", "agent", "--max-passes", "15"]),
    });
    let children: Vec<_> = Vec::from_iter(commands)
        .iter_mut()
        .map(|command| command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
        .collect();
    let mut reported = Vec::new();
    for child in children {
        reported.extend(Ran::from(child.wait_with_output().unwrap()).expect(0, "").runs());
    }

    let stored = home.all_runs(&[]);
    assert_eq!((reported.len(), stored.len()), (408, 408));
    assert!(reported.iter().all(|run| stored.iter().any(|kept| kept["id"] == run["id"])));
    assert!(stored.iter().all(|run| run["status"] == "finished"));
    for run in stored.iter().filter(|run| run["bot"] == "agent") {
        assert_eq!(home.show(run)["steps"].as_array().unwrap().len(), 15 * 3);
    }
    assert_eq!(home.all_runs(&["--search", "split_bill"]).len(), 8);
    home.assert_whole();
}
