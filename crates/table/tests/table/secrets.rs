use combat::Terrain;
use crawl::Event;
use table::{Decision, Descent, Improvised, ImprovisedCost, Order, Phase, Seat, Spot, preview, seen_monster};

use crate::sitting::*;

#[test]
fn a_new_floor_shows_no_other_room_no_monster_no_trap_and_no_secret_door() {
    for seed in 0..20 {
        let sitting = Sitting::new("fighter 3", seed, Descent::default());
        let floor = &sitting.game.level().unwrap().floor;
        if sitting.game.fight().is_some() {
            continue;
        }
        let sent = serde_json::to_string(&sitting.screen()).unwrap();
        let map = sitting.screen().map.unwrap();
        assert!(!map.grid.concat().contains(Terrain::SecretDoor.symbol()));
        assert_eq!((map.rooms.len(), map.traps.len(), map.tokens.len()), (1, 0, 0));
        for monster in floor.rooms.iter().flat_map(|room| &room.stock).flat_map(|stock| stock.roster().monsters()) {
            assert!(!sent.contains(&format!("\"{}", monster.name())), "seed {seed}");
            assert_eq!(seen_monster(&sitting.game, monster.name()), None);
        }
    }
}

#[test]
fn a_monster_in_sight_has_a_stat_block() {
    let sitting = Sitting::facing("fighter 1", "1 zombie");
    assert_eq!(seen_monster(&sitting.game, "Zombie").unwrap().creature.hit_points, 22);
}

#[test]
fn the_log_leaves_out_what_a_monster_does_out_of_sight() {
    let mut hidden_moves = 0;
    for seed in 0..6 {
        let mut sitting =
            Sitting::new("fighter 5", seed, Descent { table: Some("4 goblins".to_owned()), ..Descent::default() });
        (0..60).for_each(|_| drop(sitting.order(Order::Auto)));
        for pair in sitting.events.windows(2) {
            if let [Event::Combat(combat::Event::Moved { .. }), Event::Unseen { .. }] = pair {
                hidden_moves += 1;
                assert_eq!(table::log(&sitting.game, pair), []);
                assert_ne!(table::log(&sitting.game, &pair[..1]), []);
            }
        }
    }
    assert!(hidden_moves > 0);
}

#[test]
fn monsters_in_sight_stand_on_mapped_ground_while_real_dice_open_the_fight() {
    let mut seen = 0;
    for seed in 0..10 {
        let mut sitting = Sitting::new("fighter 3, cleric 3, rogue 3, wizard 3", seed, Descent::default());
        sitting.order(Order::Seat { hero: 0, seat: Seat::PlayerWithDice }).unwrap();
        while sitting.game.fight().is_none() {
            sitting.order(Order::Auto).unwrap();
        }
        assert_eq!(sitting.screen().phase, Phase::Roll);
        let view = sitting.game.view().unwrap();
        assert!(sitting.foes().iter().all(|foe| view.terrain(foe.at.into()).is_some()), "seed {seed}");
        seen += sitting.foes().len();
    }
    assert!(seen > 0);
}

fn free_idea() -> Improvised {
    Improvised { name: "A trick".to_owned(), cost: ImprovisedCost::Free, ..Improvised::default() }
}

#[test]
fn a_monster_out_of_sight_leaves_no_gap_in_the_squares_to_move_to_and_a_move_stops_short_of_it() {
    let mut sitting = Sitting::facing("fighter 5", "1 zombie");
    while marks(&sitting.offer("Shove away")).iter().all(|mark| mark.unavailable.is_some() || !mark.notes.is_empty()) {
        sitting.order(take("end", &[])).unwrap();
    }
    sitting.order(Order::Improvise(Improvised { targets: vec![1], push: Some(10), ..free_idea() })).unwrap();
    let lair = sitting.foes()[0].at;
    let vanish = Improvised { targets: vec![1], condition: Some("invisible".to_owned()), ..free_idea() };
    sitting.order(Order::Improvise(vanish)).unwrap();
    assert_eq!(sitting.foes(), []);

    assert!(sitting.screen().map.unwrap().reachable.contains(&lair));
    let shown = preview(&sitting.game, None, lair);
    let &[.., short, last] = shown.path.as_slice() else { panic!("{shown:?}") };
    assert_eq!(last, lair);

    sitting.order(shown.order.unwrap()).unwrap();
    assert_eq!(sitting.screen().map.unwrap().tokens.iter().find(|token| token.friendly).unwrap().at, short);
}

#[test]
fn the_autopilots_advice_tells_nothing_of_a_monster_out_of_sight() {
    let mut sitting = Sitting::facing("fighter 1", "1 zombie");
    assert_ne!(sitting.screen().suggestion, None);

    let vanish = Improvised { targets: vec![1], condition: Some("invisible".to_owned()), ..free_idea() };
    sitting.order(Order::Improvise(Improvised { push: Some(15), ..vanish })).unwrap();

    assert_eq!(sitting.foes(), []);
    assert_eq!(sitting.screen().suggestion, None);
}

#[test]
fn a_leap_cannot_tell_unseen_rock_from_unseen_floor() {
    let mut sitting = Sitting::facing("fighter 1", "1 zombie");
    let view = sitting.game.view().unwrap();

    for square in sitting.game.level().unwrap().floor.map.bounds().squares().filter(|&it| view.terrain(it).is_none()) {
        let leap = Improvised { leap: Some(120), square: Some(Spot::from(square)), ..free_idea() };
        assert_eq!(sitting.order(Order::Improvise(leap)), Err(combat::Refusal::Blocked.into()));
    }
}

