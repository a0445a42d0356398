//! What players at the table see, and the orders that they can give.
//!
//! The page and the JSON API both show a [`Screen`], and send an [`Order`]. Neither knows a rule.

mod order;
mod screen;

pub use order::{Descent, Improvised, ImprovisedCost, ImprovisedRoll, Order};
pub use screen::{
    Aiming, Group, HeroPanel, Label, LogLine, MapPanel, Mark, Offer, Phase, Preview, RollPanel, Screen, Seat, Spot,
    Summary, Supply, Token, TurnPanel,
};
