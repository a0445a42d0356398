//! A creature as the tacticians see it: how much it matters in a fight, and its powers in the order to weigh them.

use arrayvec::ArrayVec;
use enumset::EnumSet;
use rules::{
    Ability, Circumstance, Condition, Cost, DamageType, Gate, Maneuver, Modifier, Property, Recovery, Target, Test,
    Usage,
};

use super::USUAL_HIT_CHANCE;
use super::ploy::Need;
use super::weapons::Drills;
use crate::lasting::Origin;
use crate::{ActionId, CreatureId, Fight, Power, Sheet};

const PHYSICAL: EnumSet<DamageType> =
    enumset::enum_set!(DamageType::Bludgeoning | DamageType::Piercing | DamageType::Slashing);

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
    /// All that it can do with a turn is move and attack.
    pub(super) only_attacks: bool,
    /// Its spell slots of each level, from the 1st to its highest, and the level of those that a short rest restores.
    pub(super) slots: ArrayVec<u8, 9>,
    pub(super) pact_level: u8,
}

/// One power, at each level of slot that can pay for it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ladder {
    /// A bit for each level. Level 0 takes no slot.
    levels: u16,
    rungs: [ActionId; 10],
    pub needs: EnumSet<Need>,
    is_granted: bool,
    /// A bit for each earlier ladder of its shelf whose attack does all that its own does, and more.
    pub betters: u8,
}

impl Ladder {
    /// Its powers that a creature with these levels of slot has, from the lowest.
    #[inline]
    pub fn rungs<'a>(&self, fight: &Fight<'a>, who: CreatureId, levels: u16) -> impl Iterator<Item = &'a Power> {
        let (sheet, levels) = (fight.sheet(who), if self.is_granted { self.granted(fight, who) } else { levels });
        crate::id::ones((self.levels & levels).into()).map(move |level| sheet.power(self.rungs[usize::from(level)]))
    }

    /// The level of the power that is granted now, as a bit.
    #[inline]
    fn granted(&self, fight: &Fight<'_>, who: CreatureId) -> u16 {
        let granted = fight.borne_by(who).filter_map(|lasting| match lasting.origin {
            Origin::Sustained(ActionId(parent)) => self.rungs.iter().rposition(|&rung| rung == ActionId(parent + 1)),
            _ => None,
        });
        // The levels that it lacks hold its lowest power.
        granted.fold(0, |_, level| {
            if self.levels >> level & 1 == 0 { self.levels & self.levels.wrapping_neg() } else { 1 << level }
        })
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
    /// Its bonus to each save, with the sign bit turned over so that they compare as bytes.
    pub saves: [u8; 8],
    /// The types of damage that it takes more or less of than most.
    pub minds: EnumSet<DamageType>,
    /// Those of them that make one weapon better against it than another.
    pub tells_apart: EnumSet<DamageType>,
    /// Those that it takes at most half of from a plain weapon.
    pub resists: EnumSet<DamageType>,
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
        let highest_slot = (1..=9).rfind(|&level| sheet.creature.slots(level) > 0).unwrap_or(0);
        let mut book = Self {
            measure: Measure::of(sheet),
            drills: Drills::of(sheet),
            slots: (1..=highest_slot).map(|level| sheet.creature.slots(level)).collect(),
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
                _ if !is_rush
                    && (action.when.all - Circumstance::Unmoved).is_empty()
                    && (ploy.sharpens || action.spell.is_some()) =>
                {
                    &mut book.openers
                }
                Cost::BonusAction | Cost::Free => &mut book.closers,
            };
            let earlier = shelf.iter().zip(0..8).filter(|(other, _)| outclasses(sheet.power(other.rungs[0]), power));
            shelf.push(Ladder { betters: earlier.map(|(_, place)| 1 << place).sum(), ..ladder });
            if ploy.usage.is_some() {
                book.abilities.push(ladder);
            }
        }
        book.only_attacks = book.abilities.is_empty() && sheet.bonus_actions.is_empty();
        book
    }
}

/// Each ladder with its lowest power. The likeliest to win come first, as a good choice lets the rest be dismissed.
fn ladders(sheet: &Sheet) -> Vec<(Ladder, &Power)> {
    let mut ladders: Vec<(Ladder, &Power)> = Vec::new();
    let is_weighed = |power: &&Power| !power.properties.contains(Property::Improvised) && power.follows_by.is_none();
    for power in sheet.powers().iter().filter(is_weighed) {
        // What a spell grants goes on one ladder too, by the slot that paid for the spell.
        let paid = |power: &Power| sheet.power(power.granted_by.unwrap_or(power.id)).action.slot.min(9);
        let (action, level) = (&power.action, usize::from(paid(power)));
        let is_same = |lowest: &Power| {
            (1..paid(power)).contains(&paid(lowest))
                && (&lowest.action.name, lowest.action.cost) == (&action.name, action.cost)
                && lowest.granted_by.is_some() == power.granted_by.is_some()
        };
        match ladders.iter_mut().rev().find(|(_, lowest)| is_same(lowest)) {
            Some((ladder, _)) => (ladder.levels, ladder.rungs[level]) = (ladder.levels | 1 << level, power.id),
            None => {
                let (needs, is_granted) = (power.ploy.needs, power.granted_by.is_some());
                ladders
                    .push((Ladder { levels: 1 << level, rungs: [power.id; 10], needs, is_granted, betters: 0 }, power));
            }
        }
    }
    let promise = |power: &Power| {
        let ceiling = power.ploy.ceiling;
        ceiling.damage * power.ploy.blows * usual_targets(power) + 20.0 * ceiling.span()
    };
    ladders.sort_by(|(_, a), (_, b)| is_at_will(b).cmp(&is_at_will(a)).then(promise(b).total_cmp(&promise(a))));
    ladders
}

