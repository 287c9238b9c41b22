//! What is wrong with a scenario's files, and where.

use passlight_trace::Problem;
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ScenarioFault {
    /// Its path in the scenario's folder.
    pub file: String,
    /// From 1. `None` if it is about the whole file.
    pub line: Option<u32>,
    pub cause: String,
    pub suggestion: String,
    /// It may go away once the user has added an MCP server, with no change to the files.
    #[serde(skip)]
    pub awaits_a_server: bool,
}

impl ScenarioFault {
    pub fn new(
        file: &str,
        line: Option<u32>,
        cause: impl Into<String>,
        suggestion: impl Into<String>,
    ) -> Self {
        let (cause, suggestion) = (cause.into(), suggestion.into());
        Self { file: file.into(), line, cause, suggestion, awaits_a_server: false }
    }

    /// A line for each.
    pub fn all_in(folder: &str, faults: &[Self]) -> Problem {
        match faults {
            [only] => only.in_folder(folder),
            _ => {
                let lines: String =
                    faults.iter().map(|fault| format!("\n{}", fault.in_folder(folder))).collect();
                Problem::without_remedy(format!("The scenario has {} faults.{lines}", faults.len()))
            }
        }
    }

    /// It begins like a compiler's message, which editors can follow.
    pub fn in_folder(&self, folder: &str) -> Problem {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let file = std::path::Path::new(folder).join(&self.file);
        Problem::new(format!("{}{line}: {}", file.display(), self.cause), &self.suggestion)
    }
}

pub fn line_at(text: &str, offset: usize) -> u32 {
    // An error at the very end belongs to the last line that has anything on it.
    let before = text.bytes().take(offset.min(text.trim_end().len()));
    before.filter(|byte| *byte == b'\n').count() as u32 + 1
}
