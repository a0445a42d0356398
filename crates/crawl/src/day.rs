//! The forecast of a day: one trip to a floor, played many times by the game itself with nobody watching.

mod tally;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use dungeon::{Floor, Sources};
use rayon::prelude::*;
use rules::{Dice, Stream};
use serde::Serialize;

pub(crate) use self::tally::Bout;
use self::tally::{RoomSums, Tally};
use crate::game::Progress;
use crate::play::{Play, Stop};
use crate::{Command, Event, Game, Level, Member, Refusal, Seat};

/// A room is named as where the party runs dry only if it does so somewhere on this share of days.
const OFTEN: f64 = 0.1;
/// Trips are played this many to a task.
const BATCH: u32 = 4;

/// How one trip to a floor goes, with the autopilot playing the heroes. Rates are shares of 1.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct DayForecast {
    pub days: u32,
    pub clear_rate: f64,
    pub retreat_rate: f64,
    pub wipe_rate: f64,
    /// The share of days on which some hero dies.
    pub death_rate: f64,
    /// The share of days on which the party runs dry: with all its rests it could not get back to half its hit points,
    /// or it has to leave.
    pub dry_rate: f64,
    /// The id of the room in which that most often happens, unless it is rare.
    pub runs_dry: Option<String>,
    /// The rooms with monsters, in the order that the party tends to come to them.
    pub rooms: Vec<RoomOutlook>,
    /// What the days left out of each imported hero's sheet.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub left_out: BTreeMap<String, Vec<String>>,
}

/// A room's fight, on the days when the party gets that far. Rooms that fight together share the cost.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct RoomOutlook {
    pub id: String,
    pub name: String,
    pub reach_rate: f64,
    /// The hit points lost in it, as a share of the party's maximum.
    pub cost: f64,
    /// The share of its hit points that the party has just after it.
    pub hit_points: f64,
    /// The share of its spell slots that is left, counted by their levels. `None` for a party with no slots.
    pub slots: Option<f64>,
    /// The share of all days on which the party runs dry here.
    pub dry_rate: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TripEnd {
    Cleared,
    Retreated,
    Wiped,
}

impl TripEnd {
    /// How a command's events end a trip, if they do. The last monster can take the last hero with it.
    pub fn of(events: &[Event]) -> Option<Self> {
        let end = |event: &Event| match event {
            Event::FloorCleared { .. } => Some(Self::Cleared),
            Event::Fled => Some(Self::Retreated),
            Event::Wiped => Some(Self::Wiped),
            _ => None,
        };
        events.iter().filter_map(end).next_back()
    }
}

/// A party at the entrance of one floor, ready to try it any number of times.
#[derive(Debug, Clone)]
pub struct Day<'a> {
    /// In town, with the floor as its only one.
    game: Game,
    sources: Sources<'a>,
    called_off: Option<&'a AtomicBool>,
}

impl<'a> Day<'a> {
    /// The first of the days that a floor is chosen by, so that its forecast is from fresh dice.
    pub(crate) const TRIALS: u32 = 1 << 24;

    /// How many days a forecast plays. A chance of 80% is then within 6 points, 19 times in 20.
    pub const DAYS: u32 = 200;

    /// About how many more are played to choose a new floor.
    pub const DAYS_TO_CHOOSE: u32 = 120;

    /// For a game's party as it stands, on a floor that it has not seen.
    pub fn new(game: &Game, floor: Arc<Floor>, sources: Sources<'a>) -> Self {
        Self::on(game, Level::new(floor, None, 1), sources)
    }

    pub(crate) fn on(game: &Game, level: Level, sources: Sources<'a>) -> Self {
        let members = game.progress.members.iter().map(|member| Member { seat: Seat::Autopilot, ..member.clone() });
        let progress = Progress {
            members: members.collect(),
            dungeon: level.exploration.dungeon.clone(),
            evening: None,
            whereabouts: None,
            battle: None,
            retreating: false,
            failed_trips: 0,
            suspended: None,
            ..game.progress.clone()
        };
        Self { game: Game { party: Arc::clone(&game.party), levels: vec![level], progress }, sources, called_off: None }
    }

    /// Once the flag is set no more days are played, and a forecast that was cut short means nothing.
    pub fn until(self, called_off: &'a AtomicBool) -> Self {
        Self { called_off: Some(called_off), ..self }
    }

    /// The game that day `index` of a seed starts from. [`Command::Descend`] and then the autopilot replay that day.
    pub fn game(&self, seed: u64, index: u32) -> Game {
        let mut game = self.game.clone();
        // Fights are forecast with the low indices of the stream.
        let mut dice = Dice::seeded(seed, Stream::Forecast, 1 << 54 | u64::from(index));
        game.progress.seed = dice.below(u32::MAX as usize) as u64;
        game.progress.dice = dice;
        game
    }

