use balance::{Party, PartySpec, PartyStep, Rating, XpMethod, XpRating};
use rules::{HeroSpec, Ruleset};

use crate::{rate, read_party, typical_party};

fn party_of_2024(list: &str) -> Party {
    Party::new(PartySpec::from(HeroSpec::parse_list(list).unwrap()), Ruleset::Edition2024).unwrap()
}

fn multiplier(xp: XpRating) -> (f64, Option<PartyStep>) {
    let XpMethod::Thresholds { multiplier, step, .. } = xp.method else { panic!("{xp:?} is not of 2014") };
    (multiplier, step)
}

#[test]
fn two_three_and_four_kobolds_are_medium_hard_and_deadly_for_two_novices() {
    let party = Party::from_list("fighter 1, wizard 1").unwrap();
    let rated = [2, 3, 4].map(|count| rate(&party, &format!("{count} kobolds")).xp).map(|xp| (xp.adjusted, xp.rating));
    assert_eq!(rated, [(100.0, Rating::Medium), (187.5, Rating::Hard), (250.0, Rating::Deadly)]);
}

#[test]
fn a_party_under_three_goes_one_step_up_and_says_so() {
    let troll = rate(&typical_party(5, 1), "troll").xp;
    assert_eq!((troll.raw, troll.adjusted, multiplier(troll)), (1_800, 2_700.0, (1.5, Some(PartyStep::SmallParty))));
    let kobolds = rate(&typical_party(1, 2), "2 kobolds").xp;
    assert_eq!((kobolds.raw, kobolds.adjusted, multiplier(kobolds).0), (50, 100.0, 2.0));
}

#[test]
fn a_party_of_six_goes_one_step_down_even_from_the_first_multiplier() {
    let dragon = rate(&typical_party(5, 6), "young white dragon").xp;
    assert_eq!((dragon.raw, dragon.adjusted, multiplier(dragon)), (2_300, 1_150.0, (0.5, Some(PartyStep::LargeParty))));
    let goblins = [4, 6].map(|size| rate(&typical_party(1, size), "7 goblins").xp);
    assert_eq!(goblins.map(|xp| (xp.raw, xp.adjusted)), [(350, 875.0), (350, 700.0)]);
}

#[test]
fn the_2024_method_has_no_multiplier() {
    assert_eq!(rate(&party_of_2024("fighter 5"), "troll").xp.adjusted, 1_800.0);
    assert_eq!(rate(&party_of_2024("2 fighters 1"), "2 kobolds").xp.adjusted, 50.0);
}

#[test]
fn a_fraction_keeps_its_experience_and_a_rating_of_0_has_what_its_stat_block_says() {
    let xp = ["orc", "goblin", "kobold", "rat", "frog"].map(|name| rate(&typical_party(1, 4), name).xp.raw);
    assert_eq!(xp, [100, 50, 25, 10, 0]);
}

#[test]
fn more_goblins_never_rate_lower() {
    for party in [Party::from_list("3 fighters 1").unwrap(), party_of_2024("3 fighters 1")] {
        let rated: Vec<_> = (1..=50).map(|count| rate(&party, &format!("{count} goblins"))).collect();
        assert!(rated.is_sorted_by_key(|rated| rated.xp.rating) && rated.is_sorted_by_key(|rated| rated.budget));
    }
}

#[test]
fn a_2024_budget_is_a_ceiling_and_passing_the_last_is_said() {
    let party = party_of_2024("3 fighters 1");
    let words = [3, 4, 6, 7, 50].map(|count| rate(&party, &format!("{count} goblins")).xp.word());
    assert_eq!(words, ["low", "moderate", "high", "above high", "above high"]);

    let exactly_moderate = rate(&party_of_2024("3 fighters 4"), "ettin, kobold").xp;
    assert_eq!((exactly_moderate.raw, exactly_moderate.word()), (1_125, "moderate"));
}

#[test]
fn mixed_levels_are_summed_hero_by_hero() {
    let xp = XpRating::new(&party_of_2024("4 fighters 5, rogue 3"), 1, 0);
    assert!(matches!(xp.method, XpMethod::Budgets { ceilings: [_, 3_225, _] }), "{xp:?}");
}

#[test]
fn an_overridden_level_sets_the_thresholds() {
    let party = read_party(r#"{"heroes": ["4 fighters 1"], "apl": 3}"#).unwrap();
    assert!(matches!(rate(&party, "orc").xp.method, XpMethod::Thresholds { floors: [300, 600, 900, 1_600], .. }));
}
