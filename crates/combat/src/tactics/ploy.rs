//! What a power does, boiled down once for each sheet so that it is quick to weigh against any target.

use arrayvec::ArrayVec;
use enumset::{EnumSet, EnumSetType, enum_set};
use rules::{
    Action, Circumstance, Condition, Contact, Cost, DamageType, Effect, Filter, Gate, Gift, Impact, Later, Modifier,
    Nature, Pool, Property, Save, Usage, Zone,
};

use super::USUAL_HIT_CHANCE;
use super::boon::{Boon, HORIZON, Quirk};
use crate::{Power, Sheet};

/// Facts that only a roll settles, and how often each turns out true.
const CHANCY: [(Circumstance, f32); 6] = [
    (Circumstance::Critical, 0.08),
    (Circumstance::Felled, 0.15),
    (Circumstance::Charging, 0.3),
    (Circumstance::Opportunity, 0.0),
    (Circumstance::Lingering, 0.5),
    (Circumstance::FailedBadly, 0.5),
];
const AFTER_A_SAVE: EnumSet<Circumstance> = enum_set!(Circumstance::Failed | Circumstance::FailedBadly);
const SET_UP_BY_ALLIES: EnumSet<Circumstance> = enum_set!(Circumstance::Opening | Circumstance::AllyBesideTarget);

/// What must be so on its user's side for a power to be worth a look.
#[derive(Debug, EnumSetType)]
pub(super) enum Need {
    Nothing,
    /// Someone has half their hit points or fewer.
    Wounds,
    Dying,
    Dead,
    /// Someone bears a status.
    Affliction,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Ploy {
    pub(super) usage: Option<Usage>,
    pub(super) helps: bool,
    pub(super) needs: EnumSet<Need>,
    pub(super) clauses: Vec<Clause>,
    /// The status that its user takes on.
    pub(super) sustained: Option<Boon>,
    /// It does the same to any two unhindered creatures of one kind.
    pub(super) uniform: bool,
    /// How many times over it counts when it begins the action.
    pub(super) blows: f32,
    /// What its user's traits add to each hit, and what they add once allies or advantage give an opening.
    pub(super) extra: f32,
    pub(super) on_opening: f32,
    /// How often a zone touches a creature: as it appears or soon after, and in each later round.
    pub(super) touches: Option<(f32, f32)>,
    pub(super) ceiling: Ceiling,
}

/// Hopeful figures for one target, by which a power can be dismissed without a closer look.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Ceiling {
    pub damage: f32,
    /// The share of what the target deals and takes in a round, and for how many rounds.
    pub span: f32,
    pub rounds: f32,
    /// Worth in each round that depends on no target. It is infinite if only a closer look can tell.
    pub each_round: f32,
}

/// An impact, with what follows from it later.
#[derive(Debug, Clone, Default)]
pub(super) struct Clause {
    /// Its place among the action's impacts. What a zone does to its squares has none.
    pub impact: Option<usize>,
    pub on_user: bool,
    /// How often it applies, as far as dice decide.
    pub share: f32,
    pub after_failure: bool,
    /// The part of its gate that can be known beforehand.
    pub gate: Gate,
    pub is_filtered: bool,
    pub has_effects: bool,
    pub save: Option<Save>,
    pub damage: ArrayVec<(f32, DamageType), { Impact::MAX_DAMAGE }>,
    pub boon: Option<Boon>,
}

impl Ploy {
    pub(crate) fn new(sheet: &Sheet, power: &Power) -> Self {
        let action = &power.action;
        let manner = manner(power);
        let mut clauses: Vec<Clause> = Vec::new();
        let mut sustained = action.sustains.as_ref().map(Boon::of);
        for (index, impact) in action.impacts.iter().enumerate() {
            let Some(later) = impact.later else {
                clauses.extend(Clause::new(index, impact, power, manner));
                continue;
            };
            let earlier = clauses.iter_mut().rev().find_map(|clause| clause.boon.as_mut());
            if let Some(boon) = earlier.or(sustained.as_mut()) {
                boon.follow_with(impact, later, power.damage[index]);
            }
        }
        clauses.extend(action.zone.and_then(|zone| Clause::of_zone(sheet, zone)));

        let added = |is_counted: &dyn Fn(Gate) -> bool| -> f32 {
            let extras = sheet.creature.modifiers().map(|modifier| match modifier {
                Modifier::ExtraDamage { dice, when, .. } if action.attack.is_some() && is_counted(*when) => dice.mean(),
                _ => 0.0,
            });
            extras.sum::<f64>() as f32
        };
        let usual = manner | Circumstance::TargetWounded;
        let mut ploy = Self {
            usage: Usage::of_action(action),
            helps: action.helps(),
            needs: needs(action),
            uniform: action.impacts.iter().all(is_uniform) && clauses.iter().all(|it| it.gate == Gate::default()),
            blows: blows(sheet, power),
            extra: added(&|when| when.admits(usual)),
            on_opening: added(&|when| !when.admits(usual) && when.admits(usual | SET_UP_BY_ALLIES)),
            touches: action.zone.map(touches),
            ceiling: Ceiling::default(),
            clauses,
            sustained,
        };
        ploy.ceiling = ploy.ceiling(sheet, power);
        ploy
    }

