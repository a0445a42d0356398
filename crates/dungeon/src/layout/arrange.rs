//! Laying out a given graph of rooms.

use combat::{Rectangle, Square};
use rules::Dice;

use super::route::{End, Reach};
use super::site::{Site, gaps, hull};
use super::spread::{Point, Spring, spread};
use super::{Plan, Sketch};

/// The rock left between rooms in successive attempts. Three squares are a passage and its walls.
const SPACINGS: [i16; 12] = [3, 3, 3, 3, 3, 3, 5, 5, 5, 7, 7, 9];
/// How often the passages of one attempt are dug again, with those that crossed another going first.
const REDIGS: usize = 3;
/// A monster's column is rolled on a d100 at most.
const LONGEST_HALL: i16 = 100;

struct Exit {
    rooms: [usize; 2],
    /// The squares between the two rooms. At 1 they share a wall.
    gap: i16,
    width: i16,
}

/// Lays out a connected graph. Of several attempts, it keeps the one with the fewest crossings and then the tightest.
/// Returns `None` if some room has no wall left for one of its doors.
pub(crate) fn arrange(sketches: &[Sketch], exits: &[[usize; 2]], dice: &mut Dice) -> Option<Plan> {
    let mut sketches = sketches.to_vec();
    for (room, sketch) in sketches.iter_mut().enumerate() {
        // A hub is drawn out into a hall, so that the rooms off it can lie along its walls.
        let doors = exits.iter().filter(|exit| exit.contains(&room)).count() as i16;
        sketch.width = sketch.width.max(LONGEST_HALL.min((doors - 2) * 4));
    }
    // A small dungeon is quick to lay out, and is looked at closely.
    let tries = (60 / exits.len().max(1)).clamp(1, 4);
    let mut best: Option<((usize, usize), Site)> = None;
    for spacing in SPACINGS.into_iter().flat_map(|spacing| std::iter::repeat_n(spacing, tries)) {
        if best.as_ref().is_some_and(|&((crossings, _), _)| crossings == 0) && spacing > SPACINGS[0] {
            break;
        }
        let exits: Vec<Exit> = exits.iter().map(|&rooms| Exit::roll(rooms, spacing, dice)).collect();
        let Some(site) = connect(&place(&sketches, &exits, spacing, dice), &sketches, exits, dice) else { continue };
        let extent = hull(site.chambers.iter().map(|chamber| chamber.bounds));
        let flaws = (crossings(&site), site.passage_length() + (extent.width.max(extent.height) as usize) * 2);
        if best.as_ref().is_none_or(|(least, _)| flaws < *least) {
            best = Some((flaws, site));
        }
    }
    best.map(|(_, site)| Plan::from(site))
}

impl Exit {
    fn roll(rooms: [usize; 2], spacing: i16, dice: &mut Dice) -> Self {
        let width = if dice.below(3) == 0 { 2 } else { 1 };
        let shares_wall = spacing == SPACINGS[0] && dice.below(4) == 0;
        Self { rooms, width, gap: if shares_wall { 1 } else { spacing + width + dice.below(3) as i16 } }
    }

    fn beyond(&self, room: usize) -> Option<usize> {
        self.rooms.contains(&room).then(|| self.rooms[0] + self.rooms[1] - room)
    }
}

fn crossings(site: &Site) -> usize {
    site.passages.iter().filter(|passage| passage.crosses).count()
}

/// Gives each room its bounds, working outward from the entrance and following a rough drawing of the whole.
fn place(sketches: &[Sketch], exits: &[Exit], spacing: i16, dice: &mut Dice) -> Vec<Rectangle> {
    let radius = |room: usize| f32::from(sketches[room].width + sketches[room].height) / 4.0;
    let spring =
        |&Exit { rooms, gap, .. }| Spring { rooms, length: radius(rooms[0]) + radius(rooms[1]) + f32::from(gap) };
    let drawing = spread(sketches.len(), &exits.iter().map(spring).collect::<Vec<_>>(), dice);

    let mut placed: Vec<Option<Rectangle>> = vec![None; sketches.len()];
    let mut order = vec![0];
    for turn in 0..sketches.len() {
        let room = order[turn];
        let mut neighbours = Vec::new();
        let mut pull = Point::default();
        for (other, gap) in exits.iter().filter_map(|exit| Some((exit.beyond(room)?, exit.gap))) {
            if let Some(bounds) = placed[other] {
                neighbours.push((bounds, gap));
                let centre = Point { x: bounds.centre().x.into(), y: bounds.centre().y.into() };
                pull = pull + centre + drawing[room] - drawing[other];
            } else if !order.contains(&other) {
                order.push(other);
            }
        }
        let aim = pull * (neighbours.len().max(1) as f32).recip();
        let sketch = if dice.below(2) == 0 { sketches[room] } else { sketches[room].turned() };
        let aim = Square::new(aim.x as i16 - sketch.width / 2, aim.y as i16 - sketch.height / 2);
        let strangers = placed.iter().flatten().filter(|&&other| neighbours.iter().all(|&(own, _)| own != other));
        let strangers: Vec<_> = strangers.map(|&other| (other, spacing)).collect();
        placed[room] = Some(best_spot(sketch, aim, &neighbours, &strangers));
    }
    placed.into_iter().flatten().collect()
}

