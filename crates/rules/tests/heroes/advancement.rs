use std::collections::BTreeSet;

use rules::{Ability, Answers, Dice, Hero, HeroError, MAX_LEVEL, Question, Stream};

use crate::{action, attack, build, has_trait};

fn answers(given: &[(&str, &[&str])]) -> Answers {
    given.iter().map(|(name, picks)| (name.to_string(), picks.iter().map(ToString::to_string).collect())).collect()
}

fn ready(class: &str, level: u8) -> Hero {
    Hero::ready_made(class, level).unwrap()
}

fn names(hero: &Hero, given: &[(&str, &[&str])]) -> Vec<String> {
    hero.level_questions(&answers(given)).unwrap().into_iter().map(|question| question.name).collect()
}

#[test]
fn a_ready_made_hero_who_takes_every_suggestion_stays_ready_made() {
    for class in Hero::classes() {
        let mut hero = ready(class, 1);
        for level in 2..=MAX_LEVEL {
            hero = hero.levelled_up().unwrap();
            assert_eq!(hero.spec, rules::HeroSpec::new(class, level));
        }
        assert_eq!(hero.levelled_up(), Err(HeroError::LevelOutOfRange(21)));
    }
}

#[test]
fn a_level_asks_only_what_it_opens() {
    assert_eq!(names(&ready("fighter", 4), &[]), ["Class"]);
    assert_eq!(names(&ready("paladin", 1), &[]), ["Class", "Fighting Style", "Paladin Spells"]);
    assert_eq!(names(&ready("fighter", 4), &[("class", &["barbarian"])]), ["Class"]);
    let has_book =
        |pact| names(&ready("warlock", 2), &[("pact boon", &[pact])]).contains(&"Book of Shadows".to_owned());
    assert_eq!(["pact of the tome", "pact of the blade"].map(has_book), [true, false]);
}

#[test]
fn only_classes_whose_prerequisites_are_met_are_offered() {
    let classes = |scores| {
        let questions = build(&format!("class = 'wizard', level = 1, scores = {{ {scores} }}"))
            .unwrap()
            .level_questions(&Answers::new());
        questions.unwrap().remove(0).options.into_iter().map(|option| option.name).collect::<Vec<_>>()
    };
    assert_eq!(classes("dex = 13, wis = 12"), ["Fighter", "Rogue", "Wizard"]);
    assert_eq!(classes("dex = 13, int = 12"), ["Wizard"]);
}

#[test]
fn an_improvement_is_two_points_or_a_feat() {
    let improved =
        |picks: &[&str]| ready("fighter", 3).levelled_up_with(&answers(&[("ability score improvement", picks)]));
    assert_eq!(improved(&["constitution"]).unwrap().creature.scores.0[..3], [16, 14, 17]);
    assert_eq!(improved(&["dexterity", "constitution"]).unwrap().creature.scores.0[..3], [16, 15, 16]);
    let grappler = improved(&["grappler"]).unwrap();
    assert!(has_trait(&grappler.creature, "Grappler"));
    assert_eq!(grappler.creature.scores.score(Ability::Strength), 16);

    assert!(matches!(improved(&["grappler", "strength"]), Err(HeroError::NotOpen { .. })));
    assert!(matches!(improved(&["wisdom", "strength", "dexterity"]), Err(HeroError::Picks { found: 3, .. })));
    assert!(matches!(improved(&["luck"]), Err(HeroError::Unknown(_))));
}

#[test]
fn given_scores_and_hit_points_grow_with_a_level() {
    let archer = build("class = 'fighter', level = 3, hp = 30, scores = { str = 10, dex = 19, con = 14 }").unwrap();
    let grown = archer.levelled_up().unwrap().creature;
    assert_eq!((&grown.scores.0[..3], grown.hit_points), (&[11, 20, 14][..], 38));
}

