//! The tables that random floors are rolled from.

use std::sync::LazyLock;

use combat::Terrain;
use rules::{Dice, DiceExpression, UnknownName, is_default, same_name, vocabulary};
use serde::{Deserialize, Serialize};

use crate::{DoorDcs, Feature, Outline, Severity, TrapKind};

/// Every table for making a floor. The built-in ones are in `content/floors.toml`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    /// How many rooms have no monsters, besides the first.
    pub side_room_count: DiceExpression,
    pub loops: DiceExpression,
    pub dead_ends: DiceExpression,
    /// What gold is multiplied by in each tier of play.
    pub gold_by_tier: [u16; 4],
    /// A floor is named with one word from each list.
    pub names: [Vec<String>; 2],
    pub door_dcs: DoorDcs,
    pub doors: Table<DoorRow>,
    pub passages: Table<PassageRow>,
    pub contents: Table<ContentsRow>,
    pub traps: Vec<TrapKind>,
    pub starting_areas: Table<ChamberRow>,
    /// The rooms that are stocked with monsters.
    pub chambers: Table<ChamberRow>,
    pub side_rooms: Table<ChamberRow>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sites: Vec<Site>,
}

/// A kind of place, such as a crypt, for a floor that is asked for with one of its tags.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub tags: Vec<String>,
    /// For the last word of the floor's name.
    pub names: Vec<String>,
    pub chambers: Table<ChamberRow>,
    pub side_rooms: Table<ChamberRow>,
}

/// Rows that each take up some faces of a die.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Table<Row>(pub Vec<Row>);

pub trait Weighted {
    /// How many faces of the die give this row.
    fn faces(&self) -> u8;
}

macro_rules! weighted {
    ($($row:ty),+) => {
        $(impl Weighted for $row {
            fn faces(&self) -> u8 {
                self.faces
            }
        })+
    };
}

weighted!(DoorRow, PassageRow, ContentsRow, ChamberRow, crate::EncounterRow);

impl<Row: Weighted> Table<Row> {
    pub fn faces(&self) -> usize {
        self.0.iter().map(|row| usize::from(row.faces())).sum()
    }

    /// The index of the row that a face, counted from 1, gives.
    pub(crate) fn index_of(&self, face: u8) -> usize {
        let last_faces = self.0.iter().scan(0, |sum, row| {
            *sum += row.faces();
            Some(*sum)
        });
        last_faces.take_while(|&last| last < face).count()
    }

