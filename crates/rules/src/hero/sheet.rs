//! Working out a hero's numbers from a spec.

use enumset::EnumSet;

use super::catalog::{CATALOG, find};
use super::class::{Class, FightingStyle, Level};
use super::kit::Kit;
use super::race::Race;
use super::{HeroError, HeroSpec, MAX_LEVEL};
use crate::{Ability, Creature, DiceExpression, Scores, Skill, Speeds, proficiency_bonus};

const STANDARD_ARRAY: [u8; 6] = [15, 14, 13, 12, 10, 8];
/// Ability score increases stop here.
const HIGHEST_SCORE: u8 = 20;
const LONGEST_NAME: usize = 60;

/// A spec whose class, level and race have been looked up.
pub(super) struct Sheet<'a> {
    pub spec: &'a HeroSpec,
    pub class: &'static Class,
    pub race: &'static Race,
    /// The levels that the hero has reached. There is at least one.
    pub levels: &'static [Level],
}

impl<'a> Sheet<'a> {
    pub fn new(spec: &'a HeroSpec) -> Result<Self, HeroError> {
        let class = Class::named(&spec.class)?;
        if !(1..=MAX_LEVEL).contains(&spec.level) {
            return Err(HeroError::LevelOutOfRange(spec.level.into()));
        }
        let too_high = HeroError::LevelTooHigh { level: spec.level, highest: class.levels.len() as u8 };
        let levels = class.levels.get(..spec.level.into()).ok_or(too_high)?;
        Ok(Self { spec, class, race: Race::named(spec.race.as_deref())?, levels })
    }

    pub fn creature(&self) -> Result<Creature, HeroError> {
        let race = self.race;
        let style = self.chosen_style()?;
        let scores = self.scores(style)?;
        let mut creature = Creature {
            name: self.name()?,
            size: race.size,
            tags: vec![race.name.clone()],
            hit_points: self.spec.hit_points.unwrap_or_else(|| self.hit_points(scores)),
            hit_dice: self.hit_dice(scores),
            speed: Speeds::walking(race.speed),
            scores,
            saves: self.class.saves.iter().map(|save| (save, scores.modifier(save) + self.proficiency())).collect(),
            defenses: race.defenses,
            senses: race.senses,
            extra_attacks: self.levels.iter().map(|level| level.extra_attacks).sum(),
            unmodelled: race.unmodelled.clone(),
            no_effect_in_play: race.no_effect_in_play.clone(),
            traits: race.traits.clone(),
            ..Creature::default()
        };
        self.train_skills(&mut creature)?;
        let kit = Kit::new(self, style)?;
        kit.equip(&mut creature);
        self.prepare_spells(&mut creature, kit.is_armored())?;
        self.add_features(&mut creature);
        creature.gather_companions();
        creature.validate()?;
        Ok(creature)
    }

    pub fn proficiency(&self) -> i8 {
        proficiency_bonus(self.spec.level)
    }

