//! The chances of a d20.

/// A 1 always misses.
pub(crate) const MOST_HITS: f64 = 0.95;

/// The chance that a d20 plus `bonus` makes `dc`.
pub(crate) fn to_make(dc: u8, bonus: i8) -> f64 {
    (f64::from(21 + i16::from(bonus) - i16::from(dc)) / 20.0).clamp(0.0, 1.0)
}

/// The chance of a critical hit, for an attacker who scores one from this roll up.
pub(crate) fn of_critical(from: u8) -> f64 {
    to_make(from, 0).min(MOST_HITS)
}

/// The chance of any hit. A critical hit always lands.
pub(crate) fn to_hit(armor_class: u8, bonus: i8, critical_from: u8) -> f64 {
    to_make(armor_class, bonus).max(of_critical(critical_from)).min(MOST_HITS)
}

/// The chance of at least one success in some tries.
pub(crate) fn at_least_once(chances: impl IntoIterator<Item = f64>) -> f64 {
    1.0 - chances.into_iter().map(|chance| 1.0 - chance).product::<f64>()
}
