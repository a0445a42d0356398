//! Rolling one floor at any of a ladder of strengths, for the game to choose among.

use std::ops::RangeInclusive;

use balance::{Difficulty, Party, Role, Slot};
use rules::{Bestiary, Dice, Stream};

use crate::band::Aim;
use crate::crowd::Crowd;
use crate::instance::level_of;
use crate::population::Populator;
use crate::random_layout::{Needs, roll_layout};
use crate::tribe::Tribe;
use crate::{EncounterTable, Error, Floor, FloorRequest, Harshness, Sources, Stock};

/// A rung's rooms cost this many times those of the rung below, which is about what one more room adds to a day.
const STEP: f64 = 1.15;
/// A day has from six rooms with monsters to eight.
const FEWEST_ROOMS: i32 = 6;
const MORE_ROOMS: i32 = 2;

/// The floor at one depth of a seed's dungeon, for one party.
///
/// Rung 0 is six rooms of Medium fights. Below it the fights are easier. Above it there are seven rooms, then eight,
/// and then the fights are harder.
///
/// ```
/// # use dungeon::{FloorRequest, Planner, Sources};
/// let (party, settings) = (balance::Party::from_list("fighter 1, cleric 1")?, balance::Settings::default());
/// let request = FloorRequest { table: Some("1d2+1 kobolds".to_owned()), rooms: Some(4), ..FloorRequest::default() };
///
/// let floor = Planner::new(&request, &party, Sources::new(rules::Bestiary::built_in(), &settings), 7, 1)?.floor(0)?;
/// assert_eq!(floor.rooms.iter().filter(|room| room.monsters().ends_with("Kobolds")).count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Planner<'a> {
    request: &'a FloorRequest,
    party: &'a Party,
    sources: Sources<'a>,
    seed: u64,
    depth: u32,
    populator: Populator<'a>,
    dwellers: Dwellers<'a>,
}

enum Dwellers<'a> {
    Typed(EncounterTable),
    Themed { tribe: Tribe<'a>, untried: Vec<Tribe<'a>> },
}

impl<'a> Planner<'a> {
    pub const RUNGS: RangeInclusive<i32> = -12..=6;

    /// Checks the request and picks a theme, playing some of its fights to learn what they cost.
    pub fn new(
        request: &'a FloorRequest,
        party: &'a Party,
        sources: Sources<'a>,
        seed: u64,
        depth: u32,
    ) -> Result<Self, Error> {
        sources.tables.validate()?;
        if let Some(rooms) = request.rooms.filter(|rooms| !(1..=FloorRequest::MAX_ROOMS).contains(rooms)) {
            return Err(Error::Rooms(rooms));
        }
        let populator = Populator::new(party, sources);
        let dwellers = match &request.table {
            Some(_) if request.theme.is_some() || !request.tags.is_empty() => return Err(Error::TableWithTheme),
            Some(_) if request.harshness.unwrap_or_default() != Harshness::Fair => {
                return Err(Error::TableWithHarshness);
            }
            Some(text) => Dwellers::Typed(EncounterTable::typed(text, party, sources.bestiary)?),
            None => {
                // The first room is never stocked, so its dice are free to choose the theme.
                let mut untried = populator.tribes(request, &mut dice_of(seed, depth, Stream::Stocking, 0))?;
                let tribe = populator.choose(&mut untried, populator.aim(usual_cost(party, sources)), seed)?;
                Dwellers::Themed { tribe, untried }
            }
        };
        Ok(Self { request, party, sources, seed, depth, populator, dwellers })
    }

    /// The same floor with another theme, one that suits so many rungs below the usual, if the request leaves one.
    pub fn with_another_theme(&self, lower_by: i32) -> Option<Self> {
        let Dwellers::Themed { untried, .. } = &self.dwellers else { return None };
        let mut untried = Some(untried.clone()).filter(|all| !all.is_empty())?;
        let populator = Populator::new(self.party, self.sources);
        let tribe = populator.choose(&mut untried, self.aim(usual_rung(self.party) - lower_by), self.seed).ok()?;
        Some(Self { dwellers: Dwellers::Themed { tribe, untried }, populator, ..*self })
    }

    /// The rung that is fair to most parties of this size.
    pub fn usual_rung(&self) -> i32 {
        let rooms = self.request.rooms.map_or(1.0, |rooms| f64::from(rooms) / f64::from(FEWEST_ROOMS));
        (usual_rung(self.party) - rooms.sqrt().log(STEP).round() as i32).clamp(*Self::RUNGS.start(), *Self::RUNGS.end())
    }

    /// The floor of a rung, with an ordinary room in place of any boss.
    pub fn draft(&self, rung: i32) -> Result<Floor, Error> {
        self.roll(rung, None)
    }

    /// The floor of a rung, as it was asked for.
    pub fn floor(&self, rung: i32) -> Result<Floor, Error> {
        self.roll(rung, self.request.boss)
    }

