//! Heroes: a class, a level and some choices, worked out into a [`Creature`].

mod catalog;
mod class;
mod equipment;
mod error;
mod experience;
mod kit;
mod list;
mod magic;
mod race;
mod sheet;
mod spec;

use serde::{Deserialize, Serialize};

use self::catalog::CATALOG;
pub use self::error::HeroError;
pub use self::experience::{MAX_LEVEL, level_for_xp, xp_for_level};
use self::sheet::Sheet;
pub use self::spec::{ChosenScores, HeroSpec};
use crate::{Creature, is_default};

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
    /// In lower case, however the spec wrote it.
    pub class: String,
    pub level: u8,
    /// The sides of its hit dice, of which it has one a level.
    pub hit_die: u8,
    pub creature: Creature,
}

impl Hero {
    pub fn new(spec: HeroSpec) -> Result<Self, HeroError> {
        let sheet = Sheet::new(&spec)?;
        let (class, creature) = (sheet.class, sheet.creature()?);
        Ok(Self { class: class.name.clone(), level: spec.level, hit_die: class.hit_die, creature, spec })
    }

    pub fn ready_made(class: &str, level: u8) -> Result<Self, HeroError> {
        Self::new(HeroSpec::new(class, level))
    }

    /// The names of the classes in marching order, the toughest first.
    pub fn classes() -> impl Iterator<Item = &'static str> + Clone {
        let mut classes: Vec<_> = CATALOG.classes.iter().collect();
        classes.sort_by_key(|class| std::cmp::Reverse(class.hit_die));
        classes.into_iter().map(|class| class.name.as_str())
    }

    /// The highest level that every class reaches.
    pub fn highest_level() -> u8 {
        CATALOG.classes.iter().map(|class| class.levels.len() as u8).min().unwrap_or(0)
    }

    pub fn name(&self) -> &str {
        &self.creature.name
    }

    /// The same hero one level higher. Scores and hit points that the spec gave grow as ready-made ones do.
    pub fn levelled_up(&self) -> Result<Self, HeroError> {
        let before = Sheet::new(&self.spec)?;
        let next = HeroSpec { level: self.level + 1, ..self.spec.clone() };
        let after = Sheet::new(&next)?;
        let old = self.creature.scores;
        let new = if after.current_level().ability_increase { after.increased(old) } else { old };
        let gained = after.hit_points(new) - before.hit_points(old);
        Self::new(HeroSpec {
            scores: if new == old || is_default(&next.scores) { next.scores } else { new.into() },
            hit_points: next.hit_points.map(|given| given.saturating_add(gained)),
            ..next
        })
    }
}