    fn ceiling(&self, sheet: &Sheet, power: &Power) -> Ceiling {
        /// Few foes fail a save more often than this.
        const FAILS: f32 = 0.7;
        let mut ceiling = Ceiling { damage: self.extra + self.on_opening, ..Ceiling::default() };
        let boons = self.clauses.iter().filter_map(|clause| Some((clause.boon?, clause.save.map_or(1.0, |_| FAILS))));
        for (boon, fails) in boons.chain(self.sustained.map(|boon| (boon, 1.0))) {
            ceiling.span += fails * boon.span();
            ceiling.rounds = ceiling.rounds.max(boon.rounds);
            ceiling.each_round += 3.0 * (boon.per_hit.abs() + boon.marked + boon.mending.abs());
            if !boon.quirks.is_disjoint(Quirk::Transforms | Quirk::SeesUnseen) {
                ceiling.each_round = f32::INFINITY;
            }
        }
        for clause in &self.clauses {
            let taken = clause.save.map_or(1.0, |save| if save.half { 0.5 + FAILS / 2.0 } else { FAILS });
            ceiling.damage += clause.share * taken * clause.damage.iter().map(|&(mean, _)| mean).sum::<f32>();
        }
        ceiling.damage *= self.touches.map_or(1.0, |(first, later)| first + 2.0 * later);
        let is_slight = |effect: &Effect| matches!(effect, Effect::Push(_) | Effect::Pull(_) | Effect::KnockProne);
        if !power.action.effects().all(is_slight) || power.action.pool.is_some() || sheet.granted_by(power).is_some() {
            ceiling.each_round = f32::INFINITY;
        } else if power.action.effects().next().is_some() {
            (ceiling.span, ceiling.rounds) = (ceiling.span + 0.15, ceiling.rounds.max(1.0));
        }
        ceiling
    }

    pub(super) fn boons(&self) -> impl Iterator<Item = &Boon> {
        self.clauses.iter().filter_map(|clause| clause.boon.as_ref()).chain(&self.sustained)
    }

    pub(super) fn deals_damage(&self) -> bool {
        self.ceiling.damage > 0.0
    }

    /// Whether it makes attacks better.
    pub(super) fn sharpens(&self) -> bool {
        self.boons().any(|boon| boon.attacks > 0.0 || boon.per_hit > 0.0 || boon.marked > 0.0)
    }

    /// Whether it keeps the two sides apart, so that a fight could stall while it lasts.
    pub(super) fn obstructs(&self) -> bool {
        self.touches.is_some()
            || self
                .boons()
                .any(|boon| boon.quirks.contains(Quirk::SetsAside) || boon.guard > 0.3 || boon.attacks < -0.5)
    }
}

impl Clause {
    /// `None` if the impact can never apply to this manner of attack.
    fn new(index: usize, impact: &Impact, power: &Power, manner: EnumSet<Circumstance>) -> Option<Self> {
        let of_manner = Circumstance::Melee | Circumstance::Ranged | Circumstance::Weapon;
        let Gate { all, none } = impact.when;
        if power.action.attack.is_some() && !(Gate { all: all & of_manner, none: none & of_manner }).admits(manner) {
            return None;
        }
        let luck = CHANCY.iter().map(|&(fact, chance)| match (all.contains(fact), none.contains(fact)) {
            (true, _) => chance,
            (_, true) => 1.0 - chance,
            _ => 1.0,
        });
        let is_maximized = power.properties.contains(Property::Maximized);
        let rerolled = if power.properties.contains(Property::Empowered) { 1.15 } else { 1.0 };
        let damage = impact.damage.iter().filter(|damage| damage.when.admits(manner)).map(|damage| {
            let dice = &damage.amount.dice;
            (if is_maximized { dice.max() as f32 } else { rerolled * dice.mean_damage() as f32 }, damage.kind)
        });
        let unknown = CHANCY.iter().map(|&(fact, _)| fact).collect::<EnumSet<_>>() | AFTER_A_SAVE | SET_UP_BY_ALLIES;
        Some(Self {
            impact: Some(index),
            on_user: impact.on_user,
            share: luck.product::<f32>() * impact.chance.map_or(1.0, |chance| chance.share()),
            after_failure: !all.is_disjoint(AFTER_A_SAVE),
            gate: Gate { all: all - unknown - manner - of_manner, none: none - unknown - of_manner },
            is_filtered: impact.only != Filter::default(),
            has_effects: !impact.effects.is_empty(),
            save: impact.save,
            damage: damage.collect(),
            boon: impact.status.as_ref().map(Boon::of),
        })
    }

