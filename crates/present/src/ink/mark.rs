//! The symbols for doors, stairs, furniture and traps.

use combat::{Direction, Square, Terrain};
use dungeon::Feature;
use enumset::EnumSetType;
use maud::{Markup, html};

use super::{Palette, wobble};

/// A symbol one square across, drawn about its centre.
#[derive(Debug, EnumSetType)]
pub enum Mark {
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
    /// `feature` is what furnishes the room. Bare floor and rock have no mark.
    pub const fn of(terrain: Terrain, feature: Option<Feature>) -> Option<Self> {
        Some(match (terrain, feature) {
            (Terrain::Rock | Terrain::Floor, _) => return None,
            (Terrain::Door, _) => Self::Door,
            (Terrain::OpenDoor, _) => Self::OpenDoor,
            (Terrain::StuckDoor, _) => Self::StuckDoor,
            (Terrain::LockedDoor, _) => Self::LockedDoor,
            (Terrain::SecretDoor, _) => Self::SecretDoor,
            (Terrain::Entrance, _) => Self::Entrance,
            (Terrain::StairsDown, _) => Self::StairsDown,
            (Terrain::Bars, _) => Self::Bars,
            (Terrain::Difficult, None | Some(Feature::Pool)) => Self::Water,
            (Terrain::Difficult, _) => Self::Rubble,
            (Terrain::Obstacle, Some(Feature::Statue)) => Self::Statue,
            (Terrain::Obstacle, Some(Feature::Tombs)) => Self::Tomb,
            (Terrain::Obstacle, Some(Feature::Crates)) => Self::Crate,
            (Terrain::Obstacle, _) => Self::Pillar,
        })
    }

    /// Draws it on a square, turned to suit the rock around it and a room that is taller than it is wide.
    pub fn on(self, square: Square, is_rock: impl Fn(Square) -> bool, is_tall: bool) -> Markup {
        let is_rock = |direction| is_rock(square.step(direction));
        let degrees = match self {
            Self::Door | Self::OpenDoor | Self::StuckDoor | Self::LockedDoor => {
                90 * u32::from(is_rock(Direction::North) || is_rock(Direction::South))
            }
            Self::Entrance | Self::StairsDown => {
                90 * Direction::CARDINAL.into_iter().position(is_rock).unwrap_or(0) as u32
            }
            Self::Bars => 90 * u32::from(!is_tall),
            Self::Tomb => 90 * u32::from(is_tall),
            Self::Rubble | Self::Crate => wobble(square, 360),
            _ => 0,
        };
        self.at(f32::from(square.x) + 0.5, f32::from(square.y) + 0.5, degrees)
    }

    pub(crate) const fn meaning(self) -> &'static str {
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

    pub(crate) fn at(self, x: f32, y: f32, degrees: u32) -> Markup {
        html! { use href={ "#" (self.id()) } transform={ "translate(" (x) " " (y) ")rotate(" (degrees) ")" } {} }
    }

    pub(super) fn id(self) -> String {
        format!("mark-{self:?}")
    }

    /// A door is drawn across a way that runs north and south, and stairs are stepped onto from the south.
    pub(super) fn drawing(self, palette: &Palette) -> Markup {
        let Palette { paper, ink, faded, red, wood, water, .. } = palette;
        let posts = html! { path d="M-.5-.1h.14v.2h-.14ZM.5-.1h-.14v.2h.14Z" fill=(ink) {} };
        let door = html! { (posts) path d="M-.36-.17h.72v.34h-.72Z" {} };
        html! {
            @match self {
                Self::Entrance => { path d="M-.5-.5h1v1h-1ZM-.5-.25h1M-.5 0h1M-.5 .25h1" {} path d="M-.24-.2h.48L0 .32Z" fill=(ink) {} }
                Self::StairsDown => path d="M-.5-.5h1v1h-1ZM-.42 .33h.84M-.33 .15h.66M-.24-.02h.48M-.15-.18h.3M-.07-.33h.14" {},
                Self::Door => (door),
                Self::OpenDoor => { (posts) path d="M-.36 0H.36" stroke-dasharray=".08" {} }
                Self::StuckDoor => { (door) path d="M-.36-.17L.36 .17M-.36 .17L.36-.17" {} }
                Self::LockedDoor => { (posts) path d="M-.36-.17h.72v.34h-.72Z" fill=(ink) {} circle r=".11" {} }
                Self::SecretDoor => {
                    circle r=".38" stroke=(red) {}
                    path d="M.13-.15C0-.3-.3-.12 0 0S0 .3-.13 .15" fill="none" stroke=(red) stroke-width=".08" {}
                }
                Self::Trap => path d="M-.34-.34h.68v.68h-.68ZL.34 .34M.34-.34L-.34 .34" stroke=(red) {},
                Self::Pillar => circle r=".27" fill=(ink) {},
                Self::Statue => { circle r=".4" {} path d="M0-.3L.18 .24L-.29-.09H.29L-.18 .24Z" fill=(ink) stroke="none" {} }
                Self::Tomb => path d="M-.15-.43h.3L.28-.18L.16 .43h-.32L-.28-.18ZM0-.26V.14M-.1-.14h.2" {},
                Self::Crate => path d="M-.32-.32h.64v.64h-.64ZM-.11-.32v.64M.11-.32v.64" fill=(wood) {},
                Self::Bars => path d="M-.375 0H.5" stroke-width=".15" stroke-linecap="round" stroke-dasharray="0 .25" {},
                Self::Rubble => path stroke=(faded) stroke-width=".04" fill=(paper)
                    d="M-.36-.14l.1-.2l.2 .05l.02 .18l-.17 .08ZM.08 .1l.17-.07l.12 .15l-.1 .16l-.17-.05ZM.18-.3l.12 .03l-.04 .13l-.11-.05ZM-.26 .2l.12 .02l-.05 .12Z" {},
                Self::Water => {
                    path d="M-.5-.5h1v1h-1Z" fill=(water) stroke=(water) stroke-linejoin="round" {}
                    path d="M-.28 0q.09-.13 .19 0t.19 0t.19 0" fill="none" stroke=(faded) stroke-width=".04" {}
                }
            }
        }
    }
}
