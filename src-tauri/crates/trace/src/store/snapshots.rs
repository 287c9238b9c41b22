//! Keeps each snapshot of a scenario once, for as long as a run names it.

use itertools::Itertools;
use rusqlite::{Connection, OptionalExtension};

use super::sql::execute;
use super::{Fault, Store};
use crate::{Blob, Result, Run, Snapshot};

impl Store {
    /// To be called once a run names it. Any earlier, a delete could sweep it away.
    pub fn keep_snapshot(&self, snapshot: &Blob) -> Result<()> {
        self.write(|db| insert_snapshot(db, snapshot))
    }

    /// `None` for a run that has none, such as a bundled example's.
    pub fn snapshot_of(&self, run: &Run) -> Result<Option<Snapshot>> {
        self.read(|db| {
            let blob = select_snapshots(db, std::slice::from_ref(run))?.pop();
            Ok(blob.map(|blob| serde_json::from_str(&blob.body)).transpose()?)
        })
    }
}

pub(super) fn insert_snapshot(
    db: &Connection,
    Blob { hash, body, .. }: &Blob,
) -> Result<(), Fault> {
    execute(db, "INSERT OR IGNORE INTO snapshots (hash, body) VALUES (?, ?)", [&hash.0, body])
}

pub(super) fn select_snapshots(db: &Connection, runs: &[Run]) -> Result<Vec<Blob>, Fault> {
    let hashes = runs.iter().flat_map(|run| &run.setup.snapshot).sorted_by_key(|it| &it.0).dedup();
    let mut query = db.prepare_cached("SELECT body FROM snapshots WHERE hash = ?")?;
    let mut blobs = Vec::new();
    for hash in hashes {
        let body = query.query_row([&hash.0], |row| row.get(0)).optional()?;
        blobs.extend(body.map(|body| Blob { hash: hash.clone(), previous: None, body }));
    }
    Ok(blobs)
}

pub(super) fn sweep_snapshots(db: &Connection) -> Result<(), Fault> {
    db.execute(
        "DELETE FROM snapshots
         WHERE NOT EXISTS (SELECT 1 FROM runs WHERE setup ->> '$.snapshot' = +snapshots.hash)",
        [],
    )?;
    Ok(())
}
