//! The monsters of one room, and the ways in which they are chosen again.

use std::sync::Arc;

use balance::{Budget, Difficulty, Obstacle, Party, Rated, Roster, Settings, Slot, Tuning};
use combat::{Placement, Rectangle, Square};
use rules::{Bestiary, CreatureType, Dice, Group, Monster};
use serde::{Deserialize, Serialize};

use crate::crowd::Crowd;
use crate::{Error, Floor, TableRoll};

/// A reroll that comes up with the same monsters is rolled again, this many times at most.
const REROLLS: usize = 8;

/// It holds whole monsters, so later changes to the bestiary leave it as it is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stock {
    /// The roster, with its ratings against the party that it was chosen for.
    pub rated: Rated,
    /// One for each of [`Roster::monsters`]. Larger monsters were placed first.
    pub placements: Vec<Placement>,
    pub origin: Origin,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// A blueprint's room or a boss. With an obstacle, the roster is the nearest to its target but does not fit.
    Slot {
        slot: Slot,
        target: Budget,
        /// The target as the forecast method rescaled it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rescaled: Option<Budget>,
        obstacle: Option<Obstacle>,
    },
    Table(TableRoll),
    /// The game master picked these, or had their numbers changed for another party.
    Chosen {
        /// The share of the party's hit points that they were meant to take.
        cost: f64,
        /// The monsters that did that, if their numbers have been changed since.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        first: Vec<Group>,
    },
}

impl Stock {
    pub fn roster(&self) -> &Roster {
        &self.rated.roster
    }

    /// Each monster, with the northwest square of its space.
    pub fn monsters(&self) -> impl Iterator<Item = (&Arc<Monster>, Square)> {
        self.roster().monsters().zip(self.placements.iter().map(|placement| placement.square))
    }

    /// Whether it meets the target of its slot, if it has one.
    pub fn fits(&self) -> bool {
        !matches!(self.origin, Origin::Slot { obstacle: Some(_), .. })
    }
}

impl Floor {
    /// Stocks an uncleared floor again. Each room rolls on the table, or else gets its locked roster back, and every
    /// monster is placed anew. On an error, as with the methods below, nothing changes.
    pub fn restock(&mut self, party: &Party, tuning: &Tuning, dice: &mut Dice) -> Result<(), Error> {
        let mut floor = self.clone();
        let mut stocks: Vec<_> = floor.take_stocks().into_iter().enumerate().collect();
        // Locked rosters go back first, so that a dragon among them is the floor's one dragon.
        stocks.sort_by_key(|(_, stock)| matches!(stock, Some(Stock { origin: Origin::Table(_), .. })));
        for (room, stock) in stocks {
            match stock {
                Some(Stock { origin: Origin::Table(_), .. }) => floor.stock_from_table(room, party, tuning, dice)?,
                Some(Stock { rated, origin, .. }) => floor.settle(room, rated, origin, dice)?,
                None => {}
            }
        }
        *self = floor;
        Ok(())
    }

    /// Gives a room other monsters, from its slot or from the floor's table.
    pub fn reroll(
        &mut self,
        room: usize,
        party: &Party,
        bestiary: &Bestiary,
        settings: &Settings,
        dice: &mut Dice,
    ) -> Result<(), Error> {
        let old = self.rooms[room].stock.as_ref().ok_or_else(|| Error::NotStocked(self.rooms[room].id.clone()))?;
        let mut floor = self.clone();
        for _ in 0..REROLLS {
            floor.rooms[room].stock = None;
            match &old.origin {
                Origin::Slot { slot, .. } => floor.stock_from_slot(room, slot, party, bestiary, settings, dice)?,
                Origin::Table(_) => floor.stock_from_table(room, party, &settings.tuning, dice)?,
                Origin::Chosen { cost, .. } => {
                    let slot = self.slot_like(old, settings.tuning.cost_from.rate(*cost));
                    floor.stock_from_slot(room, &slot, party, bestiary, settings, dice)?;
                }
            }
            if floor.rooms[room].stock.as_ref().is_some_and(|new| new.roster() != old.roster()) {
                *self = floor;
                return Ok(());
            }
        }
        if let Some(other) = floor.stock_without_a_kind(room, old, party, bestiary, settings, dice) {
            self.rooms[room].stock = Some(other);
        }
        Ok(())
    }

