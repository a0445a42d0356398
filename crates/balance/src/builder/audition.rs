//! The forecast method: budgets propose rosters, and the engine verifies them.
//!
//! Rosters are proposed a few at a time, and each plays the same first fights. What they cost rescales the targets for
//! the next few. The most hopeful roster plays on until it is clearly off the aim, or is known to be on it. Work is
//! counted in creatures' turns and never by the clock, so a seed always gives the same roster.

use rayon::prelude::*;
use rules::{Dice, Stream};

use super::proposal::Proposal;
use super::trial::{Aim, GOOD_LENGTH, Trial};
use super::{BuildError, Builder, Built, Obstacle, Rule};
use crate::{Budget, Rating, Stage};

/// How many rosters are proposed at a time, and at most.
const WAVE: u64 = 6;
const MOST_PROPOSALS: u64 = 16 * WAVE;
/// Up to this many of a wave are earlier rosters in other numbers.
const MOST_RECOUNTS: usize = 4;
/// The most work that a search does: up to level 10, and above it, where rosters differ more from their budgets.
const MOST_TURNS: [f64; 2] = [55_000.0, 90_000.0];
/// The rest of the work is kept for the rosters that it has by then.
const PROPOSING_UNTIL: f64 = 0.75;
/// At first only this share of the rosters is pleasant enough to go on with. It grows with the work done, and as
/// the proposals repeat themselves.
const PICKINESS: f64 = 0.35;
const REPEATS_RELAX: f64 = 2.0;

/// Of this many kinds or more, each seed leaves half out of its first proposals, so that no favourite wins them all.
const PLENTY_OF_KINDS: usize = 128;
const RESTING_UNTIL: u64 = 6 * WAVE;

/// Each proposal's strength is up to this far from the best guess, and further as rosters begin to repeat.
const JITTER: f64 = 0.06;
const WILDEST_JITTER: f64 = 0.5;

pub(super) struct Audition<'a, 's> {
    builder: &'a Builder<'a>,
    stage: &'a mut Stage<'s>,
    aim: Aim,
    /// For the proposals, and for the dice that every roster plays on.
    seed: u64,
    proposed: u64,
    trials: Vec<Trial<'a>>,
}

impl<'a, 's> Audition<'a, 's> {
    pub fn new(builder: &'a Builder<'a>, stage: &'a mut Stage<'s>, dice: &mut Dice) -> Self {
        let aim = Aim::new(builder.tuning.aim(builder.slot.difficulty), builder.party.heroes.len() as u8);
        let seed = (0..4).fold(0, |seed, _| seed << 16 | dice.below(1 << 16) as u64);
        Self { builder, stage, aim, seed, proposed: 0, trials: Vec::new() }
    }

    pub fn run(mut self) -> Result<Built, BuildError> {
        let winner = loop {
            let may_propose = self.proposed < MOST_PROPOSALS && self.spent() < PROPOSING_UNTIL;
            let front_runner = if may_propose { self.most_hopeful() } else { self.least_regretted(|_| true) };
            match front_runner {
                None => self.propose()?,
                Some(index) if self.trials[index].is_known() || self.spent() >= 1.0 => break index,
                Some(index) => self.trials[index].play_on(self.seed),
            }
        };
        let fights = self.trials.iter().map(Trial::fights).sum();
        let obstacle = self.obstacle(&self.trials[winner]);
        let Proposal { roster, target, .. } = self.trials.swap_remove(winner).proposal;
        let Builder { party, tuning, .. } = self.builder;
        Ok(Built {
            rated: roster.rate(party, tuning),
            target: self.builder.target(),
            rescaled: Some(target),
            obstacle,
            fights,
        })
    }

    /// The share of its work that the search has done.
    fn spent(&self) -> f64 {
        let most = MOST_TURNS[usize::from(self.builder.party.profile.apl > 10.0)];
        self.trials.iter().map(Trial::turns).sum::<u64>() as f64 / most
    }

    /// The share of the proposals that had been made before.
    fn repeats(&self) -> f64 {
        1.0 - (self.trials.len() + 1) as f64 / (self.proposed + 1) as f64
    }

    /// Whether a roster is among those that are worth playing on, if its cost is right.
    fn worthiness(&self) -> impl Fn(&Trial<'_>) -> bool + use<> {
        let mut discomforts: Vec<f64> = self.trials.iter().map(Trial::discomfort).collect();
        discomforts.sort_by(f64::total_cmp);
        let rank = (PICKINESS + self.spent() + REPEATS_RELAX * self.repeats()) * discomforts.len() as f64;
        let bearable = discomforts.get(rank as usize).copied().unwrap_or(f64::INFINITY);
        move |trial| trial.proposal.flaw.is_none() && trial.discomfort() <= bearable
    }

