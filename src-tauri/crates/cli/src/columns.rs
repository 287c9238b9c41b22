//! Lays text out for a terminal.

use passlight_trace::{Run, Source, Step};
use textwrap::core::display_width;

use crate::terminal::{self, printable};
use crate::{steps, words};

const GAP: &str = " │ ";
const NARROWEST_LANE: usize = 24;

/// Prints a step under `label`, with its later lines indented.
pub fn print_step(label: &str, step: &Step) {
    for line in steps::step(step) {
        let mark = if step.source == Source::Scripted { "(scripted) " } else { "" };
        let first = format!("{label}{:<5} ", step.path);
        let rest = " ".repeat(first.len() + "model  ".len());
        let options = textwrap::Options::new(terminal::width())
            .initial_indent(&first)
            .subsequent_indent(&rest);
        terminal::say(&textwrap::fill(&printable(&format!("{mark}{line}")), options));
    }
}

/// Prints the lanes' results side by side, as many at a time as fit.
pub fn print_lanes(runs: &[Run], shows_models: bool) {
    let title = |run: &Run| {
        let model = if shows_models {
            format!("\n{}", words::lane_setup(&run.setup))
        } else {
            String::new()
        };
        format!("{}  {}{model}", run.setup.bot.to_uppercase(), &run.id[..8])
    };
    let sections: [&dyn Fn(&Run) -> String; 4] =
        [&title, &words::ending, &words::verdict, &|run| words::totals(&run.totals)];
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
