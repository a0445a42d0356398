//! Whole fights, watched for anything that must never happen.

use std::sync::Arc;

use combat::{
    ActionId, Aim, Arena, Battlefield, Choice, CreatureId, CreatureSet, Direction, Entrant, Event, Fight, Map, Pending,
    Prompt, Readied, Rectangle, Referee, Sheet, Side, Square, Stance, Step, place,
};
use rules::{Bestiary, Condition, Cost, Creature, Dice, Life, Stream, Vitals};

use crate::cast::*;

/// Far more than any honest fight takes.
const MOST_DECISIONS: u32 = 30_000;

/// A map, and the rooms in which the party and the monsters start.
type Venue = (Map, [Rectangle; 2]);

fn plain_room() -> Venue {
    let map = Map::from_rows(&["............"; 12]);
    let room = map.bounds();
    (map, [room; 2])
}

fn warren() -> Venue {
    let map = Map::from_rows(&[
        "<.......#####.........",
        "........'....'...o....",
        "........###.#.........",
        "........###.#....,,...",
        "........=...=....,,...",
        "........###.#.........",
        "........###.#.........",
        "........+...+.........",
        "###.#########.........",
        "###...........#####.##",
    ]);
    (map, [Rectangle::at(Square::new(0, 0), 8), Rectangle::at(Square::new(13, 0), 9)])
}

fn sheet(creature: Creature) -> Arc<Sheet> {
    Arc::new(Sheet::new(creature).unwrap())
}

fn party(level: u8) -> Vec<Arc<Sheet>> {
    ["fighter", "cleric", "rogue", "wizard"].map(|class| sheet(hero(class, level))).into()
}

/// Places everyone who fits.
fn stage((map, rooms): &Venue, sides: [&[Arc<Sheet>]; 2], dice: &mut Dice) -> (Arena, Vec<Entrant>) {
    let mut arena = Arena::new(Battlefield::new(map, rooms[1].centre()));
    arena.exit = Some(Square::new(0, 0));
    let (mut entrants, mut taken) = (Vec::new(), Vec::new());
    for ((side, sheets), &room) in Side::BOTH.into_iter().zip(sides).zip(rooms) {
        let stance = [Stance::Sneaking, Stance::Alerted].get(dice.below(6)).copied().unwrap_or_default();
        for sheet in sheets {
            let Some(placement) = place(map, room, sheet.creature.size, &taken, dice) else { continue };
            taken.push(Rectangle::at(placement.square, sheet.side_length()));
            entrants.push(Entrant { vitals: Vitals::fresh(&sheet.creature), square: placement.square, stance });
            arena.add_group(side, sheet, 1).unwrap();
        }
    }
    (arena, entrants)
}

/// Plays a fight to its end, with `choose` making each decision.
fn watch(
    (arena, entrants): &(Arena, Vec<Entrant>),
    dice: &mut Dice,
    mut choose: impl FnMut(&mut Referee<'_, '_>) -> Choice,
) -> Vec<Event> {
    let (mut fight, mut log, mut reacted) = (Fight::new(arena), Vec::new(), CreatureSet::EMPTY);
    let names = || arena.combatants().iter().map(|own| own.name.as_str()).collect::<Vec<_>>();
    Referee::new(&mut fight, dice, Some(&mut log)).join(entrants);
    for _ in 0..MOST_DECISIONS {
        let (pending, logged) = (fight.pending(), log.len());
        if let Pending::Over(_) = pending {
            return log;
        }
        let mut referee = Referee::new(&mut fight, dice, Some(&mut log));
        let choice = choose(&mut referee);
        if let (Pending::Reaction { who, prompt }, Choice::Use { action, .. }) = (pending, choice)
            && prompt != Prompt::Legendary
            && referee.fight().power(who, action).action.cost != Cost::Free
        {
            assert!(!reacted.contains(who), "a second reaction among {:?}", names());
            reacted.insert(who);
        }
        assert_eq!(referee.apply(choice), Ok(()), "{choice:?} for {pending:?} among {:?}", names());
        for event in &log[logged..] {
            if let Event::TurnStarted { creature, .. } = event {
                reacted = reacted.filter(|who| fight.name(who) != *creature);
            }
        }
        if let Some(fault) = fault(&fight) {
            panic!("{fault} among {:?} after {:#?}", names(), &log[log.len().saturating_sub(8)..]);
        }
    }
    panic!("no end to {:?} after {:#?}", names(), &log[log.len().saturating_sub(8)..]);
}

