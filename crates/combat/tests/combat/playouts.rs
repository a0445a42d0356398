//! Whole fights, watched for anything that must never happen.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use combat::{
    ActionId, Aim, Arena, Battlefield, Choice, CreatureId, Direction, Entrant, Event, Fight, Map, Outcome, Pending,
    Prompt, Readied, Rectangle, Referee, Sheet, Side, Square, Stance, Step, place,
};
use rules::{
    Bestiary, Condition, Cost, Creature, Dice, Gift, Hero, HeroSpec, Life, MAX_LEVEL, Modifier, Monster, Ruleset,
    Stream, Vitals,
};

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

type Party = Vec<Arc<Sheet>>;

/// For each edition, parties that have each class once between them, at every level.
static PARTIES: LazyLock<[Vec<Vec<Party>>; 2]> = LazyLock::new(|| {
    let count = Hero::classes().count().div_ceil(4);
    Ruleset::EDITIONS.map(|edition| {
        let hero = |class, level| sheet(Hero::new(HeroSpec::new(class, level).joining(edition)).unwrap().creature);
        let party = |level, first| Hero::classes().skip(first).step_by(count).map(|class| hero(class, level)).collect();
        (1..=MAX_LEVEL).map(|level| (0..count).map(|first| party(level, first)).collect()).collect()
    })
});

/// Those of both editions. Each fights by its own edition's rules.
fn monsters() -> impl Iterator<Item = &'static Arc<Monster>> {
    Ruleset::EDITIONS.into_iter().flat_map(|edition| Bestiary::of(edition).all())
}

fn parties(edition: Ruleset, level: u8) -> &'static [Party] {
    &PARTIES[usize::from(edition == Ruleset::Edition2024)][usize::from(level.clamp(1, MAX_LEVEL) - 1)]
}

/// Places everyone who fits.
fn stage((map, rooms): &Venue, sides: [&[Arc<Sheet>]; 2], dice: &mut Dice) -> (Arena, Vec<Entrant>) {
    let mut arena = Arena::new(Battlefield::new(map, rooms[1].centre()));
    arena.exit = Some(Square::new(0, 0));
    arena.ruleset = sides[1].first().map(|monster| monster.creature.ruleset).unwrap_or_default();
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
    let (mut fight, mut log, mut budgets) = (Fight::new(arena), Vec::new(), Budgets::default());
    let names = || arena.combatants().iter().map(|own| own.name.as_str()).collect::<Vec<_>>();
    Referee::new(&mut fight, dice, Some(&mut log)).join(entrants);
    for _ in 0..MOST_DECISIONS {
        let (pending, logged) = (fight.pending(), log.len());
        if let Pending::Over(_) = pending {
            return log;
        }
        let mut referee = Referee::new(&mut fight, dice, Some(&mut log));
        let choice = choose(&mut referee);
        assert_eq!(referee.fight().check(&choice), Ok(()), "{choice:?} for {pending:?} among {:?}", names());
        let overspent = budgets.spend(referee.fight(), choice);
        referee.apply(choice).unwrap();
        budgets.refill(&log[logged..]);
        if let Some(fault) = overspent.or_else(|| fault(&fight)) {
            panic!("{fault} among {:?} after {:?}", names(), &log[log.len().saturating_sub(8)..]);
        }
    }
    panic!("no end to {:?} after {:?}", names(), &log[log.len().saturating_sub(8)..]);
}

/// The reactions and legendary actions that each creature has taken since its turn, counted apart from the engine.
#[derive(Default)]
struct Budgets(BTreeMap<String, (u8, u8)>);

