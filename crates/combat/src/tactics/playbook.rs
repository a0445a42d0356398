//! A creature as the tacticians see it: how much it matters in a fight, and its powers in the order to weigh them.

use enumset::EnumSet;
use rules::{
    Ability, Circumstance, Condition, Cost, DamageType, Maneuver, Modifier, Property, Recovery, Target, Test, Usage,
};

use super::USUAL_HIT_CHANCE;
use super::ploy::Need;
use super::weapons::Drills;
use crate::{ActionId, Power, Sheet};

#[derive(Debug, Clone, Default)]
pub(crate) struct Playbook {
    pub(super) measure: Measure,
    /// What takes the action.
    pub(super) actions: Vec<Ladder>,
    /// Bonus and free actions that must come before the action, or that make it better.
    pub(super) openers: Vec<Ladder>,
    /// The other bonus and free actions.
    pub(super) closers: Vec<Ladder>,
    /// What answers a trigger, or the end of a turn.
    pub(super) answers: Vec<Ladder>,
    /// Those of its turn that the monsters' procedure has a rule of use for.
    pub(super) abilities: Vec<Ladder>,
    pub(super) drills: Drills,
    /// Its spell slots of each level, from the 1st, and the level of those that a short rest restores.
    pub(super) slots: [u8; 9],
    pub(super) pact_level: u8,
}

/// One power, at each level of slot that can pay for it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ladder {
    /// A bit for each level. Level 0 takes no slot.
    levels: u16,
    rungs: [ActionId; 10],
    pub needs: EnumSet<Need>,
}

impl Ladder {
    /// Its powers at those of these levels that it has, from the lowest.
    #[inline]
    pub fn rungs<'a>(&self, sheet: &'a Sheet, levels: u16) -> impl Iterator<Item = &'a Power> {
        crate::id::ones((self.levels & levels).into()).map(|level| sheet.power(self.rungs[usize::from(level)]))
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Measure {
    /// The damage that it can be expected to deal in a round, and the part of that which costs it nothing.
    pub might: f32,
    pub at_will: f32,
    /// The share of its might that goes through attack rolls, and how many of those it makes in a round.
    pub by_attacks: f32,
    pub swings: f32,
    /// The damage of its best single attack.
    pub blow: f32,
    pub fights_close: bool,
    pub saves: [i8; 6],
    pub resists_magic: bool,
    pub deals: EnumSet<DamageType>,
    pub inflicts: EnumSet<Condition>,
}

impl Playbook {
    pub(crate) fn new(sheet: &Sheet) -> Self {
        let pact_level = sheet.creature.modifiers().find_map(|modifier| match *modifier {
            Modifier::PactMagic { level, .. } => Some(level),
            _ => None,
        });
        let mut book = Self {
            measure: Measure::of(sheet),
            drills: Drills::of(sheet),
            slots: std::array::from_fn(|place| sheet.creature.slots(place as u8 + 1)),
            pact_level: pact_level.unwrap_or(0),
            ..Self::default()
        };
        for (ladder, power) in ladders(sheet) {
            let (action, ploy) = (&power.action, &power.ploy);
            let is_rush = ploy.usage == Some(Usage::Rush) || ploy.usage == Some(Usage::Blink);
            let shelf = match action.cost {
                Cost::Automatic | Cost::Beforehand | Cost::Unhurried => continue,
                _ if action.trigger.is_some() => {
                    book.answers.push(ladder);
                    continue;
                }
                Cost::Legendary(_) | Cost::Reaction => {
                    book.answers.push(ladder);
                    continue;
                }
                Cost::Attack | Cost::Action => &mut book.actions,
                _ if !is_rush && action.when.all.is_empty() && (ploy.sharpens() || action.spell.is_some()) => {
                    &mut book.openers
                }
                Cost::BonusAction | Cost::Free => &mut book.closers,
            };
            shelf.push(ladder);
            if ploy.usage.is_some() {
                book.abilities.push(ladder);
            }
        }
        book
    }
}

/// Each ladder with its lowest power. The likeliest to win come first, as a good choice lets the rest be dismissed.
fn ladders(sheet: &Sheet) -> Vec<(Ladder, &Power)> {
    let mut ladders: Vec<(Ladder, &Power)> = Vec::new();
    for power in sheet.powers().iter().filter(|power| !power.properties.contains(Property::Improvised)) {
        let (action, level) = (&power.action, usize::from(power.action.slot.min(9)));
        let is_same = |lowest: &Power| {
            (1..action.slot).contains(&lowest.action.slot)
                && (&lowest.action.name, lowest.action.cost) == (&action.name, action.cost)
        };
        match ladders.iter_mut().rev().find(|(_, lowest)| is_same(lowest)) {
            Some((ladder, _)) => (ladder.levels, ladder.rungs[level]) = (ladder.levels | 1 << level, power.id),
            None => {
                ladders.push((Ladder { levels: 1 << level, rungs: [power.id; 10], needs: power.ploy.needs }, power))
            }
        }
    }
    let promise = |power: &Power| {
        let ceiling = power.ploy.ceiling;
        ceiling.damage * power.ploy.blows * usual_targets(power) + 20.0 * ceiling.span
    };
    ladders.sort_by(|(_, a), (_, b)| is_at_will(b).cmp(&is_at_will(a)).then(promise(b).total_cmp(&promise(a))));
    ladders
}

