//! Who stands in a block of squares, answered from who is in each row and each column.

use crate::{CreatureId, CreatureSet, Fight, Rectangle, Square};

/// A battlefield is 64 squares across at most, and an area may reach past its edge.
const LINES: usize = 128;
const MARGIN: i16 = 32;

#[derive(Debug, Clone)]
pub(crate) struct Crowd {
    origin: Square,
    columns: Lines,
    rows: Lines,
}

/// For each line of squares, those whose spaces it crosses.
#[derive(Debug, Clone)]
struct Lines([CreatureSet; LINES]);

impl Lines {
    #[inline]
    fn mark(&mut self, first: i16, count: i16, who: CreatureId, is_there: bool) {
        let mut mark = |line: i16| self.0.get_mut(line as usize).map(|line| line.set(who, is_there));
        mark(first);
        (first + 1..first + count).for_each(|line| _ = mark(line));
    }

    /// `None` if not all of the lines are kept.
    #[inline(always)]
    fn crossing(&self, first: i16, count: i16) -> Option<CreatureSet> {
        let first = usize::from(first.cast_unsigned());
        Some(match *self.0.get(first..first + usize::from(count.cast_unsigned()))? {
            [only] => only,
            [before, middle, after] => before | middle | after,
            ref lines => lines.chunks(2).fold(CreatureSet::EMPTY, |all, pair| all | pair[0] | pair[pair.len() - 1]),
        })
    }
}

impl Crowd {
    pub fn around(window: Rectangle) -> Self {
        let empty = Lines([CreatureSet::EMPTY; LINES]);
        Self { origin: window.grown(MARGIN).corner(), columns: empty.clone(), rows: empty }
    }

    /// Takes a creature out of one space, and puts it in another.
    #[inline]
    pub fn shift(&mut self, who: CreatureId, from: Rectangle, to: Rectangle) {
        for (space, is_there) in [(from, false), (to, true)] {
            self.columns.mark(space.x - self.origin.x, space.width, who, is_there);
            self.rows.mark(space.y - self.origin.y, space.height, who, is_there);
        }
    }

    #[inline(always)]
    fn overlapping(&self, area: Rectangle) -> Option<CreatureSet> {
        let across = self.columns.crossing(area.x - self.origin.x, area.width)?;
        Some(across & self.rows.crossing(area.y - self.origin.y, area.height)?)
    }
}

impl Fight<'_> {
    /// Those of some creatures whose spaces overlap an area.
    #[inline(always)]
    pub(crate) fn overlapping(&self, among: CreatureSet, area: Rectangle) -> CreatureSet {
        match self.crowd.overlapping(area) {
            Some(found) => found & among,
            None => self.overlapping_one_by_one(among, area),
        }
    }

    #[cold]
    fn overlapping_one_by_one(&self, among: CreatureSet, area: Rectangle) -> CreatureSet {
        among.filter(|other| self.space(other).overlaps(area))
    }

    /// Those of some creatures who are within 5 feet of a space, with no wall between.
    #[inline(always)]
    pub(crate) fn beside(&self, among: CreatureSet, space: Rectangle) -> CreatureSet {
        let near = self.overlapping(among, space.grown(1));
        if self.is_plain() || near.is_empty() { near } else { self.in_line(near, space) }
    }

    #[inline(never)]
    fn in_line(&self, among: CreatureSet, space: Rectangle) -> CreatureSet {
        among.filter(|other| self.has_line(space, self.space(other)))
    }
}

#[cfg(test)]
mod tests {
    use rules::{Dice, Stream};

    use super::*;

    #[test]
    fn rows_and_columns_find_the_same_creatures_as_asking_each() {
        let mut dice = Dice::seeded(1, Stream::Combat, 0);
        let mut block = |widest: u8| {
            let corner = Square::new(dice.below(160) as i16 - 40, dice.below(160) as i16 - 40);
            Rectangle::at(corner, dice.roll(widest).into())
        };
        let mut crowd = Crowd::around(Rectangle::at(Square::new(3, 9), 64));
        let mut spaces = [Rectangle::at(Square::default(), 1); 64];
        for who in (0..64).cycle().take(200).map(CreatureId) {
            let to = block(4);
            crowd.shift(who, std::mem::replace(&mut spaces[who.index()], to), to);
        }
        let answers = (0..2_000).map(|_| block(40)).filter_map(|area| Some((area, crowd.overlapping(area)?)));
        let compared = answers.inspect(|&(area, found)| {
            assert_eq!(found, (0..64).map(CreatureId).filter(|who| spaces[who.index()].overlaps(area)).collect());
        });
        assert!(compared.count() > 500);
    }
}
