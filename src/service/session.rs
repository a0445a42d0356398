//! Playing a campaign's game, with every command saved as it happens.

use balance::Tuning;
use crawl::{Command, Destination, Event, Game};
use store::{Campaign, CampaignId, SavedGame};

use super::campaigns::find_campaign;
use super::{Error, Seed, Service};

/// A campaign's one game, held open. What it holds is always what was last committed.
#[derive(Debug)]
pub struct Session<'a> {
    service: &'a Service,
    campaign: CampaignId,
    tuning: Tuning,
    saved: SavedGame,
    opening: Vec<Event>,
}

impl Service {
    /// Starts or resumes a campaign's game, and has the party make for `destination` unless it is there already.
    /// A game that is resumed keeps its own dice, unless the seed was given and is a new one.
    pub fn play(&self, campaign: &str, destination: Destination, seed: Seed) -> Result<Session<'_>, Error> {
        self.bestiary()?;
        self.write(|db| {
            let Campaign { id, party, settings, .. } = find_campaign(db, campaign)?;
            let before = db.game(id)?;
            let mut game = before.as_ref().map_or_else(|| Game::new(party, seed.value()), |saved| saved.game.clone());
            let opening =
                game.apply(Command::Visit { destination, seed: seed.given() }, self.sources(&settings.tuning)?)?;
            let saved = db.save_game(id, before.as_ref(), game, &opening)?;
            Ok(Session { service: self, campaign: id, tuning: settings.tuning, saved, opening })
        })
    }
}

impl Session<'_> {
    pub fn game(&self) -> &Game {
        &self.saved.game
    }

    /// What happened on the way to the destination. It is empty if the party was there already.
    pub fn opening(&self) -> &[Event] {
        &self.opening
    }

    /// The last events that have not been undone, oldest first. The opening's are among them.
    pub fn recent_events(&self, most: u32) -> Result<Vec<Event>, Error> {
        Ok(self.service.store.read(|db| db.recent_events(self.campaign, most))?)
    }

    /// Carries out a command, and commits its events with the state that they led to. On an error nothing changes;
    /// after [`Error::Refused`] the session can go on.
    pub fn apply(&mut self, command: Command) -> Result<Vec<Event>, Error> {
        let mut game = self.saved.game.clone();
        let events = game.apply(command, self.service.sources(&self.tuning)?)?;
        self.saved = self.service.store.write(|db| db.save_game(self.campaign, Some(&self.saved), game, &events))?;
        Ok(events)
    }

    /// Steps back to the state before the last command, dice and all. Returns whether there was one to go back to.
    pub fn undo(&mut self) -> Result<bool, Error> {
        let earlier = self.service.store.write(|db| db.undo(self.campaign, &self.saved))?;
        Ok(earlier.map(|earlier| self.saved = earlier).is_some())
    }
}
