//! What a hero wears and wields.
//!
//! Drawing and stowing weapons is free, so every weapon is always at hand. A shield stays on.

use enumset::EnumSet;

use super::career::{Career, Gained};
use super::catalog::equipment;
use super::equipment::{Armor, Grip, Weapon, Weight};
use super::feature::Dress;
use super::{HeroError, Item};
use crate::{Property, Ruleset, Scores};

pub(super) const MOST_WEAPONS: usize = 20;
const MOST_ITEMS: usize = 20;
const MOST_ATTUNED: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Wielded<'a> {
    pub weapon: &'a Weapon,
    pub magic: Option<&'static Item>,
}

#[derive(Default)]
pub(super) struct Kit<'a> {
    edition: Ruleset,
    pub armor: Option<&'static Armor>,
    pub shield: bool,
    pub weapons: Vec<Wielded<'a>>,
    /// The magic of its weapons included.
    pub items: Vec<&'static Item>,
    /// A versatile weapon is held in one hand, even with the other free.
    pub duels: bool,
}

impl<'a> Kit<'a> {
    pub fn new(career: &Career<'a>) -> Result<Self, HeroError> {
        let duels = career.named_style().is_some_and(|style| style.grip == Grip::OneHanded);
        let mut kit = Self { edition: career.spec.edition(), duels, ..Self::default() };
        kit.take_weapons(career)?;
        kit.take_armor(career.spec.armor.as_ref().or(career.first().ready_made.armor.at(career.level)))?;
        kit.take_shield(career)?;
        kit.take_items(career)?;
        Ok(kit)
    }

    pub fn dress(&self) -> EnumSet<Dress> {
        let armor = match self.armor.map(|armor| armor.weight) {
            None => Dress::NoArmor | Dress::NoHeavyArmor,
            Some(Weight::Heavy) => Dress::Armor.into(),
            Some(_) => Dress::Armor | Dress::NoHeavyArmor,
        };
        armor | if self.shield { Dress::Shield } else { Dress::NoShield }
    }

    /// The hero's scores, where items raise them.
    pub fn raised(&self, mut scores: Scores) -> Scores {
        for (&ability, &least) in self.items.iter().flat_map(|item| &item.feature.scores) {
            scores.0[ability as usize] = scores.score(ability).max(least);
        }
        scores
    }

