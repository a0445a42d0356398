//! Where rolls come from. Rules code never makes its own randomness.

use std::collections::VecDeque;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

/// Separate uses of one seed, so that a change to one never shifts the rolls of another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Layout = 1,
    Stocking = 2,
    Combat = 3,
    Forecast = 4,
}

/// One die of a script: its size, and the face that it shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Face {
    pub sides: u8,
    pub shows: u8,
}

/// A source of rolls.
///
/// ```
/// use rules::{Dice, Stream};
///
/// let mut dice = Dice::seeded(7, Stream::Combat, 0);
/// assert!((1..=20).contains(&dice.roll(20)));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dice {
    Seeded(Pcg32),
    /// Rolls written down in advance, for tests.
    Scripted(VecDeque<Face>),
}

/// The outcome of picking one of several with the smallest die that has enough faces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick {
    /// `None` when there was only one to pick.
    pub die: Option<u8>,
    /// Counted from 1, as the die shows it.
    pub number: u8,
    pub rerolls: u8,
}

impl Pick {
    pub fn index(self) -> usize {
        usize::from(self.number - 1)
    }
}

impl Dice {
    /// The dice for item `index` (a fight, a room, a floor) of one stream of a seed.
    pub fn seeded(seed: u64, stream: Stream, index: u64) -> Self {
        let state = scramble(scramble(seed) ^ scramble(index ^ ((stream as u64) << 56)).rotate_left(32));
        Self::Seeded(Pcg32::new(state, stream as u64))
    }

    pub fn scripted(faces: impl IntoIterator<Item = Face>) -> Self {
        Self::Scripted(faces.into_iter().collect())
    }

    /// Rolls one die.
    ///
    /// # Panics
    /// If a script has run out, or its next die is of another size.
    #[inline]
    pub fn roll(&mut self, sides: u8) -> u8 {
        self.below(usize::from(sides)) as u8 + 1
    }

    /// A number from 0 to `count - 1`, for choices that nobody rolls at a table. `count` must not be 0.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        match self {
            // Saved games hold the generator's state, so the step from raw bits to a roll is ours and never changes.
            Self::Seeded(generator) => ((u64::from(generator.next_u32()) * count as u64) >> 32) as usize,
            Self::Scripted(faces) => next_scripted(faces, count),
        }
    }

    /// Picks one of 1 to 100 things: rolls the smallest die with enough faces, and rerolls anything over.
    pub fn pick(&mut self, among: usize) -> Pick {
        debug_assert!((1..=100).contains(&among));
        if among == 1 {
            return Pick { die: None, number: 1, rerolls: 0 };
        }
        let die = [2, 4, 6, 8, 10, 12, 20].into_iter().find(|&sides| usize::from(sides) >= among).unwrap_or(100);
        let mut rerolls: u8 = 0;
        loop {
            let number = self.roll(die);
            if usize::from(number) <= among {
                return Pick { die: Some(die), number, rerolls };
            }
            rerolls = rerolls.saturating_add(1);
        }
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Whether this is a script with every die used.
    pub fn is_spent(&self) -> bool {
        matches!(self, Self::Scripted(faces) if faces.is_empty())
    }
}

#[cold]
fn next_scripted(faces: &mut VecDeque<Face>, sides: usize) -> usize {
    let face = faces.pop_front().unwrap_or_else(|| panic!("the script has run out, but a d{sides} is rolled"));
    assert_eq!(usize::from(face.sides), sides, "the script's next die is {face:?}, but a d{sides} is rolled");
    usize::from(face.shows - 1)
}

/// The SplitMix64 finaliser, which gives neighbouring seeds unrelated generators.
const fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn script(sides: u8, faces: &[u8]) -> Dice {
        Dice::scripted(faces.iter().map(|&shows| Face { sides, shows }))
    }

    #[test]
    fn rolls_follow_the_published_pcg_sequence() {
        // The reference implementation's demo prints 0xa15c02b7, 0x7b47f409, 0xba1d3330 for this state and stream,
        // which are 63.0%, 48.2% and 72.7% of the way through the range.
        let mut dice = Dice::Seeded(Pcg32::new(42, 54));
        assert_eq!([dice.roll(100), dice.roll(20), dice.roll(6)], [64, 10, 5]);
    }

    #[test]
    fn seeds_are_scrambled_by_splitmix() {
        assert_eq!(scramble(0), 0xE220_A839_7B1D_CDAF);
    }

    #[test]
    fn the_first_roll_of_successive_fights_is_uniform() {
        let mut counts = [0; 20];
        for fight in 0..40_000 {
            counts[usize::from(Dice::seeded(1, Stream::Forecast, fight).roll(20) - 1)] += 1;
        }
        assert!(counts.iter().all(|count| (1_820..=2_180).contains(count)), "{counts:?}");
    }

    #[test]
    fn picking_takes_the_smallest_die_and_rerolls_anything_over() {
        assert_eq!(script(20, &[18, 17]).pick(17), Pick { die: Some(20), number: 17, rerolls: 1 });
        assert_eq!(script(12, &[11]).pick(11), Pick { die: Some(12), number: 11, rerolls: 0 });
        assert_eq!(script(100, &[21]).pick(21).die, Some(100));
    }

    #[test]
    fn picking_one_of_one_takes_no_roll() {
        assert_eq!(script(2, &[]).pick(1), Pick { die: None, number: 1, rerolls: 0 });
    }

    #[test]
    #[should_panic(expected = "but a d8 is rolled")]
    fn a_script_refuses_a_die_of_another_size() {
        script(6, &[3]).roll(8);
    }
}
