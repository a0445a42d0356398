//! An attack roll, in three steps with room for reactions between them.

use rules::{Circumstance, Ending, Modifier, Property, Test};

use crate::state::{Origin, Strike, Task};
use crate::{D20, Defense, Event, Moment, Purpose, Rectangle, Referee};

impl Referee<'_, '_> {
    pub(super) fn declare(&mut self, strike: Strike) {
        let Strike { user, target, .. } = strike;
        let fight = &*self.fight;
        // What is left of a monster's volley is never spent on a hero who has fallen to it.
        let fallen = fight.is_fallen_hero(target) && !fight.is_hero(user);
        if !fight.state.present.contains(target) || (fallen && strike.follows) {
            return;
        }
        if fight.power(user, strike.action).properties.contains(Property::Missile) {
            self.push(Task::Impact(Strike { circumstances: fight.circumstances(user, target), ..strike }, 0));
            if !self.fight.is_under(target, &Modifier::BlocksMissiles) {
                self.trigger_own(target, Moment::MissileAimed { action: strike.action }, user);
            }
            return;
        }
        let protectors = (fight.allies(target) & fight.arena.watchful & fight.state.able).without(target);
        self.push(Task::RollAttack(strike));
        for protector in protectors.iter() {
            self.trigger(protector, Moment::AllyAttacked { attacker: user }, target);
        }
    }

    /// Where an attack comes from. Something conjured strikes from its target's side.
    fn striking_space(&self, strike: &Strike) -> Rectangle {
        let conjured = self.fight.power(strike.user, strike.action).properties.contains(Property::Conjured);
        self.fight.space(if conjured { strike.target } else { strike.user })
    }

    pub(super) fn roll_attack(&mut self, mut strike: Strike) {
        let Strike { user, target, action, .. } = strike;
        let prospect = self.fight.prospect(user, self.striking_space(&strike), self.fight.power(user, action), target);
        strike.circumstances = prospect.circumstances;
        let roll = self.d20(user, Purpose::Attack, Test::Attack.into(), prospect.bonus, prospect.edge);
        let defense = prospect.defense;
        if !self.fight.arena.reactive.contains(target) || !defense.is_hit_by(roll) {
            return self.settle_attack(strike, roll, defense);
        }
        let margin = (roll.face < defense.critical_from).then(|| (roll.total() - i16::from(defense.armor_class)) as u8);
        let melee = strike.circumstances.contains(Circumstance::Melee);
        self.push(Task::Land(strike, roll));
        if self.trigger(target, Moment::AboutToBeHit { action, melee, margin }, user) {
            self.emit(|fight| Event::Threatened {
                attacker: fight.name(user),
                target: fight.name(target),
                action: fight.action(user, action).name.clone(),
                total: roll.total(),
            });
        }
    }

    pub(super) fn land(&mut self, strike: Strike, roll: D20) {
        let power = self.fight.power(strike.user, strike.action);
        let defense = self.fight.defense(strike.user, self.striking_space(&strike), power, strike.target);
        self.settle_attack(strike, roll, defense);
    }

    fn settle_attack(&mut self, mut strike: Strike, roll: D20, defense: Defense) {
        let Strike { user, target, circumstances, .. } = strike;
        let power = self.fight.power(user, strike.action);
        let hit = defense.is_hit_by(roll);
        strike.critical = hit && (roll.face >= defense.critical_from || defense.defenceless);
        self.emit(|fight| Event::Attack {
            attacker: fight.name(user),
            target: fight.name(target),
            action: power.action.name.clone(),
            by_monster: !fight.is_hero(user),
            roll: fight.describe(roll, user, Test::Attack.into(), Some(target), circumstances),
            armor_class: defense.armor_class,
            cover: defense.cover,
            hit,
            critical: strike.critical,
            readied: strike.readied,
            opportunity: strike.opportunity,
            target_hp: fight.hit_points(target),
        });

        let allies = self.fight.allies(user).without(user);
        let distracted_by = &mut self.fight.actor_mut(target).distracted_by;
        *distracted_by = *distracted_by - allies;
        self.end_on(target, Ending::Attacked);
        self.end_on(user, Ending::Attacks);
        self.reveal(user);
        let conjured = power.properties.contains(Property::Conjured);
        if conjured {
            let (origin, square) =
                (Origin::Sustained(power.granted_by.unwrap_or(power.id)), self.fight.actor(target).square);
            let sustained = self
                .fight
                .state
                .lasting
                .iter_mut()
                .filter(|lasting| (lasting.source, lasting.origin) == (user, origin));
            sustained.for_each(|lasting| lasting.anchor = square);
        }
        if !hit {
            self.fight.state.loud |= self.fight.rings_on_miss(power, target);
            return;
        }
        let in_melee = circumstances.contains(Circumstance::Melee) && !conjured;
        if in_melee {
            self.trigger_own(target, Moment::Struck, user);
        }
        self.push(Task::Impact(strike, 0));
        if in_melee && circumstances.contains(Circumstance::Weapon) {
            self.trigger_own(user, Moment::Hits { critical: strike.critical }, target);
        }
    }

    /// Changes the hit that a reaction has interrupted.
    pub(super) fn amend_hit(&mut self, amend: impl FnOnce(&mut Strike)) {
        let interrupted = self.fight.state.stack.iter_mut().rev().find_map(|task| match task {
            Task::Land(strike, _) | Task::Impact(strike, 0) => Some(strike),
            _ => None,
        });
        if let Some(strike) = interrupted {
            amend(strike);
        }
    }
}
