//! An attack roll, in three steps with room for reactions between them.

use rules::{Circumstance, Condition, Ending, Mastery, ModifierKind, Property, Test};

use crate::actor::Flag;
use crate::edge::Trial;
use crate::lasting::Origin;
use crate::moment::MomentKind;
use crate::task::{Strike, Task};
use crate::turn::Swing;
use crate::{D20, Defense, Event, Intervention, Moment, Power, Purpose, Referee};

impl<'a> Referee<'_, 'a> {
    #[inline(always)]
    pub(super) fn declare(&mut self, strike: Strike, power: &'a Power) {
        let Strike { user, target, .. } = strike;
        let fight = &*self.fight;
        let is_missile = power.properties.contains(Property::Missile);
        if power.action.attack.is_none() && !is_missile {
            if !self.is_warded_off(&strike, power) {
                self.impact(Strike { circumstances: self.fight.circumstances(user, target), ..strike }, power, 0);
            }
            return;
        }
        // What is left of a monster's volley is never spent on a hero who has fallen to it.
        let fallen = fight.is_fallen_hero(target) && !fight.is_hero(user);
        if !fight.around(user).contains(target) || (fallen && strike.follows) || self.is_warded_off(&strike, power) {
            return;
        }
        let fight = &*self.fight;
        if is_missile {
            self.push(Task::Impact(Strike { circumstances: fight.circumstances(user, target), ..strike }, 0));
            if !self.fight.is_under(target, ModifierKind::BlocksMissiles) {
                self.trigger(target, Moment::MissileAimed { action: strike.action }, user);
            }
            return;
        }
        let protectors = fight.listeners(MomentKind::AllyAttacked) & fight.state.able & fight.allies(target);
        if protectors.without(target).is_empty() {
            return self.roll_attack(strike, power);
        }
        self.push(Task::RollAttack(strike));
        for protector in protectors.without(target).iter() {
            self.trigger(protector, Moment::AllyAttacked { attacker: user }, target);
        }
    }

    pub(super) fn roll_attack(&mut self, mut strike: Strike, power: &'a Power) {
        let Strike { user, target, action, .. } = strike;
        let prospect = self.fight.prospect(user, self.fight.striking_space(&strike, power), power, target);
        strike.circumstances = prospect.circumstances;
        self.fight.state.turn.latest = Some(Swing { user, target, circumstances: strike.circumstances, hit: false });
        if power.properties.contains(Property::HitsHeld)
            && self.fight.sources_of(target, Condition::Grappled).contains(user)
        {
            self.announce(user, &power.action.name, Intervention::Hits);
            return self.conclude_attack(strike, power, true);
        }
        let roll = self.d20(user, Purpose::Attack, Test::Attack.into(), prospect.bonus, prospect.edge);
        if self.fight.may_be_under(target, ModifierKind::Decoys | ModifierKind::Doubles)
            && (self.strikes_decoy(user, target, roll)
                || (prospect.defense.is_hit_by(roll) && self.strikes_double(user, target)))
        {
            return self.conclude_attack(strike, power, false);
        }
        let defense = prospect.defense;
        let roll = match defense.is_hit_by(roll) {
            true => roll,
            false => self.mend(user, Purpose::Attack, Test::Attack.into(), roll, defense.armor_class.into()),
        };
        let guards = self.fight.listeners(MomentKind::AllyAboutToBeHit) & self.fight.allies(target);
        let may_react = !guards.is_empty() || self.fight.listeners(MomentKind::AboutToBeHit).contains(target);
        if !may_react || !defense.is_hit_by(roll) {
            return self.settle_attack(strike, power, roll, defense);
        }
        let margin = (roll.face < defense.critical_from).then(|| (roll.total() - i16::from(defense.armor_class)) as u8);
        let melee = strike.circumstances.contains(Circumstance::Melee);
        self.push(Task::Land(strike, roll));
        let mut offered = false;
        for guard in guards.iter() {
            offered |= self.trigger(guard, Moment::AllyAboutToBeHit { attacker: user, action, margin }, target);
        }
        if self.trigger(target, Moment::AboutToBeHit { action, melee, margin }, user) || offered {
            self.emit(|fight| Event::Threatened {
                attacker: fight.name(user),
                target: fight.name(target),
                action: power.action.name.clone(),
                total: roll.total(),
            });
        }
    }

    pub(super) fn land(&mut self, strike: Strike, power: &'a Power, roll: D20) {
        if let Some(defense) = self.fight.defense_against(&strike) {
            self.settle_attack(strike, power, roll, defense);
        }
    }

    #[inline(always)]
    fn settle_attack(&mut self, mut strike: Strike, power: &'a Power, roll: D20, defense: Defense) {
        let Strike { user, target, circumstances, .. } = strike;
        let hit = defense.is_hit_by(roll) || self.spend(user, ModifierKind::SureHit, Intervention::Hits, |_| true);
        strike.critical = hit && (roll.face >= defense.critical_from || defense.defenceless);
        self.emit(|fight| Event::Attack {
            attacker: fight.name(user),
            target: fight.name(target),
            action: power.action.name.clone(),
            by_monster: !fight.is_hero(user),
            roll: fight.describe(roll, user, Trial::attack(circumstances, target)),
            armor_class: defense.armor_class,
            cover: defense.cover,
            hit,
            critical: strike.critical,
            readied: strike.readied,
            opportunity: strike.opportunity,
            target_hp: fight.hit_points(target),
        });
        if !hit && power.action.has_mastery(Mastery::Graze) {
            self.graze(&strike, power);
        }
        self.conclude_attack(strike, power, hit);
    }

    /// What follows from an attack, hit or miss.
    fn conclude_attack(&mut self, mut strike: Strike, power: &'a Power, hit: bool) {
        let Strike { user, target, .. } = strike;
        if strike.critical {
            strike.circumstances |= Circumstance::Critical;
        }
        let (circumstances, turn) = (strike.circumstances, &mut self.fight.state.turn);
        turn.latest = Some(Swing { user, target, circumstances, hit });
        if turn.who == user {
            turn.attacked.insert(target);
        }
        self.fight.actor_mut(user).flags |= Flag::Stirred;
        let allies = self.fight.allies(user).without(user);
        let distracted_by = &mut self.fight.actor_mut(target).distracted_by;
        *distracted_by = *distracted_by - allies;
        self.use_up_masteries(user, target);
        self.end_on(target, Ending::Attacked);
        self.end_on(user, Ending::Attacks);
        self.reveal(user);
        let conjured = power.properties.contains(Property::Conjured);
        if conjured {
            let (origin, square) =
                (Origin::Sustained(power.granted_by.unwrap_or(power.id)), self.fight.actor(target).square);
            let all = self.fight.state.lasting.iter_mut();
            all.filter(|lasting| (lasting.source, lasting.origin) == (user, origin)).for_each(|it| it.anchor = square);
        }
        if !hit {
            self.fight.state.loud |= self.fight.rings_on_miss(power, target);
            if power.properties.contains(Property::Splashes) {
                self.splash(strike, power);
            }
            if circumstances.contains(Circumstance::Melee) && !conjured {
                self.trigger(target, Moment::Missed { action: power.id }, user);
            }
            return;
        }
        if circumstances.contains(Circumstance::Melee) && !conjured {
            self.trigger(target, Moment::Struck, user);
        }
        if !self.fight.listeners(MomentKind::Hits).contains(user) && !self.may_wait_for_dice() {
            return self.impact(strike, power, 0);
        }
        self.push(Task::Impact(strike, 0));
        self.trigger(user, Moment::Hits { critical: strike.critical }, target);
    }

    /// Changes the hit that a reaction has interrupted, or its roll.
    pub(super) fn amend_hit(&mut self, amend: impl FnOnce(&mut Strike, &mut D20)) {
        let interrupted = self.fight.state.stack.iter_mut().rev().find_map(|task| match task {
            Task::Land(strike, roll) => Some((strike, roll)),
            _ => None,
        });
        if let Some((strike, roll)) = interrupted {
            amend(strike, roll);
        }
    }
}
