//! Rolling dice for a creature: d20 tests, and amounts of damage and healing.

use enumset::EnumSet;
use rules::{Ability, Condition, DamageType, DiceExpression, Modifier, ModifierKind, Property, Skill, Test};

use crate::edge::tests_of;
use crate::edge::{Sway, Trial};
use crate::influence::{Influence, Supply};
use crate::{
    CreatureId, D20, Edge, Event, Fight, Intervention, Power, Prospect, Purpose, Reason, Referee, Roll, RollRequest,
    Why,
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
    /// A die that shows less counts as this.
    pub least_face: u8,
    /// Every die shows its highest face.
    pub maximized: bool,
}

impl<'a> Throw<'a> {
    pub const fn new(purpose: Purpose, source: &'a str) -> Self {
        Self { purpose, source, damage_type: None, doubled: false, reroll_up_to: 0, least_face: 0, maximized: false }
    }

    /// The dice of a power's own.
    pub fn of(purpose: Purpose, power: &'a Power) -> Self {
        let is_empowered = purpose == Purpose::Damage && power.properties.contains(Property::Empowered);
        Self {
            maximized: power.properties.contains(Property::Maximized),
            reroll_up_to: if is_empowered { 2 } else { 0 },
            ..Self::new(purpose, &power.action.name)
        }
    }
}

/// A saving throw to be made.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Peril {
    pub ability: Ability,
    pub dc: u16,
    pub purpose: Purpose,
    pub trial: Trial,
    pub cover_bonus: u8,
    /// Too little is at stake to spend Legendary Resistance on.
    pub is_slight: bool,
}

impl Peril {
    pub fn new(ability: Ability, dc: u16) -> Self {
        let trial = Trial::new(Test::save(ability), EnumSet::empty());
        Self { ability, dc, purpose: Purpose::Save(ability), trial, cover_bonus: 0, is_slight: false }
    }
}

impl Referee<'_, '_> {
    /// Rolls one of the dice of a request.
    #[inline]
    pub(super) fn die(&mut self, request: RollRequest) -> u8 {
        if self.replay.is_none() { self.dice.roll(request.sides) } else { self.replayed_die(request) }
    }

    #[cold]
    fn replayed_die(&mut self, request: RollRequest) -> u8 {
        let replay = self.replay.get_or_insert_default();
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

    /// Rolls one die that decides what happens.
    pub(super) fn chance_die(&mut self, who: CreatureId, sides: u8, source: &str) -> u8 {
        self.amount(who, &DiceExpression::new(1, sides, 0), Throw::new(Purpose::Chance, source)) as u8
    }

    /// Rolls a d20, or two if the edge calls for it, and any dice that features add.
    #[inline(always)]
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
        let (mut first, mut second) = (self.die(request), twice.then(|| self.die(request)));
        if (first == 1 || second == Some(1))
            && self.invoke(who, ModifierKind::RerollOnes, Intervention::Rerolls, |_| true)
        {
            let again = self.die(RollRequest { count: 1, ..request });
            if first == 1 { first = again } else { second = Some(again) }
        }
        let (face, discarded) = match second {
            Some(second) if (second > first) == edge.has_advantage() => (second, Some(first)),
            second => (first, second),
        };
        let roll = D20 { face, discarded, bonus, extra: 0, late: 0, edge };
        let is_altered = self.fight.may_be_under(who, ModifierKind::RollBonus | ModifierKind::LeastRoll);
        if is_altered { self.alter(who, tests, roll) } else { roll }
    }

    #[inline(never)]
    fn alter(&mut self, who: CreatureId, tests: EnumSet<Test>, roll: D20) -> D20 {
        let D20 { mut face, mut extra, .. } = roll;
        let mut features = self.fight.search(who, ModifierKind::RollBonus | ModifierKind::LeastRoll);
        while let Some(influence) = features.next(self.fight) {
            match influence.modifier {
                Modifier::RollBonus { on, dice } if !on.is_disjoint(tests) => {
                    let added = self.total(who, dice, Throw::new(Purpose::Bonus, ""), |_| {});
                    extra = extra.saturating_add(added as i16).clamp(-100, 100);
                }
                Modifier::LeastRoll { on, face: least } if !on.is_disjoint(tests) => face = face.max(*least.min(&20)),
                _ => {}
            }
        }
        D20 { face, extra, ..roll }
    }

