//! Which spells a hero has.

use serde::Deserialize;

use super::HeroError;
use super::career::{Calling, Career};
use super::choice::{Offer, Options, Picks};
use super::class::Casting;
use super::magic::{Manner, Payment};
use crate::{Ruleset, Scores, Spellbook, base_and_variant, capitalized};

/// The spells that a choice can take, and how they are cast.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Room {
    /// The class whose list they are on. Left out, any will do.
    list: Option<String>,
    also_from: Vec<String>,
    also_listed: Vec<String>,
    /// The lowest and the highest. Left out, whatever the class has slots for.
    levels: Option<[u8; 2]>,
    pub cast: Manner,
    /// It holds a class's own cantrips or spells, which a spec's `spells` replaces.
    #[serde(skip)]
    pub is_main: bool,
    #[serde(skip)]
    edition: Ruleset,
}

impl Room {
    /// As one hero has it.
    pub fn of(&self, career: &Career<'_>, from: Option<Calling>) -> Self {
        let slots = from.and_then(|calling| Some(calling.class.casting.as_ref()?.own_slots(calling.level)));
        Self {
            levels: self.levels.or(Some([0, slots.unwrap_or_default().len() as u8])),
            edition: career.spec.edition(),
            ..self.clone()
        }
    }

    pub fn spellbook(&self) -> &'static Spellbook {
        Spellbook::of(self.edition)
    }

    fn lists(&self, spell: &str) -> bool {
        let Some(class) = &self.list else { return true };
        let classes = std::iter::once(class).chain(&self.also_from);
        let mut listed = classes.flat_map(|class| self.spellbook().list(class)).chain(&self.also_listed);
        let (spell, _mode) = base_and_variant(spell);
        listed.any(|name| name == spell)
    }

    /// The same for a spell whose level is known.
    pub fn holds(&self, spell: &str, level: u8) -> bool {
        self.admits(spell) && self.levels.is_none_or(|[from, to]| (from..=to).contains(&level))
    }

    /// The level of a spell that changes nothing in play is not known, and does not matter.
    pub fn admits(&self, spell: &str) -> bool {
        let fits = self
            .spellbook()
            .level_of(spell)
            .zip(self.levels)
            .is_none_or(|(level, [from, to])| (from..=to).contains(&level));
        fits && self.lists(spell)
    }
}

impl Spellbook {
    /// The level of a spell that the engine plays.
    pub(super) fn level_of(&self, name: &str) -> Option<u8> {
        Some(self.playable(name)?.spell.as_ref()?.level)
    }
}

/// A class's own spells and cantrips, as choices.
pub(super) fn of(
    career: &Career<'_>,
    calling: Calling,
    casting: &'static Casting,
    scores: Scores,
) -> impl Iterator<Item = Offer> + use<> {
    let Calling { class, level } = calling;
    let offer = |noun: &str, about: &str, capacity, swaps, levels, wanted| {
        let (list, also_listed) = (Some(class.name.clone()), casting.also_listed.clone());
        let (also_from, edition) = (casting.also_from.at(level).cloned().unwrap_or_default(), career.spec.edition());
        let room = Room {
            list,
            also_from,
            also_listed,
            levels: Some(levels),
            cast: Manner::default(),
            is_main: true,
            edition,
        };
        let (name, about) = (format!("{} {noun}", capitalized(&class.name)), about.to_owned());
        let (from, options) = (Some(calling), Options::Spells(Box::new(room)));
        Offer { name, about, from, capacity, swaps, options, wanted, picks: Vec::new(), given: false }
    };
    let (about, swaps) = match casting.known {
        Some(_) => ("The spells that you know. A new level may replace one.", 1),
        None => ("The spells that you have prepared.", usize::MAX),
    };
    let spells = class.ready_made.spells.back_from(level).flatten().map(String::as_str).collect();
    let cantrips = class.ready_made.cantrips.iter().map(String::as_str).collect();
    let highest = casting.own_slots(level).len() as u8;
    let offers = [
        offer("Spells", about, casting.capacity(level, scores), swaps, [1, highest], spells),
        offer(
            "Cantrips",
            "The spells that you cast at will.",
            casting.cantrips.count(level),
            casting.cantrip_swaps,
            [0, 0],
            cantrips,
        ),
    ];
    offers.into_iter().filter(|offer| offer.capacity > 0)
}

impl Offer {
    pub fn room(&self) -> Option<&Room> {
        if let Options::Spells(room) = &self.options { Some(room) } else { None }
    }
}

