//! Playing a lesson. Each learner has one classroom: a campaign that no list shows, in which every lesson is set up.

use balance::Settings;
use crawl::{Command, Event};
use store::{CampaignId, LearnerId, Request};
use trainer::lesson::{Attempt, Lesson, Record, Set};
use trainer::progress::Progress;

use super::Session;
use crate::service::{Error, Seed, Service};

impl Service {
    /// Sets a part of a lesson up in a learner's classroom, in place of what was there, and returns its number.
    pub fn start_lesson(&self, learner: LearnerId, lesson: &Lesson, part: usize, seed: Seed) -> Result<i64, Error> {
        let mut record = Record::default();
        record.turn_to(part);
        Ok(self.set_up(learner, lesson, &record, seed.value(), None)?.number())
    }

    /// A learner's classroom and the lesson in it, if they have begun one.
    pub fn lesson_under_way(&self, learner: LearnerId) -> Result<Option<(i64, Attempt)>, Error> {
        self.read(|db| {
            let Some(classroom) = db.classroom_of(learner)? else { return Ok(None) };
            Ok(db.attempt(classroom)?.map(|attempt| (classroom.number(), attempt)))
        })
    }

    /// Opens a campaign's game, if it is a classroom.
    pub fn classroom(&self, number: i64) -> Result<Option<Session<'_>>, Error> {
        self.read(|db| {
            let Some((campaign, learner)) = db.classroom(number)? else { return Ok(None) };
            let (found, saved) = (db.campaign(campaign)?, db.game(campaign)?);
            Ok(saved.map(|saved| Session { learner: Some(learner), ..Session::new(self, found, saved) }))
        })
    }

    fn set_up(
        &self,
        learner: LearnerId,
        lesson: &Lesson,
        record: &Record,
        seed: u64,
        request: Option<&Request>,
    ) -> Result<CampaignId, Error> {
        let settings = Settings::default();
        let part = lesson.parts.get(record.part).ok_or(Error::NoSuchPart(lesson.parts.len()))?;
        let (game, standing, events) =
            Set::new(part, &lesson.party()?, self.sources(lesson.ruleset, &settings)?)?.open(seed)?;
        self.write(|db| {
            let campaign = match db.classroom_of(learner)? {
                Some(classroom) => classroom,
                // No campaign that a user names has two lines, so the name is free.
                None => db.add_campaign(&format!("Lessons\n{learner:?}"), &game.party, settings)?,
            };
            db.set_lesson(campaign, learner, lesson)?;
            db.set_record(campaign, record)?;
            db.put_game(campaign, game, &[events])?;
            db.set_standing(campaign, &standing)?;
            request.map(|request| db.keep_receipt(campaign, request, &[])).transpose()?;
            Ok(campaign)
        })
    }
}

impl Session<'_> {
    /// The learner whose classroom this is, if it is one.
    pub const fn learner(&self) -> Option<LearnerId> {
        self.learner
    }

    /// `None` outside a classroom.
    pub fn attempt(&self) -> Result<Option<Attempt>, Error> {
        let Some(_) = self.learner else { return Ok(None) };
        Ok(self.service.store.read(|db| db.attempt(self.campaign))?)
    }

    pub(super) fn carry_out_in_lesson(
        &mut self,
        mut attempt: Attempt,
        commands: &[Command],
        request: Option<&Request>,
    ) -> Result<Vec<Event>, Error> {
        let mut game = self.saved.game.clone();
        let events = self.with_sources(|sources| attempt.play(&mut game, commands, sources))??;
        self.saved = self.service.write(|db| {
            let saved = db.save_game(self.campaign, Some(&self.saved), game, &events)?;
            db.set_record(self.campaign, &attempt.record)?;
            db.set_standing(self.campaign, &attempt.standing)?;
            self.acknowledge(db, request, &events).map(|()| saved)
        })?;
        Ok(events)
    }

    /// Keeps a change that no undo takes back: a tip, or a pause.
    pub fn keep_record(&self, record: &Record, request: &Request) -> Result<(), Error> {
        self.service.write(|db| {
            db.set_record(self.campaign, record)?;
            self.acknowledge(db, Some(request), &[])
        })
    }

    /// Sets up the part that a record is at, with new dice.
    pub fn set_up(&mut self, lesson: &Lesson, record: &Record, request: &Request) -> Result<(), Error> {
        let learner = self.learner.ok_or(Error::NoLesson)?;
        self.service.set_up(learner, lesson, record, self.game().progress.seed.wrapping_add(1), Some(request))?;
        self.catch_up()
    }

    /// The next lesson of the same edition that this many learners can share. Drills have none.
    pub fn sequel(&self, lesson: &Lesson, learners: usize) -> Result<Option<Lesson>, Error> {
        let mut later = self.service.lessons(lesson.ruleset)?.into_iter().skip_while(|own| own.id != lesson.id).skip(1);
        Ok(later.find(|own| own.ruleset == lesson.ruleset && own.seats() >= learners))
    }

    /// Adds to a learner's progress.
    pub fn credit(&self, learner: LearnerId, gained: &Progress) -> Result<(), Error> {
        Ok(self.service.store.write(|db| db.add_progress(learner, gained))?)
    }
}
