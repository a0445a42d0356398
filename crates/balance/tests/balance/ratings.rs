use balance::{Budget, Difficulty, Rating, Role, Tuning};
use rules::Bestiary;

use crate::{classic_party, example_party, rate, typical_party};

fn roles_of(name: &str) -> Vec<Role> {
    Role::by_mechanics(Bestiary::built_in().get(name).unwrap()).iter().collect()
}

#[test]
fn deadly_is_three_rounds_each_way_and_the_others_scale_it() {
    let targets = Difficulty::ALL.iter().map(|&own| Tuning::default().target(&example_party().profile, own));
    let targets: Vec<_> = targets.map(|target| (target.hp, target.dpr)).collect();
    assert_eq!(targets, [(98.0, 37.0), (137.0, 51.0), (172.0, 65.0), (195.0, 73.0)]);
}

#[test]
fn petrifying_and_enslaving_are_control_but_paralyzing_the_fallen_is_not() {
    let controls = |name| Role::by_mechanics(Bestiary::built_in().get(name).unwrap()).contains(Role::Controller);
    assert_eq!(["basilisk", "succubus", "shadow", "giant wasp"].map(controls), [true, true, true, false]);
}

#[test]
fn a_campaign_can_take_the_harsh_reading() {
    let harsh = Tuning { rounds: 2.0, ..Tuning::default() };
    let stored: Tuning = serde_json::from_str(&serde_json::to_string(&harsh).unwrap()).unwrap();
    assert_eq!(stored.target(&example_party().profile, Difficulty::Deadly), Budget { hp: 130.0, dpr: 110.0 });
}

#[test]
fn a_tuning_with_no_rounds_or_with_bands_out_of_order_is_refused() {
    let mut disordered = Tuning::default();
    disordered.cost_from.hard = 0.1;
    for (tuning, field) in [(Tuning { rounds: 0.0, ..Tuning::default() }, "`rounds`"), (disordered, "`cost_from`")] {
        let error = serde_json::from_str::<Tuning>(&serde_json::to_string(&tuning).unwrap()).unwrap_err();
        assert!(error.to_string().contains(field), "{error}");
    }
}

#[test]
fn a_wight_with_five_skeletons_and_two_zombies_is_medium() {
    let rated = rate(&example_party(), "wight, 5 skeletons, 2 zombies");
    assert_eq!((rated.total.hp, rated.budget), (154.0, Rating::Medium));
    let roles: Vec<_> = rated.roster.groups.iter().map(|group| group.role).collect();
    assert_eq!(roles, [Role::Leader, Role::Minion, Role::Minion]);
}

#[test]
fn they_are_still_medium_if_the_wight_is_reckoned_at_25_damage() {
    let total = Budget { hp: 154.0, dpr: 25.0 + 5.0 * 5.0 + 2.0 * 4.0 };
    assert_eq!(Tuning::default().budget_rating(&example_party().profile, total), Rating::Medium);
}

#[test]
fn a_second_wight_makes_them_deadly() {
    assert_eq!(rate(&example_party(), "2 wights, 5 skeletons, 2 zombies").budget, Rating::Deadly);
}

#[test]
fn each_band_of_cost_begins_at_its_floor() {
    assert_eq!([0.0, 0.08, 0.18, 0.35, 0.60, 0.90].map(Rating::of_cost), Rating::ALL);
    assert_eq!([0.079, 0.179, 0.349, 0.599, 0.899, 1.5].map(Rating::of_cost), Rating::ALL);
}

#[test]
fn an_ogre_leads_at_level_2_and_is_a_minion_at_level_15() {
    let ogre = Bestiary::built_in().get("ogre").unwrap();
    for (party, role) in [(classic_party(2), Role::Leader), (typical_party(15, 4), Role::Minion)] {
        assert_eq!(Role::by_budget(ogre, Tuning::default().deadly(&party.profile)), Some(role));
        assert_eq!(rate(&party, "ogre").roster.groups[0].role, role);
    }
}

#[test]
fn roles_follow_from_mechanics() {
    assert_eq!(roles_of("ogre"), [Role::Brute]);
    assert_eq!(roles_of("skeleton"), [Role::Artillery]);
    assert_eq!(roles_of("wolf"), [Role::Skirmisher]);
    assert_eq!(roles_of("ghoul"), [Role::Controller]);
    assert_eq!(roles_of("wight")[0], Role::Controller);
}
