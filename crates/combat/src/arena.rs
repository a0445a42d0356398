//! Everything about a fight that does not change as it is played. Fights borrow it.

use std::sync::Arc;

use rules::Trigger;
use serde::{Deserialize, Serialize};

use crate::{Battlefield, CreatureId, CreatureSet, MAX_CREATURES, Sheet, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Party,
    Monsters,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Party, Self::Monsters];

    pub const fn other(self) -> Self {
        match self {
            Self::Party => Self::Monsters,
            Self::Monsters => Self::Party,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Combatant {
    /// Its own name in this fight, such as "Skeleton 2".
    pub name: String,
    pub side: Side,
    pub sheet: Arc<Sheet>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a fight holds at most {MAX_CREATURES} creatures\n  fix: use fewer monsters")]
pub struct TooManyCreatures;

#[derive(Debug, Clone)]
pub struct Arena {
    pub field: Battlefield,
    pub sunlit: bool,
    /// Where the party can leave the fight, and be safe.
    pub exit: Option<Square>,
    combatants: Vec<Combatant>,
    sides: [CreatureSet; 2],
    /// The side of each creature's space, kept at hand because every distance needs it.
    pub(crate) widths: [u8; MAX_CREATURES],
    /// Those with an action that answers something done to or by themselves.
    pub(crate) reactive: CreatureSet,
    /// Those with an action that answers something done near them.
    pub(crate) watchful: CreatureSet,
    pub(crate) legendary: CreatureSet,
}

impl Arena {
    pub fn new(field: Battlefield) -> Self {
        let nobody = CreatureSet::EMPTY;
        let (combatants, sides) = (Vec::new(), [nobody; 2]);
        Self {
            field,
            sunlit: false,
            exit: None,
            combatants,
            sides,
            widths: [1; MAX_CREATURES],
            reactive: nobody,
            watchful: nobody,
            legendary: nobody,
        }
    }

    /// Adds a creature. Heroes are numbered in the order that they are added.
    pub fn add(&mut self, combatant: Combatant) -> Result<CreatureId, TooManyCreatures> {
        if self.combatants.len() == MAX_CREATURES {
            return Err(TooManyCreatures);
        }
        let who = CreatureId(self.combatants.len() as u8);
        self.sides[combatant.side as usize].insert(who);
        self.widths[who.index()] = combatant.sheet.creature.size.squares();
        self.legendary.set(who, combatant.sheet.creature.legendary_actions > 0);
        for trigger in combatant.sheet.powers().iter().filter_map(|power| power.action.trigger) {
            match trigger {
                Trigger::AllyAttackedWithin(_)
                | Trigger::FoeStartsTurnWithin(_)
                | Trigger::FoeEntersOrStartsWithin(_) => {
                    self.watchful.insert(who);
                }
                _ => self.reactive.insert(who),
            }
        }
        self.combatants.push(combatant);
        Ok(who)
    }

    /// Adds some monsters of one kind, numbered on from any that are already here.
    pub fn add_group(&mut self, side: Side, sheet: &Arc<Sheet>, count: u8) -> Result<(), TooManyCreatures> {
        let kind = &sheet.creature.name;
        let before = self.combatants.iter().filter(|other| other.sheet.creature.name == *kind).count();
        for number in before + 1..=before + usize::from(count) {
            let name = if (before, count) == (0, 1) { kind.clone() } else { format!("{kind} {number}") };
            self.add(Combatant { name, side, sheet: Arc::clone(sheet) })?;
        }
        Ok(())
    }

    pub fn combatants(&self) -> &[Combatant] {
        &self.combatants
    }

    #[inline]
    pub fn combatant(&self, who: CreatureId) -> &Combatant {
        &self.combatants[who.index()]
    }

    #[inline]
    pub fn side(&self, side: Side) -> CreatureSet {
        self.sides[side as usize]
    }

    #[inline]
    pub fn side_of(&self, who: CreatureId) -> Side {
        if self.side(Side::Party).contains(who) { Side::Party } else { Side::Monsters }
    }
}
