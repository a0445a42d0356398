use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

/// What a blueprint calls a room. People number their rooms as often as they name them, so a number is read as text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct RoomId(String);

impl RoomId {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether this is the id that someone typed, in any letter case.
    pub fn matches(&self, typed: &str) -> bool {
        self.0.chars().flat_map(char::to_lowercase).eq(typed.trim().chars().flat_map(char::to_lowercase))
    }
}

impl From<&str> for RoomId {
    fn from(text: &str) -> Self {
        Self(text.trim().to_owned())
    }
}

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl<'de> Deserialize<'de> for RoomId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Visitor)
    }
}

struct Visitor;

impl de::Visitor<'_> for Visitor {
    type Value = RoomId;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a room's id, as text or a whole number")
    }

    fn visit_str<E>(self, text: &str) -> Result<RoomId, E> {
        Ok(text.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<RoomId, E> {
        Ok(RoomId(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<RoomId, E> {
        Ok(RoomId(number.to_string()))
    }
}
