//! Checks against other people's figures, in the folder that `UNDERCROFT_REFERENCE` names.

use std::collections::BTreeMap;
use std::path::Path;

use balance::{Party, Profile, XpMethod, XpRating};
use rules::{MAX_LEVEL, Ruleset};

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

/// The baselines take every attack to hit one target, and give casters a budget of damage that ours partly spend on
/// healing and control. Ours hit about two times in three, but have subclasses, areas and a magic weapon.
/// `--nocapture` prints the table.
#[test]
#[ignore = "needs the reference data"]
fn expected_damage_is_a_plausible_share_of_the_class_baselines() {
    let rows = oracle("class-baselines-2014.csv");
    let share = |row: &Row| {
        let ours = Party::from_list(&format!("{} {}", row.0["class"], row.0["level"])).unwrap().profile.budgets.dpr;
        (ours, ours / row.number::<f64>("dpr"))
    };
    for row in rows.iter().filter(|row| [1, 5, 11, 17].contains(&row.number::<u8>("level"))) {
        let (class, (ours, share)) = (row.0["class"].as_str(), share(row));
        println!("{class} {}: {ours} / {} = {share:.2}", row.0["level"], row.0["dpr"]);
        let is_caster = ["Bard", "Cleric", "Druid", "Sorcerer", "Warlock", "Wizard"].contains(&class);
        assert!(if is_caster { 0.25..=1.25 } else { 0.45..=1.15 }.contains(&share), "{class}: {share}");
    }
    for level in 1..=MAX_LEVEL {
        let shares = rows.iter().filter(|row| row.number::<u8>("level") == level).map(|row| share(row).1);
        assert_near(shares.sum::<f64>() / 12.0, 0.65, 0.2);
    }
}
