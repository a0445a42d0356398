use combat::{Choice, CreatureId, Event as InFight, Outcome, Terrain};
use crawl::{Awaiting, Command, Destination, Event, Game, Refusal, Seat};
use dungeon::{Floor, FloorRequest};
use rules::Life;

use crate::delve::*;

fn rosters(floor: &Floor) -> Vec<Option<String>> {
    floor.rooms.iter().map(|room| room.stock.as_ref().map(|stock| stock.roster().to_string())).collect()
}

fn kobold_floors(rooms: u32) -> Destination {
    Destination::Endless(FloorRequest {
        table: Some("1d2+1 kobolds".to_owned()),
        rooms: Some(rooms),
        ..FloorRequest::default()
    })
}

fn is_cleared(game: &Game) -> bool {
    game.level().is_some_and(|level| level.exploration.cleared)
}

#[test]
fn one_command_runs_for_the_entrance_and_a_hero_who_leaves_is_safe() {
    let mut delve = Delve::of("fighter 1", four_rooms().with("ogre", at(9, 1)));
    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]);

    delve.play(Command::Retreat, []);

    assert!(delve.saw(&Event::Combat(InFight::FightEnded { outcome: Outcome::Escape, rounds: 1 })));
    assert!(delve.saw(&Event::Fled) && !delve.saw(&Event::Wiped));
    assert_eq!(delve.game.awaiting(), Awaiting::Town);
}

#[test]
fn monsters_pursue_a_fleeing_hero_through_the_floor() {
    let mut delve = Delve::of("fighter 5", four_rooms().with("wolf", at(18, 2)));
    delve
        .play(Command::Walk(at(5, 2)), [])
        .play(Command::Walk(at(11, 2)), [])
        .play(Command::Walk(at(17, 2)), [d20(15), d20(2)]);

    delve.roll(Command::Retreat, 1);

    let furthest = delve.events.iter().filter_map(|event| match event {
        Event::Combat(InFight::Moved { creature, path, .. }) if creature == "Wolf" => {
            path.last().map(|square| square.x)
        }
        _ => None,
    });
    assert!(furthest.min().unwrap() < 11, "the wolf follows through two doors");
    assert!(delve.saw(&Event::Fled));
}

#[test]
fn a_fallen_friend_is_dragged_out() {
    let mut delve = Delve::of("fighter 5, wizard 1", four_rooms().with("zombie", at(10, 1)));
    let wizard = &mut delve.game.progress.members[1].vitals;
    (wizard.hit_points, wizard.life) = (0, Life::Stable);
    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(10), d20(2)]);

    delve.roll(Command::Retreat, 1);

    assert!(delve.saw(&Event::Combat(InFight::Left { creature: "Wizard".to_owned() })));
}

#[test]
fn far_from_the_entrance_the_autopilot_leaves_a_stable_friend_whom_no_monster_will_harm() {
    let mut delve = Delve::of("fighter 5, wizard 1", four_rooms().with("zombie", at(22, 1)));
    let wizard = &mut delve.game.progress.members[1].vitals;
    (wizard.hit_points, wizard.life) = (0, Life::Stable);
    delve.play(Command::Walk(at(5, 2)), []).play(Command::Walk(at(11, 2)), []);
    delve.play(Command::Walk(at(17, 2)), [d20(15), d20(10), d20(2)]);

    delve.roll(Command::Retreat, 1);

    assert!(!delve.saw(&Event::Combat(InFight::Left { creature: "Wizard".to_owned() })));
    assert_eq!((delve.game.awaiting(), delve.hit_points(1)), (Awaiting::Town, 8));
}

#[test]
fn players_are_warned_once_when_the_odds_collapse() {
    let warnings =
        |delve: &Delve| delve.events.iter().filter(|event| matches!(event, Event::OddsCollapsed { .. })).count();
    let mut easy = Delve::of("fighter 5", four_rooms().with("kobold", at(9, 1)));
    assert_eq!(warnings(easy.play(Command::Walk(at(5, 2)), [d20(15), d20(2)])), 0);

    let mut hopeless = Delve::of("fighter 5", four_rooms().with("flesh golem", at(10, 1)));
    assert_eq!(warnings(hopeless.play(Command::Walk(at(5, 2)), [d20(15), d20(2)])), 1);
    assert_eq!(warnings(hopeless.play(Command::Choose(Choice::EndTurn), [d20(1), d20(1)])), 0);
}

#[test]
fn town_gives_a_long_rest_and_the_map_stays() {
    let mut delve = Delve::of("fighter 1", four_rooms().with("kobold", at(6, 2)).with("kobold", at(22, 1)));
    delve.kill_the_doorkeeper().game.progress.members[0].vitals.hit_points = 3;

    delve.play(Command::Retreat, []).play(Command::Descend, []);

    assert_eq!((delve.hit_points(0), delve.shows(at(9, 2))), (12, '.'));
}

