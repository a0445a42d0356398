//! Anything that a creature can do: a weapon attack, a breath, a spell, a class feature or a reaction.

use enumset::EnumSet;
use serde::{Deserialize, Serialize};

use crate::{Amount, DiceExpression, Feet, Impact, Skill, Status, is_default, vocabulary};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub cost: Cost,
    /// With a trigger, the action is offered at that moment instead of on the creature's turn.
    #[serde(skip_serializing_if = "is_default")]
    pub trigger: Option<Trigger>,
    #[serde(skip_serializing_if = "is_default")]
    pub uses: Option<Uses>,
    /// The level of the spell slot that it spends, or 0. A spell gets this from its level.
    #[serde(skip_serializing_if = "is_default")]
    pub slot: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub upcast: Option<Upcast>,
    #[serde(skip_serializing_if = "is_default")]
    pub spell: Option<SpellFacts>,
    #[serde(skip_serializing_if = "is_default")]
    pub concentration: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: EnumSet<Property>,
    /// The user must pass this first, or the action comes to nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub check: Option<Check>,
    /// With an attack roll, the impacts follow only a hit, and the attack's reach and range limit the targets.
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Option<Attack>,
    #[serde(skip_serializing_if = "is_default")]
    pub target: Target,
    #[serde(skip_serializing_if = "is_default")]
    pub pool: Option<Pool>,
    /// What happens to each target, in order. Critical hits and extra damage apply to the first.
    #[serde(skip_serializing_if = "is_default")]
    pub impacts: Vec<Impact>,
    /// A status that the user takes on, whatever befalls the targets.
    #[serde(skip_serializing_if = "is_default")]
    pub sustains: Option<Status>,
    /// An action that the user has while the `sustains` status lasts.
    #[serde(skip_serializing_if = "is_default")]
    pub grants: Option<Box<Action>>,
}

impl Action {
    /// Its properties, where every spell is magical.
    pub fn all_properties(&self) -> EnumSet<Property> {
        if self.spell.is_some() { self.properties | Property::Magical | Property::Spell } else { self.properties }
    }

    /// The name of the counter that it draws on, if its uses are limited.
    pub fn counter_name(&self) -> Option<&str> {
        self.uses.as_ref().map(|uses| uses.shared.as_deref().unwrap_or(&self.name))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub skill: Skill,
    pub dc: u8,
}

/// What part of a turn an action takes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cost {
    /// One attack of the Attack action. These also serve as opportunity attacks.
    #[default]
    Attack,
    Action,
    BonusAction,
    Reaction,
    /// No action, but the creature chooses whether to use it.
    Free,
    /// It happens by itself whenever its trigger does.
    Automatic,
    /// This many legendary actions, at the end of another creature's turn.
    Legendary(u8),
    /// A spell that is cast each morning: it takes one slot, and its `sustains` status lasts all day.
    Beforehand,
}

/// A moment in a fight. The action's target is the other creature in it, unless the action has an area or says `self`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// An attack roll would hit this creature, or a missile is aimed at it: Shield, Uncanny Dodge.
    Hit,
    /// A melee attack by a creature that it can see would hit this creature: Parry.
    HitInMelee,
    /// This creature hits with a melee weapon attack. The action's damage joins the hit: Divine Smite.
    Hits,
    /// A creature within this distance has hit this one with a melee attack: Heated Body.
    StruckWithin(Feet),
    /// An ally within this distance is about to be attacked, and is the action's target: Protection.
    AllyAttackedWithin(Feet),
    /// A foe starts its turn within this distance: Stench.
    FoeStartsTurnWithin(Feet),
    /// A foe starts its turn within this distance, or enters it for the first time on a turn: Spirit Guardians.
    FoeEntersOrStartsWithin(Feet),
    /// This creature starts its turn: Fire Aura.
    TurnStarts,
    /// This creature dies: Death Burst.
    Dies,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Uses {
    pub count: u8,
    pub recovery: Recovery,
    /// Actions that give the same name here draw on one counter: Channel Divinity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shared: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recovery {
    /// A d6 of this or more at the start of the creature's turn, or any rest.
    Recharge(u8),
    ShortRest,
    LongRest,
}

