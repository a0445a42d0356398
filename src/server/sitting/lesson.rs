//! A table at which a lesson is played: who is learning, who is teaching, and what each may ask for.

use std::collections::BTreeSet;
use std::sync::Arc;

use store::{LearnerId, Request};
use table::{LessonPanel, LessonRequest};
use trainer::lesson::{Attempt, Record, Status};
use trainer::progress::Progress;

use super::{Outcome, Sitting, Stamp};
use crate::server::problem::Problem;
use crate::server::snapshot::Snapshot;
use crate::server::visit::Player;
use crate::service;

/// The lesson at a table, with everyone's hints in it.
#[derive(Debug)]
pub struct Class {
    attempt: Attempt,
    /// The title of the lesson that comes next.
    sequel: Option<String>,
}

impl Snapshot {
    /// The lesson as one player sees it.
    pub fn lesson_for(&self, player: Player) -> Option<LessonPanel> {
        let (class, heroes) = (self.class.as_ref()?, self.heroes_of(player));
        let is_teacher = player == Player::Host && heroes.is_empty();
        Some(table::lesson_panel(&class.attempt, class.sequel.as_deref(), &heroes, is_teacher))
    }

    /// The host plays those that nobody has claimed.
    fn heroes_of(&self, player: Player) -> Vec<usize> {
        (0..self.claims.len()).filter(|&hero| self.claims[hero].unwrap_or(Player::Host) == player).collect()
    }

    /// Those who have a hero to play.
    fn learners(&self) -> BTreeSet<Player> {
        self.claims.iter().map(|claim| claim.unwrap_or(Player::Host)).collect()
    }
}

impl Sitting<'_> {
    /// Says whose progress a player's play counts toward.
    pub fn introduce(&mut self, player: Player, learner: LearnerId) {
        self.learners.insert(player, learner);
    }

    pub fn ask_of_lesson(&mut self, player: Player, stamp: Stamp, asked: LessonRequest) -> Result<Outcome, Problem> {
        self.once(player, stamp.id, |sitting, request| {
            let mut attempt = sitting.session.attempt()?.ok_or(service::Error::NoLesson)?;
            sitting.require_right_to_ask(player, asked)?;
            let part = attempt.record.part;
            let part = match asked {
                LessonRequest::Tip => {
                    attempt.give_tip(&sitting.now.heroes_of(player));
                    None
                }
                LessonRequest::Pause | LessonRequest::Resume => {
                    attempt.record.paused = asked == LessonRequest::Pause;
                    None
                }
                LessonRequest::Again => Some(part),
                LessonRequest::Part(part) => Some(part),
                LessonRequest::Next if attempt.is_over() => {
                    let sequel = sitting.session.sequel(&attempt.lesson, sitting.now.learners().len())?;
                    let last = || Problem::conflict("no lesson comes after this one", "choose one at /learn");
                    (attempt.lesson, attempt.record) = (sequel.ok_or_else(last)?, Record::default());
                    Some(0)
                }
                LessonRequest::Next if attempt.standing.status == Status::Done => Some(part + 1),
                LessonRequest::Next => {
                    return Err(Problem::conflict("this part is not done yet", "finish its task first"));
                }
            };
            match part {
                Some(part) => sitting.turn_to(attempt, part, stamp.revision, request)?,
                None => {
                    sitting.session.keep_record(&attempt.record, request)?;
                    sitting.redraw()?;
                }
            }
            Ok(Vec::new())
        })
    }

    /// Refuses a guest while the teacher has paused the lesson.
    pub(super) fn require_unpaused(&self, player: Player) -> Result<(), Problem> {
        match &self.now.class {
            Some(class) if class.attempt.record.paused && player != Player::Host => {
                Err(Problem::forbidden("the teacher has paused the lesson", "wait until it goes on"))
            }
            _ => Ok(()),
        }
    }

    /// Reads the lesson again, and credits the learners when a part begins or is done.
    pub(super) fn follow_lesson(&mut self) -> Result<(), Problem> {
        let Some(attempt) = self.session.attempt()? else { return Ok(()) };
        let mark = |attempt: &Attempt| (attempt.lesson.id.clone(), attempt.record.part, attempt.standing.status);
        // Who played whom is not known of a part that was done before the table was opened.
        let is_news = match &self.now.class {
            Some(before) => mark(&before.attempt) != mark(&attempt),
            None => attempt.standing.status != Status::Done,
        };
        for player in self.now.learners().into_iter().filter(|_| is_news) {
            let learner =
                if player == Player::Host { self.session.learner() } else { self.learners.get(&player).copied() };
            self.arrears
                .credits
                .extend(learner.map(|learner| (learner, gained(&attempt, &self.now.heroes_of(player)))));
        }
        let sequel =
            if attempt.is_over() { self.session.sequel(&attempt.lesson, self.now.learners().len())? } else { None };
        self.now.class = Some(Arc::new(Class { attempt, sequel: sequel.map(|lesson| lesson.title) }));
        Ok(())
    }

    fn require_right_to_ask(&self, player: Player, request: LessonRequest) -> Result<(), Problem> {
        self.require_unpaused(player)?;
        match request {
            _ if player == Player::Host => Ok(()),
            LessonRequest::Part(_) | LessonRequest::Pause | LessonRequest::Resume => {
                Err(Problem::forbidden("only the host can pause or rewind the lesson", "ask the host"))
            }
            _ if self.now.heroes_of(player).is_empty() => {
                Err(Problem::forbidden("you are only watching this lesson", "claim a hero first"))
            }
            _ => Ok(()),
        }
    }

    fn turn_to(
        &mut self,
        Attempt { lesson, mut record, .. }: Attempt,
        part: usize,
        revision: u64,
        request: &Request,
    ) -> Result<(), Problem> {
        self.require_current(revision)?;
        record.turn_to(part);
        self.session.set_up(&lesson, &record, request)?;
        self.moves.clear();
        self.retell()
    }
}

/// What a learner has done with these heroes.
fn gained(attempt: &Attempt, heroes: &[usize]) -> Progress {
    let mastery = attempt.mastery_of_part(heroes);
    let mut gained = Progress::default();
    gained.concepts.extend(attempt.part().concepts.iter().map(|&concept| (concept, mastery)));
    if attempt.standing.status == Status::Done {
        gained.lessons.insert(attempt.lesson.id.clone(), attempt.mastery_of_lesson(heroes));
    }
    gained
}
