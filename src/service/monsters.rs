//! Looking monsters up, and keeping users' own.

use std::sync::Arc;

use balance::Role;
use rules::{Bestiary, Group, Monster, Ruleset, UnknownName, same_name};
use serde::Serialize;

use super::shelf::{restock, stock, stored_ruleset};
use super::{Error, Service};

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
    /// The book or the file that it comes from.
    pub source: String,
    /// The whole monster, for a stat block.
    #[serde(skip)]
    pub monster: Arc<Monster>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Removed {
    pub name: String,
    /// A built-in monster of the same name is back.
    pub restored: bool,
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
            source: monster.source_name().to_owned(),
            monster,
        }
    }
}

impl Service {
    /// An exact name costs one row.
    pub fn monster(&self, ruleset: Ruleset, name: &str) -> Result<MonsterView, Error> {
        stock(&self.store, ruleset)?;
        let monster = match self.store.read(|db| db.monster(ruleset, name.trim()))? {
            Some(monster) => Arc::new(monster),
            None => self.look_up(ruleset, name, |bestiary| bestiary.get(name).cloned())?,
        };
        Ok(monster.into())
    }

    /// Reads a list like `wight, 5 skeletons`.
    pub(super) fn groups(&self, ruleset: Ruleset, list: &str) -> Result<Vec<Group>, Error> {
        self.look_up(ruleset, list, |bestiary| bestiary.parse_list(list))
    }

    /// Only a mistake needs the whole bestiary, to suggest the nearest name.
    fn look_up<T, E>(&self, ruleset: Ruleset, typed: &str, find: impl Fn(&Bestiary) -> Result<T, E>) -> Result<T, Error>
    where
        Error: From<E>,
    {
        match find(&*self.shelf.excerpt(&self.store, ruleset, typed)?) {
            Ok(found) => Ok(found),
            Err(_) => Ok(find(self.bestiary(ruleset)?)?),
        }
    }

    /// Removes an imported monster. Dungeons and games that have it keep their own copies.
    pub fn remove_monster(&mut self, ruleset: Ruleset, typed: &str) -> Result<Removed, Error> {
        self.forget_bestiaries();
        self.write(|db| {
            let ruleset = stored_ruleset(db, ruleset)?;
            let own = db.own_monster_names(ruleset)?;
            let Some(name) = own.iter().find(|name| same_name(name, typed)) else {
                return Err(match built_in_name(ruleset, typed) {
                    Some(name) => Error::BuiltInMonster(name),
                    None => UnknownName::among("imported monster", typed, own.iter().map(String::as_str)).into(),
                });
            };
            db.remove_own_monster(ruleset, name)?;
            let restored = built_in_name(ruleset, name).is_some();
            if restored {
                restock(db, ruleset)?;
            }
            Ok(Removed { name: name.clone(), restored })
        })
    }
}

pub(super) fn built_in_name(ruleset: Ruleset, typed: &str) -> Option<&'static str> {
    let all = Ruleset::EDITIONS.contains(&ruleset).then(|| Bestiary::of(ruleset).all())?;
    all.iter().map(|monster| monster.name()).find(|name| same_name(name, typed))
}
