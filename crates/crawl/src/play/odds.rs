//! Weighing a fight that is going badly, by playing it on from where it stands.

use combat::{CreatureSet, Fight, Outcome, Pending, Referee, Side};
use rules::{Dice, Stream};

use super::Play;
use crate::battle::Battle;
use crate::{Event, Refusal};

const PLAYOUTS: u32 = 32;
/// Below this chance of winning, the players are warned.
const COLLAPSE: f64 = 0.5;
/// How much likelier than winning an escape must be for the autopilot to run.
const WORTH_RUNNING: f64 = 0.15;

impl Play<'_> {
    /// Once a round, at a hero's turn, warns if the odds have collapsed. With `may_run`, it also runs if that is better.
    pub(super) fn weigh_odds(&mut self, battle: &mut Battle, may_run: bool) -> Result<(), Refusal> {
        let is_heros_turn =
            matches!(battle.state.pending(), Pending::Turn(who) if who.index() < battle.cast.heroes.len());
        if !is_heros_turn
            || battle.weighed == battle.state.round()
            || self.game.progress.retreating
            || (battle.warned && !may_run)
        {
            return Ok(());
        }
        battle.weighed = battle.state.round();
        let arena = self.arena(battle)?;
        let fight = battle.fight(&arena);
        if !looks_bad(&fight) {
            return Ok(());
        }
        let mut dice = self.game.progress.side_dice(Stream::Forecast);
        let win_rate = chance_to_survive(&fight, false, &mut dice);
        if win_rate >= COLLAPSE {
            return Ok(());
        }
        if !std::mem::replace(&mut battle.warned, true) {
            self.events.push(Event::OddsCollapsed { win_rate });
        }
        if may_run && chance_to_survive(&fight, true, &mut dice) > win_rate + WORTH_RUNNING {
            self.run_from(battle)?;
        }
        Ok(())
    }
}

/// A quick look, to save playing out fights that are plainly in hand: each side's strength is its hit points times
/// its damage.
fn looks_bad(fight: &Fight<'_>) -> bool {
    let [party, monsters] = Side::BOTH.map(|side| {
        let standing = (fight.arena().side(side) & fight.standing()).iter();
        let hit_points: f32 = standing.clone().map(|who| f32::from(fight.hit_points(who))).sum();
        hit_points * standing.map(|who| fight.sheet(who).threat()).sum::<f32>()
    });
    monsters > 0.5 * party
}

fn chance_to_survive(fight: &Fight<'_>, fleeing: bool, dice: &mut Dice) -> f64 {
    let survives = |_: &u32| {
        let mut fight = fight.clone();
        fight.set_typists(CreatureSet::EMPTY);
        fight.set_fleeing(fleeing);
        Referee::new(&mut fight, dice, None).play_until(CreatureSet::EMPTY) != Some(Outcome::Defeat)
    };
    (0..PLAYOUTS).filter(survives).count() as f64 / f64::from(PLAYOUTS)
}
