use std::iter::Sum;
use std::ops::{Add, Mul};

use rules::Monster;
use serde::{Deserialize, Serialize};

use crate::figure::tidy;

/// The monsters' side of a fight in two numbers: what a roster should add up to, or what it does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    #[serde(serialize_with = "tidy")]
    pub hp: f64,
    /// Damage per round if everything lands.
    #[serde(serialize_with = "tidy")]
    pub dpr: f64,
}

impl Budget {
    pub fn of(monster: &Monster) -> Self {
        Self { hp: monster.creature.hit_points.into(), dpr: monster.dpr }
    }

    /// The geometric mean of its two figures.
    pub(crate) fn strength(self) -> f64 {
        (self.hp * self.dpr).sqrt()
    }

    /// The geometric mean of its two shares of `whole`.
    pub fn share_of(self, whole: Self) -> f64 {
        (self.hp / whole.hp * self.dpr / whole.dpr).sqrt()
    }

    /// How far a total may be from this target and still fit: a tenth, or one point.
    pub fn tolerance(self) -> Self {
        self.map(|target| (target / 10.0).max(1.0))
    }

    /// The worse of its two distances from `target`, counted in tolerances. It fits at 1 or less.
    pub fn miss(self, target: Self) -> f64 {
        let tolerance = target.tolerance();
        ((self.hp - target.hp).abs() / tolerance.hp).max((self.dpr - target.dpr).abs() / tolerance.dpr)
    }

    /// As a target: rounded, and at least 1.
    pub(crate) fn in_whole_points(self) -> Self {
        self.map(|figure| figure.round().max(1.0))
    }

    pub(crate) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { hp: change(self.hp), dpr: change(self.dpr) }
    }
}

impl Add for Budget {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { hp: self.hp + other.hp, dpr: self.dpr + other.dpr }
    }
}

impl Mul<f64> for Budget {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        self.map(|figure| figure * times)
    }
}

impl Sum for Budget {
    fn sum<I: Iterator<Item = Self>>(budgets: I) -> Self {
        budgets.fold(Self::default(), Add::add)
    }
}
