//! Finding a roster for a slot: a knapsack of hit points and damage, within what a game master would run,
//! and then fights to see what each roster really costs.

mod audition;
mod company;
mod fairness;
mod obstacle;
mod pool;
mod proposal;
mod search;
mod taste;
mod trial;

use std::ops::RangeInclusive;
use std::sync::Arc;

use enumset::EnumSet;
use rules::{Bestiary, Dice, Group, ListError, Ruleset, Size, UnknownName};

use self::audition::Audition;
pub use self::fairness::Fairness;
pub use self::obstacle::{Obstacle, Rule};
pub use self::pool::ONLY_ON_REQUEST;
use self::pool::Pool;
use self::search::{Found, Pick, Search};
use self::taste::Manner;
use crate::{Budget, MatchupError, Method, Party, Rated, Role, Roster, Shape, Slot, Stage, Tuning};

const MONSTERS_PER_HERO: u32 = 3;

/// What the place of the fight can hold. The default is no limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// The free floor squares that the monsters may take up.
    pub squares: u32,
    pub largest: Size,
}

impl Default for Limits {
    fn default() -> Self {
        Self { squares: u32::MAX, largest: Size::Gargantuan }
    }
}

/// A roster that fits its slot, or else the nearest.
#[derive(Debug, Clone, PartialEq)]
pub struct Built {
    pub rated: Rated,
    pub target: Budget,
    /// The target that the forecast method had come to when it proposed this roster.
    pub rescaled: Option<Budget>,
    /// Why it does not fit.
    pub obstacle: Option<Obstacle>,
    /// How many were played to find it.
    pub fights: u32,
}

impl Built {
    pub fn fits(&self) -> bool {
        self.obstacle.is_none()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    #[error(transparent)]
    UnknownTag(#[from] UnknownName),
    #[error(transparent)]
    Pinned(#[from] ListError),
    #[error(transparent)]
    Matchup(#[from] MatchupError),
    #[error("there are too many tags\n  fix: ask for at most {}", Slot::MAX_TAGS)]
    TooManyTags,
    #[error("the bestiary has no {0} monsters to build with\n  fix: import some, or use the other ruleset")]
    NoMonsters(Ruleset),
    #[error(
        "no {ruleset} monster tagged `{tag}` can be played in full\n  fix: pin one by name, or ask for another tag"
    )]
    NoneWithTag { tag: String, ruleset: Ruleset },
    #[error("every monster with those tags is left out\n  fix: leave out fewer, or ask for other tags")]
    AllLeftOut,
}

/// A slot's candidates, sifted once, to be searched for any number of targets.
///
/// ```
/// # use balance::{Builder, Difficulty, Limits, Party, Slot, Tuning};
/// # use rules::{Bestiary, Dice, Stream};
/// let (party, tuning) = (Party::from_list("fighter 3, cleric 3")?, Tuning::default());
/// let slot = Slot { tags: vec!["undead".to_owned()], ..Difficulty::Hard.into() };
/// let builder = Builder::new(Bestiary::built_in(), &party, &slot, Limits::default(), &tuning)?;
///
/// let built = builder.meet(builder.target(), &mut Dice::seeded(1, Stream::Stocking, 0));
/// assert!(built.rated.roster.monsters().all(|monster| monster.has_tag("undead")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Builder<'a> {
    party: &'a Party,
    slot: &'a Slot,
    limits: Limits,
    tuning: &'a Tuning,
    pool: Pool,
}

impl<'a> Builder<'a> {
    pub fn new(
        bestiary: &Bestiary,
        party: &'a Party,
        slot: &'a Slot,
        limits: Limits,
        tuning: &'a Tuning,
    ) -> Result<Self, BuildError> {
        let pool = Pool::new(bestiary, party, slot, limits, tuning.deadly(&party.profile))?;
        Ok(Self { party, slot, limits, tuning, pool })
    }

    /// Finds a roster for the slot's difficulty. The forecast method plays its fights on `stage`.
    pub fn build(&self, method: Method, stage: &mut Stage<'_>, dice: &mut Dice) -> Result<Built, BuildError> {
        match method {
            Method::Forecast => Audition::new(self, stage, dice).run(),
            Method::Budget => Ok(self.meet(self.target(), dice)),
        }
    }

    /// What the slot's difficulty calls for, before any rescaling.
    pub fn target(&self) -> Budget {
        self.tuning.target(&self.party.profile, self.slot.difficulty)
    }

    /// Finds a roster by budget alone. Both figures of `target` must be positive numbers.
    pub fn meet(&self, target: Budget, dice: &mut Dice) -> Built {
        let found = self.find(target, Manner::EXACTING, dice);
        let roster = self.cast(&found.picks);
        let obstacle =
            self.breach(&found.picks).or_else(|| (!found.fits()).then(|| self.diagnose(&roster, target, dice)));
        Built { rated: roster.rate(self.party, self.tuning), target, rescaled: None, obstacle, fights: 0 }
    }

