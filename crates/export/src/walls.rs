//! A floor's walls and doors as straight lines, which is how virtual tabletops know them.

use combat::{Direction, Map, Square, Terrain};

/// A line from north to south or from west to east. It is measured in half squares, since a door hangs in the middle
/// of its square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Line {
    pub from: Square,
    pub to: Square,
    /// What it is a side of: rock, a door, an obstacle or bars.
    pub terrain: Terrain,
}

impl Line {
    /// Its ends, in squares.
    pub fn ends(self) -> [[f32; 2]; 2] {
        [self.from, self.to].map(|end| [end.x, end.y].map(|halves| f32::from(halves) / 2.0))
    }
}

/// Lines of one kind that run on from each other are joined, so a double door is one door.
pub(crate) fn lines(map: &Map) -> Vec<Line> {
    let mut pieces: Vec<Line> = map.bounds().squares().flat_map(|square| pieces_of(map, square)).collect();
    pieces.sort_by_key(|Line { from, to, .. }| if from.y == to.y { (0, from.y, from.x) } else { (1, from.x, from.y) });
    let runs_on =
        |a: &Line, b: &Line| a.to == b.from && a.terrain == b.terrain && (a.from.x == b.to.x || a.from.y == b.to.y);
    pieces.chunk_by(runs_on).map(|run| Line { to: run[run.len() - 1].to, ..run[0] }).collect()
}

fn pieces_of(map: &Map, square: Square) -> Vec<Line> {
    let terrain = map.get(square);
    let beyond = |side| map.get(square.step(side));
    // The line `depth` half squares from the middle of the square toward a side, and parallel to that side.
    let line = |side: Direction, depth: i16, terrain| {
        let (dx, dy) = side.offset();
        let (x, y) = (2 * square.x + 1 + dx * depth, 2 * square.y + 1 + dy * depth);
        Line { from: Square::new(x - dy.abs(), y - dx.abs()), to: Square::new(x + dy.abs(), y + dx.abs()), terrain }
    };
    if terrain == Terrain::Rock {
        return Vec::new();
    }
    let (walled, open): (Vec<_>, Vec<_>) =
        Direction::CARDINAL.into_iter().partition(|&side| beyond(side) == Terrain::Rock);
    let mut pieces: Vec<Line> = walled.into_iter().map(|side| line(side, 1, Terrain::Rock)).collect();
    match terrain {
        // A secret door is flush with the wall on both of its faces, or a recess would give it away.
        Terrain::SecretDoor | Terrain::Obstacle | Terrain::Bars => {
            pieces.extend(open.into_iter().filter(|&side| beyond(side) != terrain).map(|side| line(side, 1, terrain)));
        }
        _ if terrain.is_door() => {
            let is_post = |side| beyond(side) == Terrain::Rock || beyond(side).is_door();
            let way =
                if is_post(Direction::North) && is_post(Direction::South) { Direction::East } else { Direction::North };
            pieces.push(line(way, 0, terrain));
        }
        _ => {}
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ends(rows: &[&str], terrain: Terrain) -> Vec<[[f32; 2]; 2]> {
        lines(&Map::from_rows(rows)).into_iter().filter(|line| line.terrain == terrain).map(Line::ends).collect()
    }

    #[test]
    fn a_plain_room_has_four_walls() {
        assert_eq!(
            ends(&["#####", "#...#", "#...#", "#####"], Terrain::Rock),
            [[[1., 1.], [4., 1.]], [[1., 3.], [4., 3.]], [[1., 1.], [1., 3.]], [[4., 1.], [4., 3.]]]
        );
    }

    #[test]
    fn a_double_door_is_one_line_across_the_middle_of_its_way() {
        assert_eq!(ends(&["#####", "#.+.#", "#.+.#", "#####"], Terrain::Door), [[[2.5, 1.], [2.5, 3.]]]);
        assert_eq!(ends(&["####", "#..#", "#LL#", "#..#", "####"], Terrain::LockedDoor), [[[1., 2.5], [3., 2.5]]]);
    }

    #[test]
    fn a_secret_door_is_flush_on_both_sides() {
        assert_eq!(
            ends(&["#####", "#.S.#", "#####"], Terrain::SecretDoor),
            [[[2., 1.], [2., 2.]], [[3., 1.], [3., 2.]]]
        );
    }
}
