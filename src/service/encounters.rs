//! Building and rating single fights.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZero;

use balance::{
    Budget, Builder, Built, Difficulty, Disagreement, Forecast, Limits, Losses, Method, Obstacle, Profile, Rated,
    Rating, Role, RosterGroup, Slot, Stage, Start, Tuning, XpRating,
};
use dungeon::{Origin, Stock};
use rules::{Challenge, Dice, Stream};
use serde::{Serialize, Serializer};
use store::RoomForecast;
use table::{Recorder, Recording};

use super::venture::Venture;
use super::{Error, PartySource, Premises, Service};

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
    /// What the forecast left out of each imported hero's sheet.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub left_out: BTreeMap<String, Vec<String>>,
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
    /// What the forecast method made of the target. The budget method has none.
    pub rescaled_target: Option<Budget>,
    pub fits: bool,
    /// What is in the way of a roster that fits, and a fix.
    pub obstacle: Option<String>,
}

/// An encounter, with more of what its fights came to.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Study {
    #[serde(flatten)]
    pub encounter: Encounter,
    pub losses: Losses,
    /// If the XP method and the forecast rate it differently, a sentence that says why.
    pub disagreement: Option<String>,
    #[serde(skip)]
    pub rated: Rated,
    #[serde(skip)]
    pub profile: Profile,
    #[serde(skip)]
    pub tuning: Tuning,
}

/// The fights that a forecast is made of.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub seed: u64,
    pub fights: u32,
    /// Asked before each fight. Once it says no, the forecast is called off.
    pub is_wanted: &'a (dyn Fn() -> bool + Sync),
}

impl Sample<'_> {
    pub fn usual(seed: u64) -> Self {
        Self { seed, fights: Forecast::FIGHTS_TO_RATE, is_wanted: &|| true }
    }
}

impl fmt::Debug for Sample<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} fights of seed {}", self.fights, self.seed)
    }
}

impl Service {
    /// With no `method`, it is the party's campaign's, or else the default.
    pub fn build_encounter(
        &self,
        party: PartySource,
        slot: &Slot,
        method: Option<Method>,
        premises: Premises,
        sample: Sample<'_>,
    ) -> Result<Study, Error> {
        let venture = self.venture(party, premises)?;
        let bestiary = self.bestiary(venture.party.profile.ruleset)?;
        let builder = Builder::new(bestiary, &venture.party, slot, Limits::default(), &venture.settings.tuning)?;
        let (stage, dice) =
            (&mut venture.stage(None, Start::Room)?, &mut Dice::seeded(sample.seed, Stream::Stocking, 0));
        let Built { rated, target, rescaled, obstacle, .. } =
            builder.build(method.unwrap_or(venture.settings.method), stage, dice)?;
        venture.study(stage, rated, Some(Fit::new(slot, target, rescaled, obstacle.as_ref())), sample)
    }

    pub fn rate_encounter(
        &self,
        party: PartySource,
        monsters: &str,
        premises: Premises,
        sample: Sample<'_>,
    ) -> Result<Study, Error> {
        let venture = self.venture(party, premises)?;
        let groups = self.groups(venture.party.profile.ruleset, monsters)?;
        let rated = balance::rate(&groups, &venture.party, &venture.settings.tuning);
        venture.study(&mut venture.stage(None, Start::Room)?, rated, None, sample)
    }

    /// One fight of the same forecast, counted from 1, turn by turn.
    pub fn record_fight(
        &self,
        party: PartySource,
        monsters: &str,
        premises: Premises,
        (seed, fight): (u64, NonZero<u32>),
    ) -> Result<Recording, Error> {
        let venture = self.venture(party, premises)?;
        let monsters = self.groups(venture.party.profile.ruleset, monsters)?;
        let matchup = venture.stage(None, Start::Room)?.against(&monsters)?;
        let mut recorder = Recorder::new(matchup.map(), &venture.party.heroes);
        matchup.watch(seed, fight.get() - 1, |fight, events| recorder.see(fight, events));
        Ok(recorder.finish())
    }
}

impl Venture {
    fn study(&self, stage: &mut Stage<'_>, rated: Rated, fit: Option<Fit>, sample: Sample<'_>) -> Result<Study, Error> {
        let (matchup, tuning) = (stage.against(&rated.roster.to_groups())?, self.settings.tuning);
        let (forecast, losses) = matchup.study(sample.seed, sample.fights, sample.is_wanted).ok_or(Error::CalledOff)?;
        let rating = tuning.cost_from.rate(forecast.cost);
        let disagreement = Disagreement::of(&rated, &self.party, &forecast, &tuning).map(|why| why.to_string());
        let (stand_ins, left_out) = (self.party.stand_ins, self.party.unmodelled());
        let encounter = Encounter::new(&rated, RoomForecast { forecast, rating, stand_ins, left_out }, fit);
        Ok(Study { encounter, losses, disagreement, rated, profile: self.party.profile, tuning })
    }
}

impl Encounter {
    pub(super) fn new(rated: &Rated, played: RoomForecast, fit: Option<Fit>) -> Self {
        Self {
            monsters: rated.roster.groups.iter().map(GroupView::from).collect(),
            total: rated.total,
            adjusted_xp: rated.xp.adjusted,
            rating: Ratings { forecast: played.rating, budget: rated.budget, xp: rated.xp.rating },
            fit: fit.map(|fit| fit.checked_against(&played)),
            forecast: played.forecast,
            xp: rated.xp,
            stand_ins: played.stand_ins,
            left_out: played.left_out,
        }
    }
}

impl Fit {
    /// Monsters that were rolled on a table, or chosen, had no target to meet.
    pub(super) fn of(stock: &Stock) -> Option<Self> {
        match &stock.origin {
            Origin::Slot { slot, target, rescaled, obstacle } => {
                Some(Self::new(slot, *target, *rescaled, obstacle.as_ref()))
            }
            Origin::Table(_) | Origin::Chosen { .. } => None,
        }
    }

    fn new(slot: &Slot, target: Budget, rescaled_target: Option<Budget>, obstacle: Option<&Obstacle>) -> Self {
        let obstacle = obstacle.map(Obstacle::to_string);
        Self { difficulty: slot.difficulty, target, rescaled_target, fits: obstacle.is_none(), obstacle }
    }

    /// A roster that was chosen for its cost fits only if fresh dice bear the search out. A few cannot tell.
    fn checked_against(self, RoomForecast { forecast, rating, .. }: &RoomForecast) -> Self {
        let is_off = forecast.fights >= Forecast::FIGHTS_TO_RATE && *rating != Rating::from(self.difficulty);
        if self.fits && self.rescaled_target.is_some() && is_off {
            Self { fits: false, obstacle: Some(Obstacle::Cost.to_string()), ..self }
        } else {
            self
        }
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

fn as_number<S: Serializer>(cr: &Challenge, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(cr.value())
}
