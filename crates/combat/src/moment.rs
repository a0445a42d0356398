//! What happens in a fight that an action can be set off by.

use enumset::EnumSet;
use rules::{DamageType, Trigger};
use serde::{Deserialize, Serialize};

use crate::{ActionId, CreatureId};

/// Something that an action's [`Trigger`] may answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[serde(rename_all = "snake_case")]
#[strum_discriminants(name(MomentKind), derive(enumset::EnumSetType), enumset(no_super_impls))]
pub enum Moment {
    /// An attack would hit. It misses after all if Armor Class rises by more than `margin`, which a sure hit lacks.
    AboutToBeHit {
        action: ActionId,
        melee: bool,
        margin: Option<u8>,
    },
    MissileAimed {
        action: ActionId,
    },
    Hits {
        critical: bool,
    },
    Struck,
    AllyAttacked {
        attacker: CreatureId,
    },
    FoeStartsTurn,
    FoeEnters,
    TurnStarts,
    Dies,
    /// An attack would hit the other creature, who is on its side.
    AllyAboutToBeHit {
        attacker: CreatureId,
        action: ActionId,
        margin: Option<u8>,
    },
    Hurt,
    Subjected(EnumSet<DamageType>),
    FoeCasts {
        action: ActionId,
    },
    Fells,
    Dispelled,
    FightStarts,
    /// A melee attack with this action has missed.
    Missed {
        action: ActionId,
    },
    FoeEndsTurn,
    TurnEnds,
    /// A foe and an emanation have met.
    FoeMeets,
    /// A hit with a mastered weapon allows this action.
    Mastered {
        action: ActionId,
    },
    Bloodied,
}

impl MomentKind {
    pub(crate) const COUNT: usize = EnumSet::<Self>::variant_count() as usize;

    /// The moments that a trigger can answer.
    pub(crate) fn answered_by(trigger: Trigger) -> EnumSet<Self> {
        match trigger {
            Trigger::Hit => Self::AboutToBeHit | Self::MissileAimed,
            Trigger::HitInMelee => Self::AboutToBeHit.into(),
            Trigger::Hits | Trigger::Lands | Trigger::LandsWithin(_) => Self::Hits.into(),
            Trigger::AllyHitWithin(_) => Self::AllyAboutToBeHit.into(),
            Trigger::HurtWithin(_) => Self::Hurt.into(),
            Trigger::SubjectedTo(_) => Self::Subjected.into(),
            Trigger::FoeCastsWithin(_) => Self::FoeCasts.into(),
            Trigger::Fells => Self::Fells.into(),
            Trigger::Dispelled => Self::Dispelled.into(),
            Trigger::FightStarts => Self::FightStarts.into(),
            Trigger::FoeEndsTurnWithin(_) => Self::FoeEndsTurn.into(),
            Trigger::TurnEnds => Self::TurnEnds.into(),
            Trigger::StruckWithin(_) => Self::Struck.into(),
            Trigger::AllyAttackedWithin(_) => Self::AllyAttacked.into(),
            Trigger::FoeStartsTurnWithin(_) => Self::FoeStartsTurn.into(),
            Trigger::FoeEntersOrStartsWithin(_) => Self::FoeStartsTurn | Self::FoeEnters,
            Trigger::FoeMeetsWithin(_) => Self::FoeMeets.into(),
            Trigger::TurnStarts => Self::TurnStarts.into(),
            Trigger::MissedInMelee => Self::Missed.into(),
            Trigger::Bloodied => Self::Bloodied.into(),
            Trigger::Maimed { .. } => Self::FoeEndsTurn | Self::TurnEnds,
            Trigger::Dies => Self::Dies.into(),
        }
    }
}
