use crawl::{Command, Event, Refusal};
use rules::{Face, Life};

use crate::delve::*;

const QUIET_REST: Command = Command::ShortRest { spend_hit_dice: false };

fn wounded(party: &str, hit_points: u16) -> Delve {
    let mut delve = Delve::of(party, four_rooms().with("kobold", at(6, 2)));
    delve.game.progress.members[0].vitals.hit_points = hit_points;
    delve
}

#[test]
fn a_day_has_two_short_rests() {
    let mut delve = wounded("fighter 1", 12);

    delve.play(QUIET_REST, []).play(QUIET_REST, []);

    assert_eq!(delve.refusal(QUIET_REST), Refusal::NoShortRests);
    delve.play(Command::Retreat, []).play(Command::Descend, []).play(QUIET_REST, []);
}

#[test]
fn hit_dice_are_spent_one_at_a_time_at_the_end_of_a_short_rest() {
    let mut delve = wounded("fighter 2", 1);
    assert_eq!(delve.refusal(Command::SpendHitDie(0)), Refusal::NotResting);

    // Constitution +2.
    delve.play(QUIET_REST, []).play(Command::SpendHitDie(0), [d(10, 3)]).play(Command::SpendHitDie(0), [d(10, 6)]);

    assert_eq!(delve.hit_points(0), 1 + 13);
    assert_eq!(delve.refusal(Command::SpendHitDie(0)), Refusal::NoHitDice("Fighter".to_owned()));
}

#[test]
fn a_rest_spends_only_the_hit_dice_that_are_needed() {
    let mut delve = wounded("fighter 5", 30);

    delve.play(Command::ShortRest { spend_hit_dice: true }, [d(10, 9)]);

    assert_eq!(delve.hit_points(0), 41);
}

#[test]
fn a_stable_hero_comes_round_after_1d4_hours_of_rest() {
    let mut delve = wounded("fighter 1, cleric 1", 0);
    delve.game.progress.members[0].vitals.life = Life::Stable;

    assert_eq!(delve.play(QUIET_REST, [Face { sides: 4, shows: 2 }]).hit_points(0), 0);
    assert_eq!(delve.play(QUIET_REST, []).hit_points(0), 1);
}

#[test]
fn a_long_rest_needs_a_cleared_floor() {
    let mut delve = wounded("fighter 1", 4);
    assert_eq!(delve.refusal(Command::LongRest), Refusal::NotCleared);

    assert!(delve.kill_the_doorkeeper().saw(&Event::FloorCleared { depth: 1 }));

    assert_eq!(delve.hit_points(0), 4);
    assert_eq!(delve.play(Command::LongRest, []).hit_points(0), 12);
}

#[test]
fn experience_is_shared_and_a_level_comes_with_the_next_long_rest() {
    let mut delve = wounded("fighter 1", 12);
    delve.game.progress.members[0].xp = 275;
    let before = delve.game.party.profile;

    assert!(delve.kill_the_doorkeeper().saw(&Event::ExperienceGained { each: 25, total: 25 }));
    assert_eq!(delve.game.party.heroes[0].level, 1);

    delve.play(Command::Seat { hero: None, seat: crawl::Seat::Autopilot }, []);
    assert!(delve.play(Command::LongRest, []).saw(&Event::LevelGained { hero: "Fighter".to_owned(), level: 2 }));
    assert_eq!((delve.hit_points(0), delve.game.party.profile.apl), (20, 2.0));
    assert!(delve.game.party.profile.budgets.effective_hp > before.budgets.effective_hp);
}

#[test]
fn a_potion_is_bought_in_town_and_drunk_once() {
    let mut delve = wounded("fighter 1", 12);
    delve.game.progress.gold = 70;
    assert_eq!(delve.refusal(Command::BuyPotion(0)), Refusal::NotInTown);
    delve.play(Command::Retreat, []).play(Command::BuyPotion(0), []);
    assert_eq!(delve.refusal(Command::BuyPotion(0)), Refusal::TooPoor { price: 50, gold: 20 });
    delve.play(Command::Descend, []).game.progress.members[0].vitals.hit_points = 2;
    let potion = delve.game.remedies(0).into_iter().find(|power| power.action.name == "Potion of Healing").unwrap();
    let drink = Command::Use { hero: 0, action: potion.id, target: 0 };

    delve.play(drink.clone(), [d(4, 1), d(4, 3)]);

    assert_eq!((delve.hit_points(0), delve.game.progress.members[0].potions), (2 + 6, 0));
    assert_eq!(delve.refusal(drink), combat::Refusal::NoSuchAction.into());
}

#[test]
fn a_healing_spell_between_fights_spends_its_slot() {
    let mut delve = wounded("fighter 1, cleric 1", 1);
    let cure = delve.game.remedies(1).into_iter().find(|power| power.action.name == "Cure Wounds").unwrap();

    delve.play(Command::Use { hero: 1, action: cure.id, target: 0 }, [d(8, 2)]);

    // Wisdom +3, and Disciple of Life 2 + 1.
    assert_eq!((delve.hit_points(0), delve.game.progress.members[1].vitals.slots_spent[0]), (1 + 2 + 3 + 3, 1));
}

#[test]
fn hit_dice_cannot_be_spent_once_the_party_has_set_to_work_on_a_door() {
    let floor = four_rooms().with("kobold", at(22, 2)).terrain(at(5, 2), combat::Terrain::StuckDoor);
    let mut delve = Delve::of("fighter 2", floor);

    delve.play(Command::Walk(at(4, 2)), []).play(QUIET_REST, []).play(Command::Force(None), [d20(1)]);

    assert_eq!(delve.refusal(Command::SpendHitDie(0)), Refusal::NotResting);
}
