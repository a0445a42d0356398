use crate::Creature;

/// The spells that the engine can play, and the names of those that have no effect in play.
#[derive(Debug)]
pub struct Spellbook {}

impl Spellbook {
    pub fn built_in() -> &'static Self {
        &Self {}
    }

    /// Adds the creature's spells to its actions, and lists the rest as unmodelled or as having no effect in play.
    pub fn teach(&self, _creature: &mut Creature) {}
}
