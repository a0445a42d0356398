//! Dungeons and monsters out to files, and other generators' maps in.

use std::path::Path;
use std::{env, fs};

use serde_json::Value;

use crate::table::Table;

/// One of Watabou's: a way in, a passage, a portcullis and a room.
pub const CELL: &str = r#"{"title": "Cell", "notes": [{"text": "Straw.", "ref": "1", "pos": {"x": 4.5, "y": 0.5}}],
    "rects": [{"x": 0, "y": 0, "w": 3, "h": 1}, {"x": 3, "y": -1, "w": 3, "h": 3}],
    "doors": [{"x": 0, "y": 0, "type": 3}, {"x": 2, "y": 0, "type": 4}]}"#;

fn with_cell() -> Table {
    let table = Table::with_campaign("fighter 3, cleric 3");
    table.write("cell.json", CELL);
    table.run("dungeon enter cell.json --campaign home --seed 1");
    table
}

fn auto_play(table: &Table, dungeon: &str) -> Vec<String> {
    let log = table.run(&format!("play --campaign home --dungeon '{dungeon}' --auto --json --seed 1"));
    log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["event"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_files_name_or_the_format_says_what_is_written() {
    let table = with_cell();
    for (flags, file, sign) in [
        ("", "a.HTML", "Straw."),
        ("--battle-rooms 1", "b.html", "1 inch"),
        ("--players", "a.png", "PNG"),
        ("", "a.svg", "</svg>"),
        ("", "a.md", "## 1. Chamber"),
        ("", "a.dd2vtt", "\"portals\""),
        ("--format foundry", "scene.json", "\"hidden\": true"),
        ("", "a.json", "\"clear_rate\""),
    ] {
        table.run(&format!("dungeon export cell --campaign home --out {file} {flags}"));
        assert!(String::from_utf8_lossy(&fs::read(table.path(file)).unwrap()).contains(sign), "{file}");
    }
    assert_eq!(table.json("monster export dire wolf --out wolf.json")["name"], "Dire Wolf");
    assert!(fs::read_to_string(table.path("wolf.json")).unwrap().contains("\"npc\""));
}

#[test]
fn a_printout_of_a_random_floor_has_its_table_and_its_odds() {
    let table = Table::new();
    table.run("dungeon generate --party 'fighter 3' --table '1d2 kobolds' --rooms 1 --seed 1 --out a.html");
    let printout = fs::read_to_string(table.path("a.html")).unwrap();
    assert!(["Encounter table", "1d2 Kobolds", "wiped out", "Pack Tactics"].iter().all(|sign| printout.contains(sign)));
}

#[test]
fn a_refused_export_leaves_the_old_file_and_no_other() {
    let table = with_cell();
    fs::create_dir(table.path("out")).unwrap();
    table.write("out/a.html", "old");
    for (line, said) in [
        ("dungeon export cel --campaign home --out out/a.html", "`Cell`"),
        ("dungeon export cell --campaign home --out out/a.html --battle-rooms 9", "no room"),
        ("dungeon export cell --campaign home --out out/a.html --players --parts key", "the part `key`"),
        ("dungeon export cell --campaign home --out out/a.md --players", "the format `md`"),
        ("dungeon export cell --campaign home --out out/a.png --parts map", "only a printout"),
        ("dungeon blueprint cell.json --out out/a.html", "`.yaml`"),
        ("monster export wolf --out out/a.html", "`.json`"),
    ] {
        assert!(table.refusal(line).contains(said), "{line}");
    }
    assert_eq!(fs::read_dir(table.path("out")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(table.path("out/a.html")).unwrap(), "old");
}

#[test]
fn a_file_that_is_read_only_is_not_replaced() {
    let table = Table::new();
    table.write("kept.csv", "old");
    let mut permissions = fs::metadata(table.path("kept.csv")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(table.path("kept.csv"), permissions).unwrap();
    assert!(table.refusal("monster export wolf --out kept.csv").contains("permission denied"));
    assert_eq!(fs::read_to_string(table.path("kept.csv")).unwrap(), "old");
}

#[cfg(unix)]
#[test]
fn a_file_is_written_through_its_link_and_stays_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let table = Table::new();
    table.write("private.csv", "old");
    fs::set_permissions(table.path("private.csv"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("private.csv", table.path("link.csv")).unwrap();
    table.run("monster export wolf --out link.csv");
    assert!(fs::read_to_string(table.path("private.csv")).unwrap().contains("Wolf"));
    assert_eq!(fs::metadata(table.path("private.csv")).unwrap().permissions().mode() & 0o777, 0o600);

    symlink("new.csv", table.path("ahead.csv")).unwrap();
    table.run("monster export wolf --out ahead.csv");
    assert!(fs::read_to_string(table.path("new.csv")).unwrap().contains("Wolf"));
}

#[test]
fn a_map_can_be_edited_as_a_blueprint_and_the_autopilot_forces_its_way_in() {
    let table = Table::with_campaign("fighter 3, cleric 3");
    table.write("cell.json", CELL);
    table.run("dungeon blueprint cell.json --out cell.yaml");
    table.write("cell.yaml", &fs::read_to_string(table.path("cell.yaml")).unwrap().replace("hard", "easy"));
    let events = auto_play(&table, "cell.yaml");
    assert!(["door_forced", "floor_cleared"].iter().all(|kind| events.iter().any(|own| own == kind)), "{events:?}");
}

#[test]
#[ignore = "needs UNDERCROFT_REFERENCE"]
fn the_autopilot_clears_every_real_map_or_falls_in_it() {
    let folder = Path::new(&env::var_os("UNDERCROFT_REFERENCE").unwrap()).join("data/userfiles");
    for file in ["watabou", "donjon"].iter().flat_map(|kind| fs::read_dir(folder.join(kind)).unwrap()) {
        let (file, table) = (file.unwrap().path(), Table::with_campaign("fighter 5, cleric 5, rogue 5, wizard 5"));
        let events = auto_play(&table, file.to_str().unwrap());
        let end = events.iter().rfind(|kind| ["floor_cleared", "wiped"].contains(&kind.as_str()));
        println!("{}: {end:?}", file.display());
        assert!(end.is_some(), "{}", file.display());
    }
}
