use combat::Terrain;
use crawl::Event;
use table::{Descent, Order, seen_monster};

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
