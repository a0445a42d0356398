//! The spells of the SRD: those that the engine plays, and the names of the rest.

mod revision;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;

use crate::ruleset::ByEdition;
use crate::vocabulary::letters;
use crate::{Action, Cost, Creature, KnownSpell, LegendaryCasting, Ruleset, UnknownName, same_name};

static FILES: ByEdition<&[&str]> = ByEdition(content::SPELLS);

/// The spells that the engine can play, and the names of those that could not change a fight.
///
/// A spell with several modes is several actions, named like "Command (flee)". Its own name stands for all of them.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spellbook {
    #[serde(skip)]
    pub(crate) ruleset: Ruleset,
    spells: Vec<Action>,
    no_effect_in_play: Vec<String>,
    /// The spells that each class can learn.
    lists: BTreeMap<String, Vec<String>>,
    /// The names that an earlier edition used, each with the spell that took its place.
    #[serde(skip)]
    renamed: BTreeMap<String, String>,
    /// A user's own creatures, which can be summoned as the built-in ones can.
    #[serde(skip)]
    pub(crate) creatures: Vec<Creature>,
    /// The places in `spells` that each name stands for, reduced by [`letters`].
    #[serde(skip)]
    places: BTreeMap<String, Vec<usize>>,
}

impl Spellbook {
    /// The spells of the System Reference Document 5.1.
    pub fn built_in() -> &'static Self {
        Self::of(Ruleset::Edition2014)
    }

    /// The spells of an edition. The 2024 files hold only what differs.
    pub fn of(ruleset: Ruleset) -> &'static Self {
        static BUILT_IN: ByEdition<OnceLock<Spellbook>> = ByEdition::unread();
        BUILT_IN[ruleset].get_or_init(|| match ruleset {
            Ruleset::Edition2024 => Self::built_in().revised(ruleset, FILES[ruleset]),
            _ => Self::read(FILES[ruleset]),
        })
    }

    fn read(files: &[&str]) -> Self {
        let mut book = Self::default();
        for text in files {
            let part: Self = toml::from_str(text).expect("tests read the built-in spells");
            book.spells.extend(part.spells);
            book.no_effect_in_play.extend(part.no_effect_in_play);
            book.lists.extend(part.lists);
        }
        book.indexed()
    }

    fn indexed(mut self) -> Self {
        self.places.clear();
        for (place, spell) in self.spells.iter().enumerate() {
            let mode = Some(spell.name.as_str()).filter(|&mode| !same_name(mode, spell.base_name()));
            for name in mode.into_iter().chain([spell.base_name()]) {
                self.places.entry(letters(name).collect()).or_default().push(place);
            }
        }
        for (former, present) in &self.renamed {
            let places = self.places.get(&letters(present).collect::<String>()).cloned();
            self.places.entry(letters(former).collect()).or_insert(places.unwrap_or_default());
        }
        self
    }

    /// This book with a user's own spells, each in place of any that has its name, and with creatures to summon.
    pub(crate) fn with_own(&self, mut spells: Vec<Action>, creatures: Vec<Creature>) -> Self {
        let is_replaced = |spell: &Action| {
            spells.iter().any(|own| same_name(&own.name, &spell.name) || same_name(&own.name, spell.base_name()))
        };
        let kept: Vec<_> = self.spells.iter().filter(|spell| !is_replaced(spell)).cloned().collect();
        spells.extend(kept);
        Self { spells, creatures, ..self.clone() }.indexed()
    }

    /// The spells that the engine can play, by level and then by name, with an action for each mode.
    pub fn spells(&self) -> &[Action] {
        &self.spells
    }

    /// A spell that the engine can play, before any caster has learned it. Of several modes, this is the first.
    pub fn get(&self, name: &str) -> Result<&Action, UnknownName> {
        self.playable(name)
            .ok_or_else(|| UnknownName::among("playable spell", name, self.spells.iter().map(Action::base_name)))
    }

    /// Every mode of a spell, or the one mode that is named.
    pub fn modes(&self, name: &str) -> impl Iterator<Item = &Action> + Clone {
        self.places.get(&letters(name).collect::<String>()).into_iter().flatten().map(|&place| &self.spells[place])
    }

    /// The proper name of any spell or mode, playable or not. A name from an earlier edition gives today's.
    pub fn proper_name(&self, name: &str) -> Result<&str, UnknownName> {
        let mut known = self.names().chain(self.spells.iter().map(|mode| mode.name.as_str()));
        let found = known.find(|known| same_name(known, name)).or_else(|| self.playable(name).map(Action::base_name));
        found.ok_or_else(|| UnknownName::among("spell", name, self.names()))
    }

    pub fn is_on_list(&self, class: &str, spell: &str) -> bool {
        contains(self.list(class), self.playable(spell).map_or(spell, Action::base_name))
    }

    /// The names of the spells that a class can learn, playable or not.
    pub fn list(&self, class: &str) -> &[String] {
        self.lists.get(class).map_or(&[], Vec::as_slice)
    }

    /// The classes that have a list.
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.lists.keys().map(String::as_str)
    }

    /// The spells that could not change a fight.
    pub fn no_effect_in_play(&self) -> &[String] {
        &self.no_effect_in_play
    }

    /// Adds the creature's spells to its actions, and lists the rest as unmodelled or as having no effect in play.
    pub fn teach(&self, creature: &mut Creature) {
        let Some(casting) = creature.spellcasting.clone() else { return };
        let with_slots = casting.spells.iter().map(|name| (name, None));
        let innate = casting.innate.iter().map(|known| (&known.name, Some(known)));
        let mut spells: Vec<(&String, Option<&KnownSpell>)> = with_slots.chain(innate).collect();
        // A spell cast beforehand takes a slot, and the others are learned only for the slots that remain.
        spells.sort_by_key(|(name, _)| self.playable(name).is_none_or(|spell| spell.cost != Cost::Beforehand));

        for (name, innate) in spells {
            let castable = |mode: &&Action| match innate {
                // Without a slot, a mode that needs a higher one must be asked for by name.
                Some(_) => mode.slot == 0 || same_name(&mode.name, name),
                None => can_cast(creature, mode),
            };
            let mut modes: Vec<&Action> = self.modes(name).filter(castable).collect();
            // A monster does nothing between fights.
            let is_idle = creature.challenge.is_some()
                && !modes.is_empty()
                && modes.iter().all(|mode| mode.cost == Cost::Unhurried);
            if modes.is_empty() || is_idle {
                self.note_unplayed(creature, name, is_idle);
                modes.clear();
            }
            for mode in modes {
                match innate {
                    Some(known) => creature.learn_innately(mode, known, casting.level),
                    None => creature.learn(mode, casting.level),
                }
            }
        }
        casting.innate.iter().for_each(|known| spell_out_routines(creature, &known.name));
        if let Some(LegendaryCasting { cost, up_to }) = casting.legendary {
            let suits = |action: &&Action| {
                action.cost == Cost::Action && action.spell_level().is_some_and(|level| level <= up_to)
            };
            let spells = creature.actions.iter().filter(suits);
            let legendary: Vec<_> =
                spells.map(|spell| Action { cost: Cost::Legendary(cost), ..spell.clone() }).collect();
            creature.actions.extend(legendary);
        }
    }

    pub(crate) fn playable(&self, name: &str) -> Option<&Action> {
        self.modes(name).next()
    }

    /// The name of every spell, once each: those that are played by level, and then the rest.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let playable = self.spells.chunk_by(|a, b| a.base_name() == b.base_name()).map(|modes| modes[0].base_name());
        playable.chain(self.no_effect_in_play.iter().map(String::as_str))
    }

    /// A spell from outside the SRD could do anything, so it counts as unmodelled.
    fn note_unplayed(&self, creature: &mut Creature, name: &str, is_idle: bool) {
        let harmless = is_idle || contains(&self.no_effect_in_play, name);
        let list = if harmless { &mut creature.no_effect_in_play } else { &mut creature.unmodelled };
        if !contains(list, name) {
            list.push(self.proper_name(name).unwrap_or(name).to_owned());
        }
    }
}

/// A routine that names a spell stands for one routine with each mode of it that the creature has learned.
fn spell_out_routines(creature: &mut Creature, spell: &str) {
    let modes = creature.actions.iter().filter(|it| it.cost == Cost::Action && same_name(it.base_name(), spell));
    let routines = std::mem::take(&mut creature.multiattack).into_iter().flat_map(|routine| {
        if routine.iter().all(|part| part != spell) || creature.actions.iter().any(|own| own.name == spell) {
            return vec![routine];
        }
        let with = |mode: &Action| routine.iter().map(|it| if it == spell { &mode.name } else { it }.clone()).collect();
        modes.clone().map(with).collect()
    });
    creature.multiattack = routines.collect();
}

/// Whether the spell is a cantrip, or the creature has a slot that could pay for it.
fn can_cast(creature: &Creature, spell: &Action) -> bool {
    spell.spell_level().is_none_or(|level| level == 0 || (level..=9).any(|slot| creature.slots(slot) > 0))
}

fn contains(names: &[String], name: &str) -> bool {
    names.iter().any(|known| same_name(known, name))
}
