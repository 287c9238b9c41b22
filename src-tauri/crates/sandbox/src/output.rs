//! What the code prints.

use std::borrow::Cow;

use monty_types::{MontyException, PrintWriterCallback};

/// All of it goes into the model's context.
const LONGEST_OUTPUT: usize = 4000;

/// Keeps the beginning, and counts the rest.
#[derive(Default)]
pub struct Output {
    kept: String,
    left_out: usize,
}

impl Output {
    pub fn add(&mut self, more: &str) {
        let room = if self.left_out > 0 { 0 } else { LONGEST_OUTPUT - self.kept.len() };
        let fitting = &more[..more.floor_char_boundary(room)];
        self.kept.push_str(fitting);
        self.left_out += more.len() - fitting.len();
    }

    pub fn into_text(self) -> String {
        match self.left_out {
            0 => self.kept.trim_end().into(),
            bytes => format!("{}\n[{bytes} more bytes were left out]", self.kept),
        }
    }
}

impl PrintWriterCallback for Output {
    fn stdout_write(&mut self, more: Cow<'_, str>) -> Result<(), MontyException> {
        self.add(&more);
        Ok(())
    }

    fn stdout_push(&mut self, end: char) -> Result<(), MontyException> {
        self.stdout_write(end.to_string().into())
    }
}
