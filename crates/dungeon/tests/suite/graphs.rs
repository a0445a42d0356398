//! Any graph of rooms can be laid out.

use std::collections::BTreeSet;

use dungeon::{Blueprint, BlueprintRoom, Floor};
use rules::{Dice, Stream};

use crate::inspection::{corridor_feet_a_room, corridors, fault, party};
use crate::instantiate;

type Exits = Vec<[usize; 2]>;

/// Lays a graph out, checks that every exit can be walked, and counts the corridors that lead anywhere else too.
fn lay_out(exits: &Exits, seed: u64) -> (Floor, usize) {
    let id = |room: usize| room.to_string().as_str().into();
    let room = |room| {
        let exits = exits.iter().filter(|exit| exit[0] == room).map(|exit| id(exit[1])).collect();
        BlueprintRoom { id: id(room), exits, ..BlueprintRoom::default() }
    };
    let rooms = (0..=exits.as_flattened().iter().copied().max().unwrap_or(0)).map(room).collect();
    let floor = instantiate(&Blueprint { rooms, ..crate::crypt() }, &party(1, 1), seed).unwrap();
    assert_eq!(fault(&floor), None);

    let corridors = corridors(&floor);
    assert!(exits.iter().all(|exit| corridors.iter().any(|rooms| exit.iter().all(|room| rooms.contains(room)))));
    let shortcuts = corridors.iter().filter(|&rooms| exits.iter().all(|&exit| *rooms != BTreeSet::from(exit))).count();
    (floor, shortcuts)
}

fn ring(rooms: usize) -> Exits {
    (0..rooms).map(|room| [room, (room + 1) % rooms]).collect()
}

fn hub(spokes: usize) -> Exits {
    (1..=spokes).map(|room| [0, room]).collect()
}

fn wheel(spokes: usize) -> Exits {
    hub(spokes).into_iter().chain(ring(spokes).into_iter().map(|exit| exit.map(|room| room + 1))).collect()
}

fn grid(width: usize, height: usize) -> Exits {
    let east = (0..width * height).filter(|room| room % width + 1 < width).map(|room| [room, room + 1]);
    east.chain((width..width * height).map(|room| [room - width, room])).collect()
}

fn complete(rooms: usize) -> Exits {
    (0..rooms).flat_map(|a| (0..a).map(move |b| [a, b])).collect()
}

fn tree(rooms: usize, seed: u64) -> Exits {
    let mut dice = Dice::seeded(seed, Stream::Layout, 0);
    (1..rooms).map(|room| [dice.below(room), room]).collect()
}

#[test]
fn a_graph_that_can_lie_flat_gets_its_exits_and_no_others() {
    let cube = grid(4, 2).into_iter().chain([[0, 3], [4, 7]]).collect();
    let graphs = [vec![], grid(12, 1), ring(3), ring(16), hub(8), hub(20), wheel(6), grid(4, 4), complete(4), cube];
    for (exits, seed) in graphs.iter().flat_map(|exits| (0..3).map(move |seed| (exits, seed))) {
        assert_eq!(lay_out(exits, seed).1, 0, "seed {seed}: {exits:?}");
    }
}

#[test]
fn a_hundred_rooms_are_laid_out_with_short_corridors() {
    for exits in [grid(10, 10), tree(100, 1)] {
        let (floor, shortcuts) = lay_out(&exits, 1);
        let feet_an_exit = corridor_feet_a_room(&floor) * 100.0 / exits.len() as f64;
        assert!(shortcuts == 0 && feet_an_exit <= 60.0, "{shortcuts} shortcuts, {feet_an_exit} feet");
    }
}

#[test]
fn the_smallest_graphs_that_cannot_lie_flat_need_just_one_crossing() {
    let utilities = (0..3).flat_map(|house| (3..6).map(move |well| [house, well])).collect();
    assert_eq!([complete(5), utilities].map(|exits| lay_out(&exits, 1).1), [1, 1]);
}

#[test]
fn every_exit_can_be_walked_in_a_tangle() {
    assert!(lay_out(&complete(9), 1).1 > 0);
}

#[test]
fn a_long_chain_of_rooms_is_folded_to_keep_the_floor_small() {
    let bounds = lay_out(&grid(16, 1), 1).0.map.bounds();
    assert!(bounds.width.max(bounds.height) <= 64, "{bounds:?}");
}
