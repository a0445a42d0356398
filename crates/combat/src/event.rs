//! What happened, with the dice and the rule behind it. Events name creatures and actions, so a log stands alone.

use enumset::EnumSet;
use rules::{Condition, DamageType, DiceExpression, Feet, Maneuver, Mastery, Pick, is_default, vocabulary};
use serde::{Deserialize, Serialize};

use crate::{Cover, Outcome, Purpose, Reason, Square};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Surprised {
        creature: String,
        passive_perception: i16,
        /// It only has disadvantage on initiative.
        #[serde(default, skip_serializing_if = "is_default")]
        keeps_turn: bool,
    },
    Initiative {
        creatures: Vec<String>,
        roll: Roll,
    },
    RoundStarted {
        round: u16,
    },
    TurnStarted {
        creature: String,
        by_monster: bool,
        hit_points: u16,
        maximum: u16,
    },
    TurnLost {
        creature: String,
        surprised: bool,
        conditions: EnumSet<Condition>,
    },
    /// `d10` is rolled when some heroes are engaged and some are not; a `pack` hunter piles on at 3, others at 8.
    TargetChosen {
        monster: String,
        target: String,
        pack: bool,
        d10: Option<u8>,
        piled_on: bool,
        pick: Pick,
        among: u8,
    },
    /// A monster changes its target without a roll.
    TargetChanged {
        monster: String,
        target: String,
        why: Tactic,
    },
    /// A monster follows a rule of its procedure.
    Decided {
        monster: String,
        tactic: Tactic,
    },
    /// A monster is about to use an ability, by its rule of use.
    Followed {
        monster: String,
        ability: String,
        usage: rules::Usage,
    },
    Moved {
        creature: String,
        from: Square,
        path: Vec<Square>,
        feet: Feet,
    },
    /// It is pushed, dragged or teleported.
    Displaced {
        creature: String,
        to: Square,
        how: Displacement,
    },
    StoodUp {
        creature: String,
        feet: Feet,
    },
    Maneuvered {
        creature: String,
        maneuver: Maneuver,
        bonus_action: bool,
    },
    Helped {
        creature: String,
        against: String,
    },
    Readied {
        creature: String,
        action: Option<String>,
    },
    Hid {
        creature: String,
        from: Vec<String>,
    },
    Revealed {
        creature: String,
    },
    /// Anything but a plain attack is used. `slot` is 0 if it took none.
    Used {
        creature: String,
        action: String,
        spell: bool,
        slot: u8,
        timing: Timing,
        targets: Vec<String>,
    },
    /// An attack would hit, and its target may react.
    Threatened {
        attacker: String,
        target: String,
        action: String,
        total: i16,
    },
    Attack {
        attacker: String,
        target: String,
        action: String,
        by_monster: bool,
        #[serde(flatten)]
        roll: Roll,
        /// With cover counted.
        armor_class: u8,
        cover: Cover,
        hit: bool,
        critical: bool,
        readied: bool,
        opportunity: bool,
        /// Before the attack.
        target_hp: u16,
    },
    /// A weapon's mastery comes into play.
    Mastered {
        creature: String,
        target: String,
        mastery: Mastery,
    },
    /// A saving throw or an ability check. Without a roll it fails by itself; without a DC it is part of a contest.
    Tested {
        creature: String,
        purpose: Purpose,
        roll: Option<Roll>,
        dc: Option<u16>,
        success: bool,
    },
    /// A grapple or a shove that a save is about to settle.
    Wrestled {
        creature: String,
        target: String,
        attempt: Attempt,
        opportunity: bool,
    },
    /// How a grapple, a shove or an escape has gone.
    Contest {
        creature: String,
        target: String,
        attempt: Attempt,
        won: bool,
    },
    DeathSave {
        creature: String,
        roll: Roll,
        successes: u8,
        failures: u8,
    },
    /// Dice other than a d20. `source` is the action or the feature that they come from.
    Rolled {
        creature: String,
        purpose: Purpose,
        source: String,
        dice: DiceExpression,
        doubled: bool,
        faces: Vec<u8>,
        total: u16,
        damage_type: Option<DamageType>,
    },
    Damaged {
        creature: String,
        /// Whoever dealt it. Older logs do not say.
        #[serde(default)]
        by: Option<String>,
        amount: u16,
        adjustments: EnumSet<Adjustment>,
        hit_points: u16,
        maximum: u16,
    },
    Healed {
        creature: String,
        amount: u16,
        source: String,
        hit_points: u16,
        maximum: u16,
    },
    TemporaryHitPoints {
        creature: String,
        amount: u16,
    },
    Drained {
        creature: String,
        amount: u16,
        maximum: u16,
    },
    /// A trait or a feature changes what would have happened.
    Invoked {
        creature: String,
        feature: String,
        effect: Intervention,
    },
    Recharge {
        creature: String,
        action: String,
        d6: u8,
        needs: u8,
    },
    KnockedProne {
        creature: String,
    },
    StatusGained {
        creature: String,
        status: String,
        conditions: EnumSet<Condition>,
    },
    /// `conditions` are those that the creature is now rid of.
    StatusEnded {
        creature: String,
        status: String,
        conditions: EnumSet<Condition>,
    },
    Dropped {
        creature: String,
    },
    DeathSaveFailed {
        creature: String,
        failures: u8,
    },
    Stabilized {
        creature: String,
    },
    Died {
        creature: String,
        cause: Death,
    },
    Left {
        creature: String,
    },
    /// A creature is called into the fight by another, or splits off from it.
    Summoned {
        creature: String,
        by: String,
        square: Square,
    },
    /// A zone, or a status that it bears, does something to a creature.
    Lingers {
        creature: String,
        by: String,
        action: String,
    },
    Vanished {
        creature: String,
    },
    /// With no form, it is back in its own shape.
    Transformed {
        creature: String,
        form: Option<String>,
    },
    /// An area that lasts is put down, or moved.
    ZoneLaid {
        creature: String,
        zone: String,
        centre: Square,
    },
    FightEnded {
        outcome: Outcome,
        rounds: u16,
    },
}

