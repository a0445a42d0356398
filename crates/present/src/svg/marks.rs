//! What is drawn on the floor: doors, stairs, furniture, traps, monsters and room numbers.

use combat::{Rectangle, Square, Terrain};
use dungeon::{Floor, Room};
use enumset::EnumSet;
use maud::{Markup, html};
use rules::Monster;

use super::{extent, middle};
use crate::ink::{Mark, Palette};
use crate::key::Cast;
use crate::words::printable;

/// The kinds of mark that a legend must explain.
pub(crate) fn marks_used(floor: &Floor) -> EnumSet<Mark> {
    marks(floor).map(|(mark, _)| mark).collect()
}

/// Every mark on a floor, with its square.
fn marks(floor: &Floor) -> impl Iterator<Item = (Mark, Square)> {
    let of_terrain = |square: Square| {
        let feature = floor.room_at(square).and_then(|room| floor.rooms[room].feature);
        Some((Mark::of(floor.map.get(square), feature)?, square))
    };
    floor.map.bounds().squares().filter_map(of_terrain).chain(floor.traps.iter().map(|trap| (Mark::Trap, trap.square)))
}

pub(super) fn draw(floor: &Floor) -> Markup {
    html! {
        @for (mark, square) in marks(floor) {
            @let room = floor.room_at(square).map(|room| floor.rooms[room].bounds);
            (mark.on(square, |square| floor.map.get(square) == Terrain::Rock, room.is_some_and(|room| room.height > room.width)))
        }
    }
}

/// The monsters, and the rooms' numbers.
pub(super) fn labels(floor: &Floor, palette: &Palette) -> Markup {
    let (cast, area) = (Cast::of(floor), extent(floor));
    // Browsers round very small type, so words are set large and scaled down. A larger map is shown smaller.
    let scale = (f32::from(area.width.max(area.height)) / 800.0).clamp(0.06, 0.16);
    html! {
        g text-anchor="middle" font-weight="bold" {
            @for (room, number) in floor.rooms.iter().zip(1..) {
                @let (x, y) = middle(label_spot(floor, room).into());
                text transform={ "translate(" (x) " " (y) ")scale(" (scale) ")" } y="6" font-size="20" fill=(palette.ink)
                    stroke=(palette.floor) stroke-width="4" stroke-linejoin="round" paint-order="stroke" { (number) }
                @for (monster, space) in tokens(room) {
                    @let (x, y) = middle(space);
                    g transform={ "translate(" (x) " " (y) ")scale(" (f32::from(space.width) / 20.0) ")" } {
                        title { (printable(monster.name())) }
                        circle r="9" fill=(palette.red) {}
                        text y="3.2" font-size="10" fill=(palette.floor) { (cast.letters(monster)) }
                    }
                }
            }
        }
    }
}

fn tokens(room: &Room) -> impl Iterator<Item = (&Monster, Rectangle)> {
    let monsters = room.stock.iter().flat_map(|stock| stock.monsters());
    monsters.map(|(monster, corner)| (&**monster, Rectangle::at(corner, monster.creature.size.squares().into())))
}

/// The bare square nearest to the middle of a room, if possible with no monster beside it.
fn label_spot(floor: &Floor, room: &Room) -> Square {
    let is_clear = |square: Square, by| tokens(room).all(|(_, space)| !space.grown(by).contains(square));
    let is_bare = |&square: &Square| {
        matches!(floor.map.get(square), Terrain::Floor | Terrain::Difficult)
            && floor.traps.iter().all(|trap| trap.square != square)
            && is_clear(square, 0)
    };
    let centre = room.bounds.centre();
    let away = |&square: &Square| {
        (square.x - centre.x).pow(2) + (square.y - centre.y).pow(2) + if is_clear(square, 1) { 0 } else { 6 }
    };
    room.bounds.squares().filter(is_bare).min_by_key(away).unwrap_or(centre)
}
