use rules::{Ruleset, XpScale, vocabulary};

use crate::Tuning;

vocabulary! {
    /// How hard a game master wants a fight to be. The three words of 2024 are read too.
    #[derive(Default)]
    Difficulty as "difficulty" {
        Easy = "easy" | "low",
        #[default]
        Medium = "medium" | "moderate",
        Hard = "hard" | "high",
        Deadly = "deadly",
    }
}

vocabulary! {
    /// How hard a fight turns out to be, which can lie beyond anything that one would ask for.
    Rating as "rating" {
        Trivial = "trivial",
        Easy = "easy",
        Medium = "medium",
        Hard = "hard",
        Deadly = "deadly",
        Overwhelming = "overwhelming",
    }
}

vocabulary! {
    /// What decides that a roster has the difficulty asked for.
    #[derive(Default)]
    Method as "method" {
        /// What it costs the party when it is played.
        #[default]
        Forecast = "forecast",
        /// Its hit points and damage, on paper.
        Budget = "budget",
    }
}

impl Difficulty {
    /// What to ask for, to get a fight most like one of this rating.
    pub const fn nearest(rating: Rating) -> Self {
        match rating {
            Rating::Trivial | Rating::Easy => Self::Easy,
            Rating::Medium => Self::Medium,
            Rating::Hard => Self::Hard,
            Rating::Deadly | Rating::Overwhelming => Self::Deadly,
        }
    }

    /// What a ruleset calls it, if it has another word.
    pub const fn word_of(self, ruleset: Ruleset) -> Option<&'static str> {
        match ruleset.rules().xp_scale {
            XpScale::Thresholds => None,
            XpScale::Budgets => self.budget_word(),
        }
    }

    pub(crate) const fn budget_word(self) -> Option<&'static str> {
        match self {
            Self::Easy => Some("low"),
            Self::Medium => Some("moderate"),
            Self::Hard => Some("high"),
            Self::Deadly => None,
        }
    }

    /// "hard", or "hard (high)".
    pub fn beside(self, ruleset: Ruleset) -> String {
        self.word_of(ruleset).map_or_else(|| self.to_string(), |own| format!("{self} ({own})"))
    }
}

impl Rating {
    /// Rates a fight by the share of the party's hit points that it costs, under the built-in tuning.
    pub fn of_cost(cost: f64) -> Self {
        Tuning::default().cost_from.rate(cost)
    }
}

impl From<Difficulty> for Rating {
    fn from(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self::Easy,
            Difficulty::Medium => Self::Medium,
            Difficulty::Hard => Self::Hard,
            Difficulty::Deadly => Self::Deadly,
        }
    }
}
