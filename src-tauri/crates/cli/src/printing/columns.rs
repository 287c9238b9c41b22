//! Lays text out for a terminal.

use passlight_trace::{Run, Step};
use textwrap::core::display_width;

use crate::printing::terminal::{self, printable};
use crate::printing::{steps, words};

const GAP: &str = " │ ";
const NARROWEST_LANE: usize = 24;
/// Each line of a step begins with its author, padded to this.
const AUTHOR_WIDTH: usize = "model  ".len();

/// Prints each step after those inside it, as a live run does, and one task after another.
pub fn print_steps(label: &str, mut steps: Vec<Step>) {
    steps.sort_by_cached_key(|step| step.path.numbers().chain([u32::MAX]).collect::<Vec<_>>());
    steps.iter().for_each(|step| print_step(label, step));
}

/// Prints a step under `label`, with its later lines indented.
pub fn print_step(label: &str, step: &Step) {
    for mut line in steps::step(step) {
        if let Some(origin) = steps::origin(step) {
            line.insert_str(AUTHOR_WIDTH, &format!("({origin}) "));
        }
        let first = format!("{label}{:<5} ", step.path);
        let rest = " ".repeat(first.len() + AUTHOR_WIDTH);
        let options = textwrap::Options::new(terminal::width())
            .initial_indent(&first)
            .subsequent_indent(&rest);
        terminal::say(&textwrap::fill(&printable(&line), options));
    }
}

/// Prints the lanes' results side by side, as many at a time as fit.
pub fn print_lanes(runs: &[Run], names_models: bool) {
    let title = |Run { id, setup, .. }: &Run| {
        let bot = if setup.imported.is_some() { "imported" } else { &setup.bot };
        let title = format!("{}  {}", bot.to_uppercase(), words::short_id(id));
        if names_models { format!("{title}\n{}", words::lane_setup(setup)) } else { title }
    };
    let mut sections: Vec<&dyn Fn(&Run) -> String> =
        vec![&title, &words::ending, &words::verdict, &words::totals];
    if runs.iter().any(|run| run.state().is_some()) {
        sections.insert(2, &words::result);
    }
    let gap = display_width(GAP);
    for runs in runs.chunks((terminal::width() + gap) / (NARROWEST_LANE + gap)) {
        let width = (terminal::width() + gap) / runs.len() - gap;
        terminal::say("");
        for (index, section) in sections.iter().enumerate() {
            if index > 0 {
                terminal::say(&vec!["─".repeat(width); runs.len()].join("─┼─"));
            }
            print_row(&runs.iter().map(|run| printable(&section(run))).collect::<Vec<_>>(), width);
        }
    }
}

fn print_row(cells: &[String], width: usize) {
    let cells: Vec<_> = cells.iter().map(|cell| textwrap::wrap(cell, width)).collect();
    for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
        let parts = cells.iter().map(|cell| {
            let text = cell.get(line).map_or("", |text| text);
            format!("{text}{}", " ".repeat(width.saturating_sub(display_width(text))))
        });
        terminal::say(parts.collect::<Vec<_>>().join(GAP).trim_end());
    }
}

/// Pads each cell to the widest of its column.
pub fn aligned(rows: Vec<Vec<String>>) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| display_width(cell)).max()
    };
    let padded = |(column, cell): (usize, &String)| {
        format!("{cell}{}", " ".repeat(width(column).unwrap_or(0) + 2 - display_width(cell)))
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(padded).collect::<String>();
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}
