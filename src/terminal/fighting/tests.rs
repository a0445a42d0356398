//! Whatever the engine allows a hero can be typed, and found in the menus.

use std::collections::BTreeSet;

use balance::{Party, Settings};
use combat::{Aim, Choice};
use crawl::{Awaiting, Command, Destination, Game, Seat};
use dungeon::{FloorRequest, Sources};
use present::square_name;
use rules::{Bestiary, Hero};
use table::Decision;

use crate::terminal::menu::Intent;
use crate::terminal::order::{Order, Verb, parse};

/// The hero's first turn with a foe in sight.
fn first_turn(class: &str) -> Game {
    let settings = Settings::default();
    let sources = Sources { trials: 2, ..Sources::new(Bestiary::built_in(), &settings) };
    let mut game = Game::new(Party::from_list(&format!("{class} 20, fighter 20")).unwrap(), 3).with_savings();
    let request = FloorRequest { table: Some("2 ogres".to_owned()), ..FloorRequest::default() };
    game.apply(Command::Seat { hero: None, seat: Seat::Player }, sources).unwrap();
    game.apply(Command::Visit { destination: Destination::Endless(request), seed: None }, sources).unwrap();
    loop {
        let command = match Decision::of(&game).map(|it| (it.is_turn(), it.foes().is_empty())) {
            Some((true, false)) if game.awaiting() == (Awaiting::Decision { hero: 0 }) => return game,
            Some((true, _)) => Command::Choose(Choice::EndTurn),
            Some((false, _)) => Command::Choose(Choice::Decline),
            None => Command::Auto,
        };
        game.apply(command, sources).unwrap();
    }
}

/// Adds the actions that an intent leads to, by any way through the menus. Those being aimed count as reached.
fn follow(decision: &Decision<'_>, intent: &Intent, opened: &mut Vec<Intent>, reached: &mut BTreeSet<u16>) {
    let menu = match intent {
        Intent::Do(commands) => {
            if let Some(Command::Choose(Choice::Use { action, .. })) = commands.last() {
                reached.insert(action.0);
            }
            return;
        }
        Intent::Ask(menu) => menu.clone(),
        Intent::Open(question) if !opened.contains(intent) => {
            opened.push(intent.clone());
            if let crate::terminal::menu::Question::Aim(action) = question {
                reached.insert(action.0);
            }
            super::open(decision, question)
        }
        _ => return,
    };
    menu.entries.iter().for_each(|entry| follow(decision, &entry.intent, opened, reached));
}

#[test]
fn every_legal_action_of_every_class_at_level_20_can_be_typed_and_is_in_the_menus() {
    for class in Hero::classes() {
        let game = first_turn(class);
        let (decision, mut in_menus) = (Decision::of(&game).unwrap(), BTreeSet::new());
        follow(&decision, &Intent::Ask(super::menu(&game, &decision)), &mut Vec::new(), &mut in_menus);
        let known = decision.visible();
        let mut uses: Vec<_> = decision.fight.choices();
        uses.retain(|choice| match choice {
            Choice::Use { aim: Aim::Creatures(targets), .. } => known.contains(targets.as_slice()[0]),
            choice => matches!(choice, Choice::Use { .. }),
        });
        uses.dedup_by_key(|choice| if let Choice::Use { action, .. } = *choice { Some(action) } else { None });
        assert!(uses.len() > 1, "{class}");

        for choice in uses {
            let Choice::Use { action: id, aim } = choice else { continue };
            let action = &decision.fight.power(decision.who, id).action;
            let target = match aim {
                Aim::Here => String::new(),
                Aim::Creatures(targets) => decision.fight.name(targets.as_slice()[0]),
                Aim::Square(square) => square_name(square),
            };
            let line = format!("cast {} {target} slot {}", action.name, action.slot);
            let Ok(Order::Typed(Verb::Fight(verb), words)) = parse(&line, true) else { panic!("{line}") };
            let intent = super::read(&decision, verb, &words).unwrap_or_else(|why| panic!("{class}: {line}: {why}"));
            let done = match intent {
                Intent::Ask(warning) => warning.entries[0].intent.clone(),
                intent => intent,
            };
            let is_it =
                |command: &Command| matches!(command, Command::Choose(Choice::Use { action, .. }) if *action == id);
            assert!(matches!(&done, Intent::Do(commands) if commands.iter().any(is_it)), "{class}: {line}: {done:?}");
            assert!(in_menus.contains(&id.0), "{class}: {line} is in no menu");
        }
    }
}
