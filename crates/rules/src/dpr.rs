//! A monster's damage per round: the mean of its best three rounds, if every attack hits and every save fails.

use std::collections::BTreeMap;

use enumset::{EnumSet, enum_set};

use crate::{Action, Circumstance, Cost, Creature, Modifier, Property, Target, Trigger};

const ROUNDS: usize = 3;
/// How many heroes an area is taken to catch.
const CAUGHT: f64 = 2.0;
/// What a monster can arrange in every round.
const ALWAYS: EnumSet<Circumstance> = enum_set!(
    Circumstance::Opening
        | Circumstance::AllyBesideTarget
        | Circumstance::TargetWounded
        | Circumstance::TargetProne
        | Circumstance::TargetHeld
);
/// What it can arrange in one round only.
const ONCE: EnumSet<Circumstance> = enum_set!(Circumstance::Charging | Circumstance::TargetSurprised);

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Offense {
    pub dpr: f64,
    /// The bonus of the attack that deals the most in those rounds, or else its best. `None` if it has no attack.
    pub attack_bonus: Option<i8>,
}

impl Offense {
    pub fn of(creature: &Creature) -> Self {
        // A charge and a breath may both want the first round, so the charge is tried in each.
        let tallies = (0..ROUNDS).map(|charge_round| {
            let mut tally = Tally::new(creature);
            for round in 0..ROUNDS {
                tally.play_round(if round == charge_round { ALWAYS | ONCE } else { ALWAYS });
            }
            tally.play_automatic(|trigger| trigger == Trigger::Dies);
            tally
        });
        let Some(best) = most(tallies, |tally| tally.damage) else { return Self::default() };
        let used = most(best.damage_by_bonus, |&(_, damage)| damage).map(|(bonus, _)| bonus);
        let highest = || creature.actions.iter().filter_map(|action| action.attack?.bonus).max();
        Self { dpr: best.damage / ROUNDS as f64, attack_bonus: used.or_else(highest) }
    }
}

/// The first of the items that are worth the most, if any is worth something.
fn most<T>(items: impl IntoIterator<Item = T>, worth: impl Fn(&T) -> f64) -> Option<T> {
    let valued = items.into_iter().map(|item| (worth(&item), item)).filter(|(worth, _)| *worth > 0.0);
    valued.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, item)| item)
}

/// The rounds so far.
struct Tally<'a> {
    creature: &'a Creature,
    round: usize,
    circumstances: EnumSet<Circumstance>,
    /// Every use of an action, which is what spends slots and limited uses. Nothing recharges.
    used: Vec<&'a Action>,
    damage: f64,
    damage_by_bonus: BTreeMap<i8, f64>,
}

impl<'a> Tally<'a> {
    fn new(creature: &'a Creature) -> Self {
        Self {
            creature,
            round: 0,
            circumstances: ALWAYS,
            used: Vec::new(),
            damage: 0.0,
            damage_by_bonus: BTreeMap::new(),
        }
    }

    fn play_round(&mut self, circumstances: EnumSet<Circumstance>) {
        self.circumstances = circumstances;
        let turn = most(self.turns(), |turn| self.turn_worth(turn)).unwrap_or_default();
        self.damage += self.once_per_turn(&turn);
        turn.iter().for_each(|action| self.play(action));
        self.play_legendary();
        self.play_automatic(|trigger| trigger != Trigger::Dies);
        self.round += 1;
    }

    fn play_legendary(&mut self) {
        let mut left = self.creature.legendary_actions;
        loop {
            let options = self.available().filter_map(|action| match action.cost {
                Cost::Legendary(cost) if (1..=left).contains(&cost) => Some((action, cost)),
                _ => None,
            });
            let per_point = |&(action, cost): &(&Action, u8)| self.action_damage(action) / f64::from(cost);
            let Some((action, cost)) = most(options, per_point) else { return };
            left -= cost;
            self.play(action);
        }
    }

    fn play_automatic(&mut self, happens: impl Fn(Trigger) -> bool) {
        let automatic = self.available().filter(|it| it.cost == Cost::Automatic && it.trigger.is_some_and(&happens));
        automatic.collect::<Vec<_>>().into_iter().for_each(|action| self.play(action));
    }

    fn play(&mut self, action: &'a Action) {
        let damage = self.action_damage(action);
        self.damage += damage;
        if let Some(bonus) = action.attack.and_then(|attack| attack.bonus) {
            *self.damage_by_bonus.entry(bonus).or_default() += damage;
        }
        self.used.push(action);
    }