    pub(crate) fn roll(&self, dice: &mut Dice) -> &Row {
        &self.0[self.index_of(dice.pick(self.faces()).number)]
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DoorRow {
    pub faces: u8,
    pub door: DoorKind,
}

vocabulary! {
    DoorKind as "kind of door" {
        Closed = "closed",
        Open = "open",
        Stuck = "stuck",
        Locked = "locked",
        Secret = "secret",
    }
}

impl From<DoorKind> for Terrain {
    fn from(kind: DoorKind) -> Self {
        match kind {
            DoorKind::Closed => Self::Door,
            DoorKind::Open => Self::OpenDoor,
            DoorKind::Stuck => Self::StuckDoor,
            DoorKind::Locked => Self::LockedDoor,
            DoorKind::Secret => Self::SecretDoor,
        }
    }
}

/// The way to a new room.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PassageRow {
    pub faces: u8,
    /// In squares. With none, the room is just behind a door.
    #[serde(default)]
    pub length: DiceExpression,
    /// It is 10 feet wide, with double doors.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wide: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bends: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Start,
}

vocabulary! {
    /// What a passage leads out of.
    #[derive(Default)]
    Start as "start of a passage" {
        #[default]
        Room = "room",
        Passage = "passage",
    }
}

impl PassageRow {
    pub(crate) const fn squares_wide(&self) -> i16 {
        if self.wide { 2 } else { 1 }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChamberRow {
    pub faces: u8,
    pub name: String,
    /// In squares.
    pub size: [DiceExpression; 2],
    /// One is picked from each of these lists.
    pub shapes: Vec<Outline>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
    pub descriptions: Vec<String>,
}

/// What a room holds besides monsters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ContentsRow {
    pub faces: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gold: DiceExpression,
    #[serde(default, skip_serializing_if = "is_default")]
    pub potions: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub trap: Option<Severity>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stairs: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TablesError {
    #[error("`{table}` has {found} faces\n  fix: give it from 1 to 100 in all, so that a die can roll it")]
    Faces { table: &'static str, found: usize },
    #[error("{list} has {found} entries\n  fix: give it from 1 to 100")]
    Entries { list: String, found: usize },
    #[error("{what} is `{dice}`\n  fix: keep every roll of it from {least} to {most}")]
    Range { what: String, dice: String, least: i32, most: i32 },
}

impl Tables {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Tables> =
            LazyLock::new(|| toml::from_str(content::FLOORS).expect("the built-in tables are TOML"));
        &BUILT_IN
    }

    /// Checks that every table can be rolled, and that whatever it gives can be dug.
    pub fn validate(&self) -> Result<(), TablesError> {
        let rooms =
            [("starting_areas", &self.starting_areas), ("chambers", &self.chambers), ("side_rooms", &self.side_rooms)];
        let rooms: Vec<_> = rooms
            .into_iter()
            .chain(
                self.sites
                    .iter()
                    .flat_map(|site| [("sites.chambers", &site.chambers), ("sites.side_rooms", &site.side_rooms)]),
            )
            .collect();
        let others =
            [("doors", self.doors.faces()), ("passages", self.passages.faces()), ("contents", self.contents.faces())];
        for (table, found) in others.into_iter().chain(rooms.iter().map(|&(name, table)| (name, table.faces()))) {
            if !(1..=100).contains(&found) {
                return Err(TablesError::Faces { table, found });
            }
        }
        pickable("`traps`", &self.traps)?;
        let mut names = self.names.iter().chain(self.sites.iter().map(|site| &site.names));
        names.try_for_each(|words| pickable("a list in `names`", words))?;
        within("`side_room_count`", &self.side_room_count, 0, 10)?;
        within("`loops`", &self.loops, 0, 10)?;
        within("`dead_ends`", &self.dead_ends, 0, 10)?;
        self.passages.0.iter().try_for_each(|row| within("a passage's `length`", &row.length, 0, 20))?;
        self.contents.0.iter().try_for_each(|row| within("`gold`", &row.gold, 0, 10_000))?;
        for ChamberRow { name, size, shapes, features, descriptions, .. } in
            rooms.iter().flat_map(|(_, table)| &table.0)
        {
            size.iter().try_for_each(|side| within(&format!("the `size` of {name}"), side, 3, 24))?;
            pickable(&format!("`shapes` of {name}"), shapes)?;
            pickable(&format!("`descriptions` of {name}"), descriptions)?;
            if !features.is_empty() {
                pickable(&format!("`features` of {name}"), features)?;
            }
        }
        Ok(())
    }

    pub(crate) fn site_for(&self, tags: &[String]) -> Option<&Site> {
        self.sites.iter().find(|site| site.tags.iter().any(|own| tags.iter().any(|tag| same_name(own, tag))))
    }

    pub(crate) fn trap(&self, name: &str) -> Result<&TrapKind, UnknownName> {
        let unknown = || UnknownName::among("trap", name, self.traps.iter().map(|trap| trap.name.as_str()));
        self.traps.iter().find(|trap| same_name(&trap.name, name)).ok_or_else(unknown)
    }
}

fn pickable<T>(list: &str, entries: &[T]) -> Result<(), TablesError> {
    match entries.len() {
        1..=100 => Ok(()),
        found => Err(TablesError::Entries { list: list.to_owned(), found }),
    }
}

fn within(what: &str, dice: &DiceExpression, least: i32, most: i32) -> Result<(), TablesError> {
    if least <= dice.min() && dice.max() <= most {
        return Ok(());
    }
    Err(TablesError::Range { what: what.to_owned(), dice: dice.to_string(), least, most })
}

/// Rolls a number of things, which is never below none.
pub(crate) fn count(expression: &DiceExpression, dice: &mut Dice) -> usize {
    expression.roll(dice).max(0) as usize
}

/// Picks one of a list by the smallest die, or nothing from an empty one.
pub(crate) fn one_of<'a, T>(list: &'a [T], dice: &mut Dice) -> Option<&'a T> {
    (!list.is_empty()).then(|| &list[dice.pick(list.len()).index()])
}

#[cfg(test)]
mod tests {
    use rules::Face;

    use super::*;

    #[test]
    fn the_built_in_tables_are_valid() {
        assert_eq!(Tables::built_in().validate(), Ok(()));
    }

    #[test]
    fn a_table_is_rolled_with_the_smallest_die_and_each_row_takes_its_faces() {
        let rows = [(2, DoorKind::Open), (0, DoorKind::Stuck), (3, DoorKind::Locked)];
        let table = Table(rows.map(|(faces, door)| DoorRow { faces, door }).to_vec());
        let mut dice = Dice::scripted([2, 6, 3, 5].map(|shows| Face { sides: 6, shows }));
        let doors = [(); 3].map(|()| table.roll(&mut dice).door);
        assert_eq!(doors, [DoorKind::Open, DoorKind::Locked, DoorKind::Locked]);
    }

    #[test]
    fn tables_that_cannot_be_rolled_or_dug_are_refused() {
        let flaw = |spoil: fn(&mut Tables)| {
            let mut tables = Tables::built_in().clone();
            spoil(&mut tables);
            tables.validate().unwrap_err()
        };
        assert_eq!(flaw(|tables| tables.doors.0.clear()), TablesError::Faces { table: "doors", found: 0 });
        assert!(matches!(flaw(|tables| tables.chambers.0[0].faces = 200), TablesError::Faces { .. }));
        assert!(matches!(flaw(|tables| tables.chambers.0[0].shapes.clear()), TablesError::Entries { .. }));
        let vast = flaw(|tables| tables.chambers.0[0].size[0] = DiceExpression::new(9, 100, 0));
        assert!(matches!(vast, TablesError::Range { most: 24, .. }));
    }
}
