use std::fs;

use serde_json::Value;

use crate::table::{CRYPT, Table};

const PARTY: &str = "fighter 3, cleric 3";

#[test]
fn a_locked_dungeon_outlasts_changes_to_the_party_the_blueprint_and_the_bestiary() {
    let table = Table::with_campaign(PARTY);
    let locked = table.json("dungeon enter crypt.json --campaign home --seed 1");
    assert!(locked["rooms"][0]["encounter"].is_null() && locked["rooms"][1]["encounter"]["forecast"].is_object());

    table.run("campaign party home --party '4 fighters 5'");
    table.write("crypt.json", &CRYPT.replace("undead", "beast"));
    table.database().execute("DELETE FROM monsters", []).unwrap();

    assert_eq!(table.json("dungeon enter crypt.json --campaign home --seed 2"), locked);
    assert_eq!(table.json("dungeon show 'wet crypt' --campaign HOME"), locked);
}

#[test]
fn rerolling_changes_one_room_and_rebalancing_follows_the_new_party() {
    let table = Table::with_campaign("3 clerics 4, 3 rogues 4");
    let locked = table.json("dungeon enter crypt.json --campaign home --seed 1");

    let rerolled = table.json("dungeon reroll 'The Wet Crypt' --room tomb --campaign home --seed 1");
    assert_eq!(rerolled["rooms"][1], locked["rooms"][1]);
    assert_ne!(rerolled["rooms"][2]["encounter"]["monsters"], locked["rooms"][2]["encounter"]["monsters"]);

    let profile = &table.json("campaign party home --party '4 fighters 5'")["party_profile"];
    let rebalanced = table.json("dungeon rebalance 'The Wet Crypt' --campaign home --seed 1");
    let easy = profile["budgets"]["dpr"].as_f64().unwrap() * 3.0 * 0.5;
    assert_eq!(rebalanced["rooms"][1]["encounter"]["target"]["hp"].as_f64(), Some(easy.round()));
    assert_eq!(table.json("dungeon show 'The Wet Crypt' --campaign home"), rebalanced);
}

#[test]
fn a_generated_floor_uses_the_documented_symbols_and_stands_its_monsters_on_open_ground() {
    let table = Table::new();

    let floor = table.json("dungeon generate --party 'fighter 1, rogue 1' --table '1d2+1 kobolds' --rooms 5 --seed 3");

    let grid: Vec<&str> = floor["grid"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
    let at =
        |place: &Value| grid[place["y"].as_u64().unwrap() as usize].as_bytes()[place["x"].as_u64().unwrap() as usize];
    assert!(grid.concat().chars().all(|symbol| "#.+LS<>o,".contains(symbol)));
    assert_eq!((at(&floor["entrance"]), at(&floor["stairs_down"][0])), (b'<', b'>'));
    let crowds = floor["rooms"].as_array().unwrap().iter().map(|room| room["monsters"].as_array().unwrap());
    let crowds: Vec<_> = crowds.filter(|crowd| !crowd.is_empty()).collect();
    assert_eq!(crowds.len(), 5);
    assert!(crowds.into_iter().flatten().all(|kobold| kobold["name"] == "Kobold" && !b"#o".contains(&at(kobold))));
}

#[test]
fn a_floor_generated_twice_for_a_campaign_is_locked_under_two_names_and_written_out() {
    let (table, generate) = (Table::with_campaign(PARTY), "dungeon generate --campaign home --rooms 1 --seed 1");

    let first = table.json(&format!("{generate} --out floor.json"));
    let second = table.run(&format!("{generate} --out floor.SVG"));

    let name = first["name"].as_str().unwrap();
    assert_eq!(table.sql::<String>("SELECT name FROM dungeons ORDER BY id"), [name, &format!("{name} 2")]);
    assert!(second.contains(&format!("undercroft play --campaign home --dungeon \"{name} 2\"")));
    assert_eq!(serde_json::from_slice::<Value>(&fs::read(table.path("floor.json")).unwrap()).unwrap(), first);
    assert!(fs::read_to_string(table.path("floor.SVG")).unwrap().contains("<svg"));
}

#[test]
fn a_users_own_theme_fills_a_floor() {
    let table = Table::new();
    table.write("mine.toml", "[[themes]]\nname = \"kennels\"\nmain = \"Mastiff\"");

    let floor = table.json("dungeon generate --party '2 fighters 1' --themes mine.toml --theme kennels --seed 1");

    assert!(floor["encounter_table"][0].as_str().unwrap().contains("Mastiff"));
}

#[test]
fn control_characters_in_a_users_text_never_reach_the_terminal() {
    let table = Table::with_campaign(PARTY);
    table.write("odd.json", r#"{"name": "Odd\u001b[2J", "rooms": [{"id": "a\u009b2J", "description": "b\u0007"}]}"#);

    for line in [
        "dungeon enter odd.json --campaign home",
        "dungeon enter odd.json --campaign home --json",
        "dungeon show odd2j --campaign home",
        "campaign show home",
        "monster show \u{1b}[2J",
        "monster list --\u{1b}[2J",
    ] {
        let output = table.output(line);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.is_empty() && !text.contains(|letter: char| letter.is_control() && letter != '\n'), "{text:?}");
    }
}

#[test]
fn a_seed_gives_one_floor_and_one_day_in_two_processes_and_after_it_is_saved() {
    let table = Table::with_campaign("fighter 2");
    let floor = table.json("dungeon generate --party home --rooms 2 --seed 4");
    let day = &floor["day"];
    let sum: f64 = ["clear_rate", "retreat_rate", "wipe_rate"].iter().map(|rate| day[rate].as_f64().unwrap()).sum();
    assert!((sum - 1.0).abs() < 1e-9 && day["rooms"].as_array().unwrap().len() == 2);

    assert_eq!(table.json("dungeon generate --campaign home --rooms 2 --seed 4"), floor);

    let name = floor["name"].as_str().unwrap();
    assert_eq!(&table.json(&format!("dungeon odds '{name}' --campaign home")), day);
}
