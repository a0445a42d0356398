//! Builds an encounter by budget for every party size from 1 to 6, level and difficulty, and times each build.
//!
//! `cargo bench --workspace --bench knapsack`; add `-- --rosters` to see what was built.

use std::time::Instant;

use balance::{Builder, Difficulty, Limits, Party, Profile, Tuning};
use rules::{Bestiary, Dice, MAX_LEVEL, Stream};

const SEEDS: u64 = 5;

fn main() {
    let show_rosters = std::env::args().any(|argument| argument == "--rosters");
    let (bestiary, tuning) = (Bestiary::built_in(), Tuning::default());
    let (mut times, mut fitted) = (Vec::new(), 0_u32);
    for (party, index) in parties().zip(0..) {
        for (&difficulty, seed) in Difficulty::ALL.iter().flat_map(|own| (0..SEEDS).map(move |seed| (own, seed))) {
            let mut dice = Dice::seeded(seed, Stream::Stocking, 4 * index + difficulty as u64);
            let start = Instant::now();
            let built = Builder::new(bestiary, &party, &difficulty.into(), Limits::default(), &tuning)
                .map(|builder| builder.meet(builder.target(), &mut dice));
            times.push(start.elapsed());

            let built = built.expect("a slot with no tags or pins always builds");
            fitted += u32::from(built.fits());
            if show_rosters {
                let Profile { party_size, apl, .. } = party.profile;
                let obstacle = built.obstacle.map(|obstacle| format!(" ({obstacle:?})")).unwrap_or_default();
                println!("{party_size} of level {apl}, {difficulty}: {}{obstacle}", built.rated.roster);
            }
        }
    }
    times.sort();
    let builds = times.len();
    println!("{fitted} of {builds} builds fit ({:.1}%)", 100.0 * f64::from(fitted) / builds as f64);
    let [median, slow, worst] = [builds / 2, builds * 99 / 100, builds - 1].map(|rank| times[rank]);
    println!("median {median:.2?}, 99th percentile {slow:.2?}, worst {worst:.2?}");
}

fn parties() -> impl Iterator<Item = Party> {
    (1..=MAX_LEVEL).flat_map(|level| (1..=6).map(move |size| (level, size))).map(|(level, size)| {
        let classes = ["fighter", "cleric", "wizard", "rogue"].iter().cycle().take(size);
        let list: Vec<String> = classes.map(|class| format!("{class} {level}")).collect();
        Party::from_list(&list.join(",")).expect("these parties are valid")
    })
}
