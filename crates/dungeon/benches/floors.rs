//! Rolls 10,000 floors across levels and party sizes, checks each one, and prints the figures.

#[path = "../tests/suite/inspection.rs"]
mod inspection;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use balance::{Party, Settings};
use dungeon::{FloorRequest, Planner, Sources};
use rules::Bestiary;

const FLOORS: u32 = 10_000;

fn main() -> ExitCode {
    let settings = Settings::default();
    // The maps are what is checked, so a rough measure of the monsters will do.
    let sources = Sources { trials: 4, ..Sources::new(Bestiary::built_in(), &settings) };
    let parties: Vec<Party> =
        (1..=6).flat_map(|size| (1..=20).map(move |level| inspection::party(level, size))).collect();
    let request = FloorRequest::default();

    let (mut faults, mut loops, mut corridors, mut times) = (0, 0, Vec::new(), Vec::new());
    for (seed, party) in (0..FLOORS.into()).zip(parties.iter().cycle()) {
        let planner = Planner::new(&request, party, sources, seed, 1).expect("every party gets a theme");
        let start = Instant::now();
        let floor = planner.floor(planner.usual_rung() + (seed % 7) as i32 - 2).expect("every rung has a floor");
        times.push(start.elapsed());
        if let Some(fault) = inspection::random_fault(&floor) {
            println!("seed {seed}: {fault}");
            faults += 1;
        }
        loops += u32::from(inspection::has_loop(&floor));
        corridors.push(inspection::corridor_feet_a_room(&floor));
    }

    let percent = |count: f64| 100.0 * count / f64::from(FLOORS);
    println!("{FLOORS} floors, {faults} with a fault, {:.1}% with a loop", percent(loops.into()));
    let (mean, most) =
        (corridors.iter().sum::<f64>() / f64::from(FLOORS), corridors.iter().copied().fold(0.0, f64::max));
    println!("corridor a room: mean {mean:.1} feet, at most {most:.1}");
    times.sort_unstable();
    let mean = times.iter().sum::<Duration>() / FLOORS;
    println!("a stocked floor: mean {mean:.2?}, 99th percentile {:.2?}", times[times.len() * 99 / 100]);
    if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
