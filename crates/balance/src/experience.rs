//! Each edition's own way of rating an encounter, by experience points.

use std::sync::LazyLock;

use rules::{MAX_LEVEL, XpScale};
use serde::{Deserialize, Serialize};

use crate::figure::tidy;
use crate::{Difficulty, Party, Rating};

static TABLES: LazyLock<Tables> =
    LazyLock::new(|| toml::from_str(content::EXPERIENCE).expect("the built-in XP tables are valid"));

#[derive(Deserialize)]
struct Tables {
    thresholds: [[u32; 4]; MAX_LEVEL as usize],
    multipliers: [f64; 8],
    rungs_from: [u32; 6],
    budgets: [[u32; 3]; MAX_LEVEL as usize],
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct XpRating {
    /// What the monsters are worth.
    pub raw: u32,
    /// What is compared with the party's figures. In 2024 it is the raw XP.
    #[serde(serialize_with = "tidy")]
    pub adjusted: f64,
    /// In 2024, Low, Moderate and High are easy, medium and hard, and anything above High is deadly.
    pub rating: Rating,
    pub method: XpMethod,
}

/// How the rating came about. The party's figures are summed over its heroes, whatever their levels.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum XpMethod {
    /// 2014.
    Thresholds {
        /// The least adjusted XP that is Easy, Medium, Hard and Deadly.
        floors: [u32; 4],
        /// With the step already in it.
        multiplier: f64,
        step: Option<PartyStep>,
    },
    /// 2024.
    Budgets {
        /// The most XP that is Low, Moderate and High.
        ceilings: [u32; 3],
    },
}

/// A move along the ladder of multipliers, for a party of an unusual size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PartyStep {
    /// Fewer than three heroes take the next multiplier up.
    SmallParty,
    /// Six or more take the next one down.
    LargeParty,
}

impl XpRating {
    /// Rates a number of monsters that are worth `raw` XP in all.
    pub fn new(party: &Party, monsters: u32, raw: u32) -> Self {
        let levels = party.levels();
        match party.profile.ruleset.rules().xp_scale {
            XpScale::Thresholds => {
                let rung = TABLES.rungs_from.iter().filter(|&&from| monsters.max(1) >= from).count();
                let (step, rung) = match levels.len() {
                    ..3 => (Some(PartyStep::SmallParty), rung + 1),
                    3..6 => (None, rung),
                    6.. => (Some(PartyStep::LargeParty), rung - 1),
                };
                let (floors, multiplier) = (summed(&TABLES.thresholds, &levels), TABLES.multipliers[rung]);
                let adjusted = f64::from(raw) * multiplier;
                let rating = Rating::ALL[floors.iter().filter(|&&floor| adjusted >= floor.into()).count()];
                Self { raw, adjusted, rating, method: XpMethod::Thresholds { floors, multiplier, step } }
            }
            XpScale::Budgets => {
                let ceilings = summed(&TABLES.budgets, &levels);
                let rating = Rating::ALL[1 + ceilings.iter().filter(|&&ceiling| raw > ceiling).count()];
                Self { raw, adjusted: raw.into(), rating, method: XpMethod::Budgets { ceilings } }
            }
        }
    }

    /// The rating in its edition's own words.
    pub fn word(&self) -> &'static str {
        match self.method {
            XpMethod::Thresholds { .. } => self.rating.word(),
            XpMethod::Budgets { .. } => Difficulty::nearest(self.rating).budget_word().unwrap_or("above high"),
        }
    }
}

fn summed<const N: usize>(table: &[[u32; N]], levels: &[u8]) -> [u32; N] {
    std::array::from_fn(|column| levels.iter().map(|&level| table[usize::from(level - 1)][column]).sum())
}
