use balance::Rating;
use dungeon::{Blueprint, Floor, Treasure};
use serde_json::{Value, json};

use crate::inspection::{fault, party};
use crate::{crypt, instantiate, rosters};

fn of_rooms(rooms: Value) -> Blueprint {
    serde_json::from_value(json!({"name": "Test", "rooms": rooms})).unwrap()
}

#[test]
fn every_slot_is_resolved_with_monsters_of_its_tags() {
    let floor = instantiate(&crypt(), &party(5, 4), 1).unwrap();
    assert_eq!(floor.rooms.iter().map(|room| room.stock.is_some()).collect::<Vec<_>>(), [false, true, true]);
    for stock in floor.rooms.iter().flat_map(|room| &room.stock) {
        assert!(stock.fits() && stock.monsters().all(|(monster, _)| monster.has_tag("undead")));
    }
    assert_eq!(floor.rooms.iter().map(|room| &room.adjacent[..]).collect::<Vec<_>>(), [&[1][..], &[0, 2], &[1]]);
}

#[test]
fn the_map_follows_from_the_seed_whatever_the_party() {
    let [low, high] = [1, 17].map(|level| instantiate(&crypt(), &party(level, 4), 9).unwrap());
    assert_eq!(low.map, high.map);
    assert_ne!(rosters(&low), rosters(&high));
}

#[test]
fn the_built_in_blueprints_work_at_every_level() {
    for blueprint in Blueprint::built_in() {
        for level in 1..=20 {
            let floor = instantiate(blueprint, &party(level, 4), level.into()).unwrap();
            assert_eq!(fault(&floor), None, "{} at level {level}", floor.name);
            for (room, asked) in floor.rooms.iter().zip(&blueprint.rooms) {
                // The bestiary has gaps, so the nearest roster may miss its target. It still has the difficulty asked for.
                let ratings = room.stock.iter().map(|stock| stock.rated.budget);
                assert!(
                    ratings.eq(asked.encounter_slot.iter().map(|slot| Rating::from(slot.difficulty))),
                    "{} at level {level}",
                    room.name
                );
                assert_eq!(room.feature, asked.feature, "{} at level {level}", room.name);
            }
        }
    }
}

#[test]
fn a_built_in_blueprint_is_found_in_any_case_and_without_its_article() {
    assert_eq!(Blueprint::named("old-toll-HOUSE"), Ok(&Blueprint::built_in()[0]));
    assert!(Blueprint::named("tollhouse").unwrap_err().fix.contains("The Old Toll House"));
}

#[test]
fn ids_may_be_numbers_and_words_may_be_in_any_case() {
    let blueprint = of_rooms(json!([
        {"id": 1, "exits": [2, " VAULT"], "shape": "Round", "size": "HUGE"},
        {"id": "2", "exits": [1], "encounter_slot": {"difficulty": "EASY", "tags": ["Undead"]}},
        {"id": "Vault", "treasure": {"gold": 5}, "traps": [{"name": "FLAME JET", "severity": "Deadly"}]},
    ]));
    assert_eq!(blueprint.exits(), Ok(vec![[0, 1], [0, 2]]));
    let floor = instantiate(&blueprint, &party(5, 4), 1).unwrap();
    assert_eq!(floor.rooms[2].treasure, Treasure { gold: 5, potions: 0 });
    assert_eq!(floor.traps[0].action.impacts[0].damage[0].amount.to_string(), "10d10");
}

#[test]
fn every_trap_of_a_small_room_is_set_in_it() {
    let traps = vec![json!({"name": "hidden pit"}); Blueprint::MAX_TRAPS_IN_A_ROOM];
    let blueprint = of_rooms(json!([{"id": "a", "exits": ["b"]}, {"id": "b", "shape": "cross", "traps": traps}]));
    for seed in 0..20 {
        let floor = instantiate(&blueprint, &party(1, 4), seed).unwrap();
        assert_eq!(floor.traps.iter().map(|trap| floor.room_at(trap.square)).collect::<Vec<_>>(), [Some(1); 4]);
    }
}

#[test]
fn a_room_grows_to_hold_its_pinned_monsters_and_the_entrance_stays_clear() {
    let slot = json!({"difficulty": "easy", "pinned": ["6 hill giants", "20 rats"]});
    let blueprint = of_rooms(json!([{"id": "den", "size": "small", "feature": "pillars", "encounter_slot": slot}]));
    for seed in 0..20 {
        let floor = instantiate(&blueprint, &party(3, 4), seed).unwrap();
        assert_eq!((fault(&floor), rosters(&floor)), (None, vec!["6 Hill Giants, 20 Rats".to_owned()]));
    }
}

#[test]
fn a_faulty_blueprint_is_refused_with_the_cause_and_a_fix() {
    let slot = |slot: Value| json!([{"id": "a", "encounter_slot": slot}]);
    let crowd: Vec<Value> = (0..201).map(|id| json!({"id": id})).collect();
    let cases = [
        (json!([]), "has no rooms"),
        (json!([{"id": " "}]), "room 1 in the list has an empty id"),
        (json!([{"id": "a"}, {"id": "A"}]), "two rooms have the id `A`"),
        (json!([{"id": "a", "exits": ["hal"]}, {"id": "hall"}]), "no room has that id\n  fix: write `hall`"),
        (json!([{"id": "a"}, {"id": "b", "exits": ["c"]}, {"id": "c"}]), "room `b` cannot be reached"),
        (json!(crowd), "has 201 rooms\n  fix: keep it to 200"),
        (json!([{"id": "a", "traps": [{"name": "piano"}]}]), "room `a`: no trap is called `piano`"),
        (slot(json!({"difficulty": "easy", "tags": ["undaed"]})), "no tag is called `undaed`\n  fix: write `undead`"),
        (slot(json!({"difficulty": "easy", "pinned": ["gobiln"]})), "room `a`: no monster is called `gobiln`"),
    ];
    for (rooms, expected) in cases {
        let message = instantiate(&of_rooms(rooms), &party(1, 4), 1).unwrap_err().to_string();
        assert!(message.contains(expected) && message.contains("\n  fix: "), "{message}");
    }
}

#[test]
fn a_floor_is_stored_apart_from_its_stocks_and_comes_back_whole() {
    let whole = instantiate(&Blueprint::built_in()[1], &party(5, 4), 1).unwrap();
    let mut bare = whole.clone();
    let stocks = serde_json::to_string(&bare.take_stocks()).unwrap();
    assert!(rosters(&bare).is_empty());

    let mut loaded: Floor = serde_json::from_str(&serde_json::to_string(&bare).unwrap()).unwrap();
    loaded.put_stocks(serde_json::from_str::<Vec<_>>(&stocks).unwrap());
    assert_eq!(loaded, whole);
}
