use rules::{
    Ability, Cost, DamageType, Effect, Hero, HeroError, HeroSpec, Modifier, Pool, Size, Skill, level_for_xp,
    xp_for_level,
};

use crate::{action, build, every_ready_made, hero, ready_made};

#[test]
fn every_class_is_ready_made_to_level_five_with_nothing_unmodelled_and_a_way_to_strike_from_afar() {
    assert_eq!(every_ready_made().count(), 20);
    for Hero { creature, .. } in every_ready_made() {
        assert_eq!(creature.unmodelled, [""; 0], "{}", creature.name);
        let mut at_will = creature.actions.iter().filter(|action| action.slot == 0);
        assert!(at_will.any(|action| action.attack.is_some_and(|attack| attack.range.is_some())), "{}", creature.name);
    }
}

#[test]
fn every_race_can_take_every_class() {
    for race in ["human", "Hill Dwarf", "elf", "HALFLING"] {
        for ready in every_ready_made() {
            let hero = Hero::new(HeroSpec { race: Some(race.to_owned()), ..ready.spec }).unwrap();
            assert!(race.to_lowercase().ends_with(&hero.creature.tags[0]));
        }
    }
}

#[test]
fn levels_outside_the_game_and_levels_without_heroes_get_different_errors() {
    assert_eq!(Hero::ready_made("rogue", 0), Err(HeroError::LevelOutOfRange(0)));
    assert_eq!(Hero::ready_made("rogue", 21), Err(HeroError::LevelOutOfRange(21)));
    assert_eq!(Hero::ready_made("rogue", 6), Err(HeroError::LevelTooHigh { level: 6, highest: 5 }));
}

#[test]
fn an_unknown_class_gets_the_list_of_classes() {
    assert_eq!(
        Hero::ready_made("rouge", 1).unwrap_err().to_string(),
        "no class is called `rouge`\n  fix: write one of `cleric`, `fighter`, `rogue`, `wizard`"
    );
}

#[test]
fn a_name_is_one_printable_line() {
    assert_eq!(hero("class = 'ROGUE', level = 1").name, "Rogue");
    assert_eq!(hero("class = 'rogue', level = 1, name = ' Zoë '").name, "Zoë");
    for name in [" ", "two\\nlines", "\\u001b[31m", &"a".repeat(61)] {
        assert!(matches!(
            build(&format!("class = 'rogue', level = 1, name = \"{name}\"")),
            Err(HeroError::Name { .. })
        ));
    }
}

#[test]
fn hit_points_are_the_whole_die_and_then_its_average() {
    let hit_points = |class| ready_made(class, 5).hit_points;
    assert_eq!(
        ["fighter", "cleric", "rogue", "wizard"].map(hit_points),
        [12 + 4 * 8, 10 + 4 * 7, 10 + 4 * 7, 8 + 4 * 6]
    );
    assert_eq!(hero("class = 'wizard', level = 3, scores.con = 1").hit_points, 3);
}

#[test]
fn saves_add_proficiency_only_for_the_class() {
    let fighter = ready_made("fighter", 5);
    assert_eq!(
        [Ability::Strength, Ability::Constitution, Ability::Dexterity].map(|save| fighter.save_bonus(save)),
        [7, 5, 2]
    );
}

#[test]
fn the_fourth_level_raises_the_key_ability_by_two() {
    assert_eq!([3, 4].map(|level| ready_made("wizard", level).scores.score(Ability::Intelligence)), [16, 18]);
}

#[test]
fn given_scores_are_final_and_must_be_possible() {
    assert_eq!(
        hero("class = 'wizard', level = 4, race = 'elf', scores.int = 17").scores.score(Ability::Intelligence),
        17
    );
    let error = build("class = 'wizard', level = 1, scores.int = 31");
    assert_eq!(error, Err(HeroError::Score { ability: Ability::Intelligence, score: 31 }));
}

#[test]
fn a_fighter_gains_action_surge_improved_critical_and_extra_attack_in_turn() {
    let features = |level| {
        let fighter = ready_made("fighter", level);
        let champion = fighter.modifiers().any(|modifier| *modifier == Modifier::CriticalFrom(19));
        (action(&fighter, "Action Surge").is_some(), champion, fighter.extra_attacks)
    };
    assert_eq!([1, 2, 3, 5].map(features), [(false, false, 0), (true, false, 0), (true, true, 0), (true, true, 1)]);
}

#[test]
fn second_wind_adds_the_fighters_level() {
    let fighter = ready_made("fighter", 4);
    assert_eq!(action(&fighter, "Second Wind").unwrap().impacts[0].effects, [Effect::Heal("1d10+4".parse().unwrap())]);
}

