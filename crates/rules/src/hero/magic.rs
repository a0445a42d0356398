//! Turning a hero's spells into actions.

use serde::Deserialize;

use super::HeroError;
use super::career::Calling;
use super::class::Slots;
use super::import::Gift;
use super::sheet::Sheet;
use super::spell_rule::labelled;
use crate::{Ability, Action, Cost, Creature, Filter, KnownSpell, Modifier, Spellbook, Spellcasting, Trait, Uses};

/// How the spells of a feature or a choice are cast. The default is as the class's own are.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Manner {
    pub paid: Payment,
    /// Each spell has its own count, unless `shared` names one.
    pub uses: Option<Uses>,
    /// Goes in brackets after the spell's name.
    label: Option<String>,
    ability: Option<Ability>,
    /// It is cast with the best of Intelligence, Wisdom and Charisma.
    best_ability: bool,
    dc: Option<u8>,
    attack_bonus: Option<i8>,
    /// The level at which it is cast without a slot, if that is above its own.
    level: Option<u8>,
    only: Option<Filter>,
    /// It needs no material components, and so costs no gold.
    no_materials: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Payment {
    #[default]
    Slot,
    Nothing,
    /// Without a slot as far as its uses go, and with one as any spell.
    Either,
}

/// A spell that a hero has, where it comes from, and how it is cast.
struct Known<'a> {
    name: &'a str,
    from: Option<Calling>,
    manner: &'a Manner,
}

impl Sheet<'_> {
    pub(super) fn learn_spells(&self, creature: &mut Creature) {
        let book = self.career.spellbook();
        let casting = self.features.iter().filter(|(gained, _)| !gained.feature.spells.is_empty());
        let casting: Vec<_> =
            casting.map(|(gained, own)| (gained, gained.feature.cast.with_count(own.free_casts))).collect();
        let granted = casting.iter().flat_map(|(gained, manner)| {
            gained.feature.spells.iter().map(move |name| Known { name, from: gained.from, manner })
        });
        let chosen = self.picks.offers.iter().filter_map(|offer| Some((offer, &offer.room()?.cast)));
        let chosen = chosen
            .flat_map(|(offer, manner)| offer.picks.iter().map(move |&name| Known { name, from: offer.from, manner }));
        let gifts = self.imported().flat_map(|imported| &imported.gifts);
        let gifts: Vec<(&str, Manner)> = gifts.map(|gift| (gift.spell.as_str(), Manner::of(gift, book))).collect();
        let gifts = gifts.iter().map(|(name, manner)| Known { name, from: None, manner });
        let mut known: Vec<Known<'_>> = chosen.chain(granted).chain(gifts).collect();
        known.sort_by_cached_key(|own| (book.level_of(own.name), own.name));

        let of_a_spell = || known.iter().map(|own| self.ability_for(own)).next();
        let Some(ability) = self.first_ability().or_else(of_a_spell) else { return };
        let mut casting = Spellcasting { slots: self.career.slots(), ..self.spellcasting(ability) };
        for spell in &known {
            self.learn_spell(creature, &mut casting, spell);
        }
        creature.spellcasting = Some(casting);
        // A spell cast each morning may have taken the last slot of a level, and one cast at will needs none.
        let at_will = |action: &&Action| action.slot == 0 && action.uses.is_none();
        let free: Vec<_> =
            creature.actions.iter().filter(at_will).map(|own| (own.name.clone(), own.spell_level())).collect();
        let slots = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(|level| creature.slots(level));
        creature.actions.retain(|action| {
            let is_free = || free.iter().any(|(name, level)| *name == action.name && *level == Some(action.slot));
            action.slot == 0 || (slots[usize::from(action.slot)] > 0 && !is_free())
        });
        creature.unmodelled.extend(self.picks.surplus.iter().map(|spell| format!("{spell} (one spell too many)")));
        creature.traits.extend(self.pact_magic());
    }

    /// Homebrew actions. A spell among them is changed by features as the first class's own are.
    pub(super) fn learn_homebrew(&self, creature: &mut Creature) -> Result<(), HeroError> {
        for action in &self.career.spec.actions {
            let (actions, traits) = (creature.actions.len(), creature.traits.len());
            creature.learn(action, self.career.level);
            let learned = creature.actions.split_off(actions);
            if learned.is_empty() && creature.traits.len() == traits {
                return Err(HeroError::NoSlot(action.name.chars().take(60).collect()));
            }
            let from = self.career.castings().next().map(|(calling, _)| calling);
            creature.actions.extend(self.with_spell_rules(&action.name, from, learned));
        }
        Ok(())
    }

    fn pact_magic(&self) -> Option<Trait> {
        self.career.castings().find_map(|(calling, casting)| {
            let Slots::Pact { count, level } = &casting.slots else { return None };
            let pact = Modifier::PactMagic { level: level.count(calling.level), count: count.count(calling.level) };
            Some(Trait { name: "Pact Magic".to_owned(), uses: None, modifiers: vec![pact] })
        })
    }

    /// An item with no figures of its own takes the ability of the hero's first class that casts.
    fn ability_for(&self, spell: &Known<'_>) -> Ability {
        let of_class = spell.from.and_then(|calling| calling.class.casting.as_ref());
        let usual = of_class.map(|casting| casting.ability).or_else(|| self.first_ability());
        let best =
            Ability::MENTAL.into_iter().filter(|_| spell.manner.best_ability).max_by_key(|&own| self.scores.score(own));
        spell.manner.ability.or(best).or(usual).unwrap_or(Ability::Intelligence)
    }

    fn first_ability(&self) -> Option<Ability> {
        let imported = self.imported().filter_map(|imported| imported.casts_with);
        self.career.castings().map(|(_, casting)| casting.ability).chain(imported).next()
    }

    fn spellcasting(&self, ability: Ability) -> Spellcasting {
        let attack_bonus = self.scores.modifier(ability) + self.career.proficiency();
        let (to_hit, to_dc) = self.imported().next().map_or((0, 0), |own| (own.spell_attack, own.spell_dc));
        Spellcasting {
            ability,
            level: self.career.level,
            dc: 8_u8.saturating_add_signed(attack_bonus.saturating_add(to_dc)),
            attack_bonus: attack_bonus.saturating_add(to_hit),
            slots: Vec::new(),
            spells: Vec::new(),
            innate: Vec::new(),
            legendary: None,
        }
    }

    fn learn_spell(&self, creature: &mut Creature, all: &mut Spellcasting, spell: &Known<'_>) {
        let Known { name, from, manner } = *spell;
        let book = self.career.spellbook();
        if self.kit.armor.is_some() && is_armor(book, name) {
            return creature.no_effect_in_play.push(name.to_owned());
        }
        let mut own = self.spellcasting(self.ability_for(spell));
        (own.dc, own.attack_bonus) = (manner.dc.unwrap_or(own.dc), manner.attack_bonus.unwrap_or(own.attack_bonus));
        let with_slots = |slots: Vec<u8>| Spellcasting { slots, spells: vec![name.to_owned()], ..own.clone() };

        if manner.paid != Payment::Slot {
            let level = manner.level.or(book.level_of(name)).unwrap_or(0);
            let (mut actions, _) = taught(creature, with_slots((1..=level).map(|at| (at == level).into()).collect()));
            for action in &mut actions {
                action.slot = 0;
                action.spell.iter_mut().for_each(|facts| facts.level = level);
                manner.apply(name, action);
            }
            creature.actions.extend(self.with_spell_rules(name, from, actions));
            all.innate.push(KnownSpell {
                name: name.to_owned(),
                per_day: manner.uses.as_ref().map(|uses| uses.count),
                ..KnownSpell::default()
            });
        }
        let takes_slots = match manner.paid {
            Payment::Slot => true,
            Payment::Nothing => false,
            // A spell that lasts all day is cast once, for nothing.
            Payment::Either => book.playable(name).is_none_or(|spell| {
                spell.cost != Cost::Beforehand && usize::from(spell.spell_level().unwrap_or(0)) <= all.slots.len()
            }),
        };
        if takes_slots && !all.spells.iter().any(|known| known == name) {
            let mut actions;
            (actions, all.slots) = taught(creature, with_slots(all.slots.clone()));
            if manner.paid == Payment::Slot {
                actions.iter_mut().for_each(|action| manner.apply(name, action));
            }
            creature.actions.extend(self.with_spell_rules(name, from, actions));
            all.spells.push(name.to_owned());
        }
    }
}