    /// Its own actions that it can still pay for, and those that its earlier ones have granted.
    fn available(&self) -> impl Iterator<Item = &'a Action> {
        self.creature.actions.iter().chain(self.granted()).filter(|action| {
            let spent = |same: &dyn Fn(&Action) -> bool| self.used.iter().filter(|used| same(used)).count();
            let has_use = |most: u8| spent(&|used| used.counter_name() == action.counter_name()) < most.into();
            (action.slot == 0 || spent(&|used| used.slot == action.slot) < self.creature.slots(action.slot).into())
                && action.uses.as_ref().is_none_or(|uses| has_use(uses.count))
        })
    }

    fn granted(&self) -> impl Iterator<Item = &'a Action> {
        self.used.iter().filter_map(|action| action.grants.as_deref())
    }

    /// Its damage now, and that of any aura that it raises for the rounds that are left.
    fn worth(&self, action: &Action) -> f64 {
        match action.grants.as_deref() {
            Some(new) if self.granted().any(|old| old.name == new.name) => 0.0,
            Some(aura) if aura.cost == Cost::Automatic => {
                self.action_damage(action) + self.action_damage(aura) * (ROUNDS - self.round) as f64
            }
            _ => self.action_damage(action),
        }
    }

    /// Each way to spend its action, with a bonus action.
    fn turns(&self) -> Vec<Vec<&'a Action>> {
        let singles = self.available().filter_map(|action| match action.cost {
            Cost::Attack => Some(vec![action; 1 + usize::from(self.creature.extra_attacks)]),
            Cost::Action => Some(vec![action]),
            _ => None,
        });
        let routines = self.creature.multiattack.iter().map(|routine| {
            routine.iter().filter_map(|name| self.available().find(|action| action.name == *name)).collect()
        });
        routines.chain(singles).map(|turn| self.with_bonus_action(turn)).collect()
    }

    /// Adds the best bonus action that can follow: no second slot is spent, and a pounce needs its charge.
    fn with_bonus_action(&self, mut turn: Vec<&'a Action>) -> Vec<&'a Action> {
        let charges = |action: &Action| action.attack.is_some_and(|attack| attack.charge.is_some());
        let (cast, charged) = (turn.iter().any(|it| it.slot > 0), turn.iter().any(|it| charges(it)));
        let options = self.available().filter(|it| it.cost == Cost::BonusAction);
        let options = options.filter(|it| (it.slot == 0 || !cast) && (charged || !charges(it)));
        turn.extend(most(options, |action| self.worth(action)));
        turn
    }

    fn turn_worth(&self, turn: &[&Action]) -> f64 {
        turn.iter().map(|action| self.worth(action)).sum::<f64>() + self.once_per_turn(turn)
    }

    fn once_per_turn(&self, turn: &[&Action]) -> f64 {
        turn.iter().map(|action| self.extra_damage(action, true)).fold(0.0, f64::max)
    }

    fn action_damage(&self, action: &Action) -> f64 {
        let circumstances = self.circumstances_of(action);
        let impacts = action.impacts.iter().filter(|impact| impact.when.admits(circumstances));
        let damage = impacts.flat_map(|impact| &impact.damage).filter(|damage| damage.when.admits(circumstances));
        let each = damage.map(|damage| damage.amount.dice.mean_damage()).sum::<f64>();
        let targets = match action.target {
            Target::One => 1.0,
            // It is taken to hold one hero at a time.
            Target::Area(_) if action.impacts.iter().all(|it| it.when.all.contains(Circumstance::TargetHeld)) => 1.0,
            Target::Creatures { count, repeats: true, .. } => f64::from(count),
            Target::Creatures { count, .. } => f64::from(count).min(CAUGHT),
            Target::Area(_) => CAUGHT,
            Target::User | Target::Teleport(_) => 0.0,
        };
        (each + self.extra_damage(action, false)) * targets
    }

    fn extra_damage(&self, action: &Action, limited: bool) -> f64 {
        let circumstances = self.circumstances_of(action);
        let extras = self.creature.modifiers().filter_map(|modifier| match modifier {
            Modifier::ExtraDamage { dice, when, once_per_turn, .. } => {
                (action.attack.is_some() && *once_per_turn == limited && when.admits(circumstances)).then_some(dice)
            }
            _ => None,
        });
        extras.map(|dice| dice.mean_damage()).sum()
    }

    /// A weapon that can be thrown is taken to be used in melee.
    fn circumstances_of(&self, action: &Action) -> EnumSet<Circumstance> {
        let Some(attack) = action.attack else { return self.circumstances };
        let manner = if attack.reach.is_some() { Circumstance::Melee } else { Circumstance::Ranged };
        let weapon = !action.all_properties().contains(Property::Spell);
        self.circumstances | manner | weapon.then_some(Circumstance::Weapon).into_iter().collect::<EnumSet<_>>()
    }
}
