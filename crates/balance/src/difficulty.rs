use rules::vocabulary;

use crate::Tuning;

vocabulary! {
    /// How hard a game master wants a fight to be.
    #[derive(Default)]
    Difficulty as "difficulty" {
        Easy = "easy",
        #[default]
        Medium = "medium",
        Hard = "hard",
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
