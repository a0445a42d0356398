//! Carrying out a choice, and the actions that are open to everyone.

use rules::{Condition, Ending, Hiding, Life, Maneuver, ModifierKind, Skill, Test};

use crate::actor::Flag;
use crate::edge::tests_of;
use crate::lasting::{Lasting, Origin};
use crate::task::{Task, Walk};
use crate::{
    Actor, Attempt, Choice, CreatureId, CreatureSet, Displacement, Event, Fight, Intervention, Prompt, Readied, Referee,
};

const FIRST_AID_DC: u8 = 10;

impl Referee<'_, '_> {
    #[inline(always)]
    pub(super) fn act(&mut self, who: CreatureId, choice: &Choice, prompt: Option<Prompt>) {
        match *choice {
            Choice::Move(path) => {
                self.walk(Walk::new(path, self.fight.actor(who).square, self.fight.is(who, Flag::Prone)));
            }
            Choice::Use { action, ref aim } => self.use_power(who, self.fight.power(who, action), aim, prompt),
            Choice::EndTurn => self.end_turn(),
            _ => self.act_otherwise(who, choice, prompt.is_some()),
        }
    }

    /// The rarer choices are kept apart, so that they cost the common ones nothing.
    #[inline(never)]
    fn act_otherwise(&mut self, who: CreatureId, choice: &Choice, is_reaction: bool) {
        match *choice {
            Choice::Maneuver { maneuver, bonus_action } => self.maneuver(who, maneuver, bonus_action),
            Choice::Help(foe) => {
                self.spend_action();
                self.fight.actor_mut(who).flags |= Flag::Helping;
                self.fight.actor_mut(foe).distracted_by.insert(who);
                self.emit(|fight| Event::Helped { creature: fight.name(who), against: fight.name(foe) });
            }
            Choice::Search => {
                self.spend_action();
                self.look_for_hiders(who);
            }
            Choice::Ready(readied) => self.ready(who, readied),
            Choice::Grapple(target) => {
                if self.wrestle(who, target, Some(Condition::Grappled), is_reaction) {
                    self.inflict(who, target, Origin::Grapple);
                }
            }
            Choice::Shove { target, prone } => {
                match self.wrestle(who, target, prone.then_some(Condition::Prone), is_reaction) {
                    true if prone => self.knock_prone(target),
                    true => self.shift(target, self.fight.space(who), 5, Displacement::Pushed),
                    false => {}
                }
            }
            Choice::Escape => self.escape(who),
            Choice::Drag(friend) => self.inflict(who, friend, Origin::Grapple),
            Choice::Release => self.release(who),
            Choice::StandUp => {
                let feet = self.fight.actor(who).speed / 2;
                self.fight.state.turn.moved += feet;
                self.stand_up(who, feet);
            }
            Choice::DropProne => self.knock_prone(who),
            Choice::FirstAid(patient) => {
                self.spend_action();
                if self.passes(who, Some(Skill::Medicine), FIRST_AID_DC) {
                    self.tend(patient);
                }
            }
            Choice::Wake(other) => self.shake(who, other),
            Choice::StopConcentrating => self.break_concentration(who),
            Choice::Mercy(_) => self.fight.actor_mut(who).flags ^= Flag::Merciful,
            Choice::Leave => {
                for leaver in (self.fight.held_by(who) & self.fight.allies(who)).iter().chain([who]) {
                    self.depart(leaver);
                }
            }
            Choice::Move(_) | Choice::Use { .. } | Choice::EndTurn | Choice::Decline => {}
        }
    }

    fn maneuver(&mut self, who: CreatureId, maneuver: Maneuver, bonus_action: bool) {
        if bonus_action {
            self.spend_bonus_action();
        } else {
            self.spend_action();
        }
        self.emit(|fight| Event::Maneuvered { creature: fight.name(who), maneuver, bonus_action });
        self.carry_out(who, maneuver);
    }

