//! What the creature whose turn it is has done so far.

use arrayvec::ArrayVec;
use enumset::EnumSet;
use rules::{Circumstance, Creature, Feet, is_default};
use serde::{Deserialize, Serialize};

use crate::{ActionId, Choice, CreatureId, CreatureSet, Square, Tactic};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    pub who: CreatureId,
    pub actions: u8,
    pub bonus_action: bool,
    /// Only what happens at the end of a turn is left.
    pub(crate) ended: bool,
    pub(crate) start: Square,
    pub(crate) moved: Feet,
    pub(crate) dashes: u8,
    pub(crate) disengaged: bool,
    /// The parts of the Attack or Multiattack action under way. `None` is a grapple or a shove.
    pub(crate) begun: ArrayVec<Option<ActionId>, { Creature::MAX_PICKS }>,
    pub(crate) took_action: bool,
    pub(crate) took_attack_action: bool,
    #[serde(default)]
    pub(crate) surged: bool,
    /// Those that it has made an attack roll against.
    pub(crate) attacked: CreatureSet,
    /// It has dropped someone with a melee attack.
    pub(crate) felled: bool,
    /// The latest attack roll of the turn, whoever made it.
    pub(crate) latest: Option<Swing>,
    /// The damage dealt this turn to those who lose a head by it, or what they have swallowed.
    pub(crate) tallies: ArrayVec<(CreatureId, u16), 4>,
    /// How many things anyone has done, so that those which cost nothing or set each other off come to an end.
    pub(crate) deeds: u8,
    pub(crate) light_attack: bool,
    /// It has made its off-hand attack as part of the Attack action.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) nicked: bool,
    /// Those who have made the second attack of Cleave.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) cleaved: CreatureSet,
    /// How many of its actions cannot be the Magic action.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) mundane_actions: u8,
    /// It has spent a slot on a spell.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) spent_slot: bool,
    pub(crate) bonus_spell: bool,
    /// It has cast a spell other than a cantrip that takes an action.
    pub(crate) greater_spell: bool,
    /// Once-per-turn modifiers that have been used, by owner and place among its modifiers.
    pub(crate) spent_once: ArrayVec<(CreatureId, u8), 8>,
    /// Those whose auras have already touched it.
    pub(crate) auras_felt: CreatureSet,
    /// Those whom each creature's emanation has touched.
    #[serde(skip_serializing_if = "ArrayVec::is_empty")]
    pub(crate) swept: ArrayVec<(CreatureId, CreatureSet), 4>,
    /// It has used something that costs nothing at all, which a tactician does only once.
    pub(crate) used_free: bool,
    /// The last rule of the procedure that the log has named.
    pub(crate) explained: Option<Tactic>,
    /// What the autopilot means to do once it has got to this square.
    pub(crate) plan: Option<(Square, Choice)>,
}

impl Turn {
    /// Whether it is this creature's turn, and has not yet ended.
    pub(crate) fn is_of(&self, who: CreatureId) -> bool {
        self.who == who && !self.ended
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Swing {
    pub user: CreatureId,
    pub target: CreatureId,
    pub circumstances: EnumSet<Circumstance>,
    pub hit: bool,
}
