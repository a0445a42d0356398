//! How hard a fight is by the XP and budget ratings together.

use balance::{Bands, Budget, Party, Rating, Tuning, XpMethod, XpRating};
use rules::Group;
use serde::{Deserialize, Serialize};

/// The chance of each rating, from Trivial to Overwhelming, by each method.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    /// Halfway between the other two. Tables are chosen by this.
    pub overall: [f64; 6],
    pub budget: [f64; 6],
    pub xp: [f64; 6],
}

impl Odds {
    pub(crate) fn add(&mut self, strain: Strain, chance: f64) {
        self.overall[(strain.overall as usize).min(Rating::Overwhelming as usize)] += chance;
        self.budget[strain.budget as usize] += chance;
        self.xp[strain.xp as usize] += chance;
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Strain {
    /// A rating with a fraction: Medium runs from 2 to 3.
    pub overall: f64,
    pub budget: Rating,
    pub xp: Rating,
}

impl Strain {
    pub fn of(groups: &[Group], party: &Party, tuning: &Tuning) -> Self {
        let total: Budget = groups.iter().map(|group| Budget::of(&group.monster) * group.count.into()).sum();
        let share = total.share_of(tuning.deadly(&party.profile));
        let Bands { easy, medium, hard, deadly, .. } = tuning.budget_from;

        let headcount = groups.iter().map(|group| u32::from(group.count)).sum();
        let raw = groups.iter().map(|group| group.monster.xp * u32::from(group.count)).sum();
        let xp = XpRating::new(party, headcount, raw);
        let xp_from = match xp.method {
            XpMethod::Thresholds { floors, .. } => floors,
            XpMethod::Budgets { ceilings: [low, moderate, high] } => [low / 2, low, moderate, high],
        };
        let overall =
            f64::midpoint(on_scale(share, [easy, medium, hard, deadly]), on_scale(xp.adjusted, xp_from.map(f64::from)));
        Self { overall, budget: tuning.budget_from.rate(share), xp: xp.rating }
    }
}

/// Where a value lies among the values at which Easy, Medium, Hard and Deadly begin. Half as much again is Overwhelming.
fn on_scale(value: f64, [easy, medium, hard, deadly]: [f64; 4]) -> f64 {
    let starts = [0.0, easy, medium, hard, deadly, 1.5 * deadly];
    let band = starts[1..5].iter().filter(|&&start| value >= start).count();
    band as f64 + (value - starts[band]) / (starts[band + 1] - starts[band])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_placed_within_its_band() {
        let places = [25.0, 50.0, 125.0, 200.0, 300.0].map(|xp| on_scale(xp, [50.0, 100.0, 150.0, 200.0]));
        assert_eq!(places, [0.5, 1.0, 2.5, 4.0, 5.0]);
    }
}
