use table::{Descent, Order};

use crate::sitting::*;

fn evening() -> Sitting {
    let descent = Descent { table: Some("2 kobolds".to_owned()), evening: true, ..Descent::default() };
    Sitting::new("fighter 3, cleric 3", 2, descent)
}

#[test]
fn an_evening_is_three_fights_with_no_levelling_and_ends_with_a_summary() {
    let mut sitting = evening();
    sitting.game.progress.members[0].xp = 2_699;
    while sitting.screen().summary.is_none() {
        sitting.order(Order::Auto).unwrap();
    }
    sitting.order(take("retreat", &[])).unwrap();

    let screen = sitting.screen();
    let summary = screen.summary.unwrap();
    assert!(summary.title.ends_with(": cleared"));
    assert_eq!(summary.fights.join(" ").matches("2 Kobolds").count(), 3);
    // Six kobolds at 25 XP, shared by two.
    assert!(summary.experience.starts_with("75 XP") && summary.text.contains(&summary.experience));
    assert_eq!((screen.heroes[0].level, screen.heroes[0].xp), (3, 2_699));
}

#[test]
fn going_home_early_ends_the_evening_and_the_next_trip_puts_it_away() {
    let mut sitting = evening();

    sitting.order(take("retreat", &[])).unwrap();
    assert!(sitting.screen().summary.unwrap().title.ends_with(": not cleared"));

    sitting.order(Order::GoDown(Descent::default())).unwrap();
    assert_eq!(sitting.screen().summary, None);
}

#[test]
fn the_autopilot_going_back_down_puts_an_ended_evening_away_too() {
    let mut sitting = evening();
    sitting.order(take("retreat", &[])).unwrap();
    sitting.order(Order::Auto).unwrap();
    assert_eq!(sitting.screen().summary, None);
}