    /// What a maneuver does, once it is paid for.
    pub(super) fn carry_out(&mut self, who: CreatureId, maneuver: Maneuver) {
        match maneuver {
            Maneuver::Dash => self.fight.state.turn.dashes = self.fight.state.turn.dashes.saturating_add(1).min(8),
            Maneuver::Disengage => self.fight.state.turn.disengaged = true,
            Maneuver::Dodge => {
                self.fight.actor_mut(who).flags |= Flag::Dodging;
                self.refresh(who);
            }
            Maneuver::Hide => self.hide(who),
        }
    }

    fn hide(&mut self, who: CreatureId) {
        let dc = if let Hiding::Check(dc) = self.fight.rules().hiding { Some(dc) } else { None };
        let stealth = self.ability_check(who, Some(Skill::Stealth), dc.map(u16::from));
        let fight = &*self.fight;
        let (foes, viewers) = (fight.foes(who), fight.clear_viewers(who));
        let fooled = (foes - viewers).filter(|foe| stealth > fight.passive_perception(foe));
        let fooled = match dc {
            None => fooled,
            // One who is found by any foe is hidden from none.
            Some(dc) if stealth >= dc.into() && ((foes & fight.state.able) - fooled).is_empty() => foes,
            Some(_) => CreatureSet::EMPTY,
        };
        self.fight.actor_mut(who).stealth = stealth;
        self.hide_from(who, fooled);
        self.emit(|fight| Event::Hid { creature: fight.name(who), from: fight.names(fooled.iter()) });
    }

    /// First aid stops the dying, and wakes whoever was knocked out with a hit point left.
    fn tend(&mut self, patient: CreatureId) {
        if !self.fight.is_knocked_out(patient) {
            return self.stabilize(patient);
        }
        self.fight.actor_mut(patient).vitals.life = Life::Up;
        self.announce(patient, "first aid", Intervention::Woken);
        self.refresh(patient);
    }

    fn hide_from(&mut self, who: CreatureId, fooled: CreatureSet) {
        self.fight.actor_mut(who).hidden_from = fooled;
        self.fight.state.hiding.set(who, !fooled.is_empty());
    }

    pub(super) fn reveal(&mut self, who: CreatureId) {
        if self.fight.state.hiding.contains(who) {
            // They know where to look, even if it hides again at once.
            let Actor { square, hidden_from, .. } = *self.fight.actor(who);
            hidden_from.iter().for_each(|fooled| self.fight.actor_mut(fooled).last_seen = Some(square));
            self.hide_from(who, CreatureSet::EMPTY);
            self.emit(|fight| Event::Revealed { creature: fight.name(who) });
        }
    }

    /// Takes creatures out of a copy of a fight, for someone who is not to know of them.
    pub fn leave_out(&mut self, creatures: CreatureSet) {
        creatures.iter().for_each(|who| self.depart(who));
        (self.fight.state.lowest, self.fight.state.turn.plan) = (self.total_hit_points(), None);
        self.fight.state.last_headway = self.fight.state.round;
    }

    pub(super) fn depart(&mut self, who: CreatureId) {
        self.fight.state.departed.insert(who);
        self.emit(|fight| Event::Left { creature: fight.name(who) });
        self.refresh(who);
    }

