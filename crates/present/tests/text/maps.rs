use balance::{Method, Party};
use combat::{CreatureId, Rectangle, Side, Square};
use crawl::{Token, View};
use dungeon::{Blueprint, instantiate};
use present::{Extent, floor_key, floor_map, players_map, square_name};
use rules::{Bestiary, Condition, Life};

fn view(grid: &[&str], party: Square, tokens: Vec<Token>) -> View {
    let grid = grid.iter().map(|&row| row.to_owned()).collect();
    let (rooms, traps, absent, zones) = Default::default();
    View { name: "Test".into(), depth: 1, cleared: false, grid, rooms, traps, party, tokens, absent, zones }
}

fn token(id: u8, name: &str, side: Side, space: Rectangle) -> Token {
    let (conditions, statuses, form, summoned, turncoat, veiled, swallowed_by) = Default::default();
    let (id, name) = (CreatureId(id), name.into());
    Token {
        id,
        name,
        side,
        space,
        life: Life::Up,
        hit_points: 7,
        maximum: 12,
        conditions,
        statuses,
        form,
        summoned,
        turncoat,
        veiled,
        swallowed_by,
    }
}

#[test]
fn a_fight_is_drawn_with_labels_tokens_and_a_legend_and_nothing_unseen() {
    let ogre = token(1, "Ogre", Side::Monsters, Rectangle::at(Square::new(4, 2), 2));
    let rogue = token(0, "Rogue", Side::Party, Square::new(2, 2).into());
    let rogue = Token { conditions: Condition::Prone.into(), ..rogue };
    let grid = ["         ", " ######  ", " +....#  ", " #o...#  ", " ###     ", "         "];
    let expected = "  b c d e f g    og Ogre    7/12
2 ############   Ro Rogue   7/12  prone
3 ++Ro. ogog##
4 ##(). ogog##
5 ######
++ door   () pillar
";
    assert_eq!(
        players_map(&view(&grid, Square::new(2, 2), vec![ogre, rogue]), Extent::Nearby, 80).to_string(),
        expected
    );
}

#[test]
fn a_large_floor_is_cropped_to_the_screen_around_the_party() {
    let row = ".".repeat(120);
    let view = view(&[row.as_str(); 100], Square::new(110, 60), Vec::new());
    let nearby = players_map(&view, Extent::Nearby, 80).to_string();
    assert!(nearby.lines().all(|line| line.len() <= 80) && nearby.lines().count() <= 24, "{nearby}");
    assert!(nearby.lines().any(|line| line.starts_with("61 ") && line.contains("@@")), "{nearby}");
    assert!(players_map(&view, Extent::Whole, 80).rows.len() > 100);
}

#[test]
fn the_game_masters_key_names_every_room_and_the_squares_of_its_monsters() {
    let party = Party::from_list("fighter 3, cleric 3").unwrap();
    let floor =
        instantiate(&Blueprint::built_in()[0], &party, Bestiary::built_in(), &Method::Budget.into(), 1).unwrap();
    let (map, key) = (floor_map(&floor), floor_key(&floor));
    assert!(map.contains("<<"));
    for (room, number) in floor.rooms.iter().zip(1..) {
        assert!(key.contains(&format!("{number}. {}", room.name)), "{key}");
        for (monster, square) in room.stock.iter().flat_map(|stock| stock.monsters()) {
            let row = map.lines().find(|line| line.trim_start().starts_with(&format!("{} ", square.y + 1))).unwrap();
            assert!(row.contains(&monster.name()[..2].to_lowercase()) && key.contains(&square_name(square)), "{map}");
        }
    }
}

#[test]
fn a_maze_too_vast_to_hatch_is_drawn_plain() {
    let tufts = |side: usize| {
        let row = |y: usize| match y {
            1 => format!("#<{}#", ".".repeat(side - 3)),
            _ if y == 0 || y == side - 1 => "#".repeat(side),
            _ => format!("{}#", "#.".repeat(side / 2)),
        };
        let blueprint = serde_json::json!({ "name": "Maze", "map": (0..side).map(row).collect::<Vec<_>>(),
            "rooms": [{"id": 1, "at": {"x": 1, "y": 1, "width": 3, "height": 1}}] });
        let (blueprint, party) = (serde_json::from_value(blueprint).unwrap(), Party::from_list("fighter 1").unwrap());
        let floor = instantiate(&blueprint, &party, Bestiary::built_in(), &Method::Budget.into(), 1).unwrap();
        present::ground_svg(&floor).matches("#tuft").count()
    };
    assert_eq!((tufts(21) > 0, tufts(241)), (true, 0));
}
