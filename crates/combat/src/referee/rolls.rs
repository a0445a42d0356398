//! Rolling dice for a creature: d20 tests, and amounts of damage and healing.

use enumset::EnumSet;
use rules::{Ability, Circumstance, Condition, DamageType, DiceExpression, Modifier, Skill, Test};

use crate::edge::Sway;
use crate::sheet::tests_of;
use crate::{
    CreatureId, D20, Edge, Event, Fight, Intervention, Prospect, Purpose, Reason, Referee, Roll, RollRequest, Why,
};

/// How an amount is rolled, and what it is for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Throw<'a> {
    pub purpose: Purpose,
    pub source: &'a str,
    pub damage_type: Option<DamageType>,
    /// A critical hit rolls the added dice twice.
    pub doubled: bool,
    pub reroll_up_to: u8,
}

impl<'a> Throw<'a> {
    pub const fn new(purpose: Purpose, source: &'a str) -> Self {
        Self { purpose, source, damage_type: None, doubled: false, reroll_up_to: 0 }
    }
}

/// A saving throw to be made.
#[derive(Debug, Clone, Copy)]
pub(super) struct Peril {
    pub ability: Ability,
    pub dc: u16,
    pub purpose: Purpose,
    pub against: EnumSet<Circumstance>,
    pub cover_bonus: u8,
}

impl Peril {
    pub fn new(ability: Ability, dc: u16) -> Self {
        Self { ability, dc, purpose: Purpose::Save(ability), against: EnumSet::empty(), cover_bonus: 0 }
    }
}

impl Referee<'_, '_> {
    /// Rolls one of the dice of a request.
    #[inline]
    pub(super) fn die(&mut self, request: RollRequest) -> u8 {
        let Some(replay) = &mut self.replay else { return self.dice.roll(request.sides) };
        let state = &mut self.fight.state;
        if replay.used == state.tape.len() {
            if replay.awaited.is_some() || (state.typists.contains(request.who) && request.purpose != Purpose::RollOff)
            {
                replay.awaited.get_or_insert(request);
                // Any face will do: whatever follows from it is about to be undone.
                return 1;
            }
            state.tape.push(self.dice.roll(request.sides));
        }
        replay.used += 1;
        state.tape[replay.used - 1]
    }

    /// Rolls a d20, or two if the edge calls for it, and any dice that features add.
    pub(super) fn d20(
        &mut self,
        who: CreatureId,
        purpose: Purpose,
        tests: EnumSet<Test>,
        bonus: i8,
        edge: Edge,
    ) -> D20 {
        let twice = edge.has_advantage() || edge.has_disadvantage();
        let request = RollRequest { who, purpose, count: 1 + u16::from(twice), sides: 20 };
        let first = self.die(request);
        let (face, discarded) = match twice.then(|| self.die(request)) {
            Some(second) if (second > first) == edge.has_advantage() => (second, Some(first)),
            second => (first, second),
        };
        let (mut extra, mut added) = (0, 0);
        loop {
            let Some((_, dice)) = self.fight.roll_bonuses(who, tests).nth(added) else { break };
            extra += self.total(who, dice, Throw::new(Purpose::Bonus, ""), |_| {}) as i16;
            added += 1;
        }
        D20 { face, discarded, bonus, extra, edge }
    }

    fn total(&mut self, who: CreatureId, dice: &DiceExpression, throw: Throw<'_>, mut show: impl FnMut(u8)) -> i32 {
        let mut total = i32::from(dice.bonus());
        for term in dice.terms() {
            let count = u16::from(term.count) << u16::from(throw.doubled && !term.subtracted);
            let request = RollRequest { who, purpose: throw.purpose, count, sides: term.sides };
            let mut keep = |face: u8| {
                total += term.sign() * i32::from(face);
                show(face);
            };
            let mut low = 0;
            for _ in 0..count {
                match self.die(request) {
                    face if face <= throw.reroll_up_to => low += 1,
                    face => keep(face),
                }
            }
            (0..low).for_each(|_| keep(self.die(RollRequest { count: low, ..request })));
        }
        total
    }

    /// Rolls an amount, which is never below 0.
    pub(super) fn amount(&mut self, who: CreatureId, dice: &DiceExpression, throw: Throw<'_>) -> u16 {
        let (mut faces, logged) = (Vec::new(), self.log.is_some());
        let total = self.total(who, dice, throw, |face| faces.extend(logged.then_some(face)));
        let total = total.clamp(0, u16::MAX.into()) as u16;
        self.emit(|fight| Event::Rolled {
            creature: fight.name(who),
            purpose: throw.purpose,
            source: throw.source.to_owned(),
            dice: dice.clone(),
            doubled: throw.doubled,
            faces,
            total,
            damage_type: throw.damage_type,
        });
        total
    }

    /// Rolls a test that depends only on the roller, and describes it if anyone is reading.
    pub(super) fn test(
        &mut self,
        who: CreatureId,
        purpose: Purpose,
        tests: EnumSet<Test>,
        bonus: i8,
        against: EnumSet<Circumstance>,
    ) -> (D20, Option<Roll>) {
        let circumstances = against | self.fight.own_circumstances(who);
        let roll = self.d20(who, purpose, tests, bonus, self.fight.edge(who, tests, circumstances));
        (roll, self.log.is_some().then(|| self.fight.describe(roll, who, tests, None, circumstances)))
    }