    /// What standing in a zone does to a creature, apart from the action's impacts.
    fn of_zone(sheet: &Sheet, zone: Zone) -> Option<Self> {
        let has_blindsight = sheet.creature.senses.blindsight > 0;
        let sees_in_dark = has_blindsight || sheet.traits.gifts.contains(Gift::SeesInDarkness);
        let mut boon = Boon { rounds: 1.5, ..Boon::default() };
        for nature in zone.is {
            match nature {
                Nature::Difficult => boon.mobility -= 0.5,
                Nature::Obscured if has_blindsight => boon.add(&Boon::of_conditions(Condition::Blinded.into()), 1.0),
                Nature::Dark if sees_in_dark => boon.add(&Boon::of_conditions(Condition::Blinded.into()), 1.0),
                // Where nobody sees, advantage and disadvantage cancel.
                Nature::Obscured | Nature::Dark | Nature::Windy => boon.attacks -= 0.03,
                Nature::Silent => boon.spells -= 0.6,
                Nature::Bright => boon.quirks |= Quirk::SeesUnseen,
                Nature::Solid if !zone.touches.is_empty() => {}
                Nature::Solid => {
                    boon = Boon { attacks: -0.5, spells: -0.5, rounds: HORIZON, ..boon };
                    boon.quirks |= Quirk::SetsAside;
                }
            }
        }
        (!zone.is.is_empty()).then(|| Self { share: 1.0, boon: Some(boon), ..Self::default() })
    }
}

impl Boon {
    /// Counts in an impact that befalls the bearer later.
    fn follow_with(&mut self, impact: &Impact, later: Later, damage: f32) {
        let often = match later {
            Later::TurnStarts | Later::TurnEnds | Later::UsersTurnStarts => 1.0,
            Later::FailsAgain(times) => 0.4_f32.powi(times.into()),
            Later::Ends => 0.5 / self.rounds.max(1.0),
        };
        let share = often * impact.save.map_or(1.0, |_| USUAL_HIT_CHANCE) * impact.chance.map_or(1.0, |it| it.share());
        let healed = impact.effects.iter().map(|effect| match effect {
            Effect::Heal(amount) | Effect::TemporaryHitPoints(amount) => 0.5 * amount.dice.mean() as f32,
            _ => 0.0,
        });
        self.mending += share * (healed.sum::<f32>() - damage);
        if let Some(status) = &impact.status {
            let next = Self::of(status);
            self.add(&next, share * (next.rounds / self.rounds.max(1.0)).min(1.0));
        }
    }
}

/// The facts of an attack that its power settles. A weapon that can be thrown is taken to be used in melee.
fn manner(power: &Power) -> EnumSet<Circumstance> {
    let (weapon, melee) = (!power.properties.contains(Property::Spell), power.reach().is_some());
    let melee = melee || power.action.attack.is_none();
    crate::circumstance::holding([
        (Circumstance::Melee, melee),
        (Circumstance::Ranged, !melee),
        (Circumstance::Weapon, weapon),
        (Circumstance::Strength, weapon && melee),
        (Circumstance::FinesseOrRangedWeapon, weapon && (!melee || power.properties.contains(Property::Finesse))),
        (Circumstance::TwoHanded, power.properties.contains(Property::TwoHanded)),
    ])
}

fn is_uniform(impact: &Impact) -> bool {
    let by_kind = |effect: &Effect| matches!(effect, Effect::Push(_) | Effect::Pull(_) | Effect::KnockProne);
    impact.only.most_hit_points.is_none()
        && impact.effects.iter().all(by_kind)
        && impact.save.is_none_or(|save| !save.then_immune)
}

fn needs(action: &Action) -> EnumSet<Need> {
    let of_effects = action.effects().map(|effect| match effect {
        Effect::Heal(_) => Need::Wounds,
        Effect::Stabilize => Need::Dying,
        Effect::Revive => Need::Dead,
        Effect::Cure(_) | Effect::Restore | Effect::LiftCurses | Effect::Dispel => Need::Affliction,
        _ => Need::Nothing,
    });
    let pooled = matches!(action.pool, Some(Pool::HealsToHalf(_))).then_some(Need::Wounds);
    let needs: EnumSet<Need> = of_effects.chain(pooled).collect();
    let does_more = action.statuses().next().is_some() || action.impacts.iter().any(|it| !it.damage.is_empty());
    if needs.is_empty() || does_more { needs | Need::Nothing } else { needs }
}

fn blows(sheet: &Sheet, power: &Power) -> f32 {
    let repeated = if power.action.cost == Cost::Attack { f32::from(1 + sheet.creature.extra_attacks) } else { 1.0 };
    let routines = sheet.routines.iter().filter(|routine| routine.contains(&power.id));
    let whole = routines.map(|routine| routine.iter().map(|&id| sheet.power(id).mean_damage).sum::<f32>());
    whole.map(|damage| damage / power.mean_damage.max(1.0)).fold(repeated, f32::max)
}

fn touches(zone: Zone) -> (f32, f32) {
    let each = zone.touches.iter().map(|contact| match contact {
        Contact::Appears => (1.0, 0.0),
        Contact::StartsTurn => (1.0, 0.35),
        Contact::EndsTurn => (0.4, 0.3),
        Contact::Enters => (0.1, 0.1),
        Contact::Steps => (2.0, 0.5),
    });
    each.fold((0.0, 0.0), |(first, later), (more, more_later)| (first + more, later + more_later))
}
