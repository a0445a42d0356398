//! What is always so of a power, worked out once so that the rules can skip the questions that it settles.

use enumset::EnumSet;
use rules::{Circumstance, Cost, Creature, DamageType, Filter, Gate, Impact, Property, Target};

use crate::Power;
use crate::power::PREREQUISITES;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Shortcuts {
    /// The circumstances of every attack that is made with it.
    pub facts: EnumSet<Circumstance>,
    /// A bit for each impact that befalls any target, whatever the circumstances.
    pub certain: u16,
    /// It is an attack on one creature, and nothing else happens as it is made.
    pub is_bare_attack: bool,
    /// It can pick any foe in range, of whatever kind and in whatever state.
    pub takes_any_foe: bool,
    /// It draws on nothing, and no state of its user's but a limit can forbid it.
    pub is_free: bool,
    pub is_loud: bool,
}

impl Shortcuts {
    pub fn of(user: &Creature, power: &Power) -> Self {
        let (action, properties) = (&power.action, power.properties);
        let is_certain = |impact: &Impact| {
            (impact.when, impact.chance, impact.on_user) == (Gate::default(), None, false)
                && impact.only == Filter::default()
                && impact.status.is_none()
                && impact.save.is_none_or(|save| !save.then_immune)
        };
        let is_open = |impact: &Impact| impact.only == Filter::default() && impact.when.all.is_disjoint(PREREQUISITES);
        let is_unusual = Property::OneAtATime | Property::MovesZone | Property::OnCorpse | Property::HoldsOne;
        let is_ordinary = properties.is_disjoint(is_unusual) && action.first.is_none();
        let mut damage = action.impacts.iter().flat_map(|impact| &impact.damage);
        Self {
            facts: user.attack_facts(&power.action),
            certain: action.impacts.iter().zip(0..16).map(|(it, place)| u16::from(is_certain(it)) << place).sum(),
            is_bare_attack: is_ordinary
                && action.attack.is_some()
                && (action.target, action.trigger, action.then, action.check) == (Target::One, None, None, None)
                && (action.spell.is_none() && action.sustains.is_none() && action.pool.is_none())
                && matches!(action.cost, Cost::Attack | Cost::BonusAction)
                && !action.concentration
                && action.impacts.iter().all(|impact| impact.burst().is_none())
                && action.impacts.first().is_some_and(|first| first.later.is_none()),
            takes_any_foe: is_ordinary
                && matches!(action.target, Target::One | Target::Creatures { whom: rules::Whom::Foes, .. })
                && (action.when, power.granted_by) == (Gate::default(), None)
                && action.companion_names().next().is_none()
                && action.direct_impacts().any(is_open),
            is_free: (action.slot, power.counter, power.granted_by, action.when) == (0, None, None, Gate::default())
                && action.spell.is_none()
                && power.turn_mark().is_none(),
            is_loud: properties.contains(Property::Loud)
                || action.spell.as_ref().is_some_and(|spell| !spell.silent)
                || damage.any(|damage| damage.kind == DamageType::Thunder),
        }
    }
}
