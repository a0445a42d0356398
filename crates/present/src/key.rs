//! What the key says of each room, for whoever lays it out: beside a map, on paper or as Markdown.

use std::collections::BTreeSet;
use std::sync::Arc;

use balance::{Difficulty, XpMethod};
use combat::{Direction, Square, Terrain};
use dungeon::{EncounterTable, Floor, Origin, Room, Stock, Trap};
use rules::{Action, Monster, Ruleset, Target};

use crate::describe_action;
use crate::floor_text::loot;
use crate::grid::tokens;
use crate::secrets::{beside, flood};
use crate::words::{all_of, aside, capitalized, face_range, joined};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Monsters,
    Trap,
    Treasure,
    Note,
    Exits,
    Noise,
}

impl Topic {
    pub const fn label(self) -> &'static str {
        match self {
            Self::Monsters => "Monsters",
            Self::Trap => "Trap",
            Self::Treasure => "Treasure",
            Self::Note => "Note",
            Self::Exits => "Exits",
            Self::Noise => "A fight alerts",
        }
    }

    pub const fn is_danger(self) -> bool {
        matches!(self, Self::Monsters | Self::Trap)
    }
}

/// Rooms are numbered from 1, as on the map.
pub fn facts(floor: &Floor, index: usize) -> Vec<(Topic, String)> {
    let room = &floor.rooms[index];
    let listeners = room.adjacent.iter().filter(|&&other| room.stock.is_some() && floor.rooms[other].stock.is_some());

    let mut facts: Vec<_> = room.stock.iter().map(|stock| (Topic::Monsters, monsters(stock))).collect();
    facts.extend(floor.traps_of(index).map(|own| (Topic::Trap, trap(own, room))));
    facts.push((Topic::Treasure, loot(room.treasure)));
    facts.extend(room.notes.iter().map(|note| (Topic::Note, note.clone())));
    facts.push((Topic::Exits, exits(floor, index)));
    facts.push((Topic::Noise, all_of(listeners.map(|other| other + 1))));
    facts.retain(|(_, text)| !text.is_empty());
    facts
}

/// From west to east, and then from north to south.
pub fn size(room: &Room) -> String {
    format!("{} × {} ft", 5 * room.bounds.width, 5 * room.bounds.height)
}

fn monsters(stock: &Stock) -> String {
    let asked = match &stock.origin {
        Origin::Slot { slot, .. } if stock.fits() => Some(difficulty(slot.difficulty, stock)),
        _ => None,
    };
    format!("{}{}", stock.roster(), aside(asked.into_iter().chain([format!("{} XP", stock.roster().xp())])))
}

/// "Hard", or "Hard/High" where a fight was rated by the rules that have that word.
fn difficulty(asked: Difficulty, stock: &Stock) -> String {
    let ruleset = match stock.rated.xp.method {
        XpMethod::Thresholds { .. } => Ruleset::Edition2014,
        XpMethod::Budgets { .. } => Ruleset::Edition2024,
    };
    joined([asked.word()].into_iter().chain(asked.word_of(ruleset)).map(capitalized), "/")
}

fn trap(Trap { name, square, notice_dc, disarm_dc, action, .. }: &Trap, room: &Room) -> String {
    let place = if room.bounds.contains(*square) { "" } else { ", in the passage" };
    // Its victim is whoever steps on it.
    let effect = describe_action(&Action { target: Target::One, ..action.clone() });
    format!("{name}{place}. Notice DC {notice_dc}, disarm DC {disarm_dc}. {effect}")
}

