//! What heroes can do for one another between fights.

use combat::{Power, Sheet};
use rules::{Action, Cost, Effect, Pool, Property, Target};

use crate::permission::require;
use crate::{Game, Refusal};

/// Whether it does something that outlasts a fight, and is done without a foe.
fn is_remedy(power: &Power) -> bool {
    let action = &power.action;
    let lasts = |effect: &Effect| {
        matches!(
            effect,
            Effect::Heal(_)
                | Effect::Revive
                | Effect::Restore
                | Effect::LiftCurses
                | Effect::RaiseMaximum(_)
                | Effect::TemporaryHitPoints(_)
                | Effect::RegainSlot(_)
                | Effect::RegainUses { .. }
        )
    };
    (action.effects().any(lasts) || matches!(action.pool, Some(Pool::HealsToHalf(_))))
        && matches!(action.cost, Cost::Action | Cost::BonusAction | Cost::Free | Cost::Unhurried)
        && action.helps()
        && action.trigger.is_none()
        && power.granted_by.is_none()
        && !power.properties.contains(Property::Improvised)
}

/// In gold pieces: the materials that it uses up.
pub(crate) fn price(action: &Action) -> u32 {
    action.spell.as_ref().map_or(0, |spell| spell.gold)
}

impl Game {
    /// The healing and restoring that a hero could use between fights, potions included, if they have its slot or use
    /// left and the party has the gold for its materials.
    pub fn remedies(&self, hero: usize) -> Vec<Power> {
        let Ok(sheet) = self.member(hero).and_then(|_| Ok(self.sheet(hero)?)) else { return Vec::new() };
        self.remedies_on(&sheet, hero).cloned().collect()
    }

    pub(crate) fn remedies_on<'s>(&self, sheet: &'s Sheet, hero: usize) -> impl Iterator<Item = &'s Power> {
        let vitals = &self.progress.members[hero].vitals;
        sheet.powers().iter().filter(move |power| {
            is_remedy(power) && sheet.check_supply(vitals, power).is_ok() && price(&power.action) <= self.progress.gold
        })
    }

    /// Whether a hero's remedy can be used on another.
    pub fn check_patient(&self, hero: usize, remedy: &Power, target: usize) -> Result<(), Refusal> {
        let patient = self.member(target)?;
        let revives = remedy.action.effects().any(|effect| *effect == Effect::Revive);
        let suits = if revives { patient.just_died } else { !patient.is_dead() };
        require(suits && (remedy.action.target != Target::User || hero == target), combat::Refusal::WrongTarget.into())
    }

    /// Whether a remedy would change anything for a hero.
    pub fn would_help(&self, remedy: &Power, patient: usize) -> bool {
        let (Some(member), Some(hero)) = (self.progress.members.get(patient), self.party.heroes.get(patient)) else {
            return false;
        };
        let (vitals, creature) = (&member.vitals, &hero.creature);
        let maximum = vitals.maximum(creature);
        let helps = |effect: &Effect| match effect {
            Effect::Heal(_) => vitals.hit_points < maximum,
            Effect::Revive => member.is_dead(),
            Effect::Restore => {
                vitals.drained > 0 || vitals.sapped > 0 || vitals.exhaustion > 0 || !vitals.afflictions.is_empty()
            }
            Effect::LiftCurses => !vitals.afflictions.is_empty(),
            Effect::RaiseMaximum(amount) => f64::from(vitals.bolstered) < amount.dice.mean(),
            Effect::TemporaryHitPoints(amount) => f64::from(vitals.temporary_hit_points) < amount.dice.mean(),
            Effect::RegainSlot(level) => vitals.slots_left(creature, *level) < creature.slots(*level),
            Effect::RegainUses { counter, .. } => {
                creature.counters().iter().zip(vitals.uses_spent).any(|(own, spent)| own.name == counter && spent > 0)
            }
            _ => false,
        };
        remedy.action.effects().any(helps) || (remedy.action.pool.is_some() && vitals.hit_points < maximum / 2)
    }
}