    /// Plays days on the current thread pool, telling `progress` of each batch as it is finished.
    pub fn forecast(&self, seed: u64, progress: impl Fn(u32) + Sync) -> Result<DayForecast, Refusal> {
        let days = Self::DAYS;
        let tally = self.tally(seed, 0..days, &progress)?;
        let floor = &self.game.levels[0].floor;
        let share = |part: u64, whole: u64| (part as f64 / whole.max(1) as f64 * 1e4).round() / 1e4;
        let rate = |count: u32| share(count.into(), days.into());
        let rested = self.game.rested();
        let (hit_points, slot_levels) = (u64::from(rested.most_hit_points()), u64::from(rested.slot_levels()));

        let mut rooms: Vec<_> = floor.rooms.iter().zip(&tally.rooms).filter(|(room, _)| room.stock.is_some()).collect();
        rooms.sort_by_key(|(_, sums)| (100 * sums.turn).checked_div(sums.reached.into()).unwrap_or(u64::MAX));
        let dry_rate = rate(tally.rooms.iter().map(|sums| sums.dry).sum());
        let driest = rooms.iter().rev().max_by_key(|(_, sums)| sums.dry).filter(|_| dry_rate >= OFTEN);
        let outlook = |&(room, sums): &(&dungeon::Room, &RoomSums)| {
            let mean = |sum: u64, whole: u64| share(sum, u64::from(sums.reached) * whole);
            RoomOutlook {
                id: room.id.clone(),
                name: room.name.clone(),
                reach_rate: rate(sums.reached),
                cost: mean(sums.lost, hit_points),
                hit_points: mean(sums.hit_points, hit_points),
                slots: (slot_levels > 0).then(|| mean(sums.slot_levels, slot_levels)),
                dry_rate: rate(sums.dry),
            }
        };
        Ok(DayForecast {
            days,
            clear_rate: rate(days - tally.retreats - tally.wipes),
            retreat_rate: rate(tally.retreats),
            wipe_rate: rate(tally.wipes),
            death_rate: rate(tally.deaths),
            dry_rate,
            runs_dry: driest.map(|(room, _)| room.id.clone()),
            rooms: rooms.iter().map(outlook).collect(),
            left_out: self.game.party.unmodelled(),
        })
    }

    pub(crate) fn tally(
        &self,
        seed: u64,
        days: Range<u32>,
        progress: &(impl Fn(u32) + Sync),
    ) -> Result<Tally, Refusal> {
        let empty =
            || Tally { rooms: vec![RoomSums::default(); self.game.levels[0].floor.rooms.len()], ..Tally::default() };
        let batches = days.into_par_iter().chunks(BATCH as usize).map(|batch| {
            let mut tally = empty();
            let is_wanted = || !self.called_off.is_some_and(|flag| flag.load(Ordering::Relaxed));
            batch.iter().take_while(|_| is_wanted()).try_for_each(|&index| self.play(seed, index, &mut tally))?;
            progress(batch.len() as u32);
            Ok(tally)
        });
        batches.try_reduce(empty, |a, b| Ok(a.plus(&b)))
    }

    fn play(&self, seed: u64, index: u32, tally: &mut Tally) -> Result<(), Refusal> {
        let mut play = Play::new(self.game(seed, index), self.sources, &[]);
        play.bouts = Some(Vec::new());
        let mut command = Command::Descend;
        let end = loop {
            play.events.clear();
            if let Err(Stop::Refused(refusal)) = play.run(std::mem::replace(&mut command, Command::Auto)) {
                return Err(refusal);
            }
            if let Some(end) = TripEnd::of(&play.events) {
                break end;
            }
        };
        tally.deaths += u32::from(play.game.progress.members.iter().any(Member::is_dead));
        tally.count(end, &play.bouts.unwrap_or_default());
        Ok(())
    }
}

impl Game {
    /// The same heroes in town, with nothing spent and nothing bought.
    pub(crate) fn rested(&self) -> Self {
        let members = self.party.heroes.iter().map(|hero| Member::new(hero, Seat::Autopilot)).collect();
        let progress = Progress {
            members,
            gold: 0,
            hoard: Vec::new(),
            grade: None,
            sneaking: true,
            short_rests: 0,
            ..self.progress.clone()
        };
        Self { party: Arc::clone(&self.party), levels: Vec::new(), progress }
    }

    pub(crate) fn most_hit_points(&self) -> u32 {
        self.party.heroes.iter().map(|hero| u32::from(hero.creature.hit_points)).sum()
    }

    /// The sum of the levels of the spell slots that the living have left.
    fn slot_levels(&self) -> u32 {
        let living = self.party.heroes.iter().zip(&self.progress.members).filter(|(_, member)| !member.is_dead());
        let levels = living.flat_map(|(hero, member)| {
            (1..=9).map(|level| u32::from(level) * u32::from(member.vitals.slots_left(&hero.creature, level)))
        });
        levels.sum()
    }
}
