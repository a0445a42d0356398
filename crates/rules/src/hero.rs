//! Heroes: classes, levels and choices, worked out into a [`Creature`].
//!
//! A [`HeroSpec`] is looked up into a career, a kit and the picks of each choice. Together they give a list of
//! features, which is all that the creature is made from: a race, a class, a feat and an item differ only in where
//! their features are written.

mod advancement;
mod arms;
mod career;
mod catalog;
mod choice;
mod class;
mod equipment;
mod error;
mod experience;
mod feat;
mod feature;
mod import;
mod item;
mod kit;
mod list;
mod magic;
mod mastery;
mod preparation;
mod question;
mod race;
mod repertoire;
mod revision;
mod shape;
mod sheet;
mod spec;
mod spell_rule;
pub(crate) mod template;

use serde::{Deserialize, Serialize};

pub use self::class::Pace;
pub use self::equipment::Weapon;
pub use self::error::HeroError;
pub use self::experience::{MAX_LEVEL, level_for_xp, xp_for_level};
pub use self::import::{Character, ClassLevels, Imported, Origin, Perk, Readiness, SheetSpell};
pub use self::item::{Item, Rarity};
pub use self::question::{Alternative, Answers, Question};
use self::sheet::Sheet;
pub use self::spec::{ChosenScores, HeroSpec};
use crate::{Creature, Ruleset};

/// A checked hero, with every feature and spell learned.
///
/// ```
/// let fighter = rules::Hero::ready_made("fighter", 5)?;
/// assert_eq!((fighter.name(), fighter.creature.hit_points, fighter.creature.armor_class), ("Fighter", 44, 18));
/// # Ok::<(), rules::HeroError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    pub spec: HeroSpec,
    /// Its first class, in lower case, however the spec wrote it.
    pub class: String,
    /// Its levels in all classes together.
    pub level: u8,
    /// The sides of its first class's hit dice.
    pub hit_die: u8,
    pub creature: Creature,
}

impl Hero {
    pub fn new(spec: HeroSpec) -> Result<Self, HeroError> {
        let sheet = Sheet::new(&spec)?;
        let (class, level, creature) = (sheet.career.first(), sheet.career.level, sheet.creature()?);
        let name = sheet.career.names().next().unwrap_or_default();
        Ok(Self { class: name, level, hit_die: class.hit_die, creature, spec })
    }

    pub fn ready_made(class: &str, level: u8) -> Result<Self, HeroError> {
        Self::new(HeroSpec::new(class, level))
    }

    /// The names of the classes in marching order, the toughest first.
    pub fn classes() -> impl Iterator<Item = &'static str> + Clone {
        catalog::class_names()
    }

    /// What a class is like, in one line.
    pub fn about_class(class: &str) -> Option<&'static str> {
        catalog::class(Ruleset::default(), class).ok().map(|class| class.about.as_str())
    }

    /// The names of the races. The first is the one that a hero is by default.
    pub fn races() -> impl Iterator<Item = &'static str> + Clone {
        Self::races_of(Ruleset::default())
    }

    /// The same for an edition. The 2024 rules call them species.
    pub fn races_of(ruleset: Ruleset) -> impl Iterator<Item = &'static str> + Clone {
        catalog::origins(ruleset).races.iter().map(|race| race.name.as_str())
    }

    /// The 2014 rules have none that matter in play.
    pub fn backgrounds_of(ruleset: Ruleset) -> impl Iterator<Item = &'static str> + Clone {
        catalog::origins(ruleset).backgrounds.iter().map(|background| background.name.as_str())
    }

    pub fn name(&self) -> &str {
        &self.creature.name
    }

    /// Its classes and levels as a party list has them: `fighter 2/wizard 3`.
    pub fn title(&self) -> String {
        let others = self.spec.multiclass.iter().map(|(class, level)| format!("/{} {level}", class.to_lowercase()));
        std::iter::once(format!("{} {}", self.class, self.spec.level)).chain(others).collect()
    }
}
