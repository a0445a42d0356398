use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{ErrorCode, ffi};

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
    #[error("the disk is full, so the database cannot be used\n  fix: make some room on it, and try again")]
    Full,
    #[error(
        "the database cannot be opened for writing\n  fix: check that you may write to `undercroft.db` and its folder, or give another folder with `--data`"
    )]
    ReadOnly,
    #[error(
        "the disk failed to read or write the database\n  fix: check that it is connected and has room, and try again"
    )]
    Disk,
    #[error("the database has to be backed up before it is brought up to date, but {0}")]
    NoBackup(Box<Self>),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::{CannotOpen, DatabaseBusy, DiskFull, PermissionDenied, ReadOnly, SystemIoFailure};
        match (error.sqlite_error().map(|failure| (failure.code, failure.extended_code)), error) {
            (Some((DatabaseBusy, _)), _) => Self::Busy,
            // On a full disk, the first thing to fail is making the index of the write-ahead log.
            (Some((DiskFull, _) | (_, ffi::SQLITE_IOERR_SHMSIZE)), _) => Self::Full,
            (Some((CannotOpen | PermissionDenied | ReadOnly, _)), _) => Self::ReadOnly,
            (Some((SystemIoFailure, _)), _) => Self::Disk,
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
    pub(crate) fn in_folder(path: &Path) -> impl Fn(io::Error) -> Self {
        |source| Self::Folder { path: path.to_owned(), source }
    }

    /// Keeps the first line of the cause, since the rest is SQL or a fix that does not apply.
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string().lines().next().unwrap_or_default().to_owned())
    }
}
