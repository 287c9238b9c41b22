//! The SQLite file that the window and the command line share.

mod annotations;
mod bundle;
mod calls;
mod chains;
mod chores;
mod delete;
mod fault;
mod filter;
mod forks;
mod hits;
mod index;
mod intake;
mod legacy;
mod library;
mod locks;
mod log;
mod open;
mod packed;
mod recorder;
mod recording;
mod reserve;
mod rows;
mod search;
mod snapshots;
mod sql;
mod trials;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use rusqlite::{Connection, Row, TransactionBehavior};
use serde::de::DeserializeOwned;

pub use annotations::Annotation;
pub use bundle::{Bundle, RunLog};
pub use chains::ModelRequest;
use fault::Fault;
pub use filter::{Facet, FacetKind, Filter};
pub use hits::Hit;
pub use intake::{Arrival, Intake, Known};
pub use legacy::{KeptResult, Legacy};
use packed::{Packed, Unpacked};
pub use recorder::Recorder;
pub use recording::{Recorded, Recording};
pub use search::Page;
pub use trials::{Slot, TrialBundle, TrialClaim, TrialRun, TrialSet};

use crate::{Problem, Result, lock};

#[derive(Clone)]
pub struct Store {
    connection: Arc<Mutex<Connection>>,
    /// `None` for a store in memory.
    folder: Option<PathBuf>,
}

impl Store {
    /// Reads from one consistent view of the database.
    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<T> {
        let done = self.transact(TransactionBehavior::Deferred, work);
        done.map_err(|fault| self.explain(&lock(&self.connection), fault))
    }

    /// Writes all of `work` or none of it.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<T> {
        self.try_to_write(work).map_err(|fault| self.explain(&lock(&self.connection), fault))
    }

    fn try_to_write<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        // Only a transaction that asks to write at its start waits for other writers.
        self.transact(TransactionBehavior::Immediate, |db| {
            open::known_version(db)?;
            work(db)
        })
    }

    fn transact<T>(
        &self,
        behaviour: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut connection = lock(&self.connection);
        let transaction = connection.transaction_with_behavior(behaviour)?;
        let value = work(&transaction)?;
        transaction.commit()?;
        Ok(value)
    }

    fn explain(&self, db: &Connection, fault: Fault) -> Problem {
        if fault.is_damage_to_the_file() {
            // If even this fails, so will any write.
            open::stop_writing(db).ok();
        }
        let has_stopped = db.pragma_query_value(None, "query_only", |row| row.get(0)) == Ok(true);
        let fault = if has_stopped && fault.is_read_only() { Fault::FoundDamaged } else { fault };
        fault.explain(self.folder.as_deref())
    }
}

fn json_column<T: DeserializeOwned>(row: &Row, column: &str) -> Result<T, Fault> {
    Ok(serde_json::from_str(&row.get::<_, Unpacked>(column)?.0)?)
}

/// Microseconds since 1970.
pub fn now() -> i64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_micros() as i64)
}
