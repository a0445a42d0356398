//! A hero's race and classes, and the scores, hit dice and spell slots that come of them.

use super::catalog::{self, Shared, find};
use super::choice::{Choice, FIGHTING_STYLE};
use super::class::{Casting, Class, Training, slots_of_caster};
use super::feature::{Feature, Suits};
use super::race::{Background, Race};
use super::{HeroError, HeroSpec, MAX_LEVEL};
use crate::{Ability, DiceExpression, Ruleset, Scores, Spellbook, UnknownName, proficiency_bonus, same_name};

const STANDARD_ARRAY: [u8; 6] = [15, 14, 13, 12, 10, 8];
/// Ability score increases stop here.
pub(super) const HIGHEST_SCORE: u8 = 20;

/// A class, and the hero's level in it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Calling {
    pub class: &'static Class,
    pub level: u8,
}

/// A feature that a hero has, and the class that it comes from, if any.
#[derive(Clone, Copy)]
pub(super) struct Gained {
    pub feature: &'static Feature,
    pub from: Option<Calling>,
}

pub(super) struct Career<'a> {
    pub spec: &'a HeroSpec,
    pub race: &'static Race,
    pub background: Option<&'static Background>,
    /// There is at least one.
    pub callings: Vec<Calling>,
    pub level: u8,
    /// Those that take the place of Ability Score Improvements.
    pub feats: Vec<&'static Feature>,
}

impl<'a> Career<'a> {
    pub fn new(spec: &'a HeroSpec) -> Result<Self, HeroError> {
        let mut callings: Vec<Calling> = Vec::new();
        for (place, (name, level)) in spec.classes().enumerate() {
            let class = spec.class_named(name)?;
            if !(1..=MAX_LEVEL).contains(&level) {
                return Err(HeroError::LevelOutOfRange(level.into()));
            }
            if spec.classes().take(place).any(|(earlier, _)| same_name(earlier, name)) {
                return Err(HeroError::ClassTwice(class.name.clone()));
            }
            callings.push(Calling { class, level });
        }
        let level = callings.iter().map(|calling| calling.level).fold(0, u8::saturating_add);
        if level > MAX_LEVEL {
            return Err(HeroError::TooManyLevels(level));
        }
        // An imported hero borrows racial features one by one, and the default race has none.
        let (origins, is_own) = (catalog::origins(spec.edition()), spec.imported.is_none());
        let race = if is_own {
            origins.race(spec.race.as_deref(), spec.edition().rules())?
        } else {
            &catalog::origins(Ruleset::default()).races[0]
        };
        let mut career = Self { spec, race, background: None, callings, level, feats: Vec::new() };
        if let Some(name) =
            spec.background.as_ref().or(career.first().ready_made.background.as_ref().filter(|_| is_own))
        {
            if origins.backgrounds.is_empty() {
                return Err(career.lacks("background under the 2014 rules", "background"));
            }
            career.background = Some(find("background", name, &origins.backgrounds, |own| &own.name)?);
        }
        career.take_feats()?;
        Ok(career)
    }

