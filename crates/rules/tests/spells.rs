//! The built-in spells, and how a caster learns them.

use std::path::PathBuf;

use rules::{
    Ability, Action, Cost, Creature, Effect, KnownSpell, Pool, Recovery, Scores, Spellbook, Spellcasting, Target,
};
use serde_json::Value;

/// A caster with a spellcasting modifier of +3, who has been taught.
fn caster(slots: &[u8], spells: &[&str], innate: &[(&str, Option<u8>)]) -> Creature {
    let spellcasting = Some(Spellcasting {
        ability: Ability::Wisdom,
        level: 11,
        dc: 14,
        attack_bonus: 6,
        slots: slots.to_vec(),
        spells: spells.iter().map(|&name| name.to_owned()).collect(),
        innate: innate.iter().map(|&(name, per_day)| KnownSpell { name: name.to_owned(), per_day }).collect(),
        legendary: None,
    });
    let mut caster =
        Creature { armor_class: 10, hit_points: 1, scores: Scores([16; 6]), spellcasting, ..Creature::default() };
    Spellbook::built_in().teach(&mut caster);
    caster
}

/// The action's pool, damage and healing, in order.
fn amounts(action: &Action) -> Vec<String> {
    let pool = action.pool.iter().map(|(Pool::Overcomes(amount) | Pool::HealsToHalf(amount))| amount);
    let damage = action.impacts.iter().flat_map(|impact| &impact.damage).map(|damage| &damage.amount);
    let healing = action.impacts.iter().flat_map(|impact| &impact.effects).filter_map(|effect| match effect {
        Effect::Heal(amount) | Effect::TemporaryHitPoints(amount) => Some(amount),
        _ => None,
    });
    let own = pool.chain(damage).chain(healing).map(ToString::to_string);
    own.chain(action.grants.iter().flat_map(|granted| amounts(granted))).collect()
}

#[test]
fn every_spell_is_valid_at_every_level_of_slot() {
    for spell in Spellbook::built_in().spells() {
        let caster = caster(&[2; 9], &[&spell.name], &[]);
        assert_eq!(caster.validate(), Ok(()));
        assert!(!caster.actions.is_empty() || !caster.traits.is_empty(), "{}", spell.name);
        assert_ne!(spell.cost, Cost::Attack, "{}", spell.name);
    }
}

#[test]
fn a_higher_slot_adds_what_the_spell_says() {
    for (spell, slot, expected) in [
        ("cure wounds", 3, vec!["3d8+3"]),
        ("sleep", 2, vec!["7d8"]),
        ("false life", 3, vec!["1d4+14"]),
        ("ice storm", 5, vec!["3d8", "4d6"]),
        ("spiritual weapon", 3, vec!["1d8+3", "1d8+3"]),
        ("spiritual weapon", 4, vec!["2d8+3", "2d8+3"]),
        ("spirit guardians", 4, vec!["4d8"]),
    ] {
        let caster = caster(&[1; 5], &[spell], &[]);
        assert_eq!(amounts(caster.actions.iter().find(|cast| cast.slot == slot).unwrap()), expected, "{spell}");
    }
}

#[test]
fn magic_missile_gains_a_dart_for_each_level_of_slot() {
    let targets: Vec<Target> =
        caster(&[1, 1, 1], &["Magic Missile"], &[]).actions.iter().map(|cast| cast.target).collect();
    let darts = |count| Target::Creatures { range: 120, count, whom: rules::Whom::Foes, repeats: true };
    assert_eq!(targets, [3, 4, 5].map(darts));
}

#[test]
fn a_spell_cast_beforehand_takes_its_slot_before_the_others_are_learned() {
    let mage = caster(&[1, 1], &["shield", "mage armor"], &[]);
    assert_eq!(mage.standing_armor_class(), 16);
    assert_eq!(mage.actions.iter().map(|cast| cast.slot).collect::<Vec<_>>(), [2]);
}

#[test]
fn an_innate_spell_needs_no_slot_and_may_have_daily_uses() {
    let oni = caster(&[], &[], &[("invisibility", None), ("cone of cold", Some(1))]);
    let uses = |cast: &Action| (cast.slot, cast.uses.as_ref().map(|uses| (uses.count, uses.recovery)));
    assert_eq!(oni.actions.iter().map(uses).collect::<Vec<_>>(), [(0, None), (0, Some((1, Recovery::LongRest)))]);
}