fn is_at_will(power: &Power) -> bool {
    power.action.slot == 0 && power.counter.is_none() && power.granted_by.is_none()
}

fn usual_targets(power: &Power) -> f32 {
    match power.action.target {
        Target::Area(_) => 2.0,
        Target::Creatures { count, repeats: true, .. } => count.into(),
        Target::Creatures { count, .. } => count.min(2).into(),
        Target::One | Target::User | Target::Teleport(_) => 1.0,
    }
}

impl Measure {
    fn of(sheet: &Sheet) -> Self {
        let creature = &sheet.creature;
        let harmful = || {
            sheet.powers().iter().filter(|power| !power.ploy.helps && !power.properties.contains(Property::Improvised))
        };
        let expected = |power: &Power| {
            let lands = if power.action.attack.is_some() { USUAL_HIT_CHANCE } else { 1.0 };
            lands * power.ploy.ceiling.damage * usual_targets(power)
        };
        let best = |worth: &dyn Fn(&Power) -> Option<f32>| harmful().filter_map(worth).fold(0.0, f32::max);
        let of_action = |power: &Power| matches!(power.action.cost, Cost::Attack | Cost::Action);
        // What an opening adds comes once a turn, however many attacks there are.
        let in_full = |power: &Power| {
            let once = USUAL_HIT_CHANCE * power.ploy.on_opening;
            (expected(power) - once) * power.ploy.blows + once
        };
        let action = |rolls: bool| {
            best(&|it| (of_action(it) && is_at_will(it) && it.action.attack.is_some() == rolls).then(|| in_full(it)))
        };
        let bonus = best(&|it| (it.action.cost == Cost::BonusAction && is_at_will(it)).then(|| expected(it)));
        let legendary = best(&|it| match it.action.cost {
            Cost::Legendary(cost) if it.action.slot == 0 => {
                Some(expected(it) * f32::from(creature.legendary_actions / cost.max(1)))
            }
            _ => None,
        });
        let (rolled, unrolled) = (action(true), action(false));
        // Heroes spread over a day what monsters spend in one fight.
        let limited = best(&|it| {
            let recharges = it.action.uses.as_ref().is_some_and(|uses| matches!(uses.recovery, Recovery::Recharge(_)));
            let often = if sheet.is_hero() { 0.2 } else { 0.35 + 0.1 * f32::from(u8::from(recharges)) };
            (of_action(it) && !is_at_will(it)).then(|| often * (expected(it) - rolled.max(unrolled)))
        });
        let at_will = rolled.max(unrolled) + 0.7 * bonus;
        let might = (at_will + legendary + limited).max(0.5);
        let longest = sheet.routines.iter().map(|routine| routine.len()).max().unwrap_or(0);
        let resists_magic = creature.modifiers().any(|modifier| {
            matches!(modifier, Modifier::Advantage { on, when } if on.contains(Test::Save)
                && !when.all.is_disjoint(Circumstance::AgainstMagic | Circumstance::AgainstSpell))
        });
        let chief = harmful().filter(|power| expected(power) * power.ploy.blows >= 0.5 * at_will);
        Self {
            might,
            at_will,
            by_attacks: if rolled >= unrolled { (at_will + legendary) / might } else { 0.1 },
            swings: if rolled >= unrolled { longest.max(1 + usize::from(creature.extra_attacks)) as f32 } else { 0.3 },
            blow: best(&|it| it.is_attack().then_some(it.mean_damage + it.ploy.extra)),
            fights_close: sheet.melee_threat > sheet.ranged_threat.max(limited)
                && !sheet.bonus_actions.contains(Maneuver::Disengage),
            saves: std::array::from_fn(|place| creature.save_bonus(Ability::ALL[place])),
            resists_magic,
            deals: chief.filter_map(|power| Some(power.ploy.clauses.first()?.damage.first()?.1)).collect(),
            inflicts: harmful().flat_map(|power| power.ploy.boons()).flat_map(|boon| boon.conditions).collect(),
        }
    }
}
