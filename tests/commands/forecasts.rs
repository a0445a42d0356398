use serde_json::{Value, json};

use crate::table::{CRYPT, Table};

const PAIR: &str = "fighter 3, cleric 3";

#[test]
fn a_fight_is_built_by_forecast_unless_the_flag_or_the_campaign_says_budget() {
    let (table, build) = (Table::new(), "encounter build --party home --difficulty hard --seed 1");
    table.run(&format!("campaign new home --party '{PAIR}'"));

    let (by_forecast, by_budget) = (table.json(build), table.json(&format!("{build} --method budget")));

    assert_eq!((&by_forecast["fits"], &by_forecast["rating"]["forecast"]), (&json!(true), &json!("hard")));
    assert_eq!(by_forecast["target"], by_budget["target"]);
    assert!(by_forecast["rescaled_target"].is_object() && by_budget["rescaled_target"].is_null());
    assert_eq!(table.json("campaign set home --method Budget")["method"], "budget");
    assert_eq!(table.json(build), by_budget);
}

#[test]
fn the_grade_is_the_flags_or_else_the_campaigns_or_else_practised() {
    let table = Table::with_campaign(PAIR);
    let grade =
        |flags: &str| table.json(&format!("simulate --party home --monsters orc --fights 1 {flags}"))["grade"].clone();
    assert_eq!(grade(""), "practised");

    table.run("campaign set home --grade new");

    assert_eq!([grade(""), grade("--grade Expert")], ["new", "expert"]);
    assert_eq!(table.json("campaign show home")["method"], "budget");
}

#[test]
fn the_page_shows_both_targets_and_says_once_whom_a_forecast_describes() {
    let page = Table::new().run("encounter build --party 'fighter 2' --difficulty medium --seed 1");
    assert!(page.contains("which the fights rescaled to"), "{page}");
    assert_eq!(page.matches("describes our").count(), 1);
}

#[test]
fn a_blueprints_rooms_cost_what_their_slots_ask_and_their_fights_can_be_played_again() {
    let table = Table::new();
    table.write("crypt.json", CRYPT);
    table.run(&format!("campaign new home --party '{PAIR}'"));

    let locked = table.json("dungeon enter crypt.json --campaign home --seed 1");

    let [niches, tomb] = [1, 2].map(|room| &locked["rooms"][room]["encounter"]);
    assert_eq!([&niches["rating"]["forecast"], &tomb["rating"]["forecast"]], ["easy", "medium"]);
    let again = "simulate --party home --dungeon 'wet crypt' --fights 400 --seed 1 --room";
    assert_eq!(table.json(&format!("{again} tomb"))["heroes"], tomb["forecast"]["heroes"]);
    assert!(table.refusal(&format!("{again} door")).contains("no monsters"));

    let rerolled = table.json("dungeon reroll 'wet crypt' --room tomb --campaign home --seed 2");
    let new = &rerolled["rooms"][2]["encounter"];
    assert!(new["monsters"] != tomb["monsters"] && new["rescaled_target"].is_object());
}

#[test]
fn the_costliest_fight_is_replayed_with_its_log() {
    let (table, fight) = (Table::new(), format!("simulate --party '{PAIR}' --monsters '3 orcs' --seed 4"));
    let spread = &table.json(&format!("{fight} --fights 9"))["spread"];
    let replay = format!("{fight} --replay {}", spread["costliest_fight"]);

    let replayed = table.json(&replay);

    // Of nine fights, the 90th percentile is the highest.
    assert_eq!(replayed["cost"], spread["cost_p90"]);
    assert!(replayed["events"].as_array().unwrap().iter().any(|event| event["event"] == "attack"));
    assert!(table.run(&replay).contains("with Greataxe"));
}

#[test]
fn a_campaigns_party_can_start_as_its_game_has_left_it() {
    let (table, rate) = (Table::new(), "encounter rate --party home --monsters 'ogre, 2 orcs' --seed 1");
    table.database().execute_batch(include_str!("../formats/1.sql")).unwrap();
    let drops = |flags: &str| table.json(&format!("{rate} {flags}"))["forecast"]["heroes"][0]["down_rate"].as_f64();

    // The fighter has 14 of 28 hit points.
    assert!(drops("--current") > drops(""));
}

#[test]
fn a_campaign_of_format_1_keeps_its_method_and_its_forecasts() {
    let table = Table::new();
    table.database().execute_batch(include_str!("../formats/1.sql")).unwrap();

    let forecast = &table.json("dungeon list --campaign home")[0]["rooms"][1]["encounter"]["forecast"];

    assert_eq!((&forecast["cost"], &forecast["spread"]), (&json!(0.1826), &Value::Null));
    assert_eq!(table.json("campaign show home")["method"], "budget");
}