impl Manner {
    fn of(gift: &Gift, book: &Spellbook) -> Self {
        let paid = match (gift.takes_slot, &gift.uses) {
            (true, Some(_)) => Payment::Either,
            (false, None) if book.level_of(&gift.spell).unwrap_or(0) == 0 => Payment::Slot,
            (true, None) => Payment::Slot,
            (false, _) => Payment::Nothing,
        };
        Self { paid, uses: gift.uses.clone(), ability: gift.ability, dc: gift.dc, ..Self::default() }
    }

    fn with_count(&self, count: Option<u8>) -> Self {
        let uses = self.uses.clone().map(|uses| Uses { count: count.unwrap_or(uses.count), ..uses });
        Self { uses, ..self.clone() }
    }

    fn apply(&self, spell: &str, action: &mut Action) {
        if let Some(label) = &self.label {
            action.name = labelled(&action.name, label);
        }
        if let Some(uses) = &self.uses {
            action.uses = Some(Uses { shared: uses.shared.clone().or_else(|| Some(spell.to_owned())), ..uses.clone() });
        }
        if let Some(facts) = action.spell.as_mut().filter(|_| self.no_materials) {
            (facts.material, facts.gold) = (false, 0);
        }
        if let Some(only) = &self.only {
            action.impacts.iter_mut().for_each(|impact| impact.only = only.clone());
        }
    }
}

/// The actions that these spells give a creature, and the slots that are left once any is cast beforehand.
fn taught(creature: &mut Creature, casting: Spellcasting) -> (Vec<Action>, Vec<u8>) {
    let before = creature.actions.len();
    creature.spellcasting = Some(casting);
    Spellbook::of(creature.ruleset).teach(creature);
    (creature.actions.split_off(before), creature.spellcasting.take().map(|casting| casting.slots).unwrap_or_default())
}

/// Whether the spell stands in for armor, and so does nothing for someone who wears any.
fn is_armor(book: &Spellbook, name: &str) -> bool {
    let status = book.playable(name).and_then(|spell| spell.sustains.as_ref());
    status.is_some_and(|status| status.modifiers.iter().any(|modifier| matches!(modifier, Modifier::BaseArmorClass(_))))
}
