//! The dice counts that every stocked room of a floor rolls on.

use std::fmt;
use std::sync::Arc;

use balance::Party;
use rules::{Bestiary, Dice, DiceError, DiceExpression, Group, Monster, Pick, UnknownName};
use serde::{Deserialize, Serialize};

use crate::Table;
use crate::crowd::Crowd;
use crate::tables::count;
use crate::theme::{find_monster, get_monster};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EncounterTable {
    pub rows: Table<EncounterRow>,
    /// The party is too small or too frail for a day of Medium fights, so the table leans to Easy.
    pub eased: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EncounterRow {
    pub faces: u8,
    pub groups: Vec<DiceGroup>,
    /// It has a dragon as an ally, so it is rolled again if the floor has a dragon already.
    pub dragon: bool,
}

/// So many dice of one monster: `1d2+1 Kobolds`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DiceGroup {
    pub count: DiceExpression,
    pub monster: Arc<Monster>,
}

/// What a room rolled, for the log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRoll {
    /// The rolls for a row. All but the last gave a second dragon.
    pub picks: Vec<Pick>,
    pub row: usize,
    /// What the dice of each of the row's groups came to.
    pub counts: Vec<u8>,
}

/// Why a typed table cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TypedTableError {
    #[error(transparent)]
    Dice(#[from] DiceError),
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("`{0}` names no monster\n  fix: put one after the dice, like `{0} kobolds`")]
    Nameless(DiceExpression),
    #[error(
        "the table can leave a room with no monsters\n  fix: write one that gives at least 1, like `1d2+1 kobolds`"
    )]
    Empty,
    #[error("the table has too many entries\n  fix: keep it to {}", EncounterTable::MAX_GROUPS)]
    TooManyGroups,
    #[error(
        "the table can give {found} monsters, which is more than a fight holds\n  fix: keep its highest roll to {most}"
    )]
    TooManyMonsters { found: i32, most: i32 },
    #[error(
        "the table's monsters can cover {0} squares, which is more than a room holds\n  fix: keep them to {most}, with fewer or smaller monsters",
        most = EncounterTable::MAX_FOOTPRINT
    )]
    TooLarge(usize),
}

impl EncounterTable {
    pub const MAX_GROUPS: usize = 6;
    /// In squares.
    pub const MAX_FOOTPRINT: usize = 150;

    /// Reads a table as a player types it, `1d4 goblins, 1 bugbear`, to be used exactly. Every room rolls all of it.
    pub fn typed(text: &str, party: &Party, bestiary: &Bestiary) -> Result<Self, TypedTableError> {
        let mut groups = Vec::new();
        let mut parts = text.split([',', ';', '\n']).map(str::trim).filter(|part| !part.is_empty()).peekable();
        while let Some(part) = parts.next() {
            if groups.len() == Self::MAX_GROUPS {
                return Err(TypedTableError::TooManyGroups);
            }
            let (dice, name) = split_dice(part);
            let count = if dice.is_empty() { DiceExpression::flat(1) } else { dice.parse()? };
            if name.is_empty() {
                return Err(TypedTableError::Nameless(count));
            }
            // A name can have a comma of its own, but "ogre, zombie" is not an ogre zombie.
            let longer = parts.peek().and_then(|next| find_monster(bestiary, &format!("{name},{next}")));
            let monster = match longer.filter(|monster| monster.name().contains(',')) {
                Some(monster) => {
                    parts.next();
                    monster
                }
                None => get_monster(bestiary, name)?,
            };
            groups.push(DiceGroup { count, monster: Arc::clone(monster) });
        }

        let total = |extreme: fn(&DiceExpression) -> i32| groups.iter().map(|group| extreme(&group.count).max(0)).sum();
        let (found, most) = (total(DiceExpression::max), i32::from(Group::MAX_MONSTERS) - party.heroes.len() as i32);
        if found > most {
            return Err(TypedTableError::TooManyMonsters { found, most });
        } else if total(DiceExpression::min) == 0 {
            return Err(TypedTableError::Empty);
        }
        let row = EncounterRow { faces: 1, groups, dragon: false };
        match row.fullest().footprint() {
            squares if squares > Self::MAX_FOOTPRINT => Err(TypedTableError::TooLarge(squares)),
            _ => Ok(Self { rows: Table(vec![row]), eased: false }),
        }
    }

    /// Each row as it is printed, after the faces that give it: "d8 1-5: 1d2+1 Kobolds". A lone row needs no die.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.rows.0.iter().scan(0, |last, row| {
            let (die, first) = (self.rows.faces(), *last + 1);
            *last += row.faces;
            Some(match row.faces {
                _ if self.rows.0.len() == 1 => row.to_string(),
                1 => format!("d{die} {first}: {row}"),
                _ => format!("d{die} {first}-{last}: {row}"),
            })
        })
    }

    /// Rolls for one room.
    pub(crate) fn roll(&self, floor_has_dragon: bool, dice: &mut Dice) -> (TableRoll, Vec<Group>) {
        let mut picks = Vec::new();
        let row = loop {
            let pick = dice.pick(self.rows.faces());
            picks.push(pick);
            let row = self.rows.index_of(pick.number);
            if !(self.rows.0[row].dragon && floor_has_dragon) {
                break row;
            }
        };
        let rolled = self.rows.0[row].groups.iter().map(|group| group.of(count(&group.count, dice) as i32));
        let mut groups: Vec<Group> = rolled.collect();
        let counts = groups.iter().map(|group| group.count).collect();
        groups.retain(|group| group.count > 0);
        (TableRoll { picks, row, counts }, groups)
    }
}

impl EncounterRow {
    /// The monsters of its highest roll.
    pub(crate) fn fullest(&self) -> Crowd {
        Crowd::of(&self.groups.iter().map(|group| group.of(group.count.max())).collect::<Vec<_>>())
    }
}

impl DiceGroup {
    fn of(&self, total: i32) -> Group {
        Group { monster: Arc::clone(&self.monster), count: total.max(0) as u8 }
    }
}

/// Writes "1d2+1 Kobolds, 1 Winged Kobold", which [`EncounterTable::typed`] reads back.
impl fmt::Display for EncounterRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |DiceGroup { count, monster }: &DiceGroup| {
            format!("{count} {}", if count.max() == 1 { monster.name().to_owned() } else { monster.plural() })
        };
        f.pad(&self.groups.iter().map(text).collect::<Vec<_>>().join(", "))
    }
}

/// Splits "1d4 + 1 drow" or "2x Zombie" before the first word that is not part of the dice.
fn split_dice(entry: &str) -> (&str, &str) {
    let starts_name = |&(at, letter): &(usize, char)| {
        let is_die = matches!(letter, 'd' | 'D') && entry[at + 1..].starts_with(|next: char| next.is_ascii_digit());
        (letter.is_alphabetic() || letter == '×') && !is_die
    };
    let (dice, name) = entry.split_at(entry.char_indices().find(starts_name).map_or(entry.len(), |(at, _)| at));
    (dice.trim(), name.strip_prefix(['x', 'X', '×']).filter(|name| name.starts_with(' ')).unwrap_or(name))
}
