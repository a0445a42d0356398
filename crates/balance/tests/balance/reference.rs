//! Checks against other people's figures, in the folder that `UNDERCROFT_REFERENCE` names.

use std::collections::BTreeMap;
use std::path::Path;

use balance::{Party, Profile, XpMethod, XpRating};
use rules::{Hero, MAX_LEVEL, Ruleset};

use crate::{assert_near, typical_party};

struct Row(BTreeMap<String, String>);

impl Row {
    fn number<T: std::str::FromStr>(&self, column: &str) -> T {
        self.0[column].parse().unwrap_or_else(|_| panic!("`{column}` is not a number in {:?}", self.0))
    }
}

fn oracle(file: &str) -> Vec<Row> {
    let folder = std::env::var_os("UNDERCROFT_REFERENCE").expect("UNDERCROFT_REFERENCE names the reference folder");
    let text = std::fs::read_to_string(Path::new(&folder).join("data/oracles").join(file)).unwrap();
    let mut lines = text.lines().map(|line| line.split(',').map(str::to_owned));
    let header = lines.next().unwrap();
    let rows: Vec<Row> = lines.map(|cells| Row(header.clone().zip(cells).collect())).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs the reference data"]
fn the_2014_thresholds_agree() {
    for row in oracle("xp-thresholds-2014.csv") {
        let expected = ["easy", "medium", "hard", "deadly"].map(|column| row.number::<u32>(column));
        let xp = XpRating::new(&typical_party(row.number("level"), 1), 1, 0);
        assert!(matches!(xp.method, XpMethod::Thresholds { floors, .. } if floors == expected), "{xp:?}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn the_2014_multipliers_agree() {
    for row in oracle("xp-multipliers-2014.csv") {
        for (column, sizes) in [("party_1_to_2", [1, 2]), ("party_3_to_5", [3, 5]), ("party_6_or_more", [6, 12])] {
            for monsters in [row.number("monsters_min"), row.0["monsters_max"].parse().unwrap_or(64)] {
                let adjusted = sizes.map(|size| XpRating::new(&typical_party(1, size), monsters, 1).adjusted);
                assert_eq!(adjusted, [row.number::<f64>(column); 2], "{monsters} monsters");
            }
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn the_2024_budgets_agree() {
    for row in oracle("xp-budget-2024.csv") {
        let profile = Profile { ruleset: Ruleset::Edition2024, ..Profile::typical(row.number("level"), 1) };
        let ceilings = ["low", "moderate", "high"].map(|column| row.number(column));
        assert_eq!(XpRating::new(&Party::from_profile(profile).unwrap(), 1, 0).method, XpMethod::Budgets { ceilings });
    }
}

/// The baselines take every attack to hit one target, where ours land from half the time up, and may catch two.
#[test]
#[ignore = "needs the reference data"]
fn expected_damage_is_a_plausible_share_of_the_class_baselines() {
    let rows = oracle("class-baselines-2014.csv");
    for class in ["Cleric", "Fighter", "Rogue", "Wizard"] {
        for row in
            rows.iter().filter(|row| row.0["class"] == class && row.number::<u8>("level") <= Hero::highest_level())
        {
            let ours = Party::from_list(&format!("{class} {}", row.0["level"])).unwrap().profile.budgets.dpr;
            assert_near(ours / row.number::<f64>("dpr"), 0.75, 0.25);
        }
    }
    for level in 1..=MAX_LEVEL {
        let baselines: Vec<f64> =
            rows.iter().filter(|row| row.number::<u8>("level") == level).map(|row| row.number("dpr")).collect();
        let mean = baselines.iter().sum::<f64>() / baselines.len() as f64;
        assert_near(Profile::typical(level, 1).budgets.dpr / mean, 0.75, 0.1);
    }
}