    /// Wakes, douses or frees a creature. One Strength check is set against whatever has an escape DC.
    fn shake(&mut self, who: CreatureId, other: CreatureId) {
        self.spend_action();
        let is_loose = |fight: &Fight<'_>, it: &Lasting| fight.status(it).ends_on.contains(Ending::Shaken);
        let clings = |fight: &Fight<'_>, it: &Lasting| fight.does(it, ModifierKind::Clinging);
        // An action pulls off only one of the creatures that cling.
        let first = self.fight.borne_by(other).find(|it| is_loose(self.fight, it) && clings(self.fight, it));
        let first = first.map(|lasting| lasting.source);
        let yields = |fight: &Fight<'_>, it: &Lasting| {
            it.bearer == other && is_loose(fight, it) && (!clings(fight, it) || Some(it.source) == first)
        };
        let bonds = self.fight.borne_by(other).filter(|lasting| yields(self.fight, lasting));
        let dc = bonds.filter_map(|lasting| self.fight.status(lasting).escape_dc).min();
        let total = dc.map_or(0, |dc| self.check_as(who, None, tests_of(None), Some(dc.into())));
        self.end_where(|fight, lasting| {
            yields(fight, lasting) && fight.status(lasting).escape_dc.is_none_or(|dc| total >= dc.into())
        });
    }

    pub(super) fn look_for_hiders(&mut self, who: CreatureId) {
        let perception = self.ability_check(who, Some(Skill::Perception), None);
        // A tie loses a contest, but meets a DC.
        let perception = perception + i16::from(self.fight.rules().hiding != Hiding::Contest);
        for hider in (self.fight.foes(who) & self.fight.state.hiding).iter() {
            if perception > self.fight.actor(hider).stealth {
                self.reveal(hider);
            }
        }
    }

    fn ready(&mut self, who: CreatureId, readied: Readied) {
        let power = match readied {
            Readied::Attack => None,
            Readied::Action(action) => Some(self.fight.power(who, action)),
        };
        self.spend_action();
        self.emit(|fight| Event::Readied {
            creature: fight.name(who),
            action: power.map(|power| power.action.name.clone()),
        });
        self.drop_readied(who);
        if let Some(power) = power {
            if power.action.spell.is_some() {
                self.break_concentration(who);
            }
            self.draw_on(who, power);
        }
        self.fight.actor_mut(who).readied = Some(readied);
        self.fight.state.readying.insert(who);
    }

    pub(super) fn drop_readied(&mut self, who: CreatureId) {
        self.fight.actor_mut(who).readied = None;
        self.fight.state.readying.set(who, false);
    }

    /// A grapple or a shove that would bring this condition, in place of one attack. A tie changes nothing.
    fn wrestle(&mut self, who: CreatureId, target: CreatureId, threat: Option<Condition>, opportunity: bool) -> bool {
        let attempt = if threat == Some(Condition::Grappled) { Attempt::Grapple } else { Attempt::Shove };
        if opportunity {
            self.spend_reaction(who, true);
        } else {
            self.spend_attack(None);
        }
        self.fight.actor_mut(who).flags |= Flag::Stirred;
        self.end_on(who, Ending::Attacks);
        self.reveal(who);
        let won = if let Some(dc) = self.fight.wrestling_dc(who) {
            self.emit(|it| Event::Wrestled { creature: it.name(who), target: it.name(target), attempt, opportunity });
            !self.saving_throw(target, self.fight.wriggling_save(target, dc, threat))
        } else {
            !self.fight.state.able.contains(target)
                || self.ability_check(who, Some(Skill::Athletics), None)
                    > self.ability_check(target, self.fight.wriggling_skill(target), None)
        };
        self.emit(|fight| Event::Contest { creature: fight.name(who), target: fight.name(target), attempt, won });
        won
    }

    fn escape(&mut self, who: CreatureId) {
        let Some(bond) = self.fight.bond(who) else { return };
        self.spend_action();
        let skill = self.fight.wriggling_skill(who).filter(|_| self.fight.is_hold(&bond));
        let dc = self.fight.escape_dc(&bond);
        let total = self.check_as(who, skill, tests_of(skill) | Test::Escape, dc.map(u16::from));
        let won = match dc {
            Some(dc) => total >= dc.into(),
            None => total > self.ability_check(bond.source, Some(Skill::Athletics), None),
        };
        let attempt = Attempt::Escape;
        self.emit(|fight| Event::Contest { creature: fight.name(who), target: fight.name(bond.source), attempt, won });
        if won {
            self.end_status(bond.serial);
        }
    }

    pub(super) fn offer(&mut self, who: CreatureId, prompt: Prompt) {
        self.push(Task::Offer { who, prompt });
    }
}