    fn most_hopeful(&self) -> Option<usize> {
        let is_worthy = self.worthiness();
        self.least_regretted(|trial| is_worthy(trial) && trial.could_be_on_aim())
    }

    fn least_regretted(&self, among: impl Fn(&Trial<'_>) -> bool) -> Option<usize> {
        let regrets = self.trials.iter().enumerate().filter(|(_, trial)| among(trial));
        regrets.map(|(index, trial)| (index, trial.regret())).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Proposes a wave of rosters, and gives the new ones their first fights.
    fn propose(&mut self) -> Result<(), BuildError> {
        let (builder, guess, veterans) = (self.builder, self.best_guess(), self.trials.len());
        let jitter = (JITTER / (1.0 - self.repeats())).min(WILDEST_JITTER);
        let is_worthy = self.worthiness();
        let near_misses = self.trials.iter().filter(|trial| is_worthy(trial));
        let recounts = near_misses.filter_map(|trial| trial.proposal.recounted(builder, trial.rescaling()));
        let mut proposals: Vec<Proposal<'a>> =
            recounts.filter(|recount| self.is_new(recount)).take(MOST_RECOUNTS).collect();
        let has_plenty = builder.pool.others.len() >= PLENTY_OF_KINDS && self.proposed < RESTING_UNTIL;
        let resting = if has_plenty { self.seed } else { 0 };
        let dice = |number| Dice::seeded(self.seed, Stream::Stocking, number);
        let fresh = |number| Proposal::near(builder, guess, jitter, resting, &mut dice(number));
        let numbers = self.proposed + proposals.len() as u64..self.proposed + WAVE;
        proposals.par_extend(numbers.into_par_iter().map(fresh));
        self.proposed += WAVE;
        for proposal in proposals {
            if self.is_new(&proposal) {
                let matchup = self.stage.against(&proposal.roster.to_groups())?;
                self.trials.push(Trial::new(proposal, matchup, self.aim));
            }
        }
        self.trials[veterans..].par_iter_mut().for_each(|trial| trial.play_on(self.seed));
        Ok(())
    }

    fn is_new(&self, proposal: &Proposal<'_>) -> bool {
        self.trials.iter().all(|trial| !trial.proposal.roster.has_the_monsters_of(&proposal.roster))
    }

    /// The targets that the fights so far suggest, for a fight of the right cost and a good length.
    fn best_guess(&self) -> Budget {
        if self.trials.is_empty() {
            return self.builder.target();
        }
        let (mut weights, mut strength, mut hp) = (0.0, 0.0, 0.0);
        for trial in &self.trials {
            let total = trial.proposal.roster.total().map(|figure| figure.max(1.0));
            let rescaling = trial.rescaling().ln();
            // A rescaling is rough, so a roster that came near says more than one that did not.
            let weight = (0.1 + rescaling.powi(2)).recip();
            let good_length = GOOD_LENGTH.start().midpoint(*GOOD_LENGTH.end());
            weights += weight;
            strength += weight * (total.strength().ln() + rescaling);
            hp += weight * (total.hp * good_length / trial.rounds().max(1.0)).ln();
        }
        let (strength, hp) = ((strength / weights).exp(), (hp / weights).exp());
        Budget { hp, dpr: strength * strength / hp }
    }

    /// Why the best that was found will not do, if it will not.
    fn obstacle(&self, Trial { proposal, cost, .. }: &Trial<'_>) -> Option<Obstacle> {
        let Builder { slot, tuning, limits, pool, .. } = self.builder;
        let (rating, wanted) = (tuning.cost_from.rate(*cost), Rating::from(slot.difficulty));
        if proposal.flaw.is_some() || rating == wanted {
            return proposal.flaw.clone();
        }
        let (monsters, pinned) =
            (proposal.roster.headcount(), pool.pinned.iter().map(|pin| u32::from(pin.pinned)).sum::<u32>());
        let squares = proposal.roster.monsters().map(|monster| u32::from(monster.creature.size.footprint()));
        let all_are_over = self.trials.iter().all(|trial| trial.cost > self.aim.cost);
        Some(match rating > wanted {
            true if monsters == pinned => Obstacle::Pinned,
            true if monsters == 1 && all_are_over => Obstacle::TooStrong,
            false if monsters >= self.builder.most_monsters() => Obstacle::Rule(Rule::ThreeToAHero),
            false if squares.sum::<u32>() >= limits.squares => Obstacle::Rule(Rule::FitsTheRoom),
            _ => Obstacle::Cost,
        })
    }
}
