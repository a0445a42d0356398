//! What players at the table see, and the orders that they can give.
//!
//! The page and the JSON API both show a [`Screen`], and send an [`Order`]. Neither knows a rule.

mod commands;
mod decision;
mod improvised;
mod menu;
mod offers;
mod order;
mod panels;
mod preview;
mod screen;
mod summary;

pub use commands::OrderError;
pub use decision::{Decision, Plan};
pub use order::{Descent, Improvised, ImprovisedCost, ImprovisedRoll, Order};
pub use panels::{log, screen, seen_monster};
pub use preview::preview;
pub use screen::{
    Aiming, Group, HeroPanel, Label, LogLine, MapPanel, Mark, Offer, Phase, Preview, RollPanel, Screen, Seat, Spot,
    Summary, Supply, Token, TurnPanel,
};
