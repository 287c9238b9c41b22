//! A comparison with all of its log, outside any database. Bundled examples are such files.

use serde::{Deserialize, Serialize};

use super::Store;
use super::library::insert_comparison;
use super::log::{insert_blobs, insert_event, run_key, select_blobs, select_events};
use crate::{Blob, Comparison, Event, Result, Run};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    pub comparison: Comparison,
    /// One for each run, in the same order.
    logs: Vec<RunLog>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct RunLog {
    events: Vec<Event>,
    blobs: Vec<Blob>,
}

impl Store {
    pub fn bundle(&self, comparison: &str) -> Result<Bundle> {
        let comparison = self.comparison(comparison)?;
        let logs = self.read(|db| {
            let log = |run: &Run| {
                let key = run_key(db, &run.id)?;
                Ok(RunLog { events: select_events(db, key)?, blobs: select_blobs(db, key)? })
            };
            comparison.runs.iter().map(log).collect()
        })?;
        Ok(Bundle { comparison, logs })
    }

    pub fn add_bundle(&self, bundle: &Bundle) -> Result<()> {
        self.write(|db| {
            for (key, log) in
                insert_comparison(db, &bundle.comparison)?.into_iter().zip(&bundle.logs)
            {
                insert_blobs(db, key, &log.blobs)?;
                log.events.iter().try_for_each(|event| insert_event(db, key, event))?;
            }
            Ok(())
        })
    }
}
