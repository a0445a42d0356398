//! Checks against outside data, in the folder that `UNDERCROFT_REFERENCE` names.

use std::path::PathBuf;

use serde_json::Value;

use crate::{monster, monsters};

fn read(path: &str) -> String {
    let folder = PathBuf::from(std::env::var_os("UNDERCROFT_REFERENCE").expect("UNDERCROFT_REFERENCE is set"));
    std::fs::read_to_string(folder.join("data").join(path)).unwrap()
}

fn srd() -> Vec<Value> {
    serde_json::from_str(&read("srd/5.1/json/monsters.json")).unwrap()
}

#[test]
#[ignore = "needs the reference data"]
fn the_bestiary_is_the_srds_with_its_known_errors_corrected() {
    assert_eq!((srd().len(), monsters().count()), (334, 334));
    for entry in srd() {
        let name = entry["name"].as_str().unwrap();
        let (armor_class, hit_points) = (entry["armor_class"][0]["value"].as_u64(), entry["hit_points"].as_u64());
        let expected = match name {
            "Azer" => (Some(17), hit_points),
            "Basilisk" | "Lizardfolk" => (Some(15), hit_points),
            "Cult Fanatic" => (armor_class, Some(33)),
            _ => (armor_class, hit_points),
        };
        let own = monster(name);
        assert_eq!((own.name(), Some(own.cr.value())), (name, entry["challenge_rating"].as_f64()));
        assert_eq!((Some(own.creature.armor_class.into()), Some(own.creature.hit_points.into())), expected, "{name}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn experience_follows_the_rating_or_at_rating_zero_the_stat_block() {
    let table = read("oracles/xp-by-cr.csv");
    let rows = table.lines().filter_map(|row| row.split_once(','));
    for entry in srd() {
        let own = monster(entry["name"].as_str().unwrap());
        let by_rating = rows.clone().find(|(cr, _)| cr.parse() == Ok(own.cr.value())).unwrap().1.parse().ok();
        let expected = if own.cr.value() == 0.0 { entry["xp"].as_u64() } else { by_rating };
        assert_eq!(Some(own.xp.into()), expected, "{}", own.name());
    }
}

#[test]
#[ignore = "needs the reference data"]
fn damage_per_round_is_near_the_published_figure_for_most_non_casters() {
    let table = read("oracles/monster-dpr-2014.csv");
    let [non_casters, casters] = [false, true].map(|casts| {
        let (mut near, mut all) = (0, 0);
        for row in table.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>()) {
            let (own, published) = (monster(row[0]), row[2].parse::<f64>().unwrap());
            if own.creature.spellcasting.is_some() == casts {
                all += 1;
                if (own.dpr - published).abs() <= (0.15 * published).max(2.0) {
                    near += 1;
                } else {
                    println!("{}: {:.1}, published {published}", own.name(), own.dpr);
                }
            }
        }
        (near, all)
    });
    println!("near the published figure: {non_casters:?} non-casters, {casters:?} casters");
    println!("with nothing unmodelled: {}", monsters().filter(|own| own.creature.unmodelled.is_empty()).count());
    assert!(non_casters.0 * 100 >= non_casters.1 * 80);
}
