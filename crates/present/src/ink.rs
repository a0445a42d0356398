//! The pen that every map is drawn with, printed or on a screen. All of it is SVG, measured in squares.

mod mark;

use combat::Square;
use enumset::EnumSet;
use maud::{Markup, html};

pub use mark::Mark;

/// Tufts of hatching along each side of a square.
pub const TUFTS: i16 = 2;

/// Each is a CSS colour.
#[derive(Debug, Clone, Copy)]
pub struct Palette {
    pub paper: &'static str,
    pub floor: &'static str,
    pub ink: &'static str,
    pub faded: &'static str,
    pub grid: &'static str,
    pub red: &'static str,
    pub wood: &'static str,
    pub water: &'static str,
}

/// What marks and tufts refer to, and the pattern `#grid`.
pub fn definitions(palette: &Palette) -> Markup {
    html! {
        pattern #grid width="1" height="1" patternUnits="userSpaceOnUse" {
            path d="M0 0H1V1H0Z" fill="none" stroke=(palette.grid) stroke-width=".035" {}
        }
        g #tuft {
            path d="M-.24-.24H.24V.24H-.24Z" fill=(palette.paper) {}
            path d="M-.27-.17H.25M-.31 0H.3M-.25 .17H.28" stroke=(palette.ink) stroke-width=".035"
                stroke-linecap="round" {}
        }
        @for mark in EnumSet::<Mark>::all() {
            g id=(mark.id()) fill=(palette.floor) stroke=(palette.ink) stroke-width=".06" { (mark.drawing(palette)) }
        }
    }
}

/// A tuft of hatching, at a place counted in tufts. It slants as one at `like` does, so that a tile can repeat.
pub fn tuft(at: Square, like: Square) -> Markup {
    let centre = |at: i16| (f32::from(at) + 0.5) / f32::from(TUFTS);
    html! {
        use href="#tuft"
            transform={ "translate(" (centre(at.x)) " " (centre(at.y)) ")rotate(" (wobble(like, 180)) ")" } {}
    }
}

/// The squares joined from west to east: the first of each run, and its length.
pub fn runs(squares: impl IntoIterator<Item = Square>) -> impl Iterator<Item = (Square, usize)> {
    let mut squares: Vec<Square> = squares.into_iter().collect();
    squares.sort_unstable_by_key(|square| (square.y, square.x));
    let runs = squares.chunk_by(|a, b| (a.x + 1, a.y) == (b.x, b.y));
    runs.map(|run| (run[0], run.len())).collect::<Vec<_>>().into_iter()
}

/// A path that covers the squares, in pieces that run clockwise.
pub fn outline(squares: impl IntoIterator<Item = Square>) -> String {
    runs(squares).map(|(Square { x, y }, length)| format!("M{x} {y}h{length}v1h-{length}Z")).collect()
}

/// A number that looks random but depends only on the place, so that a floor is always drawn the same.
pub(crate) fn wobble(Square { x, y }: Square, below: u32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x2C1B_3C6D) >> 12) % below
}
