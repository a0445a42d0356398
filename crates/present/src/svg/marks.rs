//! What is drawn on the floor: doors, stairs, furniture, traps, monsters and room numbers.

use combat::{Rectangle, Square, Terrain};
use dungeon::{Floor, Room};
use maud::{Markup, html};

use super::{FLOOR, RED, middle};
use crate::ink::Mark;
use crate::words::printable;

/// Every mark on a floor, with its square.
pub(super) fn marks(floor: &Floor) -> impl Iterator<Item = (Mark, Square)> {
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
        g text-anchor="middle" font-weight="bold" {
            @for (room, number) in floor.rooms.iter().zip(1..) {
                @for (name, space) in tokens(room) { (token(&name, space)) }
                @let (x, y) = middle(label_spot(floor, room).into());
                // Browsers round very small type, so words are set large and scaled down.
                text transform={ "translate(" (x) " " (y) ")scale(.05)" } y="7" font-size="20" { (number) }
            }
        }
    }
}

fn tokens(room: &Room) -> impl Iterator<Item = (String, Rectangle)> {
    let monsters = room.stock.iter().flat_map(|stock| stock.monsters());
    monsters.map(|(monster, corner)| {
        (printable(monster.name()), Rectangle::at(corner, monster.creature.size.squares().into()))
    })
}

/// A disc with the monster's initials.
fn token(name: &str, space: Rectangle) -> Markup {
    let (x, y) = middle(space);
    let words = name.split([',', '(']).take(1).flat_map(str::split_whitespace);
    let initials: String =
        words.filter_map(|word| word.chars().next()).filter(|letter| !letter.is_lowercase()).take(2).collect();
    html! {
        g transform={ "translate(" (x) " " (y) ")scale(" (f32::from(space.width) / 20.0) ")" } {
            title { (name) }
            circle r="8" fill=(RED) {}
            text y="2.7" font-size="7" fill=(FLOOR) { (initials) }
        }
    }
}

/// The bare square nearest to the middle of a room.
fn label_spot(floor: &Floor, room: &Room) -> Square {
    let is_bare = |&square: &Square| {
        floor.map.get(square) == Terrain::Floor
            && floor.traps.iter().all(|trap| trap.square != square)
            && tokens(room).all(|(_, space)| !space.contains(square))
    };
    let centre = room.bounds.centre();
    let away = |square: &Square| (square.x - centre.x).pow(2) + (square.y - centre.y).pow(2);
    room.bounds.squares().filter(is_bare).min_by_key(away).unwrap_or(centre)
}
