//! The game master's map and key of a floor, as text.

use combat::{Rectangle, Square, Terrain};
use dungeon::{Floor, Room, Treasure};

use crate::grid::{Cell, TRAP, bounding, draw};
use crate::stat_block::wrapped;
use crate::words::{all_of, aside, counted, joined};
use crate::{Tone, square_name};

/// The whole floor, secrets included. Rooms are numbered, and a monster is the first two letters of its name.
pub fn floor_map(floor: &Floor) -> String {
    let mut marks: Vec<(Rectangle, Cell)> = Vec::new();
    for (monster, corner) in floor.rooms.iter().flat_map(|room| &room.stock).flat_map(|stock| stock.monsters()) {
        let letters = monster.name().chars().filter(char::is_ascii_alphabetic).chain("mm".chars()).take(2);
        let space = Rectangle::at(corner, monster.creature.size.squares().into());
        marks.push((space, (Tone::Bad, letters.collect::<String>().to_lowercase())));
    }
    marks.extend(floor.traps.iter().map(|trap| (trap.square.into(), (Tone::Bad, TRAP.0.to_owned()))));
    for (room, number) in floor.rooms.iter().zip(1..) {
        let is_free = |square: &Square| {
            floor.map.get(*square) == Terrain::Floor && marks.iter().all(|(space, _)| !space.contains(*square))
        };
        let middle = room.bounds.squares().filter(is_free).min_by_key(|square| square.distance(room.bounds.centre()));
        marks.extend(middle.map(|square| (square.into(), (Tone::Heading, format!("{number:<2}")))));
    }
    let open = floor.map.bounds().squares().filter(|&square| floor.map.get(square) != Terrain::Rock);
    let window = bounding(open).unwrap_or_default().grown(1).intersection(floor.map.bounds());
    let mark = |square| marks.iter().find(|(space, _)| space.contains(square)).map(|(_, cell)| cell.clone());
    draw(window, |square| Some(floor.map.get(square)), mark).to_string()
}

/// What is in each room of [`floor_map`], then the traps, the doors and the encounter table.
pub fn floor_key(floor: &Floor) -> String {
    let mut lines: Vec<String> = floor.rooms.iter().zip(1..).flat_map(|(room, number)| entry(room, number)).collect();
    lines.push(String::new());
    for trap in &floor.traps {
        let (name, place, effect) = (&trap.name, square_name(trap.square), crate::describe_action(&trap.action));
        lines.push(format!("{name} at {place} (notice DC {}, disarm DC {}): {effect}", trap.notice_dc, trap.disarm_dc));
    }
    lines.extend(crate::key::door_notes(floor));
    if let Some(table) = &floor.encounter_table {
        lines.push(format!("Encounter table{}:", aside(table.eased.then_some("it leans to Easy"))));
        lines.extend(table.lines().map(|line| format!("   {line}")));
    }
    wrapped(&lines).trim_end().to_owned() + "\n"
}

fn entry(room: &Room, number: usize) -> Vec<String> {
    let monsters = room.stock.as_ref().map(|stock| {
        let places = joined(stock.monsters().map(|(_, square)| square_name(square)), ", ");
        format!("Monsters: {} (at {places})", stock.roster())
    });
    let treasure = (room.treasure != Treasure::default()).then(|| format!("Treasure: {}", loot(room.treasure)));
    let description = Some(room.description.clone()).filter(|text| !text.is_empty());
    let notes = [description, monsters, treasure].into_iter().flatten().chain(room.notes.iter().cloned());
    let notes = notes.map(|note| format!("   {note}"));
    [format!("{number}. {}", room.name)].into_iter().chain(notes).collect()
}

/// "30 gp and 1 potion of healing".
pub(crate) fn loot(Treasure { gold, potions }: Treasure) -> String {
    let gold = (gold > 0).then(|| format!("{gold} gp"));
    all_of(gold.into_iter().chain((potions > 0).then(|| format!("{} of healing", counted(potions, "potion")))))
}