#[test]
fn a_locked_dungeon_that_was_not_cleared_gets_its_rosters_back_at_full_strength() {
    let floor = four_rooms().with("goblin", at(6, 2)).with("kobold", at(22, 1));
    let mut delve = Delve::of("fighter 1", floor.clone());
    for _ in 0..2 {
        delve.roll(Command::Walk(at(5, 2)), 4);
        assert_eq!(delve.game.fight().unwrap().hit_points(CreatureId(1)), 7);
        delve
            .autopilot_until(1, |game| game.fight().is_none())
            .roll(Command::Seat { hero: None, seat: Seat::Player }, 1);

        assert!(delve.roll(Command::Retreat, 1).saw(&Event::Restocked { depth: 1 }));

        assert_eq!(rosters(&delve.play(Command::Descend, []).game.level().unwrap().floor), rosters(&floor));
    }
}

#[test]
fn a_wounded_goblin_restocked_twice_has_its_seven_hit_points_and_no_more() {
    let mut delve = Delve::of("fighter 1", four_rooms().with("goblin", at(6, 2)));
    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]).strike("Longsword", "Goblin", [d20(15), d(8, 1)]);
    assert_eq!(delve.game.fight().unwrap().hit_points(CreatureId(1)), 7 - (1 + 3 + 2));

    for _ in 0..2 {
        assert!(delve.roll(Command::Retreat, 1).saw(&Event::Restocked { depth: 1 }));
        delve.play(Command::Descend, []);
    }

    assert_eq!(
        delve.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]).game.fight().unwrap().hit_points(CreatureId(1)),
        7
    );
}

#[test]
fn a_random_floor_that_was_not_cleared_rolls_the_same_table_again() {
    let mut delve = Delve::to("fighter 5", kobold_floors(8));
    let before = delve.game.level().unwrap().floor.clone();

    delve.roll(Command::Retreat, 1).roll(Command::Descend, 1);

    let after = &delve.game.level().unwrap().floor;
    assert_eq!((&after.map, &after.encounter_table), (&before.map, &before.encounter_table));
    assert_ne!(rosters(after), rosters(&before));
    assert!(rosters(after).iter().flatten().all(|roster| ["2 Kobolds", "3 Kobolds"].contains(&roster.as_str())));
}

#[test]
fn a_cleared_floor_stays_cleared_and_is_crossed_at_once() {
    let mut delve = Delve::to("fighter 5, cleric 5", kobold_floors(2));
    delve
        .autopilot_until(1, is_cleared)
        .autopilot_until(1, |game| game.level().is_some_and(|level| level.exploration.depth == 2));

    delve.roll(Command::Retreat, 1);
    assert!(delve.saw(&Event::Restocked { depth: 2 }) && !delve.saw(&Event::Restocked { depth: 1 }));

    assert_eq!(delve.roll(Command::Descend, 1).game.view().unwrap().depth, 2);
}

#[test]
fn a_floor_above_that_was_not_cleared_is_walked() {
    let mut delve = Delve::to("fighter 5", kobold_floors(2));
    let mut above = four_rooms().with("kobold", at(22, 1)).terrain(at(4, 1), Terrain::StairsDown);
    above.stairs_down = vec![dungeon::Stairs { square: at(4, 1), room: 0, fallback: false }];
    let mut stand_in = Delve::of("fighter 5", above).game.levels.remove(0);
    std::sync::Arc::make_mut(&mut stand_in.exploration).dungeon = None;
    delve.roll(Command::Retreat, 1).game.levels[0] = stand_in;
    assert_eq!(delve.play(Command::Descend, []).roll(Command::Descend, 1).game.view().unwrap().depth, 2);

    delve.roll(Command::Retreat, 1);

    assert!(delve.saw(&Event::Walked { to: at(1, 2), feet: 15 }));
    assert!(delve.saw(&Event::Restocked { depth: 1 }) && delve.saw(&Event::Restocked { depth: 2 }));
}

#[test]
fn when_every_hero_is_down_death_saves_play_out_and_the_dead_are_replaced() {
    let outcome = |saves: [u8; 3]| {
        let mut delve = Delve::of("fighter 1", four_rooms().with("kobold", at(6, 2)));
        (delve.game.progress.members[0].vitals.hit_points, delve.game.progress.members[0].xp) = (1, 100);
        delve.play(
            Command::Walk(at(5, 2)),
            [d20(2), d20(15), d20(19), d(4, 1), d20(saves[0]), d20(saves[1]), d20(saves[2])],
        );
        assert!(delve.saw(&Event::Wiped) && delve.game.progress.wiped);
        assert_eq!((delve.game.awaiting(), delve.hit_points(0)), (Awaiting::Town, 12));
        (delve.saw(&Event::HeroReplaced { hero: "Fighter".to_owned() }), delve.game.progress.members[0].xp)
    };
    assert_eq!(outcome([10, 10, 10]), (false, 100));
    assert_eq!(outcome([9, 9, 9]), (true, 0));
}

