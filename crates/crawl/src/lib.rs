//! The game: a party in a dungeon.