/// The free spot near `aim` that lines up best with the neighbours. Each other room comes with the gap to keep from it.
fn best_spot(
    sketch: Sketch,
    aim: Square,
    neighbours: &[(Rectangle, i16)],
    strangers: &[(Rectangle, i16)],
) -> Rectangle {
    let flaws = |bounds: &Rectangle| -> i32 {
        let with = |&(other, _): &(Rectangle, i16)| {
            let (across, down) = gaps(*bounds, other);
            let off_x = (2 * (bounds.x - other.x) + bounds.width - other.width).abs();
            let off_y = (2 * (bounds.y - other.y) + bounds.height - other.height).abs();
            // Walls that face each other for a few squares let the passage run straight.
            let bend = (across.min(down) + 4).max(0);
            i32::from(3 * across.max(down) + 3 * bend + off_x.min(off_y).min(6))
        };
        let drift = (bounds.x - aim.x).abs() + (bounds.y - aim.y).abs();
        2 * i32::from(drift) + neighbours.iter().map(with).sum::<i32>()
    };
    let mut reach = 8 + neighbours.iter().map(|(other, _)| other.width.max(other.height) / 2).max().unwrap_or(0);
    loop {
        let area = sketch.at(aim).grown(reach);
        let near = neighbours.iter().chain(strangers).map(|&(other, gap)| other.grown(gap));
        let taken: Vec<Rectangle> = near.filter(|other| other.overlaps(area)).collect();
        let spots = Rectangle::from(aim).grown(reach).squares().map(|corner| sketch.at(corner));
        match spots.filter(|&spot| taken.iter().all(|other| !other.overlaps(spot))).min_by_key(flaws) {
            Some(spot) => return spot,
            None => reach *= 2,
        }
    }
}

/// Digs the rooms, and then their passages, shortest first.
fn connect(placed: &[Rectangle], sketches: &[Sketch], mut exits: Vec<Exit>, dice: &mut Dice) -> Option<Site> {
    const MARGIN: i16 = 12;
    let extent = hull(placed.iter().copied()).grown(MARGIN);
    let mut rooms_alone = Site::new(extent.width, extent.height);
    for (bounds, sketch) in placed.iter().zip(sketches) {
        let bounds = Rectangle { x: bounds.x - extent.x, y: bounds.y - extent.y, ..*bounds };
        rooms_alone.add_chamber(bounds, sketch.outline, dice);
    }
    exits.sort_by_key(|exit| placed[exit.rooms[0]].distance(placed[exit.rooms[1]]));

    let mut best: Option<Site> = None;
    for _ in 0..=REDIGS {
        let mut site = rooms_alone.clone();
        let (mut crossed, mut clear) = (Vec::new(), Vec::new());
        for exit in exits {
            let [from, to] = exit.rooms;
            let direct = Reach::Squares(u32::from(placed[from].distance(placed[to])) + 4);
            let passage = site.route(from, End::Chamber(to), exit.width, direct);
            let Some(passage) = passage.or_else(|| site.route(from, End::Chamber(to), 1, Reach::Anywhere)) else {
                return best;
            };
            if passage.crosses { &mut crossed } else { &mut clear }.push(exit);
            site.dig(passage);
        }
        if best.as_ref().is_some_and(|best| crossings(best) <= crossed.len()) {
            break;
        }
        best = Some(site);
        if crossed.is_empty() {
            break;
        }
        crossed.append(&mut clear);
        exits = crossed;
    }
    best
}
