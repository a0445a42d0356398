//! Small maps of our own, in the shapes that Watabou's and donjon's generators write.

use std::fs;
use std::path::Path;

use balance::{Difficulty, Method, Party};
use dungeon::{Blueprint, Treasure, instantiate};
use formats::{blueprint_text, read_blueprint};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rules::Bestiary;
use serde_json::{Value, json};

/// West to east: the way in, a hall with a column and a puddle, a gate, the last room, a secret door and a rotunda.
fn watabou() -> Value {
    let cell = |x| json!({"x": x, "y": 0, "w": 1, "h": 1});
    let door = |x, kind| json!({"x": x, "y": 0, "dir": {"x": 1, "y": 0}, "type": kind});
    json!({
        "version": "1.2.7", "title": "Den of Tests", "story": "Nobody has come back.",
        "rects": [
            {"x": 1, "y": -1, "w": 3, "h": 3}, {"x": 5, "y": -1, "w": 3, "h": 3, "ending": true},
            {"x": 9, "y": -1, "w": 3, "h": 3, "rotunda": true}, cell(0), cell(4), cell(8),
        ],
        "doors": [door(0, 3), door(4, 5), door(8, 6)],
        "notes": [{"text": "A brass key.", "ref": "1", "pos": {"x": 10.5, "y": 0.5}}],
        "columns": [{"x": 2, "y": 0}], "water": [{"x": 3, "y": 1}],
    })
}

/// A way out to the north through one cell of bleed, a stuck door, and one room.
fn donjon() -> Value {
    let (o, c, d, r) = (0, 4, 131_072, 2 + 64);
    json!({
        "cell_bit": {"room": 2, "corridor": 4, "room_id": 65_472, "arch": 65_536, "door": 131_072, "locked": 262_144,
            "trapped": 524_288, "secret": 1_048_576, "portcullis": 2_097_152, "stair_down": 4_194_304, "stair_up": 8_388_608},
        "cells": [[o, c, o, o, o, o], [o, c, o, r, r, r], [o, c, d, r, r, r], [o, o, o, r, r, r]],
        "settings": {"name": "The Test Warren", "bleed": 1},
        "details": {"history": "Dug by moles.", "walls": "Earth", "special": null},
        "egress": [{"row": 0, "col": 0, "dir": "north"}],
        "corridor_features": {"a": {"detail": "A cold\n    draught", "marks": [{"row": 1, "col": 0}]}},
        "rooms": [null, {
            "id": 1, "north": 0, "south": 2, "west": 2, "east": 4, "shape": "square",
            "doors": {"west": [{"row": 1, "col": 1, "type": "door", "desc": "Stuck Oak Door"}]},
            "contents": {"inhabited": "Bugbear and 2 x Goblin", "detail": {
                "room_features": "Roots hang down",
                "trap": ["Deep Pit Trap: DC 15 to find"],
                "monster": ["Bugbear and 2 x Goblin", "--",
                    "Treasure: 300 cp, 20 sp, 1 pp, jet (100 gp), 2 x Potion of Healing (common, dmg 187)"],
            }},
        }],
    })
}

