//! What is drawn on the floor: doors, stairs, furniture, traps, monsters and room numbers.

use combat::{Direction, Rectangle, Square, Terrain};
use dungeon::{Feature, Floor, Room};
use maud::{Markup, html};

use super::{FADED, FLOOR, INK, RED, WATER, middle, printable, wobble};

/// A symbol one square across, drawn about its centre.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Entrance,
    StairsDown,
    Door,
    OpenDoor,
    StuckDoor,
    LockedDoor,
    SecretDoor,
    Trap,
    Pillar,
    Statue,
    Tomb,
    Crate,
    Bars,
    Rubble,
    Water,
}

impl Mark {
    const ALL: [Self; 15] = [
        Self::Entrance,
        Self::StairsDown,
        Self::Door,
        Self::OpenDoor,
        Self::StuckDoor,
        Self::LockedDoor,
        Self::SecretDoor,
        Self::Trap,
        Self::Pillar,
        Self::Statue,
        Self::Tomb,
        Self::Crate,
        Self::Bars,
        Self::Rubble,
        Self::Water,
    ];

    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Entrance => "Entrance",
            Self::StairsDown => "Stairs down",
            Self::Door => "Door",
            Self::OpenDoor => "Open door",
            Self::StuckDoor => "Stuck door",
            Self::LockedDoor => "Locked door",
            Self::SecretDoor => "Secret door",
            Self::Trap => "Trap",
            Self::Pillar => "Pillar",
            Self::Statue => "Statue",
            Self::Tomb => "Tomb",
            Self::Crate => "Crate",
            Self::Bars => "Bars",
            Self::Rubble => "Rubble",
            Self::Water => "Shallow water",
        }
    }

    pub fn at(self, x: f32, y: f32, degrees: u32) -> Markup {
        html! { use href={ "#" (self.id()) } transform={ "translate(" (x) " " (y) ")rotate(" (degrees) ")" } {} }
    }

    fn id(self) -> String {
        self.meaning().to_lowercase().replace(' ', "-")
    }

    /// A door is drawn across a way that runs north and south, and stairs are stepped onto from the south.
    fn drawing(self) -> Markup {
        let posts = html! { path d="M-.5-.1h.14v.2h-.14ZM.5-.1h-.14v.2h.14Z" fill=(INK) {} };
        let door = html! { (posts) path d="M-.36-.17h.72v.34h-.72Z" {} };
        html! {
            @match self {
                Self::Entrance => { path d="M-.5-.5h1v1h-1ZM-.5-.25h1M-.5 0h1M-.5 .25h1" {} path d="M-.24-.2h.48L0 .32Z" fill=(INK) {} }
                Self::StairsDown => path d="M-.5-.5h1v1h-1ZM-.42 .33h.84M-.33 .15h.66M-.24-.02h.48M-.15-.18h.3M-.07-.33h.14" {},
                Self::Door => (door),
                Self::OpenDoor => { (posts) path d="M-.36 0H.36" stroke-dasharray=".08" {} }
                Self::StuckDoor => { (door) path d="M-.36-.17L.36 .17M-.36 .17L.36-.17" {} }
                Self::LockedDoor => { (posts) path d="M-.36-.17h.72v.34h-.72Z" fill=(INK) {} circle r=".11" {} }
                Self::SecretDoor => {
                    circle r=".38" stroke=(RED) {}
                    path d="M.13-.15C0-.3-.3-.12 0 0S0 .3-.13 .15" fill="none" stroke=(RED) stroke-width=".08" {}
                }
                Self::Trap => path d="M-.34-.34h.68v.68h-.68ZL.34 .34M.34-.34L-.34 .34" stroke=(RED) {},
                Self::Pillar => circle r=".27" fill=(INK) {},
                Self::Statue => { circle r=".4" {} path d="M0-.3L.18 .24L-.29-.09H.29L-.18 .24Z" fill=(INK) stroke="none" {} }
                Self::Tomb => path d="M-.15-.43h.3L.28-.18L.16 .43h-.32L-.28-.18ZM0-.26V.14M-.1-.14h.2" {},
                Self::Crate => path d="M-.32-.32h.64v.64h-.64ZM-.11-.32v.64M.11-.32v.64" fill="#e4d3ac" {},
                Self::Bars => path d="M-.375 0H.5" stroke-width=".15" stroke-linecap="round" stroke-dasharray="0 .25" {},
                Self::Rubble => path stroke=(FADED) stroke-width=".04" fill="#e6dfce"
                    d="M-.36-.14l.1-.2l.2 .05l.02 .18l-.17 .08ZM.08 .1l.17-.07l.12 .15l-.1 .16l-.17-.05ZM.18-.3l.12 .03l-.04 .13l-.11-.05ZM-.26 .2l.12 .02l-.05 .12Z" {},
                Self::Water => {
                    path d="M-.5-.5h1v1h-1Z" fill=(WATER) stroke=(WATER) stroke-linejoin="round" {}
                    path d="M-.28 0q.09-.13 .19 0t.19 0t.19 0" fill="none" stroke="#6c95a1" stroke-width=".04" {}
                }
            }
        }
    }
}

