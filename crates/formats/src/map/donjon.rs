//! The JSON of donjon's dungeon generators: a grid of bit fields, and a key to its rooms.

use std::collections::BTreeMap;

use combat::{Direction, Map, Rectangle, Square, Terrain};
use dungeon::{Blueprint, BlueprintRoom, BlueprintTrap, Outline, Severity, Treasure};
use serde::Deserialize;

use super::atlas::{Atlas, Chamber, MAX_CELLS};
use super::{MapProblem, at_most};
use crate::markup::one_line;

/// Words in the names of donjon's traps, and the trap of ours that is played for each.
const TRAPS: [(&[&str], &str); 8] = [
    (&["pit", "trapdoor"], "hidden pit"),
    (&["dart", "arrow", "needle"], "dart plate"),
    (&["blade", "scythe", "pendulum", "guillotine"], "scything blade"),
    (&["block", "stones", "bricks", "ceiling"], "falling stones"),
    (&["fire", "flame"], "flame jet"),
    (&["gas"], "poison gas"),
    (&["spear"], "spring spear"),
    (&["ice", "frost", "freeze"], "frost rune"),
];
const COPPER_IN: [(&str, u64); 5] = [("cp", 1), ("sp", 10), ("ep", 50), ("gp", 100), ("pp", 1_000)];
const MOST_MARKS: usize = 5_000;

