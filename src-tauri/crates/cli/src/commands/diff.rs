//! `passlight diff`.

use passlight_service::Service;
use passlight_trace::{Action, Aspect, DiffRow, Problem, Result, RunDiff, Step};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::printing::terminal::{self, say};
use crate::printing::{columns, json, words};

pub fn print(
    service: &Service,
    run: &str,
    other: Option<&str>,
    as_json: bool,
) -> Result<(), Failure> {
    let diff = match other {
        Some(other) => service.library.diff(run, other),
        None => parent_of(service, run).and_then(|parent| service.library.diff(&parent, run)),
    };
    let diff = diff.map_err(Failure::WrongCall)?;
    if as_json {
        terminal::say_json(&to_json(&diff));
        return Ok(());
    }
    for (sign, run) in [("-", &diff.left), ("+", &diff.right)] {
        let (id, setup) = (words::short_id(&run.id), words::lane_setup(&run.setup));
        say!("{sign} {id}  {}, {setup}", run.setup.bot);
        if diff.left.setup.prompt != diff.right.setup.prompt {
            say!("  {}", run.setup.prompt);
        }
    }
    say("");
    for (row, index) in diff.rows.iter().zip(0..) {
        if diff.first_divergence == Some(index) {
            say("── The runs first part here ──");
        }
        print_row(row);
    }
    if diff.first_divergence.is_none() {
        say("\nAll steps are alike.");
    }
    columns::print_lanes(&[diff.left, diff.right], false);
    Ok(())
}

fn parent_of(service: &Service, run: &str) -> Result<String> {
    let no_fork = || Problem::new("That run is no fork.", "Name a second run to hold it against.");
    service.library.find_run(run)?.run.setup.parent.map(|parent| parent.run).ok_or_else(no_fork)
}

fn print_row(row: &DiffRow) {
    match &row.right {
        Some(right) if row.is_alike() => columns::print_step("  ", right),
        // The lines of a model call hold only its reply.
        Some(right @ Step { action: Action::Model(_), .. })
            if row.differs_in == [Aspect::Input] =>
        {
            columns::print_step("~ ", right);
            say!("~ {:<5} host   sent other messages, and got the same reply", right.path);
        }
        right => {
            row.left.iter().for_each(|step| columns::print_step("- ", step));
            right.iter().for_each(|step| columns::print_step("+ ", step));
        }
    }
}

fn to_json(diff: &RunDiff) -> Value {
    let side = |step: &Option<Step>| step.as_ref().map(|step| json::step(step, None));
    let row = |row: &DiffRow| json!({"left": side(&row.left), "right": side(&row.right), "differs_in": row.differs_in});
    json!({
        "left": json::run(&diff.left),
        "right": json::run(&diff.right),
        "differences": diff.differences,
        "first_divergence": diff.first_divergence,
        "rows": diff.rows.iter().map(row).collect::<Value>(),
    })
}
