//! The bytes are a file that a user opens, or words that they look for.

use std::sync::LazyLock;

use passlight_classroom::lessons::{Lesson, LessonSource};
use passlight_engine::Reading;
use passlight_engine::files::scenario::PYTHON_FILE;
use passlight_engine::files::scenario::TOML_FILE;
use passlight_exchange::export::otlp::Spans;
use passlight_exchange::export::{markdown, native};
use passlight_exchange::{FileReport, Unwatched, import};
use passlight_service::read_cases;
use passlight_trace::{Page, Snapshot, Store};
use tempfile::NamedTempFile;

fn imported(bytes: &[u8]) -> (Store, FileReport) {
    let store = Store::in_memory().unwrap();
    let report = import(&store, None, bytes, &Unwatched);
    (store, report)
}

/// What is taken in can be exported, and taken in again.
pub fn trace(bytes: &[u8]) {
    let (store, report) = imported(bytes);
    for saved in report.runs {
        let bundle = store.bundle(&saved.comparison).unwrap();
        let comparisons = [bundle.comparison.clone()];
        // A Passlight file may name a message that it lacks, which is an error and no finding.
        markdown::write(&store, &comparisons).ok();
        Spans::of(&store, &comparisons).map(|spans| spans.to_protobuf()).ok();
        assert_eq!(imported(native::write(&[bundle]).as_bytes()).1.error, None);
    }
}

/// No words are a syntax error.
pub fn search(bytes: &[u8]) {
    static LIBRARY: LazyLock<Store> =
        LazyLock::new(|| imported(include_bytes!("../seeds/import/chat.json")).0);
    let page = Page { search: String::from_utf8_lossy(bytes).into(), ..Page::all() };
    LIBRARY.hits(&LIBRARY.runs(&page).unwrap(), &page.search).unwrap();
}

/// A zero byte stands between `scenario.toml` and `tools.py`.
pub fn scenario(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let names = [TOML_FILE, PYTHON_FILE].map(String::from);
    let files = names.into_iter().zip(text.split('\0').map(String::from)).collect();
    let reading = Reading::of("own", Snapshot { files, ..Snapshot::default() });
    for fault in reading.scenario.err().unwrap_or_default() {
        assert!(!fault.cause.is_empty() && !fault.suggestion.is_empty(), "{fault:?}");
    }
}

pub fn cases(bytes: &[u8]) {
    if let Ok(table) = read_cases(bytes, None, Vec::new(), &[]) {
        assert!(table.cases.iter().all(|case| case["prompt"].is_string()));
    }
}

pub fn lesson(bytes: &[u8]) {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    if let Err(fault) = Lesson::load(LessonSource::File(file.path().into())) {
        assert!(fault.line.is_some(), "{fault:?}");
    }
}
