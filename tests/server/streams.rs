//! Screens that follow the game.

use serde_json::{Value, json};

use crate::client::Server;

fn regions(update: &Value) -> Vec<&String> {
    update["regions"].as_object().unwrap().keys().collect()
}

#[test]
fn a_page_is_sent_everything_at_first_and_then_only_what_changes() {
    let server = Server::in_a_fight(&[]);
    let host = server.host();
    let mut stream = host.follow("/play/1/stream");

    let (first, page) = (stream.next(), host.page("/play/1"));
    assert_eq!(first["reset_log"], true);
    assert!(regions(&first).iter().all(|id| page.contains(&format!("id=\"{id}\""))));

    let said = host.say(0, "Stand fast.").ok();
    let second = stream.next();
    assert_eq!((&second["revision"], &second["reset_log"]), (&said["revision"], &json!(false)));
    assert!(regions(&second).len() < regions(&first).len());
    let log = second["log"].as_str().unwrap();
    assert!(log.contains("Stand fast.") && !log.contains(first["log"].as_str().unwrap()));

    host.auto().ok();
    assert!(!regions(&stream.next()).is_empty());
}

#[test]
fn an_undo_writes_the_log_afresh() {
    let server = Server::in_town(&[]);
    let host = server.host();
    host.say(0, "This stays.").ok();
    host.say(0, "This goes.").ok();
    let mut stream = host.follow("/play/1/stream");
    stream.next();

    host.undo().ok();

    let update = stream.next();
    let log = update["log"].as_str().unwrap();
    assert!(update["reset_log"] == true && log.contains("This stays.") && !log.contains("This goes."));
}

#[test]
fn a_view_that_was_open_while_a_fight_was_taken_back_matches_a_fresh_one() {
    let server = Server::in_a_fight(&[]);
    let host = server.host();
    let mut stream = host.follow("/play/1/stream");
    let mut shown = serde_json::Map::new();
    let mut catch_up = || shown.extend(stream.next()["regions"].as_object().unwrap().clone());
    catch_up();

    host.auto().ok();
    catch_up();
    host.undo().ok();
    catch_up();

    assert_eq!(Value::Object(shown), host.follow("/play/1/stream").next()["regions"]);
}

#[test]
fn a_connection_that_is_resumed_is_sent_everything_that_it_missed() {
    let server = Server::in_town(&[]);
    let host = server.host();
    let (id, first) = host.follow("/play/1/stream").next_text().unwrap();
    host.say(0, "While you slept.").ok();

    let (later_id, resumed) = host.with("last-event-id", &id).follow("/play/1/stream").next_text().unwrap();

    let [first, resumed] = [first, resumed].map(|data| serde_json::from_str::<Value>(&data).unwrap());
    assert!(later_id.parse::<u64>().unwrap() > id.parse().unwrap());
    assert_eq!(regions(&resumed), regions(&first));
    assert!(resumed["reset_log"] == true && resumed["log"].as_str().unwrap().contains("While you slept."));
}

#[test]
fn screens_follow_a_game_that_the_command_line_moves_on() {
    let server = Server::in_town(&[]);
    let host = server.host();
    let mut events = host.follow("events");
    let before = events.next();
    assert_eq!(before, host.sight());
    host.claim(3, true).ok();
    events.next();

    server.run(&["campaign", "party", "home", "--party", "fighter 5, cleric 5"]);

    let after = events.next();
    assert_eq!(after["screen"]["heroes"][0]["level"], 5);
    assert_eq!(after["seats"], json!(["unclaimed", "unclaimed"]));
    host.order_at(&before["revision"], json!({ "order": "go_down" })).refused(409);
    host.go_down().ok();
}

#[test]
fn one_player_can_have_sixteen_streams_and_cannot_use_up_anothers() {
    let server = Server::in_town(&["--lan"]);
    let guest = server.guest();

    let _open = [(); 16].map(|()| guest.follow("events"));

    assert!(guest.get("events").refused(429).contains("16"));
    server.host().follow("events").next();
}

#[test]
fn a_closed_stream_frees_its_place() {
    let server = Server::in_town(&[]);
    for _ in 0..40 {
        server.host().follow("events").next();
    }
}
