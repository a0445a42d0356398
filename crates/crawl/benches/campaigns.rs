//! Auto-plays a thousand floors with every invariant watched, and prints how they went and how long they took.

#[path = "../tests/crawl/soak.rs"]
mod soak;

use std::time::Instant;

const FLOORS: u32 = 1_000;
const FLOORS_A_CAMPAIGN: u32 = 2;

fn main() {
    let (mut tally, start) = (soak::Tally::default(), Instant::now());
    let mut seeds = 1_000..;
    while let Some(seed) = seeds.next().filter(|_| tally.floors < FLOORS) {
        soak::play(seed, FLOORS_A_CAMPAIGN, &mut tally);
    }
    let seconds = start.elapsed().as_secs_f64();
    let share = |count: u32| 100.0 * f64::from(count) / f64::from(tally.floors);
    println!(
        "{} floors, {} fights ({} stalemates), {} commands",
        tally.floors, tally.fights, tally.stalemates, tally.commands
    );
    println!(
        "cleared in one trip {:.1}%, cleared in the end {:.1}%, wiped out {:.1}%",
        share(tally.cleared_in_one_trip),
        share(tally.cleared),
        share(tally.wiped)
    );
    println!(
        "{:.1} ms a floor, {:.2} ms a command",
        1e3 * seconds / f64::from(tally.floors),
        1e3 * seconds / f64::from(tally.commands)
    );
}
