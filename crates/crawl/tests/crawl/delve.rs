//! A small dungeon drawn by hand, played with every die written down.

use std::sync::{Arc, LazyLock};

use balance::{Budget, Difficulty, Party, Settings, Slot};
use combat::{Choice, CreatureId, Map, Placement, PlacementRolls, Rectangle, Square, Terrain};
use crawl::{Command, Destination, Event, Game, Refusal, Seat};
use dungeon::{Floor, Origin, Outline, Room, Sources, Stock, Treasure};
use rules::{Bestiary, Dice, Face, Pick, Stream};

static SETTINGS: LazyLock<Settings> = LazyLock::new(Settings::default);

pub fn sources() -> Sources<'static> {
    Sources { trials: 6, ..Sources::new(Bestiary::built_in(), &SETTINGS) }
}

pub fn d(sides: u8, shows: u8) -> Face {
    Face { sides, shows }
}

pub fn d20(shows: u8) -> Face {
    d(20, shows)
}

pub fn at(x: i16, y: i16) -> Square {
    Square::new(x, y)
}

/// Four rooms in a row, named 0 to 3, each adjacent to the next. Their doors are at x = 5, 11 and 17.
pub fn four_rooms() -> Floor {
    let map = Map::from_rows(&[
        "########################",
        "#....#.....#.....#.....#",
        "#<...+.....+.....+.....#",
        "#....#.....#.....#.....#",
        "########################",
    ]);
    let room = |index: usize, x: i16, width: i16| Room {
        notes: Vec::new(),
        id: index.to_string(),
        name: format!("Room {index}"),
        description: String::new(),
        bounds: Rectangle { x, y: 1, width, height: 3 },
        outline: Outline::Rectangle,
        feature: None,
        entry: at(x, 2),
        adjacent: [index.wrapping_sub(1), index + 1].into_iter().filter(|&other| other < 4).collect(),
        treasure: Treasure::default(),
        stock: None,
    };
    Floor {
        description: String::new(),
        name: "Four Rooms".to_owned(),
        map,
        entrance: at(1, 2),
        stairs_down: Vec::new(),
        rooms: vec![room(0, 1, 4), room(1, 6, 5), room(2, 12, 5), room(3, 18, 5)],
        traps: Vec::new(),
        door_dcs: dungeon::DoorDcs { force: 12, pick: 15, break_down: 18, find: 16 },
        theme: None,
        encounter_table: None,
    }
}

pub trait Furnish {
    fn with(self, monster: &str, square: Square) -> Self;
    /// The squares are in one room, and in the order of the list.
    fn with_all(self, monsters: &str, squares: &[Square]) -> Self;
    fn terrain(self, square: Square, terrain: Terrain) -> Self;
}

impl Furnish for Floor {
    fn with(self, monster: &str, square: Square) -> Self {
        self.with_all(monster, &[square])
    }

    fn with_all(mut self, monsters: &str, squares: &[Square]) -> Self {
        let pick = Pick { die: None, number: 1, rerolls: 0 };
        let groups = Bestiary::built_in().parse_list(monsters).unwrap();
        let room = self.room_at(squares[0]).unwrap();
        let rolls = PlacementRolls { column: pick, row: pick, rerolls: 0, shift: None };
        let slot = Slot::from(Difficulty::Medium);
        self.rooms[room].stock = Some(Stock {
            rated: balance::rate(&groups, &Party::from_list("fighter 1").unwrap(), &SETTINGS.tuning),
            placements: squares.iter().map(|&square| Placement { square, rolls }).collect(),
            origin: Origin::Slot { slot, target: Budget::default(), rescaled: None, obstacle: None },
        });
        self
    }

    fn terrain(mut self, square: Square, terrain: Terrain) -> Self {
        self.map.set(square, terrain);
        self
    }
}

pub struct Delve {
    pub game: Game,
    /// What the last command led to.
    pub events: Vec<Event>,
}

