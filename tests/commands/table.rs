//! A game master's table: a folder to run commands in.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use assert_cmd::assert::OutputAssertExt;
use rusqlite::Connection;
use rusqlite::types::{FromSql, Value as Cell};
use serde_json::Value;
use tempfile::TempDir;

pub const CRYPT: &str = r#"{"name": "The Wet Crypt", "rooms": [
  {"id": "door", "exits": ["niches"]},
  {"id": "niches", "exits": ["tomb"], "encounter_slot": {"difficulty": "Easy", "tags": ["undead"]}},
  {"id": "tomb", "encounter_slot": {"difficulty": "Medium", "tags": ["undead"]}}]}"#;

pub struct Table {
    folder: TempDir,
}

impl Table {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    /// With the blueprint `crypt.json`, and a campaign called `home` that builds by budget, to be quick.
    pub fn with_campaign(party: &str) -> Self {
        let table = Self::new();
        table.write("crypt.json", CRYPT);
        table.run(&format!("campaign new home --party '{party}' --method budget"));
        table
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Splits a line as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let words = shell_words::split(line).expect("every quote is closed");
        let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
        command.args(words).current_dir(&self.folder).env("UNDERCROFT_DATA", self.folder.path());
        command
    }

    pub fn output(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        String::from_utf8(self.output(line).assert().success().get_output().stdout.clone()).unwrap()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    /// The one sentence and its fix that a command must be refused with.
    #[track_caller]
    pub fn refusal(&self, line: &str) -> String {
        let refused = self.output(line).assert().append_context("line", line.to_owned()).code(1).stdout("");
        let message = String::from_utf8(refused.get_output().stderr.clone()).unwrap();
        let lines: Vec<&str> = message.lines().collect();
        assert!(matches!(lines[..], [_, fix] if fix.starts_with("  fix: ")), "{line}: {message}");
        message
    }

    pub fn database(&self) -> Connection {
        Connection::open(self.path("undercroft.db")).unwrap()
    }

    #[track_caller]
    pub fn sql<T: FromSql>(&self, query: &str) -> Vec<T> {
        self.database().prepare(query).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }

    /// Every row of every table.
    pub fn dump(&self) -> Vec<Vec<Cell>> {
        let (database, mut rows) = (self.database(), Vec::new());
        for table in self.sql::<String>("SELECT name FROM sqlite_schema WHERE type = 'table'") {
            let mut query = database.prepare(&format!("SELECT * FROM {table}")).unwrap();
            let columns = 0..query.column_count();
            let cells = query.query_map([], |row| columns.clone().map(|column| row.get::<_, Cell>(column)).collect());
            rows.extend(cells.unwrap().map(Result::<Vec<_>, _>::unwrap));
        }
        rows
    }
}
