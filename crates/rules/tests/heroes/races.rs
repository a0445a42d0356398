use rules::{Ability, DamageType, Hero, HeroSpec, Shape, Size, Target};

use crate::{action, attack, counter, damage, hero};

#[test]
fn every_race_can_take_every_class() {
    let races =
        ["human", "Hill Dwarf", "elf", "HALFLING", "dragonborn", "rock gnome", "half-elf", "half-orc", "tiefling"];
    for (race, class) in races.into_iter().flat_map(|race| Hero::classes().map(move |class| (race, class))) {
        for level in [1, 17] {
            let hero = Hero::new(HeroSpec { race: Some(race.to_owned()), ..HeroSpec::new(class, level) }).unwrap();
            assert!(race.to_lowercase().ends_with(&hero.creature.tags[0]));
            assert_eq!(hero.creature.unmodelled, [""; 0], "{race} {class}");
        }
    }
}

#[test]
fn a_hill_dwarf_is_tough_resists_poison_and_sees_in_the_dark() {
    let dwarf = hero("class = 'fighter', level = 3, race = 'dwarf'");
    assert_eq!((dwarf.hit_points, dwarf.senses.darkvision), (22 + 3 * 3 + 3, 60));
    assert!(dwarf.defenses.resistances.contains(DamageType::Poison));
}

#[test]
fn a_halfling_is_small_and_slow() {
    let halfling = hero("class = 'rogue', level = 1, race = 'halfling'");
    assert_eq!((halfling.size, halfling.speed.walk), (Size::Small, 25));
}

#[test]
fn a_half_elf_raises_two_abilities_besides_charisma() {
    assert_eq!(hero("class = 'paladin', level = 1, race = 'half elf'").scores.0, [16, 10, 14, 8, 12, 16]);
}

#[test]
fn a_dragonborns_breath_follows_its_ancestry_and_grows() {
    let born = |level| {
        hero(&format!(
            "class = 'fighter', level = {level}, race = 'dragonborn', scores.con = 14, choices.draconic_ancestry = ['blue']"
        ))
    };
    let dice = [1, 5, 6, 11, 16, 20].map(|level| damage(&born(level), "Breath Weapon", 0));
    assert_eq!(dice, ["2d6", "2d6", "3d6", "4d6", "5d6", "5d6"]);

    let young = born(1);
    let breath = action(&young, "Breath Weapon").unwrap();
    assert!(matches!(breath.target, Target::Area(area) if (area.shape, area.size) == (Shape::Line, 30)));
    assert_eq!(breath.impacts[0].save.map(|save| (save.ability, save.dc)), Some((Ability::Dexterity, Some(12))));
    assert_eq!(young.defenses.resistances, DamageType::Lightning);
}

#[test]
fn a_tiefling_rebukes_once_a_day_at_the_second_level_with_charisma() {
    let tiefling = hero("class = 'fighter', level = 3, race = 'tiefling', scores.cha = 14");
    let rebuke = action(&tiefling, "Hellish Rebuke (legacy)").unwrap();
    assert_eq!((damage(&tiefling, &rebuke.name, 0), rebuke.impacts[0].save.unwrap().dc), ("3d10".into(), Some(12)));
    assert_eq!(["Hellish Rebuke", "Darkness"].map(|spell| counter(&tiefling, spell)), [Some(1), None]);
}

#[test]
fn a_high_elf_casts_a_cantrip_with_intelligence_whatever_the_class() {
    let cleric = hero("class = 'cleric', level = 5, race = 'elf', scores = { int = 12, wis = 18 }");
    assert_eq!((attack(&cleric, "Fire Bolt"), attack(&cleric, "Guiding Bolt")), ("+4 2d10".into(), "+7 4d6".into()));
}

#[test]
fn an_unknown_one_is_called_by_its_editions_word() {
    let noun = |year| match crate::build(&format!("class = 'bard', level = 1, race = 'gnoll', ruleset = '{year}'")) {
        Err(rules::HeroError::Unknown(unknown)) => unknown.noun,
        other => panic!("{other:?}"),
    };
    assert_eq!([2014, 2024].map(noun), ["race", "species"]);
}
