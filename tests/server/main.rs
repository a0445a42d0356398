//! The server as browsers and scripts meet it: the real binary, on a free port of loopback.

mod authoring;
mod client;
mod coaching;
mod dungeons;
mod editions;
mod formats;
mod game_master;
mod importing;
mod kills;
mod lessons;
mod library;
#[cfg(target_os = "linux")]
mod limits;
#[allow(dead_code, reason = "other suites use the rest")]
#[path = "../../crates/author/tests/author/mock.rs"]
mod mock;
mod newcomers;
mod odds;
mod playing;
mod preparing;
mod restarting;
mod safety;
mod secrets;
mod soak;
mod starting;
mod streams;
mod together;
#[cfg(target_os = "linux")]
mod troubles;

use std::sync::LazyLock;
use std::{env, fs};

use assert_cmd::assert::OutputAssertExt;
use rusqlite::Connection;
use rusqlite::types::FromSql;
use serde_json::{Value, json};
use tempfile::TempDir;

use self::client::{Person, Reply, Server, Stream, undercroft};

const PARTY: &str = "fighter 3, cleric 3, rogue 3, wizard 3";

/// How large a trial is: what a variable of the environment says, or else small enough for every run of the tests.
fn size(variable: &str, usual: u32) -> u32 {
    env::var(variable).map_or(usual, |size| size.parse().unwrap())
}

/// Runs a command, and returns what it prints.
#[track_caller]
fn run_in(folder: &TempDir, words: &[&str]) -> String {
    let output = undercroft(folder).args(words).output().unwrap().assert().success();
    String::from_utf8(output.get_output().stdout.clone()).unwrap()
}

/// A folder whose database is new, but spares each test the second that it takes to write the built-in monsters.
fn stocked_folder() -> TempDir {
    static DATABASE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let folder = TempDir::new().unwrap();
        run_in(&folder, &["monster", "show", "kobold"]);
        fs::read(folder.path().join("undercroft.db")).unwrap()
    });
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("undercroft.db"), &*DATABASE).unwrap();
    folder
}

fn database(folder: &TempDir) -> Connection {
    Connection::open(folder.path().join("undercroft.db")).unwrap()
}

/// The first column of a query's rows.
#[track_caller]
fn column<T: FromSql>(database: &Connection, query: &str) -> Vec<T> {
    database.prepare(query).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

/// Has every new row of one table refused while `work` is done, as a disk might refuse one write and not the last.
fn with_no_room_in(table: &str, server: &Server, work: impl FnOnce()) {
    let database = database(&server.folder);
    let refuse = format!("CREATE TRIGGER no_room BEFORE INSERT ON {table} BEGIN SELECT RAISE(FAIL, 'no room'); END");
    database.execute_batch(&refuse).unwrap();
    work();
    database.execute_batch("DROP TRIGGER no_room").unwrap();
}

#[track_caller]
fn assert_sound(database: &Connection) {
    assert_eq!(column::<String>(database, "PRAGMA integrity_check"), ["ok"]);
    assert_eq!(column::<String>(database, "PRAGMA foreign_key_check"), [""; 0]);
}

impl Server {
    fn empty(flags: &[&str]) -> Self {
        Self::start(stocked_folder(), flags)
    }

    /// With one campaign, called `home`, whose party is in town.
    fn in_town(flags: &[&str]) -> Self {
        let server = Self::empty(flags);
        server.host().post("/api/campaigns", json!({ "name": "home", "party": PARTY, "seed": 1 })).ok();
        server
    }

    /// With one campaign, in which it is a hero's turn.
    fn in_a_fight(flags: &[&str]) -> Self {
        let server = Self::empty(flags);
        server.host().post("/api/campaigns", json!({ "name": "home", "party": PARTY, "seed": 1, "quick": true })).ok();
        while server.host().sight()["screen"]["phase"] == "reaction" {
            server.host().auto().ok();
        }
        server
    }

    /// Runs a command on the same data, and returns what it prints.
    #[track_caller]
    fn run(&self, words: &[&str]) -> String {
        run_in(&self.folder, words)
    }
}

impl Person {
    #[track_caller]
    fn page(&self, path: &str) -> String {
        let reply = self.get(path);
        assert_eq!((reply.status, reply.header("content-type")), (200, "text/html; charset=utf-8"), "{}", reply.text);
        reply.text
    }

    fn say(&self, hero: usize, text: &str) -> Reply {
        self.order(json!({ "order": "say", "hero": hero, "text": text }))
    }

    fn auto(&self) -> Reply {
        self.order(json!({ "order": "auto" }))
    }

    fn go_down(&self) -> Reply {
        self.order(json!({ "order": "go_down" }))
    }

    fn undo(&self) -> Reply {
        self.undo_at(&self.sight()["revision"])
    }

    fn deciding(&self) -> usize {
        self.sight()["screen"]["deciding"].as_u64().unwrap() as usize
    }
}

impl Reply {
    /// The cause and the fix of a refusal that must have this status.
    #[track_caller]
    fn refused(&self, status: u16) -> String {
        assert_eq!(self.status, status, "{}", self.text);
        let problem: Value = serde_json::from_str(&self.text).unwrap();
        let error = problem["error"].as_str().unwrap();
        assert!(!error.is_empty() && !error.contains('\n'), "{error}");
        format!("{error} {}", problem["fix"].as_str().unwrap_or_default())
    }
}

impl Stream {
    fn next(&mut self) -> Value {
        serde_json::from_str(&self.next_text().unwrap().1).unwrap()
    }
}
