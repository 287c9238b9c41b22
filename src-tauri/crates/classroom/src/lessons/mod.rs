//! Lessons are TOML files. `docs/reference/lesson-format.md` has the format.

mod check;
mod glossary;
mod page;
mod source;
mod spots;

use std::collections::BTreeMap;

use passlight_trace::Problem;
use passlight_trace::text::decode;
use serde::{Deserialize, Serialize};
use toml::Spanned;
use ts_rs::TS;

pub use self::glossary::{Term, glossary};
use self::page::Pointer;
pub use self::page::{LessonPage, Phase, Spot, SpotInRun};
pub use self::source::LessonSource;
pub use self::spots::Shown;
use crate::recipe::Recipe;

const FORMAT: u32 = 1;

pub struct Lesson {
    pub source: LessonSource,
    text: String,
    file: File,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    title: Spanned<String>,
    summary: String,
    minutes: u32,
    #[serde(default)]
    runs: BTreeMap<String, Spanned<Recipe>>,
    pages: Vec<Spanned<LessonPage<Spanned<Pointer>>>>,
    /// Besides the glossary's.
    #[serde(default)]
    terms: Vec<Term>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct LessonInfo {
    /// A bundled lesson's name, or any other's path.
    pub id: String,
    pub is_bundled: bool,
    pub title: String,
    pub summary: String,
    pub minutes: u32,
    pub page_titles: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct LessonFault {
    pub file: String,
    /// From 1. `None` if the file cannot be read at all.
    pub line: Option<u32>,
    pub cause: String,
}

/// One of a lesson's runs.
pub struct Part<'a> {
    pub name: &'a str,
    pub recipe: &'a Recipe,
    offset: usize,
}

impl Lesson {
    /// Checks all that can be checked without making its runs.
    pub fn load(source: LessonSource) -> Result<Self, LessonFault> {
        let unreadable =
            |reason| LessonFault::of_file(&source, format!("It cannot be read: {reason}."));
        let text = decode(&source.read().map_err(unreadable)?, None).text.replace("\r\n", "\n");
        let fault = |offset, cause: &str| LessonFault::at(&source, &text, offset, cause);
        let of_toml = |error: toml::de::Error| {
            fault(error.span().map_or(0, |span| span.start), error.message())
        };

        // A later format may have keys that this one would only call unknown.
        #[derive(Deserialize)]
        struct Head {
            format: Spanned<u32>,
        }
        let Head { format } = toml::from_str(&text).map_err(of_toml)?;
        if *format.get_ref() != FORMAT {
            let cause = format!(
                "This Passlight reads lessons of format {FORMAT}. A later format needs a newer one."
            );
            return Err(fault(format.span().start, &cause));
        }
        let file = toml::from_str(&text).map_err(of_toml)?;
        let lesson = Self { source, text, file };
        lesson.check().map(|()| lesson)
    }

    pub fn info(&self) -> LessonInfo {
        let File { title, summary, minutes, pages, .. } = &self.file;
        LessonInfo {
            id: self.source.id(),
            is_bundled: matches!(self.source, LessonSource::Bundled(_)),
            title: title.get_ref().clone(),
            summary: summary.clone(),
            minutes: *minutes,
            page_titles: pages.iter().map(|page| page.get_ref().title.clone()).collect(),
        }
    }

    /// In the order of the file, so that a fork comes after its parent.
    pub fn parts(&self) -> Vec<Part<'_>> {
        let mut parts = Vec::new();
        for (name, recipe) in &self.file.runs {
            parts.push(Part { name, recipe: recipe.get_ref(), offset: recipe.span().start });
        }
        parts.sort_by_key(|part| part.offset);
        parts
    }

    pub fn terms(&self) -> &[Term] {
        &self.file.terms
    }

    pub fn fault_in(&self, part: &Part, cause: &str) -> LessonFault {
        self.fault(part.offset, &format!("In the run \"{}\": {cause}", part.name))
    }

    fn fault(&self, offset: usize, cause: &str) -> LessonFault {
        LessonFault::at(&self.source, &self.text, offset, cause)
    }
}

impl LessonFault {
    pub fn of_file(source: &LessonSource, cause: String) -> Self {
        Self { file: source.path().display().to_string(), line: None, cause }
    }

    fn at(source: &LessonSource, text: &str, offset: usize, cause: &str) -> Self {
        let line = text.bytes().take(offset).filter(|byte| *byte == b'\n').count() as u32 + 1;
        Self {
            line: Some(line),
            ..Self::of_file(source, format!("{}.", cause.trim().trim_end_matches('.')))
        }
    }
}

impl From<LessonFault> for Problem {
    fn from(LessonFault { file, line, cause }: LessonFault) -> Self {
        let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
        Self::new(format!("{file}{line}: {cause}"), "Correct that file.")
    }
}
