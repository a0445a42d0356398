//! Looking back at a fight, and taking it up again.

use crawl::Event;
use rules::{Dice, Stream};
use store::{CampaignId, EarlierSave, Request};
use trainer::review::Step;

use super::{Error, Service, Session};

impl Service {
    /// Reviews the last fight to have ended. It plays many fights, on the current thread pool.
    pub fn review(&self, campaign: CampaignId) -> Result<table::Review, Error> {
        let saves = self.store.read(|db| db.last_fight(campaign))?;
        let steps = saves.iter().map(|EarlierSave { number, game, choices, events }| {
            (*number, Step { before: game, commands: choices, events })
        });
        table::review(&steps.collect::<Vec<_>>()).ok_or(Error::NothingToReview)
    }
}

impl Session<'_> {
    pub fn has_ended_a_fight(&self) -> Result<bool, Error> {
        Ok(self.service.store.read(|db| db.end_of_last_fight(self.campaign))?.is_some())
    }

    /// Takes a fight up again from one of its saves, with fresh dice. It is a move like any other, so undo reverses it.
    pub fn try_again(&mut self, save: i64, request: &Request) -> Result<Vec<Event>, Error> {
        if self.attempt()?.is_some() {
            return Err(Error::RetryInLesson);
        }
        let earlier = self.service.store.read(|db| db.game_at(self.campaign, &self.saved, save))?;
        let mut game = earlier.ok_or(Error::NoFightThen)?;
        let round = game.fight().ok_or(Error::NoFightThen)?.round();
        if game.levels.len() != self.game().levels.len() {
            return Err(Error::FloorLeftBehind);
        }
        game.load_dice(Dice::seeded(game.progress.seed, Stream::Combat, self.revision()));
        let events = vec![Event::TriedAgain { round }];
        self.commit(game, &[], &events, Some(request))?;
        Ok(events)
    }
}