#[test]
fn no_spell_is_dropped_silently() {
    let mage =
        caster(&[1], &["wall of force", "detect magic", "Homebrewed Hex", "fireball"], &[("detect magic", None)]);
    assert_eq!(mage.unmodelled, ["Wall of Force", "Homebrewed Hex", "Fireball"]);
    assert_eq!(mage.no_effect_in_play, ["Detect Magic"]);
}

#[test]
fn a_typo_is_told_apart_from_a_spell_that_cannot_be_played() {
    let book = Spellbook::built_in();
    assert_eq!(book.proper_name("COUNTERSPELL"), Ok("Counterspell"));
    assert!(book.get("counterspell").is_err());
    assert!(book.proper_name("counterspel").unwrap_err().fix.contains("`Counterspell`"));
}

fn srd_spells() -> Vec<Value> {
    let folder = PathBuf::from(std::env::var_os("UNDERCROFT_REFERENCE").expect("UNDERCROFT_REFERENCE is set"));
    serde_json::from_slice(&std::fs::read(folder.join("data/srd/5.1/json/spells.json")).unwrap()).unwrap()
}

#[test]
#[ignore = "needs the reference data"]
fn every_srd_spell_is_known_by_name_and_is_on_the_right_lists() {
    let book = Spellbook::built_in();
    for srd in srd_spells() {
        let name = srd["name"].as_str().unwrap();
        assert_eq!(book.proper_name(name), Ok(name));
        for class in rules::Hero::classes() {
            let listed = srd["classes"].as_array().unwrap().iter().any(|listed| listed["index"] == class);
            assert_eq!(book.is_on_list(class, name), listed, "{name} for a {class}");
        }
    }
}

/// The range as the SRD prints it.
fn range(spell: &Action) -> String {
    let feet = match (spell.attack, spell.target) {
        (Some(attack), _) => attack.reach.or(attack.range.map(|range| range.normal)).unwrap(),
        (_, Target::Creatures { range, .. }) => range,
        (_, Target::Area(area)) => area.range,
        _ => 0,
    };
    match feet {
        0 => "Self".to_owned(),
        5 => "Touch".to_owned(),
        _ => format!("{feet} feet"),
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_playable_spell_has_the_figures_of_the_srd() {
    let all = srd_spells();
    for spell in Spellbook::built_in().spells() {
        let name = &*spell.name;
        let srd = all.iter().find(|srd| srd["name"] == name).unwrap();
        let facts = spell.spell.as_ref().unwrap();
        assert_eq!(srd["level"], facts.level, "{name}");
        assert_eq!(srd["school"]["index"], facts.school.word(), "{name}");
        assert_eq!(srd["concentration"], spell.concentration, "{name}");
        let casting_time = match spell.cost {
            Cost::BonusAction => "1 bonus action",
            Cost::Reaction => "1 reaction",
            _ => "1 action",
        };
        assert_eq!(srd["casting_time"], casting_time, "{name}");
        let printed_range = match name {
            "Mage Armor" => "Self",       // We cast it on the caster only.
            "Produce Flame" => "30 feet", // The flame appears in the hand, and is then hurled.
            _ => srd["range"].as_str().unwrap(),
        };
        assert_eq!(range(spell), printed_range, "{name}");

        let text = srd["desc"]
            .to_string()
            .to_lowercase()
            .replace(" + your spellcasting ability modifier", "+mod")
            .replace(" + ", "+");
        for amount in amounts(spell) {
            assert!(text.split([' ', ';', '.']).any(|word| word == amount), "{name}: {amount}");
        }
        for impact in spell.impacts.iter().chain(spell.grants.iter().flat_map(|granted| &granted.impacts)) {
            assert!(impact.damage.iter().all(|damage| text.contains(&format!("{} damage", damage.kind))), "{name}");
            if let Some(save) = impact.save {
                assert!(text.contains(save.ability.word()), "{name}");
                assert_eq!(save.half, text.contains("half as much"), "{name}");
            }
        }
        if let Target::Area(area) = spell.target {
            let is_printed = |unit| text.contains(&format!(" {}{unit}", area.size));
            assert!(is_printed("-foot") || is_printed(" feet"), "{name}");
        }
        let higher = srd["higher_level"].to_string();
        assert_eq!(spell.upcast.is_some(), higher.contains("level"), "{name}");
        if let Some(upcast) = spell.upcast.as_ref().filter(|upcast| upcast.targets == 0) {
            assert!(higher.contains(&format!(" {} ", upcast.dice)), "{name}");
        }
    }
}
