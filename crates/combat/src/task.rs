//! Work that is under way in a fight, in pieces that a reaction or a save can come between.

use enumset::EnumSet;
use rules::{Circumstance, Impact, Later};
use serde::{Deserialize, Serialize};

use crate::{ActionId, Aim, Choice, CreatureId, CreatureSet, D20, Errand, Moment, Path, Prompt, Rectangle, Square};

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
    /// Taken off its damage by a reaction.
    #[serde(default)]
    pub softened: u16,
    /// Its damage has already joined the hit that it rides on.
    #[serde(default)]
    pub joined: bool,
    /// The die that the latest impact with a chance rolled, and its face.
    #[serde(default)]
    pub chance: Option<(u8, u8)>,
    /// The moment that it has waited for, and the status that it goes with.
    #[serde(default)]
    pub later: Option<(Later, u16)>,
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
            softened: 0,
            joined: false,
            chance: None,
            later: None,
        }
    }

    #[inline]
    pub fn answering(self, prompt: Option<Prompt>) -> Self {
        let (opportunity, readied) =
            (matches!(prompt, Some(Prompt::Opportunity(_))), matches!(prompt, Some(Prompt::Readied(_))));
        Self { opportunity, readied, ..self }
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
    /// Who moves, when it is part of an action and so takes none of the turn's movement.
    #[serde(default)]
    pub unbidden: Option<CreatureId>,
    /// It provokes nothing.
    #[serde(default)]
    pub slips: bool,
}

impl Walk {
    pub const fn new(path: Path, start: Square, crawling: bool) -> Self {
        let offered = CreatureSet::EMPTY;
        Self { path, taken: 0, reached: start, offered, last_free: start, crawling, unbidden: None, slips: false }
    }
}

/// An action that has been paid for, and has yet to take effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Deed {
    pub who: CreatureId,
    pub action: ActionId,
    pub aim: Aim,
    pub prompt: Option<Prompt>,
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
    /// Something happens to a creature, or by it, once what is above this is done.
    Happen(CreatureId, Moment),
    /// A spell that a foe can still counter.
    Cast(Deed),
    /// An action takes effect, after the move that it begins with.
    Resolve(Deed),
    /// The move that an action ends with.
    FollowThrough(Deed),
    /// A confused creature finds out what it does with its turn.
    Stagger(CreatureId),
    /// A creature that has been hurt from within tries to keep down what it has swallowed.
    Retch {
        who: CreatureId,
        dc: u8,
    },
    /// Statuses that last until the end of this turn run out.
    CloseTurn,
    /// A zone touches a creature.
    Touch(Strike),
    Walk(Walk),
    /// Singles out the target, so that those nearby can step in.
    Declare(Strike),
    RollAttack(Strike),
    /// Settles hit or miss, after the target has had its chance to react.
    Land(Strike, D20),
    Impact(Strike, u8),
}

impl Task {
    /// The action that it is part of, and whose that is.
    #[inline]
    pub const fn action(&self) -> Option<(CreatureId, ActionId)> {
        match *self {
            Self::Act { who, choice: Choice::Use { action, .. }, .. }
            | Self::Cast(Deed { who, action, .. })
            | Self::Resolve(Deed { who, action, .. })
            | Self::FollowThrough(Deed { who, action, .. }) => Some((who, action)),
            Self::Touch(Strike { user, action, .. })
            | Self::Declare(Strike { user, action, .. })
            | Self::RollAttack(Strike { user, action, .. })
            | Self::Land(Strike { user, action, .. }, _)
            | Self::Impact(Strike { user, action, .. }, _) => Some((user, action)),
            _ => None,
        }
    }
}
