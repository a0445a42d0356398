//! Those who are learning the game, and how each wants to be helped.

use rules::Ruleset;
use rusqlite::params;

use crate::json::Json;
use crate::{Error, Transaction};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LearnerId(pub(crate) i64);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Learner {
    pub id: LearnerId,
    pub name: Option<String>,
    /// Whether a rule is explained the first time that it comes up.
    pub notes: bool,
    /// Whether they are asked what a real table would ask.
    pub work_it_out: bool,
    /// The edition whose lessons they take, once they have chosen one.
    pub ruleset: Option<Ruleset>,
}

impl Transaction<'_> {
    pub fn learner(&self, token: &str) -> Result<Option<Learner>, Error> {
        let sql = "SELECT id, name, notes, work_it_out, json_quote(ruleset) FROM learners WHERE token = ?";
        let Some((id, name, notes, work_it_out, Json(ruleset))) = self.row(sql, [token])? else { return Ok(None) };
        Ok(Some(Learner { id: LearnerId(id), name, notes, work_it_out, ruleset }))
    }

    /// Returns the learner who has this token, who is new unless they had it already.
    pub fn enrol(&self, token: &str) -> Result<Learner, Error> {
        self.execute("INSERT OR IGNORE INTO learners (token) VALUES (?)", [token])?;
        self.learner(token)?.ok_or_else(|| Error::damaged("a learner is missing"))
    }

    pub fn set_learner(&self, Learner { id, name, notes, work_it_out, ruleset }: &Learner) -> Result<(), Error> {
        let sql = "UPDATE learners SET name = ?, notes = ?, work_it_out = ?, ruleset = ? WHERE id = ?";
        self.execute(sql, params![name, notes, work_it_out, ruleset.as_ref().map(Ruleset::word), id.0])?;
        Ok(())
    }

    /// The id of each concept whose note a learner has read, with the edition that they read it in.
    pub fn notes_shown(&self, learner: LearnerId) -> Result<Vec<(String, Ruleset)>, Error> {
        let rows =
            self.rows("SELECT concept, json_quote(ruleset) FROM notes_shown WHERE learner_id = ?", [learner.0])?;
        Ok(rows.into_iter().map(|(concept, Json(edition))| (concept, edition)).collect())
    }

    pub fn add_note_shown(&self, learner: LearnerId, concept: &str, edition: Ruleset) -> Result<(), Error> {
        let sql = "INSERT OR IGNORE INTO notes_shown VALUES (?, ?, ?)";
        self.execute(sql, params![learner.0, concept, edition.word()]).map(drop)
    }

    /// For each kind of question, how many a learner has lately got right in a row.
    pub fn streaks(&self, learner: LearnerId) -> Result<Vec<(String, u32)>, Error> {
        self.rows("SELECT question, streak FROM streaks WHERE learner_id = ?", [learner.0])
    }

    pub fn set_streak(&self, learner: LearnerId, question: &str, streak: u32) -> Result<(), Error> {
        self.execute("INSERT OR REPLACE INTO streaks VALUES (?, ?, ?)", params![learner.0, question, streak])?;
        Ok(())
    }
}