    /// Gives a roll that has fallen short of `needed` the help of whatever could turn it.
    #[inline(always)]
    pub(super) fn mend(
        &mut self,
        who: CreatureId,
        purpose: Purpose,
        tests: EnumSet<Test>,
        mut roll: D20,
        needed: u16,
    ) -> D20 {
        if !self.fight.may_be_under(who, ModifierKind::Reroll | ModifierKind::Retry | ModifierKind::Boost) {
            return roll;
        }
        let rerolls = |modifier: &Modifier| matches!(modifier, Modifier::Reroll(on) if !on.is_disjoint(tests));
        if (D20 { face: 20, ..roll }).meets(needed)
            && self.spend(who, ModifierKind::Reroll, Intervention::Rerolls, rerolls)
        {
            roll = self.d20(who, purpose, tests, roll.bonus, roll.edge);
        }
        let retry =
            self.fight.influences_of(who, ModifierKind::Retry).find_map(|influence| match *influence.modifier {
                Modifier::Retry { on, bonus } if !on.is_disjoint(tests) && !roll.meets(needed) => {
                    self.fight.can_spend(who, &influence).then_some((influence, bonus))
                }
                _ => None,
            });
        if let Some((influence, bonus)) = retry {
            self.use_up(who, influence, Intervention::Rerolls);
            roll = self.d20(who, purpose, tests, roll.bonus.saturating_add(bonus), roll.edge);
        }
        let short = i32::from(needed) - i32::from(roll.total());
        // No bonus saves an attack that shows 1.
        let is_open = short > 0 && (roll.face > 1 || purpose != Purpose::Attack);
        let boost = self.fight.influences_of(who, ModifierKind::Boost).find_map(|influence| match influence.modifier {
            Modifier::Boost { on, dice } if is_open && !on.is_disjoint(tests) && dice.max() >= short => {
                self.fight.can_spend(who, &influence).then_some((influence, dice))
            }
            _ => None,
        });
        if let Some((influence, dice)) = boost {
            self.use_up(who, influence, Intervention::Boosted);
            roll.amend(self.total(who, dice, Throw::new(Purpose::Bonus, ""), |_| {}).clamp(0, 100) as i16);
        }
        roll
    }

    fn total(&mut self, who: CreatureId, dice: &DiceExpression, throw: Throw<'_>, mut show: impl FnMut(u8)) -> i32 {
        let mut total = i32::from(dice.bonus());
        for term in dice.terms() {
            let count = u16::from(term.count) << u16::from(throw.doubled && !term.subtracted);
            let request = RollRequest { who, purpose: throw.purpose, count, sides: term.sides };
            let mut keep = |face: u8| {
                let face = face.max(throw.least_face);
                total += term.sign() * i32::from(face);
                show(face);
            };
            let mut low = 0;
            for _ in 0..count {
                match if throw.maximized { term.sides } else { self.die(request) } {
                    face if face <= throw.reroll_up_to => low += 1,
                    face => keep(face),
                }
            }
            (0..low).for_each(|_| keep(self.die(RollRequest { count: low, ..request })));
        }
        total
    }

    /// Rolls an amount, which is never below 0.
    #[inline]
    pub(super) fn amount(&mut self, who: CreatureId, dice: &DiceExpression, throw: Throw<'_>) -> u16 {
        if self.log.is_some() {
            return self.roll(who, dice, throw, 1, |_| {});
        }
        self.total(who, dice, throw, |_| {}).clamp(0, u16::MAX.into()) as u16
    }

    /// Rolls dice that take away, such as `-1d4`, and returns how much.
    pub(super) fn penalty(&mut self, who: CreatureId, dice: &DiceExpression, source: &str) -> u16 {
        self.roll(who, dice, Throw::new(Purpose::Reduction, source), -1, |_| {})
    }

