//! Laying zones, and what they do to those who meet them.

use enumset::EnumSet;
use rules::{Circumstance, Contact, Ending, Nature, Property, Target};
use smallvec::SmallVec;

use crate::lasting::Origin;
use crate::task::{Strike, Task};
use crate::zone::Patch;
use crate::{Aim, CreatureId, CreatureSet, Event, Power, Rectangle, Referee};

impl Referee<'_, '_> {
    /// Puts down a power's zone, or moves the zone of the power that granted it.
    pub(super) fn lay_zone(&mut self, who: CreatureId, power: &Power, aim: Aim) {
        let fight = &*self.fight;
        let keeper = fight.power(who, power.granted_by.filter(|_| power.action.zone.is_none()).unwrap_or(power.id));
        let status = fight.borne_by(who).find(|lasting| lasting.origin == Origin::Sustained(keeper.id));
        let (Some(status), Some(zone), Target::Area(area)) = (status, keeper.action.zone, power.action.target) else {
            return;
        };
        let template = fight.template(fight.launch_point(who, fight.space(who), power), area, aim);
        let mut area = template.footprint(fight.field(), keeper.properties.contains(Property::Spreads));
        if zone.is.contains(Nature::Solid) {
            fight.state.present.iter().for_each(|other| area.set(fight.field(), fight.space(other), false));
        }
        let (serial, centre) = (status.serial, template.origin.centre());
        let before = fight.zone_of(who, keeper.id).filter(|_| zone.once_a_turn);
        let entered = before.map_or(CreatureSet::EMPTY, |patch| patch.entered);
        let patch = Patch { serial, source: who, action: keeper.id, is: zone.is, centre, area, entered };
        self.fight.state.zones.retain(|old| old.serial != serial);
        self.fight.state.zones.push(patch);
        self.fight.overlay_zones();
        self.emit(|fight| Event::ZoneLaid { creature: fight.name(who), zone: keeper.action.name.clone(), centre });
        self.drive_off_darkness();
        self.free_those_outside_zones();
    }

    /// Whether a zone that has just been laid or moved may strike a creature. If so, that is its one touch this turn.
    pub(super) fn is_first_touch(&mut self, who: CreatureId, power: &Power, target: CreatureId) -> bool {
        let keeper = self.fight.power(who, power.granted_by.unwrap_or(power.id));
        let mut zones =
            self.fight.state.zones.iter_mut().filter(|_| keeper.action.zone.is_some_and(|it| it.once_a_turn));
        let Some(patch) = zones.find(|patch| (patch.source, patch.action) == (who, keeper.id)) else { return true };
        let is_first = !patch.entered.contains(target);
        patch.entered.insert(target);
        is_first
    }

    fn drive_off_darkness(&mut self) {
        let zones = &self.fight.state.zones;
        let those = |nature: Nature| zones.iter().filter(move |patch| patch.is.contains(nature));
        let lit = those(Nature::Dark).filter(|dark| those(Nature::Bright).any(|bright| bright.area.meets(&dark.area)));
        for serial in lit.map(|dark| dark.serial).collect::<SmallVec<[u16; 4]>>() {
            self.end_status(serial);
        }
    }

    /// Takes up the zone that a status kept, if it kept one.
    pub(super) fn lift_zone(&mut self, serial: u16) {
        if let Some(place) = self.fight.state.zones.iter().position(|patch| patch.serial == serial) {
            self.fight.state.zones.remove(place);
            self.fight.overlay_zones();
            self.free_those_outside_zones();
        }
    }

    pub(super) fn free_those_outside_zones(&mut self) {
        self.end_where(|fight, lasting| {
            let zone = || {
                let action = lasting.origin.action()?;
                fight.zone_of(lasting.source, fight.power(lasting.source, action).granted_by.unwrap_or(action))
            };
            fight.status(lasting).ends_on.contains(Ending::LeavesZone)
                && zone().is_none_or(|patch| !patch.area.overlaps(fight.field(), fight.space(lasting.bearer)))
        });
    }

    /// Has the zones that a creature is in touch it, if they do so on such contact. `from` is where it has come from.
    #[inline]
    pub(super) fn meet_zones(&mut self, who: CreatureId, contact: EnumSet<Contact>, from: Option<Rectangle>) {
        if !self.fight.state.zones.is_empty() {
            self.meet_each_zone(who, contact, from);
        }
    }

    #[inline(never)]
    fn meet_each_zone(&mut self, who: CreatureId, contact: EnumSet<Contact>, from: Option<Rectangle>) {
        for place in 0..self.fight.state.zones.len() {
            let fight = &*self.fight;
            let patch = &fight.state.zones[place];
            let power = fight.power(patch.source, patch.action);
            let (Some(zone), Target::Area(area)) = (power.action.zone, power.action.target) else { continue };
            let is_in = |space: Rectangle| patch.area.overlaps(fight.field(), space);
            let mut contact = contact & zone.touches;
            if patch.entered.contains(who) || from.is_some_and(is_in) {
                contact -= Contact::Enters;
            }
            let is_caught = fight.state.present.contains(who)
                && !(zone.once_a_turn && patch.entered.contains(who))
                && is_in(fight.space(who))
                && fight.is_among(patch.source, area.whom, who)
                && fight.can_affect(patch.source, power, who);
            if is_caught && !contact.is_empty() && !power.action.impacts.is_empty() {
                let strike = Strike { origin: Some(fight.space(who)), ..Strike::new(patch.source, patch.action, who) };
                if zone.once_a_turn || contact.contains(Contact::Enters) {
                    self.fight.state.zones[place].entered.insert(who);
                }
                self.push(Task::Touch(strike));
            }
        }
    }

    pub(super) fn touch(&mut self, strike: Strike) {
        let Strike { user, target, action, .. } = strike;
        let power = self.fight.power(user, action);
        let is_over = self.fight.zone_of(user, action).is_none() || !self.fight.state.present.contains(target);
        if is_over || self.is_warded_off(&strike, power) {
            return;
        }
        self.tell_of(&strike, power);
        self.spring(user, action);
        let circumstances = self.fight.circumstances(user, target) | Circumstance::Lingering;
        self.impact(Strike { circumstances, ..strike }, power, 0);
    }

    /// Logs that something which was done earlier touches a creature now.
    pub(super) fn tell_of(&mut self, strike: &Strike, power: &Power) {
        self.emit(|fight| Event::Lingers {
            creature: fight.name(strike.target),
            by: fight.name(strike.user),
            action: power.action.name.clone(),
        });
    }
}
