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
}

impl ScenarioFault {
    pub fn new(
        file: &str,
        line: Option<u32>,
        cause: impl Into<String>,
        suggestion: impl Into<String>,
    ) -> Self {
        Self { file: file.into(), line, cause: cause.into(), suggestion: suggestion.into() }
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

/// The name that `written` is most likely a slip for.
pub fn nearest<'a>(written: &str, names: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let written = written.to_lowercase();
    let distance = |name: &str| strsim::damerau_levenshtein(&written, &name.to_lowercase());
    let nearest = names.iter().map(AsRef::as_ref).min_by_key(|name| distance(name))?;
    (distance(nearest) <= (nearest.len() / 3).clamp(1, 4)).then_some(nearest)
}

pub fn did_you_mean(written: &str, names: &[impl AsRef<str>]) -> String {
    let all: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match nearest(written, names) {
        Some(name) => format!("Did you mean \"{name}\"?"),
        None if all.is_empty() => "There are none to choose from.".into(),
        None => format!("Choose from {}.", all.join(", ")),
    }
}
