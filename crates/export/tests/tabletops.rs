//! What virtual tabletops are given. The monsters' figures are the SRD's.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use balance::{Method, Party};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use dungeon::{Blueprint, Floor, instantiate};
use export::{foundry_actor, foundry_scene, png, universal_vtt};
use present::Audience;
use resvg::tiny_skia::Pixmap;
use rules::{Bestiary, Ruleset};
use serde_json::{Value, json};

fn den() -> Floor {
    let blueprint = json!({
        "name": "Den",
        "map": ["###########", "#<L.....S.#", "###.....###", "###...o.###", "###.....###", "###.....###", "###########"],
        "rooms": [{"id": 1, "at": {"x": 3, "y": 1, "width": 5, "height": 5},
            "encounter_slot": {"difficulty": "easy", "pinned": ["ogre"]}}],
    });
    let blueprint: Blueprint = serde_json::from_value(blueprint).unwrap();
    let party = Party::from_list("fighter 1").unwrap();
    instantiate(&blueprint, &party, Bestiary::built_in(), &Method::Budget.into(), 1).unwrap()
}

#[test]
fn an_actor_says_its_edition_and_has_its_initiative() {
    let [old, new] = Ruleset::EDITIONS.map(|edition| foundry_actor(Bestiary::of(edition).get("aboleth").unwrap()));
    for (actor, year) in [(&old, "2014"), (&new, "2024")] {
        assert_eq!([&actor["system"]["source"]["rules"], &actor["items"][0]["system"]["source"]["rules"]], [year; 2]);
    }
    // Initiative +7, with a Dexterity of 9.
    assert_eq!([&old, &new].map(|actor| &actor["system"]["attributes"]["init"]["bonus"]), ["", "8"]);
    assert_ne!(old["_id"], new["_id"]);
}

#[test]
fn a_spell_that_comes_once_a_round_is_cast_at_will() {
    let dragon = foundry_actor(Bestiary::of(Ruleset::Edition2024).get("adult red dragon").unwrap());
    let modes = |name: &str| {
        let items = list(&dragon["items"]).filter(|item| item["name"] == name);
        Vec::from_iter(items.map(|item| item["system"]["preparation"]["mode"].as_str().unwrap()))
    };
    assert_eq!((modes("Scorching Ray"), modes("Fireball")), (vec!["atwill"; 2], vec!["innate"]));
}

fn actor(name: &str) -> Value {
    foundry_actor(Bestiary::built_in().get(name).unwrap())
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

fn item<'a>(actor: &'a Value, name: &str) -> &'a Value {
    &list(&actor["items"]).find(|item| item["name"] == name).unwrap()["system"]
}

fn activity<'a>(item: &'a Value, kind: &str) -> &'a Value {
    item["activities"].as_object().unwrap().values().find(|activity| activity["type"] == kind).unwrap()
}

