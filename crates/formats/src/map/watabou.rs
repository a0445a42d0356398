//! The JSON of Watabou's One Page Dungeon: rectangles of floor, with each door in a rectangle of its own.

use combat::{Map, Rectangle, Square, Terrain};
use dungeon::{Blueprint, BlueprintRoom, Outline};
use serde::Deserialize;

use super::atlas::{Atlas, Chamber, MAX_CELLS};
use super::{MapProblem, at_most};

/// Some thirty times what a large dungeon has.
const MOST_OF_EACH: usize = 5_000;

#[derive(Deserialize)]
pub(super) struct Dungeon {
    #[serde(default)]
    title: String,
    #[serde(default)]
    story: String,
    rects: Vec<Rect>,
    doors: Vec<Door>,
    #[serde(default)]
    notes: Vec<Note>,
    #[serde(default)]
    columns: Vec<Point>,
    #[serde(default)]
    water: Vec<Point>,
}

#[derive(Deserialize)]
struct Rect {
    x: i16,
    y: i16,
    w: u8,
    h: u8,
    #[serde(default)]
    rotunda: bool,
    #[serde(default)]
    ending: bool,
}

#[derive(Deserialize)]
struct Door {
    x: i16,
    y: i16,
    #[serde(rename = "type")]
    kind: u8,
}

#[derive(Deserialize)]
struct Note {
    text: String,
    /// The number that the map shows.
    #[serde(default, rename = "ref")]
    label: String,
    pos: Point,
}

#[derive(Deserialize, Clone, Copy)]
struct Point {
    x: f64,
    y: f64,
}

impl Door {
    const fn terrain(&self) -> Terrain {
        match self.kind {
            // A bare opening, or a few steps.
            0 | 9 => Terrain::Floor,
            2 => Terrain::OpenDoor,
            3 => Terrain::Entrance,
            // A portcullis, or a barred door.
            4 | 7 => Terrain::StuckDoor,
            // The gate that the notes hide a key to.
            5 => Terrain::LockedDoor,
            6 => Terrain::SecretDoor,
            8 => Terrain::StairsDown,
            _ => Terrain::Door,
        }
    }
}

impl Dungeon {
    pub fn into_atlas(self) -> Result<Atlas, MapProblem> {
        let counts = [("rectangles", self.rects.len()), ("notes", self.notes.len()), ("columns", self.columns.len())];
        counts.into_iter().try_for_each(|(things, found)| at_most(MOST_OF_EACH, found, things))?;
        let (west, width) = span(self.rects.iter().map(|rect| (rect.x, rect.w)))?;
        let (north, height) = span(self.rects.iter().map(|rect| (rect.y, rect.h)))?;
        let cell =
            |x: f64, y: f64| Square::new((x - f64::from(west)).floor() as i16, (y - f64::from(north)).floor() as i16);
        let area = |rect: &Rect| Rectangle {
            x: rect.x - west,
            y: rect.y - north,
            width: rect.w.into(),
            height: rect.h.into(),
        };

        let mut cells = Map::new(width, height);
        self.rects.iter().for_each(|rect| cells.fill(area(rect), Terrain::Floor));
        for wet in self.water.iter().map(|point| cell(point.x, point.y)) {
            if cells.get(wet) == Terrain::Floor {
                cells.set(wet, Terrain::Difficult);
            }
        }
        let mut entrance = None;
        for door in &self.doors {
            let at = cell(door.x.into(), door.y.into());
            match door.terrain() {
                _ if cells.get(at) == Terrain::Rock => {
                    return Err(MapProblem::Astray(format!("the door at {}, {}", door.x, door.y)));
                }
                // The first is the front door, and the game has no use for a rear one.
                Terrain::Entrance => entrance = entrance.or(Some(at)),
                Terrain::Floor => {}
                terrain => cells.set(at, terrain),
            }
        }

        let mut texts = vec![Vec::new(); self.rects.len()];
        let mut labels = vec![u32::MAX; self.rects.len()];
        for Note { text, label, pos } in &self.notes {
            let rect = self.rects.iter().position(|rect| area(rect).contains(cell(pos.x, pos.y)));
            let rect = rect.ok_or_else(|| MapProblem::Astray(format!("the note at {}, {}", pos.x, pos.y)))?;
            texts[rect].push(text.as_str());
            labels[rect] = labels[rect].min(label.parse().unwrap_or(u32::MAX - 1));
        }
        // Rooms with notes come first, and so keep their numbers.
        let is_room = |&index: &usize| self.rects[index].w.min(self.rects[index].h) > 1 || !texts[index].is_empty();
        let mut rooms: Vec<usize> = (0..self.rects.len()).filter(is_room).collect();
        at_most(Blueprint::MAX_DRAWN_ROOMS, rooms.len(), "rooms")?;
        rooms.sort_by_key(|&index| labels[index]);
        let chamber = |(index, number): (usize, u32)| {
            let rect = &self.rects[index];
            let room = BlueprintRoom {
                id: number.to_string().as_str().into(),
                description: texts[index].join(" "),
                shape: rect.rotunda.then_some(Outline::Round),
                ..BlueprintRoom::default()
            };
            Chamber { cells: area(rect), room, is_ending: rect.ending, ..Chamber::default() }
        };
        let chambers = rooms.into_iter().zip(1..).map(chamber).collect();
        let columns = self.columns.iter().map(|point| cell(point.x.round(), point.y.round())).collect();
        Ok(Atlas { name: self.title, description: self.story, cells, entrance, columns, chambers })
    }
}

/// The first cell and the number of cells that some stretches cover together, along one axis.
fn span(stretches: impl Iterator<Item = (i16, u8)> + Clone) -> Result<(i16, i16), MapProblem> {
    let first = stretches.clone().map(|(start, _)| start).min().ok_or(MapProblem::NoRooms)?;
    let length = stretches.map(|(start, length)| usize::from(start.abs_diff(first)) + usize::from(length)).max();
    length.filter(|&length| length <= MAX_CELLS).map(|length| (first, length as i16)).ok_or(MapProblem::TooLarge)
}
