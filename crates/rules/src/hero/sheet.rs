//! Working out a hero's numbers from a spec.

use std::collections::BTreeMap;

use enumset::EnumSet;

use super::career::{Career, Gained};
use super::choice::Picks;
use super::equipment::Grip;
use super::feature::{Benefits, Feature};
use super::kit::Kit;
use super::template::Scope;
use super::{HeroError, HeroSpec, Imported};
use crate::{Ability, Action, Creature, Gate, Modifier, Scores, Skill, Speeds, Test, Trait, Uses, capitalized};

pub(super) const LONGEST_NAME: usize = 60;
/// What armor too heavy for its wearer takes off their speed.
const ARMOR_DRAG: u16 = 10;

/// A spec whose every name has been looked up.
pub(super) struct Sheet<'a> {
    pub career: Career<'a>,
    pub kit: Kit<'a>,
    /// With what items raise.
    pub scores: Scores,
    pub picks: Picks,
    /// Those that work in the hero's dress.
    pub features: Vec<(Gained, Benefits)>,
}

impl<'a> Sheet<'a> {
    pub fn new(spec: &'a HeroSpec) -> Result<Self, HeroError> {
        let career = Career::new(spec)?;
        let own_scores = career.scores()?;
        career.check_prerequisites(own_scores)?;
        let mut kit = Kit::new(&career)?;
        let scores = kit.raised(own_scores);
        let picks = Picks::new(&career, &kit, scores)?;
        kit.fit_armor(&career, &picks.features)?;
        let mut styles = picks.features.iter().filter_map(|gained| gained.feature.suits.as_ref());
        kit.duels |= styles.next().is_some_and(|style| style.grip == Grip::OneHanded);

        let mut all = picks.features.clone();
        let owned = career.all_feats().chain(kit.items.iter().map(|item| &item.feature));
        for gained in career.borrowed().chain(owned.map(|feature| Gained { feature, from: None })) {
            // Two weapons may have the same magic.
            if all.iter().all(|earlier| !std::ptr::eq(earlier.feature, gained.feature)) {
                all.push(gained);
            }
        }
        let values = all.iter().flat_map(|gained| gained.feature.values.clone()).collect();
        let work_out = |gained: Gained| {
            let (level, proficiency) = (career.level_in(gained.from), career.proficiency());
            let columns = gained.from.map(|calling| &calling.class.table);
            (gained, Scope { level, proficiency, scores, columns, values: &values }.fill(&gained.feature.template))
        };
        let working = all.into_iter().filter(|gained| gained.feature.wearing.is_subset(kit.dress()));
        let features = working.map(work_out).collect();
        Ok(Self { career, kit, scores, picks, features })
    }

    pub fn creature(&self) -> Result<Creature, HeroError> {
        let (race, spec, scores) = (self.career.race, self.career.spec, self.scores);
        let per_die = i16::from(scores.modifier(Ability::Constitution)) * i16::from(self.career.level);
        let mut creature = Creature {
            name: self.name()?,
            ruleset: spec.edition(),
            size: race.size,
            tags: std::iter::once(&race.name).chain(&race.tags).cloned().collect(),
            shield: self.kit.shield,
            hands_full: self.kit.shield,
            metal_armor: self.kit.armor.is_some_and(|armor| armor.metal),
            hit_points: spec.hit_points.unwrap_or_else(|| self.hit_points()),
            hit_dice: self.career.hit_dice(per_die.saturating_add_unsigned(self.extra_hit_points())),
            speed: self.speed(),
            scores,
            saves: self.saves().iter().map(|save| (save, scores.modifier(save) + self.career.proficiency())).collect(),
            skills: Skill::ALL.iter().filter_map(|&skill| Some((skill, self.skill_bonus(skill, scores)?))).collect(),
            extra_attacks: self.extra_attacks(),
            traits: self.noisy_armor().into_iter().collect(),
            actions: self.weapon_attacks(),
            ..Creature::default()
        };
        self.learn_spells(&mut creature);
        for (gained, benefits) in &self.features {
            self.add_feature(&mut creature, *gained, benefits);
        }
        creature.armor_class = self.armor_class();
        creature.traits.extend_from_slice(&spec.traits);
        self.learn_homebrew(&mut creature)?;
        pool_counters(&mut creature);
        self.imported().for_each(|imported| imported.finish(&mut creature));
        creature.gather_companions();
        creature.validate()?;
        Ok(creature)
    }

    pub fn imported(&self) -> impl Iterator<Item = &'a Imported> + use<'a> {
        self.career.spec.imported.as_deref().into_iter()
    }

    pub fn benefits(&self) -> impl Iterator<Item = &Benefits> {
        self.features.iter().map(|(_, benefits)| benefits)
    }

    pub fn is_item(&self, feature: &Feature) -> bool {
        self.kit.items.iter().any(|item| std::ptr::eq(&item.feature, feature))
    }

    /// Its hit points, whatever the spec gives.
    pub fn hit_points(&self) -> u16 {
        self.career.hit_points(self.scores) + self.extra_hit_points()
    }

    pub fn extra_attacks(&self) -> u8 {
        let imported = self.imported().map(|imported| imported.extra_attacks);
        self.benefits().map(|benefits| benefits.extra_attacks).chain(imported).max().unwrap_or(0)
    }

    pub fn saves(&self) -> EnumSet<Ability> {
        let more = self.benefits().map(|benefits| benefits.saves).chain(self.imported().map(|own| own.saves));
        more.fold(self.career.first().saves, |all, more| all | more)
    }

