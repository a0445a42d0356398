//! What the party does between fights when no player is choosing.

use combat::Power;
use rules::{Ability, Effect, Recovery, Target};

use crate::level::TrapState;
use crate::permission::require;
use crate::{Command, Game, Level, Refusal};

/// The potions that the autopilot buys for each hero.
const POTIONS_WANTED: u8 = 2;
/// Shares of hit points: below the first the party rests, below the second a hero is healed, and a party that cannot
/// get above the third goes home.
const REST_BELOW: f32 = 0.6;
const HEAL_BELOW: f32 = 0.45;
const RETREAT_BELOW: f32 = 0.45;

impl Game {
    /// What the autopilot would do next, between fights or in town.
    pub fn suggestion(&self) -> Result<Command, Refusal> {
        require(self.progress.battle.is_none(), Refusal::InFight)?;
        require(!self.is_finished(), Refusal::Finished)?;
        require(!self.has_given_up(), Refusal::GivenUp)?;
        Ok(match self.level() {
            None => self.shop().unwrap_or(Command::Descend),
            Some(level) if level.exploration.cleared => self.move_on(level),
            Some(level) => self.recover().or_else(|| self.press_on(level)).unwrap_or(Command::Retreat),
        })
    }

    fn shop(&self) -> Option<Command> {
        let progress = &self.progress;
        let hero = (0..progress.members.len()).min_by_key(|&hero| progress.members[hero].potions)?;
        self.allowed(Command::BuyPotion(hero)).filter(|_| progress.members[hero].potions < POTIONS_WANTED)
    }

    fn allowed(&self, command: Command) -> Option<Command> {
        self.check(&command).is_ok().then_some(command)
    }

    /// On a cleared floor: to town if anyone needs replacing or potions can be bought, and otherwise sleep and go down.
    fn move_on(&self, level: &Level) -> Command {
        let progress = &self.progress;
        if let Some(revival) = self.revive() {
            return revival;
        }
        let rested = self.party.heroes.iter().zip(&progress.members).all(|(hero, member)| {
            let fresh =
                rules::Vitals { hit_dice_spent: member.vitals.hit_dice_spent, ..rules::Vitals::fresh(&hero.creature) };
            member.vitals == fresh
                && (self.party.stand_ins
                    || hero.level >= rules::level_for_xp(member.xp).min(rules::Hero::highest_level()))
        });
        if progress.members.iter().any(crate::Member::is_dead) || self.shop().is_some() {
            Command::Retreat
        } else if !rested || progress.short_rests > 0 {
            Command::LongRest
        } else {
            self.allowed(Command::Descend).or_else(|| self.press_on(level)).unwrap_or(Command::Retreat)
        }
    }

    /// The share of their hit points that these heroes have.
    fn health(&self, heroes: impl Iterator<Item = usize> + Clone) -> f32 {
        let left: f32 = heroes.clone().map(|hero| f32::from(self.progress.members[hero].vitals.hit_points)).sum();
        left / heroes.map(|hero| f32::from(self.party.heroes[hero].creature.hit_points)).sum::<f32>()
    }

    /// Whether a hero has a hit die left, and is hurt enough not to waste it.
    pub(crate) fn needs_a_hit_die(&self, index: usize) -> bool {
        let (hero, member) = (&self.party.heroes[index], &self.progress.members[index]);
        let missing = member.vitals.maximum(&hero.creature) - member.vitals.hit_points;
        let mean = i16::from(hero.hit_die / 2) + i16::from(hero.creature.modifier(Ability::Constitution));
        !member.is_dead() && member.vitals.hit_dice_left(&hero.creature) > 0 && i32::from(missing) >= mean.max(1).into()
    }

    /// Rests, heals or goes home, if the party needs to.
    fn recover(&self) -> Option<Command> {
        let progress = &self.progress;
        let living = (0..progress.members.len()).filter(|&hero| !progress.members[hero].is_dead());
        let own_health = |hero: usize| self.health([hero].into_iter());
        let weakest = living.clone().min_by(|&a, &b| own_health(a).total_cmp(&own_health(b)))?;
        let hurt = self.health(living.clone()) < REST_BELOW || own_health(weakest) < HEAL_BELOW;
        let rest_helps = living.clone().any(|hero| {
            !progress.members[hero].is_up() || (own_health(hero) < REST_BELOW && self.needs_a_hit_die(hero))
        });
        let may_rest = hurt && rest_helps && !progress.resting;
        let patients = || living.clone().filter(|&hero| own_health(hero) < HEAL_BELOW);

        self.revive()
            // What a short rest gives back is spent first.
            .or_else(|| patients().find_map(|patient| self.heal(patient, true)))
            .or_else(|| self.allowed(Command::ShortRest { spend_hit_dice: true }).filter(|_| may_rest))
            .or_else(|| patients().find_map(|patient| self.heal(patient, false)))
            .or_else(|| {
                let spent = self.health(0..progress.members.len()) < RETREAT_BELOW
                    || self.awake().count() * 3 < progress.members.len() * 2;
                spent.then_some(Command::Retreat)
            })
    }

    fn remedies_to_hand(&self) -> impl Iterator<Item = (usize, Power)> {
        self.awake().flat_map(|hero| self.remedies(hero).into_iter().map(move |power| (hero, power)))
    }

    fn revive(&self) -> Option<Command> {
        let target = self
            .progress
            .members
            .iter()
            .zip(&self.party.heroes)
            .position(|(member, hero)| member.just_died && member.vitals.maximum(&hero.creature) > 0)?;
        let (hero, power) =
            self.remedies_to_hand().find(|(_, power)| effects(power).any(|effect| *effect == Effect::Revive))?;
        Some(Command::Use { hero, action: power.id, target })
    }

    /// The cheapest healing for a hero: with `renewable`, only what a short rest restores.
    fn heal(&self, target: usize, renewable: bool) -> Option<Command> {
        let mean = |power: &Power| {
            effects(power)
                .map(|effect| if let Effect::Heal(amount) = effect { amount.dice.mean() } else { 0.0 })
                .sum::<f64>()
        };
        let suits = |(hero, power): &(usize, Power)| {
            let renews = power.action.uses.as_ref().is_some_and(|uses| uses.recovery != Recovery::LongRest);
            (mean(power) > 0.0 || power.action.pool.is_some())
                && (power.action.target != Target::User || *hero == target)
                && (renews || !renewable)
        };
        let cheaper = |(_, a): &(usize, Power), (_, b): &(usize, Power)| {
            a.action.slot.cmp(&b.action.slot).then(mean(b).total_cmp(&mean(a)))
        };
        let (hero, power) = self.remedies_to_hand().filter(suits).min_by(cheaper)?;
        Some(Command::Use { hero, action: power.id, target })
    }

    /// Explores, dealing with a known trap that is in the way. Locks are tried once nothing else is left.
    fn press_on(&self, level: &Level) -> Option<Command> {
        if !self.progress.sneaking {
            return Some(Command::Sneak(true));
        }
        let Ok(route) = self.route_onward() else { return self.allowed(Command::PickLock(None)) };
        let mut traps = route.into_iter().filter(|&square| level.trap_at(square, TrapState::Known).is_some());
        traps.find_map(|trap| self.allowed(Command::Disarm(Some(trap)))).or(Some(Command::Explore))
    }
}

fn effects(power: &Power) -> impl Iterator<Item = &Effect> {
    power.action.impacts.iter().flat_map(|impact| &impact.effects)
}
