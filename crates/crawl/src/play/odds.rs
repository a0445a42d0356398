//! Weighing a fight that is going badly, by playing it on from where it stands.

use combat::{CreatureSet, Fight, Outcome, Pending, Referee, Side};
use rules::{Dice, Stream};

use super::Play;
use crate::Event;
use crate::battle::Battle;

/// The players are warned when a fight is won less often than [`COLLAPSE`] in this many playouts.
const PLAYOUTS: u32 = 32;
const COLLAPSE: f64 = 0.5;
/// The warning stands until the odds are clearly better, so that it does not come and go by chance.
const RECOVERY: f64 = 0.75;
/// The [`peril`] above which a fight is played on for the players' sake, and for the autopilot's.
const WORTH_A_LOOK: f32 = 0.5;
const GRIM: f32 = 1.5;
/// The autopilot does not think of running while the party has this share of its hit points.
const UNHURT: f32 = 0.65;
/// The autopilot plays a fight on until it has won this many times, and stays.
const WINS_TO_STAY: u32 = 3;
/// If it loses this many times first, it tries running as often as it tried fighting, and does what went better.
const LOSSES_TO_DOUBT: u32 = 2;

impl Play<'_> {
    /// Once a round, at a hero's turn, warns if the odds have collapsed. With `may_run`, it also runs if that is better.
    pub(super) fn weigh_odds(&mut self, battle: &mut Battle, fight: &mut Fight<'_>, may_run: bool) {
        let is_heros_turn = matches!(fight.pending(), Pending::Turn(who) if who.index() < battle.cast.heroes.len());
        if !is_heros_turn || battle.weighed >= fight.round() || self.game.progress.retreating {
            return;
        }
        battle.weighed = fight.round();
        let peril = peril(fight);
        if peril <= WORTH_A_LOOK {
            battle.warned = false;
            return;
        }
        let mut dice = self.game.progress.side_dice(Stream::Forecast);
        let runs = may_run && peril > GRIM && is_hurt(fight) && is_better_to_run(fight, &mut dice);
        if self.is_watched() {
            let win_rate = f64::from(survivals(fight, false, PLAYOUTS, &mut dice)) / f64::from(PLAYOUTS);
            self.events.extend((win_rate < COLLAPSE && !battle.warned).then_some(Event::OddsCollapsed { win_rate }));
            battle.warned = win_rate < if battle.warned { RECOVERY } else { COLLAPSE };
        }
        if runs {
            self.run_from(fight);
        }
    }
}

/// The monsters' strength over the party's, where each is hit points times damage. It saves playing out fights that
/// are plainly in hand.
fn peril(fight: &Fight<'_>) -> f32 {
    let [party, monsters] = Side::BOTH.map(|side| {
        let standing = (fight.arena().side(side) & fight.standing()).iter();
        let hit_points: f32 = standing.clone().map(|who| f32::from(fight.hit_points(who))).sum();
        hit_points * standing.map(|who| fight.sheet(who).threat()).sum::<f32>()
    });
    monsters / party
}

fn is_hurt(fight: &Fight<'_>) -> bool {
    let party = fight.arena().side(Side::Party);
    let left: f32 = (party & fight.standing()).iter().map(|who| f32::from(fight.hit_points(who))).sum();
    left < UNHURT * party.iter().map(|who| f32::from(fight.maximum(who))).sum::<f32>()
}

/// A day's forecast makes this choice as the game does, so it takes as few playouts as will do.
fn is_better_to_run(fight: &Fight<'_>, dice: &mut Dice) -> bool {
    let (mut wins, mut tries) = (0, 0);
    while tries - wins < LOSSES_TO_DOUBT {
        (wins, tries) = (wins + survivals(fight, false, 1, dice), tries + 1);
        if wins == WINS_TO_STAY {
            return false;
        }
    }
    survivals(fight, true, tries, dice) > wins
}

fn survivals(fight: &Fight<'_>, fleeing: bool, tries: u32, dice: &mut Dice) -> u32 {
    let survives = |_: &u32| {
        let mut fight = fight.clone();
        fight.set_typists(CreatureSet::EMPTY);
        fight.set_fleeing(fleeing);
        Referee::new(&mut fight, dice, None).play_until(CreatureSet::EMPTY) != Some(Outcome::Defeat)
    };
    (0..tries).filter(survives).count() as u32
}
