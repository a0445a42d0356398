//! What changes about one creature in a fight.

use enumset::{EnumSet, EnumSetType};
use rules::{Condition, Feet, Vitals, is_default};
use serde::{Deserialize, Serialize};

use crate::{ActionId, CreatureId, CreatureSet, Square};

#[derive(Debug, EnumSetType)]
#[enumset(serialize_repr = "list")]
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Flag {
    Prone,
    Dodging,
    Helping,
    /// It cannot be surprised.
    Alert,
    /// Its first turn has not yet ended.
    Surprised,
    BeganSurprised,
    /// It had hidden from every foe as the fight began.
    BeganHidden,
    ReactionSpent,
    RegenerationStopped,
    /// Its melee attacks knock out instead of killing.
    Merciful,
    /// It has dropped to 0 hit points in this fight.
    Dropped,
    /// It has attacked or taken damage since its last turn ended.
    Stirred,
    HasHadTurn,
    /// It has taken fire damage since its last turn ended, so no head grows back.
    Cauterized,
    /// Something has been raised from its corpse.
    Raised,
}

/// One creature in a fight.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Actor {
    pub vitals: Vitals,
    /// The northwest square of its space.
    pub square: Square,
    /// This, `armor_class` and `speed` are worked out afresh whenever its statuses change.
    pub conditions: EnumSet<Condition>,
    pub armor_class: u8,
    pub speed: Feet,
    pub initiative: i16,
    /// Hit points lost in this fight, without overkill and before any healing.
    pub damage_taken: u16,
    pub(crate) flags: EnumSet<Flag>,
    pub(crate) stealth: i16,
    pub(crate) hidden_from: CreatureSet,
    /// Those whose Help gives their allies' next attack on it advantage.
    pub(crate) distracted_by: CreatureSet,
    pub(crate) readied: Option<Readied>,
    pub(crate) legendary_spent: u8,
    pub(crate) slot_levels_cast: u8,
    /// The foe that the monsters' procedure has it pursue, and where it last saw one.
    pub(crate) quarry: Option<CreatureId>,
    pub(crate) last_seen: Option<Square>,
    /// A bit for each ability that the procedure has had it use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) used: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) calling: Option<Calling>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) form: Option<Form>,
    /// How many sizes it has lost by splitting.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) shrunk: u8,
    /// The images that it has lost, of those that a trait gives it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) images_lost: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) heads: Heads,
}

/// A sheet that a fight's arena holds: a combatant's companion or, with none, the combatant's own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Body {
    pub owner: CreatureId,
    pub companion: Option<u8>,
}

/// How a creature that did not begin the fight came into it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Calling {
    pub body: Body,
    /// The status that keeps it here.
    pub bond: Option<u16>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Form {
    pub body: Body,
    /// `None` if it lives on its bearer's own.
    pub hit_points: Option<u16>,
    /// The status that gives it.
    pub serial: u16,
}

/// What has become of a many-headed creature's heads.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Heads {
    pub gained: i8,
    /// Those lost since its last turn ended.
    pub severed: u8,
    /// The opportunity attacks that it has made since its turn began.
    pub snapped: u8,
}

impl Actor {
    pub(crate) fn new(vitals: Vitals, square: Square) -> Self {
        Self {
            vitals,
            square,
            conditions: EnumSet::empty(),
            armor_class: 0,
            speed: 0,
            initiative: 0,
            damage_taken: 0,
            flags: EnumSet::empty(),
            stealth: 0,
            hidden_from: CreatureSet::EMPTY,
            distracted_by: CreatureSet::EMPTY,
            readied: None,
            legendary_spent: 0,
            slot_levels_cast: 0,
            quarry: None,
            last_seen: None,
            used: 0,
            calling: None,
            form: None,
            shrunk: 0,
            images_lost: 0,
            heads: Heads::default(),
        }
    }

    pub fn has_dropped(&self) -> bool {
        self.flags.contains(Flag::Dropped)
    }

    pub fn began_surprised(&self) -> bool {
        self.flags.contains(Flag::BeganSurprised)
    }

    pub fn is_hidden_from(&self, watcher: CreatureId) -> bool {
        self.hidden_from.contains(watcher)
    }

    pub const fn quarry(&self) -> Option<CreatureId> {
        self.quarry
    }
}

/// What a creature holds for the first foe that it sees within range.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Readied {
    /// Any one attack.
    Attack,
    /// A spell or another action, whose slot or use is already spent.
    Action(ActionId),
}