#[test]
fn a_universal_vtts_picture_lines_up_with_its_grid_and_hides_the_secret_door() {
    let file = universal_vtt(&den()).unwrap();
    let picture = Pixmap::decode_png(&BASE64_STANDARD.decode(file["image"].as_str().unwrap()).unwrap()).unwrap();
    assert_eq!(
        file["resolution"],
        json!({"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 11, "y": 7}, "pixels_per_grid": 70})
    );
    assert_eq!((picture.width(), picture.height()), (11 * 70, 7 * 70));
    let is_ink = |x, y| picture.pixel(x, y).unwrap().red() < 80;
    assert!(is_ink(6 * 70 + 35, 3 * 70 + 35) && !is_ink(4 * 70 + 35, 3 * 70 + 35), "the pillar is on its square");
    assert!((70..140).all(|y| is_ink(8 * 70 + 4, y)), "the wall runs on across the secret door");

    let door = list(&file["portals"]).find(|portal| portal["position"] == json!({"x": 2.5, "y": 1.5})).unwrap();
    assert_eq!(
        (&door["bounds"], &door["closed"]),
        (&json!([{"x": 2.5, "y": 1.0}, {"x": 2.5, "y": 2.0}]), &json!(true))
    );
}

#[test]
fn a_scene_has_locked_and_secret_doors_and_hidden_tokens_of_its_own_actors() {
    let floor = den();
    let scene = foundry_scene(&floor).unwrap();
    let wall = |ends: [u16; 4]| {
        let wall = list(&scene["walls"]).find(|wall| wall["c"] == json!(ends)).unwrap();
        ["door", "ds", "sight", "move"].map(|key| wall[key].as_u64().unwrap())
    };
    assert_eq!(wall([250, 100, 250, 200]), [1, 2, 20, 20], "a locked door");
    assert_eq!(wall([800, 100, 800, 200]), [2, 0, 20, 20], "a secret door");
    assert_eq!(wall([600, 300, 700, 300]), [0, 0, 0, 20], "a pillar");
    assert_eq!(wall([300, 600, 800, 600]), [0, 0, 20, 20], "the south wall");

    let (_, corner) = floor.rooms[0].stock.as_ref().unwrap().monsters().next().unwrap();
    let (token, ogre) = (&scene["tokens"][0], &scene["flags"]["undercroft"]["actors"][0]);
    assert_eq!(
        json!([token["x"], token["y"], token["width"], token["hidden"]]),
        json!([100 * corner.x, 100 * corner.y, 2, true])
    );
    assert_eq!((&token["actorId"], &ogre["name"]), (&ogre["_id"], &json!("Ogre")));
}

#[test]
fn a_png_has_its_words_drawn_in() {
    let mut floor = den();
    let named = png(&floor, Audience::Players).unwrap();
    floor.name = "Pit".to_owned();
    assert!(Pixmap::decode_png(&named).is_ok() && named != png(&floor, Audience::Players).unwrap());
}

#[test]
fn a_dragon_keeps_its_bonuses_its_bite_and_its_breath() {
    let dragon = actor("adult red dragon");
    let system = &dragon["system"];
    assert_eq!(system["attributes"]["hp"], json!({"value": 256, "max": 256, "formula": "19d12+133"}));
    assert_eq!(system["abilities"]["con"], json!({"value": 25, "proficient": 1, "bonuses": {"save": ""}}));
    assert_eq!(system["skills"]["prc"]["value"], 2, "+13 is Wisdom and twice the proficiency bonus");
    assert_eq!(json!([system["resources"]["legact"]["max"], system["resources"]["legres"]["max"]]), json!([3, 3]));

    let bite = activity(item(&dragon, "Bite"), "attack");
    assert_eq!(bite["attack"]["bonus"], "14");
    assert_eq!(
        bite["damage"]["parts"],
        json!([
            {"number": 2, "denomination": 10, "bonus": "8", "types": ["piercing"]},
            {"number": 2, "denomination": 6, "bonus": "", "types": ["fire"]},
        ])
    );
    let breath = item(&dragon, "Fire Breath");
    let save = activity(breath, "save");
    assert_eq!(breath["uses"]["recovery"][0]["formula"], "5");
    assert_eq!(save["save"], json!({"ability": ["dex"], "dc": {"calculation": "", "formula": "21"}}));
    assert_eq!(json!([save["target"]["template"]["size"], save["damage"]["onSave"]]), json!(["60", "half"]));
}

#[test]
fn a_caster_has_each_spell_once_and_a_werewolf_fears_silver() {
    let mage = actor("mage");
    assert_eq!(list(&mage["items"]).filter(|item| item["name"] == "Fireball").count(), 1);
    let fireball = item(&mage, "Fireball");
    assert_eq!(
        json!([fireball["level"], fireball["school"], mage["system"]["spells"]["spell5"]["value"]]),
        json!([3, "evo", 1])
    );
    assert_eq!(activity(fireball, "save")["damage"]["parts"][0]["scaling"]["formula"], "1d6");
    assert_eq!(actor("werewolf")["system"]["traits"]["di"]["bypasses"], json!(["mgc", "sil"]));
}

#[test]
fn every_monsters_ids_are_distinct_and_of_foundrys_form() {
    let mut actors = BTreeSet::new();
    for actor in Bestiary::built_in().all().iter().map(|monster| foundry_actor(monster)) {
        let ids: BTreeSet<&str> =
            list(&actor["items"]).chain([&actor]).map(|own| own["_id"].as_str().unwrap()).collect();
        assert_eq!(ids.len(), list(&actor["items"]).count() + 1);
        assert!(ids.iter().all(|id| id.len() == 16 && id.chars().all(|letter| letter.is_ascii_alphanumeric())));
        assert!(actors.insert(actor["_id"].to_string()));
    }
}

/// The path of everything within a value. The items of a list, and an item's activities, share one path.
fn shape(value: &Value, at: &str) -> BTreeSet<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(|item| shape(item, &format!("{at}[]"))).collect(),
        Value::Object(entries) => {
            let step = |key: &str| if at.ends_with("activities") { format!("{at}[]") } else { format!("{at}.{key}") };
            entries.iter().flat_map(|(key, item)| shape(item, &step(key))).collect()
        }
        _ => BTreeSet::from([at.to_owned()]),
    }
}

fn sample(name: &str) -> Value {
    let path = Path::new(&env::var_os("UNDERCROFT_REFERENCE").unwrap()).join("data/userfiles").join(name);
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
#[ignore = "needs UNDERCROFT_REFERENCE"]
fn our_universal_vtt_has_the_shape_of_dungeondrafts() {
    let mut theirs = shape(&sample("uvtt/samplemap.dd2vtt"), "");
    theirs.retain(|path| !path.starts_with(".lights[]") && !path.starts_with(".objects_line_of_sight[]"));
    assert_eq!(shape(&universal_vtt(&den()).unwrap(), ""), theirs);
}

#[test]
#[ignore = "needs UNDERCROFT_REFERENCE"]
fn every_field_of_our_actors_is_one_that_foundry_writes() {
    let samples = [
        "foundry-npc/v4.1.2-mage.json",
        "foundry-npc/v5.3.3-young-red-dragon.json",
        "foundry-npc/v3.3.1-adult-red-dragon.json",
        "foundry-pc/v4.1.2-sefris-half-elf-warlock.json",
        "foundry-pc/v5.3.3-level-5-akra.json",
    ];
    let mut theirs: BTreeSet<String> = samples.into_iter().flat_map(|name| shape(&sample(name), "")).collect();
    // No sample has a spell that is a line. The system's model of a spell gives its template a width.
    theirs.insert(".items[].system.target.template.width".to_owned());
    let monsters = Ruleset::EDITIONS.into_iter().flat_map(|edition| Bestiary::of(edition).all());
    let ours: BTreeSet<String> = monsters.flat_map(|own| shape(&foundry_actor(own), "")).collect();
    // The samples leave some lists empty.
    let is_known =
        |path: &&String| theirs.contains(*path) || path.starts_with(".system.traits.") && path.ends_with("[]");
    assert_eq!(ours.iter().filter(|path| !is_known(path)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_dragons_two_breaths_draw_on_one_recharge() {
    let dragon = actor("adult gold dragon");
    let fire = list(&dragon["items"]).find(|item| item["name"] == "Fire Breath").unwrap();
    let weakening = item(&dragon, "Weakening Breath");
    assert_eq!((&fire["system"]["uses"]["max"], &weakening["uses"]), (&json!("1"), &json!({})));
    assert_eq!(activity(weakening, "save")["consumption"]["targets"][0]["target"], fire["_id"]);
}
