//! Changing the spells that a hero has prepared, between adventures.

use super::catalog::find;
use super::question::{Alternative, alternatives, describe_spell, owned, record, spelled_out};
use super::sheet::Sheet;
use super::{Answers, Hero, HeroError, Question};

impl Hero {
    /// One question for each of its classes that prepares spells. What is prepared now is the suggestion.
    pub fn preparations(&self) -> Result<Vec<Question>, HeroError> {
        let sheet = Sheet::new(&self.spec)?;
        let prepared = sheet.picks.offers.iter().filter(|offer| offer.swaps == usize::MAX);
        let questions = prepared.map(|offer| {
            let mut options = alternatives(offer, &sheet);
            let unlisted = offer.picks.iter().filter(|&own| options.iter().all(|(name, _)| name != own));
            let unlisted: Vec<_> = unlisted.map(|&own| (own, describe_spell(sheet.career.spellbook(), own))).collect();
            options.extend(unlisted);
            let alternative = |(name, about): (&str, _)| Alternative {
                name: name.to_owned(),
                about,
                held: offer.picks.contains(&name),
            };
            Question {
                name: offer.name.clone(),
                about: offer.about.clone(),
                least: 0,
                most: offer.capacity.max(offer.picks.len()),
                options: options.into_iter().map(alternative).collect(),
                suggested: owned(&offer.picks),
            }
        });
        Ok(questions.collect())
    }

    /// The same hero with other spells prepared.
    ///
    /// ```
    /// # use rules::{Answers, Hero};
    /// let answers = Answers::from([("cleric spells".to_owned(), vec!["bane".to_owned()])]);
    /// let cleric = Hero::ready_made("cleric", 1)?.prepared_with(&answers)?;
    /// assert_eq!(cleric.preparations()?[0].suggested, ["Bane"]);
    /// # Ok::<(), rules::HeroError>(())
    /// ```
    pub fn prepared_with(&self, answers: &Answers) -> Result<Self, HeroError> {
        let (questions, mut next) = (self.preparations()?, spelled_out(&self.spec, &Sheet::new(&self.spec)?));
        for (name, typed) in answers {
            let question = find("list of prepared spells", name, &questions, |question| &question.name)?;
            record(&mut next, &question.name, question.read(typed)?);
        }
        self.succeeded_by(next)
    }
}
