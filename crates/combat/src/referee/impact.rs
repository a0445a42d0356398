//! One impact on one target: the save, then damage, effects and a status.

use enumset::EnumSet;
use rules::{
    Ability, Action, Circumstance, Condition, DamageType, DiceExpression, Effect, Ending, Impact, Later, Modifier,
    ModifierKind, Property, Save,
};

use super::damage::{Blow, Harm, Wounds};
use super::rolls::{Peril, Throw};
use crate::actor::Flag;
use crate::circumstance::holding;
use crate::edge::Trial;
use crate::lasting::{Lasting, Origin};
use crate::task::{Strike, Task};
use crate::{CreatureId, Intervention, Power, Purpose, Referee};

/// How far short a save must fall to have failed badly.
const BADLY: u16 = 5;
/// Damage below this share of a creature's hit points is not worth its Legendary Resistance.
const SLIGHT: f32 = 0.1;

impl<'a> Referee<'_, 'a> {
    pub(super) fn impact(&mut self, mut strike: Strike, power: &'a Power, index: u8) {
        let Some(impact) = power.action.impacts.get(usize::from(index)) else { return };
        if power.properties.contains(Property::Missile)
            && self.invoke(strike.target, ModifierKind::BlocksMissiles, Intervention::BlocksMissile, |_| true)
        {
            return;
        }
        let is_certain =
            power.shortcuts.certain >> (index % 16) & 1 != 0 && self.fight.present().contains(strike.target);
        if is_certain || self.applies(&mut strike, power, impact) {
            self.befall(&mut strike, power, index);
        }
        if let Some(mastered) = power.action.mastery.filter(|_| index == 0 && power.action.attack.is_some()) {
            self.master(&strike, power, mastered.property);
        }
        if let Some(next) = next_impact(&power.action, usize::from(index) + 1, strike.later.map(|(moment, _)| moment)) {
            self.push(Task::Impact(strike, next));
        }
    }

    #[inline(never)]
    fn applies(&mut self, strike: &mut Strike, power: &Power, impact: &Impact) -> bool {
        let fight = &*self.fight;
        let target = if impact.on_user { strike.user } else { strike.target };
        let is_open = (fight.in_play().contains(target)
            || impact.effects.contains(&Effect::Revive)
            || power.properties.contains(Property::OnCorpse))
            && !(impact.on_user && strike.follows)
            && impact.when.admits(strike.circumstances)
            && fight.passes_filter(&impact.only, target)
            && !fight.is_immune(strike.user, power, impact, target);
        is_open
            && impact.chance.is_none_or(|chance| {
                let rolled = strike.chance.filter(|&(die, _)| die == chance.die).map(|(_, face)| face);
                let face = rolled.unwrap_or_else(|| self.chance_die(strike.user, chance.die, &power.action.name));
                strike.chance = Some((chance.die, face));
                (chance.from..=chance.to).contains(&face)
            })
    }

    fn befall(&mut self, strike: &mut Strike, power: &'a Power, index: u8) {
        let impact = &power.action.impacts[usize::from(index)];
        let mut own = *strike;
        if impact.on_user {
            own.target = own.user;
        }
        let Strike { user, target, .. } = own;
        if strike.later.is_some() && !impact.damage.is_empty() {
            self.tell_of(&own, power);
        }
        let short = impact.save.map(|save| self.resist(&own, power, impact, save));
        if let Some(short) = short {
            strike.circumstances -= Circumstance::Failed | Circumstance::FailedBadly;
            strike.circumstances |=
                holding([(Circumstance::Failed, short > 0), (Circumstance::FailedBadly, short >= BADLY)]);
        }
        let saved = short == Some(0);
        let harm = self.deal(&own, power, index, saved, index == 0 && power.action.attack.is_some());
        if !impact.on_user && !impact.damage.is_empty() {
            strike.dealt = harm.amount;
            strike.overkill = harm.overkill.or(strike.overkill);
            strike.circumstances -= Circumstance::Felled;
            strike.circumstances |= holding([(Circumstance::Felled, harm.felled)]);
        }
        if saved || (impact.effects.is_empty() && impact.status.is_none()) {
            return;
        }
        own.dealt = strike.dealt;
        for effect in &impact.effects {
            match effect {
                // What a healer regains on the side gets no bonus to healing.
                Effect::Heal(amount) if impact.on_user => {
                    let amount = self.amount(user, &amount.dice, Throw::of(Purpose::Healing, power));
                    self.heal(user, amount, &power.action.name);
                }
                _ => self.effect(&own, power, effect),
            }
        }
        if impact.status.is_some() {
            if let Some((Later::FailsAgain(_), worsened)) = strike.later {
                self.end_status(worsened);
            }
            self.inflict(user, target, Origin::Impact { action: power.id, index });
        }
    }

    /// Half the damage of an attack that has missed.
    pub(super) fn splash(&mut self, strike: Strike, power: &'a Power) {
        if !power.action.impacts.is_empty() {
            self.deal(&Strike { halved: true, ..strike }, power, 0, false, false);
        }
    }

    /// Sets off the impacts that wait on a status for this moment.
    pub(super) fn come_due(&mut self, lasting: &Lasting, moment: Later) {
        let (action, after) = match lasting.origin {
            Origin::Impact { action, index } => (action, usize::from(index) + 1),
            Origin::Sustained(action) => (action, 0),
            Origin::Grapple | Origin::Ruled(_) | Origin::Mastery(_) => return,
        };
        let (user, target) = (lasting.source, lasting.bearer);
        let impacts = self.fight.action(user, action);
        // A status that a waiting impact brought has none of its own.
        let is_own = after.checked_sub(1).is_none_or(|index| impacts.impacts[index].later.is_none());
        if let Some(first) = next_impact(impacts, after, Some(moment)).filter(|_| is_own && !lasting.muted) {
            let (circumstances, later) = (self.fight.circumstances(user, target), Some((moment, lasting.serial)));
            self.push(Task::Impact(Strike { circumstances, later, ..Strike::new(user, action, target) }, first));
        }
    }

    /// How far short the target's save falls.
    #[inline(never)]
    fn resist(&mut self, strike: &Strike, power: &Power, impact: &Impact, save: Save) -> u16 {
        let Strike { user, target, .. } = *strike;
        if power.properties.contains(Property::Careful) && self.fight.allies(user).contains(target) {
            self.announce(target, &power.action.name, Intervention::Succeeds);
            return 0;
        }
        let is_magic = power.properties.contains(Property::Magical) && power.action.attack.is_none();
        if self.invoke(target, ModifierKind::MagicProof, Intervention::Succeeds, |_| is_magic) {
            return 0;
        }
        if save.deferred {
            return 1;
        }
        let mut peril = peril_of(user, power, impact, save);
        for influence in self.fight.influences_of(user, ModifierKind::SpellDc) {
            if let (&Modifier::SpellDc(more), true) = (influence.modifier, power.action.spell.is_some()) {
                peril.dc += u16::from(more);
            }
        }
        peril.is_slight = self.fight.is_under(target, ModifierKind::LegendaryResistance) && {
            let only_wounds = power.action.impacts.iter().all(|it| it.status.is_none() && it.effects.is_empty());
            only_wounds && power.mean_damage < SLIGHT * f32::from(self.fight.hit_points(target))
        };
        let is_aimed = power.action.attack.is_none() && strike.later.is_none();
        if save.ability == Ability::Dexterity && !save.ignores_cover && is_aimed {
            // An area engulfs those in front and those behind alike, so only terrain shelters anyone from it.
            let cover = match strike.origin {
                Some(origin) => self.fight.field().cover_between(origin, self.fight.space(target)),
                None => self.fight.cover(self.fight.space(user), target),
            };
            peril.cover_bonus = cover.bonus();
        }
        let short = self.fails_by(target, peril);
        if short == 0 && save.then_immune {
            self.fight.inure(target, user, power);
        }
        short
    }

    fn deal(&mut self, strike: &Strike, power: &'a Power, index: u8, saved: bool, is_hit: bool) -> Harm {
        let Strike { user, target, circumstances, .. } = *strike;
        let impact = &power.action.impacts[usize::from(index)];
        let for_half = impact.save.filter(|save| save.half);
        let evades = for_half.is_some_and(|save| {
            save.ability == Ability::Dexterity
                && self.fight.is_under(target, ModifierKind::Evasion)
                && self.fight.keeps_features(target)
        });
        if impact.damage.is_empty() || (saved && (for_half.is_none() || evades)) || (strike.joined && joins(impact)) {
            return Harm::default();
        }
        let mut wounds = Wounds::default();
        let rolled = match strike.shared {
            Some(shared) if index == 0 => shared,
            _ => self.roll_damage(strike, power, impact),
        };
        impact.damage.iter().zip(rolled).for_each(|(damage, amount)| wounds.add(damage.kind, amount));
        if is_hit && self.fight.may_add_damage(strike) {
            self.add_extra_damage(strike, impact, &mut wounds);
        }
        let is_enfeebled = is_hit
            && circumstances.contains(Circumstance::Strength)
            && self.fight.is_under(user, ModifierKind::Enfeebled);
        let blow = Blow {
            from: user,
            properties: self.fight.properties(user, power),
            is_spell: self.fight.spell_level(user, power).is_some(),
            melee: circumstances.contains(Circumstance::Melee),
            critical: strike.critical && is_hit,
            halved: saved || evades || is_enfeebled || (strike.halved && impact.save.is_none()),
            softened: if is_hit { strike.softened } else { 0 },
            merciful: circumstances.contains(Circumstance::Melee) && self.fight.is(user, Flag::Merciful),
            overkill: strike.overkill,
        };
        self.wound(target, &wounds, blow)
    }

    /// Rolls each entry of an impact's damage that applies. A critical hit doubles only dice that allow no save.
    pub(super) fn roll_damage(&mut self, strike: &Strike, power: &Power, impact: &Impact) -> [u16; Impact::MAX_DAMAGE] {
        let mut throw =
            Throw { doubled: strike.critical && impact.save.is_none(), ..Throw::of(Purpose::Damage, power) };
        let kinds = ModifierKind::RerollDamage | ModifierKind::LeastDamageDie | ModifierKind::RollsDamageTwice;
        let is_hit = power.action.attack.is_some() && std::ptr::eq(impact, &power.action.impacts[0]);
        if !is_hit || !self.fight.may_be_under(strike.user, kinds) {
            return self.roll_entries(strike, power, impact, throw);
        }
        for influence in self.fight.influences_of(strike.user, kinds) {
            match *influence.modifier {
                Modifier::RerollDamage { up_to, when } if when.admits(strike.circumstances) => {
                    throw.reroll_up_to = throw.reroll_up_to.max(up_to);
                }
                Modifier::LeastDamageDie { face, when } if when.admits(strike.circumstances) => throw.least_face = face,
                _ => {}
            }
        }
        let mut rolled = self.roll_entries(strike, power, impact, throw);
        let of_the_weapon =
            rolled.iter_mut().zip(&impact.damage).find(|(_, own)| own.when.admits(strike.circumstances));
        if let Some((amount, damage)) = of_the_weapon.filter(|(_, own)| !own.amount.dice.terms().is_empty())
            && strike.circumstances.contains(Circumstance::Weapon)
            && self.spend(strike.user, ModifierKind::RollsDamageTwice, Intervention::Rerolls, |_| true)
        {
            let throw = Throw { damage_type: Some(damage.kind), ..throw };
            *amount = self.amount(strike.user, &damage.amount.dice, throw).max(*amount);
        }
        rolled
    }

    #[inline]
    fn roll_entries(
        &mut self,
        strike: &Strike,
        power: &Power,
        impact: &Impact,
        throw: Throw<'_>,
    ) -> [u16; Impact::MAX_DAMAGE] {
        let circumstances = strike.circumstances | holding([(Circumstance::LaterPick, strike.follows)]);
        let mut rolled = [0; Impact::MAX_DAMAGE];
        for (amount, damage) in rolled.iter_mut().zip(&impact.damage) {
            if damage.when.admits(circumstances) {
                let (dice, throw) = (&damage.amount.dice, Throw { damage_type: Some(damage.kind), ..throw });
                *amount = match power.properties.is_disjoint(Property::Exploding | Property::Leaps) {
                    true => self.amount(strike.user, dice, throw),
                    false => self.roll_volatile(strike, power, dice, throw),
                };
            }
        }
        rolled
    }

    /// Adds what features, marks and a rider put on top of a hit, and takes off what weakens it.
    #[inline(never)]
    fn add_extra_damage(&mut self, strike: &Strike, hit: &Impact, wounds: &mut Wounds) {
        let Strike { user, target, circumstances, .. } = *strike;
        let own = &hit.damage[0];
        let mut lost =
            if circumstances.contains(Circumstance::Strength) { self.fight.weakness(user).into() } else { 0_u16 };
        let rider = strike.rider.and_then(|id| self.fight.sheet_with(user, id).find(id));
        let mut forgone = rider.map_or(0, Power::dice_forgone);
        let mut features = self.fight.search(user, ModifierKind::ExtraDamage | ModifierKind::CriticalDice);
        let mut marks = self.fight.search(target, ModifierKind::Marked);
        for place in 0_usize.. {
            let Some(influence) = features.next(self.fight).or_else(|| marks.next(self.fight)) else { break };
            let (brutal, lessened);
            let (dice, kind, doubled) = match influence.modifier {
                Modifier::ExtraDamage { dice, kind, when, once_per_turn }
                    if influence.admits(*when, circumstances, Some(target)) =>
                {
                    let (spent, mark) = (&mut self.fight.state.turn.spent_once, (user, place as u8));
                    if *once_per_turn && (spent.contains(&mark) || spent.try_push(mark).is_err()) {
                        continue;
                    }
                    match dice.terms().first().filter(|_| *once_per_turn && forgone > 0) {
                        Some(term) => {
                            let count = term.count.saturating_sub(std::mem::take(&mut forgone));
                            lessened = DiceExpression::new(count, term.sides, dice.bonus());
                            (&lessened, *kind, strike.critical)
                        }
                        None => (dice, *kind, strike.critical),
                    }
                }
                Modifier::Marked { dice, kind, when } if influence.admits(*when, circumstances, Some(user)) => {
                    (dice, *kind, strike.critical)
                }
                &Modifier::CriticalDice(count)
                    if circumstances
                        .is_superset(Circumstance::Critical | Circumstance::Melee | Circumstance::Weapon)
                        && let Some(die) = own.amount.dice.terms().first() =>
                {
                    brutal = DiceExpression::new(count, die.sides, 0);
                    (&brutal, None, false)
                }
                _ => continue,
            };
            if dice.max() < 0 {
                lost = lost.saturating_add(self.penalty(user, dice, influence.name));
                continue;
            }
            let kind = kind.unwrap_or(own.kind);
            let throw = Throw { damage_type: Some(kind), doubled, ..Throw::new(Purpose::Damage, influence.name) };
            wounds.add(kind, self.amount(user, dice, throw));
        }
        if lost > 0 {
            wounds.take_off(own.kind, lost);
        }
        if circumstances.contains(Circumstance::Weapon) {
            self.end_on(user, Ending::Hits);
        }
        let Some(rider) = rider else { return };
        for impact in rider.action.impacts.iter().filter(|impact| joins(impact)) {
            if impact.when.admits(circumstances) && self.fight.passes_filter(&impact.only, target) {
                let rolled = self.roll_damage(strike, rider, impact);
                impact.damage.iter().zip(rolled).for_each(|(damage, amount)| wounds.add(damage.kind, amount));
            }
        }
    }
}

