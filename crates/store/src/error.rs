use std::io;
use std::path::PathBuf;

use rusqlite::ErrorCode;

const SET_ASIDE: &str = "restore `undercroft.db` from a backup, or give another folder with `--data`";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the folder `{}` cannot be used: {source}\n  fix: give one that you can write to, with `--data`", path.display())]
    Folder { path: PathBuf, source: io::Error },
    #[error(
        "the database was made by a newer Undercroft (its schema is version {found}, and this one knows {known})\n  fix: update Undercroft, or give another folder with `--data`"
    )]
    Newer { found: i64, known: i64 },
    #[error("`undercroft.db` is another program's database\n  fix: give another folder with `--data`")]
    Foreign,
    #[error("the database is damaged: {0}\n  fix: {SET_ASIDE}")]
    Damaged(String),
    #[error("another program is keeping the database locked\n  fix: let it finish or close it, and try again")]
    Busy,
    #[error("the game has been moved on from somewhere else\n  fix: start `play` again, to go on from where it is now")]
    MovedOn,
    #[error(
        "the database cannot be used: {0}\n  fix: check that its folder can be written to, and that the disk has room"
    )]
    Unusable(rusqlite::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::{CannotOpen, DatabaseBusy, DiskFull, PermissionDenied, ReadOnly, SystemIoFailure};
        match (error.sqlite_error_code(), error) {
            (Some(DatabaseBusy), _) => Self::Busy,
            (Some(CannotOpen | DiskFull | PermissionDenied | ReadOnly | SystemIoFailure), error) => {
                Self::Unusable(error)
            }
            (_, rusqlite::Error::FromSqlConversionFailure(.., cause)) => Self::damaged(cause),
            (_, error) => Self::damaged(error),
        }
    }
}

impl From<rusqlite_migration::Error> for Error {
    fn from(error: rusqlite_migration::Error) -> Self {
        match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => Self::damaged(other),
        }
    }
}

impl Error {
    /// Keeps the first line of the cause, since the rest is SQL or a fix that does not apply.
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string().lines().next().unwrap_or_default().to_owned())
    }
}
