//! The log file, for bug reports. Its events carry names, ids, counts and statuses, and never
//! the words of a user, a model or a server.

use std::io::{Write, sink};
use std::panic::{self, PanicHookInfo};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use passlight_exchange::export::secrets::{SecretKind, masked_text};
use passlight_trace::files::make_private;
use tracing::Level;
use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::{self, MakeWriter};
use tracing_subscriber::prelude::*;

const DAYS_KEPT: usize = 7;

/// For the whole process. Nothing is written to `home` before the first event.
pub fn keep_log_in(home: PathBuf) {
    static FILE: OnceLock<Option<RollingFileAppender>> = OnceLock::new();
    let writer = move || -> Box<dyn Write> {
        // A log that cannot be written stops nothing.
        match FILE.get_or_init(|| open_in(&home)) {
            Some(file) => Box::new(file.make_writer()),
            None => Box::new(sink()),
        }
    };
    // Libraries have events too, and theirs can hold whole requests.
    let only_ours = Targets::new().with_target("passlight", Level::INFO);
    let lines = fmt::layer().with_writer(writer).log_internal_errors(false);
    if tracing_subscriber::registry().with(only_ours).with(lines).try_init().is_ok() {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            log_panic(panic);
            usual(panic);
        }));
    }
}

fn open_in(home: &Path) -> Option<RollingFileAppender> {
    make_private(home).and_then(|()| std::fs::create_dir_all(home.join("logs"))).ok()?;
    let daily = RollingFileAppender::builder().rotation(Rotation::DAILY).max_log_files(DAYS_KEPT);
    daily.filename_suffix("log").build(home.join("logs")).ok()
}

fn log_panic(panic: &PanicHookInfo) {
    let message = without_quoted_values(panic.payload_as_str().unwrap_or_default());
    let place = panic.location().map(ToString::to_string).unwrap_or_default();
    let version = env!("CARGO_PKG_VERSION");
    tracing::error!(place, version, "panic: {}", masked_text(&message, SecretKind::ALL));
}

/// Rust quotes the text that a failed slice or `unwrap` was about, and that can be a prompt.
fn without_quoted_values(message: &str) -> String {
    let quotes = ["\"", " of `", "slicing `"].map(|mark| Some(message.find(mark)? + mark.len()));
    match quotes.into_iter().flatten().min() {
        Some(start) => format!("{}…", &message[..start]),
        None => message.into(),
    }
}
