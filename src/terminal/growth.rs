//! Gaining a level and preparing spells: one question at a time, with the suggestion always at hand.

use crawl::{Game, Refusal};
use present::words::joined;
use present::{Line, Tone};
use rules::Answers;
use table::{Interview, Question, Topic};

use super::Puzzled;
use super::menu::{Entry, Intent, Menu};

/// The answers that a player has given so far, and the question that they have open.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft {
    topic: Topic,
    hero: usize,
    answers: Answers,
    /// The name of a question, and the picks for it, which need not yet be as many as they should.
    open: Option<(String, Vec<String>)>,
}

impl Draft {
    pub const fn new(topic: Topic, hero: usize) -> Self {
        Self { topic, hero, answers: Answers::new(), open: None }
    }

    pub fn menu(&self, game: &Game) -> Result<Menu, Puzzled> {
        let interview = self.topic.interview(game, self.hero, &self.answers)?;
        let open = self.open.as_ref().and_then(|(name, picks)| {
            Some((interview.questions.iter().position(|question| question.name == *name)?, picks))
        });
        Ok(match open {
            Some((place, picks)) => self.options(&interview.questions[..=place], picks),
            None => self.overview(&interview),
        })
    }

    fn overview(&self, Interview { title, questions, gains }: &Interview) -> Menu {
        let done = if self.topic == Topic::LevelUp { "Gain the level" } else { "Prepare these" };
        let command = self.topic.command(self.hero, self.answers.clone());
        let done = Entry { label: Line::new(Tone::Plain, done).because(gains), intent: command.into() };
        let change = |question: &Question| {
            let picks: Vec<String> = question.options.iter().filter(|it| it.picked).map(|it| it.name.clone()).collect();
            let label = Line::new(Tone::Plain, format!("Change: {}...", question.name)).because([joined(&picks, ", ")]);
            Entry { label, intent: Intent::Draft(Self { open: Some((question.name.clone(), picks)), ..self.clone() }) }
        };
        Menu::new(title, [done].into_iter().chain(questions.iter().map(change)))
    }

    /// For the last of the questions.
    fn options(&self, so_far: &[Question], picks: &[String]) -> Menu {
        let Question { name, about, least, most, options } = &so_far[so_far.len() - 1];
        let answered = |picks: Vec<String>| {
            let mut answers = self.answers.clone();
            // An answer about a level may change the questions after it, so those go back to their suggestions.
            answers.retain(|own, _| self.topic == Topic::Prepare || so_far.iter().any(|it| it.name == *own));
            answers.insert(name.clone(), picks);
            Intent::Draft(Self { answers, open: None, ..self.clone() })
        };
        let is_single = (*least, *most) == (1, 1);
        let entries = options.iter().map(|option| {
            let is_picked = picks.contains(&option.name);
            let label = format!("[{}] {}", if is_picked { 'x' } else { ' ' }, option.name);
            let others = picks.iter().filter(|&pick| *pick != option.name).cloned();
            let toggled = others.chain((!is_picked).then(|| option.name.clone())).collect();
            let intent = match is_single {
                true => answered(vec![option.name.clone()]),
                false => Intent::Draft(Self { open: Some((name.clone(), toggled)), ..self.clone() }),
            };
            Entry { label: Line::new(Tone::Plain, label).because([&option.about]), intent }
        });
        let done = (!is_single).then(|| Entry {
            label: Line::new(Tone::Plain, format!("Done, with {} of {most} picked", picks.len())),
            intent: answered(picks.to_vec()),
        });
        Menu::new(format!("{name}\n{about}"), done.into_iter().chain(entries))
    }
}

/// An entry for each hero who has something to decide.
pub fn entries(game: &Game, topic: Topic) -> impl Iterator<Item = Entry> {
    let heroes = (0..game.party.heroes.len()).filter(move |&hero| check(game, topic, hero).is_ok());
    heroes.map(move |hero| {
        let name = game.party.heroes[hero].name();
        let label = match topic {
            Topic::LevelUp => format!("Choose {name}'s new level..."),
            Topic::Prepare => format!("Prepare {name}'s spells..."),
        };
        Entry { label: Line::new(Tone::Plain, label), intent: Intent::Draft(Draft::new(topic, hero)) }
    })
}

pub fn read(game: &Game, topic: Topic, hero: Option<usize>) -> Result<Intent, Puzzled> {
    match (hero, Menu::new("Who?", entries(game, topic)).or_only()) {
        (None, Some(intent)) => Ok(intent),
        // With nobody to ask, the first hero's refusal says why.
        (hero, _) => Ok(Intent::Draft(Draft::new(topic, hero.unwrap_or(0)))),
    }
}

fn check(game: &Game, topic: Topic, hero: usize) -> Result<(), Refusal> {
    game.check(&topic.command(hero, Answers::new()))
}
