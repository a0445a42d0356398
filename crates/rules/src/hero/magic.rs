//! A hero's spellcasting.

use super::HeroError;
use super::sheet::Sheet;
use crate::{Creature, Modifier, Spellbook, Spellcasting};

/// How many spells a hero may have ready. Only those that the engine plays are counted.
#[derive(Clone, Copy)]
struct Limits {
    cantrips: usize,
    prepared: usize,
}

impl Sheet<'_> {
    pub(super) fn prepare_spells(&self, creature: &mut Creature, armored: bool) -> Result<(), HeroError> {
        let Some(ability) = self.class.spellcasting else {
            let lists_spells = self.spec.spells.as_ref().is_some_and(|spells| !spells.is_empty());
            return if lists_spells { Err(self.lacks("spells", "spells")) } else { Ok(()) };
        };
        let modifier = creature.modifier(ability);
        let limits = Limits {
            cantrips: self.levels.iter().map(|level| level.cantrips).sum(),
            prepared: self.spec.level.saturating_add_signed(modifier).max(1).into(),
        };
        let mut spells = match &self.spec.spells {
            Some(chosen) => self.chosen_spells(chosen, limits)?,
            None => self.ready_made_spells(limits),
        };
        spells.extend(self.always_prepared());
        if armored {
            let useless = spells.extract_if(.., |name| is_armor(name));
            creature.no_effect_in_play.extend(useless.map(str::to_owned));
        }
        spells.sort_by_key(|&name| (level_of(name), name));

        let attack_bonus = modifier + self.proficiency();
        creature.spellcasting = Some(Spellcasting {
            ability,
            level: self.spec.level,
            dc: 8_u8.saturating_add_signed(attack_bonus),
            attack_bonus,
            slots: self.current_level().slots.clone(),
            spells: spells.into_iter().map(str::to_owned).collect(),
            innate: Vec::new(),
            legendary: None,
        });
        Spellbook::built_in().teach(creature);
        Ok(())
    }

    fn always_prepared(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.levels.iter().flat_map(|level| &level.always_prepared).map(String::as_str)
    }

    /// A hero with too little room gives up the least wanted spells of the earliest levels.
    fn ready_made_spells(&self, limits: Limits) -> Vec<&'static str> {
        let wanted = self.levels.iter().rev().flat_map(|level| &level.ready_made.spells).map(String::as_str);
        let (mut spells, cantrips): (Vec<_>, Vec<_>) = wanted.partition(|name| takes_a_slot(name));
        spells.truncate(limits.prepared);
        spells.extend(cantrips);
        spells
    }

    fn chosen_spells(&self, chosen: &[String], limits: Limits) -> Result<Vec<&'static str>, HeroError> {
        let book = Spellbook::built_in();
        let mut spells = Vec::new();
        for typed in chosen {
            let name = book.proper_name(typed)?;
            if spells.contains(&name) || self.always_prepared().any(|granted| granted == name) {
                continue;
            }
            if !book.is_on_list(&self.class.name, name) {
                return Err(HeroError::SpellOffList { spell: name.to_owned(), class: self.class.name.clone() });
            }
            if let Some(level) = level_of(name).filter(|&level| usize::from(level) > self.current_level().slots.len()) {
                return Err(HeroError::SpellTooHigh { spell: name.to_owned(), level });
            }
            spells.push(name);
        }
        let cantrips = spells.iter().filter(|name| level_of(name) == Some(0)).count();
        let prepared = spells.iter().filter(|name| takes_a_slot(name)).count();
        for (what, found, most) in
            [("playable cantrips", cantrips, limits.cantrips), ("playable prepared spells", prepared, limits.prepared)]
        {
            if found > most {
                return Err(HeroError::TooMany { what, field: "spells", found, most });
            }
        }
        Ok(spells)
    }
}

/// The level of a spell that the engine plays.
fn level_of(name: &str) -> Option<u8> {
    Some(Spellbook::built_in().playable(name)?.spell.as_ref()?.level)
}

fn takes_a_slot(name: &str) -> bool {
    level_of(name).is_some_and(|level| level > 0)
}

/// Whether the spell stands in for armor, and so does nothing for someone who wears any.
fn is_armor(name: &str) -> bool {
    let status = Spellbook::built_in().playable(name).and_then(|spell| spell.sustains.as_ref());
    status.is_some_and(|status| status.modifiers.iter().any(|modifier| matches!(modifier, Modifier::BaseArmorClass(_))))
}
