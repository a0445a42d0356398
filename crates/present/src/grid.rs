//! Maps as text, two characters to a square so that squares look square, and the names that squares are typed by.

use combat::{Rectangle, Square, Terrain};

use crate::words::joined;
use crate::{Picture, Tone};

/// Two characters, and their tone.
pub(crate) type Cell = (Tone, String);

pub(crate) const TRAP: (&str, &str) = ("^^", "trap");

/// A square's column in letters and its row from 1, as in a spreadsheet: `k12`, `ab3`.
pub fn square_name(square: Square) -> String {
    format!("{}{}", column_name(square.x), square.y + 1)
}

/// Reads what [`square_name`] writes, in any letter case.
pub fn read_square(name: &str) -> Option<Square> {
    let (letters, digits) = name.split_at(name.find(|letter: char| !letter.is_ascii_alphabetic())?);
    let row: i16 = digits.parse().ok().filter(|&row| row > 0 && !digits.starts_with('+'))?;
    let places = letters.bytes().map(|letter| i16::from(letter.to_ascii_lowercase() - b'a') + 1);
    (1..=2).contains(&letters.len()).then(|| Square::new(places.fold(0, |sum, place| 26 * sum + place) - 1, row - 1))
}

fn column_name(x: i16) -> String {
    let letter = |place: i16| char::from(b'a' + place.rem_euclid(26) as u8);
    (x >= 26).then(|| letter(x / 26 - 1)).into_iter().chain([letter(x)]).collect()
}

/// How terrain is drawn, and what to call it if it needs explaining.
const fn look(terrain: Terrain) -> (&'static str, Option<&'static str>, Tone) {
    match terrain {
        Terrain::Rock => ("##", None, Tone::Quiet),
        Terrain::Floor => (". ", None, Tone::Plain),
        Terrain::Door => ("++", Some("door"), Tone::Notable),
        Terrain::OpenDoor => ("''", Some("open door"), Tone::Notable),
        Terrain::StuckDoor => ("%%", Some("stuck door"), Tone::Notable),
        Terrain::LockedDoor => ("LL", Some("locked door"), Tone::Notable),
        Terrain::SecretDoor => ("SS", Some("secret door"), Tone::Notable),
        Terrain::Entrance => ("<<", Some("way out"), Tone::Notable),
        Terrain::StairsDown => (">>", Some("way down"), Tone::Notable),
        Terrain::Obstacle => ("()", Some("pillar"), Tone::Plain),
        Terrain::Bars => ("==", Some("bars"), Tone::Plain),
        Terrain::Difficult => ("~~", Some("rough ground"), Tone::Plain),
    }
}

/// Draws part of a map, with its labels and a key to the terrain in it.
///
/// `terrain` is `None` for a square that is unknown, and `mark` is whatever stands on a square.
pub(crate) fn draw(
    window: Rectangle,
    terrain: impl Fn(Square) -> Option<Terrain>,
    mark: impl Fn(Square) -> Option<Cell>,
) -> Picture {
    let mut picture = Picture::default();
    let margin = (window.bottom() + 1).to_string().len();
    let columns = || (window.x..=window.right()).map(column_name);
    // Names of two letters are written downward, so that they do not run together.
    for from_end in (0..if window.right() < 26 { 1 } else { 2 }).rev() {
        let letters = columns().map(|name| name.chars().rev().nth(from_end).unwrap_or(' '));
        picture.push([(Tone::Quiet, format!("{:margin$} {}", "", joined(letters, " ")))]);
    }

    let is_open = |square: Square| terrain(square).is_some_and(|terrain| terrain != Terrain::Rock);
    let mut key: Vec<(&str, &str)> = Vec::new();
    for y in window.y..=window.bottom() {
        let mut row = vec![(Tone::Quiet, format!("{:>margin$} ", y + 1))];
        for square in (window.x..=window.right()).map(|x| Square::new(x, y)) {
            let shown = terrain(square).filter(|_| Rectangle::from(square).grown(1).squares().any(is_open));
            let (symbol, name, tone) = shown.map_or(("  ", None, Tone::Plain), look);
            let mark = mark(square);
            let entry = match &mark {
                Some((_, text)) => (text == TRAP.0).then_some(TRAP),
                None => name.map(|name| (symbol, name)),
            };
            key.extend(entry.filter(|entry| !key.contains(entry)));
            row.push(mark.unwrap_or_else(|| (tone, symbol.to_owned())));
        }
        picture.push(row);
    }
    key.sort_unstable_by_key(|&(_, name)| name);
    for entries in key.chunks(6) {
        picture.push([(Tone::Quiet, joined(entries.iter().map(|(symbol, name)| format!("{symbol} {name}")), "   "))]);
    }
    picture
}

/// The smallest rectangle that holds all the squares.
pub(crate) fn bounding(squares: impl IntoIterator<Item = Square>) -> Option<Rectangle> {
    squares.into_iter().map(Rectangle::from).reduce(|all, one| {
        let northwest = Square::new(all.x.min(one.x), all.y.min(one.y));
        Rectangle::spanning(northwest, Square::new(all.right().max(one.x), all.bottom().max(one.y)))
    })
}

/// Two characters for each name, all different: `Fi` for the hero Fighter, `g2` for the monster Goblin 2.
///
/// Heroes begin with a capital and monsters do not, so that they can be told apart without colour.
pub(crate) fn tokens<'a>(names: impl IntoIterator<Item = (&'a str, bool)>) -> Vec<String> {
    let mut tokens: Vec<String> = Vec::new();
    for (name, is_hero) in names {
        let mut letters = name.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase());
        let initial = letters.next().unwrap_or(if is_hero { 'h' } else { 'm' });
        let digit = name.rsplit_once(' ').and_then(|(_, number)| char::from_digit(number.parse().ok()?, 10));
        let pairs: Vec<[char; 2]> = match digit {
            Some(digit) => [initial].into_iter().chain(letters).map(|letter| [letter, digit]).collect(),
            None => letters.map(|letter| [initial, letter]).collect(),
        };
        let spare = [initial].into_iter().chain('a'..='z').flat_map(|first| ('a'..='z').map(move |last| [first, last]));
        let is_free = |token: &String| tokens.iter().all(|taken| !taken.eq_ignore_ascii_case(token));
        let token = pairs.into_iter().chain(spare).map(String::from_iter).find(is_free).unwrap_or_else(|| "??".into());
        tokens.push(if is_hero { crate::words::capitalized(token) } else { token });
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_are_named_as_in_a_spreadsheet() {
        for (name, x, y) in [("a1", 0, 0), ("k12", 10, 11), ("z3", 25, 2), ("aa3", 26, 2), ("ba100", 52, 99)] {
            assert_eq!(square_name(Square::new(x, y)), name);
            assert_eq!(read_square(&name.to_uppercase()), Some(Square::new(x, y)));
        }
        for other in ["", "k", "12", "k0", "k-1", "k+1", "goblin2", "é1", "k99999"] {
            assert_eq!(read_square(other), None, "{other}");
        }
    }

    #[test]
    fn no_two_creatures_share_a_token() {
        let heroes = ["Rogue", "Roland", "李"].map(|name| (name, true));
        let monsters = ["Goblin 1", "Ghoul 1", "Roper", "Goblin 12"].map(|name| (name, false));
        assert_eq!(tokens(heroes.into_iter().chain(monsters)), ["Ro", "Rl", "Ha", "g1", "h1", "rp", "go"]);
    }
}
