//! The game in a terminal, typed into through a pipe.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::table::{CRYPT, Table};

const PLAY: &str = "play --campaign home --dungeon crypt.json --seed 1";
const PARTY: &str = "fighter 3, cleric 3, rogue 3, wizard 3";

fn typing(table: &Table, input: impl AsRef<[u8]>) -> String {
    let mut game = table.command(PLAY).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    game.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = game.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// What was shown after each line that was typed.
fn replies(table: &Table, lines: &[&str]) -> Vec<String> {
    let shown = typing(table, lines.join("\n") + "\n");
    shown.split("\n> ").skip(1).take(lines.len()).map(str::to_owned).collect()
}

/// Presses Enter until the question is one that holds this text.
fn play_until(table: &Table, question: &str) -> String {
    (0..50).map(|_| replies(table, &[""]).remove(0)).find(|reply| reply.contains(question)).unwrap()
}

fn events(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn pressing_enter_alone_clears_a_dungeon() {
    let shown = typing(&Table::with_campaign(PARTY), "\n".repeat(400));
    assert!(shown.contains("The floor is cleared!") && shown.contains("% to hit"), "{shown}");
    assert!(!shown.contains("Not done") && !shown.contains('\u{1b}'), "{shown}");
}

#[test]
fn no_entry_of_any_menu_is_refused() {
    let keys = (0..300).map(|turn| ["1\n", "2\n", "\n", "4\n", "\n", "3\n", "5\n"][turn * turn % 11 % 7]);
    let shown = typing(&Table::with_campaign(PARTY), keys.collect::<String>());
    let mut refusals = shown.lines().filter(|line| line.starts_with("Not done"));
    assert!(shown.contains("'s turn") && refusals.all(|line| line.contains("no such number")), "{shown}");
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let table = Table::with_campaign(PARTY);
    typing(&table, "");
    let before = table.sql::<i64>("SELECT count(*) FROM events");
    let long = "x".repeat(10_000);
    let input = [b"go zz99\r\nattack\n99\ncamp\n\xff\xfe\n", long.as_bytes()].concat();
    let shown = typing(&table, input);
    assert_eq!(shown.matches("Not done: ").count(), 6, "{shown}");
    assert!(shown.contains("knows no way there") && shown.contains("`attack` is for fights"), "{shown}");
    assert_eq!(table.sql::<i64>("SELECT count(*) FROM events"), before);
}

#[test]
fn a_game_resumes_with_its_last_lines_and_its_question() {
    let table = Table::with_campaign(PARTY);
    assert!(typing(&table, "search\nquit\nsearch\n").matches("Perception check").count() == 1);
    let shown = typing(&table, "");
    assert!(shown.contains("Where you left off") && shown.contains("Perception check") && shown.contains("@@ you"));
}

#[test]
fn a_game_in_a_dungeon_resumes_there_without_naming_it() {
    let table = Table::with_campaign(PARTY);
    for question in ["Open the door", "'s turn"] {
        play_until(&table, question);
        let before = table.json("campaign show home");
        assert!(table.run("play --campaign home").contains(question));
        assert_eq!(table.json("campaign show home"), before);
    }
}

#[test]
fn a_game_stored_in_format_1_opens_mid_turn_and_plays_on() {
    let table = Table::new();
    table.database().execute_batch(include_str!("../formats/1.sql")).unwrap();
    table.write("crypt.json", CRYPT);

    let resumed = typing(&table, "");
    assert!(resumed.contains("Fighter's turn (14/28 hp). Left: 1 action"), "{resumed}");
    assert!(replies(&table, &["undo"])[0].contains("Use Action Surge"));

    let played = table.run(&format!("{PLAY} --auto"));
    assert!(played.contains("Fighter uses Action Surge") && played.contains("Shadow 1"), "{played}");
}

#[test]
fn an_attack_walks_into_reach_and_is_undone_as_one() {
    let table = Table::with_campaign("fighter 5");
    let offer = play_until(&table, ", then attack ");
    let foe = offer.split(", then attack ").nth(1).unwrap().split(" with ").next().unwrap();
    let said = replies(&table, &["look", &format!("attack {foe} with longs"), "undo"]);
    let question = |reply: &str| reply[reply.find("Fighter's turn").unwrap()..].to_owned();
    assert!(said[1].contains("Fighter moves to") && said[1].contains("with Longsword"), "{said:#?}");
    assert_eq!(question(&said[2]), question(&said[0]));
}

#[test]
fn a_spell_takes_shortened_names_several_targets_and_a_slot() {
    let table = Table::with_campaign("cleric 3, fighter 3");
    play_until(&table, "Cleric's turn");
    let said = replies(&table, &["cast bless fi slot 5", "C BLE cle, fig slot 2"]);
    assert!(said[0].contains("fix: use slot 1 or 2"), "{said:#?}");
    assert!(said[1].contains("casts Bless on Cleric and Fighter. [level-2 slot]"), "{said:#?}");
}

#[test]
fn real_dice_are_asked_for_and_checked() {
    let said = replies(&Table::with_campaign("fighter 1"), &["dice", "search", "", "21", "17"]);
    assert!(said[1].contains("Fighter's Perception check: roll 1d20"), "{said:#?}");
    assert!(said[2].contains("Not done") && said[3].contains("from 1 to 20"), "{said:#?}");
    assert!(said[4].contains("d20 17+"), "{said:#?}");
}

#[test]
fn the_autopilot_stops_at_the_floors_asked_for_and_prints_only_events() {
    let table = Table::with_campaign("fighter 5, cleric 5, rogue 5, wizard 5");
    let events =
        events(&table.run("play --campaign home --auto --floors 2 --table '1 kobold' --rooms 2 --seed 1 --json"));
    assert!(events.iter().all(|event| event["event"].is_string()));
    assert_eq!(events.iter().filter(|event| event["event"] == "floor_cleared").count(), 2);
}

#[test]
fn events_carry_control_characters_only_as_escapes() {
    let table = Table::with_campaign(PARTY);
    table.write("crypt.json", &CRYPT.replace(r#""id": "door""#, r#""id": "door", "description": "a\u009b2Jb""#));
    let shown = table.run(&format!("{PLAY} --auto --json"));
    assert!(shown.contains(r"a\u009b2Jb") && !shown.contains('\u{9b}'), "{shown}");
}

#[test]
fn the_demo_plays_to_its_end_the_same_way_for_a_seed_and_saves_nothing() {
    let table = Table::new();
    let shown = table.run("demo --seed 1");
    assert!(shown.contains("The dungeon is cleared.") && shown.contains("Fi Fighter"), "{shown}");
    assert_eq!(table.run("demo --seed 1"), shown);
    assert_eq!(events(&table.run("demo --seed 1 --json"))[0]["event"], "floor_entered");
    assert!(!table.path("undercroft.db").exists());
}

#[test]
fn a_level_is_chosen_and_spells_are_prepared_by_menu() {
    let table = Table::with_campaign("fighter 3, cleric 3");
    replies(&table, &["town"]);
    let earn = "UPDATE game_parts SET state = json_set(state, '$.members[0].xp', 2700) WHERE kind = 'progress'";
    table.database().execute(earn, []).unwrap();

    // The second question, Strength off, Wisdom on, done, and gain the level.
    let shown =
        replies(&table, &["descend", "town", "level", "3", "2", "6", "1", "1", "prepare", "2", "sheet fighter"]);

    assert!(shown[1].contains("Fighter is ready for level 4"), "{}", shown[1]);
    assert!(shown[6].contains("Wisdom") && shown[7].contains("Fighter reaches level 4!"), "{shown:#?}");
    assert!(shown[9].contains("[ ] Sanctuary") && shown[10].contains("Level 4"), "{shown:#?}");
}

#[test]
fn a_ware_is_bought_given_and_sold_by_name() {
    let table = Table::with_campaign("fighter 5, cleric 5");

    let shown = replies(&table, &["town", "wares", "buy greater healing fi", "give greater cleric", "sell greater"]);

    assert!(shown[1].contains("Potion of Greater Healing... [200 gp; Heals 4d4+4.]"), "{}", shown[1]);
    assert!(shown[2].contains("Fighter buys the Potion of Greater Healing for 200 gp"), "{}", shown[2]);
    assert!(shown[3].contains("Cleric takes the") && shown[4].contains("sells for 100 gp"), "{shown:#?}");
}

#[test]
fn the_coach_lists_choices_with_their_odds_and_a_number_takes_one() {
    let table = Table::with_campaign(PARTY);
    assert!(replies(&table, &["coach"])[0].contains("Not done: no player's hero has a choice"));
    play_until(&table, "'s turn");

    let shown = replies(&table, &["coach", "1", "undo"]);

    assert!(shown[0].contains("played to the end") && shown[0].contains(". Wins "), "{}", shown[0]);
    assert!(!shown[1].contains("Not done") && shown[2].contains("Undone."), "{shown:?}");
}

const TOLL_HOUSE: &str = "play --campaign home --dungeon 'old toll house' --seed 1";

#[test]
fn no_to_a_further_question_goes_back_and_leaves_the_turn_alone() {
    let table = Table::with_campaign(PARTY);
    play_until(&table, "Wizard's turn");
    let said = replies(&table, &["find bolt", "no"]);
    assert!(said[0].contains("Go back") && said[1].contains("Wizard's turn"), "{said:#?}");
}

#[test]
fn enter_plays_on_against_foes_that_cannot_be_seen_and_never_aims_at_them() {
    let table = Table::with_campaign("wizard 7, sorcerer 7, fighter 7");
    table.write(
        "crypt.json",
        r#"{"name": "Haunt", "rooms": [{"id": 1, "exits": [2]},
            {"id": 2, "encounter_slot": {"difficulty": "easy", "pinned": ["invisible stalker"], "exact": true}}]}"#,
    );
    let shown = typing(&table, "\n".repeat(150));
    assert!(shown.contains("The fight is ") && !shown.contains("on no foe in sight"), "{shown}");
}

#[test]
fn a_cleared_dungeon_says_that_enter_quits() {
    let table = Table::with_campaign(PARTY);
    table.run(&format!("{PLAY} --auto"));
    assert!(typing(&table, "").contains("Enter or 1  Quit"));
}

#[test]
fn a_run_of_the_autopilot_leaves_neither_its_grade_nor_its_seats_behind() {
    let table = Table::with_campaign(PARTY);
    table.run(TOLL_HOUSE);
    table.run(&format!("{TOLL_HOUSE} --auto --grade new"));
    let saved = table.sql::<String>("SELECT state FROM game_parts WHERE kind = 'progress' AND until IS NULL");
    let progress: Value = serde_json::from_str(&saved[0]).unwrap();
    assert_eq!((&progress["grade"], &progress["members"][3]["seat"]), (&Value::Null, &"player".into()));
}

#[test]
fn a_game_that_has_moved_on_elsewhere_is_taken_up_where_it_now_is() {
    use std::io::{BufRead, BufReader, Read};
    let table = Table::with_campaign(PARTY);
    let mut first = table.command(PLAY).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut shown, mut rest) = (BufReader::new(first.stdout.take().unwrap()), String::new());
    shown.by_ref().lines().find(|line| line.as_ref().unwrap().contains("Enter or 1")).unwrap().unwrap();
    typing(&table, "sneak\n");

    first.stdin.take().unwrap().write_all(b"search\nsearch\n").unwrap();

    shown.read_to_string(&mut rest).unwrap();
    assert!(first.wait().unwrap().success());
    assert!(rest.contains("moved on from somewhere else") && rest.contains("Perception check"), "{rest}");
}
