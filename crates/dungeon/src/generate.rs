//! Rolling a whole floor.

use balance::{Difficulty, Party, Role, Slot, Tuning};
use rules::{Bestiary, Dice, Stream, is_default};
use serde::{Deserialize, Serialize};

use crate::crowd::Crowd;
use crate::instance::level_of;
use crate::population::Populator;
use crate::random_layout::{Needs, roll_layout};
use crate::{EncounterTable, Error, Floor, Stock, Tables, Themes};

/// What the player asks of a floor. The default leaves everything to the dice.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FloorRequest {
    #[serde(skip_serializing_if = "is_default")]
    pub theme: Option<String>,
    /// Every monster has all of these.
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// An encounter table as the player typed it.
    #[serde(skip_serializing_if = "is_default")]
    pub table: Option<String>,
    /// How many rooms are stocked, the boss's among them.
    #[serde(skip_serializing_if = "is_default")]
    pub rooms: Option<u32>,
    /// The last room has a fight of this difficulty, in place of a roll on the table.
    #[serde(skip_serializing_if = "is_default")]
    pub boss: Option<Difficulty>,
}

impl FloorRequest {
    pub const MAX_ROOMS: u32 = 30;
}

/// What floors are made from.
#[derive(Debug, Clone, Copy)]
pub struct Sources<'a> {
    pub bestiary: &'a Bestiary,
    pub tables: &'a Tables,
    pub themes: &'a Themes,
    pub tuning: &'a Tuning,
}

impl<'a> Sources<'a> {
    /// With the built-in tables and themes.
    pub fn new(bestiary: &'a Bestiary, tuning: &'a Tuning) -> Self {
        Self { bestiary, tables: Tables::built_in(), themes: Themes::built_in(), tuning }
    }

    /// The names of the themes that give a party Medium fights.
    pub fn themes_for(self, party: &'a Party) -> Vec<String> {
        Populator::new(party, self).suitable()
    }
}

/// Rolls the floor at one depth of a seed's dungeon, and stocks it for a party.
pub fn generate(
    request: &FloorRequest,
    party: &Party,
    sources: Sources<'_>,
    seed: u64,
    depth: u32,
) -> Result<Floor, Error> {
    let Sources { bestiary, tables, tuning, .. } = sources;
    tables.validate()?;
    // The first room is never stocked, so its dice are free to choose the table.
    let dice_of = |stream, room: usize| Dice::seeded(seed, stream, u64::from(depth) << 16 | room as u64);
    let dice = &mut dice_of(Stream::Stocking, 0);
    let (theme, table) = match &request.table {
        Some(_) if request.theme.is_some() || !request.tags.is_empty() => return Err(Error::TableWithTheme),
        Some(text) => (None, EncounterTable::typed(text, party, bestiary)?),
        None => {
            let (theme, table) =
                Populator::new(party, sources).choose(request.theme.as_deref(), &request.tags, dice)?;
            (Some(theme), table)
        }
    };

    let level = level_of(party);
    let stocked = match request.rooms {
        Some(rooms @ 1..=FloorRequest::MAX_ROOMS) => rooms as usize,
        Some(rooms) => return Err(Error::Rooms(rooms)),
        // A party that one bad roll can finish gets the shortest day.
        None if table.eased || level <= 2 => 6,
        None => 5 + usize::from(dice.roll(3)),
    };
    let crowds: Vec<Crowd> = table.rows.0.iter().map(|row| row.fullest().with_spare()).collect();
    let boss_crowd = request.boss.map(|_| Crowd::for_any_level(Difficulty::Deadly));
    let needs = Needs { stocked, crowds: &crowds, boss: boss_crowd.as_ref(), level };
    let (mut floor, mut lairs) = roll_layout(&needs, tables, &mut dice_of(Stream::Layout, 0));

    if let Some(difficulty) = request.boss
        && let Some(room) = lairs.pop()
    {
        let dice = &mut dice_of(Stream::Stocking, room);
        for slot in boss_slots(difficulty, &request.tags, &table, bestiary) {
            floor.stock_from_slot(room, &slot, party, bestiary, tuning, dice)?;
            if floor.rooms[room].stock.as_ref().is_some_and(Stock::fits) {
                break;
            }
        }
    }
    (floor.theme, floor.encounter_table) = (theme, Some(table));
    for room in lairs {
        floor.stock_from_table(room, party, tuning, &mut dice_of(Stream::Stocking, room))?;
    }
    Ok(floor)
}

/// The slots to try for a boss, from a leader with the floor's main monster at its side to any fight of that type.
fn boss_slots(difficulty: Difficulty, tags: &[String], table: &EncounterTable, bestiary: &Bestiary) -> Vec<Slot> {
    let main = &table.rows.0[0].groups[0].monster;
    let led = Slot { difficulty, tags: tags.to_vec(), roles: Role::Leader.into(), pinned: Vec::new() };
    let attended = bestiary.get(main.name()).ok().map(|_| Slot { pinned: vec![main.name().to_owned()], ..led.clone() });
    let of_type = if tags.is_empty() { Slot { tags: vec![main.creature.kind.to_string()], ..led } } else { led };
    let leaderless = Slot { roles: Default::default(), ..of_type.clone() };
    attended.into_iter().chain([of_type, leaderless]).collect()
}
