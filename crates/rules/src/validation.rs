//! The checks that let a fight trust a creature.

use crate::{Action, Cost, Creature, Ending, Impact, MAX_COUNTERS, Target, UnknownName};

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
        within("the number of actions", self.actions.len(), 0, 500)?;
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
        self.actions.iter().try_for_each(check_action)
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
        let repeats_save = impact.status.as_ref().is_some_and(|status| status.ends_on.contains(Ending::Save));
        require(impact.save.is_some() || !repeats_save, "save")?;
    }
    let Some(granted) = &action.grants else { return Ok(()) };
    require(action.sustains.is_some(), "sustains")?;
    within("the depth of granted actions", 1 + usize::from(granted.grants.is_some()), 1, 1)?;
    check_action(granted)
}
