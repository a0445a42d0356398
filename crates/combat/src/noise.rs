//! What is heard in the next room.

use rules::Property;

use crate::{CreatureId, Fight, Power};

impl Power {
    /// Whether using it is heard in the next room: a spell with a verbal component, thunder, or a shriek.
    #[inline]
    pub fn is_loud(&self) -> bool {
        self.shortcuts.is_loud
    }
}

impl Fight<'_> {
    /// Whether a miss with this power would ring on the target's armor or shield.
    pub fn rings_on_miss(&self, power: &Power, target: CreatureId) -> bool {
        let creature = &self.sheet(target).creature;
        power.properties.contains(Property::Metal) && (creature.metal_armor || creature.shield)
    }
}
