//! A guest who brings a character from their own device.

use serde_json::{Value, json};

use crate::client::{Person, Reply, Server};
use crate::{column, database, with_no_room_in};

const MIREL: &str = include_str!("../../crates/formats/tests/import/mirel/foundry.json");

impl Person {
    fn bring(&self, file: &str) -> Reply {
        self.send("newcomers", "application/json", file)
    }
}

#[test]
fn a_guest_brings_a_hero_and_spends_a_counter_that_the_srd_lacks() {
    let server = Server::in_town(&["--lan"]);
    let guest = server.guest();
    let find =
        |list: &Value, key: &str, name: &str| list.as_array().unwrap().iter().find(|it| it[key] == name).cloned();
    let embers = || find(&guest.sight()["screen"]["heroes"][4]["supplies"], "name", "Warding Ember").unwrap();

    assert_eq!(guest.bring(MIREL).ok()["hero"], 4);
    assert_eq!((&guest.sight()["seats"][4], &embers()["left"]), (&json!("mine"), &json!(3)));
    assert!(guest.page("/play/1/sheet/4").contains("A spark leaps"));

    guest.go_down().ok();
    let button = find(&guest.sight()["screen"]["offers"], "label", "Mirel: Warding Ember").unwrap();
    guest.order(json!({ "order": "take", "offer": button["id"] })).ok();
    assert_eq!(embers()["left"], 2);

    // Bringing the file again is no rest.
    assert_eq!(guest.bring(MIREL).ok()["character"]["updated"], true);
    assert_eq!(embers()["left"], 2);
}

#[test]
fn a_guest_replaces_neither_anothers_hero_nor_one_that_the_host_made() {
    let server = Server::in_town(&["--lan"]);
    let (first, second) = (server.guest(), server.guest());
    first.bring(MIREL).ok();

    assert!(second.bring(MIREL).refused(403).contains("rename"));
    second.bring(&MIREL.replace("Mirel", "Cleric")).refused(403);

    assert_eq!(server.host().sight()["screen"]["heroes"].as_array().unwrap().len(), 5);
}

#[test]
fn a_file_of_several_characters_needs_a_name_and_one_of_none_is_refused() {
    let server = Server::in_town(&["--lan"]);
    let (guest, both) = (server.guest(), format!("[{MIREL}, {}]", MIREL.replace("Mirel", "Oda")));

    assert!(guest.bring(&both).refused(422).contains("Mirel, Oda"));
    assert!(guest.bring("{}").refused(422).contains("no character"));
    assert_eq!(guest.send("newcomers?name=oda", "application/json", &both).ok()["character"]["name"], "Oda");
}

#[test]
fn nobody_joins_in_the_middle_of_a_fight() {
    let server = Server::in_a_fight(&["--lan"]);
    assert!(server.guest().bring(MIREL).refused(422).contains("fight"));
    assert_eq!(server.host().sight()["screen"]["heroes"].as_array().unwrap().len(), 4);
}

#[test]
fn a_guests_hero_keeps_their_own_edition_in_a_campaign_of_either() {
    for (campaign, own, edition) in [("2014", "2024", "D&D 5e 2024"), ("2024", "2014", "D&D 5e")] {
        let (server, mut sheet) = (Server::empty(&["--lan"]), serde_json::from_str::<Value>(MIREL).unwrap());
        let party = json!({"heroes": "fighter 3", "ruleset": campaign});
        server.host().post("/api/campaigns", json!({"name": "home", "party": party})).ok();
        sheet["items"][1]["system"]["source"] = json!({"rules": own});

        server.guest().bring(&sheet.to_string()).ok();

        assert_eq!(server.host().get("/api/campaigns/1/party").ok()["heroes"][1]["spec"]["ruleset"], edition);
    }
}

#[test]
fn a_change_of_party_is_a_success_though_the_claims_cannot_be_stored_until_later() {
    let server = Server::in_town(&["--lan"]);
    let (host, guest) = (server.host(), server.guest());
    let claimed = || column::<String>(&database(&server.folder), "SELECT hero FROM claims ORDER BY hero");
    guest.claim(1, true).ok();

    with_no_room_in("claims", &server, || {
        guest.bring(MIREL).ok();
        assert_eq!(guest.sight()["seats"][4], "mine");
        assert_eq!(host.undo().ok()["revision"], host.sight()["revision"]);
        guest.bring(MIREL).ok();
    });
    assert_eq!(claimed(), ["Cleric"]);

    host.say(0, "Welcome.").ok();
    assert_eq!(claimed(), ["Cleric", "Mirel"]);
}
