//! Small names for the creatures and actions of one fight.

use std::ops::{BitAnd, BitOr, Sub};

use rules::Creature;
use serde::{Deserialize, Serialize};

/// The most creatures in one fight.
pub const MAX_CREATURES: usize = 64;

/// The most that can be summoned in the course of one.
pub const MAX_SUMMONED: usize = 24;

/// A creature's place in its [`Arena`](crate::Arena). The summoned are numbered from the last place backward, so
/// that reinforcements can still follow on from those who began the fight.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CreatureId(pub u8);

impl CreatureId {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn summoned(place: usize) -> Self {
        Self((MAX_CREATURES - 1 - place) as u8)
    }
}

/// An action's place in its creature's [`Sheet`](crate::Sheet).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActionId(pub u16);

impl ActionId {
    /// The actions of a form are numbered from here, as what a creature did in its own shape may still be in force.
    pub(crate) const FIRST_OF_FORM: u16 = 1 << 15;

    #[inline]
    pub const fn index(self) -> usize {
        (self.0 % Self::FIRST_OF_FORM) as usize
    }

    #[inline]
    pub(crate) const fn is_of_form(self) -> bool {
        self.0 >= Self::FIRST_OF_FORM
    }
}

/// A set of creatures, which iterates in party order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CreatureSet(u64);

impl CreatureSet {
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub const fn only(who: CreatureId) -> Self {
        Self(1 << (who.0 % 64))
    }

    #[inline]
    pub const fn contains(self, who: CreatureId) -> bool {
        who.index() < MAX_CREATURES && self.0 & Self::only(who).0 != 0
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn set(&mut self, who: CreatureId, member: bool) {
        self.0 = self.without(who).0 | u64::from(member) << (who.0 % 64);
    }

    #[inline]
    pub fn insert(&mut self, who: CreatureId) {
        self.set(who, true);
    }

    #[inline]
    pub fn without(self, who: CreatureId) -> Self {
        self - Self::only(who)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = CreatureId> + Clone {
        ones(self.0).map(CreatureId)
    }

    #[inline]
    pub fn first(self) -> Option<CreatureId> {
        self.iter().next()
    }

    #[inline]
    pub fn filter(self, mut keep: impl FnMut(CreatureId) -> bool) -> Self {
        let mut kept = self;
        for who in self.iter() {
            if !keep(who) {
                kept = kept.without(who);
            }
        }
        kept
    }
}

/// The positions of the set bits, from the lowest.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZero::new(bits)?.trailing_zeros() as u8;
        bits &= bits - 1;
        Some(lowest)
    })
}

impl FromIterator<CreatureId> for CreatureSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = CreatureId>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, who| set | Self::only(who))
    }
}

impl BitOr for CreatureSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for CreatureSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for CreatureSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The creatures that an action picks out, in order. One may be picked more than once.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<CreatureId>", into = "Vec<CreatureId>")]
#[repr(align(4))]
pub struct Targets {
    picks: [CreatureId; Creature::MAX_PICKS],
    count: u8,
}

impl Targets {
    #[inline]
    pub(crate) const fn only(target: CreatureId) -> Self {
        let mut picks = [CreatureId(0); Creature::MAX_PICKS];
        picks[0] = target;
        Self { picks, count: 1 }
    }

    #[inline]
    pub fn as_slice(&self) -> &[CreatureId] {
        &self.picks[..usize::from(self.count)]
    }
}

impl FromIterator<CreatureId> for Targets {
    /// Takes as many as any action can pick.
    fn from_iter<I: IntoIterator<Item = CreatureId>>(picks: I) -> Self {
        let mut targets = Self::default();
        for (place, pick) in targets.picks.iter_mut().zip(picks) {
            *place = pick;
            targets.count += 1;
        }
        targets
    }
}

impl From<Vec<CreatureId>> for Targets {
    fn from(picks: Vec<CreatureId>) -> Self {
        picks.into_iter().collect()
    }
}

impl From<Targets> for Vec<CreatureId> {
    fn from(targets: Targets) -> Self {
        targets.as_slice().to_vec()
    }
}
