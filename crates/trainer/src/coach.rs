//! The coach: finds the choices that are worth a look, and plays the fight out after each.

mod aims;
mod candidates;
mod effects;
mod footing;
mod playout;
mod race;
mod situation;

use combat::{Choice, Fight, Outcome};

pub(crate) use self::effects::adds;
pub use self::effects::{Effects, Shift, opening_trait};
pub use self::playout::{Odds, Playout, Playouts, after_maneuver, carry_out};
use self::race::{Runner, best_of_each_idea, race};
pub use self::situation::Situation;

/// How many choices the coach names.
const NAMED: usize = 3;
/// With a lesser chance of winning than this, the coach also looks at running away.
const GRIM: f32 = 0.5;
const TRIES_AT_RUNNING: u32 = 128;

/// What a hero does next: one choice, or a move with what leads up to it and what it is for.
pub type Plan = Vec<Choice>;

/// The same coach always gives the same advice about the same position.
///
/// ```
/// # use trainer::coach::{Coach, Situation};
/// # use trainer::lesson::Lesson;
/// # let (ruleset, settings) = (rules::Ruleset::default(), balance::Settings::default());
/// # let sources = dungeon::Sources::new(rules::Bestiary::of(ruleset), &settings);
/// let (game, ..) = Lesson::built_in(ruleset)[0].sets(sources)?[0].open(1)?;
/// let situation = Situation::of(&game).expect("the first lesson opens with a fight");
///
/// let advice = Coach { effort: 1_000, ..Coach::new(1) }.advise(&situation.fight());
/// assert!(situation.fight().check(&advice.options[0].plan[0]).is_ok());
/// # Ok::<(), trainer::lesson::LessonError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Coach {
    /// What its own dice start from. They are never the dice of play.
    pub seed: u64,
    /// About how many decisions it plays through in all, over every playout.
    pub effort: u32,
    /// How dearly it holds spell slots and limited features. At 0 it spends them freely.
    pub thrift: f32,
    /// A difference of fewer hit points than this does not matter, however sure it is.
    pub trifle: f32,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Advice {
    /// The best first.
    pub options: Vec<Weighed>,
    /// How many plans were tried.
    pub considered: usize,
    /// The chance that the party is not wiped out if it runs now. It is found only for a fight that is mostly lost.
    pub getaway: Option<f32>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Weighed {
    pub plan: Plan,
    pub odds: Odds,
    pub effects: Effects,
    /// The playouts cannot tell it from the first option, or the difference is too slight to matter.
    pub is_as_good: bool,
}

impl Coach {
    pub const fn new(seed: u64) -> Self {
        Self { seed, effort: 300_000, thrift: 1.0, trifle: 0.75 }
    }

    /// The best few plans for whoever is to decide. It plays on the current thread pool.
    ///
    /// It sees all of the fight that it is given, so a player's comes from a [`Situation`].
    pub fn advise(&self, fight: &Fight<'_>) -> Advice {
        let (playouts, mut plans) = (self.playouts(fight), candidates::plans(fight));
        let considered = plans.len();
        let sequels = candidates::then_closing_in(fight, &plans);
        plans.extend_from_slice(&sequels);
        let mut finalists = race(&playouts, plans, 1);
        // Where to walk is best asked again once the attack has been rolled.
        finalists.iter_mut().filter(|it| sequels.contains(&it.plan)).for_each(|it| it.plan.truncate(1));
        let weigh = |runner: &Runner| self.weigh(fight, &playouts, runner, &finalists[0]);
        let mut options: Vec<Weighed> = best_of_each_idea(&finalists).map(weigh).collect();
        options.sort_by_key(|option| !option.is_as_good);
        let is_grim = options.first().is_some_and(|best| best.odds.win_rate < GRIM) && fight.arena().exit.is_some();
        Advice { options, considered, getaway: is_grim.then(|| self.getaway(fight)) }
    }

    /// The plan that was played and the best one, if there is a better.
    pub(crate) fn second_guess(&self, fight: &Fight<'_>, played: &Plan) -> SecondGuess {
        let mut plans = candidates::plans(fight);
        let usual = plans.first().cloned();
        plans.retain(|plan| plan != played);
        plans.insert(usize::from(usual.as_ref() != Some(played)).min(plans.len()), played.clone());
        let playouts = self.playouts(fight);
        let finalists = race(&playouts, plans, 2);
        let find = |plan: Option<&Plan>| finalists.iter().find(|it| Some(&it.plan) == plan).unwrap_or(&finalists[0]);
        let (best, played, usual) = (&finalists[0], find(Some(played)), find(usual.as_ref()));
        let clear_gain = |better: &Runner, worse: &Runner| {
            if worse.is_as_good_as(better, &playouts) { 0.0 } else { worse.behind(better).mean }
        };
        SecondGuess {
            regret: clear_gain(best, played),
            merit: clear_gain(played, usual),
            doubt: played.behind(best).mean,
            played: self.weigh(fight, &playouts, played, best),
            best: self.weigh(fight, &playouts, best, best),
        }
    }

    pub fn playouts<'f, 'a>(&self, fight: &'f Fight<'a>) -> Playouts<'f, 'a> {
        Playouts::new(fight, *self)
    }

    fn weigh(&self, fight: &Fight<'_>, playouts: &Playouts<'_, '_>, runner: &Runner, best: &Runner) -> Weighed {
        Weighed {
            plan: runner.plan.clone(),
            odds: playouts.odds(&runner.results),
            effects: Effects::of(fight, &runner.plan, self.seed),
            is_as_good: runner.is_as_good_as(best, playouts),
        }
    }

    fn getaway(&self, fight: &Fight<'_>) -> f32 {
        let mut fleeing = fight.clone();
        fleeing.set_fleeing(true);
        let results = self.playouts(&fleeing).run(&[], 0..TRIES_AT_RUNNING);
        results.iter().filter(|result| result.outcome != Outcome::Defeat).count() as f32 / results.len() as f32
    }
}

/// A choice that was made, looked at again. Its figures are in hit points, with all else that matters counted in.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SecondGuess {
    pub played: Weighed,
    pub best: Weighed,
    /// How much better the best plan seems, however unsure that is.
    pub doubt: f32,
    /// The same, or 0 if it is too close to call.
    pub regret: f32,
    /// How much better it was than the autopilot's choice, or 0 if that is too close to call.
    pub merit: f32,
}
