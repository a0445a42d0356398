use combat::{Direction, Map, Placement, Rectangle, Shift, Square, place};
use rules::{Dice, Size, Stream};

use crate::scene::*;

/// Places a monster in a room that fills the map, where each `x` is taken.
#[track_caller]
fn placed(map: &str, size: Size, dice: &str) -> Option<Placement> {
    let rows: Vec<&str> = map.split_whitespace().collect();
    let (map, mut dice) = (Map::from_rows(&rows), script(dice));
    let is_taken = |square: &Square| rows[square.y as usize].as_bytes()[square.x as usize] == b'x';
    let taken: Vec<Rectangle> = map.bounds().squares().filter(is_taken).map(Into::into).collect();
    let placement = place(&map, map.bounds(), size, &taken, &mut dice);
    assert_dice_spent(&dice);
    placement
}

#[track_caller]
fn square(map: &str, size: Size, dice: &str) -> (i16, i16) {
    let square = placed(map, size, dice).unwrap().square;
    (square.x, square.y)
}

#[test]
fn column_and_row_each_take_the_smallest_die_and_reroll_anything_over() {
    assert_eq!(square("..... ..... .....", Size::Medium, "d6=6,5 d4=4,2"), (4, 1));
}

#[test]
fn a_square_that_is_not_floor_is_rerolled() {
    assert_eq!(square("#o ..", Size::Medium, "d2=1,1 d2=2,1 d2=2,2"), (1, 1));
}

#[test]
fn a_taken_square_moves_the_monster_by_a_d8_clockwise_from_north() {
    let squares = [1, 2, 3, 4, 5, 6, 7, 8].map(|d8| square("... .x. ...", Size::Medium, &format!("d4=2,2 d8={d8}")));
    assert_eq!(squares, [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]);
}

#[test]
fn the_d8_is_rolled_again_while_it_is_blocked() {
    let placement = placed("xx ..", Size::Medium, "d2=1,1 d8=1,3,5").unwrap();
    assert_eq!((placement.square, placement.rolls.shift), (Square::new(0, 1), Some(Shift::Toward(Direction::South))));
}

#[test]
fn with_every_neighbour_blocked_one_of_the_free_squares_is_picked() {
    assert_eq!(square("xx.. xx..", Size::Medium, "d4=1 d2=1 d4=3"), (2, 1));
    assert_eq!(placed("xx", Size::Medium, "d2=1"), None);
}

#[test]
fn a_large_monster_needs_its_whole_footprint() {
    assert_eq!(square(".... .x..", Size::Large, "d4=4 d2=1 d4=2 d2=1 d8=7,3"), (2, 0));
}

#[test]
fn every_square_of_floor_is_equally_likely() {
    let map = Map::from_rows(&["#....", ".....", "..o.."]);
    let (mut dice, mut counts) = (Dice::seeded(1, Stream::Stocking, 0), std::collections::BTreeMap::new());
    for _ in 0..13_000 {
        *counts.entry(place(&map, map.bounds(), Size::Medium, &[], &mut dice).unwrap().square).or_insert(0) += 1;
    }
    // Four standard deviations either side of 1,000.
    assert!(counts.len() == 13 && counts.values().all(|count| (878..=1_122).contains(count)), "{counts:?}");
}
