//! Floors and monsters as files for other programs: PNG, Universal VTT and Foundry VTT.
//!
//! Each function returns a file's contents, and touches no disk but to look for fonts.

mod foundry;
mod png;
mod uvtt;
mod walls;

pub use foundry::{foundry_actor, foundry_scene};
pub use png::{TooIntricate, png};
pub use uvtt::universal_vtt;
