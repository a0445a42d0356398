//! The coach, the review, and what a learner is told and asked.

use serde_json::{Value, json};

use crate::client::{Person, Server};

impl Person {
    /// With the cookie that the server gives a browser that it has not met.
    fn as_a_new_learner(&self) -> Self {
        self.with("cookie", self.get("/api/learner").header("set-cookie").split(';').next().unwrap())
    }

    fn fight_to_the_end(&self) {
        while !matches!(self.sight()["screen"]["phase"].as_str(), Some("exploring" | "town")) {
            self.auto().ok();
        }
    }

    fn try_again(&self, id: &str, save: &Value) -> crate::client::Reply {
        self.post("retry", json!({ "id": id, "revision": self.sight()["revision"], "save": save }))
    }

    /// Lets the autopilot play until the tutor has some `notes` or `questions` about a move.
    fn play_until_there_are(&self, kind: &str) -> Value {
        let next = |_| {
            self.auto().ok();
            self.get("tutor").ok()[kind].get(0).cloned()
        };
        (0..40).find_map(next).unwrap()
    }
}

#[test]
fn the_coach_changes_nothing_says_the_same_twice_and_its_order_is_one_move() {
    let server = Server::in_a_fight(&[]);
    let host = server.host();
    while host.get("coach").status != 200 {
        host.auto().ok();
    }
    let before = host.sight();

    let advice = host.get("coach").ok();

    assert_eq!((host.get("coach").ok(), host.sight()), (advice.clone(), before.clone()));
    let best = &advice["options"][0];
    assert!((0.0..=1.0).contains(&best["win_rate"].as_f64().unwrap()) && best["cost"].is_number(), "{best}");
    assert!(host.page("/play/1/coach").contains("Do this"));
    host.order_at(&advice["revision"], best["order"].clone()).ok();
    host.undo().ok();
    assert_eq!(host.sight()["screen"], before["screen"]);
}

#[test]
fn in_town_there_is_no_advice_and_no_review() {
    let server = Server::in_town(&[]);
    let host = server.host();

    assert!(host.get("coach").refused(422).contains("ask on a hero's turn"));
    assert!(host.get("review").refused(422).contains("no fight to look back on"));
    assert!(host.page("/play/1/review").contains("There is no fight to look back on."));
    assert!(!host.page("/play/1").contains("Review the fight"));
}

#[test]
fn a_guest_can_ask_the_coach_but_follow_it_only_for_their_own_hero() {
    let server = Server::in_a_fight(&["--lan"]);
    while server.host().get("coach").status != 200 {
        server.host().auto().ok();
    }
    let guest = server.guest();
    let order = guest.get("coach").ok()["options"][0]["order"].clone();

    assert!(guest.order(order.clone()).refused(403).contains("not your hero"));
    guest.claim(guest.deciding(), true).ok();
    guest.order(order).ok();
}

#[test]
fn the_host_can_try_a_reviewed_fight_again_and_undo_that() {
    let server = Server::in_a_fight(&["--lan"]);
    let host = server.host();
    let start = host.sight()["screen"].clone();
    host.fight_to_the_end();
    let (end, guest) = (host.sight()["screen"].clone(), server.guest());
    assert!(host.page("/play/1").contains("Review the fight"));

    let review = guest.get("review").ok();

    let first = &review["odds"][0]["save"];
    assert!(!guest.page("/play/1/review").contains("data-retry") && host.page("/play/1/review").contains("data-retry"));
    guest.try_again("a", first).refused(403);
    for save in [json!(0), json!(1), json!(-1), json!(i64::MAX)] {
        assert!(host.try_again("b", &save).refused(422).contains("no fight is kept"));
    }
    assert!(host.try_again("c", first).ok()["log"][0]["text"].as_str().unwrap().contains("to try again"));
    assert_eq!(host.sight()["screen"], start);
    host.undo().ok();
    assert_eq!(host.sight()["screen"], end);
    assert_eq!(host.get("review").ok(), review);
}

#[test]
fn a_fight_that_is_tried_again_has_other_dice_and_a_review_of_its_own() {
    let server = Server::in_a_fight(&[]);
    let host = server.host();
    host.fight_to_the_end();
    let (review, log) = (host.get("review").ok(), host.get("log").ok());

    host.try_again("a", &review["odds"][0]["save"]).ok();
    host.fight_to_the_end();

    let (again, longer) = (host.get("review").ok(), host.get("log").ok());
    let saves = |review: &Value| {
        review["odds"].as_array().unwrap().iter().filter_map(|it| it["save"].as_i64()).collect::<Vec<_>>()
    };
    assert!(saves(&again)[0] > *saves(&review).last().unwrap());
    let (first, both) = (log.as_array().unwrap(), longer.as_array().unwrap());
    let second = both.rsplit(|line| line["text"].as_str().unwrap().contains("to try again")).next().unwrap();
    assert!(!first.ends_with(second));
}

