//! A panel for each method, with a dot for each request over its difficulty's band.

use balance::{Bands, Difficulty, Tuning};
use rules::MAX_LEVEL;

use crate::{Shot, Way, mean, percent};

const LEFT: f64 = 60.0;
const TOP: f64 = 100.0;
const COLUMN: f64 = 68.0;
const PANEL: f64 = 4.0 * COLUMN + 24.0;
const HEIGHT: f64 = 300.0;
/// A fight that costs more is drawn at the top.
const HIGHEST_PERCENT: u32 = 120;

pub fn draw(shots: &[(Way, Vec<Shot>)]) -> String {
    let (width, bottom, requests) = (LEFT + PANEL * shots.len() as f64, y(0.0), shots[0].1.len());
    let tick = |percent: u32| {
        let y = y(f64::from(percent) / 100.0);
        format!(
            r##"<path d="M{LEFT} {y}H{}" stroke="#ddd"/><text x="{}" y="{}" text-anchor="end">{percent}%</text>"##,
            width - 24.0,
            LEFT - 8.0,
            y + 4.0
        )
    };
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {}" font-family="sans-serif" font-size="13">"#,
            bottom + 76.0
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        format!(
            r#"<text x="{LEFT}" y="26" font-size="17" font-weight="bold">What {requests} random requests cost the party, as a share of its hit points</text>"#
        ),
        format!(
            r#"<text x="{LEFT}" y="46">Measured against our own engine and autopilot, on fresh dice. It is not a record of play at real tables.</text>"#
        ),
        format!(
            r#"<text x="{LEFT}" y="{}">A box is a difficulty's band, and its line the aim. Levels run from 1 to {MAX_LEVEL} across each box. Costs over {HIGHEST_PERCENT}% are drawn at the top.</text>"#,
            bottom + 56.0
        ),
    ];
    parts.extend((0..=HIGHEST_PERCENT).step_by(20).map(tick));
    for ((way, shots), index) in shots.iter().zip(0..) {
        let left = LEFT + PANEL * f64::from(index);
        let (in_band, error) = (percent(shots, Shot::is_in_band), mean(shots, Shot::error));
        parts.push(format!(
            r#"<text x="{left}" y="{}"><tspan font-weight="bold">{}:</tspan> {in_band:.1}% in band, off by {error:.1} points</text>"#,
            TOP - 16.0,
            way.name(),
        ));
        parts.extend(
            Difficulty::ALL.iter().zip(0..).map(|(&own, place)| column(left + COLUMN * f64::from(place), own, shots)),
        );
    }
    parts.join("\n") + "\n</svg>\n"
}

fn column(left: f64, difficulty: Difficulty, shots: &[Shot]) -> String {
    let (tuning, width) = (Tuning::default(), COLUMN - 6.0);
    let Bands { easy, medium, hard, deadly, overwhelming } = tuning.cost_from;
    let [floor, ceiling] = [0, 1].map(|step| y([easy, medium, hard, deadly, overwhelming][difficulty as usize + step]));
    let dots = |in_band: bool, colour: &str| {
        let x = |shot: &Shot| left + width * f64::from(shot.level) / f64::from(MAX_LEVEL + 1);
        let shots = shots.iter().filter(|shot| shot.difficulty == difficulty && shot.is_in_band() == in_band);
        let dots: String = shots.map(|shot| format!("M{:.0} {:.1}h0", x(shot), y(shot.replayed.cost))).collect();
        format!(r#"<path d="{dots}" stroke="{colour}" stroke-width="3" stroke-linecap="round"/>"#)
    };
    [
        format!(r##"<rect x="{left}" y="{ceiling}" width="{width}" height="{}" fill="#dce9f5"/>"##, floor - ceiling),
        dots(true, "#1b5e9b"),
        dots(false, "#d9620f"),
        format!(r#"<path d="M{left} {}h{width}" stroke="black"/>"#, y(tuning.aim(difficulty))),
        format!(r#"<text x="{}" y="{}" text-anchor="middle">{difficulty}</text>"#, left + width / 2.0, y(0.0) + 22.0),
    ]
    .join("\n")
}

fn y(cost: f64) -> f64 {
    let height = HEIGHT * (100.0 * cost / f64::from(HIGHEST_PERCENT)).min(1.0);
    TOP + HEIGHT - (2.0 * height).round() / 2.0
}