#[derive(Deserialize)]
pub(super) struct Dungeon {
    cell_bit: Bits,
    cells: Vec<Vec<i64>>,
    /// Each is at the index of its id, so the first is null.
    rooms: Vec<Option<Room>>,
    #[serde(default)]
    settings: Settings,
    #[serde(default)]
    details: BTreeMap<String, String>,
    #[serde(default)]
    egress: Vec<Egress>,
    #[serde(default)]
    corridor_features: BTreeMap<String, Feature>,
    #[serde(default)]
    wandering_monsters: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Bits {
    room: i64,
    corridor: i64,
    arch: i64,
    door: i64,
    locked: i64,
    trapped: i64,
    secret: i64,
    portcullis: i64,
    stair_down: i64,
    stair_up: i64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    name: String,
    /// The cells added on every side for a way out, which no row or column in the key counts.
    bleed: u8,
}

#[derive(Deserialize)]
struct Room {
    id: u16,
    north: u8,
    south: u8,
    west: u8,
    east: u8,
    /// A cavern has none, and its bounds are those of its heart.
    shape: Option<String>,
    #[serde(default)]
    doors: BTreeMap<String, Vec<Door>>,
    #[serde(default)]
    contents: Contents,
}

#[derive(Deserialize)]
struct Door {
    row: u8,
    col: u8,
    #[serde(default)]
    desc: String,
    trap: Option<String>,
    secret: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Contents {
    inhabited: String,
    /// Each topic has a line or a list of them.
    detail: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct Egress {
    row: u8,
    col: u8,
    dir: Side,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "snake_case")]
enum Side {
    North,
    East,
    South,
    West,
}

#[derive(Deserialize)]
struct Feature {
    detail: String,
    #[serde(default)]
    marks: Vec<Mark>,
}

#[derive(Deserialize)]
struct Mark {
    row: u8,
    col: u8,
}

impl Bits {
    fn terrain(&self, cell: i64) -> Terrain {
        let kinds = [
            (self.stair_down, Terrain::StairsDown),
            (self.secret, Terrain::SecretDoor),
            (self.locked, Terrain::LockedDoor),
            (self.portcullis, Terrain::StuckDoor),
            (self.door | self.trapped, Terrain::Door),
            (self.arch, Terrain::OpenDoor),
            (self.room | self.corridor | self.stair_up, Terrain::Floor),
        ];
        kinds.into_iter().find(|(bits, _)| cell & bits != 0).map_or(Terrain::Rock, |(_, terrain)| terrain)
    }
}

impl Dungeon {
    pub fn into_atlas(self) -> Result<Atlas, MapProblem> {
        let (width, height) = (self.cells.iter().map(Vec::len).max().unwrap_or(0), self.cells.len());
        if width.max(height) > MAX_CELLS {
            return Err(MapProblem::TooLarge);
        }
        let rooms = || self.rooms.iter().flatten();
        at_most(Blueprint::MAX_DRAWN_ROOMS, rooms().count(), "rooms")?;
        let marks = self.corridor_features.values().map(|feature| feature.marks.len());
        at_most(MOST_MARKS, marks.sum(), "features in its corridors")?;

        let mut cells = Map::new(width as i16, height as i16);
        let mut stairs_up = None;
        for (row, y) in self.cells.iter().zip(0..) {
            for (&bits, x) in row.iter().zip(0..) {
                cells.set(Square::new(x, y), self.cell_bit.terrain(bits));
                stairs_up = stairs_up.or((bits & self.cell_bit.stair_up != 0).then_some(Square::new(x, y)));
            }
        }
        // The grid does not say which doors are stuck, nor which of the trapped ones are locked.
        for door in rooms().flat_map(|room| room.doors.values().flatten()) {
            let cell = self.cell(door.row, door.col);
            let said = [("Locked", Terrain::LockedDoor), ("Stuck", Terrain::StuckDoor)];
            let said = said.into_iter().find(|(word, _)| cells.get(cell) == Terrain::Door && door.desc.contains(word));
            said.into_iter().for_each(|(_, terrain)| cells.set(cell, terrain));
        }
        let way_in = self.egress.first().and_then(|egress| {
            let outward = Direction::CARDINAL[egress.dir as usize];
            let line = std::iter::successors(Some(self.cell(egress.row, egress.col)), |cell| Some(cell.step(outward)));
            line.take_while(|&cell| cells.get(cell) != Terrain::Rock).last()
        });

        let mut chambers = rooms().map(|room| self.chamber(room, &cells)).collect::<Result<Vec<_>, _>>()?;
        for Feature { detail, marks } in self.corridor_features.values() {
            for cell in marks.iter().map(|mark| self.cell(mark.row, mark.col)) {
                if let Some(nearest) = chambers.iter_mut().min_by_key(|chamber| chamber.cells.distance(cell.into())) {
                    nearest.room.notes.push(format!("In the passage nearby: {}", one_line(detail)));
                }
            }
        }
        let (description, entrance) = (self.description(), way_in.or(stairs_up));
        Ok(Atlas { name: self.settings.name, description, cells, entrance, columns: Vec::new(), chambers })
    }

    fn cell(&self, row: u8, column: u8) -> Square {
        let [x, y] = [column, row].map(|place| i16::from(place) + i16::from(self.settings.bleed));
        Square::new(x, y)
    }

    fn chamber(&self, room: &Room, map: &Map) -> Result<Chamber, MapProblem> {
        let cells = Rectangle::spanning(self.cell(room.north, room.west), self.cell(room.south, room.east));
        if map.bounds().intersection(cells) != cells || map.get(cells.centre()) == Terrain::Rock {
            return Err(MapProblem::Astray(format!("room {}", room.id)));
        }
        let detail = &room.contents.detail;
        let lines = |topic: &str| detail.get(topic).into_iter().flatten();
        let own = BlueprintRoom {
            id: room.id.to_string().as_str().into(),
            description: lines("room_features").map(|line| one_line(line)).collect::<Vec<_>>().join(" "),
            notes: notes(room),
            shape: match room.shape.as_deref() {
                None if room.doors.is_empty() => Some(Outline::Cave),
                Some("circle") => Some(Outline::Round),
                _ => None,
            },
            treasure: treasure(lines("monster").chain(lines("hidden_treasure"))),
            traps: lines("trap").filter_map(|text| trap(text)).take(Blueprint::MAX_TRAPS_IN_A_ROOM).collect(),
            ..BlueprintRoom::default()
        };
        let groups = room.contents.inhabited.split(" and ").filter(|group| !group.is_empty()).map(counted);
        let monsters = groups.map(|(count, name)| (count, name.to_owned())).collect();
        Ok(Chamber { cells, room: own, monsters, is_ending: false })
    }

