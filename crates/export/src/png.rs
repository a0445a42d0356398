//! Our SVG maps as pixels.

use dungeon::{Floor, Outline};
use present::Audience;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

/// The longest side of a picture, in pixels, which is the most that many graphics cards take as one texture.
const LONGEST_SIDE: u16 = 8_192;
const MOST_PIXELS_A_SQUARE: u16 = 70;
/// Twice the SVG's own size keeps small type sharp.
const MOST_ZOOM: f32 = 2.0;

const FONTS: [&[u8]; 3] = [
    include_bytes!("../fonts/alegreya-latin-400-normal.ttf"),
    include_bytes!("../fonts/alegreya-latin-400-italic.ttf"),
    include_bytes!("../fonts/alegreya-latin-700-normal.ttf"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the map has too many doors and features to be drawn as a picture\n  fix: export it as SVG, or split it up")]
pub struct TooIntricate;

/// The picture of [`present::svg`].
pub fn png(floor: &Floor, audience: Audience) -> Result<Vec<u8>, TooIntricate> {
    let svg = present::svg(floor, audience).replacen("font-family=\"", "font-family=\"Alegreya, ", 1);
    let mut fonts = Database::new();
    FONTS.iter().for_each(|font| fonts.load_font_data(font.to_vec()));
    // Our fonts have Latin-1 and punctuation. Other letters are looked for on this machine.
    if svg.chars().any(|letter| letter.is_alphanumeric() && u8::try_from(letter).is_err()) {
        fonts.load_system_fonts();
    }
    let tree = parse(&svg, fonts)?;
    let longest = tree.size().width().max(tree.size().height());
    Ok(render(&tree, MOST_ZOOM.min(f32::from(LONGEST_SIDE) / longest)))
}

/// The picture that a virtual tabletop lays tokens on, which shows no secret.
pub(crate) struct Ground {
    pub png: Vec<u8>,
    pub pixels_a_square: u16,
}

impl Ground {
    pub fn of(floor: &Floor) -> Result<Self, TooIntricate> {
        let mut floor = present::bare(floor);
        // Sight stops at the sides of squares, so the picture's walls follow them too.
        floor.rooms.iter_mut().for_each(|room| room.outline = Outline::Rectangle);
        let bounds = floor.map.bounds();
        let pixels_a_square = MOST_PIXELS_A_SQUARE.min(LONGEST_SIDE / bounds.width.max(bounds.height).unsigned_abs());
        let tree = parse(&present::ground_svg(&floor), Database::new())?;
        Ok(Self { png: render(&tree, pixels_a_square.into()), pixels_a_square })
    }
}

fn parse(svg: &str, fonts: Database) -> Result<Tree, TooIntricate> {
    let resolvers = Resolvers { font: &FontdbResolver::new(|| fonts), ..Resolvers::default() };
    // Our own drawing is sound, so it can fail only by having more parts than the renderer takes.
    Tree::from_str(svg, &Options::default(), &resolvers).map_err(|_| TooIntricate)
}

fn render(tree: &Tree, zoom: f32) -> Vec<u8> {
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| ((side * zoom) as u32).max(1));
    let mut pixels = Pixmap::new(width, height).expect("the picture is neither empty nor too large");
    resvg::render(tree, Transform::from_scale(zoom, zoom), &mut pixels.as_mut());
    pixels.encode_png().expect("writing to memory does not fail")
}
