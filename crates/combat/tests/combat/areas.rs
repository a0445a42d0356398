use combat::{Battlefield, Map, Square, Template};
use rules::{Area, Shape, Whom};

use crate::cast::*;
use crate::scene::*;

fn mage(map: &str, others: &str) -> Scene {
    let spells = ["Fireball", "Burning Hands", "Shatter", "Thunderwave", "Lightning Bolt"];
    Scene::from_map(map).with('W', dummy().spells(&spells)).with_each(others, foe()).begin()
}

/// The squares that an area covers on a floor of 7 by 5, for a user at the middle of its west side.
fn drawn(shape: Shape, size: u16, range: u16) -> Vec<String> {
    let field = Battlefield::new(&Map::from_rows(&["......."; 5]), Square::default());
    let area = Area { shape, size, range, whom: Whom::Everyone };
    let template = Template::new(&field, area, Square::new(0, 2).into(), Square::new(3, 2));
    (0..5).map(|y| (0..7).map(|x| if template.holds(Square::new(x, y)) { '*' } else { '.' }).collect()).collect()
}

#[test]
fn an_area_rolls_damage_once_and_each_creature_in_it_saves_for_itself() {
    let mut fight = mage("W.Bt.....u", "Btu");
    fight.act("Fireball", 't', "5d6=4 3d6=3 d20=12,13,12");
    assert_eq!(['W', 'B', 't', 'u'].map(|who| fight.lost(who)), [29, 14, 29, 0]);
}

#[test]
fn a_cone_is_as_wide_as_it_is_far_and_leaves_out_its_origin() {
    assert_eq!(drawn(Shape::Cone, 15, 0), [".......", "..**...", ".***...", "..**...", "......."]);
}

#[test]
fn a_sphere_covers_its_origin_and_the_squares_whose_centres_are_within_its_radius() {
    assert_eq!(drawn(Shape::Sphere, 10, 60), ["...*...", "..***..", ".*****.", "..***..", "...*..."]);
}

#[test]
fn a_cube_and_a_line_start_beside_their_user() {
    assert_eq!(drawn(Shape::Cube, 15, 0), [".......", ".***...", ".***...", ".***...", "......."]);
    assert_eq!(drawn(Shape::Line, 25, 0), [".......", ".......", ".*****.", ".......", "......."]);
    assert_eq!(drawn(Shape::WideLine, 25, 0).concat().matches('*').count(), 10);
}

#[test]
fn total_cover_from_the_origin_keeps_an_area_off() {
    assert_eq!(mage("W#t ...", "t").act("Burning Hands", 't', "").lost('t'), 0);
}

#[test]
fn a_fireball_spreads_round_corners_but_not_through_walls() {
    let mut fight = mage("W......#t#u .........##", "tu");
    assert_eq!(fight.clone().act_at("Shatter", (6, 0), "").lost('t'), 0);
    assert_eq!((fight.act_at("Fireball", (6, 0), "8d6=1 d20=1").lost('t'), fight.lost('u')), (8, 0));
}

#[test]
fn an_area_aimed_beyond_a_wall_starts_on_the_near_side() {
    let mut fight = mage("W....t.#...u", "tu");
    assert_eq!((fight.act("Fireball", 'u', "8d6=1 d20=1").lost('t'), fight.lost('u')), (8, 0));
}

#[test]
fn thunderwave_pushes_those_who_fail_until_a_wall_stops_them() {
    assert_eq!(mage("Wt...", "t").act("Thunderwave", 't', "2d8=1 d20=12").square('t'), (3, 0));
    assert_eq!(mage("Wt.#.", "t").act("Thunderwave", 't', "2d8=1 d20=12").square('t'), (2, 0));
    assert_eq!(mage("Wt...", "t").act("Thunderwave", 't', "2d8=1 d20=13").square('t'), (1, 0));
}