    /// The light weapons, if there is a hand for a second.
    pub fn light_weapons(&self) -> impl Iterator<Item = Wielded<'a>> + Clone {
        self.weapons.iter().copied().filter(|own| !self.shield && own.weapon.pairs_under(self.edition.rules()))
    }

    pub fn grip(&self, weapon: &Weapon) -> Grip {
        if weapon.name == equipment(self.edition).unarmed_strike.name {
            Grip::Unarmed
        } else if weapon.reach.is_none() {
            Grip::Ranged
        } else if weapon.is_light_melee() && self.light_weapons().count() > 1 {
            Grip::Paired
        } else if weapon.needs_both_hands() || (weapon.versatile.is_some() && !self.shield && !self.duels) {
            Grip::TwoHanded
        } else {
            Grip::OneHanded
        }
    }

    pub fn first_grip(&self) -> Option<Grip> {
        self.weapons.first().map(|first| self.grip(first.weapon))
    }

    /// Weapons that a spec names come beside those of an imported sheet.
    fn take_weapons(&mut self, career: &Career<'a>) -> Result<(), HeroError> {
        if let Some(own) = career.spec.imported.as_ref().and_then(|imported| imported.weapons.as_ref()) {
            at_most("weapons", "weapons", own.len(), MOST_WEAPONS)?;
            self.weapons.extend(own.iter().map(|weapon| Wielded { weapon, magic: None }));
            if career.spec.weapons.is_none() {
                return Ok(());
            }
        }
        let chosen = career.spec.weapons.as_ref().or(career.named_style().and_then(|style| style.weapons.as_ref()));
        let names = chosen.unwrap_or(&career.first().ready_made.weapons);
        at_most("weapons", "weapons", names.len(), MOST_WEAPONS)?;
        for name in names {
            let (name, magic) = split_plus(name, "Weapon")?;
            self.weapons.push(Wielded { weapon: equipment(self.edition).weapon(&name)?, magic });
            self.items.extend(magic);
        }
        Ok(())
    }

    fn take_armor(&mut self, name: Option<&String>) -> Result<(), HeroError> {
        let Some(name) = name else { return Ok(()) };
        let (name, magic) = split_plus(name, "Armor")?;
        self.items.extend(magic);
        self.armor = equipment(self.edition).armor(&name)?;
        Ok(())
    }

    /// Features may teach heavier armor than the class does, and then bring a ready-made suit of it.
    pub fn fit_armor(&mut self, career: &Career<'_>, features: &[Gained]) -> Result<(), HeroError> {
        let features = features.iter().map(|gained| gained.feature);
        let heavier = features.clone().find_map(|feature| feature.ready_made_armor.at(career.level));
        self.take_armor(heavier.filter(|_| career.spec.armor.is_none() && self.armor.is_some()))?;
        let mut training = career.training().chain(features.map(|feature| &feature.training));
        match self.armor.filter(|_| career.spec.imported.is_none()) {
            Some(armor) if !training.any(|training| training.armor.contains(&armor.weight)) => {
                Err(not_proficient(career, format!("{} armor", armor.name.to_lowercase())))
            }
            _ => Ok(()),
        }
    }

    /// The ready-made shield is left behind if the weapons want both hands.
    fn take_shield(&mut self, career: &Career<'_>) -> Result<(), HeroError> {
        let two_handed = self.weapons.iter().map(|own| own.weapon).find(|weapon| weapon.needs_both_hands());
        let suits = two_handed.is_none() && self.first_grip() != Some(Grip::Paired);
        self.shield = career.spec.shield.unwrap_or(career.first().ready_made.shield && suits);
        match two_handed {
            _ if !self.shield || career.spec.imported.is_some() => Ok(()),
            _ if !career.training().any(|training| training.shields) => {
                Err(not_proficient(career, "shields".to_owned()))
            }
            Some(weapon) => Err(HeroError::ShieldInTheWay { weapon: weapon.name.to_lowercase() }),
            None => Ok(()),
        }
    }

    /// The rarest magic goes to the first weapon that it fits. Ready-made magic gives way when no weapon is left.
    fn take_items(&mut self, career: &Career<'_>) -> Result<(), HeroError> {
        at_most("items", "items", career.spec.items.len(), MOST_ITEMS)?;
        let own_weapons = career.spec.imported.as_ref().is_some_and(|imported| imported.weapons.is_some());
        let is_ready_made = career.spec.weapons.is_none() && !own_weapons;
        let ready_made = career.first().ready_made.items.at(career.level).filter(|_| is_ready_made);
        let given = career.spec.items.iter().map(|name| Ok((Item::of(self.edition, name)?, true)));
        let mut items: Vec<_> = given.collect::<Result<_, HeroError>>()?;
        let spare = self.weapons.len().saturating_sub(items.iter().filter(|(own, _)| own.enchants.is_some()).count());
        for name in ready_made.into_iter().flatten().take(spare) {
            items.push((Item::of(self.edition, name)?, false));
        }
        items.sort_by_key(|(item, _)| (item.enchants.as_ref().is_some_and(Vec::is_empty), !(item.rarity as u8)));
        for (item, given) in items {
            match self.take_item(item, career) {
                Err(error) if given => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    fn take_item(&mut self, item: &'static Item, career: &Career<'_>) -> Result<(), HeroError> {
        let unfit = |why: String| Err(HeroError::ItemUnfit { item: item.name().to_owned(), why });
        let clashes = |own: &&&Item| {
            (item.place.is_some() && own.place == item.place) || (item.enchants.is_none() && own.name() == item.name())
        };
        if item.is_potion() {
            return Err(HeroError::Potion(item.name().to_owned()));
        }
        if let Some(other) = self.items.iter().find(clashes) {
            return unfit(format!("cannot be used beside the hero's {}", other.name()));
        }
        let most = MOST_ATTUNED + career.reached().map(|own| own.feature.attunements).sum::<usize>();
        if item.attunement && self.items.iter().filter(|own| own.attunement).count() == most {
            return unfit(format!("needs attunement, and a hero can be attuned to {most} items"));
        }
        let may_cast = career.castings().count() > 0 || career.spec.imported.is_some();
        if item.for_casters && !may_cast && !career.reached().any(|own| own.feature.uses_any_item) {
            return unfit("is for a spellcaster".to_owned());
        }
        if let Some(dress) = (item.feature.wearing - self.dress()).iter().next() {
            return unfit(format!(
                "is for a hero who wears {}",
                if dress == Dress::Shield { "a shield" } else { dress.word() }
            ));
        }
        if let Some(kinds) = &item.enchants {
            let fits = |own: &&mut Wielded<'_>| {
                let is_plain = own.magic.is_none() && !own.weapon.properties.contains(Property::Magical);
                is_plain && (kinds.is_empty() || own.weapon.is_among(kinds))
            };
            let Some(wielded) = self.weapons.iter_mut().find(fits) else {
                return unfit("fits none of the hero's plain weapons".to_owned());
            };
            wielded.magic = Some(item);
        }
        self.items.push(item);
        Ok(())
    }
}

/// Parts `longsword +1` or `+1 longsword` into the plain name and the item `+1 Weapon`.
fn split_plus(name: &str, kind: &str) -> Result<(String, Option<&'static Item>), HeroError> {
    let Some((before, after)) = name.split_once('+') else { return Ok((name.to_owned(), None)) };
    let (bonus, after) = after.split_at(after.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(after.len()));
    let plain = format!("{before}{after}").trim_matches([' ', ',', '(', ')']).to_owned();
    Ok((plain, Some(Item::named(&format!("+{bonus} {kind}"))?)))
}

fn at_most(what: &'static str, field: &'static str, found: usize, most: usize) -> Result<(), HeroError> {
    if found > most { Err(HeroError::TooMany { what, field, found, most }) } else { Ok(()) }
}

fn not_proficient(career: &Career<'_>, gear: String) -> HeroError {
    HeroError::NotProficient { class: career.first().name.clone(), gear }
}
