use std::fs;

use assert_cmd::assert::OutputAssertExt;
use serde_json::{Value, json};

use crate::table::Table;

const EXAMPLES: &str = "cinder-hound.toml bog-witch.toml bell-warden.yaml";
const HOUND: &str = include_str!("../../examples/homebrew/cinder-hound.toml");
const PARTY: &str = "--party 'fighter 4, cleric 4, rogue 4, wizard 4'";

fn with_examples() -> Table {
    let table = Table::new();
    for file in EXAMPLES.split(' ').chain(["heroes/stormblade.toml"]) {
        let example = format!("{}/examples/homebrew/{file}", env!("CARGO_MANIFEST_DIR"));
        fs::copy(example, table.path(file.trim_start_matches("heroes/"))).unwrap();
    }
    table
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap()).collect()
}

/// Whether each of these has been used in the first few fights.
#[track_caller]
fn assert_uses(table: &Table, simulate: &str, abilities: &[&str]) {
    let mut unseen = abilities.to_vec();
    for fight in 1..=12 {
        if !unseen.is_empty() {
            let events = table.json(&format!("{simulate} --seed 1 --replay {fight}"))["events"].to_string();
            unseen.retain(|ability| !events.contains(ability));
        }
    }
    assert_eq!(unseen, [""; 0]);
}

#[test]
fn the_example_monsters_are_imported_and_use_what_they_have() {
    let table = with_examples();
    let report = table.json(&format!("import {EXAMPLES}"));
    assert_eq!(names(&report["monsters"]), ["Cinder Hound", "Bog Witch", "Bell Warden"]);
    assert_eq!((&report["characters"], &report["problems"]), (&json!([]), &json!([])));

    assert_eq!(names(&table.json("monster list --homebrew")), ["Bell Warden", "Bog Witch", "Cinder Hound"]);
    assert!(table.run("monster show bog witch").contains("Sucking Mire"));
    for (monsters, abilities) in [
        ("3 cinder hounds", ["Cough Embers", "Last Flare"]),
        ("2 bog witches", ["Sucking Mire", "Bog Leech"]),
        ("bell warden", ["Clapper", "Toll"]),
    ] {
        assert_uses(&table, &format!("simulate {PARTY} --monsters '{monsters}'"), &abilities);
    }
}

#[test]
fn the_example_heroes_use_their_own_features_and_spells() {
    let simulate = "simulate --party stormblade.toml --monsters '2 ogres'";
    assert_uses(&with_examples(), simulate, &["Charged Steel", "Thunderclap", "Icicle Lance"]);
}

#[test]
fn an_imported_monster_is_picked_by_its_own_tag_and_stays_in_a_locked_dungeon() {
    let table = Table::with_campaign("fighter 5, cleric 5, rogue 5, wizard 5");
    table.write("hound.toml", &HOUND.replace("\"canine\"", "\"Kennel\""));
    table.run("import hound.toml");

    let built = table.json("encounter build --party home --difficulty medium --tags kennel --seed 1");
    assert_eq!(names(&built["monsters"]), ["Cinder Hound"]);
    let floor = table.json("dungeon generate --campaign home --tags kennel --rooms 2 --seed 1");
    assert!(floor["rooms"].to_string().contains("Cinder Hound"));

    table.run("monster remove 'CINDER HOUND'");

    assert!(table.refusal("monster show cinder hound").contains("no monster is called"));
    assert!(table.run("dungeon list --campaign home --json").contains("Cinder Hound"));
}

#[test]
fn a_dry_run_stores_nothing_and_a_bad_entry_costs_only_itself() {
    let table = with_examples();
    let (dead, misspelt) =
        (HOUND.replace("hit_points = 39", "hit_points = 0"), HOUND.replace("hit_points", "hit_pints"));
    table.write("bad.toml", &[&dead.replace("Cinder", "Ash"), &misspelt, HOUND].concat());
    table.run("monster list");
    let before = table.dump();

    assert_eq!(names(&table.json("import cinder-hound.toml --dry-run")["monsters"]), ["Cinder Hound"]);
    assert!(table.dump() == before);
    let refused = table.output("import bad.toml --json").assert().code(1);

    let report: Value = serde_json::from_slice(&refused.get_output().stdout).unwrap();
    let message = "Ash Hound: `hit_points` is 0\n  fix: keep it from 1 to 9999";
    assert_eq!(report["problems"][0], json!({ "file": "bad.toml", "line": 10, "message": message }));
    assert_eq!(report["problems"][1]["line"], 10 + HOUND.lines().count());
    assert_eq!(names(&table.json("monster list --homebrew")), ["Cinder Hound"]);
}

#[test]
fn importing_again_replaces_a_monster_however_its_name_is_spelled() {
    let table = with_examples();
    table.write("again.toml", &HOUND.replace("Cinder Hound", "Cinder-hound").replace("= 39", "= 50"));
    table.run("import cinder-hound.toml");

    assert_eq!(table.json("import again.toml")["replaced"], json!(["Cinder Hound"]));
    assert_eq!(table.sql::<u32>("SELECT hp FROM monsters WHERE NOT built_in"), [50]);
}

