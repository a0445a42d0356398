//! Forecasts of a whole day.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crawl::{Day, DayForecast, Destination, Game, Outlook};
use dungeon::{Floor, FloorRequest};
use store::Campaign;
use table::Descent;

use super::campaigns::numbered;
use super::{Error, LockedDungeon, PartySource, Service};

/// It is told of each batch of days as it is played.
pub type Progress<'a> = &'a (dyn Fn(u32) + Sync);

impl Service {
    /// How a trip to a floor goes for a party that is rested, and carries no potions.
    pub fn day(&self, party: PartySource, floor: &Floor, seed: u64, progress: Progress) -> Result<DayForecast, Error> {
        let (party, settings) = self.resolve(party)?;
        let sources = self.sources(party.profile.ruleset, &settings)?;
        let day = Day::new(&Game::new(party, seed), Arc::new(floor.clone()), sources);
        Ok(day.forecast(seed, progress)?)
    }

    /// The same for a locked dungeon and its campaign's party. It means nothing if it is [called off](Day::until).
    pub fn day_in(&self, locked: &LockedDungeon, called_off: &AtomicBool) -> Result<DayForecast, Error> {
        let (party, settings) = self.resolve(PartySource::Campaign(locked.campaign_name.clone()))?;
        let (floor, seed) = (Arc::new(locked.dungeon.floor.clone()), locked.dungeon.seed);
        let sources = self.sources(party.profile.ruleset, &settings)?;
        let day = Day::new(&Game::new(party, seed), floor, sources);
        Ok(day.until(called_off).forecast(seed, |_| {})?)
    }

    /// The odds of going down, for a campaign's game as it stands. Nothing is saved or locked.
    pub fn outlook(&self, campaign: i64, descent: Descent) -> Result<Outlook, Error> {
        let Campaign { id, name, party, settings } = self.read(|db| Ok(db.campaign(numbered(db, campaign)?)?))?;
        let game = self.read(|db| Ok(db.game(id)?))?.map_or_else(|| Game::new(party, 0), |saved| saved.game);
        let sources = self.sources(game.party.profile.ruleset, &settings)?;
        let destination = match descent.named() {
            Some(dungeon) => Some(Destination::Dungeon(Arc::new(match self.dungeon(&name, dungeon) {
                Err(Error::Unknown(_)) => {
                    let (blueprint, seed) = self.blueprint_called(dungeon)?;
                    let seed = seed.unwrap_or(game.progress.seed);
                    dungeon::instantiate(&blueprint, &game.party, sources.bestiary, &settings, seed)?
                }
                found => found?.floor,
            }))),
            None => Some(descent.destination()?)
                .filter(|asked| game.level().is_none() || *asked != Destination::Endless(FloorRequest::default())),
        };
        Ok(game.outlook(destination, sources)?)
    }
}
