//! The game in a terminal. It holds no rule: it draws what the game offers, and passes on what the player chooses.

mod coach;
mod demo;
mod exploring;
mod fighting;
mod gear;
mod growth;
mod menu;
mod names;
mod odds;
mod order;
pub mod progress;
mod puzzled;
mod screen;
mod table;
mod watch;

use std::io::{self, IsTerminal};

pub use self::demo::demo;
use self::puzzled::Puzzled;
use self::screen::Screen;
use self::table::Table;
use crate::service::{self, Session};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Service(#[from] service::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Plays from standard input, until the player quits or the input ends.
pub fn play(session: &mut Session<'_>) -> Result<(), Error> {
    let input = io::stdin();
    Table::new(session, Screen::open()).play(&mut input.lock(), !input.is_terminal())
}

/// The autopilot plays until `floors` are cleared, the party is wiped out, or it gives up.
pub fn watch(session: &mut Session<'_>, floors: u32, json: bool) -> Result<(), Error> {
    if json { watch::as_json(session, floors) } else { watch::as_text(session, floors, &mut Screen::open()) }
}
