//! Giving each room of a graph its bounds, working outward from the entrance.

use combat::{Rectangle, Square};
use rules::Dice;

use super::Sketch;
use super::drawing::Drawing;
use super::point::Point;
use super::site::{gaps, hull};

pub(super) struct Exit {
    pub rooms: [usize; 2],
    /// The squares between the two rooms. At 1 they share a wall.
    pub gap: i16,
    pub width: i16,
}

impl Exit {
    pub fn roll(rooms: [usize; 2], spacing: i16, dice: &mut Dice) -> Self {
        let width = if dice.below(3) == 0 { 2 } else { 1 };
        let shares_wall = spacing <= 3 && dice.below(4) == 0;
        Self { rooms, width, gap: if shares_wall { 1 } else { spacing + width + dice.below(3) as i16 } }
    }

    pub fn beyond(&self, room: usize) -> Option<usize> {
        self.rooms.contains(&room).then(|| self.rooms[0] + self.rooms[1] - room)
    }
}

/// How closely rooms follow a drawing of the graph. Following it avoids crossings, and leaving it saves space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Each room lies where the drawing has it.
    Faithful,
    /// Each room lies close to its neighbours, on the side that the drawing has it.
    Snug,
    /// Rooms on loops are snug, and the rest are tucked in wherever keeps the floor small.
    Folded,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Faithful, Self::Snug, Self::Folded];
}

/// `spacing` is the rock to leave between rooms that have no exit between them.
pub(super) fn settle(
    sketches: &[Sketch],
    exits: &[Exit],
    style: Style,
    spacing: i16,
    dice: &mut Dice,
) -> Vec<Rectangle> {
    let drawing = Drawing::of(sketches, exits, dice).points;
    let on_loops = on_loops(sketches.len(), exits);
    let mut placed: Vec<Option<Rectangle>> = vec![None; sketches.len()];
    let mut order = vec![0];
    for turn in 0..sketches.len() {
        let room = order[turn];
        let mut keep_off: Vec<Option<Rectangle>> =
            placed.iter().map(|other| other.map(|other| other.grown(spacing))).collect();
        let (mut neighbours, mut offset) = (Vec::new(), Point::default());
        for (other, gap) in exits.iter().filter_map(|exit| Some((exit.beyond(room)?, exit.gap))) {
            if let Some(bounds) = placed[other] {
                keep_off[other] = Some(bounds.grown(gap));
                neighbours.push(bounds);
                offset = offset + Point::from(bounds.centre()) - drawing[other];
            } else if !order.contains(&other) {
                order.push(other);
            }
        }
        let (offset, pull) = match style {
            Style::Faithful => (Point::default(), 6),
            Style::Folded if !on_loops[room] => (offset, 0),
            Style::Snug | Style::Folded => (offset, 2),
        };
        let aim = (drawing[room] + offset * (neighbours.len().max(1) as f32).recip()).square();
        let extent = hull(placed.iter().flatten().copied());
        let flaws = |bounds: Rectangle| {
            let (centre, whole) = (bounds.centre(), hull([extent, bounds]));
            let drift = i32::from((centre.x - aim.x).abs() + (centre.y - aim.y).abs());
            let sprawl = i32::from(2 * whole.width.max(whole.height) + whole.width.min(whole.height));
            let stray = if pull == 0 && turn > 0 { sprawl } else { pull.max(1) * drift };
            stray + neighbours.iter().map(|&other| awkwardness(bounds, other)).sum::<i32>()
        };
        let sketch = if dice.below(2) == 0 { sketches[room] } else { sketches[room].turned() };
        let (near, reach) = match neighbours[..] {
            [only] if pull == 0 => {
                (only.centre(), only.width.max(only.height) / 2 + sketch.width.max(sketch.height) / 2 + 8)
            }
            _ => (aim, 8 + neighbours.iter().map(|other| other.width.max(other.height) / 2).max().unwrap_or(0)),
        };
        let keep_off: Vec<Rectangle> = keep_off.into_iter().flatten().collect();
        placed[room] = Some(best_spot(sketch, near, reach, &keep_off, flaws));
    }
    placed.into_iter().flatten().collect()
}

/// Looks within `reach` of a square, and further if there is no free spot there.
fn best_spot(
    sketch: Sketch,
    near: Square,
    reach: i16,
    keep_off: &[Rectangle],
    flaws: impl Fn(Rectangle) -> i32,
) -> Rectangle {
    let area = sketch.about(near).grown(reach);
    let taken: Vec<&Rectangle> = keep_off.iter().filter(|other| other.overlaps(area)).collect();
    let spots = Rectangle::from(near).grown(reach).squares().map(|centre| sketch.about(centre));
    let best = spots.filter(|&spot| taken.iter().all(|other| !other.overlaps(spot))).min_by_key(|&spot| flaws(spot));
    best.unwrap_or_else(|| best_spot(sketch, near, 2 * reach, keep_off, flaws))
}

/// Joined rooms look planned when they are close, their centres line up, and the passage can run straight.
fn awkwardness(a: Rectangle, b: Rectangle) -> i32 {
    let (across, down) = gaps(a, b);
    let off_centre = (2 * (a.x - b.x) + a.width - b.width).abs().min((2 * (a.y - b.y) + a.height - b.height).abs());
    let bend = (across.min(down) + 4).max(0);
    i32::from(3 * across.max(down) + 3 * bend + off_centre.min(6))
}

/// For each room, whether it is left when dead ends are taken away until there are none.
fn on_loops(rooms: usize, exits: &[Exit]) -> Vec<bool> {
    let mut is_left = vec![true; rooms];
    let ways_out = |room, is_left: &[bool]| {
        exits.iter().filter_map(|exit| exit.beyond(room)).filter(|&other| is_left[other]).count()
    };
    while let Some(dead_end) = (0..rooms).find(|&room| is_left[room] && ways_out(room, &is_left) < 2) {
        is_left[dead_end] = false;
    }
    is_left
}
