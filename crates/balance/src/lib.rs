//! Budgets, rosters and forecasts.
//!
//! A [`Party`] has a [`Profile`], which a [`Tuning`] turns into a target [`Budget`] for each [`Difficulty`].
//! [`build`] finds a [`Roster`] that meets the target of a [`Slot`], and [`rate`] rates any monsters.

mod budget;
mod builder;
mod defense;
mod difficulty;
mod experience;
mod figure;
mod forecast;
mod odds;
mod offense;
mod party;
mod party_spec;
mod profile;
mod role;
mod roster;
mod slot;
mod stand_in;
mod strike;
mod tuning;
mod typical;

pub use budget::Budget;
pub use builder::{BuildError, Builder, Built, Fairness, Limits, ONLY_ON_REQUEST, Obstacle, Rule, build};
pub use difficulty::{Difficulty, Method, Rating};
pub use experience::{PartyStep, XpMethod, XpRating};
pub use figure::OutOfRange;
pub use forecast::{Challengers, Forecast, Matchup, MatchupError, Start, Venue};
pub use party::{Member, Party, PartyError};
pub use party_spec::{BudgetsSpec, PartySpec};
pub use profile::{PartyBudgets, Profile};
pub use role::Role;
pub use roster::{Rated, Roster, RosterGroup, rate};
pub use slot::Slot;
pub use tuning::{Bands, Scale, Tuning};
