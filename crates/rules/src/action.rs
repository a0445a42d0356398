//! Anything that a creature can do: a weapon attack, a breath, a spell, a class feature or a reaction.

use enumset::EnumSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Ability, Amount, DamageType, DiceExpression, Effect, Feet, Gate, Impact, Mastered, Modifier, Motion, Skill, Status,
    Target, Zone, is_default, vocabulary,
};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    pub name: String,
    /// Where a spell departs from its printed text. `spell show` prints it.
    #[serde(skip_serializing_if = "is_default")]
    pub differs: String,
    #[serde(skip_serializing_if = "is_default")]
    pub cost: Cost,
    /// With a trigger, the action is offered at that moment instead of on the creature's turn.
    #[serde(skip_serializing_if = "is_default")]
    pub trigger: Option<Trigger>,
    /// It can be used only while this holds, between the user and each target. With a trigger that is about an attack,
    /// the facts of that attack count too.
    #[serde(skip_serializing_if = "is_default")]
    pub when: Gate,
    #[serde(skip_serializing_if = "is_default")]
    pub uses: Option<Uses>,
    /// The level of the spell slot that it spends, or 0. A spell gets this from its level, unless it needs more.
    #[serde(skip_serializing_if = "is_default")]
    pub slot: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub upcast: Option<Upcast>,
    /// With this it is a spell, which can be countered, silenced and dispelled.
    #[serde(skip_serializing_if = "is_default")]
    pub spell: Option<SpellFacts>,
    /// Its statuses end when the user loses concentration.
    #[serde(skip_serializing_if = "is_default")]
    pub concentration: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Property>")]
    pub properties: EnumSet<Property>,
    /// The user must pass this first, or the action comes to nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub check: Option<Check>,
    /// The user moves before it acts. A target may be this much further off, and is missed if it is still out of range.
    #[serde(skip_serializing_if = "is_default")]
    pub first: Option<Motion>,
    /// With an attack roll, the impacts follow only a hit, and the attack's reach and range limit the targets.
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Option<Attack>,
    /// The ability that the attack is made with, if a feature or the weapon puts it in place of the usual one.
    #[serde(skip_serializing_if = "is_default")]
    pub ability: Option<Ability>,
    /// The mastery of the weapon that makes the attack, if its user has mastered it.
    #[serde(skip_serializing_if = "is_default")]
    pub mastery: Option<Mastered>,
    #[serde(skip_serializing_if = "is_default")]
    pub target: Target,
    #[serde(skip_serializing_if = "is_default")]
    pub pool: Option<Pool>,
    /// What happens to each target, in order. Critical hits and extra damage apply to the first.
    #[serde(skip_serializing_if = "is_default")]
    pub impacts: Vec<Impact>,
    /// The user moves once the impacts are over: Wing Attack.
    #[serde(skip_serializing_if = "is_default")]
    pub then: Option<Motion>,
    /// The action's area stays on the map while the `sustains` status lasts.
    #[serde(skip_serializing_if = "is_default")]
    pub zone: Option<Zone>,
    /// A status that the user takes on, whatever befalls the targets.
    #[serde(skip_serializing_if = "is_default")]
    pub sustains: Option<Status>,
    /// An action that the user has while the `sustains` status lasts. What it puts on others ends with that status.
    #[serde(skip_serializing_if = "is_default")]
    pub grants: Option<Box<Action>>,
}

impl Action {
    /// Its name without its mode: "Command" for "Command (flee)".
    pub fn base_name(&self) -> &str {
        crate::base_and_variant(&self.name).0
    }

    /// Its properties, where every spell is magical.
    pub fn all_properties(&self) -> EnumSet<Property> {
        if self.spell.is_some() { self.properties | Property::Magical | Property::Spell } else { self.properties }
    }

    /// The level at which it is cast, if it is a spell.
    pub fn spell_level(&self) -> Option<u8> {
        self.spell.as_ref().map(|spell| spell.level.max(self.slot))
    }

    /// Itself, then the action that it grants.
    pub fn with_granted(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::successors(Some(self), |action| action.grants.as_deref())
    }

