//! Checks against outside data, in the folder that `UNDERCROFT_REFERENCE` names.

use std::path::PathBuf;

use rules::Spellbook;
use serde_json::Value;

use crate::{every_ready_made, hero};

fn read(path: &str) -> String {
    let folder = PathBuf::from(std::env::var_os("UNDERCROFT_REFERENCE").expect("UNDERCROFT_REFERENCE is set"));
    std::fs::read_to_string(folder.join("data").join(path)).unwrap()
}

#[test]
#[ignore = "needs the reference data"]
fn proficiency_slots_and_cantrips_follow_the_class_tables() {
    let rows: Vec<Value> = serde_json::from_str(&read("srd/5.1/json/levels.json")).unwrap();
    for ready in every_ready_made() {
        let row = rows.iter().find(|row| row["index"] == format!("{}-{}", ready.class, ready.level)).unwrap();
        let (&save, &bonus) = ready.creature.saves.first_key_value().unwrap();
        assert_eq!(row["prof_bonus"], bonus - ready.creature.modifier(save));

        let Some(casting) = &ready.creature.spellcasting else { continue };
        let has_slots =
            |name: &&String| Spellbook::built_in().get(name).is_ok_and(|spell| spell.spell.as_ref().unwrap().level > 0);
        assert_eq!(
            row["spellcasting"]["cantrips_known"],
            casting.spells.iter().filter(|name| !has_slots(name)).count()
        );
        let bare = hero(&format!("class = '{}', level = {}, spells = []", ready.class, ready.level));
        for level in 1..=9 {
            assert_eq!(row["spellcasting"][format!("spell_slots_level_{level}")], bare.slots(level));
        }
    }
}

/// The baselines are one author's typical builds, so ours need only be near them.
#[test]
#[ignore = "needs the reference data"]
fn ready_made_heroes_are_near_the_published_baselines() {
    let baselines = read("oracles/class-baselines-2014.csv");
    for ready in every_ready_made() {
        let key = format!("{},{},", ready.name(), ready.level);
        let row = baselines.lines().find_map(|line| line.strip_prefix(&key)).unwrap();
        let figures: Vec<f64> = row.split(',').map(|figure| figure.parse().unwrap()).collect();
        let creature = &ready.creature;
        let best_attack = creature.actions.iter().filter_map(|action| action.attack?.bonus).max().unwrap();

        assert!((1.0..=1.3).contains(&(f64::from(creature.hit_points) / figures[0])), "{key} hit points");
        assert!((f64::from(creature.standing_armor_class()) - figures[1]).abs() <= 2.0, "{key} armor class");
        assert_eq!(f64::from(best_attack), figures[2], "{key} attack bonus");
    }
}
