//! Knowing which format a database has, and bringing it up to date.

use std::fs::{self, File};
use std::path::Path;

use rusqlite::backup::Progress;
use rusqlite::{Connection, MAIN_DB, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

use crate::Error;

/// A released migration never changes: add another.
const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("../migrations/1-first.sql")),
    M::up(include_str!("../migrations/2-preparing-and-learning.sql")),
    M::up(include_str!("../migrations/3-guests-and-receipts.sql")),
];
const LATEST_FORMAT: i64 = MIGRATIONS.len() as i64;
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"UCFT");

/// An older database is first copied, beside itself in `folder`.
pub(crate) fn bring_up_to_date(connection: &mut Connection, folder: &Path) -> Result<(), Error> {
    if format_of(connection)? == LATEST_FORMAT {
        return Ok(());
    }
    // The format is read before a migration's transaction begins, so two processes have to take turns.
    let turn = File::create(folder.join("undercroft.lock")).map_err(Error::in_folder(folder))?;
    turn.lock().map_err(Error::in_folder(folder))?;
    if let format @ 1..LATEST_FORMAT = format_of(connection)? {
        back_up(connection, folder, format).map_err(|cause| Error::NoBackup(cause.into()))?;
    }
    connection.pragma_update(None, "journal_mode", "WAL")?;
    migrate(connection)
}

pub(crate) fn migrate(connection: &mut Connection) -> Result<(), Error> {
    connection.set_transaction_behavior(TransactionBehavior::Immediate);
    Ok(Migrations::from_slice(MIGRATIONS).to_latest(connection)?)
}

/// It is 0 for an empty database. One that is not ours, or that we do not know, is an error.
fn format_of(connection: &Connection) -> Result<i64, Error> {
    let sql = "SELECT user_version, application_id, NOT EXISTS (SELECT * FROM sqlite_schema)
               FROM pragma_user_version, pragma_application_id";
    match connection.query_one(sql, [], |row| row.try_into())? {
        (0, _, true) => Ok(0),
        (found @ 1..=LATEST_FORMAT, APPLICATION_ID, _) => Ok(found),
        (found @ 1.., APPLICATION_ID, _) => Err(Error::Newer { found, known: LATEST_FORMAT }),
        _ => Err(Error::Foreign),
    }
}

/// The copy has its name only once it is whole.
fn back_up(connection: &Connection, folder: &Path, format: i64) -> Result<(), Error> {
    let draft = folder.join("undercroft.draft");
    connection.backup(MAIN_DB, &draft, None::<fn(Progress)>).inspect_err(|_| _ = fs::remove_file(&draft))?;
    fs::rename(draft, folder.join(format!("undercroft.format-{format}.db"))).map_err(Error::in_folder(folder))
}
