//! Counting what the fights of many days come to.

use combat::{CreatureId, Fight};
use rules::Condition;

use super::TripEnd;
use crate::battle::Cast;
use crate::{Game, SHORT_RESTS};

/// A party has run dry when its hit points, with what its hit dice can still restore, are below this share.
const DRY_BELOW: f64 = 0.5;

/// How one fight left the party.
#[derive(Debug, Clone)]
pub(crate) struct Bout {
    rooms: Vec<usize>,
    lost: u32,
    hit_points: u32,
    slot_levels: u32,
    is_dry: bool,
}

impl Bout {
    pub fn new(game: &Game, cast: &Cast, fight: &Fight<'_>) -> Self {
        let lost = |who: CreatureId| {
            let turned_to_stone = if fight.has(who, Condition::Petrified) { fight.hit_points(who) } else { 0 };
            u32::from(fight.actor(who).damage_taken) + u32::from(turned_to_stone)
        };
        let (mut hit_points, mut after_rests) = (0, 0);
        for (index, (hero, member)) in game.party.heroes.iter().zip(&game.progress.members).enumerate() {
            let (creature, vitals) = (&hero.creature, &member.vitals);
            let die = game.hit_die(index).filter(|_| game.progress.short_rests < SHORT_RESTS).unwrap_or(0);
            let healing = u32::from(vitals.hit_dice_left(creature)) * u32::from(die);
            hit_points += u32::from(vitals.hit_points);
            after_rests += (u32::from(vitals.hit_points) + healing).min(vitals.maximum(creature).into());
        }
        Self {
            rooms: cast.rooms.clone(),
            lost: (0..cast.heroes.len() as u8).map(CreatureId).map(lost).sum(),
            hit_points,
            slot_levels: game.slot_levels(),
            is_dry: f64::from(after_rests) < DRY_BELOW * f64::from(game.most_hit_points()),
        }
    }
}

/// Whole numbers, so that the order in which threads add them up cannot change the result.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tally {
    pub retreats: u32,
    pub wipes: u32,
    pub deaths: u32,
    pub rooms: Vec<RoomSums>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct RoomSums {
    pub reached: u32,
    pub dry: u32,
    /// How many fights came before it.
    pub turn: u64,
    pub lost: u64,
    pub hit_points: u64,
    pub slot_levels: u64,
}

impl Tally {
    pub fn count(&mut self, end: TripEnd, bouts: &[Bout]) {
        self.retreats += u32::from(end == TripEnd::Retreated);
        self.wipes += u32::from(end == TripEnd::Wiped);
        for (turn, bout) in (0..).zip(bouts) {
            for &room in &bout.rooms {
                let lost = u64::from(bout.lost) / bout.rooms.len() as u64;
                let (hit_points, slot_levels) = (bout.hit_points.into(), bout.slot_levels.into());
                self.rooms[room].add(RoomSums { reached: 1, dry: 0, turn, lost, hit_points, slot_levels });
            }
        }
        let last = bouts.last().filter(|_| end != TripEnd::Cleared);
        if let Some(bout) = bouts.iter().find(|bout| bout.is_dry).or(last) {
            self.rooms[bout.rooms[0]].dry += 1;
        }
    }

    pub fn plus(mut self, other: &Self) -> Self {
        self.retreats += other.retreats;
        self.wipes += other.wipes;
        self.deaths += other.deaths;
        self.rooms.iter_mut().zip(&other.rooms).for_each(|(own, &more)| own.add(more));
        self
    }
}

impl RoomSums {
    const fn add(&mut self, other: Self) {
        self.reached += other.reached;
        self.dry += other.dry;
        self.turn += other.turn;
        self.lost += other.lost;
        self.hit_points += other.hit_points;
        self.slot_levels += other.slot_levels;
    }
}
