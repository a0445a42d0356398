//! Turns a printed stat block into mechanics.