/// What a higher slot adds.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Upcast {
    /// Added to the first amount of the action, and of the action that it grants.
    #[serde(skip_serializing_if = "is_default")]
    pub dice: DiceExpression,
    #[serde(skip_serializing_if = "is_default")]
    pub targets: u8,
    /// The slot levels that each step takes, if more than one.
    #[serde(skip_serializing_if = "is_default")]
    pub every: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub most_steps: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpellFacts {
    /// 0 for a cantrip, whose damage dice grow at caster levels 5, 11 and 17.
    pub level: u8,
    pub school: School,
    /// The spell has no verbal component.
    #[serde(default, skip_serializing_if = "is_default")]
    pub silent: bool,
}

vocabulary! {
    School as "school of magic" {
        Abjuration = "abjuration",
        Conjuration = "conjuration",
        Divination = "divination",
        Enchantment = "enchantment",
        Evocation = "evocation",
        Illusion = "illusion",
        Necromancy = "necromancy",
        Transmutation = "transmutation",
    }
}

vocabulary! {
    Property as "property" {
        Magical = "magical",
        Silvered = "silvered",
        Adamantine = "adamantine",
        /// The attack is a spell attack rather than a weapon attack.
        Spell = "spell",
        Light = "light",
        Finesse = "finesse",
        TwoHanded = "two-handed",
        Metal = "metal",
        /// The bonus attack of two-weapon fighting, which must follow an attack with a light melee weapon.
        OffHand = "off hand",
        /// It hits without a roll, and `blocks_missiles` stops it: Magic Missile.
        Missile = "missile",
        /// Something conjured makes the attack from beside the target, and stays there: Spiritual Weapon.
        /// In a granted action, the reach is measured from where it stayed.
        Conjured = "conjured",
        /// The user must be able to see each target.
        NeedsSight = "needs sight",
        /// The area spreads around corners: Fireball.
        Spreads = "spreads",
        /// It cannot be used on another creature while it grapples one: Constrict.
        HoldsOne = "holds one",
        /// A player made it up at the table, so the autopilot leaves it alone.
        Improvised = "improvised",
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attack {
    /// Left out in a spell, which takes its caster's.
    #[serde(skip_serializing_if = "is_default")]
    pub bonus: Option<i8>,
    /// With both reach and range, the attack is melee within reach and ranged beyond it.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: Option<Feet>,
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<Range>,
    /// How far the attacker must move toward the target to be `charging`.
    #[serde(skip_serializing_if = "is_default")]
    pub charge: Option<Feet>,
}

/// Normal and long range, written `[80, 320]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[Feet; 2]", into = "[Feet; 2]")]
pub struct Range {
    pub normal: Feet,
    pub long: Feet,
}

impl From<[Feet; 2]> for Range {
    fn from([normal, long]: [Feet; 2]) -> Self {
        Self { normal, long }
    }
}

impl From<Range> for [Feet; 2] {
    fn from(range: Range) -> Self {
        [range.normal, range.long]
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Target {
    /// The one creature that the attack or the trigger picks out.
    #[default]
    One,
    #[serde(rename = "self")]
    User,
    /// Up to `count` creatures. Touch is a range of 5; an attack's own range is used instead of `range`.
    Creatures {
        #[serde(default, skip_serializing_if = "is_default")]
        range: Feet,
        count: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        whom: Whom,
        /// One creature may be picked several times, and each pick is rolled apart: Scorching Ray.
        #[serde(default, skip_serializing_if = "is_default")]
        repeats: bool,
    },
    Area(Area),
    /// The user moves to a free square that it can see within this distance: Misty Step.
    Teleport(Feet),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub shape: Shape,
    /// The radius of a sphere, the side of a cube, or the length of a cone or line.
    pub size: Feet,
    /// How far away a sphere's or a cube's centre may be. At 0 the area starts from the user.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: Feet,
    pub whom: Whom,
}

vocabulary! {
    Shape as "shape" {
        Cone = "cone",
        Cube = "cube",
        Line = "line",
        /// A line 10 feet wide.
        WideLine = "wide line",
        Sphere = "sphere",
    }
}

/// Who can be chosen, or is caught. An area that starts from its user catches the user only as one of the `allies`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whom {
    #[default]
    Foes,
    Allies,
    Everyone,
}

/// Hit points that are shared out among the targets, lowest first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pool {
    /// Only targets whose hit points the pool can pay for suffer the impacts: Sleep.
    Overcomes(Amount),
    /// The pool heals, taking nobody past half their maximum: Preserve Life.
    HealsToHalf(Amount),
}
