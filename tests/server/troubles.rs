//! A disk with no room, a folder that cannot be written, a damaged database, and sharing one with the command line.
//! The limits are set with util-linux's `prlimit` and `setpriv`.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;
use std::thread;

use assert_cmd::assert::OutputAssertExt;
use serde_json::json;
use tempfile::TempDir;

use crate::client::{PATIENCE, Server, undercroft_under};
use crate::formats::stored;
use crate::{PARTY, assert_sound, column, database, run_in, stocked_folder};

const NEW_CAMPAIGN: [&str; 5] = ["campaign", "new", "another", "--party", PARTY];
const SERVE: [&str; 4] = ["serve", "--no-open", "--port", "0"];
/// A write past the limit on a file's size then fails as one to a full disk does, and does not end the process.
const SURVIVING_A_LIMIT: [&str; 2] = ["env", "--ignore-signal=XFSZ"];

/// What a command says as it refuses, which must be one cause and one fix. It must leave the database as it was.
#[track_caller]
fn refusal(wrapper: &[&str], folder: &TempDir, words: &[&str]) -> String {
    let bytes = || fs::read(folder.path().join("undercroft.db")).unwrap();
    let before = bytes();
    // A server that failed to refuse would otherwise run for ever.
    let mut command = assert_cmd::Command::from(undercroft_under(wrapper, folder));
    let refused = command.args(words).timeout(PATIENCE).assert().code(1).stdout("");
    let message = String::from_utf8(refused.get_output().stderr.clone()).unwrap();
    assert!(matches!(message.lines().collect::<Vec<_>>()[..], [_, fix] if fix.starts_with("  fix: ")), "{message}");
    assert!(bytes() == before);
    message
}

fn with_files_up_to(limit: &str) -> Vec<&str> {
    [&SURVIVING_A_LIMIT[..], &["prlimit", limit]].concat()
}

/// Root writes anywhere, unless it gives that right up.
fn as_an_ordinary_user(folder: &TempDir) -> &'static [&'static str] {
    let is_root = fs::metadata(folder).unwrap().uid() == 0;
    if is_root { &["setpriv", "--inh-caps=-all", "--bounding-set=-dac_override"] } else { &[] }
}

fn set_modes(folder: &TempDir, of_folder: u32, of_files: u32) {
    for file in fs::read_dir(folder).unwrap() {
        fs::set_permissions(file.unwrap().path(), Permissions::from_mode(of_files)).unwrap();
    }
    fs::set_permissions(folder, Permissions::from_mode(of_folder)).unwrap();
}

fn with_a_campaign() -> TempDir {
    let folder = stocked_folder();
    run_in(&folder, &["campaign", "new", "home", "--party", PARTY]);
    folder
}

#[test]
fn a_command_with_no_room_to_write_says_so_and_works_once_there_is() {
    let folder = with_a_campaign();

    // The first leaves no room to open the database, and the second none to commit.
    for limit in ["--fsize=0", "--fsize=32768"] {
        assert!(refusal(&with_files_up_to(limit), &folder, &NEW_CAMPAIGN).contains("room"));
    }

    run_in(&folder, &NEW_CAMPAIGN);
    assert_sound(&database(&folder));
}

#[test]
fn a_table_with_no_room_to_write_refuses_orders_and_goes_on_once_there_is() {
    let server = Server::start_under(&SURVIVING_A_LIMIT, with_a_campaign(), &[]);
    let (host, process) = (server.host(), server.process.id().to_string());
    let limit = |size| _ = Command::new("prlimit").args(["--pid", &process, size]).output().unwrap().assert().success();
    host.say(0, "Before.").ok();
    let before = host.sight();
    let say = json!({ "id": "a", "revision": 2, "order": { "order": "say", "hero": 0, "text": "After." } });

    limit("--fsize=0:");
    assert!(host.post("orders", say.clone()).refused(500).contains("room"));
    assert!(host.claim(0, true).refused(500).contains("room"));
    assert!(host.post("/api/campaigns", json!({ "party": PARTY })).refused(500).contains("room"));
    assert_eq!(host.sight(), before);

    limit("--fsize=unlimited:");
    assert_eq!(host.post("orders", say).ok()["revision"], 3);
    assert_sound(&database(&server.kill()));
}

