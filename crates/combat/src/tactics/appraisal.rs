//! What a power is worth against one creature, judged from its mechanics and never from its name.

use rules::{Circumstance, Condition, Cost, Gate, Luck, Modifier, ModifierKind, Property, Save};

use super::boon::{Boon, Quirk};
use super::playbook::save_bonus;
use super::ploy::Clause;
use super::survey::{EXPOSING, Survey, greater, lesser};
use super::{USUAL_HIT_CHANCE, failure_chance, hit_chance};
use crate::actor::Flag;
use crate::{CreatureId, CreatureSet, Grade, Power, Rectangle, Sheet};

/// How many times worse it is to harm a friend than to see a foe do it.
const FRIENDLY_FIRE: f32 = 1.5;

/// What one pick does to a creature, before its hit points are looked at.
#[derive(Debug, Clone, Copy, Default)]
struct Stake {
    lands: f32,
    damage: f32,
    /// What the rest of it is worth to the target.
    benefit: f32,
}

impl<'a> Survey<'_, 'a> {
    /// What one pick of `target` with a power is worth, from the space `from`.
    pub fn worth(&self, from: Rectangle, power: &Power, target: CreatureId) -> f32 {
        self.settle(self.stake(from, power, target), power, target)
    }

    /// The same for each of several. Creatures of a kind are added to a fight together, and are weighed once.
    #[inline]
    pub fn worths(&self, from: Rectangle, power: &Power, among: CreatureSet, mut each: impl FnMut(CreatureId, f32)) {
        let is_exact = !power.ploy.uniform || self.grade == Grade::Expert;
        let apart = if is_exact { among } else { self.unusual | self.friends };
        let (mut kind, mut stake): (Option<&Sheet>, _) = (None, Stake::default());
        for target in among.iter() {
            let sheet = Some(self.fight.sheet(target)).filter(|_| !apart.contains(target));
            if !kind.zip(sheet).is_some_and(|(kind, sheet)| std::ptr::eq(kind, sheet)) {
                (kind, stake) = (sheet, self.stake(from, power, target));
            }
            each(target, self.settle(stake, power, target));
        }
    }

    #[inline]
    fn settle(&self, stake: Stake, power: &Power, target: CreatureId) -> f32 {
        let is_simple = stake.benefit == 0.0 && power.ploy.on_opening == 0.0;
        match is_simple && (self.prey - self.dormant).contains(target) {
            true => stake.lands * self.wound_worth(stake.damage, target),
            false => self.settle_in_full(stake, power, target),
        }
    }

    #[inline(never)]
    fn settle_in_full(&self, stake: Stake, power: &Power, target: CreatureId) -> f32 {
        let Stake { lands, mut damage, benefit } = stake;
        if !self.prey.contains(target) && !self.feeds_on(power, target) {
            return lands * self.worth_to_a_bystander(damage, benefit, target);
        }
        if power.ploy.on_opening > 0.0 && damage > 0.0 && self.has_opening(target) {
            damage += power.ploy.on_opening / power.ploy.blows;
        }
        let mut worth = self.wound_worth(damage, target);
        if benefit != 0.0 {
            // Nothing is worse for a creature than being killed.
            worth = lesser(worth - benefit, greater(worth, self.wound_worth(f32::INFINITY, target)));
        }
        if self.dormant.contains(target) {
            worth = lesser(worth, 0.01) - if damage > 0.0 { self.fight.measure(target).might } else { 0.0 };
        }
        lands * worth
    }

    /// Whether a power is meant for a thrall of its user's.
    fn feeds_on(&self, power: &Power, target: CreatureId) -> bool {
        let is_thrall = || self.fight.side_of(target) != self.fight.side_of(self.me);
        power.action.when.all.contains(Circumstance::TargetCharmed) && is_thrall()
    }

    fn worth_to_a_bystander(&self, damage: f32, benefit: f32, target: CreatureId) -> f32 {
        let is_friend = self.fight.allies(self.me).contains(target);
        if !is_friend && self.fight.side_of(target) != self.fight.side_of(self.me) {
            // Something may yet be made of a foe's corpse.
            return if self.fight.in_play().contains(target) { 0.0 } else { greater(-benefit, 0.0) };
        }
        let harm = if damage > 0.0 { self.cost_of_blow(damage, target) } else { 0.0 };
        // What is summoned is there to be spent.
        let care = if self.fight.digest.pawns.contains(target) { 0.3 } else { FRIENDLY_FIRE };
        greater(benefit, 0.0) + care * (lesser(benefit, 0.0) - harm)
    }

    fn has_opening(&self, target: CreatureId) -> bool {
        let (fight, space) = (self.fight, self.fight.space(target));
        let helpers = (self.friends & fight.state.able).without(self.me);
        fight.has_once_a_turn_damage(self.me)
            && (fight.state.hiding.contains(self.me)
                || !fight.state.able.contains(target)
                || fight.has_vexed(self.me, target)
                || !fight.overlapping(helpers, space.grown(1)).is_empty())
    }

    fn stake(&self, from: Rectangle, power: &Power, target: CreatureId) -> Stake {
        let fight = self.fight;
        let mut stake = match &power.ploy.clauses[..] {
            [clause] if power.ploy.only_wounds => {
                let fails = clause.save.map_or(1.0, |save| self.failure_chance(power, save, target));
                Stake { lands: 1.0, damage: self.damage_of(power, clause, target, fails), benefit: 0.0 }
            }
            _ => self.stake_of_clauses(power, target),
        };
        if power.action.attack.is_some() {
            self.roll_for(&mut stake, from, power, target);
        }
        let wards = ModifierKind::Regeneration
            | ModifierKind::BlocksMissiles
            | ModifierKind::SpellImmunity
            | ModifierKind::MagicProof
            | ModifierKind::Reflects
            | ModifierKind::ResistsSpells
            | ModifierKind::Absorbs
            | ModifierKind::Marked;
        if fight.may_be_under(target, wards) {
            fight
                .influences_of(target, wards)
                .for_each(|ward| self.allow_for(&mut stake, power, ward.modifier, target));
        }
        stake
    }

    #[inline(never)]
    fn stake_of_clauses(&self, power: &Power, target: CreatureId) -> Stake {
        let (mut stake, mut failed) = (Stake { lands: 1.0, ..Stake::default() }, 1.0);
        for clause in power.ploy.clauses.iter().filter(|it| !it.on_user && self.applies(power, it, target)) {
            let share = if clause.after_failure { clause.share * failed } else { clause.share };
            if let Some(feet) = clause.burst {
                stake.benefit -= share * self.burst_worth(power, clause, target, feet);
            }
            let fails = clause.save.map_or(1.0, |save| self.failure_chance(power, save, target));
            failed = if clause.save.is_some() { fails } else { failed };
            stake.damage += share * self.damage_of(power, clause, target, fails);
            if clause.boon.is_some() || clause.has_effects {
                let holds = if clause.save.is_some() && self.can_refuse(target) { 0.2 * fails } else { fails };
                stake.benefit += share * holds * self.clause_worth(power, clause, target, fails);
            }
        }
        if let Some((first, later)) = power.ploy.touches {
            stake.damage *= first + later * (self.rounds - 1.0);
        }
        stake
    }

    /// What a burst is worth for those that it catches besides its target.
    fn burst_worth(&self, power: &Power, clause: &Clause, target: CreatureId, feet: rules::Feet) -> f32 {
        let worth = |other: CreatureId| {
            let fails = clause.save.map_or(1.0, |save| self.failure_chance(power, save, other));
            let damage = self.damage_of(power, clause, other, fails);
            match self.prey.contains(other) {
                true => self.wound_worth(damage, other),
                false => self.worth_to_a_bystander(damage, 0.0, other),
            }
        };
        self.fight.caught_in_burst(target, feet).without(target).iter().map(worth).sum()
    }

    /// What gets through of a clause's damage, if its save fails this often.
    #[inline]
    fn damage_of(&self, power: &Power, clause: &Clause, target: CreatureId, fails: f32) -> f32 {
        let is_guarded = self.fight.may_be_under(target, ModifierKind::Defenses);
        let is_minded = is_guarded || !self.fight.measure(target).minds.is_disjoint(power.ploy.ceiling.deals);
        let damage = if is_minded { self.damage_taken(power, clause, target) } else { clause.mean_damage };
        damage * if clause.save.is_some_and(|save| save.half) { 0.5 + 0.5 * fails } else { fails }
    }

    #[inline]
    fn applies(&self, power: &Power, clause: &Clause, target: CreatureId) -> bool {
        let fight = self.fight;
        let is_filtered_out =
            || clause.impact.is_some_and(|it| !fight.passes_filter(&power.action.impacts[it].only, target));
        let is_inured =
            || clause.save.is_some_and(|it| it.then_immune && fight.inured_to(self.me, power).contains(target));
        (clause.gate == Gate::default() || clause.gate.admits(fight.circumstances(self.me, target)))
            && !(clause.is_filtered && is_filtered_out())
            && !is_inured()
    }

    #[inline(never)]
    fn damage_taken(&self, power: &Power, clause: &Clause, target: CreatureId) -> f32 {
        let (defenses, properties) = (self.fight.defenses(target), self.fight.properties(self.me, power));
        clause.damage.iter().map(|&(mean, kind)| mean * defenses.share_taken(kind, properties)).sum()
    }

    /// Counts in the attack roll. Only an expert works out the exact odds, with cover and every feature.
    #[inline]
    fn roll_for(&self, stake: &mut Stake, from: Rectangle, power: &Power, target: CreatureId) {
        let (fight, defender) = (self.fight, self.fight.actor(target));
        if stake.damage > 0.0 {
            stake.damage += power.ploy.extra;
        }
        if self.grade == Grade::Expert {
            return self.roll_exactly_for(stake, from, power, target);
        }
        let bonus = power.action.attack.and_then(|attack| attack.bonus).unwrap_or(0);
        let (lands, is_ranged) = (hit_chance(bonus, defender.armor_class), power.reach().is_none());
        let (mut favoured, mut hindered) = (false, is_ranged && !self.beside.is_empty());
        hindered |= self.grade > Grade::New && fight.is_held_back_from(self.me, target);
        if self.unusual.contains(target) && self.grade > Grade::New {
            let is_prone = defender.conditions.contains(Condition::Prone);
            favoured = !defender.conditions.is_disjoint(EXPOSING)
                || (is_prone && !is_ranged)
                || fight.has_vexed(self.me, target);
            hindered |= (is_prone && is_ranged) || !fight.perceives(self.me, target);
            if !is_ranged && !defender.conditions.is_disjoint(Condition::DEFENCELESS) {
                stake.damage *= 1.5;
            }
        }
        stake.damage *= 1.05;
        stake.lands = match (favoured, hindered) {
            (true, false) => lands * (2.0 - lands),
            (false, true) => lands * lands,
            _ => lands,
        };
    }

    #[inline(never)]
    fn roll_exactly_for(&self, stake: &mut Stake, from: Rectangle, power: &Power, target: CreatureId) {
        let space = self.fight.space(target);
        let closes_in = power.reach().is_some_and(|reach| from.feet_to(space) > reach);
        let from = if closes_in { Rectangle::at(space.grown(1).nearest(from.corner()), from.width) } else { from };
        let prospect = self.fight.prospect(self.me, from, power, target);
        stake.lands = prospect.hit_chance();
        stake.damage *= 1.0 + 0.6 * prospect.critical_chance() / stake.lands;
    }

    #[inline]
    pub fn failure_chance(&self, power: &Power, save: Save, target: CreatureId) -> f32 {
        let (fight, measure) = (self.fight, self.fight.measure(target));
        if power.properties.contains(Property::Careful) && self.friends.contains(target) {
            return 0.0;
        }
        if self.unusual.contains(target) && fight.fails_outright(target, save.ability) {
            return 1.0;
        }
        let fails = failure_chance(save.dc.unwrap_or(0), save_bonus(measure.saves, save.ability));
        let resists = measure.resists_magic && power.properties.contains(Property::Magical);
        match (resists || save.with == Some(Luck::Advantage), save.with == Some(Luck::Disadvantage)) {
            (true, false) => fails * fails,
            (false, true) => fails * (2.0 - fails),
            _ => fails,
        }
    }

    /// Whether a creature has Legendary Resistance left.
    #[inline]
    fn can_refuse(&self, target: CreatureId) -> bool {
        let fight = self.fight;
        let is_left = |own: &crate::sheet::Standing| own.counter.is_none_or(|it| fight.uses_left(target, it) > 0);
        fight.may_be_under(target, ModifierKind::LegendaryResistance)
            && fight
                .sheet(target)
                .standing
                .iter()
                .any(|own| own.modifier == Modifier::LegendaryResistance && is_left(own))
    }

    /// Counts in one of the target's modifiers.
    #[inline(never)]
    fn allow_for(&self, stake: &mut Stake, power: &Power, ward: &Modifier, target: CreatureId) {
        let fight = self.fight;
        let kinds = || power.ploy.clauses.iter().flat_map(|clause| &clause.damage).map(|&(_, kind)| kind);
        let (level, is_missile) = (power.action.spell_level(), power.properties.contains(Property::Missile));
        match *ward {
            Modifier::BlocksMissiles if is_missile => stake.lands = 0.0,
            Modifier::SpellImmunity(most) if level.is_some_and(|level| level <= most) => stake.lands = 0.0,
            Modifier::Reflects if level.is_some() && (is_missile || power.action.attack.is_some()) => stake.lands = 0.0,
            Modifier::MagicProof if level.is_some() && power.action.attack.is_some() => stake.lands = 0.0,
            Modifier::MagicProof if power.properties.contains(Property::Magical) && power.action.attack.is_none() => {
                if let Some(save) = power.ploy.clauses.iter().find_map(|clause| clause.save) {
                    stake.lands *= if save.half { 0.6 } else { 0.0 };
                }
            }
            Modifier::ResistsSpells if level.is_some() => stake.damage /= 2.0,
            Modifier::Absorbs(kind) if kinds().any(|own| own == kind) => stake.lands = 0.0,
            Modifier::Marked { ref dice, when, .. } if power.action.attack.is_some() => {
                let is_for_me = !when.all.contains(Circumstance::Source) || fight.bears_from(target, self.me);
                stake.damage += if is_for_me { dice.mean() as f32 } else { 0.0 };
            }
            Modifier::Regeneration { amount, stopped_by, .. } => {
                let withers = power.ploy.boons().any(|boon| boon.quirks.contains(Quirk::Withers));
                let stops = !fight.is(target, Flag::RegenerationStopped)
                    && fight.can_be_healed(target)
                    && (withers || kinds().any(|it| stopped_by.contains(it)));
                let hit_points = fight.hit_points(target);
                if stops {
                    stake.damage += f32::from(amount);
                    stake.benefit -= f32::from(amount);
                } else if hit_points == 0 {
                    // Blows on a fallen regenerator are wasted, but beat doing nothing.
                    stake.lands *= 0.01;
                }
            }
            _ => {}
        }
    }

    /// What a clause's effects and status are worth to a creature, if they take hold.
    pub fn clause_worth(&self, power: &Power, clause: &Clause, target: CreatureId, fails: f32) -> f32 {
        let fight = self.fight;
        let effects = clause.impact.map_or(&[][..], |index| &power.action.impacts[index].effects);
        let at_once: f32 = effects.iter().map(|effect| self.effect_worth(power, effect, target)).sum();
        let Some(boon) = &clause.boon else { return at_once };
        let immunities = fight.sheet(target).creature.defenses.condition_immunities;
        let is_borne = fight.statuses(target).any(|name| name == power.action.name);
        let adds_nothing = !boon.conditions.is_empty() && boon.conditions.is_subset(fight.actor(target).conditions);
        if is_borne || adds_nothing || !boon.conditions.is_disjoint(immunities) {
            return at_once;
        }
        let rounds = match boon.quirks.contains(Quirk::SavedEachTurn) {
            true => lesser(boon.rounds, 1.0 + fails + fails * fails),
            false => boon.rounds,
        };
        let lingers =
            power.ploy.touches.filter(|_| clause.impact.is_some()).map_or(1.0, |(first, _)| lesser(first, 1.0));
        at_once + lingers * self.boon_worth(power, boon, target, rounds)
    }

    /// What a status is worth to its bearer, if it could last this many rounds.
    pub fn boon_worth(&self, power: &Power, boon: &Boon, bearer: CreatureId, rounds: f32) -> f32 {
        let (fight, measure) = (self.fight, self.fight.measure(bearer));
        let is_friend = self.friends.contains(bearer);
        let needed = if is_friend {
            // A status that takes the action to bring about starts to pay only after it.
            self.rounds - if power.action.cost == Cost::Action { 0.6 } else { 0.0 }
        } else {
            let share = f32::from(fight.hit_points(bearer)) / greater(self.theirs.hit_points, 1.0);
            // Setting a foe aside gains time only while there are others to deal with.
            let others = if power.action.pool.is_some() { 1.3 - share } else { greater(1.0 - share, 0.01) };
            self.rounds * if boon.quirks.contains(Quirk::SetsAside) { others } else { 0.6 + 0.4 * share }
        };
        let rounds = lesser(rounds, needed) * if power.action.concentration { 0.85 } else { 1.0 };
        if boon.quirks.contains(Quirk::Transforms) {
            return self.form_worth(power, bearer, rounds);
        }

        let suits = !boon.quirks.contains(Quirk::Melee) || measure.fights_close;
        let sharpened = if suits { boon.attacks * measure.by_attacks * measure.might } else { 0.0 }
            + if suits { boon.per_hit * measure.swings * USUAL_HIT_CHANCE } else { 0.0 };
        let freedom = boon.mobility * if measure.fights_close { 0.2 } else { 0.03 };
        let dealt = sharpened + measure.might * (boon.spells * (1.0 - measure.by_attacks) + freedom);
        let dealt = if fight.state.able.contains(bearer) { dealt } else { 0.0 };
        let is_conditional =
            !boon.resists.is_empty() || !boon.wards.is_empty() || boon.quirks.contains(Quirk::SeesUnseen);
        let each_round = if is_friend {
            let guard = boon.guard + if is_conditional { self.protection(boon) } else { 0.0 };
            dealt + self.exchange * (guard * self.pressure_on(bearer) + boon.mending)
        } else {
            let marked = boon.marked * self.sheet.playbook.measure.swings * USUAL_HIT_CHANCE;
            // A mark can be moved on, so it outlasts its first bearer.
            let taken = boon.guard * self.focus() - 1.6 * marked;
            self.exchange * dealt + taken + boon.mending
        };
        // Exhaustion outlasts the fight, and each level is worse than the last.
        let toll = match boon.quirks.contains(Quirk::Tires) {
            true => {
                measure.might * f32::from(1 + 4 * fight.actor(bearer).vitals.exhaustion) * 0.6
                    / greater(self.danger, 0.1)
            }
            false => 0.0,
        };
        each_round * rounds - toll
    }

    /// The damage that a friend can expect in a round. An expert looks at whom each foe is after.
    pub fn pressure_on(&self, friend: CreatureId) -> f32 {
        let fight = self.fight;
        if self.grade < Grade::Expert {
            return self.usual_pressure();
        }
        let share = |foe: CreatureId| match fight.actor(foe).quarry {
            Some(quarry) if fight.state.standing.contains(quarry) => f32::from(u8::from(quarry == friend)),
            _ => 1.0 / greater(self.ours.count, 1.0),
        };
        0.8 * (self.prey - self.dormant).iter().map(|foe| share(foe) * fight.measure(foe).might).sum::<f32>()
    }

    /// The share of the foes' might that a status guards against by what it resists, wards off or reveals.
    fn protection(&self, boon: &Boon) -> f32 {
        let fight = self.fight;
        let guarded = self.prey.iter().map(|foe| {
            let measure = fight.measure(foe);
            let resisted = (measure.deals & boon.resists).len() as f32 / measure.deals.len().max(1) as f32;
            let warded = if measure.inflicts.is_disjoint(boon.wards) { 0.0 } else { 0.25 };
            let is_revealed = boon.quirks.contains(Quirk::SeesUnseen) && !fight.senses(self.me, foe);
            measure.might * (0.5 * resisted + warded + if is_revealed { 0.8 } else { 0.0 })
        });
        guarded.sum::<f32>() / greater(self.theirs.might, 1.0)
    }

    /// What it is worth to a creature to have the form that a power gives.
    fn form_worth(&self, power: &Power, bearer: CreatureId, rounds: f32) -> f32 {
        let fight = self.fight;
        let form = power.action.modifiers().find_map(|modifier| match modifier {
            Modifier::Form(name) => self.sheet.companion(name, true),
            _ => None,
        });
        let Some((_, form)) = form.filter(|_| fight.actor(bearer).form.is_none()) else { return 0.0 };
        let gain = form.playbook.measure.might - fight.measure(bearer).might;
        if !self.friends.contains(bearer) {
            let share = f32::from(fight.hit_points(bearer)) / greater(self.theirs.hit_points, 1.0);
            return self.exchange * gain * rounds * (1.0 - share);
        }
        let borrowed = if power.properties.contains(Property::SameLife) { 0 } else { form.creature.hit_points };
        let soaked = lesser(borrowed.into(), self.pressure_on(bearer) * rounds);
        gain * rounds + self.exchange * soaked * if self.wounded.contains(bearer) { 1.0 } else { 0.6 }
    }
}

impl crate::Fight<'_> {
    pub(super) fn bears_from(&self, bearer: CreatureId, source: CreatureId) -> bool {
        self.borne_by(bearer).any(|lasting| lasting.source == source)
    }
}
