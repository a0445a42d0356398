//! Teaching a creature a spell or a feature.
//!
//! Everything that depends on the user (its save DC, its level, the slot) is settled here, once. A fight sees only
//! plain actions: a 3rd-level Magic Missile is an action of its own, with five darts.

use crate::companion::raise_level;
use crate::{
    Action, Amount, Attack, Cost, Creature, DiceExpression, Effect, KnownSpell, Mastered, Modifier, Pool, Property,
    Recovery, Target, Trait, Upcast, Uses,
};

impl Creature {
    /// Adds a spell or a feature, once for each level of slot that could pay for it.
    ///
    /// `level` is what the word `level` stands for in its amounts.
    pub fn learn(&mut self, action: &Action, level: u8) {
        let with_weapons = self.with_each_weapon(action);
        if with_weapons.is_empty() {
            self.learn_one(action, level);
        }
        with_weapons.iter().for_each(|armed| self.learn_one(armed, level));
    }

    fn learn_one(&mut self, action: &Action, level: u8) {
        let lowest = action.spell_level().unwrap_or(action.slot);
        let bound = self.bound(action, level);
        if lowest == 0 {
            return self.add(bound);
        }
        let slots: Vec<u8> = (lowest..=9).filter(|&slot| self.slots(slot) > 0).collect();
        if action.cost == Cost::Beforehand {
            if let (Some(&slot), Some(casting)) = (slots.first(), &mut self.spellcasting) {
                casting.slots[usize::from(slot - 1)] -= 1;
                self.add(bound);
            }
            return;
        }
        for slot in slots {
            let mut cast = Action { slot, ..bound.clone() };
            if let Some(upcast) = &action.upcast {
                cast.upcast_by(upcast, slot - lowest);
            }
            self.add(cast);
        }
    }

    /// Adds a spell that needs no slot, at the level that it is known at. Its modes share its uses.
    pub fn learn_innately(&mut self, spell: &Action, known: &KnownSpell, level: u8) {
        let shared = (spell.base_name() != spell.name).then(|| spell.base_name().to_owned());
        let uses = known.uses.clone().or(known.per_day.map(|count| Uses::new(count, Recovery::LongRest)));
        let uses = uses.map(|uses| Uses { shared: uses.shared.or(shared), ..uses });
        let mut cast = Action { uses, slot: 0, cost: known.cost.unwrap_or(spell.cost), ..self.bound(spell, level) };
        let higher = spell.spell_level().map_or(0, |lowest| known.level.saturating_sub(lowest));
        if let Some(upcast) = spell.upcast.as_ref().filter(|_| higher > 0) {
            cast.upcast_by(upcast, higher);
        }
        if higher > 0 {
            let (name, mode) = crate::base_and_variant(&spell.name);
            let mode = mode.map_or(String::new(), |mode| format!("{mode}, "));
            cast.name = format!("{name} ({mode}level {})", known.level);
        }
        if let Some(facts) = &mut cast.spell {
            facts.level = facts.level.max(known.level);
            if known.subtle {
                (facts.silent, facts.still, facts.material) = (true, true, false);
            }
        }
        if known.self_only {
            cast.target = Target::User;
        }
        self.add(cast);
    }

    /// A spell that is cast with a weapon, once for each that the creature attacks with.
    fn with_each_weapon(&self, spell: &Action) -> Vec<Action> {
        let Some(casting) = self.spellcasting.as_ref().filter(|_| spell.properties.contains(Property::WithWeapon))
        else {
            return Vec::new();
        };
        let armed = |weapon: &Action| {
            let (attack, mut dice) = (weapon.attack?, weapon.impacts.first()?.damage.first()?.amount.dice.clone());
            let [usual, modifier] = [self.attack_ability(weapon)?, casting.ability].map(|it| self.modifier(it));
            // A blow that rolls no dice is a bare fist's.
            dice.terms().first()?;
            dice.add_bonus((-usual).into());
            let mut armed = Action {
                name: format!("{} ({})", spell.name, weapon.name.to_lowercase()),
                properties: spell.properties | (weapon.properties - Property::Light),
                attack: Some(Attack { bonus: Some(attack.bonus?.saturating_add(modifier - usual)), ..attack }),
                mastery: weapon.mastery.map(|mastered| Mastered { modifier, ..mastered }),
                ..spell.clone()
            };
            armed.amounts().next()?.dice = dice;
            Some(armed)
        };
        let is_weapon = |own: &&Action| own.cost == Cost::Attack && !own.all_properties().contains(Property::Spell);
        self.actions.iter().filter(is_weapon).filter_map(armed).collect()
    }

    fn add(&mut self, action: Action) {
        if action.cost == Cost::Beforehand {
            let modifiers = action.sustains.map(|status| status.modifiers).unwrap_or_default();
            self.traits.push(Trait { name: action.name, uses: None, modifiers });
        } else {
            self.actions.push(action);
        }
    }

