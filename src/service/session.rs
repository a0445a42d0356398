//! Playing a campaign's game, with every command saved as it happens.

mod classroom;
mod hindsight;

use std::sync::Arc;

use balance::Settings;
use crawl::{Command, Destination, Event, Game, Seat};
use dungeon::{Floor, Sources};
use store::{Campaign, CampaignId, Claim, Receipt, Request, SavedGame, Transaction};
use table::Order;

use super::campaigns::find_campaign;
use super::{Error, Progress, Seed, Service};

/// A campaign's one game, held open. What it holds is always what was last committed.
#[derive(Debug)]
pub struct Session<'a> {
    service: &'a Service,
    campaign: CampaignId,
    name: String,
    settings: Settings,
    saved: SavedGame,
    /// The game before the last command, which remembers more than its save does.
    earlier: Option<Game>,
    opening: Vec<Event>,
    /// Whose classroom it is, if it is one.
    learner: Option<store::LearnerId>,
}

impl Service {
    /// Starts or resumes a campaign's game, and has the party make for `destination` unless it is bound there.
    /// A game that is resumed keeps its own dice, unless the seed was given and is a new one.
    pub fn play(
        &self,
        campaign: &str,
        destination: Destination,
        seed: Seed,
        progress: Progress,
    ) -> Result<Session<'_>, Error> {
        self.open_game(campaign, seed, progress, |_| {
            Some(Command::Resume { destination: destination.clone(), seed: seed.given() })
        })
    }

    /// Opens a campaign's game as it stands. A new one starts in town, with a player in every seat.
    pub fn resume(&self, campaign: &str, seed: Seed) -> Result<Session<'_>, Error> {
        self.open_game(campaign, seed, &|_| {}, |is_new| {
            is_new.then_some(Command::Seat { hero: None, seat: Seat::Player })
        })
    }

    /// Opens a campaign's game, and carries out the command that `first` gives for one that is new or not.
    ///
    /// That may roll a floor, which keeps no writer waiting. It is done again if the campaign has changed meanwhile.
    fn open_game(
        &self,
        campaign: &str,
        seed: Seed,
        progress: Progress,
        first: impl Fn(bool) -> Option<Command>,
    ) -> Result<Session<'_>, Error> {
        loop {
            let (found, before) = self.read(|db| {
                let found = find_campaign(db, campaign)?;
                db.game(found.id).map(|before| (found, before)).map_err(Error::from)
            })?;
            let new = || Game::new(found.party.clone(), seed.value()).with_savings();
            let mut game = before.as_ref().map_or_else(new, |saved| saved.game.clone());
            let bestiary = self.latest_bestiary(game.party.profile.ruleset)?;
            let sources = Sources { progress, ..self.sources_with(&bestiary, &found.settings) };
            let opening = first(before.is_none()).map_or(Ok(Vec::new()), |command| game.apply(command, sources))?;
            let save = |db: &Transaction<'_>| {
                if before.is_none() && db.campaign(found.id)?.party != found.party {
                    return Err(store::Error::MovedOn);
                }
                db.save_game(found.id, before.as_ref(), game, &opening)
            };
            match self.store.write(save) {
                Err(store::Error::MovedOn) => {}
                saved => return Ok(Session { opening, ..Session::new(self, found, saved?) }),
            }
        }
    }
}

impl<'a> Session<'a> {
    fn new(service: &'a Service, Campaign { id, name, settings, .. }: Campaign, saved: SavedGame) -> Self {
        Self { service, campaign: id, name, settings, saved, earlier: None, opening: Vec::new(), learner: None }
    }

    pub const fn campaign(&self) -> CampaignId {
        self.campaign
    }

    pub fn game(&self) -> &Game {
        &self.saved.game
    }

    /// It rises with every command that changes the game, and every undo.
    pub const fn revision(&self) -> u64 {
        self.saved.revision()
    }

    /// Takes up the game as it is now, if it has been moved on from somewhere else.
    pub fn catch_up(&mut self) -> Result<(), Error> {
        self.service.read(|db| {
            (self.name, self.settings) = (db.campaign_name(self.campaign)?, db.settings(self.campaign)?);
            if let Some(later) = db.game_after(self.campaign, &self.saved)? {
                self.saved = later;
            }
            Ok(())
        })
    }

