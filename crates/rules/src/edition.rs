//! Every rule in which the editions differ. The engine reads this table, and never asks which edition it is playing.

use crate::{Cost, Ruleset};

/// One edition's answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    pub surprise: Surprise,
    /// The invisible and the hidden roll initiative with advantage, and the incapacitated with disadvantage.
    pub conditions_sway_initiative: bool,
    pub hiding: Hiding,
    pub tremorsense_is_sight: bool,
    /// Stat blocks are built around trading a part of a Multiattack for a spell or an ability.
    pub multiattacks_swap_parts: bool,

    pub wrestling: Wrestling,
    /// The grappled have disadvantage on attacks against anyone but their grappler.
    pub grapple_hinders_attacks: bool,
    pub dragging: Dragging,
    /// The spaces of allies and of Tiny creatures cost nothing more, and Tiny or incapacitated foes can be passed.
    pub easy_passage: bool,

    pub exhaustion: Exhaustion,
    /// Whoever is revived has one level of exhaustion fewer.
    pub revival_eases_exhaustion: bool,
    pub stunned_can_move: bool,
    pub petrified_ignores_poison_damage: bool,
    /// Evasion and auras work for one who is incapacitated. A creature goes by its own edition in this.
    pub incapacitated_keep_features: bool,
    /// What a creature that is knocked out is left with.
    pub knockout_hit_points: u16,

    /// An attack with a light ranged weapon allows the off-hand attack too.
    pub light_ranged_weapons_pair: bool,
    pub heavy: Heavy,
    pub potion_cost: Cost,
    pub spell_limit: SpellLimit,
    pub highest_concentration_dc: u16,

    pub least_healing_of_a_hit_die: u16,
    pub short_rest_needs_a_hit_point: bool,
    /// Otherwise it restores half of them.
    pub long_rest_restores_all_hit_dice: bool,

    pub xp_scale: XpScale,
    /// Many monsters resist weapons that are not magical.
    pub monsters_resist_plain_weapons: bool,
    /// What being a dwarf or an elf is called.
    pub word_for_race: &'static str,
}

/// How experience points rate an encounter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum XpScale {
    /// Easy to Deadly, with a multiplier for the number of monsters.
    Thresholds,
    /// Low, Moderate and High.
    Budgets,
}

/// What being surprised costs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Surprise {
    /// The first turn, and any reaction before that has passed.
    LosesTurn,
    /// Disadvantage on the roll.
    HindersInitiative,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hiding {
    /// Any cover will do, and Stealth fools each foe whose Perception it beats.
    Contest,
    /// It takes three-quarters cover and Stealth of this DC. The total is then the DC to find the hider.
    Check(u8),
}

/// How a grapple or a shove is settled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wrestling {
    /// Athletics against Athletics or Acrobatics, as is an escape.
    Contest,
    /// The target makes a Strength or Dexterity save, and escapes against the same DC. As an Unarmed Strike, it can be
    /// an opportunity attack.
    UnarmedStrike,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dragging {
    HalvesSpeed,
    /// Each foot costs one more, unless the load is Tiny.
    CostsExtra,
}

/// What levels of exhaustion do, short of the sixth, which kills.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exhaustion {
    /// Each has its own effect: on checks, speed, attacks and saves, the hit point maximum, and speed again.
    Stages,
    /// Each takes 2 off every d20 test, and 5 feet off speed.
    Penalties,
}

/// Who has disadvantage with a heavy weapon.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heavy {
    HindersTheSmall,
    /// Whoever has less Strength than this, or less Dexterity for a ranged weapon.
    NeedsScore(u8),
}

/// What limits the spells of one turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpellLimit {
    /// Beside a bonus-action spell, only a cantrip that takes an action.
    BonusActionRule,
    OneSlot,
}

impl Rules {
    pub const OF_2014: Self = Self {
        surprise: Surprise::LosesTurn,
        conditions_sway_initiative: false,
        hiding: Hiding::Contest,
        tremorsense_is_sight: true,
        multiattacks_swap_parts: false,
        wrestling: Wrestling::Contest,
        grapple_hinders_attacks: false,
        dragging: Dragging::HalvesSpeed,
        easy_passage: false,
        exhaustion: Exhaustion::Stages,
        revival_eases_exhaustion: false,
        stunned_can_move: false,
        petrified_ignores_poison_damage: true,
        incapacitated_keep_features: true,
        knockout_hit_points: 0,
        light_ranged_weapons_pair: false,
        heavy: Heavy::HindersTheSmall,
        potion_cost: Cost::Action,
        spell_limit: SpellLimit::BonusActionRule,
        highest_concentration_dc: u16::MAX,
        least_healing_of_a_hit_die: 0,
        short_rest_needs_a_hit_point: false,
        long_rest_restores_all_hit_dice: false,
        xp_scale: XpScale::Thresholds,
        monsters_resist_plain_weapons: true,
        word_for_race: "race",
    };

    pub const OF_2024: Self = Self {
        surprise: Surprise::HindersInitiative,
        conditions_sway_initiative: true,
        hiding: Hiding::Check(15),
        tremorsense_is_sight: false,
        multiattacks_swap_parts: true,
        wrestling: Wrestling::UnarmedStrike,
        grapple_hinders_attacks: true,
        dragging: Dragging::CostsExtra,
        easy_passage: true,
        exhaustion: Exhaustion::Penalties,
        revival_eases_exhaustion: true,
        stunned_can_move: true,
        petrified_ignores_poison_damage: false,
        incapacitated_keep_features: false,
        knockout_hit_points: 1,
        light_ranged_weapons_pair: true,
        heavy: Heavy::NeedsScore(13),
        potion_cost: Cost::BonusAction,
        spell_limit: SpellLimit::OneSlot,
        highest_concentration_dc: 30,
        least_healing_of_a_hit_die: 1,
        short_rest_needs_a_hit_point: true,
        long_rest_restores_all_hit_dice: true,
        xp_scale: XpScale::Budgets,
        monsters_resist_plain_weapons: false,
        word_for_race: "species",
    };
}

impl Ruleset {
    #[inline]
    pub const fn rules(&self) -> &'static Rules {
        match self {
            Self::Edition2014 | Self::Other(_) => &Rules::OF_2014,
            Self::Edition2024 => &Rules::OF_2024,
        }
    }
}