impl Event {
    /// The one creature that it is about. An attack has none: whoever makes one is known by it.
    pub fn subject(&self) -> Option<&String> {
        match self {
            Self::Surprised { creature, .. }
            | Self::TurnStarted { creature, .. }
            | Self::TurnLost { creature, .. }
            | Self::Moved { creature, .. }
            | Self::Displaced { creature, .. }
            | Self::StoodUp { creature, .. }
            | Self::Maneuvered { creature, .. }
            | Self::Helped { creature, .. }
            | Self::Readied { creature, .. }
            | Self::Hid { creature, .. }
            | Self::Revealed { creature, .. }
            | Self::Used { creature, .. }
            | Self::Tested { creature, .. }
            | Self::Wrestled { creature, .. }
            | Self::Contest { creature, .. }
            | Self::DeathSave { creature, .. }
            | Self::Rolled { creature, .. }
            | Self::Damaged { creature, .. }
            | Self::Healed { creature, .. }
            | Self::TemporaryHitPoints { creature, .. }
            | Self::Drained { creature, .. }
            | Self::Invoked { creature, .. }
            | Self::Recharge { creature, .. }
            | Self::KnockedProne { creature, .. }
            | Self::StatusGained { creature, .. }
            | Self::StatusEnded { creature, .. }
            | Self::Dropped { creature, .. }
            | Self::DeathSaveFailed { creature, .. }
            | Self::Stabilized { creature, .. }
            | Self::Died { creature, .. }
            | Self::Summoned { creature, .. }
            | Self::Lingers { creature, .. }
            | Self::Vanished { creature }
            | Self::Transformed { creature, .. }
            | Self::ZoneLaid { creature, .. }
            | Self::Left { creature, .. } => Some(creature),
            Self::TargetChosen { monster, .. }
            | Self::TargetChanged { monster, .. }
            | Self::Followed { monster, .. }
            | Self::Decided { monster, .. } => Some(monster),
            Self::Initiative { .. }
            | Self::RoundStarted { .. }
            | Self::Threatened { .. }
            | Self::Attack { .. }
            | Self::Mastered { .. }
            | Self::FightEnded { .. } => None,
        }
    }
}

