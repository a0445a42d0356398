//! Blueprints that bring their own maps.

use balance::Method;
use combat::{Square, Terrain};
use dungeon::{Blueprint, Floor, instantiate};
use rules::Bestiary;
use serde_json::{Value, json};

use crate::inspection::party;

const MAP: [&str; 7] = [
    "###############",
    "#<S.....S.....#",
    "###.....#.....#",
    "###.....#.....#",
    "###.....#.....#",
    "###.....#....>#",
    "###############",
];

fn drawn() -> Value {
    json!({"name": "Drawn", "map": MAP, "rooms": [
        {"id": "den", "at": {"x": 3, "y": 1, "width": 5, "height": 5}, "encounter_slot": {"difficulty": "easy"}},
        {"id": "vault", "at": {"x": 9, "y": 1, "width": 5, "height": 5}},
    ]})
}

fn lock(level: u8) -> Floor {
    let blueprint = serde_json::from_value(drawn()).unwrap();
    instantiate(&blueprint, &party(level, 4), Bestiary::built_in(), &Method::Budget.into(), 1).unwrap()
}

#[test]
fn the_map_is_kept_but_for_a_secret_door_on_the_only_way_to_monsters() {
    let floor = lock(1);
    let mut expected = MAP;
    expected[1] = "#<+.....S.....#";
    assert_eq!(floor.map.rows(), expected);
    assert_eq!((floor.entrance, floor.rooms[0].entry), (Square::new(1, 1), Square::new(3, 1)));
    assert_eq!(floor.rooms[0].adjacent, [1]);
    assert_eq!((floor.stairs_down[0].square, floor.stairs_down[0].room), (Square::new(13, 5), 1));
}

#[test]
fn a_drawn_room_gets_only_monsters_that_fit_it() {
    for level in [1, 10, 20] {
        let floor = lock(level);
        for (monster, corner) in floor.rooms[0].stock.as_ref().unwrap().monsters() {
            let mut space = combat::Rectangle::at(corner, monster.creature.size.squares().into()).squares();
            assert!(space.all(|square| floor.room_at(square) == Some(0) && floor.map.get(square) == Terrain::Floor));
        }
    }
}

#[test]
fn each_fault_of_a_map_is_named() {
    for (place, value, said) in [
        ("/map/2", json!("###..?..#.....#"), "row 3 of the map has '?'"),
        ("/map/2", json!("###.....#....#"), "row 3 of the map is not as long"),
        ("/map/2", json!("###.....#......"), "row 3 of the map is open"),
        ("/map/2", json!("###..<..#.....#"), "2 entrances"),
        ("/map/0", json!("#".repeat(501)), "501 squares across"),
        ("/map/1", json!("#<#.....S.....#"), "room `den` has monsters, but cannot be reached"),
        ("/map", json!([]), "room `den` has an `at`, but"),
        ("/rooms/1/at", json!(null), "room `vault` has no place"),
        ("/rooms/1/at/x", json!(7), "room `vault` overlaps room `den`"),
        ("/rooms/1/at/width", json!(32_767), "room `vault` is not on the map's floor"),
        ("/rooms/1/at/y", json!(-32_768), "room `vault` is not on the map's floor"),
    ] {
        let mut blueprint = drawn();
        *blueprint.pointer_mut(place).unwrap() = value;
        let error = serde_json::from_value::<Blueprint>(blueprint).unwrap().exits().unwrap_err().to_string();
        assert!(error.contains(said) && error.contains("\n  fix: "), "{error}");
    }
}
