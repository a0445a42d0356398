use table::{Descent, Group, Improvised, ImprovisedCost, ImprovisedRoll, Order, OrderError};

use crate::sitting::*;

fn idea(name: &str, targets: &[u8]) -> Improvised {
    Improvised { name: name.to_owned(), targets: targets.to_vec(), ..Improvised::default() }
}

fn some(text: &str) -> Option<String> {
    Some(text.to_owned())
}

#[test]
fn a_check_decides_whether_the_rest_happens_and_the_action_is_spent_either_way() {
    let after = |face: u8, dice: &[(u8, u8)]| {
        let mut sitting = Sitting::facing("fighter 1", "1 ogre");
        let roll = Some(ImprovisedRoll::Check { skill: "Athletics".to_owned(), dc: 15 });
        let topple =
            Improvised { roll, damage: some("2d6"), condition: some("prone"), ..idea("Topple a statue", &[1]) };
        sitting.order_with(Order::Improvise(topple), &[&[(20, face)], dice].concat());
        assert_eq!(sitting.screen().turn.unwrap().actions, 0);
        let ogre = sitting.foes().remove(0);
        (ogre.hit_points, ogre.states)
    };
    // Athletics +5.
    assert_eq!(after(10, &[(6, 3), (6, 4)]), (59 - 7, vec!["prone".to_owned()]));
    assert_eq!(after(9, &[]), (59, vec![]));
}

#[test]
fn a_save_can_avoid_a_condition() {
    let mut sitting = Sitting::facing("fighter 1", "1 ogre");
    let roll = Some(ImprovisedRoll::Save { ability: "wisdom".to_owned(), dc: 11, half: false });
    let sand = Improvised { cost: ImprovisedCost::Free, roll, condition: some("blinded"), ..idea("Sand", &[1]) };

    // Wisdom -2.
    sitting.order_with(Order::Improvise(sand.clone()), &[(20, 13)]);
    assert_eq!(sitting.foes()[0].states, [""; 0]);

    sitting.order_with(Order::Improvise(sand), &[(20, 12)]);
    assert_eq!(sitting.foes()[0].states[0], "blinded");
}

#[test]
fn it_can_spend_a_counter_but_not_one_that_is_used_up() {
    let mut sitting = Sitting::facing("fighter 1", "1 ogre");
    let rally = Improvised { cost: ImprovisedCost::Free, spends: some("second wind"), ..idea("Rally", &[]) };

    sitting.order(Order::Improvise(rally.clone())).unwrap();

    assert_eq!(sitting.offer("Second Wind").unavailable.as_deref(), Some("No uses are left."));
    assert_eq!(sitting.order(Order::Improvise(rally)), Err(combat::Refusal::NoUses.into()));
}

#[test]
fn only_what_is_kept_becomes_a_button_and_it_can_be_taken_away() {
    let mut sitting = Sitting::facing("fighter 1", "1 ogre");
    let buttons = |sitting: &Sitting| -> Vec<String> {
        sitting
            .screen()
            .offers
            .into_iter()
            .filter(|offer| offer.group == Group::Custom)
            .map(|offer| offer.label)
            .collect()
    };
    let jab = Improvised { cost: ImprovisedCost::Free, damage: some("1"), ..idea("Jab", &[1]) };
    sitting.order(Order::Improvise(Improvised { name: "Once".to_owned(), ..jab.clone() })).unwrap();
    sitting.order(Order::Improvise(Improvised { keep: true, ..jab })).unwrap();
    assert_eq!(buttons(&sitting), ["Jab"]);

    sitting.order(take(&sitting.offer("Jab").id, &[1])).unwrap();
    assert_eq!(sitting.foes()[0].hit_points, 59 - 3);

    sitting.order(Order::Forget { hero: 0, name: "Jab".to_owned() }).unwrap();
    assert_eq!(buttons(&sitting), [""; 0]);
}