    pub fn shared(&self) -> &'static Shared {
        catalog::shared(self.spec.edition())
    }

    pub fn spellbook(&self) -> &'static Spellbook {
        Spellbook::of(self.spec.edition())
    }

    pub fn first(&self) -> &'static Class {
        self.callings[0].class
    }

    /// Of each calling's class, in lower case.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let proper = |name: &str| catalog::class_names().find(|own| same_name(own, name)).map(str::to_owned);
        self.spec.classes().map(move |(name, _)| proper(name).unwrap_or_else(|| name.to_lowercase()))
    }

    pub fn proficiency(&self) -> i8 {
        proficiency_bonus(self.level)
    }

    pub fn lacks(&self, feature: &'static str, field: &'static str) -> HeroError {
        HeroError::NoSuchFeature { class: self.first().name.clone(), level: self.level, feature, field }
    }

    /// The level that counts for a feature of this class, or of none.
    pub fn level_in(&self, from: Option<Calling>) -> u8 {
        from.map_or(self.level, |calling| calling.level)
    }

    pub fn training(&self) -> impl Iterator<Item = &'static Training> + Clone {
        let later = self.callings[1..].iter().map(|calling| &calling.class.later_training);
        std::iter::once(&self.first().training).chain(later)
    }

    /// What the race offers, then each class, then feats.
    pub fn sources(&self) -> impl Iterator<Item = (Option<Calling>, &'static [Feature], &'static [Choice])> {
        let classes = self.callings.iter().map(|&own| (Some(own), &own.class.features[..], &own.class.choices[..]));
        std::iter::once((None, &self.race.features[..], &self.race.choices[..])).chain(classes).chain([(
            None,
            &[][..],
            &self.shared().choices[..],
        )])
    }

    /// The features that its levels have reached, options and those that need another included.
    pub fn reached(&self) -> impl Iterator<Item = Gained> {
        let all = self.sources().flat_map(|(from, all, _)| all.iter().map(move |feature| Gained { feature, from }));
        all.filter(|gained| gained.feature.level <= self.level_in(gained.from) && self.spec.keeps(&gained.feature.name))
    }

    /// The build of the first fighting style that the spec names.
    pub fn named_style(&self) -> Option<&'static Suits> {
        let name = self.spec.picks(FIGHTING_STYLE).map_or(self.spec.fighting_style.as_ref(), <[_]>::first)?;
        self.shared().styles.iter().find(|style| same_name(&style.name, name))?.suits.as_ref()
    }

    /// The class behind each Ability Score Improvement.
    pub fn improvements(&self) -> impl Iterator<Item = &'static Class> {
        self.callings.iter().flat_map(|&Calling { class, level }| {
            class.improvements.iter().filter(move |&&at| at <= level).map(move |_| class)
        })
    }

    /// The abilities, the most wanted first: the best of the first class, then what a mix of classes needs.
    pub fn priorities(&self) -> [Ability; 6] {
        let mut order = self.first().ready_made.abilities;
        let best = self.named_style().and_then(|style| style.best_ability).unwrap_or(order[0]);
        let is_needed = |ability| {
            let needs = |calling: &Calling| match calling.class.prerequisites[..] {
                [only] => only.contains(ability),
                ref either => !either.iter().any(|set| *set == best) && either[either.len() - 1].contains(ability),
            };
            self.callings.len() > 1 && self.callings.iter().any(needs)
        };
        order.sort_by_key(|&ability| (ability != best, !is_needed(ability)));
        order
    }

    /// The two points of an Ability Score Improvement: to the class's best key ability while it has room.
    pub fn suggested_increase(&self, class: &Class, mut scores: Scores) -> Vec<Ability> {
        let best = class.key_abilities.iter().rev().max_by_key(|&&ability| scores.score(ability)).copied();
        let order = self.priorities();
        let point = |_| {
            let ability = best.into_iter().chain(order).find(|&ability| scores.score(ability) < HIGHEST_SCORE)?;
            scores.0[ability as usize] += 1;
            Some(ability)
        };
        (0..2).filter_map(point).collect()
    }

    /// What features add to a score.
    pub fn boost(&self, ability: Ability) -> u8 {
        self.reached().filter_map(|gained| gained.feature.increases.get(&ability)).sum()
    }

    /// Its scores without its items.
    pub fn scores(&self) -> Result<Scores, HeroError> {
        let (mut scores, mut free) = (Scores::default(), self.race.free_increases);
        for (ability, score) in self.priorities().into_iter().zip(STANDARD_ARRAY) {
            let increase = self.race.increases.get(&ability).copied().unwrap_or_else(|| {
                let takes_one = free > 0;
                free = free.saturating_sub(1);
                takes_one.into()
            });
            scores.0[ability as usize] = score + increase;
        }
        if let Some(background) = self.background {
            let open = self.priorities().into_iter().filter(|&ability| background.abilities.contains(ability));
            open.zip([2, 1]).for_each(|(ability, increase)| scores.0[ability as usize] += increase);
        }
        for class in self.improvements().skip(self.feats.len()) {
            self.suggested_increase(class, scores).into_iter().for_each(|ability| scores.0[ability as usize] += 1);
        }
        for feat in &self.feats {
            self.suggested_raise(feat, scores).into_iter().for_each(|ability| scores.0[ability as usize] += 1);
        }
        for (&ability, chosen) in Ability::ALL.iter().zip(self.spec.scores.in_order()) {
            scores.0[ability as usize] = match chosen {
                Some(score @ 1..=30) => score,
                Some(score) => return Err(HeroError::Score { ability, score }),
                None => scores.score(ability) + self.boost(ability),
            };
        }
        Ok(scores)
    }

    pub fn check_prerequisites(&self, scores: Scores) -> Result<(), HeroError> {
        let is_mixed = self.callings.len() > 1 && self.spec.imported.is_none();
        let unmet = self.callings.iter().find(|calling| is_mixed && !calling.class.admits(scores));
        if let Some(Calling { class, .. }) = unmet {
            let sets = class.prerequisites.iter().map(|set| needing(set.iter().map(|own| (own, Class::PREREQUISITE))));
            let (what, needs) = (format!("a multiclassed {}", class.name), sets.collect::<Vec<_>>().join(" or "));
            return Err(HeroError::Prerequisite { what, needs });
        }
        self.feats.iter().try_for_each(|feat| self.check_feat(feat, scores))
    }

    /// The whole die at 1st level and its average, rounded up, after that. Each level gives at least 1.
    pub fn hit_points(&self, scores: Scores) -> u16 {
        let gain = |face: u8| u16::from(face.saturating_add_signed(scores.modifier(Ability::Constitution)).max(1));
        let usual = |class: &Class| gain(class.hit_die / 2 + 1);
        let all: u16 = self.callings.iter().map(|calling| usual(calling.class) * u16::from(calling.level)).sum();
        all - usual(self.first()) + gain(self.first().hit_die)
    }

    /// The largest first.
    pub fn hit_dice(&self, bonus: i16) -> DiceExpression {
        let mut callings = self.callings.clone();
        callings.sort_by_key(|calling| std::cmp::Reverse(calling.class.hit_die));
        callings.iter().fold(DiceExpression::flat(bonus), |mut dice, calling| {
            dice.add(&DiceExpression::new(calling.level, calling.class.hit_die, 0));
            dice
        })
    }

    /// The classes in which it has come to cast spells.
    pub fn castings(&self) -> impl Iterator<Item = (Calling, &'static Casting)> + Clone {
        let all = self.callings.iter().filter_map(|&calling| Some((calling, calling.class.casting.as_ref()?)));
        all.filter(|(calling, casting)| !casting.own_slots(calling.level).is_empty())
    }

    /// Several classes with Spellcasting pool their caster levels. Pact Magic's slots come on top.
    pub fn slots(&self) -> Vec<u8> {
        let paces = self.spec.classes().zip(&self.callings).filter_map(|((name, level), calling)| {
            let imported = self.spec.imported.as_ref().and_then(|imported| imported.class(name)?.pace);
            Some((imported.or_else(|| calling.class.casting.as_ref()?.pace())?, level))
        });
        let paces: Vec<_> = paces.filter(|&(pace, level)| pace.alone(level) > 0).collect();
        let mut slots = slots_of_caster(match paces[..] {
            [(pace, level)] => pace.alone(level),
            _ => paces.iter().map(|&(pace, level)| pace.pooled(level)).sum(),
        });
        for (calling, casting) in self.castings().filter(|(_, casting)| casting.pace().is_none()) {
            let own = casting.own_slots(calling.level);
            slots.resize(slots.len().max(own.len()), 0);
            slots.iter_mut().zip(own).for_each(|(all, own)| *all += own);
        }
        slots
    }
}

impl HeroSpec {
    /// As they are written, the first first, each with its level.
    fn classes(&self) -> impl Iterator<Item = (&str, u8)> {
        std::iter::once((&self.class, &self.level)).chain(&self.multiclass).map(|(name, &level)| (name.as_str(), level))
    }

    pub(super) fn class_named(&self, name: &str) -> Result<&'static Class, UnknownName> {
        let foreign = self.imported.as_ref().and_then(|imported| imported.class(name)?.hit_die);
        foreign.map_or_else(|| catalog::class(self.edition(), name), |hit_die| Ok(catalog::adventurer(hit_die)))
    }
}

pub(super) fn needing(scores: impl Iterator<Item = (Ability, u8)>) -> String {
    scores.map(|(ability, score)| format!("{ability} {score}")).collect::<Vec<_>>().join(" and ")
}
