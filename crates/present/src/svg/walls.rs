//! The floor, its walls, and the hatched rock around them.

use std::collections::BTreeSet;

use combat::{Rectangle, Square, Terrain};
use dungeon::{Floor, Outline, Room};
use maud::{Markup, html};

use super::{extent, middle};
use crate::ink::{self, Palette, TUFTS, wobble};

/// A map with more is left unhatched, as viewers stall on so many shapes, or refuse them.
const MOST_TUFTS: usize = 100_000;
use crate::secrets::beside;

pub(super) fn draw(floor: &Floor, palette: &Palette, wall: f32) -> Markup {
    let is_dug = |square: Square| !matches!(floor.map.get(square), Terrain::Rock | Terrain::SecretDoor);
    let dug: Vec<Square> = floor.map.bounds().squares().filter(|&square| is_dug(square)).collect();
    // A round room is drawn as a curve in place of its squares, but for those by a way out.
    let is_round = |square| floor.room_at(square).is_some_and(|room| is_within_curve(&floor.rooms[room], square));
    let is_way_out = |square| floor.map.get(square) != Terrain::Rock && floor.room_at(square).is_none();
    let is_by_door = |square| beside(square).into_iter().any(is_way_out);
    let squared = dug.iter().copied().filter(|&square| !is_round(square) || is_by_door(square));
    let mut outline = ink::outline(squared);
    outline.extend(floor.rooms.iter().map(|room| shaped_wall(floor, room)));

    let fine = |square: &Square| Rectangle::at(Square::new(square.x * TUFTS, square.y * TUFTS), TUFTS);
    let is_rock = |tuft: &Square| !is_dug(Square::new(tuft.x.div_euclid(TUFTS), tuft.y.div_euclid(TUFTS)));
    let near = dug.iter().flat_map(|square| fine(square).grown(1).squares());
    let straggling = dug.iter().flat_map(|square| fine(square).grown(2).squares()).filter(|&tuft| wobble(tuft, 7) < 3);
    let tufts: BTreeSet<Square> = near.chain(straggling).filter(is_rock).collect();
    html! {
        @for &tuft in tufts.iter().filter(|_| tufts.len() <= MOST_TUFTS) { (ink::tuft(tuft, tuft)) }
        // The floor covers the inner half of the stroke, and with it every seam between the pieces.
        path d=(outline) stroke=(palette.ink) stroke-width=(2.0 * wall) stroke-linejoin="round" {}
        path d=(outline) fill=(palette.floor) stroke=(palette.floor) stroke-width=".02" {}
        // A pattern would be printed as a blurred picture. The id sets apart the drawings that share a document.
        @let area = extent(floor);
        @let id = format!("floor-{}-{}-{}", area.x, area.y, dug.len());
        clipPath id=(id) { path d=(outline) {} }
        g clip-path={ "url(#" (id) ")" } { (grid([area], palette)) }
    }
}

/// The lines round every square of some areas.
pub(super) fn grid(areas: impl IntoIterator<Item = Rectangle>, palette: &Palette) -> Markup {
    let lines = areas.into_iter().flat_map(|Rectangle { x, y, width, height }| {
        let down = (x..=x + width).map(move |x| format!("M{x} {y}v{height}"));
        down.chain((y..=y + height).map(move |y| format!("M{x} {y}h{width}")))
    });
    html! { path d=(lines.collect::<String>()) fill="none" stroke=(palette.grid) stroke-width=".035" {} }
}

fn is_within_curve(room: &Room, square: Square) -> bool {
    let ((x, y), (centre_x, centre_y)) = (middle(square.into()), middle(room.bounds));
    let (across, down) =
        ((x - centre_x) / f32::from(room.bounds.width), (y - centre_y) / f32::from(room.bounds.height));
    room.outline == Outline::Round && across.hypot(down) <= 0.5
}

/// What a room adds to its squares, to hide their steps. Every piece runs clockwise, so that overlaps stay filled.
fn shaped_wall(floor: &Floor, room: &Room) -> String {
    let is_rock = |square| floor.map.get(square) == Terrain::Rock;
    let squares = room.bounds.squares().filter(|&square| !is_rock(square));
    match room.outline {
        Outline::Round => ellipse(
            middle(room.bounds),
            [room.bounds.width, room.bounds.height].map(|side| f32::from(side) / 2.0 + 0.15),
        ),
        Outline::Cave => {
            let edge = squares.filter(|&square| Rectangle::from(square).grown(1).squares().any(is_rock));
            edge.map(crag).collect()
        }
        Outline::Octagon | Outline::Apse => {
            let corners: BTreeSet<Square> = squares.flat_map(|square| Rectangle::at(square, 2).squares()).collect();
            let hull = half_hull(corners.iter()).into_iter().chain(half_hull(corners.iter().rev()));
            format!("M{}Z", hull.map(|Square { x, y }| format!("{x} {y}")).collect::<Vec<_>>().join("L"))
        }
        Outline::Rectangle | Outline::Cross | Outline::Ell | Outline::Tee | Outline::Alcoves => String::new(),
    }
}

/// A square's corners, pushed out unevenly.
fn crag(square: Square) -> String {
    let (x, y) = middle(square.into());
    let corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|(dx, dy): (i16, i16)| {
        // The squares that meet at a corner push it alike, so the wall runs on unbroken.
        let corner = Square::new(2 * square.x + dx, 2 * square.y + dy);
        let push = |below| 0.5 + wobble(corner, below) as f32 / 20.0;
        format!("{:.2} {:.2}", x + f32::from(dx) * push(8), y + f32::from(dy) * push(7))
    });
    format!("M{}Z", corners.join("L"))
}

fn ellipse((x, y): (f32, f32), [across, down]: [f32; 2]) -> String {
    let half = |to: f32| format!("A{across:.2} {down:.2} 0 0 1 {to:.2} {y}");
    format!("M{:.2} {y}{}{}Z", x - across, half(x + across), half(x - across))
}

/// Andrew's monotone chain: the clockwise side of the convex hull of sorted points.
fn half_hull<'a>(points: impl Iterator<Item = &'a Square>) -> Vec<Square> {
    let mut hull: Vec<Square> = Vec::new();
    for &next in points {
        while let [.., a, b] = hull[..]
            && (b.x - a.x) * (next.y - a.y) <= (b.y - a.y) * (next.x - a.x)
        {
            hull.pop();
        }
        hull.push(next);
    }
    hull
}