#[test]
fn sneak_attack_grows_at_each_odd_level_and_is_held_once() {
    for (level, expected) in [(1, "1d6"), (2, "1d6"), (3, "2d6"), (4, "2d6"), (5, "3d6")] {
        let rogue = ready_made("rogue", level);
        let dice = rogue.modifiers().filter_map(|modifier| match modifier {
            Modifier::ExtraDamage { dice, once_per_turn: true, .. } => Some(dice.to_string()),
            _ => None,
        });
        assert_eq!(dice.collect::<Vec<_>>(), [expected]);
    }
}

#[test]
fn uncanny_dodge_comes_at_the_fifth_level() {
    let cost = |level| action(&ready_made("rogue", level), "Uncanny Dodge").map(|dodge| dodge.cost);
    assert_eq!([4, 5].map(cost), [None, Some(Cost::Reaction)]);
}

#[test]
fn expertise_doubles_proficiency_in_two_skills() {
    let rogue = hero("class = 'rogue', level = 1, skills = ['stealth', 'acrobatics'], expertise = ['acrobatics']");
    let bonuses = [Skill::Acrobatics, Skill::Stealth, Skill::ThievesTools, Skill::SleightOfHand];
    assert_eq!(bonuses.map(|skill| rogue.skill_bonus(skill)), [7, 5, 5, 3]);

    let three = build("class = 'rogue', level = 1, expertise = ['stealth', 'arcana', 'history']");
    assert!(matches!(three, Err(HeroError::TooMany { found: 3, most: 2, .. })));
}

#[test]
fn a_choice_that_the_class_does_not_have_is_refused() {
    for fields in [
        "class = 'wizard', expertise = ['arcana']",
        "class = 'rogue', fighting_style = 'archery'",
        "class = 'fighter', spells = ['shield']",
    ] {
        assert!(matches!(build(&format!("{fields}, level = 5")), Err(HeroError::NoSuchFeature { .. })), "{fields}");
    }
}

#[test]
fn turn_undead_and_preserve_life_share_one_channel_divinity() {
    let cleric = ready_made("cleric", 3);
    let counters: Vec<_> = cleric.counters().iter().map(|counter| (counter.name, counter.count)).collect();
    assert_eq!(counters, [("Channel Divinity", 1)]);
    assert_eq!(action(&cleric, "Turn Undead").unwrap().impacts[0].save.unwrap().dc, Some(13));
    assert_eq!(action(&cleric, "Preserve Life").unwrap().pool, Some(Pool::HealsToHalf("15".parse().unwrap())));
}

#[test]
fn turning_destroys_weak_undead_from_the_fifth_level() {
    let effects = |level| action(&ready_made("cleric", level), "Turn Undead").unwrap().impacts[0].effects.clone();
    assert_eq!([4, 5].map(effects), [vec![], vec![Effect::Destroy("1/2".parse().unwrap())]]);
}

#[test]
fn a_hill_dwarf_is_tough_resists_poison_and_sees_in_the_dark() {
    let dwarf = hero("class = 'fighter', level = 3, race = 'dwarf'");
    assert_eq!((dwarf.hit_points, dwarf.senses.darkvision), (22 + 3 * 3 + 3, 60));
    assert!(dwarf.defenses.resistances.contains(DamageType::Poison));
}

#[test]
fn a_halfling_is_small_and_its_luck_is_listed_as_unmodelled() {
    let halfling = hero("class = 'rogue', level = 1, race = 'halfling'");
    assert_eq!((halfling.size, halfling.speed.walk), (Size::Small, 25));
    assert!(halfling.unmodelled.contains(&"Lucky".to_owned()));
}

#[test]
fn a_ready_made_hero_levels_up_into_the_next_ready_made_one() {
    for hero in every_ready_made() {
        assert_eq!(hero.levelled_up(), Hero::ready_made(&hero.class, hero.level + 1));
    }
}

#[test]
fn given_scores_and_hit_points_grow_with_a_level() {
    let archer = build("class = 'fighter', level = 3, hp = 30, scores = { str = 10, dex = 19, con = 14 }").unwrap();
    let grown = archer.levelled_up().unwrap().creature;
    assert_eq!((&grown.scores.0[..3], grown.hit_points), (&[11, 20, 14][..], 38));
}

#[test]
fn experience_earns_a_level_at_each_threshold() {
    assert_eq!([0, 299, 300, 6_499, 6_500, 355_000, u32::MAX].map(level_for_xp), [1, 1, 2, 4, 5, 20, 20]);
    assert!((1..=20).all(|level| level_for_xp(xp_for_level(level)) == level));
}
