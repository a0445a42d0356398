//! Playing one fight many times, to see how it tends to go.

use std::sync::Arc;

use combat::{
    Arena, Battlefield, CreatureId, CreatureSet, Entrant, Event, Fight, Map, Outcome, Rectangle, Referee, Sheet, Side,
    Square, Stance, Terrain, TooManyCreatures, confront, gather, place,
};
use rayon::prelude::*;
use rules::{Condition, Creature, CreatureError, Dice, Group, Hero, Stream, Vitals, vocabulary};
use serde::{Deserialize, Serialize};

/// The side of the room in which a fight is forecast when it has no room of its own.
const PLAIN_ROOM: i16 = 10;
const LARGEST_ROOM: i16 = 62;

/// How a fight goes for the party, with the autopilot playing the heroes. Rates and cost are shares of 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Forecast {
    pub fights: u32,
    pub win_rate: f64,
    /// The hit points that the party loses, as a share of its maximum. Healing is not subtracted, so it can pass 1.
    pub cost: f64,
    pub mean_rounds: f64,
    /// The share of fights in which someone in the party drops to 0 hit points.
    pub down_rate: f64,
    /// The share of fights in which someone in the party dies.
    pub death_rate: f64,
}

vocabulary! {
    /// Where everyone stands as a fight begins.
    #[derive(Default)]
    Start as "start" {
        /// The party is just inside the door, and the monsters are placed by dice.
        #[default]
        Room = "room",
        /// Everyone is as near to a foe as there is room for.
        Adjacent = "adjacent",
    }
}

