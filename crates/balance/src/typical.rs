//! The yardsticks that a party is measured against: a day of fights, and the usual monster and hero of each level.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rules::{Ability, Circumstance, DamageType, MAX_LEVEL};
use serde::Deserialize;

pub(crate) static TYPICAL: LazyLock<Typical> =
    LazyLock::new(|| toml::from_str(content::TYPICAL).expect("the built-in yardsticks are valid"));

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
    pub foes: f64,
    pub foes_spread: f64,
    pub clear_of_friends: f64,
    pub caught_again: f64,
    pub cover: f64,
    pub slots_spent: f64,
    pub bonus_attacks: f64,
    pub off_hand_attacks: f64,
    pub stances: f64,
    pub vexed: f64,
    pub cleaved: f64,
    pub hindering: f64,
    pub boons: f64,
    pub rounds_provoked: f64,
    pub room_for_summoned: f64,
    pub summoned_rounds: f64,
    pub likely: BTreeMap<Circumstance, f64>,
}

impl Day {
    pub fn rounds(&self) -> f64 {
        self.fights * self.rounds_per_fight
    }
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
    pub resists_weapons: f64,
    pub resists_spells: f64,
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

#[cfg(test)]
mod tests {
    use rules::{Bestiary, Monster};

    use super::*;

    #[test]
    fn typical_monsters_are_near_the_means_of_the_bestiary() {
        for level in (1..=MAX_LEVEL).map(f64::from) {
            // Few monsters have any one of the higher ratings.
            let is_near = |monster: &&Monster| (monster.cr.value() - level).abs() <= level / 6.0;
            let monsters: Vec<&Monster> = Bestiary::built_in().all().iter().map(|own| &**own).filter(is_near).collect();
            let creatures = || monsters.iter().map(|monster| &monster.creature);
            let impacts = creatures().flat_map(|own| &own.actions).flat_map(|action| &action.impacts);
            let saves = creatures().flat_map(|own| {
                [Ability::Dexterity, Ability::Constitution, Ability::Wisdom].map(|ability| own.save_bonus(ability))
            });

            let typical = TYPICAL.monster(level);
            let gaps = [
                mean(creatures().map(|own| own.armor_class)) - f64::from(typical.armor_class),
                mean(monsters.iter().map(|own| own.primary_attack_bonus)) - f64::from(typical.attack_bonus),
                mean(impacts.filter_map(|impact| impact.save?.dc)) - f64::from(typical.save_dc),
                mean(saves) - f64::from(typical.save_bonus),
            ];
            assert!(gaps.iter().all(|gap| gap.abs() <= 1.5), "level {level}: {gaps:.1?}");
        }
    }

    fn mean(figures: impl Iterator<Item = impl Into<f64>>) -> f64 {
        let figures: Vec<f64> = figures.map(Into::into).collect();
        figures.iter().sum::<f64>() / figures.len() as f64
    }
}
