//! The game: a party explores, fights, rests, retreats to town and goes down again, with no game master.
//!
//! A [`Game`] takes one [`Command`] at a time and answers with [`Event`]s. A refused command changes nothing. What the
//! players may know of it is a [`View`]. Nothing here touches a disk or a socket.

mod autopilot;
mod battle;
mod belongings;
mod command;
mod day;
mod evening;
mod event;
mod fairness;
mod game;
mod habit;
mod level;
mod locked;
mod mapping;
mod member;
mod memo;
mod outlook;
mod oversight;
mod permission;
mod play;
mod recovery;
mod refusal;
mod regrouping;
mod remedy;
mod route;
mod ruling;
mod sight;
mod view;

pub use belongings::selling_price;
pub use command::{Command, Destination, LONGEST_REMARK};
pub use day::{Day, DayForecast, RoomOutlook, TripEnd};
pub use evening::{Ending, Evening, FightRecord};
pub use event::{Event, Finding, PlacedMonster, StockRoll};
pub use game::{Awaiting, Game, Progress};
pub use habit::Habit;
pub use level::{Exploration, Level};
pub use member::{Member, POTION_PRICE, Seat};
pub use outlook::Outlook;
pub use oversight::pieces;
pub use permission::SHORT_RESTS;
pub use refusal::Refusal;
pub use regrouping::RegroupError;
pub use ruling::{PlayedTurn, Ruling};
pub use sight::{as_seen, name_known_to};
pub use view::{Token, View, Zone};
