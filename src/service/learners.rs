//! Those who are learning the game: how each wants to be helped, and what they are told and asked.

use std::sync::Arc;

use balance::Party;
use crawl::Event;
use present::teaching::{Note, Question, notes, questions};
use rules::{Hero, Ruleset};
use serde::Deserialize;
use store::{Learner, Transaction};
use table::{Marking, TableQuestion, Tuition};
use trainer::Concept;
use trainer::progress::{Mastery, Progress};
use trainer::quiz::{Streaks, Topic};
use utoipa::ToSchema;

use super::{Error, Service};

/// In characters.
pub(super) const LONGEST_LEARNERS_NAME: usize = 40;

/// Whatever is left out stays as it is.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LearnerChange {
    /// An empty one takes the name away.
    pub name: Option<String>,
    /// Whether a rule is explained the first time that it comes up.
    pub notes: Option<bool>,
    /// Whether to be asked what a real table would ask. Switching it on starts every topic afresh.
    pub work_it_out: Option<bool>,
    /// `2014` or `2024`: the edition whose lessons they take.
    #[schema(value_type = Option<String>)]
    pub ruleset: Option<Ruleset>,
}

/// Some of a table's latest moves, as they concern one player.
#[derive(Debug, Clone)]
pub struct Happenings {
    /// The events of each, under the revision that it led to.
    pub moves: Vec<(u64, Vec<Event>)>,
    pub party: Arc<Party>,
    /// The places in the party of those whom the player plays.
    pub own: Vec<usize>,
}

impl Happenings {
    fn questions(&self, events: &[Event]) -> Vec<Question> {
        questions(events, &self.own.iter().map(|&hero| &self.party.heroes[hero]).collect::<Vec<&Hero>>())
    }
}

impl Service {
    /// The learner who has this token. A token that is new makes a new learner.
    pub fn learner(&self, token: &str) -> Result<Learner, Error> {
        match self.store.read(|db| db.learner(token))? {
            Some(learner) => Ok(learner),
            None => Ok(self.store.write(|db| db.enrol(token))?),
        }
    }

    pub fn change_learner(&self, before: &Learner, change: LearnerChange) -> Result<Learner, Error> {
        let name = change.name.map(|name| name.trim().to_owned()).or_else(|| before.name.clone());
        if name
            .as_ref()
            .is_some_and(|name| name.chars().count() > LONGEST_LEARNERS_NAME || name.contains(char::is_control))
        {
            return Err(Error::LearnersName);
        }
        let learner = Learner {
            id: before.id,
            name: name.filter(|name| !name.is_empty()),
            notes: change.notes.unwrap_or(before.notes),
            work_it_out: change.work_it_out.unwrap_or(before.work_it_out),
            ruleset: change.ruleset.map(Ruleset::edition).or(before.ruleset),
        };
        self.write(|db| {
            if learner.work_it_out && !before.work_it_out {
                Topic::ALL.iter().try_for_each(|topic| db.set_streak(learner.id, topic.word(), 0))?;
            }
            Ok(db.set_learner(&learner)?)
        })?;
        Ok(learner)
    }

    /// The topics that a learner is no longer asked about.
    pub fn known_topics(&self, learner: &Learner) -> Result<Vec<Topic>, Error> {
        let streaks = self.read(|db| streaks(db, learner))?;
        Ok(Topic::ALL.iter().copied().filter(|&topic| streaks.knows(topic)).collect())
    }

    /// It changes nothing: a note is offered until it has been read in an edition that has the same rule.
    pub fn tuition(&self, learner: &Learner, happenings: &Happenings) -> Result<Tuition, Error> {
        let (read, streaks) = self.read(|db| Ok((db.notes_shown(learner.id)?, streaks(db, learner)?)))?;
        let mut tuition = Tuition::default();
        if learner.notes {
            let events: Vec<Event> = happenings.moves.iter().flat_map(|(_, events)| events.clone()).collect();
            let has_read = |note: &Note| {
                read.iter()
                    .any(|(id, edition)| *id == note.concept.id && note.concept.entry().text(*edition) == note.rule)
            };
            let Party { heroes, profile, .. } = &*happenings.party;
            let unread = notes(&events, heroes, profile.ruleset).into_iter().filter(|note| !has_read(note));
            tuition.notes.extend(unread.map(Into::into));
        }
        for (revision, events) in happenings.moves.iter().filter(|_| learner.work_it_out) {
            let questions = happenings.questions(events);
            let topics: Vec<Topic> = questions.iter().map(|question| question.topic).collect();
            tuition.questions.extend(streaks.pick(&topics, *revision).into_iter().map(|number| {
                let Question { text, options, hint, .. } = questions[number].clone();
                TableQuestion { revision: *revision, number, text, options, hint }
            }));
        }
        Ok(tuition)
    }

    /// With no `ruleset`, it has been read in both editions.
    pub fn mark_note_read(&self, learner: &Learner, concept: &str, ruleset: Option<Ruleset>) -> Result<(), Error> {
        let concept: Concept = concept.parse()?;
        let mut editions = Ruleset::EDITIONS.into_iter().filter(|&own| ruleset.is_none_or(|it| it.edition() == own));
        Ok(self
            .store
            .write(|db| editions.try_for_each(|edition| db.add_note_shown(learner.id, &concept.id, edition)))?)
    }

    /// Marks the answer to one of the questions that the first of some moves raises.
    pub fn mark_answer(
        &self,
        learner: &Learner,
        happenings: &Happenings,
        number: usize,
        given: &str,
    ) -> Result<Marking, Error> {
        let questions = happenings.moves.first().map(|(_, events)| happenings.questions(events)).unwrap_or_default();
        let question = questions.get(number).ok_or(Error::NoSuchQuestion)?;
        let is_right = question.is_answered_by(given);
        self.write(|db| {
            let mut streaks = streaks(db, learner)?;
            streaks.record(question.topic, is_right);
            db.set_streak(learner.id, question.topic.word(), streaks.of(question.topic))?;
            let mastery = if streaks.knows(question.topic) { Mastery::Alone } else { Mastery::Seen };
            let concepts = [(question.topic.concept(), mastery)].into();
            Ok(db.add_progress(learner.id, &Progress { concepts, ..Progress::default() })?)
        })?;
        Ok(Marking { is_right, answer: question.answer.clone(), explanation: question.explanation(given) })
    }
}

fn streaks(db: &Transaction<'_>, learner: &Learner) -> Result<Streaks, Error> {
    let streaks = db.streaks(learner.id)?.into_iter();
    Ok(streaks.filter_map(|(topic, streak)| Some((topic.parse().ok()?, streak))).collect())
}
