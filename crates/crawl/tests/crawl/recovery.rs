//! What the autopilot does about its wounds between fights.

use combat::{CreatureId, Grade};
use crawl::{Command, Seat};

use crate::delve::*;

fn hurt(party: &str, hit_points: u16, short_rests: u8) -> Delve {
    let mut delve = Delve::of(party, four_rooms().with("kobold", at(9, 2)));
    let progress = &mut delve.game.progress;
    (progress.members[0].vitals.hit_points, progress.short_rests, progress.sneaking) = (hit_points, short_rests, true);
    delve
}

/// The name of the remedy that it would use.
fn remedy(delve: &Delve) -> Option<String> {
    let Ok(Command::Use { hero, action, .. }) = delve.game.suggestion() else { return None };
    delve.game.remedies(hero).into_iter().find(|power| power.id == action).map(|power| power.action.name)
}

#[test]
fn it_spends_what_a_rest_gives_back_and_then_rests() {
    let mut delve = hurt("fighter 5", 5, 0);
    assert_eq!(remedy(&delve).as_deref(), Some("Second Wind"));
    assert_eq!(delve.roll(Command::Auto, 1).game.suggestion(), Ok(Command::ShortRest { spend_hit_dice: true }));
}

#[test]
fn it_drinks_a_potion_only_when_no_rest_is_left_and_before_it_spends_a_slot() {
    let with_potion = |short_rests| {
        let mut delve = hurt("rogue 1, cleric 1", 1, short_rests);
        delve.game.progress.members[0].potions = 1;
        remedy(&delve)
    };
    assert_eq!([with_potion(1), with_potion(2)], [None, Some("Potion of Healing".to_owned())]);
    assert_eq!(remedy(&hurt("rogue 1, cleric 1", 1, 2)).as_deref(), Some("Cure Wounds"));
}

#[test]
fn it_goes_on_with_a_scratch_and_turns_back_when_it_cannot_recover() {
    assert_eq!(hurt("rogue 5", 33, 0).game.suggestion(), Ok(Command::Explore));
    assert_eq!(hurt("rogue 5", 5, 2).game.suggestion(), Ok(Command::Retreat));
}

#[test]
fn it_puts_the_sturdiest_hero_in_front() {
    let mut delve = Delve::of("wizard 1, fighter 1", four_rooms().with("zombie", at(10, 2)));
    delve.play(Command::Seat { hero: None, seat: Seat::Autopilot }, []);

    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(14), d20(2)]);

    let fight = delve.game.fight().unwrap();
    assert!(fight.actor(CreatureId(1)).square.x > fight.actor(CreatureId(0)).square.x);
}

#[test]
fn it_fights_at_the_grade_that_the_game_is_given() {
    let mut delve = Delve::of("fighter 1", four_rooms().with("zombie", at(10, 2)));
    delve.play(Command::Grade(Some(Grade::New)), []).play(Command::Walk(at(5, 2)), [d20(15), d20(2)]);
    assert_eq!(serde_json::to_value(delve.game.fight().unwrap().state()).unwrap()["grade"], "new");
}
