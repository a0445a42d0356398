//! Which kinds of weapon a hero has mastered.

use serde::Deserialize;

use super::HeroError;
use super::career::Career;
use super::catalog::{self, find};
use super::choice::{Offer, Picks};
use super::equipment::Weapon;
use super::kit::Kit;
use crate::same_name;

pub(super) const WEAPON_MASTERY: &str = "Weapon Mastery";

/// The weapons that a class can master.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Armory {
    Melee,
    Proficient,
}

impl Armory {
    pub fn weapons(self, career: &Career<'_>) -> Vec<&'static Weapon> {
        let is_open = |weapon: &&Weapon| match self {
            Self::Melee => weapon.reach.is_some(),
            Self::Proficient => career.training().any(|training| weapon.is_among(&training.weapons)),
        };
        let all = catalog::equipment(career.spec.edition()).weapons.iter();
        all.filter(|weapon| weapon.mastery.is_some()).filter(is_open).collect()
    }
}

impl Offer {
    /// Makes the picks of a choice of weapons. Those that the hero carries are the most wanted.
    pub fn master(
        &mut self,
        options: &[&'static Weapon],
        typed: Option<&[String]>,
        kit: &Kit<'_>,
    ) -> Result<(), HeroError> {
        let named = |name: &str| {
            find("weapon that this hero can master", name, options.iter().copied(), Weapon::kind_name)
                .map(Weapon::kind_name)
        };
        let carries = |name: &str| options.iter().map(|own| own.kind_name()).find(|own| same_name(own, name));
        let carried = kit.weapons.iter().filter_map(|own| carries(own.weapon.kind_name()));
        self.wanted = carried.chain(options.iter().map(|weapon| weapon.kind_name())).collect();
        if let Some(typed) = typed {
            self.give(typed.iter().map(|name| named(name)).collect::<Result<Vec<_>, _>>()?)?;
        }
        self.picks = self.filled(self.picks.clone());
        Ok(())
    }
}

impl Picks {
    pub fn has_mastered(&self, weapon: &Weapon) -> bool {
        self.offer(WEAPON_MASTERY).is_some_and(|offer| offer.picks.contains(&weapon.kind_name()))
    }
}
