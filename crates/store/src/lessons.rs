//! Teachers' own lessons, the lesson at each learner's table, and what each learner has mastered.

use rusqlite::params;
use trainer::lesson::{Attempt, Lesson, Record, Standing};
use trainer::progress::{Mastery, Progress};

use crate::json::Json;
use crate::{CampaignId, Error, LearnerId, Transaction};

impl Transaction<'_> {
    /// In the order that they were first added.
    pub fn own_lessons(&self) -> Result<Vec<Lesson>, Error> {
        self.documents("SELECT lesson FROM lessons ORDER BY rowid", [])
    }

    /// It replaces one with the same id.
    pub fn save_lesson(&self, lesson: &Lesson) -> Result<(), Error> {
        let sql = "INSERT INTO lessons VALUES (?1, ?2) ON CONFLICT DO UPDATE SET lesson = ?2";
        self.execute(sql, params![lesson.id, Json(lesson)]).map(drop)
    }

    pub fn delete_lesson(&self, id: &str) -> Result<(), Error> {
        self.execute("DELETE FROM lessons WHERE id = ?", [id]).map(drop)
    }

    pub fn classroom_of(&self, learner: LearnerId) -> Result<Option<CampaignId>, Error> {
        Ok(self.value("SELECT campaign_id FROM classrooms WHERE learner_id = ?", [learner.0])?.map(CampaignId))
    }

    /// The campaign with this number and its learner, if it is a classroom.
    pub fn classroom(&self, number: i64) -> Result<Option<(CampaignId, LearnerId)>, Error> {
        let learner = self.value("SELECT learner_id FROM classrooms WHERE campaign_id = ?", [number])?;
        Ok(learner.map(|learner| (CampaignId(number), LearnerId(learner))))
    }

    /// Makes a campaign a learner's classroom, if it is not yet, and sets a lesson there.
    pub fn set_lesson(&self, campaign: CampaignId, learner: LearnerId, lesson: &Lesson) -> Result<(), Error> {
        let sql = "INSERT OR REPLACE INTO classrooms VALUES (?, ?, ?, ?)";
        self.execute(sql, params![campaign.0, learner.0, Json(lesson), Json(Record::default())]).map(drop)
    }

    /// `None` for a campaign that is no classroom.
    pub fn attempt(&self, campaign: CampaignId) -> Result<Option<Attempt>, Error> {
        let sql = "SELECT lesson, record, standing FROM classrooms
                   JOIN games USING (campaign_id) JOIN standings USING (campaign_id, save) WHERE campaign_id = ?";
        let row = self.row(sql, [campaign.0])?;
        Ok(row.map(|(Json(lesson), Json(record), Json(standing))| Attempt { lesson, record, standing }))
    }

    pub fn set_record(&self, campaign: CampaignId, record: &Record) -> Result<(), Error> {
        self.execute("UPDATE classrooms SET record = ? WHERE campaign_id = ?", params![Json(record), campaign.0])
            .map(drop)
    }

    /// Keeps it with the game's latest save.
    pub fn set_standing(&self, campaign: CampaignId, standing: &Standing) -> Result<(), Error> {
        let sql = "INSERT OR REPLACE INTO standings SELECT campaign_id, save, ? FROM games WHERE campaign_id = ?";
        self.execute(sql, params![Json(standing), campaign.0]).map(drop)
    }

    /// A concept whose first-time note has been shown counts as seen.
    pub fn progress(&self, learner: LearnerId) -> Result<Progress, Error> {
        let mastered = |kind: &str| {
            let sql = "SELECT subject, mastery FROM mastery WHERE learner_id = ? AND kind = ?";
            let rows: Vec<(String, u8)> = self.rows(sql, params![learner.0, kind])?;
            Ok::<_, Error>(rows.into_iter().filter_map(|(id, rank)| Some((id, *Mastery::ALL.get(usize::from(rank))?))))
        };
        let seen = self.notes_shown(learner)?.into_iter().map(|(id, _)| (id, Mastery::Seen));
        let concepts = seen.chain(mastered("concept")?).filter_map(|(id, mastery)| Some((id.parse().ok()?, mastery)));
        Ok(Progress { concepts: concepts.collect(), lessons: mastered("lesson")?.collect() })
    }

    /// Nothing is lowered.
    pub fn add_progress(&self, learner: LearnerId, gained: &Progress) -> Result<(), Error> {
        let concepts = gained.concepts.iter().map(|(concept, mastery)| ("concept", &concept.id, mastery));
        let lessons = gained.lessons.iter().map(|(id, mastery)| ("lesson", id, mastery));
        for (kind, id, &mastery) in concepts.chain(lessons) {
            let sql =
                "INSERT INTO mastery VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET mastery = ?4 WHERE mastery < ?4";
            self.execute(sql, params![learner.0, kind, id, mastery as u8])?;
        }
        Ok(())
    }
}
