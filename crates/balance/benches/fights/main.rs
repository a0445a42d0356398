//! Times whole fights, with full rules and the practised autopilot, beside two simpler simulators.
//!
//! With `--write`, the tables replace those in `docs/forecasts.md`.

mod rivals;

use std::error::Error;
use std::fmt::Write;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;
use std::{env, fs};

use balance::{Challengers, Matchup, Party, Start};
use combat::Event;
use rivals::{Report, Rival};
use rules::Bestiary;

/// The best of several runs is the least disturbed by whatever else the machine is doing.
const RUNS: usize = 7;
/// The tables stand between two of these lines.
const MARK: &str = "<!-- cargo bench --workspace --bench fights -- --write -->\n";

struct Case {
    title: &'static str,
    party: &'static str,
    monsters: &'static str,
    /// What the other simulators call it, if they can play it.
    size: Option<&'static str>,
    fights: u32,
}

const CASES: [Case; 3] = [
    Case { title: "Small", party: "fighter 1, cleric 1", monsters: "3 kobolds", size: Some("small"), fights: 50_000 },
    Case {
        title: "Large",
        party: "fighter 5, cleric 5, rogue 5, wizard 5",
        monsters: "2 wights, 5 skeletons, 2 zombies",
        size: Some("large"),
        fights: 10_000,
    },
    Case {
        title: "Level 17",
        party: "fighter 17, cleric 17, rogue 17, wizard 17",
        monsters: "adult red dragon, 2 salamanders, 4 hell hounds",
        size: None,
        fights: 5_000,
    },
];

/// The best that each simulator did on one case.
struct Timing {
    ours: Report,
    baseline: Option<Report>,
    npm: Option<Report>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let baseline = Rival::baseline(&project).inspect_err(|error| eprintln!("The baseline is left out: {error}")).ok();
    let npm = Rival::npm().inspect_err(|error| eprintln!("The npm simulator is left out: {error}")).ok();
    let matchups = CASES.iter().map(Case::matchup).collect::<Result<Vec<_>, _>>()?;
    let timings = CASES.iter().zip(&matchups).map(|(case, matchup)| case.time(matchup, &baseline, &npm));
    let text = table(&timings.collect::<Result<Vec<_>, _>>()?)? + &scaling(&matchups[1], CASES[1].fights)?;
    print!("{text}");

    if env::args().any(|argument| argument == "--write") {
        let path = project.join("docs/forecasts.md");
        let page = fs::read_to_string(&path)?;
        let [before, _, after] = page.split(MARK).collect::<Vec<_>>()[..] else {
            return Err(format!("docs/forecasts.md needs this line twice: {MARK}").into());
        };
        fs::write(path, format!("{before}{MARK}\n{text}\n{MARK}{after}"))?;
    }
    Ok(())
}

impl Case {
    fn matchup(&self) -> Result<Matchup, Box<dyn Error>> {
        let (heroes, groups) = (Party::from_list(self.party)?.heroes, Bestiary::built_in().parse_list(self.monsters)?);
        Ok(Matchup::new(Challengers::Heroes(&heroes), &groups, None, Start::Room)?)
    }

    /// The simulators take turns, so that a busy spell on the machine falls on all of them.
    fn time(&self, matchup: &Matchup, baseline: &Option<Rival>, npm: &Option<Rival>) -> Result<Timing, Box<dyn Error>> {
        let mean_turns = mean_turns(matchup);
        let (mut ours, mut baselines, mut npms) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..RUNS {
            let seconds = seconds(|| {
                let mut series = matchup.series();
                (0..self.fights).for_each(|index| _ = black_box(series.play(1, index, None)));
            });
            ours.push(Report { fights_per_second: f64::from(self.fights) / seconds, mean_turns });
            for (rival, reports, times) in [(baseline, &mut baselines, 10), (npm, &mut npms, 1)] {
                if let Some((rival, size)) = rival.as_ref().zip(self.size) {
                    reports.push(rival.run(size, times * self.fights)?);
                }
            }
        }
        let best =
            |runs: Vec<Report>| runs.into_iter().max_by(|a, b| a.fights_per_second.total_cmp(&b.fights_per_second));
        Ok(Timing { ours: best(ours).ok_or("no runs")?, baseline: best(baselines), npm: best(npms) })
    }
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// As in the baseline, only those who have hit points count as taking a turn.
fn mean_turns(matchup: &Matchup) -> f64 {
    const SAMPLE: u32 = 1_000;
    let turns = (0..SAMPLE).map(|index| {
        let mut log = Vec::new();
        matchup.series().play(1, index, Some(&mut log));
        log.iter().filter(|event| matches!(event, Event::TurnStarted { hit_points: 1.., .. })).count()
    });
    turns.sum::<usize>() as f64 / f64::from(SAMPLE)
}

fn table(timings: &[Timing]) -> Result<String, std::fmt::Error> {
    let mut text = String::from(
        "| Fight | Party | Monsters | Turns | Ours, a second | npm simulator | Baseline | Our time, in the baseline's |\n\
         |---|---|---|---|---|---|---|---|\n",
    );
    let rate = |report: Option<Report>| report.map_or("-".into(), |report| rounded(report.fights_per_second));
    let turn_rate = |report: Report| report.fights_per_second * report.mean_turns;
    let largest = timings.iter().rev().find_map(|timing| timing.baseline);
    for (Case { title, party, monsters, .. }, &Timing { ours, baseline, npm }) in CASES.iter().zip(timings) {
        let ratio = match (baseline, largest) {
            (Some(same), _) => format!("{:.1} a fight", same.fights_per_second / ours.fights_per_second),
            (None, Some(large)) => format!("{:.1} a turn", turn_rate(large) / turn_rate(ours)),
            (None, None) => "-".into(),
        };
        let rates = [Some(ours), npm, baseline].map(rate).join(" | ");
        writeln!(text, "| {title} | {party} | {monsters} | {:.1} | {rates} | {ratio} |", ours.mean_turns)?;
    }
    Ok(text)
}

/// What a second thread gives, and what more fights do to the peak of memory.
fn scaling(matchup: &Matchup, fights: u32) -> Result<String, Box<dyn Error>> {
    let best_on = |threads: usize| -> Result<f64, rayon::ThreadPoolBuildError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let run = |_| seconds(|| drop(black_box(pool.install(|| matchup.forecast(1, 2 * fights)))));
        Ok((0..RUNS).map(run).fold(f64::INFINITY, f64::min))
    };
    let mut text = format!("\nOn the large fight, two threads give {:.2} times one.\n", best_on(1)? / best_on(2)?);
    let peak_after = |fights: u32| {
        black_box(matchup.forecast(1, fights));
        Some(format!("{:.1} MB after {} fights", peak_kilobytes()? / 1024.0, rounded(fights.into())))
    };
    if let Some((few, many)) = peak_after(fights).zip(peak_after(20 * fights)) {
        writeln!(text, "The program's peak memory is {few}, and {many} more.")?;
    }
    Ok(text)
}

/// Known only on Linux.
fn peak_kilobytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok())
}

/// To three figures, with commas between the thousands.
fn rounded(number: f64) -> String {
    let step = 10_f64.powi((number.log10() as i32 - 2).max(0));
    let digits = format!("{:.0}", (number / step).round() * step);
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
