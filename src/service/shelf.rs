//! The bestiaries as they were last read, shared by services on one database so that each need not read them again.

use std::sync::{Arc, Mutex, PoisonError};

use rules::{Bestiary, Ruleset, UnknownName};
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
            let revision = db.bestiary_revision()?;
            if kept.revision != revision {
                *kept = Kept { revision, bestiaries: Vec::new() };
            }
            if let Some(bestiary) = kept.bestiaries.iter().find(|own| own.ruleset() == ruleset) {
                return Ok(Arc::clone(bestiary));
            }
            let visitors = ruleset.other_edition().map(|other| db.own_monsters(other)).transpose()?;
            let monsters = db.monsters(stored_ruleset(db, ruleset)?)?;
            let bestiary = Arc::new(Bestiary::new(monsters).visited_by(visitors.unwrap_or_default()));
            kept.bestiaries.push(Arc::clone(&bestiary));
            Ok(bestiary)
        })
    }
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
