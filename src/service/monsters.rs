//! Looking monsters up.

use std::ops::RangeInclusive;
use std::sync::Arc;

use balance::{Profile, Role, Tuning};
use rules::{Challenge, Monster, Ruleset};
use serde::Serialize;

use super::{Error, PartySource, Service};

/// A monster must meet every part that is given.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MonsterFilter {
    pub tags: Vec<String>,
    pub role: Option<Role>,
    pub cr: Option<RangeInclusive<Challenge>>,
    /// Whom leaders and minions are measured against. With none, it is four typical heroes of level 5.
    pub party: Option<PartySource>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct MonsterView {
    pub name: String,
    pub ruleset: Ruleset,
    pub cr: f64,
    pub xp: u32,
    pub hp: u16,
    pub ac: u8,
    pub dpr: f64,
    pub primary_attack_bonus: i8,
    pub tags: Vec<String>,
    /// Those that its mechanics suit, whoever it fights.
    pub roles: Vec<Role>,
    pub unmodelled: Vec<String>,
    pub no_effect_in_play: Vec<String>,
    /// The whole monster, for a stat block.
    #[serde(skip)]
    pub monster: Arc<Monster>,
}

impl From<Arc<Monster>> for MonsterView {
    fn from(monster: Arc<Monster>) -> Self {
        let creature = &monster.creature;
        Self {
            name: creature.name.clone(),
            ruleset: creature.ruleset,
            cr: monster.cr.value(),
            xp: monster.xp,
            hp: creature.hit_points,
            ac: creature.armor_class,
            dpr: monster.dpr,
            primary_attack_bonus: monster.primary_attack_bonus,
            tags: monster.tags().map(str::to_owned).collect(),
            roles: Role::by_mechanics(&monster).iter().collect(),
            unmodelled: creature.unmodelled.clone(),
            no_effect_in_play: creature.no_effect_in_play.clone(),
            monster,
        }
    }
}

impl Service {
    /// In alphabetical order.
    pub fn monsters(&self, filter: MonsterFilter) -> Result<Vec<MonsterView>, Error> {
        let bestiary = self.bestiary()?;
        let tags = bestiary.known_tags(&filter.tags)?;
        let deadly = match filter.party.map(|party| self.resolve(party)).transpose()? {
            Some((party, settings)) => settings.tuning.deadly(&party.profile),
            None => Tuning::default().deadly(&Profile::typical(5, 4)),
        };
        let plays = |monster: &Monster, role| {
            Role::by_budget(monster, deadly) == Some(role) || Role::by_mechanics(monster).contains(role)
        };
        let is_wanted = |monster: &&Arc<Monster>| {
            tags.iter().all(|tag| monster.has_tag(tag))
                && filter.cr.as_ref().is_none_or(|range| range.contains(&monster.cr))
                && filter.role.is_none_or(|role| plays(monster, role))
        };
        Ok(bestiary.all().iter().filter(is_wanted).cloned().map(MonsterView::from).collect())
    }

    /// An exact name costs one row. A plural, a short name or a misspelling needs the whole bestiary.
    pub fn monster(&self, name: &str) -> Result<MonsterView, Error> {
        let monster = match self.store.read(|db| db.monster(Ruleset::default(), name.trim()))? {
            Some(monster) => Arc::new(monster),
            None => Arc::clone(self.bestiary()?.get(name)?),
        };
        Ok(monster.into())
    }
}