    /// Expertise in a skill brings proficiency with it.
    pub fn skills(&self) -> EnumSet<Skill> {
        let of_background = self.career.background.into_iter().flat_map(|background| background.skills);
        let ready_made = self.career.first().ready_made.skills.iter().copied().chain(of_background).collect();
        let listed = match &self.career.spec.skills {
            Some(listed) => listed.iter().collect(),
            None => self.benefits().fold(ready_made, |all: EnumSet<_>, benefits| all | benefits.ready_made_skills),
        };
        let more = self.career.training().map(|own| own.tools).chain(self.benefits().map(|own| own.skills));
        more.fold(listed | self.expertise(), |all, more| all | more)
    }

    fn expertise(&self) -> EnumSet<Skill> {
        self.imported().fold(self.picks.expertise(), |all, imported| all | imported.expertise)
    }

    /// The bonus of a skill with these scores, where it is more than the ability modifier.
    pub fn skill_bonus(&self, skill: Skill, scores: Scores) -> Option<i8> {
        let training = if self.skills().contains(skill) {
            self.career.proficiency() * if self.expertise().contains(skill) { 2 } else { 1 }
        } else {
            *self.benefits().filter_map(|benefits| benefits.untrained.get(&skill.ability())).max()?
        };
        Some(scores.modifier(skill.ability()) + training)
    }

    fn name(&self) -> Result<String, HeroError> {
        let Some(name) = self.career.spec.name.as_deref().map(str::trim) else {
            return Ok(capitalized(self.career.names().next().unwrap_or_default()));
        };
        if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            return Err(HeroError::Name { most: LONGEST_NAME });
        }
        Ok(name.to_owned())
    }

    fn extra_hit_points(&self) -> u16 {
        self.benefits().map(|benefits| benefits.hit_points).sum()
    }

    fn speed(&self) -> Speeds {
        let too_heavy = self.kit.armor.is_some_and(|armor| self.scores.score(Ability::Strength) < armor.strength);
        let drag = if too_heavy && !self.benefits().any(|own| own.unslowed_by_armor) { ARMOR_DRAG } else { 0 };
        let own = self.imported().next().map_or(Speeds::walking(self.career.race.speed - drag), |own| own.speed);
        let walk = own.walk.saturating_add(self.benefits().map(|benefits| benefits.speed).sum());
        Speeds { walk, fly: if self.benefits().any(|own| own.flies) { walk } else { own.fly }, ..own }
    }

    fn noisy_armor(&self) -> Option<Trait> {
        let armor = self.kit.armor.filter(|armor| armor.noisy)?;
        let modifiers = vec![Modifier::Disadvantage { on: Test::Stealth.into(), when: Gate::default() }];
        Some(Trait { name: armor.name.clone(), uses: None, modifiers })
    }

    /// One formula counts, the best. A second class does not give a feature of the same name again.
    fn armor_class(&self) -> u8 {
        if let Some(given) = self.career.spec.armor_class {
            let modifiers = self.benefits().flat_map(|benefits| &benefits.modifiers);
            let added = modifiers.map(|modifier| if let Modifier::ArmorClass(more) = *modifier { more } else { 0 });
            return given.saturating_add_signed(-added.sum::<i8>());
        }
        let dexterity = self.scores.modifier(Ability::Dexterity);
        let worn = self.kit.armor.map_or(10_u8.saturating_add_signed(dexterity), |armor| armor.armor_class(dexterity));
        let formulas =
            self.features.iter().rev().filter_map(|(gained, own)| Some((&gained.feature.name, own.armor_class?)));
        let best = formulas.collect::<BTreeMap<_, _>>().into_values().fold(worn, u8::max);
        let shield = if self.kit.shield { Creature::SHIELD_BONUS } else { 0 };
        best + shield + self.benefits().map(|benefits| benefits.armor_bonus).sum::<u8>()
    }

    fn add_feature(&self, creature: &mut Creature, gained: Gained, benefits: &Benefits) {
        let name = &gained.feature.name;
        if let Some(own) = benefits.as_trait(gained.feature) {
            creature.traits.retain(|earlier| earlier.name != own.name);
            creature.traits.push(own);
        }
        for action in benefits.actions.iter().filter(|action| self.career.spec.keeps(&action.name)) {
            let name = if action.name.is_empty() { name } else { &action.name };
            let action = Action { name: name.clone(), ..action.clone() };
            let armed = benefits
                .strikes_with
                .map_or(Some(action.clone()), |hand| self.armed(action, hand, benefits.strikes_for.as_ref()));
            if let Some(action) = armed {
                creature.actions.retain(|earlier| earlier.name != action.name);
                creature.learn(&action, self.career.level_in(gained.from));
            }
        }
        creature.companions.extend(benefits.shape.as_ref().and_then(|shape| self.shaped(shape)));
        creature.defenses = creature.defenses.with(&benefits.defenses);
        creature.senses = creature.senses.with(&benefits.senses);
        if benefits.no_effect_in_play && !creature.no_effect_in_play.contains(name) {
            creature.no_effect_in_play.push(name.clone());
        }
        creature.unmodelled.extend_from_slice(&benefits.unmodelled);
    }
}

/// Where two classes give the same counter, as Channel Divinity, the larger count serves both.
fn pool_counters(creature: &mut Creature) {
    let of_traits = creature.traits.iter_mut().map(|own| &mut own.uses);
    let mut all: Vec<&mut Uses> =
        of_traits.chain(creature.actions.iter_mut().map(|own| &mut own.uses)).flatten().collect();
    all.retain(|uses| uses.shared.is_some());
    for index in 0..all.len() {
        let alike = all.iter().filter(|other| other.shared == all[index].shared);
        all[index].count = alike.fold(0, |most, other| other.count.max(most));
    }
}
