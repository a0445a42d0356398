//! What can turn an action aside before it touches its target.

use rules::{Ability, Area, Modifier, ModifierKind, Nature, Property, Shape, Size, Target};

use super::rolls::Peril;
use crate::actor::Flag;
use crate::influence::Supply;
use crate::task::{Strike, Task};
use crate::{CreatureId, D20, Displacement, Intervention, Power, Referee};

/// The Wisdom save against a sanctuary whose source casts no spells.
const PLAIN_SANCTUARY_DC: u8 = 13;

impl Referee<'_, '_> {
    #[inline(always)]
    pub(super) fn is_warded_off(&mut self, strike: &Strike, power: &Power) -> bool {
        let fight = &*self.fight;
        let wards = ModifierKind::SpellImmunity
            | ModifierKind::Reflects
            | ModifierKind::Sanctuary
            | ModifierKind::MagicProof
            | ModifierKind::Scapegoat;
        fight.slips(strike.target, power)
            || (!fight.state.zones.is_empty() && self.is_blown_aside(strike, power))
            || (self.fight.may_be_under(strike.target, wards)
                && !self.fight.allies(strike.user).contains(strike.target)
                && (self.shrugs_off_spell(strike, power)
                    || self.is_turned_by_sanctuary(strike, power)
                    || self.finds_scapegoat(strike, power)))
    }

    fn is_blown_aside(&mut self, strike: &Strike, power: &Power) -> bool {
        let (from, to) = (self.fight.space(strike.user), self.fight.space(strike.target));
        let is_shot = power.action.attack.is_some()
            && !power.properties.contains(Property::Spell)
            && power.reach().is_none_or(|reach| from.feet_to(to) > reach);
        let is_stopped = is_shot && self.fight.is_zone_between(from, to, Nature::Windy);
        if is_stopped {
            self.announce(strike.target, "the wind", Intervention::BlocksMissile);
        }
        is_stopped
    }

    fn shrugs_off_spell(&mut self, strike: &Strike, power: &Power) -> bool {
        let Strike { user, target, .. } = *strike;
        let Some(level) = self.fight.spell_level(user, power) else { return false };
        let outranks = |modifier: &Modifier| matches!(*modifier, Modifier::SpellImmunity(most) if level <= most);
        if self.invoke(target, ModifierKind::SpellImmunity, Intervention::Unaffected, outranks)
            || self
                .invoke(target, ModifierKind::MagicProof, Intervention::Unaffected, |_| power.action.attack.is_some())
        {
            return true;
        }
        let is_beam = power.properties.contains(Property::Missile)
            || power.action.attack.is_some_and(|attack| attack.reach.is_none())
            || matches!(power.action.target, Target::Area(Area { shape: Shape::Line | Shape::WideLine, .. }));
        let Some(mirror) = self.fight.influence(target, ModifierKind::Reflects).filter(|_| is_beam) else {
            return false;
        };
        if self.chance_die(target, 6, mirror.name) == 6 {
            self.announce(target, mirror.name, Intervention::Reflects);
            self.push(Task::Impact(Strike { target: user, ..*strike }, 0));
        } else {
            self.announce(target, mirror.name, Intervention::Unaffected);
        }
        true
    }

    fn is_turned_by_sanctuary(&mut self, strike: &Strike, power: &Power) -> bool {
        let singles_out = strike.origin.is_none() && power.action.trigger.is_none();
        let Some(ward) = self.fight.influence(strike.target, ModifierKind::Sanctuary).filter(|_| singles_out) else {
            return false;
        };
        let casting = &self.fight.own_sheet(ward.source).creature.spellcasting;
        let dc = casting.as_ref().map_or(PLAIN_SANCTUARY_DC, |casting| casting.dc);
        let is_turned = !self.saving_throw(strike.user, Peril::new(Ability::Wisdom, dc.into()));
        if is_turned {
            self.announce(strike.target, ward.name, Intervention::Spared);
        }
        is_turned
    }

