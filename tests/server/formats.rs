//! Databases and campaign files as each release wrote them, opened whole and played on.

use std::fs;

use rusqlite::Connection;
use rusqlite::types::Value as Cell;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Person, Server};
use crate::{assert_sound, column, database, run_in};

const FORMATS: [&str; 3] =
    [include_str!("../formats/1.sql"), include_str!("../formats/2.sql"), include_str!("../formats/3.sql")];
const FILES: [&str; 2] =
    [include_str!("../formats/2.campaign.json"), include_str!("../formats/2-revised.campaign.json")];
const LEARNER: &str = "undercroft-learner=aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa";
const CLASSROOM: u32 = 5;

/// A folder with the stored database of a format.
pub fn stored(format: usize) -> TempDir {
    let folder = TempDir::new().unwrap();
    database(&folder).execute_batch(FORMATS[format - 1]).unwrap();
    folder
}

fn tables(database: &Connection) -> Vec<String> {
    column(database, "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name")
}

/// The rows of a table, in those of its columns that it has in `model`.
fn rows(database: &Connection, table: &str, model: &Connection) -> Vec<Vec<Cell>> {
    let columns: Vec<String> = column(model, &format!("SELECT name FROM pragma_table_info('{table}')"));
    let mut query = database.prepare(&format!("SELECT {} FROM {table}", columns.join(", "))).unwrap();
    let rows = query.query_map([], |row| (0..columns.len()).map(|column| row.get(column)).collect());
    rows.unwrap().map(Result::unwrap).collect()
}

/// Each token's name and hit points, in the order of turns.
fn combatants(person: &Person) -> Vec<String> {
    let tokens = person.sight()["screen"]["map"]["tokens"].take();
    let line = |token: &Value| format!("{} {}", token["name"].as_str().unwrap(), token["hit_points"]);
    tokens.as_array().unwrap().iter().map(line).collect()
}

/// Both campaigns are in a fight, as the release that saved them showed it.
fn assert_both_fights_play_on(host: &Person) {
    let fights = [
        &["Cinder Hound 39", "Rogue 19", "Fighter 31"][..],
        &["Paladin 12", "Barbarian 23", "Skeleton 1 13", "Skeleton 2 13"],
    ];
    for (table, fight) in (1..).zip(fights) {
        let host = host.clone().at_table(table);
        assert_eq!(combatants(&host), fight);
        while !matches!(host.sight()["screen"]["phase"].as_str(), Some("exploring" | "town")) {
            host.auto().ok();
        }
    }
    assert!(host.get("log").text.contains("Good dog.") && !host.get("log").text.contains("Taken back."));
    assert_eq!(host.get("/api/campaigns/2/party").ok()["party_profile"]["ruleset"], "D&D 5e 2024");
    assert_eq!(host.get("/api/monsters/cinder%20hound").ok()["hp"], 39);
    assert_eq!(host.get("/api/blueprints/1").ok()["blueprint"]["description"], "It smells of ash.");
    assert_eq!(host.get("/api/dungeons/1").ok()["rooms"][1]["encounter"]["monsters"][0]["count"], 3);
}

#[test]
fn the_latest_format_has_a_stored_database_with_rows_in_every_table() {
    let (new, latest) = (TempDir::new().unwrap(), stored(FORMATS.len()));
    store::Store::open(new.path()).unwrap();
    let (new, latest) = (database(&new), database(&latest));

    assert_eq!(column::<u32>(&new, "PRAGMA user_version"), [FORMATS.len() as u32]);
    for table in tables(&new) {
        assert!(!rows(&latest, &table, &new).is_empty(), "{table}");
    }
}

#[test]
fn a_migration_leaves_a_whole_backup_and_keeps_every_row() {
    for format in 1..FORMATS.len() {
        let (original, folder) = (stored(format), stored(format));

        store::Store::open(folder.path()).unwrap();

        let backup = Connection::open(folder.path().join(format!("undercroft.format-{format}.db"))).unwrap();
        let (original, migrated) = (database(&original), database(&folder));
        assert_eq!(column::<u32>(&backup, "PRAGMA user_version"), [format as u32]);
        for table in tables(&original) {
            let before = rows(&original, &table, &original);
            assert!(rows(&backup, &table, &original) == before, "{table} of format {format}");
            // The second format has other facts than the first.
            let may_differ = format == 1 && table == "facts";
            assert!(may_differ || rows(&migrated, &table, &original) == before, "{table} of format {format}");
        }
        assert_sound(&migrated);
    }
}

#[test]
fn a_stored_database_opens_whole_and_plays_on() {
    for format in 2..=FORMATS.len() {
        let server = Server::start(stored(format), &[]);
        let host = server.host().with("cookie", LEARNER);
        let post = |path: &str| host.post(path, json!({})).ok();

        assert_eq!(host.get("review").ok()["odds"].as_array().unwrap().last().unwrap()["win_rate"], 1.0);
        assert_both_fights_play_on(&host);
        while host.sight()["may_undo"] == true {
            host.undo().ok();
        }
        assert_eq!(host.sight()["screen"]["phase"], "town");

        assert_eq!(post("/api/blueprints/1/undo")["blueprint"]["name"], "Kennel");
        assert_eq!(post("/api/dungeons/1/undo")["rooms"][1]["encounter"]["monsters"][0]["count"], 2);
        assert_eq!(post("/api/deleted/1/restore")["restored"], "gone");
        assert_eq!(post("/api/deleted/2/restore")["restored"], "Bell Warden");
        assert!(combatants(&host.clone().at_table(4)).iter().any(|token| token.starts_with("Kobold")));

        let classroom = host.clone().at_table(CLASSROOM);
        let lesson = classroom.get("lesson").ok();
        assert!(lesson["part"] == 1 && lesson["tip"].is_string(), "{lesson}");
        let attack = classroom.sight()["screen"]["offers"][0].take();
        let dummy = &attack["aiming"]["marks"][0]["target"];
        let swing = classroom.order(json!({ "order": "take", "offer": attack["id"], "targets": [dummy] }));
        assert!(swing.ok()["log"].to_string().contains("Longsword"));
        assert!(host.get("/api/lessons").text.contains("Pick your target"));
        assert_eq!(host.get("/api/learner").ok()["name"], "Ash");
        assert_eq!(host.get("/api/learner/progress").ok()["concepts"]["advantage"], "seen");
        assert_sound(&database(&server.folder));
    }
}

#[test]
fn stored_campaign_files_import_whole_and_play_on() {
    let folder = TempDir::new().unwrap();
    for text in FILES {
        fs::write(folder.path().join("campaign.json"), text).unwrap();
        run_in(&folder, &["campaign", "import", "campaign.json"]);
    }

    assert_both_fights_play_on(&Server::start(folder, &[]).host());
}
