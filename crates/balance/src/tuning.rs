//! What each difficulty means, in numbers that a campaign can change.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::figure::within;
use crate::{Budget, Difficulty, OutOfRange, Profile, Rating};

static BUILT_IN: LazyLock<Tuning> =
    LazyLock::new(|| toml::from_str(content::TUNING).expect("the built-in tuning is valid"));

/// The default is the ruleset's own. Reading one checks it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Tuning {
    /// How long a Deadly fight lasts.
    pub rounds: f64,
    /// Of the Deadly targets.
    pub scale: Scale,
    pub budget_from: Bands,
    pub cost_from: Bands,
    #[serde(default = "built_in_aims")]
    pub cost_aim: Scale,
}

/// A share for each difficulty.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scale {
    pub easy: f64,
    pub medium: f64,
    pub hard: f64,
    pub deadly: f64,
}

/// The least value that earns each rating. Anything lower is trivial.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bands {
    pub easy: f64,
    pub medium: f64,
    pub hard: f64,
    pub deadly: f64,
    pub overwhelming: f64,
}

impl Scale {
    fn in_order(self) -> [f64; 4] {
        [self.easy, self.medium, self.hard, self.deadly]
    }
}

impl Bands {
    pub fn rate(self, value: f64) -> Rating {
        Rating::ALL[self.in_order().iter().filter(|&&from| value >= from).count()]
    }

    fn in_order(self) -> [f64; 5] {
        [self.easy, self.medium, self.hard, self.deadly, self.overwhelming]
    }
}

impl Tuning {
    /// The budget that ratings and roles are measured against.
    pub fn deadly(&self, profile: &Profile) -> Budget {
        Budget { hp: profile.budgets.dpr * self.rounds, dpr: profile.budgets.effective_hp / self.rounds }
    }

    /// What a roster of this difficulty should add up to, in whole points.
    pub fn target(&self, profile: &Profile, difficulty: Difficulty) -> Budget {
        (self.deadly(profile) * self.scale.in_order()[difficulty as usize]).in_whole_points()
    }

    /// The share of the party's hit points that the forecast method has a fight of this difficulty cost.
    pub fn aim(&self, difficulty: Difficulty) -> f64 {
        self.cost_aim.in_order()[difficulty as usize]
    }

    pub fn budget_rating(&self, profile: &Profile, total: Budget) -> Rating {
        self.budget_from.rate(total.share_of(self.deadly(profile)))
    }

    /// Checks that the rounds are sensible, and that no row falls as the difficulty rises.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        let rising = |field, row: &[f64]| row.iter().try_fold(0.01, |least, &next| within(field, next, least..=10.0));
        within("rounds", self.rounds, 1.0..=10.0)?;
        rising("scale", &self.scale.in_order())?;
        rising("budget_from", &self.budget_from.in_order())?;
        rising("cost_from", &self.cost_from.in_order())?;
        rising("cost_aim", &self.cost_aim.in_order())?;
        Ok(())
    }
}

fn built_in_aims() -> Scale {
    BUILT_IN.cost_aim
}

impl Default for Tuning {
    fn default() -> Self {
        *BUILT_IN
    }
}

impl Serialize for Tuning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Tuning {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tuning = Self::deserialize(deserializer)?;
        tuning.validate().map_err(de::Error::custom)?;
        Ok(tuning)
    }
}