#[test]
fn a_database_is_not_migrated_without_room_for_its_backup() {
    let folder = stored(2);

    assert!(refusal(&with_files_up_to("--fsize=65536"), &folder, &NEW_CAMPAIGN).contains("backed up"));

    let mut files: Vec<_> = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(files, ["undercroft.db", "undercroft.lock"]);
}

#[test]
fn a_folder_or_a_database_that_is_read_only_is_refused() {
    for (folder, of_folder) in [(with_a_campaign(), 0o555), (with_a_campaign(), 0o755), (stored(2), 0o555)] {
        set_modes(&folder, of_folder, 0o444);

        for words in [&NEW_CAMPAIGN[..], &SERVE] {
            assert!(refusal(as_an_ordinary_user(&folder), &folder, words).contains("write to"));
        }

        set_modes(&folder, 0o755, 0o644);
    }
}

#[test]
fn a_server_whose_database_becomes_read_only_or_newer_says_so_and_then_recovers() {
    let folder = with_a_campaign();
    let server = Server::start_under(as_an_ordinary_user(&folder), folder, &[]);
    let new = || server.host().post("/api/campaigns", json!({ "party": PARTY }));
    let database = database(&server.folder);
    let format = column::<u32>(&database, "PRAGMA user_version")[0];

    set_modes(&server.folder, 0o555, 0o444);
    assert!(new().refused(500).contains("write to"));
    set_modes(&server.folder, 0o755, 0o644);

    database.pragma_update(None, "user_version", format + 1).unwrap();
    assert!(new().refused(500).contains("newer"));
    assert!(refusal(&[], &server.folder, &SERVE).contains("newer"));
    database.pragma_update(None, "user_version", format).unwrap();

    assert_eq!(new().ok()["id"], 2);
}

#[test]
fn a_damaged_table_is_reported_at_both_doors_and_left_alone() {
    const PAGE: usize = 4_096;
    let sound = stored(3);
    run_in(&sound, &["campaign", "list"]);
    let whole = fs::read(sound.path().join("undercroft.db")).unwrap();

    for table in ["campaigns", "games", "game_parts"] {
        let page =
            column::<u32>(&database(&sound), &format!("SELECT rootpage FROM sqlite_schema WHERE name = '{table}'"));
        let (folder, mut damaged) = (TempDir::new().unwrap(), whole.clone());
        damaged[(page[0] as usize - 1) * PAGE..][..PAGE].fill(0);
        fs::write(folder.path().join("undercroft.db"), &damaged).unwrap();

        assert!(refusal(&[], &folder, &["play", "--campaign", "home", "--auto"]).contains("damaged"), "{table}");
        // Starting the server forgets old guests, which is the one change that it may make.
        let server = Server::start(folder, &[]);
        let before = column::<u32>(&database(&server.folder), "SELECT count(*) FROM events");
        assert!(server.host().get("screen").refused(500).contains("damaged"), "{table}");
        assert!(server.host().get("/").text.contains("damaged"), "{table}");
        assert_eq!(column::<u32>(&database(&server.kill()), "SELECT count(*) FROM events"), before);
    }
}

#[test]
fn the_command_line_and_a_table_write_to_one_database_at_once() {
    let server = Server::in_town(&[]);
    let host = server.host();
    fs::write(server.folder.path().join("mire.csv"), "name,hp,ac,dpr\nMire Lurker,30,13,8").unwrap();

    let (printed, said) = thread::scope(|scope| {
        let commands = scope.spawn(|| {
            server.run(&NEW_CAMPAIGN);
            server.run(&["import", "mire.csv"]);
            server.run(&[
                "play",
                "--campaign",
                "another",
                "--auto",
                "--json",
                "--table",
                "1 mire lurker",
                "--rooms",
                "2",
            ])
        });
        let mut said = 0;
        while !commands.is_finished() {
            host.say(0, "Anyone there?").ok();
            said += 1;
        }
        (commands.join().unwrap(), said)
    });

    let database = database(&server.folder);
    let events = column::<u32>(&database, "SELECT count(*) FROM events GROUP BY campaign_id ORDER BY campaign_id");
    assert_eq!(events, [said, printed.lines().count() as u32]);
    assert_sound(&database);
}
