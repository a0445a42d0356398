use author::{Dungeon, Rewrite, Task, Work, Workshop};
use balance::{Party, Settings};
use dungeon::Blueprint;
use rules::Bestiary;
use serde_json::{Value, json};

use crate::mock::{Mock, Reply};
use crate::{ask, assert_says, at, chosen, dungeon, paste, tomb};

fn tomb_with(field: &str, value: Value) -> Value {
    let mut tomb = tomb();
    tomb["rooms"][1][field] = value;
    tomb
}

#[test]
fn faults_go_back_with_the_answer_that_had_them() {
    let cut_off = tomb_with("exits", json!([]));
    let mock = Mock::giving([Reply::saying(&cut_off), Reply::saying(tomb())]);

    assert_eq!(ask(chosen(at(&mock.url), &[]).unwrap()).unwrap().repairs, 1);
    let messages = &mock.requests()[1].body["messages"];
    assert_eq!(messages[2], json!({ "role": "assistant", "content": cut_off.to_string() }));
    assert_says(&messages[3]["content"], "room `2` cannot be reached");
}

#[test]
fn what_the_schema_would_allow_or_never_saw_is_still_checked() {
    let slot = |slot| tomb_with("encounter_slot", slot);
    for (answer, fault) in [
        (tomb_with("exits", json!([1, 9])), "exit to `9`"),
        (tomb_with("id", json!(1)), "two rooms have the id"),
        (tomb_with("traps", json!([{ "name": "laser" }])), "laser"),
        (tomb_with("treasure", json!({ "gold": 1_000_000 })), "too rich"),
        (tomb_with("description", json!("long ".repeat(200))), "too long"),
        (tomb_with("lighting", json!("dim")), "rooms[1].lighting"),
        (slot(json!(null)), "no room has a fight"),
        (slot(json!({ "difficulty": "hard", "tags": ["undaed"] })), "write `undead`"),
        (slot(json!({ "difficulty": "hard", "roles": ["boss"] })), "`boss`"),
        (slot(json!({ "difficulty": "hard", "pinned": ["tarrasque"] })), "chooses its own monsters"),
        (slot(json!({ "difficulty": "hard", "tags": ["bat"], "roles": ["artillery"] })), "cannot be filled"),
    ] {
        assert_says(paste(&dungeon(), answer).unwrap_err(), fault);
    }
    assert_says(paste(&Dungeon { rooms: Some(3), ..dungeon() }, tomb()).unwrap_err(), "it has 2 rooms (give it 3)");
}

#[test]
fn with_a_party_each_fight_must_suit_that_party() {
    let giants = tomb_with("encounter_slot", json!({ "difficulty": "easy", "tags": ["giant-kin"] }));
    let novice = (Party::from_list("wizard 1").unwrap(), Settings::default());
    let task = Dungeon { workshop: Workshop::new(Bestiary::built_in(), Some(novice)), ..dungeon() };

    assert!(paste(&dungeon(), &giants).is_ok());
    assert_says(paste(&task, &giants).unwrap_err(), "room `2` cannot be filled");
}

#[test]
fn an_answer_is_found_in_what_a_chat_puts_around_it() {
    let (plain, answer) = (paste(&dungeon(), tomb()).unwrap(), format!("{:#}", tomb()));
    for wrapped in [
        format!("Sure! Here is {{your}} dungeon:\r\n```json\r\n{answer}\r\n```\r\nEnjoy {{it}}."),
        format!("<think>Start with {{</think>{answer}"),
        format!("\u{feff}{answer} Anything else?"),
    ] {
        assert_eq!(paste(&dungeon(), wrapped).as_ref(), Ok(&plain));
    }
    assert_says(paste(&dungeon(), &answer[..answer.len() - 9]).unwrap_err(), "cut off");
    assert_says(paste(&dungeon(), "{\"a\":".repeat(9_999)).unwrap_err(), "malformed");
}

#[test]
fn only_tags_that_the_bestiary_has_are_offered_and_the_example_passes() {
    let bestiary = Bestiary::new(vec![Bestiary::built_in().get("Zombie").unwrap().as_ref().clone()]);
    let schema = Dungeon { workshop: Workshop::new(&bestiary, None), ..dungeon() }.brief().schema.to_string();
    assert!(schema.contains("\"undead\"") && !schema.contains("\"dragon\""));

    let instructions = dungeon().brief().instructions;
    paste(&dungeon(), instructions.lines().last().unwrap()).unwrap();
}

#[test]
fn a_rewritten_room_keeps_its_place_and_the_others_are_untouched() {
    let (before, workshop) = (Blueprint::sketch("Sketch"), dungeon().workshop);
    let task = Rewrite { prompt: "flood it", blueprint: before.clone(), room: 1, workshop };
    let answer = json!({ "id": "moat", "exits": [], "name": "Cistern", "description": "Wet.", "feature": "pool" });

    let Ok(Work::Blueprint(after)) = paste(&task, answer) else { panic!() };
    assert_eq!((after.rooms[1].name.as_str(), &after.rooms[1].encounter_slot), ("Cistern", &None));
    assert_eq!((after.exits(), &after.rooms[2]), (before.exits(), &before.rooms[2]));
    assert_says(paste(&task, "{}").unwrap_err(), "no `description`");
}

#[test]
fn a_rewritten_room_keeps_the_game_masters_monsters_and_the_severity_of_its_trap() {
    let mut before = Blueprint::sketch("Sketch");
    let trap = author::Workshop::traps().next().unwrap().to_owned();
    let room = json!({ "id": before.rooms[1].id, "traps": [{ "name": trap, "severity": "deadly" }],
        "encounter_slot": { "difficulty": "easy", "pinned": ["1 zombie"], "without": ["skeleton"] } });
    let room: dungeon::BlueprintRoom = serde_json::from_value(room).unwrap();
    (before.rooms[1].traps, before.rooms[1].encounter_slot) = (room.traps, room.encounter_slot);
    let task = Rewrite { prompt: "flood it", blueprint: before.clone(), room: 1, workshop: dungeon().workshop };
    let answer =
        json!({ "description": "Wet.", "encounter_slot": { "difficulty": "easy" }, "traps": [{ "name": trap }] });

    let Ok(Work::Blueprint(after)) = paste(&task, answer) else { panic!() };

    let (before, after) = (&before.rooms[1], &after.rooms[1]);
    assert_eq!((&after.encounter_slot, &after.traps), (&before.encounter_slot, &before.traps));
}
