//! One row of an encounter table before its numbers are chosen, and what each number would cost the party.

use std::sync::Arc;

use balance::Budget;
use rules::{CreatureType, DiceExpression, Group, Monster};

use crate::{DiceGroup, EncounterRow};

/// More monsters hit harder and also last longer, so a fight's cost rises by about this power of their number.
const POWER: f64 = 1.65;
/// The most squares that a room's monsters cover: six Huge ones.
const MOST_FOOTPRINT: i16 = 54;
/// The most monsters of a fight that is quick to play.
const QUICK: i16 = 6;

/// The monsters that a row may hold.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Band<'a> {
    pub main: &'a Arc<Monster>,
    pub company: Company<'a>,
    /// What a unit of [`heft`] is guessed to cost the party, until something has been measured.
    pub rate: f64,
    /// The heft and the cost of each fight that has been played.
    pub measured: [Option<(f64, f64)>; 3],
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Company<'a> {
    Alone,
    /// They outnumber the main monster.
    Weaker(&'a Arc<Monster>),
    /// There is one.
    Stronger(&'a Arc<Monster>),
}

/// What the rows of a table should come to. Costs are shares of the party's hit points.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Aim {
    pub cost: f64,
    /// Where Medium and Deadly begin.
    pub medium: f64,
    pub deadly: f64,
    pub most_monsters: i16,
}

/// A band with its numbers: so many of one kind, and a roll of the other.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Muster<'a> {
    pub band: Band<'a>,
    fixed: i16,
    fewest: i16,
    /// 1 for a plain number.
    sides: i16,
    /// The mean over its rolls.
    pub cost: f64,
    pub highest_cost: f64,
}

/// How much monsters weigh on paper. Costs are in proportion to it while only their numbers change.
pub(crate) fn heft(total: Budget) -> f64 {
    (total.hp * total.dpr.max(0.1)).powf(POWER / 2.0)
}

impl<'a> Band<'a> {
    pub fn has_dragon(&self) -> bool {
        matches!(self.company, Company::Stronger(ally) if ally.creature.kind == CreatureType::Dragon)
    }

    /// What so many of them would cost: on the line between the fights that were played on either side of it, or
    /// else in proportion to the nearest.
    pub fn cost(&self, total: Budget) -> f64 {
        let (heft, measured) = (heft(total), self.measured.into_iter().flatten());
        let by_heft = |a: &(f64, f64), b: &(f64, f64)| a.0.total_cmp(&b.0);
        let below = measured.clone().filter(|&(own, _)| own <= heft).max_by(by_heft);
        match (below, measured.filter(|&(own, _)| own > heft).min_by(by_heft)) {
            (Some((low, least)), Some((high, most))) => least + (most - least).max(0.0) * (heft - low) / (high - low),
            (Some((own, cost)), None) | (None, Some((own, cost))) => cost * heft / own,
            (None, None) => self.rate * heft,
        }
    }

    /// The kind whose number is fixed, and the kind whose number is rolled.
    const fn kinds(&self) -> [&'a Arc<Monster>; 2] {
        match self.company {
            Company::Alone => [self.main, self.main],
            Company::Weaker(ally) => [self.main, ally],
            Company::Stronger(ally) => [ally, self.main],
        }
    }

    /// The numbers that come nearest to the aim, with a liking for dice, and for keeping every roll at Medium.
    pub fn muster(self, aim: Aim) -> Option<Muster<'a>> {
        let [fixed_kind, rolled_kind] = self.kinds();
        let area = |monster: &Monster| i16::from(monster.creature.size.footprint());
        let fixed_counts = match self.company {
            Company::Alone => 0..=0,
            Company::Weaker(_) => 1..=aim.most_monsters / 2,
            Company::Stronger(_) => 1..=1,
        };
        let mut best: Option<(f64, Muster<'a>)> = None;
        for fixed in fixed_counts {
            let least = match self.company {
                Company::Alone => 1,
                Company::Weaker(_) => fixed + 1,
                Company::Stronger(_) => 0,
            };
            let most = (aim.most_monsters - fixed).min((MOST_FOOTPRINT - fixed * area(fixed_kind)) / area(rolled_kind));
            let total = |rolled: i16| Budget::of(fixed_kind) * fixed.into() + Budget::of(rolled_kind) * rolled.into();
            let costs: Vec<f64> = (least..=most).map(|rolled| self.cost(total(rolled))).collect();
            for sides in 1..=4 {
                for (rolls, fewest) in costs.windows(sides as usize).zip(least..) {
                    let (cost, highest_cost) = (rolls.iter().sum::<f64>() / f64::from(sides), rolls[rolls.len() - 1]);
                    let is_short = |&&cost: &&f64| cost < aim.medium && aim.medium <= aim.cost;
                    let flaws = 3.0 * (cost / aim.cost).ln().abs()
                        + 1.5 * (highest_cost / aim.cost - 1.35).max(0.0)
                        + 0.8 * rolls.iter().filter(is_short).count() as f64 / f64::from(sides)
                        + 0.02 * f64::from(fixed + fewest)
                        + if sides == 1 { 0.2 } else { 0.0 };
                    // An ally that comes alone on some rolls would need a die that can show 0.
                    if (fewest > 0 || sides == 1) && best.is_none_or(|(least, _)| flaws < least) {
                        best = Some((flaws, Muster { band: self, fixed, fewest, sides, cost, highest_cost }));
                    }
                }
            }
        }
        best.map(|(_, muster)| muster)
    }
}

impl Muster<'_> {
    /// Whether it is near enough to the aim to be a row. Any day can bear a stronger ally now and then.
    pub fn meets(&self, aim: Aim) -> bool {
        let most = if matches!(self.band.company, Company::Stronger(_)) { 1.6 } else { 1.3 };
        (0.75..=most).contains(&(self.cost / aim.cost)) && self.highest_cost < aim.deadly
    }

    /// How far it is from the aim, as the logarithm of a factor.
    pub fn miss(&self, aim: Aim) -> f64 {
        (self.cost / aim.cost).ln().abs()
    }

    pub const fn most_monsters(&self) -> i16 {
        self.fixed + self.fewest + self.sides - 1
    }

    /// Whether it is of one kind, often more than one of it, and quick to play.
    pub const fn is_usual(&self) -> bool {
        matches!(self.band.company, Company::Alone) && 2 <= self.most_monsters() && self.most_monsters() <= QUICK
    }

    /// The monsters of a middling roll.
    pub fn usual(&self) -> Vec<Group> {
        let counts = self.band.kinds().into_iter().zip([self.fixed, self.fewest + self.sides / 2]);
        let groups = counts.map(|(monster, count)| Group { monster: Arc::clone(monster), count: count as u8 });
        groups.filter(|group| group.count > 0).collect()
    }

    /// With the main monster first.
    pub fn row(&self, faces: u8) -> EncounterRow {
        let rolled = match self.sides {
            1 => DiceExpression::flat(self.fewest),
            sides => DiceExpression::new(1, sides as u8, self.fewest - 1),
        };
        let counts = self.band.kinds().into_iter().zip([DiceExpression::flat(self.fixed), rolled]);
        let groups = counts.map(|(monster, count)| DiceGroup { count, monster: Arc::clone(monster) });
        let mut groups: Vec<DiceGroup> = groups.filter(|group| group.count.max() > 0).collect();
        groups.sort_by_key(|group| !Arc::ptr_eq(&group.monster, self.band.main));
        EncounterRow { faces, groups, dragon: self.band.has_dragon() }
    }
}
