//! The bestiary. A monster is its `definition`; the other columns are copied from it, for people's own queries.

use std::sync::Arc;

use rules::{Monster, Ruleset};
use rusqlite::params;

use crate::json::Json;
use crate::{Error, Transaction};

impl Transaction<'_> {
    /// The fingerprint that [`replace_built_in_monsters`](Self::replace_built_in_monsters) was last given.
    pub fn built_in_fingerprint(&self) -> Result<Option<String>, Error> {
        self.value("SELECT value FROM facts WHERE name = 'built-in monsters'", [])
    }

    /// Makes these the built-in monsters. Each keeps its id, and a user's own monster of the same name stays.
    pub fn replace_built_in_monsters(&self, monsters: &[Arc<Monster>], fingerprint: &str) -> Result<(), Error> {
        let mut kept: Vec<i64> = Vec::new();
        for monster in monsters {
            let Monster { cr, xp, dpr, primary_attack_bonus, creature } = &**monster;
            let tags = monster.tags().collect::<Vec<_>>().join(",");
            kept.extend(self.value::<i64>(
                "INSERT INTO monsters (name, ruleset, cr, xp, dpr, hp, ac, primary_attack_bonus, tags, definition, built_in)
                 VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, 1)
                 ON CONFLICT DO UPDATE SET (name, cr, xp, dpr, hp, ac, primary_attack_bonus, tags, definition)
                     = (?1, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) WHERE built_in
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
                    tags,
                    Json(monster)
                ],
            )?);
        }
        self.execute(
            "DELETE FROM monsters WHERE built_in AND id NOT IN (SELECT value FROM json_each(?))",
            [Json(kept)],
        )?;
        self.execute("REPLACE INTO facts VALUES ('built-in monsters', ?)", [fingerprint])?;
        Ok(())
    }

    pub fn monsters(&self, ruleset: Ruleset) -> Result<Vec<Monster>, Error> {
        let rows = self.rows("SELECT definition FROM monsters WHERE ruleset = ?", [ruleset.word()])?;
        Ok(rows.into_iter().map(|(Json(monster),)| monster).collect())
    }

    /// The monster with exactly this name, in any letter case.
    pub fn monster(&self, ruleset: Ruleset, name: &str) -> Result<Option<Monster>, Error> {
        let row =
            self.value("SELECT definition FROM monsters WHERE ruleset = ? AND name = ?", [ruleset.word(), name])?;
        Ok(row.map(|Json(monster)| monster))
    }
}