    /// Its history, then a line of how it is built, and a line of who wanders in it.
    fn description(&self) -> String {
        let (history, others): (Vec<_>, Vec<_>) = self.details.iter().partition(|(topic, _)| *topic == "history");
        let others = others.into_iter().map(|(topic, text)| format!("{}: {}.", heading(topic), one_line(text)));
        let wanderers = self.wandering_monsters.iter().map(|(face, text)| format!("({face}) {}.", one_line(text)));
        let wanderers = wanderers.collect::<Vec<_>>().join(" ");
        let mut lines: Vec<String> = history.into_iter().map(|(_, text)| one_line(text)).collect();
        lines.push(others.collect::<Vec<_>>().join(" "));
        lines.extend((!wanderers.is_empty()).then(|| format!("Wandering monsters: {wanderers}")));
        lines.join("\n").trim().to_owned()
    }
}

/// All that donjon says of a room beyond what the party sees, in its own words.
fn notes(room: &Room) -> Vec<String> {
    let hidden = room.contents.detail.iter().filter(|(topic, _)| *topic != "room_features");
    let hidden = hidden.map(|(topic, lines)| {
        let lines: Vec<String> = lines.iter().filter(|line| *line != "--").map(|line| one_line(line)).collect();
        format!("{} on the map: {}", heading(topic), lines.join(". "))
    });
    let doors = room.doors.iter().flat_map(|(side, doors)| doors.iter().map(move |door| (side, door)));
    let doors = doors.filter(|(_, door)| door.trap.is_some() || door.secret.is_some()).map(|(side, door)| {
        let lines = [&door.desc].into_iter().chain(&door.secret).chain(&door.trap).map(|line| one_line(line));
        format!("{} door: {}", heading(side), lines.collect::<Vec<_>>().join(". "))
    });
    hidden.chain(doors).collect()
}

fn trap(text: &str) -> Option<BlueprintTrap> {
    let name = text.split(':').next()?.to_lowercase();
    let (_, ours) = TRAPS.iter().find(|(words, _)| name.split_whitespace().any(|word| words.contains(&word)))?;
    Some(BlueprintTrap { name: (*ours).to_owned(), severity: Severity::default() })
}

/// The coins and the potions of healing in lists like "Treasure: 60 gp, jet (100 gp), 2 x Potion of Healing (common)".
fn treasure<'a>(lines: impl Iterator<Item = &'a String>) -> Treasure {
    let (mut copper, mut potions) = (0_u64, 0_u8);
    for entry in lines.flat_map(|line| line.split([',', ';', ':'])).map(str::trim) {
        let (count, name) = counted(entry);
        if name.starts_with("Potion of Healing") {
            potions = potions.saturating_add(count);
        } else if let Some((Ok(coins), unit)) = entry.split_once(' ').map(|(coins, unit)| (coins.parse::<u32>(), unit))
        {
            let worth = COPPER_IN.iter().find(|(own, _)| *own == unit).map_or(0, |(_, worth)| *worth);
            copper = copper.saturating_add(u64::from(coins) * worth);
        }
    }
    Treasure { gold: (copper / 100).try_into().unwrap_or(u32::MAX), potions }
}

/// "3 x Goblin", or "Goblin" for one.
fn counted(text: &str) -> (u8, &str) {
    text.split_once(" x ").and_then(|(count, name)| Some((count.parse().ok()?, name))).unwrap_or((1, text))
}

/// "Hidden treasure" for `hidden_treasure`.
fn heading(key: &str) -> String {
    let mut letters = key.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