    /// The table of a rung, and how many rooms have monsters.
    pub fn table(&self, rung: i32) -> (EncounterTable, usize) {
        let asked = self.request.rooms.map(|rooms| rooms as usize);
        match &self.dwellers {
            Dwellers::Typed(table) => {
                let rolled = || 5 + usize::from(dice_of(self.seed, self.depth, Stream::Stocking, 0).roll(3));
                // A party that one bad roll can finish gets the shortest day.
                let usual = || if level_of(self.party) <= 2 { FEWEST_ROOMS as usize } else { rolled() };
                (table.clone(), asked.unwrap_or_else(usual))
            }
            Dwellers::Themed { tribe, .. } => {
                let rooms = FEWEST_ROOMS + self.more_rooms(rung);
                (tribe.table(self.aim(rung)), asked.unwrap_or(rooms as usize))
            }
        }
    }

    /// About what a room of a rung costs the party when it is fresh. A typed table's is not known.
    pub fn cost(&self, rung: i32) -> Option<f64> {
        let Dwellers::Themed { tribe, .. } = &self.dwellers else { return None };
        Some(tribe.cost(self.aim(rung)))
    }

    fn more_rooms(&self, rung: i32) -> i32 {
        if self.request.rooms.is_some() { 0 } else { rung.clamp(0, MORE_ROOMS) }
    }

    fn aim(&self, rung: i32) -> Aim {
        let hard = self.sources.settings.tuning.aim(Difficulty::Hard);
        self.populator.aim(cost_at(rung - self.more_rooms(rung), self.sources).min(hard))
    }

    fn roll(&self, rung: i32, boss: Option<Difficulty>) -> Result<Floor, Error> {
        let Self { party, sources: Sources { bestiary, tables, settings, .. }, .. } = *self;
        let dice_of = |stream, room| dice_of(self.seed, self.depth, stream, room);
        let (table, stocked) = self.table(rung);
        let crowds: Vec<Crowd> = table.rows.0.iter().map(|row| row.fullest().with_spare()).collect();
        let boss_crowd = boss.map(|_| Crowd::for_any_level(Difficulty::Deadly));
        let site = tables.site_for(&self.request.tags);
        let needs = Needs { stocked, crowds: &crowds, boss: boss_crowd.as_ref(), level: level_of(party), site };
        let (mut floor, mut lairs) = roll_layout(&needs, tables, &mut dice_of(Stream::Layout, 0));

        if let Some(difficulty) = boss
            && let Some(room) = lairs.pop()
        {
            let dice = &mut dice_of(Stream::Stocking, room);
            for slot in boss_slots(difficulty, &self.request.tags, &table, bestiary) {
                floor.stock_from_slot(room, &slot, party, bestiary, settings, dice)?;
                if floor.rooms[room].stock.as_ref().is_some_and(Stock::fits) {
                    break;
                }
            }
        }
        if let Dwellers::Themed { tribe, .. } = &self.dwellers {
            floor.theme = Some(tribe.name.clone());
        }
        floor.encounter_table = Some(table);
        for room in lairs {
            floor.stock_from_table(room, party, &settings.tuning, &mut dice_of(Stream::Stocking, room))?;
        }
        Ok(floor)
    }
}

/// One bad roll can finish a small party, or a new one.
fn usual_rung(party: &Party) -> i32 {
    let by_size = match party.heroes.len() {
        1 => -4,
        2 => -3,
        _ => -1,
    };
    by_size - i32::from(level_of(party) < 2)
}

pub(crate) fn usual_cost(party: &Party, sources: Sources<'_>) -> f64 {
    cost_at(usual_rung(party), sources)
}

fn cost_at(rung: i32, sources: Sources<'_>) -> f64 {
    sources.settings.tuning.aim(Difficulty::Medium) * STEP.powi(rung)
}

fn dice_of(seed: u64, depth: u32, stream: Stream, room: usize) -> Dice {
    Dice::seeded(seed, stream, u64::from(depth) << 16 | room as u64)
}

/// The slots to try for a boss, from a leader with the floor's main monster at its side to any fight of that type.
fn boss_slots(difficulty: Difficulty, tags: &[String], table: &EncounterTable, bestiary: &Bestiary) -> Vec<Slot> {
    let main = &table.rows.0[0].groups[0].monster;
    let led = Slot { tags: tags.to_vec(), roles: Role::Leader.into(), ..difficulty.into() };
    let attended = bestiary.find(main.name()).map(|_| Slot { pinned: vec![main.name().to_owned()], ..led.clone() });
    let of_type = if tags.is_empty() { Slot { tags: vec![main.creature.kind.to_string()], ..led } } else { led };
    let leaderless = Slot { roles: Default::default(), ..of_type.clone() };
    attended.into_iter().chain([of_type, leaderless]).collect()
}