/// Whether one at-will attack is at least as good as another wherever it can be made, if no foe minds what they deal.
fn outclasses(better: &Power, worse: &Power) -> bool {
    let (Some(ours), Some(theirs)) = (better.action.attack, worse.action.attack) else { return false };
    let has_no_more =
        worse.ploy.only_wounds || worse.ploy.ceiling.span() <= 0.02 && worse.action.effects().next().is_none();
    is_at_will(better)
        && is_at_will(worse)
        && has_no_more
        && better.ploy.ceiling.deals.is_disjoint(PHYSICAL) == worse.ploy.ceiling.deals.is_subset(!PHYSICAL)
        && (worse.properties & (Property::Magical | Property::Silvered | Property::Adamantine))
            .is_subset(better.properties)
        && !worse.ploy.concerns_user
        && (better.action.when, better.action.target, worse.action.target)
            == (Gate::default(), Target::One, Target::One)
        && ours.bonus >= theirs.bonus
        && ours.reach.is_some() == theirs.reach.is_some()
        && better.ploy.on_opening >= worse.ploy.on_opening
        && better.ploy.ceiling.damage * better.ploy.blows >= worse.ploy.ceiling.damage * worse.ploy.blows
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

/// One bonus out of [`Measure::saves`].
#[inline]
pub(super) const fn save_bonus(saves: [u8; 8], ability: Ability) -> i8 {
    (saves[ability as usize] ^ 0x80) as i8
}

impl Measure {
    fn of(sheet: &Sheet) -> Self {
        let (creature, defenses) = (&sheet.creature, &sheet.creature.defenses);
        let harmful = || {
            sheet.powers().iter().filter(|power| !power.ploy.helps && !power.properties.contains(Property::Improvised))
        };
        let expected = |power: &Power| {
            let lands = match power.ploy.clauses.first().and_then(|first| first.save) {
                _ if power.action.attack.is_some() => USUAL_HIT_CHANCE,
                Some(save) if save.half => 0.5 + USUAL_HIT_CHANCE / 2.0,
                Some(_) => USUAL_HIT_CHANCE,
                None => 1.0,
            };
            lands * power.ploy.ceiling.damage * usual_targets(power)
        };
        let best = |worth: &dyn Fn(&Power) -> Option<f32>| harmful().filter_map(worth).fold(0.0, f32::max);
        let of_action = |power: &Power| matches!(power.action.cost, Cost::Attack | Cost::Action);
        let action = |rolls: bool| {
            best(&|it| {
                (of_action(it) && is_at_will(it) && it.action.attack.is_some() == rolls)
                    .then(|| expected(it) * it.ploy.blows)
            })
        };
        let bonus = best(&|it| (it.action.cost == Cost::BonusAction && is_at_will(it)).then(|| expected(it)));
        let nick = best(&|it| it.action.nicks().then(|| expected(it)));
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
        let at_will = rolled.max(unrolled) + 0.7 * bonus + nick;
        let might = (at_will + legendary + limited).max(0.5);
        let longest = sheet.routines.iter().map(|routine| routine.len()).max().unwrap_or(0);
        let resists_magic = creature.modifiers().any(|modifier| {
            matches!(modifier, Modifier::Advantage { on, when } if on.contains(Test::Save)
                && !when.all.is_disjoint(Circumstance::AgainstMagic | Circumstance::AgainstSpell))
        });
        let minded = [
            defenses.vulnerabilities,
            defenses.resistances,
            defenses.immunities,
            defenses.nonmagical_resistances,
            defenses.nonmagical_immunities,
        ];
        let chief = harmful().filter(|power| expected(power) * power.ploy.blows >= 0.5 * at_will);
        Self {
            might,
            at_will,
            by_attacks: if rolled >= unrolled { (at_will + legendary) / might } else { 0.1 },
            swings: if rolled >= unrolled { longest.max(1 + usize::from(creature.extra_attacks)) as f32 } else { 0.3 },
            blow: best(&|it| it.is_attack().then_some(it.mean_damage + it.ploy.extra)),
            fights_close: sheet.melee_threat > sheet.ranged_threat.max(limited)
                && !sheet.bonus_actions.contains(Maneuver::Disengage),
            saves: std::array::from_fn(|place| sheet.saves[place % 6] as u8 ^ 0x80),
            minds: minded.into_iter().flatten().collect(),
            tells_apart: minded
                .into_iter()
                .flat_map(|it| if it.is_superset(PHYSICAL) { it - PHYSICAL } else { it })
                .collect(),
            resists: EnumSet::all().iter().filter(|&kind| defenses.share_taken(kind, EnumSet::empty()) < 1.0).collect(),
            resists_magic,
            deals: chief.filter_map(|power| Some(power.ploy.clauses.first()?.damage.first()?.1)).collect(),
            inflicts: harmful().flat_map(|power| power.ploy.boons()).flat_map(|boon| boon.conditions).collect(),
        }
    }
}