impl Budgets {
    fn spend(&mut self, fight: &Fight<'_>, choice: Choice) -> Option<&'static str> {
        let (Pending::Reaction { who, prompt }, Choice::Use { action, .. }) = (fight.pending(), choice) else {
            return None;
        };
        let (creature, (reactions, legendary)) =
            (&fight.sheet(who).creature, self.0.entry(fight.name(who)).or_default());
        match (prompt, fight.power(who, action).action.cost) {
            (_, Cost::Legendary(cost)) => *legendary += cost,
            (Prompt::Opportunity(_) | Prompt::Readied(_), _) | (_, Cost::Reaction) => *reactions += 1,
            _ => {}
        }
        let is_reactive =
            creature.modifiers().any(|own| matches!(own, Modifier::Gifts(gifts) if gifts.contains(Gift::Reactive)));
        let allowed = if is_reactive { u8::MAX } else { fight.heads(who).unwrap_or(1) };
        let is_over =
            if prompt == Prompt::Legendary { *legendary > creature.legendary_actions } else { *reactions > allowed };
        is_over.then_some("too many reactions or legendary actions")
    }

    fn refill(&mut self, events: &[Event]) {
        for event in events {
            if let Event::TurnStarted { creature, .. } = event {
                self.0.remove(creature);
            }
        }
    }
}

fn fault(fight: &Fight<'_>) -> Option<&'static str> {
    let solid = fight.present().filter(|who| !fight.sheet(who).creature.modifiers().any(|own| *own == Modifier::Swarm));
    // A move may be interrupted while it passes through a creature or a wall.
    let is_at_rest = matches!(fight.pending(), Pending::Turn(_) | Pending::Over(_));
    fight.everyone().iter().find_map(|who| {
        let (vitals, own, present) =
            (fight.actor(who).vitals, &fight.own_sheet(who).creature, fight.present().contains(who));
        let crowded = solid.contains(who) && solid.without(who).iter().any(|other| fight.distance(who, other) == 0);
        let is_dead = vitals.life == Life::Dead;
        let is_out_cold = (vitals.life, vitals.hit_points) == (Life::Stable, fight.rules().knockout_hit_points);
        let out_of_slots = (1..=9).zip(vitals.slots_spent).any(|(level, spent)| spent > own.slots(level));
        let out_of_uses = own.counters().iter().zip(vitals.uses_spent).any(|(counter, spent)| spent > counter.count);
        [
            (is_at_rest && crowded, "two creatures share a square"),
            (is_at_rest && present && !fight.arena().field.is_passable(fight.space(who)), "a creature is in a wall"),
            (!is_dead && fight.hit_points(who) > fight.maximum(who), "hit points are above the maximum"),
            (
                !is_dead && !is_out_cold && (fight.hit_points(who) > 0) != (vitals.life == Life::Up),
                "life and hit points disagree",
            ),
            (is_dead && fight.in_play().contains(who), "the dead take part"),
            (out_of_slots || out_of_uses, "more has been spent than there was"),
            (
                (is_dead || fight.has(who, Condition::Incapacitated)) && fight.concentration(who).is_some(),
                "the incapacitated concentrate",
            ),
            (
                fight.swallower(who).is_some_and(|outer| present || !fight.present().contains(outer)),
                "a creature is inside one that is not there",
            ),
            (fight.has(who, Condition::Incapacitated) && !fight.held_by(who).is_empty(), "the incapacitated grapple"),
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
        let fallen = caught.filter(|foe| fight.is_hero(foe) && fight.has(foe, Condition::Unconscious));
        assert!(fallen.is_empty(), "{} uses {} on the fallen", fight.name(who), fight.power(who, action).action.name);
    }
    choice
}

/// Plays the tacticians' fight unwatched, and saves and reloads it after every few decisions.
fn replay((arena, entrants): &(Arena, Vec<Entrant>), mut dice: Dice) -> Vec<Event> {
    let (mut fight, mut log) = (Fight::new(arena), Vec::new());
    Referee::new(&mut fight, &mut dice, Some(&mut log)).join(entrants);
    while (0..23).all(|_| Referee::new(&mut fight, &mut dice, Some(&mut log)).play_one()) {
        fight = Fight::resume(arena, serde_json::from_str(&serde_json::to_string(fight.state()).unwrap()).unwrap());
    }
    log
}

/// Sets a monster, in such numbers as suit, against one party of the level of its rating. Returns how that ended.
fn challenge(monster: &Monster, party: usize, venue: &Venue, seed: u64) -> End {
    let parties = parties(monster.creature.ruleset, monster.cr.whole());
    let count = if monster.cr.whole() == 0 { 4 } else { 1 + seed as usize % 2 };
    let mut dice = Dice::seeded(seed, Stream::Combat, party as u64);
    let staged =
        stage(venue, [&parties[party % parties.len()], &vec![sheet(monster.creature.clone()); count]], &mut dice);
    let replayed = replay(&staged, dice.clone());
    let log = watch(&staged, &mut dice, suggested);
    let on_the_fallen = |event: &Event| matches!(event, Event::Attack { by_monster: true, target_hp: 0, target, .. } if staged.0.combatants().iter().any(|own| own.name == *target && own.side == Side::Party));
    assert!(!log.iter().any(on_the_fallen), "{} attacks the fallen", monster.name());
    let difference = log.iter().zip(&replayed).find(|(own, other)| own != other);
    assert!(log == replayed, "saving changed {}'s fight: {difference:?}", monster.name());
    let ended = log.iter().rev().find_map(|event| match *event {
        Event::FightEnded { outcome, .. } => Some(outcome),
        _ => None,
    });
    match ended.unwrap() {
        Outcome::Victory => End::Won,
        Outcome::Defeat | Outcome::Escape => End::Lost,
        Outcome::Stalemate => {
            println!("{} comes to a stalemate:", monster.name());
            log[log.len().saturating_sub(40)..].iter().for_each(|event| println!("   {event:?}"));
            End::Stalemate
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum End {
    Won,
    Lost,
    Stalemate,
}

/// The trolls of 2024 and their limbs get up by turns, so heroes who cannot get a torch to them may have to withdraw.
fn may_outlast(Monster { creature, .. }: &Monster) -> bool {
    let rises = |modifier: &Modifier| matches!(modifier, Modifier::Regeneration { from_zero: true, .. });
    creature.ruleset == Ruleset::Edition2024 && creature.modifiers().any(rises)
}

/// Plays each monster's fights, given as a party, a venue and a seed.
fn every_monster_fights<'a, Fights: IntoIterator<Item = (usize, &'a Venue, u64)>>(fights: impl Fn(usize) -> Fights) {
    let (mut stalemates, mut counts) = (Vec::new(), BTreeMap::<End, u32>::new());
    for (index, monster) in monsters().enumerate() {
        for (party, venue, seed) in fights(index) {
            let outcome = challenge(monster, party, venue, seed);
            *counts.entry(outcome).or_default() += 1;
            stalemates
                .extend((outcome == End::Stalemate && !may_outlast(monster)).then(|| (monster.name(), party, seed)));
        }
    }
    println!("{counts:?}");
    assert_eq!(stalemates, []);
}

#[test]
fn every_monster_fights_to_an_end_in_a_plain_room() {
    let venue = plain_room();
    every_monster_fights(|index| [(index, &venue, index as u64)]);
}

#[test]
fn every_monster_fights_to_an_end_among_corridors_and_doors() {
    let venue = warren();
    every_monster_fights(|index| [(index + 1, &venue, index as u64)]);
}

#[test]
#[ignore = "takes a minute or two"]
fn every_monster_fights_every_class_to_an_end_many_times() {
    const SEEDS: usize = 5;
    let venues = [plain_room(), warren()];
    every_monster_fights(|index| {
        let settings =
            venues.iter().flat_map(|venue| (0..parties(Ruleset::default(), 1).len()).map(move |party| (party, venue)));
        settings
            .flat_map(move |(party, venue)| (0..SEEDS).map(move |seed| (party, venue, (index * SEEDS + seed) as u64)))
    });
}

#[test]
fn every_2024_class_fights_at_every_level() {
    let (edition, venue) = (Ruleset::Edition2024, plain_room());
    for level in 1..=MAX_LEVEL {
        let fitting = Bestiary::of(edition).all().iter().filter(|monster| monster.cr.whole() <= level);
        let monster = fitting.max_by_key(|monster| monster.cr).unwrap();
        for party in 0..parties(edition, level).len() {
            let mut dice = Dice::seeded(level.into(), Stream::Combat, party as u64);
            let staged =
                stage(&venue, [&parties(edition, level)[party], &[sheet(monster.creature.clone())]], &mut dice);
            watch(&staged, &mut dice, suggested);
        }
    }
}

#[test]
fn every_monster_fights_its_own_kind_without_fault() {
    for (monster, index) in monsters().zip(0..) {
        let (pair, mut dice) = (vec![sheet(monster.creature.clone()); 2], Dice::seeded(1, Stream::Combat, index));
        watch(&stage(&plain_room(), [&pair, &pair], &mut dice), &mut dice, suggested);
    }
}

/// A party of any level and either edition against three monsters of any kinds.
fn medley(seed: u64) -> ((Arena, Vec<Entrant>), Dice) {
    let all = Bestiary::of(Ruleset::EDITIONS[seed as usize / 2 % 2]).all();
    let mut dice = Dice::seeded(seed, Stream::Combat, 0);
    let monsters = [(); 3].map(|()| sheet(all[dice.below(all.len())].creature.clone()));
    let venue = if seed.is_multiple_of(3) { warren() } else { plain_room() };
    let parties = parties(Ruleset::EDITIONS[seed as usize % 2], dice.roll(MAX_LEVEL));
    (stage(&venue, [&parties[dice.below(parties.len())], &monsters], &mut dice), dice)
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
