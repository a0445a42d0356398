use rules::{Cost, Creature, HeroError, Modifier, Property, Test};

use crate::{action, attack, build, hero, ready_made};

/// A 1st-level fighter with Strength +3 and Dexterity +2.
fn fighter(fields: &str) -> Creature {
    hero(&format!("class = 'fighter', level = 1, {fields}"))
}

fn off_hand(creature: &Creature) -> Option<String> {
    let second = creature.actions.iter().find(|action| action.properties.contains(Property::OffHand))?;
    assert_eq!(second.cost, Cost::BonusAction);
    Some(attack(creature, &second.name))
}

#[test]
fn light_armor_takes_all_dexterity_medium_at_most_two_and_heavy_none() {
    let armor_class =
        |armor, dexterity| fighter(&format!("armor = '{armor}', shield = false, scores.dex = {dexterity}")).armor_class;
    assert_eq!(["none", "Leather Armour", "half plate", "plate"].map(|armor| armor_class(armor, 18)), [14, 15, 17, 18]);
    assert_eq!(["none", "Leather Armour", "half plate", "plate"].map(|armor| armor_class(armor, 8)), [9, 10, 14, 18]);
}

#[test]
fn a_shield_adds_two_and_fills_the_hands() {
    let fighter = ready_made("fighter", 1);
    assert_eq!((fighter.armor_class, fighter.hands_full), (18, true));
}

#[test]
fn a_given_armor_class_is_final() {
    assert_eq!(fighter("ac = 15, fighting_style = 'defense'").standing_armor_class(), 15);
}

#[test]
fn armor_too_heavy_for_its_wearer_slows_anyone_but_a_dwarf() {
    let speed = |fields| fighter(&format!("armor = 'plate', {fields}")).speed.walk;
    assert_eq!(["scores.str = 15", "scores.str = 14", "scores.str = 8, race = 'dwarf'"].map(speed), [30, 20, 25]);
}

#[test]
fn noisy_armor_hinders_stealth() {
    let hindered = |armor| {
        let wearer = fighter(&format!("armor = '{armor}'"));
        wearer.modifiers().any(|modifier| matches!(modifier, Modifier::Disadvantage { on, .. } if *on == Test::Stealth))
    };
    assert_eq!(["scale mail", "breastplate"].map(hindered), [true, false]);
}

#[test]
fn armor_and_shields_need_proficiency() {
    for fields in ["class = 'wizard', armor = 'leather'", "class = 'rogue', shield = true"] {
        assert!(matches!(build(&format!("{fields}, level = 1")), Err(HeroError::NotProficient { .. })));
    }
}

#[test]
fn a_weapon_adds_proficiency_only_if_the_class_or_race_has_it() {
    let longsword = |race| {
        attack(
            &hero(&format!("class = 'wizard', level = 1, race = '{race}', scores.str = 10, weapons = ['longsword']")),
            "Longsword",
        )
    };
    assert_eq!(["human", "elf"].map(longsword), ["+0 1d10", "+2 1d10"]);
}

#[test]
fn finesse_takes_the_better_ability_and_a_thrown_weapon_keeps_strength() {
    let nimble = fighter(
        "scores = { str = 12, dex = 18 }, fighting_style = 'defense', weapons = ['rapier', 'javelin', 'Crossbow, light']",
    );
    assert_eq!(
        ["Rapier", "Javelin", "Light Crossbow"].map(|name| attack(&nimble, name)),
        ["+6 1d8+4", "+3 1d6+1", "+6 1d8+4"]
    );
}

#[test]
fn everyone_has_an_unarmed_strike() {
    assert_eq!(attack(&fighter("weapons = []"), "Unarmed Strike"), "+5 4");
    assert_eq!(attack(&ready_made("wizard", 1), "Unarmed Strike"), "+1 0");
}

#[test]
fn a_versatile_weapon_takes_its_larger_die_only_in_two_hands() {
    let spear = |shield| {
        attack(&fighter(&format!("fighting_style = 'defense', weapons = ['spear'], shield = {shield}")), "Spear")
    };
    assert_eq!([true, false].map(spear), ["+5 1d6+3", "+5 1d8+3 or 1d6+3"]);
}

#[test]
fn a_shield_and_a_two_handed_weapon_do_not_go_together() {
    assert!(!fighter("weapons = ['greatsword']").shield);
    let both = build("class = 'fighter', level = 1, shield = true, weapons = ['mace', 'longbow']");
    assert_eq!(both, Err(HeroError::ShieldInTheWay { weapon: "longbow".to_owned() }));
}