    pub fn current_level(&self) -> &'static Level {
        &self.levels[self.levels.len() - 1]
    }

    /// The fighting styles open to the hero, the default first.
    pub fn styles(&self) -> impl Iterator<Item = &'static FightingStyle> + Clone + use<> {
        let names = self.levels.iter().flat_map(|level| &level.fighting_styles);
        names.filter_map(|name| CATALOG.styles.iter().find(|style| style.name == *name))
    }

    pub fn lacks(&self, feature: &'static str, field: &'static str) -> HeroError {
        HeroError::NoSuchFeature { class: self.class.name.clone(), level: self.spec.level, feature, field }
    }

    /// The whole die at 1st level and its average, rounded up, after that. Each level gives at least 1.
    pub fn hit_points(&self, scores: Scores) -> u16 {
        let gain = |face: u8| u16::from(face.saturating_add_signed(self.hit_point_bonus(scores)).max(1));
        gain(self.class.hit_die) + gain(self.class.hit_die / 2 + 1) * u16::from(self.spec.level - 1)
    }

    /// Ability Score Improvement: two points, to the best key ability while it has room.
    pub fn increased(&self, mut scores: Scores) -> Scores {
        let best = self.class.key_abilities.iter().rev().max_by_key(|&&ability| scores.score(ability));
        for _ in 0..2 {
            let mut wanted = best.into_iter().chain(&self.class.ready_made.abilities);
            if let Some(&ability) = wanted.find(|&&ability| scores.score(ability) < HIGHEST_SCORE) {
                scores.0[ability as usize] += 1;
            }
        }
        scores
    }

    fn name(&self) -> Result<String, HeroError> {
        let Some(name) = self.spec.name.as_deref().map(str::trim) else {
            let mut letters = self.class.name.chars();
            return Ok(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect());
        };
        if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            return Err(HeroError::Name { most: LONGEST_NAME });
        }
        Ok(name.to_owned())
    }

    fn chosen_style(&self) -> Result<Option<&'static FightingStyle>, HeroError> {
        let Some(name) = &self.spec.fighting_style else { return Ok(None) };
        if self.styles().next().is_none() {
            return Err(self.lacks("fighting style", "fighting_style"));
        }
        Ok(Some(find("fighting style", name, self.styles(), |style| &style.name)?))
    }

    fn scores(&self, style: Option<&FightingStyle>) -> Result<Scores, HeroError> {
        let mut order = self.class.ready_made.abilities;
        order.sort_by_key(|&ability| Some(ability) != style.and_then(|style| style.best_ability));
        let mut scores = Scores::default();
        for (ability, score) in order.into_iter().zip(STANDARD_ARRAY) {
            scores.0[ability as usize] = score + self.race.increases.get(&ability).unwrap_or(&0);
        }
        for _ in self.levels.iter().filter(|level| level.ability_increase) {
            scores = self.increased(scores);
        }
        for (&ability, chosen) in Ability::ALL.iter().zip(self.spec.scores.in_order()) {
            match chosen {
                Some(score @ 1..=30) => scores.0[ability as usize] = score,
                Some(score) => return Err(HeroError::Score { ability, score }),
                None => {}
            }
        }
        Ok(scores)
    }

    fn hit_point_bonus(&self, scores: Scores) -> i8 {
        scores.modifier(Ability::Constitution) + self.race.hit_points_per_level
    }

    fn hit_dice(&self, scores: Scores) -> DiceExpression {
        let bonus = i16::from(self.hit_point_bonus(scores)) * i16::from(self.spec.level);
        DiceExpression::new(self.spec.level, self.class.hit_die, bonus)
    }

    /// Expertise in a skill brings proficiency with it.
    fn train_skills(&self, creature: &mut Creature) -> Result<(), HeroError> {
        let listed = self.spec.skills.as_ref().unwrap_or(&self.class.ready_made.skills);
        let proficient = listed.iter().collect::<EnumSet<Skill>>() | self.class.tools | self.race.skills;
        let most = self.levels.iter().map(|level| level.expertise).sum();
        let expert: EnumSet<Skill> = match &self.spec.expertise {
            Some(chosen) => chosen.iter().collect(),
            None => listed.iter().take(most).collect(),
        };
        if expert.len() > most {
            return Err(match most {
                0 => self.lacks("expertise", "expertise"),
                _ => {
                    HeroError::TooMany { what: "skills with expertise", field: "expertise", found: expert.len(), most }
                }
            });
        }
        for skill in proficient | expert {
            let times = if expert.contains(skill) { 2 } else { 1 };
            creature.skills.insert(skill, creature.modifier(skill.ability()) + times * self.proficiency());
        }
        Ok(())
    }

    fn add_features(&self, creature: &mut Creature) {
        for level in self.levels {
            for own in &level.traits {
                creature.traits.retain(|earlier| earlier.name != own.name);
                creature.traits.push(own.clone());
            }
            for action in &level.actions {
                creature.actions.retain(|earlier| earlier.name != action.name);
                creature.learn(action, self.spec.level);
            }
            creature.no_effect_in_play.extend_from_slice(&level.no_effect_in_play);
        }
    }
}
