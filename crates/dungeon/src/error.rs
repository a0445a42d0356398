use balance::BuildError;

use crate::{BlueprintError, TablesError};

/// Why a floor cannot be made or changed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Blueprint(#[from] BlueprintError),
    #[error(transparent)]
    Tables(#[from] TablesError),
    #[error("room `{room}`: {error}")]
    Slot { room: String, error: BuildError },
    #[error("room `{room}` has no space for {monsters}\n  fix: give it a larger `size` and no `feature`, or pin fewer")]
    Cramped { room: String, monsters: String },
    #[error("the exits are too tangled to draw\n  fix: remove some from the rooms that have the most")]
    Tangled,
    #[error("room `{0}` has no monsters to reroll\n  fix: name a room that has an encounter")]
    NotStocked(String),
}
