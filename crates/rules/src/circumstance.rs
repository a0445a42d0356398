//! When a rule applies.

use std::borrow::Cow;

use enumset::EnumSet;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::{UnknownName, vocabulary};

vocabulary! {
    /// A fact about the roll being made. The engine works these out; content only names them.
    Circumstance as "circumstance" {
        Melee = "melee",
        Ranged = "ranged",
        /// The attack is a weapon attack, natural weapons included.
        Weapon = "weapon",
        FinesseOrRangedWeapon = "finesse or ranged weapon",
        TwoHanded = "two-handed",
        /// The attacker has advantage, or has no disadvantage while an able ally is within 5 feet of the target.
        Opening = "opening",
        /// An able ally of the attacker is within 5 feet of the target.
        AllyBesideTarget = "ally beside target",
        /// The attacker has just moved its `charge` distance toward the target.
        Charging = "charging",
        /// The roller has half its hit points or fewer.
        Bloodied = "bloodied",
        Sunlight = "sunlight",
        /// It is the first round, and the target began the fight surprised.
        TargetSurprised = "target surprised",
        TargetWounded = "target wounded",
        TargetProne = "target prone",
        /// The attacker is grappling the target, or clinging to it.
        TargetHeld = "target held",
        TargetInMetal = "target in metal armor",
        /// The save is against a spell or another magical effect.
        AgainstMagic = "against magic",
        AgainstFear = "against fear",
        AgainstCharm = "against charm",
        AgainstPoison = "against poison",
        /// The save is against an effect that turns undead.
        AgainstTurning = "against turning",
        AgainstSpell = "against a spell",
        /// The other creature in the roll is the one that put this status there.
        Source = "source",
        /// The attack uses Strength.
        Strength = "strength",
        /// The attack is made with a weapon of metal that is not magical.
        PlainMetal = "plain metal weapon",
        Opportunity = "opportunity attack",
        /// The attacker is an aberration, a celestial, an elemental, a fey, a fiend or undead.
        Otherworldly = "otherworldly attacker",
        Critical = "critical",
        /// The target failed the latest save of this action.
        Failed = "failed",
        /// It failed by 5 or more.
        FailedBadly = "failed badly",
        /// The latest damage of this action has dropped the target to 0 hit points.
        Felled = "felled",
        /// A zone touches the target after the moment when it appeared.
        Lingering = "lingering",
        FirstRound = "first round",
        /// The user has taken the Attack action this turn.
        AfterAttack = "after attacking",
        /// The user's latest attack this turn hit the target.
        AfterHit = "after hitting",
        /// The user has dropped a creature to 0 hit points with a melee attack this turn.
        AfterFelling = "after felling",
        /// The user has not moved this turn.
        Unmoved = "unmoved",
        /// The user is grappling someone, or clinging to someone.
        Holding = "holding",
        /// The user has already attacked the target this turn.
        TargetAttacked = "target attacked",
        /// The user has charmed the target.
        TargetCharmed = "target charmed",
        TargetSees = "target sees",
        TargetHears = "target hears",
        /// The target has not had a turn in this fight.
        TargetUnready = "target yet to act",
        /// The target is Large or larger.
        TargetLarge = "target large",
        TargetIsUser = "target is user",
        /// The damage is rolled for a ray or a dart after the first.
        LaterPick = "later pick",
        /// The user has been given an extra action this turn.
        AfterSurge = "after surging",
        /// The user's latest attack this turn missed the target.
        AfterMiss = "after missing",
        /// The user's latest attack this turn hit a creature that the user has marked.
        AfterHittingMark = "after hitting its mark",
        /// By its own doing, attacks against the user have advantage.
        Reckless = "reckless",
        /// The attack is rolled with advantage.
        Advantage = "advantage",
        /// The attack deals bludgeoning damage.
        Bludgeoning = "bludgeoning",
        /// The user has swallowed someone.
        Full = "full",
        /// The target is grappling the user.
        TargetHoldsIt = "target holds it",
        /// The target is incapacitated or restrained, or the user is grappling it or has charmed it.
        TargetAtMercy = "target at its mercy",
        /// The target has half its hit points or fewer.
        TargetBloodied = "target bloodied",
        /// The user's latest attack this turn hit a creature that was already bloodied.
        AfterHitOnBloodied = "after hitting the bloodied",
        /// It is another creature's turn.
        OffTurn = "off turn",
    }
}

/// Circumstances that must all hold, and others that must not. It is written `["melee", "not bloodied"]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Gate {
    pub all: EnumSet<Circumstance>,
    pub none: EnumSet<Circumstance>,
}

impl Gate {
    pub fn when(all: impl Into<EnumSet<Circumstance>>) -> Self {
        Self { all: all.into(), ..Self::default() }
    }

    pub fn unless(none: impl Into<EnumSet<Circumstance>>) -> Self {
        Self { none: none.into(), ..Self::default() }
    }

    /// Every circumstance that it names.
    pub fn asks(self) -> EnumSet<Circumstance> {
        self.all | self.none
    }

    #[inline]
    pub fn admits(self, circumstances: EnumSet<Circumstance>) -> bool {
        self.all.is_subset(circumstances) && self.none.is_disjoint(circumstances)
    }
}

impl JsonSchema for Gate {
    fn schema_name() -> Cow<'static, str> {
        "Gate".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let negated = Vec::from(Self::unless(EnumSet::all()));
        json_schema!({
            "description": "Circumstances that must all hold. One that must not hold has `not` in front.",
            "type": "array",
            "items": { "anyOf": [generator.subschema_for::<Circumstance>(), { "enum": negated }] },
        })
    }
}

impl TryFrom<Vec<String>> for Gate {
    type Error = UnknownName;

    fn try_from(words: Vec<String>) -> Result<Self, UnknownName> {
        let mut gate = Self::default();
        for word in words {
            match word.strip_prefix("not ") {
                Some(word) => gate.none.insert(word.parse()?),
                None => gate.all.insert(word.parse()?),
            };
        }
        Ok(gate)
    }
}

impl From<Gate> for Vec<String> {
    fn from(gate: Gate) -> Self {
        let all = gate.all.iter().map(|word| word.to_string());
        all.chain(gate.none.iter().map(|word| format!("not {word}"))).collect()
    }
}
