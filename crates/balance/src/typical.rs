//! The yardsticks that a party is measured against: a day of fights, and the usual monster and hero of each level.

use std::sync::LazyLock;

use rules::{Ability, DamageType, MAX_LEVEL};
use serde::Deserialize;

pub(crate) static TYPICAL: LazyLock<Typical> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../content/balance/typical.toml")).expect("the built-in yardsticks are valid")
});

#[derive(Deserialize)]
pub(crate) struct Typical {
    pub day: Day,
    pub threat: Threat,
    by_level: ByLevel,
}

#[derive(Deserialize)]
pub(crate) struct Day {
    pub fights: f64,
    pub rounds_per_fight: f64,
    pub short_rests: f64,
    pub foes_per_area: f64,
    pub slots_for_damage: f64,
}

#[derive(Deserialize)]
pub(crate) struct Threat {
    pub dice_share: f64,
    pub attacks: Vec<ByAttack>,
    pub saves: Vec<BySave>,
}

#[derive(Deserialize)]
pub(crate) struct ByAttack {
    pub share: f64,
    #[serde(rename = "type")]
    pub kind: DamageType,
}

#[derive(Deserialize)]
pub(crate) struct BySave {
    pub share: f64,
    #[serde(rename = "type")]
    pub kind: DamageType,
    pub ability: Ability,
}

#[derive(Deserialize)]
struct ByLevel {
    monster: [TypicalMonster; MAX_LEVEL as usize],
    hero: [TypicalHero; MAX_LEVEL as usize],
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub(crate) struct TypicalMonster {
    pub armor_class: u8,
    pub attack_bonus: i8,
    pub save_dc: u8,
    pub save_bonus: i8,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub(crate) struct TypicalHero {
    pub dpr: f64,
    pub hit_points: f64,
    pub armor_class: f64,
    pub save_dc: f64,
    pub save_bonus: i8,
    pub attacks: u8,
}

impl Typical {
    pub fn monster(&self, level: f64) -> TypicalMonster {
        self.by_level.monster[row(level)]
    }

    pub fn hero(&self, level: f64) -> TypicalHero {
        self.by_level.hero[row(level)]
    }
}

fn row(level: f64) -> usize {
    usize::from((level.round() as u8).clamp(1, MAX_LEVEL) - 1)
}
