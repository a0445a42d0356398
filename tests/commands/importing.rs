//! Other programs' files, from `import` to a fight, and out again.

use std::fs;

use assert_cmd::assert::OutputAssertExt;
use serde_json::{Value, json};

use crate::table::{CRYPT, Table};

const HOUND: &str = include_str!("../../crates/formats/tests/import/hound/2014.txt");
const MIREL: &str = include_str!("../../crates/formats/tests/import/mirel/beyond.json");

fn own(table: &Table) -> Vec<String> {
    table.sql("SELECT name || ' ' || hp FROM monsters WHERE NOT built_in ORDER BY name")
}

#[test]
fn files_of_several_kinds_are_imported_together_without_their_bad_entries() {
    let table = Table::new();
    table.write("hound.txt", HOUND);
    table.write("fish.csv", "name,hp,ac,dpr\nEel,9,12,4\nPike,lots,12,4\n");
    table.write("crypt.json", CRYPT);

    let output = table.output("import hound.txt fish.csv gone.md crypt.json --json").assert().code(1);

    let report: Value = serde_json::from_slice(&output.get_output().stdout).unwrap();
    let places = report["problems"].as_array().unwrap().iter().map(|it| json!([it["file"], it["line"]]));
    assert_eq!(Value::from_iter(places), json!([["gone.md", null], ["fish.csv", 3]]));
    assert_eq!(own(&table), ["Barrow Hound 45", "Eel 9"]);
    assert_eq!(report["blueprints"][0]["name"], "The Wet Crypt");
    assert_eq!(table.json("monster show barrow hounds")["source"], "hound");
    assert!(table.run("monster show eel").contains("a plain stand-in is played"));
}

#[test]
fn importing_again_updates_a_monster_and_leaves_a_locked_dungeon_alone() {
    let table = Table::with_campaign("fighter 5, cleric 5, rogue 5, wizard 5");
    table.write("hound.txt", &HOUND.replace("undead,", "undead (kennel),"));
    table.run("import hound.txt");
    table.run("dungeon generate --campaign home --tags kennel --rooms 2 --seed 1");
    let floors = table.sql::<String>("SELECT floor FROM dungeons");

    table.write("hound.txt", &HOUND.replace("45 (6d8", "54 (8d8"));

    assert_eq!(table.json("import hound.txt")["monsters"][0]["outcome"], "updated");
    assert_eq!(own(&table), ["Barrow Hound 54"]);
    assert!(floors[0].contains("Barrow Hound") && table.sql::<String>("SELECT floor FROM dungeons") == floors);
}

#[test]
fn a_monster_with_a_built_in_name_is_kept_beside_it() {
    let table = Table::new();
    table.write("wolves.txt", &["Wolf", "Werewolf"].map(|name| HOUND.replace("Barrow Hound", name)).concat());
    let before = ["wolf", "werewolf"].map(|name| table.json(&format!("monster show {name}")));

    assert!(table.run("import wolves.txt").contains("so this one is Wolf (imported)"));
    table.run("import wolves.txt");

    assert_eq!(own(&table), ["Werewolf (imported) 45", "Wolf (imported) 45"]);
    assert_eq!(["wolf", "werewolf"].map(|name| table.json(&format!("monster show {name}"))), before);
}

#[test]
fn the_bestiary_goes_through_a_spreadsheet_and_keeps_its_actions() {
    let table = Table::new();
    table.write("hound.txt", HOUND);
    table.run("import hound.txt");
    table.run("monster export --out all.csv");
    let edited =
        fs::read_to_string(table.path("all.csv")).unwrap().replace("Hound,D&D 5e,2,450,45", "Hound,D&D 5e,2,450,60");
    table.write("all.csv", &edited);

    assert!(table.run("import all.csv").contains("Built in already, with the same numbers: 334 monsters."));

    assert_eq!(own(&table), ["Barrow Hound 60"]);
    assert!(table.run("monster show barrow hound").contains("Grave Breath"));
    assert!(table.refusal("monster export --out all.json").contains("`.csv`"));
}

#[test]
fn the_row_of_a_built_in_monster_leaves_its_imported_namesake_alone() {
    let table = Table::new();
    table.write("ogre.txt", &HOUND.replace("Barrow Hound", "Ogre"));
    table.run("import ogre.txt");
    let before = table.run("monster show ogre imported");
    table.run("monster export --out all.csv");

    assert!(table.run("import all.csv").contains("Built in already, with the same numbers: 334 monsters."));

    assert_eq!(table.run("monster show ogre imported"), before);
}

#[test]
fn a_foundry_actor_of_ours_imports_with_its_figures_and_attacks() {
    let table = Table::new();
    table.write("hound.txt", HOUND);
    let printed = table.json("import hound.txt")["monsters"][0].clone();
    table.run("monster export barrow hound --out actor.json");

    let actor = &table.json("import actor.json --dry-run")["monsters"][0];

    for key in ["name", "cr", "hp", "ac", "primary_attack_bonus"] {
        assert_eq!(actor[key], printed[key], "{key}");
    }
}

