//! Playing one fight as often as is asked, or one of those fights in full.

use std::collections::BTreeMap;

use balance::{Challengers, Conditions, Forecast, Matchup, OutOfRange, Rating, Settings, Stage, Start};
use combat::{Outcome, Side, Square};
use dungeon::Floor;
use rules::{Group, Hero, Ruleset};
use serde::Serialize;

use super::campaigns::campaign_id;
use super::dungeons::{find_dungeon, find_room};
use super::{Error, PartySource, Premises, Service};

/// Who stands in the party's place.
#[derive(Debug, Clone, PartialEq)]
pub enum Contender {
    Party(PartySource),
    /// A list of monsters.
    Side(String, Ruleset),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Opposition {
    /// A list of monsters, in a plain room.
    Monsters(String),
    /// A room of one of the campaign's locked dungeons, with its monsters.
    Room { dungeon: String, room: String },
}

#[derive(Debug, Clone, PartialEq)]
pub struct SimulationRequest {
    pub contender: Contender,
    pub opposition: Opposition,
    pub start: Start,
    pub premises: Premises,
    pub seed: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Simulation {
    #[serde(flatten)]
    pub forecast: Forecast,
    pub rating: Rating,
    pub stand_ins: bool,
    /// What the fights left out, by the name of the monster or the imported hero.
    pub unmodelled: BTreeMap<String, Vec<String>>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Replay {
    /// Counted from 1.
    pub fight: u32,
    pub outcome: Outcome,
    pub rounds: u16,
    pub cost: f64,
    pub places: Vec<StartingPlace>,
    pub events: Vec<crawl::Event>,
    /// For telling good news from bad.
    #[serde(skip)]
    pub heroes: Vec<Hero>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct StartingPlace {
    pub name: String,
    pub side: Side,
    /// The northwest square of its space.
    #[serde(flatten)]
    pub square: Square,
}

/// A request, ready to be played.
struct Bout {
    matchup: Matchup,
    settings: Settings,
    heroes: Vec<Hero>,
    stand_ins: bool,
    /// The heroes'.
    unmodelled: BTreeMap<String, Vec<String>>,
    /// On either side.
    monsters: Vec<Group>,
}

impl SimulationRequest {
    pub const MAX_FIGHTS: u32 = 10_000_000;
}

impl Service {
    /// Plays on the current thread pool, for as long as `go_on` says to when it is told how many fights have been begun.
    pub fn simulate(
        &self,
        request: SimulationRequest,
        fights: u32,
        go_on: impl FnMut(u32) -> bool + Send,
    ) -> Result<Simulation, Error> {
        let (seed, fights) = (request.seed, a_number_of_fights("fights", fights)?);
        let Bout { matchup, settings, stand_ins, monsters, mut unmodelled, .. } = self.bout(request)?;
        let forecast = matchup.forecast_while(seed, fights, go_on);
        let creatures = monsters.iter().map(|group| &group.monster.creature);
        let with_gaps = creatures.filter(|creature| !creature.unmodelled.is_empty());
        unmodelled.extend(with_gaps.map(|creature| (creature.name.clone(), creature.unmodelled.clone())));
        Ok(Simulation { rating: settings.tuning.cost_from.rate(forecast.cost), forecast, stand_ins, unmodelled })
    }

    /// Plays again one fight of a simulation, counted from 1.
    pub fn replay(&self, request: SimulationRequest, fight: u32) -> Result<Replay, Error> {
        let (seed, fight) = (request.seed, a_number_of_fights("replay", fight)?);
        let Bout { matchup, heroes, .. } = self.bout(request)?;
        let balance::Replay { places, events, outcome, rounds, cost } = matchup.replay(seed, fight - 1);
        let places = places.into_iter().map(|(name, side, square)| StartingPlace { name, side, square }).collect();
        let events = events.into_iter().map(crawl::Event::Combat).collect();
        Ok(Replay { fight, outcome, rounds, cost, places, events, heroes })
    }

    fn bout(&self, request: SimulationRequest) -> Result<Bout, Error> {
        let SimulationRequest { contender, opposition, start, premises, .. } = request;
        let (monsters, place) = self.lair(&contender, opposition)?;
        let venue = place.as_ref().map(|(floor, room)| floor.venue(*room));
        match contender {
            Contender::Party(source) => {
                let venture = self.venture(source, premises)?;
                let matchup = venture.stage(venue, start)?.against(&monsters)?;
                let (settings, stand_ins, unmodelled) =
                    (venture.settings, venture.party.stand_ins, venture.party.unmodelled());
                Ok(Bout { matchup, settings, heroes: venture.party.heroes, stand_ins, unmodelled, monsters })
            }
            Contender::Side(..) if premises.current => Err(Error::NeedsCampaign("a current state")),
            Contender::Side(list, ruleset) => {
                let side = self.groups(ruleset, &list)?;
                let conditions = Conditions { start, alerted: premises.alerted, ..Conditions::default() };
                let matchup = Stage::new(Challengers::Monsters(&side), conditions)?.against(&monsters)?;
                let monsters = [side, monsters].concat();
                let (heroes, unmodelled) = Default::default();
                Ok(Bout { matchup, settings: Settings::default(), heroes, stand_ins: false, unmodelled, monsters })
            }
        }
    }

    /// The monsters, and their floor and room if they have one.
    fn lair(&self, contender: &Contender, opposition: Opposition) -> Result<(Vec<Group>, Option<Lair>), Error> {
        match (opposition, contender) {
            (Opposition::Monsters(list), Contender::Party(party)) => {
                Ok((self.groups(self.ruleset_for(party)?, &list)?, None))
            }
            (Opposition::Monsters(list), &Contender::Side(_, ruleset)) => Ok((self.groups(ruleset, &list)?, None)),
            (Opposition::Room { dungeon, room }, Contender::Party(PartySource::Campaign(campaign))) => {
                let floor = self.read(|db| find_dungeon(db, campaign_id(db, campaign)?, &dungeon))?.floor;
                let index = find_room(&floor, &room)?;
                let room = &floor.rooms[index];
                let stock = room.stock.as_ref().ok_or_else(|| Error::EmptyRoom(room.id.clone()))?;
                Ok((stock.roster().to_groups(), Some((floor, index))))
            }
            (Opposition::Room { .. }, _) => Err(Error::NeedsCampaign("locked dungeons")),
        }
    }
}

type Lair = (Floor, usize);

fn a_number_of_fights(field: &'static str, found: u32) -> Result<u32, OutOfRange> {
    match found {
        1..=SimulationRequest::MAX_FIGHTS => Ok(found),
        _ => Err(OutOfRange { field, found: found.into(), least: 1.0, most: SimulationRequest::MAX_FIGHTS.into() }),
    }
}
