//! A host and guests at one table.

use serde_json::json;

use crate::PARTY;
use crate::client::{Server, join_path};

#[test]
fn an_invitation_gives_a_cookie_that_scripts_and_other_sites_cannot_use() {
    let server = Server::in_town(&["--lan"]);
    let invite = server.host().page("/play/1/invite");
    assert!(invite.contains("<svg"));

    let reply = server.host().get(join_path(&invite));

    assert_eq!((reply.status, reply.header("location")), (303, "/play/1"));
    let cookie = reply.header("set-cookie");
    assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Lax"), "{cookie}");
}

#[test]
fn a_wrong_token_or_a_server_without_lan_seats_nobody() {
    let (shared, alone) = (Server::in_town(&["--lan"]), Server::in_town(&[]));
    let right = join_path(shared.invitation.as_ref().unwrap());

    for path in ["/join", "/join?token=", &right[..right.len() - 1], &format!("{right}0")] {
        let reply = shared.host().get(path);
        assert!(reply.status == 403 && !reply.headers.contains_key("set-cookie"), "{path}");
    }
    assert_eq!(alone.host().get(right).status, 403);
    assert!(alone.host().get("/play/1/invite").text.contains("--lan"));
}

#[test]
fn a_guest_moves_only_their_own_heroes_and_the_host_moves_any() {
    let server = Server::in_a_fight(&["--lan"]);
    let (host, first, second) = (server.host(), server.guest(), server.guest());
    let hero = host.deciding();

    first.auto().refused(403);
    first.claim(hero, true).ok();
    second.claim((hero + 1) % 4, true).ok();

    second.auto().refused(403);
    second.say(hero, "I yield!").refused(403);
    second.order(json!({ "order": "seat", "hero": hero, "seat": "autopilot" })).refused(403);
    second.order(json!({ "order": "improvise", "hero": hero, "name": "Trip", "cost": "free" })).refused(403);
    host.say(hero, "Onward.").ok();
    first.auto().ok();
}

#[test]
fn a_claim_holds_against_other_guests_but_not_the_host_and_every_screen_is_told() {
    let server = Server::in_town(&["--lan"]);
    let (host, first, second) = (server.host(), server.guest(), server.guest());
    let mut watching = second.follow("events");
    watching.next();

    assert_eq!(first.claim(1, true).ok()["seats"], json!(["unclaimed", "mine", "unclaimed", "unclaimed"]));
    assert_eq!(watching.next()["seats"][1], "theirs");
    second.claim(1, true).refused(403);
    second.claim(1, false).refused(403);

    host.claim(1, false).ok();
    assert_eq!(watching.next()["seats"][1], "unclaimed");
    second.claim(1, true).ok();
}

#[test]
fn anyone_may_lead_between_fights() {
    let server = Server::in_town(&["--lan"]);
    server.guest().go_down().ok();
    assert_eq!(server.host().sight()["screen"]["phase"], "exploring");
    server.guest().auto().ok();
}

#[test]
fn a_guest_undoes_only_their_own_last_move_and_the_host_any() {
    let server = Server::in_town(&["--lan"]);
    let (host, first, second) = (server.host(), server.guest(), server.guest());
    first.go_down().ok();
    second.auto().ok();

    assert_eq!([&host, &first, &second].map(|it| it.sight()["may_undo"] == true), [true, false, true]);
    first.undo().refused(403);
    second.undo().ok();
    second.undo().refused(403);
    host.undo().ok();

    assert_eq!(host.sight()["screen"]["phase"], "town");
}

#[test]
fn two_players_can_use_the_same_request_id() {
    let server = Server::in_town(&["--lan"]);
    for (hero, guest) in [server.guest(), server.guest()].iter().enumerate() {
        guest.claim(hero, true).ok();
        let order = json!({ "order": "say", "hero": hero, "text": format!("Number {hero}.") });
        let answer = guest.post("orders", json!({ "id": "1", "revision": 0, "order": order }));
        assert!(answer.text.contains(&format!("Number {hero}.")), "{}", answer.text);
    }
}

#[test]
fn a_guest_who_scans_the_code_again_keeps_their_hero() {
    let server = Server::in_town(&["--lan"]);
    let guest = server.guest();
    guest.claim(0, true).ok();

    assert_eq!(guest.joining(&server.host().page("/play/1/invite")).sight()["seats"][0], "mine");
}

