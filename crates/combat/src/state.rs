//! Everything about a fight that changes. It holds only numbers, so it is cheap to copy and simple to save.

use arrayvec::ArrayVec;
use enumset::{EnumSet, EnumSetType};
use rules::{Circumstance, Condition, Creature, Feet, Impact, Vitals};
use serde::{Deserialize, Serialize};

use crate::{ActionId, Choice, CreatureId, CreatureSet, D20, Errand, Path, Pending, Prompt, Rectangle, Square, Tactic};

/// A fight, apart from its [`Arena`](crate::Arena).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(crate) actors: Vec<Actor>,
    pub(crate) order: Vec<CreatureId>,
    pub(crate) round: u16,
    pub(crate) turn: Turn,
    pub(crate) lasting: Vec<Lasting>,
    /// Work that is under way. The last is done first, so an interruption is simply pushed on top.
    pub(crate) stack: Vec<Task>,
    pub(crate) pending: Pending,
    /// Those who take up space: neither dead nor gone.
    pub(crate) present: CreatureSet,
    /// Those who are present and not incapacitated.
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

    pub fn actor(&self, who: CreatureId) -> &Actor {
        &self.actors[who.index()]
    }

    pub const fn round(&self) -> u16 {
        self.round
    }
}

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
    ReactionSpent,
    RegenerationStopped,
    /// Its melee attacks knock out instead of killing.
    Merciful,
    /// It has dropped to 0 hit points in this fight.
    Dropped,
}

/// One creature in a fight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
    /// Those whose once-only effects it has shaken off.
    pub(crate) inured_to: CreatureSet,
    pub(crate) readied: Option<Readied>,
    pub(crate) legendary_spent: u8,
    pub(crate) slot_levels_cast: u8,
    /// The foe that the monsters' procedure has it pursue, and where it last saw one.
    pub(crate) quarry: Option<CreatureId>,
    pub(crate) last_seen: Option<Square>,
}

impl Actor {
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

/// What the creature whose turn it is has done so far.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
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
    pub(crate) light_attack: bool,
    pub(crate) bonus_spell: bool,
    /// It has cast a spell other than a cantrip that takes an action.
    pub(crate) greater_spell: bool,
    /// Once-per-turn modifiers that have been used, by owner and place among its modifiers.
    pub(crate) spent_once: ArrayVec<(CreatureId, u8), 8>,
    /// Those whose auras have already touched it.
    pub(crate) auras_felt: CreatureSet,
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

/// A status on a creature. What it does is in its source's sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lasting {
    pub serial: u16,
    pub bearer: CreatureId,
    pub source: CreatureId,
    pub origin: Origin,
    pub expiry: Option<Expiry>,
    pub concentration: bool,
    /// Another status of the same name is in force, and the two do not add up.
    pub muted: bool,
    /// Where something conjured stays.
    pub anchor: Square,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    Impact {
        action: ActionId,
        index: u8,
    },
    Sustained(ActionId),
    /// The grapple that anyone can attempt.
    Grapple,
}

impl Origin {
    pub const fn action(self) -> Option<ActionId> {
        match self {
            Self::Impact { action, .. } | Self::Sustained(action) => Some(action),
            Self::Grapple => None,
        }
    }
}

/// A status ends when `whose` turn has reached `phase` this many more times.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Expiry {
    pub whose: CreatureId,
    pub phase: Phase,
    pub remaining: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    Start,
    End,
}

/// One action on its way to one target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Strike {
    pub user: CreatureId,
    pub action: ActionId,
    pub target: CreatureId,
    /// Where an area spreads from.
    pub origin: Option<Rectangle>,
    pub circumstances: EnumSet<Circumstance>,
    /// An earlier part of the same volley has gone before it.
    pub follows: bool,
    pub opportunity: bool,
    pub readied: bool,
    pub critical: bool,
    pub halved: bool,
    /// An action whose damage joins the hit.
    pub rider: Option<ActionId>,
    /// The first impact's damage, when it is rolled once for every target.
    pub shared: Option<[u16; Impact::MAX_DAMAGE]>,
    /// What the previous impact dealt.
    pub dealt: u16,
    /// The damage past 0 hit points so far, once the target is down.
    pub overkill: Option<u16>,
}

impl Strike {
    pub fn new(user: CreatureId, action: ActionId, target: CreatureId) -> Self {
        Self {
            user,
            action,
            target,
            origin: None,
            circumstances: EnumSet::empty(),
            follows: false,
            opportunity: false,
            readied: false,
            critical: false,
            halved: false,
            rider: None,
            shared: None,
            dealt: 0,
            overkill: None,
        }
    }
}

/// A move in progress.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Walk {
    pub path: Path,
    pub taken: u8,
    /// Where the steps so far have led. If the mover has been pushed from there, the move is over.
    pub reached: Square,
    /// Those already offered an opportunity attack for the next step.
    pub offered: CreatureSet,
    /// Where the mover ends up if it is stopped in someone else's space.
    pub last_free: Square,
    pub crawling: bool,
}

/// A piece of work small enough that nothing interrupts it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Task {
    Errand(CreatureId, Errand),
    Sneak(CreatureId),
    SpringSurprise(CreatureSet),
    /// One roll for a hero, or for a group of identical monsters.
    RollInitiative(CreatureSet),
    /// Gives these their places in the order of turns.
    TakePlaces(CreatureSet),
    NextTurn,
    EndTurn,
    DeathSave(CreatureId),
    RepeatSave {
        serial: u16,
    },
    KeepConcentration {
        who: CreatureId,
        dc: u16,
    },
    Offer {
        who: CreatureId,
        prompt: Prompt,
    },
    /// Carries out a choice, which answers `prompt` unless it is made on the creature's turn.
    Act {
        who: CreatureId,
        choice: Choice,
        prompt: Option<Prompt>,
    },
    Walk(Walk),
    /// Singles out the target, so that those nearby can step in.
    Declare(Strike),
    RollAttack(Strike),
    /// Settles hit or miss, after the target has had its chance to react.
    Land(Strike, D20),
    Impact(Strike, u8),
}
