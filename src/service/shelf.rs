//! The bestiaries as they were last read, shared by services on one database so that each need not read them again.

use std::sync::{Arc, Mutex, PoisonError};

use rules::{Bestiary, Monster, Ruleset, UnknownName, name_key, plural};
use store::{Store, Transaction};

use super::Error;

#[derive(Debug, Clone, Default)]
pub struct Shelf(Arc<Mutex<Kept>>);

#[derive(Debug, Default)]
struct Kept {
    revision: i64,
    bestiaries: Vec<Arc<Bestiary>>,
}

impl Shelf {
    /// A ruleset's bestiary as the database holds it now. Another game has only the monsters imported for it.
    pub(super) fn fetch(&self, store: &Store, ruleset: Ruleset) -> Result<Arc<Bestiary>, Error> {
        stock(store, ruleset)?;
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        store.read(|db| {
            if let Some(bestiary) = kept.current(db, ruleset)? {
                return Ok(bestiary);
            }
            let visitors = ruleset.other_edition().map(|other| db.own_monsters(other)).transpose()?;
            let monsters = db.monsters(stored_ruleset(db, ruleset)?)?;
            let bestiary = Arc::new(Bestiary::new(monsters).visited_by(visitors.unwrap_or_default()));
            kept.bestiaries.push(Arc::clone(&bestiary));
            Ok(bestiary)
        })
    }

    /// A bestiary in which `typed` means what it does in the whole one. Unless that is at hand, it lacks the user's
    /// monsters that the text cannot name, of which there may be many thousands.
    pub(super) fn excerpt(&self, store: &Store, ruleset: Ruleset, typed: &str) -> Result<Arc<Bestiary>, Error> {
        let Some(other) = ruleset.other_edition() else { return self.fetch(store, ruleset) };
        stock(store, ruleset)?;
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        store.read(|db| {
            if let Some(bestiary) = kept.current(db, ruleset)? {
                return Ok(bestiary);
            }
            let mut monsters = db.built_in_monsters(ruleset)?;
            monsters.extend(mentioned(db, ruleset, typed)?);
            Ok(Arc::new(Bestiary::new(monsters).visited_by(mentioned(db, other, typed)?)))
        })
    }
}

impl Kept {
    fn current(&mut self, db: &Transaction<'_>, ruleset: Ruleset) -> Result<Option<Arc<Bestiary>>, Error> {
        let revision = db.bestiary_revision()?;
        if self.revision != revision {
            *self = Self { revision, bestiaries: Vec::new() };
        }
        Ok(self.bestiaries.iter().find(|own| own.ruleset() == ruleset).cloned())
    }
}

/// The user's monsters whose names occur in a text. Every spelling of one holds a part of its name, or that part's plural.
fn mentioned(db: &Transaction<'_>, ruleset: Ruleset, typed: &str) -> Result<Vec<Monster>, Error> {
    let text = name_key(typed);
    let occurs = |part: &str| text.contains(&name_key(part)) || text.contains(&name_key(&plural(part)));
    let mut names = db.own_monster_names(ruleset)?;
    names.retain(|name| name.split([',', '(', '/']).map(str::trim).any(|part| !part.is_empty() && occurs(part)));
    Ok(names.iter().filter_map(|name| db.monster(ruleset, name).transpose()).collect::<Result<_, _>>()?)
}

/// Brings an edition's built-in monsters up to date. Nobody waits for those of an edition that they do not play.
pub(super) fn stock(store: &Store, ruleset: Ruleset) -> Result<(), Error> {
    if !Ruleset::EDITIONS.contains(&ruleset)
        || store.read(|db| db.built_in_fingerprint(ruleset))?.as_deref() == Some(Bestiary::FINGERPRINT)
    {
        return Ok(());
    }
    // They are read before the transaction, so that no other writer waits for that.
    Bestiary::of(ruleset);
    store.write(|db| restock(db, ruleset))
}

pub(super) fn restock(db: &Transaction<'_>, edition: Ruleset) -> Result<(), Error> {
    Ok(db.replace_built_in_monsters(edition, Bestiary::of(edition).all(), Bestiary::FINGERPRINT)?)
}

/// A ruleset as the database spells it, unless it is another game that has no monsters.
pub(super) fn stored_ruleset(db: &Transaction<'_>, ruleset: Ruleset) -> Result<Ruleset, Error> {
    if Ruleset::EDITIONS.contains(&ruleset) {
        return Ok(ruleset);
    }
    let known = db.rulesets()?;
    let unknown =
        || UnknownName::among("ruleset with monsters", ruleset.word(), known.iter().map(Ruleset::word)).into();
    known.iter().copied().find(|&own| own == ruleset).ok_or_else(unknown)
}
