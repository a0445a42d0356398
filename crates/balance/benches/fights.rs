//! Times whole fights on one thread, with full rules and the autopilot playing the heroes.

use std::time::Instant;

use balance::{Challengers, Matchup, Party, Start};
use rules::Bestiary;

const FOUR: &str = "fighter 5, cleric 5, rogue 5, wizard 5";
const FIGHTS: [(&str, &str, u32); 3] = [
    ("fighter 1, cleric 1", "3 kobolds", 40_000),
    (FOUR, "2 wights, 5 skeletons, 2 zombies", 4_000),
    (FOUR, "young green dragon", 4_000),
];
/// The best of several runs is the least disturbed by whatever else the machine is doing.
const RUNS: usize = 5;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for (party, monsters, fights) in FIGHTS {
        let (heroes, groups) = (Party::from_list(party)?.heroes, Bestiary::built_in().parse_list(monsters)?);
        let matchup = Matchup::new(Challengers::Heroes(&heroes), &groups, None, Start::Room)?;
        let run = || {
            let start = Instant::now();
            let rounds: u32 = (0..fights).map(|index| u32::from(matchup.play(1, index, None).0.rounds_fought())).sum();
            (start.elapsed(), rounds)
        };
        let (time, rounds) = (0..RUNS).map(|_| run()).min().unwrap_or_default();
        let (rate, mean_rounds) = (f64::from(fights) / time.as_secs_f64(), f64::from(rounds) / f64::from(fights));
        println!("{party} against {monsters}: {rate:.0} fights a second, {mean_rounds:.3} rounds each");
    }
    Ok(())
}
