//! A theme as it stands against one party, and its encounter table at any cost.

use std::ops::RangeInclusive;
use std::sync::Arc;

use balance::{Budget, MatchupError, Stage};

use crate::band::{Aim, Band, Company, Muster, heft};
use crate::{EncounterRow, EncounterTable, Table};

/// The most allies of each kind, weaker or stronger, on one floor.
pub(crate) const MOST_ALLIES: usize = 2;
/// The most monsters in a room, when the usual number would be too weak.
const HORDE: i16 = 30;
/// The most allies of one theme whose fights are played.
const MOST_BANDS: usize = 5;
/// Fights that last longer than this on average drag.
const MOST_ROUNDS: f64 = 5.5;
/// A band is measured again while its cost is further than this factor from what was expected.
const SURPRISE: f64 = 1.4;
/// A row that saves a table from having one kind of monster may cost these shares of the aim.
const FOR_VARIETY: RangeInclusive<f64> = 0.5..=1.6;

#[derive(Debug, Clone)]
pub(crate) struct Tribe<'a> {
    pub name: String,
    /// The main monster alone comes first, if the party can face it.
    pub bands: Vec<Band<'a>>,
    /// The main monster's fights have been played, and go on too long.
    pub drags: bool,
}

/// Plays one party's fights, to learn what they cost.
pub(crate) struct Gauge<'a> {
    pub stage: Stage<'a>,
    pub seed: u64,
    pub fights: u32,
}

impl Gauge<'_> {
    /// Plays a band at the numbers that seem to meet the aim, unless it is far beyond the party. Returns how many
    /// rounds the last fights took.
    fn measure(&mut self, band: &mut Band<'_>, aim: Aim) -> Result<f64, MatchupError> {
        let mut rounds = 0.0;
        for place in 0..band.measured.len() {
            let muster = band.muster(widened(band, aim)).filter(|muster| muster.cost < 2.0 * aim.deadly);
            let Some(groups) = muster.map(|muster| muster.usual()) else { break };
            let total = groups.iter().map(|group| Budget::of(&group.monster) * group.count.into()).sum();
            if band.measured.iter().flatten().any(|&(own, _)| own == heft(total)) {
                break;
            }
            let forecast = self.stage.against(&groups)?.forecast(self.seed, self.fights);
            let cost = forecast.cost.max(aim.cost / 10.0);
            let surprise = cost / band.cost(total);
            (band.measured[place], rounds) = (Some((heft(total), cost)), forecast.mean_rounds);
            if (1.0 / SURPRISE..SURPRISE).contains(&surprise) || (surprise < 1.0 && rounds > MOST_ROUNDS) {
                break;
            }
        }
        Ok(rounds)
    }
}

/// How well a theme serves, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Suitability {
    /// It has some variety, and usually gives a fight that is quick to play.
    Lively,
    Plain,
    /// Every room would hold the same kind of monster.
    Monotonous,
    /// Its fights drag, are of hordes, or are well off the aim.
    Strained,
    Unsuited,
}

impl<'a> Tribe<'a> {
    pub fn suitability(&self, aim: Aim) -> Suitability {
        let musters = self.musters(aim);
        match musters.first() {
            Some(first) if !self.drags && first.meets(aim) && first.most_monsters() <= aim.most_monsters => {
                if first.is_usual() && musters.len() > 1 {
                    Suitability::Lively
                } else if is_of_one_kind(&self.rows(aim)) {
                    Suitability::Monotonous
                } else {
                    Suitability::Plain
                }
            }
            Some(first) if (aim.cost / 4.0..aim.deadly).contains(&first.cost) => Suitability::Strained,
            _ => Suitability::Unsuited,
        }
    }

    /// Plays the main monster's fights. Returns how many times the guess they cost.
    pub fn measure_main(&mut self, aim: Aim, gauge: &mut Gauge<'_>) -> Result<f64, MatchupError> {
        let Some((main, allies)) = self.bands.split_first_mut() else { return Ok(1.0) };
        self.drags = gauge.measure(main, aim)? > MOST_ROUNDS;
        let latest = main.measured.into_iter().flatten().next_back();
        let misjudged = latest.map_or(1.0, |(heft, cost)| cost / (main.rate * heft));
        // Its allies are likely to be misjudged as it was.
        allies.iter_mut().for_each(|band| band.rate *= misjudged);
        Ok(misjudged)
    }