fn fault(fight: &Fight<'_>) -> Option<&'static str> {
    let solid =
        fight.present().filter(|who| !fight.sheet(who).creature.modifiers().any(|own| *own == rules::Modifier::Swarm));
    fight.present().iter().find_map(|who| {
        // A move can be interrupted over an obstacle, or in the space of another.
        let is_settled = matches!(fight.pending(), Pending::Turn(_));
        let crowded = solid.contains(who) && solid.without(who).iter().any(|other| fight.distance(who, other) == 0);
        [
            (is_settled && crowded, "two creatures share a square"),
            (is_settled && !fight.arena().field.is_passable(fight.space(who)), "a creature is in a wall"),
            (fight.hit_points(who) > fight.maximum(who), "hit points are above the maximum"),
            ((fight.hit_points(who) > 0) != (fight.life(who) == Life::Up), "life and hit points disagree"),
            (
                fight.has(who, Condition::Incapacitated) && fight.concentration(who).is_some(),
                "the incapacitated concentrate",
            ),
        ]
        .into_iter()
        .find_map(|(broken, fault)| broken.then_some(fault))
    })
}

/// The tacticians' choice, which for a monster never singles out an unconscious hero.
fn suggested(referee: &mut Referee<'_, '_>) -> Choice {
    let choice = referee.suggest().unwrap();
    let fight = referee.fight();
    let who = fight.pending().who().unwrap();
    if let Choice::Use { action, aim } = choice {
        let caught = fight.caught(who, fight.space(who), fight.power(who, action), aim) & fight.foes(who);
        let fallen = caught.filter(|foe| fight.sheet(foe).is_hero() && fight.has(foe, Condition::Unconscious));
        assert!(fallen.is_empty(), "{} uses {} on the fallen", fight.name(who), fight.power(who, action).action.name);
    }
    choice
}

fn every_monster_fights_in(venue: &Venue) {
    let parties = [party(1), party(5)];
    for (monster, index) in Bestiary::built_in().all().iter().zip(0..) {
        let pair = vec![sheet(monster.creature.clone()); 2];
        let mut dice = Dice::seeded(1, Stream::Combat, index);
        for challengers in parties.iter().chain([&pair]) {
            let log = watch(&stage(venue, [challengers, &pair], &mut dice), &mut dice, suggested);
            let on_the_fallen = |event: &Event| matches!(event, Event::Attack { by_monster: true, target_hp: 0, .. });
            assert!(!challengers[0].is_hero() || !log.iter().any(on_the_fallen), "{}", monster.name());
        }
    }
}

#[test]
fn every_monster_fights_to_an_end_in_a_plain_room() {
    every_monster_fights_in(&plain_room());
}

#[test]
fn every_monster_fights_to_an_end_among_corridors_and_doors() {
    every_monster_fights_in(&warren());
}

/// A party of any level against three monsters of any kinds.
fn medley(seed: u64) -> ((Arena, Vec<Entrant>), Dice) {
    let (mut dice, all) = (Dice::seeded(seed, Stream::Combat, 0), Bestiary::built_in().all());
    let monsters = [(); 3].map(|()| sheet(all[dice.below(all.len())].creature.clone()));
    let venue = if seed.is_multiple_of(3) { warren() } else { plain_room() };
    (stage(&venue, [&party(dice.roll(5)), &monsters], &mut dice), dice)
}

/// A choice of any kind, with no regard for the rules.
fn wild_choice(fight: &Fight<'_>, whim: &mut Dice) -> Choice {
    let mut number = |usual: usize| if whim.roll(10) == 1 { whim.below(1 << 16) } else { whim.below(usual) };
    let (action, target) = (ActionId(number(16) as u16), CreatureId(number(8) as u8));
    let square = Square::new(number(22) as i16, number(12) as i16);
    match number(13) {
        0 => Choice::Use { action, aim: Aim::Here },
        1 => Choice::Use { action, aim: Aim::Square(square) },
        2 => Choice::Use { action, aim: Aim::Creatures((0..number(4)).map(|_| CreatureId(number(8) as u8)).collect()) },
        3 => Choice::Ready(Readied::Action(action)),
        4 => [Choice::Help, Choice::Grapple, Choice::Drag, Choice::FirstAid, Choice::Wake][number(5) % 5](target),
        5 => Choice::Shove { target, prone: number(2) == 0 },
        6 => Choice::Move(
            (0..number(4))
                .map(|_| Step { direction: Direction::ALL[number(8) % 8], cost: 5 << (number(2) % 2) })
                .collect(),
        ),
        _ => fight.path_to(square).map_or(Choice::Decline, Choice::Move),
    }
}

#[test]
fn random_choices_are_refused_without_effect_or_break_nothing() {
    let (mut refused, mut moves) = (0, 0);
    for seed in 0..120 {
        let (staged, mut dice) = medley(seed);
        let mut whim = Dice::seeded(seed, Stream::Combat, 1);
        watch(&staged, &mut dice, |referee| {
            let (wild, before) = (wild_choice(referee.fight(), &mut whim), referee.fight().state().clone());
            if referee.fight().check(&wild).is_ok() {
                moves += u32::from(matches!(wild, Choice::Move(_)));
                return wild;
            }
            assert!(referee.apply(wild).is_err() && *referee.fight().state() == before);
            refused += 1;
            // The tacticians get their share, so that they meet positions that they would never have made.
            if whim.roll(3) == 1 {
                return suggested(referee);
            }
            let choices = referee.fight().choices();
            choices[whim.below(choices.len())]
        });
    }
    assert!(refused > 5_000 && moves > 1_000, "{refused} {moves}");
}

#[test]
fn a_fight_with_typed_dice_that_is_saved_at_every_decision_goes_as_an_unsaved_one() {
    for seed in 0..20 {
        let play = |saving: bool| {
            let ((arena, entrants), mut dice) = medley(seed);
            let (mut fight, mut log, mut hand) =
                (Fight::new(&arena), Vec::new(), Dice::seeded(seed, Stream::Combat, 1));
            fight.set_typists(arena.side(Side::Party));
            Referee::new(&mut fight, &mut dice, Some(&mut log)).join(&entrants);
            loop {
                if saving {
                    let (state, saved_dice) =
                        serde_json::from_str(&serde_json::to_string(&(fight.state(), &dice)).unwrap()).unwrap();
                    (fight, dice) = (Fight::resume(&arena, state), saved_dice);
                }
                let mut referee = Referee::new(&mut fight, &mut dice, Some(&mut log));
                if let Pending::Roll(request) = referee.fight().pending() {
                    let faces: Vec<u8> = (0..request.count).map(|_| hand.roll(request.sides)).collect();
                    referee.type_roll(&faces).unwrap();
                } else if !referee.play_one() {
                    break log;
                }
            }
        };
        let log = play(false);
        assert_eq!(play(true), log, "seed {seed}");
        assert_eq!(serde_json::from_str::<Vec<Event>>(&serde_json::to_string(&log).unwrap()).unwrap(), log);
    }
}