#[test]
fn a_loading_weapon_gains_nothing_from_extra_attack() {
    let cost = |level| {
        let archer = hero(&format!("class = 'fighter', level = {level}, weapons = ['heavy crossbow']"));
        action(&archer, "Heavy Crossbow").unwrap().cost
    };
    assert_eq!([4, 5].map(cost), [Cost::Attack, Cost::Action]);
}

#[test]
fn the_off_hand_keeps_its_attack_bonus_and_adds_only_a_negative_modifier_to_damage() {
    let rogue = |dexterity| {
        hero(&format!("class = 'rogue', level = 1, scores.dex = {dexterity}, weapons = ['shortsword', 'shortsword']"))
    };
    assert_eq!(attack(&rogue(16), "Shortsword"), "+5 1d6+3");
    assert_eq!([16, 8].map(|dexterity| off_hand(&rogue(dexterity)).unwrap()), ["+5 1d6", "+1 1d6-1"]);
}

#[test]
fn the_bonus_attack_needs_two_light_weapons_and_no_shield() {
    assert_eq!(off_hand(&fighter("weapons = ['rapier', 'dagger'], shield = false")), None);
    assert_eq!(off_hand(&fighter("weapons = ['dagger', 'dagger'], shield = true")), None);
}

#[test]
fn two_weapon_fighting_adds_the_modifier_to_the_off_hand() {
    assert_eq!(off_hand(&fighter("fighting_style = 'two weapon fighting'")).unwrap(), "+5 1d6+3");
}

#[test]
fn archery_helps_ranged_weapons_but_not_thrown_melee_ones() {
    let archer =
        fighter("fighting_style = 'archery', scores = { str = 16, dex = 16 }, weapons = ['longbow', 'javelin']");
    assert_eq!(["Longbow", "Javelin"].map(|name| attack(&archer, name)), ["+7 1d8+3", "+5 1d6+3"]);
}

#[test]
fn dueling_helps_only_a_weapon_held_alone_in_one_hand() {
    let duelist = fighter("fighting_style = 'dueling', weapons = ['longsword', 'maul', 'handaxe', 'handaxe']");
    assert_eq!(
        ["Longsword", "Maul", "Handaxe"].map(|name| attack(&duelist, name)),
        ["+5 1d8+5", "+5 2d6+3", "+5 1d6+3"]
    );
}

#[test]
fn defense_needs_armor() {
    let armor_class =
        |armor| fighter(&format!("fighting_style = 'defense', shield = false, armor = '{armor}'")).armor_class;
    assert_eq!(["chain mail", "none"].map(armor_class), [17, 12]);
}

#[test]
fn protection_needs_a_shield() {
    let protects =
        |shield| action(&fighter(&format!("fighting_style = 'protection', shield = {shield}")), "Protection").is_some();
    assert_eq!([true, false].map(protects), [true, false]);
}

#[test]
fn a_fighter_with_no_chosen_style_takes_the_one_that_suits_the_first_weapon() {
    for (weapons, style) in [
        ("'longsword'", "Dueling"),
        ("'greataxe', 'handaxe', 'handaxe'", "Great Weapon Fighting"),
        ("'longbow'", "Archery"),
        ("'scimitar', 'dagger'", "Two-Weapon Fighting"),
    ] {
        assert!(fighter(&format!("weapons = [{weapons}]")).traits.iter().any(|own| own.name == style), "{style}");
    }
}

#[test]
fn a_net_deals_no_damage_and_is_thrown_once_an_action() {
    let netter = hero("class = 'fighter', level = 5, weapons = ['trident', 'net']");
    let net = action(&netter, "Net").unwrap();
    assert_eq!((net.cost, attack(&netter, "Net")), (Cost::Action, "+5 ".to_owned()));
}

#[test]
fn a_shield_adds_to_mage_armor() {
    let fields = "class = 'wizard', level = 1, multiclass.cleric = 1, shield = true, scores.dex = 14";
    assert_eq!(hero(fields).standing_armor_class(), 13 + 2 + 2);
}

#[test]
fn a_champion_has_two_fighting_styles_from_the_tenth_level() {
    let archer = hero(
        "class = 'fighter', level = 10, fighting_style = 'archery', armor = 'plate', scores.dex = 20, weapons = ['longbow']",
    );
    assert_eq!((attack(&archer, "Longbow"), archer.armor_class), ("+11 1d8+5".to_owned(), 19));
}
