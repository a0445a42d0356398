//! What the party has not seen is in no answer, not even the host's.

use std::fs;

use combat::{Square, Terrain};
use serde_json::{Value, json};
use undercroft::service::{Seed, Service};

use crate::PARTY;
use crate::client::{Person, Server};

pub const BLUEPRINT: &str = r#"{"name": "The Long Stair", "rooms": [
  {"id": "porch", "exits": ["guard"]},
  {"id": "guard", "name": "Guard post", "exits": ["gallery"],
   "encounter_slot": {"difficulty": "easy", "pinned": ["3 kobolds"], "tags": ["kobold"]}},
  {"id": "gallery", "name": "Quince gallery", "exits": ["zenith"], "traps": [{"name": "flame jet"}]},
  {"id": "zenith", "name": "Xebec sanctum", "description": "Marzipan covers the walls.",
   "encounter_slot": {"difficulty": "hard", "pinned": ["griffon"]}}]}"#;
pub const UNSEEN: [&str; 6] = ["quince", "flame jet", "zenith", "xebec", "marzipan", "griffon"];

pub fn with_a_locked_dungeon() -> Server {
    let server = Server::in_town(&["--lan"]);
    fs::write(server.folder.path().join("stair.json"), BLUEPRINT).unwrap();
    server.run(&["dungeon", "enter", "stair.json", "--campaign", "home", "--seed", "1"]);
    server
}

/// Every answer that can be had about the table as it stands, in lower case.
pub fn everything(person: &Person) -> String {
    let pages = ["screen", "log", "/play/1", "/play/1?view=map", "/play/1/sheet/0"].map(|path| person.get(path).text);
    let streams = ["events", "/play/1/stream"].map(|path| person.follow(path).next_text().unwrap().1);
    (pages.concat() + &streams.concat()).to_lowercase()
}

#[test]
fn rooms_monsters_and_traps_beyond_the_first_fight_are_in_no_answer() {
    let server = with_a_locked_dungeon();
    let (host, guest) = (server.host(), server.guest());
    let mut told = host.order(json!({ "order": "go_down", "dungeon": "The Long Stair" })).text;

    while !host.get("log").text.contains("XP") {
        told += &(everything(&guest) + &everything(&host) + &host.auto().ok().to_string());
    }

    told = (told + &everything(&guest) + &host.page("/")).to_lowercase();
    assert!(told.contains("kobold 1") && told.contains("guard post"));
    for secret in UNSEEN {
        let context = told.find(secret).and_then(|at| told.get(at.saturating_sub(200)..at + secret.len()));
        assert!(!told.contains(secret), "{secret}: {context:?}");
    }
    assert_eq!(guest.get("monsters/Griffon").refused(404), guest.get("monsters/Nobody").refused(404));
    assert_eq!(guest.get("/play/1/monster/Griffon").status, 404);
}

#[test]
fn the_dungeons_that_the_host_has_prepared_are_not_named_to_a_guest() {
    let server = with_a_locked_dungeon();
    let (host, guest) = (server.host(), server.guest());
    let choose = |dungeon| guest.order(json!({ "order": "go_down", "dungeon": dungeon }));

    assert!(everything(&host).contains("the long stair"));
    assert!(!everything(&guest).contains("the long stair"));
    assert_eq!(choose("The Long Stair").refused(403), choose("Nowhere").refused(403));
    choose("The Old Toll House").ok();
}

#[test]
fn on_arrival_a_secret_door_is_rock_and_a_trap_out_of_sight_is_nothing() {
    let server = Server::empty(&[]);
    let (host, service) = (server.host(), Service::open(server.folder.path()).unwrap());
    let (mut doors, mut traps) = (0, 0);
    for seed in 1..=8 {
        let campaign = host.post("/api/campaigns", json!({ "party": PARTY, "seed": seed })).ok();
        let table = format!("/api/campaigns/{}", campaign["id"]);
        let request = json!({ "id": "down", "revision": 1, "order": { "order": "go_down" } });
        if host.post(&format!("{table}/orders"), request).ok().to_string().contains("secret door") {
            continue;
        }
        let map = &host.get(&format!("{table}/screen")).ok()["screen"]["map"];
        let shown = |at: Square| map["grid"][at.y as usize].as_str().unwrap().chars().nth(at.x as usize).unwrap();
        let preview = |at: Square| -> Value { host.get(&format!("{table}/preview?x={}&y={}", at.x, at.y)).ok() };
        let session = service.resume(campaign["name"].as_str().unwrap(), Seed::Given(seed)).unwrap();
        let floor = &session.game().level().unwrap().floor;
        let squares = || floor.map.bounds().squares();
        // Pointing at a secret must tell no more than pointing at plain rock that is drawn the same.
        let like_rock = |at: Square| {
            let rock = squares().find(|&rock| floor.map.get(rock) == Terrain::Rock && shown(rock) == shown(at));
            assert_eq!(preview(at), preview(rock.unwrap()));
        };

        for door in squares().filter(|&square| floor.map.get(square) == Terrain::SecretDoor) {
            like_rock(door);
            doors += 1;
        }
        for trap in floor.traps.iter().filter(|trap| shown(trap.square) == ' ') {
            like_rock(trap.square);
            assert!(map["traps"].as_array().unwrap().iter().all(|known| known["at"] != json!(trap.square)));
            traps += 1;
        }
    }
    assert!(doors > 0 && traps > 0, "{doors} doors and {traps} traps were tried");
}