pub(super) fn definitions() -> Markup {
    html! {
        @for mark in Mark::ALL { g id=(mark.id()) fill=(FLOOR) stroke=(INK) stroke-width=".06" { (mark.drawing()) } }
    }
}

/// Every mark on a floor, with its square.
pub(super) fn marks(floor: &Floor) -> impl Iterator<Item = (Mark, Square)> {
    let of_terrain = |square: Square| {
        let feature = || floor.rooms[floor.room_at(square)?].feature;
        let mark = match floor.map.get(square) {
            Terrain::Rock | Terrain::Floor => return None,
            Terrain::Door => Mark::Door,
            Terrain::OpenDoor => Mark::OpenDoor,
            Terrain::StuckDoor => Mark::StuckDoor,
            Terrain::LockedDoor => Mark::LockedDoor,
            Terrain::SecretDoor => Mark::SecretDoor,
            Terrain::Entrance => Mark::Entrance,
            Terrain::StairsDown => Mark::StairsDown,
            Terrain::Bars => Mark::Bars,
            Terrain::Difficult if feature() == Some(Feature::Pool) => Mark::Water,
            Terrain::Difficult => Mark::Rubble,
            Terrain::Obstacle => match feature() {
                Some(Feature::Statue) => Mark::Statue,
                Some(Feature::Tombs) => Mark::Tomb,
                Some(Feature::Crates) => Mark::Crate,
                _ => Mark::Pillar,
            },
        };
        Some((mark, square))
    };
    floor.map.bounds().squares().filter_map(of_terrain).chain(floor.traps.iter().map(|trap| (Mark::Trap, trap.square)))
}

pub(super) fn draw(floor: &Floor) -> Markup {
    html! {
        @for (mark, square) in marks(floor) {
            @let (x, y) = middle(square.into());
            (mark.at(x, y, turn(floor, mark, square)))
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

/// The degrees clockwise that make a mark suit its place.
fn turn(floor: &Floor, mark: Mark, square: Square) -> u32 {
    let is_rock = |direction| floor.map.get(square.step(direction)) == Terrain::Rock;
    let is_tall =
        || floor.room_at(square).map(|room| floor.rooms[room].bounds).is_some_and(|room| room.height > room.width);
    match mark {
        Mark::Door | Mark::OpenDoor | Mark::StuckDoor | Mark::LockedDoor => {
            90 * u32::from(is_rock(Direction::North) || is_rock(Direction::South))
        }
        Mark::Entrance | Mark::StairsDown => 90 * Direction::CARDINAL.into_iter().position(is_rock).unwrap_or(0) as u32,
        Mark::Bars => 90 * u32::from(!is_tall()),
        Mark::Tomb => 90 * u32::from(is_tall()),
        Mark::Rubble | Mark::Crate => wobble(square, 360),
        _ => 0,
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
