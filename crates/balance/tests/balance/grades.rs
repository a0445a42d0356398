//! A better grade of autopilot loses fewer hit points in the same fights.

use balance::{Builder, Challengers, Conditions, Difficulty, Limits, Party, Stage, Tuning};
use combat::Grade;
use rules::{Bestiary, Dice, Stream};

const PARTIES: [[&str; 4]; 3] = [
    ["fighter", "cleric", "rogue", "wizard"],
    ["barbarian", "bard", "ranger", "sorcerer"],
    ["paladin", "druid", "monk", "warlock"],
];
const ROSTERS: u64 = 8;

/// The mean cost, for each grade, of Hard rosters built by budget for parties that hold every class.
/// `GRADE_FIGHTS=200` plays each roster more often.
fn costs(level: u8) -> [f64; 3] {
    let fights = std::env::var("GRADE_FIGHTS").map_or(25, |count| count.parse().unwrap());
    let (slot, tuning, mut costs) = (Difficulty::Hard.into(), Tuning::default(), [0.0; 3]);
    for classes in PARTIES {
        let party = Party::from_list(&classes.map(|class| format!("{class} {level}")).join(", ")).unwrap();
        let builder = Builder::new(Bestiary::built_in(), &party, &slot, Limits::default(), &tuning).unwrap();
        let roster = |seed| builder.meet(builder.target(), &mut Dice::seeded(seed, Stream::Stocking, 0)).rated.roster;
        let rosters: Vec<_> = (0..ROSTERS).map(|seed| roster(seed).to_groups()).collect();
        for (cost, &grade) in costs.iter_mut().zip(Grade::ALL) {
            let conditions = Conditions { grade, ..Conditions::default() };
            let mut stage = Stage::new(Challengers::Heroes(&party.heroes), conditions).unwrap();
            *cost += rosters.iter().map(|groups| stage.against(groups).unwrap().forecast(1, fights).cost).sum::<f64>();
        }
    }
    costs.map(|cost| cost / (PARTIES.len() as u64 * ROSTERS) as f64)
}

#[track_caller]
fn assert_grades_in_order(level: u8) {
    let [new, practised, expert] = costs(level);
    println!("level {level}: new {new:.3}, practised {practised:.3}, expert {expert:.3}");
    assert!(expert < practised && practised < new);
}

#[test]
fn each_grade_costs_less_than_the_one_below_at_level_1() {
    assert_grades_in_order(1);
}

#[test]
fn each_grade_costs_less_than_the_one_below_at_level_5() {
    assert_grades_in_order(5);
}

#[test]
fn each_grade_costs_less_than_the_one_below_at_level_11() {
    assert_grades_in_order(11);
}

#[test]
fn each_grade_costs_less_than_the_one_below_at_level_17() {
    assert_grades_in_order(17);
}
