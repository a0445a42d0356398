//! Gaining a level: the questions that it asks, and the hero that comes of the answers.

use super::career::{Career, HIGHEST_SCORE};
use super::catalog::{self, find};
use super::choice::Offer;
use super::class::Class;
use super::feat::Category;
use super::feature::Feature;
use super::question::{Alternative, Answers, Question, alternatives, describe_spell, owned, record, spelled_out};
use super::sheet::Sheet;
use super::{Hero, HeroError, HeroSpec, MAX_LEVEL};
use crate::{Ability, Scores, capitalized, same_name};

const CLASS: &str = "Class";
const IMPROVEMENT: &str = "Ability Score Improvement";
const BOON: &str = "Epic Boon";
const RAISE: &str = "Ability Score Increase";

impl Hero {
    /// What the next level asks, given the answers so far. An answer may change the questions after it.
    ///
    /// ```
    /// # use rules::{Answers, Hero};
    /// let rogue = Hero::ready_made("rogue", 3)?;
    /// let questions = rogue.level_questions(&Answers::new())?;
    /// assert_eq!((&*questions[1].name, &*questions[1].suggested[0]), ("Ability Score Improvement", "Dexterity"));
    ///
    /// let answers = Answers::from([("class".to_owned(), vec!["fighter".to_owned()])]);
    /// assert_eq!(rogue.levelled_up_with(&answers)?.title(), "rogue 3/fighter 1");
    /// # Ok::<(), rules::HeroError>(())
    /// ```
    pub fn level_questions(&self, answers: &Answers) -> Result<Vec<Question>, HeroError> {
        Ok(Interview::hold(&self.spec, answers)?.questions)
    }

    /// The same hero one level higher, with the answers recorded in its spec.
    pub fn levelled_up_with(&self, answers: &Answers) -> Result<Self, HeroError> {
        let Interview { questions, next, .. } = Interview::hold(&self.spec, answers)?;
        for name in answers.keys() {
            find("question of this level", name, &questions, |question| &question.name)?;
        }
        self.succeeded_by(if self.spec.imported.is_some() { self.with_armor_class_following(next)? } else { next })
    }

    /// The same hero one level higher, having taken every suggestion.
    pub fn levelled_up(&self) -> Result<Self, HeroError> {
        self.levelled_up_with(&Answers::new())
    }

    /// Builds a changed spec. Hit points that were given change by as much as worked-out ones do.
    pub(super) fn succeeded_by(&self, mut next: HeroSpec) -> Result<Self, HeroError> {
        if let Some(given) = self.spec.hit_points {
            let (before, after) = (Sheet::new(&self.spec)?.hit_points(), Sheet::new(&next)?.hit_points());
            next.hit_points = Some(given.saturating_add(after).saturating_sub(before).max(1));
        }
        Self::new(next)
    }
}

/// The spec records an answer only where it would not come to the same by itself, so that a ready-made hero who takes
/// every suggestion stays ready-made.
struct Interview<'a> {
    answers: &'a Answers,
    before: Sheet<'a>,
    next: HeroSpec,
    questions: Vec<Question>,
}

impl<'a> Interview<'a> {
    fn hold(spec: &'a HeroSpec, answers: &'a Answers) -> Result<Self, HeroError> {
        let before = Sheet::new(spec)?;
        if before.career.level == MAX_LEVEL {
            return Err(HeroError::LevelOutOfRange((MAX_LEVEL + 1).into()));
        }
        let next = spelled_out(spec, &before);
        let mut interview = Self { answers, before, next, questions: Vec::new() };
        let class = interview.ask_class()?;
        let scores = interview.ask_improvement(class)?;
        interview.keep_scores(scores)?;
        interview.ask_choices(scores)?;
        Ok(interview)
    }

    fn ask(&mut self, question: Question) -> Result<Vec<String>, HeroError> {
        let given = self.answers.iter().find(|(name, _)| same_name(name, &question.name));
        let picks = question.read(given.map_or(&question.suggested, |(_, picks)| picks))?;
        self.questions.push(question);
        Ok(picks)
    }

