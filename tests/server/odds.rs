//! The odds of the floor ahead.

use serde_json::json;

use crate::client::Server;
use crate::soak::HeavyForecast;

#[test]
fn the_odds_of_a_delve_are_given_without_going_down_or_naming_a_room() {
    let server = Server::in_town(&[]);
    let host = server.host();
    let before = host.sight();

    let odds = host.get("/api/campaigns/1/odds?table=1%20rat&rooms=1").ok();

    assert_eq!((&odds["clear_rate"], &odds["wipe_rate"], &odds["harshness"]), (&json!(1.0), &json!(0.0), &json!(null)));
    assert!(odds.get("rooms").is_none());
    assert_eq!(host.sight(), before);
    assert!(host.page("/play/1/odds?table=1%20gobiln").contains("No monster is called"));
}

#[test]
fn a_player_can_ask_for_gentler_floors_and_stay_in_town() {
    let server = Server::in_town(&[]);
    let host = server.host();

    host.order(json!({"order": "harshness", "harshness": "Gentler"})).ok();

    let screen = &host.sight()["screen"];
    assert_eq!((&screen["harshness"], &screen["phase"]), (&json!("gentler"), &json!("town")));
}

#[test]
fn odds_do_not_wait_for_the_hosts_forecast_which_ends_when_its_asker_goes() {
    let server = Server::in_town(&[]);
    let host = server.host();
    let forecast = HeavyForecast::ask(&host);

    host.get("odds?table=1%20kobold&rooms=1").ok();

    forecast.call_off(&host);
}