    /// Whether the target changes places with an ally, who is attacked instead. It picks the one who matters least.
    fn finds_scapegoat(&mut self, strike: &Strike, power: &Power) -> bool {
        let (Strike { user, target, .. }, fight) = (*strike, &*self.fight);
        let can_react = power.action.attack.is_some() && fight.has_reaction(target) && fight.sees(target, user);
        let Some(feature) = fight.influence(target, ModifierKind::Scapegoat).filter(|_| can_react) else {
            return false;
        };
        let here = fight.space(target);
        let allies = (fight.allies(target) & fight.state.standing & fight.state.present).without(target);
        let fits = |&ally: &CreatureId| {
            matches!(fight.size(ally), Size::Small | Size::Medium) && fight.space(ally).width == here.width
        };
        let threat = |ally: &CreatureId| fight.sheet(*ally).threat();
        let beside = fight.beside(allies, here).iter().filter(fits);
        let Some(ally) = beside.min_by(|a, b| threat(a).total_cmp(&threat(b))) else { return false };
        let there = fight.space(ally).corner();
        self.fight.actor_mut(target).flags |= Flag::ReactionSpent;
        self.announce(ally, feature.name, Intervention::TakesAttack);
        self.push(Task::Declare(Strike { target: ally, ..*strike }));
        self.displace(target, there, Displacement::Pulled);
        self.displace(ally, here.corner(), Displacement::Pulled);
        true
    }

    /// Whether a hit destroys one of the target's doubles instead.
    #[inline(never)]
    pub(super) fn strikes_double(&mut self, user: CreatureId, target: CreatureId) -> bool {
        let Some(doubles) = self.fight.influence(target, ModifierKind::Doubles) else { return false };
        let &Modifier::Doubles(count) = doubles.modifier else { return false };
        let left = self.images_left(target, doubles.supply, count);
        if !self.fight.trusts_its_eyes(user, target) {
            return false;
        }
        let is_fooled = (0..left).map(|_| self.chance_die(target, 6, doubles.name)).max() >= Some(3);
        if is_fooled {
            self.announce(target, doubles.name, Intervention::LosesDecoy);
            self.lose_image(target, doubles.supply, count);
        }
        is_fooled
    }

    /// Whether an attack goes to one of the target's images instead. One that it hits is destroyed.
    #[inline]
    pub(super) fn strikes_decoy(&mut self, user: CreatureId, target: CreatureId, roll: D20) -> bool {
        let Some(decoys) = self.fight.influence(target, ModifierKind::Decoys) else { return false };
        let &Modifier::Decoys(count) = decoys.modifier else { return false };
        let needs = match self.images_left(target, decoys.supply, count) {
            0 => return false,
            1 => 11,
            2 => 8,
            _ => 6,
        };
        if !self.fight.trusts_its_eyes(user, target) || self.chance_die(target, 20, decoys.name) < needs {
            return false;
        }
        let armor_class = 10 + i16::from(self.fight.sheet(target).creature.modifier(Ability::Dexterity));
        let is_hit = roll.face == 20 || (roll.face > 1 && roll.total() >= armor_class);
        self.announce(target, decoys.name, if is_hit { Intervention::LosesDecoy } else { Intervention::DecoyMissed });
        if is_hit {
            self.lose_image(target, decoys.supply, count);
        }
        true
    }

    /// A status counts the images that it has lost. Those of a trait are gone for the rest of the fight.
    fn images_left(&self, who: CreatureId, supply: Supply, count: u8) -> u8 {
        count.saturating_sub(match supply {
            Supply::Status(serial) => self.fight.lasting(serial).map_or(count, |lasting| lasting.count),
            Supply::Endless | Supply::Uses { .. } => self.fight.actor(who).images_lost,
        })
    }

    fn lose_image(&mut self, who: CreatureId, supply: Supply, count: u8) {
        let Supply::Status(serial) = supply else { return self.fight.actor_mut(who).images_lost += 1 };
        if self.count_against(serial) >= count {
            self.end_status(serial);
        }
    }
}
