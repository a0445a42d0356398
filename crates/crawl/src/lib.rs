//! The game: a party explores, fights, rests, retreats to town and goes down again, with no game master.
//!
//! A [`Game`] takes one [`Command`] at a time and answers with [`Event`]s. A refused command changes nothing. What the
//! players may know of it is a [`View`]. Nothing here touches a disk or a socket.

mod autopilot;
mod battle;
mod command;
mod evening;
mod event;
mod game;
mod level;
mod member;
mod permission;
mod play;
mod route;
mod sight;
mod view;

pub use command::{Command, Destination, LONGEST_REMARK, Refusal};
pub use evening::{Ending, Evening, FightRecord};
pub use event::{Event, Finding, PlacedMonster, StockRoll};
pub use game::{Awaiting, Game, Progress};
pub use level::{Exploration, Level};
pub use member::{Member, POTION_PRICE, Seat};
pub use permission::SHORT_RESTS;
pub use sight::as_seen;
pub use view::{Token, View};