impl crate::Fight<'_> {
    /// Whether anything but its own dice could bear on the damage of a hit.
    #[inline]
    fn may_add_damage(&self, hit: &Strike) -> bool {
        self.may_be_under(hit.user, ModifierKind::ExtraDamage | ModifierKind::CriticalDice)
            || self.may_be_under(hit.target, ModifierKind::Marked)
            || self.state.affected.contains(hit.user)
            || self.weakness(hit.user) > 0
            || hit.rider.is_some()
    }
}

/// Whether the damage of a rider's impact joins the hit.
fn joins(impact: &Impact) -> bool {
    impact.save.is_none() && impact.later.is_none() && impact.chance.is_none() && !impact.on_user
}

/// The first impact from `from` on that is due: now, or at a moment that it waits for. Waiting impacts go with the
/// status before them, so the search for one stops at the next status.
#[inline]
fn next_impact(action: &Action, from: usize, moment: Option<Later>) -> Option<u8> {
    let rest = action.impacts.iter().zip(0..).skip(from);
    let mut rest = rest.take_while(|(impact, _)| moment.is_none() || impact.later.is_some() || impact.status.is_none());
    let is_due = |later: Option<Later>| match (later, moment) {
        (Some(Later::FailsAgain(needed)), Some(Later::FailsAgain(failures))) => failures >= needed,
        _ => later == moment,
    };
    rest.find(|(impact, _)| is_due(impact.later)).map(|(_, index)| index)
}