/// "North, a locked door to 3; east, a door to 4 and 7".
fn exits(floor: &Floor, index: usize) -> String {
    const MOST_NAMED: usize = 4;
    let (map, bounds) = (&floor.map, floor.rooms[index].bounds);
    let is_passage = |square: Square| map.get(square) != Terrain::Rock && floor.room_at(square).is_none();
    let mut exits = Vec::new();
    for (side, name) in Direction::CARDINAL.into_iter().zip(["north", "east", "south", "west"]) {
        let inside = bounds.squares().filter(|&square| map.get(square) != Terrain::Rock);
        let outside: Vec<Square> = inside
            .map(|square| square.step(side))
            .filter(|&square| !bounds.contains(square) && map.get(square) != Terrain::Rock)
            .collect();
        for doorway in outside.chunk_by(|a, b| a.distance(*b) == 1) {
            // A wall can be two squares thick, with its door on the far side.
            let door = [doorway[0], doorway[0].step(side)].map(|square| map.get(square));
            let kind = match door.into_iter().find(|terrain| terrain.is_door()) {
                Some(Terrain::Door) => "door",
                Some(Terrain::StuckDoor) => "stuck door",
                Some(Terrain::LockedDoor) => "locked door",
                Some(Terrain::SecretDoor) => "secret door",
                _ => "open",
            };
            // It is followed to the far end of its passage, but not through the secret doors along it.
            let is_open = |square: Square| {
                is_passage(square) && (map.get(square) != Terrain::SecretDoor || doorway[0].distance(square) == 1)
            };
            let passage = flood(doorway.iter().copied(), is_open);
            let ends = passage.into_iter().flat_map(beside).filter_map(|square| floor.room_at(square));
            let numbers: BTreeSet<usize> = ends.filter(|&other| other != index).map(|other| other + 1).collect();
            exits.push(match numbers.len() {
                1..=MOST_NAMED => format!("{name}, {kind} to {}", all_of(numbers)),
                _ => format!("{name}, {kind} to a passage"),
            });
        }
    }
    let stairs = floor.stairs_down.iter().any(|stairs| bounds.contains(stairs.square));
    exits.extend(stairs.then(|| "stairs down".to_owned()));
    capitalized(joined(exits, "; "))
}

/// What it takes to get through each kind of door that the floor has.
pub(crate) fn door_notes(floor: &Floor) -> Vec<String> {
    let dcs = floor.door_dcs;
    let doors = [
        (Terrain::StuckDoor, format!("Force a stuck door: DC {}.", dcs.force)),
        (Terrain::LockedDoor, format!("Pick a lock: DC {}; break it: DC {}.", dcs.pick, dcs.break_down)),
        (Terrain::SecretDoor, format!("Find a secret door: DC {}.", dcs.find)),
    ];
    let has = |door: Terrain| floor.map.bounds().squares().any(|square| floor.map.get(square) == door);
    doors.into_iter().filter_map(|(door, note)| has(door).then_some(note)).collect()
}

/// The table's die, and each row with the faces that give it. A lone row needs no die.
pub(crate) fn table_rows(table: &EncounterTable) -> (String, Vec<(String, String)>) {
    if let [row] = &table.rows.0[..] {
        return ("Roll".to_owned(), vec![("Always".to_owned(), row.to_string())]);
    }
    let rows = table.rows.0.iter().scan(0, |last, row| {
        let first = *last + 1;
        *last += u16::from(row.faces);
        let again = row.dragon.then_some("roll again if the floor has its dragon");
        Some((face_range(first, *last), format!("{row}{}", aside(again))))
    });
    (format!("d{}", table.rows.faces()), rows.collect())
}

/// Each kind of monster in a floor's rooms or on its table, by name, with the two letters that stand for it.
pub(crate) struct Cast<'a>(pub Vec<(&'a Arc<Monster>, String)>);

impl<'a> Cast<'a> {
    pub fn of(floor: &'a Floor) -> Self {
        let mut monsters: Vec<_> = floor.cast().collect();
        monsters.sort_by_key(|monster| monster.name());
        monsters.dedup_by_key(|monster| monster.name().to_owned());
        // A name of several words goes by their first letters: "Gr" for the Giant Rat.
        let cues = monsters.iter().map(|monster| {
            let initials = monster.name().split_whitespace().filter_map(|word| word.chars().next());
            initials.filter(|letter| !letter.is_lowercase()).chain(monster.name().chars().skip(1)).collect()
        });
        let cues: Vec<String> = cues.collect();
        Self(monsters.into_iter().zip(tokens(cues.iter().map(|cue| (cue.as_str(), true)))).collect())
    }

    pub fn letters(&self, monster: &Monster) -> &str {
        self.0.iter().find(|(own, _)| own.name() == monster.name()).map_or("", |(_, letters)| letters)
    }
}