    /// The impacts that befall its targets as it is used, without those that come later or fall on the user.
    pub fn direct_impacts(&self) -> impl Iterator<Item = &Impact> + Clone {
        self.impacts.iter().filter(|impact| impact.later.is_none() && !impact.on_user)
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> + Clone {
        self.impacts.iter().flat_map(|impact| &impact.effects)
    }

    pub fn deals_damage(&self) -> bool {
        self.impacts.iter().any(|impact| !impact.damage.is_empty())
    }

    /// Whether an impact of it restores hit points. A [`Pool`] that does is not counted.
    pub fn heals(&self) -> bool {
        self.effects().any(|effect| matches!(effect, Effect::Heal(_)))
    }

    /// The statuses of its impacts, then the one that it sustains.
    pub fn statuses(&self) -> impl Iterator<Item = &Status> + Clone {
        self.impacts.iter().filter_map(|impact| impact.status.as_ref()).chain(&self.sustains)
    }

    pub fn modifiers(&self) -> impl Iterator<Item = &Modifier> + Clone {
        self.statuses().flat_map(|status| &status.modifiers)
    }

    /// The name of the counter that it draws on, if its uses are limited.
    pub fn counter_name(&self) -> Option<&str> {
        self.uses.as_ref().map(|uses| uses.shared.as_deref().unwrap_or(&self.name))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub skill: Skill,
    pub dc: u8,
}

/// What part of a turn an action takes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
    /// It takes minutes, so it can be used only between fights: Prayer of Healing.
    Unhurried,
}

/// A moment in a fight. The action's target is the other creature in it, unless the action has an area or says `self`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// An attack roll would hit this creature, or a missile is aimed at it: Shield, Uncanny Dodge.
    Hit,
    /// A melee attack by a creature that it can see would hit this creature: Parry.
    HitInMelee,
    /// This creature hits with a melee weapon attack. Damage that allows no save joins the hit (Divine Smite), and the
    /// other impacts follow it (Stunning Strike).
    Hits,
    /// The same for an attack of any kind.
    Lands,
    /// The same, if its target is within this distance: Conjure Minor Elementals.
    LandsWithin(Feet),
    /// An attack would hit this creature or an ally, and whoever it would hit is the target. The distance is to the
    /// attacker: Cutting Words.
    AllyHitWithin(Feet),
    /// A creature within this distance has damaged this one: Hellish Rebuke.
    HurtWithin(Feet),
    /// Damage of one of these types is dealt to this creature, even if it is immune: Split.
    SubjectedTo(#[schemars(with = "Vec<DamageType>")] EnumSet<DamageType>),
    /// A foe within this distance begins a spell that has a component: Counterspell.
    FoeCastsWithin(Feet),
    /// This creature drops a foe to 0 hit points.
    Fells,
    /// Magic is dispelled on this creature.
    Dispelled,
    /// Initiative has been rolled. A spell of a minute's casting uses this, as cast just outside the door.
    FightStarts,
    /// A foe ends its turn within this distance.
    FoeEndsTurnWithin(Feet),
    /// This creature ends its turn.
    TurnEnds,
    /// A creature within this distance has hit this one with a melee attack: Heated Body.
    StruckWithin(Feet),
    /// An ally within this distance is about to be attacked, and is the action's target: Protection.
    AllyAttackedWithin(Feet),
    /// A foe starts its turn within this distance: Stench.
    FoeStartsTurnWithin(Feet),
    /// A foe starts its turn within this distance, or enters it for the first time on a turn: Spirit Guardians.
    FoeEntersOrStartsWithin(Feet),
    /// An emanation of this size appears around a foe or moves onto it, or a foe enters it or ends its turn there.
    /// It touches each foe at most once a turn.
    FoeMeetsWithin(Feet),
    /// This creature starts its turn with at least 1 hit point: Fire Aura.
    TurnStarts,
    /// A melee attack has missed this creature, and its maker has an ally within that attack's reach.
    MissedInMelee,
    /// Damage has just left this creature bloodied.
    Bloodied,
    /// A foe's turn ends, or its own, in which this creature has taken this much damage of one type: Loathsome Limbs.
    Maimed { by: DamageType, damage: u16 },
    /// This creature dies: Death Burst.
    Dies,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Uses {
    pub count: u8,
    pub recovery: Recovery,
    /// Actions that give the same name here draw on one counter: Channel Divinity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shared: Option<String>,
    /// How many of the count it takes each time, if more than one: 3 ki points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spends: Option<u8>,
    /// It can only be this use of a shared counter, counting from 1: the second of three roars.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nth: Option<u8>,
}

impl Uses {
    pub const fn new(count: u8, recovery: Recovery) -> Self {
        Self { count, recovery, shared: None, spends: None, nth: None }
    }

    pub fn price(&self) -> u8 {
        self.spends.unwrap_or(1)
    }

    /// Whether it comes next, once this much of its counter is spent.
    #[inline]
    pub fn is_next(&self, spent: u8) -> bool {
        self.nth.is_none_or(|nth| nth.checked_sub(1) == Some(spent))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Recovery {
    /// A d6 of this or more at the start of the creature's turn, or any rest.
    Recharge(u8),
    /// The start of the creature's turn.
    Turn,
    ShortRest,
    LongRest,
}

/// What a higher slot adds.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Upcast {
    /// Added to the first amount of the action, and of the action that it grants. The dice of the `extra_damage` and
    /// `roll_bonus` modifiers that it brings count as amounts, after the rest.
    #[serde(skip_serializing_if = "is_default")]
    pub dice: DiceExpression,
    /// Added to the creatures that it picks out, or else to those that it summons or the uses that it gives back.
    /// A cantrip gains these as it grows, instead of dice: Eldritch Blast.
    #[serde(skip_serializing_if = "is_default")]
    pub targets: u8,
    /// Added to the size of its area.
    #[serde(skip_serializing_if = "is_default")]
    pub feet: Feet,
    /// The dice go to every amount instead of the first.
    #[serde(skip_serializing_if = "is_default")]
    pub throughout: bool,
    /// The dice go to the second amount instead of the first: Ice Knife.
    #[serde(skip_serializing_if = "is_default")]
    pub second: bool,
    /// The dice of the first amount after each step, in place of its own: Shillelagh.
    #[serde(skip_serializing_if = "is_default")]
    pub becomes: Vec<DiceExpression>,
    /// What it summons is named like `Draconic Spirit (level 5)`, and is one level higher for each step.
    #[serde(skip_serializing_if = "is_default")]
    pub summons: bool,
    /// The slot levels that each step takes, if more than one.
    #[serde(skip_serializing_if = "is_default")]
    pub every: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub most_steps: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpellFacts {
    /// 0 for a cantrip, whose damage dice grow at caster levels 5, 11 and 17.
    pub level: u8,
    pub school: School,
    /// The spell has no verbal component.
    #[serde(default, skip_serializing_if = "is_default")]
    pub silent: bool,
    /// It has no somatic component.
    #[serde(default, skip_serializing_if = "is_default")]
    pub still: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub material: bool,
    /// The price of the materials that it uses up, in gold pieces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gold: u32,
}

impl SpellFacts {
    /// Whether anyone can tell that it is being cast.
    pub const fn shows(&self) -> bool {
        !self.silent || !self.still || self.material
    }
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
        /// The bonus attack of two-weapon fighting, which must follow an attack with a light weapon.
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
        /// The attack uses Dexterity, though it has no finesse: a monk's strike.
        Deft = "deft",
        /// A Small creature has disadvantage with it or, by the 2024 rules, one without the Strength or Dexterity.
        Heavy = "heavy",
        /// It has disadvantage against a target within 5 feet: a lance.
        Unwieldy = "unwieldy",
        /// It hits a creature that the user grapples without a roll.
        HitsHeld = "hits held",
        /// It is heard in the next room.
        Loud = "loud",
        /// It works along the floor, so it misses whoever flies.
        Grounded = "grounded",
        /// Its dice of damage and healing all show their highest face.
        Maximized = "maximized",
        /// Its damage dice that show 1 or 2 are rolled once more.
        Empowered = "empowered",
        /// The user's allies succeed on their saves against it.
        Careful = "careful",
        /// In a granted action: its area becomes the zone, and `range` is measured from where the zone was.
        MovesZone = "moves zone",
        /// Each use ends what the previous one put on another creature: moving a Hunter's Mark.
        OneAtATime = "one at a time",
        /// It does nothing to a creature with the gift of web walking.
        Webbing = "webbing",
        /// A form that it gives has no hit points but the bearer's own: Change Shape.
        SameLife = "same life",
        /// Its target is a creature that has died in this fight, and each corpse serves once: Create Specter.
        OnCorpse = "on a corpse",
        /// A miss deals half the damage of the first impact, and does nothing else: Acid Arrow.
        Splashes = "splashes",
        /// What it leaves on a creature is a curse, which `lift_curses` ends.
        Curse = "curse",
        /// It can be used once a turn, and not on the same turn as another such action that has the same counter.
        OnceATurn = "once a turn",
        /// Its attack never has advantage: Brutal Strike.
        NoAdvantage = "no advantage",
        /// Damage does not break concentration on it.
        Unshaken = "unshaken",
        /// It has no attack roll, but takes the place of only one attack: a dragonborn's breath.
        ForAnAttack = "for an attack",
        /// The extra action that it gives cannot be the Magic action.
        NoMagic = "no magic action",
        /// Each damage die that shows its highest face adds another, up to the spellcasting modifier: Sorcerous Burst.
        Exploding = "exploding",
        /// If two damage dice match, it attacks a new foe within 30 feet, up to once for each level: Chromatic Orb.
        Leaps = "leaps",
        /// It is learned once for each weapon, whose reach, range and dice it takes: True Strike.
        WithWeapon = "with a weapon",
        /// What it summons shares its user's initiative.
        InStep = "in step",
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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

/// Hit points that are shared out among the targets, lowest first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pool {
    /// Only targets whose hit points the pool can pay for suffer the impacts: Sleep.
    Overcomes(Amount),
    /// The pool heals, taking nobody past half their maximum: Preserve Life.
    HealsToHalf(Amount),
}