    /// The campaign's, as of the last time that it caught up.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn can_undo(&self) -> Result<bool, Error> {
        Ok(self.service.store.read(|db| db.can_undo(self.campaign))?)
    }

    /// The odds of the floor that the party is on, or else of the next.
    pub fn outlook(&self, progress: Progress) -> Result<crawl::Outlook, Error> {
        Ok(self.with_sources(|sources| self.game().outlook(None, Sources { progress, ..sources }))??)
    }

    /// What happened on the way to the destination. It is empty if the party was there already.
    pub fn opening(&self) -> &[Event] {
        &self.opening
    }

    /// The events of each of the last commands, oldest first, until there are `enough`. The opening's are among them.
    pub fn recent_events(&self, enough: u32) -> Result<Vec<Vec<Event>>, Error> {
        Ok(self.service.store.read(|db| db.recent_events(self.campaign, enough))?)
    }

    /// Carries out a command, and commits its events with the state that they led to. On an error nothing changes;
    /// after [`Error::Refused`] the session can go on.
    pub fn apply(&mut self, command: Command) -> Result<Vec<Event>, Error> {
        self.apply_all(vec![command])
    }

    /// Carries out a command and those that were to follow it, as one save: see [`Game::apply_all`].
    pub fn apply_all(&mut self, commands: Vec<Command>) -> Result<Vec<Event>, Error> {
        self.apply_watched(commands, &|_| {})
    }

    /// The same, telling of the days that are played if a floor has to be chosen.
    pub fn apply_watched(&mut self, commands: Vec<Command>, progress: Progress) -> Result<Vec<Event>, Error> {
        self.carry_out(commands, progress, None)
    }

    /// Carries out a player's order as one save, which one undo takes back. A `request` is given its receipt with it.
    pub fn order(&mut self, order: Order, request: Option<&Request>) -> Result<Vec<Event>, Error> {
        let commands = match &order {
            Order::GoDown(descent) if let Some(name) = descent.named() => {
                vec![Command::Visit { destination: Destination::Dungeon(Arc::new(self.locked(name)?)), seed: None }]
            }
            _ => order.commands(self.game())?,
        };
        self.carry_out(commands, &|_| {}, request)
    }

    /// Steps back to the state before the last command, dice and all. Returns whether there was one to go back to.
    pub fn undo(&mut self) -> Result<bool, Error> {
        self.undo_for(None)
    }

    /// The same, with a receipt.
    pub fn undo_for(&mut self, request: Option<&Request>) -> Result<bool, Error> {
        let undo = |db: &Transaction<'_>| {
            let earlier = db.undo(self.campaign, &self.saved)?;
            self.acknowledge(db, request.filter(|_| earlier.is_some()), &[]).map(|()| earlier)
        };
        let Some(saved) = self.service.write(undo)? else { return Ok(false) };
        self.saved = saved;
        self.earlier.take().inspect(|earlier| self.saved.game.remember(earlier));
        Ok(true)
    }

    /// What a request led to, if it has been carried out.
    pub fn receipt(&self, request: &Request) -> Result<Option<Receipt>, Error> {
        Ok(self.service.store.read(|db| db.receipt(self.campaign, request))?)
    }

    pub fn claims(&self) -> Result<Vec<Claim>, Error> {
        Ok(self.service.store.read(|db| db.claims(self.campaign))?)
    }

    pub fn set_claims(&self, claims: &[Claim]) -> Result<(), Error> {
        Ok(self.service.store.write(|db| db.set_claims(self.campaign, claims))?)
    }

    /// One of the campaign's dungeons, or else a blueprint, which is locked for the party now.
    fn locked(&self, name: &str) -> Result<Floor, Error> {
        match self.service.dungeon(&self.name, name) {
            Err(Error::Unknown(_)) => {
                let (blueprint, seed) = self.service.blueprint_called(name)?;
                let seed = seed.unwrap_or(self.game().progress.seed);
                Ok(self.service.enter_dungeon_to_visit(&self.name, &blueprint, seed)?.dungeon.floor)
            }
            found => Ok(found?.floor),
        }
    }

    fn carry_out(
        &mut self,
        commands: Vec<Command>,
        progress: Progress,
        request: Option<&Request>,
    ) -> Result<Vec<Event>, Error> {
        if let Some(attempt) = self.attempt()? {
            return self.carry_out_in_lesson(attempt, &commands, request);
        }
        let mut game = self.saved.game.clone();
        let choices: Vec<_> =
            commands.iter().filter(|command| matches!(command, Command::Choose(_))).cloned().collect();
        let events = self.with_sources(|sources| game.apply_all(commands, Sources { progress, ..sources }))??;
        self.commit(game, &choices, &events, request)?;
        Ok(events)
    }

    fn with_sources<T>(&self, work: impl FnOnce(Sources<'_>) -> T) -> Result<T, Error> {
        let bestiary = self.service.latest_bestiary(self.game().party.profile.ruleset)?;
        Ok(work(self.service.sources_with(&bestiary, &self.settings)))
    }

    fn commit(
        &mut self,
        game: Game,
        choices: &[Command],
        events: &[Event],
        request: Option<&Request>,
    ) -> Result<(), Error> {
        let saved = self.service.write(|db| {
            let saved = db.save_game(self.campaign, Some(&self.saved), game, events)?;
            if !choices.is_empty() {
                db.keep_choices(self.campaign, choices)?;
            }
            self.acknowledge(db, request, events).map(|()| saved)
        })?;
        self.earlier = Some(std::mem::replace(&mut self.saved, saved).game);
        Ok(())
    }

    /// To be called last in the transaction that does what was requested.
    fn acknowledge(&self, db: &Transaction<'_>, request: Option<&Request>, events: &[Event]) -> Result<(), Error> {
        Ok(request.map_or(Ok(()), |request| db.keep_receipt(self.campaign, request, events))?)
    }
}
