//! Coming into a fight: stealth, surprise and initiative.

use enumset::EnumSet;
use rules::{Gift, Hiding, Life, Modifier, ModifierKind, Skill, Surprise, Test};
use smallvec::SmallVec;

use crate::actor::Flag;
use crate::edge::Trial;
use crate::moment::MomentKind;
use crate::task::Task;
use crate::{
    Actor, CreatureId, CreatureSet, Entrant, Event, MAX_CREATURES, Moment, Prompt, Purpose, Readied, Referee,
    RollRequest, Side, Stance,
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

    pub(crate) fn admit(&mut self, entrants: &[Entrant], order: Option<&[CreatureId]>) {
        let veterans = self.fight.everyone();
        let (mut sneakers, mut lurkers) = (CreatureSet::EMPTY, CreatureSet::EMPTY);
        for entrant in entrants {
            let alerted = entrant.stance == Stance::Alerted;
            let readied = alerted.then_some(Readied::Attack);
            let who = self.fight.state.actors.join(Actor { readied, ..Actor::new(entrant.vitals, entrant.square) });
            self.fight.state.readying.set(who, alerted);
            self.fight.state.departed.set(who, entrant.stance == Stance::Absent);
            self.fight.embody(who);
            self.refresh(who);
            if alerted {
                self.fight.actor_mut(who).flags |= Flag::Alert;
            }
            sneakers.set(who, entrant.stance == Stance::Sneaking && entrant.vitals.life == Life::Up);
            if let Some(disguise) = self.fight.influence(who, ModifierKind::Ambush).filter(|_| veterans.is_empty())
                && let Modifier::Ambush(stealth) = *disguise.modifier
            {
                self.fight.actor_mut(who).stealth = stealth.into();
                lurkers.insert(who);
            }
        }
        self.refresh_auras();
        let newcomers = self.fight.everyone() - veterans;
        self.fight.state.lowest = self.total_hit_points();
        self.fight.state.last_headway = self.fight.state.round;

        if veterans.is_empty() {
            self.push(Task::NextTurn);
        }
        for who in newcomers.iter() {
            if self.fight.may_be_under(who, ModifierKind::SecondBreath | ModifierKind::ToppedUp)
                && !self.fight.foes(who).is_empty()
            {
                let creature = &self.fight.sheet(who).creature;
                self.fight.actor_mut(who).vitals.begin_fight(creature);
            }
        }
        for who in (newcomers & self.fight.listeners(MomentKind::FightStarts)).iter() {
            if !self.fight.foes(who).is_empty() {
                self.push(Task::Happen(who, Moment::FightStarts));
            }
        }
        self.push(Task::TakePlaces(newcomers));
        let base = self.fight.state.stack.len();
        (sneakers - lurkers).iter().for_each(|who| self.push(Task::Sneak(who)));
        if !(sneakers | lurkers).is_empty() {
            self.push(Task::SpringSurprise(sneakers | lurkers));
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
        a == b
            || (!sheet.is_hero()
                && self.fight.allies(a).contains(b)
                && (std::ptr::eq(sheet, other) || sheet.creature.name == other.creature.name))
    }

    pub(super) fn sneak(&mut self, who: CreatureId) {
        self.fight.actor_mut(who).stealth = self.ability_check(who, Some(Skill::Stealth), None);
    }

    /// Whoever notices no foe at all is surprised. Where hiding has a DC, whoever meets it unnoticed has hidden.
    pub(super) fn spring_surprise(&mut self, sneakers: CreatureSet) {
        let keeps_turn = self.fight.rules().surprise != Surprise::LosesTurn;
        for who in self.fight.state.present.iter() {
            let (foes, passive_perception) = (self.fight.foes(who), self.fight.passive_perception(who));
            let unnoticed =
                |foe: CreatureId| sneakers.contains(foe) && self.fight.actor(foe).stealth > passive_perception;
            let is_wary = self.fight.is(who, Flag::Alert) || self.fight.has_gift(who, Gift::Watchful);
            if !foes.is_empty() && foes.iter().all(unnoticed) && !is_wary {
                self.fight.actor_mut(who).flags |=
                    if keeps_turn { Flag::BeganSurprised.into() } else { Flag::BeganSurprised | Flag::Surprised };
                self.emit(|fight| Event::Surprised { creature: fight.name(who), passive_perception, keeps_turn });
            }
        }
        let Hiding::Check(dc) = self.fight.rules().hiding else { return };
        for who in sneakers.iter() {
            let (fight, stealth) = (&*self.fight, self.fight.actor(who).stealth);
            let is_fooled = |foe: CreatureId| stealth > fight.passive_perception(foe) && !fight.is(foe, Flag::Alert);
            if stealth >= dc.into() && fight.foes(who).iter().all(is_fooled) {
                self.fight.actor_mut(who).flags |= Flag::BeganHidden;
            }
        }
    }

    pub(super) fn roll_initiative(&mut self, group: CreatureSet) {
        // A group has advantage for hiding only if all of it has hidden.
        let exposed = group.iter().find(|&who| !self.fight.is(who, Flag::BeganHidden));
        let Some(who) = exposed.or(group.first()) else { return };
        let bonus = self.fight.sheet(who).creature.initiative_bonus();
        let trial = Trial::new(Test::Check | Test::Initiative, EnumSet::empty());
        let (rolled, roll) = self.test(who, Purpose::Initiative, trial, bonus, None);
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
        let mut ranks = [0; MAX_CREATURES];
        for who in self.fight.everyone().iter() {
            let count = self.fight.actor(who).initiative;
            let gives_way = party.contains(who) && monsters_first.contains(&(count, true));
            ranks[who.index() % MAX_CREATURES] = i16::from(gives_way) - 2 * count;
        }
        let order = &mut self.fight.state.order;
        order.extend(newcomers.iter());
        order.sort_by_key(|who| ranks[who.index() % MAX_CREATURES]);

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
