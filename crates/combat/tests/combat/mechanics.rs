//! The general mechanics, each with content that is made up for it.

mod companions;
mod luck;
mod magic;
mod statuses;
mod zones;