    fn bound(&self, action: &Action, level: u8) -> Action {
        let casting = self.spellcasting.as_ref();
        let mut action = Action { differs: String::new(), ..action.clone() };
        if let Some(attack) = &mut action.attack {
            attack.bonus = attack.bonus.or(casting.map(|casting| casting.attack_bonus));
        }
        for save in action.impacts.iter_mut().filter_map(|impact| impact.save.as_mut()) {
            save.dc = save.dc.or(casting.map(|casting| casting.dc));
        }
        let modifier = casting.map_or(0, |casting| self.modifier(casting.ability));
        action.amounts().for_each(|amount| amount.bind(modifier, level));
        if action.spell.as_ref().is_some_and(|spell| spell.level == 0) {
            action.grow_cantrip(casting.map_or(level, |casting| casting.level));
        }
        action.grants = action.grants.map(|granted| Box::new(self.bound(&granted, level)));
        action
    }
}

impl Action {
    /// Whether nothing in it waits to be settled by learning it.
    pub(crate) fn is_bound(&mut self) -> bool {
        self.upcast.is_none()
            && self.amounts().all(|amount| !amount.adds_modifier && amount.per_level == 0)
            && self.grants.as_mut().is_none_or(|granted| granted.is_bound())
    }

    fn amounts(&mut self) -> impl Iterator<Item = &mut Amount> {
        let pool = self.pool.iter_mut().map(|(Pool::Overcomes(amount) | Pool::HealsToHalf(amount))| amount);
        pool.chain(self.impacts.iter_mut().flat_map(|impact| {
            let restoring = impact.effects.iter_mut().filter_map(Effect::amount_mut);
            impact.damage.iter_mut().map(|damage| &mut damage.amount).chain(restoring)
        }))
    }

    /// The dice that its statuses add to hits and rolls.
    fn lasting_dice(&mut self) -> impl Iterator<Item = &mut DiceExpression> {
        let statuses = self.impacts.iter_mut().filter_map(|impact| impact.status.as_mut()).chain(&mut self.sustains);
        statuses.flat_map(|status| &mut status.modifiers).filter_map(|modifier| match modifier {
            Modifier::ExtraDamage { dice, .. } | Modifier::RollBonus { dice, .. } => Some(dice),
            _ => None,
        })
    }

    fn grow_cantrip(&mut self, caster_level: u8) {
        let steps = [5, 11, 17].into_iter().map(|level| u8::from(caster_level >= level)).sum();
        if let Some(upcast) = self.upcast.take() {
            return self.upcast_by(&upcast, steps);
        }
        for damage in self.impacts.iter_mut().flat_map(|impact| &mut impact.damage) {
            let mut step = damage.amount.dice.clone();
            step.add_bonus(-step.bonus());
            for _ in 0..steps {
                damage.amount.dice.add(&step);
            }
        }
    }

    fn upcast_by(&mut self, upcast: &Upcast, levels: u8) {
        let steps = (levels / upcast.every.unwrap_or(1).max(1)).min(upcast.most_steps.unwrap_or(u8::MAX));
        let growing = if upcast.throughout { usize::MAX } else { 1 };
        let grow = |dice: &mut DiceExpression| {
            for _ in 0..steps {
                dice.add(&upcast.dice);
            }
        };
        self.amounts().skip(upcast.second.into()).take(growing).for_each(|amount| grow(&mut amount.dice));
        if let (Some(dice), Some(amount)) =
            (upcast.becomes.iter().take(steps.into()).next_back(), self.amounts().next())
        {
            let bonus = amount.dice.bonus();
            amount.dice = dice.clone();
            amount.dice.add_bonus(bonus);
        }
        for effect in self.impacts.iter_mut().flat_map(|impact| &mut impact.effects).filter(|_| upcast.summons) {
            if let Effect::Summon { creature, .. } = effect {
                raise_level(creature, steps);
            }
        }
        let left = growing.saturating_sub(self.amounts().count());
        self.lasting_dice().take(left).for_each(grow);
        if let Target::Area(area) = &mut self.target {
            area.size = area.size.saturating_add(upcast.feet.saturating_mul(steps.into()));
        }
        let summoned = self.impacts.iter_mut().flat_map(|impact| &mut impact.effects).find_map(|effect| match effect {
            Effect::Summon { count, .. } | Effect::RegainUses { count, .. } => Some(count),
            _ => None,
        });
        let picked = if let Target::Creatures { count, .. } = &mut self.target { Some(count) } else { None };
        if let Some(count) = picked.or(summoned) {
            *count = count.saturating_add(steps.saturating_mul(upcast.targets));
        }
        if let Some(granted) = &mut self.grants {
            granted.upcast_by(upcast, levels);
        }
    }
}
