//! The two choosers that need no person: the monsters' procedure and the heroes' autopilot.

mod aiming;
mod appraisal;
mod autopilot;
mod footwork;
mod grade;
mod procedure;
mod targeting;
mod weapons;

pub use grade::Grade;

use crate::{Choice, CreatureSet, Outcome, Pending, Referee};

impl Referee<'_, '_> {
    /// What the creature whose decision is pending would do, or `None` if no creature's decision is.
    ///
    /// A monster may roll for its target on the way, which is logged and remembered.
    pub fn suggest(&mut self) -> Option<Choice> {
        match self.fight.pending() {
            Pending::Turn(who) if self.fight.is_hero(who) => Some(autopilot::take_turn(self.fight, who)),
            Pending::Turn(who) => Some(self.monster_turn(who)),
            Pending::Reaction { who, prompt } => Some(aiming::react(self.fight, who, prompt)),
            Pending::Roll(_) | Pending::Over(_) => None,
        }
    }

    /// Makes one decision for whoever is to make it. Returns false if there was none to make.
    pub fn play_one(&mut self) -> bool {
        self.suggest().map(|choice| self.apply_unchecked(choice)).is_some()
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
