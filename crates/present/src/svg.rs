//! A floor as an inked map with a key. It is the game master's map: it shows monsters, traps and secret doors.

mod key;
mod marks;
mod walls;

use combat::Rectangle;
use dungeon::Floor;
use maud::html;

use crate::ink::{self, Palette};
use crate::words::printable;

/// The side of a square, in pixels. The map itself is drawn in squares, and scaled.
const SQUARE: i32 = 24;
const MARGIN: i32 = 36;
const TITLE_HEIGHT: i32 = 64;

const PAPER: &str = "#f3ecdb";
const FLOOR: &str = "#fffdf6";
const INK: &str = "#27221c";
const FADED: &str = "#766c5c";
const RED: &str = "#9c2a1f";
const PRINTED: Palette = Palette {
    paper: PAPER,
    floor: FLOOR,
    ink: INK,
    faded: FADED,
    grid: "#b9ae98",
    red: RED,
    wood: "#e4d3ac",
    water: "#c5dbe0",
};

/// Draws a floor as an SVG document that needs no other file.
pub fn svg(floor: &Floor) -> String {
    let bounds = floor.map.bounds();
    let (map_width, map_height) = (i32::from(bounds.width) * SQUARE, i32::from(bounds.height) * SQUARE);
    let legend_width = map_width.max(key::LEAST_LEGEND_WIDTH);
    let (legend, legend_height) = key::legend(floor, legend_width);
    let drawing_height = map_height + MARGIN + legend_height;
    let (key, key_width, key_height) = key::key(floor, drawing_height);
    let top = MARGIN + TITLE_HEIGHT;
    let (width, height) = (3 * MARGIN + legend_width + key_width, top + drawing_height.max(key_height) + MARGIN);
    let name = printable(&floor.name);
    let title_size = (width * 3 / 2 / name.chars().count().max(1) as i32).clamp(8, 30);

    let document = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
            role="img" font-family="Georgia, 'Times New Roman', serif" fill=(INK) {
            title { (name) }
            defs { (ink::definitions(&PRINTED)) }
            rect width=(width) height=(height) fill=(PAPER) {}
            rect x="10" y="10" width=(width - 20) height=(height - 20) fill="none" stroke=(INK) stroke-width="1.5" {}
            text x=(MARGIN) y=(MARGIN + 28) font-size=(title_size) font-weight="bold" { (name) }
            g transform={ "translate(" (MARGIN + (legend_width - map_width) / 2) " " (top) ") scale(" (SQUARE) ")" } {
                (walls::draw(floor))
                (marks::draw(floor))
            }
            g transform={ "translate(" (MARGIN) " " (top + map_height + MARGIN) ")" } { (legend) }
            g transform={ "translate(" (2 * MARGIN + legend_width) " " (top) ")" } { (key) }
        }
    };
    document.into_string() + "\n"
}

fn middle(area: Rectangle) -> (f32, f32) {
    (f32::from(2 * area.x + area.width) / 2.0, f32::from(2 * area.y + area.height) / 2.0)
}

#[cfg(test)]
mod tests {
    use balance::{Method, Party};
    use dungeon::{Blueprint, instantiate};
    use rules::Bestiary;

    use super::*;

    fn floor() -> Floor {
        let party = Party::from_list("fighter 3, cleric 3").unwrap();
        instantiate(&Blueprint::built_in()[1], &party, Bestiary::built_in(), &Method::Budget.into(), 1).unwrap()
    }

    fn text_of(drawing: &str) -> String {
        let document = roxmltree::Document::parse(drawing).unwrap();
        let words = document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text());
        words.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_key_gives_every_room_with_its_monsters_and_traps() {
        let floor = floor();
        let text = text_of(&svg(&floor));
        for room in &floor.rooms {
            assert!(text.contains(&room.name) && text.contains(&room.description), "{}", room.id);
            assert!(room.stock.iter().all(|stock| text.contains(&stock.roster().to_string())), "{}", room.id);
        }
        assert!(text.contains("Hidden pit"));
    }

    #[test]
    fn a_users_text_stays_text() {
        let mut floor = floor();
        floor.name = "</title><script>x & \"y\"\u{0}".to_owned();
        floor.rooms[0].description = "<b>bold</b>\u{1b}".to_owned();
        let text = text_of(&svg(&floor));
        assert!(text.contains("</title><script>x & \"y\"") && text.contains("<b>bold</b>"));
    }
}
