//! Creatures that are summoned, that split, or that take another form.

use rules::{Property, Size, Vitals};

use crate::actor::{Body, Calling, Flag, Form};
use crate::lasting::{Lasting, Origin};
use crate::task::Task;
use crate::{Actor, CreatureId, CreatureSet, Displacement, Event, Power, Referee};

impl Referee<'_, '_> {
    pub(super) fn summon(&mut self, user: CreatureId, power: &Power, beside: CreatureId, name: &str, count: u8) {
        let fight = &*self.fight;
        let Some((place, sheet)) = fight.own_sheet(user).companion(name, false) else { return };
        let keeper = Origin::Sustained(power.granted_by.unwrap_or(power.id));
        let bond = fight.borne_by(user).find(|lasting| lasting.origin == keeper).map(|lasting| lasting.serial);
        if bond.is_none() && power.action.sustains.is_some() {
            return;
        }
        let calling = Calling { body: Body { companion: Some(place), ..fight.body_of(user) }, bond };
        let actor =
            Actor { calling: Some(calling), ..Actor::new(Vitals::fresh(&sheet.creature), fight.actor(beside).square) };
        let called: CreatureSet = (0..count).map_while(|_| self.call(user, actor, sheet.side_length())).collect();
        if power.properties.contains(Property::OnCorpse) {
            self.fight.actor_mut(beside).flags |= Flag::Raised;
        }
        if power.properties.contains(Property::InStep) {
            let initiative = self.fight.actor(user).initiative;
            called.iter().for_each(|who| self.fight.actor_mut(who).initiative = initiative);
            return self.push(Task::TakePlaces(called));
        }
        self.roll_in(called);
    }

    /// Brings a new creature into the free space nearest to its square, if there is one.
    fn call(&mut self, by: CreatureId, actor: Actor, width: i16) -> Option<CreatureId> {
        let square = self.fight.room_near(None, actor.square, width).filter(|_| self.fight.can_summon())?;
        let who = self.fight.state.actors.summon(Actor { square, ..actor });
        self.fight.embody(who);
        self.refresh(who);
        self.emit(|fight| Event::Summoned { creature: fight.name(who), by: fight.name(by), square });
        Some(who)
    }

    /// Sends away the creatures that a status kept here.
    pub(super) fn dismiss(&mut self, serial: u16) {
        for who in (self.fight.summoned() & self.fight.in_play()).iter() {
            if self.fight.actor(who).calling.is_some_and(|calling| calling.bond == Some(serial)) {
                self.fight.state.departed.insert(who);
                self.emit(|fight| Event::Vanished { creature: fight.name(who) });
                self.refresh(who);
            }
        }
    }

    pub(super) fn duplicate(&mut self, user: CreatureId, original: CreatureId) {
        let fight = &*self.fight;
        let (body, whole) = (fight.body_of(original), &fight.own_sheet(original).creature);
        let Actor { square, vitals: Vitals { slots_spent, uses_spent, .. }, .. } = *fight.actor(original);
        let (hit_points, drained) = ((whole.hit_points / 2).max(1), whole.hit_points - (whole.hit_points / 2).max(1));
        let vitals = Vitals { hit_points, drained, slots_spent, uses_spent, ..Vitals::fresh(whole) };
        let copy = Actor { calling: Some(Calling { body, bond: None }), ..Actor::new(vitals, square) };
        let called = self.call(user, copy, whole.size.squares().into()).into_iter().collect();
        self.roll_in(called);
    }

    fn roll_in(&mut self, called: CreatureSet) {
        self.push(Task::TakePlaces(called));
        self.push(Task::RollInitiative(called));
    }

    pub(super) fn split(&mut self, who: CreatureId, least_hit_points: u16) {
        let fight = &*self.fight;
        let (whole, half) = (fight.actor(who), fight.hit_points(who) / 2);
        let can_split = fight.size(who) >= Size::Medium && fight.hit_points(who) >= least_hit_points.max(2);
        if !can_split || whole.form.is_some() || !fight.can_summon() || !fight.state.present.contains(who) {
            return;
        }
        let calling = Calling { body: fight.body_of(who), bond: whole.calling.and_then(|calling| calling.bond) };
        let drained = fight.sheet(who).creature.hit_points.saturating_sub(half);
        let (vitals, shrunk) = (Vitals { hit_points: half, drained, bolstered: 0, ..whole.vitals }, whole.shrunk + 1);
        let twin =
            Actor { calling: Some(calling), shrunk, initiative: whole.initiative, ..Actor::new(vitals, whole.square) };
        let actor = self.fight.actor_mut(who);
        let before = (std::mem::replace(&mut actor.vitals, vitals), std::mem::replace(&mut actor.shrunk, shrunk));
        self.fight.embody(who);
        match self.call(who, twin, self.fight.space(who).width) {
            Some(twin) => self.push(Task::TakePlaces(CreatureSet::only(twin))),
            None => {
                let actor = self.fight.actor_mut(who);
                (actor.vitals, actor.shrunk) = before;
                self.fight.embody(who);
            }
        }
        self.refresh(who);
    }

    /// Gives the bearer of a status the body that it names. Returns false if there is no room for it.
    pub(super) fn take_form(&mut self, lasting: &Lasting, name: &str) -> bool {
        let Lasting { bearer, source, serial, .. } = *lasting;
        let Some((place, sheet)) = self.fight.own_sheet(source).companion(name, true) else { return false };
        self.revert(bearer);
        let Some(square) = self.fight.room_near(Some(bearer), self.fight.actor(bearer).square, sheet.side_length())
        else {
            return false;
        };
        let body = Body { companion: Some(place), ..self.fight.body_of(source) };
        let giver = lasting.origin.action().and_then(|action| self.fight.sheet_with(source, action).find(action));
        let is_own_life = giver.is_some_and(|power| power.properties.contains(Property::SameLife));
        let hit_points = (!is_own_life).then_some(sheet.creature.hit_points);
        self.fight.actor_mut(bearer).form = Some(Form { body, hit_points, serial });
        self.change_shape(bearer);
        self.displace(bearer, square, Displacement::Pushed);
        true
    }

    pub(super) fn revert(&mut self, who: CreatureId) {
        if let Some(form) = self.fight.actor(who).form {
            self.end_status(form.serial);
        }
    }

    /// Puts a creature back in its own shape, if this status gave it another.
    pub(super) fn leave_form(&mut self, who: CreatureId, serial: u16) {
        if self.fight.actor(who).form.is_none_or(|form| form.serial != serial) {
            return;
        }
        // What the form has done is written in the form's sheet, and so cannot outlast it.
        self.end_where(|_, lasting| lasting.source == who && lasting.origin.action().is_some_and(|id| id.is_of_form()));
        self.fight.actor_mut(who).form = None;
        self.change_shape(who);
        if self.fight.state.present.contains(who) && !self.fight.is_free(who, self.fight.space(who)) {
            self.settle_near(who, self.fight.actor(who).square, Displacement::Pushed);
        }
    }

    fn change_shape(&mut self, who: CreatureId) {
        self.fight.embody(who);
        self.fight.summarize(who);
        self.drop_readied(who);
        if self.fight.state.turn.who == who {
            self.fight.state.turn.begun.clear();
            self.fight.state.turn.plan = None;
        }
        self.emit(|fight| Event::Transformed {
            creature: fight.name(who),
            form: fight.form_of(who).map(str::to_owned),
        });
    }
}
