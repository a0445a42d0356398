//! Whether one monster is a fair foe for one party.

use enumset::EnumSet;
use rules::{Creature, DamageType, Modifier};

use crate::Party;
use crate::offense::Routine;
use crate::strike::Strike;
use crate::typical::TYPICAL;

/// What a party can deal and bear, worked out once to judge many monsters by.
#[derive(Debug)]
pub struct Fairness<'a> {
    /// For each hero, the actions that cost nothing, each with the expected damage of a turn spent on it.
    routines: Vec<Vec<(Strike<'a>, f64)>>,
    /// The expected damage of a round in which everyone takes their best.
    usual_damage: f64,
    /// Every type of damage that someone can deal, at any cost.
    damage_types: EnumSet<DamageType>,
    /// The least damage that kills some healthy hero outright.
    fatal_damage: f64,
}

impl<'a> Fairness<'a> {
    pub fn new(party: &'a Party) -> Self {
        let foe = TYPICAL.monster(party.profile.apl);
        let heroes = party.heroes.iter().map(|hero| &hero.creature);
        let routines_of = |hero| Routine::all(hero, foe).map(|(strike, routine)| (strike, routine.turn)).collect();
        let frailest = heroes.clone().map(|hero| hero.hit_points).min().unwrap_or_default();
        let mut fairness = Self {
            routines: heroes.clone().map(routines_of).collect(),
            usual_damage: 0.0,
            damage_types: heroes.flat_map(Strike::all).flat_map(Strike::parts).map(|part| part.kind).collect(),
            fatal_damage: 2.0 * f64::from(frailest),
        };
        fairness.usual_damage = fairness.damage(|_| 1.0);
        fairness
    }

    /// Whether the engine plays its main threat, the party can kill it, and no ordinary hit kills a hero outright.
    pub fn allows(&self, monster: &Creature) -> bool {
        !monster.main_threat_unmodelled && self.party_can_kill(monster) && !self.kills_outright(monster)
    }

    /// At least half of the party's usual damage gets through, and it can stop or outpace any regeneration.
    pub(super) fn party_can_kill(&self, monster: &Creature) -> bool {
        let damage = self.damage(|strike| {
            let share = |kind| f64::from(monster.defenses.share_taken(kind, strike.action.all_properties()));
            strike.action.impacts.iter().flat_map(|impact| &impact.damage).next().map_or(0.0, |main| share(main.kind))
        });
        let overcomes = |modifier: &Modifier| match *modifier {
            Modifier::Regeneration { amount, stopped_by, from_zero } => {
                !stopped_by.is_disjoint(self.damage_types - monster.defenses.immunities)
                    || !from_zero && damage >= 2.0 * f64::from(amount)
            }
            _ => true,
        };
        2.0 * damage >= self.usual_damage && monster.modifiers().all(overcomes)
    }

    /// Whether the highest roll of an attack that is not a critical hit, or an average roll of anything else, is fatal.
    pub(super) fn kills_outright(&self, monster: &Creature) -> bool {
        Strike::all(monster).any(|strike| {
            let highest = || strike.parts().map(|part| f64::from(part.dice.max())).sum();
            self.fatal_damage <= if strike.action.attack.is_some() { highest() } else { strike.listed() }
        })
    }

    /// A round's expected damage when each hero takes the action that does best, given the share that gets through.
    fn damage(&self, share: impl Fn(Strike<'_>) -> f64) -> f64 {
        let best = |own: &Vec<(Strike<'_>, f64)>| {
            own.iter().map(|&(strike, damage)| damage * share(strike)).fold(0.0, f64::max)
        };
        self.routines.iter().map(best).sum()
    }
}