#[test]
fn a_new_class_or_style_leaves_the_scores_as_they_were() {
    let fighter = ready("fighter", 2);
    let mixed = fighter.levelled_up_with(&answers(&[("class", &["cleric"])])).unwrap();
    assert_eq!((mixed.title(), mixed.creature.scores), ("fighter 2/cleric 1".to_owned(), fighter.creature.scores));

    let wizard = ready("wizard", 1);
    let archer =
        wizard.levelled_up_with(&answers(&[("class", &["fighter"]), ("fighting style", &["archery"])])).unwrap();
    assert_eq!(
        (archer.creature.scores, attack(&archer.creature, "Longbow")),
        (wizard.creature.scores, "+6 1d8+2".into())
    );
}

#[test]
fn a_caster_who_knows_spells_replaces_at_most_one() {
    let learn = |spells: &[&str]| ready("sorcerer", 1).levelled_up_with(&answers(&[("sorcerer spells", spells)]));
    let learned = learn(&["magic missile", "sleep", "thunderwave"]).unwrap();
    assert_eq!(["Sleep", "Burning Hands"].map(|name| action(&learned.creature, name).is_some()), [true, false]);
    assert!(matches!(learn(&["shield", "sleep", "thunderwave"]), Err(HeroError::Dropped { swaps: 1, .. })));

    let later = learned.levelled_up().unwrap().creature;
    assert!(["Sleep", "Scorching Ray"].iter().all(|name| action(&later, name).is_some()));
}

#[test]
fn an_answer_to_a_question_that_was_not_asked_is_refused() {
    let error = ready("fighter", 4).levelled_up_with(&answers(&[("metamagic", &["subtle spell"])])).unwrap_err();
    assert!(error.to_string().starts_with("no question of this level is called `metamagic`"));
}

/// Keeps what is held, and fills the rest at random.
fn any_answer(question: &Question, dice: &mut Dice) -> Vec<String> {
    let mut options: Vec<_> = question.options.iter().collect();
    dice.shuffle(&mut options);
    options.sort_by_key(|option| !option.held && (question.name != "Class" || dice.roll(4) > 1));
    let count = if question.name == "Ability Score Improvement" { 1 } else { question.most };
    options.into_iter().take(count).map(|option| option.name.clone()).collect()
}

#[test]
fn any_answers_from_the_options_lead_to_a_hero_who_holds_them() {
    for (class, seed) in ["ranger", "rogue", "bard", "warlock"].into_iter().zip(0..) {
        let (mut hero, mut dice) = (ready(class, 1), Dice::seeded(seed, Stream::Stocking, 0));
        while hero.level < MAX_LEVEL {
            let mut given = Answers::new();
            while let Some(question) =
                hero.level_questions(&given).unwrap().into_iter().find(|own| !given.contains_key(&own.name))
            {
                assert!(question.options.iter().all(|option| !option.about.is_empty()), "{}", question.name);
                given.insert(question.name.clone(), any_answer(&question, &mut dice));
            }
            hero = hero.levelled_up_with(&given).unwrap();
            for (name, picks) in hero.spec.choices.iter().filter(|(name, _)| given.contains_key(*name)) {
                assert_eq!(BTreeSet::from_iter(picks), BTreeSet::from_iter(&given[name]));
            }
        }
    }
}

#[test]
fn every_option_of_every_choice_makes_a_hero() {
    let mut tried = BTreeSet::new();
    for hero in crate::every_ready_made().filter(|hero| hero.level < MAX_LEVEL) {
        for question in hero.level_questions(&Answers::new()).unwrap().into_iter().skip(1) {
            let is_of_spells = |about: &str| about.starts_with("Level ") || about.contains(" cantrip");
            for option in question.options.iter().filter(|option| !option.held && !is_of_spells(&option.about)) {
                if !question.suggested.contains(&option.name) && tried.insert(option.name.clone()) {
                    let mut picks = question.suggested.clone();
                    let is_new = |pick: &String| question.options.iter().any(|own| own.name == *pick && !own.held);
                    picks.remove(picks.iter().position(is_new).unwrap_or(0));
                    picks.push(option.name.clone());
                    hero.levelled_up_with(&Answers::from([(question.name.clone(), picks)])).unwrap();
                }
            }
        }
    }
    assert!(["Stand Against the Tide", "Eldritch Sight", "Tiger", "Swamp"].iter().all(|&name| tried.contains(name)));
}
