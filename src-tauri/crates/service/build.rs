//! Builds the UI if it has never been built, so that a plain `cargo build` works.

use std::path::Path;
use std::process::Command;

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..");
    let page = root.join("ui/dist/index.html");
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") || !page.exists() {
        println!("cargo::rerun-if-changed={}", page.display());
    } else {
        // A debug build reads the UI from disk, so a new UI needs no new binary.
        println!("cargo::rerun-if-changed=build.rs");
    }
    if page.exists() {
        return;
    }
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    for arguments in [&["ci", "--include=dev"][..], &["run", "build"]] {
        let status = Command::new(npm).args(arguments).current_dir(&root).status();
        if !status.is_ok_and(|status| status.success()) {
            let command = arguments.join(" ");
            println!(
                "cargo::error=`npm {command}` failed. Install Node 20.19 or later, then run scripts/run."
            );
            return;
        }
    }
}
