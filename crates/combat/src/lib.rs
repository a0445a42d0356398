//! One fight on a grid, as a state machine.
//!
//! An [`Arena`] holds what is fixed, and a [`Fight`] what changes. The fight says what is [`Pending`] and which
//! [`Choice`]s are legal; a [`Referee`] applies one, with dice from outside and [`Event`]s to outside. A person, the
//! monsters' procedure and the heroes' autopilot are three ways of choosing. Nothing here does I/O or formats text.

mod actor;
mod actors;
mod aim;
mod area;
mod arena;
mod battlefield;
mod choice;
mod circumstance;
mod crowd;
mod digest;
mod edge;
mod event;
mod fight;
mod ground;
mod id;
mod immunity;
mod influence;
mod lasting;
mod legality;
mod line;
mod map;
mod mastery;
mod menu;
mod moment;
mod movement;
mod noise;
mod path;
mod placement;
mod power;
mod prompt;
mod prospect;
mod reach;
mod referee;
mod refusal;
mod rematch;
mod sheet;
mod shortcuts;
mod sight;
mod square;
mod state;
mod tactics;
mod task;
mod turn;
mod wrestling;
mod zone;

pub use actor::{Actor, Readied};
pub use area::Template;
pub use arena::{Arena, Combatant, Side, TooManyCreatures};
pub use battlefield::{Battlefield, Cover};
pub use choice::{Aim, Choice, Errand, Outcome, Pending, Prompt, Purpose, RollRequest};
pub(crate) use edge::D20;
pub use edge::{Edge, Reason};
pub use event::{Adjustment, Attempt, Death, Displacement, Event, Intervention, Roll, Tactic, Timing, Why};
pub use fight::{Entrant, Fight, Stance};
pub use id::{ActionId, CreatureId, CreatureSet, MAX_CREATURES, MAX_SUMMONED, Targets};
pub use map::{Map, Terrain};
pub use moment::Moment;
pub use path::{Path, Step};
pub use placement::{Placement, PlacementRolls, Shift, confront, gather, place};
pub use power::Power;
pub use prospect::{Defense, Prospect};
pub use reach::Reach;
pub use referee::Referee;
pub use refusal::Refusal;
pub use rematch::Rematch;
pub use sheet::Sheet;
pub use square::{Direction, Rectangle, Square};
pub use state::State;
pub use tactics::Grade;
pub use turn::Turn;
pub use zone::ZoneView;
