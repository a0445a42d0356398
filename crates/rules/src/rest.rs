//! Short and long rests, and the hours between them.

use std::iter::repeat_n;

use crate::{Ability, Affliction, Creature, Life, MAX_COUNTERS, Modifier, Recovery, Rules, Vitals};

impl Vitals {
    /// The rest of a day, after the eight hours of a long rest.
    pub const WAKING_HOURS: u8 = 16;
    /// Slots above this level come back only with a long rest.
    pub const HIGHEST_RECOVERED_SLOT: u8 = 5;

    /// Lets hours go by. A stable creature regains 1 hit point after `d4` of them; this returns whether it has.
    pub fn pass_hours(&mut self, creature: &Creature, hours: u8, d4: impl FnOnce() -> u8) -> bool {
        self.hours_rested = self.hours_rested.saturating_sub(hours);
        self.soothed = false;
        if hours >= Self::WAKING_HOURS {
            self.afflictions.clear();
        }
        if matches!(self.life, Life::Up | Life::Dead) {
            return false;
        }
        // However the die falls, four hours are enough.
        if self.hours_out == 0 && hours < 4 {
            self.hours_out = d4();
        }
        self.hours_out = self.hours_out.saturating_sub(hours);
        self.hours_out == 0 && self.heal(creature, 1) > 0
    }

    /// The hit dice that it could spend now: none under any affliction.
    pub fn hit_dice_left(&self, creature: &Creature) -> u8 {
        if self.afflictions.is_empty() { creature.hit_dice_count().saturating_sub(self.hit_dice_spent) } else { 0 }
    }

    /// The sides of the hit die that it would spend next. The largest go first.
    pub fn next_hit_die(&self, creature: &Creature) -> Option<u8> {
        let mut dice = creature.hit_dice.terms().iter().flat_map(|term| repeat_n(term.sides, term.count.into()));
        dice.nth(self.hit_dice_spent.into()).filter(|_| self.hit_dice_left(creature) > 0)
    }

    /// Spends one hit die that showed `face`, and returns the hit points regained.
    ///
    /// Returns `None`, and changes nothing, if the creature is dead or has no hit dice left.
    pub fn spend_hit_die(&mut self, creature: &Creature, face: u8, rules: &Rules) -> Option<u16> {
        if self.life == Life::Dead || self.hit_dice_left(creature) == 0 {
            return None;
        }
        self.hit_dice_spent += 1;
        let amount = u16::from(face).saturating_add_signed(creature.modifier(Ability::Constitution).into());
        Some(self.heal(creature, amount.max(rules.least_healing_of_a_hit_die)))
    }

    /// Whether a short rest that began now would do it any good.
    pub const fn can_begin_short_rest(&self, rules: &Rules) -> bool {
        self.hit_points > 0 || !rules.short_rest_needs_a_hit_point
    }

    /// Finishes a short rest. Hit dice are spent apart, since the player chooses again after each.
    pub fn short_rest(&mut self, creature: &Creature) {
        if self.life == Life::Dead || self.afflictions.contains(Affliction::Nightmares) {
            return;
        }
        (self.sapped, self.endured) = (0, 0);
        for modifier in creature.modifiers() {
            if let Modifier::PactMagic { level: level @ 1..=9, count } = *modifier {
                let spent = &mut self.slots_spent[usize::from(level - 1)];
                *spent = spent.saturating_sub(count);
            }
        }
        for (counter, spent) in creature.counters().iter().zip(&mut self.uses_spent) {
            if counter.recovery != Recovery::LongRest {
                *spent = 0;
            }
        }
        if self.life == Life::Up {
            self.use_recoveries(creature);
        }
    }

    /// Finishes a long rest. Returns `false`, and changes nothing, if the creature began it at 0 hit points
    /// or has had one in the last 24 hours.
    pub fn long_rest(&mut self, creature: &Creature, rules: &Rules) -> bool {
        if self.life != Life::Up || self.hours_rested > 0 {
            return false;
        }
        let dice = creature.hit_dice_count();
        let regained = if rules.long_rest_restores_all_hit_dice { dice } else { (dice / 2).max(1) };
        *self = Self {
            exhaustion: self.exhaustion.saturating_sub(1),
            keeps_maximum: self.keeps_maximum && self.exhaustion > 1,
            hours_rested: Self::WAKING_HOURS,
            hit_dice_spent: self.hit_dice_spent.saturating_sub(regained),
            ..Self::fresh(creature)
        };
        self.hit_points = self.maximum(creature);
        true
    }

    /// Rolling initiative gives back what a second breath does.
    pub fn begin_fight(&mut self, creature: &Creature) {
        for (modifier, index, count) in counted_modifiers(creature) {
            let spent = &mut self.uses_spent[index];
            match *modifier {
                Modifier::SecondBreath(uses) if *spent >= count => *spent = count.saturating_sub(uses),
                Modifier::ToppedUp(uses) => *spent = count.saturating_sub(uses).min(*spent),
                _ => {}
            }
        }
    }

    /// A use of slot recovery is kept for a later rest if there is nothing to recover.
    fn use_recoveries(&mut self, creature: &Creature) {
        for (modifier, index, count) in counted_modifiers(creature) {
            match *modifier {
                Modifier::SlotRecovery(levels) if self.uses_spent[index] < count => {
                    self.uses_spent[index] += u8::from(self.recover_slots(levels));
                }
                Modifier::Refreshed(uses) => self.uses_spent[index] = self.uses_spent[index].saturating_sub(uses),
                _ => {}
            }
        }
    }

    /// Restores slots, the highest first, up to a sum of levels. Returns whether any came back.
    fn recover_slots(&mut self, levels: u8) -> bool {
        let mut left = levels;
        for level in (1..=Self::HIGHEST_RECOVERED_SLOT).rev() {
            let spent = &mut self.slots_spent[usize::from(level - 1)];
            let recovered = (left / level).min(*spent);
            *spent -= recovered;
            left -= recovered * level;
        }
        left < levels
    }
}

/// Each modifier of a trait that has uses, with the place of its counter and the count.
fn counted_modifiers(creature: &Creature) -> impl Iterator<Item = (&Modifier, usize, u8)> {
    let counted = creature.traits.iter().filter_map(|own| {
        let name = own.uses.as_ref()?.shared.as_ref().unwrap_or(&own.name);
        let counters = creature.counters();
        let index = counters.iter().take(MAX_COUNTERS).position(|counter| counter.name == name)?;
        Some((own, index, counters[index].count))
    });
    counted.flat_map(|(own, index, count)| own.modifiers.iter().map(move |modifier| (modifier, index, count)))
}
