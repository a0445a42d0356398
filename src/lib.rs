//! Undercroft builds fifth-edition encounters and dungeons that fit a party, and runs them with no game master.
//!
//! [`service::Service`] is the application. [`cli`] is a door to it, and holds no rule of the game.

pub mod cli;
pub mod service;
pub mod terminal;
