use std::hash::{BuildHasher, RandomState};

/// What the dice start from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seed {
    Given(u64),
    /// The user gave none, so they should be shown this one.
    Drawn(u64),
}

impl Seed {
    /// A drawn seed is short enough to type again, and for JavaScript to read exactly.
    pub fn given_or_drawn(given: Option<u64>) -> Self {
        given.map_or_else(|| Self::Drawn(RandomState::new().hash_one(()) % 1_000_000_000), Self::Given)
    }

    pub const fn value(self) -> u64 {
        let (Self::Given(value) | Self::Drawn(value)) = self;
        value
    }

    pub const fn given(self) -> Option<u64> {
        match self {
            Self::Given(value) => Some(value),
            Self::Drawn(_) => None,
        }
    }
}
