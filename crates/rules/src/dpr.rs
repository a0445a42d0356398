//! A monster's damage per round: the mean of its best three rounds, if every attack hits and every save fails.

use std::collections::BTreeMap;

use enumset::{EnumSet, enum_set};

use crate::{
    Action, Chance, Circumstance, Condition, Contact, Cost, Creature, CreatureType, Duration, Gate, Impact, Later,
    Modifier, ModifierKind, Property, Recovery, Size, Target, Trigger,
};

const ROUNDS: u16 = 3;
/// How many heroes an area is taken to catch.
const CAUGHT: f64 = 2.0;
/// What a monster can arrange in every round.
const ALWAYS: EnumSet<Circumstance> = enum_set!(
    Circumstance::Opening
        | Circumstance::Advantage
        | Circumstance::AllyBesideTarget
        | Circumstance::TargetWounded
        | Circumstance::TargetProne
        | Circumstance::TargetSees
        | Circumstance::TargetHears
        | Circumstance::Failed
        | Circumstance::AfterAttack
        | Circumstance::AfterHit
);
/// What it can arrange in one round only.
const ONCE: EnumSet<Circumstance> = enum_set!(Circumstance::Charging | Circumstance::TargetSurprised);
const HOLDING: EnumSet<Circumstance> =
    enum_set!(Circumstance::Holding | Circumstance::TargetHeld | Circumstance::TargetAtMercy);
const CHARMING: EnumSet<Circumstance> = enum_set!(Circumstance::TargetCharmed | Circumstance::TargetAtMercy);

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Offense {
    pub dpr: f64,
    /// The bonus of the attack that deals the most in those rounds, or else its best. `None` if it has no attack.
    pub attack_bonus: Option<i8>,
}

impl Offense {
    pub fn of(creature: &Creature) -> Self {
        // A charge and a breath may both want the first round, so the charge is tried in each.
        let charge_rounds = if creature.actions.iter().any(charges) { ROUNDS } else { 1 };
        let plain = (0..charge_rounds).map(|charge_round| Tally::of(creature, charge_round, None));
        // A round that deals nothing can pay for itself, by opening the way to something better.
        let needed: EnumSet<_> = creature.actions.iter().flat_map(needs).collect();
        let fresh = Tally::new(creature);
        let openers = fresh.turns().filter(|turn| turn.iter().any(|action| !brings(action).is_disjoint(needed)));
        let tallies = plain.chain(openers.map(|opener| Tally::of(creature, 0, Some(&opener))));

        let best = most(tallies, |tally| tally.damage);
        let used = best.as_ref().and_then(|best| most(&best.damage_by_bonus, |&(_, &damage)| damage));
        let highest = || creature.actions.iter().filter_map(|action| action.attack?.bonus).max();
        Self {
            dpr: best.as_ref().map_or(0.0, |best| best.damage / f64::from(ROUNDS)),
            attack_bonus: used.map(|(&bonus, _)| bonus).or_else(highest),
        }
    }
}

/// The first of the items that are worth the most, if any is worth something.
fn most<T>(items: impl IntoIterator<Item = T>, worth: impl Fn(&T) -> f64) -> Option<T> {
    let valued = items.into_iter().map(|item| (worth(&item), item)).filter(|(worth, _)| *worth > 0.0);
    valued.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, item)| item)
}

fn charges(action: &Action) -> bool {
    action.attack.is_some_and(|attack| attack.charge.is_some()) || action.when.none.contains(Circumstance::Unmoved)
}

/// What must hold for an action to be used, or to deal more.
fn needs(action: &Action) -> EnumSet<Circumstance> {
    let damage = action.impacts.iter().flat_map(|impact| &impact.damage);
    damage.fold(action.when.all, |all, damage| all | damage.when.all)
}

/// What holds between a monster and its victim once an action has landed.
fn brings(action: &Action) -> EnumSet<Circumstance> {
    let has = |condition| action.statuses().any(|status| status.conditions.contains(condition));
    let holds = has(Condition::Grappled) || action.modifiers().any(|modifier| *modifier == Modifier::Clinging);
    [(holds, HOLDING), (has(Condition::Charmed), CHARMING)].into_iter().filter(|it| it.0).flat_map(|it| it.1).collect()
}