#[test]
fn every_token_stands_on_mapped_ground() {
    for seed in 30..46 {
        let mut sitting = Sitting::new("fighter 2, wizard 2, rogue 2", seed, Descent::default());
        for step in 0..150 {
            let _ = sitting.order(Order::Auto);
            let Some(view) = sitting.game.view() else { break };
            let lost: Vec<_> =
                view.tokens.iter().filter(|token| token.space.squares().any(|it| view.terrain(it).is_none())).collect();
            assert!(
                lost.is_empty(),
                "seed {seed}, step {step}, {:?}: {lost:?}",
                sitting.game.fight().unwrap().pending()
            );
        }
    }
}

#[test]
fn a_monster_out_of_sight_gives_no_cover_in_what_is_shown_of_a_shot() {
    let mut shots = 0;
    for hidden in 1..=6 {
        let mut sitting = Sitting::facing("wizard 5", "6 zombies");
        let vanish = Improvised { targets: vec![hidden], condition: Some("invisible".to_owned()), ..free_idea() };
        if sitting.order(Order::Improvise(vanish)).is_err() || sitting.game.unseen().is_empty() {
            continue;
        }
        let mut slain = sitting.clone();
        slain.order(Order::SetHitPoints { creature: hidden, hit_points: 0 }).unwrap();

        assert_eq!(marks(&sitting.offer("Fire Bolt")), marks(&slain.offer("Fire Bolt")), "zombie {hidden}");
        shots += 1;
    }
    assert!(shots > 0);
}

#[test]
fn players_meet_a_fights_monsters_in_the_order_of_their_numbers_and_never_hear_a_letter() {
    let mut latecomers = 0;
    for seed in 0..8 {
        let descent = Descent { table: Some("7 goblins".to_owned()), ..Descent::default() };
        let (mut sitting, mut highest) = (Sitting::new("fighter 6, wizard 6", seed, descent), 0);
        for _ in 0..60 {
            let _ = sitting.order(Order::Auto);
            let events = std::mem::take(&mut sitting.events);
            let sent = serde_json::to_string(&(table::log(&sitting.game, &events), sitting.screen())).unwrap();
            assert!(('A'..='G').all(|letter| !sent.contains(&format!("Goblin {letter}"))), "seed {seed}: {sent}");

            for event in &events {
                let name = match event {
                    Event::FightStarted { monsters, .. } | Event::RoomJoined { monsters, .. } => {
                        highest = if matches!(event, Event::FightStarted { .. }) { 0 } else { highest };
                        highest += monsters.iter().filter(|it| !it.name.ends_with(char::is_uppercase)).count();
                        continue;
                    }
                    Event::Sighted { creature, .. } => creature,
                    _ => continue,
                };
                (highest, latecomers) = (highest + 1, latecomers + 1);
                assert!(*name == format!("Goblin {highest}") || (name, highest) == (&"Goblin".into(), 1), "{name}");
            }
        }
    }
    assert!(latecomers > 0);
}

#[test]
fn a_monster_out_of_sight_bends_no_walk_that_is_offered_or_advised() {
    let mut walks = 0;
    for hidden in 1..=8 {
        let mut sitting = Sitting::facing("fighter 5", "8 zombies");
        sitting.order(take("dash", &[])).unwrap();
        let vanish = Improvised { targets: vec![hidden], condition: Some("invisible".to_owned()), ..free_idea() };
        if sitting.order(Order::Improvise(vanish)).is_err() || sitting.foes().iter().any(|foe| foe.id == hidden) {
            continue;
        }
        let mut slain = sitting.clone();
        slain.order(Order::SetHitPoints { creature: hidden, hit_points: 0 }).unwrap();
        let (with, without) = (Decision::of(&sitting.game).unwrap(), Decision::of(&slain.game).unwrap());

        assert_eq!(sitting.screen().suggestion, slain.screen().suggestion, "zombie {hidden}");
        for foe in without.foes() {
            assert_eq!(with.approach(foe), without.approach(foe), "zombie {hidden}");
        }
        for to in slain.screen().map.unwrap().reachable {
            assert_eq!(with.path_to(to.into()), without.path_to(to.into()), "zombie {hidden}");
            walks += 1;
        }
    }
    assert!(walks > 0);
}

#[test]
fn no_walk_is_offered_over_ground_that_the_party_has_not_seen() {
    let mut walks = 0;
    for seed in 0..12 {
        let mut sitting = Sitting::new("monk 18", seed, Descent { table: Some("2 rats".into()), ..Descent::default() });
        while sitting.screen().phase != Phase::Turn {
            sitting.order(Order::Auto).unwrap();
        }
        sitting.order(take("dash", &[])).unwrap();
        let decision = Decision::of(&sitting.game).unwrap();
        let start = decision.fight.actor(decision.who).square;

        for to in sitting.screen().map.unwrap().reachable {
            let Ok(path) = decision.path_to(to.into()) else { continue };
            assert!(path.squares(start).all(|it| decision.view.terrain(it).is_some()), "seed {seed}, to {to:?}");
            walks += 1;
        }
    }
    assert!(walks > 0);
}
