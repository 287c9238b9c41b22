//! Reads other tools' traces, and writes runs for other tools.
//!
//! A file goes through `file/` to JSON records, through one of `formats/` to spans, and
//! through `arrange/` to the events of a run. `export/` goes the other way.

mod arrange;
pub mod export;
mod file;
mod formats;
mod import;
mod json;
mod messages;
mod protobuf;
mod save;
mod sorter;
mod span;
mod usage;

pub use file::companions::Companions;
pub use file::{LARGEST_FILE, files_in, too_large, unreadable};
pub use import::{FileReport, Importer, Monitor, Progress, Received, Unwatched, import, receive};
pub use protobuf::{Encoding, Refusal, response_for};
pub use save::{Change, SavedRun};
