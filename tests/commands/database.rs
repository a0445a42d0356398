use std::fs;
use std::process::Stdio;
use std::sync::atomic::{AtomicU32, Ordering};

use assert_cmd::assert::OutputAssertExt;
use crawl::Destination;
use dungeon::FloorRequest;
use undercroft::service::{Seed, Service};

use crate::table::Table;

#[test]
fn monsters_campaigns_and_markers_answer_plain_sql() {
    let table = Table::with_campaign("fighter 3, cleric 3");
    let locked = table.json("dungeon enter crypt.json --campaign home --seed 1");

    assert_eq!(table.sql::<u32>("SELECT count(*) FROM monsters WHERE ruleset = 'D&D 5e'"), [334]);
    let kobold = "SELECT name FROM monsters
                  WHERE cr = 0.125 AND hp = 5 AND ac = 12 AND dpr = 4.5 AND ',' || tags || ',' LIKE '%,humanoid,%'";
    assert_eq!(table.sql::<String>(kobold), ["Kobold"]);
    assert_eq!(table.sql::<u32>("SELECT metadata ->> '$.party_profile.apl' FROM campaigns"), [3]);
    assert_eq!(table.sql::<String>("SELECT room FROM markers ORDER BY position"), ["door", "niches", "tomb"]);
    let roster = "SELECT (value ->> 'count') || ' ' || (value ->> 'name')
                  FROM markers, json_each(metadata, '$.monsters') WHERE room = 'tomb'";
    let groups = locked["rooms"][2]["encounter"]["monsters"].as_array().unwrap().iter();
    let shown: Vec<_> = groups.map(|group| format!("{} {}", group["count"], group["name"].as_str().unwrap())).collect();
    assert_eq!(table.sql::<String>(roster), shown);
}

#[test]
fn built_in_monsters_are_refreshed_only_when_their_source_has_changed() {
    let table = Table::with_campaign("fighter 1");
    let edit = "UPDATE monsters SET definition = json_set(definition, '$.creature.hit_points', 99) WHERE name = 'Orc'";
    table.database().execute(edit, []).unwrap();
    assert_eq!(table.json("monster show orc")["hp"], 99);

    table.database().execute("UPDATE facts SET value = 'an older release'", []).unwrap();

    assert_eq!(table.json("monster show orc")["hp"], 15);
}

#[test]
fn processes_that_start_at_once_share_one_new_database() {
    let table = Table::new();
    let start = |number| {
        let mut command = table.command(&format!("campaign new table-{number} --party 'fighter 1'"));
        command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };

    for process in [1, 2, 3, 4].map(start) {
        process.wait_with_output().unwrap().assert().success();
    }

    assert_eq!(table.sql::<u32>("SELECT count(*) FROM campaigns UNION ALL SELECT count(*) FROM monsters"), [4, 334]);
}

#[test]
fn a_newer_a_foreign_or_a_damaged_database_is_refused_and_left_alone() {
    let (newer, foreign, cut_off, text) = (Table::new(), Table::new(), Table::new(), Table::new());
    newer.run("campaign list");
    let whole = fs::read(newer.path("undercroft.db")).unwrap();
    newer.database().pragma_update(None, "user_version", 999).unwrap();
    foreign.database().execute("CREATE TABLE recipes (name)", []).unwrap();
    fs::write(cut_off.path("undercroft.db"), &whole[..whole.len() / 2]).unwrap();
    text.write("undercroft.db", "These are my notes, and not a database.");

    for (table, cause) in [(newer, "newer"), (foreign, "another program"), (cut_off, "damaged"), (text, "damaged")] {
        let before = fs::read(table.path("undercroft.db")).unwrap();
        assert!(table.refusal("campaign new home --party 'fighter 1'").contains(cause));
        assert!(fs::read(table.path("undercroft.db")).unwrap() == before);
    }
}

#[test]
fn choosing_a_floor_keeps_no_other_writer_waiting() {
    let table = Table::with_campaign("fighter 1");
    let (service, writes) = (Service::open(&table.path("")).unwrap(), AtomicU32::new(0));
    let write = |_| {
        table.database().execute("UPDATE bestiary SET revision = revision", []).unwrap();
        writes.fetch_add(1, Ordering::Relaxed);
    };

    service.play("home", Destination::Endless(FloorRequest::default()), Seed::Given(1), &write).unwrap();

    assert!(writes.into_inner() > 0);
}