#[test]
fn the_party_cannot_change_dungeons_in_the_middle_of_a_fight() {
    let mut delve = Delve::of("fighter 1", four_rooms().with("kobold", at(6, 2)));
    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]);

    let refusal = delve.refusal(Command::Visit { destination: kobold_floors(2), seed: None });

    assert_eq!(refusal, Refusal::FightingElsewhere("Four Rooms".to_owned()));
}

#[test]
fn coming_back_to_a_locked_dungeon_keeps_a_restocking_but_takes_the_game_masters_changes() {
    let locked = Delve::to("fighter 5", kobold_floors(8)).game.level().unwrap().floor.clone();
    let visit = |floor: &Floor| Command::Visit { destination: Destination::Dungeon(floor.clone().into()), seed: None };
    let mut delve = Delve::of("fighter 5", Floor::clone(&locked));
    let restocked = rosters(&delve.roll(Command::Retreat, 1).game.levels[0].floor);
    assert_ne!(restocked, rosters(&locked));

    assert_eq!(rosters(&delve.roll(visit(&locked), 1).game.levels[0].floor), restocked);

    let (room, stock) =
        locked.rooms.iter().enumerate().find_map(|(index, room)| Some((index, room.stock.as_ref()?))).unwrap();
    let changed = Floor::clone(&locked).with("zombie", stock.placements[0].square);
    assert_eq!(rosters(&delve.roll(visit(&changed), 1).game.levels[0].floor)[room].as_deref(), Some("Zombie"));
}

#[test]
fn the_first_in_marching_order_starts_closest_to_the_monsters() {
    let mut delve = Delve::of("fighter 1, cleric 1, wizard 1", four_rooms().with("zombie", at(10, 2)));

    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(14), d20(13), d20(2)]);

    let fight = delve.game.fight().unwrap();
    assert_eq!([0, 1, 2].map(|hero| fight.actor(CreatureId(hero)).square), [at(6, 2), at(5, 2), at(4, 2)]);
}

#[test]
fn no_hero_starts_a_fight_on_the_far_side_of_a_monster_in_the_doorway() {
    let mut delve = Delve::of("fighter 1, cleric 1, rogue 1, wizard 1", four_rooms().with("zombie", at(6, 2)));

    delve.play(Command::Walk(at(5, 2)), [d20(15), d20(14), d20(13), d20(12), d20(2)]);

    let fight = delve.game.fight().unwrap();
    assert!((0..4).all(|hero| fight.actor(CreatureId(hero)).square.x <= 5));
}

#[test]
fn an_evenings_account_leaves_out_a_monster_that_was_never_seen() {
    let walled_off = [at(9, 1), at(9, 2), at(10, 2)].into_iter();
    let mut floor =
        walled_off.fold(four_rooms().with("3 zombies", at(8, 2)), |floor, wall| floor.terrain(wall, Terrain::Rock));
    let placements = &mut floor.rooms[1].stock.as_mut().unwrap().placements;
    placements.extend([at(8, 3), at(10, 1)].map(|square| combat::Placement { square, ..placements[0] }));
    let mut delve = Delve::of("fighter 5", floor);
    delve.game.progress.evening = Some(crawl::Evening::default());

    delve.roll(Command::Walk(at(5, 2)), 1).roll(Command::Retreat, 1);

    assert_eq!(delve.game.progress.evening.unwrap().fights[0].monsters, ["2 Zombies"]);
}

#[test]
fn the_warning_is_lifted_once_the_fight_is_in_hand() {
    let mut delve = Delve::of("fighter 5", four_rooms().with("gladiator", at(10, 1)));
    delve.game.progress.members[0].vitals.hit_points = 1;
    assert!(delve.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]).game.is_in_peril());
    for (creature, hit_points) in [(0, 44), (1, 1)] {
        delve.roll(Command::Rule { creature, ruling: crawl::Ruling::HitPoints(hit_points) }, 1);
    }
    assert!(!delve.roll(Command::Choose(Choice::EndTurn), 1).game.is_in_peril());
}

#[test]
fn a_request_made_afresh_forgets_the_last() {
    let mut delve = Delve::to("fighter 1", kobold_floors(2));
    for afresh in [false, true] {
        let destination = Destination::Endless(FloorRequest { afresh, ..FloorRequest::default() });
        delve.roll(Command::Visit { destination, seed: None }, 1);
        assert_eq!(delve.game.progress.request == FloorRequest::default(), afresh);
    }
}

#[test]
fn the_autopilot_goes_to_town_for_potions_when_it_can_pay_for_them() {
    let mut delve = Delve::to("fighter 5", kobold_floors(1));
    delve.autopilot_until(1, is_cleared);
    for gold in [49, 50] {
        (delve.game.progress.gold, delve.game.progress.members[0].potions) = (gold, 0);
        assert_eq!(delve.game.suggestion() == Ok(Command::Retreat), gold == 50);
    }
}