/// The rounds so far. What an action will go on dealing is counted when it is used.
#[derive(Clone)]
struct Tally<'a> {
    creature: &'a Creature,
    /// The rounds after this one.
    rounds_left: u16,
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
            rounds_left: ROUNDS - 1,
            circumstances: ALWAYS,
            used: Vec::new(),
            damage: 0.0,
            damage_by_bonus: BTreeMap::new(),
        }
    }

    fn of(creature: &'a Creature, charge_round: u16, opener: Option<&[&'a Action]>) -> Self {
        let mut tally = Self::new(creature);
        tally.play_each(|action| action.trigger == Some(Trigger::FightStarts) && deals_anything(action));
        for round in 0..ROUNDS {
            tally.rounds_left = ROUNDS - 1 - round;
            tally.circumstances -= ONCE | Circumstance::Unmoved;
            tally.circumstances |= if round == charge_round { ONCE } else { Circumstance::Unmoved.into() };
            match opener.filter(|_| round == 0) {
                Some(opener) => tally = tally.after_turn(opener),
                None => tally.play_best_turn(),
            }
            tally.play_legendary();
            tally.play_each(|action| action.cost == Cost::Free && action.trigger.is_none());
            tally.play_each(|action| action.cost == Cost::Automatic && action.trigger.is_some_and(comes_every_round));
        }
        tally.play_each(|action| action.trigger == Some(Trigger::Dies));
        tally
    }

    /// Each way to spend its action.
    fn turns(&self) -> impl Iterator<Item = Vec<&'a Action>> {
        let singles = self.available().filter_map(|action| match action.cost {
            Cost::Attack => Some(vec![action; 1 + usize::from(self.creature.extra_attacks)]),
            Cost::Action => Some(vec![action]),
            _ => None,
        });
        // Of routines that differ in which of a series they hold, only the one with the next is open.
        let is_out_of_turn = |name: &String| {
            let in_series = |it: &Action| it.name == *name && it.uses.as_ref().is_some_and(|uses| uses.nth.is_some());
            self.creature.actions.iter().any(in_series) && !self.available().any(in_series)
        };
        let open = self.creature.multiattack.iter().filter(move |routine| !routine.iter().any(is_out_of_turn));
        let routines = open.map(|routine| {
            routine.iter().filter_map(|name| self.available().find(|action| action.name == *name)).collect()
        });
        routines.chain(singles)
    }

    fn play_best_turn(&mut self) {
        let harmful = self.turns().filter(|turn| turn.iter().any(|action| deals_anything(action)));
        let turns = harmful.map(|turn| self.after_turn(&turn));
        if let Some(best) = most(turns, |after| after.damage - self.damage) {
            *self = best;
        }
    }

    /// After these actions and the best bonus action that can follow: no second slot is spent, and a pounce needs its
    /// charge.
    fn after_turn(&self, turn: &[&'a Action]) -> Self {
        let mut after = self.clone();
        turn.iter().for_each(|action| after.play(action));
        if let [attack @ Action { cost: Cost::Attack, .. }] = turn {
            after.damage += self.chance_attacks() * self.damage_now(attack);
        }
        let (cast, charged) = (turn.iter().any(|it| it.slot > 0), turn.iter().any(|it| charges(it)));
        let options = after.available().filter(|it| it.cost == Cost::BonusAction);
        let options = options.filter(|it| (it.slot == 0 || !cast) && (charged || !charges(it)));
        // Only a charge leaves its victim prone, so a trample comes once.
        let is_felled = self.circumstances.contains(Circumstance::Charging) || !charged;
        let options = options.filter(|it| is_felled || !it.when.all.contains(Circumstance::TargetProne));
        if let Some(bonus) = most(options, |action| after.worth(action)) {
            after.play(bonus);
        }
        let played = &after.used[self.used.len()..];
        after.damage += played.iter().map(|action| self.extra_damage(action, true)).fold(0.0, f64::max);
        after
    }

    /// The mean number of further attacks that a die gives it each turn.
    fn chance_attacks(&self) -> f64 {
        let starting = self.creature.actions.iter().filter(|action| action.trigger == Some(Trigger::TurnStarts));
        let gained = starting.flat_map(|action| &action.impacts).flat_map(|impact| {
            impact.status.iter().flat_map(|status| &status.modifiers).map(|modifier| match *modifier {
                Modifier::ExtraAttacks(more) => f64::from(more) * likelihood(impact),
                _ => 0.0,
            })
        });
        gained.sum()
    }

    fn play_legendary(&mut self) {
        let (mut left, earlier) = (self.creature.legendary_actions, self.used.len());
        loop {
            let is_spent = |action: &Action| {
                let this_round =
                    self.used[earlier..].iter().filter(|used| used.counter_name() == action.counter_name());
                action.uses.as_ref().is_some_and(|uses| this_round.count() >= uses.count.into())
            };
            let options = self.available().filter(|action| !is_spent(action)).filter_map(|action| match action.cost {
                Cost::Legendary(cost) if (1..=left).contains(&cost) => Some((action, cost)),
                _ => None,
            });
            let per_point = |&(action, cost): &(&Action, u8)| self.worth(action) / f64::from(cost);
            let Some((action, cost)) = most(options, per_point) else { return };
            left -= cost;
            self.play(action);
        }
    }

    fn play_each(&mut self, happens: impl Fn(&Action) -> bool) {
        let actions: Vec<_> = self.available().filter(|action| happens(action)).collect();
        actions.into_iter().for_each(|action| self.play(action));
    }

    fn play(&mut self, action: &'a Action) {
        if !self.allows(action) {
            return;
        }
        let damage = self.worth(action);
        self.damage += damage;
        if let Some(bonus) = action.attack.and_then(|attack| attack.bonus) {
            *self.damage_by_bonus.entry(bonus).or_default() += damage;
        }
        self.circumstances |= brings(action);
        if swallows(action) {
            self.circumstances -= HOLDING;
        }
        self.used.push(action);
    }

    /// Its own actions that it can still pay for, and those that its earlier ones have granted for use on its turn.
    fn available(&self) -> impl Iterator<Item = &'a Action> {
        let granted = self.used.iter().filter_map(|action| action.grants.as_deref());
        self.creature.actions.iter().chain(granted.filter(|it| it.cost != Cost::Automatic)).filter(|action| {
            let spent = |same: &dyn Fn(&Action) -> bool| self.used.iter().filter(|used| same(used)).count();
            let has_use = action.uses.as_ref().is_none_or(|uses| {
                let spent = spent(&|used| used.counter_name() == action.counter_name());
                uses.recovery == Recovery::Turn || (spent < uses.count.into() && uses.is_next(spent as u8))
            });
            has_use
                && (action.slot == 0 || spent(&|it| it.slot == action.slot) < self.creature.slots(action.slot).into())
        })
    }

    /// What an action forbids about its target is met by picking another, but a hold is not let go, and neither is
    /// anything that the monster concentrates on or keeps up.
    fn allows(&self, action: &Action) -> bool {
        let clashes = |old: &&Action| {
            let is_repeat = old.sustains.is_some() && old.name == action.name && action.sustains.is_some();
            (old.concentration && action.concentration) || is_repeat
        };
        action.when.all.is_subset(self.circumstances_of(action))
            && (action.when.none & self.circumstances).is_disjoint(Circumstance::Holding | Circumstance::Unmoved)
            && !self.used.iter().any(clashes)
    }

    /// What using an action now would deal by the end of the last round.
    fn worth(&self, action: &Action) -> f64 {
        if !self.allows(action) {
            return 0.0;
        }
        let aura = action.grants.as_deref().filter(|granted| granted.cost == Cost::Automatic);
        let radiated = aura.map_or(0.0, |aura| self.damage_now(aura) * f64::from(self.rounds_left + 1));
        self.damage_now(action) + self.damage_later(action) + radiated
    }

    fn damage_now(&self, action: &Action) -> f64 {
        let circumstances = self.circumstances_of(action);
        let impacts = || action.direct_impacts().filter(|impact| suits_heroes(impact));
        let once = |circumstances| impacts().map(|it| damage_of(it, circumstances)).sum::<f64>();
        // Heroes step out of a zone, so it touches them once.
        let each = match action.zone {
            Some(zone) if zone.touches.is_empty() => 0.0,
            Some(zone) if !zone.touches.contains(Contact::Appears) => once(circumstances | Circumstance::Lingering),
            _ => once(circumstances) + self.extra_damage(action, false),
        };
        each * targets(action)
    }

    /// A monster keeps to one victim, so ongoing damage that does not add up counts only the first time.
    fn damage_later(&self, action: &Action) -> f64 {
        let circumstances = self.circumstances_of(action);
        let (mut status, mut damage) = (action.sustains.as_ref(), 0.0);
        for impact in &action.impacts {
            let rounds = match impact.later {
                None if impact.status.is_some() => {
                    status = impact.status.as_ref().filter(|_| impact.when.admits(circumstances));
                    continue;
                }
                Some(Later::Bursts(_)) => {
                    damage += damage_of(impact, circumstances);
                    continue;
                }
                Some(Later::TurnStarts | Later::TurnEnds) => self.rounds_left + 1,
                Some(Later::UsersTurnStarts) => self.rounds_left,
                _ => continue,
            };
            let Some(status) = status else { continue };
            let lasts = match status.lasts {
                Duration::Fight => rounds,
                Duration::Rounds(lasts) => lasts,
                _ => 1,
            };
            let borne = |old: &&Action| old.impacts.contains(impact) && old.statuses().any(|own| own == status);
            // Whoever is swallowed is out of reach, so the next is another, if there is room.
            let is_another = swallows(action) && !action.when.none.contains(Circumstance::Full);
            if is_another
                || status.stacks > 1
                || status.lasts != Duration::Fight && lasts == 1
                || !self.used.iter().any(borne)
            {
                damage += f64::from(rounds.min(lasts)) * damage_of(impact, circumstances);
            }
        }
        damage * if matches!(action.target, Target::Area(_)) { CAUGHT } else { 1.0 }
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

fn swallows(action: &Action) -> bool {
    action.modifiers().any(|modifier| modifier.kind() == ModifierKind::Swallowed)
}

fn deals_anything(action: &Action) -> bool {
    action.with_granted().any(Action::deals_damage)
}

fn comes_every_round(trigger: Trigger) -> bool {
    is_aura(trigger) || matches!(trigger, Trigger::TurnStarts | Trigger::TurnEnds | Trigger::StruckWithin(_))
}

fn is_aura(trigger: Trigger) -> bool {
    matches!(
        trigger,
        Trigger::FoeStartsTurnWithin(_)
            | Trigger::FoeEntersOrStartsWithin(_)
            | Trigger::FoeMeetsWithin(_)
            | Trigger::FoeEndsTurnWithin(_)
    )
}

/// Whether it could befall a Medium humanoid.
fn suits_heroes(impact: &Impact) -> bool {
    let only = &impact.only;
    (only.types.is_empty() || only.types.contains(CreatureType::Humanoid)) && only.smallest <= Some(Size::Medium)
}

fn likelihood(impact: &Impact) -> f64 {
    impact.chance.map_or(1.0, Chance::share).into()
}

fn damage_of(impact: &Impact, circumstances: EnumSet<Circumstance>) -> f64 {
    let applies = impact.when.admits(circumstances) && !impact.on_user;
    let damage = impact.damage.iter().filter(|damage| applies && damage.when.admits(circumstances));
    damage.map(|damage| damage.amount.dice.mean_damage()).sum::<f64>() * likelihood(impact)
}

fn targets(action: &Action) -> f64 {
    let held = |gate: Gate| gate.all.contains(Circumstance::TargetHeld);
    match action.target {
        Target::One if action.trigger.is_some_and(is_aura) => CAUGHT,
        Target::One => 1.0,
        // It is taken to hold one hero at a time.
        Target::Area(_) if held(action.when) || action.impacts.iter().all(|impact| held(impact.when)) => 1.0,
        Target::Creatures { count, repeats: true, .. } => f64::from(count),
        Target::Creatures { count, .. } => f64::from(count).min(CAUGHT),
        Target::Area(_) => CAUGHT,
        Target::User | Target::Teleport(_) => 0.0,
    }
}