impl Picks {
    /// The spells that features keep prepared, which take no room.
    pub fn always_prepared(&self) -> Vec<&'static str> {
        let features = self.features.iter().map(|gained| gained.feature);
        let plain = features.filter(|feature| match feature.cast.paid {
            Payment::Slot => feature.cast.uses.is_none(),
            Payment::Either => true,
            Payment::Nothing => false,
        });
        plain.flat_map(|feature| &feature.spells).map(String::as_str).collect()
    }

    pub(super) fn choose_spells(&mut self, career: &Career<'_>) -> Result<(), HeroError> {
        let (book, granted) = (career.spellbook(), self.always_prepared());
        for offer in &mut self.offers {
            let (Some(room), Some(typed)) = (offer.room(), career.spec.picks(&offer.name)) else { continue };
            let mut names = typed.iter().map(|name| book.proper_name(name)).collect::<Result<Vec<_>, _>>()?;
            if let Some(&name) = names.iter().find(|name| !room.admits(name)) {
                let fix = "pick a spell of the right list and level".to_owned();
                return Err(HeroError::NotOpen { option: name.to_owned(), choice: offer.name.clone(), fix });
            }
            names.retain(|name| !granted.contains(name));
            // What is prepared depends on a score, which a lost item can lower.
            if room.is_main {
                let mut counted = 0;
                self.surplus.extend(names.extract_if(.., |name| {
                    counted += usize::from(offer.takes_room(name));
                    offer.takes_room(name) && counted > offer.capacity
                }));
            }
            offer.give(names)?;
        }
        if let Some(typed) = &career.spec.spells {
            self.share_out(typed, &granted, career)?;
        }
        let mut taken = granted;
        for offer in &mut self.offers {
            let Some(room) = offer.room() else { continue };
            let is_new = |name: &&str| (room.cast.paid != Payment::Slot || !taken.contains(name)) && room.admits(name);
            offer.wanted = offer.wanted.iter().copied().filter(is_new).collect();
            if !offer.given {
                offer.picks = offer.filled(Vec::new());
            }
            taken.extend(&offer.picks);
        }
        Ok(())
    }

    /// Puts each spell of a spec's one list in the first choice that has room for it, the hardest to place first.
    fn share_out(&mut self, typed: &[String], granted: &[&str], career: &Career<'_>) -> Result<(), HeroError> {
        let mut spells: Vec<&'static str> = Vec::new();
        for name in typed {
            let name = career.spellbook().proper_name(name)?;
            let is_picked = self.offers.iter().any(|offer| offer.room().is_some() && offer.picks.contains(&name));
            if !granted.contains(&name) && !spells.contains(&name) && !is_picked {
                spells.push(name);
            }
        }
        let open: Vec<usize> = (0..self.offers.len()).filter(|&index| !self.offers[index].given).collect();
        let rooms = || self.offers.iter().filter_map(Offer::room);
        let is_a_gift =
            |spell: &str| self.features.iter().any(|own| own.feature.spells.iter().any(|gift| gift == spell));
        spells.retain(|spell| !is_a_gift(spell) || rooms().any(|room| room.is_main && room.admits(spell)));
        if let Some(&spell) = spells.iter().find(|spell| !rooms().any(|room| room.admits(spell))) {
            let listed = rooms().any(|room| room.is_main && room.lists(spell));
            return Err(match career.spellbook().level_of(spell).filter(|_| listed) {
                _ if career.castings().count() == 0 => career.lacks("spells", "spells"),
                Some(level) => HeroError::SpellTooHigh { spell: spell.to_owned(), level },
                None => HeroError::SpellOffList { spell: spell.to_owned(), class: career.first().name.clone() },
            });
        }
        spells.sort_by_cached_key(|spell| rooms().filter(|room| room.is_main && room.admits(spell)).count());
        for offer in &mut self.offers {
            offer.given |= offer.room().is_some_and(|room| room.is_main);
        }
        for spell in spells {
            let has_room = |offer: &Offer| {
                let held = offer.picks.iter().filter(|pick| offer.takes_room(pick)).count();
                offer.room().is_some_and(|room| room.admits(spell))
                    && (held < offer.capacity || !offer.takes_room(spell))
            };
            match open.iter().find(|&&index| has_room(&self.offers[index])) {
                Some(&index) => self.offers[index].give([spell])?,
                None => self.surplus.push(spell),
            }
        }
        Ok(())
    }
}
