//! Who stands in a block of squares, answered for eight creatures at a time.

use crate::{CreatureId, CreatureSet, Fight, MAX_CREATURES, Rectangle, Square};

const EACH_BYTE: u64 = u64::from_ne_bytes([1; 8]);
const TOP_BITS: u64 = 0x80 * EACH_BYTE;
/// Multiplying by this brings the lowest bit of each byte together in the highest byte.
const GATHER: u64 = 0x0102_0408_1020_4080;
/// The highest coordinate that leaves the top bit of a byte free.
const LAST: i16 = 127;

/// The edges of everyone's space, a byte each. The right and the bottom are counted backward, so that all four
/// comparisons of an overlap go the same way.
#[derive(Debug, Clone)]
pub(crate) struct Crowd {
    origin: Square,
    edges: [[[u8; 8]; 4]; MAX_CREATURES / 8],
}

impl Crowd {
    pub fn around(window: Rectangle) -> Self {
        Self { origin: window.grown(32).corner(), edges: Default::default() }
    }

    #[inline]
    pub fn put(&mut self, who: CreatureId, space: Rectangle) {
        let [left, top, right, bottom] = self.sides(space).map(|side| side.clamp(0, LAST));
        let group = &mut self.edges[who.index() % MAX_CREATURES / 8];
        for (edges, edge) in group.iter_mut().zip([left, top, LAST - right, LAST - bottom]) {
            edges[who.index() % 8] = edge as u8;
        }
    }

    #[inline]
    fn sides(&self, area: Rectangle) -> [i16; 4] {
        let (left, top) = (area.x - self.origin.x, area.y - self.origin.y);
        [left, top, left + area.width - 1, top + area.height - 1]
    }

    /// `None` if the area reaches the border, where everyone who is further out has been put.
    #[inline]
    fn overlapping(&self, among: u64, area: Rectangle) -> Option<u64> {
        let [left, top, right, bottom] = self.sides(area);
        if ((left - 1) | (top - 1) | (right + 1) | (bottom + 1)) & !LAST != 0 {
            return None;
        }
        let limits = [right, bottom, LAST - left, LAST - top].map(|limit| (limit as u64 * EACH_BYTE) | TOP_BITS);
        let (mut unasked, mut found) = (among, 0);
        while unasked != 0 {
            let group = unasked.trailing_zeros() as usize / 8;
            // A byte keeps its top bit if its edge is within the limit.
            let edges = self.edges[group % 8].iter().zip(limits);
            let within = edges.fold(TOP_BITS, |all, (&edges, limit)| all & (limit - u64::from_le_bytes(edges)));
            found |= ((within >> 7).wrapping_mul(GATHER) >> 56) << (8 * group);
            unasked &= !(0xFF << (8 * group));
        }
        Some(found & among)
    }
}

impl Fight<'_> {
    /// Those of some creatures whose spaces overlap an area.
    #[inline]
    pub(crate) fn overlapping(&self, among: CreatureSet, area: Rectangle) -> CreatureSet {
        match self.digest.crowd.overlapping(among.bits(), area) {
            Some(found) => CreatureSet::from_bits(found),
            None => self.overlapping_one_by_one(among, area),
        }
    }

    #[cold]
    fn overlapping_one_by_one(&self, among: CreatureSet, area: Rectangle) -> CreatureSet {
        among.filter(|other| self.space(other).overlaps(area))
    }

    /// Those of some creatures who are within 5 feet of a space, with no wall between.
    #[inline]
    pub(crate) fn beside(&self, among: CreatureSet, space: Rectangle) -> CreatureSet {
        let near = self.overlapping(among, space.grown(1));
        if self.field().is_plain() {
            near
        } else {
            near.filter(|other| self.field().has_line(space, self.space(other)))
        }
    }
}

#[cfg(test)]
mod tests {
    use rules::{Dice, Stream};

    use super::*;

    #[test]
    fn eight_at_a_time_finds_the_same_creatures_as_one_by_one() {
        let mut dice = Dice::seeded(1, Stream::Combat, 0);
        let mut block = |widest: u8| {
            let corner = Square::new(dice.below(160) as i16 - 40, dice.below(160) as i16 - 40);
            Rectangle::at(corner, dice.roll(widest).into())
        };
        let (mut crowd, spaces) = (Crowd::around(Rectangle::at(Square::new(3, 9), 64)), [(); 64].map(|()| block(4)));
        (0..).zip(spaces).for_each(|(who, space)| crowd.put(CreatureId(who), space));
        let answers = (0..2_000).map(|_| block(40)).filter_map(|area| Some((area, crowd.overlapping(!0, area)?)));
        let compared = answers.inspect(|&(area, found)| {
            assert_eq!(found, (0..64).map(|who| u64::from(spaces[who].overlaps(area)) << who).sum::<u64>());
        });
        assert!(compared.count() > 500);
    }
}