/// Who stands in the party's place.
#[derive(Debug, Clone, Copy)]
pub enum Challengers<'a> {
    Heroes(&'a [Hero]),
    /// They follow the monsters' procedure.
    Monsters(&'a [Group]),
}

/// A room of a real map, and the square just inside the door by which the party comes in.
#[derive(Debug, Clone, Copy)]
pub struct Venue<'a> {
    pub map: &'a Map,
    pub room: Rectangle,
    pub entry: Square,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MatchupError {
    #[error(transparent)]
    TooMany(#[from] TooManyCreatures),
    #[error(transparent)]
    Creature(#[from] CreatureError),
    #[error("one side of the fight is empty\n  fix: give it at least one creature")]
    OneSided,
}

/// Two sides in a room, ready to fight any number of times. Fight `index` of a seed always goes the same way.
#[derive(Debug, Clone)]
pub struct Matchup {
    arena: Arena,
    map: Map,
    room: Rectangle,
    /// A way to stand that has room for everyone.
    entrants: Vec<Entrant>,
    /// Those who are placed afresh for each fight, largest first.
    scattered: Vec<CreatureId>,
}

impl Matchup {
    /// Without a venue, or in one too small for everyone, the fight is in a plain room that grows until they fit.
    pub fn new(
        party: Challengers<'_>,
        monsters: &[Group],
        venue: Option<Venue<'_>>,
        start: Start,
    ) -> Result<Self, MatchupError> {
        let kinds =
            |groups: &[Group]| groups.iter().map(|group| (group.monster.creature.clone(), group.count)).collect();
        let challengers: Vec<(Creature, u8)> = match party {
            Challengers::Heroes(heroes) => heroes.iter().map(|hero| (hero.creature.clone(), 1)).collect(),
            Challengers::Monsters(groups) => kinds(groups),
        };
        let mut arena = Arena::new(Battlefield::new(&Map::new(1, 1), Square::default()));
        for (side, kinds) in Side::BOTH.into_iter().zip([challengers, kinds(monsters)]) {
            for (creature, count) in kinds {
                arena.add_group(side, &Arc::new(Sheet::new(creature)?), count)?;
            }
            if arena.side(side).is_empty() {
                return Err(MatchupError::OneSided);
            }
        }
        let plain_rooms = (PLAIN_ROOM..=LARGEST_ROOM).step_by(2).map(|side| {
            let (mut map, room) = (Map::new(side + 2, side + 2), Rectangle::at(Square::new(1, 1), side));
            map.fill(room, Terrain::Floor);
            (map, room, Square::new(room.centre().x, room.bottom()))
        });
        let mut venues =
            venue.map(|Venue { map, room, entry }| (map.clone(), room, entry)).into_iter().chain(plain_rooms);
        let found = venues.find_map(|(map, room, entry)| {
            Some((line_up(&arena, Venue { map: &map, room, entry }, start)?, map, room))
        });
        let (entrants, map, room) = found.ok_or(TooManyCreatures)?;

        arena.field = Battlefield::new(&map, room.centre());
        let scattered = if start == Start::Room { largest_first(&arena, Side::Monsters) } else { Vec::new() };
        Ok(Self { arena, map, room, entrants, scattered })
    }

    /// Plays one fight to its end.
    pub fn play(&self, seed: u64, index: u32, log: Option<&mut Vec<Event>>) -> (Fight<'_>, Outcome) {
        let mut dice = Dice::seeded(seed, Stream::Forecast, index.into());
        let scattered = self.scatter(&mut dice);
        let mut fight = Fight::new(&self.arena);
        let mut referee = Referee::new(&mut fight, &mut dice, log);
        referee.join(scattered.as_ref().unwrap_or(&self.entrants));
        let outcome = referee.play_until(CreatureSet::EMPTY).unwrap_or(Outcome::Stalemate);
        (fight, outcome)
    }

    /// Places the monsters by dice. `None` if the first ones leave no room for the rest.
    fn scatter(&self, dice: &mut Dice) -> Option<Vec<Entrant>> {
        let mut entrants = self.entrants.clone();
        let mut taken = Vec::with_capacity(entrants.len());
        taken.extend(
            self.arena.side(Side::Party).iter().map(|who| space(&self.arena, who, entrants[who.index()].square)),
        );
        for &who in &self.scattered {
            let square =
                place(&self.map, self.room, self.arena.combatant(who).sheet.creature.size, &taken, dice)?.square;
            entrants[who.index()].square = square;
            taken.push(space(&self.arena, who, square));
        }
        Some(entrants)
    }

    pub fn forecast(&self, seed: u64, fights: u32) -> Forecast {
        self.forecast_watched(seed, fights, |_| {})
    }

    /// Forecasts on the current thread pool, telling `progress` of each batch of fights as it is finished.
    pub fn forecast_watched(&self, seed: u64, fights: u32, progress: impl Fn(u32) + Sync) -> Forecast {
        const BATCH: u32 = 32;
        let batches = (0..fights.div_ceil(BATCH)).into_par_iter().map(|batch| {
            let indices = batch * BATCH..(batch * BATCH).saturating_add(BATCH).min(fights);
            let tally = indices.clone().map(|index| self.tally(seed, index)).fold(Tally::default(), Tally::plus);
            progress(indices.len() as u32);
            tally
        });
        let tally = batches.reduce(Tally::default, Tally::plus);
        let party = self.arena.side(Side::Party).iter();
        let hit_points: u64 = party.map(|who| u64::from(self.entrants[who.index()].vitals.hit_points)).sum();
        let mean =
            |total: u64, whole: u64| (total as f64 / (u64::from(fights) * whole).max(1) as f64 * 1e4).round() / 1e4;
        Forecast {
            fights,
            win_rate: mean(tally.wins, 1),
            cost: mean(tally.hit_points_lost, hit_points),
            mean_rounds: mean(tally.rounds, 1),
            down_rate: mean(tally.downs, 1),
            death_rate: mean(tally.deaths, 1),
        }
    }

    fn tally(&self, seed: u64, index: u32) -> Tally {
        let (fight, outcome) = self.play(seed, index, None);
        let party = self.arena.side(Side::Party);
        let lost = |who: CreatureId| {
            let turned_to_stone = if fight.has(who, Condition::Petrified) { fight.hit_points(who) } else { 0 };
            u64::from(fight.actor(who).damage_taken) + u64::from(turned_to_stone)
        };
        Tally {
            wins: (outcome == Outcome::Victory).into(),
            hit_points_lost: party.iter().map(lost).sum(),
            rounds: fight.rounds_fought().into(),
            downs: party.iter().any(|who| fight.actor(who).has_dropped()).into(),
            deaths: (!(party - fight.present()).is_empty()).into(),
        }
    }
}

/// Whole numbers, so that the order in which threads add them up cannot change the result.
#[derive(Debug, Clone, Copy, Default)]
struct Tally {
    wins: u64,
    hit_points_lost: u64,
    rounds: u64,
    downs: u64,
    deaths: u64,
}

impl Tally {
    const fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            hit_points_lost: self.hit_points_lost + other.hit_points_lost,
            rounds: self.rounds + other.rounds,
            downs: self.downs + other.downs,
            deaths: self.deaths + other.deaths,
        }
    }
}

fn space(arena: &Arena, who: CreatureId, square: Square) -> Rectangle {
    Rectangle::at(square, arena.combatant(who).sheet.side_length())
}

fn largest_first(arena: &Arena, side: Side) -> Vec<CreatureId> {
    let mut creatures: Vec<CreatureId> = arena.side(side).iter().collect();
    creatures.sort_by_key(|&who| -arena.combatant(who).sheet.side_length());
    creatures
}

/// A place for everyone, or `None` if the room is too small.
fn line_up(arena: &Arena, Venue { map, room, entry }: Venue<'_>, start: Start) -> Option<Vec<Entrant>> {
    let mut order: Vec<(usize, CreatureId)> =
        Side::BOTH.iter().flat_map(|&side| largest_first(arena, side).into_iter().enumerate()).collect();
    if start == Start::Adjacent {
        // The sides take turns, so that each finds foes to stand beside.
        order.sort_by_key(|&(rank, _)| rank);
    }
    let mut placed: Vec<(CreatureId, Rectangle)> = Vec::new();
    for (_, who) in order {
        let (side, size) = (arena.side_of(who), arena.combatant(who).sheet.creature.size);
        let taken: Vec<Rectangle> = placed.iter().map(|&(_, space)| space).collect();
        let foes: Vec<Rectangle> =
            placed.iter().filter(|&&(other, _)| arena.side_of(other) != side).map(|&(_, space)| space).collect();
        let square = match (start, side) {
            (Start::Room, Side::Party) => gather(map, entry, size, &[], &taken),
            _ => confront(map, room, size, &foes, &taken),
        };
        placed.push((who, space(arena, who, square?)));
    }
    placed.sort_by_key(|&(who, _)| who);
    let entrant = |(who, space): (CreatureId, Rectangle)| Entrant {
        vitals: Vitals::fresh(&arena.combatant(who).sheet.creature),
        square: space.corner(),
        stance: Stance::Ordinary,
    };
    Some(placed.into_iter().map(entrant).collect())
}
