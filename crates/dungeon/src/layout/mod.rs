//! Turning rooms into a map. A [`Site`](site::Site) is dug either to fit a graph of rooms or by rolling on tables,
//! and becomes a [`Plan`], which is then furnished.

mod arrange;
mod drawing;
mod drawn;
mod feature;
mod grid;
mod grow;
mod outline;
mod plan;
mod point;
mod route;
mod settle;
mod site;
mod sketch;
mod survey;

pub(crate) use arrange::arrange;
pub(crate) use drawn::Drawn;
pub use drawn::{MapError, RoomFault};
pub use feature::Feature;
pub(crate) use grow::{Draft, grow};
pub use outline::Outline;
pub(crate) use plan::{Label, Plan};
pub(crate) use sketch::Sketch;
pub(crate) use survey::links;

/// A fight sees this many squares each way, so a floor keeps within it if it can.
const USUAL_SIDE: i16 = 64;
/// A monster's column is rolled on a d100 at most.
const LONGEST_ROOM: i16 = 100;
