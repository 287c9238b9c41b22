//! Opens the database and brings its schema up to date.

use std::fs::{self, File};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite_migration::{M, Migrations};

use super::{Fault, Store, locks, reserve};
use crate::Result;

/// How the name of a copy begins that is made before a migration.
pub const BACKUP: &str = "passlight-backup";

/// In order. Add to the end, and never edit one that has been released.
const MIGRATIONS: &[M] = &[
    M::up(include_str!("migrations/1.sql")),
    M::up(include_str!("migrations/2.sql")),
    M::up(include_str!("migrations/3.sql")),
    M::up(include_str!("migrations/4.sql")),
    M::up(include_str!("migrations/5.sql")),
    M::up(include_str!("migrations/6.sql")),
    M::up(include_str!("migrations/7.sql")),
];

impl Store {
    /// Opens the library in `folder`, and creates it if there is none.
    pub fn open(folder: &Path) -> Result<Self> {
        let connection = connect(folder).map_err(|fault| fault.explain(Some(folder)))?;
        let store =
            Self { connection: Arc::new(Mutex::new(connection)), folder: Some(folder.into()) };
        // They wait for the next time if they fail, as on a full disk.
        store.count_known_parts().and_then(|()| store.erase_remains()).ok();
        Ok(store)
    }

    pub fn in_memory() -> Result<Self> {
        let connect = || migrate(Connection::open_in_memory()?);
        let connection = connect().map_err(|fault| fault.explain(None))?;
        Ok(Self { connection: Arc::new(Mutex::new(connection)), folder: None })
    }
}

fn connect(folder: &Path) -> Result<Connection, Fault> {
    crate::files::make_private(folder)?;
    fs::create_dir_all(folder.join(locks::FOLDER))?;
    // Processes that start together take turns, or two would run the same migration.
    let turn = File::create(folder.join(locks::FOLDER).join("open.lock"))?;
    turn.lock()?;

    match open_database(folder) {
        Err(fault) if fault.is_lack_of_room() && reserve::release(folder) => open_database(folder),
        opened => opened.inspect(|_| reserve::set_aside(folder)),
    }
}

fn open_database(folder: &Path) -> Result<Connection, Fault> {
    let connection = Connection::open(folder.join("passlight.db"))?;
    connection.busy_timeout(Duration::from_secs(30))?;
    // The file may turn out not to be ours to change.
    write_on_closing(&connection, false)?;
    let version = known_version(&connection)?;
    let has_tables = connection.prepare("SELECT 1 FROM sqlite_schema")?.exists([])?;
    match version {
        0 if has_tables => return Err(Fault::NotOurs),
        // Lets a delete give its space back. It has to be set before anything is written.
        0 => connection.pragma_update(None, "auto_vacuum", "INCREMENTAL")?,
        old if old < MIGRATIONS.len() => back_up(&connection, folder, old)?,
        _ => {}
    }
    write_on_closing(&connection, true)?;
    // A commit survives the process being killed. A power cut costs only the last few.
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    // Moving the log into the file waits for the disk, so it is done only every 16 MB.
    connection.pragma_update(None, "wal_autocheckpoint", 4000)?;
    // The log shrinks again after a large import.
    connection.pragma_update(None, "journal_size_limit", 24 << 20)?;
    // In pages. It has room for one batch of an import.
    connection.pragma_update(None, "cache_size", 4000)?;
    migrate(connection)
}

/// A newer Passlight may migrate the file at any time, so every write asks again.
pub(super) fn known_version(db: &Connection) -> Result<usize, Fault> {
    let version: i64 = db.prepare_cached("PRAGMA user_version")?.query_row([], |row| row.get(0))?;
    match usize::try_from(version) {
        Ok(version) if version <= MIGRATIONS.len() => Ok(version),
        Ok(_) => Err(Fault::TooNew),
        Err(_) => Err(Fault::NotOurs),
    }
}

/// From now on the connection only reads, so that what can be saved still can be.
pub(super) fn stop_writing(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_update(None, "query_only", true)?;
    write_on_closing(db, false)
}

/// Closing moves the latest commits from the log into the file.
fn write_on_closing(db: &Connection, is_on: bool) -> rusqlite::Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !is_on).map(drop)
}

/// It reads every row, so damage shows here, before a migration could build on it.
fn back_up(db: &Connection, folder: &Path, version: usize) -> Result<(), Fault> {
    let draft = folder.join(format!("{BACKUP}.part"));
    // One that a killed process has left would be refused.
    fs::remove_file(&draft).ok();
    let copy = || {
        db.execute("VACUUM INTO CAST(? AS TEXT)", [draft.as_os_str().as_encoded_bytes()])?;
        File::options().write(true).open(&draft)?.sync_all()?;
        Ok(fs::rename(&draft, folder.join(format!("{BACKUP}-{version}.db")))?)
    };
    copy().inspect_err(|_| _ = fs::remove_file(&draft))
}

/// All the migrations are one transaction, so a kill leaves the old version or the new.
fn migrate(mut connection: Connection) -> Result<Connection, Fault> {
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    connection.pragma_update(None, "foreign_keys", true)?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}
