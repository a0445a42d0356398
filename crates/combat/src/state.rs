//! Everything about a fight that changes. It holds only numbers, so it is cheap to copy and simple to save.

use serde::{Deserialize, Serialize};

use crate::actors::Actors;
use crate::immunity::Immunity;
use crate::lasting::Lasting;
use crate::task::Task;
use crate::zone::Patch;
use crate::{Actor, CreatureId, CreatureSet, Grade, Pending, Turn};

/// A fight, apart from its [`Arena`](crate::Arena).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    #[serde(flatten)]
    pub(crate) actors: Actors,
    pub(crate) order: Vec<CreatureId>,
    pub(crate) round: u16,
    pub(crate) turn: Turn,
    pub(crate) lasting: Vec<Lasting>,
    #[serde(default)]
    pub(crate) zones: Vec<Patch>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) immunities: Vec<Immunity>,
    /// Work that is under way. The last is done first, so an interruption is simply pushed on top.
    pub(crate) stack: Vec<Task>,
    pub(crate) pending: Pending,
    /// Those who take up space: not dead, gone, away or swallowed.
    pub(crate) present: CreatureSet,
    /// Those who can act: present or swallowed, and not incapacitated.
    pub(crate) able: CreatureSet,
    /// Those who keep their side from being beaten.
    pub(crate) standing: CreatureSet,
    pub(crate) dying: CreatureSet,
    pub(crate) hiding: CreatureSet,
    pub(crate) readying: CreatureSet,
    /// Those who bear a status.
    pub(crate) affected: CreatureSet,
    pub(crate) departed: CreatureSet,
    /// Each side's lowest total of hit points so far, and the last round in which either fell.
    pub(crate) lowest: [u32; 2],
    pub(crate) last_headway: u16,
    /// The last round in which both sides were standing.
    pub(crate) contested: u16,
    pub(crate) loud: bool,
    pub(crate) fleeing: bool,
    #[serde(default)]
    pub(crate) grade: Grade,
    /// The gold from which the heroes pay for costly materials. With `None`, they have what they need.
    #[serde(default)]
    pub(crate) purse: Option<u32>,
    /// Those whose players roll real dice.
    pub(crate) typists: CreatureSet,
    /// The dice so far of a task that is waiting for a typed roll.
    pub(crate) tape: Vec<u8>,
    pub(crate) next_serial: u16,
    pub(crate) last_check: i16,
}

impl State {
    pub const fn pending(&self) -> Pending {
        self.pending
    }

    #[inline]
    pub fn actor(&self, who: CreatureId) -> &Actor {
        &self.actors[who]
    }

    #[inline]
    pub(crate) fn actor_mut(&mut self, who: CreatureId) -> &mut Actor {
        &mut self.actors[who]
    }

    pub const fn round(&self) -> u16 {
        self.round
    }

    /// The same as a clone, in the memory that it already has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        // Every field is named, so that a new one cannot be forgotten.
        macro_rules! copy {
            ($($field:ident),*) => {
                let Self { actors, $($field),* } = other;
                self.actors.copy_from(actors);
                $(self.$field.clone_from($field);)*
            };
        }
        copy! {
            order, round, turn, lasting, zones, immunities, stack, pending, present, able, standing, dying, hiding,
            readying, affected, departed, lowest, last_headway, contested, loud, fleeing, grade, purse, typists, tape, next_serial, last_check
        }
    }
}
