//! The `serve` command, and starting a campaign.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::Stdio;

use serde_json::json;
use tempfile::TempDir;

use crate::PARTY;
use crate::client::{Server, join_path, undercroft};

const FORM: &str = "application/x-www-form-urlencoded";

/// Runs the program as a person would, with no browser to be found, and reads what it prints at the start.
fn announced(words: &[&str]) -> (Server, Vec<String>) {
    let folder = TempDir::new().unwrap();
    let mut command = undercroft(&folder);
    command.args(words).env("PATH", "").env_remove("BROWSER").stdout(Stdio::piped()).stderr(Stdio::null());
    let mut process = command.spawn().unwrap();
    let lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
    let lines: Vec<String> = lines.take_while(|line| !line.contains("Ctrl-C")).collect();
    let url = lines[0][lines[0].find("http://127.0.0.1:").unwrap()..].trim_end_matches('/').to_owned();
    (Server { process, folder, url, invitation: None }, lines)
}

#[test]
fn a_port_that_is_taken_gives_way_to_another_named_on_the_first_line() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();

    let (server, _) = announced(&["serve", "--no-open", "--port", &port]);

    assert!(!server.url.ends_with(&format!(":{port}")));
    assert_eq!(server.host().get("/api/campaigns").ok(), json!([]));
}

/// Elsewhere the system's browser is not found through `PATH`, and would open.
#[cfg(target_os = "linux")]
#[test]
fn with_no_command_it_serves_and_carries_on_without_a_browser() {
    let (server, _) = announced(&[]);
    server.host().page("/");
}

#[test]
fn with_lan_it_prints_an_invitation_and_its_qr_code() {
    let (server, lines) = announced(&["serve", "--no-open", "--port", "0", "--lan"]);
    assert!(lines.iter().filter(|line| line.contains('█')).count() > 15, "{lines:?}");

    let early = server.host().get(join_path(&lines[1]));
    assert!(early.status == 409 && early.text.contains("has not opened a game"), "{}", early.text);

    server.host().post("/api/campaigns", json!({ "party": PARTY })).ok();
    assert_eq!(server.host().joining(&lines[1]).sight()["is_host"], false);
}

#[test]
fn the_quick_form_leads_straight_to_a_fight() {
    let server = Server::empty(&["--seed", "3"]);
    let host = server.host();

    let reply = host.send("/campaigns", FORM, "name=&party=fighter+3%2C+cleric+3&quick=1");

    assert_eq!((reply.status, reply.header("location")), (303, "/play/1"));
    assert!(host.sight()["screen"]["deciding"].is_number());
    host.page("/play/1");
    host.page("/play/1?view=map");
}

#[test]
fn campaigns_with_no_name_are_numbered_and_the_last_played_is_listed_first() {
    let server = Server::empty(&["--seed", "1"]);
    let host = server.host();
    let names = || host.get("/api/campaigns").ok().as_array().unwrap().iter().map(|it| it["name"].clone()).collect();
    for party in [json!(PARTY), json!({ "heroes": ["fighter 2"] }), json!([{ "class": "rogue", "level": 2 }])] {
        assert_eq!(host.post("/api/campaigns", json!({ "party": party })).status, 201);
    }
    assert_eq!(host.sight()["screen"]["phase"], "town");

    host.go_down().ok();

    assert_eq!(serde_json::Value::Array(names()), json!(["Expedition 1", "Expedition 3", "Expedition 2"]));
    assert!(host.page("/").contains("/play/3"));
}

#[test]
fn a_bad_party_or_a_name_that_is_taken_makes_no_campaign() {
    let server = Server::in_town(&[]);
    let host = server.host();

    assert!(host.post("/api/campaigns", json!({ "party": "figther 3" })).refused(422).contains("fighter"));
    assert!(host.post("/api/campaigns", json!({ "party": { "apk": 3 } })).refused(422).contains("apk"));
    host.post("/api/campaigns", json!({ "name": "HOME", "party": PARTY })).refused(409);
    let by_form = host.send("/campaigns", FORM, "party=figther+3");
    assert!(by_form.status == 422 && by_form.header("content-type").starts_with("text/html"));

    assert_eq!(host.get("/api/campaigns").ok().as_array().unwrap().len(), 1);
}
