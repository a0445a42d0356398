use balance::{Party, Profile};
use rules::{DamageType, MAX_LEVEL, Property};

use crate::{assert_near, classic_party, example_party, read_party, typical_party};

/// The profile that the party's heroes have of themselves, with no figure given.
fn recalculated(party: &Party) -> Profile {
    let mut plain = Party::from_list(&format!("{} fighters 1", party.heroes.len())).unwrap();
    for (index, hero) in party.heroes.iter().enumerate() {
        plain.replace_hero(index, hero.clone());
    }
    plain.profile
}

fn dpr_of(hero: &str) -> f64 {
    read_party(&format!(r#"{{"heroes": [{hero}]}}"#)).unwrap().profile.budgets.dpr
}

#[test]
fn hits_misses_and_criticals_are_counted() {
    // 1d8+5 at +5 against AC 13: 13 rolls hit, and one of them adds another d8.
    let duelist = r#"{"class": "fighter", "level": 1, "scores": {"str": 16}, "weapons": ["longsword"]}"#;
    assert_near(dpr_of(duelist), 0.65 * 9.5 + 0.05 * 4.5, 0.05);
}

#[test]
fn a_feature_that_returns_on_a_short_rest_is_spread_over_the_day() {
    // Action Surge adds 3 actions to the 21 of a day.
    let duelist = r#"{"class": "fighter", "level": 2, "scores": {"str": 14}, "weapons": ["longsword +1"]}"#;
    assert_near(dpr_of(duelist), (0.65 * 9.5 + 0.05 * 4.5) * 24.0 / 21.0, 0.05);
}

#[test]
fn great_weapon_fighting_raises_each_d6_by_two_thirds() {
    let fighter =
        r#"{"class": "fighter", "level": 1, "scores": {"str": 16}, "fighting_style": "great weapon fighting"}"#;
    let dice = 7.0 + 4.0 / 3.0;
    assert_near(dpr_of(fighter), 0.65 * (dice + 3.0) + 0.05 * dice, 0.05);
}

#[test]
fn a_graze_counts_on_a_miss_and_a_savage_attacker_gains_on_a_hit() {
    let fighter = |background: &str| {
        let fields = r#""ruleset": "2024", "class": "fighter", "level": 1, "scores": {"str": 16}"#;
        dpr_of(&format!(r#"{{{fields}, "background": "{background}"}}"#))
    };
    // With 1 and 2 counted as 3, a d6 averages 4. The better of two rolls of 2d6 averages 8.37.
    assert_near(fighter("criminal"), 0.65 * (8.0 + 3.0) + 0.05 * 8.0 + 0.35 * 3.0, 0.05);
    assert_near(fighter("soldier") - fighter("criminal"), 0.65 * 1.37, 0.1);
}

#[test]
fn sneak_attack_lands_once_if_either_blade_does() {
    let rogue = r#"{"class": "rogue", "level": 1, "scores": {"dex": 16}, "weapons": ["shortsword", "shortsword"]}"#;
    // There is an opening on 60% of turns, and the second blade is swung on 30%.
    let turn = |blades: f64, any_hit: f64| blades + 0.6 * any_hit * 3.5 * (1.0 + 0.05 / 0.65);
    let (first, second) = (0.65 * 6.5 + 0.05 * 3.5, 0.65 * 3.5 + 0.05 * 3.5);
    assert_near(dpr_of(rogue), 0.7 * turn(first, 0.65) + 0.3 * turn(first + second, 1.0 - 0.35 * 0.35), 0.05);
}

#[test]
fn slots_add_what_their_spells_gain_over_a_cantrip() {
    let wizard = r#"{"class": "wizard", "level": 5, "scores": {"int": 18}, "spells": ["fire bolt", "fireball"]}"#;
    let fire_bolt = 0.55 * 11.0 + 0.05 * 11.0;
    // Foes save at +3 against DC 15, and the blast is 7.1 squares across of the 11 that six of them stand in.
    let fireball = (1.0 + 5.0 * 7.09 / 11.0) * 28.0 * (1.0 - 0.45 / 2.0);
    // Of two slots and a recovered one, nine tenths are spent.
    assert_near(dpr_of(wizard), fire_bolt + 2.7 * (fireball - fire_bolt) / 21.0, 0.05);
}

#[test]
fn smites_marks_summons_and_pact_slots_all_count() {
    let with_spells = |class: &str, spells: &str| {
        dpr_of(&format!(r#"{{"class": "{class}", "level": 9, "weapons": ["mace +1"], "spells": [{spells}]}}"#))
    };
    for (class, spell) in [("ranger", "hunter's mark"), ("druid", "conjure animals"), ("warlock", "fireball")] {
        assert!(with_spells(class, &format!("{spell:?}")) > with_spells(class, ""), "{spell}");
    }
    // Slots that might go to healing do not go to smites.
    assert!(with_spells("paladin", "") > with_spells("paladin", r#""cure wounds", "shield of faith""#));
}

#[test]
fn rage_halves_weapon_damage_in_the_fights_that_it_lasts_for() {
    let hero =
        r#"{"heroes": [{"class": "barbarian", "level": 1, "hp": 100, "ac": 15, "scores": {"dex": 10, "con": 16}}]}"#;
    // Three quarters comes at +4 against AC 15, halved in two fights of seven. Saves are at +0 and +5 against DC 11.
    let attacks = 0.75 * (0.5 + 0.05 * 0.65) * (1.0 - 0.5 * 2.0 / 7.0);
    let saves = 0.15 * (1.0 - 0.5 / 2.0) + 0.1 * (1.0 - 0.75 / 2.0);
    assert_near(read_party(hero).unwrap().profile.budgets.effective_hp, 100.0 / (attacks + saves), 0.5);
}

#[test]
fn the_partys_damage_is_the_sum_of_its_members() {
    let party = Party::from_list("fighter 5, cleric 3, wizard 1").unwrap();
    assert_near(party.members().map(|member| member.dpr).sum(), party.profile.budgets.dpr, 1e-9);
}

#[test]
fn plain_hit_points_are_divided_by_the_share_that_gets_through() {
    let party =
        read_party(r#"{"apl": 5, "party_size": 4, "budgets": {"hit_points": 160, "primary_ac_avg": 17}}"#).unwrap();
    // Three quarters comes at +7 against AC 17, and a quarter as saves for half at +2 against DC 14.
    let share = 0.75 * (0.55 + 0.05 * 0.65) + 0.25 * (1.0 - 0.45 / 2.0);
    assert_near(party.profile.budgets.effective_hp, 160.0 / share, 0.5);
    assert_eq!(party.members().map(|member| member.hp).collect::<Vec<_>>(), [40; 4]);
}

#[test]
fn resistance_raises_effective_hit_points() {
    let mut party = Party::from_list("fighter 5").unwrap();
    let (before, mut hero) = (party.profile.budgets.effective_hp, party.heroes[0].clone());
    hero.creature.defenses.resistances = DamageType::ALL.iter().copied().collect();
    party.replace_hero(0, hero);
    assert_near(party.profile.budgets.effective_hp, 2.0 * before, 1.0);
}

#[test]
fn four_ready_made_heroes_of_level_5_are_near_the_example_profile() {
    let (ours, example) = (classic_party(5).profile.budgets, example_party().profile.budgets);
    // The example's party deals more than ours do on auto-played floors, which is about 50.
    assert_near(ours.dpr / example.dpr, 1.0, 0.3);
    assert_near(ours.effective_hp / example.effective_hp, 1.0, 0.2);
}

#[test]
fn the_typical_profile_follows_the_ready_made_heroes() {
    for level in 1..=MAX_LEVEL {
        let (typical, real) = (Profile::typical(level, 4).budgets, classic_party(level).profile.budgets);
        assert_near(typical.dpr / real.dpr, 1.0, 0.1);
        assert_near(typical.effective_hp / real.effective_hp, 1.0, 0.1);
    }
}

#[test]
fn stand_ins_have_the_profile_that_they_stand_in_for() {
    let typical = (1..=MAX_LEVEL).flat_map(|level| [1, 4, 12].map(|size| typical_party(level, size)));
    let uneven =
        r#"{"apl": 4.6, "party_size": 5, "budgets": {"dpr": 130, "effective_hp": 90, "primary_ac_avg": 13.4}}"#;
    for party in typical.chain([example_party(), read_party(uneven).unwrap()]) {
        let (given, own) = (party.profile, recalculated(&party));
        assert_eq!((own.apl, own.party_size), (given.apl, given.party_size));
        assert_eq!(own.budgets.primary_ac_avg, given.budgets.primary_ac_avg);
        assert_eq!(own.budgets.primary_save_dc_avg, given.budgets.primary_save_dc_avg);
        // Dice come in half points, so each attack of the last hero can be a little over a quarter point out, and each
        // hero's figure is rounded to a tenth.
        assert_near(
            own.budgets.dpr,
            given.budgets.dpr,
            0.3 * f64::from(1 + party.heroes[0].creature.extra_attacks) + 0.05 * f64::from(given.party_size),
        );
        assert_near(own.budgets.effective_hp / given.budgets.effective_hp, 1.0, 0.02);
    }
}

#[test]
fn stand_ins_are_valid_at_the_edges_of_every_range() {
    for (apl, size) in [(1, 1), (1, 12), (20, 1), (20, 12)] {
        for (dpr, hp, defence) in [(1, 1, 5), (1, 1, 30), (500 * size, 5_000 * size, 5), (500 * size, 5_000 * size, 30)]
        {
            let budgets = format!(r#""dpr": {dpr}, "hp": {hp}, "ac": {defence}, "primary_save_dc_avg": {defence}"#);
            let party =
                read_party(&format!(r#"{{"apl": {apl}, "party_size": {size}, "budgets": {{{budgets}}}}}"#)).unwrap();
            assert_eq!(party.heroes.iter().try_for_each(|hero| hero.creature.validate()), Ok(()));
            assert_eq!(serde_json::from_str::<Party>(&serde_json::to_string(&party).unwrap()).unwrap(), party);
        }
    }
}

#[test]
fn stand_ins_gain_magic_weapons_and_more_attacks() {
    let kit = |level| {
        let creature = typical_party(level, 1).heroes.remove(0).creature;
        (creature.actions[0].properties.contains(Property::Magical), 1 + creature.extra_attacks)
    };
    assert_eq!([1, 5, 6, 11, 17].map(kit), [(false, 1), (false, 2), (true, 2), (true, 3), (true, 4)]);
}

#[test]
fn a_1_misses_and_a_20_is_critical_whatever_range_of_critical_hits_a_trait_gives() {
    let dpr = |from| {
        let keen =
            rules::Trait { name: "Keen".to_owned(), uses: None, modifiers: vec![rules::Modifier::CriticalFrom(from)] };
        let fighter = rules::HeroSpec { traits: vec![keen], ..rules::HeroSpec::new("fighter", 1) };
        Party::new(vec![fighter].into(), rules::Ruleset::default()).unwrap().profile.budgets.dpr
    };
    assert_eq!([dpr(0), dpr(1), dpr(30)], [dpr(2), dpr(2), dpr(20)]);
}
