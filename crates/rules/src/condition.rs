use enumset::{EnumSet, enum_set};

use crate::vocabulary;

vocabulary! {
    Condition as "condition" {
        Blinded = "blinded",
        Charmed = "charmed",
        Deafened = "deafened",
        Exhaustion = "exhaustion",
        Frightened = "frightened",
        Grappled = "grappled",
        Incapacitated = "incapacitated",
        Invisible = "invisible",
        Paralyzed = "paralyzed",
        Petrified = "petrified",
        Poisoned = "poisoned",
        Prone = "prone",
        Restrained = "restrained",
        Stunned = "stunned",
        Unconscious = "unconscious",
    }
}

impl Condition {
    /// These incapacitate, fail Strength and Dexterity saves, and give attackers advantage.
    pub const HELPLESS: EnumSet<Self> =
        enum_set!(Self::Paralyzed | Self::Petrified | Self::Stunned | Self::Unconscious);
    /// These leave a creature no speed.
    pub const IMMOBILE: EnumSet<Self> = enum_set!(Self::HELPLESS | Self::Grappled | Self::Restrained);
    /// These make any hit from within 5 feet a critical hit.
    pub const DEFENCELESS: EnumSet<Self> = enum_set!(Self::Paralyzed | Self::Unconscious);

    /// Adds the conditions that others bring with them.
    pub fn with_implied(mut conditions: EnumSet<Self>) -> EnumSet<Self> {
        if !conditions.is_disjoint(Self::HELPLESS) {
            conditions |= Self::Incapacitated;
        }
        if conditions.contains(Self::Unconscious) {
            conditions |= Self::Prone;
        }
        conditions
    }
}
