use std::collections::BTreeMap;
use std::sync::Arc;

use combat::{
    Arena, Battlefield, Choice, Combatant, CreatureId, Direction, Entrant, Fight, Map, Outcome, Pending, Rectangle,
    Referee, Refusal, Sheet, Side, Square, Stance, Terrain,
};
use rules::{Condition, Dice, Life, Maneuver, Size, Stream, Vitals};

use crate::cast::*;
use crate::scene::*;
use crate::sight::strewn_map;

fn walker(map: &str) -> Scene {
    Scene::from_map(map).with('A', dummy()).with('m', foe()).begin()
}

#[test]
fn a_fallen_friend_who_blocks_a_passage_is_dragged_out_of_the_way() {
    let scene = Scene::from_map("BAm").with('B', dummy().sword()).with('m', foe()).with('A', dummy());
    let mut fight = scene.fallen(rules::Life::Stable).begin();
    assert_eq!(fight.cost_to((1, 0)), Err(combat::Refusal::Occupied));
    fight.play_turn("d20=15");
    assert_eq!((fight.square('A'), fight.square('B'), fight.lost('m')), ((0, 0), (1, 0), 5));
}

#[test]
fn a_diagonal_costs_5_feet_but_cannot_cut_the_corner_of_a_wall() {
    assert_eq!(walker("A.. ..m").cost_to((1, 1)), Ok(5));
    assert_eq!(walker("A#. ..m").cost_to((1, 1)), Ok(10));
}

#[test]
fn dashing_adds_the_speed_once_more() {
    let mut fight = walker("A.............m");
    assert_eq!(fight.cost_to((7, 0)), Err(Refusal::TooFar { needed: 35, left: 30 }));
    assert_eq!(fight.maneuver(Maneuver::Dash, "").walk_to((12, 0), "").fight().movement_left(), 0);
}

#[test]
fn standing_up_takes_half_the_speed() {
    let mut fight = walker("A......m");
    assert_eq!(fight.choose(Choice::DropProne, "").choose(Choice::StandUp, "").fight().movement_left(), 15);
    fight.walk_to((1, 0), "").choose(Choice::DropProne, "");
    assert_eq!(fight.check(Choice::StandUp), Err(Refusal::TooFar { needed: 15, left: 10 }));
}

#[test]
fn crawling_and_difficult_terrain_each_cost_5_feet_more() {
    let mut fight = walker(".A,..m");
    assert_eq!(fight.cost_to((2, 0)), Ok(10));
    fight.choose(Choice::DropProne, "");
    assert_eq!([(0, 0), (2, 0)].map(|goal| fight.cost_to(goal)), [Ok(10), Ok(15)]);
}

#[test]
fn an_allys_square_is_difficult_terrain_and_no_place_to_stop() {
    let fight = Scene::from_map("AB..m").with_each("AB", dummy()).with('m', foe()).begin();
    assert_eq!([(1, 0), (2, 0)].map(|goal| fight.cost_to(goal)), [Err(Refusal::Occupied), Ok(15)]);
}

#[test]
fn a_foes_space_can_be_crossed_only_at_two_sizes_apart() {
    let crossing = |size| {
        let map = if size == Size::Large { "Am.. ...." } else { "Am.." };
        Scene::from_map(map).with('A', dummy()).with('m', foe().size(size)).begin().cost_to((3, 0))
    };
    assert_eq!(
        [Size::Tiny, Size::Small, Size::Large].map(crossing),
        [Ok(20), Err(Refusal::Blocked), Err(Refusal::Blocked)]
    );
}

#[test]
fn a_hero_drags_a_fallen_friend_out_by_the_exit() {
    let mut fight = Scene::from_map("<.AD..m").with_each("AD", dummy()).fallen(Life::Stable).with('m', foe()).begin();
    assert_eq!(fight.check(Choice::Leave), Err(Refusal::NotAtExit));
    fight.choose(Choice::Drag(fight.id('D')), "").walk_to((0, 0), "").choose(Choice::Leave, "");
    assert_eq!((fight.pending(), fight.fight().departed().len()), (Pending::Over(Outcome::Escape), 2));
}