    /// A roster that fits, or else the nearest, with its strongest kind first.
    fn find(&self, target: Budget, manner: Manner, dice: &mut Dice) -> Found<'_> {
        let fit = |waived, dice: &mut Dice| {
            Search::for_fit(self, target, self.slot.roles, waived).in_manner(manner).run(dice)
        };
        let found = fit(EnumSet::empty(), dice)
            .or_else(|| fit(self.loosely()?, dice))
            .or_else(|| Search::for_nearest(self, target).in_manner(manner).run(dice));
        let mut found = found.expect("a pool is never empty, and the search for the nearest takes anything");
        found.picks.sort_by(|a, b| b.kind.share.total_cmp(&a.kind.share));
        found
    }

    /// Monsters that share the slot's tags belong together well enough, if no closer company fits.
    fn loosely(&self) -> Option<EnumSet<Rule>> {
        (!self.pool.tags.is_empty()).then_some(Rule::BelongTogether.into())
    }

    fn cast(&self, picks: &[Pick<'_>]) -> Roster {
        let group = |pick: &Pick<'_>| Group { monster: Arc::clone(&pick.kind.monster), count: pick.count };
        let groups: Vec<Group> = picks.iter().map(group).collect();
        let mut roster = Roster::cast(&groups, self.tuning.deadly(&self.party.profile), self.slot.roles);
        if self.slot.shape == Some(Shape::Led) && self.missed_shape(picks).is_none() {
            let is_spoken_for = |role| role == Role::Leader || self.slot.roles.contains(role);
            let followers = roster.groups.iter_mut().filter(|group| !is_spoken_for(group.role));
            followers.for_each(|group| group.role = Role::Minion);
        }
        roster
    }

    fn most_monsters(&self) -> u32 {
        MONSTERS_PER_HERO * u32::from(self.party.profile.party_size)
    }

    /// How many monsters the slot's shape takes.
    fn headcount(&self) -> RangeInclusive<u32> {
        self.slot.shape.map_or(1..=u32::MAX, |shape| shape.headcount(self.party.profile.party_size))
    }

    /// The slot's shape, if these do not have it.
    fn missed_shape(&self, picks: &[Pick<'_>]) -> Option<Shape> {
        let players = || picks.iter().map(Pick::player).collect::<Vec<_>>();
        self.slot.shape.filter(|shape| !shape.is_made_by(&players(), self.party.profile.party_size))
    }

    /// A tag or a shape that the roster lacks, or a rule that it breaks because it is pinned or there was nothing else.
    fn breach(&self, picks: &[Pick<'_>]) -> Option<Obstacle> {
        let misshapen = self.missed_shape(picks).map(Obstacle::Shape);
        let picks = || picks.iter();
        if let Some(tag) = self.pool.tags.iter().find(|tag| picks().all(|pick| !pick.kind.monster.has_tag(tag))) {
            return Some(Obstacle::Tag(tag.clone()));
        }
        let mut broken: EnumSet<Rule> = picks().flat_map(|pick| pick.kind.breaks).collect();
        if picks().map(|pick| u32::from(pick.count) * pick.kind.squares).sum::<u32>() > self.limits.squares {
            broken |= Rule::FitsTheRoom;
        }
        if picks().map(|pick| u32::from(pick.count)).sum::<u32>() > self.most_monsters() {
            broken |= Rule::ThreeToAHero;
        }
        broken.iter().next().map(Obstacle::Rule).or(misshapen)
    }

    /// Finds the constraint without which a roster would fit.
    fn diagnose(&self, nearest: &Roster, target: Budget, dice: &mut Dice) -> Obstacle {
        let Pool { pinned, others, .. } = &self.pool;
        let ceiling = target + target.tolerance();
        let is_over = |worth: Budget| worth.hp > ceiling.hp || worth.dpr > ceiling.dpr;
        if is_over(pinned.iter().map(|pin| pin.worth * pin.pinned.into()).sum()) {
            return Obstacle::Pinned;
        }
        if pinned.is_empty() && others.iter().all(|kind| is_over(kind.worth)) {
            return Obstacle::TooStrong;
        }
        let (roles, waived) = (self.slot.roles, self.loosely().unwrap_or_default());
        let mut fits = |waived| Search::for_fit(self, target, EnumSet::empty(), waived).succeeds(dice);
        if !roles.is_empty() && fits(waived) {
            return Obstacle::Roles(roles.iter().collect());
        }
        let rule = (!waived).iter().find(|&rule| fits(waived | rule));
        let otherwise = self.slot.shape.map_or(Obstacle::NoMix, Obstacle::Shape);
        let full = nearest.headcount() == self.most_monsters() && !is_over(nearest.total());
        rule.or(full.then_some(Rule::ThreeToAHero)).map_or(otherwise, Obstacle::Rule)
    }
}