    /// One roster can be so much the best for a slot that every roll finds it. This seeks another without each of its
    /// kinds in turn, and leaves the room empty.
    fn stock_without_a_kind(
        &mut self,
        room: usize,
        old: &Stock,
        party: &Party,
        bestiary: &Bestiary,
        settings: &Settings,
        dice: &mut Dice,
    ) -> Option<Stock> {
        let Origin::Slot { slot, .. } = &old.origin else { return None };
        old.roster().groups.iter().find_map(|shunned| {
            let mut without_it = slot.clone();
            without_it.without.push(shunned.monster.name().to_owned());
            self.rooms[room].stock = None;
            self.stock_from_slot(room, &without_it, party, bestiary, settings, dice).ok()?;
            let mut new = self.rooms[room].stock.take().filter(|new| new.fits() || !old.fits())?;
            // The next reroll may bring that kind back.
            if let Origin::Slot { slot: kept, .. } = &mut new.origin {
                kept.clone_from(slot);
            }
            Some(new).filter(|new| new.roster() != old.roster())
        })
    }

    /// Builds a room's fight at a difficulty, of monsters like its own, or for an empty room like its neighbours'.
    pub fn rebuild(
        &mut self,
        room: usize,
        difficulty: Difficulty,
        party: &Party,
        bestiary: &Bestiary,
        settings: &Settings,
        dice: &mut Dice,
    ) -> Result<(), Error> {
        let like = |room: usize| self.rooms[room].stock.as_ref().map(|stock| self.slot_like(stock, difficulty.into()));
        let mut others = self.rooms[room].adjacent.iter().copied().chain(0..self.rooms.len());
        let slot = like(room).or_else(|| Some(Slot { tags: others.find_map(like)?.tags, ..Slot::default() }));
        self.stock_from_slot(room, &Slot { difficulty, ..slot.unwrap_or_default() }, party, bestiary, settings, dice)
    }

    /// Resolves the slots of these rooms again, for this party. Rooms with no slot are left as they are.
    pub fn rebalance(
        &mut self,
        rooms: impl IntoIterator<Item = usize>,
        party: &Party,
        bestiary: &Bestiary,
        settings: &Settings,
        dice: &mut Dice,
    ) -> Result<(), Error> {
        let mut floor = self.clone();
        for room in rooms {
            if let Some(Stock { origin: Origin::Slot { slot, .. }, .. }) = &self.rooms[room].stock {
                floor.stock_from_slot(room, slot, party, bestiary, settings, dice)?;
            }
        }
        *self = floor;
        Ok(())
    }

    pub(crate) fn stock_from_table(
        &mut self,
        room: usize,
        party: &Party,
        tuning: &Tuning,
        dice: &mut Dice,
    ) -> Result<(), Error> {
        let Some(table) = &self.encounter_table else { return Ok(()) };
        // The kobolds of 2024 are dragons by type, and are not the floor's one dragon for that.
        let rank_and_file = || table.rows.0.iter().filter(|row| !row.dragon).flat_map(|row| &row.groups);
        let is_dragon = |monster: &Arc<Monster>| {
            monster.creature.kind == CreatureType::Dragon
                && rank_and_file().all(|group| group.monster.name() != monster.name())
        };
        let has_dragon =
            self.rooms.iter().flat_map(|room| &room.stock).any(|stock| stock.roster().monsters().any(is_dragon));
        let (roll, groups) = table.roll(has_dragon, dice);
        self.settle(room, balance::rate(&groups, party, tuning), Origin::Table(roll), dice)
    }

    pub(crate) fn settle(&mut self, room: usize, rated: Rated, origin: Origin, dice: &mut Dice) -> Result<(), Error> {
        let kept_clear = std::iter::once(self.entrance).chain(self.traps.iter().map(|trap| trap.square));
        let kept_clear: Vec<Rectangle> = kept_clear.map(Rectangle::from).collect();
        let (room, crowd) = (&mut self.rooms[room], Crowd::of(&rated.roster.to_groups()));
        // Monsters keep off the traps, unless that leaves them no space.
        let mut tries = [&kept_clear[..], &kept_clear[..1]].into_iter();
        let placements = tries.find_map(|kept_clear| crowd.place(&self.map, room.bounds, kept_clear, dice));
        let placements =
            placements.ok_or_else(|| Error::Cramped { room: room.id.clone(), monsters: rated.roster.to_string() })?;
        room.stock = Some(Stock { rated, placements, origin });
        Ok(())
    }
}
