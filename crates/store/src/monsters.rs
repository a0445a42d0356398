//! The bestiary. A monster is its `definition`; the other columns are copied from it, for people's own queries.

use std::sync::Arc;

use rules::{Monster, Ruleset};
use rusqlite::params;

use crate::json::Json;
use crate::{Error, Transaction};

impl Transaction<'_> {
    /// The fingerprint that [`replace_built_in_monsters`](Self::replace_built_in_monsters) was last given.
    pub fn built_in_fingerprint(&self, edition: Ruleset) -> Result<Option<String>, Error> {
        self.value("SELECT value FROM facts WHERE name = ?", [fact_of(edition)])
    }

    /// It differs whenever any monster does.
    pub fn bestiary_revision(&self) -> Result<i64, Error> {
        Ok(self.value("SELECT revision FROM bestiary", [])?.unwrap_or_default())
    }

    /// Makes these an edition's built-in monsters. Each keeps its id, and a user's own monster of the same name stays.
    pub fn replace_built_in_monsters(
        &self,
        edition: Ruleset,
        monsters: &[Arc<Monster>],
        fingerprint: &str,
    ) -> Result<(), Error> {
        let kept = monsters.iter().filter_map(|monster| self.put_monster(monster, true).transpose());
        let kept = kept.collect::<Result<Vec<i64>, _>>()?;
        self.execute(
            "DELETE FROM monsters WHERE ruleset = ? AND built_in AND id NOT IN (SELECT value FROM json_each(?))",
            params![edition.word(), Json(kept)],
        )?;
        self.execute("REPLACE INTO facts VALUES (?, ?)", [&fact_of(edition), fingerprint])?;
        Ok(())
    }

    /// Adds a user's own monster, in place of any of the same name.
    pub fn save_own_monster(&self, monster: &Monster) -> Result<(), Error> {
        self.put_monster(monster, false).map(drop)
    }

    /// Gives the row's id, unless the monster is built in and a user's own has its name.
    fn put_monster(&self, monster: &Monster, built_in: bool) -> Result<Option<i64>, Error> {
        let Monster { cr, xp, dpr, primary_attack_bonus, creature, .. } = monster;
        self.value(
            "INSERT INTO monsters
                 (name, ruleset, cr, xp, dpr, hp, ac, primary_attack_bonus, tags, definition, built_in, source)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)
             ON CONFLICT DO UPDATE
                 SET (name, cr, xp, dpr, hp, ac, primary_attack_bonus, tags, definition, built_in, source)
                 = (?1, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12) WHERE built_in OR NOT ?11
             RETURNING id",
            params![
                creature.name,
                creature.ruleset.word(),
                cr.value(),
                xp,
                dpr,
                creature.hit_points,
                creature.armor_class,
                primary_attack_bonus,
                monster.tags().collect::<Vec<_>>().join(","),
                Json(monster),
                built_in,
                monster.source_name()
            ],
        )
    }

    /// Removes the user's own monster that has exactly this name.
    pub fn remove_own_monster(&self, ruleset: Ruleset, name: &str) -> Result<(), Error> {
        let sql = "DELETE FROM monsters WHERE ruleset = ? AND name = ? AND NOT built_in";
        self.execute(sql, [ruleset.word(), name]).map(drop)
    }

    /// In alphabetical order.
    pub fn own_monster_names(&self, ruleset: Ruleset) -> Result<Vec<String>, Error> {
        let sql = "SELECT name FROM monsters WHERE ruleset = ? AND NOT built_in ORDER BY name";
        self.column(sql, [ruleset.word()])
    }

    /// Those that have monsters, in alphabetical order.
    pub fn rulesets(&self) -> Result<Vec<Ruleset>, Error> {
        self.documents("SELECT DISTINCT json_quote(ruleset) FROM monsters ORDER BY 1", [])
    }

    pub fn monsters(&self, ruleset: Ruleset) -> Result<Vec<Monster>, Error> {
        self.documents("SELECT definition FROM monsters WHERE ruleset = ?", [ruleset.word()])
    }

    pub fn built_in_monsters(&self, edition: Ruleset) -> Result<Vec<Monster>, Error> {
        self.documents("SELECT definition FROM monsters WHERE ruleset = ? AND built_in", [edition.word()])
    }

    pub fn own_monsters(&self, ruleset: Ruleset) -> Result<Vec<Monster>, Error> {
        self.documents("SELECT definition FROM monsters WHERE ruleset = ? AND NOT built_in", [ruleset.word()])
    }

    /// The monster with exactly this name, in any letter case.
    pub fn monster(&self, ruleset: Ruleset, name: &str) -> Result<Option<Monster>, Error> {
        let row =
            self.value("SELECT definition FROM monsters WHERE ruleset = ? AND name = ?", [ruleset.word(), name])?;
        Ok(row.map(|Json(monster)| monster))
    }
}

fn fact_of(edition: Ruleset) -> String {
    format!("built-in monsters of {edition}")
}
