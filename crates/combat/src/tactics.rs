//! The two choosers that need no person: the monsters' procedure and the heroes' autopilot.

mod abilities;
mod aiming;
mod appraisal;
mod autopilot;
mod boon;
mod ceiling;
mod compulsion;
mod effects;
mod flight;
mod footwork;
mod grade;
mod masteries;
mod playbook;
mod ploy;
mod posture;
mod procedure;
mod reactions;
mod survey;
mod targeting;
mod thrift;
mod weapons;

pub use grade::Grade;
pub(crate) use playbook::Playbook;
pub(crate) use ploy::Ploy;

use crate::{Choice, CreatureSet, Outcome, Pending, Referee};

/// The share of attacks that land, between sides that are fairly matched.
const USUAL_HIT_CHANCE: f32 = 0.6;

#[inline]
fn hit_chance(bonus: i8, armor_class: u8) -> f32 {
    0.05 * f32::from((21 + i16::from(bonus) - i16::from(armor_class)).clamp(1, 19))
}

#[inline]
fn failure_chance(dc: u8, bonus: i8) -> f32 {
    0.05 * f32::from((i16::from(dc) - 1 - i16::from(bonus)).clamp(0, 20))
}

impl Referee<'_, '_> {
    /// What the creature whose decision is pending would do, or `None` if no creature's decision is.
    ///
    /// A monster may roll for its target on the way, which is logged and remembered.
    #[inline(always)]
    pub fn suggest(&mut self) -> Option<Choice> {
        let piloted = self.fight.digest.heroes - self.fight.compelled();
        match self.fight.pending() {
            Pending::Turn(who) if let Some((choice, tactic)) = self.fight.driven(who) => {
                self.explain(who, tactic);
                Some(choice)
            }
            Pending::Turn(who) if piloted.contains(who) => Some(self.fight.hero_turn(who)),
            Pending::Turn(who) => Some(self.monster_turn(who)),
            Pending::Reaction { who, prompt } => {
                let Some((power, aim)) = self.fight.reaction(who, prompt) else { return Some(Choice::Decline) };
                if !piloted.contains(who) && !power.is_attack() {
                    self.follow(who, power);
                }
                Some(Choice::Use { action: power.id, aim })
            }
            Pending::Roll(_) | Pending::Over(_) => None,
        }
    }

    /// Makes one decision for whoever is to make it. Returns false if there was none to make.
    #[inline(always)]
    pub fn play_one(&mut self) -> bool {
        self.suggest().as_ref().map(|choice| self.apply_unchecked(choice)).is_some()
    }

    /// Makes every decision until one falls to one of `players`, a roll is awaited, or the fight is over.
    pub fn play_until(&mut self, players: CreatureSet) -> Option<Outcome> {
        loop {
            match self.fight.pending() {
                Pending::Over(outcome) => return Some(outcome),
                pending
                    if pending.who().is_some_and(|who| (players - self.fight.compelled()).contains(who))
                        || !self.play_one() =>
                {
                    return None;
                }
                _ => {}
            }
        }
    }
}