fn with_file<T>(name: &str, text: &str, read: impl FnOnce(&Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    read(&path)
}

fn read(map: &Value) -> Result<Blueprint, String> {
    with_file("map.json", &map.to_string(), |path| {
        read_blueprint(path, Default::default()).map_err(|error| error.to_string())
    })
}

#[test]
fn a_watabou_cell_is_ten_feet_and_its_notes_keep_their_numbers() {
    let blueprint = read(&watabou()).unwrap();
    let expected = [
        "##########################",
        "###......##......###....##",
        "###.o....##......##......#",
        "#<........L......S.......#",
        "#.........L......##......#",
        "###....,,##......##......#",
        "###....,,##......###....##",
        "##########################",
    ];
    assert_eq!(
        blueprint.map.iter().map(|row| row.replace('<', ".")).collect::<Vec<_>>(),
        expected.map(|row| row.replace('<', "."))
    );
    assert_eq!(blueprint.map.iter().filter(|row| row.starts_with("#<")).count(), 1);
    assert_eq!((&*blueprint.name, &*blueprint.description), ("Den of Tests", "Nobody has come back."));
    let rooms = blueprint.rooms.iter().map(|room| {
        (room.id.as_str(), &*room.name, &*room.description, room.encounter_slot.as_ref().map(|slot| slot.difficulty))
    });
    assert_eq!(
        rooms.collect::<Vec<_>>(),
        [
            ("1", "Rotunda", "A brass key.", None),
            ("2", "Pillared hall", "", None),
            ("3", "Chamber", "", Some(Difficulty::Hard))
        ]
    );
}

#[test]
fn a_donjon_map_keeps_its_doors_monsters_traps_and_coins() {
    let blueprint = read(&donjon()).unwrap();
    assert_eq!(blueprint.map[5], "###...%......#");
    assert!(blueprint.map[1].contains('<'));
    assert_eq!(blueprint.description, "Dug by moles.\nWalls: Earth.");
    let [room] = &blueprint.rooms[..] else { panic!("it has one room") };
    assert_eq!((&*room.description, &*room.traps[0].name), ("Roots hang down", "hidden pit"));
    assert_eq!(room.encounter_slot.as_ref().unwrap().pinned, ["1 Bugbear", "2 Goblin"]);
    assert_eq!(room.treasure, Treasure { gold: 3 + 2 + 10, potions: 2 });
    assert_eq!(
        room.notes[1..],
        ["Trap on the map: Deep Pit Trap: DC 15 to find", "In the passage nearby: A cold draught"]
    );
}

#[test]
fn a_map_is_known_by_what_it_holds() {
    let has_map = |text: &str| {
        with_file("any.JSON", text, |path| !read_blueprint(path, rules::Ruleset::default()).unwrap().map.is_empty())
    };
    assert!(has_map(&watabou().to_string()) && has_map(&donjon().to_string()));
    assert!(!has_map(r#"{"name": "rects", "rooms": [{"id": 1}]}"#));
}

#[test]
fn a_map_written_as_a_blueprint_reads_back_the_same() {
    for blueprint in [watabou(), donjon()].map(|map| read(&map).unwrap()) {
        for name in ["own.yaml", "own.toml", "own.json"] {
            let text = blueprint_text(&blueprint, Path::new(name)).unwrap();
            assert_eq!(
                with_file(name, &text, |path| read_blueprint(path, Default::default())).unwrap(),
                blueprint,
                "{text}"
            );
        }
    }
}

#[test]
fn a_map_past_the_limits_or_at_odds_with_itself_is_refused() {
    let speck = json!({"x": 0, "y": 0, "w": 1, "h": 1});
    for (mut map, place, value, said) in [
        (watabou(), "/rects/0/x", json!(-32_768), "more than 249 cells across"),
        (watabou(), "/rects", json!(vec![speck; 5_001]), "more than 5000 rectangles"),
        (watabou(), "/rects", json!([]), "no rooms"),
        (watabou(), "/doors/1/y", json!(40), "the door at 4, 40"),
        (donjon(), "/cells/0", json!(vec![0; 250]), "more than 249 cells across"),
        (donjon(), "/rooms/1/east", json!(200), "room 1 does not lie"),
    ] {
        *map.pointer_mut(place).unwrap() = value;
        let error = read(&map).unwrap_err();
        assert!(error.contains(said) && error.contains("\n  fix: "), "{error}");
    }
    let nested = format!(r#"{{"rects": {}}}"#, "[".repeat(100_000));
    assert!(
        with_file("deep.json", &nested, |path| read_blueprint(path, Default::default()))
            .unwrap_err()
            .to_string()
            .contains("nested too deeply")
    );
}

/// The JSON pointer of everything within a value.
fn places(value: &Value, at: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (format!("{at}/{index}"), item)).collect(),
        Value::Object(entries) => entries.iter().map(|(key, item)| (format!("{at}/{key}"), item)).collect(),
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|(place, item)| places(item, &place).into_iter().chain([place])).collect()
}

fn any_value() -> impl Strategy<Value = Value> {
    let odd = json!([
        null,
        [],
        {},
        "",
        "255 x Ogre",
        "é x é",
        true,
        0.5,
        1e300,
        -1e300,
        255,
        32_767,
        -32_768,
        8_388_608,
        1_048_576
    ]);
    prop_oneof![3 => (-3..14).prop_map(Value::from), 1 => proptest::sample::select(odd.as_array().unwrap().clone())]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mangled_map_is_refused_with_a_fix_or_can_be_laid_out(
        is_donjon: bool,
        changes in proptest::collection::vec((any::<Index>(), any_value()), 1..4),
    ) {
        let mut map = if is_donjon { donjon() } else { watabou() };
        for (index, value) in changes {
            let place = index.get(&places(&map, "")).clone();
            *map.pointer_mut(&place).unwrap() = value;
        }
        match read(&map) {
            Err(error) => prop_assert!(error.contains("\n  fix: "), "{error}"),
            Ok(mut blueprint) => {
                blueprint.rooms.iter_mut().for_each(|room| room.encounter_slot = None);
                static PARTY: std::sync::LazyLock<Party> = std::sync::LazyLock::new(|| Party::from_list("fighter 1").unwrap());
                let floor = instantiate(&blueprint, &PARTY, Bestiary::built_in(), &Method::Budget.into(), 1);
                prop_assert_eq!(floor.map(|floor| floor.map.rows()), Ok(blueprint.map));
            }
        }
    }
}

#[test]
fn a_maps_monsters_have_their_names_in_the_edition() {
    let revised =
        with_file("map.json", &donjon().to_string(), |path| read_blueprint(path, rules::Ruleset::Edition2024));
    let revised = revised.unwrap();
    let pinned = revised.rooms.iter().flat_map(|room| &room.encounter_slot).flat_map(|slot| &slot.pinned);
    assert_eq!(Vec::from_iter(pinned), ["1 Bugbear Warrior", "2 Goblin Warrior"]);
    assert_eq!(revised.ruleset, rules::Ruleset::Edition2024);
}