/// The cost of every place where creature 0 could stop, by Dijkstra's algorithm and the rules of movement.
fn cheapest_walks(fight: &Fight<'_>, map: &Map, limit: u16) -> BTreeMap<Square, u16> {
    let me = CreatureId(0);
    let space = |corner: Square| Rectangle::at(corner, fight.space(me).width);
    let fits = |corner: Square| space(corner).squares().all(|square| map.get(square).is_passable());
    let met = |corner: Square| fight.present().without(me).filter(|other| fight.space(other).overlaps(space(corner)));
    let size = |who: CreatureId| fight.sheet(who).creature.size as i8;
    let (mut settled, mut frontier) = (BTreeMap::new(), vec![(0, fight.actor(me).square)]);
    while let Some(cheapest) = (0..frontier.len()).min_by_key(|&index| frontier[index]) {
        let (cost, from) = frontier.swap_remove(cheapest);
        if cost > limit || settled.contains_key(&from) {
            continue;
        }
        settled.insert(from, cost);
        for to in Direction::ALL.iter().map(|&direction| from.step(direction)) {
            let barred = (met(to) & fight.foes(me)).iter().any(|foe| (size(foe) - size(me)).abs() < 2);
            let slow = !met(to).is_empty() || space(to).squares().any(|square| map.get(square) == Terrain::Difficult);
            if !barred && [to, Square::new(from.x, to.y), Square::new(to.x, from.y)].into_iter().all(fits) {
                frontier.push((cost + 5 * (1 + u16::from(slow) + u16::from(fight.has(me, Condition::Prone))), to));
            }
        }
    }
    settled.retain(|&square, _| met(square).is_empty());
    settled
}

#[test]
fn the_flood_finds_the_same_costs_as_dijkstras_algorithm() {
    let sheets = [Size::Tiny, Size::Medium, Size::Medium, Size::Large]
        .map(|size| Arc::new(Sheet::new(foe().size(size)).unwrap()));
    let mut compared = 0;
    for seed in 0..400 {
        let mut dice = Dice::seeded(seed, Stream::Layout, 0);
        let map = strewn_map(9, &mut dice);
        let mut arena = Arena::new(Battlefield::new(&map, Square::default()));
        let (mut entrants, mut taken) = (Vec::new(), Vec::new());
        for side in Side::BOTH.repeat(3) {
            let sheet = &sheets[dice.below(sheets.len())];
            let Some(placement) = combat::place(&map, map.bounds(), sheet.creature.size, &taken, &mut dice) else {
                continue;
            };
            taken.push(Rectangle::at(placement.square, sheet.side_length()));
            entrants.push(Entrant {
                vitals: Vitals::fresh(&sheet.creature),
                square: placement.square,
                stance: Stance::Ordinary,
            });
            arena.add(Combatant { name: String::new(), side, sheet: Arc::clone(sheet) }).unwrap();
        }
        let order: Vec<_> = (0..entrants.len() as u8).map(CreatureId).collect();
        let mut fight = Fight::new(&arena);
        let mut referee = Referee::new(&mut fight, &mut dice, None);
        referee.begin_in_order(&entrants, &order);
        if seed % 3 == 0 {
            referee.apply(Choice::DropProne).unwrap();
        }

        let limit = [15, 30, 200][seed as usize / 3 % 3];
        let mut reach = fight.reach(order[0], limit);
        let corners: Vec<_> = reach.spaces(limit).into_iter().map(Rectangle::corner).collect();
        let cost = |corner: Square| reach.route(corner).iter().map(|step| u16::from(step.cost)).sum();
        let flooded: BTreeMap<Square, u16> = corners.iter().map(|&corner| (corner, cost(corner))).collect();
        assert_eq!(flooded, cheapest_walks(&fight, &map, limit), "seed {seed}");
        compared += flooded.len();
    }
    assert!(compared > 5_000, "{compared}");
}
