//! The host's look-ups, and the API's description of itself.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs, thread};

use serde_json::{Value, json};

use crate::PARTY;
use crate::client::Server;

#[test]
fn the_openapi_file_is_what_the_server_describes() {
    let served = Server::empty(&[]).host().get("/api/openapi.json").ok();
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/openapi.json");
    if env::var_os("UPDATE_OPENAPI").is_some() {
        fs::write(&file, format!("{served:#}\n")).unwrap();
    }

    assert!(served["openapi"].as_str().unwrap().starts_with("3.1"));
    for reference in served.to_string().split("\"$ref\":\"#").skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(served.pointer(pointer).is_some(), "{pointer} is not defined");
    }
    let saved: Value = serde_json::from_str(&fs::read_to_string(file).unwrap()).unwrap();
    assert!(saved == served, "docs/openapi.json is stale\n  fix: UPDATE_OPENAPI=1 cargo test --test server openapi");
}

#[test]
fn the_api_and_the_command_line_give_the_same_answers() {
    let server = Server::in_town(&[]);
    let host = server.host();
    let printed = |line: &str| -> Value {
        let words: Vec<&str> = line.split(' ').chain(["--json", "--seed", "5"]).collect();
        serde_json::from_str(&server.run(&words)).unwrap()
    };
    let posted = |path, mut request: Value| {
        request["seed"] = json!(5);
        let mut answer = host.post(path, request).ok();
        assert_eq!(answer.as_object_mut().unwrap().remove("seed"), Some(json!(5)));
        answer
    };

    assert_eq!(host.get("/api/campaigns").ok(), printed("campaign list"));
    assert_eq!(host.get("/api/themes").ok(), printed("theme list"));
    assert_eq!(host.get("/api/monsters/wight").ok(), printed("monster show wight"));
    assert_eq!(
        host.get("/api/monsters?tags=undead&min_cr=1/4&max_cr=3").ok(),
        printed("monster list --tags undead --cr 1/4..3")
    );
    assert_eq!(
        posted("/api/encounters/build", json!({ "party": "home", "difficulty": "Hard", "tags": ["undead"] })),
        printed("encounter build --party home --difficulty hard --tags undead")
    );
    assert_eq!(
        posted("/api/encounters/rate", json!({ "party": PARTY, "monsters": "ogre" })),
        printed("encounter rate --party home --monsters ogre")
    );
    assert_eq!(
        posted("/api/simulate", json!({ "side": "troll", "monsters": "ogre", "fights": 50 })),
        printed("simulate --side troll --monsters ogre --fights 50")
    );
    assert_eq!(
        posted("/api/encounters/build", json!({ "party": PARTY, "difficulty": "easy", "method": "budget" })),
        printed("encounter build --party home --difficulty easy --method budget")
    );
    let replay = json!({ "party": "home", "monsters": "ogre", "current": true, "alerted": true, "replay": 3 });
    assert_eq!(
        posted("/api/simulate", replay),
        printed("simulate --party home --monsters ogre --current --alerted --replay 3")
    );
    let changed = host.post("/api/campaigns/1/settings", json!({ "method": "budget" })).ok();
    assert_eq!((&changed["method"], &changed), (&json!("budget"), &printed("campaign show home")));
    assert!(host.get("/api/blueprints").text.contains("The Old Toll House"));
}

#[test]
fn a_bad_look_up_names_its_fix() {
    let server = Server::empty(&[]);
    let host = server.host();
    let too_long = json!({ "party": PARTY, "monsters": "ogre", "fights": 100_001 });

    assert!(host.get("/api/monsters/gobiln").refused(404).contains("Goblin"));
    host.get("/api/monsters?min_cr=lots").refused(422);
    assert!(host.post("/api/simulate", too_long).refused(422).contains("100000"));
    assert!(host.post("/api/simulate", json!({ "monsters": "ogre" })).refused(422).contains("`side`"));
    assert!(host.post("/api/simulate", json!({ "party": PARTY, "room": "hall" })).refused(422).contains("`dungeon`"));
    host.post("/api/campaigns/7/settings", json!({})).refused(404);
}

#[test]
fn play_goes_on_during_a_simulation() {
    let server = Server::in_town(&[]);
    let (host, finished) = (server.host(), AtomicBool::new(false));
    let mut answered = 0;

    thread::scope(|scope| {
        scope.spawn(|| {
            let reply = host.post("/api/simulate", json!({ "party": PARTY, "monsters": "4 orcs", "fights": 4_000 }));
            finished.store(true, Ordering::Relaxed);
            reply.ok();
        });
        while !finished.load(Ordering::Relaxed) {
            host.say(0, "Still here.").ok();
            answered += 1;
        }
    });

    // Were they to wait for it, one order at most would get in before it and one after.
    assert!(answered > 3, "{answered}");
}
