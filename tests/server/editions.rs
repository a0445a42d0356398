//! The API follows a campaign's edition.

use serde_json::json;

use crate::client::Server;

#[test]
fn a_campaigns_heroes_monsters_and_homebrew_are_of_its_edition() {
    let server = Server::empty(&[]);
    let host = server.host();
    let campaign = host.post("/api/campaigns", json!({ "party": "fighter 3", "ruleset": "2024" })).ok();
    assert_eq!(campaign["party_profile"]["ruleset"], "D&D 5e 2024");
    let within = format!("campaign={}", campaign["id"]);

    assert_eq!(host.get(&format!("/api/monsters/zombie?{within}")).ok()["hp"], 15);
    assert_eq!(host.get("/api/monsters/zombie").ok()["hp"], 22);
    assert_eq!(host.get(&format!("/api/monsters?q=goblin+boss&{within}")).ok()[0]["name"], "Goblin Boss");
    let themes = host.get("/api/themes?ruleset=2024").ok().to_string();
    assert!(themes.contains("Kobold Warrior") && !themes.contains("Drow"));

    let copy = json!({ "based_on": "Orc (2014)", "changes": { "set": { "name": "Raider" } } });
    assert_eq!(host.post(&format!("/api/monsters?{within}"), copy).ok()["ruleset"], "D&D 5e 2024");
    assert_eq!(host.get("/api/monsters/raider").status, 404);
    assert_eq!(host.get("/api/monsters/raider%202024").ok()["name"], "Raider (2024)");
    host.delete("/api/monsters/raider?ruleset=2024").ok();
    assert_eq!(host.get(&format!("/api/monsters/raider?{within}")).status, 404);
}

#[test]
fn a_blueprint_made_from_a_dungeon_is_of_its_campaigns_edition() {
    let server = Server::empty(&[]);
    let host = server.host();
    let campaign = host.post("/api/campaigns", json!({ "party": "fighter 3", "ruleset": "2024" })).ok();
    let asked = json!({ "table": "1 zombie", "rooms": 1, "seed": 1 });
    let dungeon = host.post(&format!("/api/campaigns/{}/dungeons", campaign["id"]), asked).ok();

    let made = host.post("/api/blueprints", json!({ "dungeon": dungeon["id"] })).ok();

    assert_eq!(made["blueprint"]["ruleset"], "D&D 5e 2024");
}
