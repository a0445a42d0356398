//! Opening the database, and its transactions.

use std::fs;
use std::path::{self, Path};
use std::time::Duration;

use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params, TransactionBehavior};
use serde::de::DeserializeOwned;

use crate::json::Json;
use crate::{Error, schema};

const LONGEST_WAIT: Duration = Duration::from_secs(15);

/// A connection to a database whose schema is up to date.
#[derive(Debug)]
pub struct Store {
    connection: Connection,
}

/// One consistent view of the database. Its changes are committed together or not at all.
#[derive(Debug)]
pub struct Transaction<'a>(rusqlite::Transaction<'a>);

impl Store {
    /// Opens `undercroft.db` in a folder, making both if need be. A database that cannot be used is left as it is.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(Error::in_folder(folder))?;
        // SQLite reads a relative path that starts with `file:` as a URI.
        let folder = path::absolute(folder).map_err(Error::in_folder(folder))?;
        let mut store = Self::new(Connection::open(folder.join("undercroft.db"))?)?;
        schema::bring_up_to_date(&mut store.connection, &folder)?;
        Ok(store)
    }

    /// An empty database that lasts as long as the value.
    pub fn in_memory() -> Result<Self, Error> {
        let mut store = Self::new(Connection::open_in_memory()?)?;
        schema::migrate(&mut store.connection)?;
        Ok(store)
    }

    /// Runs queries without keeping writers waiting.
    pub fn read<T, E: From<Error>>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T, E>) -> Result<T, E> {
        work(&self.begin(TransactionBehavior::Deferred)?)
    }

    /// Waits for other writers, and commits if `work` succeeds.
    pub fn write<T, E: From<Error>>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T, E>) -> Result<T, E> {
        let transaction = self.begin(TransactionBehavior::Immediate)?;
        let done = work(&transaction)?;
        transaction.0.commit().map_err(Error::from)?;
        Ok(done)
    }

    /// Does `work` as [`write`](Self::write) would, and then takes it all back.
    pub fn rehearse<T, E: From<Error>>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T, E>) -> Result<T, E> {
        work(&self.begin(TransactionBehavior::Immediate)?)
    }

    fn new(connection: Connection) -> Result<Self, Error> {
        connection.busy_timeout(LONGEST_WAIT)?;
        // A commit is on the disk before anyone is told of it. On macOS that takes `fullfsync`.
        connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
        Ok(Self { connection })
    }

    fn begin(&self, behavior: TransactionBehavior) -> Result<Transaction<'_>, Error> {
        Ok(Transaction(rusqlite::Transaction::new_unchecked(&self.connection, behavior)?))
    }
}

impl Transaction<'_> {
    pub(crate) fn execute(&self, sql: &str, params: impl Params) -> Result<usize, Error> {
        Ok(self.0.prepare_cached(sql)?.execute(params)?)
    }

    /// Returns the new row's id.
    pub(crate) fn insert(&self, sql: &str, params: impl Params) -> Result<i64, Error> {
        Ok(self.0.prepare_cached(sql)?.insert(params)?)
    }

    /// Every row, each as a tuple.
    pub(crate) fn rows<T: Tuple>(&self, sql: &str, params: impl Params) -> Result<Vec<T>, Error> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    /// The first column of every row.
    pub(crate) fn column<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Vec<T>, Error> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// The same for a column of JSON.
    pub(crate) fn documents<T: DeserializeOwned>(&self, sql: &str, params: impl Params) -> Result<Vec<T>, Error> {
        Ok(self.column(sql, params)?.into_iter().map(|Json(document)| document).collect())
    }

    /// The first row, as a tuple.
    pub(crate) fn row<T: Tuple>(&self, sql: &str, params: impl Params) -> Result<Option<T>, Error> {
        Ok(self.0.prepare_cached(sql)?.query_row(params, |row| row.try_into()).optional()?)
    }

    /// The first column of the first row.
    pub(crate) fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>, Error> {
        Ok(self.row(sql, params)?.map(|(value,)| value))
    }
}

pub(crate) trait Tuple: for<'row> TryFrom<&'row rusqlite::Row<'row>, Error = rusqlite::Error> {}

impl<T: for<'row> TryFrom<&'row rusqlite::Row<'row>, Error = rusqlite::Error>> Tuple for T {}
