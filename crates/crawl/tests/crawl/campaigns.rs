use crawl::{Command, Destination, Refusal, Seat};
use rules::{Dice, Stream};

use crate::delve::*;
use crate::soak::{self, Tally};

#[test]
fn the_autopilot_plays_whole_floors_without_breaking_an_invariant() {
    let mut tally = Tally::default();
    (0..12).for_each(|seed| soak::play(seed * 7, 1, &mut tally));
    let Tally { floors, cleared_in_one_trip, cleared, wiped, fights, stalemates, commands } = tally;
    assert!(floors == 12 && cleared_in_one_trip > 0 && cleared > wiped, "{tally:?}");
    assert!(stalemates < fights && fights < commands, "{tally:?}");
}

#[test]
fn random_commands_never_panic_and_a_refused_one_changes_nothing() {
    for seed in 0..4 {
        let mut delve = Delve::to("fighter 2, cleric 2, rogue 2, wizard 2", Destination::Endless(Default::default()));
        delve.roll(Command::Sneak(true), seed);
        let mut dice = Dice::seeded(seed, Stream::Layout, 0);
        for _ in 0..400 {
            let (hero, square) = (dice.below(5), at(dice.below(70) as i16 - 3, dice.below(70) as i16 - 3));
            let choices = delve.game.fight().map(|fight| fight.choices()).unwrap_or_default();
            let command = match dice.below(24) {
                0..8 if !choices.is_empty() => Command::Choose(choices[dice.below(choices.len())]),
                0..4 => Command::Explore,
                8 => Command::Walk(square),
                9 => Command::Listen(None),
                10 => Command::Search,
                11 => Command::PickLock(None),
                12 => Command::Force(Some(square).filter(|_| hero == 0)),
                13 => Command::Disarm(None),
                14 => Command::Use { hero, action: combat::ActionId(dice.below(30) as u16), target: dice.below(5) },
                15 => Command::ShortRest { spend_hit_dice: hero > 1 },
                16 => Command::SpendHitDie(hero),
                17 => Command::Seat {
                    hero: Some(hero),
                    seat: [Seat::Autopilot, Seat::Player, Seat::PlayerWithDice][dice.below(3)],
                },
                18 | 19 => Command::Roll(vec![dice.roll(6); 1 + dice.below(2)]),
                20 if hero == 0 => Command::Retreat,
                20 => Command::BuyPotion(hero),
                21 => Command::Descend,
                _ => Command::Auto,
            };
            let before = delve.game.clone();
            if let Err(refusal) = delve.game.apply(command, sources()) {
                assert!(!matches!(refusal, Refusal::Floor(_) | Refusal::Creature(_)), "{refusal}");
                assert_eq!(delve.game.progress, before.progress);
            }
        }
    }
}
