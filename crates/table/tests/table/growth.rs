//! Levels, prepared spells, potions and magic items.

use crawl::{Command, Event, Refusal};
use rules::{Answers, Hero, Item, MAX_LEVEL, Rarity, xp_for_level};
use table::{Descent, Order, Phase, Seat, Topic};

use crate::sitting::*;

fn answers(given: &[(&str, &[&str])]) -> Answers {
    given
        .iter()
        .map(|(name, picks)| ((*name).to_owned(), picks.iter().map(|&pick| pick.to_owned()).collect()))
        .collect()
}

fn rats() -> Descent {
    Descent { table: Some("1 rat".to_owned()), ..Descent::default() }
}

/// Back in town, with the experience for a level.
fn having_earned(party: &str, level: u8, seat: Seat) -> Sitting {
    let mut sitting = Sitting::new(party, 1, rats());
    sitting.order(Order::Seat { hero: 0, seat }).unwrap();
    sitting.game.progress.members[0].xp = xp_for_level(level);
    sitting.order(take("retreat", &[])).unwrap();
    sitting
}

#[test]
fn a_players_level_waits_for_their_choice() {
    let mut sitting = having_earned("fighter 3", 4, Seat::Player);
    let before = sitting.game.party.heroes[0].creature.scores;
    assert_eq!((sitting.screen().heroes[0].level, sitting.screen().heroes[0].may_level_up), (3, true));

    let chosen = answers(&[("ability score improvement", &["wisdom", "charisma"])]);
    sitting.order(Order::LevelUp { hero: 0, answers: chosen }).unwrap();

    let (card, after) = (&sitting.screen().heroes[0], sitting.game.party.heroes[0].creature.scores);
    assert_eq!((card.level, card.may_level_up, card.hit_points), (4, false, card.maximum));
    assert_eq!([0, 4, 5].map(|ability| after.0[ability] - before.0[ability]), [0, 1, 1]);
    assert!(matches!(sitting.game.check(&Topic::LevelUp.command(0, Answers::new())), Err(Refusal::NoLevelDue(_))));
}

#[test]
fn the_autopilot_takes_the_suggestion_and_so_does_a_player_who_sets_out_without_choosing() {
    let (auto, mut player) =
        (having_earned("wizard 1", 3, Seat::Autopilot), having_earned("wizard 1", 3, Seat::Player));

    player.order(Order::GoDown(Descent::default())).unwrap();

    let ready_made = Hero::ready_made("wizard", 3).unwrap();
    assert_eq!([&auto.game.party.heroes[0], &player.game.party.heroes[0]], [&ready_made; 2]);
}

#[test]
fn choosing_another_class_changes_the_questions_and_makes_a_multiclass_hero() {
    let mut sitting = having_earned("rogue 3", 4, Seat::Player);
    let asked = |given: &Answers| -> Vec<String> {
        Topic::LevelUp.interview(&sitting.game, 0, given).unwrap().questions.into_iter().map(|it| it.name).collect()
    };
    let fighter = answers(&[("Class", &["Fighter"])]);
    assert_eq!(asked(&Answers::new()), ["Class", "Ability Score Improvement"]);
    assert_eq!(asked(&fighter), ["Class", "Fighting Style"]);

    sitting.order(Order::LevelUp { hero: 0, answers: fighter }).unwrap();

    assert_eq!(sitting.screen().heroes[0].classes, "rogue 3/fighter 1");
}

#[test]
fn every_class_reaches_level_20_by_sending_back_what_each_form_has_ticked() {
    for class in Hero::classes() {
        let mut sitting = having_earned(&format!("{class} 1"), MAX_LEVEL, Seat::Player);
        while let Ok(interview) = Topic::LevelUp.interview(&sitting.game, 0, &Answers::new()) {
            let ticked = interview.questions.into_iter().map(|question| {
                (question.name, question.options.into_iter().filter(|it| it.picked).map(|it| it.name).collect())
            });
            sitting.order(Order::LevelUp { hero: 0, answers: ticked.collect() }).unwrap();
        }
        assert_eq!(sitting.game.party.heroes[0].level, MAX_LEVEL, "{class}");
    }
}

