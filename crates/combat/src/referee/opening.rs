//! Coming into a fight: stealth, surprise and initiative.

use std::cmp::Reverse;

use enumset::EnumSet;
use rules::{Ability, Life, Skill, Test};
use smallvec::SmallVec;

use crate::state::{Flag, Task};
use crate::{
    Actor, CreatureId, CreatureSet, Entrant, Event, Prompt, Purpose, Readied, Referee, RollRequest, Side, Stance,
};

impl Referee<'_, '_> {
    /// Brings in the arena's next combatants, one for each entrant, and rolls their initiative.
    ///
    /// The first call starts the fight. Later ones bring reinforcements, and must not come while a roll is awaited.
    pub fn join(&mut self, entrants: &[Entrant]) {
        self.admit(entrants, None);
        self.run();
    }

    /// Starts a fight whose order of turns is given instead of rolled.
    pub fn begin_in_order(&mut self, entrants: &[Entrant], order: &[CreatureId]) {
        self.admit(entrants, Some(order));
        self.run();
    }

    pub(super) fn admit(&mut self, entrants: &[Entrant], order: Option<&[CreatureId]>) {
        let veterans = self.fight.everyone();
        let mut sneakers = CreatureSet::EMPTY;
        for entrant in entrants {
            let who = CreatureId(self.fight.state.actors.len() as u8);
            let alerted = entrant.stance == Stance::Alerted;
            self.fight.state.actors.push(Actor {
                vitals: entrant.vitals,
                square: entrant.square,
                conditions: EnumSet::empty(),
                armor_class: 0,
                speed: 0,
                initiative: 0,
                damage_taken: 0,
                flags: if alerted { Flag::Alert.into() } else { EnumSet::empty() },
                stealth: 0,
                hidden_from: CreatureSet::EMPTY,
                distracted_by: CreatureSet::EMPTY,
                inured_to: CreatureSet::EMPTY,
                readied: alerted.then_some(Readied::Attack),
                legendary_spent: 0,
                slot_levels_cast: 0,
                quarry: None,
                last_seen: None,
            });
            self.fight.state.readying.set(who, alerted);
            self.fight.state.departed.set(who, entrant.stance == Stance::Absent);
            self.refresh(who);
            sneakers.set(who, entrant.stance == Stance::Sneaking && entrant.vitals.life == Life::Up);
        }
        let newcomers = self.fight.everyone() - veterans;
        self.fight.state.lowest = self.total_hit_points();
        self.fight.state.last_headway = self.fight.state.round;

        if veterans.is_empty() {
            self.push(Task::NextTurn);
        }
        self.push(Task::TakePlaces(newcomers));
        let base = self.fight.state.stack.len();
        sneakers.iter().for_each(|who| self.push(Task::Sneak(who)));
        if !sneakers.is_empty() {
            self.push(Task::SpringSurprise(sneakers));
        }
        if let Some(order) = order {
            order.iter().rev().zip(1..).for_each(|(&who, count)| self.fight.actor_mut(who).initiative = count);
        } else {
            let mut unrolled = newcomers & self.fight.state.present;
            while let Some(first) = unrolled.first() {
                let group = unrolled.filter(|other| self.acts_with(first, other));
                self.push(Task::RollInitiative(group));
                unrolled = unrolled - group;
            }
        }
        self.fight.state.stack[base..].reverse();
    }

    /// Identical monsters share one initiative roll.
    fn acts_with(&self, a: CreatureId, b: CreatureId) -> bool {
        let (sheet, other) = (self.fight.sheet(a), self.fight.sheet(b));
        a == b || (!sheet.is_hero() && self.fight.allies(a).contains(b) && sheet.creature.name == other.creature.name)
    }

    pub(super) fn sneak(&mut self, who: CreatureId) {
        self.fight.actor_mut(who).stealth = self.ability_check(who, Some(Skill::Stealth), None);
    }

    /// Whoever notices no foe at all is surprised.
    pub(super) fn spring_surprise(&mut self, sneakers: CreatureSet) {
        for who in self.fight.state.present.iter() {
            let (foes, passive_perception) = (self.fight.foes(who), self.fight.passive_perception(who));
            let unnoticed =
                |foe: CreatureId| sneakers.contains(foe) && self.fight.actor(foe).stealth > passive_perception;
            if !foes.is_empty() && foes.iter().all(unnoticed) && !self.fight.is(who, Flag::Alert) {
                self.fight.actor_mut(who).flags |= Flag::Surprised | Flag::BeganSurprised;
                self.emit(|fight| Event::Surprised { creature: fight.name(who), passive_perception });
            }
        }
    }

    pub(super) fn roll_initiative(&mut self, group: CreatureSet) {
        let Some(who) = group.first() else { return };
        let bonus = self.fight.sheet(who).creature.modifier(Ability::Dexterity);
        let (rolled, roll) = self.test(who, Purpose::Initiative, Test::Check.into(), bonus, EnumSet::empty());
        group.iter().for_each(|member| self.fight.actor_mut(member).initiative = rolled.total());
        if let Some(roll) = roll {
            self.emit(|fight| Event::Initiative { creatures: fight.names(group.iter()), roll });
        }
    }

    /// Slots newcomers into the order. The two sides roll off a tie; within a side, party order stands.
    pub(super) fn take_places(&mut self, newcomers: CreatureSet) {
        let mut monsters_first: SmallVec<[(i16, bool); 8]> = SmallVec::new();
        let party = self.fight.arena.side(Side::Party);
        let opening = self.fight.state.order.is_empty();
        for who in (newcomers & party & self.fight.state.present).iter().filter(|_| opening) {
            let count = self.fight.actor(who).initiative;
            let tied = self.fight.foes(who).iter().any(|foe| self.fight.actor(foe).initiative == count);
            if tied && monsters_first.iter().all(|&(settled, _)| settled != count) {
                let shows = self.die(RollRequest { who, purpose: Purpose::RollOff, count: 1, sides: 2 });
                monsters_first.push((count, shows == 2));
            }
        }
        let state = &mut self.fight.state;
        state.order.extend(newcomers.iter());
        state.order.sort_by_key(|&who| {
            let count = state.actors[who.index()].initiative;
            (Reverse(count), party.contains(who) && monsters_first.contains(&(count, true)))
        });

        for holder in (newcomers & self.fight.state.readying).iter() {
            let base = self.fight.state.stack.len();
            self.fight
                .foes(holder)
                .iter()
                .for_each(|foe| self.push(Task::Offer { who: holder, prompt: Prompt::Readied(foe) }));
            self.fight.state.stack[base..].reverse();
        }
    }
}