    /// Makes a check with a skill, or else with plain Strength, and returns its total.
    pub(super) fn ability_check(&mut self, who: CreatureId, skill: Option<Skill>, dc: Option<u16>) -> i16 {
        let creature = &self.fight.sheet(who).creature;
        let bonus = skill.map_or(creature.modifier(Ability::Strength), |skill| creature.skill_bonus(skill));
        let (purpose, tests) = (Purpose::Check(skill), skill.map_or(Test::Check.into(), tests_of));
        let (rolled, roll) = self.test(who, purpose, tests, bonus, EnumSet::empty());
        let success = dc.is_some_and(|dc| i32::from(rolled.total()) >= dc.into());
        self.emit(|fight| Event::Tested { creature: fight.name(who), purpose, roll, dc, success });
        self.fight.state.last_check = rolled.total();
        rolled.total()
    }

    /// Makes a check against a DC.
    pub(super) fn passes(&mut self, who: CreatureId, skill: Option<Skill>, dc: u8) -> bool {
        self.ability_check(who, skill, Some(dc.into())) >= dc.into()
    }

    pub(super) fn saving_throw(&mut self, who: CreatureId, peril: Peril) -> bool {
        let Peril { ability, dc, purpose, against, cover_bonus } = peril;
        let (success, roll) = if self.fight.fails_outright(who, ability) {
            (false, None)
        } else {
            let bonus = self.fight.sheet(who).creature.save_bonus(ability).saturating_add_unsigned(cover_bonus);
            let (rolled, roll) = self.test(who, purpose, Test::save(ability), bonus, against);
            (i32::from(rolled.total()) >= dc.into(), roll)
        };
        self.emit(|fight| Event::Tested { creature: fight.name(who), purpose, roll, dc: Some(dc), success });
        success || self.invoke(who, Intervention::Succeeds, |modifier| *modifier == Modifier::LegendaryResistance)
    }

    /// Spends a use of the first modifier that applies and has one left.
    pub(super) fn invoke(
        &mut self,
        who: CreatureId,
        effect: Intervention,
        applies: impl Fn(&Modifier) -> bool,
    ) -> bool {
        let available = |counter: Option<usize>| counter.is_none_or(|counter| self.fight.uses_left(who, counter) > 0);
        let found =
            self.fight.influences(who).find(|influence| applies(influence.modifier) && available(influence.counter));
        let Some(influence) = found else { return false };
        if let Some(counter) = influence.counter {
            self.fight.actor_mut(who).vitals.uses_spent[counter] += 1;
        }
        self.announce(who, influence.name, effect);
        true
    }

    pub(super) fn announce(&mut self, who: CreatureId, feature: &str, effect: Intervention) {
        self.emit(|fight| Event::Invoked { creature: fight.name(who), feature: feature.to_owned(), effect });
    }
}

impl<'a> Fight<'a> {
    pub(crate) fn fails_outright(&self, who: CreatureId, ability: Ability) -> bool {
        matches!(ability, Ability::Strength | Ability::Dexterity) && self.has_any(who, Condition::HELPLESS)
    }

    fn roll_bonuses(
        &self,
        who: CreatureId,
        tests: EnumSet<Test>,
    ) -> impl Iterator<Item = (&'a str, &'a DiceExpression)> {
        self.influences(who).filter_map(move |influence| match influence.modifier {
            Modifier::RollBonus { on, dice } if !on.is_disjoint(tests) => Some((influence.name, dice)),
            _ => None,
        })
    }

    /// What gives an attack advantage, and what gives it disadvantage, by name.
    pub fn explain(&self, user: CreatureId, target: CreatureId, prospect: &Prospect) -> [Vec<Why>; 2] {
        let unrolled = D20 { face: 0, discarded: None, bonus: 0, extra: 0, edge: prospect.edge };
        let Roll { advantage, disadvantage, .. } =
            self.describe(unrolled, user, Test::Attack.into(), Some(target), prospect.circumstances);
        [advantage, disadvantage]
    }

    /// A roll with the name of everything that bore on it.
    pub(super) fn describe(
        &self,
        roll: D20,
        who: CreatureId,
        tests: EnumSet<Test>,
        target: Option<CreatureId>,
        circumstances: EnumSet<Circumstance>,
    ) -> Roll {
        let whys = |reasons: EnumSet<Reason>, side: Sway| {
            let against =
                target.into_iter().flat_map(|target| self.swaying(target, Test::AttackAgainst.into(), circumstances));
            let features = self.swaying(who, tests, circumstances).chain(against).filter(|&(sway, _)| sway == side);
            let features = features.map(|(_, influence)| Why::Feature(influence.name.to_owned()));
            features.chain((reasons - Reason::Feature).iter().map(Why::Rule)).collect()
        };
        Roll {
            d20: roll.face,
            discarded: roll.discarded,
            bonus: roll.bonus,
            extra: roll.extra,
            extra_from: self.roll_bonuses(who, tests).map(|(name, _)| name.to_owned()).collect(),
            total: roll.total(),
            advantage: whys(roll.edge.advantage, Sway::For),
            disadvantage: whys(roll.edge.disadvantage, Sway::Against),
        }
    }
}