#[test]
fn spells_are_prepared_in_town_and_only_by_those_who_prepare() {
    let mut sitting = Sitting::in_town("cleric 1, sorcerer 1", 1);
    let prepare = Order::Prepare { hero: 0, answers: answers(&[("Cleric Spells", &["Bane"])]) };
    let knows_bane =
        |sitting: &Sitting| sitting.game.party.heroes[0].creature.actions.iter().any(|it| it.name == "Bane");
    assert_eq!(sitting.screen().heroes.iter().map(|hero| hero.may_prepare).collect::<Vec<_>>(), [true, false]);
    assert!(!knows_bane(&sitting));

    sitting.order(prepare.clone()).unwrap();

    assert!(knows_bane(&sitting));
    sitting.order(Order::GoDown(rats())).unwrap();
    assert_eq!(sitting.order(prepare), Err(Refusal::NotInTown.into()));
}

#[test]
fn an_item_works_for_whoever_is_given_it_and_sells_for_half_its_price() {
    let mut sitting = Sitting::in_town("fighter 1, wizard 1", 1);
    let ring = || "Ring of Protection".to_owned();
    let armor = |sitting: &Sitting| sitting.screen().heroes.iter().map(|hero| hero.armor_class).collect::<Vec<_>>();
    let bare = armor(&sitting);
    sitting.game.progress.hoard.push(ring());

    sitting.order(Order::Give { item: ring(), from: None, to: Some(0) }).unwrap();
    assert_eq!(armor(&sitting), [bare[0] + 1, bare[1]]);
    sitting.order(Order::Give { item: ring(), from: Some(0), to: Some(1) }).unwrap();
    assert_eq!(armor(&sitting), [bare[0], bare[1] + 1]);
    sitting.order(Order::Sell { item: ring(), from: Some(1) }).unwrap();

    assert_eq!((armor(&sitting), sitting.screen().gold), (bare, Item::named(&ring()).unwrap().price() / 2));
    assert!(sitting.order(Order::Sell { item: ring(), from: Some(1) }).is_err());
}

#[test]
fn a_bought_potion_is_drunk_once_and_the_others_are_kept() {
    let mut sitting = Sitting::in_town("wizard 5", 1);
    for item in ["potion of healing", "potion of greater healing"] {
        sitting.order(Order::Buy { hero: 0, item: item.to_owned() }).unwrap();
    }
    assert_eq!(sitting.screen().gold, 500 - 50 - 200);
    assert!(sitting.order(Order::Buy { hero: 0, item: "potion of superior healing".to_owned() }).is_err());
    sitting.order(Order::GoDown(rats())).unwrap();
    sitting.game.progress.members[0].vitals.hit_points = 1;

    sitting.order_with(take(&sitting.offer("Wizard: Potion of Greater Healing").id, &[0]), &[(4, 1); 4]);

    let card = &sitting.screen().heroes[0];
    assert_eq!((card.hit_points, card.items.len(), &*card.items[0].name), (1 + 4 + 4, 1, "Potion of Healing"));
}

#[test]
fn treasure_fits_the_partys_level_and_the_autopilot_hands_it_out() {
    for (level, rarities) in [(2, Rarity::Uncommon..=Rarity::Uncommon), (18, Rarity::VeryRare..=Rarity::Legendary)] {
        let mut sitting = Sitting::new(&format!("fighter {level}"), 2, rats());
        sitting.command(Command::Seat { hero: None, seat: crawl::Seat::Autopilot }).unwrap();
        while !sitting.events.iter().any(|event| matches!(event, Event::ItemGiven { .. })) {
            let order = if sitting.screen().phase == Phase::Town { Order::GoDown(rats()) } else { Order::Auto };
            sitting.order(order).unwrap();
        }

        for event in &sitting.events {
            if let Event::ItemFound { item, .. } = event {
                assert!(rarities.contains(&Item::named(item).unwrap().rarity), "{item} at level {level}");
            }
        }
    }
}
