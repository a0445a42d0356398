//! What a table keeps of its latest moves for those who are learning, and trying a fight again.

use std::ops::RangeBounds;
use std::sync::Arc;

use crawl::{Event, Seat};
use store::CampaignId;

use super::{Outcome, Player, Problem, Sitting, Stamp, keep};
use crate::service::Happenings;

/// A learner who is slow to answer may be this many moves behind the table.
const MOVES_KEPT: usize = 64;

impl Sitting<'_> {
    pub const fn campaign(&self) -> CampaignId {
        self.session.campaign()
    }

    /// The moves that led to these revisions, as far as they are kept and have not been undone.
    pub fn happenings(&self, player: Player, revisions: impl RangeBounds<u64>) -> Happenings {
        let plays = |&hero: &usize| {
            self.game().progress.members[hero].seat != Seat::Autopilot
                && self.now.claims[hero].unwrap_or(Player::Host) == player
        };
        Happenings {
            moves: self.news.iter().filter(|(revision, _)| revisions.contains(revision)).cloned().collect(),
            party: Arc::clone(&self.game().party),
            own: (0..self.now.claims.len()).filter(plays).collect(),
        }
    }

    pub fn try_again(&mut self, player: Player, stamp: Stamp, save: i64) -> Result<Outcome, Problem> {
        self.once(player, stamp.id, |sitting, request| {
            if player != Player::Host {
                return Err(Problem::forbidden("trying again takes the whole table back", "ask the host to do it"));
            }
            sitting.require_current(stamp.revision)?;
            let events = sitting.session.try_again(save, request)?;
            sitting.announce(player, &events)
        })
    }

    pub(super) fn keep_news(&mut self, events: &[Event]) {
        self.now.has_review |= events.iter().any(|it| matches!(it, Event::Combat(combat::Event::FightEnded { .. })));
        keep(&mut self.news, (self.session.revision(), events.to_vec()), MOVES_KEPT);
    }

    /// After an undo, or a move that was made elsewhere.
    pub(super) fn forget_news(&mut self) -> Result<(), Problem> {
        self.news.clear();
        self.now.has_review = self.session.has_ended_a_fight()?;
        Ok(())
    }
}