    /// Rolls and logs dice, and shows each face as it falls.
    pub(super) fn roll(
        &mut self,
        who: CreatureId,
        dice: &DiceExpression,
        throw: Throw<'_>,
        sign: i32,
        mut show: impl FnMut(u8),
    ) -> u16 {
        let (mut faces, logged) = (Vec::new(), self.log.is_some());
        let total = sign
            * self.total(who, dice, throw, |face| {
                show(face);
                faces.extend(logged.then_some(face));
            });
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
        mut trial: Trial,
        bonus: i8,
        dc: Option<u16>,
    ) -> (D20, Option<Roll>) {
        trial.circumstances |= self.fight.own_circumstances(who);
        let bonus = bonus.saturating_sub_unsigned(self.fight.fatigue(who));
        let mut roll = self.d20(who, purpose, trial.tests, bonus, self.fight.edge(who, trial));
        if let Some(dc) = dc.filter(|&dc| !roll.meets(dc)) {
            roll = self.mend(who, purpose, trial.tests, roll, dc);
        }
        (roll, self.log.is_some().then(|| self.fight.describe(roll, who, trial)))
    }

    /// Makes a check with a skill, or else with plain Strength, and returns its total.
    pub(super) fn ability_check(&mut self, who: CreatureId, skill: Option<Skill>, dc: Option<u16>) -> i16 {
        self.check_as(who, skill, tests_of(skill), dc)
    }

    pub(super) fn check_as(
        &mut self,
        who: CreatureId,
        skill: Option<Skill>,
        tests: EnumSet<Test>,
        dc: Option<u16>,
    ) -> i16 {
        let creature = &self.fight.sheet(who).creature;
        let bonus = skill.map_or(creature.modifier(Ability::Strength), |skill| creature.skill_bonus(skill));
        let is_proficient = skill.is_some_and(|skill| creature.skills.contains_key(&skill));
        let tests = if is_proficient { tests | Test::Proficient } else { tests };
        let weakness = if tests.contains(Test::StrengthCheck) { self.fight.weakness(who) } else { 0 };
        let (purpose, trial) = (Purpose::Check(skill), Trial::new(tests, EnumSet::empty()));
        let (rolled, roll) = self.test(who, purpose, trial, bonus.saturating_sub_unsigned(weakness), dc);
        let success = dc.is_some_and(|dc| rolled.meets(dc));
        self.emit(|fight| Event::Tested { creature: fight.name(who), purpose, roll, dc, success });
        self.fight.state.last_check = rolled.total();
        rolled.total()
    }

    /// Makes a check against a DC.
    pub(super) fn passes(&mut self, who: CreatureId, skill: Option<Skill>, dc: u8) -> bool {
        self.ability_check(who, skill, Some(dc.into())) >= dc.into()
    }

    pub(super) fn saving_throw(&mut self, who: CreatureId, peril: Peril) -> bool {
        self.fails_by(who, peril) == 0
    }

    /// Makes a saving throw, and returns how far short it fell: 0 for a success.
    pub(super) fn fails_by(&mut self, who: CreatureId, peril: Peril) -> u16 {
        let Peril { ability, dc, purpose, trial, cover_bonus, is_slight } = peril;
        let (short, roll) = if self.fight.fails_outright(who, ability) {
            (1, None)
        } else {
            let bonus = self.fight.save_bonus(who, ability).saturating_add_unsigned(cover_bonus);
            let (rolled, roll) = self.test(who, purpose, trial, bonus, Some(dc));
            (dc.saturating_add_signed(-rolled.total()), roll)
        };
        self.emit(|fight| Event::Tested {
            creature: fight.name(who),
            purpose,
            roll,
            dc: Some(dc),
            success: short == 0,
        });
        let resists = short > 0
            && !is_slight
            && self.spend(who, ModifierKind::LegendaryResistance, Intervention::Succeeds, |_| true);
        if resists { 0 } else { short }
    }

    /// Names the first modifier of a kind that applies, if any does.
    #[inline]
    pub(super) fn invoke(
        &mut self,
        who: CreatureId,
        kind: ModifierKind,
        effect: Intervention,
        applies: impl Fn(&Modifier) -> bool,
    ) -> bool {
        let found = self.fight.influences_of(who, kind).find(|influence| applies(influence.modifier));
        found.map(|influence| self.announce(who, influence.name, effect)).is_some()
    }

