//! Requests that must be refused. Only their headers name other hosts: each is sent to the test's own server.

use std::fs;

use serde_json::json;

use crate::PARTY;
use crate::client::{Server, join_path};

#[test]
fn only_a_loopback_host_header_is_answered() {
    let server = Server::in_town(&[]);
    let named = |name| server.host().with("host", name).get("/api/campaigns");

    for name in ["localhost:7420", "LOCALHOST", "127.0.0.1:80", "[::1]:7420"] {
        named(name).ok();
    }
    for name in ["other.example", "localhost.example", "127.0.0.1.example", "other.example@localhost", "192.0.2.7"] {
        named(name).refused(403);
    }
}

#[test]
fn with_lan_an_address_needs_an_invitation_and_a_name_is_still_refused() {
    let server = Server::in_town(&["--lan"]);
    let device = server.host().with("host", "192.0.2.7:7420");

    device.get("screen").refused(403);
    device.get("/api/campaigns").refused(403);
    assert_eq!(device.get("/").status, 403);

    let guest = device.joining(server.invitation.as_ref().unwrap());
    guest.sight();
    guest.with("cookie", "undercroft-7420=0").get("screen").refused(403);
    guest.with("host", "other.example").get("screen").refused(403);
}

/// The kernel's own list of listening sockets shows it, with no need to connect from elsewhere.
#[cfg(all(target_os = "linux", target_endian = "little"))]
#[test]
fn it_listens_on_loopback_alone_unless_lan_is_asked_for() {
    for (flags, address) in [(&[][..], "0100007F"), (&["--lan"], "00000000")] {
        let server = Server::empty(flags);
        let port: u16 = server.url.rsplit(':').next().unwrap().parse().unwrap();
        let listening = format!(" {address}:{port:04X} 00000000:0000 0A ");
        assert!(fs::read_to_string("/proc/net/tcp").unwrap().contains(&listening), "{flags:?}");
    }
}

#[test]
fn another_site_can_neither_read_nor_drive_it() {
    let server = Server::in_town(&[]);
    let host = server.host();
    let new = json!({ "party": PARTY });

    for (header, value) in [
        ("origin", "https://other.example"),
        ("origin", "null"),
        ("origin", "http://127.0.0.1:1"),
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
    ] {
        let elsewhere = host.with(header, value);
        elsewhere.get("screen").refused(403);
        elsewhere.post("/api/campaigns", new.clone()).refused(403);
        let form = elsewhere.with("sec-fetch-dest", "document");
        assert_eq!(form.send("/campaigns", "application/x-www-form-urlencoded", "party=rogue+1").status, 403);
        assert_eq!(elsewhere.with("sec-fetch-dest", "iframe").get("/play/1").status, 403);
    }

    let own = host.with("origin", &server.url).with("sec-fetch-site", "same-origin");
    assert_eq!(own.post("/api/campaigns", new).ok()["id"], 2);
}

#[test]
fn a_link_on_another_site_can_be_followed_but_does_not_choose_the_guests_table() {
    let server = Server::in_town(&["--lan"]);
    server.host().post("/api/campaigns", json!({ "party": PARTY })).ok();
    let from_a_chat = server.host().with("sec-fetch-site", "cross-site").with("sec-fetch-dest", "document");

    from_a_chat.page("/play/1");

    assert_eq!(from_a_chat.get(join_path(server.invitation.as_ref().unwrap())).header("location"), "/play/2");
}

#[test]
fn every_answer_forbids_inline_script_and_framing() {
    let server = Server::in_town(&[]);
    for path in ["/", "/play/1", "screen", "/nowhere"] {
        let reply = server.host().get(path);
        let policy = reply.header("content-security-policy");
        assert!(policy.contains("script-src 'self';") && policy.contains("frame-ancestors 'none'"), "{policy}");
        assert!(!policy.contains("unsafe"), "{policy}");
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
    }
}

#[test]
fn markup_in_a_name_or_a_line_stays_text() {
    const MARKUP: &str = "<img src=x onerror=alert(1)>";
    let server = Server::empty(&[]);
    let host = server.host();
    let party = json!([{ "name": MARKUP, "class": "fighter", "level": 3 }]);
    host.post("/api/campaigns", json!({ "name": MARKUP, "party": party, "quick": true, "seed": 1 })).ok();
    host.say(0, MARKUP).ok();

    let stream = host.follow("/play/1/stream").next_text().unwrap().1;
    let error = host.send("/campaigns", "application/x-www-form-urlencoded", "party=%3Cimg+src%3Dx+3").text;
    for html in [host.page("/"), host.page("/play/1"), host.page("/play/1/sheet/0"), stream, error] {
        assert!(html.contains("&lt;img") && !html.contains("<img src=x"), "{html}");
    }
}

#[test]
fn a_path_is_never_read_as_a_file() {
    let server = Server::in_town(&[]);
    let host = server.host();
    let (party, blueprint) = (server.folder.path().join("party.json"), server.folder.path().join("plan.json"));
    fs::write(&party, r#"{"heroes": ["fighter 3"]}"#).unwrap();
    fs::write(&blueprint, r#"{"name": "Cellar", "rooms": [{"id": "only"}]}"#).unwrap();
    server.run(&["party", "show", "--party", "party.json"]);

    for party in [json!(party), json!("party.json")] {
        host.post("/api/campaigns", json!({ "party": party })).refused(422);
        host.post("/api/encounters/rate", json!({ "party": party, "monsters": "kobold" })).refused(422);
    }
    for dungeon in [json!(blueprint), json!("plan.json")] {
        host.order(json!({ "order": "go_down", "dungeon": dungeon })).refused(422);
    }
    for path in ["/assets/party.json", "/assets/..%2Fparty.json", "/party.json"] {
        assert_eq!(host.get(path).status, 404);
    }
}

#[test]
fn an_oversized_or_malformed_request_is_told_the_cause() {
    let server = Server::in_town(&[]);
    let host = server.host();
    let before = host.sight();
    let send = |body: &str| server.host().send("orders", "application/json", body);

    assert!(send(&" ".repeat(65_537)).refused(413).contains("65536"));
    assert!(send("{\"id\": ").refused(400).contains("EOF"));
    assert!(send(r#"{"id": "a", "order": {"order": "auto"}}"#).refused(422).contains("revision"));
    assert!(host.order(json!({ "order": "dance" })).refused(422).contains("dance"));
    assert!(host.send("orders", "text/plain", "{}").refused(415).contains("application/json"));
    let deep = format!("{{\"party\": {}", "[".repeat(10_000));
    assert!(host.send("/api/campaigns", "application/json", &deep).refused(400).contains("recursion"));
    assert!(host.post("undo", json!({ "id": "x".repeat(65), "revision": 1 })).refused(422).contains("64"));
    host.say(0, &"la".repeat(2_000)).refused(422);

    assert!(host.get("preview?x=east&y=1").refused(400).contains("x:"));
    assert!(host.get(&format!("preview?x=1&y=1&offer={}", "a".repeat(3_000))).refused(414).contains("2048"));
    assert!(host.get("/api/campaigns/one/screen").refused(400).contains("one"));
    host.get("orders").refused(405);
    host.get("/api/nowhere").refused(404);

    assert_eq!(host.sight(), before);
}
