//! Character advancement.

pub const MAX_LEVEL: u8 = 20;

const XP_BY_LEVEL: [u32; MAX_LEVEL as usize] = [
    0, 300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000, 120_000, 140_000, 165_000,
    195_000, 225_000, 265_000, 305_000, 355_000,
];

/// The experience points at which a level begins. A level outside 1 to 20 counts as the nearest.
pub fn xp_for_level(level: u8) -> u32 {
    XP_BY_LEVEL[usize::from(level.clamp(1, MAX_LEVEL) - 1)]
}

/// The level, from 1 to 20, that these experience points have earned.
pub fn level_for_xp(xp: u32) -> u8 {
    XP_BY_LEVEL.partition_point(|&needed| needed <= xp) as u8
}