#[test]
fn a_guest_reaches_one_table_and_nothing_of_the_hosts() {
    // The rules, and what is the learner's own.
    const OPEN_TO_GUESTS: [&str; 4] = ["/api/glossary", "/api/learner", "/api/learner/notes", "/api/learner/progress"];
    let server = Server::in_town(&["--lan"]);
    let (host, guest) = (server.host(), server.guest());
    host.post("/api/campaigns", json!({ "party": PARTY })).ok();

    // Every route of the document is tried, so that a new one cannot be left open.
    for (path, methods) in host.get("/api/openapi.json").ok()["paths"].as_object().unwrap() {
        let path = path.replace("{id}", "2").replace("{kind}", "kobold").replace("{name}", "kobold");
        for method in methods.as_object().unwrap().keys() {
            let send = || guest.with_method(&method.to_uppercase(), &path, json!({}));
            let reply = if method == "get" { guest.get(&path) } else { send() };
            let is_refused = reply.status == 403;
            assert_eq!(is_refused, !OPEN_TO_GUESTS.contains(&path.as_str()), "{method} {path}: {}", reply.status);
        }
    }
    for path in ["/play/1/invite", "/play/2", "/play/2/stream", "/play/2/sheet/0", "/play/2/monster/kobold", "/play/9"]
    {
        assert_eq!(guest.get(path).status, 403, "{path}");
    }
    assert_eq!(guest.send("/campaigns", "application/x-www-form-urlencoded", "party=rogue+1").status, 403);
    assert_eq!(guest.get("/").header("location"), "/play/1");
    assert!(!guest.page("/play/1").contains("token="));
}

#[test]
fn a_tables_own_invitation_leads_there_wherever_the_host_has_gone() {
    let server = Server::in_town(&["--lan"]);
    let host = server.host();
    let invite = host.page("/play/1/invite");
    host.post("/api/campaigns", json!({ "party": PARTY })).ok();
    let printed = join_path(server.invitation.as_ref().unwrap());

    assert_eq!(host.get(join_path(&invite)).header("location"), "/play/1");
    assert_eq!(host.get(printed).header("location"), "/play/2");
}

#[test]
fn a_table_takes_thirty_two_guests() {
    let server = Server::in_town(&["--lan"]);
    let path = join_path(server.invitation.as_ref().unwrap());
    let statuses = [(); 33].map(|()| server.host().get(path).status);
    assert_eq!((&statuses[..32], statuses[32]), (&[303; 32][..], 429));
}

#[test]
fn a_guest_sees_only_their_own_heroes_healing_and_cannot_harm_another_hero() {
    let server = Server::in_town(&["--lan"]);
    let (host, guest) = (server.host(), server.guest());
    host.go_down().ok();
    guest.claim(0, true).ok();
    let prod =
        |target: u8| json!({ "order": "improvise", "hero": 0, "name": "Prod", "damage": "1", "targets": [target] });

    guest.order(prod(1)).refused(403);
    guest.order(prod(0)).ok();

    let shows = |page: String| ["Fighter: Second Wind", "Cleric: Cure Wounds"].map(|label| page.contains(label));
    assert_eq!((shows(host.page("/play/1")), shows(guest.page("/play/1"))), ([true, true], [true, false]));
}

#[test]
fn a_guest_prepares_spells_for_their_own_hero_alone() {
    let server = Server::in_town(&["--lan"]);
    let guest = server.guest();
    let asked = guest.post("/api/campaigns/1/heroes/1/prepare", json!({})).ok();
    let prepare = json!({ "order": "prepare", "hero": 1, "answers": { asked["questions"][0]["name"].as_str().unwrap(): ["Sanctuary"] } });

    guest.order(prepare.clone()).refused(403);
    guest.claim(1, true).ok();
    guest.order(prepare).ok();

    assert!(guest.page("/play/1/sheet/1").contains("Sanctuary"));
}

#[test]
fn players_keep_their_heroes_when_the_party_changes_its_order() {
    let server = Server::in_town(&["--lan"]);
    let guest = server.guest();
    guest.claim(0, true).ok();

    server.run(&["campaign", "party", "home", "--party", "cleric 3, fighter 3, rogue 3, wizard 3"]);

    assert_eq!(guest.sight()["seats"], json!(["unclaimed", "mine", "unclaimed", "unclaimed"]));
}

#[test]
fn deleting_a_campaign_sends_its_guests_home() {
    let server = Server::in_town(&["--lan"]);
    let (host, invite) = (server.host(), server.host().page("/play/1/invite"));
    let guest = host.with("host", "192.0.2.7").joining(&invite);
    let mut stream = guest.follow("events");
    stream.next();

    let undo = host.delete("/api/campaigns/1").ok()["undo"].clone();
    host.post(undo.as_str().unwrap(), json!({})).ok();

    assert_eq!(stream.next_text(), None);
    guest.get("screen").refused(403);
    assert_eq!(host.get(join_path(&invite)).status, 403);
}
