//! What a creature carries from one fight to the next.

use enumset::EnumSet;
use serde::{Deserialize, Serialize};

use crate::{Affliction, Creature, Exhaustion, Rules, is_default};

/// The most limited-use abilities that one creature may have.
pub const MAX_COUNTERS: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Life {
    /// It has at least 1 hit point.
    Up,
    Dying {
        successes: u8,
        failures: u8,
    },
    /// Unconscious but not dying: at 0 hit points, or knocked out with 1.
    Stable,
    /// At 0 hit points, but it gets up again unless its regeneration is stopped.
    Regenerating,
    Dead,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vitals {
    pub life: Life,
    pub hit_points: u16,
    pub temporary_hit_points: u16,
    /// Taken off the hit point maximum until a long rest.
    pub drained: u16,
    /// Added to it for as long.
    #[serde(default)]
    pub bolstered: u16,
    /// Taken off Strength until a rest.
    #[serde(default)]
    pub sapped: u8,
    /// How often since its last rest it has tried to stay up by a save that gets harder each time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub endured: u8,
    #[serde(default, skip_serializing_if = "EnumSet::is_empty")]
    pub afflictions: EnumSet<Affliction>,
    pub exhaustion: u8,
    /// Its exhaustion came by rules that leave the hit point maximum alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keeps_maximum: bool,
    /// The hours until a stable creature comes round, once they have been rolled.
    #[serde(default)]
    pub hours_out: u8,
    /// The hours until another long rest can begin to do it any good.
    #[serde(default)]
    pub hours_rested: u8,
    pub hit_dice_spent: u8,
    /// It has had the good of a Song of Rest in this rest.
    #[serde(default)]
    pub soothed: bool,
    /// By slot level, from the 1st.
    pub slots_spent: [u8; 9],
    /// In the order of [`Creature::counters`].
    pub uses_spent: [u8; MAX_COUNTERS],
}

impl Vitals {
    pub fn fresh(creature: &Creature) -> Self {
        Self {
            life: Life::Up,
            hit_points: creature.hit_points,
            temporary_hit_points: 0,
            drained: 0,
            bolstered: 0,
            sapped: 0,
            endured: 0,
            afflictions: EnumSet::empty(),
            exhaustion: 0,
            keeps_maximum: false,
            hours_out: 0,
            hours_rested: 0,
            hit_dice_spent: 0,
            soothed: false,
            slots_spent: [0; 9],
            uses_spent: [0; MAX_COUNTERS],
        }
    }

    /// The same vitals for a creature whose abilities have changed. Spent uses follow their counters by name.
    pub fn carried_over(mut self, from: &Creature, to: &Creature) -> Self {
        let (old, spent) = (from.counters(), std::mem::take(&mut self.uses_spent));
        for (counter, now) in to.counters().iter().zip(&mut self.uses_spent) {
            *now = old.iter().zip(spent).find(|(own, _)| own.name == counter.name).map_or(0, |(_, spent)| spent);
        }
        Self { hit_points: self.hit_points.min(self.maximum(to)), ..self }
    }

    /// Adds a level of exhaustion.
    pub fn exhaust(&mut self, rules: &Rules) {
        self.exhaustion += 1;
        self.keeps_maximum = rules.exhaustion == Exhaustion::Penalties;
    }

    /// The hit point maximum after drains, which the fourth stage of exhaustion halves.
    #[inline]
    pub fn maximum(&self, creature: &Creature) -> u16 {
        let maximum = creature.hit_points.saturating_add(self.bolstered).saturating_sub(self.drained);
        if self.exhaustion >= 4 && !self.keeps_maximum { maximum / 2 } else { maximum }
    }

    pub fn slots_left(&self, creature: &Creature, level: u8) -> u8 {
        match creature.slots(level) {
            0 => 0,
            slots => slots.saturating_sub(self.slots_spent[usize::from(level - 1)]),
        }
    }

    /// Restores hit points up to the maximum, waking the fallen but not the dead. Returns how many were regained.
    pub fn heal(&mut self, creature: &Creature, amount: u16) -> u16 {
        if self.life == Life::Dead || self.afflictions.contains(Affliction::Rot) {
            return 0;
        }
        let regained = amount.min(self.maximum(creature).saturating_sub(self.hit_points));
        self.hit_points += regained;
        if regained > 0 {
            (self.life, self.hours_out) = (Life::Up, 0);
        }
        regained
    }
}
