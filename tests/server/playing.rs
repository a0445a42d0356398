//! Orders, undo and questions, from one player.

use std::thread;

use serde_json::json;

use crate::PARTY;
use crate::client::Server;

#[test]
fn an_order_sent_many_times_at_once_is_carried_out_once() {
    let server = Server::in_a_fight(&[]);
    let revision = server.host().sight()["revision"].as_u64().unwrap();
    let request = json!({ "id": "twice", "revision": revision, "order": { "order": "auto" } });

    let answers = thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(|| server.host().post("orders", request.clone()).ok()))
            .map(|it| it.join().unwrap())
    });

    assert!(answers.iter().all(|answer| *answer == answers[0]));
    assert_eq!(answers[0]["revision"], revision + 1);
    assert_eq!(server.host().sight()["revision"], revision + 1);
}

#[test]
fn an_order_against_an_old_revision_is_refused_unless_it_is_say_or_seat() {
    let server = Server::in_town(&[]);
    let host = server.host();
    let old = &host.sight()["revision"];
    host.go_down().ok();
    let now = host.sight();

    host.order_at(old, json!({ "order": "auto" })).refused(409);
    host.post("undo", json!({ "id": "late", "revision": old })).refused(409);
    assert_eq!(host.sight(), now);

    host.order_at(old, json!({ "order": "say", "hero": 0, "text": "Wait for me." })).ok();
    host.order_at(old, json!({ "order": "seat", "hero": 1, "seat": "autopilot" })).ok();
    assert!(host.get("log").text.contains("Wait for me."));
    assert_eq!(host.sight()["screen"]["heroes"][1]["seat"], "autopilot");
}

#[test]
fn undo_restores_the_screen_the_log_and_the_dice_and_sent_twice_steps_back_once() {
    let server = Server::in_a_fight(&[]);
    let host = server.host();
    let (screen, log) = (host.sight()["screen"].clone(), host.get("log").ok());
    let first = host.auto().ok();

    let request = json!({ "id": "back", "revision": first["revision"] });
    assert_eq!(host.post("undo", request.clone()).ok(), host.post("undo", request).ok());

    assert_eq!((&host.sight()["screen"], &host.get("log").ok()), (&screen, &log));
    assert_eq!(host.auto().ok()["log"], first["log"]);
}

#[test]
fn undo_takes_a_moves_lines_off_a_long_log() {
    let server = Server::in_a_fight(&[]);
    let host = server.host();
    while host.get("log").ok().as_array().unwrap().len() < 160 {
        host.auto().ok();
    }
    let log = host.get("log").ok();

    assert_ne!(host.auto().ok()["log"], json!([]));
    host.undo().ok();

    assert_eq!(host.get("log").ok(), log);
}

#[test]
fn a_new_game_has_nothing_to_undo() {
    let server = Server::in_town(&[]);
    assert_eq!(server.host().sight()["may_undo"], false);
    server.host().undo().refused(409);
}

#[test]
fn an_order_that_the_game_refuses_says_why_and_changes_nothing() {
    let server = Server::in_town(&[]);
    let host = server.host();
    let before = host.sight();

    assert!(host.order(json!({ "order": "go_down", "theme": "koblod" })).refused(422).contains("kobold"));
    host.order(json!({ "order": "take", "offer": "no such offer" })).refused(422);
    host.say(99, "Who am I?").refused(422);
    host.claim(99, true).refused(422);

    assert_eq!(host.sight(), before);
}

#[test]
fn sheets_stat_blocks_and_previews_are_there_for_what_is_on_the_map() {
    let server = Server::in_a_fight(&[]);
    let host = server.host();
    let screen = &host.sight()["screen"];
    let foe = screen["map"]["tokens"].as_array().unwrap().iter().find(|token| token["hero"].is_null()).unwrap();
    let kind = foe["kind"].as_str().unwrap();
    let (in_path, step) = (kind.replace(' ', "%20"), &screen["map"]["reachable"][0]);

    assert!(host.page("/play/1/sheet/3").contains("Magic Missile"));
    assert!(host.page(&format!("/play/1/monster/{in_path}")).contains(kind));
    assert_eq!(host.get(&format!("monsters/{in_path}")).ok()["hp"], foe["maximum"]);
    let preview = host.get(&format!("preview?x={}&y={}&offer=", step["x"], step["y"])).ok();
    assert_eq!(preview["order"], json!({ "order": "move", "to": step }));

    assert_eq!(host.get("/play/1/sheet/4").status, 404);
    for far in ["x=-32768&y=-32768", "x=32767&y=32767"] {
        assert!(host.get(&format!("preview?{far}")).ok()["order"].is_null());
    }
}

#[test]
fn a_table_that_was_closed_to_make_room_opens_again_with_its_claims() {
    let server = Server::in_town(&[]);
    let host = server.host();
    host.claim(2, true).ok();

    for _ in 0..6 {
        host.post("/api/campaigns", json!({ "party": PARTY })).ok();
    }

    assert_eq!(host.sight()["seats"][2], "mine");
    assert_eq!(host.get("/api/campaigns/2/screen").ok()["screen"]["phase"], "town");
    host.get("/api/campaigns/99/screen").refused(404);
}

#[test]
fn a_descent_that_is_refused_locks_no_dungeon() {
    let server = Server::in_a_fight(&[]);
    let host = server.host();

    host.order(json!({ "order": "go_down", "dungeon": "The Old Toll House" })).refused(422);
    let play = ["play", "--campaign", "home", "--dungeon", "The Old Toll House"];
    let refusal = crate::undercroft(&server.folder).args(play).output().unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("fight"), "{refusal:?}");

    assert_eq!(host.get("dungeons").ok(), json!([]));
}

#[test]
fn an_open_table_knows_a_monster_that_has_just_been_imported() {
    let server = Server::in_town(&[]);
    let (host, descent) = (server.host(), json!({ "order": "go_down", "table": "1 mire lurker", "rooms": 1 }));
    host.order(descent.clone()).refused(422);

    let file = json!({ "name": "mire.csv", "text": "name,hp,ac,dpr\nMire Lurker,30,13,8" });
    host.post("/api/imports", json!({ "files": [file] })).ok();

    host.order(descent).ok();
}
