//! Turns what can go wrong in the store into words.

use std::io::ErrorKind;
use std::path::Path;

use rusqlite::ErrorCode;

use crate::Problem;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("part of a run is missing")]
    MissingBlob,
    #[error("it was written by a newer Passlight")]
    TooNew,
    #[error("passlight.db is another program's database")]
    NotOurs,
    #[error("damage was found in it, so nothing more is saved there")]
    FoundDamaged,
    #[error(transparent)]
    Explained(#[from] Problem),
}

impl From<rusqlite_migration::Error> for Fault {
    fn from(error: rusqlite_migration::Error) -> Self {
        match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => std::io::Error::other(other).into(),
        }
    }
}

const DAMAGED: &str = "The database is damaged, and has been left as it is. Restore passlight.db \
                       from a backup, or move it away to start afresh.";
const FULL: &str = "Free some space on that disk, or set PASSLIGHT_HOME to a folder on another. \
                    What was saved before is whole.";
const UNWRITABLE: &str = "Check that the folder is writable and that the disk has room, or set \
                          PASSLIGHT_HOME to another folder.";

impl Fault {
    pub fn explain(self, folder: Option<&Path>) -> Problem {
        let remedy = match &self {
            Self::Explained(problem) => return problem.clone(),
            Self::TooNew => "Update Passlight. The database has been left as it is.",
            Self::NotOurs => "Move it away, or set PASSLIGHT_HOME to another folder.",
            Self::Json(_) | Self::MissingBlob | Self::FoundDamaged => DAMAGED,
            Self::Io(error) if error.kind() == ErrorKind::StorageFull => FULL,
            Self::Io(_) => UNWRITABLE,
            Self::Sqlite(rusqlite::Error::FromSqlConversionFailure(..)) => DAMAGED,
            Self::Sqlite(_) if self.is_damage_to_the_file() => DAMAGED,
            Self::Sqlite(_) => match self.code() {
                Some(ErrorCode::DiskFull) => FULL,
                Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                    "Another program is holding the database. Close it and try again."
                }
                _ => UNWRITABLE,
            },
        };
        let place = folder.map_or("memory".into(), |folder| folder.display().to_string());
        Problem::new(format!("The library in {place} cannot be used: {self}."), remedy)
    }

    pub fn is_damage_to_the_file(&self) -> bool {
        matches!(self.code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
    }

    /// A full disk can show as any failure to write.
    pub fn is_lack_of_room(&self) -> bool {
        matches!(self.code(), Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure))
    }

    pub fn is_read_only(&self) -> bool {
        self.code() == Some(ErrorCode::ReadOnly)
    }

    fn code(&self) -> Option<ErrorCode> {
        if let Self::Sqlite(error) = self { error.sqlite_error_code() } else { None }
    }
}