/// A d20 roll in full.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    /// The face that counts.
    pub d20: u8,
    /// The other face, under advantage or disadvantage.
    pub discarded: Option<u8>,
    pub bonus: i8,
    /// What features added: those in `extra_from`, and any that came `late`.
    pub extra: i16,
    pub extra_from: Vec<String>,
    /// The part of `extra` that was added or taken off once the roll had been seen, as by Bardic Inspiration.
    #[serde(default, skip_serializing_if = "rules::is_default")]
    pub late: i16,
    pub total: i16,
    pub advantage: Vec<Why>,
    pub disadvantage: Vec<Why>,
}

/// A source of advantage or disadvantage.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    Rule(Reason),
    Feature(String),
}

vocabulary! {
    Timing as "timing" {
        Action = "action",
        BonusAction = "bonus action",
        Reaction = "reaction",
        Legendary = "legendary action",
        Free = "free",
        Automatic = "automatic",
    }
}

vocabulary! {
    /// Why the damage taken differs from the damage rolled.
    Adjustment as "adjustment" {
        Halved = "halved",
        Reduced = "reduced",
        Resisted = "resisted",
        Immune = "immune",
        Vulnerable = "vulnerable",
        Absorbed = "absorbed",
    }
}

vocabulary! {
    Displacement as "displacement" {
        Pushed = "pushed",
        Dragged = "dragged",
        Pulled = "pulled",
        Teleported = "teleported",
    }
}

vocabulary! {
    Attempt as "attempt" {
        Grapple = "grapple",
        Shove = "shove",
        Escape = "escape",
    }
}

vocabulary! {
    Intervention as "intervention" {
        StaysUp = "stays up",
        Succeeds = "succeeds",
        Spared = "spared",
        BlocksMissile = "blocks missile",
        Suppressed = "suppressed",
        Rerolls = "rerolls",
        Boosted = "boosted",
        Hits = "hits",
        Unaffected = "unaffected",
        Reflects = "reflects",
        LosesDecoy = "loses a decoy",
        DecoyMissed = "has a decoy missed",
        TakesAttack = "takes an attack",
        /// Its spell is stopped; the feature is the spell.
        Countered = "countered",
        /// Its move left it short of its target.
        FallsShort = "falls short",
        LosesHead = "loses a head",
        GrowsHeads = "grows heads",
        Wanders = "wanders",
        Idles = "idles",
        LashesOut = "lashes out",
        Sapped = "sapped",
        Exhausted = "exhausted",
        Bolstered = "bolstered",
        Restored = "restored",
        Replenished = "replenished",
        Afflicted = "afflicted",
        KnockedOut = "knocked out",
        Woken = "woken",
    }
}

vocabulary! {
    Death as "cause of death" {
        Wounds = "wounds",
        MassiveDamage = "massive damage",
        FailedSaves = "failed saves",
        Drained = "drained",
        Destroyed = "destroyed",
        Slain = "slain",
    }
}

vocabulary! {
    /// A rule of the monsters' procedure.
    Tactic as "tactic" {
        /// A grappled monster attacks its grappler.
        AttacksGrappler = "attacks its grappler",
        /// With a foe within 5 feet, it fights in melee.
        FightsNearest = "fights the nearest",
        /// Unable to get to its target, it attacks a foe that it can reach.
        TakesWhoItCan = "takes who it can",
        ShootsOutOfReach = "shoots what it cannot reach",
        ShootsIntoMelee = "shoots as all are engaged",
        /// With no melee attack, it gets as far away as it can while keeping a shot.
        BacksAway = "backs away",
        /// Seeing nobody, it goes to where it last saw a foe.
        Searches = "searches",
        /// Unable to reach or shoot anyone, it steps out of sight and readies an attack.
        Lurks = "lurks",
        Flees = "flees",
        IsLured = "is lured",
        /// It is stunned, and can only move.
        Reels = "reels",
        /// Its shots made, it steps out of sight to hide.
        TakesCover = "takes cover",
    }
}