#[test]
fn a_monster_that_replaces_a_built_in_one_outlasts_a_refresh_and_can_be_taken_back() {
    let table = Table::new();
    table.write("wolf.toml", &HOUND.replace("Cinder Hound", "dire-wolf"));
    assert!(table.refusal("monster remove dire wolf").contains("built in"));

    assert_eq!(table.json("import wolf.toml --replace-built-in")["replaced"], json!(["Dire Wolf"]));
    table.database().execute("UPDATE facts SET value = 'an older release'", []).unwrap();
    assert_eq!(table.json("monster show dire wolves")["hp"], 39);

    assert_eq!(table.json("monster remove dire wolf"), json!({ "name": "Dire Wolf", "restored": true }));
    assert_eq!(table.json("monster show dire wolf")["hp"], 37);
}

#[test]
fn a_database_of_format_1_gets_todays_monsters_and_takes_an_import() {
    let table = with_examples();
    table.database().execute_batch(include_str!("../formats/1.sql")).unwrap();

    table.run("import bog-witch.toml");

    assert_eq!(table.json("monster list").as_array().unwrap().len(), 335);
    assert!(table.run("monster show mage").contains("Counterspell"));
    assert_eq!(table.json("monster show mage")["unmodelled"], json!([]));
}

#[test]
fn the_schema_file_is_what_the_program_prints() {
    assert!(
        Table::new().run("schema") == include_str!("../../docs/homebrew.schema.json"),
        "docs/homebrew.schema.json is stale\n  fix: cargo run -- schema > docs/homebrew.schema.json"
    );
}

#[test]
fn the_manual_lists_every_mechanic() {
    let schema: Value = serde_json::from_str(&Table::new().run("schema")).unwrap();
    let kinds = ["Circumstance", "Effect", "Ending", "Gift", "Later", "Limit", "Modifier", "Property", "Trigger"];
    let choices = kinds.iter().flat_map(|kind| schema["definitions"][kind]["oneOf"].as_array().unwrap());
    let words = choices.flat_map(|choice| {
        let listed = ["enum", "required"].into_iter().filter_map(|key| choice[key].as_array()).flatten();
        listed.chain([&choice["const"]]).filter_map(Value::as_str)
    });
    let unlisted = words.filter(|word| !include_str!("../../docs/homebrew.md").contains(&format!("`{word}`")));
    assert_eq!(unlisted.collect::<Vec<_>>(), [""; 0], "add them under \"Every mechanic\" in docs/homebrew.md");
}

#[test]
fn spells_are_listed_by_class_and_level_and_shown_with_their_modes() {
    let table = Table::new();
    let cantrips = table.json("spell list --class Warlock --level 0");
    assert_eq!(names(&cantrips), ["Chill Touch", "Eldritch Blast", "Poison Spray", "True Strike"]);
    let count = |line| table.json(line).as_array().unwrap().len();
    assert_eq!(count("spell list") + count("spell list --unplayed"), 319);

    let command = table.json("spell show COMMAND");
    assert_eq!(names(&command["modes"]), ["Command (approach)", "Command (flee)", "Command (grovel)"]);
    assert_eq!((&command["level"], &command["classes"]), (&json!(1), &json!(["cleric", "paladin"])));
    assert!(table.run("spell show fireball").contains("8d6 fire"));
    assert_eq!(table.json("spell show detect magic")["coverage"], "no_effect_in_play");
    assert!(table.refusal("spell show firebal").contains("`Fireball`"));
    assert!(table.refusal("spell list --class fighter").contains("`wizard`"));
}

#[test]
fn spells_follow_the_edition() {
    let table = Table::new();
    let count = |line| table.json(line).as_array().unwrap().len();
    assert_eq!(count("spell list --ruleset 2024") + count("spell list --unplayed --ruleset 2024"), 339);
    assert!(table.run("spell show cure wounds").contains("1d8+mod"));
    assert!(table.run("spell show cure wounds --ruleset 2024").contains("2d8+mod"));
    assert_eq!(table.json("spell show feeblemind --ruleset 2024")["name"], "Befuddlement");
    assert_eq!(table.run("spell show chromatic orb --ruleset 2024").matches("Unlike the SRD's").count(), 1);
}

#[test]
fn an_imported_monster_answers_to_its_plural_its_short_name_and_its_edition() {
    let table = Table::new();
    let names = ["Marsh Mouse", "Gloom, Mist Form", "Rime/Frost Thief", "Swarm of Moths (Grey)"];
    table.write(
        "own.csv",
        &names.iter().fold("name,hp,ac,dpr\n".into(), |rows, name| format!("{rows}\"{name}\",9,12,3\n")),
    );
    table.run("import own.csv");

    for (typed, name) in ["marsh mice", "glooms", "frost thieves", "swarms of moths"].into_iter().zip(names) {
        assert_eq!(table.json(&format!("monster show {typed}"))["name"], name);
    }
    assert_eq!(table.json("monster show marsh mouse 2014 --ruleset 2024")["name"], "Marsh Mouse (2014)");
    assert!(table.refusal("monster show marsh moose").contains("Marsh Mouse"));
}

#[test]
fn an_imported_monster_is_not_mistaken_for_a_built_in_one_with_part_of_its_name() {
    let table = Table::new();
    table.write("own.csv", "name,hp,ac,dpr\n\"Ogre, Zombie Herder\",40,12,9\nWolf and Rat,9,12,3\n");
    table.run("import own.csv");

    let rated = table.json(&format!("encounter rate {PARTY} --monsters 'ogre, zombie herder, wolf and rat' --seed 1"));

    assert_eq!(names(&rated["monsters"]), ["Ogre, Zombie Herder", "Wolf and Rat"]);
}