    /// Plays the fights of the allies that look likeliest. It drops the rest, and those whose fights drag.
    pub fn measure_allies(&mut self, aim: Aim, gauge: &mut Gauge<'_>) -> Result<(), MatchupError> {
        let mut allies = self.bands.split_off(self.bands.len().min(1));
        allies.sort_by_cached_key(|band| band.muster(aim).is_none_or(|muster| !muster.meets(aim)));
        for mut band in allies.into_iter().take(MOST_BANDS) {
            let rounds = gauge.measure(&mut band, aim)?;
            self.bands.extend((band.measured[0].is_some() && (rounds <= MOST_ROUNDS || self.drags)).then_some(band));
        }
        Ok(())
    }

    /// The mean cost of a room.
    pub fn cost(&self, aim: Aim) -> f64 {
        let (musters, rows) = (self.rows(aim), self.table(aim).rows);
        mean_cost(&musters, &rows)
    }

    pub fn table(&self, aim: Aim) -> EncounterTable {
        let musters = self.rows(aim);
        let faces_of = |muster: &Muster<'_>| match muster.band.company {
            Company::Alone => 4,
            _ if muster.band.has_dragon() || muster.cost > 1.3 * aim.cost => 1,
            _ => 2,
        };
        let mut rows = Table(musters.iter().map(|muster| muster.row(faces_of(muster))).collect());
        // The first row takes up the slack, so that the table is one die with no rerolls.
        let faces = if rows.0.len() == 1 { 1 } else { rows.faces().next_multiple_of(2).min(12) };
        rows.0[0].faces = (usize::from(rows.0[0].faces) + faces - rows.faces()) as u8;
        EncounterTable { eased: mean_cost(&musters, &rows) < aim.medium, rows }
    }

    /// The musters, and if they are of one kind, the nearest with another.
    fn rows(&self, aim: Aim) -> Vec<Muster<'a>> {
        let mut rows = self.musters(aim);
        if is_of_one_kind(&rows) {
            let kind = rows[0].usual().swap_remove(0).monster;
            let others = self.every_muster(aim).filter(|muster| {
                muster.usual().iter().any(|group| !Arc::ptr_eq(&group.monster, &kind))
                    && FOR_VARIETY.contains(&(muster.cost / aim.cost))
                    && muster.highest_cost < aim.deadly
            });
            rows.extend(nearest(others, aim));
        }
        rows
    }

    fn every_muster(&self, aim: Aim) -> impl Iterator<Item = Muster<'a>> {
        self.bands.iter().filter_map(move |band| band.muster(widened(band, aim)))
    }

    /// The rows that meet the aim, or else the one that comes nearest. The first has no dragon.
    fn musters(&self, aim: Aim) -> Vec<Muster<'a>> {
        let all: Vec<Muster<'a>> = self.every_muster(aim).collect();
        let meeting = |is_kind: fn(&Band<'_>) -> bool, most: usize| {
            all.iter().copied().filter(move |muster| is_kind(&muster.band) && muster.meets(aim)).take(most)
        };
        let mut musters: Vec<Muster<'a>> = meeting(|band| matches!(band.company, Company::Alone), 1)
            .chain(meeting(|band| matches!(band.company, Company::Weaker(_)), MOST_ALLIES))
            .chain(meeting(|band| matches!(band.company, Company::Stronger(_)) && !band.has_dragon(), MOST_ALLIES))
            .collect();
        if musters.is_empty() {
            return Vec::from_iter(nearest(all.into_iter(), aim));
        }
        musters.extend(meeting(|band| band.has_dragon(), 1));
        musters
    }
}

fn is_of_one_kind(musters: &[Muster<'_>]) -> bool {
    matches!(musters, [only] if only.usual().len() == 1)
}

/// Of those with no dragon.
fn nearest<'a>(musters: impl Iterator<Item = Muster<'a>>, aim: Aim) -> Option<Muster<'a>> {
    musters.filter(|muster| !muster.band.has_dragon()).min_by(|a, b| a.miss(aim).total_cmp(&b.miss(aim)))
}

fn mean_cost(musters: &[Muster<'_>], rows: &Table<EncounterRow>) -> f64 {
    let costs = musters.iter().zip(&rows.0).map(|(muster, row)| muster.cost * f64::from(row.faces));
    costs.sum::<f64>() / rows.faces() as f64
}

/// The aim, with a horde allowed if the usual number of the main monster falls well short of it.
fn widened(band: &Band<'_>, aim: Aim) -> Aim {
    let most = band.cost(Budget::of(band.main) * aim.most_monsters.into());
    let needs_horde = matches!(band.company, Company::Alone) && most < 0.75 * aim.cost;
    Aim { most_monsters: if needs_horde { HORDE } else { aim.most_monsters }, ..aim }
}