/// The save against an impact, with what kind of thing it is against.
pub(crate) fn peril_of(user: CreatureId, power: &Power, impact: &Impact, save: Save) -> Peril {
    let mut threatens = impact.status.as_ref().map_or(EnumSet::empty(), |status| status.conditions);
    if impact.effects.contains(&Effect::KnockProne) {
        threatens |= Condition::Prone;
    }
    let poisons =
        threatens.contains(Condition::Poisoned) || impact.damage.iter().any(|damage| damage.kind == DamageType::Poison);
    let is_spell = power.properties.contains(Property::Spell);
    let circumstances = holding([
        (Circumstance::AgainstSpell, is_spell),
        (
            Circumstance::AgainstMagic,
            is_spell || (power.action.attack.is_none() && power.properties.contains(Property::Magical)),
        ),
        (Circumstance::AgainstFear, threatens.contains(Condition::Frightened)),
        (Circumstance::AgainstCharm, threatens.contains(Condition::Charmed)),
        (Circumstance::AgainstPoison, poisons),
        (Circumstance::AgainstTurning, impact.status.iter().any(|status| status.modifiers.contains(&Modifier::Turned))),
    ]);
    let plain = Peril::new(save.ability, save.dc.unwrap_or(0).into());
    Peril { trial: Trial { circumstances, other: Some(user), threatens, luck: save.with, ..plain.trial }, ..plain }
}
