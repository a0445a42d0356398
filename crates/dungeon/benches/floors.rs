//! Rolls 10,000 floors across levels and party sizes, checks each one, and prints the figures.

#[path = "../tests/suite/inspection.rs"]
mod inspection;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use balance::{Party, Rating, Tuning};
use dungeon::{FloorRequest, Sources, generate};
use rules::Bestiary;

const FLOORS: u32 = 10_000;

fn main() -> ExitCode {
    let tuning = Tuning::default();
    let sources = Sources::new(Bestiary::built_in(), &tuning);
    let parties: Vec<Party> =
        (1..=6).flat_map(|size| (1..=20).map(move |level| inspection::party(level, size))).collect();
    // With one rat to a room, next to all of the time goes on the layout.
    let bare = FloorRequest { table: Some("1 rat".to_owned()), ..FloorRequest::default() };

    let (mut faults, mut loops, mut eased, mut odds) = (0, 0, 0, [[0.0; 6]; 3]);
    let (mut corridors, mut layout_times, mut whole_times) = (Vec::new(), Vec::new(), Vec::new());
    for (seed, party) in (0..FLOORS.into()).zip(parties.iter().cycle()) {
        let timed = |request: &FloorRequest, times: &mut Vec<Duration>| {
            let start = Instant::now();
            let floor = generate(request, party, sources, seed, 1).expect("every party gets a floor");
            times.push(start.elapsed());
            floor
        };
        timed(&bare, &mut layout_times);
        let floor = timed(&FloorRequest::default(), &mut whole_times);
        if let Some(fault) = inspection::random_fault(&floor) {
            println!("seed {seed}: {fault}");
            faults += 1;
        }
        loops += u32::from(inspection::has_loop(&floor));
        corridors.push(inspection::corridor_feet_a_room(&floor));
        let table = floor.encounter_table.expect("a random floor has a table");
        eased += u32::from(table.eased);
        let own = table.odds(party, &tuning);
        let own = [own.overall, own.budget, own.xp];
        odds.as_flattened_mut().iter_mut().zip(own.as_flattened()).for_each(|(sum, chance)| *sum += chance);
    }

    let percent = |count: f64| 100.0 * count / f64::from(FLOORS);
    println!("{FLOORS} floors, {faults} with a fault, {eased} eased, {:.1}% with a loop", percent(loops.into()));
    let (mean, most) =
        (corridors.iter().sum::<f64>() / f64::from(FLOORS), corridors.iter().copied().fold(0.0, f64::max));
    println!("corridor a room: mean {mean:.1} feet, at most {most:.1}");
    for (method, sums) in ["overall", "by budget", "by XP"].into_iter().zip(odds) {
        let shares = Rating::ALL.iter().zip(sums).map(|(rating, sum)| format!("{rating} {:.1}%", percent(sum)));
        println!("rooms {method}: {}", shares.collect::<Vec<_>>().join(", "));
    }
    for (what, mut times) in [("layout", layout_times), ("whole floor", whole_times)] {
        times.sort_unstable();
        let mean = times.iter().sum::<Duration>() / FLOORS;
        println!(
            "{what}: mean {mean:.2?}, median {:.2?}, 99th percentile {:.2?}",
            times[times.len() / 2],
            times[times.len() * 99 / 100]
        );
    }
    if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
