//! Opens the database and brings its schema up to date.

use std::fs::{self, File};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use super::{Fault, Store, locks};
use crate::Result;

/// In order. Add to the end, and never edit one that has been released.
const MIGRATIONS: &[M] = &[
    M::up(include_str!("migrations/1.sql")),
    M::up(include_str!("migrations/2.sql")),
    M::up(include_str!("migrations/3.sql")),
    M::up(include_str!("migrations/4.sql")),
    M::up(include_str!("migrations/5.sql")),
];

impl Store {
    /// Opens the library in `folder`, and creates it if there is none.
    pub fn open(folder: &Path) -> Result<Self> {
        let connection = connect(folder).map_err(|fault| fault.explain(Some(folder)))?;
        Ok(Self { connection: Arc::new(Mutex::new(connection)), folder: Some(folder.to_owned()) })
    }

    pub fn in_memory() -> Result<Self> {
        let connect = || migrate(Connection::open_in_memory()?);
        let connection = connect().map_err(|fault| fault.explain(None))?;
        Ok(Self { connection: Arc::new(Mutex::new(connection)), folder: None })
    }
}

fn connect(folder: &Path) -> Result<Connection, Fault> {
    fs::create_dir_all(folder.join(locks::FOLDER))?;
    // Processes that start together take turns, or two would run the same migration.
    let turn = File::create(folder.join(locks::FOLDER).join("open.lock"))?;
    turn.lock()?;

    let connection = Connection::open(folder.join("passlight.db"))?;
    connection.busy_timeout(Duration::from_secs(30))?;
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version as usize > MIGRATIONS.len() {
        return Err(Fault::TooNew);
    }
    if version == 0 {
        // Lets a delete give its space back. It has to be set before anything is written.
        connection.pragma_update(None, "auto_vacuum", "INCREMENTAL")?;
    }
    // A commit survives the process being killed. A power cut costs only the last few.
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    migrate(connection)
}

fn migrate(mut connection: Connection) -> Result<Connection, Fault> {
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    connection.pragma_update(None, "foreign_keys", true)?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}
