//! Turning rooms into a map. A [`Site`](site::Site) is dug either to fit a graph of rooms or by rolling on tables,
//! and becomes a [`Plan`], which is then furnished.

mod arrange;
mod feature;
mod grid;
mod grow;
mod outline;
mod plan;
mod route;
mod site;
mod sketch;
mod spread;
mod survey;

pub(crate) use arrange::arrange;
pub use feature::Feature;
pub(crate) use grow::{Draft, grow};
pub use outline::Outline;
pub(crate) use plan::{Label, Plan};
pub(crate) use sketch::Sketch;