    fn ask_class(&mut self) -> Result<&'static Class, HeroError> {
        let career = &self.before.career;
        let scores = career.scores()?;
        let may_mix = career.callings.iter().all(|calling| calling.class.admits(scores));
        let mut options = Vec::new();
        let names: Vec<String> = career.names().collect();
        let foreign =
            names.iter().map(String::as_str).filter(|name| catalog::class(career.spec.edition(), name).is_err());
        for name in foreign.chain(catalog::class_names().map(|name| name as &str)) {
            let (class, held) = (career.spec.class_named(name)?, names.iter().any(|own| own == name));
            if held || (may_mix && class.admits(scores)) {
                options.push(Alternative { name: capitalized(name), about: class.about.clone(), held });
            }
        }
        let highest = career.callings.iter().zip(&names).rev().max_by_key(|(calling, _)| calling.level);
        let suggested = highest.map(|(_, name)| capitalized(name)).unwrap_or_default();
        let question = Question::of_one(CLASS, "The class that gains the level.", options, suggested);
        let chosen = self.ask(question)?[0].to_lowercase();

        if same_name(&self.next.class, &chosen) {
            self.next.level += 1;
        } else {
            let typed = self.next.multiclass.keys().find(|name| same_name(name, &chosen));
            *self.next.multiclass.entry(typed.unwrap_or(&chosen).clone()).or_default() += 1;
        }
        Ok(self.next.class_named(&chosen)?)
    }

    /// The scores that the hero has at the new level.
    fn ask_improvement(&mut self, class: &Class) -> Result<Scores, HeroError> {
        let spec = self.next.clone();
        let (before, after) = (&self.before.career, Career::new(&spec)?);
        let mut scores = before.scores()?;
        let mut points = after.suggested_increase(class, scores);
        let boon = after.ready_made_boon().filter(|_| before.ready_made_boon().is_none());
        let improves = after.improvements().count() > before.improvements().count();
        for &ability in Ability::ALL {
            let score = &mut scores.0[ability as usize];
            *score = (*score + after.boost(ability) - before.boost(ability)).min(30);
        }
        if !improves || (points.is_empty() && boon.is_none()) {
            return Ok(scores);
        }
        points.dedup();
        let is_held = |feat: &Feature| self.before.features.iter().any(|(own, _)| own.feature.name == feat.name);
        let is_open = |feat: &&Feature| {
            !is_held(feat)
                && after.check_feat(feat, scores).is_ok()
                && (boon.is_none() || feat.category == Category::EpicBoon)
        };
        let feats: Vec<&Feature> = after.shared().feats.iter().filter(is_open).collect();
        let options =
            feats.iter().map(|feat| Alternative { name: feat.name.clone(), about: feat.about.clone(), held: false });
        let question = match boon {
            Some(boon) => {
                Question::of_one(BOON, "A feat for the greatest heroes.", options.collect(), boon.name.clone())
            }
            None => Question {
                name: IMPROVEMENT.to_owned(),
                about: "Raise one score by 2 or two by 1, up to 20, or take a feat.".to_owned(),
                least: 1,
                most: 2,
                options: abilities(scores, |own| scores.score(own) < HIGHEST_SCORE).chain(options).collect(),
                suggested: points.iter().map(|ability| capitalized(ability.word())).collect(),
            },
        };
        let picks = self.ask(question)?;
        for pick in &picks {
            match (Ability::from_word(pick), picks.len() as u8) {
                (Some(own), count) => scores.0[own as usize] = (scores.score(own) + 2 / count).min(HIGHEST_SCORE),
                (None, 1) => {
                    let feat = find("feat", pick, feats.iter().copied(), |feat| &feat.name)?;
                    // The ready-made boon is among them already.
                    if !after.feats.iter().any(|own| own.name == *pick) {
                        self.next.feats.push(pick.clone());
                    }
                    self.ask_raise(feat, &after, &mut scores)?;
                }
                (None, _) => {
                    let fix = "pick the feat alone, since it takes the place of both points".to_owned();
                    return Err(HeroError::NotOpen { option: pick.clone(), choice: IMPROVEMENT.to_owned(), fix });
                }
            }
        }
        Ok(scores)
    }

    fn ask_raise(&mut self, feat: &Feature, career: &Career<'_>, scores: &mut Scores) -> Result<(), HeroError> {
        let Some(suggested) = career.suggested_raise(feat, *scores) else { return Ok(()) };
        let options = abilities(*scores, |ability| feat.can_raise(ability, *scores)).collect();
        let question =
            Question::of_one(RAISE, "The feat raises one score by 1.", options, capitalized(suggested.word()));
        scores.0[self.ask(question)?[0].parse::<Ability>()? as usize] += 1;
        Ok(())
    }

    fn keep_scores(&mut self, scores: Scores) -> Result<(), HeroError> {
        if Career::new(&self.next)?.scores()? != scores {
            self.next.scores = scores.into();
        }
        Ok(())
    }

    /// Each choice is looked at afresh, since an answer may open another choice or change its options.
    fn ask_choices(&mut self, scores: Scores) -> Result<(), HeroError> {
        let mut seen: Vec<String> = Vec::new();
        loop {
            let spec = self.next.clone();
            let after = Sheet::new(&spec)?;
            let mut answered = None;
            for offer in &after.picks.offers {
                if seen.contains(&offer.name) {
                    continue;
                }
                seen.push(offer.name.clone());
                let picks = self.ask_choice(offer, &after)?;
                if picks.len() != offer.picks.len() || !picks.iter().all(|pick| offer.picks.contains(&pick.as_str())) {
                    answered = Some((&offer.name, picks));
                    break;
                }
                if offer.given {
                    record(&mut self.next, &offer.name, picks);
                }
            }
            let Some((name, picks)) = answered else { return Ok(()) };
            record(&mut self.next, name, picks);
            self.keep_scores(scores)?;
        }
    }

    fn ask_choice(&mut self, offer: &Offer, after: &Sheet<'_>) -> Result<Vec<String>, HeroError> {
        let earlier = self.before.picks.offer(&offer.name);
        let granted = after.picks.always_prepared();
        let mut held = earlier.map_or(Vec::new(), |earlier| earlier.picks.clone());
        held.retain(|pick| offer.room().is_none() || !granted.contains(pick));
        let lost = |picks: &[&str]| held.iter().filter(|own| !picks.contains(own)).map(|&own| own.to_owned()).collect();
        let dropped: Vec<String> = lost(&offer.picks);
        let suggested = match offer.given || dropped.len() > offer.swaps {
            true => offer.filled(held.iter().copied().filter(|own| !after.picks.surplus.contains(own)).collect()),
            false => offer.picks.clone(),
        };
        let level_of_class = |offer: &Offer| offer.from.map(|calling| calling.level);
        let is_open = earlier.is_none_or(|earlier| {
            offer.capacity > earlier.capacity || (offer.swaps > 0 && level_of_class(offer) > level_of_class(earlier))
        });
        if !is_open {
            return Ok(owned(if offer.given { &offer.picks } else { &suggested }));
        }

        let mut options = alternatives(offer, after);
        for &own in held.iter().chain(&suggested) {
            if options.iter().all(|(name, _)| *name != own) {
                options.push((own, describe_spell(after.career.spellbook(), own)));
            }
        }
        let alternative =
            |(name, about): (&str, _)| Alternative { name: name.to_owned(), about, held: held.contains(&name) };
        let picks = self.ask(Question {
            name: offer.name.clone(),
            about: offer.about.clone(),
            least: if offer.room().is_some() { 0 } else { suggested.len() },
            most: offer.capacity.max(suggested.len()),
            options: options.into_iter().map(alternative).collect(),
            suggested: owned(&suggested),
        })?;
        let dropped: Vec<String> = lost(&picks.iter().map(String::as_str).collect::<Vec<_>>());
        if dropped.len() > offer.swaps {
            let (choice, dropped) = (offer.name.clone(), dropped[offer.swaps..].join(", "));
            return Err(HeroError::Dropped { choice, swaps: offer.swaps, dropped });
        }
        Ok(picks)
    }
}

fn abilities(scores: Scores, is_open: impl Fn(Ability) -> bool) -> impl Iterator<Item = Alternative> {
    Ability::ALL.iter().filter(move |&&ability| is_open(ability)).map(move |&ability| Alternative {
        name: capitalized(ability.word()),
        about: format!("Now {}.", scores.score(ability)),
        held: false,
    })
}