impl Delve {
    /// The party stands at the entrance, not sneaking, with a player in every seat.
    pub fn of(party: &str, floor: Floor) -> Self {
        Self::to(party, Destination::Dungeon(Arc::new(floor)))
    }

    pub fn to(party: &str, destination: Destination) -> Self {
        let mut delve = Self { game: Game::new(Party::from_list(party).unwrap(), 1), events: Vec::new() };
        delve.play(Command::Seat { hero: None, seat: Seat::Player }, []);
        delve.play(Command::Sneak(false), []);
        delve.play(Command::Visit { destination, seed: None }, []);
        delve
    }

    /// Carries out a command that rolls exactly these dice.
    pub fn play<const N: usize>(&mut self, command: Command, dice: [Face; N]) -> &mut Self {
        self.game.load_dice(Dice::scripted(dice));
        self.events = self.game.apply(command, sources()).unwrap();
        assert!(self.game.dice().is_spent(), "dice are left over after {:#?}", self.events);
        self
    }

    /// Carries out a command whose dice do not matter.
    pub fn roll(&mut self, command: Command, seed: u64) -> &mut Self {
        self.game.load_dice(Dice::seeded(seed, Stream::Combat, 0));
        self.events = self.game.apply(command, sources()).unwrap();
        self
    }

    /// Has the autopilot play until something holds, gathering the events.
    pub fn autopilot_until(&mut self, seed: u64, done: impl Fn(&Game) -> bool) -> &mut Self {
        self.roll(Command::Seat { hero: None, seat: Seat::Autopilot }, seed);
        while !done(&self.game) {
            self.events.extend(self.game.apply(Command::Auto, sources()).unwrap());
        }
        self
    }

    pub fn refusal(&mut self, command: Command) -> Refusal {
        let before = self.game.clone();
        let refusal = self.game.apply(command, sources()).unwrap_err();
        assert_eq!(self.game, before);
        refusal
    }

    /// The hero whose turn it is uses an action on a monster.
    pub fn strike<const N: usize>(&mut self, action: &str, target: &str, dice: [Face; N]) -> &mut Self {
        let fight = self.game.fight().unwrap();
        let who = fight.turn().who;
        let power = fight.sheet(who).powers().iter().find(|power| power.action.name == action).unwrap();
        let target = fight.everyone().iter().find(|&other| fight.name(other) == target).unwrap();
        let choice = Choice::Use { action: power.id, aim: fight.aim_at(who, power, target) };
        self.play(Command::Choose(choice), dice)
    }

    pub fn step_to<const N: usize>(&mut self, square: Square, dice: [Face; N]) -> &mut Self {
        let path = self.game.fight().unwrap().path_to(square).unwrap();
        self.play(Command::Choose(Choice::Move(path)), dice)
    }

    pub fn saw(&self, event: &Event) -> bool {
        self.events.contains(event)
    }

    pub fn alerted(&self) -> Vec<&str> {
        self.events
            .iter()
            .filter_map(|event| if let Event::RoomAlerted { room } = event { Some(room.as_str()) } else { None })
            .collect()
    }

    pub fn hit_points(&self, hero: usize) -> u16 {
        let in_fight = self.game.fight().map(|fight| fight.hit_points(CreatureId(hero as u8)));
        in_fight.unwrap_or(self.game.progress.members[hero].vitals.hit_points)
    }

    pub fn shows(&self, square: Square) -> char {
        self.game.view().unwrap().grid[square.y as usize].chars().nth(square.x as usize).unwrap()
    }

    /// A level-1 fighter opens the first door, wins initiative and cuts down the kobold that stands behind it.
    pub fn kill_the_doorkeeper(&mut self) -> &mut Self {
        self.play(Command::Walk(at(5, 2)), [d20(15), d20(2)]).strike("Longsword", "Kobold", [d20(15), d(8, 4)])
    }
}
