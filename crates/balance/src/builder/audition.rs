//! The forecast method: budgets propose rosters, and the engine verifies them.
//!
//! Rosters are proposed a few at a time, and each plays the same first fights. What they cost rescales the targets for
//! the next few. The most hopeful roster plays on until it is clearly off the aim, or is known to be on it. Work is
//! counted in creatures' turns and never by the clock, so a seed always gives the same roster.

use rayon::prelude::*;
use rules::{Dice, Stream};

use super::search::fraction;
use super::trial::{Aim, GOOD_LENGTH, Trial};
use super::{BuildError, Builder, Built, Obstacle, Proposal, Rule};
use crate::{Budget, Rating, Stage};

/// How many rosters are proposed at a time, and at most.
const WAVE: u64 = 6;
const MOST_PROPOSALS: u64 = 16 * WAVE;
/// The most work that a search does. The last part of it is kept for the rosters that it has by then.
const MOST_TURNS: f64 = 90_000.0;
const PROPOSING_UNTIL: f64 = 0.75;
/// At first only this share of the rosters is pleasant enough to go on with. It grows with the work done.
const PICKINESS: f64 = 0.35;

/// Monsters with twice the hit points and twice the damage cost four times as much: Lanchester's square law.
const COST_LAW: f64 = 2.0;
/// One roster never says that the targets are out by more than this factor.
const BOLDEST_RESCALING: f64 = 2.0;
/// Each proposal's strength is up to this far from the best guess, and further as rosters begin to repeat.
const JITTER: f64 = 0.06;
/// Each proposal takes its proportions from the most suitable of this many monsters.
const MODELS: usize = 3;

pub(super) struct Audition<'a, 's> {
    builder: &'a Builder<'a>,
    stage: &'a mut Stage<'s>,
    aim: Aim,
    /// For the proposals, and for the dice that every roster plays on.
    seed: u64,
    proposed: u64,
    trials: Vec<Trial>,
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
        self.trials.iter().map(Trial::turns).sum::<u64>() as f64 / MOST_TURNS
    }

    fn most_hopeful(&self) -> Option<usize> {
        let mut discomforts: Vec<f64> = self.trials.iter().map(Trial::discomfort).collect();
        discomforts.sort_by(f64::total_cmp);
        let rank = (PICKINESS + self.spent()) * discomforts.len() as f64;
        let bearable = *discomforts.get(rank as usize).or(discomforts.last())?;
        self.least_regretted(|trial| {
            trial.proposal.flaw.is_none() && trial.could_be_on_aim() && trial.discomfort() <= bearable
        })
    }

    fn least_regretted(&self, among: impl Fn(&Trial) -> bool) -> Option<usize> {
        let regrets = self.trials.iter().enumerate().filter(|(_, trial)| among(trial));
        regrets.map(|(index, trial)| (index, trial.regret())).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Proposes a wave of rosters, and gives the new ones their first fights.
    fn propose(&mut self) -> Result<(), BuildError> {
        let (guess, veterans) = (self.best_guess(), self.trials.len());
        let jitter = JITTER * ((self.proposed + 1) as f64 / (veterans + 1) as f64).min(8.0);
        let proposal = |number| {
            let dice = &mut Dice::seeded(self.seed, Stream::Stocking, number);
            self.builder.propose(self.vary(guess, jitter, dice), dice)
        };
        let proposals: Vec<Proposal> = (self.proposed..self.proposed + WAVE).into_par_iter().map(proposal).collect();
        self.proposed += WAVE;
        for proposal in proposals {
            if self.trials.iter().all(|trial| !trial.proposal.roster.has_the_monsters_of(&proposal.roster)) {
                let matchup = self.stage.against(&proposal.roster.to_groups())?;
                self.trials.push(Trial::new(proposal, matchup, self.aim));
            }
        }
        self.trials[veterans..].par_iter_mut().for_each(|trial| trial.play_on(self.seed));
        Ok(())
    }

    /// The targets that the fights so far suggest, for a fight of the right cost and a good length.
    fn best_guess(&self) -> Budget {
        if self.trials.is_empty() {
            return self.builder.target();
        }
        let (mut weights, mut strength, mut hp) = (0.0, 0.0, 0.0);
        for trial in &self.trials {
            let total = trial.proposal.roster.total().map(|figure| figure.max(1.0));
            let rescaling = (self.aim.cost / trial.cost).powf(COST_LAW.recip());
            let rescaling = rescaling.clamp(BOLDEST_RESCALING.recip(), BOLDEST_RESCALING).ln();
            // The law is rough, so a roster that came near says more than one that did not.
            let weight = (0.1 + rescaling.powi(2)).recip();
            let good_length = GOOD_LENGTH.start().midpoint(*GOOD_LENGTH.end());
            weights += weight;
            strength += weight * (total.strength().ln() + rescaling);
            hp += weight * (total.hp * good_length / trial.rounds().max(1.0)).ln();
        }
        let (strength, hp) = ((strength / weights).exp(), (hp / weights).exp());
        Budget { hp, dpr: strength * strength / hp }
    }

    /// A target of about the strength of `guess`, with proportions that some monster on offer really has.
    fn vary(&self, guess: Budget, jitter: f64, dice: &mut Dice) -> Budget {
        let strength = guess.strength() * (jitter * (2.0 * fraction(dice) - 1.0)).exp();
        let proportions = |budget: Budget| budget.hp / budget.dpr.max(1.0);
        let unlikeness = |model: &f64| (model / proportions(guess)).ln().abs();
        let models = self.builder.models(strength);
        let drawn = (0..MODELS).map(|_| proportions(models[dice.below(models.len())]));
        let stretch = drawn.min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b))).unwrap_or(1.0).sqrt();
        Budget { hp: strength * stretch, dpr: strength / stretch }.map(|figure| figure.round().max(1.0))
    }

    /// Why the best that was found will not do, if it will not.
    fn obstacle(&self, Trial { proposal, cost, .. }: &Trial) -> Option<Obstacle> {
        let Builder { slot, tuning, limits, pool, .. } = self.builder;
        let (rating, wanted) = (tuning.cost_from.rate(*cost), Rating::from(slot.difficulty));
        if proposal.flaw.is_some() || rating == wanted {
            return proposal.flaw.clone();
        }
        let (monsters, pinned) =
            (proposal.roster.headcount(), pool.pinned.iter().map(|pin| u32::from(pin.pinned)).sum::<u32>());
        let squares = proposal.roster.monsters().map(|monster| u32::from(monster.creature.size.squares()).pow(2));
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
