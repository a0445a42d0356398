//! An evening that goes on after its server has been killed.

use serde_json::json;

use crate::client::{Person, Server, join_path};
use crate::database;

/// It has an address of its own, so that without its cookie it is a stranger and not the host.
fn phone(server: &Server, invitation: &str) -> Person {
    server.host().with("host", "192.0.2.7").joining(invitation)
}

#[test]
fn a_killed_server_starts_again_in_the_same_turn() {
    let server = Server::in_a_fight(&[]);
    for _ in 0..6 {
        server.host().auto().ok();
    }
    let before = (server.host().sight(), server.host().get("log").ok());

    let server = Server::start(server.kill(), &[]);

    assert_eq!((server.host().sight(), server.host().get("log").ok()), before);
}

#[test]
fn guests_keep_their_heroes_and_invitations_still_hold() {
    let server = Server::in_town(&["--lan"]);
    let (invite, printed) = (server.host().page("/play/1/invite"), server.invitation.clone().unwrap());
    let guest = phone(&server, &invite);
    guest.claim(2, true).ok();

    let server = Server::start(server.kill(), &["--lan"]);

    guest.back_at(&server).say(2, "Still here.").ok();
    assert_eq!(phone(&server, &invite).sight()["seats"], json!(["unclaimed", "unclaimed", "theirs", "unclaimed"]));
    assert_eq!(join_path(server.invitation.as_ref().unwrap()), join_path(&printed));
}

#[test]
fn a_request_that_is_sent_again_is_not_carried_out_again() {
    let server = Server::in_town(&[]);
    let say = json!({ "id": "say", "revision": 1, "order": { "order": "say", "hero": 0, "text": "Only once." } });
    let go_down = json!({ "id": "down", "revision": 2, "order": { "order": "go_down", "table": "1 kobold" } });
    let send_both = |host: Person| [&say, &go_down].map(|request| host.post("orders", request.clone()).ok());
    let answers = send_both(server.host());

    let server = Server::start(server.kill(), &[]);

    assert_eq!(send_both(server.host()), answers);
    assert_eq!(server.host().get("log").text.matches("Only once.").count(), 1);
}

#[test]
fn a_host_who_plays_alone_meanwhile_has_every_hero_and_sends_no_guest_home() {
    let server = Server::in_town(&["--lan"]);
    let guest = phone(&server, &server.host().page("/play/1/invite"));
    guest.claim(0, true).ok();

    let alone = Server::start(server.kill(), &[]);
    assert_eq!(alone.host().sight()["seats"][0], "unclaimed");
    let server = Server::start(alone.kill(), &["--lan"]);

    assert_eq!(guest.back_at(&server).sight()["seats"][0], "mine");
}

#[test]
fn guests_and_invitations_are_forgotten_after_a_week_or_when_the_host_asks() {
    for (days, between) in [(7, &["--lan"]), (0, &["--forget-guests"])] {
        let server = Server::in_town(&["--lan"]);
        let invite = server.host().page("/play/1/invite");
        let guest = phone(&server, &invite);
        guest.claim(0, true).ok();
        let folder = server.kill();
        let seconds = days * 24 * 60 * 60;
        let age = format!(
            "UPDATE guests SET joined = joined - {seconds}; UPDATE invitations SET issued = issued - {seconds}"
        );
        database(&folder).execute_batch(&age).unwrap();

        let server = Server::start(Server::start(folder, between).kill(), &["--lan"]);

        guest.back_at(&server).get("screen").refused(403);
        assert_eq!(server.host().get(join_path(&invite)).status, 403);
        assert_eq!(server.host().sight()["seats"][0], "unclaimed");
    }
}
