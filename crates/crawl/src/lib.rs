//! The game: a party explores, fights, rests, retreats to town and goes down again, with no game master.
//!
//! A [`Game`] takes one [`Command`] at a time and answers with [`Event`]s. A refused command changes nothing. What the
//! players may know of it is a [`View`]. Nothing here touches a disk or a socket.
//!
//! ```
//! use crawl::{Command, Destination, Event, Game};
//!
//! let settings = balance::Settings::default();
//! let sources = dungeon::Sources::new(rules::Bestiary::built_in(), &settings);
//! let request = dungeon::FloorRequest { table: Some("2 kobolds".to_owned()), ..Default::default() };
//! let mut game = Game::new(balance::Party::from_list("fighter 3")?, 7);
//!
//! let events = game.apply(Command::Visit { destination: Destination::Endless(request), seed: None }, sources)?;
//! assert!(matches!(events[0], Event::FloorEntered { depth: 1, .. }));
//! assert!(game.apply(Command::LongRest, sources).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
