//! The numbers that a game master reads and types.

use std::ops::RangeInclusive;

use serde::Serializer;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("`{field}` is {found}, which is out of range\n  fix: write a number from {least} to {most}")]
pub struct OutOfRange {
    pub field: &'static str,
    pub found: f64,
    pub least: f64,
    pub most: f64,
}

pub(crate) fn within(field: &'static str, found: f64, range: RangeInclusive<f64>) -> Result<f64, OutOfRange> {
    if range.contains(&found) {
        Ok(found)
    } else {
        Err(OutOfRange { field, found, least: *range.start(), most: *range.end() })
    }
}

pub(crate) fn to_tenths(figure: f64) -> f64 {
    (figure * 10.0).round() / 10.0
}

/// Writes 65 rather than 65.0.
pub(crate) fn tidy<S: Serializer>(figure: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if figure.fract() == 0.0 { serializer.serialize_i64(*figure as i64) } else { serializer.serialize_f64(*figure) }
}
