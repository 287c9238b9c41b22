//! All output goes through here, so that no model's words can steer the terminal.

use std::io::{IsTerminal, Write, stderr, stdout};

use passlight_models::Preparation;
use passlight_trace::{escape_unprintable, is_printable};

use crate::printing::words::size;

/// Takes the place of `println!`.
macro_rules! say {
    ($($format:tt)*) => { $crate::printing::terminal::say(&format!($($format)*)) };
}

/// Takes the place of `eprintln!`.
macro_rules! warn {
    ($($format:tt)*) => { $crate::printing::terminal::warn(&format!($($format)*)) };
}

/// Prints a line on stdout. A closed pipe, as after `| head`, is no error.
pub fn say(text: &str) {
    writeln!(stdout(), "{}", printable(text)).ok();
}

/// Cuts it off at the terminal's edge.
pub fn say_on_one_line(text: &str) {
    say(&text.chars().take(width()).collect::<String>());
}

pub fn warn(text: &str) {
    writeln!(stderr(), "{}", printable(text)).ok();
}

/// JSON escapes the ASCII control characters itself. The others are escaped here, and so kept.
pub fn say_json(value: &serde_json::Value) {
    say_with_json(&format!("{value:#}"));
}

/// For text in which any control character is inside a JSON string.
pub fn say_with_json(text: &str) {
    say(&escape_unprintable(text));
}

pub fn printable(text: &str) -> String {
    text.replace('\t', " ").chars().filter(|&c| c == '\n' || is_printable(c)).collect()
}

pub fn width() -> usize {
    terminal_size::terminal_size().map_or(100, |(width, _)| usize::from(width.0).clamp(40, 160))
}

/// Shows on stderr how far a model is from being ready, or an import from its end.
#[derive(Default)]
pub struct ProgressLine {
    shown: Option<(&'static str, u64)>,
}

impl ProgressLine {
    pub fn show(&mut self, preparation: Preparation) {
        let (what, done, total) = match preparation {
            Preparation::Waiting => ("Waiting for another Passlight to fetch the model", 0, 0),
            Preparation::Downloading { done, total } => ("Downloading the model", done, total),
            Preparation::Checking { done, total } => ("Checking the download", done, total),
            Preparation::Converting { done, total } => {
                ("Converting the model, once only", done, total)
            }
            Preparation::Loading => ("Loading the model", 0, 0),
        };
        let amount = |percent| format!(": {percent}% of {}", size(total));
        self.show_part(what, (done * 100).checked_div(total), amount);
    }

    pub fn count(&mut self, what: &'static str, done: u32, total: u32) {
        let percent = (u64::from(done) * 100).checked_div(total.into());
        self.show_part(what, percent, |_| format!(": {done} of {total}"));
    }

    fn show_part(
        &mut self,
        what: &'static str,
        percent: Option<u64>,
        amount: impl Fn(u64) -> String,
    ) {
        // A terminal redraws one line. A log gets a new one for every tenth.
        let is_terminal = stderr().is_terminal();
        let state = (what, percent.unwrap_or(0) / if is_terminal { 1 } else { 10 });
        if self.shown.replace(state) == Some(state) {
            return;
        }
        let amount = percent.map(amount).unwrap_or_default();
        let (start, end) = if is_terminal { ("\r\x1b[K", "") } else { ("", "\n") };
        write!(stderr(), "{start}{what}{amount}{end}").ok();
    }

    /// For a terminal only.
    pub fn redraw(&mut self, text: &str) {
        self.shown = Some(("", 0));
        write!(stderr(), "\r\x1b[K{}", printable(text)).ok();
    }

    pub fn clear(&mut self) {
        if self.shown.take().is_some() && stderr().is_terminal() {
            write!(stderr(), "\r\x1b[K").ok();
        }
    }
}
