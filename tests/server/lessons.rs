//! Lessons through the API: alone, shared and taught.

use serde_json::{Value, json};

use crate::client::{Person, Server};
use crate::with_no_room_in;

const EXAMPLE: &str = include_str!("../../examples/lessons/weakest-first.toml");

/// A server whose first campaign is the host's classroom.
fn in_lesson(id: &str) -> (Server, Person) {
    let server = Server::empty(&["--lan"]);
    let host = server.host().with("cookie", &learner('a'));
    assert_eq!(host.post("/api/classroom", json!({ "lesson": id })).ok()["id"], 1);
    (server, host)
}

fn learner(digit: char) -> String {
    format!("undercroft-learner={}", digit.to_string().repeat(32))
}

/// A guest who is the learner `digit`, and plays a hero.
fn pupil(server: &Server, host: &Person, digit: char, hero: usize) -> Person {
    let joined = server.host().get(crate::client::join_path(&host.page("/play/1/invite")));
    let seat = joined.header("set-cookie").split(';').next().unwrap();
    let guest = server.host().with("cookie", &format!("{seat}; {}", learner(digit)));
    guest.claim(hero, true).ok();
    guest
}

fn ask(person: &Person, request: Value) -> crate::client::Reply {
    let revision = &person.sight()["revision"];
    person.post("lesson", json!({ "id": format!("{request} at {revision}"), "revision": revision, "request": request }))
}

/// Takes the offer with this label, aimed at a creature if one is named.
fn take(person: &Person, label: &str, target: &str) -> crate::client::Reply {
    let screen = &person.sight()["screen"];
    let with = |list: &Value, key: &str, name: &str| list.as_array()?.iter().find(|own| own[key] == name).cloned();
    let offer = with(&screen["offers"], "label", label).unwrap();
    let targets: Vec<Value> =
        with(&screen["map"]["tokens"], "name", target).map(|it| it["id"].clone()).into_iter().collect();
    person.order(json!({ "order": "take", "offer": offer["id"], "targets": targets }))
}

fn lesson(person: &Person) -> Value {
    person.get("lesson").ok()
}

fn hints(person: &Person) -> usize {
    lesson(person)["hints"].as_array().unwrap().len()
}

fn progress(person: &Person) -> Value {
    person.get("/api/learner/progress").ok()
}

#[test]
fn a_learners_edition_is_remembered_and_the_lessons_and_the_glossary_follow_it() {
    let (_server, host) = in_lesson("shove-and-grapple");
    let has_mastery =
        |path: &str| host.get(path).ok().as_array().unwrap().iter().any(|it| it["id"] == "weapon-mastery");
    assert!(lesson(&host).to_string().contains("You both roll") && !has_mastery("/api/lessons"));

    host.post("/api/learner", json!({ "ruleset": "2024" })).ok();
    host.post("/api/classroom", json!({ "lesson": "shove-and-grapple" })).ok();

    assert!(lesson(&host).to_string().contains("you roll nothing"));
    assert!(host.page("/play/1").contains("data-ruleset=\"D&amp;D 5e 2024\""));
    assert!(take(&host, "Shove prone", "Guard").ok().to_string().contains("Unarmed Strike"));
    assert!(has_mastery("/api/lessons") && !has_mastery("/api/lessons?ruleset=2014"));
    assert!(has_mastery("/api/glossary?ruleset=2024") && !has_mastery("/api/glossary?ruleset=2014"));
    assert_eq!(host.post("/api/first-hour", json!({ "party": "rogue 1" })).ok()["ruleset"], "D&D 5e 2024");
}

#[test]
fn lessons_are_no_campaigns_and_a_learner_has_one_table_for_them_all() {
    let (_server, host) = in_lesson("attack");
    assert_eq!(host.post("/api/classroom", json!({ "lesson": "Ready" })).ok()["id"], 1);

    assert_eq!(lesson(&host)["title"], "Ready");
    assert_eq!(host.get("/api/campaigns").ok(), json!([]));
    assert!(!host.page("/").contains("/play/1"));
}

#[test]
fn undo_takes_the_lesson_back_with_the_move_but_a_hint_stays_counted() {
    let (_server, host) = in_lesson("ready");
    take(&host, "Dash", "").ok();
    assert_eq!((&lesson(&host)["stage"], hints(&host)), (&json!("stopped"), 1));
    take(&host, "End turn", "").refused(422);
    assert_eq!(host.get("tutor").ok()["notes"], json!([]));

    host.undo_at(&host.sight()["revision"]).ok();
    assert_eq!((&lesson(&host)["stage"], hints(&host)), (&json!("playing"), 0));
    for label in ["Ready an attack", "End turn", "Longsword"] {
        take(&host, label, "").ok();
    }

    assert_eq!(lesson(&host)["stage"], "over");
    let progress = progress(&host);
    assert_eq!([&progress["lessons"]["ready"], &progress["concepts"]["reaction"]], ["done with help"; 2]);
    assert_eq!(progress["next"]["lesson"], "attack");
}