#[test]
fn another_game_is_balanced_by_budget_from_its_rows_and_a_bare_profile() {
    let table = Table::new();
    table.write(
        "mire.csv",
        "name,ruleset,hp,ac,dpr\nOgre,Mire Quest,60,12,12\nNewt,MIRE QUEST,12,13,5\nHeron,Mire Quest,25,14,10\n",
    );
    let profile =
        json!({"apl": 5, "party_size": 4, "ruleset": "mire quest", "budgets": {"dpr": 65, "effective_hp": 220}});
    table.write("party.json", &profile.to_string());
    table.write("crypt.json", &CRYPT.replace(r#", "tags": ["undead"]"#, ""));
    assert!(table.refusal("encounter build --party party.json --difficulty deadly").contains("`mire quest`"));
    table.run("import mire.csv");

    let built = table.json("encounter build --party party.json --difficulty deadly --seed 1");

    // Three rounds of the party's damage, and a third of its hit points.
    assert_eq!(
        (built["target"]["hp"].as_f64(), built["target"]["dpr"].as_f64().map(f64::round)),
        (Some(195.0), Some(73.0))
    );
    assert_eq!((&built["fits"], &built["rating"]["budget"]), (&json!(true), &json!("deadly")));
    assert_eq!(
        table.json("encounter rate --party party.json --monsters '2 ogres'")["total"]["hp"].as_f64(),
        Some(120.0)
    );
    assert_eq!(table.json("monster list --ruleset 'Mire Quest'").as_array().unwrap().len(), 3);
    assert_eq!(table.json("monster show ogre")["hp"], 59);

    table.run("campaign new mire --party party.json");
    let rooms = table.json("dungeon enter crypt.json --campaign mire --seed 1")["rooms"].clone();
    assert!(["Ogre", "Newt", "Heron"].contains(&rooms[1]["encounter"]["monsters"][0]["name"].as_str().unwrap()));
    table.run("monster remove newt --ruleset 'mire quest'");
    assert_eq!(own(&table), ["Heron 25", "Ogre 60"]);
}

#[test]
fn a_character_joins_a_campaign_and_is_updated_there() {
    let table = Table::with_campaign("fighter 5");
    table.write("mirel.json", MIREL);
    let party = || table.json("party show --party home")["members"].as_array().unwrap().clone();
    assert!(table.run("import mirel.json").contains("give `--campaign NAME`"));
    table.run("import mirel.json --campaign home --dry-run");
    assert_eq!(party().len(), 1);

    table.run("import mirel.json --campaign home");
    table.write("mirel.json", &MIREL.replace(r#""baseHitPoints": 28"#, r#""baseHitPoints": 30"#));
    assert!(table.run("import mirel.json --campaign home").contains("Updated in home: Mirel."));

    let [_, mirel] = &party()[..] else { panic!("the party has two heroes") };
    assert_eq!(json!([mirel["name"], mirel["level"], mirel["hp"], mirel["ac"]]), json!(["Mirel", 5, 50, 18]));
    assert!(table.run("play --campaign home --dungeon crypt.json --auto --json --seed 1").contains("Mirel"));
}

#[test]
fn each_forecast_says_what_it_leaves_out_of_a_character() {
    let table = Table::new();
    table.write("mirel.json", MIREL);
    for command in [
        "simulate --monsters goblin --fights 10",
        "encounter rate --monsters goblin",
        "dungeon generate --table '1 goblin' --rooms 1",
    ] {
        let printed = table.run(&format!("{command} --party mirel.json"));
        assert!(printed.contains("Unmodelled in Mirel: Warding Ember;"), "{command}: {printed}");
    }
}

#[test]
fn an_import_for_2024_goes_in_that_bestiary_and_is_compared_with_it() {
    let table = Table::new();
    table.write("hounds.txt", &["Tough", "Orc"].map(|name| HOUND.replace("Barrow Hound", name)).concat());
    table.run("monster export --out all.csv --ruleset 2024");
    assert!(table.run("import all.csv").contains("Built in already, with the same numbers: 330 monsters."));

    assert!(table.run("import hounds.txt --ruleset 5e24 --dry-run").contains("`5e24` is not fifth edition"));
    table.run("import hounds.txt --ruleset 2024");

    assert_eq!(own(&table), ["Orc 45", "Tough (imported) 45"]);
    assert_eq!(
        ["2014", "2024"].map(|it| table.json(&format!("monster show orc --ruleset {it}"))["hp"].clone()),
        [15, 45]
    );
}

#[test]
fn a_campaign_takes_its_first_characters_edition_and_gives_it_to_monsters() {
    let (table, mut revised) = (Table::new(), serde_json::from_str::<Value>(MIREL).unwrap());
    revised["data"]["name"] = json!("Oda");
    revised["data"]["classes"][0]["definition"]["sources"] = json!([{"sourceId": 145}]);
    table.write("oda.json", &revised.to_string());
    table.write("mirel.json", MIREL);
    table.write("hound.txt", HOUND);

    table.run("import oda.json mirel.json --campaign new");
    table.run("import mirel.json oda.json --campaign old");
    table.run("import hound.txt --campaign new");

    let edition = |party: &str| table.json(&format!("party show --party {party}"))["ruleset"].clone();
    assert_eq!(
        ["new", "old", "oda.json", "mirel.json"].map(edition),
        ["D&D 5e 2024", "D&D 5e", "D&D 5e 2024", "D&D 5e"]
    );
    assert_eq!(table.json("monster show barrow hound --ruleset 2024")["hp"], 45);
}
