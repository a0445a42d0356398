//! The dice counts that every stocked room of a floor rolls on.

use std::fmt;
use std::sync::Arc;

use rules::{Dice, DiceExpression, Group, Monster, Pick};
use serde::{Deserialize, Serialize};

use crate::Table;
use crate::tables::count;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EncounterTable {
    pub rows: Table<EncounterRow>,
    /// The party is too small or frail for Medium fights with these monsters, so the table leans to Easy.
    pub eased: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EncounterRow {
    pub faces: u8,
    pub groups: Vec<DiceGroup>,
    /// Once one room of the floor has this row, the others roll again.
    pub once: bool,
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
    /// The rolls for a row. All but the last gave a row that the floor has had already.
    pub picks: Vec<Pick>,
    pub row: usize,
    /// What the dice of each of the row's groups came to.
    pub counts: Vec<u8>,
}

impl EncounterTable {
    /// Rolls for one room. `is_used` says whether another room has a row.
    pub(crate) fn roll(&self, is_used: impl Fn(usize) -> bool, dice: &mut Dice) -> (TableRoll, Vec<Group>) {
        let mut picks = Vec::new();
        let row = loop {
            let pick = dice.pick(self.rows.faces());
            picks.push(pick);
            let row = self.rows.index_of(pick.number);
            if !(self.rows.0[row].once && is_used(row)) {
                break row;
            }
        };
        let counts: Vec<u8> = self.rows.0[row].groups.iter().map(|group| count(&group.count, dice) as u8).collect();
        let groups = self.rows.0[row].with_counts(&counts);
        (TableRoll { picks, row, counts }, groups)
    }
}

impl EncounterRow {
    fn with_counts(&self, counts: &[u8]) -> Vec<Group> {
        let groups = self.groups.iter().zip(counts).filter(|&(_, &count)| count > 0);
        groups.map(|(group, &count)| Group { monster: Arc::clone(&group.monster), count }).collect()
    }
}

/// Writes "1d2+1 Kobolds, 1 Winged Kobold".
impl fmt::Display for EncounterRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |DiceGroup { count, monster }: &DiceGroup| {
            format!("{count} {}", if count.max() == 1 { monster.name().to_owned() } else { monster.plural() })
        };
        f.pad(&self.groups.iter().map(text).collect::<Vec<_>>().join(", "))
    }
}