#[test]
fn the_move_that_ends_a_lesson_is_a_success_though_its_credit_cannot_be_stored_until_later() {
    let (server, host) = in_lesson("ready");
    take(&host, "Ready an attack", "").ok();
    take(&host, "End turn", "").ok();

    with_no_room_in("mastery", &server, || {
        assert_ne!(take(&host, "Longsword", "").ok()["log"], json!([]));
        assert_eq!(lesson(&host)["stage"], "over");
    });
    assert_eq!(progress(&host)["lessons"]["ready"], Value::Null);

    ask(&host, json!("next")).ok();
    assert_ne!(progress(&host)["lessons"]["ready"], Value::Null);
}

#[test]
fn a_lesson_outlasts_the_server() {
    let (server, host) = in_lesson("ready");
    take(&host, "Ready an attack", "").ok();
    let before = lesson(&host);

    let again = Server::start(server.kill(), &[]);

    assert_eq!((lesson(&again.host()), &before["step"]), (before.clone(), &json!(1)));
}

#[test]
fn each_learner_has_their_own_hints_and_progress_and_the_teacher_sees_every_hint() {
    let (server, teacher) = in_lesson("advantage");
    let (fighter, ranger) = (pupil(&server, &teacher, 'b', 0), pupil(&server, &teacher, 'c', 1));

    take(&fighter, "Longsword", "Dummy").ok();
    assert_eq!([hints(&fighter), hints(&ranger), hints(&teacher)], [1, 0, 1]);
    assert!(
        fighter.page("/play/1").contains("one or the other") && !ranger.page("/play/1").contains("one or the other")
    );

    ask(&fighter, json!("again")).ok();
    ask(&fighter, json!("tip")).ok();
    assert!(lesson(&fighter)["tip"].is_string() && lesson(&ranger)["tip"].is_null());
    take(&fighter, "Help", "Dummy").ok();
    take(&fighter, "End turn", "").ok();
    take(&ranger, "Shortsword", "Dummy").ok();

    let mastery = |person| progress(person)["concepts"]["advantage"].clone();
    assert_eq!([mastery(&fighter), mastery(&ranger), mastery(&teacher)], ["done with help", "done alone", "seen"]);
}

#[test]
fn only_the_teacher_can_pause_and_rewind() {
    let (server, teacher) = in_lesson("advantage");
    let guest = pupil(&server, &teacher, 'b', 0);
    take(&guest, "Help", "Dummy").ok();
    for request in [json!("pause"), json!({ "part": 1 })] {
        ask(&guest, request).refused(403);
    }
    ask(&guest, json!("next")).refused(409);

    ask(&teacher, json!("pause")).ok();
    take(&guest, "End turn", "").refused(403);
    guest.undo_at(&guest.sight()["revision"]).refused(403);
    ask(&teacher, json!({ "part": 9 })).refused(422);
    ask(&teacher, json!({ "part": 0 })).ok();
    assert_eq!((&lesson(&guest)["step"], &lesson(&guest)["paused"]), (&json!(0), &json!(true)));

    ask(&teacher, json!("resume")).ok();
    take(&guest, "Help", "Dummy").ok();
    guest.post("/api/classroom", json!({ "lesson": "attack" })).refused(403);
}

#[test]
fn a_teachers_lesson_is_added_played_removed_and_put_back() {
    let (_server, host) = in_lesson("attack");
    let add = |text: &str| host.send("/api/lessons?file=mine.toml", "application/octet-stream", text);
    let is_listed = || host.get("/api/lessons").text.contains("weakest-first");
    assert!(
        add(&EXAMPLE.replace("\"bandit\"", "\"bandti\"")).text.contains("mine.toml:20: part 1: no monster is called")
    );
    add(&EXAMPLE.replace("weakest-first", "attack")).refused(422);
    add(EXAMPLE).ok();

    host.post("/api/classroom", json!({ "lesson": "weakest-first" })).ok();
    let deleted = host.delete("/api/lessons/weakest-first").ok();
    take(&host, "Longsword", "Weak Bandit").ok();

    assert_eq!((&lesson(&host)["mastery"], is_listed()), (&json!("done alone"), false));
    host.post(deleted["undo"].as_str().unwrap(), json!({})).ok();
    assert!(is_listed());
}

#[test]
fn a_heros_card_has_their_own_numbers_and_their_drills_can_be_played() {
    let (_server, host) = in_lesson("attack");
    let hero = json!({ "party": [{ "name": "Ash", "class": "wizard", "level": 5, "scores": { "int": 20 } }] });

    let hour = host.post("/api/first-hour", hero.clone());
    // A proficiency bonus of 3 and a modifier of 5.
    assert!(hour.text.contains("d20+8 to hit") && hour.text.contains("DC 16 Dexterity save"), "{}", hour.text);

    let part = hour.ok()["drills"].as_array().unwrap().iter().position(|title| title == "Fireball").unwrap();
    host.post("/api/classroom", json!({ "drills": hero, "part": part })).ok();
    take(&host, "Fireball", "Dummy").ok();
    assert_eq!(progress(&host)["concepts"]["area-of-effect"], "done alone");
}