    /// Spends the first modifier of a kind that applies and can be spent, if any can.
    #[inline(always)]
    pub(super) fn spend(
        &mut self,
        who: CreatureId,
        kind: ModifierKind,
        effect: Intervention,
        applies: impl Fn(&Modifier) -> bool,
    ) -> bool {
        if !self.fight.may_be_under(who, kind) {
            return false;
        }
        let suits = |influence: &Influence<'_>| applies(influence.modifier) && self.fight.can_spend(who, influence);
        let found = self.fight.influences_of(who, kind).find(suits);
        found.map(|influence| self.use_up(who, influence, effect)).is_some()
    }

    fn use_up(&mut self, who: CreatureId, influence: Influence<'_>, effect: Intervention) {
        self.announce(who, influence.name, effect);
        match influence.supply {
            Supply::Endless => {}
            Supply::Uses { counter, price } => self.fight.actor_mut(who).vitals.uses_spent[counter] += price,
            Supply::Status(serial) => self.end_status(serial),
        }
    }

    pub(super) fn announce(&mut self, who: CreatureId, feature: &str, effect: Intervention) {
        self.emit(|fight| Event::Invoked { creature: fight.name(who), feature: feature.to_owned(), effect });
    }
}

impl Fight<'_> {
    pub(crate) fn fails_outright(&self, who: CreatureId, ability: Ability) -> bool {
        matches!(ability, Ability::Strength | Ability::Dexterity) && self.has_any(who, Condition::HELPLESS)
    }

    /// Without the dice that modifiers add.
    #[inline]
    pub(crate) fn save_bonus(&self, who: CreatureId, ability: Ability) -> i8 {
        let weakness = if ability == Ability::Strength { self.weakness(who) } else { 0 };
        self.sheet(who).saves[ability as usize].saturating_sub_unsigned(weakness)
    }

    pub(crate) fn can_spend(&self, who: CreatureId, influence: &Influence<'_>) -> bool {
        match influence.supply {
            Supply::Uses { counter, price } => self.uses_left(who, counter) >= price,
            Supply::Endless | Supply::Status(_) => true,
        }
    }

    /// What gives an attack advantage, and what gives it disadvantage, by name.
    pub fn explain(&self, user: CreatureId, target: CreatureId, prospect: &Prospect) -> [Vec<Why>; 2] {
        let unrolled = D20 { face: 0, discarded: None, bonus: 0, extra: 0, late: 0, edge: prospect.edge };
        let Roll { advantage, disadvantage, .. } =
            self.describe(unrolled, user, Trial::attack(prospect.circumstances, target));
        [advantage, disadvantage]
    }

    /// A roll with the name of everything that bore on it.
    pub(super) fn describe(&self, roll: D20, who: CreatureId, trial: Trial) -> Roll {
        let target = trial.other.filter(|_| trial.tests.contains(Test::Attack));
        let whys = |reasons: EnumSet<Reason>, side: Sway| {
            let against =
                target.into_iter().flat_map(|it| self.swaying(it, Trial::being_attacked(trial.circumstances, who)));
            let features = self.swaying(who, trial).chain(against);
            let features = features.filter(|&(sway, _)| sway == side && reasons.contains(Reason::Feature));
            let features = features.map(|(_, influence)| Why::Feature(influence.name.to_owned()));
            features.chain((reasons - Reason::Feature).iter().map(Why::Rule)).collect()
        };
        let bonuses = self.influences_of(who, ModifierKind::RollBonus).filter(
            |influence| matches!(influence.modifier, Modifier::RollBonus { on, .. } if !on.is_disjoint(trial.tests)),
        );
        // Exhaustion is shown apart from the bonus that it was taken off.
        let fatigue = self.fatigue(who);
        let sources = bonuses.map(|it| it.name).chain((fatigue > 0).then_some(Condition::Exhaustion.word()));
        Roll {
            d20: roll.face,
            discarded: roll.discarded,
            bonus: roll.bonus.saturating_add_unsigned(fatigue),
            extra: roll.extra - i16::from(fatigue),
            extra_from: sources.map(str::to_owned).collect(),
            late: roll.late,
            total: roll.total(),
            advantage: whys(roll.edge.advantage, Sway::For),
            disadvantage: whys(roll.edge.disadvantage, Sway::Against),
        }
    }
}
