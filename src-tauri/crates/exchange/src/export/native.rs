//! The Passlight file: comparisons with all of their logs, as one JSON object.

use passlight_trace::{Bundle, Problem, Result};
use serde::{Deserialize, Serialize};

use crate::file::records::Record;
use crate::span::to_json;

/// It goes up only for a change that an older Passlight would misread.
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct File<T> {
    passlight: u64,
    comparisons: T,
}

pub fn write(bundles: &[Bundle]) -> String {
    to_json(&File { passlight: VERSION, comparisons: bundles }) + "\n"
}

pub(crate) fn is_native(record: &Record) -> bool {
    record.first(&["passlight"]).is_u64()
}

pub(crate) fn read(record: &Record) -> Result<Vec<Bundle>> {
    let version = record.first(&["passlight"]).as_u64().unwrap_or_default();
    if version > VERSION {
        let cause = format!(
            "It is a Passlight file of version {version}, and this Passlight reads up to {VERSION}."
        );
        return Err(Problem::new(cause, "Update Passlight."));
    }
    let damaged = |cause: String| {
        Problem::new(format!("This Passlight file is damaged: {cause}."), "Export it again.")
    };
    let mut file: File<Vec<Bundle>> =
        serde_json::from_str(record.text).map_err(|error| damaged(error.to_string()))?;
    file.comparisons.iter().try_for_each(Bundle::check).map_err(damaged)?;
    // The first release did not say that a file was masked.
    let has_masks = ["[key 1]", "[address 1]"].iter().any(|mask| record.text.contains(mask));
    for run in file.comparisons.iter_mut().flat_map(|bundle| &mut bundle.comparison.runs) {
        run.setup.from_file = run.setup.imported.is_none();
        run.setup.masked |= has_masks;
    }
    Ok(file.comparisons)
}