#[test]
fn a_learner_is_a_browser_and_keeps_a_name_and_settings() {
    let server = Server::empty(&[]);
    let (one, other) = (server.host().as_a_new_learner(), server.host().as_a_new_learner());

    one.post("/api/learner", json!({ "name": " <Ash> ", "notes": false })).ok();

    assert_eq!(
        one.get("/api/learner").ok(),
        json!({ "name": "<Ash>", "notes": false, "work_it_out": false, "ruleset": null, "known": [] })
    );
    assert_eq!(other.get("/api/learner").ok()["notes"], true);
    assert!(one.page("/learner").contains("&lt;Ash&gt;"));
    assert!(one.post("/api/learner", json!({ "name": "a".repeat(41) })).refused(422).contains("at most 40"));
    assert_eq!(one.post("/api/learner", json!({ "name": "" })).ok()["name"], Value::Null);
}

#[test]
fn a_note_is_offered_until_its_learner_has_read_it_or_switched_notes_off() {
    let server = Server::in_a_fight(&[]);
    let (one, other) = (server.host().as_a_new_learner(), server.host().as_a_new_learner());
    let note = one.play_until_there_are("notes");
    let is_offered = |person: &Person| person.get("tutor").ok()["notes"].as_array().unwrap().contains(&note);

    assert_eq!(one.post("/api/learner/notes", json!({ "concept": note["concept"] })).status, 204);

    assert_eq!((is_offered(&one), is_offered(&other)), (false, true));
    other.post("/api/learner", json!({ "notes": false })).ok();
    assert_eq!(other.get("tutor?since=0").ok()["notes"], json!([]));
    assert!(one.post("/api/learner/notes", json!({ "concept": "advantige" })).refused(422).contains("`advantage`"));
}

#[test]
fn a_note_that_was_read_in_the_other_edition_is_offered_again_only_if_its_rule_differs() {
    let server = Server::in_a_fight(&[]);
    let learner = server.host().as_a_new_learner();
    learner.fight_to_the_end();
    let notes = || learner.get("tutor?since=0").ok()["notes"].as_array().unwrap().clone();
    let revised = learner.get("/api/glossary?ruleset=2024").ok();
    let differs = |note: &Value| revised.as_array().unwrap().iter().all(|entry| entry["text"] != note["rule"]);
    let (different, same): (Vec<_>, Vec<_>) = notes().into_iter().partition(differs);
    assert!(!different.is_empty() && !same.is_empty());

    for note in notes() {
        learner.post("/api/learner/notes", json!({ "concept": note["concept"], "ruleset": "2024" }));
    }

    assert_eq!(notes(), different);
}

#[test]
fn questions_are_asked_only_on_request_explain_a_wrong_answer_and_stop_once_known() {
    let server = Server::in_a_fight(&[]);
    let (host, other) = (server.host().as_a_new_learner(), server.host().as_a_new_learner());
    host.post("/api/learner", json!({ "work_it_out": true })).ok();
    let question = host.play_until_there_are("questions");
    let answer = |given: &Value| {
        host.post("answers", json!({ "revision": question["revision"], "number": question["number"], "answer": given }))
    };
    assert_eq!(other.get("tutor").ok()["questions"], json!([]));
    assert!(question.get("answer").is_none());

    let wrong = answer(&json!("a fish")).ok();

    assert!(wrong["is_right"] == false && wrong["explanation"].as_str().unwrap().len() > 20, "{wrong}");
    for _ in 0..6 {
        assert_eq!(answer(&wrong["answer"]).ok()["is_right"], true);
    }
    assert!(!host.get("tutor").ok()["questions"].as_array().unwrap().contains(&question));
    assert_eq!(host.get("/api/learner").ok()["known"].as_array().unwrap().len(), 1);
    host.undo().ok();
    assert!(answer(&wrong["answer"]).refused(422).contains("no longer open"));
}

#[test]
fn the_glossary_is_a_page_and_a_list() {
    let server = Server::empty(&[]);
    let (entries, page) = (server.host().get("/api/glossary").ok(), server.host().page("/glossary"));

    let ids: Vec<&str> = entries.as_array().unwrap().iter().map(|entry| entry["id"].as_str().unwrap()).collect();
    assert!(ids.contains(&"opportunity-attack") && ids.iter().all(|id| page.contains(&format!("id=\"{id}\""))));
}
