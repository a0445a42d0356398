//! Building, rating and simulating single fights.

use std::collections::BTreeMap;

use balance::{
    Budget, Built, Challengers, Difficulty, Forecast, Limits, Matchup, Method, Obstacle, OutOfRange, Party, Rated,
    Rating, Role, Roster, RosterGroup, Slot, Start, Tuning, Venue, XpRating,
};
use dungeon::{Origin, Stock};
use rules::{Challenge, Dice, Stream};
use serde::{Serialize, Serializer};
use store::RoomForecast;

use super::campaigns::require_budget_method;
use super::{Error, PartySource, Service};

/// Enough to put a cost within a point or two, and quick enough to forecast every room of a dungeon.
const FIGHTS_TO_RATE: u32 = 400;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Encounter {
    pub monsters: Vec<GroupView>,
    pub total: Budget,
    pub adjusted_xp: f64,
    pub rating: Ratings,
    pub forecast: Forecast,
    /// How the rating by experience came about.
    pub xp: XpRating,
    /// The forecast was played by heroes made up to match a bare profile.
    pub stand_ins: bool,
    /// Present if it was built for a difficulty.
    #[serde(flatten)]
    pub fit: Option<Fit>,
}

/// Some monsters of one kind. The figures are for one of them.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct GroupView {
    pub name: String,
    pub count: u8,
    pub role: Role,
    #[serde(serialize_with = "as_number")]
    pub cr: Challenge,
    pub hp: u16,
    pub ac: u8,
    pub dpr: f64,
    pub unmodelled: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Ratings {
    pub forecast: Rating,
    pub budget: Rating,
    pub xp: Rating,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fit {
    pub difficulty: Difficulty,
    pub target: Budget,
    pub fits: bool,
    /// What is in the way of a roster that fits, and a fix.
    pub obstacle: Option<String>,
}

/// Who stands in the party's place.
#[derive(Debug, Clone, PartialEq)]
pub enum Contender {
    Party(PartySource),
    /// A list of monsters.
    Side(String),
}

#[derive(Debug, Clone, PartialEq)]
pub struct SimulationRequest {
    pub contender: Contender,
    pub monsters: String,
    pub fights: u32,
    pub start: Start,
    pub seed: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Simulation {
    #[serde(flatten)]
    pub forecast: Forecast,
    pub rating: Rating,
    pub stand_ins: bool,
    /// What the fights left out, by the name of the monster on either side.
    pub unmodelled: BTreeMap<String, Vec<String>>,
}

impl SimulationRequest {
    pub const MAX_FIGHTS: u32 = 10_000_000;
}

impl Service {
    /// With no `method`, it is the party's campaign's, or else the default.
    pub fn build_encounter(
        &self,
        party: PartySource,
        slot: &Slot,
        method: Option<Method>,
        seed: u64,
    ) -> Result<Encounter, Error> {
        let (party, settings) = self.resolve(party)?;
        require_budget_method(method.unwrap_or(settings.method))?;
        let dice = &mut Dice::seeded(seed, Stream::Stocking, 0);
        let Built { rated, target, obstacle } =
            balance::build(self.bestiary()?, &party, slot, Limits::default(), &settings.tuning, dice)?;
        let forecast = forecast(&rated.roster, &party, &settings.tuning, None, seed)?;
        Ok(Encounter::new(&rated, forecast, Some(Fit::new(slot, target, obstacle.as_ref()))))
    }

    pub fn rate_encounter(&self, party: PartySource, monsters: &str, seed: u64) -> Result<Encounter, Error> {
        let (party, settings) = self.resolve(party)?;
        let rated = balance::rate(&self.bestiary()?.parse_list(monsters)?, &party, &settings.tuning);
        Ok(Encounter::new(&rated, forecast(&rated.roster, &party, &settings.tuning, None, seed)?, None))
    }

    /// Plays on the current thread pool, telling `progress` of each batch of fights as it is finished.
    pub fn simulate(&self, request: SimulationRequest, progress: impl Fn(u32) + Sync) -> Result<Simulation, Error> {
        let SimulationRequest { contender, monsters, fights, start, seed } = request;
        if !(1..=SimulationRequest::MAX_FIGHTS).contains(&fights) {
            let most = SimulationRequest::MAX_FIGHTS.into();
            return Err(OutOfRange { field: "fights", found: fights.into(), least: 1.0, most }.into());
        }
        let bestiary = self.bestiary()?;
        let monsters = bestiary.parse_list(&monsters)?;
        let (matchup, side, tuning, stand_ins) = match contender {
            Contender::Party(party) => {
                let (party, settings) = self.resolve(party)?;
                let matchup = Matchup::new(Challengers::Heroes(&party.heroes), &monsters, None, start)?;
                (matchup, Vec::new(), settings.tuning, party.stand_ins)
            }
            Contender::Side(list) => {
                let side = bestiary.parse_list(&list)?;
                (Matchup::new(Challengers::Monsters(&side), &monsters, None, start)?, side, Tuning::default(), false)
            }
        };
        let forecast = matchup.forecast_watched(seed, fights, progress);
        let creatures = side.iter().chain(&monsters).map(|group| &group.monster.creature);
        let with_gaps = creatures.filter(|creature| !creature.unmodelled.is_empty());
        let unmodelled = with_gaps.map(|creature| (creature.name.clone(), creature.unmodelled.clone())).collect();
        Ok(Simulation { forecast, rating: tuning.cost_from.rate(forecast.cost), stand_ins, unmodelled })
    }
}

impl Encounter {
    pub(super) fn new(rated: &Rated, played: RoomForecast, fit: Option<Fit>) -> Self {
        Self {
            monsters: rated.roster.groups.iter().map(GroupView::from).collect(),
            total: rated.total,
            adjusted_xp: rated.xp.adjusted,
            rating: Ratings { forecast: played.rating, budget: rated.budget, xp: rated.xp.rating },
            forecast: played.forecast,
            xp: rated.xp,
            stand_ins: played.stand_ins,
            fit,
        }
    }
}

impl Fit {
    /// Monsters that were rolled on a table had no target to meet.
    pub(super) fn of(stock: &Stock) -> Option<Self> {
        match &stock.origin {
            Origin::Slot { slot, target, obstacle } => Some(Self::new(slot, *target, obstacle.as_ref())),
            Origin::Table(_) => None,
        }
    }

    fn new(slot: &Slot, target: Budget, obstacle: Option<&Obstacle>) -> Self {
        let obstacle = obstacle.map(Obstacle::to_string);
        Self { difficulty: slot.difficulty, target, fits: obstacle.is_none(), obstacle }
    }
}

impl From<&RosterGroup> for GroupView {
    fn from(&RosterGroup { ref monster, count, role }: &RosterGroup) -> Self {
        Self {
            name: monster.name().to_owned(),
            count,
            role,
            cr: monster.cr,
            hp: monster.creature.hit_points,
            ac: monster.creature.armor_class,
            dpr: monster.dpr,
            unmodelled: monster.creature.unmodelled.clone(),
        }
    }
}

pub(super) fn forecast(
    roster: &Roster,
    party: &Party,
    tuning: &Tuning,
    venue: Option<Venue<'_>>,
    seed: u64,
) -> Result<RoomForecast, Error> {
    let matchup = Matchup::new(Challengers::Heroes(&party.heroes), &roster.to_groups(), venue, Start::Room)?;
    let forecast = matchup.forecast(seed, FIGHTS_TO_RATE);
    Ok(RoomForecast { forecast, rating: tuning.cost_from.rate(forecast.cost), stand_ins: party.stand_ins })
}

fn as_number<S: Serializer>(cr: &Challenge, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(cr.value())
}
