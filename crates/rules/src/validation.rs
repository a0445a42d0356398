//! The checks that let a fight trust a creature.

use crate::{
    Action, Cost, Creature, Effect, Ending, Impact, MAX_COUNTERS, Modifier, Property, Status, Target, UnknownName,
    bestiary,
};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{creature}: {flaw}")]
pub struct CreatureError {
    pub creature: String,
    pub flaw: Flaw,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("`{field}` is missing\n  fix: add it to {action}")]
    Missing { action: String, field: &'static str },
    #[error("{what} is {found}\n  fix: keep it from {least} to {most}")]
    OutOfRange { what: &'static str, found: usize, least: usize, most: usize },
    #[error(transparent)]
    Unknown(#[from] UnknownName),
}

fn within(what: &'static str, found: impl Into<usize>, least: usize, most: usize) -> Result<(), Flaw> {
    let found = found.into();
    if (least..=most).contains(&found) { Ok(()) } else { Err(Flaw::OutOfRange { what, found, least, most }) }
}

impl Creature {
    /// The most attacks in one action, and the most creatures that one action picks out.
    pub const MAX_PICKS: usize = 12;

    /// Checks that the creature is complete and within the engine's limits.
    pub fn validate(&self) -> Result<(), CreatureError> {
        self.check().map_err(|flaw| CreatureError { creature: self.name.clone(), flaw })
    }

    fn check(&self) -> Result<(), Flaw> {
        within("the hit point maximum", self.hit_points, 1, 9_999)?;
        within("Armor Class", self.armor_class, 1, 40)?;
        within("speed", self.speed.over_land(), 0, 300)?;
        self.scores.0.iter().try_for_each(|&score| within("an ability score", score, 1, 30))?;
        within("the number of actions", self.actions.len(), 0, 1_000)?;
        within("the number of traits", self.traits.len(), 0, 64)?;
        within("the number of limited-use abilities", self.counters().len(), 0, MAX_COUNTERS)?;
        within("the number of extra attacks", self.extra_attacks, 0, Self::MAX_PICKS - 1)?;
        for routine in &self.multiattack {
            within("the length of a multiattack", routine.len(), 1, Self::MAX_PICKS)?;
            let names = || self.actions.iter().map(|action| action.name.as_str());
            if let Some(unknown) = routine.iter().find(|&name| names().all(|own| own != name)) {
                return Err(UnknownName::among("action", unknown, names()).into());
            }
        }
        within("the number of companions", self.companions.len(), 0, 24)?;
        if let Some(unknown) =
            self.actions.iter().flat_map(Action::companion_names).find(|name| self.companion(name).is_none())
        {
            let known = self.companions.iter().chain(bestiary::printed()).map(|creature| creature.name.as_str());
            return Err(UnknownName::among("companion", unknown, known).into());
        }
        for companion in &self.companions {
            within("the number of a companion's own companions", companion.companions.len(), 0, 0)?;
            companion.check()?;
        }
        self.modifiers().try_for_each(check_modifier)?;
        self.actions.iter().try_for_each(check_action)
    }
}

fn check_modifier(modifier: &Modifier) -> Result<(), Flaw> {
    match modifier {
        Modifier::Aura { modifiers, .. } => {
            let nested = modifiers.iter().filter(|inner| matches!(inner, Modifier::Aura { .. })).count();
            within("the number of auras within an aura", nested, 0, 0)?;
            modifiers.iter().try_for_each(check_modifier)
        }
        &Modifier::Confused { wanders, idles, lashes_out, acts } => {
            let faces: usize = [wanders, idles, lashes_out, acts].map(usize::from).iter().sum();
            within("the number of faces of a confused creature's die", faces, 1, 100)
        }
        &Modifier::Heads { count, .. } => within("the number of heads", count, 1, Creature::MAX_PICKS),
        &Modifier::Speed(feet) => within("a gain in speed", feet.max(0).unsigned_abs(), 0, 300),
        _ => Ok(()),
    }
}

fn check_action(action: &Action) -> Result<(), Flaw> {
    let require = |present: bool, field: &'static str| {
        if present { Ok(()) } else { Err(Flaw::Missing { action: action.name.clone(), field }) }
    };
    within("a slot's level", action.slot, 0, 9)?;
    within("the number of impacts", action.impacts.len(), 0, 16)?;
    require(action.trigger.is_some() || !matches!(action.cost, Cost::Reaction | Cost::Automatic), "trigger")?;
    require(action.target != Target::One || action.attack.is_some() || action.trigger.is_some(), "target")?;
    if let Target::Creatures { count, .. } = action.target {
        within("the number of targets", count, 1, Creature::MAX_PICKS)?;
    }
    if let Some(attack) = action.attack {
        require(attack.bonus.is_some(), "attack.bonus")?;
        require(attack.reach.is_some() || attack.range.is_some(), "attack.reach")?;
    }
    for impact in &action.impacts {
        within("the number of damage types in one impact", impact.damage.len(), 0, Impact::MAX_DAMAGE)?;
        require(impact.save.is_none_or(|save| save.dc.is_some()), "save.dc")?;
        let needs_save = |status: &Status| !status.ends_on.is_disjoint(Ending::NEEDING_A_SAVE);
        require(impact.save.is_some() || !impact.status.as_ref().is_some_and(needs_save), "save")?;
        if let Some(chance) = impact.chance {
            within("the size of a die", chance.die, 2, 100)?;
            within("the last face of a chance", chance.to, chance.from.into(), chance.die.into())?;
        }
    }
    let mut before_waiting = action.impacts.iter().take_while(|impact| impact.later.is_none());
    let has_status = before_waiting.any(|impact| impact.status.is_some()) || action.sustains.is_some();
    require(has_status || action.impacts.iter().all(|impact| impact.later.is_none()), "status")?;
    for effect in action.effects() {
        match *effect {
            Effect::RegainSlot(level) => within("a slot's level", level, 1, 9)?,
            Effect::Summon { count, .. } => within("the number of creatures summoned", count, 1, 24)?,
            _ => {}
        }
    }
    action.modifiers().try_for_each(check_modifier)?;
    if action.zone.is_some() || action.properties.contains(Property::MovesZone) {
        require(matches!(action.target, Target::Area(_)), "target.area")?;
    }
    require(action.zone.is_none() || action.sustains.is_some(), "sustains")?;
    let Some(granted) = &action.grants else { return Ok(()) };
    require(action.sustains.is_some(), "sustains")?;
    within("the depth of granted actions", 1 + usize::from(granted.grants.is_some()), 1, 1)?;
    check_action(granted)
}
