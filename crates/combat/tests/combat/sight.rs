use combat::{Battlefield, Choice, Cover, Map, Refusal, Square, Terrain};
use rules::{Dice, Maneuver, Stream};

use crate::cast::*;
use crate::scene::*;

/// A map with walls, pillars and rubble strewn over it.
pub fn strewn_map(side: i16, dice: &mut Dice) -> Map {
    let mut map = Map::new(side, side);
    for square in map.bounds().squares() {
        let terrain = match dice.roll(20) {
            1..=3 => Terrain::Rock,
            4 => Terrain::Obstacle,
            5..=7 => Terrain::Difficult,
            _ => Terrain::Floor,
        };
        map.set(square, terrain);
    }
    map
}

fn range(map: &str) -> Scene {
    let scene = Scene::from_map(map).with('A', dummy().bow().sword().spells(&["Sacred Flame", "Acid Splash"]));
    let screens: String = map.chars().filter(|letter| "Bb".contains(*letter)).collect();
    scene.with('t', foe().armor_class(13)).with_each(&screens, dummy()).begin()
}

fn armor_class(map: &str) -> u8 {
    range(map).prospect('A', "Bow", 't').defense.armor_class
}

#[test]
fn a_creature_of_either_side_or_a_pillar_gives_half_cover() {
    assert_eq!(["A....t", "A..B.t", "A..b.t", "A..o.t"].map(armor_class), [13, 15, 15, 15]);
}

#[test]
fn only_the_best_cover_counts() {
    assert_eq!(armor_class("A.B.=t"), 18);
}

#[test]
fn a_creature_shoots_round_the_pillar_beside_it() {
    assert_eq!(armor_class("Ao...t"), 13);
}

#[test]
fn total_cover_cannot_be_targeted() {
    for action in ["Bow", "Sacred Flame"] {
        assert_eq!(range("A.#.t").may(action, 't'), Err(Refusal::TotalCover));
    }
}

#[test]
fn cover_adds_to_dexterity_saves_alone_and_not_against_sacred_flame() {
    assert_eq!(range("A..ot").act("Acid Splash", 't', "d20=11").saves(), [(13, true)]);
    assert_eq!(range("A..ot").act("Acid Splash", 't', "d20=10 d6=1").saves(), [(13, false)]);
    assert_eq!(range("A..ot").force_save('t', "constitution", "d20=9").saves(), [(10, false)]);
    assert_eq!(range("A..ot").act("Sacred Flame", 't', "d20=12 d8=4").lost('t'), 4);
}

#[test]
fn walls_that_meet_at_a_corner_stop_sight_blows_and_steps() {
    let fight = range("A# #t");
    assert!(!fight.fight().sees(fight.id('A'), fight.id('t')));
    assert_eq!(fight.may("Sword", 't'), Err(Refusal::TotalCover));
    assert_eq!(range("A#. #.t").cost_to((1, 1)), Err(Refusal::Blocked));
}

#[test]
fn sight_is_the_same_both_ways() {
    let (mut clear, mut blocked) = (0, 0);
    for seed in 0..100 {
        let map = strewn_map(10, &mut Dice::seeded(seed, Stream::Layout, 0));
        let field = Battlefield::new(&map, Square::new(5, 5));
        let floor: Vec<_> = map.bounds().squares().filter(|&square| map.get(square).is_passable()).collect();
        for (index, &a) in floor.iter().enumerate() {
            for &b in &floor[..index] {
                let sees = field.has_line(a.into(), b.into());
                assert_eq!(sees, field.has_line(b.into(), a.into()), "{a:?} and {b:?} on {:#?}", map.rows());
                assert_eq!(sees, field.cover(a, b) != Cover::Total);
                *(if sees { &mut clear } else { &mut blocked }) += 1;
            }
        }
    }
    assert!(clear > 10_000 && blocked > 10_000);
}

#[test]
fn hiding_takes_cover_and_must_beat_passive_perception() {
    let hide = Choice::Maneuver { maneuver: Maneuver::Hide, bonus_action: false };
    assert_eq!(range("A...t").check(hide), Err(Refusal::InPlainView));
    assert_eq!(range("Ao..t").choose(hide, "d20=10").luck('A', "Bow", 't'), Luck::Plain);
    assert_eq!(range("Ao..t").choose(hide, "d20=11").luck('A', "Bow", 't'), Luck::Advantage);
}

#[test]
fn attacking_stepping_into_view_or_a_better_search_gives_a_hider_away() {
    let mut hidden = range("Ao..t ..... .....");
    hidden.maneuver(Maneuver::Hide, "d20=15");
    let is_hidden = |fight: &Scene| fight.fight().actor(fight.id('A')).is_hidden_from(fight.id('t'));
    assert!(!is_hidden(hidden.clone().skip_to('A').act("Bow", 't', "d20=1,2")));
    assert!(!is_hidden(hidden.clone().walk_to((0, 2), "")));
    assert!(is_hidden(hidden.clone().skip_to('t').choose(Choice::Search, "d20=15")));
    assert!(!is_hidden(hidden.skip_to('t').choose(Choice::Search, "d20=16")));
}

#[test]
fn the_corner_of_a_wall_is_no_hiding_place_from_a_foe_within_5_feet() {
    let hide = Choice::Maneuver { maneuver: Maneuver::Hide, bonus_action: false };
    assert_eq!(range("A# .t").check(hide), Err(Refusal::InPlainView));
}

#[test]
fn a_battlefield_holds_the_squares_of_its_window_wherever_that_lies_on_the_map() {
    for (side, focus) in [(9, 4), (64, 0), (100, 3), (100, 50), (100, 99)] {
        let mut map = strewn_map(side, &mut Dice::seeded(1, Stream::Layout, 0));
        (0..side).for_each(|x| map.set(Square::new(x, focus), Terrain::Bars));
        let focus = Square::new(focus, focus);
        let mut square_by_square = Battlefield::new(&Map::new(side, side), focus);
        map.bounds().squares().for_each(|square| square_by_square.set(square, map.get(square)));

        assert_eq!(format!("{:?}", Battlefield::new(&map, focus)), format!("{:?}", square_by_square.focused_on(focus)));
    }
}