#[test]
fn a_leap_moves_the_hero_without_using_movement() {
    let mut sitting = Sitting::facing("fighter 1", "1 zombie");
    let square = sitting.screen().map.unwrap().reachable[0];

    sitting.order(Order::Improvise(Improvised { leap: Some(10), square: Some(square), ..idea("Vault", &[]) })).unwrap();

    let screen = sitting.screen();
    assert!(screen.map.unwrap().tokens.iter().any(|token| (token.hero, token.at) == (Some(0), square)));
    assert_eq!(screen.turn.unwrap().movement, 30);
}

#[test]
fn it_works_between_fights_and_players_can_write_in_the_log() {
    let mut sitting = Sitting::new("fighter 1, cleric 1", 1, Descent::default());

    sitting.order_with(Order::Improvise(Improvised { damage: some("1d6"), ..idea("Fall", &[1]) }), &[(6, 4)]);
    sitting.order(Order::Say { hero: 1, text: " I meant to do that. ".to_owned() }).unwrap();

    assert_eq!(sitting.screen().heroes[1].hit_points, 10 - 4);
    assert_eq!(table::log(&sitting.game, &sitting.events).pop().unwrap().text, "Cleric: “I meant to do that.”");
}

#[test]
fn bad_figures_are_refused_by_name() {
    let mut sitting = Sitting::facing("fighter 1", "1 ogre");
    let mut refusal = |improvised| sitting.order(Order::Improvise(improvised)).unwrap_err();
    assert!(matches!(refusal(Improvised { damage: some("1000000d6"), ..idea("Boom", &[1]) }), OrderError::Dice(_)));
    assert!(matches!(refusal(Improvised { condition: some("dizzy"), ..idea("Spin", &[1]) }), OrderError::Unknown(_)));
    assert!(matches!(refusal(idea("", &[1])), OrderError::OutOfRange { .. }));
    assert!(matches!(refusal(Improvised { hero: 9, ..idea("Who", &[]) }), OrderError::Refused(_)));
}

#[test]
fn ending_prone_stands_a_creature_up() {
    let mut sitting = Sitting::facing("fighter 1", "1 ogre");
    let trip = Improvised { cost: ImprovisedCost::Free, condition: some("prone"), ..idea("Tumble", &[]) };
    sitting.order(Order::Improvise(trip.clone())).unwrap();
    assert_eq!(sitting.screen().heroes[0].states, ["prone"]);

    sitting.order(Order::Improvise(Improvised { cures: true, ..trip })).unwrap();

    assert_eq!(sitting.screen().heroes[0].states, [""; 0]);
    assert_eq!(sitting.screen().turn.unwrap().movement, 30);
}

#[test]
fn damage_that_is_meant_for_a_foe_does_not_fall_on_the_hero_who_leaps() {
    let mut sitting = Sitting::facing("fighter 1", "1 ogre");
    let square = Some(sitting.screen().map.unwrap().reachable[0]);
    let swing = Improvised { leap: Some(10), square, damage: some("2d6"), ..idea("Swing and kick", &[1]) };

    assert_eq!(sitting.order(Order::Improvise(swing)), Err(OrderError::LeapAtOthers));
}

#[test]
fn a_condition_that_would_do_nothing_is_refused() {
    let suffer = |condition: &str| Order::Improvise(Improvised { condition: some(condition), ..idea("Drink", &[]) });

    assert_eq!(
        Sitting::new("fighter 1", 1, Descent::default()).order(suffer("poisoned")),
        Err(OrderError::NeedsAFight)
    );
    assert_eq!(Sitting::facing("fighter 1", "1 ogre").order(suffer("exhaustion")), Err(OrderError::Exhaustion));
}

#[test]
fn a_button_whose_supply_is_spent_says_so_between_fights() {
    let mut sitting = Sitting::new("fighter 1", 1, Descent::default());
    sitting.order(Order::Improvise(Improvised { keep: true, ..idea("Hum", &[]) })).unwrap();
    sitting
        .order(Order::Improvise(Improvised { keep: true, spends: some("second wind"), ..idea("Rally", &[]) }))
        .unwrap();

    assert_eq!(sitting.offer("Fighter: Hum").unavailable, None);
    assert_eq!(sitting.offer("Fighter: Rally").unavailable.as_deref(), Some("No uses are left."));
}
