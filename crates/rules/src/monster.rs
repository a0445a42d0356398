use serde::{Deserialize, Serialize};

use crate::{Challenge, Creature, CreatureError, Spellbook};

/// A checked creature that has learned its spells, with the figures that the balancer needs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Monster {
    pub cr: Challenge,
    pub xp: u32,
    /// The mean of its best three rounds, if everything lands.
    pub dpr: f64,
    pub primary_attack_bonus: i8,
    pub creature: Creature,
}

impl Monster {
    pub fn new(mut creature: Creature, spellbook: &Spellbook) -> Result<Self, CreatureError> {
        spellbook.teach(&mut creature);
        creature.validate()?;
        let cr = creature.challenge.unwrap_or_default();
        Ok(Self { cr, xp: cr.xp(), dpr: 0.0, primary_attack_bonus: 0, creature })
    }

    pub fn name(&self) -> &str {
        &self.creature.name
    }
}
